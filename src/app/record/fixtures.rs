//! How a match that is being added stands to the fixtures that are stored.

use super::matches::save;
use crate::app::App;
use crate::error::{Error, Result};
use crate::import::placeholders::{self, Context};
use crate::import::slots::is_open;
use crate::model::placeholder::named_match;
use crate::model::shape::Slot;
use crate::model::*;
use crate::notice::Recording;
use crate::remedy::Remedy;

/// Whether a match that is being added is one that has slots and is stored already: the result of
/// one whose slots are filled, or the teams of one that is `TBD` or waits for a match that is gone.
pub fn stands_in_for(open: &Match, new: &Match, tournament: &Tournament) -> bool {
    let is_same_round = |game: &Match| game.phase.same_place(&new.phase);
    let is_other_leg = new.listing.leg.is_some()
        && new.listing.leg != open.listing.leg
        && new.listing.leg != Some(Leg::First);
    if !is_open(open) || new.has_placeholder() || !is_same_round(open) || is_other_leg {
        return false;
    }
    if open.has_both_teams() {
        return open.teams == new.teams && new.has_begun();
    }
    let Some(fixture) = tournament.shape.fixtures().find(|fixture| fixture.game == open.id) else {
        return false;
    };
    let fits = |side: Side| match (open.team(side), &fixture.slots[side]) {
        (None, Slot::Unknown) => true,
        (None, &(Slot::Winner(tie) | Slot::Loser(tie))) => {
            tournament.shape.tie(tie).is_none_or(|tie| tie.fixtures.is_empty())
        }
        (team, _) => team == new.team(side),
    };
    let have_met =
        |game: &Match| is_same_round(game) && game.teams.unordered() == new.teams.unordered();
    Side::BOTH.into_iter().all(fits) && !tournament.matches.iter().any(have_met)
}

/// Takes `Winner A` and the like for slots.
pub fn recognise_slots(app: &mut App, tournament: &Tournament, game: &mut Match) -> Result<()> {
    let mut context = Context::default();
    for other in &tournament.matches {
        context.add_match(other);
        other.known_teams().for_each(|team| context.add_team(team));
    }
    if placeholders::recognise(&mut [game], context) == [true] {
        return Err(Error::new("a bye is not a match").hint(Remedy::ConfirmTeamCalledBye));
    }
    for placeholder in game.placeholders.both().into_iter().flatten() {
        number_feeder(app, tournament, placeholder)?;
    }
    Ok(())
}

/// A typed `W7` means the match with id 7, unless the tournament has numbers of its own.
pub fn number_feeder(app: &mut App, tournament: &Tournament, placeholder: &Name) -> Result<()> {
    let Some((number, _)) = named_match(placeholder) else { return Ok(()) };
    if tournament.matches.iter().any(|other| other.listing.number == Some(number)) {
        return Ok(());
    }
    let id = MatchId(number.into());
    if !tournament.matches.iter().any(|other| other.id == id && other.listing.number.is_none()) {
        return Err(Error::not_found(format!(
            "{} has no match {number} to wait for",
            tournament.info.slug
        ))
        .hint(Remedy::SeeMatchIds));
    }
    let (_, feeder) = app.find_match(id)?;
    let mut numbered = feeder.game.clone();
    numbered.listing.number = Some(number);
    save(app, &feeder, &numbered)
}

/// A result that is added beside its own fixture would count the pair's match twice.
pub fn refuse_result_beside_fixture(
    app: &mut App,
    tournament: &Tournament,
    new: &Match,
) -> Result<()> {
    let Some(score) = new.result().filter(|_| new.status != Status::InPlay) else { return Ok(()) };
    let differ = |one: Option<u16>, other: Option<u16>| one.zip(other).is_some_and(|(a, b)| a != b);
    let waits = |game: &&Match| {
        game.status.is_pending()
            && game.teams.unordered() == new.teams.unordered()
            && (game.phase.same_place(&new.phase)
                || new.phase == Phase::default()
                || game.phase.is_other_group(&new.phase))
            && !differ(game.listing.round, new.listing.round)
            && (new.listing.leg.is_none() || new.listing.leg == game.listing.leg)
    };
    let is_another_day = |game: &Match| game.date.zip(new.date).is_some_and(|(a, b)| a != b);
    let waiting = tournament.matches.iter().filter(waits);
    match waiting.min_by_key(|game| (game.teams != new.teams, is_another_day(game))) {
        None => Ok(()),
        // This may be the match that it was put off to, or the return match of a league.
        Some(fixture)
            if fixture.status == Status::Postponed
                || fixture.teams != new.teams && is_another_day(fixture) =>
        {
            app.notices.push(Recording::OtherFixtureWaits { fixture: fixture.clone().into() });
            Ok(())
        }
        Some(fixture) => {
            let (game, teams) = (fixture.id, fixture.pairing());
            let score = score.swapped_if(fixture.teams != new.teams).to_string();
            Err(Error::new(format!(
                "these teams have a fixture waiting for its result: match {game}, {teams}"
            ))
            .hint(Remedy::UseFixture { game, score })
            .hint(Remedy::ConfirmSecondMatch))
        }
    }
}

/// Warns of a team that is new to a match's group. Some leagues do play across their groups, and a
/// team may enter late, so it is not refused.
pub fn warn_of_second_group(app: &mut App, tournament: &Tournament, new: &Match) {
    let stage = tournament.shape.position_of(new.phase.stage.as_ref(), 0);
    let is_drawn = stage.is_some_and(|index| !tournament.shape.stages[index].is_guessed())
        && tournament.matches.iter().any(|game| game.phase.same_place(&new.phase));
    for team in new.known_teams() {
        let mut phases = tournament
            .matches
            .iter()
            .filter(|game| game.teams.side_of(team).is_some())
            .map(|game| &game.phase);
        let is_new_here = !phases.clone().any(|phase| phase.same_place(&new.phase));
        let usual = phases.find(|phase| is_new_here && phase.is_other_group(&new.phase));
        if let Some(group) = usual.and_then(|phase| phase.group.clone()) {
            app.notices.push(Recording::SecondGroup { team: team.clone(), group });
        } else if let Some(group) = new.phase.group.clone().filter(|_| is_new_here && is_drawn) {
            app.notices.push(Recording::JoinsDrawnGroup { team: team.clone(), group });
        }
    }
}
