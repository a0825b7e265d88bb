//! One table from match files alone, with no database.

use std::path::PathBuf;

use crate::app::rules::rulebook::{RuleBook, RuleSource};
use crate::error::{Place, Result};
use crate::formats::{Entry, file, match_file};
use crate::import::placeholders;
use crate::limits::JSON_BYTES;
use crate::model::{Match, Name, Side, Tournament};
use crate::notice::{Notices, Reading};
use crate::rules::{Assume, builtin};
use crate::sorting::Sorting;
use crate::standings::{Detail, Plan, Row, Settings, Standing};

pub fn review(
    rules: Option<RuleSource>,
    files: &[PathBuf],
    assume: Assume,
    notices: &mut Notices,
) -> Result<Vec<Row>> {
    let book = RuleBook::default();
    let standard = book.complete(builtin::STANDARD)?;
    let rules = match rules {
        Some(source) => book.find(&source, notices)?.stack.over(&standard),
        None => standard,
    };
    let mut matches: Vec<Match> = Vec::new();
    for path in files {
        let text = file::text(path, JSON_BYTES, None, notices)?;
        let mut draft = match_file::parse(&file::name(path), &text, notices)?;
        if !draft.deductions.is_empty() || !draft.lots.is_empty() || !draft.withdrawals.is_empty() {
            notices.push(Reading::OnlyMatchesReviewed { file: file::name(path) });
        }
        for Entry { line, game, .. } in &mut draft.matches {
            game.set_halves(game.halves)
                .map_err(|error| error.at(Place::line(&file::name(path), *line)))?;
        }
        if !draft.header.names_are_teams {
            placeholders::recognise_all(&mut draft.matches, Default::default());
        }
        matches.extend(
            draft
                .matches
                .into_iter()
                .map(|entry| entry.game)
                .filter(|game| game.has_both_teams() && !game.is_friendly()),
        );
    }
    unify_spellings(&mut matches);
    if let Some(game) = matches.iter().find(|game| game.teams.home == game.teams.away) {
        return Err(Match::against_itself(&game.teams.home));
    }

    let mut meetings = std::collections::BTreeMap::<_, usize>::new();
    matches.iter().for_each(|game| *meetings.entry(game.teams.unordered()).or_default() += 1);
    for ((one, other), times) in meetings.into_iter().filter(|(_, times)| *times > 1) {
        notices.push(Reading::RepeatedPair { one: one.clone(), other: other.clone(), times });
    }
    // With no shape, all the matches make one table, whatever their stages.
    let tournament = Tournament { matches, ..Tournament::default() };
    let plan = Plan::new(&tournament);
    let standing = Standing::of(&plan, Settings { rules: &rules, assume, as_of: None });
    let table = standing.overall_record(Detail::Figures).unwrap_or_default();
    notices.push_gaps(&table.gaps);
    Ok(table.rows)
}

/// Names that differ only in case or accents are one team, spelt as most files spell it.
fn unify_spellings(matches: &mut [Match]) {
    let mut uses = foldhash::HashMap::<Name, usize>::default();
    for game in matches.iter() {
        Side::BOTH
            .into_iter()
            .for_each(|side| *uses.entry(game.teams[side].clone()).or_default() += 1);
    }
    let is_plain = |name: &Name| name.to_uppercase() == **name || name.to_lowercase() == **name;
    let mut spellings: Vec<(Name, usize)> = uses.into_iter().collect();
    spellings.order_by_cached_key(|(name, uses)| (*uses, !is_plain(name), name.clone()));
    let best: foldhash::HashMap<String, Name> =
        spellings.into_iter().map(|(name, _)| (name.key(), name)).collect();
    for game in matches {
        Side::BOTH
            .into_iter()
            .for_each(|side| game.teams[side] = best[&game.teams[side].key()].clone());
    }
}
