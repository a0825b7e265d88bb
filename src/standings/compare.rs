//! One tournament under its official rules and under others.

use super::knockout::ties_of;
use super::{Row, Settings, Table, Tie, stages, tables_of};
use crate::model::{Name, Tournament, stage};
use crate::rules::{Assume, Gaps, Rules};

#[derive(Clone, Debug)]
pub struct TableChange {
    pub before: Table,
    pub after: Table,
}

impl TableChange {
    fn teams(&self, changed: impl Fn(Option<bool>, Option<bool>) -> bool) -> Vec<Name> {
        let was = |row: &Row| self.before.row(&row.team).and_then(|row| row.advances);
        let rows = self.after.rows.iter().filter(|row| changed(was(row), row.advances));
        rows.map(|row| row.team.clone()).collect()
    }

    pub fn now_advance(&self) -> Vec<Name> {
        self.teams(|before, after| before != after && after == Some(true))
    }

    pub fn now_out(&self) -> Vec<Name> {
        self.teams(|before, after| before != after && after == Some(false))
    }

    /// Teams whose fate was settled and now hangs on a tie that nothing splits.
    pub fn now_open(&self) -> Vec<Name> {
        self.teams(|before, after| before.is_some() && after.is_none())
    }

    fn pairs(&self) -> impl Iterator<Item = (&Row, &Row)> {
        self.before.rows.iter().zip(&self.after.rows)
    }

    pub fn qualifiers_changed(&self) -> bool {
        !self.teams(|before, after| before != after).is_empty()
    }

    pub fn order_changed(&self) -> bool {
        self.pairs().any(|(a, b)| (&a.team, a.position) != (&b.team, b.position))
    }

    pub fn outcome_changed(&self) -> bool {
        self.order_changed() || self.qualifiers_changed()
    }

    pub fn anything_changed(&self) -> bool {
        self.outcome_changed() || self.pairs().any(|(a, b)| !a.same_numbers(b))
    }

    /// Whether the next round would have had other teams or other pairings.
    fn redraws_next_round(&self) -> bool {
        let moved = |(a, b): (&Row, &Row)| {
            a.advances == Some(true) && (&a.team, a.level) != (&b.team, b.level)
        };
        self.qualifiers_changed() || self.pairs().any(moved)
    }
}

#[derive(Clone, Debug)]
pub struct Comparison<'a> {
    /// Every table, changed or not.
    pub tables: Vec<TableChange>,
    /// The rankings of next-placed teams, in the stages that have one.
    pub best_next: Vec<TableChange>,
    /// The ties with another winner: before, and after.
    pub knockouts: Vec<(Tie<'a>, Tie<'a>)>,
    pub knockouts_played: usize,
    /// Before and after, where the title match or table now ends otherwise.
    pub champion: Option<(Name, Option<Name>)>,
    /// The first stage after which the matches really played would not all have happened.
    pub bracket_breaks_after: Option<Name>,
    pub gaps: Gaps,
    /// See [`Table::used_cards`].
    pub used_cards: bool,
}

pub fn compare<'a>(
    tournament: &'a Tournament,
    official: &Rules,
    rules: &Rules,
    assume: Assume,
) -> Comparison<'a> {
    let slug = &tournament.info.slug;
    let mut gaps = Gaps::default();
    let stages = stages(tournament);
    let tables = |rules, assume| {
        let settings = Settings { rules, assume, as_of: None, lots: &tournament.lots };
        tables_of(&stages, &tournament.deductions, settings)
    };
    let after = tables(rules, assume);
    for table in after.iter().flat_map(|stage| stage.tables.iter().chain(&stage.best_next)) {
        gaps.absorb(slug, &table.gaps);
    }
    let before = tables(official, Assume::No);
    let used_cards = super::used_cards(&before) || super::used_cards(&after);
    let (mut tables, mut best_next) = (Vec::new(), Vec::new());
    let change = |(before, after)| TableChange { before, after };
    for (before, after) in before.into_iter().zip(after) {
        tables.extend(before.tables.into_iter().zip(after.tables).map(change));
        best_next.extend(before.best_next.zip(after.best_next).map(change));
    }

    let mut tie_gaps = Gaps::default();
    let before = ties_of(&stages, official, Assume::No, &mut Gaps::default());
    let knockouts_played = before.iter().filter(|tie| tie.goals.is_some()).count();
    let mut knockouts: Vec<_> =
        before.into_iter().zip(ties_of(&stages, rules, assume, &mut tie_gaps)).collect();
    knockouts.retain(|(before, after)| before.winner_name() != after.winner_name());
    gaps.absorb(slug, &tie_gaps);

    let by_final = knockouts.iter().find(|(tie, _)| tie.stage.as_deref() == Some(stage::FINAL));
    let by_table = tables.iter().find(|change| change.before.crowns_champion);
    let champion = match (by_final, by_table) {
        (Some((before, after)), _) => Some((before.winner_name(), after.winner_name())),
        (_, Some(change)) => Some((change.before.leader(), change.after.leader())),
        _ => None,
    };
    let champion = champion
        .filter(|(before, after)| before != after)
        .and_then(|(before, after)| Some((before?.clone(), after.cloned())));

    let mut order: Vec<Name> = stages.into_iter().filter_map(|stage| stage.name).collect();
    order.retain(|name| name.as_str() != stage::THIRD_PLACE);
    order.pop();
    let bracket_breaks_after = order.into_iter().find(|name| {
        let here = |stage: &Option<Name>| stage.as_ref() == Some(name);
        tables.iter().any(|change| here(&change.before.stage) && change.redraws_next_round())
            || knockouts.iter().any(|(tie, _)| here(&tie.stage))
    });
    Comparison {
        tables,
        best_next,
        knockouts,
        knockouts_played,
        champion,
        bracket_breaks_after,
        gaps,
        used_cards,
    }
}
