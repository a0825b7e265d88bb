//! A table with one goal to a row. It states no scores: its goals are added to a match, or fill
//! in the details of goals that the match already has.

use std::str::FromStr;

use foldhash::HashMap;

use super::columns::Field;
use super::dates::DateOrder;
use super::table::{Headings, Table};
use super::{Draft, Entry};
use crate::error::{Error, Place, Result};
use crate::limits::GOALS_PER_TEAM;
use crate::model::{Clock, Event, EventKind, Match, Player, Side};
use crate::notice::{Notices, Reading};

pub(super) fn required() -> [Headings; 4] {
    [Field::Player, Field::Team, Field::Against, Field::Minute].map(Field::headings)
}

/// Each row is a match of its own until [`gather`].
pub(super) fn read(table: &Table, notices: &mut Notices) -> Result<Draft> {
    let [player, team, against, minute, added, date] = table.fields([
        Field::Player,
        Field::Team,
        Field::Against,
        Field::Minute,
        Field::Added,
        Field::Date,
    ])?;
    // A list of goals is written with each one's match, which keeps two meetings of the same teams apart.
    let [penalty, own_goal, distance, zone, label] = table.fields([
        Field::Penalty,
        Field::OwnGoal,
        Field::Distance,
        Field::Zone,
        Field::Match,
    ])?;
    table.warn_of_misspelt(
        &[Field::Penalty, Field::OwnGoal, Field::Distance].map(Field::headings),
        notices,
    );
    let order = DateOrder::of(table, date, notices)?;

    let mut draft = Draft { matches: Vec::with_capacity(table.most_rows()), ..Draft::default() };
    table.each(|row| {
        if row.is_remark() {
            notices.push(Reading::RowIsNoGoal { place: row.place() });
            return Ok(());
        }
        let mut game = Match::between(row.require_name(team)?, row.require_name(against)?)?;
        game.date = row.parse(date, |text| order.parse(text))?;
        let is_own_goal = row.flag(own_goal)?;
        let side = if is_own_goal == Some(true) { Side::Away } else { Side::Home };
        let goal = Event {
            player: row.name(player)?.map(Player::named),
            time: row.parse(minute, |text| match row.text(added) {
                Some(added) => Clock::read(&format!("{text}+{added}")),
                None => Clock::read(text),
            })?,
            penalty: row.flag(penalty)?,
            own_goal: is_own_goal.or(Some(false)),
            distance: row.parse(distance, FromStr::from_str)?,
            zone: row.parse(zone, FromStr::from_str)?,
            ..Event::new(EventKind::Goal, side)
        };
        if let Some(contradiction) = goal.contradiction() {
            notices.push(Reading::Contradiction { cause: contradiction.at(row.place()) });
        }
        game.events = vec![goal];
        draft.matches.push(Entry::new(row.line, game));
        draft.match_labels.push(row.name(label)?);
        Ok(())
    })?;
    Ok(draft)
}

/// Joins the rows of each match. It waits until the teams are resolved, because rows may spell
/// one team in several ways.
pub fn gather(draft: &mut Draft, file: &str) -> Result<()> {
    let mut places = HashMap::default();
    for (mut row, label) in std::mem::take(&mut draft.matches).into_iter().zip(&draft.match_labels)
    {
        let (one, other) = row.game.teams.unordered();
        let identity = (one.clone(), other.clone(), row.game.date, label);
        let place = *places.entry(identity).or_insert(draft.matches.len());
        let Some(Entry { game, .. }) = draft.matches.get_mut(place) else {
            draft.matches.push(row);
            continue;
        };
        if game.teams != row.game.teams {
            row.game.swap_sides();
        }
        let side = row.game.events[0].side;
        if game.goals(side).count() >= usize::from(GOALS_PER_TEAM) {
            let team = &game.teams[side];
            return Err(Error::new(format!(
                "{team} passes the limit of {GOALS_PER_TEAM} goals in a match"
            ))
            .hint("add a date or match column to keep matches apart")
            .at(Place::line(file, row.line)));
        }
        game.events.append(&mut row.game.events);
    }
    Ok(())
}
