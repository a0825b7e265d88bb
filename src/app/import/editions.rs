//! Which season's tournament a file's matches belong in, when the file was imported before.

use super::sources::Register;
use crate::app::App;
use crate::error::Result;
use crate::formats::{Batch, Draft, Format};
use crate::model::{Slug, TournamentInfo};
use crate::notice::Importing;
use crate::sorting::Sorting;
use crate::store::tournaments::{self, Which};
use crate::store::{Selection, matches};

/// The tournaments that have matches from this file, if it is of a kind that is named after itself.
pub fn fed_by(
    app: &mut App,
    batch: &Batch,
    register: &mut Register,
) -> Result<Vec<TournamentInfo>> {
    if !matches!(batch.format, Format::ResultsTable | Format::Openfootball | Format::FootballTxt) {
        return Ok(vec![]);
    }
    match register.fed_by_current(&mut app.db)? {
        [] => Ok(vec![]),
        ids => tournaments::list(&mut app.db, Which::Among(&Selection::Only(ids.into()))),
    }
}

/// Whether `slug` is `bare`, alone or with a season.
fn is_edition(slug: &Slug, bare: &Slug) -> bool {
    let season = slug.as_str().strip_prefix(bare.as_str());
    season.is_some_and(|season| {
        season.is_empty()
            || season.starts_with('-') && season.chars().all(|c| c == '-' || c.is_ascii_digit())
    })
}

fn bare_slug(draft: &Draft) -> Option<&Slug> {
    draft.header.former_slug.as_ref().or(draft.header.slug.as_ref())
}

/// Where this very season is stored under another slug: that of an earlier release, or that of
/// before the file was moved or its season corrected. The slugs in `taken` are others'.
pub fn stored_elsewhere(
    app: &mut App,
    draft: &Draft,
    fed: &[TournamentInfo],
    taken: &[Slug],
) -> Result<Option<Slug>> {
    let dates = || draft.matches.iter().map(|entry| entry.game.date);
    let (first, last) = (dates().flatten().min(), dates().flatten().max());
    let mut candidates = match &draft.header.former_slug {
        Some(former) => tournaments::list(&mut app.db, Which::Slug(former.as_str()))?,
        None => vec![],
    };
    let is_settled = fed.iter().any(|info| Some(&info.slug) == draft.header.slug.as_ref());
    // With no dates, a corrected season cannot be told from the next one.
    if let Some(bare) = bare_slug(draft).filter(|_| first.is_some() && !is_settled) {
        candidates.extend(fed.iter().filter(|info| is_edition(&info.slug, bare)).cloned());
    }
    for info in candidates.into_iter().filter(|info| !taken.contains(&info.slug)) {
        if matches::has_any_on(&mut app.db, info.id, first.zip(last))? {
            return Ok(Some(info.slug));
        }
    }
    Ok(None)
}

/// What a bare name that is not stored means: its one stored season, unless the data is of another.
pub fn only_season(app: &mut App, bare: &Slug, drafts: &[&Draft]) -> Result<Option<Slug>> {
    if !tournaments::list(&mut app.db, Which::Slug(bare.as_str()))?.is_empty() {
        return Ok(None);
    }
    let editions = tournaments::list(&mut app.db, Which::Competition(bare.as_str()))?;
    let [only] = editions.as_slice() else { return Ok(None) };
    let is_another = |draft: &&Draft| {
        draft.header.former_slug.is_some() && draft.header.slug.as_ref() != Some(&only.slug)
    };
    let fits = !only.slug.is_reserved() && !drafts.iter().any(is_another);
    Ok(fits.then(|| only.slug.clone()))
}

/// Makes one draft of the seasons that go into one tournament, with their rows in file order.
pub fn gather(drafts: impl Iterator<Item = (Slug, Draft)>) -> Vec<(Slug, Draft)> {
    let mut gathered: Vec<(Slug, Draft)> = Vec::new();
    let mut places = foldhash::HashMap::<Slug, usize>::default();
    for (slug, draft) in drafts {
        let place = *places.entry(slug.clone()).or_insert(gathered.len());
        match gathered.get_mut(place) {
            Some((_, first)) => {
                first.matches.extend(draft.matches);
                first.squads.extend(draft.squads);
                first.deductions.extend(draft.deductions);
                first.withdrawals.extend(draft.withdrawals);
                first.lots.extend(draft.lots);
                first.matches.order_by_key(|entry| entry.line);
            }
            None => gathered.push((slug, draft)),
        }
    }
    gathered
}

/// Names the seasons that came from this file and that it now says nothing of.
pub fn note_left_behind(
    app: &mut App,
    batch: &Batch,
    fed: &[TournamentInfo],
    placed: &[(Slug, Draft)],
) {
    let Some(bare) = placed.first().and_then(|(_, draft)| bare_slug(draft)) else { return };
    let is_left = |slug: &&Slug| is_edition(slug, bare) && placed.iter().all(|new| new.0 != **slug);
    let tournaments: Vec<Slug> =
        fed.iter().map(|info| &info.slug).filter(is_left).cloned().collect();
    if !tournaments.is_empty() {
        app.notices.push(Importing::KeptSeasons { file: batch.file.clone(), tournaments });
    }
}
