//! The goals of one side in a match, as a Poisson variable.

use std::sync::LazyLock;

use fastrand::Rng;

use crate::model::Sides;
use crate::standings::replay::SCORES;

/// A higher mean is taken for this one, which keeps scores under [`SCORES`].
const HIGHEST_MEAN: f64 = 15.0;
/// Few sides score so many, and the rest of a row is read only for those that do.
const MANY_GOALS: u16 = 6;
const STEPS_A_GOAL: f64 = 256.0;

/// For each step of the mean: the chances of at most 0 goals, at most 1 and so on, out of
/// `u16::MAX`. Looking them up is what makes a million matches quick.
static AT_MOST: LazyLock<Vec<[u16; SCORES]>> = LazyLock::new(|| {
    let row = |step: usize| {
        let (mut chances, mut sum) = (chances(step as f64 / STEPS_A_GOAL), 0.0);
        std::array::from_fn(|_| {
            sum += chances.next().unwrap_or(0.0);
            (sum * f64::from(u16::MAX)).round() as u16
        })
    };
    (0..=(HIGHEST_MEAN * STEPS_A_GOAL) as usize).map(row).collect()
});

/// Of 0 goals, of 1 and so on.
fn chances(mean: f64) -> impl Iterator<Item = f64> {
    let mean = mean.min(HIGHEST_MEAN);
    let next = move |chance: &mut f64, goals: usize| {
        Some(std::mem::replace(chance, *chance * mean / goals as f64))
    };
    (1..=SCORES).scan((-mean).exp(), next)
}

/// The goals of a side with some mean, ready to be drawn.
#[derive(Clone, Copy)]
pub struct Goals(&'static [u16; SCORES]);

impl Goals {
    #[inline]
    pub fn with_mean(mean: f64) -> Self {
        Self(&AT_MOST[(mean.min(HIGHEST_MEAN) * STEPS_A_GOAL + 0.5) as u32 as usize])
    }

    #[inline(always)]
    pub fn draw(self, rng: &mut Rng) -> u16 {
        let ((usual, rare), thrown) = (self.0.split_at(MANY_GOALS.into()), rng.u16(..));
        match passed(usual, thrown) {
            MANY_GOALS => MANY_GOALS + passed(rare, thrown),
            goals => goals,
        }
    }
}

#[inline(always)]
fn passed(row: &[u16], thrown: u16) -> u16 {
    let mut count = 0;
    for &at_most in row {
        count += u16::from(at_most < thrown);
    }
    count
}

/// As [`outcomes`], where the first goal ends the match.
pub fn outcomes_of_first_goal(means: Sides<f64>, lead: i64) -> [f64; 3] {
    let both = means.home + means.away;
    let (no_goal, mut sums) = ((-both).exp(), [0.0; 3]);
    let first = |mean: f64| (1.0 - no_goal) * mean / both;
    for (step, chance) in [(1, first(means.home)), (0, no_goal), (-1, first(means.away))] {
        sums[(1 - (lead + step).signum()) as usize] += chance;
    }
    sums
}

/// The chances of a home win, a draw and an away win, if the home team starts `lead` goals ahead.
pub fn outcomes(means: Sides<f64>, lead: i64) -> [f64; 3] {
    let mut sums = [0.0; 3];
    for (home, one) in chances(means.home).enumerate() {
        for (away, other) in chances(means.away).enumerate() {
            sums[((away as i64).cmp(&(home as i64 + lead)) as isize + 1) as usize] += one * other;
        }
    }
    let total: f64 = sums.iter().sum();
    sums.map(|sum| sum / total)
}
