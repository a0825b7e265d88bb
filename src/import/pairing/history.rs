//! Which earlier files a file shares its rows with, whatever they are called.

use foldhash::{HashMap, HashSet};

use super::holdings::Holdings;
use super::rules::{DATE_SLIP, days_between, differ, has_same_score};
use super::shelves::{goals_of, stage_key};
use crate::formats::{Entry, Format};
use crate::import::held::Sources;
use crate::model::{EventKind, Match};
use crate::sorting::Sorting;

/// How many of a file's rows of one pair are compared with each claim.
const MOST_COMPARED: usize = 16;

#[derive(Debug, Default)]
pub struct History {
    /// The source that this file is a new version of. It may be the file's own.
    pub former: Option<i64>,
    /// It has half of that source's rows or more, and is no extract, so what it lacks may be a correction.
    pub has_most_of_former: bool,
    /// The other sources whose rows it repeats, as a season's sheet repeats each week's.
    repeated: HashSet<i64>,
}

/// How much a file has in common with one of an earlier source's rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// The same teams and no date, with another score or the other way round.
    Rescored,
    /// The same teams and score, at another time.
    Redated,
    /// The same teams on the same day, or a fixture that has been played since.
    SameMatch,
    /// The same teams and score, on about the same day.
    SameRow,
}

fn likeness(old: &Match, new: &Match) -> Option<Likeness> {
    let days = days_between(old, new);
    let is_told_apart = old.score.is_some()
        && (differ(&old.listing.kick_off, &new.listing.kick_off)
            || differ(&stage_key(old), &stage_key(new)));
    match (has_same_score(old, new), old.teams == new.teams) {
        (true, false) if days.is_none() => Some(Likeness::Rescored),
        // The other way round, with another day or score, it is likelier to be the return match.
        (true, false) if days != Some(0) && old.score.is_some() => None,
        (false, false) if old.score.is_some() && new.score.is_some() => None,
        (true, _) if days.is_none_or(|days| days <= DATE_SLIP) && !is_told_apart => {
            Some(Likeness::SameRow)
        }
        (_, true) if old.score.is_none() => Some(Likeness::SameMatch),
        (true, true) => Some(Likeness::Redated),
        (false, _) if days == Some(0) && !is_told_apart => Some(Likeness::SameMatch),
        (false, true) if days.is_none() && !is_told_apart => Some(Likeness::Rescored),
        _ => None,
    }
}

/// What a file has in common with one earlier source.
#[derive(Clone, Copy, Default)]
struct Share {
    /// How many rows the source has.
    size: usize,
    /// How many of the source's rows are of each [`Likeness`].
    rows: [usize; 4],
    /// The kinds of detail that those rows have.
    details: Details,
}

impl Share {
    fn count(&self, likeness: Likeness) -> usize {
        self.rows[likeness as usize]
    }

    /// The rows that chance is unlikely to repeat. A few scores on other days are chance, and a file of
    /// another name may be another source's word on the same fixtures.
    fn sure(&self, is_same_path: bool) -> usize {
        let redated = self.count(Likeness::Redated);
        let is_redated_whole = redated > 2 && redated * 2 > self.size;
        self.count(Likeness::SameRow)
            + if is_same_path { self.count(Likeness::SameMatch) } else { 0 }
            + if is_redated_whole { redated } else { 0 }
    }

    /// Twice the number of rows in common, in which a row that is only alike counts half.
    fn weight(&self, is_same_path: bool) -> usize {
        self.sure(is_same_path) + self.rows.iter().sum::<usize>()
    }
}

/// A bit for each kind of detail that a row can have beside its result.
#[derive(Clone, Copy, Default)]
struct Details(u8);

impl Details {
    fn add(&mut self, game: &Match) {
        let has_event =
            |kinds: &[EventKind]| game.events.iter().any(|event| kinds.contains(&event.kind));
        let has = [
            game.date.is_some(),
            game.listing.kick_off.is_some(),
            game.listing.pitch.is_some(),
            game.phase.stage.is_some() || game.listing.round.is_some(),
            has_event(&[EventKind::Goal]),
            has_event(EventKind::CARDS),
            has_event(&[EventKind::PenaltySave]),
        ];
        self.0 |= has.iter().fold(0, |bits, &is_there| bits << 1 | u8::from(is_there));
    }
}

fn shares(rows: &[Entry], held: &Holdings, sources: &Sources) -> HashMap<i64, Share> {
    let mut by_teams = HashMap::<_, Vec<&Match>>::default();
    rows.iter()
        .for_each(|row| by_teams.entry(row.game.teams.unordered()).or_default().push(&row.game));
    let mut shares = HashMap::<i64, Share>::default();
    for mut games in by_teams.into_values() {
        let order = |game: &Match| (goals_of(game), game.date);
        games.order_by_key(|game| order(game));
        let mut found = Vec::new();
        for claim in held.meetings(games[0]).flat_map(|held| &held.claims) {
            let (old, source) = (&claim.game, claim.from.source);
            if sources.format_of(claim) == Some(sources.format()) {
                let start = games
                    .partition_point(|new| order(new) < order(old))
                    .saturating_sub(MOST_COMPARED / 2);
                let near = games[start..].iter().take(MOST_COMPARED);
                found.extend(
                    near.filter_map(|new| likeness(old, new)).max().map(|best| (source, best, old)),
                );
            }
        }
        found.order_by_key(|&(source, likeness, _)| (source, std::cmp::Reverse(likeness)));
        // One row of the file stands for at most one of each source.
        for of_source in found.chunk_by(|a, b| a.0 == b.0) {
            for &(source, likeness, old) in of_source.iter().take(games.len()) {
                let share = shares
                    .entry(source)
                    .or_insert(Share { size: held.size_of(source), ..Share::default() });
                share.rows[likeness as usize] += 1;
                share.details.add(old);
            }
        }
    }
    shares
}

impl History {
    pub fn of(rows: &[Entry], held: &Holdings, sources: &Sources) -> Self {
        let (mut history, shares) = (Self::default(), shares(rows, held, sources));
        if let Some(share) = shares.get(&sources.current) {
            let (old_size, weight) = (share.size, share.weight(true));
            let is_lone_correction =
                (old_size, rows.len(), share.count(Likeness::Rescored)) == (1, 1, 1);
            if weight >= old_size.min(rows.len()) && (share.sure(true) > 0 || is_lone_correction) {
                history.former = Some(sources.current);
                history.has_most_of_former = weight >= old_size && rows.len() * 2 > old_size;
            }
        }
        // Goals tables add to each other, and a data set has only one name.
        if sources.format().is_data_set() || sources.format() == Format::GoalsTable {
            return history;
        }
        let mut details = Details::default();
        rows.iter().for_each(|row| details.add(&row.game));
        let mut best = None;
        for (&source, share) in shares.iter().filter(|(source, _)| **source != sources.current) {
            let (old_size, weight) = (share.size, share.weight(false));
            let is_copy = sources.is_named_like(source);
            if share.sure(false) < if is_copy { 1 } else { 2 } || weight <= old_size.min(rows.len())
            {
                continue;
            }
            history.repeated.insert(source);
            // A file with the same results and fewer details is a second source, and no successor.
            let is_successor = is_copy || weight > rows.len() && share.details.0 & !details.0 == 0;
            if source > 0 && weight > old_size && is_successor {
                best = best.max(Some((weight, source)));
            }
        }
        if let (None, Some((_, source))) = (history.former, best) {
            (history.former, history.has_most_of_former) = (Some(source), true);
        }
        history
    }

    /// Whether a row that is identical to one of this source's is that row, and no new meeting.
    pub fn has_rows_of(&self, source: i64) -> bool {
        self.former == Some(source) || self.repeated.contains(&source)
    }
}
