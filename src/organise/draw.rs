//! From a list of teams and a format to every match of a competition.

use super::bracket::{self, Seed};
use super::round_robin;
use crate::error::{Error, Result};
use crate::limits::{DRAW_GROUPS, DRAW_TEAMS, SCHEDULE_TEAMS};
use crate::model::placeholder::{Feeder, Placeholder};
use crate::model::shape::{Choices, Stage, StageKind, Stake};
use crate::model::stage::{FINAL, QUARTER_FINALS, SEMI_FINALS, THIRD_PLACE};
use crate::model::*;
use crate::notice::Planning;
use crate::remedy::Remedy;
use crate::text::prose::{count, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    League,
    Groups(u16),
    Knockout,
}

#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub opening: Opening,
    /// How many times the teams of a table meet.
    pub legs: u8,
    /// Who goes from the tables into a knockout, if there is to be one.
    pub places: Option<Qualification>,
    pub knockout_legs: u8,
    pub third_place: bool,
    pub plate: bool,
}

/// A table that a knockout is drawn from.
pub struct Pool {
    /// `None` for a league.
    pub name: Option<Name>,
    pub size: usize,
}

#[derive(Debug, Default)]
pub struct Drawn {
    pub matches: Vec<Match>,
    /// In order, with no matches: only what has been chosen for each.
    pub stages: Vec<Stage>,
    /// What was asked for and has no room.
    pub notices: Vec<Planning>,
    /// The matches are numbered on from this.
    last_number: u32,
}

#[derive(Clone, Debug)]
enum Entrant {
    Team(Name),
    Slot(Placeholder),
}

/// `teams` are in seed order.
pub fn draw(teams: &[Name], format: &Format, last_number: u32) -> Result<Drawn> {
    refuse_size(teams.len())?;
    let mut drawn = Drawn { last_number, ..Drawn::default() };
    let groups = match format.opening {
        Opening::League => vec![(None, teams.to_vec())],
        Opening::Groups(groups) => snake(teams, groups)?,
        Opening::Knockout => {
            let seed = |(tier, team): (usize, &Name)| Seed {
                entrant: Entrant::Team(team.clone()),
                tier,
                group: None,
            };
            let first_losers =
                drawn.main_knockout(teams.iter().enumerate().map(seed).collect(), format);
            let seeds =
                first_losers.into_iter().map(|entrant| Seed { entrant, tier: 0, group: None });
            drawn.plate(seeds.collect(), format);
            return Ok(drawn);
        }
    };
    drawn.tables(&groups, format)?;
    if format.places.is_some() || format.third_place || format.plate || format.knockout_legs > 1 {
        let pool = |(name, teams): (_, Vec<Name>)| Pool { name, size: teams.len() };
        drawn.knockouts_from(&groups.into_iter().map(pool).collect::<Vec<_>>(), format)?;
    }
    Ok(drawn)
}

/// The knockout alone, after tables that exist.
pub fn knockout_after(pools: &[Pool], format: &Format, last_number: u32) -> Result<Drawn> {
    let mut drawn = Drawn { last_number, ..Drawn::default() };
    drawn.knockouts_from(pools, format)?;
    Ok(drawn)
}

pub fn refuse_size(teams: usize) -> Result<()> {
    match teams {
        2..=DRAW_TEAMS => Ok(()),
        _ => Err(Error::new(format!("a draw takes from 2 to {} teams", grouped(DRAW_TEAMS)))
            .hint(Remedy::ListTeams)),
    }
}

/// Deals the seeds out along the groups and back again.
fn snake(teams: &[Name], groups: u16) -> Result<Vec<(Option<Name>, Vec<Name>)>> {
    let most = (teams.len() / 2).min(DRAW_GROUPS.into());
    let groups = usize::from(groups);
    if !(1..=most).contains(&groups) {
        return Err(Error::new(format!(
            "{} cannot make {}",
            count(teams.len(), "team"),
            count(groups, "group")
        ))
        .hint(format!(
            "a group needs two teams, and there are at most {DRAW_GROUPS}: use up to {most}"
        )));
    }
    let name = |index: usize| match groups {
        ..=26 => format!("Group {}", char::from(b'A' + index as u8)),
        _ => format!("Group {}", index + 1),
    };
    let mut all: Vec<_> =
        (0..groups).map(|index| (Some(Name::known(name(index))), vec![])).collect();
    for (team, index) in teams.iter().zip((0..groups).chain((0..groups).rev()).cycle()) {
        all[index].1.push(team.clone());
    }
    Ok(all)
}

fn round_name(seats: usize) -> String {
    match seats {
        2 => FINAL.into(),
        4 => SEMI_FINALS.into(),
        8 => QUARTER_FINALS.into(),
        _ => format!("round of {seats}"),
    }
}

impl Drawn {
    fn add(&mut self, sides: Sides<Entrant>, phase: &Phase, listing: Listing) {
        self.last_number += 1;
        let listing = Listing { number: Some(self.last_number), ..listing };
        let mut game = Match { phase: phase.clone(), listing, ..Match::default() };
        for side in Side::BOTH {
            match &sides[side] {
                Entrant::Team(team) => game.teams[side] = team.clone(),
                Entrant::Slot(slot) => {
                    game.placeholders[side] = Some(Name::known(slot.to_string()))
                }
            }
        }
        self.matches.push(game);
    }

    /// A stage keeps its place whatever dates its matches are given.
    fn open_stage(&mut self, name: Option<Name>, chosen: Choices) {
        self.stages
            .push(Stage { chosen: Choices { placed: true, ..chosen }, ..Stage::named(name, 0) });
    }

    fn tables(&mut self, groups: &[(Option<Name>, Vec<Name>)], format: &Format) -> Result<()> {
        if groups.iter().any(|(_, teams)| teams.len() > SCHEDULE_TEAMS) {
            return Err(Error::new(format!("a table takes at most {SCHEDULE_TEAMS} teams"))
                .hint("draw more groups"));
        }
        let is_whole_competition = groups.len() == 1 && format.places.is_none();
        self.open_stage(
            Phase::new(None, groups[0].0.clone()).stage,
            Choices {
                kind: Some(StageKind::Table),
                qualification: format.places,
                title: is_whole_competition.then_some(Stake::Main),
                ..Choices::default()
            },
        );
        let rounds: Vec<_> =
            groups.iter().map(|(_, teams)| round_robin::rounds(teams.len(), format.legs)).collect();
        for round in 0..rounds.iter().map(Vec::len).max().unwrap_or(0) {
            let listing = Listing { round: Some(round as u16 + 1), ..Listing::default() };
            for ((name, teams), rounds) in groups.iter().zip(&rounds) {
                let phase = Phase::new(None, name.clone());
                for &(home, away) in rounds.get(round).into_iter().flatten() {
                    let sides =
                        Sides::new(home, away).map(|seed| Entrant::Team(teams[seed].clone()));
                    self.add(sides, &phase, listing.clone());
                }
            }
        }
        Ok(())
    }

    fn knockouts_from(&mut self, pools: &[Pool], format: &Format) -> Result<()> {
        let places = format.places.ok_or_else(|| {
            Error::usage("a knockout needs to know how many go through").hint(Remedy::GiveAdvance)
        })?;
        refuse_places(pools, places)?;
        let (mut through, mut out) = (Vec::new(), Vec::new());
        for rank in 1..=pools.iter().map(|pool| pool.size).max().unwrap_or(0) as u16 {
            let having = pools.iter().enumerate().filter(|(_, pool)| pool.size >= rank.into());
            for ((group, pool), seat) in having.zip(1..) {
                let (slot, group, is_through) =
                    if places.best_next > 0 && rank == places.per_group + 1 {
                        (
                            Placeholder::Best { rank, seat, kept_apart: true },
                            None,
                            seat <= places.best_next,
                        )
                    } else {
                        (
                            Placeholder::Place { group: pool.name.clone(), rank },
                            Some(group),
                            rank <= places.per_group,
                        )
                    };
                let seed = Seed { entrant: Entrant::Slot(slot), tier: rank.into(), group };
                if is_through { &mut through } else { &mut out }.push(seed);
            }
        }
        self.main_knockout(through, format);
        self.plate(out, format);
        Ok(())
    }

    /// Returns the losers of its first round, unless they have a match for third place.
    fn main_knockout(&mut self, seeds: Vec<Seed<Entrant>>, format: &Format) -> Vec<Entrant> {
        let teams = seeds.len();
        let (mut round, mut first_losers) = (bracket::seat(seeds), None);
        while round.len() > 1 {
            let (seats, legs) =
                (round.len(), if round.len() > 2 { format.knockout_legs } else { 1 });
            let mut losers = self.knockout_round(&round_name(seats), &mut round, legs);
            if seats == 4 && format.third_place && teams >= 4 {
                self.knockout_round(THIRD_PLACE, &mut losers.drain(..).map(Some).collect(), 1);
            }
            first_losers.get_or_insert(losers);
        }
        if format.third_place && teams < 4 {
            self.notices.push(Planning::NoThirdPlace { teams });
        }
        first_losers.unwrap_or_default()
    }

    fn plate(&mut self, seeds: Vec<Seed<Entrant>>, format: &Format) {
        if format.plate && seeds.len() < 2 {
            self.notices.push(Planning::NoPlate { teams: seeds.len() });
        } else if format.plate {
            let mut round = bracket::seat(seeds);
            while round.len() > 1 {
                self.knockout_round(&format!("Plate {}", round_name(round.len())), &mut round, 1);
            }
        }
    }

    /// Makes `round` into the next one, and returns its losers.
    fn knockout_round(
        &mut self,
        name: &str,
        round: &mut Vec<Option<Entrant>>,
        legs: u8,
    ) -> Vec<Entrant> {
        let phase = Phase { stage: Some(Name::known(name)), ..Phase::default() };
        let kind = Some(StageKind::Knockout);
        self.open_stage(
            phase.stage.clone(),
            Choices { kind, legs: Some(legs), ..Choices::default() },
        );
        let pairs: Vec<_> =
            round.chunks(2).map(|pair| Sides::new(pair[0].clone(), pair[1].clone())).collect();
        let of_leg = |leg| Listing { leg: Some(leg).filter(|_| legs > 1), ..Listing::default() };
        // The better seed has the deciding leg at home.
        for tie in pairs.iter().filter_map(|pair| pair.clone().zip()).filter(|_| legs > 1) {
            self.add(tie.swapped_if(true), &phase, of_leg(Leg::First));
        }
        let mut losers = Vec::new();
        let mut winner = |pair: Sides<Option<Entrant>>| {
            let Some(tie) = pair.clone().zip() else { return pair.home.or(pair.away) };
            self.add(tie, &phase, of_leg(Leg::Second));
            losers.push(Entrant::Slot(Placeholder::Loser(Feeder::Match(self.last_number))));
            Some(Entrant::Slot(Placeholder::Winner(Feeder::Match(self.last_number))))
        };
        *round = pairs.into_iter().map(&mut winner).collect();
        losers
    }
}

fn refuse_places(
    pools: &[Pool],
    Qualification { per_group, best_next }: Qualification,
) -> Result<()> {
    let smallest = pools.iter().map(|pool| pool.size).min().unwrap_or(0);
    let next_placed = pools.iter().filter(|pool| pool.size > per_group.into()).count();
    let through = pools.len() * usize::from(per_group) + usize::from(best_next);
    if usize::from(per_group) > smallest {
        Err(Error::new(format!(
            "{per_group} cannot go through from a table of {}",
            count(smallest, "team")
        ))
        .hint(format!("let at most {smallest} advance")))
    } else if usize::from(best_next) > next_placed {
        Err(Error::new(format!("the best {best_next} of the next-placed teams cannot go through, as there are {next_placed}"))
            .hint("ask for fewer of them"))
    } else if through < 2 {
        Err(Error::new(format!("a knockout needs two teams, and {through} would go through"))
            .hint("let more advance"))
    } else {
        Ok(())
    }
}
