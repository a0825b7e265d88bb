//! Round-robin schedules.

use std::collections::BTreeSet;

use super::entrants::listed_sides;
use super::stages;
use crate::app::record::fixtures::number_feeder;
use crate::app::record::matches;
use crate::app::{App, NewNames};
use crate::error::{Error, Result};
use crate::limits::SCHEDULE_TEAMS;
use crate::model::placeholder::{Placeholder, is_to_be_decided};
use crate::model::stage::same_name;
use crate::model::{Listing, Match, MatchKind, Name, Phase, Side, Sides, Tournament};
use crate::notice::Planning;
use crate::organise::round_robin;
use crate::present::matches::{MatchView, Viewer};
use crate::remedy::Remedy;
use crate::text::spelling::keyword;

pub struct Schedule {
    pub teams: Vec<Name>,
    pub phase: Phase,
    pub legs: u8,
    pub new_names: NewNames,
}

/// Adds the fixtures that the tournament does not have yet, so a late team can join.
pub(in crate::app) fn schedule(
    app: &mut App,
    tournament: &str,
    mut plan: Schedule,
) -> Result<Vec<MatchView>> {
    let tournament = app.find_tournament(tournament)?;
    let known = app.load_one(tournament.clone(), &[])?;
    if plan.teams.len() == 1 {
        add_opponents(&known, &mut plan);
    }
    if !(2..=SCHEDULE_TEAMS).contains(&plan.teams.len()) {
        return Err(Error::new(format!("a round robin takes from 2 to {SCHEDULE_TEAMS} teams"))
            .hint(Remedy::ListTeams)
            .hint("a new team can be listed alone, with the group that it joins"));
    }
    let phase = Phase { kind: Some(MatchKind::Table), ..known.shape.as_written(plan.phase) };
    let own_teams = known.teams();
    let is_slot = |name: &Name| {
        plan.new_names == NewNames::Checked
            && own_teams.iter().all(|team| team.key() != name.key())
            && names_a_slot(name, &known, &phase)
    };
    let sides = listed_sides(app, &tournament, &plan.teams, &is_slot, plan.new_names)?;
    for slot in sides.iter().filter(|side| side.is_slot) {
        number_feeder(app, &known, &slot.name)?;
    }
    let teams: Vec<Name> = sides.iter().map(|side| side.name.clone()).collect();
    let placings = known.shape.placings();
    let mut existing = foldhash::HashMap::<(Name, Name), usize>::default();
    for game in &known.matches {
        let Some((placing, _)) =
            placings.get(&game.id).filter(|(placing, _)| placing.kind != MatchKind::PlayOff)
        else {
            continue;
        };
        let as_listed =
            |side: Side| game.placeholders[side].as_ref().filter(|slot| teams.contains(slot));
        let Sides { home, away } = Sides::each(|side| as_listed(side).unwrap_or(&game.teams[side]));
        if game.phase.same_place(&phase) {
            *existing.entry((home.clone(), away.clone())).or_default() += 1;
        } else if let Some(team) = teams.iter().find(|team| [home, away].contains(team))
            && same_name(game.phase.stage.as_ref(), phase.stage.as_ref())
            && placing.kind == MatchKind::Table
        {
            return Err(Error::new(format!("{team} already plays in {}", placing.label()))
                .hint(Remedy::NameLaterStage));
        }
    }
    // Two teams that meet in a "final" play a tie, and not a league.
    let is_table = teams.len() > 2 || phase.stage.is_none() || phase.group.is_some();
    let phase = Phase { kind: phase.kind.filter(|_| is_table), ..phase };
    let last_round = known
        .matches
        .iter()
        .filter(|game| game.phase.same_place(&phase))
        .filter_map(|game| game.listing.round)
        .max();
    let rounds = round_robin::rounds(teams.len(), plan.legs).into_iter().enumerate();
    let mut wanted: Vec<_> = rounds
        .flat_map(|(round, pairs)| pairs.into_iter().map(move |pair| (round, pair)))
        .collect();
    let mut is_stored = |home: usize, away: usize| {
        let left = existing.get_mut(&(teams[home].clone(), teams[away].clone()));
        left.filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    };
    // A stored match stands for the leg at its own ground first, so the return leg is at the other.
    wanted.retain(|&(_, (home, away))| !is_stored(home, away));
    wanted.retain(|&(_, (home, away))| !is_stored(away, home));
    let name_if =
        |seed: usize, is_slot| (sides[seed].is_slot == is_slot).then(|| teams[seed].clone());
    let mut games: Vec<Match> = Vec::new();
    for (round, pairs) in (last_round.unwrap_or(0).saturating_add(1)..=u16::MAX)
        .zip(wanted.chunk_by(|a, b| a.0 == b.0))
    {
        games.extend(pairs.iter().map(|&(_, (home, away))| Match {
            teams: Sides::new(home, away).map(|seed| name_if(seed, false).unwrap_or_default()),
            placeholders: Sides::new(home, away).map(|seed| name_if(seed, true)),
            phase: phase.clone(),
            listing: Listing { round: Some(round), ..Listing::default() },
            ..Match::default()
        }));
    }
    if games.is_empty() {
        return Err(Error::new("all those matches are already scheduled").hint(Remedy::RaiseLegs));
    }
    let is_of_this_table = |game: &Match| game.phase.same_place(&phase);
    if known.matches.iter().any(is_of_this_table)
        && known.matches.iter().any(|game| !game.has_both_teams())
    {
        app.notices.push(Planning::KnockoutStands { tournament: tournament.slug.clone() });
    }
    let created = matches::create_all(app, &tournament, games)?;
    if is_table {
        stages::mark_scheduled(app, tournament.id, phase.stage.as_ref())?;
    }
    let tournament = app.reshape_one(tournament.id)?.tournament;
    stages::note_changes(app, &known.shape, &tournament.shape);
    let viewer = Viewer::of(&tournament);
    let new = tournament.all_matches().filter(|game| game.id >= created[0].game.id);
    Ok(new.map(|game| viewer.view(game.clone())).collect())
}

/// A newcomer that is listed alone is a late entry, and meets the teams of its table as often as they
/// meet each other.
fn add_opponents(known: &Tournament, plan: &mut Schedule) {
    let (phase, placings) = (known.shape.as_written(plan.phase.clone()), known.shape.placings());
    let is_in_table = |game: &&Match| {
        game.phase.same_place(&phase)
            && placings.get(&game.id).is_some_and(|(placing, _)| placing.kind == MatchKind::Table)
    };
    let games: Vec<&Match> = known.matches.iter().filter(is_in_table).collect();
    let pairs: BTreeSet<BTreeSet<&Name>> =
        games.iter().map(|game| game.known_teams().collect()).collect();
    let meetings = games.len() / pairs.len().max(1);
    let mut opponents: BTreeSet<&Name> = pairs.into_iter().flatten().collect();
    if opponents.iter().any(|team| team.key() == plan.teams[0].key()) {
        return;
    }
    opponents.retain(|team| known.withdrawal_of(team).is_none());
    plan.legs = plan.legs.max(meetings.min(8) as u8);
    plan.teams.splice(..0, opponents.into_iter().cloned());
}

/// `Winner A` is always a slot. `1A` may be a school class, so it needs an earlier Group A.
fn names_a_slot(name: &Name, known: &Tournament, phase: &Phase) -> bool {
    let earlier = || {
        let stages = known.shape.stages.iter();
        stages.filter(|stage| !same_name(stage.label.written.as_ref(), phase.stage.as_ref()))
    };
    let is_group = |name: &Name| {
        earlier().flat_map(|stage| stage.groups()).any(|group| group.label.is_group(name))
    };
    let is_spelt_out = ["winner", "runner", "loser", "ganador", "perdedor"]
        .iter()
        .any(|word| keyword(name).starts_with(word));
    match Placeholder::read(name, &is_group) {
        None | Some(Placeholder::Bye) => false,
        Some(Placeholder::Unknown) => is_to_be_decided(name),
        Some(_) if is_spelt_out => true,
        Some(Placeholder::Place { group: Some(group), .. }) => is_group(&group),
        Some(_) => earlier().next().is_some(),
    }
}
