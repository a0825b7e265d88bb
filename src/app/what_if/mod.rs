//! What other rules would have changed. Nothing stored is touched.

use super::App;
use super::rules::rulebook::{Scenario, events_needed};
use super::scope::Scope;
use crate::error::Result;
use crate::model::{Name, Side, Slug, Tournament, TournamentInfo};
use crate::present::tables::TableView;
use crate::present::what_if::{
    BracketBreak, ChampionChange, GroupChange, KnockoutChange, WhatIf, how_it_ended, summary,
};
use crate::rules::Rules;
use crate::standings::{self, Detail, Row, Settings, TableChange, TieResult};

pub async fn apply(
    app: &mut App,
    scope: &Scope,
    scenario: &Scenario,
    explain: bool,
) -> Result<WhatIf> {
    let mut book = app.rulebook().await?;
    let (changes, set) = book.changes(scenario, &mut app.notices)?;
    let both = |info: &TournamentInfo| {
        book.official(info).map(|official| [changes.over(&official), Rules::clone(&official)])
    };
    let all_rules: Vec<[Rules; 2]> = scope.tournaments.iter().map(both).collect::<Result<_>>()?;
    let kinds = events_needed(all_rules.iter().flatten());
    let mut tournaments = app.load_for_tables(scope, &kinds, explain).await?;
    let cases: Vec<_> = tournaments.iter().zip(&all_rules).collect();
    let compare = |tournament: &Tournament, [rules, official]: &[Rules; 2]| {
        let settings = Settings { rules, assume: scenario.assume, as_of: None };
        standings::compare(tournament, official, settings, Detail::explained_if(explain))
    };
    let comparisons = on_two_threads(&cases, |(tournament, both)| compare(tournament, both));

    let mut report = WhatIf { rules: changes.describe(), ..WhatIf::default() };
    for ((tournament, both), mut comparison) in
        tournaments.iter_mut().zip(&all_rules).zip(comparisons)
    {
        if comparison.needs_cards {
            app.read_cards(tournament).await?;
            comparison = compare(tournament, both);
        }
        let slug = &tournament.info.slug;
        report.tables_compared += comparison.tables.len();
        report.knockouts_compared += comparison.knockouts_played;
        report.shapeless +=
            usize::from(comparison.tables.iter().any(|change| change.before.is_overall_record()));
        for ranking in comparison.best_next {
            report.best_next.extend(ranking_change(slug, ranking, &comparison.tables, explain));
        }
        for change in comparison.tables {
            if change.outcome_changed() || scope.is_single() && change.anything_changed() {
                report.groups.push(group_change(slug, change, explain));
            } else if scope.is_single() {
                report.unchanged.push(group_change(slug, change, explain));
            }
        }
        report.knockouts.extend(
            comparison
                .knockouts
                .iter()
                .filter_map(|(before, after)| knockout_change(tournament, before, after)),
        );
        let tournament = || slug.clone();
        report.champions.extend(comparison.titles.into_iter().filter_map(|(title, after)| {
            Some(ChampionChange {
                tournament: tournament(),
                before: title.winner?,
                after,
                title: title.name,
            })
        }));
        let broken = comparison.bracket_breaks_after;
        report.bracket_breaks.extend(
            broken.map(|after_stage| BracketBreak { tournament: tournament(), after_stage }),
        );
        report.undecided.absorb(slug, &comparison.gaps);
    }
    let lead = summary::premise(
        &changes,
        set.as_ref().map(|set| set.file.name.as_deref().unwrap_or(&set.label)),
    );
    report.summary = summary::write(&report, &scope.tournaments, &lead, scenario.assume);
    Ok(report)
}

/// Maps the items in order, giving half to a second thread if there are several and it starts.
fn on_two_threads<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let map = |items: &[T]| items.iter().map(&work).collect::<Vec<U>>();
    let (first, second) = items.split_at(items.len().div_ceil(2));
    std::thread::scope(|threads| {
        let start = || std::thread::Builder::new().spawn_scoped(threads, || map(second)).ok();
        let helper = (!second.is_empty()).then(start).flatten();
        let mut all = map(first);
        all.extend(match helper {
            Some(helper) => helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            None => map(second),
        });
        all
    })
}

fn group_change(slug: &Slug, change: TableChange, explain: bool) -> GroupChange {
    GroupChange {
        tournament: slug.clone(),
        stage: change.after.stage.shown.clone(),
        group: change.after.group.shown.clone(),
        now_advance: change.now_advance(),
        now_out: change.now_out(),
        now_open: change.now_open(),
        order_changed: change.order_changed(),
        before: TableView::new(slug, change.before, false),
        after: TableView::new(slug, change.after, explain),
    }
}

/// `None` unless a team that is ranked both before and after has another fate.
fn ranking_change(
    slug: &Slug,
    ranking: TableChange,
    tables: &[TableChange],
    explain: bool,
) -> Option<GroupChange> {
    let fate_moved =
        |row: &Row| ranking.before.row(&row.team).is_some_and(|was| was.advances != row.advances);
    if !ranking.after.rows.iter().any(fate_moved) {
        return None;
    }
    // A team that drops into the ranking and survives it was through already.
    let in_stage =
        || tables.iter().filter(|table| table.after.stage_index == ranking.after.stage_index);
    let ranked = |teams: fn(&TableChange) -> Vec<Name>| {
        in_stage().flat_map(teams).filter(|team| ranking.after.row(team).is_some()).collect()
    };
    let (now_advance, now_out) = (ranked(TableChange::now_advance), ranked(TableChange::now_out));
    Some(GroupChange { now_advance, now_out, ..group_change(slug, ranking, explain) })
}

fn knockout_change(
    tournament: &Tournament,
    before: &TieResult,
    after: &TieResult,
) -> Option<KnockoutChange> {
    let game = tournament.matches.iter().find(|game| game.id == after.decisive)?;
    let is_reversed = after.teams.home.as_ref() != game.team(Side::Home);
    let score = |tie| how_it_ended(tie, is_reversed);
    Some(KnockoutChange {
        tournament: tournament.info.slug.clone(),
        match_id: game.id,
        stage: tournament.shape.stages[after.at.stage].name().cloned(),
        home: game.teams.home.clone(),
        away: game.teams.away.clone(),
        winner_before: before.winner_name().cloned(),
        winner_after: after.winner_name().cloned(),
        score_before: score(before),
        score_after: score(after),
        decided_by: after.winner.map(|(_, decider)| decider),
    })
}
