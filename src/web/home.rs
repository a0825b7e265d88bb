//! The front page, search, and the organiser's notices by themselves.

use askama::Template;
use axum::response::{IntoResponse, Redirect};

use super::chrome::{Chrome, framed, share_path};
use super::fields::Fields;
use super::reply::Reply;
use super::site::Lane;
use super::visit::Visit;
use crate::app::front_page::{FrontPage, front_page};
use crate::app::search::{self, Found};
use crate::present::links::competition_path;

/// The most that one list of the front page shows.
const MOST_TILES: usize = 48;

#[derive(Template)]
#[template(path = "home.html")]
struct Home {
    chrome: Chrome,
    stored: FrontPage,
}

#[derive(Template)]
#[template(path = "search.html")]
struct Search {
    chrome: Chrome,
    typed: String,
    found: Found,
}

#[derive(Template)]
#[template(path = "notices.html")]
struct Notices {
    chrome: Chrome,
}

framed!(Home, Search, Notices);

/// A page with nothing else to follow asks for this one, since a report may be costly to make again.
pub async fn notices(visit: Visit, fields: Fields) -> Reply {
    fields.allow_only(&["tournament"])?;
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            if let Some(name) = fields.get("tournament") {
                chrome.place_in(app, name)?;
            }
            Ok(Notices { chrome })
        })
        .await
}

pub async fn page(visit: Visit) -> Reply {
    if let Some(share) = visit.visitor.share() {
        return Ok(Redirect::to(&share_path(share)).into_response());
    }
    visit
        .page(Lane::Pages, |app, chrome| Ok(Home { chrome, stored: front_page(app, MOST_TILES)? }))
        .await
}

pub async fn search(visit: Visit, fields: Fields) -> Reply {
    fields.allow_only(&["q"])?;
    visit
        .page(Lane::Pages, move |app, chrome| {
            let found = match fields.parse("q").ok().flatten() {
                Some(text) => search::search(app, &text)?,
                None => Found::default(),
            };
            Ok(Search { chrome, typed: fields.text("q").into(), found })
        })
        .await
}
