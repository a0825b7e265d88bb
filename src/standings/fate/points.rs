//! Going through every set of results that the remaining matches can have.

use std::collections::BTreeSet;
use std::ops::Range;

use super::contest::Contest;
use super::scores::Trial;
use super::{Case, Chance, Outlook};
use crate::model::{Ground, Side, Sides};
use crate::rules::Rules;
use crate::standings::Team;

/// With more sets of results than this, each match is only taken by itself.
const MOST_CASES: usize = 20_000;

/// One way for a match to end, as far as the points go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Ending {
    pub winner: Option<Side>,
    pub points: (i64, i64),
}

/// The last matches of a table, and how each team fares whoever wins them.
#[derive(Clone, Debug, Default)]
pub struct LastDay {
    /// Only those with a team whose fate may hang on them.
    pub matches: Vec<Sides<Team>>,
    /// By [`LastDay::index`], then in step with the prospects.
    cases: Vec<Vec<Case>>,
}

impl LastDay {
    /// How a match can end: a home win, a draw, an away win.
    pub const WINNERS: [Option<Side>; 3] = [Some(Side::Home), None, Some(Side::Away)];

    /// `winners` are in step with the matches.
    pub fn case(&self, winners: &[Option<Side>], row: usize) -> &Case {
        &self.cases[Self::index(winners.iter().copied())][row]
    }

    /// The place of a team's match among these, and its side there.
    pub fn match_of(&self, team: Team) -> Option<(usize, Side)> {
        self.matches
            .iter()
            .enumerate()
            .find_map(|(index, teams)| Some((index, teams.side_of(&team)?)))
    }

    /// Every set of winners.
    pub fn all_winners(&self) -> impl Iterator<Item = Vec<Option<Side>>> {
        let choices = vec![Self::WINNERS.to_vec(); self.matches.len()];
        combinations(choices)
    }

    fn index(winners: impl Iterator<Item = Option<Side>>) -> usize {
        winners.fold(0, |index, winner| index * 3 + winner.map_or(0, |side| side as usize + 1))
    }
}

/// Every way to take one from each list, with the first list changing fastest.
pub(super) fn combinations<T: Copy>(lists: Vec<Vec<T>>) -> impl Iterator<Item = Vec<T>> {
    let total = lists.iter().fold(1usize, |total, list| total.saturating_mul(list.len()));
    (0..total).map(move |mut rest| {
        let pick = |list: &Vec<T>| {
            let picked = list[rest % list.len()];
            rest /= list.len();
            picked
        };
        lists.iter().map(pick).collect()
    })
}

fn endings(rules: &Rules, grounds: &[Option<Ground>], horizon: i64) -> Vec<Ending> {
    let mut all = BTreeSet::new();
    for (low, margin) in
        (0..=horizon).flat_map(|low| (0..=horizon).map(move |margin| (low, margin)))
    {
        for goals in [Sides::new(low + margin, low), Sides::new(low, low + margin)] {
            let ending = |points| Ending { winner: goals.leader(), points };
            all.extend(rules.possible_points(goals, grounds).into_iter().map(ending));
        }
    }
    all.into_iter().collect()
}

impl Contest<'_> {
    /// Narrows what was worked out from each match by itself.
    pub(super) fn go_through_results(&self, outlook: &mut Outlook) {
        let Some(horizon) = self.settings.rules.horizon() else { return };
        let prospects = &mut outlook.prospects;
        // A team whose side of each line is settled cannot be in a tie across one.
        let contends: Vec<bool> = prospects
            .iter()
            .map(|one| self.stakes.divides(&one.places) || one.chance.next.is_some())
            .collect();
        let is_last_day = prospects.iter().all(|one| one.matches_left <= 1);
        let matters = |rows: &Sides<usize>| contends[rows.home] || contends[rows.away];
        let (varied, fixed): (Vec<Sides<usize>>, Vec<_>) =
            self.fixtures.iter().partition(|rows| matters(rows));
        let endings = endings(self.settings.rules, &self.grounds, horizon);
        if endings.len().checked_pow(varied.len() as u32).is_none_or(|cases| cases > MOST_CASES) {
            return;
        }
        let mut choices = vec![endings.clone(); varied.len()];
        choices.extend(fixed.iter().map(|_| vec![endings[0]]));
        let fixtures = [varied.as_slice(), &fixed].concat();

        let mut chances = vec![Chance::default(); prospects.len()];
        let mut highest_miss = vec![i64::MIN; prospects.len()];
        let mut highest = highest_miss.clone();
        let size = if is_last_day { 3usize.pow(varied.len() as u32) } else { 0 };
        let mut last_day = vec![vec![Case::default(); prospects.len()]; size];
        let mut trial = Trial::new(self, &fixtures, horizon);
        for endings in combinations(choices) {
            let points = self.points_after(&fixtures, &endings);
            let case = |row: usize| match contends[row] {
                true => self.case(row, &points),
                false => Case { chance: prospects[row].chance, ..Case::default() },
            };
            let mut cases: Vec<Case> = (0..points.len()).map(case).collect();
            if is_last_day {
                trial.narrow_level_teams(&endings, &points, &mut cases);
                if self.wants_margins {
                    trial.rule_out_margins(&endings[..varied.len()], &mut cases);
                }
            }
            let winners = || endings[..varied.len()].iter().map(|ending| ending.winner);
            for (row, case) in cases.into_iter().enumerate() {
                chances[row] = chances[row].or(case.chance);
                highest[row] = highest[row].max(points[row]);
                if case.chance.below || case.chance.next.is_some() {
                    highest_miss[row] = highest_miss[row].max(points[row]);
                }
                if is_last_day {
                    last_day[LastDay::index(winners())][row].join(case);
                }
            }
        }
        for (row, prospect) in prospects.iter_mut().enumerate().filter(|(row, _)| contends[*row]) {
            prospect.chance = chances[row];
            prospect.places = self.narrowed(&prospect.places, chances[row]);
            prospect.points_needed = (i64::MIN + 1..highest[row])
                .contains(&highest_miss[row])
                .then(|| highest_miss[row] + 1 - self.start.lines[row].points());
        }
        let matches = varied.iter().map(|rows| rows.map(|row| prospects[row].team)).collect();
        outlook.last_day = is_last_day.then_some(LastDay { matches, cases: last_day });
    }

    fn points_after(&self, fixtures: &[Sides<usize>], endings: &[Ending]) -> Vec<i64> {
        let mut points: Vec<i64> = self.start.lines.iter().map(|line| line.points()).collect();
        for (rows, ending) in fixtures.iter().zip(endings) {
            points[rows.home] += ending.points.0;
            points[rows.away] += ending.points.1;
        }
        points
    }

    /// The places that a row shares with those on the same points.
    pub(super) fn places_on(&self, points: &[i64], row: usize) -> Range<usize> {
        let ranked =
            || (0..points.len()).filter(|&other| self.is_ranked(other)).map(|other| points[other]);
        let above = ranked().filter(|&other| other > points[row]).count();
        above + 1..above + 1 + ranked().filter(|&other| other == points[row]).count().max(1)
    }

    fn case(&self, row: usize, points: &[i64]) -> Case {
        let chance = self.chance(row, &self.places_on(points, row), (points[row], points[row]));
        Case { chance, ..Case::default() }
    }

    fn narrowed(&self, places: &Range<usize>, chance: Chance) -> Range<usize> {
        let may_hold = |place: &usize| {
            let there = self.stakes.chance(&(*place..place + 1), (0, 0));
            there.above && chance.above
                || there.below && chance.below
                || there.next.is_some() && chance.next.is_some()
        };
        match (places.clone().find(may_hold), places.clone().rfind(may_hold)) {
            (Some(first), Some(last)) => first..last + 1,
            _ => places.clone(),
        }
    }
}
