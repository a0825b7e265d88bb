//! Whether a later table carries on from an earlier one, or starts a season of its own.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::model::shape::{Stage, StageFormat};
use crate::model::{Carry, Match, MatchId, Name, StageNameHints, Tournament};

/// The runs of stages that each lead to a title of their own, as Apertura and Clausura do.
pub struct Seasons(Vec<Range<usize>>);

impl Seasons {
    pub fn all(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().cloned()
    }

    /// The stages that follow this one in its season.
    pub fn after(&self, stage: usize) -> Range<usize> {
        stage + 1
            ..self
                .all()
                .find(|season| season.contains(&stage))
                .map_or(0, |season| season.end)
                .max(stage + 1)
    }
}

/// Sets the `carry` of each guessed stage of tables.
pub fn infer_carried_points(tournament: &mut Tournament) -> Seasons {
    let Tournament { info, shape, matches, .. } = tournament;
    let by_id: HashMap<MatchId, &Match> = matches.iter().map(|game| (game.id, game)).collect();
    let teams: Vec<HashSet<&Name>> = shape
        .stages
        .iter()
        .map(|stage| {
            stage.fixtures().flat_map(|fixture| by_id[&fixture.game].known_teams()).collect()
        })
        .collect();
    let is_table: Vec<bool> =
        shape.stages.iter().map(|stage| stage.as_groups().is_some()).collect();

    let mut starts = vec![0];
    let mut league: Option<usize> = None;
    for index in (0..shape.stages.len()).filter(|&index| is_table[index]) {
        let stage = &shape.stages[index];
        let is_short_season = StageNameHints::of(stage.label.written.as_ref()).is_short_season();
        let repeats = league.is_some_and(|league| {
            is_one_table(&shape.stages[league])
                && is_one_table(stage)
                && teams[league] == teams[index]
        });
        let is_split = league.is_some_and(|league| {
            let tables_next = (league + 1..is_table.len()).take_while(|&later| is_table[later]);
            let going_on: HashSet<&Name> =
                tables_next.clone().flat_map(|later| &teams[later]).copied().collect();
            is_one_table(&shape.stages[league])
                && tables_next.clone().any(|later| later == index)
                && teams[league] == going_on
        });
        let is_new_season = is_short_season && repeats;
        let guess = (info.imported && is_split && !is_new_season).then_some(Carry::All);
        let stated = info.carry.filter(|_| !is_new_season);
        let carry = stage.choices().carry.or(stated).or(guess).filter(|_| league.is_some());
        let declared = stage.as_groups().map(|groups| groups.carry).filter(|_| !stage.is_guessed());
        let carry = declared.or(carry).unwrap_or_default();

        if league.is_none() || repeats && carry == Carry::None {
            starts.extend(league.map(|_| index));
            league = Some(index);
        }
        if let StageFormat::Groups(groups) = &mut shape.stages[index].format {
            groups.carry = carry;
        }
    }
    let ends = starts.iter().skip(1).copied().chain([shape.stages.len()]);
    Seasons(starts.iter().zip(ends).map(|(&start, end)| start..end).collect())
}

fn is_one_table(stage: &Stage) -> bool {
    stage.groups().len() == 1
}
