//! Where other rules or results would have sent other teams on, or sent them to other places.

use foldhash::HashMap;

use crate::model::Shape;
use crate::standings::plan::Team;
use crate::standings::ranking::Ranking;
use crate::standings::resolve::Resolution;

/// A table or a tie after which the matches really played would not all have happened.
#[derive(Clone, Copy, Debug)]
pub struct Redraw {
    pub stage: usize,
    pub section: usize,
}

/// In the order of the stages. Both resolutions are of the real tables and ties.
pub(super) fn between(shape: &Shape, before: &Resolution, after: &Resolution) -> Vec<Redraw> {
    let mut all = Vec::new();
    for (stage, (was, is)) in before.stages.iter().zip(&after.stages).enumerate() {
        if leads_on(shape, stage) {
            let tables = was.tables.iter().zip(&is.tables).map(|(was, is)| sends_others(was, is));
            let ties = was.ties.iter().zip(&is.ties).zip(shape.stages[stage].ties()).map(
                |((was, is), tie)| !tie.is_called_off() && was.winning_team() != is.winning_team(),
            );
            let changed = tables.chain(ties).enumerate().filter(|&(_, differs)| differs);
            all.extend(changed.map(|(section, _)| Redraw { stage, section }));
        }
    }
    all
}

fn leads_on(Shape { stages, .. }: &Shape, stage: usize) -> bool {
    let is_last = stages[stage].titles().next().is_some()
        || stages[stage + 1..].iter().all(|later| later.consolation);
    !stages[stage].consolation && !is_last
}

/// Whether a team has another fate, or a place that goes on has another team.
fn sends_others(before: &Ranking, after: &Ranking) -> bool {
    let fates: HashMap<Team, Option<bool>> =
        before.lines.iter().map(|line| (line.team, line.advances)).collect();
    before.lines.iter().zip(&after.lines).any(|(was, is)| {
        fates.get(&is.team).copied().flatten() != is.advances
            || was.advances == Some(true) && (was.team, was.level) != (is.team, is.level)
    })
}
