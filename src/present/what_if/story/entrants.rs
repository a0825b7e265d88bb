//! Who would have played in a table or a round, in place of its real teams.

use super::{Beat, SummaryWriter, Weight, teams, the_stage};
use crate::model::Name;
use crate::model::stage::PhaseFilter;
use crate::standings::{Comparison, TieResult};
use crate::text::prose::first_few;

impl SummaryWriter<'_> {
    /// How the tables and the rounds of the part would have had other teams, or other pairings.
    pub(super) fn other_entrants(&self, comparison: &Comparison, part: &PhaseFilter) -> Vec<Beat> {
        let mut beats = Vec::new();
        for change in &comparison.tables {
            let Some(stage) = change.after.stage_index else { continue };
            if let Some(other) = comparison.replayed.other_table(stage, change.after.group_index) {
                let real: Vec<&Name> = change.before.rows.iter().map(|row| &row.team).collect();
                let seats: Vec<Option<&Name>> = other.seats.iter().map(Option::as_ref).collect();
                beats.extend(self.entrants(stage, &self.table_name(stage, change), &real, &seats));
            }
        }
        for round in self.ties.chunk_by(|a, b| a.result.at.stage == b.result.at.stage) {
            let stage = round[0].result.at.stage;
            if !part.admits_round(&self.tournament.shape.stages[stage].label) {
                continue;
            }
            let place = the_stage(self.tournament, stage);
            let real: Vec<&Name> =
                round.iter().flat_map(|tie| tie.real_teams.both()).flatten().collect();
            let seats: Vec<Option<&Name>> =
                round.iter().flat_map(|tie| tie.result.teams.both()).map(Option::as_ref).collect();
            beats.extend(self.entrants(stage, &place, &real, &seats));
            let new =
                round.iter().filter(|tie| tie.differs && tie.real.is_none()).map(|tie| &tie.result);
            let (supposed, unplayed): (Vec<&TieResult>, Vec<_>) =
                new.partition(|tie| tie.goals.is_some());
            beats.extend(supposed.into_iter().filter_map(|tie| self.tie(tie)));
            let pairings: Vec<String> = unplayed
                .iter()
                .filter_map(|tie| tie.teams.clone().zip())
                .map(|teams| format!("{} v {}", teams.home, teams.away))
                .collect();
            if !pairings.is_empty() && !self.decides_a_title(stage) {
                let which =
                    if pairings.len() == 1 { "a match that was" } else { "matches that were" };
                let clause = format!(
                    "{place} would have had {}, {which} never played",
                    first_few(pairings, 4)
                );
                beats.push(Beat { clause, weight: Weight::Doubt, stage, teams: Vec::new() });
            }
        }
        beats
    }

    /// Who takes the `seats` of a table or a round, where those are not its `real` teams.
    fn entrants(
        &self,
        stage: usize,
        place: &str,
        real: &[&Name],
        seats: &[Option<&Name>],
    ) -> Vec<Beat> {
        let beat = |weight, clause| Beat { clause, weight, stage, teams: Vec::new() };
        let new: Vec<&Name> =
            seats.iter().flatten().copied().filter(|team| !real.contains(team)).collect();
        let gone: Vec<&Name> =
            real.iter().copied().filter(|team| !seats.contains(&Some(team))).collect();
        let (unfilled, mut beats) =
            (seats.iter().filter(|seat| seat.is_none()).count(), Vec::new());
        if !new.is_empty() {
            // While a seat is unfilled, a team that has none may yet be the one to take it.
            let instead = match unfilled == 0 && !gone.is_empty() {
                true => format!(" instead of {}", teams(&gone)),
                false => String::new(),
            };
            beats.push(beat(
                Weight::Fate,
                format!("{} would have been in {place}{instead}", teams(&new)),
            ));
        }
        if unfilled > 0 && !gone.is_empty() && !self.decides_a_title(stage) {
            let who = match unfilled == seats.len() {
                true => format!("which teams would have been in {place}"),
                false => format!(
                    "who would have taken {unfilled} of the {} places in {place}",
                    seats.len()
                ),
            };
            beats.push(beat(
                Weight::Doubt,
                format!(
                    "the matches that were played do not tell {who}, so the outcome there is open"
                ),
            ));
        }
        beats
    }
}
