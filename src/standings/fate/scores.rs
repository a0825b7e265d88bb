//! Whether a tie on points falls the same way for every score, however large.
//!
//! Each tie-breaker compares sums of goals, so a tie can only turn where a margin or a number of
//! goals passes one of the gaps between the teams. It is enough to rank the table on every value up
//! to the widest gap, and on one beyond them all.

use std::ops::Range;

use foldhash::HashMap;

use super::bounds::Swing;
use super::contest::Contest;
use super::points::{Ending, combinations};
use super::{Case, Chance};
use crate::model::{Side, Sides};
use crate::rules::Tiebreaker;
use crate::standings::ranking::Ranking;
use crate::standings::results::Played;
use crate::standings::tally::{Cards, Tally};

/// More goals than any gap.
const ROUT: i64 = 1_000_000;
/// How many lines may be ranked for one table, after which its other ties are left open.
const BUDGET: usize = 1_000_000;
/// The same for working out margins.
const BUDGET_OF_MARGINS: usize = 4_000_000;
/// With more matches than this in a tie on goal difference, its bounds are taken as they are.
const MOST_MATCHES_TRIED: usize = 3;

/// A score, by what the winner wins by and what the loser scores.
#[derive(Clone, Copy)]
struct Shape {
    margin: i64,
    low: i64,
}

/// How much of the scores a ranking looked at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ScoreDetail {
    Winners,
    Margins,
    Goals,
}

/// Teams that are level on points across a line.
#[derive(Clone)]
struct Tie {
    rows: Vec<usize>,
    places: Range<usize>,
    points: i64,
    /// The remaining matches that they play in, and whether any is between two of them.
    matches: Vec<usize>,
    meet: bool,
    /// For the question of one team's margin: its place among the rows, its match, and that margin.
    pinned: Option<(usize, usize, i64)>,
    /// In step with the rows: all that is not ruled out, and all that has been seen to happen.
    bounds: Vec<Chance>,
    chances: Vec<Chance>,
    /// The place among the tie-breakers of the first that was seen to decide.
    decider: Option<usize>,
}

impl Tie {
    /// The rows that are asked about, by their places in the tie.
    fn watched(&self) -> Range<usize> {
        self.pinned.map_or(0..self.rows.len(), |(own, ..)| own..own + 1)
    }

    /// Whether more scores can teach nothing of it.
    fn is_wide_open(&self) -> bool {
        self.decider.is_some()
            && self.watched().all(|index| self.chances[index] == self.bounds[index])
    }

    fn pinned_margin(&self, game: usize) -> Option<i64> {
        self.pinned.filter(|&(_, own, _)| own == game).map(|(.., margin)| margin)
    }
}

pub(super) struct Trial<'a> {
    contest: &'a Contest<'a>,
    fixtures: &'a [Sides<usize>],
    horizon: i64,
    ranking: Ranking,
    /// For the fates, and for the margins.
    budgets: [usize; 2],
    /// The cases of each tie's teams. A tie comes up again for every result of the matches that its
    /// teams do not play in, and those cannot change how it falls.
    known: HashMap<TieKey, Vec<Case>>,
}

/// All that a tie's outcome depends on: its rows, its first place, and how its own matches end.
type TieKey = (Vec<usize>, usize, Vec<Ending>);

impl<'a> Trial<'a> {
    pub fn new(contest: &'a Contest<'a>, fixtures: &'a [Sides<usize>], horizon: i64) -> Self {
        Self {
            contest,
            fixtures,
            horizon,
            ranking: contest.start.clone(),
            budgets: [BUDGET, BUDGET_OF_MARGINS],
            known: HashMap::default(),
        }
    }

    /// Narrows the cases of the teams that these endings leave level across a line.
    pub fn narrow_level_teams(&mut self, endings: &[Ending], points: &[i64], cases: &mut [Case]) {
        let contest = self.contest;
        for first in (0..points.len()).filter(|&row| contest.is_ranked(row)) {
            let is_level = |row: &usize| points[*row] == points[first] && contest.is_ranked(*row);
            if (0..first).any(|row| is_level(&row)) {
                continue;
            }
            let places = contest.places_on(points, first);
            if !contest.stakes.divides(&places) {
                continue;
            }
            let rows: Vec<usize> = (first..points.len()).filter(is_level).collect();
            let inside = |index: usize| {
                self.fixtures[index].both().into_iter().filter(|row| rows.contains(row)).count()
            };
            let matches: Vec<usize> =
                (0..self.fixtures.len()).filter(|&index| inside(index) > 0).collect();
            let key =
                (rows.clone(), places.start, matches.iter().map(|&index| endings[index]).collect());
            if let Some(known) = self.known.get(&key) {
                rows.iter().zip(known).for_each(|(&row, case)| cases[row].clone_from(case));
                continue;
            }
            let meet = matches.iter().any(|&index| inside(index) == 2);
            let bounds = rows.iter().map(|&row| cases[row].chance).collect();
            let chances = vec![Chance::default(); rows.len()];
            let blank = Tie {
                rows,
                places,
                points: points[first],
                matches,
                meet,
                pinned: None,
                bounds,
                chances,
                decider: None,
            };
            let tie = self.judge(blank.clone(), endings);
            for (index, &row) in tie.rows.iter().enumerate() {
                let case = &mut cases[row];
                case.chance = tie.bounds[index];
                if !case.chance.is_settled() {
                    let others = tie.rows.iter().filter(|&&other| other != row);
                    case.level_with =
                        others.map(|&other| contest.start.lines[other].team).collect();
                    case.decider =
                        tie.decider.map(|index| contest.settings.rules.tiebreakers[index]);
                    if contest.wants_margins {
                        case.by_margin = self.by_margin(&blank, index, endings);
                    }
                }
            }
            self.known.insert(key, tie.rows.iter().map(|&row| cases[row].clone()).collect());
        }
    }

    /// Narrows the tie's bounds to what can happen, as far as that can be found out.
    fn judge(&mut self, mut tie: Tie, endings: &[Ending]) -> Tie {
        let contest = self.contest;
        if contest.is_a_guess() {
            return tie;
        }
        if contest.goes_by_goal_difference() {
            let level: Vec<(usize, Swing)> =
                tie.rows.iter().map(|&row| (row, self.swing(&tie, row, endings))).collect();
            for index in tie.watched() {
                let places = contest.places_by_goal_difference(&level, index, &tie.places);
                tie.bounds[index] =
                    contest.chance(tie.rows[index], &places, (tie.points, tie.points));
            }
            if tie.matches.len() > MOST_MATCHES_TRIED
                || tie.watched().all(|index| tie.bounds[index].is_settled())
            {
                return Tie { decider: Some(0), ..tie };
            }
        }
        if self.try_scores(&mut tie, endings).is_some() {
            tie.bounds.clone_from(&tie.chances);
        }
        tie
    }

    fn last_match(&self, row: usize) -> Option<(usize, Side)> {
        self.fixtures.iter().enumerate().find_map(|(game, rows)| Some((game, rows.side_of(&row)?)))
    }

    fn swing(&self, tie: &Tie, row: usize, endings: &[Ending]) -> Swing {
        let Some((game, side)) = self.last_match(row) else { return Swing::default() };
        let (narrowest, widest) =
            tie.pinned_margin(game).map_or((1, ROUT), |margin| (margin, margin));
        let (least, most) = match endings[game].winner {
            None => (0, 0),
            Some(winner) if winner == side => (narrowest, widest),
            Some(_) => (-widest, -narrowest),
        };
        Swing { least, most, opponent: Some(self.fixtures[game][side.other()]) }
    }

    /// How the team in this place of the tie fares with each margin. It is empty for a draw.
    fn by_margin(&mut self, tie: &Tie, own: usize, endings: &[Ending]) -> Vec<Chance> {
        let Some((game, _)) =
            self.last_match(tie.rows[own]).filter(|&(game, _)| endings[game].winner.is_some())
        else {
            return Vec::new();
        };
        let margins = 1..=self.widest_gap(tie) + self.horizon + 1;
        let with = |margin| match self.is_possible(endings[game], margin) {
            true => {
                self.judge(Tie { pinned: Some((own, game, margin)), ..tie.clone() }, endings).bounds
                    [own]
            }
            false => Chance::default(),
        };
        margins.map(with).collect()
    }

    /// Bonus points may tie an ending to some margins, and it then says nothing of the others.
    pub fn rule_out_margins(&self, endings: &[Ending], cases: &mut [Case]) {
        if self.contest.settings.rules.extras.is_empty() {
            return;
        }
        for (&ending, rows) in
            endings.iter().zip(self.fixtures).filter(|(ending, _)| ending.winner.is_some())
        {
            let possible: Vec<bool> =
                (1..=self.horizon).map(|margin| self.is_possible(ending, margin)).collect();
            for &row in rows.both() {
                let Case { chance, by_margin, .. } = &mut cases[row];
                if by_margin.is_empty() && possible.contains(&false) {
                    by_margin.extend(
                        possible.iter().map(|&is| if is { *chance } else { Chance::default() }),
                    );
                }
            }
        }
    }

    fn is_possible(&self, ending: Ending, margin: i64) -> bool {
        let lows: Vec<i64> = (0..=self.horizon).collect();
        self.lows(ending, margin, &lows).next().is_some()
    }

    /// `None` if the budget ran out.
    fn try_scores(&mut self, tie: &mut Tie, endings: &[Ending]) -> Option<()> {
        let pinned = tie.pinned.map_or(0, |(.., margin)| margin);
        // A margin opens the gap between two teams that meet by twice as much.
        let reach =
            self.widest_gap(tie) + self.horizon + 1 + if tie.meet { 2 * pinned } else { pinned };
        // The extremes come first, since they are what most often shows a tie to be open.
        let values: Vec<i64> = [0, ROUT].into_iter().chain(1..=reach).collect();
        let choices = |(index, &ending): (usize, &Ending)| {
            let plainest = |&margin: &i64| {
                self.lows(ending, margin, &values).next().map(|low| Shape { margin, low })
            };
            let margins = values.iter().filter(|&&margin| {
                (margin == 0) == ending.winner.is_none()
                    && tie.pinned_margin(index).is_none_or(|pinned| pinned == margin)
            });
            margins
                .filter_map(plainest)
                .take(if tie.matches.contains(&index) { usize::MAX } else { 1 })
                .collect()
        };
        let mut close = Vec::new();
        for (tried, shapes) in
            combinations(endings.iter().enumerate().map(choices).collect()).enumerate()
        {
            match self.rank(tie, endings, &shapes)? {
                ScoreDetail::Winners => break,
                ScoreDetail::Margins => {}
                ScoreDetail::Goals => close.push(shapes),
            }
            if tried > 0 && tie.is_wide_open() {
                break;
            }
        }
        // A team's own best and worst margins are extremes, and among four or fewer only one other
        // match can set two of its rivals against each other.
        let is_middling = |shape: &&Shape| (2..ROUT).contains(&shape.margin);
        let most_middling = 1 + usize::from(pinned > 1);
        close.retain(|shapes| {
            tie.rows.len() > 4 || shapes.iter().filter(is_middling).count() <= most_middling
        });
        for shapes in close {
            self.try_goals(tie, endings, &shapes, &values)?;
        }
        Some(())
    }

    /// With these margins, each match in turn takes every number of goals while the others take
    /// none, one, or a rout's.
    fn try_goals(
        &mut self,
        tie: &mut Tie,
        endings: &[Ending],
        shapes: &[Shape],
        values: &[i64],
    ) -> Option<()> {
        for varied in tie.matches.clone() {
            let choices = |(index, &Shape { margin, .. }): (usize, &Shape)| {
                let how_many = match tie.matches.contains(&index) {
                    true if index == varied => usize::MAX,
                    true => 3,
                    false => 1,
                };
                self.lows(endings[index], margin, values)
                    .take(how_many)
                    .map(|low| Shape { margin, low })
                    .collect()
            };
            for shapes in combinations(shapes.iter().enumerate().map(choices).collect()) {
                if tie.is_wide_open() {
                    return Some(());
                }
                self.rank(tie, endings, &shapes)?;
            }
        }
        Some(())
    }

    /// What the loser can score, if a match with this margin is to end so.
    fn lows(&self, ending: Ending, margin: i64, values: &[i64]) -> impl Iterator<Item = i64> {
        let rules = self.contest.settings.rules;
        let fits = move |low: &i64| {
            rules.extras.is_empty()
                || rules
                    .possible_points(
                        goals(ending, Shape { margin, low: *low }),
                        &self.contest.grounds,
                    )
                    .contains(&ending.points)
        };
        values.iter().copied().filter(fits)
    }

    /// The most by which the teams differ on any figure that a tie-breaker reads.
    fn widest_gap(&self, tie: &Tie) -> i64 {
        let start = &self.contest.start;
        let figures = |figure: fn(&Tally) -> i64| {
            tie.rows.iter().map(move |&row| figure(&start.lines[row].tally))
        };
        let highest = |figure| figures(figure).max().unwrap_or(0);
        let [scored, conceded]: [fn(&Tally) -> i64; 2] =
            [|tally| tally.goals_for, |tally| tally.goals_against];
        if self.contest.settings.rules.tiebreakers.contains(&Tiebreaker::GoalAverage) {
            return highest(scored) + highest(conceded);
        }
        let gaps = [scored, conceded, Tally::goal_difference, |tally| tally.away_goals]
            .map(|figure| highest(figure) - figures(figure).min().unwrap_or(0));
        let is_in_it = |team: &&_| tie.rows.iter().any(|&row| start.lines[row].team == **team);
        let among =
            start.meetings.iter().filter(|met| tie.meet && met.teams.both().iter().all(is_in_it));
        let among: i64 = among.map(|met| met.goals.home + met.goals.away).sum();
        gaps.into_iter()
            .max()
            .unwrap_or(0)
            .max((2 * among).min(highest(scored) + highest(conceded)))
    }

    /// Ranks the table on one set of scores, and notes where that leaves the tied teams.
    fn rank(&mut self, tie: &mut Tie, endings: &[Ending], shapes: &[Shape]) -> Option<ScoreDetail> {
        let Contest { plan, settings, stakes, start, .. } = self.contest;
        let budget = &mut self.budgets[usize::from(tie.pinned.is_some())];
        *budget = budget.checked_sub(start.lines.len())?;
        let ranking = &mut self.ranking;
        ranking.lines.copy_from_slice(&start.lines);
        ranking.meetings.truncate(start.meetings.len());
        for ((&rows, &ending), &shape) in self.fixtures.iter().zip(endings).zip(shapes) {
            let played = Played {
                goals: goals(ending, shape),
                points: Sides::new(ending.points.0, ending.points.1),
                cards: Cards::ToCome,
                is_estimate: true,
                ..Played::default()
            };
            ranking.count(rows, &played, *settings);
        }
        ranking.put_in_order(plan, *settings, Some(self.contest.last_place_won));
        for (&row, seen) in tie.rows.iter().zip(&mut tie.chances) {
            let places = ranking.places_of(ranking.line(start.lines[row].team)?);
            *seen = seen.or(self.contest.chance(row, &places, (tie.points, tie.points)));
        }

        let (criteria, mut sees) = (&settings.rules.tiebreakers, ScoreDetail::Winners);
        for cut in
            stakes.cuts().filter(|cut| tie.places.contains(cut) && tie.places.contains(&(cut + 1)))
        {
            let line = &ranking.lines[cut - 1];
            let by = line
                .split
                .map(|(criterion, ..)| criterion)
                .or(line.wants_play_off.then_some(Tiebreaker::PlayOff));
            let last = criteria.iter().rposition(|&criterion| Some(criterion) == by);
            let consulted = &criteria[..last.map_or(criteria.len(), |last| last + 1)];
            sees = consulted
                .iter()
                .map(|&criterion| sight(criterion, tie))
                .fold(sees, ScoreDetail::max);
            let first = criteria.iter().position(|&criterion| Some(criterion) == by);
            tie.decider = tie.decider.into_iter().chain(first).min();
        }
        Some(sees)
    }
}

fn goals(ending: Ending, Shape { margin, low }: Shape) -> Sides<i64> {
    Sides::new(low + margin, low).swapped_if(ending.winner == Some(Side::Away))
}

fn sight(criterion: Tiebreaker, tie: &Tie) -> ScoreDetail {
    use Tiebreaker::*;
    match criterion {
        Wins | AwayWins | HeadToHeadPoints | FairPlay | CardPoints | PlayOff | Lots | Ranking => {
            ScoreDetail::Winners
        }
        GoalDifference => ScoreDetail::Margins,
        HeadToHeadGoalDifference if tie.meet => ScoreDetail::Margins,
        HeadToHeadAwayGoals if tie.meet => ScoreDetail::Goals,
        HeadToHeadGoalDifference | HeadToHeadAwayGoals => ScoreDetail::Winners,
        GoalsFor | GoalsAgainst | GoalAverage | CleanSheets | AwayGoals => ScoreDetail::Goals,
        HeadToHead | HeadToHeadReapplied | HeadToHeadOfTwo => match (tie.meet, tie.rows.len()) {
            (false, _) => ScoreDetail::Winners,
            // More goals for each of two changes nothing between them.
            (true, 2) => ScoreDetail::Margins,
            (true, _) => ScoreDetail::Goals,
        },
    }
}
