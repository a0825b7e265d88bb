//! Who goes through from the tables of one stage.

use super::plan::{Leaving, Plan};
use super::ranking::Ranking;
use super::results::Settings;
use super::tiebreak::{Line, TieBreak};
use crate::model::Qualification;
use crate::rules::Tiebreaker;

/// The teams just below the qualifying places, one from each group.
#[derive(Clone, Debug)]
pub struct BestNext {
    pub ranking: Ranking,
    /// Their groups differ in size, so they are compared for each match played.
    pub per_match: bool,
    /// The groups whose next-placed team is certain to go through.
    pub(super) through: Vec<usize>,
}

/// Sets `advances` on every line. Returns the ranking of the next-placed teams, if any go through;
/// `split` may first part those that are level in it.
pub fn mark(
    tables: &mut [Ranking],
    places: Qualification,
    plan: &Plan,
    settings: Settings,
    split: impl FnOnce(&mut Ranking),
) -> Option<BestNext> {
    let direct = usize::from(places.per_group);
    let mut best_next = (places.best_next > 0).then(|| rank_next(tables, direct, plan, settings));
    if let Some(best) = &mut best_next {
        split(&mut best.ranking);
        set_advances(&mut best.ranking.lines, |place| Some(place < places.best_next.into()));
    }
    for (group, table) in tables.iter_mut().enumerate() {
        let next = table.lines.get(direct).map(|line| line.team);
        let lines = best_next.as_mut().map_or(&mut [][..], |best| &mut best.ranking.lines);
        let ranked = lines.iter_mut().find(|line| Some(line.team) == next);
        let fate_of_next = ranked.as_ref().map_or(Some(false), |line| line.advances);
        set_advances(&mut table.lines, |place| {
            if place == direct { fate_of_next } else { Some(place < direct) }
        });
        // A tie in its own group may leave open whether this is the next-placed team at all.
        if let Some(ranked) = ranked {
            ranked.advances = table.lines[direct].advances;
        }
        let withdrawn = table.lines.iter_mut().filter(|line| line.leaving.is_some());
        withdrawn.for_each(|line| line.advances = Some(false));
        if let (Some(best), Some(Line { advances: Some(true), .. })) =
            (&mut best_next, table.lines.get(direct))
        {
            best.through.push(group);
        }
    }
    best_next
}

fn rank_next(tables: &[Ranking], direct: usize, plan: &Plan, settings: Settings) -> BestNext {
    let has_next = |table: &&Ranking| table.lines.get(direct).is_some_and(|line| !line.is_out());
    let entered = || tables.iter().filter(has_next);
    let size = |table: &Ranking| {
        table.lines.iter().filter(|line| line.leaving != Some(Leaving::Struck)).count()
    };
    let first_size = entered().next().map(size);
    let per_match =
        settings.rules.ranks_per_match() || entered().any(|table| Some(size(table)) != first_size);
    let mut ranking = Ranking {
        lines: Vec::with_capacity(tables.len()),
        remaining: tables.iter().map(|table| table.remaining).sum(),
        has_estimates: tables.iter().any(|table| table.has_estimates),
        ..Ranking::default()
    };
    entered().for_each(|table| ranking.lines.push(table.lines[direct]));
    let cut_short = settings.as_of.is_some() && (ranking.remaining > 0 || ranking.has_estimates);
    let criteria: Vec<Tiebreaker> =
        settings.rules.tiebreakers.iter().copied().filter(applies_across_groups).collect();
    let tie_break = TieBreak {
        criteria: &criteria,
        meetings: &[],
        play_offs: &[],
        orders_after_play_offs: &[],
        lots: if cut_short { &[] } else { &plan.lots },
        team_count: plan.team_count(),
        per_match,
        play_off_at: [None; 2],
    };
    tie_break.order(&mut ranking.lines);
    BestNext { ranking, per_match, through: Vec::with_capacity(tables.len()) }
}

/// Teams of different groups have not met.
pub(super) fn applies_across_groups(criterion: &Tiebreaker) -> bool {
    !criterion.is_head_to_head() && *criterion != Tiebreaker::PlayOff
}

/// Level teams have a known fate only if every place that they share leads to the same one.
fn set_advances(lines: &mut [Line], fate_of_place: impl Fn(usize) -> Option<bool>) {
    for (place, line) in lines.iter_mut().enumerate() {
        line.advances = fate_of_place(place);
    }
    if lines.iter().any(|line| line.level) {
        for level in lines.chunk_by_mut(|a, b| a.position == b.position) {
            if level.iter().any(|line| line.advances != level[0].advances) {
                level.iter_mut().for_each(|line| line.advances = None);
            }
        }
    }
}
