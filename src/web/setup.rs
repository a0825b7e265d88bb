//! Setting up a tournament: a form, then its draw and timetable to accept.

use askama::Template;
use axum::response::{IntoResponse, Redirect};

use super::chrome::{Chrome, festival_path, framed, tournament_path};
use super::fields::{Fields, needed, with_query};
use super::reply::{Failure, PageNotices, Reply};
use super::site::Lane;
use super::timetable;
use super::visit::Visit;
use crate::app::organise::draw;
use crate::app::organise::tournaments::{TeamsOf, TournamentEdit};
use crate::app::record::matches;
use crate::app::rules::rulebook::RuleSource;
use crate::app::scope::{Covering, Scope};
use crate::app::writes::carry_out;
use crate::app::writes::setup::Setup;
use crate::app::{Access, App};
use crate::error::{Error, Result};
use crate::formats::spans::Periods;
use crate::formats::team_list;
use crate::limits::{DRAW_GROUPS, DRAW_TEAMS};
use crate::model::{Entry, Name, TournamentInfo};
use crate::notice::Notices;
use crate::organise::format::{Asked, Format, Opening};
use crate::present::display_names::rule_set_title;
use crate::present::matches::MatchView;
use crate::present::organising;

/// What browsers and proxies are sure to take.
const LONGEST_ADDRESS: usize = 8_000;
const MOST_MEETINGS: u8 = 8;
/// The choice of teams that no slug can be taken for.
const MAIN_SET: &str = "*";

struct Preview {
    groups: Vec<(Name, Vec<Name>)>,
    matches: Vec<MatchView>,
    said: PageNotices,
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
    fn new(app: &mut App, mut chrome: Chrome, fields: Fields) -> Result<Self> {
        if let Some(slug) = fields.get("festival") {
            let festival = Scope::of_festival(app.find_festival(slug)?);
            chrome.place(app, &festival)?;
        }
        let mut others = app.scope(&Covering::Usual)?.by_interest();
        others.retain(|info| !info.imported);
        let rule_sets = app.rulebook()?.choices();
        Ok(Self { chrome, fields, rule_sets, others, preview: None })
    }

    /// The choices of how often a table's teams play each other.
    fn meetings(&self) -> Vec<(u8, String)> {
        let in_words = |times| match times {
            1 => "Once".into(),
            2 => "Home and away".into(),
            _ => format!("{times} times"),
        };
        (1..=MOST_MEETINGS).map(|times| (times, in_words(times))).collect()
    }
}

fn teams(text: &str) -> Result<Vec<Entry>> {
    team_list::read("the list", text.into(), None, &mut Notices::default())
}

fn setup(fields: &Fields) -> Result<Setup> {
    let name = fields.require("name")?;
    let teams = needed("teams", fields.read("teams", teams)?)?;
    let places = |name| fields.number(name, 0..=DRAW_TEAMS as u16);
    let (opening, advance, best_next) = match fields.text("format") {
        "groups" => {
            let groups = fields.number("groups", 1..=DRAW_GROUPS)?;
            let are_listed = teams.iter().any(|entry| entry.group.is_some());
            let groups = if are_listed { groups } else { Some(needed("groups", groups)?) };
            (groups.map(Opening::Groups), places("advance")?, places("best_next")?)
        }
        "league" => (Some(Opening::League), None, None),
        "knockout" => (Some(Opening::Knockout), None, None),
        _ => return Err(Error::usage("choose a format").in_field("format")),
    };
    let legs = fields.number("legs", 1..=MOST_MEETINGS)?;
    let has_ties = opening != Some(Opening::League);
    let format = Asked {
        opening,
        legs: if opening == Some(Opening::Knockout) { None } else { legs },
        advance,
        best_next,
        knockout_legs: fields.has("two_legs").then_some(2),
        third_place: fields.has("third_place") && has_ties,
        plate: fields.has("plate") && has_ties,
        rank_all: fields.has("rank_all") && has_ties,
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
        replace: false,
        fresh: true,
        new_names: fields.new_names(),
    };
    let plan = timetable::with_usual_pauses(timetable::read(fields)?);
    Ok(Setup { name, settings, draw, plan, festival: fields.get("festival").map(Into::into) })
}

/// The boxes that would set up a tournament of this format.
pub fn boxes_for(format: &Format) -> Fields {
    let mut fields = Fields::default();
    let (name, groups) = match format.opening {
        Opening::Groups(groups) => ("groups", Some(groups)),
        Opening::League => ("league", None),
        Opening::Knockout => ("knockout", None),
    };
    fields.set("format", name);
    fields.set_known("groups", groups);
    fields.set("legs", format.legs);
    fields.set_known("advance", format.places.map(|places| places.per_group));
    fields.set_known("best_next", format.places.map(|places| places.best_next));
    for (name, is_on) in [
        ("third_place", format.third_place),
        ("plate", format.plate),
        ("rank_all", format.rank_all),
        ("two_legs", format.knockout_legs > 1),
    ] {
        fields.set_known(name, is_on.then_some("yes"));
    }
    fields
}

async fn form(visit: Visit, fields: Fields) -> Reply {
    visit.page(Lane::Pages, |app, chrome| Page::new(app, chrome, fields)).await
}

/// The query fills in the boxes. With a seed it is a whole form, whose draw is shown.
pub async fn page(visit: Visit, mut fields: Fields) -> Reply {
    if fields.get("seed").is_some() {
        return preview(visit, fields).await;
    }
    if !fields.has("format") {
        for (name, value) in
            [("format", "groups"), ("groups", "2"), ("advance", "2"), ("shuffle", "1")]
        {
            fields.set(name, value);
        }
    }
    if !fields.has("zone") {
        fields.set_known("zone", timetable::servers_zone());
    }
    form(visit, fields).await
}

pub async fn send(visit: Visit, fields: Fields) -> Reply {
    if !fields.has("accept") {
        return lead_to_preview(visit, fields).await;
    }
    let stored = visit.change(&fields, |app, fields| {
        let made = carry_out(app, setup(fields)?)?.outcome.slug;
        let back = fields.get("festival").map(|slug| format!("{}/manage", festival_path(slug)));
        Ok(back.unwrap_or_else(|| tournament_path(made.as_str())))
    });
    match stored.await {
        Ok(response) => Ok(response),
        Err(error) => form(visit.refused("", fields.clone(), &error), fields).await,
    }
}

/// A preview has an address of its own, so that Back returns to it with its draw and its settings.
async fn lead_to_preview(visit: Visit, sent: Fields) -> Reply {
    let mut fields = sent.only(|name| !matches!(name, "key" | "again"));
    // The seed keeps the draw that was shown, through changes to the settings and until it is accepted.
    if sent.has("again") || sent.get("seed").is_none() {
        fields.set("seed", fastrand::u64(..1_000_000));
    }
    let address = with_query("/new", &fields.iter().collect::<Vec<_>>());
    if address.len() > LONGEST_ADDRESS {
        return preview(visit, fields).await;
    }
    Ok(Redirect::to(&address).into_response())
}

async fn preview(visit: Visit, fields: Fields) -> Reply {
    let typed = fields.clone();
    let shown = visit.page_with(Access::Rehearse, Lane::Changes, |app, chrome| {
        let page = Page::new(app, chrome, typed)?;
        let slug = carry_out(app, setup(&page.fields)?)?.outcome.slug;
        let scope = app.scope(&Covering::Tournament(slug.to_string()))?;
        let matches = matches::list(app, &scope, &Default::default())?;
        let preview = Preview {
            groups: organising::groups(&matches),
            matches,
            said: PageNotices::after_change(app),
        };
        Ok(Page { preview: Some(preview), ..page })
    });
    match shown.await {
        Ok(response) => Ok(response),
        Err(Failure(error)) => form(visit.refused("", fields.clone(), &error), fields).await,
    }
}
