//! A table with one match to a row: football-data.co.uk, footballcsv, or a person's own sheet.

use foldhash::HashMap;

use super::columns::Field;
use super::dates::DateOrder;
use super::rounds::{Labels, Rounds};
use super::score_cell::{self, Colons};
use super::table::{Column, Headings, Row, Table, parse_flag, parse_number};
use super::{Entry, groups};
use crate::error::{Error, Result};
use crate::model::{
    Date, Decision, Ground, KickOff, Listing, Match, Name, Score, Season, Shootout, Side, Sides,
    Status,
};
use crate::notice::{Notices, Reading};
use crate::sorting::Sorting;
use crate::text::spelling::{has_words, key, keyword};

/// Only beside a column for extra time, since elsewhere it means played or points.
const SHORT_SHOOTOUT: Headings = &["p"];
/// Only beside another column for the home team, since old files mean that by it.
const SHORT_HALF_TIME: Headings = &["ht"];
/// The longest that one season pauses over New Year, in days.
const WINTER_BREAK: i64 = 100;

pub fn required() -> [Headings; 2] {
    [Field::Home, Field::Away].map(Field::headings)
}

/// The matches of one league in one season, in the order of the file.
pub struct Part {
    /// Set if the table has several leagues.
    pub league: Option<Name>,
    /// Set if every row names the same league.
    pub only_league: Option<Name>,
    pub season: Option<Season>,
    /// Set in tracker's own list of matches, which names each one's tournament.
    pub slug: Option<Name>,
    pub entries: Vec<Entry>,
}

struct Columns {
    teams: Sides<Column>,
    /// The teams are flanked by their countries' codes.
    has_codes: bool,
    /// Both, or neither.
    goals: Sides<Column>,
    score: Column,
    colons: Colons,
    kicks: Sides<Column>,
    shootout: Column,
    extra_time: Column,
    status: Column,
    comments: Column,
    date: Column,
    order: DateOrder,
    labels: [Column; 3],
    season: Column,
    league: Column,
    only_league: Option<Name>,
    /// Those of tracker's own list of matches.
    own: Option<OwnColumns>,
}

struct OwnColumns {
    id: Column,
    tournament: Column,
    slots: Sides<Column>,
}

impl Columns {
    fn of(table: &Table, notices: &mut Notices) -> Result<Self> {
        use Field::*;
        let [home, away, home_goals, away_goals, date] =
            table.fields([Home, Away, HomeGoals, AwayGoals, Date])?;
        let [stage, round, group, status, mut shootout] =
            table.fields([Stage, Round, Group, Status, Shootout])?;
        let [score, extra_time, season] = table.fields([Score, ExtraTime, Season])?;
        let [home_kicks, away_kicks, comments] =
            [HomeKicks, AwayKicks, Comments].map(|field| optional(table, field));
        if extra_time.exists() && !shootout.exists() {
            shootout = table.column(SHORT_SHOOTOUT)?;
        }
        // In Spanish, "fecha" is a matchday as well as a date.
        let (date, round) = match !round.exists() && holds_matchdays(table, date)? {
            true => (Column::default(), date),
            false => (date, round),
        };
        let pair = |home: Column, away: Column| match home.exists() && away.exists() {
            true => Sides::new(home, away),
            false => Sides::new(home, away).map(|alone| table.pass_over(alone)),
        };
        let goals = pair(home_goals, away_goals);
        if !goals.home.exists() && !score.exists() {
            return Err(Error::new("the header has teams but no score")
                .in_file(table.file)
                .hint(
                    "name two columns \"home goals\" and \"away goals\", or one \"score\"; leave their \
                     cells empty for matches not yet played",
                )
                .hint(table.mapping_remedy(Score)));
        }
        let (order, own) = (DateOrder::of(table, date, notices)?, OwnColumns::of(table)?);
        let has_colon_scores = !goals.home.exists() && any_cell(table, score, Colons::show_scores)?;
        let league = if own.is_some() { Column::default() } else { optional(table, League) };
        let mut first_league = None;
        any_cell(table, league, |text| first_league.insert(text.parse::<Name>().ok()).is_some())?;
        let league = if_it_varies(table, league)?;
        let only_league = first_league.flatten().filter(|_| !league.exists());
        Ok(Self {
            teams: Sides::new(home, away),
            has_codes: have_country_codes(table, home, away)?,
            goals,
            score,
            colons: if has_colon_scores { Colons::AreScores } else { Colons::MayBeTimes },
            kicks: pair(home_kicks, away_kicks),
            shootout,
            extra_time,
            status,
            comments,
            date,
            order,
            labels: [stage, round, group],
            season: if season.exists() { season } else { years_as_seasons(table, date, order)? },
            league,
            only_league,
            own,
        })
    }

    /// The column that says whether a row has a result.
    fn result(&self) -> Column {
        if self.goals.home.exists() { self.goals.home } else { self.score }
    }

    fn read_teams(&self, row: Row) -> Result<Match> {
        let team =
            |side: Side| match self.own.as_ref().filter(|_| row.text(self.teams[side]).is_none()) {
                Some(own) => row.name(own.slots[side])?.ok_or_else(|| row.blank(self.teams[side])),
                None => team(row, self.teams[side], self.has_codes.then_some(side)),
            };
        Match::listed(team(Side::Home)?, team(Side::Away)?)
    }

    fn read_result(&self, row: Row, game: &mut Match) -> Result<()> {
        if self.goals.home.exists() {
            game.score = two_cells(row, self.goals)?;
            // A score beside the goals may say more, such as the shoot-out, or be only H, D or A.
            let mut fuller = game.clone();
            let is_read = row
                .parse(self.score, |text| score_cell::read(text, Colons::AreScores, &mut fuller))
                .is_ok();
            if is_read && fuller.score == game.score && game.score.is_some() {
                *game = fuller;
            }
        } else {
            row.parse(self.score, |text| score_cell::read(text, self.colons, game))?;
        }
        if let Some(Some(goals)) =
            row.parse(self.extra_time, |text| after_extra_time(text, game))?
        {
            game.score_at_90 = game.score.replace(goals);
        }
        row.text(self.comments).into_iter().for_each(|comment| read_comment(comment, game));
        match row.text(self.shootout).filter(|text| score_cell::mentions_lots(text)) {
            Some(lots) => read_comment(lots, game),
            None => {
                // Some tables have 0 and 0 for every match without a shoot-out.
                let in_two = two_cells(row, self.kicks)
                    .ok()
                    .flatten()
                    .filter(|kicks| kicks.leader().is_some());
                let in_one =
                    row.parse(self.shootout, |text| score_cell::bare(&text.replace("; ", "-")))?;
                let is_level = game.score.is_some_and(|score| score.leader().is_none());
                if let Some(kicks) =
                    in_one.or(in_two.filter(|kicks| is_level && kicks.home + kicks.away > 2))
                {
                    game.shootout = Some(Shootout::from_kicks(kicks)?);
                }
            }
        }
        let implied = match (game.score, game.status) {
            (Some(_), Status::Scheduled) => Status::Finished,
            (_, status) => status,
        };
        let stated = row
            .parse(self.status, |text| score_cell::status(text).map_or_else(|| text.parse(), Ok))?;
        // People type a score into a list of fixtures and leave its status. Feeds give fixtures 0-0.
        let is_typed_in =
            game.score.is_some_and(|score| self.own.is_some() || score != Score::default());
        game.status =
            stated.filter(|&status| status != Status::Scheduled || !is_typed_in).unwrap_or(implied);
        if game.status.counts() && game.score.is_none() {
            return Err(row.blank(self.result()));
        }
        Ok(())
    }
}

impl OwnColumns {
    fn of(table: &Table) -> Result<Option<Self>> {
        if !table.has(&["id"]) || !table.has(&["tournament"]) || !table.has(&["home_slot"]) {
            return Ok(None);
        }
        let [id, tournament, home, away] =
            table.columns([&["id"], &["tournament"], &["home_slot"], &["away_slot"]])?;
        Ok(Some(Self { id, tournament, slots: Sides::new(home, away) }))
    }
}

pub fn read(table: &Table, notices: &mut Notices) -> Result<Vec<Part>> {
    let columns = Columns::of(table, notices)?;
    let mut extras = Extras::of(table, &columns);
    let mut parts: Vec<(Part, Rounds)> = Vec::new();
    let (mut places, mut current) = (HashMap::default(), (None, None, None));
    table.each(|row| {
        if row.is_remark() {
            notices.push(Reading::RowIsNoMatch { place: row.place() });
            return Ok(());
        }
        // A match may be several rows tall, as for its scorers. Two legs share only their teams.
        let has_own = |column| row.text(column).is_some() && !row.continues(column);
        let Sides { home, away } = columns.teams;
        if row.continues(home)
            && row.continues(away)
            && !has_own(columns.result())
            && !has_own(columns.date)
        {
            return Ok(());
        }
        let mut game = columns.read_teams(row)?;
        game.date = row.parse(columns.date, |text| columns.order.parse(text))?;
        game.listing = extras.read(row);
        columns.read_result(row, &mut game)?;
        extras.read_half_time(row, &mut game);
        let [stage, round, group] = columns.labels.map(|column| row.name(column));
        let labels = Labels { stage: stage?, round: round?, group: group? };
        let own = columns.own.as_ref();
        let id = own.and_then(|own| row.text(own.id)?.parse().ok());

        // A blank cell goes with the row above.
        let (league, season, slug) = std::mem::take(&mut current);
        current = (
            row.name(columns.league)?.or(league),
            row.text(columns.season).and_then(Season::in_text).or(season),
            row.name(own.map(|own| own.tournament).unwrap_or_default())?.or(slug),
        );
        let index = *places.entry(current.clone()).or_insert_with(|| {
            let (league, season, slug) = current.clone();
            parts.push((
                Part {
                    league,
                    only_league: columns.only_league.clone(),
                    season,
                    slug,
                    entries: Vec::new(),
                },
                Rounds::default(),
            ));
            parts.len() - 1
        });
        let (part, rounds) = &mut parts[index];
        rounds.place(&mut game, labels);
        part.entries.push(Entry { line: row.line, game, id });
        Ok(())
    })?;
    extras.unread.into_iter().for_each(|cause| notices.push(Reading::UnreadCell { cause }));
    let settled = |(mut part, rounds): (Part, Rounds)| {
        rounds.make_stages(&mut part.entries);
        groups::find_in_group_stage(&mut part.entries);
        part
    };
    Ok(parts.into_iter().map(settled).collect())
}

/// A column that no result depends on, so that two of its heading stop nothing.
fn optional(table: &Table, field: Field) -> Column {
    table.column(field.headings()).unwrap_or_default()
}

/// The column, if its cells are not all the same.
fn if_it_varies(table: &Table, column: Column) -> Result<Column> {
    let mut first = None;
    let differs = |text: &str| first.get_or_insert_with(|| text.to_owned()) != text;
    Ok(if any_cell(table, column, differs)? { column } else { table.pass_over(column) })
}

/// A column of years tells editions apart, unless play goes on from one of its years into the next.
fn years_as_seasons(table: &Table, date: Column, order: DateOrder) -> Result<Column> {
    let year = if_it_varies(table, optional(table, Field::Year))?;
    if !year.exists() {
        return Ok(year);
    }
    let mut days: Vec<(Date, String)> = Vec::new();
    table.each(|row| {
        let day = row.text(date).and_then(|text| order.parse(text).ok());
        days.extend(day.zip(row.text(year).map(String::from)));
        Ok(())
    })?;
    days.order();
    let runs_on = |pair: &[(Date, String)]| {
        pair[0].1 != pair[1].1 && (pair[1].0 - pair[0].0).num_days() <= WINTER_BREAK
    };
    Ok(if days.windows(2).any(runs_on) { table.pass_over(year) } else { year })
}

fn any_cell(table: &Table, column: Column, mut test: impl FnMut(&str) -> bool) -> Result<bool> {
    let mut is_found = false;
    if column.exists() {
        table.each(|row| {
            is_found =
                is_found || row.text(column).is_some_and(|text| !row.is_remark() && test(text));
            Ok(())
        })?;
    }
    Ok(is_found)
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
    Ok(table.has(&["fecha"])
        && table.column(&["fecha"])? == date
        && all_cells(table, date, is_matchday)?)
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

/// Takes what a comment says of how a match ended: footballcsv's `Coin Toss (1)`, won by team 1, or
/// `Alder win on penalties (4 - 2)`. Anything else in it is passed over.
fn read_comment(comment: &str, game: &mut Match) {
    let said = key(comment);
    let mut named =
        Side::BOTH.into_iter().filter(|&side| has_words(&said, &game.teams[side].key()));
    let winner = named.next().filter(|_| named.next().is_none());
    if score_cell::mentions_lots(comment) {
        let numbered = [("(1)", Side::Home), ("(2)", Side::Away)]
            .into_iter()
            .find(|(mark, _)| said.ends_with(mark));
        let reason = Name::known(if said.contains("toss") { "coin toss" } else { "lots" });
        game.decision =
            numbered.map(|(_, side)| side).or(winner).map(|winner| Decision { winner, reason });
    } else if let Some((_, kicks)) = said.split_once("on penalties") {
        let kicks = score_cell::bare(kicks).ok();
        // Some put the winner's kicks first, and some the home team's.
        let is_reversed = |kicks: Score| winner.is_some() && kicks.leader() != winner;
        let kicks = kicks.map(|kicks| kicks.swapped_if(is_reversed(kicks)));
        game.shootout = winner
            .or(kicks.and_then(|kicks| kicks.leader()))
            .map(|winner| Shootout { winner, kicks });
    }
    if said.contains("after extra time") {
        game.extra_time = Some(true);
    }
}

/// The columns that no result depends on, so that a cell which cannot be read stops nothing.
struct Extras {
    number: Column,
    time: Column,
    date: Column,
    pitch: Column,
    referee: Column,
    neutral: Column,
    half_time: Column,
    half_time_goals: Sides<Column>,
    /// In tracker's own list a blank means unknown, and not "no".
    is_own: bool,
    /// The first such cell.
    unread: Option<Error>,
}

impl Extras {
    fn of(table: &Table, columns: &Columns) -> Self {
        let [time, pitch, referee, neutral] =
            [Field::Time, Field::Pitch, Field::Referee, Field::Neutral]
                .map(|field| optional(table, field));
        let is_own = columns.own.is_some();
        let number = if is_own { Column::default() } else { optional(table, Field::Number) };
        let mut half_time = optional(table, Field::HalfTime);
        let short = table.column(SHORT_HALF_TIME).ok().filter(|&short| short != columns.teams.home);
        match short {
            Some(short) if !half_time.exists() => {
                table.take_as(short, Field::HalfTime);
                half_time = short;
            }
            Some(short) => _ = table.pass_over(short),
            None => {}
        }
        let half_time_goals = Sides::new(Field::HomeHalfTime, Field::AwayHalfTime)
            .map(|field| optional(table, field));
        Self {
            number,
            time,
            date: columns.date,
            pitch,
            referee,
            neutral,
            half_time,
            half_time_goals,
            is_own,
            unread: None,
        }
    }

    fn read_half_time(&mut self, row: Row, game: &mut Match) {
        let in_one = |text: &str| {
            let has_digits = text.contains(|c: char| c.is_ascii_digit());
            has_digits.then(|| score_cell::bare(&text.replace("; ", "-"))).transpose()
        };
        let stated = match self.half_time_goals.home.exists() && self.half_time_goals.away.exists()
        {
            true => two_cells(row, self.half_time_goals),
            false => row.parse(self.half_time, in_one).map(Option::flatten),
        };
        if game.status.events_count() {
            game.score_at_half_time = self.or_unknown(row, stated).or(game.score_at_half_time);
        }
        let checked = game.check_half_time_fits().map(|()| game.score_at_half_time);
        game.score_at_half_time = self.or_unknown(row, checked);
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
        let neutral =
            if self.is_own { row.parse(self.neutral, parse_flag) } else { row.flag(self.neutral) };
        Listing {
            number: row
                .text(self.number)
                .and_then(|text| parse_number(text).ok())
                .filter(|&number| number > 0),
            kick_off: time.or_else(|| KickOff::after_date(row.text(self.date)?)),
            pitch: self.or_unknown(row, row.name(self.pitch)),
            referee: self.or_unknown(row, row.name(self.referee)),
            ground: self.or_unknown(row, neutral).map(Ground::of_home_team_unless),
            ..Listing::default()
        }
    }
}

fn two_cells(row: Row, Sides { home, away }: Sides<Column>) -> Result<Option<Score>> {
    match (row.parse(home, Score::parse_goals)?, row.parse(away, Score::parse_goals)?) {
        (Some(home), Some(away)) => Ok(Some(Score::new(home, away))),
        (None, None) => Ok(None),
        (None, _) => Err(row.blank(home)),
        (_, None) => Err(row.blank(away)),
    }
}
