//! A table's ties, bonus points and deductions in plain sentences.

use super::page::or_blank;
use super::rules::describe_cap;
use crate::model::{Carry, ItsResults};
use crate::rules::Tiebreaker;
use crate::standings::Measure;
use crate::standings::{Row, Table};
use crate::text::prose::{and_list, count, signed};

impl Table {
    pub fn explain(&self) -> Vec<String> {
        let mut sentences: Vec<String> = self.basis().into_iter().collect();
        let blocks: Vec<&[Row]> = self.rows.chunk_by(|a, b| a.position == b.position).collect();
        for (index, block) in blocks.iter().enumerate() {
            sentences.extend(still_level(block));
            let (last, below) = (&block[block.len() - 1], blocks.get(index + 1));
            if let (Some(by), Some(margin), Some(below)) = (last.separated_by, last.margin, below) {
                sentences.push(format!(
                    "{} above {} {}.",
                    names(block),
                    names(below),
                    reason(by, margin)
                ));
            }
        }
        sentences.extend(self.explain_awards());
        sentences.extend(self.assumed_title());
        sentences.extend(self.explain_adjustments());
        sentences
    }

    /// Where each bonus point came from.
    pub fn explain_awards(&self) -> Vec<String> {
        let awards = self
            .rows
            .iter()
            .flat_map(|row| self.awards.iter().filter(|award| award.team == row.team));
        let sentences = awards.map(|award| {
            let event = or_blank(award.event.as_ref().map(|event| format!(" ({})", event.label())));
            let (team, points) = (&award.team, signed(award.points));
            format!("{team} {points} for \"{}\" against {}{event}.", award.rule, award.opponent)
        });
        sentences.collect()
    }

    /// The little that a reader must be told even without asking.
    pub fn footnotes(&self) -> Vec<String> {
        let blocks = self.rows.chunk_by(|a, b| a.position == b.position);
        let is_final = self.remaining == 0 && !self.is_overall_record();
        let level = blocks.filter(|_| is_final).filter_map(still_level);
        self.basis()
            .into_iter()
            .chain(level)
            .chain(self.assumed_title())
            .chain(self.explain_adjustments())
            .collect()
    }

    fn assumed_title(&self) -> Option<String> {
        let leader = self.rows.first().filter(|leader| self.title_is_open && !leader.level)?;
        let tied = self.rows.partition_point(|row| row.points == leader.points);
        Some(format!(
            "{} are level on points and the tie-breakers are only assumed, so the title is open.",
            names(&self.rows[..tied])
        ))
    }

    /// What the figures rest on, where that is not just the table's own matches.
    fn basis(&self) -> Option<String> {
        let sentence = match self.carry {
            _ if self.per_match && self.ranks_place.is_none() => {
                "Teams are ranked by points per match."
            }
            _ if self.per_match => {
                "The groups differ in size, so teams are compared per match played."
            }
            Carry::None => return None,
            Carry::All => "Each team's record and points are carried over from its earlier table.",
            Carry::HalfDown => {
                "Each team's record is carried over, with its points halved and rounded down."
            }
            Carry::HalfUp => {
                "Each team's record is carried over, with its points halved and rounded up."
            }
        };
        Some(sentence.into())
    }

    fn explain_adjustments(&self) -> impl Iterator<Item = String> {
        let withdrawals = self.withdrawals.iter().map(|(team, results)| match results {
            Some(ItsResults::Void) => format!("{team} withdrew, and their matches do not count."),
            Some(ItsResults::Keep) => {
                format!("{team} withdrew and are listed last; their results stand.")
            }
            None => format!("{team} withdrew after this table was settled."),
        });
        let deductions = self.deductions.iter().map(|deduction| {
            let points = count(deduction.points, "point");
            format!("{} had {points} deducted: {}.", deduction.team, deduction.reason)
        });
        withdrawals
            .chain(deductions)
            .chain(self.goal_difference_cap.map(describe_cap))
            .chain(self.note.clone())
    }
}

fn names(rows: &[Row]) -> String {
    and_list(rows.iter().map(|row| &row.team))
}

fn still_level(block: &[Row]) -> Option<String> {
    let first = block.first().filter(|row| row.level)?;
    let why = match (first.wants_play_off, first.wants_cards) {
        (true, _) => "a play-off would have been needed",
        (false, true) => "fair play needs cards, which are not recorded",
        (false, false) => "nothing on record splits them",
    };
    Some(format!("{} are level: {why}.", names(block)))
}

fn reason(by: Tiebreaker, margin: (Measure, Measure)) -> String {
    let figures = match (by, margin) {
        (Tiebreaker::PlayOff, _) => return "by winning the play-off".into(),
        (Tiebreaker::Lots, _) => return "by the drawing of lots".into(),
        (Tiebreaker::Ranking, _) => return "on the recorded ranking".into(),
        (_, (Measure::Among(mine), Measure::Among(theirs))) => {
            return match (0..3).find(|&part| mine[part] != theirs[part]) {
                Some(0) => format!("on head-to-head points, {} to {}", mine[0], theirs[0]),
                Some(1) => {
                    let (mine, theirs) = (signed(mine[1]), signed(theirs[1]));
                    format!("on head-to-head goal difference, {mine} to {theirs}")
                }
                _ => format!("on head-to-head goals, {} to {}", mine[2], theirs[2]),
            };
        }
        (_, (mine, theirs)) => [mine, theirs].map(|measure| match measure {
            Measure::Ratio { scored, conceded } => format!("{scored}/{conceded}"),
            // Fewer is better, so these were ranked by their negatives.
            Measure::Count(value) if by == Tiebreaker::GoalsAgainst => value.abs().to_string(),
            Measure::PerMatch { total, played } if by == Tiebreaker::GoalsAgainst => {
                format!("{} in {}", total.abs(), count(played, "match"))
            }
            Measure::PerMatch { total, played } => format!("{total} in {}", count(played, "match")),
            Measure::Count(value)
                if matches!(
                    by,
                    Tiebreaker::GoalDifference | Tiebreaker::HeadToHeadGoalDifference
                ) =>
            {
                signed(value)
            }
            Measure::Count(value) | Measure::Among([value, ..]) => value.to_string(),
        }),
    };
    format!("on {}, {} to {}", by.in_words(), figures[0], figures[1])
}
