//! The front page, and search.

use std::collections::BTreeMap;

use askama::Template;
use axum::response::{IntoResponse, Redirect};

use super::chrome::{Chrome, framed, tournament_path};
use super::fields::Fields;
use super::reply::Reply;
use super::site::Lane;
use super::visit::Visit;
use crate::app::organise::tournaments::{self, TournamentView};
use crate::app::reports::overview::champions;
use crate::app::scope::Covering;
use crate::app::search::{self, Found};
use crate::model::Name;

/// A tournament with its champion.
type Edition = (TournamentView, Option<Name>);

#[derive(Template)]
#[template(path = "home.html")]
struct Home {
    chrome: Chrome,
    /// Shown as cards: the user's own, the World Cups, and those outside any series.
    featured: Vec<(&'static str, Vec<Edition>)>,
    competitions: BTreeMap<String, Vec<Edition>>,
}

#[derive(Template)]
#[template(path = "search.html")]
struct Search {
    chrome: Chrome,
    typed: String,
    found: Found,
}

framed!(Home, Search);

pub async fn page(visit: Visit) -> Reply {
    if let Some(share) = visit.visitor.share() {
        return Ok(Redirect::to(&tournament_path(share.slug.as_str())).into_response());
    }
    visit
        .page(Lane::Pages, |app, chrome| {
            let scope = app.scope(&Covering::Everything)?;
            let mut champions = champions(app, &scope)?;
            let mut featured = ["Yours", "World Cups", "Women's World Cups", "Other tournaments"]
                .map(|title| (title, vec![]));
            let mut competitions = BTreeMap::<String, Vec<Edition>>::new();
            for (view, info) in
                tournaments::list(app, &scope)?.into_iter().zip(&scope.tournaments).rev()
            {
                let shelf = match info.slug.competition() {
                    _ if !info.imported => &mut featured[0].1,
                    Some("wc") => &mut featured[1].1,
                    Some("wwc") => &mut featured[2].1,
                    None => &mut featured[3].1,
                    Some(_) => competitions.entry(info.competition_name().into()).or_default(),
                };
                shelf.push((view, champions.remove(&info.slug)));
            }
            Ok(Home {
                chrome,
                featured: featured.into_iter().filter(|(_, all)| !all.is_empty()).collect(),
                competitions,
            })
        })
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
