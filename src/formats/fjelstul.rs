//! The Fjelstul World Cup Database: a folder of CSV files.

use foldhash::HashMap;

use super::folder::Folder;
use super::table::{Column, Headings, Row, Table, parse_number};
use super::{Draft, Entry, SquadMember, drop_surplus_goals};
use crate::error::{Error, Result};
use crate::model::*;
use crate::notice::Notices;
use crate::sorting::Sorting;

pub const MATCHES: &str = "matches.csv";

const MATCH_COLUMNS: [Headings; 14] = [
    &["match_id"],
    &["tournament_name"],
    &["match_date"],
    &["stage_name"],
    &["group_name"],
    &["home_team_name"],
    &["away_team_name"],
    &["home_team_score"],
    &["away_team_score"],
    &["extra_time"],
    &["penalty_shootout"],
    &["home_team_score_penalties"],
    &["away_team_score_penalties"],
    &["tournament_id"],
];
const PLAYER_COLUMNS: [Headings; 4] =
    [&["player_id"], &["given_name"], &["family_name"], &["team_name"]];
const EVENT_COLUMNS: [Headings; 3] = [&["match_id"], &["minute_regulation"], &["minute_stoppage"]];

/// The columns that mark a `matches.csv` as this data set's.
pub const SIGNATURE: &[Headings] = &[&["match_id"], &["tournament_id"], &["home_team_name"]];

#[derive(Default)]
struct Reader {
    drafts: Vec<Draft>,
    tournaments: HashMap<Name, usize>,
    /// Each match's tournament, and its place in it.
    matches: HashMap<Name, (usize, usize)>,
    positions: HashMap<(usize, Option<Name>), Position>,
}

pub fn read(folder: &Folder, notices: &mut Notices) -> Result<Vec<Draft>> {
    let mut reader = Reader::default();
    let (file, sheet) = folder.require(MATCHES, notices)?;
    reader.read_matches(&Table::require(&file, &sheet, &MATCH_COLUMNS)?)?;
    if let Some((file, sheet)) = folder.optional("squads.csv", "players' positions", notices)? {
        reader.read_squads(&Table::require(&file, &sheet, &PLAYER_COLUMNS)?)?;
    }
    if let Some((file, sheet)) = folder.optional("goals.csv", "scorers", notices)? {
        let flags: [Headings; 2] = [&["penalty"], &["own_goal"]];
        let wanted = [&PLAYER_COLUMNS[..], &EVENT_COLUMNS, &flags].concat();
        let table = Table::require(&file, &sheet, &wanted)?;
        let [penalty, own_goal] = table.columns(flags)?;
        reader.read_events(&table, |row, game, goal| {
            game.events.push(Event {
                penalty: row.flag(penalty)?,
                own_goal: row.flag(own_goal)?,
                ..goal
            });
            Ok(())
        })?;
    }
    if let Some((file, sheet)) = folder.optional("bookings.csv", "cards", notices)? {
        let flags: [Headings; 3] = [&["yellow_card"], &["second_yellow_card"], &["red_card"]];
        let wanted = [&PLAYER_COLUMNS[..], &EVENT_COLUMNS, &flags].concat();
        let table = Table::require(&file, &sheet, &wanted)?;
        let [yellow, second, red] = table.columns(flags)?;
        reader.read_events(&table, |row, game, card| {
            let shown = |column| row.flag(column).map(|flag| flag == Some(true));
            add_cards(game, &card, shown(yellow)?, shown(second)?, shown(red)?);
            Ok(())
        })?;
    }
    for draft in &mut reader.drafts {
        // Cards began in 1970, and one later edition has none in the data.
        let cards = draft.matches.iter().flat_map(|entry| &entry.game.events).any(|e| !e.is_goal());
        mark_playoffs(draft);
        for entry in &mut draft.matches {
            entry.game.records.cards = cards;
            drop_surplus_goals(&file, entry, notices);
        }
    }
    Ok(reader.drafts)
}

impl Reader {
    fn read_matches(&mut self, table: &Table) -> Result<()> {
        let [
            id,
            title,
            date,
            stage,
            group,
            home,
            away,
            home_goals,
            away_goals,
            extra_time,
            shootout,
            home_kicks,
            away_kicks,
            tournament,
        ] = table.columns(MATCH_COLUMNS)?;
        let [time, stadium, country, replay] =
            table.columns([&["match_time"], &["stadium_name"], &["country_name"], &["replay"]])?;
        table.each(|row| {
            let score = |home, away| -> Result<Score> {
                Ok(Score::new(
                    row.require(home, Score::parse_goals)?,
                    row.require(away, Score::parse_goals)?,
                ))
            };
            let mut game = Match::between(row.require_name(home)?, row.require_name(away)?)?;
            game.date = Some(row.require(date, parse_date)?);
            game.phase = Phase::new(row.name(stage)?, row.name(group)?);
            game.listing = Listing {
                leg: (row.flag(replay)? == Some(true)).then_some(Leg::Replay),
                kick_off: row.parse(time, str::parse)?,
                pitch: row.name(stadium)?,
                ground: row.name(country)?.map(|country| ground(&game, &country)),
                ..Listing::default()
            };
            (game.status, game.score) = (Status::Finished, Some(score(home_goals, away_goals)?));
            game.extra_time = row.flag(extra_time)?;
            if row.flag(shootout)? == Some(true) {
                game.shootout = Some(Shootout::from_kicks(score(home_kicks, away_kicks)?)?);
            }
            let year: u16 =
                row.require(tournament, |id| parse_number(id.trim_start_matches("WC-")))?;
            let women = row.text(title).is_some_and(|title| title.contains("Women"));
            let index =
                *self.tournaments.entry(row.require_name(tournament)?).or_insert_with(|| {
                    self.drafts.push(Draft::of(Slug::world_cup(year.into(), women), None));
                    self.drafts.len() - 1
                });
            let matches = &mut self.drafts[index].matches;
            if self.matches.insert(row.require_name(id)?, (index, matches.len())).is_some() {
                return Err(
                    Error::new("this match_id is used twice").hint("remove one of the rows")
                );
            }
            matches.push(Entry::new(row.line, game));
            Ok(())
        })
    }

    fn read_squads(&mut self, table: &Table) -> Result<()> {
        let [id, given, family, team] = table.columns(PLAYER_COLUMNS)?;
        let [tournament, position] = table.columns([&["tournament_id"], &["position_name"]])?;
        table.each(|row| {
            let Some(&index) = self.tournaments.get(&row.require_name(tournament)?) else {
                return Ok(());
            };
            let player = read_player(row, [id, given, family])?;
            let position = row.parse(position, str::parse)?;
            self.positions
                .extend(position.map(|position| ((index, player.source_id.clone()), position)));
            let team = row.require_name(team)?;
            self.drafts[index].squads.push(SquadMember { team, player, position });
            Ok(())
        })
    }

    /// Hands `add` each row's match, and an event with the team, time and player filled in.
    fn read_events(
        &mut self,
        table: &Table,
        add: impl Fn(Row, &mut Match, Event) -> Result<()>,
    ) -> Result<()> {
        let [id, given, family, team] = table.columns(PLAYER_COLUMNS)?;
        let [game, minute, added] = table.columns(EVENT_COLUMNS)?;
        table.each(|row| {
            let match_id = row.require_name(game)?;
            let &(index, place) = self.matches.get(&match_id).ok_or_else(|| {
                Error::new(format!("{MATCHES} has no match {match_id}"))
                    .hint("use files from the same release of the data")
            })?;
            let game = &mut self.drafts[index].matches[place].game;
            let team = row.require_name(team)?;
            let side = game.teams.side_of(&team).ok_or_else(|| {
                Error::new(format!("{team} did not play in {}", game.pairing()))
                    .hint("correct the row")
            })?;
            let player = read_player(row, [id, given, family])?;
            let event = Event {
                time: Some(Clock::new(
                    row.require(minute, parse_number)?,
                    row.require(added, parse_number)?,
                )?),
                position: self.positions.get(&(index, player.source_id.clone())).copied(),
                player: Some(player),
                ..Event::new(EventKind::Goal, side)
            };
            add(row, game, event)
        })
    }
}

/// The data names a host country as it is today, and each team as it was then.
fn ground(game: &Match, country: &Name) -> Ground {
    let host = game.date.and_then(|date| nations::former_team(country, date));
    match game.teams.side_of(host.as_ref().unwrap_or(country)) {
        Some(Side::Home) => Ground::Home,
        Some(Side::Away) => Ground::Away,
        None => Ground::Neutral,
    }
}

fn read_player(row: Row, [id, given, family]: [Column; 3]) -> Result<Player> {
    let name =
        format!("{} {}", row.text(given).unwrap_or_default(), row.text(family).unwrap_or_default());
    let source_id = row.require(id, |id| format!("fjelstul:{id}").parse())?;
    Ok(Player { source_id: Some(source_id), ..Player::named(name.parse()?) })
}

/// One row can stand for two cards. Its minute is the first one's; the other's is not known.
fn add_cards(game: &mut Match, card: &Event, yellow: bool, second_yellow: bool, red: bool) {
    let booked =
        game.events.iter().any(|e| e.kind == EventKind::Booking && e.player == card.player);
    // A booked player's further yellow is a card only if it sent them off; else the row repeats.
    let kinds = [
        ((yellow || second_yellow) && !booked, EventKind::Booking),
        (second_yellow, EventKind::Booking),
        (red, EventKind::RedCard),
    ];
    let mut time = card.time;
    for (_, kind) in kinds.into_iter().filter(|(shown, _)| *shown) {
        game.events.push(Event { kind, time: time.take(), ..card.clone() });
    }
}

/// The data lists play-offs as group matches: they are a second meeting in one group.
fn mark_playoffs(draft: &mut Draft) {
    let mut games: Vec<&mut Match> =
        draft.matches.iter_mut().map(|entry| &mut entry.game).collect();
    games.order_by_key(|game| game.date);
    let mut met = foldhash::HashSet::default();
    for game in games.into_iter().filter(|game| game.phase.group.is_some()) {
        let (one, other) = game.teams.unordered();
        if !met.insert((
            (game.phase.stage.clone(), game.phase.group.clone()),
            one.clone(),
            other.clone(),
        )) {
            game.phase.kind = Some(MatchKind::PlayOff);
        }
    }
}
