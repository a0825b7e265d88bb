//! Which stored tournament each incoming one is, and what it says of itself.

use foldhash::HashMap;

use super::writer::Writer;
use super::{clubs, editions, facts};
use crate::app::App;
use crate::app::organise::tournaments::same_teams;
use crate::app::rules::rule_sets;
use crate::app::rules::rulebook::RuleSource;
use crate::error::{Error, Result};
use crate::formats::{Batch, Draft, Format, Header, OfficialRules};
use crate::model::{Deduction, Name, Shape, Slug, TournamentId, TournamentInfo, Withdrawal};
use crate::notice::Importing;
use crate::present::imports::Reason;
use crate::remedy::Remedy;
use crate::shape::take_stated;
use crate::store::tournaments::{self, Setting, Which};
use crate::store::{Selection, withdrawals};

#[derive(Clone, Debug, Default)]
pub struct Target {
    /// Where the user said that everything goes.
    pub tournament: Option<String>,
    /// Where files go that do not name their tournament.
    pub fallback: Option<String>,
    /// The competition that the user said that the files are of.
    pub competition: Option<String>,
    /// Remove whatever a file no longer has.
    pub sync: bool,
}

fn slug_of(draft: &Draft) -> Option<&Slug> {
    draft.header.slug.as_ref()
}

/// Several tournaments cannot go into one, so where the sources hold several, `name` picks one
/// out. A file that is only named after itself still goes where it is sent.
pub fn pick_out(app: &mut App, batches: &mut Vec<Batch>, name: &str) -> Result<()> {
    let knows_itself = |batch: &Batch| {
        let mut slugs = batch.tournaments.iter().filter_map(slug_of);
        match batch.format == Format::ResultsTable && batch.tournaments.len() > 1 {
            true => slugs.any(|slug| slug.as_str() == name),
            false => batch.tournaments.len() > 1 || slugs.any(Slug::is_reserved),
        }
    };
    let drafts =
        batches.iter().filter(|batch| knows_itself(batch)).flat_map(|batch| &batch.tournaments);
    let drafts: Vec<&Draft> = drafts.collect();
    let slugs: Vec<&Slug> = drafts.iter().copied().filter_map(slug_of).collect();
    if slugs.iter().all(|slug| *slug == slugs[0]) {
        return Ok(());
    }
    let slug = slug_for(app, name, &drafts)?;
    if !slugs.contains(&&slug) {
        return Err(Error::new(format!("this data has several tournaments, and none is {slug}"))
            .hint(Remedy::ImportAllTournaments));
    }
    for batch in batches.iter_mut().filter(|batch| knows_itself(batch)) {
        batch.tournaments.retain(|draft| slug_of(draft) == Some(&slug));
    }
    batches.retain(|batch| !batch.tournaments.is_empty());
    Ok(())
}

/// Whether `next` is sure to go where `batch` does, and to say nothing new of that tournament.
pub fn go_together(batch: &Batch, next: &Batch, target: &Target) -> bool {
    let ([one], [other]) = (&batch.tournaments[..], &next.tournaments[..]) else { return false };
    let (one, other) = (&one.header, &other.header);
    let is_only_a_file_name = |header: &Header| {
        header.former_slug.is_none()
            && header.edition.is_none()
            && !header.slug.as_ref().is_some_and(Slug::is_reserved)
    };
    batch.format == next.format
        && match batch.format {
            Format::MatchFile | Format::GoalsTable => one == other,
            Format::ResultsTable => {
                target.tournament.is_some()
                    && [one, other].into_iter().all(is_only_a_file_name)
                    && one.category == other.category
            }
            _ => false,
        }
}

/// Each draft with its stored tournament, and whether that was created just now.
pub fn place_all(
    app: &mut App,
    batch: &Batch,
    writer: &mut Writer,
    drafts: Vec<Draft>,
    target: &Target,
) -> Result<Vec<(TournamentInfo, bool, Draft)>> {
    let fed = match target.tournament {
        Some(_) => Vec::new(),
        None => editions::fed_by(app, batch, &mut writer.register)?,
    };
    let drafts = destinations(app, batch, writer, &fed, drafts, target)?;
    drafts.iter().for_each(|(slug, draft)| writer.homes.note(app, slug, draft));
    // The seasons of one file share their teams.
    let mut sibling = fed.iter().max_by_key(|info| info.id).map(|info| info.team_set);
    let which = match drafts.as_slice() {
        [(only, _)] => Which::Slug(only.as_str()),
        _ => Which::All,
    };
    let stored = tournaments::list(&mut app.db, which)?;
    let mut stored: HashMap<Slug, TournamentInfo> =
        stored.into_iter().map(|info| (info.slug.clone(), info)).collect();
    let mut last_id = tournaments::last_id(&mut app.db)?.0;
    let (mut placed, mut created) = (Vec::new(), Vec::new());
    for (slug, draft) in drafts {
        let header = &draft.header;
        let known = stored.remove(&slug);
        let mut info = known.clone().unwrap_or_else(|| {
            last_id += 1;
            TournamentInfo {
                id: TournamentId(last_id),
                ..new_tournament(slug, header, batch.format)
            }
        });
        let chosen = match &known {
            Some(known)
                if batch.format == Format::MatchFile
                    || header.qualification.is_some()
                    || header.category != known.category
                    || known.edition.is_none() && draft.edition().is_some()
                    || header.edition.is_some() =>
            {
                tournaments::chosen_settings(&mut app.db, known.id)?
            }
            _ => vec![],
        };
        take_settings(app, &mut info, header, batch, &chosen)?;
        facts::take_edition(
            app,
            &mut info,
            (batch, &draft),
            target.competition.is_some(),
            &chosen,
        )?;
        if known.is_none() {
            info.team_set = clubs::set_for(app, batch.format, (&info, &draft), sibling)?;
            sibling = Some(info.team_set);
        }
        match &known {
            None => created.push(info.clone()),
            Some(known) if *known != info => tournaments::update(&mut app.db, &info)?,
            Some(_) => {}
        }
        placed.push((info, known.is_none(), draft));
    }
    app.refuse_festivals_slugs(&created)?;
    tournaments::insert_all(&mut app.db, &created)?;
    Ok(placed)
}

/// Each draft with the slug of the tournament that it goes into.
fn destinations(
    app: &mut App,
    batch: &Batch,
    writer: &mut Writer,
    fed: &[TournamentInfo],
    mut drafts: Vec<Draft>,
    target: &Target,
) -> Result<Vec<(Slug, Draft)>> {
    if let Some(name) = &target.tournament {
        let slug = slug_for(app, name, &drafts.iter().collect::<Vec<_>>())?;
        return Ok(editions::gather(drafts.into_iter().map(|draft| (slug.clone(), draft))));
    }
    let own_slugs: Vec<Slug> = drafts.iter().filter_map(slug_of).cloned().collect();
    let mut slugs = Vec::new();
    for draft in &mut drafts {
        let Some(own) = slug_of(draft).cloned() else {
            slugs.push(app.write_target(target.fallback.as_deref())?.slug);
            continue;
        };
        let may_go_elsewhere = draft.header.is_named_after_file
            || batch.format == Format::International && !own.is_reserved();
        let elsewhere = match editions::stored_elsewhere(app, draft, fed, &own_slugs)? {
            Some(earlier) => Some((earlier, Reason::HasEarlierVersion)),
            None if may_go_elsewhere => {
                writer.homes.choose(app, &own, draft, fed, batch.format.is_data_set())?
            }
            None => None,
        };
        let Some((slug, reason)) = elsewhere else {
            slugs.push(own);
            continue;
        };
        // A file that joins another's tournament may have only some of that tournament's matches.
        draft.header.partial |= reason == Reason::HasMostMatches && !batch.format.is_data_set();
        writer.summary.note_destination(&batch.file, &own, &slug, reason, own_slugs.len() == 1);
        slugs.push(slug);
    }
    let placed = editions::gather(slugs.into_iter().zip(drafts));
    editions::note_left_behind(app, batch, fed, &placed);
    Ok(placed)
}

/// What `-t` means: a stored tournament, a World Cup in the data by its year, or a new slug.
fn slug_for(app: &mut App, name: &str, drafts: &[&Draft]) -> Result<Slug> {
    let mut slugs = drafts.iter().copied().filter_map(slug_of);
    let of_that_year = slugs.find(|slug| slug.is_reserved() && name.parse().ok() == slug.year());
    if let Some(slug) = of_that_year {
        return Ok(slug.clone());
    }
    if name.trim().parse::<i32>().is_ok() {
        let stored = app.tournament_named(name)?;
        return stored.map_or_else(|| name.parse(), |stored| Ok(stored.slug));
    }
    let slug = name.parse()?;
    Ok(editions::only_season(app, &slug, drafts)?.unwrap_or(slug))
}

fn new_tournament(slug: Slug, header: &Header, format: Format) -> TournamentInfo {
    let is_reserved = slug.is_reserved();
    // A results table's name is only its file's, which a slug given by the user improves on.
    let renamed = format == Format::ResultsTable && header.slug.as_ref() != Some(&slug);
    let mut info = TournamentInfo::new(slug);
    if let Some(name) = header.name.clone().filter(|_| !is_reserved && !renamed) {
        info.name = name;
    }
    let describes_a_tournament = header.slug.is_some();
    info.imported = !header.own && (describes_a_tournament || is_reserved);
    info.partial = header.partial || is_reserved && !describes_a_tournament;
    info
}

fn take_settings(
    app: &mut App,
    info: &mut TournamentInfo,
    header: &Header,
    batch: &Batch,
    chosen: &[Setting],
) -> Result<()> {
    let open = |setting| !chosen.contains(&setting);
    // One whole source makes a tournament whole, whichever came first.
    info.partial &= header.partial || header.slug.is_none();
    if let Some(name) =
        header.name.clone().filter(|_| batch.format == Format::MatchFile && open(Setting::Name))
    {
        info.name = name;
    }
    info.qualification =
        header.qualification.filter(|_| open(Setting::Qualification)).or(info.qualification);
    info.bands = header.bands.clone().filter(|_| open(Setting::Bands)).or(info.bands.take());
    info.carry = header.carry.filter(|_| open(Setting::Carry)).or(info.carry);
    info.category = header.category.filter(|_| open(Setting::Category)).or(info.category);
    info.minutes = header.minutes.filter(|_| open(Setting::Minutes)).or(info.minutes);
    if let Some(timing) = header.timing.as_ref().filter(|_| open(Setting::Timing)) {
        info.timing = timing.clone();
    }
    info.ban_after = header.ban_after.filter(|_| open(Setting::BanAfter)).or(info.ban_after);
    if let Some(rules) = header.rules.as_ref().filter(|_| open(Setting::Rules)) {
        let (source, name) = match rules {
            OfficialRules::Named(name) => (RuleSource::Name(name.to_string()), None),
            OfficialRules::Inline(name, text) => (
                RuleSource::Text {
                    label: format!("the rules in {}", batch.file),
                    text: text.clone(),
                },
                name.as_ref(),
            ),
        };
        info.rules = rule_sets::adopt(app, &info.slug, &source, name)
            .map_err(|error| error.in_file(&batch.file))?;
    }
    Ok(())
}

/// Keeps what a file states of its stages, once its matches are stored.
pub fn state_stages(app: &mut App, tournament: TournamentId, listed: Shape) -> Result<()> {
    let mut shape = app.shape_of(tournament)?;
    take_stated(&mut shape, listed, &app.ledger(&Selection::one(tournament))?.typed);
    app.save_shape(tournament, shape)
}

/// Once the user has withdrawn or reinstated a team here, files have no more say in that.
pub fn add_withdrawals(app: &mut App, id: TournamentId, all: &[Withdrawal]) -> Result<()> {
    if all.is_empty()
        || tournaments::chosen_settings(&mut app.db, id)?.contains(&Setting::Withdrawals)
    {
        return Ok(());
    }
    for withdrawal in all {
        withdrawals::save(&mut app.db, &app.teams, id, withdrawal)?;
    }
    Ok(())
}

/// A deduction is known by its team and reason, and a drawing of lots by its teams.
pub fn add_deductions_and_lots(
    app: &mut App,
    tournament: TournamentId,
    deductions: Vec<Deduction>,
    lots: Vec<Vec<Name>>,
) -> Result<()> {
    if deductions.is_empty() && lots.is_empty() {
        return Ok(());
    }
    let App { db, teams, notices, .. } = app;
    let here = Selection::one(tournament);
    let stored: Vec<Deduction> =
        tournaments::deductions(db, teams, &here)?.into_iter().map(|row| row.1).collect();
    // A file knows a stage only by its name.
    let is_stored = |new: &Deduction| {
        stored.iter().any(|old| Deduction { stage_id: None, ..old.clone() } == *new)
    };
    let unstored: Vec<Deduction> =
        deductions.iter().filter(|new| !is_stored(new)).cloned().collect();
    let is_users = tournaments::chosen_settings(db, tournament)?.contains(&Setting::Deductions);
    if !unstored.is_empty() && is_users {
        notices.push(Importing::NotDeducted { deductions: unstored });
    } else if !unstored.is_empty() {
        notices.push(Importing::Deducted { deductions: unstored });
        let replaced = |old: &Deduction| {
            deductions.iter().any(|new| (&new.team, &new.reason) == (&old.team, &old.reason))
        };
        for old in &stored {
            tournaments::clear_deductions(db, tournament, teams.id(&old.team)?)?;
        }
        for deduction in stored.iter().filter(|old| !replaced(old)).chain(&deductions) {
            tournaments::deduct(db, teams, tournament, deduction)?;
        }
    }
    let mut draws: Vec<Vec<Name>> =
        tournaments::lots(db, teams, &here)?.into_iter().map(|row| row.1).collect();
    let new: Vec<_> =
        lots.into_iter().filter(|new| !draws.iter().any(|draw| same_teams(draw, new))).collect();
    if !new.is_empty() {
        draws.extend(new);
        tournaments::replace_lots(db, teams, tournament, &draws)?;
    }
    Ok(())
}
