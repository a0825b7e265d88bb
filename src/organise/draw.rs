//! From a list of teams and a format to every match of a competition.

use super::bracket::{self, Seed};
pub use super::format::{Format, Opening};
use super::grouping::{self, Pool};
use super::round_robin;
use crate::error::{Error, Result};
use crate::limits::{DRAW_TEAMS, SCHEDULE_TEAMS};
use crate::model::shape::{
    Fixture, Group, Groups, Knockout, Role, Seat, Slot, Stage, StageFormat, Tie, TieRef, Title,
};
use crate::model::stage::{FINAL, Label, QUARTER_FINALS, SEMI_FINALS, THIRD_PLACE};
use crate::model::*;
use crate::notice::Planning;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::text::prose::{count, grouped, ordinal};

/// The last match that there is. New ones are counted on from it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbering {
    pub id: MatchId,
    /// What a slot such as `W73` calls it.
    pub number: u32,
}

impl Numbering {
    pub fn next(&mut self) -> Self {
        *self = Self { id: MatchId(self.id.0 + 1), number: self.number + 1 };
        *self
    }
}

#[derive(Debug, Default)]
pub struct Drawn {
    pub matches: Vec<Match>,
    /// Declared, with any stages that the draw follows on from.
    pub shape: Shape,
    /// What was asked for and has no room.
    pub notices: Vec<Planning>,
    last: Numbering,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entrant {
    Team(Name),
    /// A place that is kept, under this label, for a team that is not known yet.
    ToBeDecided(Name),
    From(Slot),
}

/// `entrants` are in seed order.
pub fn draw(entrants: &[Entrant], format: &Format, last: Numbering) -> Result<Drawn> {
    refuse_size(entrants.len())?;
    match format.opening {
        Opening::League => from_tables(vec![(None, entrants.to_vec())], format, last),
        Opening::Groups(groups) => {
            in_groups(entrants, grouping::snake(entrants.len(), groups)?, format, last)
        }
        Opening::Knockout => {
            let seed = |(tier, entrant)| Seed { entrant, tier, group: None };
            let mut drawn = Drawn { last, ..Drawn::default() };
            let mut out = drawn
                .main_knockout(entrants.iter().cloned().enumerate().map(seed).collect(), format);
            // The losers of the semi-finals may have played on already.
            let has_first_losers =
                out.first().is_some_and(|set| set.last_place() == entrants.len());
            let for_plate =
                if format.plate && has_first_losers { out.remove(0) } else { Rivals::default() };
            drawn.after_knockout(out, for_plate, format);
            Ok(drawn.declared())
        }
    }
}

/// The same, for groups whose teams have been chosen.
pub fn in_groups(
    entrants: &[Entrant],
    pools: Vec<Pool>,
    format: &Format,
    last: Numbering,
) -> Result<Drawn> {
    let group = |Pool { name, members }| {
        (Some(name), members.into_iter().map(|team| entrants[team].clone()).collect())
    };
    from_tables(pools.into_iter().map(group).collect(), format, last)
}

fn from_tables(
    groups: Vec<(Option<Name>, Vec<Entrant>)>,
    format: &Format,
    last: Numbering,
) -> Result<Drawn> {
    let mut drawn = Drawn { last, ..Drawn::default() };
    drawn.tables(&groups, format)?;
    if format.places.is_some() || format.third_place || format.plate || format.knockout_legs > 1 {
        let sizes: Vec<usize> = groups.iter().map(|(_, teams)| teams.len()).collect();
        drawn.knockouts_from(&sizes, format)?;
    } else if format.rank_all {
        drawn.notices.push(Planning::TableRanksAll);
    }
    Ok(drawn.declared())
}

/// The knockout alone, after a shape whose last stage is of tables with these numbers of teams.
pub fn knockout_after(
    shape: Shape,
    sizes: &[usize],
    format: &Format,
    last: Numbering,
) -> Result<Drawn> {
    let mut drawn = Drawn { shape, last, ..Drawn::default() };
    drawn.knockouts_from(sizes, format)?;
    Ok(drawn.declared())
}

/// Gives each side that waits for a slot the words that stand in for its team.
pub(super) fn label_slots(shape: &Shape, matches: &mut [Match]) {
    let placings = shape.placings();
    for game in matches {
        let Some((_, fixture)) = placings.get(&game.id) else { continue };
        for side in Side::BOTH {
            if let Some(words) = shape.slot_in_words(&fixture.slots[side], true) {
                (game.teams[side], game.placeholders[side]) =
                    (Name::default(), Some(Name::known(words)));
            }
        }
    }
}

pub fn refuse_size(teams: usize) -> Result<()> {
    match teams {
        2..=DRAW_TEAMS => Ok(()),
        _ => Err(Error::new(format!("a draw takes from 2 to {} teams", grouped(DRAW_TEAMS)))
            .hint(Remedy::ListTeams)),
    }
}

fn round_name(seats: usize) -> String {
    match seats {
        2 => FINAL.into(),
        4 => SEMI_FINALS.into(),
        8 => QUARTER_FINALS.into(),
        _ => format!("round of {seats}"),
    }
}

/// What a knockout round leads to.
#[derive(Clone, Copy, PartialEq)]
enum RoundDestination {
    Main,
    Plate,
    /// This place, and those below it.
    Place(usize),
}

impl RoundDestination {
    fn round_name(self, round: &[Option<Entrant>]) -> String {
        let place = |number: usize| ordinal(number as u64);
        match (self, round.iter().flatten().count()) {
            (Self::Main, _) => round_name(round.len()),
            (Self::Plate, _) => format!("Plate {}", round_name(round.len())),
            (Self::Place(3), 2) => THIRD_PLACE.into(),
            (Self::Place(best), 2) => format!("{} place", place(best)),
            (Self::Place(best), teams) => {
                format!("{}-{} place", place(best), place(best + teams - 1))
            }
        }
    }
}

/// Teams that are left with a run of places to play for.
#[derive(Default)]
struct Rivals {
    best_place: usize,
    /// Best first.
    seeds: Vec<Seed<Entrant>>,
}

impl Rivals {
    fn of_losers(best_place: usize, losers: Vec<Entrant>) -> Self {
        let seed = |entrant| Seed { entrant, tier: 0, group: None };
        Self { best_place, seeds: losers.into_iter().map(seed).collect() }
    }

    fn last_place(&self) -> usize {
        self.best_place + self.seeds.len() - 1
    }
}

impl Drawn {
    fn declared(mut self) -> Self {
        self.shape.stages.iter_mut().for_each(Stage::declare);
        label_slots(&self.shape, &mut self.matches);
        self
    }

    fn add(
        &mut self,
        sides: Sides<Entrant>,
        phase: &Phase,
        listing: Listing,
        role: Role,
    ) -> Fixture {
        let Numbering { id, number } = self.last.next();
        let listing = Listing { number: Some(number), ..listing };
        let mut game = Match { id, phase: phase.clone(), listing, ..Match::default() };
        let mut fixture = Fixture::new(id, role);
        for side in Side::BOTH {
            match sides[side].clone() {
                Entrant::Team(team) => game.teams[side] = team,
                Entrant::ToBeDecided(label) => {
                    (game.placeholders[side], fixture.slots[side]) = (Some(label), Slot::Unknown)
                }
                Entrant::From(slot) => fixture.slots[side] = slot,
            }
        }
        self.matches.push(game);
        fixture
    }

    fn tables(&mut self, pools: &[(Option<Name>, Vec<Entrant>)], format: &Format) -> Result<()> {
        if pools.iter().any(|(_, teams)| teams.len() > SCHEDULE_TEAMS) {
            return Err(Error::new(format!("a table takes at most {SCHEDULE_TEAMS} teams"))
                .hint("draw more groups"));
        }
        let group = |(name, _): &(Option<Name>, _)| Group {
            label: Label::of(name.clone()),
            ..Group::default()
        };
        let mut groups: Vec<Group> = pools.iter().map(group).collect();
        let rounds: Vec<_> =
            pools.iter().map(|(_, teams)| round_robin::rounds(teams.len(), format.legs)).collect();
        for round in 0..rounds.iter().map(Vec::len).max().unwrap_or(0) {
            let listing = Listing { round: Some(round as u16 + 1), ..Listing::default() };
            for (((name, teams), rounds), group) in pools.iter().zip(&rounds).zip(&mut groups) {
                let phase = Phase::new(None, name.clone());
                for &(home, away) in rounds.get(round).into_iter().flatten() {
                    let sides = Sides::new(home, away).map(|seed| teams[seed].clone());
                    group.fixtures.push(self.add(sides, &phase, listing.clone(), Role::Table));
                }
            }
        }
        let mut stage = Stage::named(Phase::new(None, pools[0].0.clone()).stage, 0);
        stage.format = StageFormat::Groups(Groups { groups, ..Groups::default() });
        stage.set_decider((pools.len() == 1).then_some(0), Title::default());
        self.shape.stages.push(stage);
        Ok(())
    }

    /// From the last stage so far, whose groups are of these sizes.
    fn knockouts_from(&mut self, sizes: &[usize], format: &Format) -> Result<()> {
        let places = format.places.ok_or_else(|| {
            Error::usage("a knockout needs to know how many go through")
                .hint(Remedy::GiveAdvance)
                .in_field("advance")
        })?;
        refuse_places(sizes, places)?;
        let stage = self.shape.stages.len() - 1;
        let tables = &mut self.shape.stages[stage];
        tables.set_decider(None, Title::default());
        tables.consolation = false;
        if let StageFormat::Groups(groups) = &mut tables.format {
            groups.qualification = Some(places);
        }
        let (mut through, mut out) = (Vec::new(), Vec::new());
        for rank in 1..=sizes.iter().copied().max().unwrap_or(0) as u16 {
            let having = (0..sizes.len()).filter(|&group| sizes[group] >= rank.into());
            for (group, seat) in having.zip(1..) {
                let (slot, group, is_through) =
                    if places.best_next > 0 && rank == places.per_group + 1 {
                        (
                            Slot::BestNext { stage, seat: Seat::Apart(seat) },
                            None,
                            seat <= places.best_next,
                        )
                    } else {
                        (Slot::Place { stage, group, rank }, Some(group), rank <= places.per_group)
                    };
                let seed = Seed { entrant: Entrant::From(slot), tier: rank.into(), group };
                if is_through { &mut through } else { &mut out }.push(seed);
            }
        }
        let mut best_place = through.len() + 1;
        let mut knocked_out = self.main_knockout(through, format);
        let mut for_plate = Rivals { best_place, seeds: Vec::new() };
        if format.plate {
            for_plate.seeds = out;
        } else {
            // The thirds of the groups play each other, and so do the fourths.
            for tier in out.chunk_by(|a, b| a.tier == b.tier) {
                knocked_out.push(Rivals { best_place, seeds: tier.to_vec() });
                best_place += tier.len();
            }
        }
        self.after_knockout(knocked_out, for_plate, format);
        Ok(())
    }

    /// Returns the losers of each round from the first, but for those with a match for third place.
    fn main_knockout(&mut self, seeds: Vec<Seed<Entrant>>, format: &Format) -> Vec<Rivals> {
        let teams = seeds.len();
        let (mut round, mut out) = (bracket::seat(seeds), Vec::new());
        while round.len() > 1 {
            let (seats, legs) =
                (round.len(), if round.len() > 2 { format.knockout_legs } else { 1 });
            let losers = self.knockout_round(RoundDestination::Main, &mut round, legs);
            let losers = Rivals::of_losers(round.len() + 1, losers);
            let is_for_third =
                format.third_place || format.rank_all && !(format.plate && teams == 4);
            if seats == 4 && is_for_third && teams >= 4 {
                self.play_off(RoundDestination::Place(3), losers, format);
            } else {
                out.push(losers);
            }
        }
        if format.third_place && !format.rank_all && teams < 4 {
            self.notices.push(Planning::NoThirdPlace { teams });
        }
        out
    }

    /// The placement matches and the plate, if the format has them.
    fn after_knockout(&mut self, out: Vec<Rivals>, for_plate: Rivals, format: &Format) {
        self.play_for_places(out, format);
        if format.plate && for_plate.seeds.len() < 2 {
            self.notices.push(Planning::NoPlate { teams: for_plate.seeds.len() });
        } else if format.plate {
            self.play_off(RoundDestination::Plate, for_plate, format);
        }
    }

    fn play_for_places(&mut self, mut sets: Vec<Rivals>, format: &Format) {
        if format.rank_all {
            sets.order_by_key(|set| set.best_place);
            for set in sets {
                self.play_off(RoundDestination::Place(set.best_place), set, format);
            }
        }
    }

    /// A knockout of single matches off the main road, whose losers may play on in their turn.
    fn play_off(
        &mut self,
        road: RoundDestination,
        Rivals { best_place, seeds }: Rivals,
        format: &Format,
    ) {
        // The losers of neighbouring ties meet, as their winners do, unless some need a bye.
        let are_paired = road != RoundDestination::Plate
            && seeds.len().is_power_of_two()
            && seeds.iter().all(|seed| matches!(seed.entrant, Entrant::From(Slot::Loser(_))));
        let mut round = match are_paired {
            true => seeds.into_iter().map(|seed| Some(seed.entrant)).collect(),
            false => bracket::seat(seeds),
        };
        let mut out = Vec::new();
        while round.len() > 1 {
            let losers = self.knockout_round(road, &mut round, 1);
            out.push(Rivals::of_losers(best_place + round.len(), losers));
        }
        self.play_for_places(out, format);
    }

    /// Makes `round` into the next one, and returns its losers.
    fn knockout_round(
        &mut self,
        road: RoundDestination,
        round: &mut Vec<Option<Entrant>>,
        legs: u8,
    ) -> Vec<Entrant> {
        let name = road.round_name(round);
        let has_title =
            round.len() == 2 && matches!(road, RoundDestination::Main | RoundDestination::Plate);
        let phase = Phase { stage: Some(Name::known(name)), ..Phase::default() };
        let pairs: Vec<_> =
            round.chunks(2).map(|pair| Sides::new(pair[0].clone(), pair[1].clone())).collect();
        let meetings: Vec<Sides<Entrant>> =
            pairs.iter().filter_map(|pair| pair.clone().zip()).collect();
        let mut ties = vec![Tie { legs, ..Tie::default() }; meetings.len()];
        // The better seed has the deciding leg at home.
        for leg in [Leg::First, Leg::Second].into_iter().skip(usize::from(legs == 1)) {
            let listing = Listing { leg: (legs > 1).then_some(leg), ..Listing::default() };
            for (tie, sides) in ties.iter_mut().zip(&meetings) {
                let sides = sides.clone().swapped_if(leg == Leg::First);
                tie.fixtures.push(self.add(sides, &phase, listing.clone(), Role::Leg));
            }
        }

        let at = |tie| TieRef { stage: self.shape.stages.len(), tie };
        let losers = (0..ties.len()).map(|tie| Entrant::From(Slot::Loser(at(tie)))).collect();
        let mut winners = (0..ties.len()).map(|tie| Entrant::From(Slot::Winner(at(tie))));
        let goes_on = |pair: Sides<Option<Entrant>>| match (pair.home, pair.away) {
            (Some(_), Some(_)) => winners.next(),
            (home, away) => home.or(away),
        };
        *round = pairs.into_iter().map(goes_on).collect();

        let mut stage = Stage::named(phase.stage, 0);
        stage.format = StageFormat::Knockout(Knockout { ties, legs, away_goals: false });
        stage.consolation = road != RoundDestination::Main;
        stage.set_decider(has_title.then_some(0), Title::default());
        self.shape.stages.push(stage);
        losers
    }
}

fn refuse_places(
    sizes: &[usize],
    Qualification { per_group, best_next }: Qualification,
) -> Result<()> {
    let smallest = sizes.iter().copied().min().unwrap_or(0);
    let next_placed = sizes.iter().filter(|&&size| size > per_group.into()).count();
    let through = sizes.len() * usize::from(per_group) + usize::from(best_next);
    if usize::from(per_group) > smallest {
        Err(Error::new(format!(
            "{per_group} cannot go through from a table of {}",
            count(smallest, "team")
        ))
        .hint(format!("let at most {smallest} advance"))
        .in_field("advance"))
    } else if usize::from(best_next) > next_placed {
        Err(Error::new(format!("the best {best_next} of the next-placed teams cannot go through, as there are {next_placed}"))
            .hint("ask for fewer of them").in_field("best_next"))
    } else if through < 2 {
        Err(Error::new(format!("a knockout needs two teams, and {through} would go through"))
            .hint("let more advance")
            .in_field("advance"))
    } else {
        Ok(())
    }
}
