//! Which matches must be over before which, whoever comes to fill the slots.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use crate::model::shape::{Fixture, Slot};
use crate::model::{Leg, Match, MatchId, MatchKind, Name, Shape, Side, Tournament};
use crate::sorting::Sorting;

/// A match that takes time on a pitch. It refers to earlier steps by their indexes.
pub struct Step<'a> {
    pub game: &'a Match,
    /// The index of its tournament.
    pub tournament: usize,
    /// Its known teams, and each slot that is in several matches of a table. Such a slot is one
    /// team, though nobody knows which.
    pub sides: Vec<&'a Name>,
    /// Those whose results decide who plays in it, and its first leg.
    pub feeders: Vec<usize>,
    /// Its stage's position, and its round or leg there.
    pub matchday: (usize, Option<u16>),
    pub kind: MatchKind,
    pub decides_main_title: bool,
}

/// Tournament by tournament and stage by stage; in each stage, what has started and then the rest
/// by round. A tournament's friendlies come after its stages.
pub fn steps(tournaments: &[Tournament]) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    for (index, tournament) in tournaments.iter().enumerate() {
        add_steps(&mut steps, index, tournament);
    }
    steps
}

fn add_steps<'a>(steps: &mut Vec<Step<'a>>, index: usize, tournament: &'a Tournament) {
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
    let mut games: Vec<&Match> = tournament.all_matches().collect();
    games.order_by_cached_key(|game| {
        let (stage, round) = matchday(game);
        let started = game.start().filter(|_| !game.is_to_start());
        (stage, game.is_to_start(), started, round.is_none(), round, game.id)
    });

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
        feeders.order();
        feeders.dedup();
        if !game.is_on() {
            settled_by.insert(game.id, feeders);
            continue;
        }
        settled_by.insert(game.id, vec![steps.len()]);
        let in_table = game.placeholders.both().into_iter().flatten().filter(|_| tie.is_none());
        let mut sides: Vec<&Name> = game.known_teams().chain(in_table).collect();
        sides.order();
        sides.dedup();
        let kind = placed.map_or(MatchKind::Friendly, |(placing, _)| placing.kind);
        let decides_main_title =
            tie.is_some_and(|tie| tie.title.is_some()) && !shape.stages[matchday.0].consolation;
        steps.push(Step {
            game,
            tournament: index,
            sides,
            feeders,
            matchday,
            kind,
            decides_main_title,
        });
    }
}

/// The teams that may come to fill the open slots of each match. Few plans ask, so they are worked
/// out on first use.
pub struct PossibleTeams<'a> {
    tournaments: &'a [Tournament],
    of_slots: OnceCell<HashMap<MatchId, HashSet<&'a Name>>>,
}

impl<'a> PossibleTeams<'a> {
    pub fn of(tournaments: &'a [Tournament]) -> Self {
        Self { tournaments, of_slots: OnceCell::new() }
    }

    /// `team` is of the match's own tournament.
    pub fn may_play(&self, game: &Match, team: &Name) -> bool {
        let fills_a_slot = || {
            let all =
                self.of_slots.get_or_init(|| self.tournaments.iter().flat_map(fillers).collect());
            all.get(&game.id).is_some_and(|teams| teams.contains(team))
        };
        game.teams.side_of(team).is_some() || !game.has_both_teams() && fills_a_slot()
    }
}

/// For each match with an open slot, the teams of the matches that lead to it.
fn fillers(tournament: &Tournament) -> HashMap<MatchId, HashSet<&Name>> {
    let by_id: HashMap<MatchId, &Match> =
        tournament.matches.iter().map(|game| (game.id, game)).collect();
    let (shape, mut all) = (&tournament.shape, HashMap::<MatchId, HashSet<&Name>>::default());
    for (position, stage) in shape.stages.iter().enumerate() {
        for fixture in stage.fixtures() {
            let open =
                Side::BOTH.into_iter().filter(|&side| by_id[&fixture.game].team(side).is_none());
            let mut teams = HashSet::default();
            for source in open.flat_map(|side| sources(shape, position, &fixture.slots[side])) {
                teams.extend(by_id[&source.game].known_teams());
                teams.extend(all.get(&source.game).into_iter().flatten());
            }
            all.insert(fixture.game, teams);
        }
    }
    all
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

/// For each group whose tournament wishes its last matches to kick off at once, those steps: the
/// ones that are the last in the table for both of their sides.
pub fn kicking_off_together(tournaments: &[Tournament], steps: &[Step]) -> Vec<Vec<usize>> {
    let (mut plays_later, mut groups) = (HashSet::default(), IndexMap::<_, Vec<usize>>::new());
    for (index, step) in steps.iter().enumerate().rev() {
        if step.kind != MatchKind::Table
            || !tournaments[step.tournament].info.timing.wishes.together
        {
            continue;
        }
        let stage = (step.tournament, step.matchday.0);
        let ending = step.sides.iter().filter(|&&side| plays_later.insert((stage, side))).count();
        if ending == step.sides.len() {
            groups.entry((stage, &step.game.phase.group)).or_default().insert(0, index);
        }
    }
    groups.into_values().filter(|last| last.len() > 1).collect()
}
