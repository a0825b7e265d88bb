//! Why a replay does not come to a match that a result is supposed for.

use super::story::{teams, the_stage};
use crate::error::Error;
use crate::model::{Match, Name, Tournament};
use crate::standings::{Detail, Plan, Settings, Standing};

/// `game` is in the stage that `real` has it in, and not in the `replay`.
pub fn error(real: &Tournament, game: &Match, replay: &Tournament, settings: Settings) -> Error {
    let stage = real.shape.stage_of_each_match().get(&game.id).copied().unwrap_or(0);
    let plan = Plan::new(replay);
    let standing = Standing::of(&plan, settings);
    let obstacles = game.known_teams().filter_map(|team| obstacle(&standing, team, stage));
    let (why, remedy) = obstacles.min_by_key(|(stage, ..)| *stage).map_or_else(
        || ("the two teams would have had other opponents".into(), OTHER_RESULT.into()),
        |(_, why, remedy)| (why, remedy),
    );
    Error::new(format!(
        "the replay does not reach {} in {}, because {why}",
        game.pairing(),
        the_stage(real, stage)
    ))
    .hint(remedy)
}

const OTHER_RESULT: &str = "drop that result, or suppose results that lead to the match";

/// What keeps a team from a stage: the earlier stage where it stops, the reason, and what to do about it.
fn obstacle(standing: &Standing, team: &Name, wanted: usize) -> Option<(usize, String, String)> {
    let (replay, name) = (standing.plan.tournament, teams([team]));
    for tie in standing.ties().into_iter().filter(|tie| tie.at.stage < wanted) {
        let Some(side) = tie.teams.side_of(&Some(team.clone())) else { continue };
        let (stage, place) = (tie.at.stage, the_stage(replay, tie.at.stage));
        let (why, remedy) = match (tie.winner, &tie.teams[side.other()], tie.goals) {
            (Some((winner, _)), ..) if winner == side => continue,
            (Some(_), ..) => (format!("{name} would have lost in {place}"), OTHER_RESULT.into()),
            (None, None, _) => {
                (format!("the opponents of {name} in {place} are not known"), OTHER_RESULT.into())
            }
            (None, Some(other), Some(goals)) => (
                format!(
                    "{name} and {} would have been level at {goals} in {place}",
                    teams([other])
                ),
                format!(
                    "give that match a winner, as in \"{team} {goals} {other} (4-3)\" for a shoot-out"
                ),
            ),
            (None, Some(other), None) => (
                format!(
                    "{name} would first have met {} in {place}, a match that was never played",
                    teams([other])
                ),
                format!("suppose that match before it, as in \"{team} 1-0 {other}\""),
            ),
        };
        return Some((stage, why, remedy));
    }
    let tables = standing.tables(Detail::Figures).into_iter().flat_map(|stage| stage.tables);
    tables.into_iter().find_map(|table| {
        let stage = table.stage_index.filter(|&stage| stage < wanted)?;
        let why = match table.row(team)?.advances {
            Some(true) => return None,
            Some(false) => format!("{name} would have gone out in {}", the_stage(replay, stage)),
            None => format!(
                "nothing settles whether {name} would have come through {}",
                the_stage(replay, stage)
            ),
        };
        Some((stage, why, OTHER_RESULT.into()))
    })
}
