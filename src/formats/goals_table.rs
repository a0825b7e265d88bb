//! A table with one goal to a row. It states no scores: its goals are added to a match, or fill
//! in the details of goals that the match already has.

use std::str::FromStr;

use foldhash::HashMap;

use super::Entry;
use super::dates::DateOrder;
use super::results_table::DATE;
use super::table::{Headings, Table};
use crate::error::{Notices, Result};
use crate::model::{Event, EventKind, Match, Player, Side};

const PLAYER: Headings = &["player", "scorer", "jugador", "jugadora", "goleador"];
pub const TEAM: Headings = &["team", "equipo", "pais"];
const AGAINST: Headings = &["against", "opponent", "contra", "rival"];
const MINUTE: Headings = &["minute", "min", "minuto"];
const ADDED: Headings = &["added", "added time"];
const PENALTY: Headings = &["penalty", "pen", "penal", "penalti"];
const OWN_GOAL: Headings = &["own_goal", "og", "en contra", "autogol"];
const DISTANCE: Headings = &["distance", "distance_m", "distancia"];
const ZONE: Headings = &["zone", "zona"];
/// What `goal list` writes, which keeps two meetings of the same teams apart.
const MATCH: Headings = &["match", "partido"];

pub const REQUIRED: &[Headings] = &[PLAYER, TEAM, AGAINST, MINUTE];

pub fn read(table: &Table, notices: &mut Notices) -> Result<Vec<Entry>> {
    let [player, team, against, minute, added, date] =
        table.columns([PLAYER, TEAM, AGAINST, MINUTE, ADDED, DATE])?;
    let [penalty, own_goal, distance, zone, label] =
        table.columns([PENALTY, OWN_GOAL, DISTANCE, ZONE, MATCH])?;
    table.warn_of_misspelt(&[PENALTY, OWN_GOAL, DISTANCE], notices);
    let order = DateOrder::of(table, date, notices)?;

    let mut entries: Vec<Entry> = Vec::new();
    let mut places = HashMap::default();
    table.each(|row| {
        if row.is_remark() {
            notices.note(format!("{}: skipped a row that is not a goal", row.place()));
            return Ok(());
        }
        let own_team = row.require_name(team)?;
        let mut game = Match::between(own_team.clone(), row.require_name(against)?)?;
        game.date = row.parse(date, |text| order.parse(text))?;
        let mut pair = [game.teams.home.key(), game.teams.away.key()];
        pair.sort();
        let identity = (pair, game.date, row.name(label)?);
        let place = *places.entry(identity).or_insert_with(|| {
            entries.push(Entry { line: row.line, game });
            entries.len() - 1
        });
        let game = &mut entries[place].game;

        let is_own_goal = row.flag(own_goal)?;
        let at_home = game.teams.home.key() == own_team.key();
        let side = if at_home != (is_own_goal == Some(true)) { Side::Home } else { Side::Away };
        let goal = Event {
            player: row.name(player)?.map(Player::named),
            time: row.parse(minute, |text| match row.text(added) {
                Some(added) => format!("{text}+{added}").parse(),
                None => text.parse(),
            })?,
            penalty: row.flag(penalty)?,
            own_goal: is_own_goal.or(Some(false)),
            distance: row.parse(distance, FromStr::from_str)?,
            zone: row.parse(zone, FromStr::from_str)?,
            ..Event::new(EventKind::Goal, side)
        };
        if let Some(contradiction) = goal.contradiction() {
            notices.warn(format!("{}: {contradiction}", row.place()));
        }
        game.events.push(goal);
        Ok(())
    })?;
    Ok(entries)
}
