//! What a question bears on, and leaves as it was.

use super::{SummaryWriter, teams};
use crate::model::stage::PhaseFilter;
use crate::model::{Name, Side};
use crate::standings::Comparison;
use crate::standings::replay::Amended;
use crate::text::prose::ordinal;

impl SummaryWriter<'_> {
    /// What stays as it was in the one group that is asked about, or after each match with changed
    /// goals; and the new score of such a match, if it is the only one.
    pub(super) fn constants(
        &self,
        comparison: &Comparison,
        amended: &[Amended],
        part: &PhaseFilter,
    ) -> Vec<(usize, String)> {
        let (mut all, is_certain) = (Vec::new(), comparison.gaps.is_empty());
        if let [only] = comparison.tables.as_slice()
            && !part.is_open()
            && is_certain
            && only.takes_place
            && !only.qualifiers_changed()
            && only.after.remaining == 0
        {
            let through: Vec<&Name> = only
                .after
                .rows
                .iter()
                .filter(|row| row.advances == Some(true))
                .map(|row| &row.team)
                .collect();
            all.extend(
                (!through.is_empty())
                    .then(|| (0, format!("{} would still have gone through", teams(through)))),
            );
        }
        if amended.is_empty() {
            return all;
        }
        let shape = &self.tournament.shape;
        let (placings, stages) = (shape.placings(), shape.stage_of_each_match());
        for Amended { real, game, .. } in amended {
            let stage = stages.get(&game.id).copied().unwrap_or(0);
            let placing = placings.get(&game.id).map(|(placing, _)| placing);
            if placing.is_some_and(|placing| !part.admits(&placing.stage, &placing.group)) {
                continue;
            }
            let tie = placing.and_then(|placing| placing.tie);
            if amended.len() == 1
                && (tie.is_none() || placing.is_some_and(|placing| placing.leg.is_some()))
            {
                all.push((0, format!("the score would have been {}", game.scoreline())));
            }
            let clause = match tie {
                _ if !is_certain => None,
                Some(at) if comparison.knockouts.iter().any(|(tie, _)| tie.at == at) => None,
                Some(at) => {
                    let replayed = self
                        .ties
                        .iter()
                        .find(|tie| (tie.result.at.stage, tie.real) == (at.stage, Some(at.tie)));
                    replayed.and_then(|tie| self.same_winner(&tie.result))
                }
                None => {
                    let scores = real.score.zip(game.score);
                    let side = Side::BOTH
                        .into_iter()
                        .find(|&side| scores.is_some_and(|(was, is)| was[side] != is[side]));
                    side.and_then(|side| self.same_place(comparison, stage, &game.teams[side]))
                }
            };
            all.extend(clause.map(|clause| (stage, clause)).filter(|one| !all.contains(one)));
        }
        all
    }

    /// `None` if the team moves in its table, or if the sentence about the title will tell of it.
    fn same_place(&self, comparison: &Comparison, stage: usize, team: &Name) -> Option<String> {
        let mut tables = comparison
            .tables
            .iter()
            .filter(|change| change.takes_place && change.after.stage_index == Some(stage));
        let (change, is) = tables.find_map(|change| Some((change, change.after.row(team)?)))?;
        let (was, place) = (change.before.row(team)?, self.table_name(stage, change));
        let deed = match is.position {
            _ if (was.position, was.level, was.advances)
                != (is.position, is.level, is.advances) =>
            {
                return None;
            }
            position if change.after.remaining > 0 => {
                format!("been {} in", ordinal(position as u32))
            }
            1 if change.after.crowns_champion => return None,
            1 if !is.level => "won".into(),
            position => format!("finished {} in", ordinal(position as u32)),
        };
        Some(format!("{} would still have {deed} {place}", teams([team])))
    }
}
