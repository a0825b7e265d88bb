//! From what someone typed to a player. Namesakes are listed, never guessed between.

use crate::app::{App, NewNames};
use crate::error::{Error, Result};
use crate::model::{Name, PlayerId, Position, TeamId, TournamentInfo};
use crate::notice::Naming;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::store::Selection;
use crate::store::players::{self, PlayerRecord};
use crate::text::prose::first_few;
use crate::text::spelling::{has_words, looks_like_typo, nearest, words};

impl App {
    /// The players of these teams, or all who are in reach if no team is given. A guest is not told
    /// of those who are known only from other tournaments.
    pub(in crate::app) fn roster(&mut self, teams: &[TeamId]) -> Result<Vec<PlayerRecord>> {
        let mut roster = self.whole_roster(teams)?;
        let shared = self.all_seen();
        if shared == Selection::All {
            return Ok(roster);
        }
        let ids: Vec<PlayerId> = roster.iter().map(|player| player.id).collect();
        let here = players::seen_in(&mut self.db, &shared, Some(&ids))?;
        let anywhere = players::seen_in(&mut self.db, &Selection::All, Some(&ids))?;
        roster.retain(|player| {
            here.contains(&player.id) || player.typed && !anywhere.contains(&player.id)
        });
        Ok(roster)
    }

    fn whole_roster(&mut self, teams: &[TeamId]) -> Result<Vec<PlayerRecord>> {
        if teams.is_empty() {
            let mut all = players::list(&mut self.db, None)?;
            all.retain(|player| self.teams.is_in_reach(player.team));
            return Ok(all);
        }
        let mut roster = Vec::new();
        for &team in teams {
            let listed = players::list(&mut self.db, Some(team))?;
            roster.extend(listed.into_iter().map(|player| PlayerRecord { team, ..player }));
        }
        Ok(roster)
    }

    /// Those who have this name, or all its words in theirs; only those of the tournament in hand,
    /// if there are any. Each comes with whether it is their whole name.
    fn fitting_players<'a>(
        &mut self,
        name: &Name,
        roster: &'a [PlayerRecord],
        in_hand: Option<&TournamentInfo>,
    ) -> Result<Vec<(&'a PlayerRecord, bool)>> {
        let typed = name.key();
        let aliases = players::aliases(&mut self.db)?;
        let is_exact = |player: &&PlayerRecord| is_called(player, &typed, &aliases);
        let mut fitting: Vec<&PlayerRecord> = roster
            .iter()
            .filter(|player| is_exact(player) || has_words(&player.key, &typed))
            .collect();
        self.prefer_set_in_focus(&mut fitting);
        if let (Some(tournament), true) = (in_hand, fitting.len() > 1) {
            let ids: Vec<PlayerId> = fitting.iter().map(|player| player.id).collect();
            let seen = players::seen_in(&mut self.db, &Selection::one(tournament.id), Some(&ids))?;
            // A player added by hand belongs to the user's own cups before ever appearing in one.
            narrow(&mut fitting, |player| {
                seen.contains(&player.id) || player.typed && !tournament.imported
            });
        }
        fitting.order_by_key(|player| (&player.key, player.id));
        Ok(fitting.into_iter().map(|player| (player, is_exact(&player))).collect())
    }

    /// The players of other sets are mentioned, and left out.
    fn prefer_set_in_focus(&mut self, fitting: &mut Vec<&PlayerRecord>) {
        let is_at_home =
            |player: &&PlayerRecord| self.teams.set_of(player.team) == self.teams.home();
        let (home, others): (Vec<_>, Vec<_>) = fitting.iter().copied().partition(is_at_home);
        if let (Some(first), false) = (home.first(), others.is_empty()) {
            let describe = |player: &PlayerRecord| Name::known(self.describe_player(player));
            let chosen = if home.len() == 1 { describe(first) } else { first.name.clone() };
            let others = others.into_iter().map(describe).collect();
            self.notices.push(Naming::Namesakes { chosen, others });
            *fitting = home;
        }
    }

    /// By `#id`, full name or whole words; those of the tournament in hand come first.
    fn pick_player(
        &mut self,
        name: &Name,
        roster: &[PlayerRecord],
        in_hand: Option<&TournamentInfo>,
    ) -> Result<Option<PlayerRecord>> {
        if let Some(id) = as_number(name) {
            let player = roster.iter().find(|player| player.id == id).cloned();
            return player.map(Some).ok_or_else(|| no_such_player(name, &[]));
        }
        let mut fitting = self.fitting_players(name, roster, in_hand)?;
        narrow(&mut fitting, |(_, is_exact)| *is_exact);
        let mut fitting: Vec<&PlayerRecord> =
            fitting.into_iter().map(|(player, _)| player).collect();
        if fitting.len() > 1 {
            let candidates =
                first_few(fitting.iter().map(|player| self.describe_player(player)), 12);
            return Err(Error::new(format!("\"{name}\" fits several players: {candidates}")).hint(
                format!("say which by full name, or by number, as in '#{}'", fitting[0].id),
            ));
        }
        Ok(fitting.pop().cloned())
    }

    fn describe_player(&self, player: &PlayerRecord) -> String {
        let year = player.last_year.map(|year| format!(" {year}")).unwrap_or_default();
        format!("{} (#{}, {}{year})", player.name, player.id, self.teams.name(player.team))
    }

    pub(in crate::app) fn find_player(
        &mut self,
        name: &Name,
        teams: &[TeamId],
        in_hand: Option<&TournamentInfo>,
    ) -> Result<PlayerRecord> {
        let roster = self.roster(teams)?;
        self.pick_player(name, &roster, in_hand)?.ok_or_else(|| no_such_player(name, &roster))
    }

    /// For a list. One word that is somebody's whole name means the others who have it too.
    pub(in crate::app) fn find_players(
        &mut self,
        name: &Name,
        teams: &[TeamId],
        in_hand: Option<&TournamentInfo>,
    ) -> Result<Vec<PlayerId>> {
        let roster = self.roster(teams)?;
        let fitting = self.fitting_players(name, &roster, in_hand)?;
        let is_one_word = as_number(name).is_none() && words(&name.key()).count() == 1;
        if fitting.len() < 2 || !is_one_word || !fitting.iter().any(|(_, is_exact)| *is_exact) {
            let only = self.pick_player(name, &roster, in_hand)?;
            return Ok(vec![only.ok_or_else(|| no_such_player(name, &roster))?.id]);
        }
        let with_team =
            |(player, _): &(&PlayerRecord, bool)| (player.player(), self.teams.name(player.team));
        let players = fitting.iter().map(with_team).collect();
        self.notices.push(Naming::SeveralPlayers { name: name.clone(), players });
        Ok(fitting.iter().map(|(player, _)| player.id).collect())
    }

    /// A player of any team. A namesake among the opponents cannot be the one meant.
    pub(in crate::app) fn find_player_facing(
        &mut self,
        name: &Name,
        opponent: Option<TeamId>,
        in_hand: &TournamentInfo,
    ) -> Result<PlayerRecord> {
        let mut roster = self.roster(&[])?;
        match self.pick_player(name, &roster, Some(in_hand)) {
            Ok(found) => found.ok_or_else(|| no_such_player(name, &roster)),
            Err(ambiguity) => {
                roster.retain(|player| Some(player.team) != opponent);
                self.pick_player(name, &roster, Some(in_hand))?.ok_or(ambiguity)
            }
        }
    }

    /// The team's player of that name, created if there is none.
    pub(in crate::app) fn player(
        &mut self,
        name: &Name,
        team: TeamId,
        in_hand: Option<&TournamentInfo>,
        new: NewNames,
    ) -> Result<PlayerRecord> {
        let roster = self.roster(&[team])?;
        let (typed, mut candidates) = (name.key(), roster.clone());
        if new == NewNames::AsTyped && !name.starts_with('#') {
            let aliases = players::aliases(&mut self.db)?;
            candidates.retain(|player| is_called(player, &typed, &aliases));
        }
        if let Some(player) = self.pick_player(name, &candidates, in_hand)? {
            return Ok(player);
        }
        refuse_player_typo(name, &self.teams.name(team), &candidates)?;
        // A guest who types the whole name of a player from another tournament learns no name by
        // it, and must not give the team a namesake.
        if self.visitor.share().is_some() {
            let mut unseen = self.whole_roster(&[team])?;
            unseen.retain(|player| player.key == typed);
            if unseen.len() == 1 {
                return Ok(unseen.remove(0));
            }
        }
        let player = self.create_player(name, team)?;
        if let Some(longer) = roster.iter().find(|known| has_words(&known.key, &typed)) {
            self.notices.push(merge_suggestion(&player, longer));
        } else if let Some(shorter) =
            roster.iter().find(|known| known.typed && has_words(&typed, &known.key))
        {
            self.notices.push(merge_suggestion(shorter, &player));
        }
        Ok(player)
    }

    /// Before a report on a typed player, whose matches an import may hold under a longer name.
    pub(in crate::app) fn suggest_fuller_name(&mut self, id: PlayerId) -> Result<()> {
        let found = players::with_ids(&mut self.db, &[id])?.pop();
        let Some(player) = found.filter(|player| player.typed) else { return Ok(()) };
        let roster = self.roster(&[player.team])?;
        let fuller =
            roster.iter().rfind(|known| !known.typed && has_words(&known.key, &player.key));
        if let Some(fuller) = fuller {
            self.notices.push(merge_suggestion(&player, fuller));
        }
        Ok(())
    }

    /// For a player just created: a namesake in one of these teams, or in any if none is given,
    /// suggests that the team was mistaken.
    pub(in crate::app) fn warn_of_wrong_team(
        &mut self,
        new: &PlayerRecord,
        teams: &[TeamId],
    ) -> Result<()> {
        let roster = self.roster(teams)?;
        let fits = |known: &&PlayerRecord| {
            known.team != new.team
                && self.teams.set_of(known.team) == self.teams.set_of(new.team)
                && has_words(&known.key, &new.key)
        };
        if let Some(known) = roster.iter().rfind(fits) {
            self.notices.push(Naming::PerhapsWrongTeam {
                player: new.name.clone(),
                team: self.teams.name(new.team),
                namesake: known.name.clone(),
                namesakes_team: self.teams.name(known.team),
            });
        }
        Ok(())
    }

    pub(in crate::app) fn create_player(
        &mut self,
        name: &Name,
        team: TeamId,
    ) -> Result<PlayerRecord> {
        refuse_number(name)?;
        let id = PlayerId(players::last_id(&mut self.db)?.0 + 1);
        let player = PlayerRecord { id, typed: true, ..PlayerRecord::new(name.clone(), team) };
        players::insert_all(&mut self.db, std::slice::from_ref(&player))?;
        self.notices
            .push(Naming::CreatedPlayer { name: name.clone(), team: self.teams.name(team) });
        Ok(player)
    }

    /// What the user said, else the squad list; failing both, not a goalkeeper.
    pub(in crate::app) fn position_of(
        &mut self,
        player: &PlayerRecord,
        tournament: &TournamentInfo,
    ) -> Result<Position> {
        let places = players::squad_places(&mut self.db, Some(player.id))?;
        let place = places.iter().find(|place| place.tournament == tournament.id).or(places.last());
        Ok(player.position.or(place.and_then(|place| place.position)).unwrap_or(Position::Outfield))
    }
}

fn as_number(name: &Name) -> Option<PlayerId> {
    name.strip_prefix('#')?.parse().ok()
}

/// A player named `#9` could never be told from the player whose number that is.
pub(in crate::app) fn refuse_number(name: &Name) -> Result<()> {
    as_number(name).map_or(Ok(()), |id| {
        Err(Error::new(format!("{name} means the player with that id, so it cannot be a name"))
            .hint(format!("for a shirt number, write \"No. {id}\"")))
    })
}

/// Whether the key is the player's whole name, present or former.
fn is_called(player: &PlayerRecord, key: &str, aliases: &[players::Alias]) -> bool {
    player.key == key || aliases.iter().any(|alias| alias.player == player.id && alias.key == key)
}

/// Keeps only the preferred players, if there are any.
fn narrow<T>(players: &mut Vec<T>, preferred: impl Fn(&T) -> bool) {
    if players.iter().any(&preferred) {
        players.retain(preferred);
    }
}

fn likely_meant<'a>(name: &Name, roster: &'a [PlayerRecord]) -> Option<&'a PlayerRecord> {
    let typed = name.key();
    roster.iter().find(|player| {
        looks_like_typo(&typed, &player.key)
            || words(&player.key).any(|word| looks_like_typo(&typed, word))
    })
}

pub(in crate::app) fn refuse_player_typo(
    name: &Name,
    team: &Name,
    roster: &[PlayerRecord],
) -> Result<()> {
    match likely_meant(name, roster) {
        None => Ok(()),
        Some(known) => Err(Error::new(format!("{team} has no player \"{name}\""))
            .hint(Remedy::ConfirmNewPlayer)
            .suggest(Some(&known.name))),
    }
}

fn no_such_player(name: &Name, roster: &[PlayerRecord]) -> Error {
    let by_typo = likely_meant(name, roster).map(|player| player.name.as_str());
    Error::not_found(format!("there is no player \"{name}\"")).hint(Remedy::SeePlayers).suggest(
        by_typo.or_else(|| nearest(name, roster.iter().map(|player| player.name.as_str()))),
    )
}

pub(in crate::app) fn merge_suggestion(from: &PlayerRecord, into: &PlayerRecord) -> Naming {
    Naming::MayBeOnePlayer { from: from.player(), into: into.player() }
}
