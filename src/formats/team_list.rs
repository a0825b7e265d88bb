//! A list of teams: one to a line under any headings such as "Group A", or a table with a column
//! of them.

use super::file::Charset;
use super::sheet::{Flow, Sheet};
use super::table::{Column, Headings, Table, parse_number};
use super::workbook;
use crate::error::{Error, Place, Result};
use crate::model::stage::{WORDS_FOR_GROUP, group_name};
use crate::model::{Entry, Name};
use crate::notice::Notices;
use crate::sorting::Sorting;
use crate::text::spelling::keyword;

const TEAM: Headings =
    &["team", "teams", "team name", "equipo", "equipos", "club", "clubs", "name", "nombre"];
const SEED: Headings = &["seed", "seeding", "cabeza de serie"];
const GROUP: Headings = &[
    "group",
    "groups",
    "group name",
    "pool",
    "grupo",
    "gruppe",
    "groupe",
    "girone",
    "groep",
    "poule",
];
const POT: Headings = &["pot", "pots", "bombo", "topf", "chapeau"];
const CLUB: Headings = &["club", "clubs", "club name", "verein"];

/// A team, or what may turn out to be a heading.
struct Listed {
    line: usize,
    seed: Option<u32>,
    entry: Entry,
}

/// By their seeds, and otherwise in the order of the file.
pub fn read(
    file: &str,
    bytes: Vec<u8>,
    charset: Charset,
    notices: &mut Notices,
) -> Result<Vec<Entry>> {
    let sheets = workbook::sheets_of_any(file, bytes, charset, notices)?;
    let mut all = match (Table::among(file, &sheets, &[TEAM]), sheets.first()) {
        (Ok(table), _) => of_table(&table, notices)?,
        (Err(_), Some(sheet)) => without_header(file, sheet)?,
        (Err(error), None) => return Err(error),
    };
    all.retain(|listed| !is_decoration(&listed.entry.team));
    let mut all = under_headings(file, all)?;
    if all.iter().any(|listed| matches!(listed.entry.team.key().as_str(), "total" | "totals")) {
        return Err(Error::new("a row called Total looks like a sum, and not a team")
            .in_file(file)
            .hint("remove the row, or give that team a fuller name"));
    }
    if all.is_empty() {
        return Err(Error::new("there are no teams in it")
            .in_file(file)
            .hint("put one on each line"));
    }
    refuse_partial_groups(file, &all)?;
    all.order_by_key(|listed| listed.seed.unwrap_or(u32::MAX));
    let mut entries: Vec<Entry> = all.into_iter().map(|listed| listed.entry).collect();
    let bare = without_numbering(&entries).or_else(|| without_bullets(&entries));
    entries.iter_mut().zip(bare.into_iter().flatten()).for_each(|(entry, team)| entry.team = team);
    Ok(entries)
}

fn of_table(table: &Table, notices: &mut Notices) -> Result<Vec<Listed>> {
    let [team, seed, group, pot, club] = table.columns([TEAM, SEED, GROUP, POT, CLUB])?;
    table.warn_of_misspelt(&[GROUP, POT, CLUB], notices);
    // A column "club" may be the one that names the teams.
    let club = if club == team { Column::default() } else { club };
    let mut all = Vec::new();
    table.each(|row| {
        let entry = Entry {
            team: row.require_name(team)?,
            group: row.parse(group, label)?.as_ref().map(group_name),
            pot: row.parse(pot, label)?,
            club: row.name(club)?,
        };
        all.push(Listed { line: row.line, seed: row.parse(seed, parse_number)?, entry });
        Ok(())
    })?;
    Ok(all)
}

/// A group or a pot that is a number may have been saved as `2.0`.
fn label(text: &str) -> Result<Name> {
    parse_number::<u16>(text).map_or_else(|_| text.parse(), |number| number.to_string().parse())
}

/// A line that says where the teams below it belong.
#[derive(Clone)]
enum Heading {
    Group(Name),
    Pot(Name),
}

impl Heading {
    /// `Group A`, `## Pool 2` or `Pot 1:`. A longer name, as in `Pool FC`, could be a team's, so
    /// it takes such marks, or a list that `has_long_headings`.
    fn read(line: &str, has_long_headings: bool) -> Option<Self> {
        let text = line.trim_matches(|c: char| c.is_whitespace() || "#*_=-:".contains(c));
        let (word, tag) = text.split_once(' ')?;
        let (word, tag) = (keyword(word), tag.trim());
        let is_marked = line.starts_with(['#', '=']) || line.ends_with([':', '*']);
        let is_short = tag.chars().count() <= 2 && tag.matches(char::is_alphabetic).count() <= 1;
        if !is_short && !is_marked && !has_long_headings {
            None
        } else if WORDS_FOR_GROUP.contains(&word.as_str()) || word == "pool" {
            Some(Self::Group(group_name(&text.parse().ok()?)))
        } else if POT.contains(&word.as_str()) {
            Some(Self::Pot(tag.parse().ok()?))
        } else {
            None
        }
    }

    /// Whether a list starts with a line like `Group North`, and has another.
    fn are_long_in<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
        let mut are_headings = lines.map(|line| Self::read(line, true).is_some());
        are_headings.next() == Some(true) && are_headings.any(|is_one| is_one)
    }
}

/// Takes the headings out, and gives each team the group or the pot that it is under.
fn under_headings(file: &str, all: Vec<Listed>) -> Result<Vec<Listed>> {
    let are_long = Heading::are_long_in(all.iter().map(|listed| listed.entry.team.as_str()));
    let read = |listed: &Listed| Heading::read(&listed.entry.team, are_long);
    let (mut teams, mut group, mut pot) = (Vec::new(), None, None);
    let mut all = all.into_iter().peekable();
    while let Some(mut listed) = all.next() {
        match read(&listed) {
            Some(_) if all.peek().is_none_or(|next| read(next).is_some()) => {
                return Err(Error::new(format!(
                    "there are no teams under \"{}\"",
                    listed.entry.team
                ))
                .at(Place::line(file, listed.line))
                .hint("list its teams below it, or remove the heading"));
            }
            Some(Heading::Group(name)) => group = Some(name),
            Some(Heading::Pot(name)) => pot = Some(name),
            None => {
                let entry = &mut listed.entry;
                entry.group = entry.group.take().or_else(|| group.clone());
                entry.pot = entry.pot.take().or_else(|| pot.clone());
                teams.push(listed);
            }
        }
    }
    Ok(teams)
}

fn refuse_partial_groups(file: &str, all: &[Listed]) -> Result<()> {
    let has_groups = all.iter().any(|listed| listed.entry.group.is_some());
    match all.iter().find(|listed| has_groups && listed.entry.group.is_none()) {
        Some(Listed { line, entry, .. }) => {
            Err(Error::new(format!("\"{}\" is in no group, though other teams are", entry.team))
                .at(Place::line(file, *line))
                .hint("give every team a group, or none; remove a line that is not a team"))
        }
        None => Ok(()),
    }
}

/// An underline or a code fence, in a list that was pasted from a message.
fn is_decoration(line: &Name) -> bool {
    line.starts_with("```") || line.len() > 2 && line.chars().all(|c| "-=_*".contains(c))
}

fn without_bullets(entries: &[Entry]) -> Option<Vec<Name>> {
    let bare = |Entry { team, .. }: &Entry| {
        team.strip_prefix(['-', '*', '•'])?.strip_prefix(' ')?.parse().ok()
    };
    entries.iter().map(bare).collect()
}

/// Only if all are numbered in turn, through the list or under each heading, since `1. FC Otters`
/// is a name.
fn without_numbering(entries: &[Entry]) -> Option<Vec<Name>> {
    let bare = |(number, Entry { team, .. }): (usize, &Entry)| {
        team.strip_prefix(&number.to_string())?.strip_prefix(['.', ')'])?.parse().ok()
    };
    let sections = entries.chunk_by(|a, b| (&a.group, &a.pot) == (&b.group, &b.pot));
    let throughout: Option<Vec<Name>> = (1..).zip(entries).map(bare).collect();
    throughout.or_else(|| sections.flat_map(|section| (1..).zip(section)).map(bare).collect())
}

/// A name with its line and its column.
type Cell = (usize, usize, Name);

/// One column of names or one row of them, or else a row or a column for each heading.
fn without_header(file: &str, sheet: &Sheet) -> Result<Vec<Listed>> {
    let mut cells: Vec<Cell> = Vec::new();
    sheet.each_row(file, b',', |line, row| {
        let texts = row.iter().flat_map(|cell| cell.split([';', '\t'])).flat_map(heading_apart);
        for (column, text) in texts.enumerate().filter(|(_, text)| !text.trim().is_empty()) {
            let name = text.parse().map_err(|error: Error| error.at(Place::line(file, line)))?;
            cells.push((line, column, name));
        }
        Ok(Flow::Continue(()))
    })?;
    let rows: Vec<&[Cell]> = cells.chunk_by(|a, b| a.0 == b.0).collect();
    let is_heading = |(.., name): &Cell| Heading::read(name, true).is_some();
    let is_unclear = |row: &&&[Cell]| row.len() > 1 && rows.len() > 1 && !is_heading(&row[0]);
    let is_under_top_row = |cell: &Cell| rows[0].iter().any(|top| top.1 == cell.1);
    let has_columns = rows.first().is_some_and(|top| top.len() > 1 && top.iter().all(is_heading));
    if has_columns && cells.iter().all(is_under_top_row) {
        cells.order_by_key(|&(_, column, _)| column);
    } else if let Some(row) = rows.iter().find(is_unclear) {
        return Err(Error::new(
            "this row has several cells, and no heading says which is the team",
        )
        .at(Place::line(file, row[0].0))
        .hint("add a header row with \"team\", or put a name that has a comma in quotes"));
    }
    let listed = |(line, _, team): Cell| Listed { line, seed: None, entry: team.into() };
    Ok(cells.into_iter().map(listed).collect())
}

/// `Group A: Otters` is a heading and its first team.
fn heading_apart(text: &str) -> Vec<&str> {
    match text.find(':').map(|colon| text.split_at(colon + 1)) {
        Some((heading, team))
            if team.contains(char::is_alphanumeric) && Heading::read(heading, false).is_some() =>
        {
            vec![heading, team]
        }
        _ => vec![text],
    }
}
