//! A whole tournament at once: its name and rules, its draw and its timetable.

use super::definition::Write;
use super::done::Done;
use crate::app::App;
use crate::app::organise::tournaments::{self, TournamentEdit, TournamentView};
use crate::app::organise::{draw, festivals, plan};
use crate::error::Result;
use crate::model::{Name, Slug};
use crate::notice::{Fact, deed};
use crate::store;

pub struct Setup {
    pub name: Name,
    pub settings: TournamentEdit,
    pub draw: draw::Request,
    pub plan: plan::Request,
    /// The festival that it joins.
    pub festival: Option<String>,
}

impl Write for Setup {
    type Outcome = TournamentView;

    fn apply(self, app: &mut App) -> Result<Done<TournamentView>> {
        let slug = free_slug(app, &self.name, "cup")?;
        let name = Some(distinct_name(app, self.name)?);
        let view = tournaments::add(app, slug.clone(), &TournamentEdit { name, ..self.settings })?;
        if let Some(festival) = &self.festival {
            festivals::admit(app, festival, &slug)?;
        }
        let drawn = draw::draw(app, slug.as_str(), &self.draw)?;
        // Its draw is seen before it is accepted, so it needs no seed to be repeated by.
        app.notices.forget_seed();
        plan::plan(app, &plan::Subject::Tournament(slug.to_string()), self.plan)?;
        let deed = deed!("set-up", "set up {name}, and drew {matches}", name = &view.name, matches = Fact::count(drawn.len(), "match"); instead "remove the tournament");
        Ok(Done::saying(deed, format!("Set up {}.", view.name), view))
    }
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

/// Never one that would be taken for a year, or for a World Cup with its rules. `fallback` is for
/// a name that makes no such slug.
pub fn free_slug(app: &mut App, name: &Name, fallback: &str) -> Result<Slug> {
    let short: String = name.chars().take(40).collect();
    let is_plain = |slug: &Slug| !slug.is_reserved() && slug.as_str().parse::<u32>().is_err();
    let plain =
        Slug::from_title(&short).ok().filter(is_plain).map_or_else(|| fallback.parse(), Ok)?;
    let (mut slug, mut number) = (plain.clone(), 1);
    while (app.tournament_named(slug.as_str()).map_or(true, |found| found.is_some())
        || app.festival_named(slug.as_str())?.is_some())
        && number < 1000
    {
        number += 1;
        slug = format!("{plain}_{number}").parse()?;
    }
    Ok(slug)
}
