//! A whole tournament at once: its name and rules, its draw and its timetable.

use super::tournaments::{self, TournamentEdit};
use super::{draw, plan};
use crate::app::record::matches;
use crate::app::scope::Scope;
use crate::app::sharing::Right;
use crate::app::{App, journal};
use crate::error::Result;
use crate::model::{Name, Slug};
use crate::notice::Deed;
use crate::present::matches::MatchView;
use crate::store;

pub struct Setup {
    pub name: Name,
    pub settings: TournamentEdit,
    pub draw: draw::Request,
    pub plan: Option<plan::Request>,
}

/// Returns its slug, and its matches in order of play.
pub fn set_up(app: &mut App, setup: Setup) -> Result<(Slug, Vec<MatchView>)> {
    app.visitor.require(Right::Own)?;
    let slug = free_slug(app, &setup.name)?;
    let name = distinct_name(app, setup.name)?;
    tournaments::add(app, slug.clone(), &TournamentEdit { name: Some(name), ..setup.settings })?;
    let drawn = draw::draw(app, slug.as_str(), &setup.draw)?.len();
    // Its draw is seen before it is accepted, so it needs no seed to be repeated by.
    app.notices.forget_seed();
    if let Some(request) = setup.plan {
        plan::plan(app, slug.as_str(), request)?;
    }
    let info = app.find_tournament(slug.as_str())?;
    let scope = Scope::of(info.clone());
    journal::note(app, &info, Deed::Drew { matches: drawn })?;
    Ok((slug, matches::list(app, &scope, &Default::default())?))
}

/// The site shows no slugs, so two cups of one name could not be told apart.
fn distinct_name(app: &mut App, name: Name) -> Result<Name> {
    let all = store::tournaments::list(&mut app.db, store::tournaments::Which::All)?;
    let (mut distinct, mut number) = (name.clone(), 1);
    while all.iter().any(|info| info.name == distinct) {
        number += 1;
        distinct = format!("{name} ({number})").parse()?;
    }
    Ok(distinct)
}

/// Never one that would be taken for a year, or for a World Cup with its rules.
fn free_slug(app: &mut App, name: &Name) -> Result<Slug> {
    let short: String = name.chars().take(40).collect();
    let is_plain =
        |slug: &Slug| slug.world_cup_year().is_none() && slug.as_str().parse::<u32>().is_err();
    let plain = Slug::from_title(&short).ok().filter(is_plain).map_or_else(|| "cup".parse(), Ok)?;
    let (mut slug, mut number) = (plain.clone(), 1);
    while app.tournament_named(slug.as_str()).map_or(true, |found| found.is_some()) && number < 1000
    {
        number += 1;
        slug = format!("{plain}_{number}").parse()?;
    }
    Ok(slug)
}
