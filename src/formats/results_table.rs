//! A table with one match to a row: football-data.co.uk, footballcsv, or a person's own sheet.

use std::str::FromStr;

use super::dates::DateOrder;
use super::rounds::{Labels, Rounds};
use super::seasons::Season;
use super::table::{Column, Headings, Row, Table, parse_flag, parse_number};
use super::{Entry, score_cell};
use crate::error::{Error, Result};
use crate::model::{
    Decision, Ground, KickOff, Listing, Match, Name, Score, Shootout, Side, Status,
};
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
const EXTRA_TIME: Headings = &["et", "aet", "after extra time"];
/// Only beside [`EXTRA_TIME`], since elsewhere it means played or points.
const SHORT_SHOOTOUT: Headings = &["p"];
const SEASON: Headings = &["season", "temporada"];
const COMMENTS: Headings = &["comments"];

/// The matches of each season, in the order of the file.
pub fn read(table: &Table, notices: &mut Notices) -> Result<Vec<(Option<Season>, Vec<Entry>)>> {
    let [home, away, home_goals, away_goals, score, date] =
        table.columns([HOME, AWAY, HOME_GOALS, AWAY_GOALS, SCORE, DATE])?;
    let [stage, round, group, status, shootout] =
        table.columns([STAGE, ROUND, GROUP, STATUS, SHOOTOUT])?;
    let [extra_time, season, comments] = table.columns([EXTRA_TIME, SEASON, COMMENTS])?;
    let shootout = if extra_time.exists() && !shootout.exists() {
        table.column(SHORT_SHOOTOUT)?
    } else {
        shootout
    };
    // In Spanish, "fecha" is a matchday as well as a date.
    let (date, round) = match !round.exists() && holds_matchdays(table, date)? {
        true => (Column::default(), date),
        false => (date, round),
    };
    let has_codes = have_country_codes(table, home, away)?;
    let has_goals = home_goals.exists() && away_goals.exists();
    if !has_goals && !score.exists() {
        return Err(Error::new("the header has teams but no score").in_file(table.file).hint(
            "name two columns \"home goals\" and \"away goals\", or one \"score\"; leave their \
             cells empty for matches not yet played",
        ));
    }
    let order = DateOrder::of(table, date, notices)?;

    let mut seasons: Vec<(Option<Season>, Vec<Entry>, Rounds)> = Vec::new();
    let mut extras = Extras::of(table, date);
    table.each(|row| {
        if row.is_remark() {
            notices.push(Reading::RowIsNoMatch { place: row.place() });
            return Ok(());
        }
        // A match may be several rows tall, as for its scorers. Two legs share only their teams.
        let result = if has_goals { home_goals } else { score };
        let has_own = |column| row.text(column).is_some() && !row.continues(column);
        if row.continues(home) && row.continues(away) && !has_own(result) && !has_own(date) {
            return Ok(());
        }
        let mut game = Match::listed(
            team(row, home, has_codes.then_some(Side::Home))?,
            team(row, away, has_codes.then_some(Side::Away))?,
        )?;
        let season = row.text(season).and_then(Season::in_text);
        // A blank cell goes with the row above.
        let known = seasons.iter().rposition(|(other, ..)| season.is_none() || *other == season);
        let index = known.unwrap_or(seasons.len());
        if known.is_none() {
            seasons.push((season, Vec::new(), Rounds::default()));
        }
        let (_, entries, rounds) = &mut seasons[index];
        game.date = row.parse(date, |text| order.parse(text))?;
        game.listing = extras.read(row);
        let labels =
            Labels { stage: row.name(stage)?, round: row.name(round)?, group: row.name(group)? };
        rounds.place(&mut game, labels);
        if has_goals {
            game.score = two_cells(row, home_goals, away_goals)?;
        } else {
            row.parse(score, |text| score_cell::read(text, &mut game))?;
        }
        if let Some(Some(goals)) =
            row.parse(extra_time, |text| after_extra_time(text, &mut game))?
        {
            game.score_at_90 = game.score.replace(goals);
        }
        game.decision = row.text(comments).and_then(coin_toss);
        if let Some(kicks) = row.parse(shootout, score_cell::bare)? {
            game.shootout = Some(Shootout::from_kicks(kicks)?);
        }
        let implied = match (game.score, game.status) {
            (Some(_), Status::Scheduled) => Status::Finished,
            (_, status) => status,
        };
        game.status = row.parse(status, Status::from_str)?.unwrap_or(implied);
        if game.status.counts() && game.score.is_none() {
            return Err(row.blank(result));
        }
        entries.push(Entry { line: row.line, game });
        Ok(())
    })?;
    extras.unread.into_iter().for_each(|cause| notices.push(Reading::UnreadCell { cause }));
    let settled = |(season, mut entries, rounds): (_, Vec<Entry>, Rounds)| {
        rounds.settle(&mut entries);
        (season, entries)
    };
    Ok(seasons.into_iter().map(settled).collect())
}

/// Whether the column has cells, and each passes the test.
fn all_cells(table: &Table, column: Column, test: impl Fn(&str) -> bool) -> Result<bool> {
    let (mut any, mut all) = (false, true);
    table.each(|row| {
        if let Some(text) = row.text(column).filter(|_| all && !row.is_remark()) {
            (any, all) = (true, test(text));
        }
        Ok(())
    })?;
    Ok(any && all)
}

fn holds_matchdays(table: &Table, date: Column) -> Result<bool> {
    let is_matchday = |text: &str| keyword(text).trim_start_matches("fecha_").parse::<u8>().is_ok();
    Ok(table.column(&["fecha"])? == date && all_cells(table, date, is_matchday)?)
}

/// `Otters eng` at home and `es Herons` away, as some sites flank a score with flags.
fn without_code(text: &str, side: Side) -> Option<&str> {
    let (name, code) = match side {
        Side::Home => text.rsplit_once(' ')?,
        Side::Away => text.split_once(' ').map(|(code, name)| (name, code))?,
    };
    ((2..=3).contains(&code.len()) && code.bytes().all(|letter| letter.is_ascii_lowercase()))
        .then_some(name)
}

fn have_country_codes(table: &Table, home: Column, away: Column) -> Result<bool> {
    Ok(all_cells(table, home, |text| without_code(text, Side::Home).is_some())?
        && all_cells(table, away, |text| without_code(text, Side::Away).is_some())?)
}

/// Without footballcsv's ` › SCO (1)`, or the country code that `coded` says its side has.
fn team(row: Row, column: Column, coded: Option<Side>) -> Result<Name> {
    let text = row.text(column).unwrap_or_default();
    match text.split_once(" › ").map(|(name, _)| name).or_else(|| without_code(text, coded?)) {
        Some(name) => row.require(column, |_| name.parse()),
        None => row.require_name(column),
    }
}

/// The score after extra time. The cell may instead say only whether there was any.
fn after_extra_time(text: &str, game: &mut Match) -> Result<Option<Score>> {
    if let Ok(flag) = parse_flag(text) {
        game.extra_time = Some(flag);
        return Ok(None);
    }
    let (goals, at_90) = (score_cell::bare(text)?, game.score.unwrap_or_default());
    game.extra_time = Some(true);
    // Too few to be the whole match's, they are those of extra time alone.
    Ok(Some(if goals.home < at_90.home || goals.away < at_90.away { at_90 + goals } else { goals }))
}

/// footballcsv's `Coin Toss (1)`, won by team 1.
fn coin_toss(comment: &str) -> Option<Decision> {
    let winner = match keyword(comment).as_str() {
        "coin_toss_1" => Side::Home,
        "coin_toss_2" => Side::Away,
        _ => return None,
    };
    Some(Decision { winner, reason: Name::known("coin toss") })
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
