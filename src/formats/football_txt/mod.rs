//! openfootball's Football.TXT: a tournament as lines of headings, dates, matches and scorers.

mod calendar;
mod fixture;
mod scorers;
#[cfg(test)]
mod tests;

use foldhash::HashMap;

use self::calendar::Calendar;
use super::openfootball::{mark_second_group_stage, read_late_goals_as_added_time, world_cup_slug};
use super::rounds::{Labels, Rounds};
use super::{Draft, Entry, drop_surplus_goals, groups, pattern, seasons};
use crate::error::{Error, Place, Result};
use crate::model::stage::names_a_group;
use crate::model::{KickOff, Name, Season, StageNameHints, UtcOffset};
use crate::notice::{Notices, Reading};
use crate::text::prose::quoted;

const ROUND_MARKS: [char; 2] = ['▪', '»'];
/// In bytes. A line-up takes the longest lines, and they are far shorter.
const LONGEST_LINE: usize = 2000;

/// The lines that say something, each with its number, and without comments.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let said = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    (1..).zip(said).take_while(|(_, line)| *line != "__END__").filter(|(_, line)| !line.is_empty())
}

/// By its first line, which is a title or a round. Older files have a comment for a title, and
/// no mark before a round.
pub fn recognises(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, first)| {
        let is_round = || is_unmarked_round(first.split(['|', ':']).next().unwrap_or(first).trim());
        first.starts_with(ROUND_MARKS)
            || first.starts_with('=')
                && first.trim_start_matches(['=', ' ']).starts_with(char::is_alphanumeric)
            || text.starts_with('#')
                && first.matches('|').count() < 2
                && is_round()
                && has_a_match(text)
    })
}

pub fn has_a_match(text: &str) -> bool {
    let is_free_text = |line: &str| {
        !line.starts_with('=') && !line.contains(['|', ':'])
            || line.starts_with(|c: char| c.is_ascii_digit())
    };
    lines(text).any(|(_, line)| {
        line.len() < LONGEST_LINE && is_free_text(line) && fixture::looks_like_one(line)
    })
}

/// `stem` and `folder` name a tournament that has no title.
pub fn read(
    file: &str,
    text: &str,
    stem: &str,
    folder: Option<Season>,
    notices: &mut Notices,
) -> Result<Draft> {
    // Text that was copied from a web page has spaces that do not break.
    let text = &text.replace('\u{a0}', " ");
    let mut lines = lines(text).peekable();
    let title = lines.next_if(|(_, line)| line.starts_with('='));
    let title = title.map(|(number, line)| {
        line.trim_matches(['=', ' '])
            .parse::<Name>()
            .map_err(|error| error.at(Place::line(file, number)))
    });
    let title = title.transpose()?;
    let name = title.as_deref().unwrap_or(stem);
    let opening_comments = text.lines().take_while(|line| line.starts_with('#'));
    let season = Season::in_text(name)
        .or(Season::in_text(stem))
        .or(folder)
        .or_else(|| opening_comments.filter_map(Season::in_text).next());
    let mut draft = match world_cup_slug(name) {
        Some(slug) => Draft::of(slug, title.clone()),
        None => {
            let unnamed = season.clone().filter(|_| Season::in_text(name).is_none());
            Draft { header: seasons::header(name, None, unnamed)?, ..Draft::default() }
        }
    };
    if let Some(title) = title.filter(|title| Season::in_text(title).is_some()) {
        draft.header.name = Some(title);
    }

    let mut reader = Reader { calendar: Calendar::of(season.as_ref()), ..Reader::default() };
    while let Some((number, line)) = lines.next() {
        let mut whole = line.to_owned();
        while goes_on(&whole)
            && let Some((_, more)) = lines.next_if(|_| whole.len() < LONGEST_LINE)
        {
            whole = format!("{whole} {more}");
        }
        reader.take(number, &whole).map_err(|error| error.at(Place::line(file, number)))?;
    }
    draft.matches = reader.entries;
    for entry in &mut draft.matches {
        for (written, taken) in read_late_goals_as_added_time(&mut entry.game) {
            notices.push(Reading::TakenAsAddedTime {
                place: Place::line(file, entry.line),
                written,
                taken,
            });
        }
        drop_surplus_goals(file, entry, notices);
    }
    reader.rounds.make_stages(&mut draft.matches);
    groups::find_in_group_stage(&mut draft.matches);
    mark_second_group_stage(&mut draft.matches);
    Ok(draft)
}

/// A line-up, a list of kicks or the like: `Italy: Zoff, Gentile`.
fn is_property(line: &str) -> bool {
    pattern!(r"^[^\d:@(\[▪»][^:@]*:(\s|$)").is_match(line)
        && !line.strip_suffix(':').is_some_and(is_unmarked_round)
}

/// Whether a list of scorers or a line-up goes on in the next line.
fn goes_on(text: &str) -> bool {
    let is_open = text.matches(['(', '[']).count() > text.matches([')', ']']).count();
    text.starts_with(['(', '[']) && is_open
        || is_property(text) && (is_open || text.ends_with([',', '-', ';', ':']))
}

/// Older files put no mark before a round.
fn is_unmarked_round(line: &str) -> bool {
    let hints = line.parse::<Name>().ok().map(|name| StageNameHints::of(Some(&name)));
    !fixture::looks_like_one(line)
        && (names_a_group(line)
            || hints.is_some_and(|hints| hints.is_knockout() || hints.number().is_some()))
}

#[derive(Default)]
struct Reader {
    calendar: Calendar,
    /// The round in hand, after the headings that it is under.
    headings: Vec<String>,
    /// Each team's group, from the lists at the top.
    groups: HashMap<String, Name>,
    kick_off: Option<(KickOff, Option<UtcOffset>)>,
    /// From a line of its own, for the next match.
    ground: Option<Name>,
    rounds: Rounds,
    entries: Vec<Entry>,
}

impl Reader {
    fn take(&mut self, number: usize, line: &str) -> Result<()> {
        if line.len() >= LONGEST_LINE {
            return Err(Error::new("this line is too long, or a bracket on it is never closed")
                .hint("check its brackets"));
        } else if line.starts_with('=') && !line.starts_with("==") {
            return Err(Error::new("this is the title of a second tournament")
                .hint("put each tournament in a file of its own"));
        } else if let Some((name, members)) = line
            .split_once('|')
            .filter(|_| !fixture::looks_like_one(line.split('|').next().unwrap_or_default()))
        {
            // Other lines with a bar only say on which days a matchday falls.
            if let Some(group) = name
                .trim_start_matches(ROUND_MARKS)
                .trim()
                .parse::<Name>()
                .ok()
                .filter(|name| names_a_group(name))
            {
                let teams = pattern!(r"\s{2,}|\t|,").split(members.trim());
                self.groups.extend(teams.map(|team| (team.trim().to_owned(), group.clone())));
            }
        } else if line.starts_with(ROUND_MARKS) || line.starts_with("==") {
            let name = line.trim_start_matches(['▪', '»', '=']);
            let depth =
                line[..line.len() - name.len()].chars().filter(|c| ROUND_MARKS.contains(c)).count();
            self.start_round(depth.max(1), name.trim_matches(['▪', '»', '=', ' ']));
        } else if is_property(line) {
            // Line-ups, referees and the kicks of a shoot-out are not kept.
        } else {
            return self.take_match_or_scorers(number, line);
        }
        Ok(())
    }

    fn start_round(&mut self, depth: usize, name: &str) {
        self.headings.truncate(depth - 1);
        self.headings.push(name.into());
        (self.kick_off, self.ground) = (None, None);
        self.calendar.forget_day();
    }

    fn take_match_or_scorers(&mut self, number: usize, line: &str) -> Result<()> {
        let (own_number, rest) = fixture::number(line);
        let (has_date, rest) = self.calendar.take_date(rest)?;
        if own_number.is_none() && !has_date && line.starts_with(['(', '[']) {
            let last = self.entries.last_mut().ok_or_else(|| not_understood(line))?;
            return scorers::add(line, &mut last.game);
        }
        let (kick_off, rest) = fixture::kick_off(rest);
        self.kick_off = kick_off.or(self.kick_off.filter(|_| !has_date));
        if let Some((_, offset)) = &mut self.kick_off {
            *offset = fixture::offset_of_ground(rest).or(*offset);
        }
        let (ground, rest) = fixture::leading_ground(rest);
        if rest.is_empty() {
            self.ground = ground;
            return Ok(());
        } else if rest == line && is_unmarked_round(line.trim_end_matches(':')) {
            self.start_round(1, line.trim_end_matches(':'));
            return Ok(());
        }
        let mut game = fixture::read(rest)?.ok_or_else(|| not_understood(line))?;
        game.date = self.calendar.day();
        (game.listing.number, game.listing.kick_off) =
            (own_number, self.kick_off.map(|(time, _)| time));
        game.listing.utc_offset = self.kick_off.and_then(|(_, offset)| offset);
        game.listing.pitch = game.listing.pitch.or(ground).or(self.ground.take());
        let labels = self.labels(&game.teams.home, &game.teams.away);
        self.rounds.place(&mut game, labels);
        self.entries.push(Entry::new(number, game));
        Ok(())
    }

    fn labels(&self, home: &Name, away: &Name) -> Labels {
        let is_group = self.headings.last().is_some_and(|last| names_a_group(last));
        let from = if is_group { self.headings.len() - 1 } else { 0 };
        let round: Option<Name> = self.headings[from..].join(", ").parse().ok();
        let [one, other] = [home, away].map(|team| self.groups.get(team.as_str()));
        // A matchday's heading leaves the group to the lists at the top.
        let is_matchday = |round: &Name| {
            let hints = StageNameHints::of(Some(round));
            !is_group && !hints.is_knockout() && hints.number().is_some()
        };
        let group = one.filter(|_| one == other && round.as_ref().is_none_or(is_matchday));
        Labels { stage: None, round, group: group.cloned() }
    }
}

fn not_understood(line: &str) -> Error {
    Error::new(format!("{} is not a round, a date, a match or a list of scorers", quoted(line)))
        .hint("write a match as in \"Lions v Bears 2-1\", or put # before a line that is to be skipped")
}
