//! The organiser's page of a festival.

use askama::Template;
use axum::extract::Path;
use axum::response::Redirect;

use super::setup::free_tournaments;
use crate::app::App;
use crate::app::organise::festivals::FestivalView;
use crate::app::reports::festivals::{FestivalOverview, festival_overview};
use crate::app::sharing::Right;
use crate::app::writes::Order;
use crate::app::writes::festival::{Edit, Remove};
use crate::error::{Error, Result};
use crate::model::{Slug, TournamentInfo};
use crate::text::prose::count;
use crate::web::chrome::{Chrome, festival_path, framed};
use crate::web::fields::{Fields, needed};
use crate::web::manage::hide_tables;
use crate::web::reply::Reply;
use crate::web::site::Lane;
use crate::web::visit::Visit;

#[derive(Template)]
#[template(path = "manage_festival.html")]
struct Page {
    chrome: Chrome,
    festival: FestivalOverview,
    /// Those that the owner could add.
    others: Vec<TournamentInfo>,
}

framed!(Page);

impl Page {
    fn without_a_time(&self) -> usize {
        let waiting = self.festival.matches.iter().filter(|view| view.game.is_to_start());
        waiting.filter(|view| view.game.start().is_none()).count()
    }
}

pub fn path(slug: &str) -> String {
    format!("{}/manage", festival_path(slug))
}

pub async fn page(visit: Visit, Path(slug): Path<String>) -> Reply {
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            let (festival, others) = (festival_overview(app, &slug)?, free_tournaments(app)?);
            chrome.place_in(app, &slug)?;
            Ok(Page { chrome, festival, others })
        })
        .await
}

pub async fn go_back(Path((slug, _)): Path<(String, String)>) -> Redirect {
    Redirect::to(&path(&slug))
}

/// The write that a form asks for. `task` is the last part of the form's address.
fn write(app: &mut App, task: &str, festival: String, fields: &Fields) -> Result<Box<dyn Order>> {
    let members = FestivalView::from(&app.find_festival(&festival)?).tournaments;
    let chosen = || needed("tournament", fields.get("tournament")).map(String::from);
    let edit = Edit { festival, ..Edit::default() };
    Ok(match task {
        "notice" => {
            Box::new(Edit { notice: Some(fields.parse("notice")?.unwrap_or_default()), ..edit })
        }
        "tables" => Box::new(hide_tables(chosen()?, fields)),
        "settings" => Box::new(Edit { name: Some(fields.require("name")?), ..edit }),
        "add" | "take-out" => {
            app.visitor().require(Right::Own)?;
            let chosen = chosen()?;
            let mut all: Vec<String> = members.iter().map(Slug::to_string).collect();
            all.retain(|slug| *slug != chosen);
            all.extend((task == "add").then_some(chosen));
            Box::new(Edit { tournaments: Some(all), ..edit })
        }
        "remove" => Box::new(Remove { festival: edit.festival }),
        _ => return Err(Error::not_found("there is no such form")),
    })
}

pub async fn carry_out(
    visit: Visit,
    Path((slug, task)): Path<(String, String)>,
    fields: Fields,
) -> Reply {
    let (festival, form) = (slug.clone(), task.clone());
    let done = visit.change(&fields, move |app, fields| {
        let back = if task == "remove" { "/".into() } else { path(&slug) };
        write(app, &task, slug, fields)?.carry_out(app).map(|_| back)
    });
    match done.await {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused(&form, fields, &error), Path(festival)).await,
    }
}
