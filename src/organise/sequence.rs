//! Which matches must be over before which, whoever comes to fill the slots.

use foldhash::HashMap;

use crate::model::shape::{Fixture, Slot};
use crate::model::{Leg, Match, MatchId, Name, Shape, Side, Tournament};

/// A match that takes time on a pitch. It refers to earlier steps by their indexes.
pub struct Step<'a> {
    pub game: &'a Match,
    /// The last match of each side before this one.
    pub previous: Vec<usize>,
    /// Those whose results decide who plays in it, and its first leg.
    pub feeders: Vec<usize>,
    /// Its stage's position, and its round or leg there.
    pub matchday: (usize, Option<u16>),
    pub decides_main_title: bool,
}

impl Step<'_> {
    pub fn follows(&self) -> impl Iterator<Item = usize> {
        self.previous.iter().chain(&self.feeders).copied()
    }
}

/// Stage by stage; in each, what has started and then the rest by round. Friendlies come last.
pub fn steps(tournament: &Tournament, is_wanted: fn(&Match) -> bool) -> Vec<Step<'_>> {
    let (shape, placings) = (&tournament.shape, tournament.shape.placings());
    let stage_of = shape.stage_of_each_match();
    let matchday = |game: &Match| {
        let stage = stage_of.get(&game.id).copied().unwrap_or(shape.stages.len());
        match placings
            .get(&game.id)
            .map(|(placing, _)| placing)
            .filter(|placing| placing.tie.is_some())
        {
            Some(placing) if placing.is_replay || game.listing.leg == Some(Leg::Replay) => {
                (stage, Some(3))
            }
            Some(placing) => (stage, Some(placing.leg.unwrap_or(1).into())),
            None => (stage, game.listing.round),
        }
    };
    let mut games: Vec<&Match> = tournament.all_matches().filter(|game| is_wanted(game)).collect();
    games.sort_by_cached_key(|game| {
        let (stage, round) = matchday(game);
        let started = game.start().filter(|_| !game.is_to_start());
        (stage, game.is_to_start(), started, round.is_none(), round, game.id)
    });

    let mut steps: Vec<Step> = Vec::new();
    let mut latest = HashMap::<&Name, usize>::default();
    // For each match, the steps that must be over for its result to be known.
    let mut settled_by = HashMap::<MatchId, Vec<usize>>::default();
    for game in games {
        let (placed, matchday) = (placings.get(&game.id), matchday(game));
        let tie = placed.and_then(|(placing, _)| shape.tie(placing.tie?));
        let slots = Side::BOTH.into_iter().filter(|&side| game.placeholders[side].is_some());
        let sources = slots
            .flat_map(|side| placed.map(|(_, own)| sources(shape, matchday.0, &own.slots[side])));
        let sources = sources.flatten().chain(tie.into_iter().flat_map(|tie| &tie.fixtures));
        let mut feeders: Vec<usize> = sources
            .filter_map(|fixture| settled_by.get(&fixture.game))
            .flatten()
            .copied()
            .collect();
        feeders.sort_unstable();
        feeders.dedup();
        if !game.is_on() {
            settled_by.insert(game.id, feeders);
            continue;
        }
        settled_by.insert(game.id, vec![steps.len()]);
        // A slot that is in several matches of a table is one team, though nobody knows which.
        let in_table = game.placeholders.both().into_iter().flatten().filter(|_| tie.is_none());
        let sides = game.known_teams().chain(in_table);
        let previous = sides.filter_map(|side| latest.insert(side, steps.len()));
        let previous = previous.filter(|&step| step < steps.len()).collect();
        let decides_main_title =
            tie.is_some_and(|tie| tie.title.is_some()) && !shape.stages[matchday.0].consolation;
        steps.push(Step { game, previous, feeders, matchday, decides_main_title });
    }
    steps
}

/// The matches that decide who fills a slot of the stage `here`.
fn sources<'a>(shape: &'a Shape, here: usize, slot: &Slot) -> Vec<&'a Fixture> {
    match *slot {
        Slot::Team => vec![],
        Slot::Unknown => shape.stages[..here].iter().flat_map(|stage| stage.fixtures()).collect(),
        Slot::Place { stage, group, .. } => {
            shape.stages[stage].groups()[group].fixtures.iter().collect()
        }
        Slot::BestNext { stage, .. } => shape.stages[stage].fixtures().collect(),
        Slot::Winner(tie) | Slot::Loser(tie) => {
            shape.tie(tie).into_iter().flat_map(|tie| &tie.fixtures).collect()
        }
    }
}
