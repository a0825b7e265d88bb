//! Giving an incoming tournament what the catalogue knows of its edition.

use std::collections::BTreeSet;
use std::sync::Arc;

use chrono::Datelike;

use crate::app::App;
use crate::app::competitions::no_season;
use crate::error::{Error, Result};
use crate::formats::{Batch, Draft, Entry, Format, Header};
use crate::import::held::KnownMatch;
use crate::import::pairing::Holdings;
use crate::model::competition::{Competition, TeamNames};
use crate::model::{
    Date, Decision, Edition, Match, Name, Side, Sides, Status, TournamentInfo, days_apart,
};
use crate::sorting::Sorting;
use crate::store::tournaments::{self, Setting};

/// No season has lasted longer, in days, though that of 2019-20 came near.
const LONGEST_SEASON: i64 = 420;
/// A pause of so many days that ends in these months is the one between two seasons.
const CLOSE_SEASON: (i64, std::ops::RangeInclusive<u32>) = (28, 7..=12);

/// For `--as`: makes each tournament of the files an edition of one competition.
pub fn take_as(
    competition: &Arc<Competition>,
    batches: &mut [Batch],
    is_one_tournament: bool,
) -> Result<()> {
    for batch in batches {
        if batch.format.is_data_set() && batch.tournaments.len() > 1 {
            return Err(Error::usage("--as cannot say what all the tournaments of a data set are")
                .hint("pick one of them with -t"));
        }
        if !is_one_tournament {
            let drafts = std::mem::take(&mut batch.tournaments).into_iter();
            batch.tournaments = drafts.flat_map(|draft| by_season(draft, competition)).collect();
        }
        for draft in &mut batch.tournaments {
            let edition = draft.as_edition_of(competition.clone());
            draft.header.edition = Some(edition.ok_or_else(|| no_season(&batch.file))?);
        }
    }
    Ok(())
}

/// Splits a table of many seasons that has only dates to tell them apart.
fn by_season(mut draft: Draft, competition: &Arc<Competition>) -> Vec<Draft> {
    let days: Option<Vec<Date>> = draft.matches.iter().map(|entry| entry.game.date).collect();
    let span = days.and_then(|days| Some(*days.iter().max()? - *days.iter().min()?));
    let is_long = span.is_some_and(|span| span.num_days() > LONGEST_SEASON);
    let Some(stem) =
        draft.header.slug.clone().filter(|_| is_long && draft.header.is_named_after_file)
    else {
        return vec![draft];
    };
    let starts_a_season = |last: &Entry, next: &Entry| {
        last.game.date.zip(next.game.date).is_some_and(|(last, next)| {
            let (pause, months) = ((next - last).num_days(), &CLOSE_SEASON.1);
            match competition.spans_new_year {
                true => {
                    pause >= CLOSE_SEASON.0 && months.contains(&next.month()) && last.month() <= 8
                        || pause > LONGEST_SEASON
                }
                false => pause >= CLOSE_SEASON.0 && last.year() < next.year(),
            }
        })
    };
    draft.matches.order_by_key(|entry| entry.game.date);
    let mut seasons: Vec<Vec<Entry>> = Vec::new();
    for entry in std::mem::take(&mut draft.matches) {
        match seasons.last_mut() {
            Some(season) if season.last().is_some_and(|last| !starts_a_season(last, &entry)) => {
                season.push(entry)
            }
            _ => seasons.push(vec![entry]),
        }
    }
    let of_season = |mut matches: Vec<Entry>| {
        let edition = Edition::find(competition.clone(), None, matches[0].game.date);
        let slug = edition.and_then(|edition| format!("{stem}-{}", edition.season).parse().ok());
        matches.order_by_key(|entry| entry.line);
        let header =
            Header { slug: slug.or(Some(stem.clone())), name: None, ..draft.header.clone() };
        Draft { header, matches, ..Draft::default() }
    };
    seasons.into_iter().map(of_season).collect()
}

/// Sets the edition, with its name and category. `chosen` are the settings that the user has made.
pub fn take_edition(
    app: &mut App,
    info: &mut TournamentInfo,
    (batch, draft): (&Batch, &Draft),
    is_told: bool,
    chosen: &[Setting],
) -> Result<()> {
    let is_stated = draft.header.edition.is_some();
    if !is_told && (chosen.contains(&Setting::Competition) || !is_stated && !info.imported) {
        return Ok(());
    }
    let found = if is_stated || info.edition.is_none() { draft.edition() } else { None };
    if let Some(edition) = found {
        if batch.format == Format::MatchFile && edition.competition.own_text.is_some() {
            app.check_rules_of(&edition.competition, &batch.file)?;
        }
        let has_own_name = batch.format == Format::MatchFile && draft.header.name.is_some();
        if info.imported && !has_own_name && !chosen.contains(&Setting::Name) {
            info.name = edition.name();
        }
        if !chosen.contains(&Setting::Category) {
            info.category = info.category.or(Some(edition.competition.category));
        }
        info.edition = Some(edition);
    }
    Ok(())
}

/// The two teams of a ruling, by the names that the draft has them under.
fn pair_in(
    app: &App,
    info: &TournamentInfo,
    draft: &Draft,
    pair: [&TeamNames; 2],
) -> Option<Sides<Name>> {
    let teams: Vec<Name> = draft.teams().into_iter().cloned().collect();
    let [one, other] = pair.map(|team| app.known_as(info, &teams, team));
    Sides::new(one, other).zip()
}

fn meetings<'a>(
    draft: &'a mut Draft,
    pair: &'a Sides<Name>,
) -> impl Iterator<Item = &'a mut Match> {
    let games = draft.matches.iter_mut().map(|entry| &mut entry.game);
    games.filter(|game| game.teams.unordered() == pair.unordered())
}

/// Records how each tie that its edition knows of was settled, on the last match of its teams.
pub fn add_decisions(app: &App, info: &TournamentInfo, draft: &mut Draft) {
    for tie in &info.facts().ties {
        let Some(pair) = pair_in(app, info, draft, [&tie.winner, &tie.loser]) else { continue };
        if let Some(last) = meetings(draft, &pair)
            .max_by_key(|game| game.date)
            .filter(|game| game.shootout.is_none() && game.result().is_some())
        {
            let winner = if last.teams == pair { Side::Home } else { Side::Away };
            last.decision.get_or_insert(Decision { winner, reason: tie.reason.clone() });
        }
    }
}

/// Gives each match that its edition knows to have been overturned the score that was awarded.
pub fn add_awards(app: &App, info: &TournamentInfo, format: Format, draft: &mut Draft) {
    if is_export(format, draft) {
        return;
    }
    for award in &info.facts().awarded {
        let Some(pair) = pair_in(app, info, draft, award.teams.each_ref()) else { continue };
        // Sources in other time zones may be a day out.
        let is_that_day = |day| days_apart(day, award.date) <= 1;
        let found = meetings(draft, &pair)
            .find(|game| game.status == Status::Finished && game.date.is_some_and(is_that_day));
        if let Some(game) = found {
            (game.status, game.score) =
                (Status::Awarded, Some(award.score.swapped_if(game.teams != pair)));
        }
    }
}

/// An export has its edition's facts already, or lacks them because the user had changed them.
fn is_export(format: Format, draft: &Draft) -> bool {
    format == Format::MatchFile && draft.header.edition.is_some()
}

pub fn add_deductions(
    app: &mut App,
    info: &TournamentInfo,
    format: Format,
    draft: &Draft,
    held: &Holdings,
) -> Result<()> {
    if info.facts().deductions.is_empty()
        || is_export(format, draft)
        || tournaments::chosen_settings(&mut app.db, info.id)?.contains(&Setting::Deductions)
    {
        return Ok(());
    }
    let stored = held.all().iter().filter_map(KnownMatch::game).flat_map(Match::known_teams);
    let teams: BTreeSet<&Name> = stored.chain(draft.teams()).collect();
    app.add_known_deductions(info, &teams.into_iter().cloned().collect::<Vec<_>>())
}
