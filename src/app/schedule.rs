//! Round-robin schedules.

use super::matches::{self, MatchView};
use super::{App, NewNames};
use crate::error::{Error, Result};
use crate::limits::SCHEDULE_TEAMS;
use crate::model::{Match, Name, Phase, Sides};
use crate::store::matches::Which;
use crate::store::{self, Selection};

pub struct Schedule {
    pub teams: Vec<Name>,
    pub phase: Phase,
    pub legs: u8,
    pub new_names: NewNames,
}

/// Adds the fixtures that the tournament does not have yet, so a late team can join.
pub async fn schedule(app: &mut App, tournament: &str, plan: Schedule) -> Result<Vec<MatchView>> {
    if !(2..=SCHEDULE_TEAMS).contains(&plan.teams.len()) {
        return Err(Error::new(format!("a round robin takes from 2 to {SCHEDULE_TEAMS} teams"))
            .hint("list them with commas, as in --teams A,B,C,D"));
    }
    let tournament = app.find_tournament(tournament).await?;
    let here = Selection::one(tournament.id);
    let ids = app.teams_named(&plan.teams, &here, plan.new_names).await?;
    let teams: Vec<Name> = ids.into_iter().map(|id| app.teams.name(id)).collect();
    super::tournaments::refuse_repeats(&teams)?;

    let mut existing = foldhash::HashMap::<(Name, Name), usize>::default();
    for stored in store::matches::load(&mut app.db, &app.teams, Which::In(&here), &[]).await? {
        let (phase, Sides { home, away }) = (&stored.game.phase, &stored.game.teams);
        if *phase == plan.phase {
            *existing.entry((home.clone(), away.clone())).or_default() += 1;
        } else if let Some(team) = teams.iter().find(|team| [home, away].contains(team))
            && phase.stage == plan.phase.stage
            && phase.kind == plan.phase.kind
        {
            return Err(Error::new(format!("{team} already plays in {}", phase.label()))
                .hint("for a later group stage, name it with --stage"));
        }
    }
    let mut wanted = round_robin(teams.len(), plan.legs);
    let mut is_stored = |home: usize, away: usize| {
        let left = existing.get_mut(&(teams[home].clone(), teams[away].clone()));
        left.filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    };
    // A stored match stands for the leg at its own ground first, so the return leg is at the other.
    wanted.retain(|&(home, away)| !is_stored(home, away));
    wanted.retain(|&(home, away)| !is_stored(away, home));
    let fixture = |(home, away): (usize, usize)| Match {
        teams: Sides::new(teams[home].clone(), teams[away].clone()),
        phase: plan.phase.clone(),
        ..Match::default()
    };
    let games: Vec<Match> = wanted.into_iter().map(fixture).collect();
    if games.is_empty() {
        return Err(Error::new("all those matches are already scheduled")
            .hint("for return matches, raise --legs; `tracker match list` shows the schedule"));
    }
    let created = matches::create_all(app, &tournament, games).await?;
    Ok(created.into_iter().map(|stored| MatchView::new(&tournament.slug, stored.game)).collect())
}

/// Home and away, round by round, by the circle method: one seat stays while the others turn.
fn round_robin(teams: usize, legs: u8) -> Vec<(usize, usize)> {
    let turning = teams - 1 + teams % 2;
    let mut first_leg = Vec::new();
    for round in 0..turning {
        // With an odd number of teams the fixed seat is empty, and its opponent rests.
        if turning < teams {
            first_leg.push(if round % 2 == 0 { (round, turning) } else { (turning, round) });
        }
        for step in 1..=turning / 2 {
            let (one, other) = ((round + step) % turning, (round + turning - step) % turning);
            first_leg.push(if step % 2 == 0 { (one, other) } else { (other, one) });
        }
    }
    let leg = |leg: u8| {
        first_leg.iter().map(move |&(a, b)| if leg.is_multiple_of(2) { (a, b) } else { (b, a) })
    };
    (0..legs).flat_map(leg).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::round_robin;

    #[test]
    fn everyone_meets_once_a_leg_with_home_matches_shared_out() {
        for teams in 2..=13 {
            let both_legs: BTreeSet<_> = round_robin(teams, 2).into_iter().collect();
            assert_eq!(both_legs.len(), teams * (teams - 1));
            let leg = round_robin(teams, 1);
            for round in leg.chunks(teams / 2) {
                let playing: BTreeSet<_> = round.iter().flat_map(|&(a, b)| [a, b]).collect();
                assert_eq!(playing.len(), round.len() * 2);
            }
            for team in 0..teams {
                let at_home = leg.iter().filter(|(home, _)| *home == team).count();
                assert!((at_home * 2).abs_diff(teams - 1) <= 1, "{team} of {teams}");
            }
        }
    }
}
