//! What an import did.

use std::collections::BTreeMap;

use serde::Serialize;

use super::display_names::DisplayNames;
use super::findings;
use super::message::{Help, Message, OnSite};
use super::page::{Page, or_blank};
use crate::formats::ColumnUse;
use crate::import::conflict::Conflict;
use crate::model::{Match, MatchId, Phase, Slug};
use crate::text::prose::{and_list, count, first_few, grouped, quoted};

const COLUMNS_SHOWN: usize = 12;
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
    /// How the columns of the first table were read.
    #[serde(skip)]
    pub columns: Vec<ColumnUse>,
    /// Each result that was replaced, before and after.
    #[serde(skip)]
    pub changed_scores: Vec<[String; 2]>,
    pub conflicts: Vec<String>,
    pub credits: Vec<String>,
    pub dry_run: bool,
    /// What was understood of each tournament that has stages.
    pub shapes: Vec<Understood>,
    /// Stored matches that their file no longer has, and that stay all the same.
    pub kept: usize,
    pub possible_doubles: Vec<PossibleDouble>,
    /// The files that went into another tournament than that of their name.
    pub destinations: Vec<Destination>,
    /// The headings of the columns that no table was read from.
    pub unused_columns: Vec<String>,
    /// The conflicts of each match so far, which a later source of the same import may settle.
    #[serde(skip)]
    pub disputes: BTreeMap<MatchId, Vec<String>>,
}

/// A row that was stored as a new match, though it may be one that was there already.
#[derive(Debug, Serialize)]
pub struct PossibleDouble {
    pub tournament: Slug,
    #[serde(rename = "match")]
    pub game: MatchId,
    pub other: MatchId,
    pub text: String,
    /// What settles it, if the two are one.
    pub command: String,
    #[serde(skip)]
    pub spare: MatchId,
}

#[derive(Debug, Serialize)]
pub struct Destination {
    pub file: String,
    pub tournament: Slug,
    /// The slug that the file itself gives.
    pub instead_of: Slug,
    /// The file has no other tournament.
    #[serde(skip)]
    pub is_whole_file: bool,
    pub reason: String,
}

/// Why a file did not go into the tournament of its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    HasMostMatches,
    HasEarlierVersion,
    HasNameAndTeams,
    SharesNoTeam { with: Slug },
}

/// `Lions 2-0 Bears on 2026-06-13`.
fn dated(game: &Match) -> String {
    game.scoreline() + &or_blank(game.date.map(|date| format!(" on {date}")))
}

impl Summary {
    /// `is_correction` if the source had said something of the match before, and `is_best_source` if
    /// no other outranks it.
    pub fn note_revision(
        &mut self,
        slug: &Slug,
        [before, after]: [&Match; 2],
        is_correction: bool,
        is_best_source: bool,
        conflicts: &[Conflict],
    ) {
        if let Some(change) = findings::overwritten(before, after) {
            self.overwritten.push(format!("{slug}: {change}"));
            self.changed_scores.push([before, after].map(dated));
        }
        let (place, is_overruling) =
            (format!("{slug}, {}", after.pairing()), is_best_source && after != before);
        let worded = |conflict| format!("{place}: {}", findings::conflict(conflict, is_overruling));
        self.disputes.insert(before.id, conflicts.iter().map(worded).collect());
        // Format 1 stated every match's kind, so losing that is no news.
        let kind = after.phase.kind.or(before.phase.kind);
        let is_news = after != before
            && Match { phase: Phase { kind, ..after.phase.clone() }, ..after.clone() } != *before;
        *match (is_news, is_correction && (before.score.is_some() || after.score.is_none())) {
            (false, _) => &mut self.unchanged,
            (true, true) => &mut self.updated,
            (true, false) => &mut self.filled_in,
        } += 1;
    }

    pub fn note_removal(&mut self, game: &Match) {
        self.removed += 1;
        self.removed_matches.push(game.scoreline());
    }

    /// `is_outdated` if the stored match is the likelier of the two to be wrong.
    pub fn note_double(&mut self, slug: &Slug, new: &Match, stored: &Match, is_outdated: bool) {
        let has_only_new_a_result = stored.score.is_none() && new.score.is_some();
        let spare = if is_outdated || has_only_new_a_result { stored.id } else { new.id };
        self.possible_doubles.push(PossibleDouble {
            tournament: slug.clone(),
            game: new.id,
            other: stored.id,
            text: format!(
                "match {}, {}, may be match {}, {}",
                new.id,
                dated(new),
                stored.id,
                dated(stored)
            ),
            command: format!("tracker match remove {spare}"),
            spare,
        });
    }

    /// `own` is the slug that the file would have had.
    pub fn note_destination(
        &mut self,
        file: &str,
        own: &Slug,
        chosen: &Slug,
        reason: Reason,
        is_whole_file: bool,
    ) {
        let reason = match reason {
            Reason::HasMostMatches => format!("{chosen} already has most of these matches"),
            Reason::HasEarlierVersion => format!("{chosen} has an earlier version of the file"),
            Reason::HasNameAndTeams => {
                format!("{chosen} has the file's name and some of its teams")
            }
            Reason::SharesNoTeam { with } => format!("the file shares no team with {with}"),
        };
        self.destinations.push(Destination {
            file: file.into(),
            tournament: chosen.clone(),
            instead_of: own.clone(),
            is_whole_file,
            reason,
        });
    }

    pub fn note_columns(&mut self, columns: &[ColumnUse]) {
        if self.columns.is_empty() {
            self.columns = columns.into();
        }
        for column in columns.iter().filter(|column| column.field.is_none()) {
            if !self.unused_columns.contains(&column.heading) {
                self.unused_columns.push(column.heading.clone());
            }
        }
    }
}

#[derive(Debug, Serialize)]
pub struct Understood {
    pub tournament: Slug,
    pub shape: String,
}

pub fn page(summary: &Summary) -> Page {
    with_counts(
        Page::titled(format!("Imported: {}", first_few(&summary.tournaments, 4))),
        summary,
        DisplayNames::TERMINAL,
    )
}

/// The same without a heading, for a preview.
pub fn counts(summary: &Summary, display_names: &DisplayNames) -> Page {
    with_counts(Page::default(), summary, display_names)
}

fn with_counts(page: Page, summary: &Summary, display_names: &DisplayNames) -> Page {
    let added = summary.added;
    let sizes =
        [(added.tournaments, "tournament"), (added.matches, "match"), (added.goals, "goal")];
    page.lines(listed(summary.destinations.iter().map(|one| destination(one, display_names))))
        .line(format!("Added:       {}", and_list(sizes.map(|(size, noun)| count(size, noun)))))
        .line(format!("Filled in:   {}", count(summary.filled_in, "match")))
        .lines(
            (summary.updated > 0)
                .then(|| format!("Updated:     {}", count(summary.updated, "match"))),
        )
        .lines(listed(summary.overwritten.iter().map(Message::from)))
        .lines((summary.removed > 0).then(|| {
            let (matches, which) =
                (count(summary.removed, "match"), first_few(&summary.removed_matches, 3));
            format!("Removed:     {matches} no longer in the source: {which}")
        }))
        .lines((summary.kept > 0).then(|| {
            format!("Kept:        {} no longer in the file", count(summary.kept, "match"))
        }))
        .line(format!("Unchanged:   {}", count(summary.unchanged, "match")))
        .lines(
            (!summary.conflicts.is_empty())
                .then(|| format!("In conflict: {}", count(summary.conflicts.len(), "fact"))),
        )
        .lines(listed(summary.conflicts.iter().map(Message::from)))
        .lines((!summary.possible_doubles.is_empty()).then(|| {
            format!(
                "In doubt:    {}; both matches are kept",
                count(summary.possible_doubles.len(), "possible double")
            )
        }))
        .lines(listed(summary.possible_doubles.iter().map(possible_double)))
        .lines(
            (!summary.unused_columns.is_empty()).then(|| unused_columns(&summary.unused_columns)),
        )
        .lines(understood(summary, display_names))
        .lines(summary.credits.iter().map(|credit| format!("Data: {credit}")))
}

fn destination(destination: &Destination, display_names: &DisplayNames) -> Message {
    let Destination { file, tournament, instead_of, reason, is_whole_file } = destination;
    let tournament = display_names.name(tournament);
    match is_whole_file {
        true => Message::new(format!("{file} goes into {tournament}, since {reason}"))
            .with("; ", Help::in_terminal("-t SLUG chooses another tournament")),
        false => {
            format!("From {file}, {instead_of} is stored as {tournament}, since {reason}.").into()
        }
    }
}

fn possible_double(double: &PossibleDouble) -> Message {
    let on_site = OnSite::Text(format!("if so, remove match {}", double.spare));
    Message::new(&double.text)
        .with("; ", Help::new(format!("if so, run `{}`", double.command), on_site))
}

fn unused_columns(headings: &[String]) -> Message {
    let columns = first_few(headings.iter().map(|heading| quoted(heading)), COLUMNS_SHOWN);
    Message::new(format!(
        "Not used:    the {} {columns}",
        if headings.len() == 1 { "column" } else { "columns" }
    ))
    .with("; ", Help::in_terminal("--column FIELD=HEADING reads one"))
}

/// The first few, indented.
fn listed(all: impl ExactSizeIterator<Item = Message>) -> Vec<Message> {
    let total = all.len();
    let indented = |line: Message| Message {
        terminal: format!("  {}", line.terminal),
        site: format!("  {}", line.site),
        ..line
    };
    let mut lines: Vec<Message> = all.take(LINES_SHOWN).map(indented).collect();
    if total > LINES_SHOWN {
        let more = Message::new(format!("  and {} more", grouped(total - LINES_SHOWN)));
        lines.push(more.with("; ", Help::in_terminal("--json lists them all")));
    }
    lines
}

fn understood(summary: &Summary, display_names: &DisplayNames) -> Vec<Message> {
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
            .map(|one| {
                format!("Understood:  {} as {}", display_names.name(&one.tournament), one.shape)
                    .into()
            })
            .collect(),
    }
}
