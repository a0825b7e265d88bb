//! Telling from its content what a file or folder is, and reading it.

use std::path::{Path, PathBuf};

use super::columns::{Field, Mapping};
use super::copies::original_stem;
use super::file::{self, Charset};
use super::folder::Folder;
use super::results_table::Part;
use super::seasons;
use super::sheet::Sheet;
use super::table::{Headings, Table};
use super::{
    Batch, Draft, Format, Header, fan_list, fjelstul, football_txt, goals_table, international,
    match_file, openfootball, results_table, statsbomb, workbook,
};
use crate::error::{Error, Result};
use crate::limits::{JSON_BYTES, MATCH_FILE_BYTES, TABLE_BYTES};
use crate::memory::{Budget, Load};
use crate::model::{Category, Publisher, Season, Slug};
use crate::notice::{Notices, Reading};
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::text::digest::sha256;
use crate::text::json::Document;
use crate::text::outline::Outline;

const EXTENSIONS: [&str; 8] = ["json", "json5", "csv", "tsv", "xlsx", "xlsm", "xls", "ods"];
/// The folder that a sent file is said to be in. It is the same source if it is sent again.
const SENT: &str = "(uploaded)";
const FOLDER_DEPTH: usize = 4;
/// The headings by which a table of football-data.co.uk is known.
const FOOTBALL_DATA: &[Headings] = &[&["div"], &["fthg"]];

/// What the user has said of the files.
#[derive(Clone, Copy, Default)]
pub struct ImportOptions<'a> {
    pub charset: Charset,
    pub category: Option<Category>,
    pub columns: &'a [Mapping],
}

/// Everything importable at `path`: a file, a known data set, or a folder of those.
pub fn read(path: &Path, told: ImportOptions, notices: &mut Notices) -> Result<Vec<Batch>> {
    if !path.is_dir() {
        let bytes = file::bytes_by_kind(path, limit_for)?;
        let batch = read_file(path, bytes, told, notices)?;
        return Ok(vec![batch]);
    }
    let mut batches = Vec::new();
    read_folder(path, FOLDER_DEPTH, told, notices, &mut batches, &mut Budget::default())?;
    if batches.is_empty() {
        return Err(Error::new("this folder has nothing to import")
            .in_file(&file::name(path))
            .hint("give a folder with .json, .csv, .tsv, .xlsx or Football.TXT files, or a known data set"));
    }
    Ok(batches)
}

/// A file that was sent, and not named by a path: nothing on this machine is opened for it.
pub fn read_sent(
    name: &str,
    bytes: Vec<u8>,
    told: ImportOptions,
    notices: &mut Notices,
) -> Result<Batch> {
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
    read_file(&Path::new(SENT).join(name), bytes, told, notices)
}

/// An export may have any name, so it is known by its first mark, in whatever encoding.
fn limit_for(start: &[u8]) -> u64 {
    match start.iter().find(|byte| byte.is_ascii_graphic()) {
        Some(b'{' | b'[') => MATCH_FILE_BYTES,
        _ => TABLE_BYTES,
    }
}

fn read_folder(
    path: &Path,
    depth: usize,
    told: ImportOptions,
    notices: &mut Notices,
    batches: &mut Vec<Batch>,
    budget: &mut Budget,
) -> Result<()> {
    let folder = Folder { path, charset: told.charset };
    let data_set = if folder.has(fjelstul::MATCHES, fjelstul::SIGNATURE) {
        Some((Format::Fjelstul, fjelstul::read(&folder, notices)?))
    } else if folder.has(international::RESULTS, international::SIGNATURE) {
        Some((Format::International, international::read(&folder, told.category, notices)?))
    } else if let Some(data) = statsbomb::data_folder(path) {
        Some((Format::StatsBomb, statsbomb::read(&data, notices)?))
    } else {
        None
    };
    if let Some((format, tournaments)) = data_set {
        // The men's and the women's internationals are two data sets in one format.
        let is_womens = |draft: &Draft| draft.header.category == Some(Category::Women);
        let origin = if format == Format::International && tournaments.iter().any(is_womens) {
            "women"
        } else {
            ""
        };
        batches.push(Batch::new(format, file::name(path), origin.into(), tournaments));
        return Ok(());
    }

    let listing = std::fs::read_dir(path).map_err(|cause| file::unreadable(path, &cause))?;
    let mut paths: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
    // A copy is the newer version, so it comes after its original.
    paths.order_by_cached_key(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let (original, copy) = original_stem(&stem);
        let ending = path.extension().map(|ending| format!(".{}", ending.display()));
        (format!("{original}{}", ending.unwrap_or_default()), copy, path.clone())
    });
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let importable = name.rsplit_once('.').is_some_and(|(_, end)| EXTENSIONS.contains(&end));
        // Hidden files, Excel's lock files, and openfootball's lists of teams and squads.
        if name.starts_with(['.', '~']) || name.starts_with("worldcup.") && name != "worldcup.json"
        {
            continue;
        } else if path.is_dir() && depth > 0 {
            read_folder(&path, depth - 1, told, notices, batches, budget)?;
        } else if importable || name.ends_with(".txt") && is_football_txt(&path, told.charset) {
            match read(&path, told, notices) {
                Ok(read) => {
                    budget.spend(&file::name(&path), || {
                        let drafts = read.iter().flat_map(|batch| &batch.tournaments);
                        let entries = drafts.flat_map(|draft| &draft.matches);
                        let text = entries.clone().map(|entry| entry.game.text_bytes()).sum();
                        Load { lines: entries.count(), text, ..Load::default() }
                    })?;
                    batches.extend(read);
                }
                Err(_) if is_companion(&path, told.charset) => {
                    notices.push(Reading::OtherKindOfFile { file: file::name(&path) })
                }
                Err(error) => return Err(error),
            }
        }
    }
    Ok(())
}

/// Folders hold notes and lists of squads as text too.
fn is_football_txt(path: &Path, charset: Charset) -> bool {
    let text = file::text(path, JSON_BYTES, charset, &mut Notices::default());
    text.is_ok_and(|text| football_txt::recognises(&text) && football_txt::has_a_match(&text))
}

fn is_companion(path: &Path, charset: Charset) -> bool {
    let Ok(text) = file::text(path, JSON_BYTES, charset, &mut Notices::default()) else {
        return false;
    };
    Document::parse("", &text).is_ok_and(|document| openfootball::is_companion(document.root()))
}

pub(super) fn read_file(
    path: &Path,
    bytes: Vec<u8>,
    told: ImportOptions,
    notices: &mut Notices,
) -> Result<Batch> {
    let (file, digest) = (file::name(path), Some(sha256(&bytes)));
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let batch = if workbook::is_workbook(&bytes) {
        read_sheets(path, &stem, &workbook::sheets(&file, &bytes)?, told.columns, notices)?
    } else {
        let text = file::decode(&file, bytes, told.charset, notices)?;
        let start = text.trim_start();
        if start.is_empty() || ["{", "[", "//", "/*"].iter().any(|mark| start.starts_with(mark)) {
            let (format, draft) = read_json(path, &stem, &text, told.charset, notices)?;
            Batch::new(format, file, String::new(), vec![draft])
        } else if football_txt::recognises(&text) {
            Load { lines: text.lines().count(), text: text.len(), ..Load::default() }
                .check(&file)?;
            let draft = football_txt::read(&file, &text, &stem, seasons::of_folder(path), notices)?;
            Batch::new(Format::FootballTxt, file, String::new(), vec![draft])
        } else {
            read_sheets(path, &stem, &[Sheet::from_text(&file, text)?], told.columns, notices)?
        }
    };
    if batch.tournaments.iter().all(|draft| draft.matches.is_empty() && !draft.header.own) {
        return Err(Error::new("there are no matches in it")
            .in_file(&batch.file)
            .hint("check the file"));
    }
    let origin = file::name(&path.canonicalize().unwrap_or_else(|_| path.into()));
    let mut batch = Batch { origin, digest, ..batch };
    batch.set_category(told.category);
    Ok(batch)
}

fn read_json(
    path: &Path,
    stem: &str,
    text: &str,
    charset: Charset,
    notices: &mut Notices,
) -> Result<(Format, Draft)> {
    let file = file::name(path);
    let outline = Outline::of(text, match_file::BULK).map_err(|error| error.in_file(&file))?;
    let mut document = Document::of_outline(&file, &outline)?;
    if !openfootball::recognises(document.root()) {
        if match_file::is_foreign(document.root()) {
            return Err(Error::new("this is JSON of a format that tracker does not know")
                .in_file(&file)
                .hint("tracker reads its own match files and openfootball's; save other data as a table with home, away and score"));
        }
        return Ok((Format::MatchFile, match_file::read(document.root(), notices)?));
    }
    if outline.is_cut() {
        document = Document::parse(&file, text)?;
    }
    let mut draft = openfootball::read(document.root(), stem, seasons::of_folder(path), notices)
        .map_err(|e| e.in_file(&file))?;
    let squads = path.with_file_name(openfootball::SQUADS);
    if draft.header.slug.as_ref().is_some_and(Slug::is_reserved)
        && !path.starts_with(SENT)
        && squads.exists()
    {
        let (name, text) =
            (file::name(&squads), file::text(&squads, JSON_BYTES, charset, notices)?);
        openfootball::add_squads(&mut draft, Document::parse(&name, &text)?.root())?;
    }
    Ok((Format::Openfootball, draft))
}

fn read_sheets(
    path: &Path,
    stem: &str,
    sheets: &[Sheet],
    mappings: &[Mapping],
    notices: &mut Notices,
) -> Result<Batch> {
    let file = &*file::name(path);
    let mut found = None;
    for (index, sheet) in sheets.iter().enumerate() {
        let find = |wanted: &[Headings]| Table::find_mapped(file, sheet, wanted, mappings);
        // Fjelstul's tables have headings like these too, but mean something only together.
        let (format, table) = if has_key_ids(file, sheet) {
            continue;
        } else if let Some(table) = find(&goals_table::required())? {
            (Format::GoalsTable, table)
        } else if let Some(table) = find(&results_table::required())? {
            (Format::ResultsTable, table)
        } else {
            continue;
        };
        if found.is_some() {
            let number = index + 1;
            notices.push(Reading::UnreadSheet { file: file.into(), number });
            continue;
        }
        table.check_mappings(mappings)?;
        sheet.load().check(file)?;
        let drafts = match format {
            Format::GoalsTable => vec![goals_table::read(&table, notices)?],
            _ => as_tournaments(path, stem, results_table::read(&table, notices)?)?,
        };
        let is_football_data = FOOTBALL_DATA.iter().all(|headings| table.has(headings));
        found = Some(Batch {
            publisher: is_football_data.then_some(Publisher::FootballData),
            columns: table.uses(),
            ..Batch::new(format, file.into(), String::new(), drafts)
        });
    }
    found.ok_or_else(|| unrecognised(file, sheets.first(), mappings))
}

/// Whether it is a table of the Fjelstul database.
fn has_key_ids(file: &str, sheet: &Sheet) -> bool {
    matches!(Table::find(file, sheet, &[&["key_id"], &["tournament_id"]]), Ok(Some(_)))
}

/// Each is named after its file, or after its league if the file has several.
fn as_tournaments(path: &Path, stem: &str, parts: Vec<Part>) -> Result<Vec<Draft>> {
    let has_one_season = parts.iter().all(|part| part.season == parts[0].season);
    let draft = |Part { league, only_league, season, slug, entries }| {
        let title = match &league {
            Some(league) if league.contains(char::is_alphabetic) => league.to_string(),
            Some(tier) => format!("{stem} tier {tier}"),
            None => stem.into(),
        };
        let is_named = has_one_season && Season::in_text(&title).is_some();
        let of_file =
            || league.as_ref().and(Season::in_text(stem)).or_else(|| seasons::of_folder(path));
        let header = match slug {
            Some(slug) => Header { slug: Some(slug.parse()?), ..Header::default() },
            None => seasons::header(&title, None, season.or_else(of_file).filter(|_| !is_named))?,
        };
        Ok(Draft {
            header: Header { league: league.or(only_league), ..header },
            matches: entries,
            ..Draft::default()
        })
    };
    parts.into_iter().map(draft).collect()
}

/// Names what the table comes closest to being.
fn unrecognised(file: &str, sheet: Option<&Sheet>, mappings: &[Mapping]) -> Error {
    let unknown = Error::new("no header row names the columns of a results table or a goals table")
        .in_file(file)
        .hint("results need home, away, and score (or home goals and away goals)")
        .hint("goals need player, team, against and minute");
    let closest = |wanted: &[Headings]| Table::closest(file, sheet?, wanted, mappings).ok();
    let has = |wanted: &[Headings]| closest(wanted).map_or(0, |(_, found)| found);
    let (goals, results) = (goals_table::required(), results_table::required());
    let lacking = |table: &Table, fields: &[Field]| {
        let first = fields.iter().find(|field| !table.has(field.headings()));
        table.mapping_remedy(*first.unwrap_or(&fields[0]))
    };
    match (closest(&goals), closest(&results)) {
        _ if sheet.is_some_and(|sheet| has_key_ids(file, sheet)) => {
            Error::new("this is one file of the Fjelstul database")
                .in_file(file)
                .hint("import its whole folder")
        }
        _ if has(&fan_list::required()) == 2 && has(&goals) < 3 => {
            let hint = Remedy::ImportAsFans { file: file.into() };
            Error::new("this looks like a list of fans").in_file(file).hint(hint)
        }
        (Some((table, 2..)), _) => table
            .lacking(&goals)
            .hint(lacking(&table, &[Field::Player, Field::Team, Field::Against, Field::Minute])),
        (_, Some((table, found))) => {
            let error = table
                .check_mappings(mappings)
                .err()
                .or((found == 1).then(|| table.lacking(&results)));
            error.unwrap_or(unknown).hint(lacking(&table, &[Field::Home, Field::Away]))
        }
        _ => unknown,
    }
}
