//! What is stored, as the front page of the site lays it out.

use std::collections::BTreeMap;

use super::App;
use super::organise::tournaments::{self, TournamentView};
use super::record::matches::{self, Filter};
use super::reports::champions::{self, Edition};
use super::scope::{Covering, Scope};
use crate::error::Result;
use crate::model::{Festival, Slug, Status, TournamentInfo};
use crate::present::matches::MatchView;
use crate::sorting::Sorting;

/// The latest edition may still be running, so the champion is looked for among the last few.
const EDITIONS_SEARCHED: usize = 3;

/// A competition with stored editions.
pub struct Series {
    pub key: String,
    pub name: String,
    pub editions: usize,
    /// It is in the catalogue, or in a file of the user's.
    pub is_known: bool,
    /// Its last edition that has one champion. Only a featured competition has it looked up.
    pub latest: Option<Edition>,
    /// Its other editions, where it has only a few.
    pub others: Vec<Slug>,
}

/// A tournament, with its title if it has just one.
pub type Entry = (TournamentView, Option<Edition>);

/// Each list of tournaments has the latest first.
#[derive(Default)]
pub struct FrontPage {
    pub in_play: Vec<MatchView>,
    pub festivals: Vec<Festival>,
    /// Those that are in no festival.
    pub own: Vec<Entry>,
    /// The World Cups first, and then by name.
    pub featured: Vec<Series>,
    pub other_series: Vec<Series>,
    /// Imported, and of no competition.
    pub single: Vec<Entry>,
    /// How many tournaments neither list has room for.
    pub left_out: usize,
}

/// `most` is how many things one list has room for.
pub fn front_page(app: &mut App, most: usize) -> Result<FrontPage> {
    let mut page = FrontPage::default();
    let (mut own, mut single, mut by_key) =
        (Vec::new(), Vec::new(), BTreeMap::<String, Vec<_>>::new());
    for info in app.scope(&Covering::Everything)?.tournaments.into_iter().rev() {
        match info.competition_key() {
            _ if !info.imported => own.push(info),
            Some(key) => by_key.entry(key.into()).or_default().push(info),
            None => single.push(info),
        }
    }
    let in_play = Filter { status: Some(Status::InPlay), ..Filter::default() };
    page.festivals = app.festivals()?.into_iter().rev().take(most).collect();
    let running = Scope::listed(own.clone(), "");
    own.retain(|info| page.festivals.iter().all(|festival| !festival.tournaments.contains(info)));
    page.left_out = own.len().saturating_sub(most) + single.len().saturating_sub(most);
    page.own = entries(app, own.into_iter().take(most).collect())?;
    page.single = entries(app, single.into_iter().take(most).collect())?;

    let mut all: Vec<(String, Vec<TournamentInfo>)> = by_key.into_iter().collect();
    all.order_by_cached_key(|(_, editions)| {
        let last = &editions[0];
        (
            !last.slug.is_reserved(),
            last.slug.is_reserved() && last.is_womens(),
            last.competition_name().to_owned(),
        )
    });
    let has_room_for_all = all.len() <= most;
    for (key, mut editions) in all {
        let mut series = Series {
            key,
            name: editions[0].competition_name().into(),
            editions: editions.len(),
            is_known: editions[0].edition.is_some(),
            latest: None,
            others: Vec::new(),
        };
        if series.is_known || has_room_for_all {
            editions.truncate(EDITIONS_SEARCHED);
            let recent = Scope::listed(editions, "");
            series.latest = only_titles(app, &recent)?.into_iter().next();
            if series.editions <= EDITIONS_SEARCHED {
                series.others = recent.tournaments.into_iter().map(|info| info.slug).collect();
                series.others.retain(|slug| {
                    series.latest.as_ref().is_none_or(|won| won.tournament != *slug)
                });
            }
            page.featured.push(series);
        } else {
            page.other_series.push(series);
        }
    }
    app.show_own_names_in_festivals()?;
    page.in_play = matches::list(app, &running, &in_play)?;
    page.in_play.truncate(most);
    Ok(page)
}

/// The titles that have been won. A season with two, such as Apertura and Clausura, has no one champion.
fn only_titles(app: &mut App, scope: &Scope) -> Result<Vec<Edition>> {
    let titles = champions::editions(app, scope, &Default::default())?.0;
    let of_each = titles.chunk_by(|a, b| a.tournament == b.tournament);
    Ok(of_each
        .filter(|all| all.len() == 1 && all[0].champion.is_some())
        .map(|all| all[0].clone())
        .collect())
}

fn entries(app: &mut App, all: Vec<TournamentInfo>) -> Result<Vec<Entry>> {
    let scope = Scope::listed(all, "");
    let titles = only_titles(app, &scope)?;
    let entry = |view: TournamentView| {
        let title = titles.iter().find(|title| title.tournament == view.slug).cloned();
        (view, title)
    };
    Ok(tournaments::list(app, &scope)?.into_iter().map(entry).collect())
}
