//! Finding the declared group or tie that a match belongs to, or else that it is a friendly.

use foldhash::{HashMap, HashSet};

use super::slot_names::SlotReader;
use crate::model::shape::{Entrant, Fixture, Group, Role, Slot, Stage, StageFormat, Tie, TieRef};
use crate::model::stage::{Label, same_name};
use crate::model::*;
use crate::notice::Oddity;
use crate::sorting::Sorting;

enum Place {
    Group {
        stage: usize,
        group: usize,
    },
    NewGroup {
        stage: usize,
    },
    Across {
        stage: usize,
    },
    Tie {
        at: TieRef,
        is_reversed: bool,
    },
    NewTie {
        stage: usize,
    },
    /// It is left to the guesser.
    Undeclared,
    Nowhere,
}

/// The tournament's shape has only its declared stages, and `previous` is all that it had.
pub fn place_matches(
    tournament: &mut Tournament,
    previous: &Shape,
    typed: &HashSet<MatchId>,
) -> Vec<Oddity> {
    mark_friendlies_by_name(&mut tournament.matches);
    tournament.set_friendlies_apart();
    if !previous.is_declared() {
        return Vec::new();
    }
    let Tournament { shape, matches, .. } = tournament;
    let index_of: HashMap<MatchId, usize> =
        matches.iter().enumerate().map(|(index, game)| (game.id, index)).collect();
    for fixtures in shape.stages.iter_mut().flat_map(Stage::fixture_lists) {
        fixtures.retain(|fixture| index_of.contains_key(&fixture.game));
    }
    let (declared, known) = (shape.stage_of_each_match(), previous.stage_of_each_match());
    let mut waiting: Vec<usize> =
        (0..matches.len()).filter(|&index| !declared.contains_key(&matches[index].id)).collect();
    waiting.order_by_key(|&index| matches[index].id);

    let mut joiner = Joiner { shape, matches, index_of, previous };
    let mut misfits = Vec::new();
    for index in waiting {
        let game = joiner.matches[index].clone();
        // A match that has been in a guessed stage does not become a friendly later on.
        let is_settled = known.contains_key(&game.id) && game.phase.stage.is_none();
        match joiner.place_for(&game) {
            Place::Undeclared => {}
            Place::Nowhere if is_settled => {}
            Place::Nowhere => {
                joiner.matches[index].friendly = Some(true);
                misfits.push(game.id);
            }
            place => joiner.join(index, place, typed.contains(&game.id)),
        }
    }
    tournament.set_friendlies_apart();
    if misfits.is_empty() { Vec::new() } else { vec![Oddity::TakenAsFriendlies { games: misfits }] }
}

fn mark_friendlies_by_name(matches: &mut [Match]) {
    let mut verdicts = HashMap::<Name, bool>::default();
    for game in matches.iter_mut().filter(|game| game.friendly.is_none()) {
        let Some(stage) = &game.phase.stage else { continue };
        let judge = || StageNameHints::of(Some(stage)).is_friendly();
        if *verdicts.entry(stage.clone()).or_insert_with(judge) {
            game.friendly = Some(true);
        }
    }
}

/// Whether someone has said that a match counts, by giving its kind or by calling it no friendly.
fn must_count(game: &Match) -> bool {
    game.friendly == Some(false) || game.phase.kind.is_some()
}

struct Joiner<'a> {
    shape: &'a mut Shape,
    matches: &'a mut [Match],
    index_of: HashMap<MatchId, usize>,
    previous: &'a Shape,
}

impl Joiner<'_> {
    fn games<'a>(&'a self, fixtures: &'a [Fixture]) -> impl Iterator<Item = &'a Match> + Clone {
        fixtures
            .iter()
            .filter_map(|fixture| Some(&self.matches[*self.index_of.get(&fixture.game)?]))
    }

    fn has_team(&self, fixtures: &[Fixture], team: Option<&Name>) -> bool {
        team.is_some_and(|team| self.games(fixtures).any(|game| game.teams.side_of(team).is_some()))
    }

    /// The group of each of a match's teams.
    fn groups_of(&self, stage: &Stage, game: &Match) -> Option<Sides<usize>> {
        let is_in = |group: &Group, side| self.has_team(&group.fixtures, game.team(side));
        Sides::each(|side| stage.groups().iter().position(|group| is_in(group, side))).zip()
    }

    fn place_for(&self, game: &Match) -> Place {
        let is_named = |stage: &Stage| match &game.phase.stage {
            Some(name) => stage.label.is_stage(name),
            None => stage.label.written.is_none(),
        };
        let stages = self.shape.stages.iter().enumerate();
        let named: Vec<usize> =
            stages.filter(|(_, stage)| is_named(stage)).map(|(at, _)| at).collect();
        match (&game.phase.stage, named.first()) {
            _ if game.phase.is_unplaced() => Place::Undeclared,
            (None, first) => self.place_without_a_stage(game, first.copied()),
            (Some(name), None) if self.is_new_exhibition(game, name) => Place::Nowhere,
            (Some(_), None) => Place::Undeclared,
            (Some(_), Some(&stage)) if self.shape.stages[stage].as_groups().is_some() => {
                self.place_in_tables(game, stage)
            }
            (Some(_), Some(&stage)) => {
                let unfitting =
                    if must_count(game) { Place::NewTie { stage } } else { Place::Nowhere };
                let insists = must_count(game) || game.listing.leg.is_some();
                let own = self.tie_of_both(game, &named, |tie| insists || !self.is_won(tie));
                own.or_else(|| self.vacant_tie(game, &named)).unwrap_or(unfitting)
            }
        }
    }

    /// An "Exhibition final" is no final of a competition that was drawn without it.
    fn is_new_exhibition(&self, game: &Match, stage: &Name) -> bool {
        StageNameHints::of(Some(stage)).is_friendly_round()
            && !must_count(game)
            && self.previous.position_of(Some(stage), 0).is_none()
    }

    /// Whether all its legs are played and have given a winner, so that it needs no further match.
    fn is_won(&self, tie: &Tie) -> bool {
        let played: Vec<&Match> = self.live(&tie.fixtures).collect();
        let (Some(first), Some(last)) = (played.first(), played.last()) else { return false };
        let lead = |game: &&Match| {
            let (score, side) = (game.result()?, game.teams.side_of(&first.teams.home)?);
            Some(i32::from(score[side]) - i32::from(score[side.other()]))
        };
        let is_decided = |lead| lead != 0 || last.shootout.is_some() || tie.ruling.is_some();
        played.len() >= tie.legs.into()
            && played.iter().map(lead).sum::<Option<i32>>().is_some_and(is_decided)
    }

    /// Such a match fits only where one between its teams is missing. `unnamed` is the declared
    /// stage that has no name, as a league has none.
    fn place_without_a_stage(&self, game: &Match, unnamed: Option<usize>) -> Place {
        let all: Vec<usize> = (0..self.shape.stages.len()).collect();
        let lacks_a_leg = |tie: &Tie| self.live(&tie.fixtures).count() < tie.legs.into();
        let in_group = |&stage: &usize| {
            let Sides { home: group, away } = self.groups_of(&self.shape.stages[stage], game)?;
            let fixtures = &self.shape.stages[stage].groups()[group].fixtures;
            (group == away && self.lacks_a_meeting(fixtures, game))
                .then_some(Place::Group { stage, group })
        };
        if let Some(place) =
            self.tie_of_both(game, &all, lacks_a_leg).or_else(|| all.iter().find_map(in_group))
        {
            return place;
        }
        match unnamed.map(|stage| (stage, self.shape.stages[stage].as_groups().is_some())) {
            Some((stage, true)) if must_count(game) || game.listing.round.is_some() => {
                Place::Group { stage, group: 0 }
            }
            Some((stage, false)) if must_count(game) => Place::NewTie { stage },
            None if must_count(game) || self.fits_a_guessed_league(game) => Place::Undeclared,
            _ => Place::Nowhere,
        }
    }

    /// The matches that have been played, or are still expected to be.
    fn live<'a>(&'a self, fixtures: &'a [Fixture]) -> impl Iterator<Item = &'a Match> {
        self.games(fixtures)
            .filter(|game| !game.status.is_called_off() && game.status != Status::Postponed)
    }

    /// Whether two teams of a group have fewer matches than its other pairs have.
    fn lacks_a_meeting(&self, fixtures: &[Fixture], game: &Match) -> bool {
        let mut meetings = HashMap::<_, usize>::default();
        for other in self.live(fixtures) {
            *meetings.entry(other.teams.unordered()).or_default() += 1;
        }
        let own = meetings.get(&game.teams.unordered()).copied().unwrap_or(0);
        own < meetings.into_values().max().unwrap_or(1)
    }

    /// A schedule does not say how often its teams will meet, so any match between them fits.
    fn fits_a_guessed_league(&self, game: &Match) -> bool {
        let league = self.previous.position_of(None, 0).map(|index| &self.previous.stages[index]);
        league.filter(|stage| stage.is_guessed()).is_some_and(|stage| {
            stage.fixtures().next().is_none() || self.groups_of(stage, game).is_some()
        })
    }

    fn place_in_tables(&self, game: &Match, stage: usize) -> Place {
        let tables = &self.shape.stages[stage];
        let is_named = |group: &Group| match &game.phase.group {
            Some(name) => same_name(group.label.written.as_ref(), Some(name)),
            None => group.label.written.is_none(),
        };
        let is_shown = |group: &Group| {
            game.phase.group.as_ref().is_some_and(|name| group.label.is_group(name))
        };
        let named =
            tables.groups().iter().position(is_named).or(tables.groups().iter().position(is_shown));
        match (named, &game.phase.group, self.groups_of(tables, game)) {
            (Some(group), ..) => Place::Group { stage, group },
            (None, Some(_), _) => Place::NewGroup { stage },
            (None, None, Some(Sides { home, away })) if home == away => {
                Place::Group { stage, group: home }
            }
            (None, None, Some(_)) => Place::Across { stage },
            (None, None, None) if must_count(game) => Place::NewGroup { stage },
            (None, None, None) => Place::Nowhere,
        }
    }

    /// The slots that a match is written with, as a stage in this position would have them.
    fn written_slots(&self, game: &Match, stage: usize) -> Sides<Slot> {
        let read = |text: &Name| SlotReader::new(self.shape, self.matches).read(text, stage);
        Sides::each(|side| {
            game.placeholders[side]
                .as_ref()
                .map_or(Slot::Team, |text| read(text).unwrap_or(Slot::Unknown))
        })
    }

    fn entrants(&self, tie: &Tie) -> Sides<Entrant> {
        let Some(first) = self.games(&tie.fixtures).next() else { return tie.entrants.clone() };
        let slots = tie.slots();
        Sides::each(|side| Entrant { slot: slots[side].clone(), team: first.team(side).cloned() })
    }

    /// Each tie of some stages, with how many of the match's sides are its own, and which way round.
    fn fits(&self, game: &Match, stages: &[usize]) -> Vec<(TieRef, &Tie, usize, bool)> {
        let mut all = Vec::new();
        for &stage in stages {
            let slots = self.written_slots(game, stage);
            let is_side = |side: Side, entrant: &Entrant| match game.team(side) {
                Some(team) => entrant.team.as_ref() == Some(team),
                None => slots[side].source().is_some() && slots[side] == entrant.slot,
            };
            for (index, tie) in self.shape.stages[stage].ties().iter().enumerate() {
                let shared = |is_reversed| {
                    let entrants = self.entrants(tie).swapped_if(is_reversed);
                    Side::BOTH.into_iter().filter(|&side| is_side(side, &entrants[side])).count()
                };
                let is_reversed = shared(true) > shared(false);
                all.push((TieRef { stage, tie: index }, tie, shared(is_reversed), is_reversed));
            }
        }
        all.retain(|(_, tie, ..)| !tie.is_called_off());
        all
    }

    fn tie_of_both(
        &self,
        game: &Match,
        stages: &[usize],
        has_room: impl Fn(&Tie) -> bool,
    ) -> Option<Place> {
        let mut fits = self.fits(game, stages).into_iter();
        let (at, .., is_reversed) =
            fits.find(|&(_, tie, shared, _)| shared == 2 && has_room(tie))?;
        Some(Place::Tie { at, is_reversed })
    }

    /// A tie whose matches were removed or called off takes other teams, unless they are in another.
    fn vacant_tie(&self, game: &Match, stages: &[usize]) -> Option<Place> {
        let is_vacant =
            |tie: &Tie| self.games(&tie.fixtures).all(|game| game.status.is_called_off());
        let (vacant, taken): (Vec<_>, Vec<_>) =
            self.fits(game, stages).into_iter().partition(|(_, tie, ..)| is_vacant(tie));
        let (at, .., is_reversed) =
            vacant.into_iter().rev().max_by_key(|&(.., shared, _)| shared)?;
        let is_playing =
            taken.iter().any(|&(other, _, shared, _)| other.stage == at.stage && shared > 0);
        (!is_playing).then_some(Place::Tie { at, is_reversed })
    }

    fn join(&mut self, index: usize, place: Place, is_typed: bool) {
        let game = self.matches[index].clone();
        let (stage, section) = match place {
            Place::Tie { at, is_reversed } => {
                return self.join_tie(index, at, is_reversed, is_typed);
            }
            Place::Group { stage, group } => (stage, Some(group)),
            Place::NewGroup { stage } | Place::NewTie { stage } => {
                (stage, Some(self.open_section(stage, &game)))
            }
            Place::Across { stage } => (stage, None),
            Place::Undeclared | Place::Nowhere => return,
        };
        let role =
            if game.phase.kind == Some(MatchKind::PlayOff) { Role::PlayOff } else { Role::Table };
        let fixture =
            Fixture { slots: self.written_slots(&game, stage), ..Fixture::new(game.id, role) };
        let stage = &mut self.shape.stages[stage];
        if is_typed {
            let group = section.and_then(|section| stage.groups().get(section));
            let phase = &mut self.matches[index].phase;
            phase.stage = stage.label.written.clone();
            phase.group = group.and_then(|group| group.label.written.clone());
        }
        let mut lists = stage.fixture_lists();
        let across = lists.len() - 1;
        lists[section.unwrap_or(across)].push(fixture);
    }

    /// Adds a group or a tie after the others, and returns its position.
    fn open_section(&mut self, stage: usize, game: &Match) -> usize {
        match &mut self.shape.stages[stage].format {
            StageFormat::Groups(tables) => {
                tables
                    .groups
                    .push(Group { label: Label::of(game.phase.group.clone()), ..Group::default() });
                tables.groups.len() - 1
            }
            StageFormat::Knockout(round) => {
                round.ties.push(Tie { legs: round.legs, ..Tie::default() });
                round.ties.len() - 1
            }
        }
    }

    fn join_tie(&mut self, index: usize, at: TieRef, is_reversed: bool, is_typed: bool) {
        let stage = &self.shape.stages[at.stage];
        let (tie, mut game) = (&stage.ties()[at.tie], self.matches[index].clone());
        let entrants = self.entrants(tie).swapped_if(is_reversed);
        let is_expected = |side: Side| {
            game.team(side).is_none_or(|team| entrants[side].team.as_ref() == Some(team))
        };
        let is_expected = Sides::each(is_expected);
        // An imported match stays as its source has it.
        if is_typed {
            game.phase.stage = stage.label.written.clone();
            for side in Side::BOTH.into_iter().filter(|&side| is_expected[side]) {
                let label = self.shape.slot_in_words(&entrants[side].slot, true).map(Name::known);
                game.placeholders[side] = game.placeholders[side].take().or(label);
            }
        }
        let others: Vec<&Match> = self.games(&tie.fixtures).collect();
        let comes_first = |other: &&Match| match (game.listing.leg, other.listing.leg) {
            (Some(own), Some(other)) => own < other,
            (None, Some(Leg::Second)) => {
                others.iter().all(|one| one.listing.leg != Some(Leg::First))
            }
            _ => game.date.zip(other.date).is_some_and(|(own, other)| own < other),
        };
        let position = match is_expected.home && is_expected.away {
            true => others.iter().position(comes_first).unwrap_or(others.len()),
            false => 0,
        };
        let fixture = Fixture {
            slots: entrants.map(|entrant| entrant.slot),
            ..Fixture::new(game.id, Role::Leg)
        };
        self.matches[index] = game;
        self.shape.stages[at.stage].ties_mut()[at.tie].fixtures.insert(position, fixture);
    }
}
