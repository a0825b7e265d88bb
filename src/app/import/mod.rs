//! Storing what the readers found, so that each fact is kept once whatever the sources and their
//! order, and so that what the user recorded or corrected stays.

pub mod download;
mod editions;
mod header;
mod held;
mod people;
mod placing;
mod spellings;
mod summary;
mod twins;
mod writer;

pub use self::header::Target;
pub use self::summary::Summary;
pub(super) use self::twins::merge_twins;

use std::path::Path;

use self::held::load_held;
use self::people::People;
use self::summary::Understood;
use self::writer::Writer;
use super::fans::mood;
use super::{App, reshape};
use crate::error::Result;
use crate::formats::{Batch, Format, goals_table};
use crate::import::held::Sources;
use crate::import::{pairing, slots};
use crate::notice::{Importing, Oddity, Organising};
use crate::present::stages;
use crate::store::{self, claims};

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
    summary.shapes = understand_all(app, &summary).await?;
    if summary.removed > 0 {
        store::teams::sweep(&mut app.db).await?;
    }
    mood::after_correction(app, earlier).await?;
    Ok(summary)
}

async fn understand_all(app: &mut App, summary: &Summary) -> Result<Vec<Understood>> {
    let (mut all, mut assumed, mut book) = (Vec::new(), Vec::new(), app.rulebook().await?);
    for reshape::Reshaped { tournament, oddities, .. } in app.reshape().await? {
        let slug = tournament.info.slug.clone();
        if tournament.shape.stages.is_empty() || summary.tournaments.binary_search(&slug).is_err() {
            continue;
        }
        let has_tables = tournament.shape.stages.iter().any(|stage| stage.as_groups().is_some());
        if has_tables && book.official(&tournament.info)?.are_assumed {
            assumed.push(slug.clone());
        }
        for oddity in oddities {
            if matches!(oddity, Oddity::PlaysOnUnqualified { .. }) {
                app.notices.push(Organising::Odd { tournament: slug.clone(), oddity });
            }
        }
        all.push(Understood { tournament: slug, shape: stages::summary(&tournament.shape) });
    }
    if !assumed.is_empty() && summary.added.matches > 0 {
        app.notices.push(Importing::RulesAssumed { tournaments: assumed });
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
    let placed = header::place_all(app, &batch, sources.current, drafts, target, summary).await?;
    let mut writer = Writer::new(app, sources, people, summary).await?;
    let mut extras = Vec::new();
    for (info, is_new, mut draft) in placed {
        let held = if is_new { vec![] } else { load_held(app, &info).await? };
        let rows = slots::recognise(&mut draft, &held);
        if rows > 0 {
            app.notices.push(Importing::Byes { file: batch.file.clone(), rows });
        }
        header::state_stages(app, info.id, std::mem::take(&mut draft.stages)).await?;
        if !is_new || draft.matches.iter().any(|entry| !entry.game.phase.is_unplaced()) {
            app.touch(info.id);
        }
        spellings::settle_teams(app, &batch, &info, &mut draft).await?;
        if batch.format == Format::GoalsTable {
            goals_table::gather(&mut draft, &batch.file)?;
        }
        let rows = pairing::drop_rearranged(&mut draft.matches);
        if rows > 0 {
            app.notices.push(Importing::PostponedAndPlayed { file: batch.file.clone(), rows });
        }
        writer.add_squads(app, &info, &draft.squads)?;
        extras.push((
            info.id,
            std::mem::take(&mut draft.deductions),
            std::mem::take(&mut draft.lots),
        ));
        placing::place_matches(app, &mut writer, &batch, &info, draft, held)?;
    }
    writer.flush(app).await?;
    for (tournament, deductions, lots) in extras {
        header::add_deductions_and_lots(app, tournament, deductions, lots).await?;
    }
    Ok(())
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
