//! Changes made on the site: each is carried out once, logged, and can be undone.

use foldhash::HashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::App;
use super::fans::mood;
use super::record::matches;
use super::sharing::Right;
use super::sharing::links::Token;
use crate::error::{Error, ErrorKind, Result};
use crate::model::{
    ChangeId, EventKind, Match, MatchId, StoredMatch, Tournament, TournamentInfo, nations,
};
use crate::notice::Deed;
use crate::present::notices;
use crate::store::changes::{self, Facts};
use crate::store::{self, receipts, tournaments, withdrawals};

pub use crate::store::changes::Change;

/// Carries out a request unless that has been done, and gives its answer either way.
/// The receipt is in the request's own transaction, so neither is without the other.
pub fn once<T: Serialize + DeserializeOwned>(
    app: &mut App,
    request: &Token,
    operation: impl FnOnce(&mut App) -> Result<T>,
) -> Result<T> {
    if let Some(answer) = receipt(app, request)? {
        return Ok(answer);
    }
    let answer = operation(app)?;
    receipts::save(&mut app.db, request.as_str(), &answer)?;
    Ok(answer)
}

pub fn receipt<T: DeserializeOwned>(app: &mut App, request: &Token) -> Result<Option<T>> {
    receipts::find(&mut app.db, request.as_str())
}

/// Refuses a form that was filled in for something that is no longer so. A program may leave out
/// what it saw.
pub fn refuse_stale(saw: Option<&str>, now: &str) -> Result<()> {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    match saw.filter(|saw| words(saw) != words(now)) {
        None => Ok(()),
        Some(saw) => Err(Error::new(format!(
            "this has changed since you opened the page, from “{saw}” to “{now}”"
        ))
        .of_kind(ErrorKind::Conflict)
        .hint("look again, and repeat it if it still holds")),
    }
}

/// Logs what cannot be undone.
pub(super) fn note(app: &mut App, info: &TournamentInfo, deed: Deed) -> Result<()> {
    write(app, info, deed, None)
}

fn write(
    app: &mut App,
    info: &TournamentInfo,
    deed: Deed,
    difference: Option<[Facts; 2]>,
) -> Result<()> {
    if !matches!(deed, Deed::Nothing) {
        changes::insert(
            &mut app.db,
            info.id,
            app.visitor.label(),
            &notices::deed(&deed),
            difference,
        )?;
    }
    app.notices.push_first(deed);
    Ok(())
}

/// Runs an operation on a tournament, and logs it with what it takes to undo it.
pub(super) fn logged(
    app: &mut App,
    info: &TournamentInfo,
    operation: impl FnOnce(&mut App) -> Result<Deed>,
) -> Result<()> {
    let before = snapshot(app, info)?;
    let deed = operation(app)?;
    app.reshape()?;
    let after = snapshot(app, info)?;
    // What is kept follows from the first card, and does no harm if it stays.
    let settings = TournamentInfo { records: after.info.records, ..before.info.clone() };
    let difference =
        (settings == after.info).then(|| [only_in(&before, &after), only_in(&after, &before)]);
    write(app, info, deed, difference)
}

fn snapshot(app: &mut App, info: &TournamentInfo) -> Result<Tournament> {
    let info = app.find_tournament(info.slug.as_str())?;
    let mut tournament = app.load_one(info, EventKind::ALL)?;
    tournament.lots.drain(..nations::historical_lots(&tournament.info.slug).len());
    let friendlies = std::mem::take(&mut tournament.friendlies);
    tournament.matches.extend(friendlies);
    Ok(tournament)
}

/// Whether they differ in nothing that an undo puts back.
fn is_same(one: &Match, other: &Match) -> bool {
    let Match { records, halves, has_own_halves, .. } = *other;
    Match { records, halves, has_own_halves, ..one.clone() } == *other
}

/// The facts of one that the other does not have.
fn only_in(one: &Tournament, other: &Tournament) -> Facts {
    let theirs: HashMap<MatchId, &Match> =
        other.matches.iter().map(|game| (game.id, game)).collect();
    let differs = |game: &&Match| theirs.get(&game.id).is_none_or(|other| !is_same(game, other));
    Facts {
        matches: one.matches.iter().filter(differs).cloned().collect(),
        deductions: (one.deductions != other.deductions).then(|| one.deductions.clone()),
        lots: (one.lots != other.lots).then(|| one.lots.clone()),
        withdrawals: (one.withdrawals != other.withdrawals).then(|| one.withdrawals.clone()),
    }
}

/// Latest first.
pub fn list(
    app: &mut App,
    tournament: &str,
    from: Option<ChangeId>,
    most: u32,
) -> Result<Vec<Change>> {
    app.visitor.require(Right::Organise)?;
    let info = app.find_tournament(tournament)?;
    changes::list(&mut app.db, info.id, from, most)
}

/// Puts back what a change replaced, so long as nothing has been built on it.
pub fn undo(app: &mut App, tournament: &str, id: ChangeId) -> Result<()> {
    let change = list(app, tournament, Some(id), 1)?.pop().filter(|change| change.id == id);
    let change = change.ok_or_else(|| Error::not_found("there is no such change"))?;
    let info = app.find_tournament(tournament)?;
    if change.is_undone {
        return note(app, &info, Deed::Nothing);
    }
    let [before, after] = changes::difference(&mut app.db, id)?
        .ok_or_else(|| Error::new("this change cannot be undone"))?;
    let now = snapshot(app, &info)?;
    refuse_overtaken(&now, &before, &after)?;
    refuse_built_on(&now, &before)?;
    if let Some(gone) = before.teams().into_iter().find(|team| !app.teams.has(team)) {
        return Err(overtaken(format!("{gone} have had another name since")));
    }
    logged(app, &info, |app| {
        restore(app, &info, before, &after)?;
        changes::mark_undone(&mut app.db, id)?;
        Ok(Deed::Undid { what: change.what })
    })
}

fn refuse_overtaken(now: &Tournament, before: &Facts, after: &Facts) -> Result<()> {
    let present = |game: &Match| now.matches.iter().find(|other| other.id == game.id);
    let changed =
        after.matches.iter().find(|game| present(game).is_none_or(|other| !is_same(game, other)));
    let was_removed = |game: &&Match| after.matches.iter().all(|other| other.id != game.id);
    let is_back = before.matches.iter().filter(was_removed).find(|game| present(game).is_some());
    let lists_hold = after.deductions.as_ref().is_none_or(|all| *all == now.deductions)
        && after.lots.as_ref().is_none_or(|all| *all == now.lots)
        && after.withdrawals.as_ref().is_none_or(|all| *all == now.withdrawals);
    let what = match changed.or(is_back) {
        Some(game) => game.pairing(),
        None if lists_hold => return Ok(()),
        None => "the same list".into(),
    };
    Err(overtaken(format!("{what} has been changed again since")))
}

/// A result is not taken from under a later round that it helped to fill.
fn refuse_built_on(now: &Tournament, before: &Facts) -> Result<()> {
    let stage_of = now.shape.stage_of_each_match();
    for old in &before.matches {
        let Some(game) = now.matches.iter().find(|game| game.id == old.id) else { continue };
        let Some(&stage) = stage_of.get(&game.id) else { continue };
        let is_in_a_table = now.shape.stages[stage].as_groups().is_some();
        let rests_on_it = |later: &&Match| {
            let shares_a_team = later.known_teams().any(|team| game.teams.side_of(team).is_some());
            stage_of.get(&later.id) > Some(&stage)
                && later.has_really_begun()
                && (is_in_a_table || shares_a_team)
        };
        if (old.result(), old.shootout) != (game.result(), game.shootout)
            && let Some(later) = now.matches.iter().find(rests_on_it)
        {
            return Err(overtaken(format!(
                "{} rests on that result, and has begun",
                later.pairing()
            )));
        }
    }
    Ok(())
}

fn overtaken(why: String) -> Error {
    Error::new(why)
        .of_kind(ErrorKind::Conflict)
        .hint("undo the later changes first, or correct it directly")
}

fn restore(app: &mut App, info: &TournamentInfo, before: Facts, after: &Facts) -> Result<()> {
    let earlier = mood::before_correction(app)?;
    for added in
        after.matches.iter().filter(|game| before.matches.iter().all(|old| old.id != game.id))
    {
        store::matches::remove(&mut app.db, added.id)?;
    }
    for old in before.matches {
        if after.matches.iter().any(|game| game.id == old.id) {
            let (_, stored) = app.find_match(old.id)?;
            let Match { records, halves, has_own_halves, .. } = stored.game;
            matches::store(app, &stored, &Match { records, halves, has_own_halves, ..old })?;
        } else {
            let game = Match { halves: info.halves(), ..old };
            let stored = StoredMatch { tournament: info.id, sole_source: None, game };
            store::matches::insert_all(&mut app.db, &app.teams, &[stored])?;
        }
    }
    let App { db, teams, .. } = app;
    if let Some(deductions) = &before.deductions {
        tournaments::replace_deductions(db, teams, info.id, deductions)?;
    }
    if let Some(lots) = &before.lots {
        tournaments::replace_lots(db, teams, info.id, lots)?;
    }
    for gone in after.withdrawals.iter().flatten() {
        withdrawals::remove(db, info.id, teams.id(&gone.team)?)?;
    }
    for gone in before.withdrawals.iter().flatten() {
        withdrawals::save(db, teams, info.id, gone)?;
    }
    app.touch(info.id);
    mood::after_correction(app, earlier).map(drop)
}
