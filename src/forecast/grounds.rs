//! Who is at home, where the record does not say.

use std::hash::Hash;

use foldhash::HashSet;

use crate::model::{Ground, Match, Side, Sides, TournamentInfo};
use crate::standings::{Plan, Team};

/// Of a tournament's matches, given by their teams and by whether they are in a named group. Finals
/// with groups, and a user's own cup, are at one venue unless some teams meet both ways round.
pub fn usual_ground<T: Hash + Eq + Copy>(
    info: &TournamentInfo,
    games: impl Iterator<Item = (Sides<T>, bool)>,
) -> Ground {
    let (mut pairs, mut has_groups, mut returns) = (HashSet::default(), false, 0);
    for (Sides { home, away }, is_in_group) in games {
        has_groups |= is_in_group;
        returns += usize::from(pairs.contains(&(away, home)));
        pairs.insert((home, away));
    }
    let is_home_and_away = returns * 4 > pairs.len() || info.imported && !has_groups;
    Ground::of_home_team_unless(info.is_of_nations() || !is_home_and_away)
}

/// The grounds of one tournament.
pub(super) struct Grounds {
    /// For each match of the first stage whose ground is on record: its teams, and that ground.
    recorded: Vec<Option<(Sides<Team>, Ground)>>,
    usual: Ground,
    is_host: Vec<bool>,
}

impl Grounds {
    pub fn of(plan: &Plan) -> Self {
        let tournament = plan.tournament;
        let teams = |game: &Match| Sides::each(|side| plan.team(game.team(side)?)).zip();
        // Only the first stage, as later ones would tell who got there.
        let stage_of = tournament.shape.stage_of_each_match();
        let is_opening = |game: &&Match| stage_of.get(&game.id).is_none_or(|&stage| stage == 0);
        let opening = || tournament.matches.iter().filter(is_opening);
        let recorded =
            |game: &Match| teams(game).zip(game.listing.ground).filter(|_| is_opening(&game));
        let is_at_one_venue = opening().any(|game| game.listing.ground == Some(Ground::Neutral));
        let listed = opening().filter_map(|game| Some((teams(game)?, game.phase.group.is_some())));
        let usual =
            if is_at_one_venue { Ground::Neutral } else { usual_ground(&tournament.info, listed) };
        let known_hosts = &tournament.rulings.hosts;
        let mut is_host: Vec<bool> =
            plan.teams().map(|team| known_hosts.contains(plan.name(team))).collect();
        for (teams, ground) in opening().filter_map(recorded) {
            let host = Side::BOTH.into_iter().find(|&side| ground.is_home_for(side));
            host.into_iter().for_each(|side| is_host[teams[side].index()] = true);
        }
        Self { recorded: tournament.matches.iter().map(recorded).collect(), usual, is_host }
    }

    /// For these teams, in the match in this place of the list.
    #[inline]
    pub fn at(&self, game: usize, teams: Sides<Team>) -> Ground {
        match self.recorded[game] {
            Some((listed, ground)) if listed == teams => ground,
            _ if self.usual == Ground::Home => Ground::Home,
            _ => Ground::at_finals(teams.map(|team| self.is_host[team.index()])),
        }
    }
}
