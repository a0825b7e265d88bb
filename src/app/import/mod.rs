//! Storing what the readers found, so that each fact is kept once whatever the sources and their
//! order, and so that what the user recorded or corrected stays.
//!
//! An incoming match is paired with a stored one ([`pairing`]). All the sources' claims to it are
//! folded by precedence ([`merge`]), and the result is laid under the user's changes
//! ([`reconcile`]).

pub mod download;
mod header;
mod likeness;
mod merge;
mod pairing;
mod people;
mod reconcile;
mod slots;
mod spellings;
mod writer;

use std::collections::BTreeMap;
use std::path::Path;

use foldhash::HashMap;
use serde::Serialize;

use self::pairing::Held;
use self::people::People;
use self::writer::Writer;
use super::{App, mood, reshape, stages};
use crate::error::{Error, Result};
use crate::formats::{Batch, Draft, Format, goals_table};
use crate::import::shape::Oddity;
use crate::model::{EventKind, MatchId, Slug, TournamentInfo};
use crate::store::claims::{self, Claim};
use crate::store::matches::{self, Which};
use crate::store::{self, Selection};
use crate::text::prose::{count, first_few};

#[derive(Clone, Debug, Default)]
pub struct Target {
    /// Where the user said that everything goes.
    pub tournament: Option<String>,
    /// Where files go that do not name their tournament.
    pub fallback: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Counts {
    pub tournaments: usize,
    pub matches: usize,
    pub goals: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct Summary {
    pub tournaments: Vec<Slug>,
    pub added: Counts,
    /// Stored matches that gained facts from a source new to them.
    pub filled_in: usize,
    /// Stored matches that their own source corrected.
    pub updated: usize,
    pub unchanged: usize,
    /// Stored matches that their only source no longer has.
    pub removed: usize,
    pub removed_matches: Vec<String>,
    pub conflicts: Vec<String>,
    pub credits: Vec<&'static str>,
    pub dry_run: bool,
    /// What was understood of each tournament that has stages.
    pub shapes: Vec<Understood>,
    /// The conflicts of each match so far, which a later source of the same import may settle.
    #[serde(skip)]
    pub(crate) disputes: BTreeMap<MatchId, Vec<String>>,
}

#[derive(Debug, Serialize)]
pub struct Understood {
    pub tournament: Slug,
    pub shape: String,
}

pub async fn import(app: &mut App, mut batches: Vec<Batch>, target: &Target) -> Result<Summary> {
    if let Some(name) = &target.tournament {
        header::pick_out(app, &mut batches, name).await?;
    }
    let earlier = mood::before_correction(app).await?;
    let mut people = People::load(app).await?;
    let mut summary = Summary::default();
    for batch in batches {
        summary
            .credits
            .extend(batch.format.credit().filter(|credit| !summary.credits.contains(credit)));
        import_batch(app, batch, target, &mut people, &mut summary).await?;
    }
    summary.conflicts = std::mem::take(&mut summary.disputes).into_values().flatten().collect();
    summary.tournaments.sort();
    summary.tournaments.dedup();
    let replaced_something =
        summary.filled_in + summary.updated + summary.removed > 0 || !summary.conflicts.is_empty();
    people.finish(app, replaced_something).await?;
    summary.shapes = understand_all(app, &summary.tournaments).await?;
    if summary.removed > 0 {
        store::teams::sweep(&mut app.db).await?;
    }
    mood::after_correction(app, earlier).await?;
    Ok(summary)
}

async fn understand_all(app: &mut App, imported: &[Slug]) -> Result<Vec<Understood>> {
    let mut all = Vec::new();
    for reshape::Reshaped { tournament, oddities, .. } in app.reshape().await? {
        let slug = tournament.info.slug;
        if tournament.shape.stages.is_empty() || imported.binary_search(&slug).is_err() {
            continue;
        }
        for oddity in
            oddities.iter().filter(|oddity| matches!(oddity, Oddity::PlaysOnUnqualified { .. }))
        {
            app.notices.warn(format!("{slug}: {}", reshape::describe(oddity)));
        }
        all.push(Understood { tournament: slug, shape: stages::summary(&tournament.shape) });
    }
    Ok(all)
}

async fn import_batch(
    app: &mut App,
    mut batch: Batch,
    target: &Target,
    people: &mut People,
    summary: &mut Summary,
) -> Result<()> {
    let sources = register_source(app, &batch).await?;
    let drafts = std::mem::take(&mut batch.tournaments);
    let placed = header::place_all(app, &batch, drafts, target, summary).await?;
    let mut writer = Writer::new(app, sources, people, summary).await?;
    let mut extras = Vec::new();
    for (info, is_new, mut draft) in placed {
        let held = if is_new { vec![] } else { load_held(app, &info).await? };
        slots::recognise(app, &mut draft, &held, &batch.file);
        header::state_stages(app, info.id, std::mem::take(&mut draft.stages)).await?;
        if !is_new || draft.matches.iter().any(|entry| !entry.game.phase.is_unplaced()) {
            app.touch(info.id);
        }
        spellings::settle_teams(app, &batch, &info, &mut draft).await?;
        if batch.format == Format::GoalsTable {
            goals_table::gather(&mut draft, &batch.file)?;
        }
        writer.add_squads(app, &info, &draft.squads);
        extras.push((
            info.id,
            std::mem::take(&mut draft.deductions),
            std::mem::take(&mut draft.lots),
        ));
        import_matches(app, &mut writer, &batch, &info, draft, held)?;
    }
    writer.flush(app).await?;
    for (tournament, deductions, lots) in extras {
        header::add_deductions_and_lots(app, tournament, deductions, lots).await?;
    }
    Ok(())
}

/// The source that is being imported, among all that are known.
struct Sources {
    current: i64,
    /// It is known only by having the name of a file that is gone, so it may be another file.
    has_moved: bool,
    formats: HashMap<i64, Format>,
}

impl Sources {
    /// Whether this is what a file of the current format once said, and has since dropped.
    fn supersedes(&self, claim: &Claim) -> bool {
        claim.is_retired()
            && self.formats.get(&claim.from.source) == self.formats.get(&self.current)
    }
}

async fn register_source(app: &mut App, batch: &Batch) -> Result<Sources> {
    let known = claims::sources(&mut app.db).await?;
    let alike = || known.iter().filter(|source| source.format == batch.format);
    let has_moved = |source: &&claims::Source| {
        let (old, new) = (Path::new(&source.origin), Path::new(&batch.origin));
        old.file_name() == new.file_name() && !old.exists()
    };
    let source =
        match (alike().find(|source| source.origin == batch.origin), alike().find(has_moved)) {
            (Some(same), _) => same.id,
            (None, Some(moved)) => claims::move_source(&mut app.db, moved.id, &batch.origin)
                .await
                .map(|()| moved.id)?,
            (None, None) => claims::add_source(&mut app.db, batch.format, &batch.origin).await?,
        };
    let formats =
        known.iter().map(|source| (source.id, source.format)).chain([(source, batch.format)]);
    let has_moved = alike().any(|old| old.id == source && old.origin != batch.origin);
    Ok(Sources { current: source, has_moved, formats: formats.collect() })
}

async fn load_held(app: &mut App, info: &TournamentInfo) -> Result<Vec<Held>> {
    let here = Selection::one(info.id);
    let stored = matches::load(&mut app.db, &app.teams, Which::In(&here), EventKind::ALL).await?;
    let mut claims = claims::in_tournament(&mut app.db, info.id).await?;
    let mut baselines = claims::baselines(&mut app.db, info.id).await?;
    let typed = matches::typed(&mut app.db, info.id).await?;
    let mut held: Vec<Held> = Vec::new();
    for stored in stored {
        let sole = stored.sole_source.map(|from| vec![Claim { from, game: stored.game.clone() }]);
        let claims = sole.or(claims.remove(&stored.game.id)).unwrap_or_default();
        held.push(Held {
            typed: typed.contains(&stored.game.id),
            baseline: baselines.remove(&stored.game.id),
            stored: Some(stored),
            claims,
        });
    }
    let removed = claims::removed(&mut app.db, info.id).await?;
    held.extend(removed.into_iter().map(|claims| Held {
        stored: None,
        claims,
        baseline: None,
        typed: false,
    }));
    held.sort_by_key(|held| held.claims.first().map(|claim| claim.from.row));

    // Teams may have been merged since these were written.
    for held in &mut held {
        for game in held.claims.iter_mut().map(|claim| &mut claim.game).chain(&mut held.baseline) {
            for team in [&mut game.teams.home, &mut game.teams.away] {
                *team = app.teams.current_name(team);
            }
        }
        slots::align(held, None);
    }
    Ok(held)
}

fn import_matches(
    app: &mut App,
    writer: &mut Writer,
    batch: &Batch,
    info: &TournamentInfo,
    draft: Draft,
    held: Vec<Held>,
) -> Result<()> {
    let pairs = pairing::pair(&draft, &held, &writer.sources);
    let mut held: Vec<Option<Held>> = held.into_iter().map(Some).collect();
    let mut left_out = 0;
    for ((row, mut entry), partner) in (0..).zip(draft.matches).zip(&pairs.partners) {
        match partner.and_then(|index| held[index].take()) {
            Some(Held { stored: None, .. }) => left_out += 1,
            Some(mut known) => {
                slots::align(&mut known, Some(&mut entry.game));
                writer.revise(app, info, known, Some((row, entry.game)));
            }
            None => {
                let others = held.iter().flatten().filter_map(|held| held.stored.as_ref());
                let mut meetings = others
                    .filter(|other| other.game.teams.unordered() == entry.game.teams.unordered());
                let place = || crate::error::Place::line(&batch.file, entry.line);
                let pairing = || entry.game.pairing();
                if batch.format == Format::GoalsTable
                    && entry.game.date.is_none()
                    && meetings.clone().count() > 1
                {
                    return Err(Error::new(format!(
                        "{} has several matches {}",
                        info.slug,
                        pairing()
                    ))
                    .hint("add a date column to say which")
                    .at(place()));
                } else if batch.format == Format::GoalsTable && info.imported && !held.is_empty() {
                    return Err(Error::new(format!(
                        "{} has no match {} to add this goal to",
                        info.slug,
                        pairing()
                    ))
                    .hint("check the teams and the date, or first run `tracker match add`")
                    .at(place()));
                } else if entry.game.date.is_none()
                    && entry.game.has_both_teams()
                    && meetings.any(|other| {
                        other.game.teams == entry.game.teams && other.game.score == entry.game.score
                    })
                {
                    app.notices.warn(format!(
                        "{}: {} has no date, so it was added beside a stored match with that score",
                        place(),
                        entry.game.scoreline()
                    ));
                }
                writer.add(app, info, row, entry.game);
            }
        }
    }
    for known in pairs.withdrawn.iter().filter_map(|&index| held[index].take()) {
        writer.revise(app, info, known, None);
    }
    let (slug, file) = (&info.slug, &batch.file);
    if !pairs.kept.is_empty() {
        let kept = pairs.kept.iter().filter_map(|&index| held[index].as_ref()?.stored.as_ref());
        writer.retired.extend(kept.clone().map(|stored| stored.game.id));
        let named =
            kept.map(|stored| format!("{} (match {})", stored.game.scoreline(), stored.game.id));
        app.notices.note(format!(
            "{slug} keeps what {file} had before and no longer has: {}; if that is wrong, use \
             `tracker match edit` or `tracker match remove`",
            first_few(named, 3)
        ));
    }
    if left_out > 0 {
        let matches = count(left_out, "match");
        app.notices.note(format!(
            "left out {matches} that you removed from {slug}; remove the tournament to start afresh"
        ));
    }
    Ok(())
}
