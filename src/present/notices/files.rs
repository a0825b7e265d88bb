//! What was read, and what was imported.

use super::{Worded, note, warning};
use crate::model::Deduction;
use crate::notice::{Importing, Reading};
use crate::present::display_names::DisplayNames;
use crate::present::message::OnSite::Text;
use crate::present::message::{Help, Message};
use crate::text::prose::{and_list, count, first_few, quoted};

pub(super) fn reading(notice: &Reading) -> Worded {
    match notice {
        Reading::TakenAsWomens { file } => note(
            Message::new(format!(
                "took {file} for women's football, as it has a World Cup in a women's year"
            ))
            .with("; ", Help::in_terminal("--men says otherwise")),
        ),
        Reading::TakenAsAddedTime { place, written, taken } => note(format!(
            "{place}: took a goal at {written} for {taken}, as the score has no extra time"
        )),
        Reading::OtherKindOfFile { file } => {
            note(format!("skipped {file}, which holds no matches"))
        }
        Reading::LeftUnknown { cause } => warning(format!("{cause}; it was left unknown")),
        Reading::Windows1252 { file } => {
            note(Message::new(format!("{file} is not UTF-8, so it was read as Windows-1252")).with(
                "; ",
                Help::in_terminal("if accents look wrong, name its encoding with --encoding"),
            ))
        }
        Reading::NoEventsFile { matches } => note(format!(
            "no events file for {}, so only the score is known there",
            count(matches, "match")
        )),
        Reading::MissingFile { folder, name, holds } => {
            warning(format!("{folder} has no {name}, so {holds} stay unknown"))
        }
        Reading::UnreadSheet { file, number } => {
            warning(format!("{file}: sheet {number} was not read; save it as a file of its own"))
        }
        Reading::MisspeltColumn { place, found, meant } => warning(format!(
            "{place}: the column {} was ignored; did you mean \"{meant}\"?",
            quoted(found)
        )),
        Reading::AmbiguousDates { place, example } => warning(Message::new(format!(
            "{place}: dates such as {example} are ambiguous, and were read day \
 first; write them as 2022-12-18 if that is wrong"
        ))),
        Reading::RowIsNoMatch { place } => {
            note(format!("{place}: skipped a row that is not a match"))
        }
        Reading::RowIsNoGoal { place } => {
            note(format!("{place}: skipped a row that is not a goal"))
        }
        Reading::RowOfNoMatch { place, teams, team, date } => warning(format!(
            "{place}: skipped, as results.csv has no match {} v {} for {team} on {date}",
            teams.home, teams.away
        )),
        Reading::UnreadCell { cause } => warning(format!("{cause}; such cells were left unknown")),
        Reading::Contradiction { cause } => warning(cause.to_string()),
        Reading::SurplusGoals { cause } => {
            warning(format!("{cause}; kept the score without the goal list"))
        }
        Reading::AfterTime90 { place } => warning(format!(
            "{place}: after_time \"90\" starts with extra time; for added time write \"90 +0\""
        )),
        Reading::OnlyMatchesReviewed { file } => {
            warning(format!("{file}: deductions, lots and withdrawals count only in tracker"))
        }
        Reading::RepeatedPair { one, other, times } => warning(format!(
            "the pair {one} and {other} repeats: all {} count",
            count(times, "match")
        )),
    }
}

pub(super) fn importing(notice: &Importing, display_names: &DisplayNames) -> Worded {
    match notice {
        Importing::PostponedAndPlayed { file, rows } => {
            note(format!("{file}: left out {} postponed and then played", count(rows, "row")))
        }
        Importing::DuplicatesKept { one, other } => warning(
            Message::new(format!(
                "matches {one} and {other} look like one match, but you recorded something in each"
            ))
            .with("; ", Help::in_terminal("`tracker match remove` takes one away")),
        ),
        Importing::MergedTwins { games } => note(format!(
            "these were stored under both names, and are now one match each: {}",
            first_few(games.iter().map(|game| display_names.game(game)), 5)
        )),
        Importing::RulesAssumed { tournaments } => note(
            Message::new(format!(
                "points and tie-breakers are assumed for {}, and any deductions are unknown",
                display_names.names(tournaments)
            ))
            .with(
                "; ",
                Help::in_terminal("`tracker tournament edit SLUG` sets the real ones, with --as COMPETITION or --rules NAME"),
            ),
        ),
        Importing::Byes { file, rows } => {
            note(format!("{file}: left out {}, since a bye is not a match", count(rows, "row")))
        }
        Importing::LookalikeTeam { file, name, known } => {
            warning(Message::new(format!("{file}: {name} is a new team")).with(
                "; ",
                Help::new(
                    format!("if it is {known}, run `tracker team merge`"),
                    Text(format!("it may be {known}")),
                ),
            ))
        }
        Importing::Outdated { file, tournament } => note(
            Message::new(format!(
                "passed over {file}, since {} has a newer version of it from another file", display_names.name(tournament)
            ))
            .with("; ", Help::in_terminal("--sync goes back to this version")),
        ),
        Importing::InTwoTournaments {
            tournaments: [one, other],
            matches,
            example: [first, second],
        } => warning(format!(
            "{} both have {} with the same teams, day and score, such as matches {first} and {second}, and reports over both count such a match twice", display_names.names([one, other]),
            count(matches, "match")
        )),
        Importing::KeptDropped { tournament, file, games } => note(
            Message::new(format!(
                "{} keeps what an earlier version of {file} had, and this one no longer has: {}", display_names.name(tournament),
                first_few(games.iter().map(|game| display_names.game(game)), 3)
            ))
            .with(
                "; ",
                Help::in_terminal(
                    "to remove those, import it again with --sync, or use `tracker match remove`",
                ),
            ),
        ),
        Importing::KeptSeasons { file, tournaments } => note(format!(
            "kept {}, which {file} had before and no longer has",
            display_names.names(tournaments.iter())
        )),
        Importing::LeftOutRemoved { tournament, matches } => note(format!(
            "left out {} that you removed from {}; remove the tournament to start afresh", count(matches, "match"), display_names.name(tournament)
        )),
        Importing::Deducted { deductions } => note(format!("deducted {}", points_from(deductions))),
        Importing::DeductedTeamNotFound { tournament, team, points } => warning(
            Message::new(format!(
                "{team} had {} deducted in {}, but no one team there has that name", count(points, "point"), display_names.name(tournament)
            ))
            .with("; ", Help::in_terminal("`tracker tournament deduct` takes them off")),
        ),
        Importing::NotDeducted { deductions } => warning(
            Message::new(format!(
                "did not deduct {}, as you have cleared deductions here",
                points_from(deductions)
            ))
            .with("; ", Help::in_terminal("to do so, run `tracker tournament deduct`")),
        ),
    }
}

pub(super) fn points_from(deductions: &[Deduction]) -> String {
    and_list(
        deductions.iter().map(|one| format!("{} from {}", count(one.points, "point"), one.team)),
    )
}
