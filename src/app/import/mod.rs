//! Storing what the readers found, so that each fact is kept once whatever the sources and their
//! order, and so that what the user recorded or corrected stays.

mod advancer;
mod clubs;
mod country_tags;
pub mod download;
mod duplicates;
mod editions;
mod facts;
mod header;
mod held;
mod homes;
mod people;
mod placing;
mod sources;
mod spellings;
mod writer;

pub(super) use self::clubs::warn_of_clubs_among_nations;
pub(super) use self::duplicates::merge_duplicates;
pub use self::header::Target;

use std::collections::BTreeSet;

use self::placing::Destination;
use self::writer::Writer;
use super::fans::mood;
use super::{App, reshape};
use crate::error::Result;
use crate::formats::{Batch, Format};
use crate::model::{Publisher, TournamentInfo};
use crate::notice::{Importing, Oddity, Organising};
use crate::present::imports::{Summary, Understood};
use crate::present::stages;
use crate::shape::audit;
use crate::sorting::Sorting;
use crate::store::tournaments::{self, Which};
use crate::store::{self, Selection};

/// Up to so many tournaments, an import warns of each one whose assumed rules seem wrong.
const FEW: usize = 100;

pub(in crate::app) fn import(
    app: &mut App,
    mut batches: Vec<Batch>,
    target: &Target,
) -> Result<Summary> {
    if let Some(name) = &target.tournament {
        header::pick_out(app, &mut batches, name)?;
    }
    if let Some(name) = &target.competition {
        facts::take_as(&app.find_competition(name)?, &mut batches, target.tournament.is_some())?;
    }
    let earlier = mood::before_correction(app)?;
    let tournaments_before = tournaments::count(&mut app.db)?;
    let publishers: BTreeSet<Publisher> =
        batches.iter().filter_map(|batch| batch.publisher.or(batch.format.publisher())).collect();
    let mut writer = Writer::new(app)?;
    writer.register.sources.is_sync = target.sync;
    // The user cannot choose the columns of a download.
    let own_files = batches.iter().filter(|batch| batch.publisher.is_none());
    own_files.for_each(|batch| writer.summary.note_columns(&batch.columns));
    let mut batches = batches.into_iter().peekable();
    while let Some(batch) = batches.next() {
        if is_outdated(app, &mut writer, &batch, target)? {
            continue;
        }
        let goes_with_it = |next: &Batch| header::go_together(&batch, next, target);
        let followers = std::iter::from_fn(|| batches.next_if(goes_with_it)).collect();
        import_together(app, &mut writer, batch, followers, target)?;
    }
    let Writer { people, mut summary, .. } = writer;
    summary.credits = publishers.into_iter().map(Publisher::terms).collect();
    summary.added.tournaments = tournaments::count(&mut app.db)? - tournaments_before;
    summary.conflicts = std::mem::take(&mut summary.disputes).into_values().flatten().collect();
    summary.tournaments.order();
    summary.tournaments.dedup();
    let replaced_something =
        summary.filled_in + summary.updated + summary.removed > 0 || !summary.conflicts.is_empty();
    people.finish(app, replaced_something)?;
    summary.shapes = understand_all(app, &summary)?;
    if summary.removed > 0 {
        store::teams::sweep(&mut app.db)?;
    }
    mood::after_correction(app, earlier)?;
    clubs::part_from_nations(app, &summary.tournaments)?;
    Ok(summary)
}

fn understand_all(app: &mut App, summary: &Summary) -> Result<Vec<Understood>> {
    let (mut all, mut assumed, mut book) = (Vec::new(), Vec::new(), app.rulebook()?);
    for reshape::Reshaped { tournament, oddities, .. } in app.reshape()? {
        let slug = tournament.info.slug.clone();
        if tournament.shape.stages.is_empty() || summary.tournaments.binary_search(&slug).is_err() {
            continue;
        }
        let is_assumed =
            tournament.shape.has_tables() && book.official(&tournament.info)?.are_assumed;
        if is_assumed {
            assumed.push(slug.clone());
        }
        for oddity in audit::tables_in_pieces(&tournament) {
            app.notices.push(Organising::Odd { tournament: slug.clone(), oddity });
        }
        // Among many tournaments, the one note about assumed rules stands for these.
        for oddity in
            oddities.into_iter().filter(|_| !is_assumed || summary.tournaments.len() <= FEW)
        {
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

/// Whether a file is unchanged since a newer version under another name took its place. It is then
/// passed over, so that a folder with both ends the same way each time.
fn is_outdated(app: &mut App, writer: &mut Writer, batch: &Batch, target: &Target) -> Result<bool> {
    let Some(id) = writer.register.replaced_in(batch).filter(|_| !target.sync) else {
        return Ok(false);
    };
    let home = tournaments::list(&mut app.db, Which::Among(&Selection::one(id)))?.pop();
    let is_meant = |info: &TournamentInfo| {
        target.tournament.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(info.slug.as_str()))
    };
    let Some(info) = home.filter(is_meant) else { return Ok(false) };
    writer.summary.unchanged +=
        batch.tournaments.iter().map(|draft| draft.matches.len()).sum::<usize>();
    app.notices
        .push(Importing::Outdated { file: batch.file.clone(), tournament: info.slug.clone() });
    writer.summary.tournaments.push(info.slug);
    Ok(true)
}

/// One file, and those after it that go into the same tournament, which is then read only once.
fn import_together(
    app: &mut App,
    writer: &mut Writer,
    mut batch: Batch,
    mut followers: Vec<Batch>,
    target: &Target,
) -> Result<()> {
    writer.register.open(&batch);
    let drafts = std::mem::take(&mut batch.tournaments);
    let placed = header::place_all(app, &batch, writer, drafts, target)?;
    for (info, is_new, mut draft) in placed {
        writer.summary.tournaments.push(info.slug.clone());
        if info.team_set != app.teams.home() {
            // What is waiting to be written names its teams as the last set has them.
            writer.flush(app)?;
        }
        let info = app.select_tournament(info);
        writer.people.set = info.team_set;
        if matches!(batch.format, Format::Openfootball | Format::FootballTxt) {
            country_tags::drop_from(app, writer, &info, &mut draft)?;
        }
        let slug = info.slug.clone();
        if !is_new {
            let stored = held::stored_load(app, &info)?;
            writer.budget.spend(&batch.file, || stored)?;
        }
        let mut destination = Destination::open(app, info, is_new, batch.format)?;
        destination.receive(app, writer, &batch, draft)?;
        for mut next in followers.drain(..) {
            if is_outdated(app, writer, &next, target)? {
                continue;
            }
            writer.register.open(&next);
            destination.catch_up(writer);
            let draft = next.tournaments.remove(0);
            writer.homes.note(app, &slug, &draft);
            destination.receive(app, writer, &next, draft)?;
        }
    }
    writer.flush(app)
}
