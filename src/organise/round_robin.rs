//! Who meets whom, and in which round, when all meet all.

/// Home and away, as indexes of teams.
pub type Pair = (usize, usize);

/// Round by round. No team plays twice running, wherever that can be avoided: with five or more.
pub fn rounds(teams: usize, legs: u8) -> Vec<Vec<Pair>> {
    let mut all: Vec<Vec<Pair>> = Vec::new();
    let mut leg = circle(teams);
    for _ in 0..legs {
        let last = all.last().and_then(|round| round.last()).copied();
        let spaced = if teams > 4 { spaced(leg.iter().collect(), last) } else { None };
        all.extend(spaced.unwrap_or_else(|| leg.clone()));
        leg.iter_mut().flatten().for_each(|pair| *pair = (pair.1, pair.0));
    }
    all
}

/// One leg by the circle method: one seat stays while the others turn.
fn circle(teams: usize) -> Vec<Vec<Pair>> {
    let turning = teams - 1 + teams % 2;
    let round = |round: usize| {
        // With an odd number of teams the fixed seat is empty, and its opponent rests.
        let fixed = if round.is_multiple_of(2) { (round, turning) } else { (turning, round) };
        let others = (1..=turning / 2).map(|step| {
            let (one, other) = ((round + step) % turning, (round + turning - step) % turning);
            if step % 2 == 0 { (one, other) } else { (other, one) }
        });
        (turning < teams).then_some(fixed).into_iter().chain(others).collect()
    };
    (0..turning).map(round).collect()
}

/// Opens each round with two teams that were not in the match before. Only with five teams does
/// that take another order of the rounds.
fn spaced(rounds: Vec<&Vec<Pair>>, last: Option<Pair>) -> Option<Vec<Vec<Pair>>> {
    if rounds.is_empty() {
        return Some(Vec::new());
    }
    let is_rested = |&(home, away): &Pair| {
        last.is_none_or(|(one, other)| ![one, other].iter().any(|team| [home, away].contains(team)))
    };
    (0..rounds.len()).find_map(|next| {
        let mut later = rounds.clone();
        let mut round = later.remove(next).clone();
        let opener = round.iter().position(is_rested)?;
        round[..=opener].rotate_right(1);
        let mut all = spaced(later, round.last().copied())?;
        all.insert(0, round);
        Some(all)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::rounds;

    #[test]
    fn everyone_meets_once_a_leg_with_home_matches_shared_out() {
        for teams in 2..=13 {
            let both_legs: BTreeSet<_> = rounds(teams, 2).concat().into_iter().collect();
            assert_eq!(both_legs.len(), teams * (teams - 1));
            let leg = rounds(teams, 1);
            for round in &leg {
                let playing: BTreeSet<_> = round.iter().flat_map(|&(a, b)| [a, b]).collect();
                assert_eq!(playing.len(), teams / 2 * 2);
            }
            for team in 0..teams {
                let at_home = leg.iter().flatten().filter(|(home, _)| *home == team).count();
                assert!((at_home * 2).abs_diff(teams - 1) <= 1, "{team} of {teams}");
            }
        }
    }

    #[test]
    fn with_five_teams_or_more_none_plays_twice_running() {
        for teams in 5..=13 {
            for pair in rounds(teams, 4).concat().windows(2) {
                let playing = BTreeSet::from([pair[0].0, pair[0].1, pair[1].0, pair[1].1]);
                assert_eq!(playing.len(), 4, "{pair:?} of {teams}");
            }
        }
    }
}
