//! What someone has done on the site.

use crate::model::{Event, Match, Status};
use crate::notice::Deed;
use crate::present::matches::{standing, timing};
use crate::text::prose::{and_list, count};

pub fn deed(deed: &Deed) -> String {
    match deed {
        Deed::KickedOff(game) => format!("kick-off: {}", game.pairing()),
        Deed::Recorded(game, event) => format!("{}: {}", happening(game, event), game.scoreline()),
        Deed::Detailed(game, event) => {
            format!("details of a {}: {}", happening(game, event), game.scoreline())
        }
        Deed::TookBack(game, event) => {
            format!("took back a {}: {}", happening(game, event), game.scoreline())
        }
        Deed::Settled(game) if game.status == Status::Finished => {
            format!("full time: {}", standing(game))
        }
        Deed::Settled(game) => standing(game),
        Deed::Reopened(game) => format!("reopened {}", game.scoreline()),
        Deed::PutBack(game) => format!("{} is still to be played", game.pairing()),
        Deed::Moved(game) => format!("moved {}: {}", game.pairing(), timing(game)),
        Deed::Added(game) => format!("added {}", game.pairing()),
        Deed::Removed(game) => format!("{} was removed", game.pairing()),
        Deed::Drew { matches } => format!("drew {}", count(matches, "match")),
        Deed::Planned { matches } => format!("planned {}", count(matches, "match")),
        Deed::Delayed { matches } => format!("moved the kick-off of {}", count(matches, "match")),
        Deed::Withdrew { team } => format!("{team} withdrew"),
        Deed::Reinstated { team } => format!("{team} were reinstated"),
        Deed::Deducted(taken) => format!(
            "{} had {} deducted: {}",
            taken.team,
            count(taken.points, "point"),
            taken.reason
        ),
        Deed::ClearedDeductions { team } => format!("{team} had their deducted points back"),
        Deed::DrewLots { order } => format!("lots, best first: {}", and_list(order)),
        Deed::RenamedTeam { from, to } => format!("{from} are now called {to}"),
        Deed::ChangedSettings => "saved the name and the rules".into(),
        Deed::RemovedTournament { name } => format!("removed {name}"),
        Deed::MadeLink { label } => format!("made a scorer's link for {label}"),
        Deed::RevokedLink { label } => format!("revoked the link of {label}"),
        Deed::Undid { what } => format!("undid “{what}”"),
        Deed::AddedFan { name } => format!("added {name}"),
        Deed::SavedRules { name } => format!("saved as \"{name}\""),
        Deed::RemovedRules { name } => format!("removed the rules \"{name}\""),
        Deed::Imported { tournaments, matches } => {
            format!("added {} and {}", count(tournaments, "tournament"), count(matches, "match"))
        }
        Deed::Nothing => "that was done already".into(),
    }
}

/// `goal for Lions (Ruiz 23')`.
fn happening(game: &Match, event: &Event) -> String {
    let who =
        if event.player_name().is_some() { format!(" ({})", event.label()) } else { String::new() };
    format!("{} for {}{who}", event.kind.noun(), game.teams[event.side])
}
