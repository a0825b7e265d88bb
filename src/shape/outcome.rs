use crate::model::Tournament;
use crate::rules::Rules;
use crate::standings::{Plan, Resolution, Results, Settings, resolve};

/// How the tournament stands, on the shape that it has so far.
pub(super) fn outcome(tournament: &Tournament, rules: &Rules) -> Resolution {
    let plan = Plan::new(tournament);
    resolve(&plan, &Results::of(&plan, Settings::under(rules)))
}
