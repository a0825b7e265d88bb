//! A tournament's fixtures, to be played again.

use foldhash::HashMap;

use crate::model::placeholder::{Feeder, Placeholder};
use crate::model::shape::{Choices, Fixture, Role, Slot, Stage, TieRef};
use crate::model::*;

/// With no results, dates or replays, and with slots wherever a team had earned its place. They
/// are numbered on from `last_number`.
pub fn fixtures(old: &Tournament, last_number: u32) -> Vec<Match> {
    let placings = old.shape.placings();
    let is_planned = |game: &&Match| {
        placings
            .get(&game.id)
            .is_none_or(|(_, fixture)| matches!(fixture.role, Role::Table | Role::Leg))
    };
    let mut games: Vec<&Match> = old.matches.iter().filter(is_planned).collect();
    games.sort_by_key(|game| game.id);
    let numbers = games.iter().map(|game| game.id).zip(last_number + 1..).collect();
    let mut copier = Copier { shape: &old.shape, numbers, seats: HashMap::default() };
    let mut copy = |game: &Match| {
        let placed = placings.get(&game.id);
        let placeholders = Sides::each(|side| copier.placeholder(game, placed?.1, side));
        let leg = placed.and_then(|(placing, _)| placing.leg);
        Match {
            teams: Sides::each(|side| {
                if placeholders[side].is_some() {
                    Name::default()
                } else {
                    game.teams[side].clone()
                }
            }),
            placeholders,
            phase: game.phase.clone(),
            listing: Listing {
                number: Some(copier.numbers[&game.id]),
                round: game.listing.round,
                leg: leg.map(|leg| if leg == 1 { Leg::First } else { Leg::Second }),
                ..Listing::default()
            },
            ..Match::default()
        }
    };
    games.into_iter().map(&mut copy).collect()
}

/// With no matches, and with all that the old results showed of them now said outright.
pub fn stages(old: &Shape) -> Vec<Stage> {
    let copy = |stage: &Stage| {
        let seen = Choices {
            legs: stage.as_knockout().map(|round| round.legs),
            qualification: stage.qualification(),
            carry: stage
                .as_groups()
                .map(|groups| groups.carry)
                .filter(|&carry| carry != Carry::None),
            placed: true,
            ..Choices::default()
        };
        Stage {
            chosen: stage.choices().or(&seen),
            ..Stage::named(stage.label.written.clone(), stage.part)
        }
    };
    old.stages.iter().map(copy).collect()
}

struct Copier<'a> {
    shape: &'a Shape,
    numbers: HashMap<MatchId, u32>,
    /// The seat of each team that went through as one of the best next-placed, by stage.
    seats: HashMap<usize, Vec<Name>>,
}

impl Copier<'_> {
    fn placeholder(&mut self, game: &Match, fixture: &Fixture, side: Side) -> Option<Name> {
        let written = game.placeholders[side].clone();
        let slot = match fixture.slots[side] {
            Slot::Winner(tie) => self.feeder(tie).map_or(Placeholder::Unknown, Placeholder::Winner),
            Slot::Loser(tie) => self.feeder(tie).map_or(Placeholder::Unknown, Placeholder::Loser),
            _ if written.is_some() => return written,
            Slot::Team | Slot::Unknown => return None,
            Slot::Place { stage, group, rank } => Placeholder::Place {
                group: self.shape.stages[stage].groups()[group].label.written.clone(),
                rank,
            },
            Slot::BestNext { stage, .. } => {
                let rank = self.shape.stages[stage].qualification()?.per_group + 1;
                Placeholder::Best {
                    rank,
                    seat: self.seat_of(stage, &game.teams[side]),
                    kept_apart: true,
                }
            }
        };
        Some(Name::known(slot.to_string()))
    }

    fn feeder(&self, tie: TieRef) -> Option<Feeder> {
        let mut legs = self.shape.tie(tie)?.fixtures.iter().rev();
        legs.find_map(|leg| self.numbers.get(&leg.game).copied()).map(Feeder::Match)
    }

    fn seat_of(&mut self, stage: usize, team: &Name) -> u16 {
        let seated = self.seats.entry(stage).or_default();
        if !seated.contains(team) {
            seated.push(team.clone());
        }
        seated.iter().take_while(|other| *other != team).count() as u16 + 1
    }
}
