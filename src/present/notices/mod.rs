//! Each notice in words.

mod deeds;
mod files;
mod organising;
mod recording;

pub use self::deeds::{DRY_RUN, deed};
use self::files::{importing, reading};
use self::organising::{organising, planning};
use self::recording::{mood, naming, recording};
use super::display_names::DisplayNames;
use super::message::OnSite::{Link, Text};
use super::message::{Help, Message};
use super::{gaps, remedies};
use crate::model::Slug;
use crate::notice::{Missing, Notice, Notices, Omission, Unit};
use crate::remedy::Remedy;
use crate::text::prose::{and_list, count, first_few, grouped, uncapitalised};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worded {
    pub is_warning: bool,
    pub message: Message,
}

fn note(message: impl Into<Message>) -> Worded {
    Worded { is_warning: false, message: message.into() }
}

fn warning(message: impl Into<Message>) -> Worded {
    Worded { is_warning: true, message: message.into() }
}

/// Empties the list, and words each distinct notice once.
pub fn take(notices: &mut Notices, display_names: &DisplayNames) -> Vec<Worded> {
    let mut seen = foldhash::HashSet::default();
    let mut all: Vec<Worded> =
        notices.take().iter().map(|notice| words(notice, display_names)).collect();
    all.retain(|worded| seen.insert(worded.message.terminal.clone()));
    all
}

/// Each notice as a terminal shows it, for an answer that carries its own warnings.
pub fn in_plain_words(notices: &Notices) -> Vec<String> {
    notices.iter().map(|notice| words(notice, DisplayNames::TERMINAL).message.terminal).collect()
}

fn words(notice: &Notice, display_names: &DisplayNames) -> Worded {
    match notice {
        Notice::Reading(notice) => reading(notice),
        Notice::Importing(notice) => importing(notice, display_names),
        Notice::Naming(notice) => naming(notice),
        Notice::Recording(notice) => recording(notice, display_names),
        Notice::Organising(notice) => organising(notice, display_names),
        Notice::Planning(notice) => planning(notice, display_names),
        Notice::FanNotice(notice) => mood(notice, display_names),
        Notice::Deed(done) => note(deed(done)),
        Notice::Logging(notice) => deeds::logging(notice),
        Notice::Omission(notice) => omission(notice, display_names),
    }
}

pub fn omission(notice: &Omission, display_names: &DisplayNames) -> Worded {
    match notice {
        Omission::NothingStored => note(
            Message::new("Nothing is stored yet")
                .with(": ", remedies::help(&Remedy::GetData))
                .then("."),
        ),
        Omission::ImportedTournaments { tournaments } => note(
            Message::new(format!("This leaves out {}", count(tournaments, "imported tournament")))
                .with(
                    "; ",
                    Help::new(
                        "add --all for everything, or -t SLUG for one",
                        Text("ask for all, or for one tournament".into()),
                    ),
                )
                .then("."),
        ),
        Omission::HiddenTables { tournaments } => note(Message::new(format!(
            "This leaves out {}, whose tables the organiser does not show.",
            crate::text::prose::and_list(tournaments)
        ))),
        Omission::WomensSide => note(
            Message::new("This leaves out the women's tournaments")
                .with(
                    "; ",
                    Help::new(
                        "--women counts those instead",
                        Text("choose Women for those".into()),
                    ),
                )
                .then("."),
        ),
        Omission::Kin { kin, are_joined: true } => {
            let pairs = kin.iter().map(|(former, heir)| format!("{former} as {heir}"));
            note(format!("This counts {}.", and_list(pairs)))
        }
        Omission::Kin { kin, are_joined: false } => {
            let pairs = kin.iter().map(|(former, heir)| format!("{former} apart from {heir}"));
            let help =
                Help::new("--successors joins them", Text("choose Successors to join them".into()));
            note(
                Message::new(format!("This counts {}", first_few(pairs, 2)))
                    .with("; ", help)
                    .then("."),
            )
        }
        Omission::RealRules { tournaments } => note(format!(
            "Points and tie-breakers are assumed for {}, and any deductions are unknown.",
            display_names.names(tournaments)
        )),
        Omission::Supposed { premise } => {
            note(format!("this is {}; nothing is stored", uncapitalised(premise)))
        }
        Omission::PartOf { tournaments } => note(part_of(tournaments, display_names)),
        Omission::UndatedMatches { matches } => warning(format!(
            "counting up to a day leaves out {} with no date",
            count(matches, "match")
        )),
        Omission::UnlistedGoals { goals } => {
            note(format!("not listed: {} known only from the score", count(goals, "goal")))
        }
        Omission::GoalDetails { goals } => warning(format!(
            "details are missing for {}, so there may be more penalties and own goals",
            count(goals, "goal")
        )),
        Omission::Scorers { unknown, goals } => warning(format!(
            "no scorer is recorded for {} of {}, so these counts may be low",
            grouped(unknown),
            count(goals, "goal")
        )),
        Omission::Cards { unrecorded, matches } => warning(
            Message::new(format!(
                "cards are not recorded for {} of {}",
                grouped(unrecorded),
                count(matches, "match")
            ))
            .with(". To supply them, ", gaps::help(Missing::Cards, Unit::Match, 1)),
        ),
        Omission::Facts { gap, tournaments } => {
            warning(gaps::warning(gap, &display_names.names(tournaments)))
        }
    }
}

fn part_of(tournaments: &[Slug], display_names: &DisplayNames) -> Message {
    let download_of = |slug: &Slug| slug.reserved_for()?.competition.download.clone();
    let mut message = Message::new(format!(
        "Only some matches of {} are stored",
        display_names.names(tournaments)
    ));
    if tournaments.iter().all(|slug| download_of(slug).as_deref() == Some("worldcups")) {
        let link = Link("Get every World Cup", "/data".into());
        message = message.with("; ", Help::new("`tracker import worldcups` adds the rest", link));
    }
    message.then(".")
}
