//! Setting up a festival: its name, and any tournaments that it starts with.

use askama::Template;

use super::manage;
use crate::app::App;
use crate::app::writes::carry_out;
use crate::app::writes::festival::Add;
use crate::app::writes::setup::free_slug;
use crate::error::Result;
use crate::model::TournamentInfo;
use crate::sorting::Sorting;
use crate::web::chrome::{Chrome, framed};
use crate::web::fields::Fields;
use crate::web::reply::Reply;
use crate::web::site::Lane;
use crate::web::visit::Visit;

/// What the name of a tournament's tick box starts with. Its slug follows.
const TICK_BOX: &str = "with-";

#[derive(Template)]
#[template(path = "new_festival.html")]
struct Page {
    chrome: Chrome,
    tournaments: Vec<TournamentInfo>,
}

framed!(Page);

/// The user's own tournaments that are in no festival.
pub fn free_tournaments(app: &mut App) -> Result<Vec<TournamentInfo>> {
    let alone = app.own_events()?.into_iter().filter(|scope| scope.festival.is_none());
    let mut all: Vec<_> = alone.flat_map(|scope| scope.tournaments).collect();
    // This puts "Under 8" before "Under 10".
    all.order_by_cached_key(|info| (info.name.len(), info.name.key()));
    Ok(all)
}

pub async fn page(visit: Visit) -> Reply {
    visit
        .page(Lane::Pages, |app, chrome| Ok(Page { chrome, tournaments: free_tournaments(app)? }))
        .await
}

pub async fn send(visit: Visit, fields: Fields) -> Reply {
    let done = visit.change(&fields, |app, fields| {
        let name = fields.require("name")?;
        let ticked = fields.iter().filter_map(|(name, _)| name.strip_prefix(TICK_BOX));
        let mut tournaments: Vec<String> = ticked.map(Into::into).collect();
        let listed = free_tournaments(app)?;
        tournaments.order_by_key(|slug| listed.iter().position(|info| info.slug.as_str() == slug));
        let add = Add { slug: free_slug(app, &name, "festival")?, name: Some(name), tournaments };
        Ok(manage::path(carry_out(app, add)?.outcome.slug.as_str()))
    });
    match done.await {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused("", fields, &error)).await,
    }
}
