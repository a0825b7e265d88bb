//! A list of scorers: `(Ruiz 12', 45+1' (pen.) Shaw 80'; Tan 70' (o.g.))`.

use super::pattern;
use crate::error::{Error, Result};
use crate::model::{Clock, Event, EventKind, Match, Name, Player, Side};
use crate::text::prose::quoted;

/// `line` has its brackets. Each side's goals include the own goals that it gained from.
pub fn add(line: &str, game: &mut Match) -> Result<()> {
    let is_note = line.starts_with('[') && !line.contains('\'');
    if is_note {
        return Ok(());
    }
    let list = line[1..].strip_suffix([')', ']']).ok_or_else(|| not_scorers(line))?;
    let score = game.score.ok_or_else(|| {
        Error::new("these scorers follow a match that has no score")
            .hint("give the match its score")
    })?;
    let (home, away) = match list.split_once(';') {
        Some(both) => both,
        None if score.home == 0 => ("", list),
        None => (list, ""),
    };
    for (side, list) in [(Side::Home, home), (Side::Away, away)] {
        game.events.extend(goals(list, side).ok_or_else(|| not_scorers(line))??);
    }
    Ok(())
}

fn not_scorers(line: &str) -> Error {
    Error::new(format!("{} is not a list of scorers", quoted(line)))
        .hint("write it as in (Ruiz 12', 45+1' (pen.); Tan 70' (o.g.))")
}

/// `None` if something in the list is neither a name nor a minute.
fn goals(list: &str, side: Side) -> Option<Result<Vec<Event>>> {
    let minute = pattern!(
        r"(?i)(\d{1,3})'?(?:\+(\d{1,2}))?'?(?:\s*\((pen|p|o\.?g)\.?\)|\s?(pen|p|o\.?g)\.?(?:,|\s|$))?"
    );
    let (mut goals, mut scorer, mut read) = (Vec::new(), None::<&str>, 0);
    for found in minute.captures_iter(list) {
        let whole = found.get(0)?;
        let name = list[read..whole.start()].trim_matches([',', ' ', '\t']);
        scorer = Some(name).filter(|name| !name.is_empty()).or(scorer);
        let kind = found.get(3).or(found.get(4)).map(|kind| kind.as_str().to_lowercase());
        let added = found.get(2).map_or(Ok(0), |added| added.as_str().parse()).ok()?;
        goals.push((
            scorer.filter(|name| !name.contains([',', ';', ')']))?,
            Clock::new(found[1].parse().ok()?, added),
            kind,
        ));
        read = whole.end();
    }
    let goal = |(name, time, kind): (&str, Result<Clock>, Option<String>)| {
        Ok(Event {
            player: Some(Player::named(name.parse::<Name>()?)),
            time: Some(time?),
            penalty: Some(kind.as_ref().is_some_and(|kind| kind.starts_with('p'))),
            own_goal: Some(kind.is_some_and(|kind| kind.starts_with('o'))),
            ..Event::new(EventKind::Goal, side)
        })
    };
    matches!(list[read..].trim_matches([',', ' ']), "" | "-" | "none")
        .then(|| goals.into_iter().map(goal).collect())
}
