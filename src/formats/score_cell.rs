//! What people write in the score column of a results table.

use crate::error::{Error, Result};
use crate::limits::GOALS_PER_TEAM;
use crate::model::{Match, Score, Shootout, Status};
use crate::text::prose::quoted;
use crate::text::spelling::{key, keyword};

const EXTRA_TIME: &[&str] = &["aet", "et", "afterextratime", "prorroga", "ts", "te", "nv"];
const SHOOTOUT: &[&str] = &["p", "pen", "pens", "penalties", "penales", "pso", "onpenalties"];
const AWARDED: &[&str] = &["wo", "walkover", "awd", "awarded", "forfeit"];
const HALF_TIME: &[&str] = &["ht", "halftime"];

/// `2-1`, `2x1`, `2-1 aet`, `3-3 (4-2 pens)`, `1(4)-1(2)`, `3-0 w/o`, `v`, `P-P` and the like.
pub fn read(text: &str, game: &mut Match) -> Result<()> {
    if let Some(status) = without_score(text) {
        game.status = status;
        return Ok(());
    }
    if is_kick_off(text) {
        game.listing.kick_off = game.listing.kick_off.or(text.parse().ok());
        return Ok(());
    }
    if AWARDED.contains(&letters(text).as_str()) && !text.contains(|c: char| c.is_ascii_digit()) {
        return Err(Error::new(format!("{} does not say who won", quoted(text)))
            .hint("put the awarded score before it, as in 3-0 w/o"));
    }
    if let Some((score, kicks)) = kicks_beside_goals(text) {
        (game.score, game.shootout) = (Some(score), Some(Shootout::from_kicks(kicks)?));
        return Ok(());
    }
    let plain = match text.split_once(' ') {
        Some((word, score))
            if AWARDED.contains(&letters(word).as_str())
                && word.starts_with(char::is_alphabetic) =>
        {
            format!("{score} {word}")
        }
        _ => with_hyphen(text),
    };
    let end =
        plain.find(|c: char| c == '(' || c == '*' || c.is_alphabetic()).unwrap_or(plain.len());
    let (score, remark) = plain.split_at(end);
    let score: Score = score.parse().map_err(|_| not_a_score(text))?;
    game.score = Some(score);

    let words = letters(remark);
    let after_extra_time = EXTRA_TIME.iter().find_map(|mark| words.strip_prefix(mark));
    game.extra_time = after_extra_time.map(|_| true);
    let figures = remark.trim_matches(|c: char| !c.is_ascii_digit());
    match after_extra_time.unwrap_or(&words) {
        "" => game.shootout = unlabelled(figures, score)?,
        word if SHOOTOUT.contains(&word) => {
            game.shootout = Some(Shootout::from_kicks(figures.parse()?)?)
        }
        word if AWARDED.contains(&word) => game.status = Status::Awarded,
        word if HALF_TIME.contains(&word) => {}
        word if without_score(word) == Some(Status::Abandoned) => game.status = Status::Abandoned,
        _ => return Err(not_a_score(text)),
    }
    Ok(())
}

/// The score of a cell such as `4-3 (pen.)`, in a column that says what it is.
pub fn bare(text: &str) -> Result<Score> {
    text.trim_matches(|c: char| !c.is_ascii_digit()).parse().map_err(|_| not_a_score(text))
}

fn letters(text: &str) -> String {
    key(text).chars().filter(|c| c.is_alphabetic()).collect()
}

fn without_score(text: &str) -> Option<Status> {
    match keyword(text).as_str() {
        "" | "v" | "vs" | "tbd" | "na_na" => Some(Status::Scheduled),
        "p_p" | "pp" | "ppd" | "postp" | "suspendido" | "aplazado" | "postergado" => {
            Some(Status::Postponed)
        }
        "a_a" | "abd" | "aban" | "abandonado" => Some(Status::Abandoned),
        "c_c" | "void" | "anulado" | "cancelado" => Some(Status::Cancelled),
        _ => text.parse().ok(),
    }
}

/// Fixture lists give the time where the score will be. `2:1` and `0:10` are still scores.
fn is_kick_off(text: &str) -> bool {
    let Some((hour, minutes)) = text.split_once(':').filter(|parts| parts.1.len() == 2) else {
        return false;
    };
    match (hour.parse::<u8>(), minutes.parse::<u8>()) {
        (Ok(0..24), Ok(0)) | (Ok(8..24), Ok(30 | 45)) => true,
        (Ok(12..24), Ok(minutes @ 0..60)) => minutes % 5 == 0,
        _ => false,
    }
}

/// `2x1` and `2 a 1` as `2-1`.
fn with_hyphen(text: &str) -> String {
    let (home, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    match rest.trim_start().strip_prefix(['x', 'X', '×', 'a']).map(str::trim_start) {
        Some(away) if !home.is_empty() && away.starts_with(|c: char| c.is_ascii_digit()) => {
            format!("{home}-{away}")
        }
        _ => text.to_owned(),
    }
}

/// `1(4)-1(2)` and `(4) 1–1 (2)`: each side's kicks in brackets beside its goals.
fn kicks_beside_goals(text: &str) -> Option<(Score, Score)> {
    let side = |half: &str| {
        let (before, rest) = half.split_once('(')?;
        let (kicks, after) = rest.split_once(')')?;
        Score::parse_goals(&format!("{before}{after}")).ok().zip(Score::parse_goals(kicks).ok())
    };
    let (home, away) = text.split_once(['-', '–', '—', '−', ':'])?;
    let (home, away) = (side(home)?, side(away)?);
    Some((Score::new(home.0, away.0), Score::new(home.1, away.1)))
}

/// A second score with no word is the one at half time, if it can be.
fn unlabelled(figures: &str, full: Score) -> Result<Option<Shootout>> {
    let Ok(other) = figures.parse::<Score>() else { return Ok(None) };
    if other.home <= full.home && other.away <= full.away {
        Ok(None)
    } else if full.leader().is_some() {
        Err(Error::new(format!("{other} fits neither half time nor a shoot-out after {full}"))
            .hint("put the final score first, or drop the other"))
    } else {
        Shootout::from_kicks(other).map(Some)
    }
}

fn not_a_score(text: &str) -> Error {
    Error::new(format!("{} is not a score", quoted(text)))
        .hint(format!("write home goals then away goals, as in 2-1, each at most {GOALS_PER_TEAM}"))
        .hint("a spreadsheet turns 2-1 into a date unless the column is formatted as text")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(text: &str) -> Result<String> {
        let mut game = Match::default();
        read(text, &mut game)?;
        let kicks = game.shootout.and_then(|shootout| shootout.kicks);
        let parts = [
            game.score.map(|score| score.to_string()),
            game.extra_time.map(|_| "aet".into()),
            kicks.map(|kicks| format!("p{kicks}")),
            (game.status != Status::Scheduled).then(|| game.status.to_string()),
        ];
        Ok(parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn cells_mean_what_people_mean_by_them() {
        for (text, expected) in [
            ("3-0 w/o", "3-0 awarded"),
            ("3-0 (awd)", "3-0 awarded"),
            ("w/o 3-0", "3-0 awarded"),
            ("1-0 (abandoned)", "1-0 abandoned"),
            ("2-1 (HT 1-0)", "2-1"),
            ("postp.", "postponed"),
            ("P-P", "postponed"),
            ("A-A", "abandoned"),
            ("void", "cancelled"),
            ("NA-NA", ""),
            ("2x1", "2-1"),
            ("19:45", ""),
            ("3:00", ""),
            ("0:10", "0-10"),
            ("10:10", "10-10"),
            ("2 a 1", "2-1"),
            ("1(4)-1(2)", "1-1 p4-2"),
            ("(5) 1–1 (3)", "1-1 p5-3"),
            ("2-1 (prórroga)", "2-1 aet"),
            ("2-1 a.e.t.", "2-1 aet"),
            ("suspendido", "postponed"),
            ("2-1 (1-0)", "2-1"),
            ("1-1 aet (4-2 pens)", "1-1 aet p4-2"),
            ("1-1 (*)", "1-1"),
        ] {
            assert_eq!(reading(text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn a_cell_that_could_be_anything_is_refused_with_the_cause() {
        assert!(reading("w/o").unwrap_err().message.contains("who won"));
        for text in ["02-Jan", "2-1 perhaps", "2026-01-02", "(1)-(2)"] {
            assert!(reading(text).unwrap_err().message.contains("not a score"), "{text}");
        }
    }
}
