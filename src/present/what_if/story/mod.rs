//! What would have happened in one tournament, as clauses that can follow a premise.

mod entrants;
mod tables;
mod ties;
mod unchanged;

use std::cmp::Reverse;

use crate::model::nations::in_sentence;
use crate::model::stage::PhaseFilter;
use crate::model::{Date, Name, Slug, Tournament};
use crate::sorting::Sorting;
use crate::standings::replay::{Amended, Judgement, ReplayedTie, Verdict};
use crate::standings::{Comparison, TableChange, TitleResult, UnusedRule};
use crate::text::prose::first_few;

/// With a fact missing in more than one match in so many, "nothing changes" would mean little.
const MATCHES_PER_DOUBT: usize = 4;

/// The weightiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Another team goes on.
    Fate,
    /// Who goes on is left open.
    Doubt,
    /// The same teams go on, in another order.
    Order,
    Aside,
}

#[derive(Clone, Debug)]
pub struct Beat {
    pub clause: String,
    pub weight: Weight,
    pub stage: usize,
    pub teams: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Title {
    pub judgement: Judgement,
    /// `the title`, or one of several by its name.
    pub name: String,
    /// `the semi-finals`: the last stage that the champion is known to be in.
    pub stage: String,
    pub is_in_a_table: bool,
    /// How the champion would be held in its last stage, if the other teams there were the real ones.
    pub held_there: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Story {
    pub slug: Slug,
    /// `2010 World Cup`.
    pub title: Name,
    /// `the 2010 World Cup`.
    pub name: String,
    /// What the question is about: that name, or `the final of the 2010 World Cup`.
    pub subject: String,
    /// The most telling first.
    pub beats: Vec<Beat>,
    /// Clauses on what the question bears on and leaves as it was, each with its stage.
    pub constants: Vec<(usize, String)>,
    pub titles: Vec<Title>,
    /// The day of its last match.
    pub ended: Option<Date>,
    /// The question wanted a fact that is not on record.
    pub lacks_facts: bool,
    /// The groups in which it wanted none.
    pub complete_groups: Vec<String>,
    pub has_results: bool,
    pub is_partial: bool,
    /// Its groups and rounds are not known.
    pub is_shapeless: bool,
    /// So much is missing that the rules could hardly be applied.
    pub is_blind: bool,
    /// Its tables are under points and tie-breakers that nobody chose.
    pub is_assumed: bool,
    /// Why the rules had nothing to apply to, if they had not.
    pub idle: Vec<UnusedRule>,
    /// How many tables have some other order.
    pub reordered: usize,
}

pub fn teams(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    first_few(names.into_iter().map(|name| in_sentence(name.as_ref())), 6)
}

/// `the final`, `the round of 16`, `round 2`.
pub(super) fn the_stage(tournament: &Tournament, index: usize) -> String {
    let stage = &tournament.shape.stages[index];
    match stage.name() {
        Some(name) if name.ends_with(|c: char| c.is_ascii_digit()) && !name.contains(" of ") => {
            name.to_string()
        }
        Some(name) => format!("the {name}"),
        None if stage.as_groups().is_some() => "the league".into(),
        None => "the knockout".into(),
    }
}

impl Story {
    /// `tournament` has any results that are supposed, and the comparison is of the `part` alone.
    pub fn of(
        tournament: &Tournament,
        comparison: &Comparison,
        amended: &[Amended],
        part: &PhaseFilter,
    ) -> Self {
        let (info, replayed) = (&tournament.info, &comparison.replayed);
        let writer =
            SummaryWriter { tournament, ties: &replayed.ties, titles: &replayed.judgements };
        let moved = comparison
            .tables
            .iter()
            .filter(|change| change.takes_place && change.outcome_changed());
        let moved: Vec<&TableChange> = moved.collect();
        let mut beats = Vec::new();
        for tables in moved.chunk_by(|a, b| a.after.stage_index == b.after.stage_index) {
            beats.extend(
                tables[0]
                    .after
                    .stage_index
                    .map(|stage| writer.stage(stage, tables))
                    .unwrap_or_default(),
            );
        }
        for (before, _) in &comparison.knockouts {
            let is_it = |tie: &&ReplayedTie| {
                (tie.result.at.stage, tie.real) == (before.at.stage, Some(before.at.tie))
            };
            beats.extend(replayed.ties.iter().find(is_it).and_then(|tie| writer.tie(&tie.result)));
        }
        // Over a whole tournament, the earlier stage that brings other teams in has its own beat.
        if !part.is_open() {
            beats.extend(writer.other_entrants(comparison, part));
        }
        let touches_a_title = |beat: &Beat| {
            let is_its_turn = |title: &Judgement| {
                beat.stage == title.last_stage && beat.teams.contains(&title.champion)
            };
            replayed
                .judgements
                .iter()
                .any(|title| title.verdict != Verdict::Stands && is_its_turn(title))
        };
        beats.order_by_key(|beat| (!touches_a_title(beat), beat.weight, Reverse(beat.stage)));
        let title = |(judgement, (title, _)): (&Judgement, &(TitleResult, bool))| Title {
            judgement: judgement.clone(),
            name: if title.name == info.name {
                "the title".into()
            } else {
                format!("the {}", title.name)
            },
            stage: the_stage(tournament, judgement.last_stage),
            is_in_a_table: tournament.shape.stages[judgement.last_stage].as_groups().is_some(),
            held_there: writer.held_as_played(comparison, judgement),
        };
        let in_tables = comparison
            .tables
            .iter()
            .flat_map(|table| &table.before.rows)
            .map(|row| row.played as usize);
        let played = match part.is_open() {
            true => tournament.matches.iter().filter(|game| game.result().is_some()).count(),
            false => in_tables.sum::<usize>() / 2 + comparison.knockouts_played,
        };
        let article = if info.name.starts_with(|c: char| c.is_ascii_digit()) { "the " } else { "" };
        let stages = || tournament.shape.stages.iter();
        let of_part = match (
            comparison.tables.first(),
            stages().position(|stage| part.admits_round(&stage.label)),
        ) {
            _ if part.is_open() => String::new(),
            (_, Some(stage)) => format!("{} of ", the_stage(tournament, stage)),
            (Some(table), None) => match table.after.stage_index {
                Some(stage) => format!("{} of ", writer.table_name(stage, table)),
                None => format!("{} of ", table.after.label()),
            },
            (None, None) => String::new(),
        };
        Self {
            title: info.name.clone(),
            name: format!("{article}{}", info.name),
            subject: format!("{of_part}{article}{}", info.name),
            slug: info.slug.clone(),
            constants: writer.constants(comparison, amended, part),
            ended: tournament.matches.iter().filter_map(|game| game.date).max(),
            lacks_facts: !comparison.gaps.is_empty(),
            complete_groups: comparison
                .tables
                .iter()
                .filter(|change| change.after.gaps.is_empty() && change.after.group.shown.is_some())
                .filter_map(|change| Some(writer.table_name(change.after.stage_index?, change)))
                .collect(),
            beats,
            titles: replayed.judgements.iter().zip(&comparison.titles).map(title).collect(),
            has_results: played > 0,
            is_partial: info.partial,
            is_assumed: comparison.tables.iter().any(|change| change.before.is_assumed),
            idle: comparison.idle.clone(),
            is_shapeless: comparison.tables.iter().any(|change| change.before.is_overall_record()),
            is_blind: comparison.gaps.widest() * MATCHES_PER_DOUBT > played,
            reordered: moved.iter().filter(|change| change.order_changed()).count(),
        }
    }
}

struct SummaryWriter<'a> {
    tournament: &'a Tournament,
    ties: &'a [ReplayedTie],
    titles: &'a [Judgement],
}

impl SummaryWriter<'_> {
    fn table_name(&self, stage: usize, change: &TableChange) -> String {
        match &change.after.group.shown {
            Some(group) if stage > 0 => format!("{group} of {}", the_stage(self.tournament, stage)),
            Some(_) => change.after.label(),
            None => the_stage(self.tournament, stage),
        }
    }

    /// The sentence about a title says itself what is left open in such a stage.
    fn decides_a_title(&self, stage: usize) -> bool {
        self.titles.iter().any(|title| title.title_stage == stage)
    }
}
