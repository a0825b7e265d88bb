//! One tournament's comparison, as part of a what-if.

use super::Request;
use super::scenario::BothRules;
use super::suppose::Supposing;
use crate::model::{Match, Name, Side, Slug, Tournament};
use crate::present::tables::TableView;
use crate::present::what_if::story::Story;
use crate::present::what_if::*;
use crate::standings::replay::{Amended, ReplayedTie, Verdict};
use crate::standings::{Comparison, Row, TableChange, TieResult};

/// One tournament of a what-if.
pub struct Case<'a> {
    pub tournament: &'a Tournament,
    pub supposing: Option<&'a Supposing>,
    pub rules: &'a BothRules,
    pub request: &'a Request,
    /// It is the only one.
    pub is_single: bool,
}

impl Case<'_> {
    pub fn amended(&self) -> &[Amended] {
        self.supposing.map_or(&[], |supposing| &supposing.amended)
    }

    pub fn add_to(&self, report: &mut WhatIf, comparison: Comparison) {
        let Self { tournament, is_single, request: Request { explain, part, .. }, .. } = *self;
        let (slug, explain) = (&tournament.info.slug, *explain);
        let as_supposed =
            self.supposing.map_or(tournament, |supposing| &supposing.world.tournament);
        let story = Story::of(as_supposed, &comparison, self.amended(), part);
        if let Some(supposing) = self.supposing.filter(|one| !one.amended.is_empty()) {
            let replay = supposing.as_tournament(self.rules.settings(None));
            let is_reached = |game: &Match| {
                replay.matches.iter().any(|other| {
                    other.id == game.id && other.teams == game.teams && other.result().is_some()
                })
            };
            report.amended.extend(
                supposing
                    .amended
                    .iter()
                    .map(|one| AmendedMatch::new(slug, one, is_reached(&one.game))),
            );
        }
        if story.is_assumed {
            report.assumed.push(slug.clone());
        }
        report.stories.push(story);
        report.tables_compared += comparison.tables.len();
        report.knockouts_compared += comparison.knockouts_played;
        report.undecided.absorb(slug, &comparison.gaps);
        add_titles(report, tournament, &comparison);
        let ties = &comparison.replayed.ties;
        let is_in_part = |tie: &ReplayedTie| {
            part.admits_round(&tournament.shape.stages[tie.result.at.stage].label)
        };
        let different = ties.iter().filter(|tie| tie.differs && is_in_part(tie));
        report.replay.extend(different.map(|tie| replay_change(tournament, tie)));
        for (before, after) in &comparison.knockouts {
            let takes_place = ties
                .iter()
                .any(|tie| (tie.result.at.stage, tie.real) == (after.at.stage, Some(after.at.tie)));
            report.knockouts.extend(knockout_change(tournament, before, after, takes_place));
        }
        for ranking in comparison.best_next {
            report.best_next.extend(ranking_change(slug, ranking, &comparison.tables, explain));
        }
        for change in comparison.tables {
            if change.outcome_changed() || is_single && change.anything_changed() {
                report.groups.push(group_change(slug, change, explain));
            } else if is_single {
                report.unchanged.push(group_change(slug, change, explain));
            }
        }
        let broken = comparison.bracket_breaks_after;
        report.bracket_breaks.extend(
            broken.map(|after_stage| BracketBreak { tournament: slug.clone(), after_stage }),
        );
    }
}

fn add_titles(
    report: &mut WhatIf,
    Tournament { info, shape, .. }: &Tournament,
    comparison: &Comparison,
) {
    for ((title, ends_otherwise), judgement) in
        comparison.titles.iter().zip(&comparison.replayed.judgements)
    {
        let (champion, verdict) = (judgement.champion.clone(), judgement.verdict);
        let stage = shape.stages[judgement.last_stage]
            .name()
            .cloned()
            .unwrap_or_else(|| Name::known("league"));
        if verdict == Verdict::Changes || *ends_otherwise && verdict != Verdict::Stands {
            let (before, after) = (champion.clone(), judgement.winner.clone());
            report.champions.push(ChampionChange {
                tournament: info.slug.clone(),
                before,
                after,
                title: title.name.clone(),
            });
        }
        let lacks_facts = !comparison.gaps.is_empty();
        report.titles.push(TitleVerdict {
            tournament: info.slug.clone(),
            champion,
            verdict,
            winner: judgement.winner.clone(),
            lacks_facts,
            out_at: Some(stage).filter(|_| verdict == Verdict::Out),
            title: title.name.clone(),
            rests_on_missing_data: info.partial || lacks_facts,
            odds: None,
            can_be_played_out: judgement.can_be_played_out,
            stage: judgement.title_stage,
        });
    }
}

fn replay_change(
    tournament: &Tournament,
    ReplayedTie { result, real, .. }: &ReplayedTie,
) -> ReplayChange {
    ReplayChange {
        tournament: tournament.info.slug.clone(),
        stage: tournament.shape.stages[result.at.stage].name().cloned(),
        home: result.teams.home.clone(),
        away: result.teams.away.clone(),
        played: real.is_some() && result.goals.is_some(),
        winner: result.winner_name().cloned(),
        score: Some(how_it_ended(result, false)).filter(|score| !score.is_empty()),
    }
}

fn group_change(slug: &Slug, change: TableChange, explain: bool) -> GroupChange {
    let rests_on_missing_data = !change.after.gaps.is_empty();
    let mut after = TableView::new(slug, change.after.clone(), explain);
    after.notes.extend(rests_on_missing_data.then(|| "This table rests on missing data.".into()));
    after
        .notes
        .extend((!change.takes_place).then(|| "Other teams would have been in this table.".into()));
    GroupChange {
        tournament: slug.clone(),
        stage: change.after.stage.shown.clone(),
        group: change.after.group.shown.clone(),
        now_advance: change.now_advance(),
        now_out: change.now_out(),
        now_open: change.now_open(),
        order_changed: change.order_changed(),
        bands: change.bands(),
        takes_place: change.takes_place,
        rests_on_missing_data,
        before: TableView::new(slug, change.before, false),
        after,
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
    takes_place: bool,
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
        takes_place,
        goals: [before, after].map(|tie| tie.goals.map(|goals| goals.swapped_if(is_reversed))),
        decided_by: after.winner.map(|(_, decider)| decider),
    })
}
