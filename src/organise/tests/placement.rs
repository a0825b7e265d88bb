//! Draws with placement matches, played to the end with random results.

use fastrand::Rng;

use super::{Cup, day, random_format};
use crate::model::stage::{FINAL, THIRD_PLACE};
use crate::model::{Name, StageNameHints};
use crate::organise::format::{Format, Opening};

/// The places that a stage's name says are at stake in it.
fn places_at_stake(stage: &Name) -> Option<(usize, usize)> {
    let words = stage.split(|c: char| !c.is_ascii_digit());
    match (stage.as_str(), &words.filter_map(|word| word.parse().ok()).collect::<Vec<_>>()[..]) {
        (FINAL, _) => Some((1, 2)),
        (THIRD_PLACE, _) => Some((3, 4)),
        _ if !StageNameHints::of(Some(stage)).is_placing() => None,
        (_, &[best]) => Some((best, best + 1)),
        (_, &[best, worst]) => Some((best, worst)),
        _ => panic!("{stage} names no places"),
    }
}

fn assert_each_has_its_own_place(teams: usize, format: Format, rng: Rng) {
    println!("{teams} teams, {format:?}");
    let mut cup = Cup::drawn(teams, Format { rank_all: true, ..format }, rng);
    // Planning takes most of the time, so only the smaller draws are planned.
    let is_planned = teams <= 12;
    if is_planned {
        cup.plan(&day(4));
        cup.assert_ties_follow_their_feeders();
    }
    while cup.play_on() {}
    if is_planned {
        cup.assert_nothing_clashes();
    }
    assert!(cup.tournament.matches.iter().all(|game| game.result().is_some()));
    let (places, ties, titles) =
        cup.look(|standing| (standing.places(), standing.ties(), standing.titles()));
    assert_eq!(places.iter().map(Vec::len).collect::<Vec<_>>(), vec![1; teams]);
    assert_eq!(titles[0].winner.as_ref(), Some(&places[0][0]));
    assert!(titles.len() <= 1 + usize::from(format.plate), "{titles:?}");

    let rank = |team: &Option<Name>| {
        1 + places.iter().position(|set| set.first() == team.as_ref()).unwrap()
    };
    for tie in ties {
        let (side, _) = tie.winner.unwrap();
        let (winner, loser) = (rank(&tie.teams[side]), rank(&tie.teams[side.other()]));
        let stage = cup.tournament.shape.stages[tie.at.stage].name().unwrap();
        let (best, worst) = places_at_stake(stage).unwrap_or((1, teams));
        assert!(
            best <= winner && winner < loser && loser <= worst,
            "{stage}: {winner} beat {loser}"
        );
    }
}

#[test]
fn every_team_gets_the_place_that_its_last_match_was_for() {
    for teams in 2..=32 {
        let mut rng = Rng::with_seed(1958 + teams as u64);
        for wants_knockout in [true, true, false, false, false] {
            // Groups with no knockout would leave their winners level.
            let fits = |format: &Format| match format.opening {
                Opening::Knockout => wants_knockout,
                Opening::League | Opening::Groups(_) => !wants_knockout && format.places.is_some(),
            };
            let format = std::iter::repeat_with(|| random_format(&mut rng, teams)).find(fits);
            assert_each_has_its_own_place(teams, format.unwrap(), rng.fork());
        }
    }
}
