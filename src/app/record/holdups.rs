//! Why a knockout match still lacks a team although the matches that it waits for are over.

use crate::app::App;
use crate::error::Result;
use crate::model::shape::Slot;
use crate::model::{EventKind, Match, MatchId, Name, Side};
use crate::standings::{Detail, Settings, StageTables, Standing, Table};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Holdup {
    /// Nothing splits these teams in a finished table, so they need a drawing of lots.
    LevelTeams(Vec<Name>),
    /// The tie that ends with this match is level, so it needs a shoot-out or a decision.
    LevelTie(MatchId),
}

/// It is empty for a match that only waits for more play.
pub fn of(app: &mut App, game: &Match) -> Result<Vec<Holdup>> {
    if game.has_both_teams() {
        return Ok(Vec::new());
    }
    let (info, _) = app.find_match(game.id)?;
    let rules = app.rulebook()?.official(&info)?;
    let mut tournament = app.load_one(info, EventKind::ALL)?;
    let Some(fixture) = tournament.shape.fixtures().find(|fixture| fixture.game == game.id) else {
        return Ok(Vec::new());
    };
    let open_sides = Side::BOTH.into_iter().filter(|&side| game.placeholders[side].is_some());
    let slots: Vec<Slot> = open_sides.map(|side| fixture.slots[side].clone()).collect();
    app.with_standing(&mut tournament, Settings::under(&rules), |standing| {
        let stages = standing.tables(Detail::Figures);
        let mut all: Vec<Holdup> =
            slots.iter().filter_map(|slot| of_slot(slot, &standing, &stages)).collect();
        all.dedup();
        all
    })
}

fn of_slot(slot: &Slot, standing: &Standing, stages: &[StageTables]) -> Option<Holdup> {
    let tables_of = |stage: usize| {
        let is_of_stage = |table: &Table| table.stage_index == Some(stage);
        stages.iter().find(|tables| tables.tables.iter().any(is_of_stage))
    };
    match *slot {
        Slot::Place { stage, group, rank } => {
            let table = tables_of(stage)?.tables.iter().find(|table| table.group_index == group)?;
            level_at(table, rank.into())
        }
        Slot::BestNext { stage, .. } => {
            let StageTables { tables, best_next } = tables_of(stage)?;
            let ranking = best_next.as_ref()?;
            if tables.iter().any(|table| table.remaining > 0) {
                return None;
            }
            let place = ranking.ranks_place?.into();
            let in_a_group = tables.iter().find_map(|table| level_at(table, place));
            in_a_group
                .or_else(|| (1..=ranking.rows.len()).find_map(|place| level_at(ranking, place)))
        }
        Slot::Winner(tie) | Slot::Loser(tie) if standing.resolution.tie(tie)?.is_deadlocked => {
            let last = standing.plan.tournament.shape.tie(tie)?.fixtures.last()?;
            Some(Holdup::LevelTie(last.game))
        }
        Slot::Winner(_) | Slot::Loser(_) | Slot::Team | Slot::Unknown => None,
    }
}

/// The teams that share this place, from 1, of a finished table.
fn level_at(table: &Table, place: usize) -> Option<Holdup> {
    let position = table.rows.get(place.checked_sub(1)?)?.position;
    let sharing = table.rows.iter().filter(|row| row.position == position);
    let teams: Vec<Name> = sharing.map(|row| row.team.clone()).collect();
    (table.remaining == 0 && teams.len() > 1).then_some(Holdup::LevelTeams(teams))
}
