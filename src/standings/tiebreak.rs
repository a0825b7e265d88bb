//! Ordering a table: by points, then by each tie-breaker among the teams still level.

use std::cmp::{Ordering, Reverse};

use foldhash::HashMap;

use super::{Row, Table};
use crate::model::{Name, Side, Sides};
use crate::rules::{Missing, Tiebreaker};

/// A counted match, with the teams as indexes into the unsorted rows.
pub struct Meeting {
    pub teams: Sides<usize>,
    pub goals: Sides<i64>,
    pub points: Sides<i64>,
}

/// A team's showing on one tie-breaker. More is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Count(i64),
    Ratio {
        scored: i64,
        conceded: i64,
    },
    /// Points, goal difference and goals in the matches among the tied teams.
    Among([i64; 3]),
}

impl Measure {
    fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Count(mine), Self::Count(theirs)) => mine.cmp(&theirs),
            (Self::Among(mine), Self::Among(theirs)) => mine.cmp(&theirs),
            (Self::Ratio { scored: a, conceded: b }, Self::Ratio { scored: c, conceded: d }) => {
                // Scoring without conceding beats any ratio; 0 for 0 counts as 0.
                let unbeaten = |scored, conceded| if conceded == 0 { scored } else { 0 };
                let cross =
                    |scored, conceded: i64| i128::from(scored) * i128::from(conceded.max(1));
                unbeaten(a, b).cmp(&unbeaten(c, d)).then(cross(a, d).cmp(&cross(c, b)))
            }
            _ => Ordering::Equal,
        }
    }
}

pub struct TieBreak<'a> {
    pub criteria: &'a [Tiebreaker],
    pub meetings: &'a [Meeting],
    /// Winner and loser.
    pub playoffs: &'a [(usize, usize)],
    pub lots: &'a [Vec<Name>],
}

/// Teams that nothing splits, and what put them above the next block.
struct Block {
    teams: Vec<usize>,
    split: Option<(Tiebreaker, Measure, Measure)>,
    wants: Option<Tiebreaker>,
}

#[derive(Default)]
struct Sorted {
    blocks: Vec<Block>,
    used_cards: bool,
}

impl TieBreak<'_> {
    /// Sorts the rows and fills in their positions.
    pub fn order(&self, table: &mut Table) {
        let rows = std::mem::take(&mut table.rows);
        // This is also how level teams are listed, so the input's order never shows.
        let mut listed: Vec<usize> = (0..rows.len()).collect();
        listed.sort_by_cached_key(|&team| {
            let row = &rows[team];
            let figures = Reverse((row.points, row.goal_difference, row.goals_for));
            (figures, row.team.key(), row.team.clone())
        });
        let mut sorted = Sorted::default();
        for tied in listed.chunk_by(|&a, &b| rows[a].points == rows[b].points) {
            self.split(&rows, tied, self.criteria, None, &mut sorted);
        }

        let mut rows: Vec<Option<Row>> = rows.into_iter().map(Some).collect();
        let mut without_cards = Vec::new();
        table.used_cards = sorted.used_cards;
        for block in sorted.blocks {
            let position = table.rows.len() + 1;
            for mut row in block.teams.iter().filter_map(|&team| rows[team].take()) {
                (row.position, row.level) = (position, block.teams.len() > 1);
                (row.separated_by, row.ties.margin) = (None, None);
                row.ties.wants = block.wants.filter(|_| row.level);
                if row.ties.wants.is_some() {
                    without_cards.extend(row.ties.matches_without_cards.iter().cloned());
                }
                table.rows.push(row);
            }
            if let (Some((by, mine, theirs)), Some(row)) = (block.split, table.rows.last_mut()) {
                (row.separated_by, row.ties.margin) = (Some(by), Some((mine, theirs)));
            }
        }
        without_cards.sort_by(|a, b| (&a.home, &a.away).cmp(&(&b.home, &b.away)));
        without_cards.dedup();
        let rule = Name::known(Tiebreaker::FairPlay.as_str());
        for Sides { home, away } in without_cards {
            table.gaps.add(&rule, Missing::Cards, "match", || format!("{home} v {away}"));
        }
    }

    fn split(
        &self,
        rows: &[Row],
        tied: &[usize],
        mut criteria: &[Tiebreaker],
        mut wants: Option<Tiebreaker>,
        sorted: &mut Sorted,
    ) {
        while let (Some((&criterion, later)), true) = (criteria.split_first(), tied.len() > 1) {
            let from_here = std::mem::replace(&mut criteria, later);
            // After a criterion without data, only a recorded decision can still be trusted.
            if wants.is_some() && !matches!(criterion, Tiebreaker::Lots | Tiebreaker::Ranking) {
                continue;
            }
            let lacks_cards = |&team: &usize| !rows[team].ties.matches_without_cards.is_empty();
            if criterion == Tiebreaker::FairPlay && tied.iter().any(lacks_cards) {
                wants = Some(criterion);
                continue;
            }
            sorted.used_cards |= criterion == Tiebreaker::FairPlay;
            let Some(measures) = self.measure(criterion, rows, tied) else { continue };
            let mut ranked: Vec<(usize, Measure)> = tied.iter().copied().zip(measures).collect();
            ranked.sort_by(|a, b| b.1.compare(a.1));
            let parts: Vec<_> = ranked.chunk_by(|a, b| a.1.compare(b.1).is_eq()).collect();
            if parts.len() == 1 {
                continue;
            }
            let next = if criterion == Tiebreaker::HeadToHeadReapplied { from_here } else { later };
            for (index, part) in parts.iter().enumerate() {
                let teams: Vec<usize> = part.iter().map(|&(team, _)| team).collect();
                self.split(rows, &teams, next, wants, sorted);
                if let (Some(below), Some(block)) = (parts.get(index + 1), sorted.blocks.last_mut())
                {
                    block.split = Some((criterion, part[0].1, below[0].1));
                }
            }
            return;
        }
        sorted.blocks.push(Block { teams: tied.to_vec(), split: None, wants });
    }

    /// Each tied team's showing, or `None` where the criterion has nothing to say of this tie.
    fn measure(&self, criterion: Tiebreaker, rows: &[Row], tied: &[usize]) -> Option<Vec<Measure>> {
        let each = |count: fn(&Row) -> i64| {
            Some(tied.iter().map(|&team| Measure::Count(count(&rows[team]))).collect())
        };
        match criterion {
            Tiebreaker::GoalDifference => each(|row| row.goal_difference),
            Tiebreaker::GoalsFor => each(|row| row.goals_for),
            Tiebreaker::Wins => each(|row| row.won),
            Tiebreaker::AwayGoals => each(|row| row.ties.away_goals),
            Tiebreaker::FairPlay => each(|row| row.ties.fair_play),
            Tiebreaker::GoalAverage => {
                let ratio = |row: &Row| Measure::Ratio {
                    scored: row.goals_for,
                    conceded: row.goals_against,
                };
                Some(tied.iter().map(|&team| ratio(&rows[team])).collect())
            }
            Tiebreaker::HeadToHead | Tiebreaker::HeadToHeadReapplied => Some(self.among(tied)),
            Tiebreaker::PlayOff => {
                let &[one, other] = tied else { return None };
                let wins = |pair| self.playoffs.iter().filter(|&&played| played == pair).count();
                Some(
                    [(one, other), (other, one)]
                        .map(|pair| Measure::Count(wins(pair) as i64))
                        .into(),
                )
            }
            Tiebreaker::Lots | Tiebreaker::Ranking => self.lots.iter().rev().find_map(|order| {
                // A draw holds only for the teams in it; a ranking, for any of them.
                if criterion == Tiebreaker::Lots && order.len() != tied.len() {
                    return None;
                }
                let place = |team: usize| order.iter().position(|name| *name == rows[team].team);
                tied.iter().map(|&team| Some(Measure::Count(-(place(team)? as i64)))).collect()
            }),
        }
    }

    fn among(&self, tied: &[usize]) -> Vec<Measure> {
        let mut records: HashMap<usize, [i64; 3]> =
            tied.iter().map(|&team| (team, [0; 3])).collect();
        for Meeting { teams, goals, points } in self.meetings {
            if !records.contains_key(&teams.home) || !records.contains_key(&teams.away) {
                continue;
            }
            for side in Side::BOTH {
                let record = records.entry(teams[side]).or_default();
                record[0] += points[side];
                record[1] += goals[side] - goals[side.other()];
                record[2] += goals[side];
            }
        }
        tied.iter().map(|team| Measure::Among(records[team])).collect()
    }
}
