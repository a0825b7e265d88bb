//! The organiser's page: changing a tournament that is under way.

use askama::Template;
use axum::extract::Path;
use chrono::TimeDelta;

use super::chrome::{Chrome, framed, tournament_path};
use super::fields::{Fields, needed};
use super::reply::{self, Reply};
use super::setup;
use super::site::Lane;
use super::visit::Visit;
use crate::app::organise::desk::{self, Desk};
use crate::app::organise::plan::{Change, Request};
use crate::app::organise::tournaments::{TeamsOf, TournamentEdit};
use crate::app::record::match_edit::MatchEdit;
use crate::app::rules::rulebook::{RuleSource, official_name};
use crate::app::writes::match_change::NewMatch;
use crate::app::writes::plan::Timetable;
use crate::app::writes::settings::{self, ChangeSettings};
use crate::app::writes::tournament::{Deduct, Lots, Reinstate, Withdraw};
use crate::app::writes::{AmongArg, Order, team};
use crate::app::{App, NewNames, export};
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::limits::{PAUSE_MINUTES, POINTS};
use crate::model::{ItsResults, Listing, Name};
use crate::present::glossary::rule_set_title;

#[derive(Template)]
#[template(path = "manage.html")]
struct Page {
    chrome: Chrome,
    desk: Desk,
    rule_sets: Vec<String>,
}

framed!(Page);

impl Page {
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
    visit
        .page(Lane::Pages, move |app, chrome| {
            let (desk, mut rule_sets) = (desk::desk(app, &slug)?, app.rulebook()?.choices());
            if !rule_sets.iter().any(|name| name == desk.rules()) {
                rule_sets.insert(0, desk.rules().into());
            }
            Ok(Page { chrome, desk, rule_sets })
        })
        .await
}

/// The write that a form asks for. `name` is the last part of the form's address.
fn write(app: &mut App, name: &str, slug: String, fields: &Fields) -> Result<Box<dyn Order>> {
    let (longest, team) = (i64::from(PAUSE_MINUTES), || fields.require("team"));
    Ok(match name {
        "delay" => {
            let minutes = needed("minutes", fields.number("minutes", -longest..=longest)?)?;
            let change = Change::Delay(TimeDelta::minutes(minutes));
            Box::new(Timetable { slug, request: Request { change, ..Request::default() } })
        }
        "plan" => Box::new(Timetable { slug, request: needed("date", setup::timetable(fields)?)? }),
        "withdraw" => {
            let results = if fields.has("keep") { ItsResults::Keep } else { ItsResults::Void };
            Box::new(Withdraw { slug, team: team()?, results })
        }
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
        "add" => Box::new(new_match(slug, fields)?),
        "rename" => Box::new(team::Rename {
            old: team()?,
            new: fields.require("new_name")?,
            among: AmongArg { tournament: Some(slug) },
        }),
        "settings" => {
            let (name, rules) = (fields.require("name")?, needed("rules", fields.get("rules"))?);
            let is_new = rules != official_name(&app.find_tournament(&slug)?);
            let edit = TournamentEdit {
                name: Some(name),
                rules: is_new.then(|| RuleSource::Name(rules.into())),
                teams_of: fields.has("separate_teams").then_some(TeamsOf::Separate),
                ..TournamentEdit::default()
            };
            Box::new(ChangeSettings { slug, edit })
        }
        "remove" => Box::new(settings::Remove { slug }),
        _ => return Err(Error::not_found("there is no such form")),
    })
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
    let done = visit.change(&fields, move |app, fields| {
        let back = format!("{}/manage", tournament_path(&slug));
        write(app, &name, slug, fields)?.carry_out(app)?;
        Ok(if name == "remove" { "/".into() } else { back })
    });
    match done.await {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused(&form, fields, &error), Path(tournament)).await,
    }
}

pub async fn export(visit: Visit, Path(slug): Path<String>) -> Reply {
    let text = visit.read(Lane::Questions, move |app| {
        serde_json::to_string_pretty(&export::match_file(app, Some(&slug))?)
            .map_err(Error::internal)
    });
    Ok(reply::attachment("tournament.json", "application/json", text.await?))
}
