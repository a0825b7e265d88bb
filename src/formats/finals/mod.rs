//! The stages of a finals tournament whose source names none, from who met whom.
//!
//! The longest opening run of matches that falls into complete round robins is the group stage.
//! What follows is any of: play-offs between level teams, a second such stage, and a knockout. A
//! tournament that does not fit is left alone, since a wrong champion is worse than none.

mod bracket;
mod tables;
#[cfg(test)]
mod tests;

use foldhash::HashMap;

use self::tables::Tables;
use super::{Entry, groups};
use crate::model::competition::Facts;
use crate::model::stage::{FINAL_ROUND, GROUP_STAGE, SECOND_GROUP_STAGE};
use crate::model::{Date, Edition, Match, MatchKind, Name, Phase, Side, Sides};

/// The longest pause within one edition of a finals tournament, in days.
pub const LONGEST_PAUSE: i64 = 10;
/// No finals tournament has had more matches, and the search takes the square of their number.
const MOST_MATCHES: usize = 150;
/// Three teams that met each other are too often what is left of an event with clubs or B teams.
const SMALLEST_UNKNOWN_LEAGUE: usize = 4;

/// A team, by the order of its first match.
type Team = usize;

#[derive(Clone, Copy)]
struct Game {
    teams: Sides<Team>,
    /// By goals.
    winner: Option<Side>,
    shootout_winner: Option<Side>,
    day: Date,
}

/// Gives each match its stage and group, if they all fit. The entries are in order of play.
pub fn place(entries: &mut [Entry], edition: Option<&Edition>) {
    let Some((names, games)) = numbered(entries) else { return };
    let reader = Reader {
        names: &names,
        games: &games,
        is_known: edition.is_some(),
        facts: edition.map_or(Facts::none(), Edition::facts),
    };
    let Some(phases) = reader.with_groups().or_else(|| reader.as_knockout()) else { return };
    entries.iter_mut().zip(phases).for_each(|(entry, phase)| entry.game.phase = phase);
}

/// In a competition that mostly ends with a knockout, a lone round robin is likelier to be
/// one group of an edition whose other teams were clubs or B teams. Such editions lose their stages.
pub fn doubt_lone_leagues(editions: &mut [&mut [Entry]]) {
    let has_stages =
        |entries: &[Entry]| entries.iter().any(|entry| !entry.game.phase.is_unplaced());
    let is_league =
        |entries: &[Entry]| entries.iter().all(|entry| entry.game.phase == Phase::default());
    let shaped = editions.iter().filter(|entries| has_stages(entries)).count();
    if editions.iter().filter(|entries| is_league(entries)).count() * 3 < shaped {
        let leagues = editions.iter_mut().filter(|entries| is_league(entries));
        leagues
            .flat_map(|entries| entries.iter_mut())
            .for_each(|entry| entry.game.phase = Phase::UNPLACED);
    }
}

/// `None` unless every match has been played.
fn numbered(entries: &[Entry]) -> Option<(Vec<Name>, Vec<Game>)> {
    if entries.len() > MOST_MATCHES {
        return None;
    }
    let (mut names, mut numbers) = (Vec::new(), HashMap::<Name, Team>::default());
    let mut game = |game: &Match| {
        let number = |name: Name| {
            *numbers.entry(name.clone()).or_insert_with(|| {
                names.push(name);
                names.len() - 1
            })
        };
        Some(Game {
            teams: game.teams.clone().map(number),
            winner: game.result()?.leader(),
            shootout_winner: game.shootout.map(|shootout| shootout.winner),
            day: game.date?,
        })
    };
    let games = entries.iter().map(|entry| game(&entry.game)).collect::<Option<_>>()?;
    Some((names, games))
}

struct Reader<'a> {
    names: &'a [Name],
    games: &'a [Game],
    /// The catalogue vouches that it is a whole tournament, so byes and late entrants are real.
    is_known: bool,
    facts: &'a Facts,
}

impl Reader<'_> {
    fn as_knockout(&self) -> Option<Vec<Phase>> {
        bracket::rounds(self.games, None, self.is_known).filter(|_| self.is_one_event())
    }

    /// A championship that ran over a winter is cut by the calendar into pieces of two, which may
    /// look like a small tournament.
    fn is_one_event(&self) -> bool {
        let is_short = |pair: &[Game]| (pair[1].day - pair[0].day).num_days() <= LONGEST_PAUSE;
        self.is_known || self.games.windows(2).all(is_short)
    }

    fn with_groups(&self) -> Option<Vec<Phase>> {
        let first = Tables::opening(self.games, self.is_known)?;
        if !self.is_known && first.teams().count() < self.names.len() {
            return None;
        }
        let rest = &self.games[first.matches..];
        let play_offs = rest.iter().take_while(|game| first.are_level(game.teams)).count();
        let is_league = first.groups.len() == 1;
        if is_league && !self.is_one_event() {
            return None;
        } else if is_league && (rest.is_empty() || self.is_known && play_offs == rest.len()) {
            return self.as_league(&first, rest.len());
        }
        // Two level teams of a group may just as well have met again in the next round.
        let (play_offs, later) = [0, play_offs]
            .into_iter()
            .find_map(|count| Some((count, self.after_groups(&first, &rest[count..])?)))?;
        let mut phases = self.in_groups(&first, &self.games[..first.matches + play_offs], 0);
        phases[first.matches..].iter_mut().for_each(|phase| phase.kind = Some(MatchKind::PlayOff));
        phases.extend(later);
        Some(phases)
    }

    fn as_league(&self, table: &Tables, play_offs: usize) -> Option<Vec<Phase>> {
        let is_sure =
            self.names.len() >= SMALLEST_UNKNOWN_LEAGUE && table.has_one_leader_either_way();
        let play_off = Phase { kind: Some(MatchKind::PlayOff), ..Phase::default() };
        (self.is_known || is_sure)
            .then(|| [vec![Phase::default(); table.matches], vec![play_off; play_offs]].concat())
    }

    fn after_groups(&self, first: &Tables, games: &[Game]) -> Option<Vec<Phase>> {
        let Some(second) = Tables::opening(games, false) else {
            return bracket::rounds(games, Some(first), self.is_known);
        };
        let rest = &games[second.matches..];
        if !first.sends_every_winner_to(&second.teams().collect::<Vec<_>>()) {
            return None;
        } else if rest.is_empty() {
            let is_sure = self.is_known || second.has_one_leader_either_way();
            let phase = Phase::new(Some(Name::known(FINAL_ROUND)), None);
            return (second.groups.len() == 1 && is_sure).then(|| vec![phase; games.len()]);
        }
        let rounds = bracket::rounds(rest, Some(&second), self.is_known)?;
        Some([self.in_groups(&second, &games[..second.matches], 1), rounds].concat())
    }

    /// `number` is 0 for the first stage of tables, and 1 for the second.
    fn in_groups(&self, tables: &Tables, games: &[Game], number: usize) -> Vec<Phase> {
        let stage = Name::known([GROUP_STAGE, SECOND_GROUP_STAGE][number]);
        let phase = |group: &Vec<Team>| {
            let teams: Vec<&Name> = group.iter().map(|&team| &self.names[team]).collect();
            let name =
                || groups::name(&teams, &self.facts.group_letters[number], Some(games[0].day));
            Phase::new(Some(stage.clone()), (tables.groups.len() > 1).then(name))
        };
        let phases: Vec<Phase> = tables.groups.iter().map(phase).collect();
        let group_of = |game: &Game| tables.group_of(game.teams.home).unwrap_or_default();
        games.iter().map(|game| phases[group_of(game)].clone()).collect()
    }
}
