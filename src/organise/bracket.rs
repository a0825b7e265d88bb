//! Seating the entrants of a knockout.

/// An entrant. Those of one tier, such as the runners-up, are equals and may change seats.
#[derive(Clone, Debug)]
pub struct Seed<T> {
    pub entrant: T,
    pub tier: usize,
    /// The group that it comes from, if that is known.
    pub group: Option<usize>,
}

/// The first round from top to bottom, in pairs; an empty seat is a bye. `seeds` are best first.
pub fn seat<T>(seeds: Vec<Seed<T>>) -> Vec<Option<T>> {
    let size = seeds.len().next_power_of_two();
    let mut seats = seats_by_seed(size);
    let mut start = 0;
    for tier in seeds.chunk_by(|a, b| a.tier == b.tier) {
        part_group_mates(&seeds[..start + tier.len()], start, &mut seats);
        start += tier.len();
    }
    let mut round: Vec<Option<T>> = (0..size).map(|_| None).collect();
    seeds.into_iter().zip(seats).for_each(|(seed, seat)| round[seat] = Some(seed.entrant));
    round
}

/// The best meets the worst, and the top two, four, eight and so on are as far apart as can be.
fn seats_by_seed(size: usize) -> Vec<usize> {
    let mut seeds = vec![0];
    while seeds.len() < size {
        let last = seeds.len() * 2 - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    let mut seats = vec![0; size];
    seeds.into_iter().enumerate().for_each(|(seat, seed)| seats[seed] = seat);
    seats
}

/// Exchanges the seats of the seeds from `start` on, while that makes group-mates meet later.
fn part_group_mates<T>(seeds: &[Seed<T>], start: usize, seats: &mut [usize]) {
    let (size, (earlier, tier)) = (seats.len(), seeds.split_at(start));
    let seats_of_mates = |seed: &Seed<T>| -> Vec<usize> {
        let is_mate = |other: &usize| seed.group.is_some() && earlier[*other].group == seed.group;
        (0..start).filter(is_mate).map(|other| seats[other]).collect()
    };
    let mates: Vec<Vec<usize>> = tier.iter().map(seats_of_mates).collect();
    // 1 for a meeting in the final, and four times as much for each round sooner.
    let nearness = |seed: usize, seat: usize| -> usize {
        mates[seed].iter().map(|mate| (size >> ((mate ^ seat).ilog2() + 1)).pow(2)).sum()
    };
    let seats = &mut seats[start..seeds.len()];
    let mut has_changed = mates.iter().any(|mates| !mates.is_empty());
    while std::mem::take(&mut has_changed) {
        for one in 0..tier.len() {
            for other in one + 1..tier.len() {
                let cost = |first, second| nearness(one, first) + nearness(other, second);
                if cost(seats[other], seats[one]) < cost(seats[one], seats[other]) {
                    seats.swap(one, other);
                    has_changed = true;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byes_go_to_the_top_seeds_and_the_top_two_can_meet_only_in_the_final() {
        for teams in 2..=70 {
            let round =
                seat((0..teams).map(|n| Seed { entrant: n, tier: n, group: None }).collect());
            let unopposed = round.chunks(2).filter(|pair| pair.contains(&None));
            let mut byes: Vec<usize> = unopposed.flatten().flatten().copied().collect();
            byes.sort();
            assert_eq!(byes, (0..round.len() - teams).collect::<Vec<_>>());
            let (top, bottom) = round.split_at(round.len() / 2);
            assert!(top.contains(&Some(0)) && bottom.contains(&Some(1)));
        }
    }

    #[test]
    fn the_top_two_of_a_group_are_in_opposite_halves() {
        for groups in 1..=40 {
            let seed = |n| Seed { entrant: n % groups, tier: n / groups, group: Some(n % groups) };
            let round = seat((0..groups * 2).map(seed).collect());
            let mut top: Vec<usize> = round[..round.len() / 2].iter().flatten().copied().collect();
            top.sort();
            assert_eq!(top, (0..groups).collect::<Vec<_>>());
        }
    }
}
