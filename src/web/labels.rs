//! What a page calls the arguments of reports and writes.

use clap::{Arg, Command};

use super::parameters::name_of;
use crate::text::prose::capitalised;

/// A help text without what only a terminal needs: the commands that list ids, and the spelling
/// of flags.
pub fn for_site(help: &str) -> String {
    let help = help.split(" [default").next().unwrap_or_default();
    let help = help.split(", from `").next().unwrap_or_default();
    let word = |word: &str| match word.strip_prefix("--") {
        Some(flag) => {
            let name = flag.trim_end_matches(|c: char| !c.is_alphabetic());
            format!("“{}”{}", by_name(&name.replace('-', "_")), &flag[name.len()..])
        }
        None => word.replace('`', ""),
    };
    help.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// `In play` for `in_play`.
pub fn worded(word: &str) -> String {
    capitalised(&word.replace(['-', '_'], " "))
}

/// The label of an argument's box. Some names mean different things in different commands. A
/// write's command has its group, such as `goal`, for its display name.
pub fn of(command: &Command, argument: &Arg) -> String {
    let name = name_of(argument);
    let holds = argument.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str());
    let label = match (command.get_name(), name.as_str(), holds) {
        (_, "id", _) => {
            return format!("{} number", worded(command.get_display_name().unwrap_or("match")));
        }
        (_, _, "NEW_SLUG") => "Short name, for its address",
        ("copy", "old", _) => "Tournament",
        ("replace", "old", _) => "The team that leaves",
        ("rename", "old", _) => "Present name",
        ("rename", "new", _) => "New name",
        ("merge", "from", _) => "The one that goes",
        ("merge", "into", _) => "The one that stays",
        ("plan", "zone", _) => "Time zone",
        ("draw" | "schedule", "legs", _) => "Times that teams play each other",
        ("upset", "by", _) => "By how much",
        ("forfeit", "by", _) => "Who does not play",
        _ => return by_name(&name),
    };
    label.into()
}

fn by_name(parameter: &str) -> String {
    let label = match parameter {
        "above" => "Happier than",
        "advance" => "Through from each group",
        "all" => "Everything stored",
        "allow" => "Allow a goal",
        "as" => "Competition",
        "as_of" => "As of the end of",
        "assume" => "Unknown details",
        "ban_after" => "Bookings that bring a ban",
        "best_next" => "Best third-placed teams",
        "carry" => "Points carried over",
        "days" => "Days at most",
        "disallow" => "Disallow a goal",
        "every" => "Time between rounds",
        "gap" => "Minutes between matches",
        "halves" => "Length of a match",
        "interval" => "Minutes at half time",
        "knockout_legs" => "Legs in a knockout tie",
        "last" => "Only the last",
        "limit" => "How many",
        "match" => "Match number",
        "match_minutes" => "Minutes in a match",
        "on_negative" => "If a fan would go below 0",
        "rank_all" => "Placement matches",
        "records" => "What is recorded",
        "rest" => "A team's least rest",
        "runs" => "Times to play it out",
        "shuffle" => "Shuffle with this number",
        "skip" => "Days with no matches",
        "slug" => "Tournament",
        "start" => "First kick-off",
        "suppose" => "Suppose a result",
        "teams_from" => "Teams, one to a line",
        "teams_of" => "The same teams as",
        "until" => "Each day ends by",
        "win" => "Points for a win",
        "without_player" => "Without a player's goals",
        other => return worded(other),
    };
    label.into()
}
