//! A table with one match to a row: football-data.co.uk, footballcsv, or a person's own sheet.

use std::str::FromStr;

use super::Entry;
use super::dates::DateOrder;
use super::table::{Column, Headings, Row, Table};
use crate::error::{Error, Notices, Result};
use crate::model::{Match, MatchKind, Phase, Score, Shootout, Status};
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
const ROUND: Headings = &["round", "ronda"];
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

    let mut entries = Vec::new();
    table.each(|row| {
        if row.is_remark() {
            notices.note(format!("{}: skipped a row that is not a match", row.place()));
            return Ok(());
        }
        let mut game = Match::between(row.require_name(home)?, row.require_name(away)?)?;
        game.date = row.parse(date, |text| order.parse(text))?;
        game.phase = Phase::new(row.name(stage)?, row.name(group)?);
        // A round is usually a matchday, which is no stage; "Final" is.
        let by_round = Phase::new(row.name(round)?, None);
        if game.phase.stage.is_none()
            && (by_round.kind == MatchKind::Knockout || by_round.group.is_some())
        {
            game.phase = by_round;
        }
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
    Ok(entries)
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
