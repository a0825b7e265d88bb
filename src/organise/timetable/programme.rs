//! The matches of all the tournaments in one list, with what binds them to each other.

use foldhash::HashMap;

use super::{Brief, days_to_skip};
use crate::model::{Date, KickOff, Name, TournamentInfo};
use crate::organise::sequence::{self, PossibleTeams, Step};
use crate::organise::wishes::sharing_a_coach;

/// Why two matches cannot be at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rivalry {
    /// A team plays in one, and may well play in the other. It needs its rest between them.
    Team,
    Coach,
}

pub struct Programme<'a> {
    pub brief: &'a Brief<'a>,
    /// Tournament by tournament, each in its order of play.
    pub steps: Vec<Step<'a>>,
    pub skip: Vec<Date>,
    /// For each step, the time before which a team that may play in it has not arrived.
    pub arrivals: Vec<Option<KickOff>>,
    /// For each step, the others that it must keep clear of, though it shares no side with them.
    pub rivals: Vec<Vec<(usize, Rivalry)>>,
    /// The steps of each list are to kick off at once.
    pub together: Vec<Vec<usize>>,
    /// The steps of each side of each tournament, in order.
    of_side: HashMap<(usize, &'a Name), Vec<usize>>,
}

impl<'a> Programme<'a> {
    pub fn of(brief: &'a Brief<'a>) -> Self {
        let steps = sequence::steps(brief.tournaments);
        let mut of_side = HashMap::<_, Vec<usize>>::default();
        for (index, step) in steps.iter().enumerate() {
            for &side in &step.sides {
                of_side.entry((step.tournament, side)).or_default().push(index);
            }
        }
        let possible = PossibleTeams::of(brief.tournaments);
        let arrival = |step: &Step| {
            let late = brief.tournaments[step.tournament].info.timing.wishes.late.iter();
            late.filter(|one| possible.may_play(step.game, &one.team)).map(|one| one.time).max()
        };
        Self {
            brief,
            skip: days_to_skip(&brief.tournaments[..brief.to_plan]),
            arrivals: steps.iter().map(arrival).collect(),
            rivals: rivals(brief, &steps, &possible),
            together: sequence::kicking_off_together(brief.tournaments, &steps),
            steps,
            of_side,
        }
    }

    pub fn info(&self, step: usize) -> &'a TournamentInfo {
        &self.brief.tournaments[self.steps[step].tournament].info
    }

    /// For each side of a step, all the steps of that side in order, with this one among them.
    pub fn of_its_sides(&self, step: usize) -> impl Iterator<Item = &[usize]> {
        let Step { tournament, sides, .. } = &self.steps[step];
        sides.iter().map(|&side| self.of_side[&(*tournament, side)].as_slice())
    }

    /// The steps that must be over before this one: those that decide who plays in it, and the
    /// matches of its teams in earlier stages.
    pub fn needs(&self, step: usize) -> impl Iterator<Item = usize> {
        let own = &self.steps[step];
        let is_of_earlier_stage = move |other: &&usize| {
            !own.game.is_friendly() && self.steps[**other].matchday.0 < own.matchday.0
        };
        let earlier =
            self.of_its_sides(step).flat_map(move |all| all.iter().take_while(is_of_earlier_stage));
        own.feeders.iter().chain(earlier).copied()
    }
}

fn rivals(brief: &Brief, steps: &[Step], possible: &PossibleTeams) -> Vec<Vec<(usize, Rivalry)>> {
    let mut rivals = vec![Vec::new(); steps.len()];
    let mut add = |one: usize, other: usize, why| {
        rivals[one].push((other, why));
        rivals[other].push((one, why));
    };
    for (index, friendly) in steps.iter().enumerate().filter(|(_, step)| step.game.is_friendly()) {
        let is_rival = |other: &Step| {
            other.tournament == friendly.tournament
                && !other.game.has_both_teams()
                && friendly.sides.iter().any(|team| possible.may_play(other.game, team))
        };
        for other in (0..steps.len()).filter(|&other| is_rival(&steps[other])) {
            add(index, other, Rivalry::Team);
        }
    }
    for (one, other) in sharing_a_coach(brief.apart, steps, possible) {
        add(one, other, Rivalry::Coach);
    }
    rivals
}
