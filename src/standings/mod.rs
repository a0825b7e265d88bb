//! Tables, tie-breakers, qualifiers, knockout ties, and what changes between two rule sets.

mod compare;
mod explain;
mod fair_play;
mod knockout;
mod layout;
mod qualifiers;
mod row;
mod table;
#[cfg(test)]
mod tests;
mod tiebreak;

pub use compare::{TableChange, compare};
pub use fair_play::offences;
pub use knockout::{Decider, Tie, ties};
pub use layout::{Stage, stages};
pub use row::Row;
pub use table::{Settings, Table, single_table};

use crate::model::{Date, Deduction, MatchKind, Name, Tournament};
use crate::rules::{Assume, Rules};

/// The tables of one stage.
#[derive(Clone, Debug)]
pub struct StageTables {
    pub tables: Vec<Table>,
    /// The teams just below the qualifying places, ranked, where some of them go through.
    pub best_next: Option<Table>,
}

pub fn used_cards(stages: &[StageTables]) -> bool {
    stages
        .iter()
        .flat_map(|stage| stage.tables.iter().chain(&stage.best_next))
        .any(|table| table.used_cards)
}

/// Every table of a tournament, in the order they were played.
pub fn tables(
    tournament: &Tournament,
    rules: &Rules,
    assume: Assume,
    as_of: Option<Date>,
) -> Vec<StageTables> {
    let settings = Settings { rules, assume, as_of, lots: &tournament.lots };
    tables_of(&stages(tournament), &tournament.deductions, settings)
}

fn tables_of(stages: &[Stage], deductions: &[Deduction], settings: Settings) -> Vec<StageTables> {
    let table_stages = || stages.iter().filter(|stage| stage.kind != MatchKind::Knockout);
    let first_stage_of = |team: &Name| table_stages().find(|stage| stage.has_team(team));

    let mut all = Vec::new();
    for (index, stage) in table_stages().enumerate() {
        if index > 0 && !stage.matches.iter().any(|game| settings.includes(game)) {
            continue;
        }
        let falls_here = |deduction: &&Deduction| match &deduction.stage {
            Some(name) => stage.name.as_ref() == Some(name),
            None => first_stage_of(&deduction.team).is_some_and(|first| std::ptr::eq(first, stage)),
        };
        let deductions: Vec<_> = deductions.iter().filter(falls_here).collect();
        let mut tables: Vec<Table> = Vec::new();
        for (group, matches) in stage.groups() {
            let mut table = table::build(&matches, &deductions, settings);
            (table.stage, table.group) = (stage.name.clone(), group);
            table.overall_record = stage.kind == MatchKind::Unplaced;
            table.crowns_champion = stage.crowns_champion;
            tables.push(table);
        }
        let best_next = stage
            .qualification
            .and_then(|places| qualifiers::mark(&mut tables, places, settings.lots));
        all.push(StageTables { tables, best_next });
    }
    all
}
