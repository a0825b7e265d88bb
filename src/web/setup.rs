//! Setting up a tournament: a form, then its draw and timetable to accept.

use askama::Template;

use super::chrome::{Chrome, framed, tournament_path};
use super::fields::{Fields, needed};
use super::reply::{Reply, Said};
use super::site::Lane;
use super::visit::Visit;
use crate::app::organise::tournaments::{TeamsOf, TournamentEdit};
use crate::app::organise::{draw, plan};
use crate::app::record::matches;
use crate::app::rules::rulebook::RuleSource;
use crate::app::scope::Covering;
use crate::app::writes::carry_out;
use crate::app::writes::setup::Setup;
use crate::app::{Access, App};
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::formats::spans::{Periods, Pitches};
use crate::formats::team_list;
use crate::limits::{DRAW_GROUPS, DRAW_TEAMS, PAUSE_MINUTES};
use crate::model::{Name, TournamentInfo};
use crate::notice::Notices;
use crate::organise::draw::{Format, Opening};
use crate::organise::timetable::Wishes;
use crate::present::glossary::rule_set_title;
use crate::present::matches::MatchView;
use crate::present::organising;

const DAYS_IN_A_WEEK: u16 = 7;
/// The choice of teams that no slug can be taken for.
const MAIN_SET: &str = "*";

struct Preview {
    groups: Vec<(Name, Vec<Name>)>,
    matches: Vec<MatchView>,
    said: Said,
}

#[derive(Template)]
#[template(path = "new.html")]
struct Page {
    chrome: Chrome,
    fields: Fields,
    rule_sets: Vec<String>,
    /// The user's tournaments, whose teams the new one may share.
    others: Vec<TournamentInfo>,
    preview: Option<Preview>,
}

framed!(Page);

impl Page {
    fn new(app: &mut App, chrome: Chrome, fields: Fields) -> Result<Self> {
        let mut others = app.scope(&Covering::Usual)?.by_interest();
        others.retain(|info| !info.imported);
        let rule_sets = app.rulebook()?.choices();
        Ok(Self { chrome, fields, rule_sets, others, preview: None })
    }
}

/// `None` if no day is given.
pub fn timetable(fields: &Fields) -> Result<Option<plan::Request>> {
    let (time, until) = (fields.parse("time")?, fields.parse("until")?);
    let Some(When { date, .. }) = fields.parse("date")? else {
        return time.or(until).map_or(Ok(None), |_| needed("date", None));
    };
    let (halves, every) =
        (fields.parse::<Periods>("halves")?, fields.has("weekly").then_some(DAYS_IN_A_WEEK));
    if time.is_none() && every.is_none() {
        return needed("time", None);
    }
    let pitches = fields.parse::<Pitches>("pitches")?.map_or(Vec::new(), |pitches| pitches.0);
    let days = fields.number("days", 1..=366)?.filter(|_| every.is_none());
    let pause = |name| fields.number(name, 0..=PAUSE_MINUTES);
    Ok(Some(plan::Request {
        change: plan::Change::Plan(Wishes {
            first_day: date,
            first_kick_off: time,
            every,
            pitches,
            until,
            days,
        }),
        minutes: halves.map(|halves| halves.minutes),
        interval: if halves.is_some_and(|halves| !halves.has_half_time) {
            Some(0)
        } else {
            pause("interval")?
        },
        gap: pause("gap")?,
        rest: pause("rest")?,
        ..plan::Request::default()
    }))
}

fn teams(text: &str) -> Result<Vec<Name>> {
    team_list::read("the list", text.into(), None, &mut Notices::default())
}

fn setup(fields: &Fields) -> Result<Setup> {
    let name = fields.require("name")?;
    let teams = needed("teams", fields.read("teams", teams)?)?;
    let places = |name| fields.number(name, 0..=DRAW_TEAMS as u16);
    let (opening, advance, best_next) = match fields.text("format") {
        "groups" => (
            Opening::Groups(needed("groups", fields.number("groups", 1..=DRAW_GROUPS)?)?),
            places("advance")?,
            places("best_next")?,
        ),
        "league" => (Opening::League, None, None),
        "knockout" => (Opening::Knockout, None, None),
        _ => return Err(Error::usage("choose a format").in_field("format")),
    };
    let format = Format {
        opening,
        legs: fields.number("legs", 1..=8)?.filter(|_| opening != Opening::Knockout).unwrap_or(1),
        places: None,
        knockout_legs: if fields.has("two_legs") { 2 } else { 1 },
        third_place: fields.has("third_place") && opening != Opening::League,
        plate: fields.has("plate") && opening != Opening::League,
    };
    let settings = TournamentEdit {
        rules: fields.get("rules").map(|name| RuleSource::Name(name.into())),
        minutes: fields.parse::<Periods>("halves")?.map(|halves| halves.minutes),
        teams_of: Some(match fields.get("teams_of") {
            None => TeamsOf::Separate,
            Some(MAIN_SET) => TeamsOf::Main,
            Some(slug) => TeamsOf::Tournament(slug.into()),
        }),
        ..TournamentEdit::default()
    };
    let shuffle = if fields.has("shuffle") {
        Some(fields.id("seed")?.unwrap_or_else(|| fastrand::u64(..1_000_000)))
    } else {
        None
    };
    let draw = draw::Request {
        teams: Some(teams),
        shuffle,
        format,
        advance,
        best_next,
        replace: false,
        new_names: fields.new_names(),
    };
    Ok(Setup { name, settings, draw, plan: timetable(fields)? })
}

async fn form(visit: Visit, fields: Fields) -> Reply {
    visit.page(Lane::Pages, |app, chrome| Page::new(app, chrome, fields)).await
}

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    let mut usual = fields.only(|name| matches!(name, "name" | "teams" | "teams_of"));
    for (name, value) in [("format", "groups"), ("groups", "2"), ("advance", "2"), ("shuffle", "1")]
    {
        usual.set(name, value);
    }
    form(visit, usual).await
}

pub async fn send(visit: Visit, fields: Fields) -> Reply {
    let outcome = match fields.has("accept") {
        true => {
            visit
                .change(&fields, |app, fields| {
                    Ok(tournament_path(carry_out(app, setup(fields)?)?.outcome.slug.as_str()))
                })
                .await
        }
        false => {
            preview(&visit, fields.only(|name| name != "key")).await.map_err(|failure| failure.0)
        }
    };
    match outcome {
        Ok(response) => Ok(response),
        Err(error) => form(visit.refused("", fields.clone(), &error), fields).await,
    }
}

async fn preview(visit: &Visit, mut fields: Fields) -> Reply {
    // What is accepted must be the draw that was shown.
    fields.set("seed", fastrand::u64(..1_000_000));
    visit
        .page_with(Access::Rehearse, Lane::Changes, |app, chrome| {
            let page = Page::new(app, chrome, fields)?;
            let slug = carry_out(app, setup(&page.fields)?)?.outcome.slug;
            let scope = app.scope(&Covering::Tournament(slug.to_string()))?;
            let matches = matches::list(app, &scope, &Default::default())?;
            let preview = Preview {
                groups: organising::groups(&matches),
                matches,
                said: Said::after_change(app),
            };
            Ok(Page { preview: Some(preview), ..page })
        })
        .await
}
