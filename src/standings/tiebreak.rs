//! Ordering a table: by points, then by each tie-breaker among the teams still level.

use std::cmp::Ordering;

use super::plan::{Leaving, Team};
use super::tally::{Cards, Tally};
use crate::model::Sides;
use crate::rules::Tiebreaker;
use crate::sorting::Sorting;

/// A counted match.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub teams: Sides<Team>,
    pub goals: Sides<i64>,
    pub points: Sides<i64>,
    /// By how many the home team won, as far as that counts.
    pub margin: i64,
}

/// A team's showing on one tie-breaker. More is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Count(i64),
    PerMatch {
        total: i64,
        played: i64,
    },
    Ratio {
        scored: i64,
        conceded: i64,
    },
    /// Points, goal difference and goals in the matches among the tied teams.
    Among([i64; 3]),
}

impl Default for Measure {
    fn default() -> Self {
        Self::Count(0)
    }
}

impl Measure {
    #[inline]
    fn compare(self, other: Self) -> Ordering {
        let cross = |above: i64, below: i64| i128::from(above) * i128::from(below.max(1));
        match (self, other) {
            (Self::Count(mine), Self::Count(theirs)) => mine.cmp(&theirs),
            (Self::Among(mine), Self::Among(theirs)) => mine.cmp(&theirs),
            (Self::PerMatch { total: a, played: b }, Self::PerMatch { total: c, played: d }) => {
                cross(a, d).cmp(&cross(c, b))
            }
            (Self::Ratio { scored: a, conceded: b }, Self::Ratio { scored: c, conceded: d }) => {
                // Scoring without conceding beats any ratio; 0 for 0 counts as 0.
                let unbeaten = |scored, conceded| if conceded == 0 { scored } else { 0 };
                unbeaten(a, b).cmp(&unbeaten(c, d)).then(cross(a, d).cmp(&cross(c, b)))
            }
            _ => Ordering::Equal,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    pub team: Team,
    /// From 1. Teams that nothing splits share one.
    pub position: usize,
    pub level: bool,
    /// `None` where a tie leaves it open, or where nobody advances.
    pub advances: Option<bool>,
    /// Set if the team has withdrawn.
    pub(super) leaving: Option<Leaving>,
    pub(super) tally: Tally,
    /// What put it above the next team, with the showing of each.
    pub(super) split: Option<(Tiebreaker, Measure, Measure)>,
    /// Fair play could not be applied to its tie, and why.
    pub(super) wants_cards: Option<Cards>,
    /// It is level for want of the play-off that the rules call for.
    pub(super) wants_play_off: bool,
}

impl Line {
    #[inline]
    pub fn points(&self) -> i64 {
        self.tally.points
    }

    /// Whether the team has withdrawn or been demoted, and given up its place to those below.
    #[inline]
    pub(super) fn is_out(&self) -> bool {
        matches!(self.leaving, Some(Leaving::Struck | Leaving::Last | Leaving::Demoted))
    }
}

/// A line while it is being ranked. Lines are large, so each is moved only once its place is known.
struct Contender<'a> {
    line: &'a mut Line,
    /// Its showing on the criterion in hand.
    measure: Measure,
}

pub struct TieBreak<'a> {
    pub criteria: &'a [Tiebreaker],
    pub meetings: &'a [Meeting],
    /// Winner and loser.
    pub play_offs: &'a [(Team, Team)],
    /// Level teams in the order that a play-off left them in, where that match is not stored.
    pub orders_after_play_offs: &'a [Vec<Option<Team>>],
    pub lots: &'a [Vec<Option<Team>>],
    /// How many teams the whole tournament has.
    pub team_count: usize,
    /// Compare figures for each match played, and not their totals.
    pub per_match: bool,
    /// The places with a line under them, across which only a play-off may settle a tie.
    pub play_off_at: [Option<usize>; 2],
}

impl TieBreak<'_> {
    /// Sorts the lines and fills in their positions. Teams that are out come last.
    pub fn order(&self, lines: &mut Vec<Line>) {
        let contender = |line| Contender { line, measure: Measure::default() };
        let mut all: Vec<Contender> = lines.iter_mut().map(contender).collect();
        let staying = all.iter().filter(|one| !one.line.is_out()).count();
        if staying < all.len() {
            all.order_by_key(|one| one.line.is_out().then_some(one.line.team));
            all.iter_mut().zip(1..).skip(staying).for_each(|(one, at)| one.line.position = at);
        }
        let by_points = |a: &Contender, b: &Contender| self.compare(a, b, |tally| tally.points);
        // This is also how level teams are listed, so the input's order never shows. The odds sort
        // a million tables, so this sort is not the shared one.
        all[..staying].sort_unstable_by(|a, b| {
            by_points(a, b)
                .then_with(|| self.compare(a, b, Tally::goal_difference))
                .then_with(|| self.compare(a, b, |tally| tally.goals_for))
                .then(a.line.team.cmp(&b.line.team))
        });
        let mut position = 1;
        for tied in all[..staying].chunk_by_mut(|a, b| by_points(a, b).is_eq()) {
            self.split(tied, position, self.criteria, None);
            position += tied.len();
        }
        *lines = all.iter().map(|one| *one.line).collect();
    }

    /// The team with more of a figure comes first.
    #[inline(always)]
    fn compare(&self, a: &Contender, b: &Contender, figure: fn(&Tally) -> i64) -> Ordering {
        let (a, b) = (&a.line.tally, &b.line.tally);
        match self.per_match {
            true => self.figure(b, figure).compare(self.figure(a, figure)),
            false => figure(b).cmp(&figure(a)),
        }
    }

    #[inline]
    fn figure(&self, tally: &Tally, figure: fn(&Tally) -> i64) -> Measure {
        match self.per_match {
            true => Measure::PerMatch { total: figure(tally), played: tally.played },
            false => Measure::Count(figure(tally)),
        }
    }

    /// Orders teams that are level so far, of which the first is in `position`.
    #[inline]
    fn split(
        &self,
        tied: &mut [Contender],
        position: usize,
        criteria: &[Tiebreaker],
        wants_cards: Option<Cards>,
    ) {
        match tied {
            [_] => give_position(tied, position, wants_cards, false),
            _ => self.split_several(tied, position, criteria, wants_cards),
        }
    }

    fn split_several(
        &self,
        tied: &mut [Contender],
        position: usize,
        criteria: &[Tiebreaker],
        mut wants_cards: Option<Cards>,
    ) {
        let mut wants_play_off = false;
        for (index, &criterion) in criteria.iter().enumerate() {
            if criterion == Tiebreaker::PlayOff && self.lacks_play_off(tied, position) {
                wants_play_off = true;
                break;
            }
            if criterion.needs_cards() {
                let worst = tied.iter().map(|one| one.line.tally.cards).max();
                wants_cards = worst.filter(|&cards| cards != Cards::Known);
                if wants_cards == Some(Cards::ToCome) {
                    break;
                }
            }
            // After a criterion without data, only a recorded decision can still be trusted.
            let is_recorded = matches!(criterion, Tiebreaker::Lots | Tiebreaker::Ranking);
            if wants_cards.is_some() && !is_recorded || !self.measure(criterion, tied) {
                continue;
            }
            if tied.iter().all(|one| one.measure.compare(tied[0].measure).is_eq()) {
                continue;
            }
            let starts_again = criterion == Tiebreaker::HeadToHeadReapplied;
            let next = &criteria[if starts_again { index } else { index + 1 }..];
            return self.split_by(criterion, tied, position, next, wants_cards);
        }
        give_position(tied, position, wants_cards, wants_play_off);
    }

    fn lacks_play_off(&self, tied: &[Contender], position: usize) -> bool {
        let was_played = match tied {
            [one, other] => [(one.line.team, other.line.team), (other.line.team, one.line.team)]
                .iter()
                .any(|pair| self.play_offs.contains(pair)),
            _ => false,
        };
        let is_across = |last: &usize| (position..position + tied.len() - 1).contains(last);
        !was_played
            && self.play_off_at.iter().flatten().any(is_across)
            && order_of(tied, self.orders_after_play_offs, Some(tied.len())).is_none()
    }

    /// Sorts by the measures just taken, and hands each set still level to the next criteria.
    fn split_by(
        &self,
        criterion: Tiebreaker,
        tied: &mut [Contender],
        mut position: usize,
        next: &[Tiebreaker],
        wants_cards: Option<Cards>,
    ) {
        tied.sort_by(|a, b| b.measure.compare(a.measure));
        let mut parts = tied.chunk_by_mut(|a, b| a.measure.compare(b.measure).is_eq()).peekable();
        while let Some(part) = parts.next() {
            let own = part[0].measure;
            self.split(part, position, next, wants_cards);
            position += part.len();
            if let (Some(last), Some(below)) = (part.last_mut(), parts.peek()) {
                last.line.split = Some((criterion, own, below[0].measure));
            }
        }
    }

    /// Sets each line's measure. False where the criterion has nothing to say of this tie.
    fn measure(&self, criterion: Tiebreaker, tied: &mut [Contender]) -> bool {
        let figure: fn(&Tally) -> i64 = match criterion {
            Tiebreaker::GoalDifference => Tally::goal_difference,
            Tiebreaker::GoalsFor => |tally| tally.goals_for,
            Tiebreaker::GoalsAgainst => |tally| -tally.goals_against,
            Tiebreaker::CleanSheets => |tally| tally.clean_sheets,
            Tiebreaker::HeadToHeadOfTwo => {
                return tied.len() == 2 && self.measure_among(tied, Record::whole);
            }
            Tiebreaker::Wins => |tally| tally.won,
            Tiebreaker::AwayGoals => |tally| tally.away_goals,
            Tiebreaker::AwayWins => |tally| tally.away_wins,
            Tiebreaker::FairPlay => |tally| tally.fair_play,
            Tiebreaker::CardPoints => |tally| tally.card_points,
            Tiebreaker::HeadToHeadPoints => {
                return self.measure_among(tied, |record| Measure::Count(record.points));
            }
            Tiebreaker::HeadToHeadGoalDifference => {
                return self.measure_among(tied, |record| Measure::Count(record.goal_difference));
            }
            Tiebreaker::HeadToHeadAwayGoals => {
                return self.measure_among(tied, |record| Measure::Count(record.away_goals));
            }
            Tiebreaker::GoalAverage => return measure_goal_average(tied),
            Tiebreaker::HeadToHead | Tiebreaker::HeadToHeadReapplied => {
                return self.measure_among(tied, Record::whole);
            }
            Tiebreaker::PlayOff => {
                return measure_drawn(tied, self.orders_after_play_offs, Some(tied.len()))
                    || self.measure_play_off(tied);
            }
            Tiebreaker::Lots => return measure_drawn(tied, self.lots, Some(tied.len())),
            Tiebreaker::Ranking => return measure_drawn(tied, self.lots, None),
        };
        tied.iter_mut().for_each(|one| one.measure = self.figure(&one.line.tally, figure));
        true
    }

    fn measure_among(&self, tied: &mut [Contender], measure: fn(Record) -> Measure) -> bool {
        // Each team's place among the tied, counted from 1, or 0 for the others.
        let mut places = vec![0_u32; self.team_count];
        tied.iter().zip(1..).for_each(|(one, place)| places[one.line.team.0] = place);
        let mut records = vec![Record::default(); tied.len() + 1];
        for Meeting { teams, goals, points, margin } in self.meetings {
            let Sides { home, away } = teams.map(|team| places[team.0] as usize);
            if home > 0 && away > 0 {
                records[home].add(points.home, *margin, goals.home);
                records[away].add(points.away, -margin, goals.away);
                records[away].away_goals += goals.away;
            }
        }
        tied.iter_mut().zip(&records[1..]).for_each(|(one, &record)| one.measure = measure(record));
        true
    }

    fn measure_play_off(&self, tied: &mut [Contender]) -> bool {
        let [one, other] = tied else { return false };
        let wins = |pair| self.play_offs.iter().filter(|&&played| played == pair).count() as i64;
        one.measure = Measure::Count(wins((one.line.team, other.line.team)));
        other.measure = Measure::Count(wins((other.line.team, one.line.team)));
        true
    }
}

/// For a team that is alone, or for teams that nothing splits.
#[inline]
fn give_position(
    tied: &mut [Contender],
    position: usize,
    wants_cards: Option<Cards>,
    wants_play_off: bool,
) {
    let level = tied.len() > 1;
    // Unread cards are asked for even if lots went on to split the teams.
    let wants_cards = wants_cards.filter(|&cards| level || cards == Cards::Unread);
    for Contender { line, .. } in tied {
        (line.position, line.level, line.split) = (position, level, None);
        (line.wants_cards, line.wants_play_off) = (wants_cards, wants_play_off);
    }
}

/// A team's figures in its matches against the other level teams.
#[derive(Clone, Copy, Default)]
struct Record {
    points: i64,
    goal_difference: i64,
    goals: i64,
    away_goals: i64,
}

impl Record {
    fn add(&mut self, points: i64, margin: i64, goals: i64) {
        self.points += points;
        self.goal_difference += margin;
        self.goals += goals;
    }

    fn whole(self) -> Measure {
        Measure::Among([self.points, self.goal_difference, self.goals])
    }
}

/// The latest order that has all the tied teams, and so many teams in all if `size` is given.
fn order_of<'a>(
    tied: &[Contender],
    orders: &'a [Vec<Option<Team>>],
    size: Option<usize>,
) -> Option<&'a Vec<Option<Team>>> {
    orders.iter().rfind(|order| {
        size.is_none_or(|size| order.len() == size)
            && tied.iter().all(|one| order.contains(&Some(one.line.team)))
    })
}

/// A drawing of lots holds only for exactly the teams in it; a ranking, for any of them.
fn measure_drawn(
    tied: &mut [Contender],
    orders: &[Vec<Option<Team>>],
    size: Option<usize>,
) -> bool {
    let Some(order) = order_of(tied, orders, size) else { return false };
    for Contender { line, measure } in tied {
        let above = order.iter().take_while(|&&team| team != Some(line.team)).count();
        *measure = Measure::Count(-(above as i64));
    }
    true
}

fn measure_goal_average(tied: &mut [Contender]) -> bool {
    for Contender { line, measure } in tied {
        let Tally { goals_for, goals_against, .. } = line.tally;
        *measure = Measure::Ratio { scored: goals_for, conceded: goals_against };
    }
    true
}
