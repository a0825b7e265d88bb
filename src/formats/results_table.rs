//! A table with one match to a row: football-data.co.uk, footballcsv, or a person's own sheet.

use std::str::FromStr;

use super::Entry;
use super::dates::DateOrder;
use super::rounds::{Labels, Rounds};
use super::table::{Column, Headings, Row, Table, parse_number};
use crate::error::{Error, Result};
use crate::model::{Ground, KickOff, Listing, Match, Score, Shootout, Status};
use crate::notice::{Notices, Reading};
use crate::text::spelling::keyword;

pub const HOME: Headings =
    &["home", "home team", "team 1", "local", "equipo local", "equipo 1", "ht"];
pub const AWAY: Headings = &[
    "away",
    "away team",
    "team 2",
    "visitante",
    "equipo visitante",
    "equipo 2",
    "visita",
    "visitor",
    "at",
];
const HOME_GOALS: Headings = &[
    "home goals",
    "fthg",
    "home score",
    "hg",
    "goals 1",
    "score 1",
    "goles local",
    "goles locales",
    "gl",
];
const AWAY_GOALS: Headings = &[
    "away goals",
    "ftag",
    "away score",
    "ag",
    "goals 2",
    "score 2",
    "goles visitante",
    "goles visitantes",
    "goles visita",
    "gv",
];
const SCORE: Headings = &["score", "ft", "result", "full time", "resultado", "marcador"];
pub const DATE: Headings = &["date", "match date", "fecha", "dia"];
const STAGE: Headings = &["stage", "fase", "etapa"];
const ROUND: Headings = &["round", "ronda", "round number", "matchday", "jornada", "week", "wk"];
const NUMBER: Headings = &["match number", "match no", "no", "number"];
const TIME: Headings = &["time", "kick off", "ko", "hora"];
const PITCH: Headings =
    &["pitch", "field", "venue", "location", "ground", "stadium", "cancha", "campo", "estadio"];
const NEUTRAL: Headings = &["neutral"];
const GROUP: Headings = &["group", "grupo"];
const STATUS: Headings = &["status", "estado"];
const SHOOTOUT: Headings = &["shootout", "pens", "penalties", "penales"];

pub fn read(table: &Table, notices: &mut Notices) -> Result<Vec<Entry>> {
    let [home, away, home_goals, away_goals, score, date] =
        table.columns([HOME, AWAY, HOME_GOALS, AWAY_GOALS, SCORE, DATE])?;
    let [stage, round, group, status, shootout] =
        table.columns([STAGE, ROUND, GROUP, STATUS, SHOOTOUT])?;
    let has_goals = home_goals.exists() && away_goals.exists();
    if !has_goals && !score.exists() {
        return Err(Error::new("the header has teams but no score").in_file(table.file).hint(
            "name two columns \"home goals\" and \"away goals\", or one \"score\"; leave their \
             cells empty for matches not yet played",
        ));
    }
    let order = DateOrder::of(table, date, notices)?;

    let (mut entries, mut rounds, mut extras) =
        (Vec::new(), Rounds::default(), Extras::of(table, date));
    table.each(|row| {
        if row.is_remark() {
            notices.push(Reading::RowIsNoMatch { place: row.place() });
            return Ok(());
        }
        let mut game = Match::listed(row.require_name(home)?, row.require_name(away)?)?;
        game.date = row.parse(date, |text| order.parse(text))?;
        game.listing = extras.read(row);
        let labels =
            Labels { stage: row.name(stage)?, round: row.name(round)?, group: row.name(group)? };
        rounds.place(&mut game, labels);
        if has_goals {
            game.score = two_cells(row, home_goals, away_goals)?;
        } else {
            row.parse(score, |text| read_score_cell(text, &mut game))?;
        }
        if let Some(kicks) = row.parse(shootout, Score::from_str)? {
            game.shootout = Some(Shootout::from_kicks(kicks)?);
        }
        let implied = if game.score.is_some() { Status::Finished } else { game.status };
        game.status = row.parse(status, Status::from_str)?.unwrap_or(implied);
        if game.status.counts() && game.score.is_none() {
            return Err(row.blank(if has_goals { home_goals } else { score }));
        }
        entries.push(Entry { line: row.line, game });
        Ok(())
    })?;
    rounds.settle(&mut entries);
    extras.unread.into_iter().for_each(|cause| notices.push(Reading::UnreadCell { cause }));
    Ok(entries)
}

/// The columns that no result depends on, so that a cell which cannot be read stops nothing.
struct Extras {
    number: Column,
    time: Column,
    date: Column,
    pitch: Column,
    neutral: Column,
    /// The first such cell.
    unread: Option<Error>,
}

impl Extras {
    fn of(table: &Table, date: Column) -> Self {
        let [number, time, pitch, neutral] = [NUMBER, TIME, PITCH, NEUTRAL]
            .map(|headings| table.column(headings).unwrap_or_default());
        Self { number, time, date, pitch, neutral, unread: None }
    }

    fn or_unknown<T>(&mut self, row: Row, value: Result<Option<T>>) -> Option<T> {
        value.unwrap_or_else(|error| {
            self.unread.get_or_insert(error.at(row.place()));
            None
        })
    }

    fn read(&mut self, row: Row) -> Listing {
        let is_open = |text: &str| matches!(keyword(text).as_str(), "tbc" | "tbd" | "tba");
        let time = row.parse(self.time, |text| (!is_open(text)).then(|| text.parse()).transpose());
        let time = self.or_unknown(row, time).flatten();
        Listing {
            number: row
                .text(self.number)
                .and_then(|text| parse_number(text).ok())
                .filter(|&number| number > 0),
            kick_off: time.or_else(|| KickOff::after_date(row.text(self.date)?)),
            pitch: self.or_unknown(row, row.name(self.pitch)),
            ground: self.or_unknown(row, row.flag(self.neutral)).map(Ground::of_home_team_unless),
            ..Listing::default()
        }
    }
}

fn two_cells(row: Row, home: Column, away: Column) -> Result<Option<Score>> {
    match (row.parse(home, Score::parse_goals)?, row.parse(away, Score::parse_goals)?) {
        (Some(home), Some(away)) => Ok(Some(Score::new(home, away))),
        (None, None) => Ok(None),
        (None, _) => Err(row.blank(home)),
        (_, None) => Err(row.blank(away)),
    }
}

/// `2-1`, `2-1 aet`, `3-3 (4-2 pens)`, `v`, or a word such as `postponed`.
fn read_score_cell(text: &str, game: &mut Match) -> Result<()> {
    if let Ok(status) = text.parse() {
        game.status = status;
        return Ok(());
    }
    if matches!(keyword(text).as_str(), "" | "v" | "vs" | "tbd") {
        return Ok(());
    }
    let end = text.find(|c: char| c == '(' || c.is_alphabetic()).unwrap_or(text.len());
    let (score, remark) = text.split_at(end);
    let not_a_score = |error: Error| {
        error.hint("a spreadsheet turns 2-1 into a date unless the column is formatted as text")
    };
    let words = keyword(remark).replace('_', "");
    let kicks = remark.trim_matches(|c: char| !c.is_ascii_digit());
    match words.replace(|c: char| c.is_ascii_digit(), "").trim_start_matches("aet") {
        // A score in brackets with no word is the one at half time, if it can be.
        "" => {
            let full: Score = score.parse().map_err(not_a_score)?;
            let exceeds = |other: &Score| other.home > full.home || other.away > full.away;
            if let Some(kicks) = kicks.parse().ok().filter(exceeds) {
                if full.leader().is_some() {
                    let message =
                        format!("{kicks} fits neither half time nor a shoot-out after {full}");
                    return Err(
                        Error::new(message).hint("put the final score first, or drop the other")
                    );
                }
                game.shootout = Some(Shootout::from_kicks(kicks)?);
            }
        }
        "p" | "pen" | "pens" | "penalties" | "penales" => {
            game.shootout = Some(Shootout::from_kicks(kicks.parse()?)?);
        }
        _ => return text.parse::<Score>().map(drop).map_err(not_a_score),
    }
    game.extra_time = words.starts_with("aet").then_some(true);
    game.score = Some(score.parse().map_err(not_a_score)?);
    Ok(())
}
