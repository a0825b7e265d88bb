//! Keeping each declared stage as it was declared, but for what the user has changed.

use foldhash::HashMap;

use super::roles;
use crate::model::shape::{Slot, Stage, StageFormat, Stake, Title};
use crate::model::{Match, MatchId, Qualification, Shape, Tournament, TournamentInfo};

/// For a shape that has only its declared stages.
pub fn tidy(Tournament { info, shape, matches, .. }: &mut Tournament) {
    drop_abandoned_stages(shape);
    if shape.stages.is_empty() {
        return;
    }
    let by_id: HashMap<MatchId, &Match> = matches.iter().map(|game| (game.id, game)).collect();
    let first_table = shape.stages.iter().position(|stage| stage.as_groups().is_some());
    for (index, stage) in shape.stages.iter_mut().enumerate() {
        apply_choices(stage, info, first_table == Some(index));
        for tie in stage.ties_mut() {
            let games: Vec<&Match> =
                tie.fixtures.iter().map(|fixture| by_id[&fixture.game]).collect();
            for (fixture, role) in tie.fixtures.iter_mut().zip(roles::of_tie(&games, tie.legs)) {
                fixture.role = role;
            }
        }
    }
}

/// A stage whose matches were all removed stays only while the title or a later match rests on it.
fn drop_abandoned_stages(shape: &mut Shape) {
    let has_matches = shape.fixtures().next().is_some();
    let mut is_needed = vec![false; shape.stages.len()];
    for (index, stage) in shape.stages.iter().enumerate().rev() {
        is_needed[index] |=
            stage.fixtures().next().is_some() || has_matches && stage.decides_main_title();
        if is_needed[index] {
            stage.slots().filter_map(Slot::source).for_each(|feeder| is_needed[feeder] = true);
        }
    }
    shape.retain(|index, _| is_needed[index]);
}

fn apply_choices(stage: &mut Stage, info: &TournamentInfo, is_first_table: bool) {
    let said = stage.choices();
    stage.label.shown = said.name.or(stage.label.written.clone());
    stage.consolation = match stage.chosen.title {
        Some(Stake::Main) => false,
        Some(Stake::Side) => true,
        Some(Stake::None) | None => said.consolation,
    };
    let only_section = (stage.groups().len() + stage.ties().len() == 1).then_some(0);
    let has_title = matches!(said.title, Some(Stake::Main | Stake::Side));
    stage.set_decider(said.decider.or(only_section).filter(|_| has_title), Title::default());
    match &mut stage.format {
        StageFormat::Groups(tables) => {
            let of_tournament = if is_first_table { info.qualification } else { None };
            tables.qualification =
                said.qualification.or(of_tournament).filter(Qualification::lets_any_through);
            let carry = if is_first_table { None } else { said.carry.or(info.carry) };
            tables.carry = carry.unwrap_or_default();
            for group in &mut tables.groups {
                let written = group.label.written.as_ref();
                group.label.shown =
                    written.and_then(|name| said.group_names.get(&name.key())).or(written).cloned();
            }
        }
        StageFormat::Knockout(round) => {
            if let Some(legs) = said.legs {
                round.legs = legs;
                round
                    .ties
                    .iter_mut()
                    .filter(|tie| !tie.is_called_off())
                    .for_each(|tie| tie.legs = legs);
            }
        }
    }
}
