//! The organiser's page: changing a tournament that is under way.

use askama::Template;
use axum::extract::Path;

use super::chrome::{Chrome, framed, tournament_path};
use super::fields::{Fields, needed};
use super::reply::{self, Reply};
use super::setup;
use super::site::Lane;
use super::timetable::{self, Preview};
use super::visit::Visit;
use super::wishes::TeamBoxes;
use crate::app::arguments::PhaseArgs;
use crate::app::organise::desk::{self, OrganiserOverview};
use crate::app::organise::plan::Subject;
use crate::app::organise::programme::Programme;
use crate::app::organise::tournaments::{TeamsOf, TournamentEdit};
use crate::app::record::match_edit::MatchEdit;
use crate::app::rules::rulebook::{RuleSource, official_name};
use crate::app::writes::match_change::NewMatch;
use crate::app::writes::replace::Replace;
use crate::app::writes::settings::{self, ChangeSettings};
use crate::app::writes::tournament::{Deduct, Lots, Reinstate, Schedule, Withdraw};
use crate::app::writes::{AmongArg, NewArg, Order, team};
use crate::app::{Access, App, NewNames, export};
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::limits::POINTS;
use crate::model::{Festival, ItsResults, Listing, Name, Timing};
use crate::organise::draw::Opening;
use crate::organise::past_settings;
use crate::present::display_names::rule_set_title;
use crate::present::page::or_blank;
use crate::text::prose::count;

const MOST_DOUBLE_BOOKINGS_SHOWN: usize = 3;

#[derive(Template)]
#[template(path = "manage.html")]
struct Page {
    chrome: Chrome,
    desk: OrganiserOverview,
    rule_sets: Vec<String>,
    /// What the boxes of the timetable start from.
    plan: Fields,
    team_boxes: TeamBoxes,
    without_a_time: usize,
    /// The festival whose timetable this tournament's is part of.
    planned_with: Option<Festival>,
    preview: Option<Preview>,
}

framed!(Page);

impl Page {
    fn of(app: &mut App, mut chrome: Chrome, slug: &str) -> Result<Self> {
        chrome.place_in(app, slug)?;
        let (desk, mut rule_sets) = (desk::desk(app, slug)?, app.rulebook()?.choices());
        if !rule_sets.iter().any(|name| name == desk.rules()) {
            rule_sets.insert(0, desk.rules().into());
        }
        let programme = Programme::for_organiser(app, &Subject::Tournament(slug.into()))?;
        let mut plan = timetable::filled_in(&programme.tournaments);
        let team_boxes = TeamBoxes::of(&programme, &mut plan);
        let (without_a_time, planned_with) =
            (timetable::without_a_time(&programme.tournaments), programme.festival);
        Ok(Self {
            chrome,
            desk,
            rule_sets,
            plan,
            team_boxes,
            without_a_time,
            planned_with,
            preview: None,
        })
    }

    fn zone(&self) -> String {
        or_blank(timetable::zone_of(&self.desk.tournament.info))
    }

    /// The boxes of the form for a draw, as the present draw fills them in.
    fn same_draw(&self) -> Fields {
        let Some(format) = past_settings::format(&self.desk.tournament) else {
            return Fields::default();
        };
        let is_knockout = format.opening == Opening::Knockout;
        // The two forms have the same names for the other boxes.
        let mut fields = setup::boxes_for(&format)
            .only(|name| !(matches!(name, "format" | "two_legs") || is_knockout && name == "legs"));
        fields.set_known("knockout", is_knockout.then_some(1));
        fields.set("knockout_legs", format.knockout_legs);
        // The form shows the whole format, so a box that is cleared must count as cleared.
        fields.set("fresh", 1);
        fields
    }

    /// The boxes of the form for a new tournament, as this one fills them in. `None` if no draw made it.
    fn same_setup(&self) -> Option<Fields> {
        let tournament = &self.desk.tournament;
        let mut fields = setup::boxes_for(&past_settings::format(tournament)?);
        for (name, value) in timetable::filled_in(std::slice::from_ref(tournament))
            .iter()
            .filter(|(name, _)| *name != "date")
        {
            fields.set(name, value);
        }
        let last_plan = tournament.info.timing.last_plan.as_ref();
        fields.set_known("time", last_plan.and_then(|plan| plan.first_kick_off));
        fields.set("name", &tournament.info.name);
        fields.set_known("rules", tournament.info.rules.as_ref());
        fields.set("teams_of", &tournament.info.slug);
        Some(fields)
    }

    /// As the form for a draw reads them.
    fn team_list(&self) -> String {
        let line = |team: &Name| match team.contains([',', '"']) {
            true => format!("\"{}\"\n", team.replace('"', "\"\"")),
            false => format!("{team}\n"),
        };
        self.desk.teams.iter().map(line).collect()
    }
}

pub async fn page(visit: Visit, Path(slug): Path<String>) -> Reply {
    visit.page(Lane::Pages, move |app, chrome| Page::of(app, chrome, &slug)).await
}

async fn preview_plan(visit: &Visit, form: String, slug: String, fields: Fields) -> Reply {
    let shown = visit.page_with(Access::Rehearse, Lane::Changes, move |app, chrome| {
        let page = Page::of(app, chrome, &slug)?;
        let preview = Preview::of(app, &form, Subject::Tournament(slug), &fields)?;
        let plan = if form == "plan" { preview.sent.clone() } else { page.plan };
        Ok(Page { plan, preview: Some(preview), ..page })
    });
    shown.await
}

/// The write that a form asks for. `name` is the last part of the form's address.
fn write(app: &mut App, name: &str, slug: String, fields: &Fields) -> Result<Box<dyn Order>> {
    let team = || fields.require("team");
    Ok(match name {
        "delay" | "plan" | "place" => {
            Box::new(timetable::write(name, Subject::Tournament(slug), fields)?)
        }
        "withdraw" => {
            // Programs may still send the tick box that this form once had.
            let ticked = if fields.has("keep") { ItsResults::Keep } else { ItsResults::Void };
            let results = fields.parse("results")?.unwrap_or(ticked);
            Box::new(Withdraw { slug, team: team()?, results })
        }
        "replace" => Box::new(Replace {
            slug,
            old: fields.require("old")?,
            newcomer: fields.require("newcomer")?,
            new: NewArg { new: fields.new_names() == NewNames::AsTyped },
        }),
        "reinstate" => Box::new(Reinstate { slug, team: team()? }),
        "deduct" => Box::new(Deduct {
            slug,
            team: team()?,
            points: Some(needed("points", fields.number("points", 1..=POINTS as u16)?)?),
            reason: Some(fields.require("reason")?),
            ..Deduct::default()
        }),
        "restore" => Box::new(Deduct { slug, team: team()?, clear: true, ..Deduct::default() }),
        "lots" => {
            let places = (1..).map_while(|place| fields.get(&format!("place{place}")));
            let mut order = places.map(str::parse).collect::<Result<Vec<Name>>>()?;
            if fields.has("at_random") {
                fastrand::shuffle(&mut order);
            }
            Box::new(Lots { slug, order, clear: false })
        }
        "late-entry" => Box::new(Schedule {
            slug,
            teams: vec![fields.require("newcomer")?],
            legs: 1,
            phase: PhaseArgs { stage: None, group: fields.parse("group")? },
            new: NewArg { new: true },
        }),
        "add" => Box::new(new_match(slug, fields)?),
        "rename" => Box::new(team::Rename {
            old: team()?,
            new: fields.require("new_name")?,
            among: AmongArg { tournament: Some(slug) },
        }),
        "settings" => {
            let (name, rules) = (fields.require("name")?, needed("rules", fields.get("rules"))?);
            let info = app.find_tournament(&slug)?;
            let is_new = rules != official_name(&info);
            let zone = fields.parse("zone")?.filter(|&zone| Some(zone) != info.timing.zone);
            let edit = TournamentEdit {
                name: Some(name),
                rules: is_new.then(|| RuleSource::Name(rules.into())),
                timing: zone.map(|zone| Timing { zone: Some(zone), ..info.timing }),
                teams_of: fields.has("separate_teams").then_some(TeamsOf::Separate),
                ..TournamentEdit::default()
            };
            Box::new(ChangeSettings { slug, edit })
        }
        "notice" => {
            let notice = Some(fields.parse("notice")?.unwrap_or_default());
            Box::new(ChangeSettings { slug, edit: TournamentEdit { notice, ..Default::default() } })
        }
        "tables" => Box::new(hide_tables(slug, fields)),
        "remove" => Box::new(settings::Remove { slug }),
        _ => return Err(Error::not_found("there is no such form")),
    })
}

pub fn hide_tables(slug: String, fields: &Fields) -> ChangeSettings {
    let edit = TournamentEdit { hides_tables: Some(fields.has("hide")), ..Default::default() };
    ChangeSettings { slug, edit }
}

fn new_match(slug: String, fields: &Fields) -> Result<NewMatch> {
    let edit = MatchEdit {
        stage: fields.parse("stage")?,
        friendly: fields.has("friendly").then_some(true),
        date: fields.parse("date")?.map(|when: When| when.date),
        listing: Listing {
            kick_off: fields.parse("time")?,
            pitch: fields.parse("pitch")?,
            ..Listing::default()
        },
        ..MatchEdit::default()
    };
    let away = fields.parse("guest")?.map_or_else(|| fields.require("away"), Ok)?;
    let teams = [fields.require("home")?, away];
    Ok(NewMatch {
        tournament: Some(slug),
        teams,
        edit,
        new_names: NewNames::Checked,
        takes_newcomers: false,
    })
}

pub async fn carry_out(
    visit: Visit,
    Path((slug, name)): Path<(String, String)>,
    fields: Fields,
) -> Reply {
    let (tournament, form) = (slug.clone(), name.clone());
    let outcome = if fields.has("preview") {
        preview_plan(&visit, name, slug, fields.clone()).await.map_err(|failure| failure.0)
    } else {
        let done = visit.change(&fields, move |app, fields| {
            let back = format!("{}/manage", tournament_path(&slug));
            write(app, &name, slug, fields)?.carry_out(app)?;
            Ok(if name == "remove" { "/".into() } else { back })
        });
        done.await
    };
    match outcome {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused(&form, fields, &error), Path(tournament)).await,
    }
}

pub async fn export(visit: Visit, Path(slug): Path<String>) -> Reply {
    let text = visit.read(Lane::Questions, move |app| export::match_file(app, Some(&slug)));
    Ok(reply::attachment("tournament.json", "application/json", text.await?))
}
