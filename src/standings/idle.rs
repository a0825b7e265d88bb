//! Whether other rules had anything to apply to. If not, "nothing would have changed" would mislead.

use super::Standing;
use super::results::State;
use crate::rules::{Outcome, Rules};

/// Why one difference between two rule sets never came into play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnusedRule {
    /// There is no difference.
    SameRules,
    NoTable,
    NoShootoutInATable,
    NoEventFits,
    NoLevelTeams,
    NoTwoLegs,
    NoExtraTime,
    NoForfeit,
}

/// A reason for each difference, or none if any difference had something to apply to.
pub(super) fn reasons(before: &Standing, after: &Standing) -> Vec<UnusedRule> {
    let (official, other, plan) = (before.settings().rules, after.settings().rules, after.plan);
    let tables = || plan.stages.iter().flat_map(|stage| &stage.tables).chain(&plan.overall);
    let in_tables = || tables().flat_map(|table| &table.games).map(|entry| after.game(entry.game));
    let ties = || plan.stages.iter().flat_map(|stage| &stage.ties);
    let in_ties = || {
        ties().flat_map(|tie| tie.legs.iter().chain(&tie.replays)).map(|leg| after.game(leg.game))
    };
    let has_table = tables().next().is_some();
    let rankings = after
        .resolution
        .stages
        .iter()
        .flat_map(|stage| &stage.tables)
        .chain(&after.resolution.overall);
    let has_level_teams = rankings
        .flat_map(|table| table.lines.windows(2))
        .any(|pair| pair[0].points() == pair[1].points());

    let figures = |state: &State| match state {
        State::Played(played) => Some((played.goals, played.points, played.bonus_points)),
        State::ToCome | State::CalledOff => None,
    };
    let all_figures = |standing: &Standing| {
        let overall = standing.results.overall.iter().flat_map(|(states, _)| states);
        standing.results.states.iter().chain(overall).map(figures).collect::<Vec<_>>()
    };
    let differ = |part: &dyn Fn(&Rules) -> Vec<i64>| part(official) != part(other);
    let for_results = |rules: &Rules| {
        [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|result| rules.points(result)).into()
    };
    let beyond_a_draw = |rules: &Rules| {
        [Outcome::ShootoutWin, Outcome::ShootoutLoss]
            .map(|result| rules.points(result) - rules.points(Outcome::Draw))
            .into()
    };
    let (old, new) = (official.terms, other.terms);
    let unless_in_table = |reason| if has_table { reason } else { UnusedRule::NoTable };
    // Each difference there may be: whether there is one, whether it applied, and otherwise why not.
    let differences: [(bool, &dyn Fn() -> bool, UnusedRule); 7] = [
        (
            differ(&for_results)
                || (old.rank_by, old.goal_difference_cap) != (new.rank_by, new.goal_difference_cap),
            &|| has_table,
            UnusedRule::NoTable,
        ),
        (
            differ(&beyond_a_draw),
            &|| in_tables().any(|game| game.shootout.is_some()),
            unless_in_table(UnusedRule::NoShootoutInATable),
        ),
        (
            official.extras != other.extras,
            &|| all_figures(before) != all_figures(after),
            UnusedRule::NoEventFits,
        ),
        (
            official.tiebreakers != other.tiebreakers || old.play_off_needed != new.play_off_needed,
            &|| has_level_teams,
            unless_in_table(UnusedRule::NoLevelTeams),
        ),
        (
            old.knockout.away_goals != new.knockout.away_goals,
            &|| ties().any(|tie| tie.legs.len() > 1),
            UnusedRule::NoTwoLegs,
        ),
        (
            official.extra_time_in(&plan.tournament.info)
                != other.extra_time_in(&plan.tournament.info),
            &|| in_ties().any(|game| game.went_to_extra_time()),
            UnusedRule::NoExtraTime,
        ),
        (
            old.forfeit != new.forfeit,
            &|| plan.tournament.matches.iter().any(|game| game.forfeit.is_some()),
            UnusedRule::NoForfeit,
        ),
    ];
    let real = || differences.iter().filter(|(is_different, ..)| *is_different);
    match real().next() {
        None => vec![UnusedRule::SameRules],
        Some(_) if real().any(|(_, applied, _)| applied()) => Vec::new(),
        Some(_) => real().map(|&(.., reason)| reason).collect(),
    }
}
