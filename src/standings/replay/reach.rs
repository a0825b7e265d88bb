//! Who can still win, or go through. It may leave open what is settled, but never the reverse.

use std::collections::BTreeSet;
use std::ops::Range;

use super::course::{Seat, SeatedTable};
use super::run::{MOST_GOALS, Replay, Replayer, Staging, bare};
use crate::model::shape::{Knockout, Slot, StageFormat};
use crate::model::{Score, Side, Sides};
use crate::standings::plan::Team;
use crate::standings::ranking::Ranking;
use crate::standings::results::State;

type Teams = BTreeSet<Team>;

/// Each team that may be in a table, with the positions that it may end in.
type Places = Vec<(Team, Range<usize>)>;

#[derive(Default)]
pub struct Reach {
    /// By stage and section.
    places: Vec<Vec<Places>>,
    /// Those who may win each tie, and those who may lose it.
    ties: Vec<Vec<[Teams; 2]>>,
    /// The matches still to come whose teams are known: the place of each in the list, and its teams.
    pub fixtures: Vec<(usize, Sides<Team>)>,
}

impl Reach {
    /// Those who may come first in a table, or win a tie.
    pub fn winners(&self, stage: usize, section: usize) -> Teams {
        match self.ties[stage].get(section) {
            Some([winners, _]) => winners.clone(),
            None => self.at(stage, section, 1).collect(),
        }
    }

    pub fn places_of(&self, stage: usize, team: Team) -> Option<Range<usize>> {
        self.places[stage]
            .iter()
            .flatten()
            .find(|(other, _)| *other == team)
            .map(|(_, places)| places.clone())
    }

    fn at(&self, stage: usize, group: usize, position: usize) -> impl Iterator<Item = Team> {
        let there =
            self.places[stage][group].iter().filter(move |(_, places)| places.contains(&position));
        there.map(|(team, _)| *team)
    }
}

impl Replayer<'_> {
    /// What follows from the record alone, and all that may follow from that.
    pub fn reach(&mut self) -> (Replay, Reach) {
        let (replay, course, mut reach) = (self.run(None), self.course, Reach::default());
        for (index, stage) in course.plan.tournament.shape.stages.iter().enumerate() {
            let (mut places, mut ties) = (Vec::new(), Vec::new());
            for (section, table) in course.stages[index].tables.iter().enumerate() {
                let teams = match &replay.stagings[index][section] {
                    Staging::Real(_) => Some(table.plan.teams.clone()),
                    Staging::Other(cast) => cast.iter().copied().collect(),
                };
                places.push(match teams {
                    Some(teams) => self.places(
                        table,
                        &teams,
                        &replay.resolution.stages[index].tables[section],
                        &mut reach.fixtures,
                    ),
                    None => {
                        let all: Teams = table
                            .seats
                            .iter()
                            .flat_map(|seat| self.takers(seat, &replay, &reach))
                            .collect();
                        all.into_iter().map(|team| (team, 1..table.seats.len() + 1)).collect()
                    }
                });
            }
            if let StageFormat::Knockout(round) = &stage.format {
                ties = (0..round.ties.len())
                    .map(|tie| self.tie_reach((index, tie), round, &replay, &mut reach))
                    .collect();
            }
            reach.places.push(places);
            reach.ties.push(ties);
        }
        (replay, reach)
    }

    fn takers(&self, seat: &Seat, replay: &Replay, reach: &Reach) -> Teams {
        match (self.course.cast(seat, &replay.resolution), &seat.slot) {
            (Some(team), _) => Teams::from([team]),
            (None, Slot::Team | Slot::Unknown) => Teams::new(),
            (None, &Slot::Place { stage, group, rank }) => {
                reach.at(stage, group, rank.into()).collect()
            }
            (None, &Slot::BestNext { stage, .. }) => {
                let next = self.course.plan.tournament.shape.stages[stage]
                    .qualification()
                    .map_or(0, |places| places.per_group)
                    + 1;
                (0..reach.places[stage].len())
                    .flat_map(|group| reach.at(stage, group, next.into()))
                    .collect()
            }
            (None, Slot::Winner(tie)) => reach.ties[tie.stage][tie.tie][0].clone(),
            (None, Slot::Loser(tie)) => reach.ties[tie.stage][tie.tie][1].clone(),
        }
    }

    /// By points alone while matches are left, each taken by itself.
    fn places(
        &mut self,
        table: &SeatedTable,
        teams: &[Team],
        ranking: &Ranking,
        fixtures: &mut Vec<(usize, Sides<Team>)>,
    ) -> Places {
        let is_a_guess =
            self.results.settings.rules.are_assumed && ranking.is_level_on_points_at_top();
        if ranking.remaining == 0 && !is_a_guess {
            return ranking.lines.iter().map(|line| (line.team, ranking.places_of(line))).collect();
        }
        let scores = (0..=MOST_GOALS)
            .flat_map(|home| (0..=MOST_GOALS).map(move |away| Score::new(home, away)));
        let points: Vec<i64> = scores.map(|score| bare(self.results, score).points.home).collect();
        let (least, most) =
            (points.iter().min().copied().unwrap_or(0), points.iter().max().copied().unwrap_or(0));
        let mut spans: Vec<(i64, i64)> = teams
            .iter()
            .map(|&team| ranking.line(team).map_or(0, |line| line.points()))
            .map(|points| (points, points))
            .collect();
        for entry in table.plan.games.iter().filter(|entry| !entry.is_play_off) {
            let (Some(rows), state) = (entry.rows, self.states[entry.game]) else { continue };
            let counted = match state {
                State::ToCome => Sides::default(),
                State::Played(played) if played.in_play => played.points,
                State::Played(_) | State::CalledOff => continue,
            };
            fixtures.extend(
                matches!(state, State::ToCome).then(|| (entry.game, rows.map(|row| teams[row]))),
            );
            for side in Side::BOTH {
                let (low, high) = &mut spans[rows[side]];
                (*low, *high) = (*low + least - counted[side], *high + most - counted[side]);
            }
        }
        let is_out = |team: Team| ranking.line(team).is_some_and(|line| line.is_out());
        let rivals =
            || teams.iter().zip(&spans).filter(|(team, _)| !is_out(**team)).map(|(_, span)| span);
        let places = |(&team, &(low, high)): (&Team, &(i64, i64))| match ranking
            .line(team)
            .filter(|line| line.is_out())
        {
            Some(line) => (team, line.position..line.position + 1),
            None => (
                team,
                rivals().filter(|other| other.0 > high).count() + 1
                    ..rivals().filter(|other| other.1 >= low).count() + 1,
            ),
        };
        teams.iter().zip(&spans).map(places).collect()
    }

    fn tie_reach(
        &mut self,
        at @ (stage, index): (usize, usize),
        round: &Knockout,
        replay: &Replay,
        reach: &mut Reach,
    ) -> [Teams; 2] {
        let (seated, settled) =
            (&self.course.stages[stage].ties[index], &replay.resolution.stages[stage].ties[index]);
        let sides = Sides::each(|side| self.takers(&seated.seats[side], replay, reach));
        if round.ties[index].is_called_off() || settled.winning_team().is_some() {
            return [settled.winning_team(), settled.losing_team()]
                .map(|team| team.into_iter().collect());
        } else if let Some(absent) = settled.absent {
            return [
                absent.present().map(|side| sides[side].clone()).unwrap_or_default(),
                Teams::new(),
            ];
        }
        if let Some(teams) = settled.teams.zip() {
            let legs = match replay.stagings[stage][index] {
                Staging::Real(real) => &self.course.plan.stages[stage].ties[real].legs,
                Staging::Other(_) => &seated.afresh.legs,
            };
            self.play_tie(at, round, teams, &mut None);
            let to_come = legs.iter().filter(|leg| matches!(self.states[leg.game], State::ToCome));
            reach.fixtures.extend(to_come.map(|leg| (leg.game, teams.swapped_if(leg.reversed))));
        }
        let (mut winners, mut losers) = (Teams::new(), Teams::new());
        for (&home, &away) in
            sides.home.iter().flat_map(|home| sides.away.iter().map(move |away| (home, away)))
        {
            let outcome =
                (home != away).then(|| self.play_tie(at, round, Sides::new(home, away), &mut None));
            for (set, known) in [
                (&mut winners, outcome.map(|tie| tie.winning_team())),
                (&mut losers, outcome.map(|tie| tie.losing_team())),
            ] {
                set.extend(
                    known.into_iter().flat_map(|team| team.map_or([home, away], |team| [team; 2])),
                );
            }
        }
        [winners, losers]
    }
}
