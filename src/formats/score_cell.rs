//! What people write in the score column of a results table.

use super::columns::words;
use super::pattern;
use crate::error::{Error, Result};
use crate::limits::GOALS_PER_TEAM;
use crate::model::{Match, Score, Shootout, Status};
use crate::text::prose::quoted;
use crate::text::spelling::{has_words, key, keyword};

/// Whether letters are one of the words of a kind of remark.
fn is_remark(kind: &str, letters: &str) -> bool {
    after_remark(kind, letters) == Some("")
}

/// What is left of some letters after a remark of this kind, if they begin with one.
fn after_remark<'a>(kind: &str, letters: &'a str) -> Option<&'a str> {
    let rests = words(&format!("remark {kind}"))
        .iter()
        .filter_map(|word| letters.strip_prefix(&word.replace(' ', "")));
    rests.min_by_key(|rest| rest.len())
}

/// What a cell such as `3:00` means. It is settled once for a whole column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colons {
    /// Fixture lists give the kick-off where the score will be.
    MayBeTimes,
    /// The column has scores such as `2:1`, which a spreadsheet stores as the time 02:01.
    AreScores,
}

impl Colons {
    /// Whether one cell shows that its column's colons are those of scores.
    pub fn show_scores(text: &str) -> bool {
        let is_small_hours = clock(text).is_some_and(|(hour, _)| hour < 8 && text.starts_with('0'));
        is_small_hours
            || !Self::MayBeTimes.is_kick_off(text)
                && text.contains(':')
                && text.parse::<Score>().is_ok()
    }

    fn is_kick_off(self, text: &str) -> bool {
        match (self, clock(text)) {
            (_, Some((8..24, 30 | 45))) | (Self::MayBeTimes, Some((0..24, 0))) => true,
            (_, Some((12..24, minutes @ 0..60))) => minutes % 5 == 0,
            _ => false,
        }
    }
}

/// The two numbers of `9:30` or `09:30:00`.
fn clock(text: &str) -> Option<(u8, u8)> {
    let (hour, rest) = text.split_once(':')?;
    let minutes = rest.strip_suffix(":00").unwrap_or(rest);
    hour.parse().ok().zip(minutes.parse().ok()).filter(|_| minutes.len() == 2)
}

/// `2-1`, `2x1`, `2-1 aet`, `3-3 (4-2 pens)`, `1(4)-1(2)`, `3-0 w/o`, `v`, `P-P` and the like.
pub fn read(text: &str, colons: Colons, game: &mut Match) -> Result<()> {
    if colons.is_kick_off(text) {
        game.listing.kick_off = game.listing.kick_off.or(text.parse().ok());
        return Ok(());
    }
    let plain = clock(text).map(|(home, away)| Score::new(home.into(), away.into()));
    if let Some(score) = plain.or_else(|| text.parse().ok()) {
        game.score = Some(score);
        return Ok(());
    }
    if is_remark("awarded", &letters(text)) && !text.contains(|c: char| c.is_ascii_digit()) {
        return Err(Error::new(format!("{} does not say who won", quoted(text)))
            .hint("put the awarded score before it, as in 3-0 w/o"));
    }
    if let Some(status) = status(text) {
        game.status = status;
        return Ok(());
    }
    if let Some((score, kicks)) = kicks_beside_goals(text) {
        (game.score, game.shootout) = (Some(score), Some(Shootout::from_kicks(kicks)?));
        return Ok(());
    }
    let plain = match text.split_once(' ') {
        Some((word, score))
            if is_remark("awarded", &letters(word)) && word.starts_with(char::is_alphabetic) =>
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

    let said = letters(remark);
    let names_half_time = after_remark("half_time", &said).is_some();
    let said = after_remark("half_time", &said).filter(|rest| !rest.is_empty()).unwrap_or(&said);
    let after_extra_time = after_remark("extra_time", said);
    let rest = after_extra_time.unwrap_or(said);
    let after_golden_goal = after_remark("golden_goal", rest);
    game.extra_time = after_extra_time.or(after_golden_goal).map(|_| true);
    let others = scores_in(remark).ok_or_else(|| not_a_score(text))?;
    // A score at half time or at 90 minutes is within the final one.
    let (mut within, beyond): (Vec<Score>, Vec<Score>) =
        others.iter().partition(|other| other.is_within(score));
    match after_golden_goal.unwrap_or(rest) {
        _ if beyond.len() > 1 => return Err(not_a_score(text)),
        "" => game.shootout = beyond.first().map(|&other| unlabelled(other, score)).transpose()?,
        word if is_remark("shootout", word) => {
            let kicks = beyond.first().or(others.last()).ok_or_else(|| {
                Error::new(format!(
                    "{} does not give both the score and the shoot-out",
                    quoted(text)
                ))
                .hint("write both, as in 1-1 (4-3 pens)")
            })?;
            game.shootout = Some(Shootout::from_kicks(*kicks)?);
            within.truncate(others.len() - 1);
        }
        word if is_remark("awarded", word) => game.status = Status::Awarded,
        // It does not say who won the toss, but the next round shows that.
        word if is_remark("half_time", word) || is_remark("lots", word) => {}
        word if status(word) == Some(Status::Abandoned) => game.status = Status::Abandoned,
        _ => return Err(not_a_score(text)),
    }
    game.score_at_half_time = match *within {
        [one, other] => Some(if one.is_within(other) { one } else { other }),
        // After extra time, a lone score is as often the one at 90 minutes.
        [only] if names_half_time || game.extra_time.is_none() && game.shootout.is_none() => {
            Some(only)
        }
        _ => None,
    };
    Ok(())
}

/// Whether a text speaks of a coin toss or of lots.
pub fn mentions_lots(text: &str) -> bool {
    words("remark lots").iter().any(|phrase| has_words(&key(text), phrase))
}

/// The score of a cell such as `4-3 (pen.)`, in a column that says what it is.
pub fn bare(text: &str) -> Result<Score> {
    text.trim_matches(|c: char| !c.is_ascii_digit()).parse().map_err(|_| not_a_score(text))
}

fn letters(text: &str) -> String {
    key(text).chars().filter(|c| c.is_alphabetic()).collect()
}

/// A status in any of the words that people use for it.
pub fn status(text: &str) -> Option<Status> {
    let said = keyword(text).replace('_', " ");
    let is_it =
        |status: &&Status| words(&format!("status {}", status.as_str())).contains(&said.as_str());
    let known = text.parse().ok().or_else(|| Status::ALL.iter().find(is_it).copied());
    known.or(said.is_empty().then_some(Status::Scheduled))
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

/// The scores in a remark such as `(1-0, 4-3 pens)`. `None` if it has a number that is in no score.
fn scores_in(remark: &str) -> Option<Vec<Score>> {
    let score = pattern!(r"\d+\s*[-–—−:]\s*\d+");
    let has_stray = score.split(remark).any(|rest| rest.contains(|c: char| c.is_ascii_digit()));
    let scores: Option<Vec<Score>> =
        score.find_iter(remark).map(|found| found.as_str().parse().ok()).collect();
    scores.filter(|scores| scores.is_empty() || !has_stray)
}

/// A second score that has no word, and cannot be the one at half time.
fn unlabelled(other: Score, full: Score) -> Result<Shootout> {
    if full.leader().is_some() {
        return Err(Error::new(format!(
            "{other} fits neither half time nor a shoot-out after {full}"
        ))
        .hint("put the final score first, or drop the other"));
    }
    Shootout::from_kicks(other)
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
        read(text, Colons::MayBeTimes, &mut game)?;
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
            ("1-1 (0-0) (5-4)", "1-1 p5-4"),
            ("2-2 (1-1, 4-3)", "2-2 p4-3"),
            ("3-2 (1-0, 2-2)", "3-2"),
            ("1-1 (1-0) 4-2 pens", "1-1 p4-2"),
            ("3-3 (HT 1-0) 3-2 pens", "3-3 p3-2"),
            ("1-1 (*)", "1-1"),
            ("1–2 (a.e.t./g.g.)", "1-2 aet"),
            ("2-1 (golden goal)", "2-1 aet"),
            ("1-1 (coin toss)", "1-1"),
            ("02:01:00", "2-1"),
        ] {
            assert_eq!(reading(text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn a_second_score_is_the_half_time_score_unless_it_may_be_the_one_at_90_minutes() {
        for (text, expected) in [
            ("2-1 (1-0)", Some("1-0")),
            ("2-1 (HT 0-1)", Some("0-1")),
            ("3-2 (1-0, 2-2)", Some("1-0")),
            ("3-2 aet (2-2, 1-0)", Some("1-0")),
            ("3-3 (HT 1-0) 3-2 pens", Some("1-0")),
            ("2-1 aet (1-1)", None),
            ("3-3 (3-2 pens)", None),
            ("2-1", None),
        ] {
            let mut game = Match::default();
            read(text, Colons::MayBeTimes, &mut game).unwrap();
            let found = game.score_at_half_time.map(|score| score.to_string());
            assert_eq!(found.as_deref(), expected, "{text}");
        }
    }

    #[test]
    fn a_cell_that_could_be_anything_is_refused_with_the_cause() {
        assert!(reading("w/o").unwrap_err().message.contains("who won"));
        for text in ["2-1 (pens)", "5:4 i.E."] {
            assert!(
                reading(text).unwrap_err().message.contains(&format!("\"{text}\" does not give"))
            );
        }
        for text in ["1-1 (3-2) (5-4)", "02-Jan", "2-1 perhaps", "2026-01-02", "(1)-(2)"] {
            assert!(reading(text).unwrap_err().message.contains("not a score"), "{text}");
        }
    }
}
