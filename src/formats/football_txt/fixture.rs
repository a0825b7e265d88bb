//! One match's line: `(7) 20:45 Lions v Bears 4-3 pen. 1-1 a.e.t. (1-1, 0-1) @ Park`.

use super::pattern;
use crate::error::{Error, Result};
use crate::formats::score_cell;
use crate::model::{KickOff, Match, Name, Score, Shootout, Status, UtcOffset};
use crate::text::prose::quoted;

/// The match's own number, and the rest of the line.
pub fn number(line: &str) -> (Option<u32>, &str) {
    match pattern!(r"^\((\d{1,6})\)\s*").captures(line) {
        Some(parts) => (parts[1].parse().ok(), &line[parts[0].len()..]),
        None => (None, line),
    }
}

/// The time on the clock at the ground with that clock's offset, and the rest of the line after
/// any time zone.
pub fn kick_off(line: &str) -> (Option<(KickOff, Option<UtcOffset>)>, &str) {
    let time = pattern!(
        r"^(\d{1,2})[:.h](\d\d)( +\(?(?:UTC|GMT|CES?T|BST)(?:[+-][\d:]+)?(?:/[^\s)]+)?\)?)?(?: +\(\d{1,2}[:.]\d\d[^)]*\))?(?:\s+|$)"
    );
    let Some(parts) = time.captures(line) else { return (None, line) };
    let offset = parts.get(3).and_then(|zone| UtcOffset::within(zone.as_str()));
    let time = format!("{}:{}", &parts[1], &parts[2]).parse().ok();
    (time.map(|time| (time, offset)), &line[parts[0].len()..])
}

/// The offset that follows a ground, as in `@ Park (UTC-3)`.
pub fn offset_of_ground(line: &str) -> Option<UtcOffset> {
    UtcOffset::within(&line[line.find("(UTC")?..])
}

fn ground(text: &str) -> Option<Name> {
    pattern!(r",?\s*Att:.*|\s*\(UTC[^)]*\)").replace(text, "").parse().ok()
}

/// A ground that comes first ends at a wide gap before the teams, or with the line.
pub fn leading_ground(line: &str) -> (Option<Name>, &str) {
    let Some(rest) = line.strip_prefix('@').map(str::trim_start) else { return (None, line) };
    match rest.split_once("  ").filter(|(_, teams)| looks_like_one(teams)) {
        Some((place, teams)) => (ground(place), teams.trim_start()),
        None => (ground(rest), ""),
    }
}

/// A run of scores with their words: `5-3 pen. 1-1 a.e.t. (1-1, 0-0)`.
fn scores(text: &str) -> Option<regex_lite::Match<'_>> {
    let run = pattern!(
        r"(?i)\s\d{1,3}-\d{1,3}(?:[\s,]*(?:\d{1,3}-\d{1,3}|\([\d\s,;/.a-z-]*\d-\d[\d\s,;/.a-z-]*\)|\(?(?:a\.?e\.?t|asdet|n\.V|pens?|pso|i\.E|awd)(?:/[gs]g)?\b\.?\)?))*(?:\s|$)"
    );
    run.find(text)
}

fn sides(text: &str) -> Option<(&str, &str)> {
    [" v ", " vs ", " vs. ", " - "].into_iter().find_map(|between| text.split_once(between))
}

pub fn looks_like_one(line: &str) -> bool {
    scores(line).is_some() || sides(line).is_some()
}

/// A wide gap, a score or a date in it shows that some other part of the line was not understood.
fn is_team(text: &str) -> bool {
    sides(text).is_none() && !pattern!(r"  |\d[-:]\d|\d\.\d|^[a-z]\S*\. ").is_match(text.trim())
}

/// `None` if the line is no match.
pub fn read(line: &str) -> Result<Option<Match>> {
    let line = line.replace('\t', "  ").replace('–', "-");
    let (line, place) =
        line.split_once('@').map_or((&*line, None), |(line, place)| (line, ground(place)));
    let note = pattern!(r"\[([^\]]*)\]").captures(line);
    let status =
        note.as_ref().and_then(|note| score_cell::status(note[1].split([';', ',']).next()?));
    let line = note.as_ref().map_or(line.into(), |note| line.replace(&note[0], " "));

    let (teams, figures) = match scores(&line) {
        None => (sides(&line).map(|(home, away)| (home, away.to_owned())), String::new()),
        Some(found) => {
            let (before, after) = (&line[..found.start()], line[found.end()..].trim());
            // With the score between the teams, a remark on it may follow the second.
            let remark = pattern!(r"(?i)\((?:aet|a\.e\.t|asdet|\d+-\d+)[^)]*\)$").find(after);
            let (away, remark) =
                after.split_at(remark.map_or(after.len(), |remark| remark.start()));
            let teams = match away.is_empty() {
                true => sides(before).map(|(home, away)| (home, away.to_owned())),
                false => sides(before).is_none().then(|| (before, away.to_owned())),
            };
            (teams, format!("{} {remark}", found.as_str()))
        }
    };
    let Some((home, away)) = teams else { return Ok(None) };
    let (away, last_word) = match away.trim().rsplit_once("  ") {
        Some((team, word)) if score_cell::status(word).is_some() => {
            (team, score_cell::status(word))
        }
        _ => (&*away, None),
    };
    if !is_team(home) || !is_team(away) {
        return Ok(None);
    }
    let is_awarded = figures.to_lowercase().contains("awd");
    let status = status.or(last_word).or(is_awarded.then_some(Status::Awarded));
    let mut game = Match::listed(home.parse()?, away.parse()?)?;
    game.listing.pitch = place;
    read_scores(&figures, &mut game)?;
    game.status = match (status, game.score) {
        (Some(status), score)
            if status != Status::Scheduled && (score.is_some() || !status.counts()) =>
        {
            status
        }
        (_, Some(_)) => Status::Finished,
        (_, None) => Status::Scheduled,
    };
    Ok(Some(game))
}

/// The scores that are not the shoot-out's run backwards: the last, at 90 minutes, at half time.
fn read_scores(figures: &str, game: &mut Match) -> Result<()> {
    let (mut plain, mut kicks) = (Vec::<Score>::new(), None);
    for found in pattern!(r"(?i)(\d+-\d+)\s*(pen|pso|i\.E)?").captures_iter(figures) {
        let score = found[1].parse()?;
        if found.get(2).is_some() { kicks = Some(score) } else { plain.push(score) }
    }
    let has_extra_time = pattern!(r"(?i)a\.?e\.?t|asdet|n\.V").is_match(figures);
    let goes_down = |pair: &[Score]| pair[1].is_within(pair[0]);
    if !plain.windows(2).all(goes_down) || plain.is_empty() && kicks.is_some() {
        return Err(Error::new(format!(
            "the scores in {} do not fit together",
            quoted(figures.trim())
        ))
        .hint("write them as in 2-1 (1-0), or 4-3 pen. 1-1 a.e.t. (1-1, 0-1)"));
    }
    game.score = plain.first().copied();
    game.extra_time = game.score.map(|_| has_extra_time);
    game.score_at_90 = match *plain {
        _ if !has_extra_time => None,
        [_, at_90, _, ..] => Some(at_90),
        // Alone it is often the score at half time, so it is believed only where extra time gave a winner.
        [last, at_90] if at_90.leader().is_none() && last.leader().is_some() => Some(at_90),
        _ => None,
    };
    game.score_at_half_time = match *plain {
        [_, _, half] => Some(half),
        [_, half] if !has_extra_time => Some(half),
        _ => None,
    };
    game.shootout = kicks.map(Shootout::from_kicks).transpose()?;
    Ok(())
}
