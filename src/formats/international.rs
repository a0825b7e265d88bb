//! The international-results data set: the men's or the women's internationals. It names no stages.

use std::collections::{BTreeMap, btree_map};

use chrono::Datelike;
use foldhash::HashMap;

use super::finals::{self, LONGEST_PAUSE};
use super::folder::Folder;
use super::table::{Column, Headings, Row, Table};
use super::{Draft, Entry, Header, drop_surplus_goals};
use crate::error::Result;
use crate::model::*;
use crate::notice::{Notices, Reading};
use crate::sorting::Sorting;
use crate::text::spelling::keyword;

pub const RESULTS: &str = "results.csv";

const MATCH_COLUMNS: [Headings; 3] = [&["date"], &["home_team"], &["away_team"]];
pub const SIGNATURE: &[Headings] =
    &[&["date"], &["home_team"], &["away_team"], &["home_score"], &["away_score"], &["tournament"]];

type MatchKey = (Date, Name, Name);

/// Boxed, since sorting them into editions moves each one several times.
type Played = Box<Entry>;

struct Results {
    /// Each match with its competition.
    entries: Vec<(Name, Played)>,
    places: HashMap<MatchKey, usize>,
}

pub fn read(folder: &Folder, told: Option<Category>, notices: &mut Notices) -> Result<Vec<Draft>> {
    let (file, sheet) = folder.require(RESULTS, notices)?;
    let mut results = read_results(&Table::require(&file, &sheet, SIGNATURE)?)?;
    drop(sheet);

    if let Some((file, sheet)) = folder.optional("goalscorers.csv", "scorers", notices)? {
        let columns: [Headings; 5] =
            [&["team"], &["scorer"], &["minute"], &["own_goal"], &["penalty"]];
        let table = Table::require(&file, &sheet, &[&MATCH_COLUMNS[..], &columns].concat())?;
        let [team, scorer, minute, own_goal, penalty] = table.columns(columns)?;
        results.attach(&table, team, notices, |row, game, side| {
            let player = row.name(scorer)?.map(Player::named);
            // The flags of a goal without a scorer are only filler.
            let flag =
                |column| row.flag(column).map(|flag| flag.filter(|&set| set || player.is_some()));
            game.events.push(Event {
                time: row.parse(minute, str::parse)?.map(Clock::folded),
                penalty: flag(penalty)?,
                own_goal: flag(own_goal)?,
                player,
                ..Event::new(EventKind::Goal, side)
            });
            Ok(())
        })?;
    }
    if let Some((file, sheet)) = folder.optional("shootouts.csv", "shoot-outs", notices)? {
        let table = Table::require(&file, &sheet, &[&MATCH_COLUMNS[..], &[&["winner"]]].concat())?;
        results.attach(&table, table.column(&["winner"])?, notices, |_, game, winner| {
            game.shootout = Some(Shootout { winner, kicks: None });
            Ok(())
        })?;
    }
    results.entries.iter_mut().for_each(|(_, entry)| drop_surplus_goals(&file, entry, notices));
    let category = told.unwrap_or_else(|| results.category());
    if told.is_none() && category == Category::Women {
        notices.push(Reading::TakenAsWomens { file: file.clone() });
    }
    editions(results.entries, category).map_err(|error| error.in_file(&file))
}

fn match_key(row: Row, [date, home, away]: [Column; 3]) -> Result<MatchKey> {
    Ok((row.require(date, parse_date)?, row.require_name(home)?, row.require_name(away)?))
}

fn read_results(table: &Table) -> Result<Results> {
    let identity = table.columns(MATCH_COLUMNS)?;
    let [home_goals, away_goals, competition, neutral] =
        table.columns([&["home_score"], &["away_score"], &["tournament"], &["neutral"]])?;
    let mut results = Results { entries: Vec::new(), places: HashMap::default() };
    table.each(|row| {
        let (date, home, away) = match_key(row, identity)?;
        let goals = |column| row.parse(column, Score::parse_goals);
        let score =
            goals(home_goals)?.zip(goals(away_goals)?).map(|(home, away)| Score::new(home, away));
        let game = Match {
            teams: Sides::new(home.clone(), away.clone()),
            date: Some(date),
            phase: Phase::UNPLACED,
            listing: Listing {
                ground: row.flag(neutral)?.map(Ground::of_home_team_unless),
                ..Listing::default()
            },
            status: if score.is_some() { Status::Finished } else { Status::Scheduled },
            score,
            ..Match::default()
        };
        results.places.entry((date, home, away)).or_insert(results.entries.len());
        let entry = Box::new(Entry::new(row.line, game));
        results.entries.push((row.require_name(competition)?, entry));
        Ok(())
    })?;
    Ok(results)
}

impl Results {
    /// The women's World Cup is in the year after the men's.
    fn category(&self) -> Category {
        let is_womens = |(competition, entry): &(Name, Played)| {
            entry.game.date.is_some_and(|date| date.year() % 4 == 3) && is_world_cup(competition)
        };
        if self.entries.iter().any(is_womens) { Category::Women } else { Category::Men }
    }

    /// Hands `add` each row's match, and the side that its `team` column names.
    fn attach(
        &mut self,
        table: &Table,
        team: Column,
        notices: &mut Notices,
        add: impl Fn(Row, &mut Match, Side) -> Result<()>,
    ) -> Result<()> {
        let identity = table.columns(MATCH_COLUMNS)?;
        table.each(|row| {
            let (key, team) = (match_key(row, identity)?, row.require_name(team)?);
            let game = self.places.get(&key).map(|&place| &mut self.entries[place].1.game);
            if let Some((side, game)) =
                game.and_then(|game| Some((game.teams.side_of(&team)?, game)))
            {
                return add(row, game, side);
            }
            let (date, home, away) = key;
            notices.push(Reading::RowOfNoMatch {
                place: row.place(),
                teams: Sides::new(home, away),
                team,
                date,
            });
            Ok(())
        })
    }
}

fn is_world_cup(competition: &Name) -> bool {
    matches!(
        keyword(competition).as_str(),
        "fifa_world_cup" | "fifa_women_s_world_cup" | "fifa_womens_world_cup"
    )
}

/// The men's editions that were put off, and kept their names.
fn year_in_name(competition: &str, played: i32) -> i32 {
    match (competition, played) {
        ("uefa euro", 2021) | ("african cup of nations", 2022 | 2024) | ("afc asian cup", 2024) => {
            played - 1
        }
        _ => played,
    }
}

/// 1959 had a Copa América in March, and another in December.
fn starts_second_edition(competition: &str, date: Date, previous: Option<Date>) -> bool {
    competition == "copa america"
        && (date.year(), date.month()) == (1959, 12)
        && previous.is_some_and(|last| last.year() == 1959 && last.month() < 12)
}

fn header(competition: &Name, played: i32, is_second: bool, category: Category) -> Result<Header> {
    let is_womens = category == Category::Women;
    let year = if is_womens { played } else { year_in_name(&competition.key(), played) };
    let prefix = if is_womens && !competition.key().contains("women") { "Women's " } else { "" };
    let titled = |edition: String| format!("{prefix}{competition} {edition}");
    let name: Name =
        titled(if is_second { format!("{year}-12") } else { year.to_string() }).parse()?;
    Ok(Header {
        slug: Some(if is_world_cup(competition) {
            Slug::world_cup(year, is_womens)
        } else {
            Slug::from_title(&name)?
        }),
        former_slug: (year != played)
            .then(|| Slug::from_title(&titled(played.to_string())))
            .transpose()?,
        name: Some(name),
        category: Some(category),
        ..Header::default()
    })
}

/// One tournament for each competition and year, but finals that run past New Year stay whole.
fn editions(entries: Vec<(Name, Played)>, category: Category) -> Result<Vec<Draft>> {
    let mut competitions = HashMap::<Name, Vec<Played>>::default();
    for (competition, entry) in entries {
        competitions.entry(competition).or_default().push(entry);
    }
    let mut competitions: Vec<_> = competitions.into_iter().collect();
    competitions.order_by(|a, b| a.0.cmp(&b.0));

    let mut drafts = BTreeMap::<Option<Slug>, Draft>::new();
    for (competition, mut entries) in competitions {
        let key = competition.key();
        let runs_all_year = key.contains("friendly") || key.contains("qualification");
        entries.order_by_key(|entry| entry.game.date);
        let mut editions: Vec<(i32, bool, Vec<Played>)> = Vec::new();
        let mut previous: Option<Date> = None;
        for entry in entries {
            let date = entry.game.date.unwrap_or_default();
            let is_second = starts_second_edition(&key, date, previous);
            let goes_on = !runs_all_year
                && previous
                    .replace(date)
                    .is_some_and(|last| (date - last).num_days() <= LONGEST_PAUSE);
            match editions.last_mut() {
                Some((year, _, matches))
                    if !is_second && (*year == date.year() || goes_on && date.month() <= 2) =>
                {
                    matches.push(entry);
                }
                _ => editions.push((date.year(), is_second, vec![entry])),
            }
        }
        let (mut own, mut is_known) = (Vec::new(), false);
        for (year, is_second, matches) in editions {
            let header = header(&competition, year, is_second, category)?;
            let matches = matches.into_iter().map(|entry| *entry).collect();
            let mut draft = Draft { header, matches, ..Draft::default() };
            if !runs_all_year {
                let edition = draft.edition();
                is_known |= edition.is_some();
                finals::place(&mut draft.matches, edition.as_ref());
            }
            own.push(draft);
        }
        if !is_known {
            finals::doubt_lone_leagues(
                &mut own.iter_mut().map(|draft| &mut draft.matches[..]).collect::<Vec<_>>(),
            );
        }
        for draft in own {
            match drafts.entry(draft.header.slug.clone()) {
                btree_map::Entry::Occupied(same) => same.into_mut().matches.extend(draft.matches),
                btree_map::Entry::Vacant(free) => drop(free.insert(draft)),
            }
        }
    }
    Ok(drafts.into_values().collect())
}
