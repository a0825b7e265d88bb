//! Playing out what is left of a tournament many times.

use fastrand::Rng;

use super::grounds::Grounds;
use super::poisson::{self, Goals};
use super::strengths::{Strength, Strengths};
use crate::model::{Band, Match, MatchId, Name, Score, Sides, Tournament};
use crate::parallel;
use crate::standings::replay::{Course, Dice, Replayer, World};
use crate::standings::{Fate, Plan, Resolution, Settings, Standing, Team};

/// Each batch has a seed of its own, so it does not matter which thread takes it.
const BATCH: u32 = 500;

#[derive(Clone, Copy, Debug)]
pub struct Runs {
    pub runs: u32,
    pub seed: u64,
    pub threads: usize,
}

/// A chance is 0 or 1 only if that is certain.
#[derive(Debug, Default, PartialEq)]
pub struct Odds {
    /// In the order of the alphabet.
    pub teams: Vec<Name>,
    /// Of going through the first stage that sends teams on from its tables.
    pub advance: Option<Vec<f64>>,
    /// For each main title, by the stage that decides it. One that the fixtures do not lead to is left out.
    pub titles: Vec<(usize, Vec<f64>)>,
    /// Of ending in each band.
    pub bands: Vec<(Name, Vec<f64>)>,
    /// Each with the chances of a home win, a draw and an away win, without extra time.
    pub matches: Vec<(MatchId, Sides<Name>, [f64; 3])>,
}

/// `official` is how the tournament really went, or has gone so far.
pub fn odds(
    world: &World,
    official: &Resolution,
    settings: Settings,
    strengths: &Strengths,
    runs: Runs,
) -> Odds {
    let plan = Plan::new(&world.tournament);
    let (course, standing) = (Course::new(&plan, official), Standing::of(&plan, settings));
    let replayer = || Replayer::new(&course, &standing, &world.extras);
    let model = Model::new(&plan, strengths);
    let stages = &world.tournament.shape.stages;
    let first = stages
        .iter()
        .position(|stage| stage.qualification().is_some() && stage.titles().next().is_none());
    let bands: Vec<(usize, &Band)> = world.tournament.all_bands().collect();
    let (known, reach) = replayer().reach();

    let mut seeds = Rng::with_seed(runs.seed);
    let sizes = (0..runs.runs).step_by(BATCH as usize).map(|done| BATCH.min(runs.runs - done));
    let batches: Vec<(u32, u64)> = sizes.map(|size| (size, seeds.u64(..))).collect();
    let blank = || Counts {
        advance: vec![0; model.teams.len()],
        titles: vec![vec![0; model.teams.len()]; official.titles.len()],
        bands: vec![vec![0; model.teams.len()]; bands.len()],
    };
    let counted = parallel::map(&batches, runs.threads, |&(size, seed)| {
        let (mut counts, mut replayer) = (blank(), replayer());
        let latest = vec![None; world.tournament.matches.len()];
        let mut dice = Thrown { model: &model, rng: Rng::with_seed(seed), latest };
        (0..size).for_each(|_| {
            counts.note(&replayer.advance(Some(&mut dice)).resolution, first, &bands)
        });
        counts
    });
    let counts = counted.into_iter().fold(blank(), Counts::plus);

    let main = known
        .resolution
        .titles
        .iter()
        .zip(&counts.titles)
        .filter(|(title, _)| !stages[title.stage].consolation);
    let titles =
        main.filter(|(_, wins)| wins.iter().sum::<u32>() == runs.runs).map(|(title, wins)| {
            let possible = reach.winners(title.stage, title.section);
            (
                title.stage,
                shares(plan.teams().map(|team| (wins[team.index()], possible.contains(&team)))),
            )
        });
    let uncertain =
        |times: u32| f64::from(times).clamp(0.5, f64::from(runs.runs) - 0.5) / f64::from(runs.runs);
    let in_band = |(&(stage, band), times): (&(usize, &Band), &Vec<u32>)| {
        let chance = |team: Team| {
            let mut tables = reach.stages[stage].tables.iter();
            let Some((table, prospect)) =
                tables.find_map(|table| Some((table, table.prospect(team)?)))
            else {
                return 0.0;
            };
            let inside =
                prospect.places.clone().filter(|place| band.places().contains(place)).count();
            match inside {
                0 => 0.0,
                _ if inside == prospect.places.len() && !table.is_incomplete => 1.0,
                _ => uncertain(times[team.index()]),
            }
        };
        (band.name.clone(), plan.teams().map(chance).collect())
    };
    let advance = |stage: usize| {
        let chance = |team: Team| match reach.stages[stage].fate(team) {
            // A team that enters later is through.
            None => u8::from(plan.is_in_a_stage_after(team, stage)).into(),
            Some(Fate::Through) => 1.0,
            Some(Fate::Out) => 0.0,
            Some(Fate::Open) => uncertain(counts.advance[team.index()]),
        };
        plan.teams().map(chance).collect()
    };
    let fixture = |&(game, teams): &(usize, Sides<Team>)| {
        (
            world.tournament.matches[game].id,
            teams.map(|team| plan.name(team).clone()),
            poisson::outcomes(model.goals(game, teams), 0),
        )
    };
    Odds {
        teams: plan.teams().map(|team| plan.name(team).clone()).collect(),
        advance: first.map(advance),
        titles: titles.collect(),
        bands: bands.iter().zip(&counts.bands).map(in_band).collect(),
        matches: reach.fixtures.iter().map(fixture).collect(),
    }
}

/// What is left of a match at some moment.
#[derive(Clone, Copy, Debug)]
pub struct Remainder {
    pub score: Sides<i64>,
    /// The time in which goals still count, as a share of a whole match.
    pub share: f64,
    pub ends_on_first_goal: bool,
}

/// The chances of a home win, a draw and an away win, for a match that is played on.
pub fn from_then(
    tournament: &Tournament,
    game: &Match,
    Remainder { score, share, ends_on_first_goal }: Remainder,
    strengths: &Strengths,
) -> Option<[f64; 3]> {
    let plan = Plan::new(tournament);
    let index = tournament.matches.iter().position(|other| other.id == game.id)?;
    let teams = Sides::each(|side| plan.team(&game.teams[side])).zip()?;
    let means = Model::new(&plan, strengths).goals(index, teams);
    let outcomes =
        if ends_on_first_goal { poisson::outcomes_of_first_goal } else { poisson::outcomes };
    Some(outcomes(means.map(|mean| mean * share), score.home - score.away))
}

/// From how often each won, and whether it can. One that can and never did counts as half a win.
fn shares(teams: impl Iterator<Item = (u32, bool)>) -> Vec<f64> {
    let weights: Vec<f64> = teams
        .map(|(wins, is_possible)| f64::from(wins).max(if is_possible { 0.5 } else { 0.0 }))
        .collect();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

struct Model<'a> {
    strengths: &'a Strengths<'a>,
    teams: Vec<Strength>,
    grounds: Grounds,
}

impl<'a> Model<'a> {
    fn new(plan: &Plan, strengths: &'a Strengths<'a>) -> Self {
        let teams = plan.teams().map(|team| strengths.of(plan.name(team))).collect();
        Self { strengths, teams, grounds: Grounds::of(plan) }
    }

    #[inline]
    fn goals(&self, game: usize, teams: Sides<Team>) -> Sides<f64> {
        self.strengths
            .goals(teams.map(|team| self.teams[team.index()]), self.grounds.at(game, teams))
    }
}

struct Thrown<'a> {
    model: &'a Model<'a>,
    rng: Rng,
    /// For each match in the list. One in a group has the same teams in every run.
    latest: Vec<Option<Prepared>>,
}

/// The goals to draw for two teams, in a share of a match.
#[derive(Clone, Copy)]
struct Prepared {
    teams: Sides<Team>,
    share: f64,
    goals: Sides<Goals>,
}

impl Dice for Thrown<'_> {
    fn goals(&mut self, game: usize, teams: Sides<Team>, share: f64) -> Score {
        let goals = match self.latest[game] {
            Some(latest) if latest.teams == teams && latest.share == share => latest.goals,
            _ => {
                let goals =
                    self.model.goals(game, teams).map(|mean| Goals::with_mean(mean * share));
                self.latest[game] = Some(Prepared { teams, share, goals });
                goals
            }
        };
        Score::new(goals.home.draw(&mut self.rng), goals.away.draw(&mut self.rng))
    }

    fn below(&mut self, limit: usize) -> usize {
        // Not `usize`, whose width would make the figures differ between machines.
        self.rng.u32(..limit as u32) as usize
    }
}

/// In how many runs each team went through, won each title, and ended in each band.
struct Counts {
    advance: Vec<u32>,
    titles: Vec<Vec<u32>>,
    bands: Vec<Vec<u32>>,
}

impl Counts {
    fn note(&mut self, run: &Resolution, first: Option<usize>, bands: &[(usize, &Band)]) {
        for (times, &(stage, band)) in self.bands.iter_mut().zip(bands) {
            for table in &run.stages[stage].tables {
                let inside = table.lines.iter().take(band.last).skip(band.first - 1);
                inside.for_each(|line| times[line.team.index()] += 1);
            }
        }
        for line in
            first.iter().flat_map(|&stage| &run.stages[stage].tables).flat_map(|table| &table.lines)
        {
            self.advance[line.team.index()] += u32::from(line.advances == Some(true));
        }
        for (wins, title) in self.titles.iter_mut().zip(&run.titles) {
            title.winner.into_iter().for_each(|team| wins[team.index()] += 1);
        }
    }

    fn plus(mut self, other: Self) -> Self {
        let all = [&mut self.advance]
            .into_iter()
            .chain(&mut self.titles)
            .chain(&mut self.bands)
            .flatten();
        all.zip([other.advance].into_iter().chain(other.titles).chain(other.bands).flatten())
            .for_each(|(sum, more)| *sum += more);
        self
    }
}
