//! The log of changes, of a tournament, a festival or everything, with its undo and redo.

use askama::Template;
use axum::extract::Path;

use super::chrome::{Chrome, festival_path, framed, tournament_path};
use super::fields::{Fields, needed};
use super::reply::Reply;
use super::site::Lane;
use super::visit::Visit;
use crate::app::{Access, App, changes};
use crate::model::ChangeId;
use crate::present::changes::ChangeView;

const CHANGES_SHOWN: usize = 100;

#[derive(Template)]
#[template(path = "log.html")]
struct Page {
    chrome: Chrome,
    /// The page is of the tournament or the festival in its address.
    is_of_one: bool,
    here: String,
    changes: Vec<ChangeView>,
    /// Where the next page starts.
    older: Option<ChangeId>,
}

framed!(Page);

/// The log of everything.
pub const PATH: &str = "/log";

/// The log of a tournament or a festival, as long as that exists.
fn path(app: &mut App, slug: Option<&str>) -> String {
    let folder = match slug {
        Some(slug) if app.find_festival(slug).is_ok() => festival_path(slug),
        Some(slug) if app.find_tournament(slug).is_ok() => tournament_path(slug),
        _ => String::new(),
    };
    folder + PATH
}

pub async fn page(visit: Visit, slug: Option<Path<String>>, fields: Fields) -> Reply {
    fields.allow_only(&["from"])?;
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            let name = slug.as_deref().map(String::as_str);
            if let Some(name) = name {
                chrome.place_in(app, name)?;
            }
            let mut changes = changes::list(app, name, fields.id("from")?, CHANGES_SHOWN + 1)?;
            let older = changes.get(CHANGES_SHOWN).map(|change| change.id);
            changes.truncate(CHANGES_SHOWN);
            Ok(Page { chrome, here: path(app, name), is_of_one: name.is_some(), changes, older })
        })
        .await
}

pub async fn undo_or_redo(visit: Visit, slug: Option<Path<String>>, fields: Fields) -> Reply {
    let name = slug.as_ref().map(|Path(name)| name.clone());
    let done = visit.change_with(Access::Restore, &fields, move |app, fields| {
        match fields.id("redo")? {
            Some(id) => changes::redo(app, Some(id))?,
            None => changes::undo(app, Some(needed("change", fields.id("change")?)?))?,
        };
        // The undo may have taken the tournament itself away.
        Ok(path(app, name.as_deref()))
    });
    match done.await {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused("undo", fields, &error), slug, Fields::default()).await,
    }
}
