//! Who can still win, or go through. It may leave open what is settled, but never the reverse.

use std::collections::BTreeSet;

use super::course::Seat;
use super::run::{Replay, Replayer, Staging};
use crate::model::Sides;
use crate::model::shape::{Groups, Knockout, Slot, StageFormat};
use crate::standings::fate::{Contest, Outlook, StageOutlook, Stakes};
use crate::standings::plan::{TablePlan, Team};
use crate::standings::results::State;

type Teams = BTreeSet<Team>;

#[derive(Default)]
pub struct Reach {
    /// Empty for a knockout round.
    pub stages: Vec<StageOutlook>,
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

    fn at(&self, stage: usize, group: usize, position: usize) -> impl Iterator<Item = Team> {
        let all = self.stages[stage].tables[group].prospects.iter();
        all.filter(move |one| one.places.contains(&position)).map(|one| one.team)
    }
}

impl Replayer<'_> {
    /// What follows from the record alone, and all that may follow from that.
    pub fn reach(&mut self) -> (Replay, Reach) {
        let (replay, course, mut reach) = (self.advance(None), self.course, Reach::default());
        for (index, stage) in course.plan.tournament.shape.stages.iter().enumerate() {
            let mut ties = Vec::new();
            let mut outlook = StageOutlook::default();
            if let StageFormat::Groups(groups) = &stage.format {
                let across = course.stages[index].across.iter();
                reach
                    .fixtures
                    .extend(across.filter(|(game, _)| matches!(self.states[*game], State::ToCome)));
                let tables = (0..groups.groups.len())
                    .map(|group| self.outlook((index, group), groups, &replay, &mut reach));
                outlook =
                    StageOutlook::new(groups, tables.collect(), &replay.resolution.stages[index]);
            }
            if let StageFormat::Knockout(round) = &stage.format {
                ties = (0..round.ties.len())
                    .map(|tie| self.tie_reach((index, tie), round, &replay, &mut reach))
                    .collect();
            }
            reach.stages.push(outlook);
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
                (0..reach.stages[stage].tables.len())
                    .flat_map(|group| reach.at(stage, group, next.into()))
                    .collect()
            }
            (None, Slot::Winner(tie)) => reach.ties[tie.stage][tie.tie][0].clone(),
            (None, Slot::Loser(tie)) => reach.ties[tie.stage][tie.tie][1].clone(),
        }
    }

    fn outlook(
        &self,
        (stage, group): (usize, usize),
        groups: &Groups,
        replay: &Replay,
        reach: &mut Reach,
    ) -> Outlook {
        let table = &self.course.stages[stage].tables[group];
        let teams = match &replay.stagings[stage][group] {
            Staging::Real(_) => Some(table.plan.teams.clone()),
            Staging::Other(cast) => cast.iter().copied().collect(),
        };
        let Some(teams) = teams else {
            let all: Teams =
                table.seats.iter().flat_map(|seat| self.takers(seat, replay, reach)).collect();
            return Outlook::among(all, Stakes::of(groups, group), table.seats.len());
        };
        for entry in table.plan.games.iter().filter(|entry| !entry.is_play_off) {
            if let (Some(rows), State::ToCome) = (entry.rows, self.states[entry.game]) {
                reach.fixtures.push((entry.game, rows.map(|row| teams[row])));
            }
        }
        // The fixtures are all that is played out, so here no more are looked for.
        let listed = TablePlan { may_grow: false, ..table.plan.clone() };
        let (earlier, scored) =
            (&replay.resolution.stages[..stage], (self.states.as_slice(), self.results.settings));
        Contest::new(self.course.plan, (groups, group, &listed), &teams, earlier, scored).outlook()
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
