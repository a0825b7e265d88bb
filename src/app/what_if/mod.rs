//! What other rules would have changed. Nothing stored is touched.

mod summary;

use serde::Serialize;

use super::App;
use super::reports::standings::TableView;
use super::rulebook::{Scenario, events_needed};
use super::scope::Scope;
use crate::error::Result;
use crate::model::{MatchId, Name, Slug, TournamentInfo};
use crate::rules::{Gaps, Rules};
use crate::standings::{self, Decider, Row, TableChange, Tie};

#[derive(Debug, Serialize)]
pub struct GroupChange {
    pub tournament: Slug,
    pub stage: Option<Name>,
    pub group: Option<Name>,
    #[serde(serialize_with = "rows")]
    pub before: TableView,
    #[serde(serialize_with = "rows")]
    pub after: TableView,
    pub now_advance: Vec<Name>,
    pub now_out: Vec<Name>,
    /// Teams whose fate now hangs on a tie that nothing splits.
    pub now_open: Vec<Name>,
    pub order_changed: bool,
}

fn rows<S: serde::Serializer>(table: &TableView, to: S) -> Result<S::Ok, S::Error> {
    table.rows.serialize(to)
}

#[derive(Debug, Default, Serialize)]
pub struct KnockoutChange {
    pub tournament: Slug,
    #[serde(rename = "match")]
    pub match_id: MatchId,
    pub stage: Option<Name>,
    pub home: Name,
    pub away: Name,
    pub winner_before: Option<Name>,
    pub winner_after: Option<Name>,
    pub score_before: String,
    pub score_after: String,
    pub decided_by: Option<Decider>,
}

#[derive(Debug, Serialize)]
pub struct ChampionChange {
    pub tournament: Slug,
    pub before: Name,
    pub after: Option<Name>,
}

/// From the next stage on, the matches really played would not all have happened.
#[derive(Debug, Serialize)]
pub struct BracketBreak {
    pub tournament: Slug,
    pub after_stage: Name,
}

#[derive(Debug, Default, Serialize)]
pub struct WhatIf {
    pub summary: Vec<String>,
    pub groups: Vec<GroupChange>,
    /// The rankings of next-placed teams, such as the best thirds, that decide a change.
    pub best_next: Vec<GroupChange>,
    pub knockouts: Vec<KnockoutChange>,
    pub champions: Vec<ChampionChange>,
    pub bracket_breaks: Vec<BracketBreak>,
    pub undecided: Gaps,
    /// What was changed in the rules, in words.
    pub rules: Vec<String>,
    pub tables_compared: usize,
    pub knockouts_compared: usize,
    /// The tables that stay as they were, when one tournament is looked at.
    #[serde(skip)]
    pub unchanged: Vec<GroupChange>,
    /// Tournaments whose groups and rounds are not known.
    #[serde(skip)]
    shapeless: usize,
}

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
    let tournaments = app.load_for_tables(scope, &kinds, explain).await?;
    let cases: Vec<_> = tournaments.iter().zip(&all_rules).collect();
    let comparisons = on_two_threads(&cases, |(tournament, [rules, official])| {
        standings::compare(tournament, official, rules, scenario.assume)
    });

    let mut report = WhatIf { rules: changes.describe(), ..WhatIf::default() };
    for (&(tournament, [rules, official]), comparison) in cases.iter().zip(comparisons) {
        let slug = &tournament.info.slug;
        let mut with_cards;
        let comparison = if comparison.used_cards {
            with_cards = tournament.clone();
            app.add_cards(&mut with_cards, &kinds).await?;
            standings::compare(&with_cards, official, rules, scenario.assume)
        } else {
            comparison
        };
        report.tables_compared += comparison.tables.len();
        report.knockouts_compared += comparison.knockouts_played;
        report.shapeless +=
            usize::from(comparison.tables.iter().any(|change| change.before.overall_record));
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
            comparison.knockouts.iter().map(|(before, after)| knockout_change(slug, before, after)),
        );
        let tournament = || slug.clone();
        report.champions.extend(comparison.champion.map(|(before, after)| ChampionChange {
            tournament: tournament(),
            before,
            after,
        }));
        let broken = comparison.bracket_breaks_after;
        report.bracket_breaks.extend(
            broken.map(|after_stage| BracketBreak { tournament: tournament(), after_stage }),
        );
        report.undecided.absorb(slug, &comparison.gaps);
    }
    let lead = summary::premise(set.as_ref(), &report.rules);
    report.summary = summary::write(&report, scope, &lead, scenario.assume);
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
        stage: change.after.stage.clone(),
        group: change.after.group.clone(),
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
    let in_stage = || tables.iter().filter(|table| table.after.stage == ranking.after.stage);
    let ranked = |teams: fn(&TableChange) -> Vec<Name>| {
        in_stage().flat_map(teams).filter(|team| ranking.after.row(team).is_some()).collect()
    };
    let (now_advance, now_out) = (ranked(TableChange::now_advance), ranked(TableChange::now_out));
    Some(GroupChange { now_advance, now_out, ..group_change(slug, ranking, explain) })
}

fn knockout_change(slug: &Slug, before: &Tie, after: &Tie) -> KnockoutChange {
    let game = after.decisive;
    let score = |tie: &Tie| {
        let Some(mut goals) = tie.goals else { return String::new() };
        if tie.decisive.teams.home != game.teams.home {
            goals.swap();
        }
        let replay = if tie.decisive.id == tie.matches[0].id { "" } else { " in the replay" };
        match tie.winner {
            Some((_, Decider::ExtraTime)) => format!("{goals} after extra time{replay}"),
            Some((_, Decider::Shootout)) => format!("{goals}, penalties{replay}"),
            _ => format!("{goals}{replay}"),
        }
    };
    KnockoutChange {
        tournament: slug.clone(),
        match_id: game.id,
        stage: after.stage.clone(),
        home: game.teams.home.clone(),
        away: game.teams.away.clone(),
        winner_before: before.winner_name().cloned(),
        winner_after: after.winner_name().cloned(),
        score_before: score(before),
        score_after: score(after),
        decided_by: after.winner.map(|(_, decider)| decider),
    }
}
