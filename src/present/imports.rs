//! What an import did.

use serde::Serialize;
use std::collections::BTreeMap;

use super::message::{Help, Message};
use super::page::Page;
use crate::model::{MatchId, Slug};
use crate::text::prose::{and_list, count, first_few, grouped};

const LINES_SHOWN: usize = 8;
const SHAPES_SHOWN: usize = 4;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Counts {
    pub tournaments: usize,
    pub matches: usize,
    pub goals: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct Summary {
    pub tournaments: Vec<Slug>,
    pub added: Counts,
    /// Stored matches that gained facts from a source new to them.
    pub filled_in: usize,
    /// Stored matches that their own source corrected.
    pub updated: usize,
    pub unchanged: usize,
    /// Stored matches that their only source no longer has.
    pub removed: usize,
    pub removed_matches: Vec<String>,
    /// Each result or date that was replaced.
    pub overwritten: Vec<String>,
    pub conflicts: Vec<String>,
    pub credits: Vec<String>,
    pub dry_run: bool,
    /// What was understood of each tournament that has stages.
    pub shapes: Vec<Understood>,
    /// The conflicts of each match so far, which a later source of the same import may settle.
    #[serde(skip)]
    pub disputes: BTreeMap<MatchId, Vec<String>>,
}

#[derive(Debug, Serialize)]
pub struct Understood {
    pub tournament: Slug,
    pub shape: String,
}

pub fn page(summary: &Summary) -> Page {
    let added = summary.added;
    let sizes =
        [(added.tournaments, "tournament"), (added.matches, "match"), (added.goals, "goal")];
    Page::titled(format!("Imported: {}", first_few(&summary.tournaments, 4)))
        .line(format!("Added:       {}", and_list(sizes.map(|(size, noun)| count(size, noun)))))
        .line(format!("Filled in:   {}", count(summary.filled_in, "match")))
        .lines(
            (summary.updated > 0)
                .then(|| format!("Updated:     {}", count(summary.updated, "match"))),
        )
        .lines(listed(&summary.overwritten))
        .lines((summary.removed > 0).then(|| {
            let (matches, which) =
                (count(summary.removed, "match"), first_few(&summary.removed_matches, 3));
            format!("Removed:     {matches} no longer in the source: {which}")
        }))
        .line(format!("Unchanged:   {}", count(summary.unchanged, "match")))
        .line(format!("In conflict: {}", count(summary.conflicts.len(), "fact")))
        .lines(listed(&summary.conflicts))
        .lines(understood(summary))
        .lines(summary.credits.iter().map(|credit| format!("Data: {credit}")))
}

fn listed(all: &[String]) -> Vec<Message> {
    let mut lines: Vec<Message> =
        all.iter().take(LINES_SHOWN).map(|line| format!("  {line}").into()).collect();
    if all.len() > LINES_SHOWN {
        let more = Message::new(format!("  and {} more", grouped(all.len() - LINES_SHOWN)));
        lines.push(more.with("; ", Help::in_terminal("--json lists them all")));
    }
    lines
}

fn understood(summary: &Summary) -> Vec<Message> {
    match summary.shapes.as_slice() {
        [only] if summary.tournaments.len() == 1 => {
            vec![format!("Understood:  {}", only.shape).into()]
        }
        all if all.len() > SHAPES_SHOWN => {
            let tournaments = count(all.len(), "tournament");
            let understood = Message::new(format!("Understood:  the stages of {tournaments}"));
            vec![understood.with("; ", Help::in_terminal("see `tracker stage list -t SLUG`"))]
        }
        all => all
            .iter()
            .map(|one| format!("Understood:  {} as {}", one.tournament, one.shape).into())
            .collect(),
    }
}
