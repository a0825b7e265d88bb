//! Which matches go against an organiser's wishes.

use super::sequence::{self, PossibleTeams, Step};
use crate::model::stage::is_among;
use crate::model::{Date, LateArrival, Match, MatchId, Name, Tournament};
use crate::notice::Breach;
use crate::sorting::Sorting;

/// Teams that never play at once. Each has the index of its tournament among those in hand.
pub type Apart = Vec<(usize, Name)>;

/// Each pair of steps in which two teams of one list may be playing, with the later step first.
pub(super) fn sharing_a_coach(
    apart: &[Apart],
    steps: &[Step],
    possible: &PossibleTeams,
) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for teams in apart {
        let with_its_teams = |(index, step): (usize, &Step)| {
            let may_play = |(tournament, team): &&(usize, Name)| {
                *tournament == step.tournament && possible.may_play(step.game, team)
            };
            let its_teams: Vec<_> = teams.iter().filter(may_play).collect();
            (!its_teams.is_empty()).then_some((index, its_teams))
        };
        let involved: Vec<_> = steps.iter().enumerate().filter_map(with_its_teams).collect();
        for (position, (one, its_teams)) in involved.iter().enumerate() {
            // One team that may reach either of two matches plays in only one of them at a time.
            let rivals = involved[..position]
                .iter()
                .filter(|(_, others)| its_teams.len() > 1 || others != its_teams);
            pairs.extend(rivals.map(|&(other, _)| (*one, other)));
        }
    }
    pairs
}

/// Every wish that a match which is still to start goes against. Teams are late on `first_day`.
/// Of two matches that share a coach, it is the one that kicks off later.
pub fn breaches(
    tournaments: &[Tournament],
    apart: &[Apart],
    first_day: Option<Date>,
) -> Vec<(MatchId, Breach)> {
    if apart.is_empty() && tournaments.iter().all(|one| one.info.timing.wishes.is_empty()) {
        return Vec::new();
    }
    let (steps, possible) = (sequence::steps(tournaments), PossibleTeams::of(tournaments));
    let playing_time = |step: &Step| {
        Some((step.game.booked_start()?, tournaments[step.tournament].info.length_of(step.game)))
    };
    let mut all = Vec::new();
    for step in steps.iter().filter(|step| step.game.is_to_start()) {
        let Some((start, length)) = playing_time(step) else { continue };
        let wishes = &tournaments[step.tournament].info.timing.wishes;
        let breaks = wishes.breaks.iter().filter(|pause| pause.interrupts(start, length));
        let is_away = |LateArrival { team, time }: &&LateArrival| {
            Some(start.date()) == first_day
                && start.time() < (*time).into()
                && possible.may_play(step.game, team)
        };
        let late = wishes.late.iter().filter(is_away).cloned().map(Breach::LateArrival);
        let is_astray =
            step.game.listing.pitch.as_ref().is_some_and(|pitch| {
                !wishes.only.is_empty() && !is_among(&wishes.only, Some(pitch))
            });
        let own = breaks
            .copied()
            .map(Breach::Break)
            .chain(late)
            .chain(is_astray.then_some(Breach::OwnPitches));
        all.extend(own.map(|breach| (step.game.id, breach)));
    }
    for last in sequence::kicking_off_together(tournaments, &steps) {
        let waiting =
            || last.iter().map(|&step| steps[step].game).filter(|game| game.is_to_start());
        let timed = || waiting().filter(|game| game.booked_start().is_some());
        if timed().map(Match::start).min() != timed().map(Match::start).max() {
            all.extend(timed().map(|game| (game.id, Breach::NotTogether)));
        }
    }
    for pair in sharing_a_coach(apart, &steps, &possible) {
        let mut pair = [&steps[pair.0], &steps[pair.1]];
        pair.order_by_key(|step| (step.game.is_to_start(), step.game.start(), step.game.id));
        if let [Some((one, its_length)), Some((other, other_length))] = pair.map(playing_time)
            && one < other + other_length
            && other < one + its_length
            && pair[1].game.is_to_start()
        {
            all.push((pair[1].game.id, Breach::Coach { other: pair[0].game.id }));
        }
    }
    all
}
