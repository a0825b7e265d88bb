//! The log of changes, of one tournament or of everything, with its undo and redo.

use askama::Template;
use axum::extract::Path;

use super::chrome::{Chrome, framed, tournament_path};
use super::fields::{Fields, needed};
use super::reply::Reply;
use super::site::Lane;
use super::visit::Visit;
use crate::app::{Access, changes};
use crate::model::{ChangeId, Slug};
use crate::present::changes::ChangeView;

const CHANGES_SHOWN: usize = 100;

#[derive(Template)]
#[template(path = "log.html")]
struct Page {
    chrome: Chrome,
    slug: Option<Slug>,
    here: String,
    changes: Vec<ChangeView>,
    /// Where the next page starts.
    older: Option<ChangeId>,
}

framed!(Page);

pub fn path(slug: Option<&str>) -> String {
    format!("{}/log", slug.map(tournament_path).unwrap_or_default())
}

pub async fn page(visit: Visit, slug: Option<Path<String>>, fields: Fields) -> Reply {
    fields.allow_only(&["from"])?;
    visit
        .page(Lane::Pages, move |app, chrome| {
            let slug =
                slug.map(|name| app.find_tournament(&name)).transpose()?.map(|info| info.slug);
            let name = slug.as_ref().map(Slug::as_str);
            let mut changes = changes::list(app, name, fields.id("from")?, CHANGES_SHOWN + 1)?;
            let older = changes.get(CHANGES_SHOWN).map(|change| change.id);
            changes.truncate(CHANGES_SHOWN);
            Ok(Page { chrome, here: path(name), slug, changes, older })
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
        Ok(path(name.as_deref().filter(|name| app.find_tournament(name).is_ok())))
    });
    match done.await {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused("undo", fields, &error), slug, Fields::default()).await,
    }
}
