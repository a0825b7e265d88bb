//! The organiser's pages: changing a tournament that is under way, and the log of changes.

use askama::Template;
use axum::extract::Path;
use chrono::{DateTime, Local, TimeDelta};

use super::chrome::{Chrome, framed, tournament_path};
use super::fields::{Fields, needed};
use super::reply::{self, Reply};
use super::setup;
use super::site::Lane;
use super::visit::Visit;
use crate::app::export;
use crate::app::journal::{self, Change};
use crate::app::organise::desk::{self, Desk, Task};
use crate::app::record::match_edit::MatchEdit;
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::limits::{PAUSE_MINUTES, POINTS};
use crate::model::{ChangeId, Deduction, ItsResults, Listing, Name, Slug};
use crate::present::glossary::rule_set_title;

const CHANGES_SHOWN: usize = 100;

#[derive(Template)]
#[template(path = "manage.html")]
struct Page {
    chrome: Chrome,
    desk: Desk,
    rule_sets: Vec<String>,
}

#[derive(Template)]
#[template(path = "log.html")]
struct Log {
    chrome: Chrome,
    slug: Slug,
    changes: Vec<Change>,
    /// Where the next page starts.
    older: Option<ChangeId>,
}

framed!(Page, Log);

impl Page {
    /// As the form for a new tournament reads them.
    fn team_list(&self) -> String {
        let line = |team: &Name| match team.contains([',', '"']) {
            true => format!("\"{}\"\n", team.replace('"', "\"\"")),
            false => format!("{team}\n"),
        };
        self.desk.teams.iter().map(line).collect()
    }
}

/// `13 Jun 09:41`, by the server's clock.
pub fn moment(seconds: &i64) -> String {
    DateTime::from_timestamp(*seconds, 0)
        .map(|time| time.with_timezone(&Local).format("%-d %b %H:%M").to_string())
        .unwrap_or_default()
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

/// `name` is the last part of the form's address.
fn task(name: &str, fields: &Fields) -> Result<Task> {
    let longest = i64::from(PAUSE_MINUTES);
    Ok(match name {
        "delay" => Task::Delay(TimeDelta::minutes(needed(
            "minutes",
            fields.number("minutes", -longest..=longest)?,
        )?)),
        "plan" => Task::Plan(needed("date", setup::timetable(fields)?)?),
        "withdraw" => Task::Withdraw(
            fields.require("team")?,
            if fields.has("keep") { ItsResults::Keep } else { ItsResults::Void },
        ),
        "reinstate" => Task::Reinstate(fields.require("team")?),
        "deduct" => Task::Deduct(Deduction {
            team: fields.require("team")?,
            points: needed("points", fields.number("points", 1..=POINTS as u16)?)?,
            reason: fields.require("reason")?,
            stage: None,
            stage_id: None,
            date: None,
        }),
        "restore" => Task::ClearDeductions(fields.require("team")?),
        "lots" => {
            let places = (1..).map_while(|place| fields.get(&format!("place{place}")));
            Task::Lots {
                teams: places.map(str::parse).collect::<Result<Vec<Name>>>()?,
                at_random: fields.has("at_random"),
            }
        }
        "add" => {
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
            Task::AddMatch([fields.require("home")?, away], edit.into())
        }
        "rename" => {
            Task::RenameTeam { team: fields.require("team")?, name: fields.require("new_name")? }
        }
        "settings" => Task::Settings {
            name: fields.require("name")?,
            rules: needed("rules", fields.get("rules"))?.into(),
            separate_teams: fields.has("separate_teams"),
        },
        _ => return Err(Error::not_found("there is no such form")),
    })
}

pub async fn carry_out(
    visit: Visit,
    Path((slug, name)): Path<(String, String)>,
    fields: Fields,
) -> Reply {
    let (tournament, form) = (slug.clone(), name.clone());
    let done = visit.change(&fields, move |app, fields| {
        if name == "remove" {
            return desk::remove(app, &slug, fields.has("confirm")).map(|()| "/".into());
        }
        desk::carry_out(app, &slug, fields.get("saw"), task(&name, fields)?)?;
        Ok(format!("{}/manage", tournament_path(&slug)))
    });
    match done.await {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused(&form, fields, &error), Path(tournament)).await,
    }
}

pub async fn log(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&["from"])?;
    visit
        .page(Lane::Pages, move |app, chrome| {
            let mut changes =
                journal::list(app, &slug, fields.id("from")?, CHANGES_SHOWN as u32 + 1)?;
            let older =
                changes.drain(CHANGES_SHOWN.min(changes.len())..).next().map(|change| change.id);
            Ok(Log { chrome, slug: app.find_tournament(&slug)?.slug, changes, older })
        })
        .await
}

pub async fn undo(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    let tournament = slug.clone();
    let done = visit.change(&fields, move |app, fields| {
        journal::undo(app, &slug, needed("change", fields.id("change")?)?)?;
        Ok(format!("{}/log", tournament_path(&slug)))
    });
    match done.await {
        Ok(response) => Ok(response),
        Err(error) => {
            log(visit.refused("undo", fields, &error), Path(tournament), Fields::default()).await
        }
    }
}

pub async fn export(visit: Visit, Path(slug): Path<String>) -> Reply {
    let text = visit.read(Lane::Questions, move |app| {
        serde_json::to_string_pretty(&export::match_file(app, Some(&slug))?)
            .map_err(Error::internal)
    });
    Ok(reply::attachment("tournament.json", "application/json", text.await?))
}
