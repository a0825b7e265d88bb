//! Who is banned, and from which match.

use foldhash::HashMap;

use crate::model::{Match, Name, Player, PlayerId, Status, Tournament, keywords};
use crate::sorting::Sorting;
use crate::standings::offences;

keywords! {
    Reason, "reason" { RedCard = "red_card", SecondYellow = "second_yellow", Bookings = "bookings" }
}

/// A ban of one match.
#[derive(Clone, Debug)]
pub struct Ban<'a> {
    pub player: &'a Player,
    pub team: &'a Name,
    pub reason: Reason,
    pub earned_in: &'a Match,
    /// `None` while the team has no such match yet.
    pub misses: Option<&'a Match>,
}

impl Ban<'_> {
    pub fn is_served(&self) -> bool {
        self.misses.is_some_and(|game| game.status == Status::Finished)
    }
}

/// Team by team, each in the order they were earned.
pub fn bans(tournament: &Tournament) -> Vec<Ban<'_>> {
    let stage_of = tournament.shape.stage_of_each_match();
    let mut by_team = std::collections::BTreeMap::<&Name, Vec<&Match>>::new();
    for game in &tournament.matches {
        game.known_teams().for_each(|team| by_team.entry(team).or_default().push(game));
    }
    let mut all = Vec::new();
    for (team, mut games) in by_team {
        let are_dated = games.iter().all(|game| game.date.is_some() || game.is_to_start());
        games.order_by_key(|game| {
            let progress =
                (game.status.is_pending(), game.is_to_start(), game.status == Status::Postponed);
            let when = game.date.zip(Some(game.listing.kick_off)).filter(|_| are_dated);
            (progress, when.is_none(), when, stage_of.get(&game.id), game.listing.round, game.id)
        });
        all.extend(of_team(team, &games, tournament.info.ban_after));
    }
    all
}

/// `games` are the team's, in order of play.
fn of_team<'a>(team: &'a Name, games: &[&'a Match], ban_after: Option<u8>) -> Vec<Ban<'a>> {
    let mut all = Vec::new();
    let mut bookings = HashMap::<PlayerId, u8>::default();
    let mut last_missed = HashMap::<PlayerId, usize>::default();
    // A walkover or an abandoned match serves no ban.
    let serves = |game: &Match| game.status == Status::Finished || game.status.is_pending();
    for (index, &earned_in) in games.iter().enumerate() {
        let own = earned_in.teams.side_of(team).map(|side| offences(earned_in, side));
        for offence in own.into_iter().flatten() {
            let Some(player) = offence.player else { continue };
            let booked = bookings.entry(player.id).or_default();
            // Two yellows in one match are a sending-off, and count for nothing else.
            *booked = booked.saturating_add((offence.yellows == 1).into());
            let has_too_many = Some(*booked) == ban_after;
            *booked = if has_too_many { 0 } else { *booked };
            let reasons = [
                (offence.yellows > 1, Reason::SecondYellow),
                (offence.red, Reason::RedCard),
                (has_too_many, Reason::Bookings),
            ];
            for (_, reason) in reasons.into_iter().filter(|(applies, _)| *applies) {
                let last = last_missed.entry(player.id).or_default();
                let next = (index.max(*last) + 1..games.len()).find(|&later| serves(games[later]));
                *last = next.unwrap_or(games.len());
                all.push(Ban {
                    player,
                    team,
                    reason,
                    earned_in,
                    misses: next.map(|later| games[later]),
                });
            }
        }
    }
    all
}
