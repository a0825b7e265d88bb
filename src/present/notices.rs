//! Each notice in words.

use super::matches::lead;
use super::message::OnSite::{Link, Text};
use super::message::{Help, Message};
use super::{findings, gaps, remedies};
use crate::model::{Deduction, Match, Slug};
use crate::notice::{
    Importing, Missing, Mood, Naming, Notice, Notices, Omission, Organising, Reading, Recording,
};
use crate::remedy::Remedy;
use crate::text::prose::{and_list, count, first_few, grouped, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worded {
    pub is_warning: bool,
    pub message: Message,
}

fn note(message: impl Into<Message>) -> Worded {
    Worded { is_warning: false, message: message.into() }
}

fn warning(message: impl Into<Message>) -> Worded {
    Worded { is_warning: true, message: message.into() }
}

/// Empties the list, and words each distinct notice once.
pub fn take(notices: &mut Notices) -> Vec<Worded> {
    let mut seen = foldhash::HashSet::default();
    let mut all: Vec<Worded> = notices.take().iter().map(words).collect();
    all.retain(|worded| seen.insert(worded.message.terminal.clone()));
    all
}

fn words(notice: &Notice) -> Worded {
    match notice {
        Notice::Reading(notice) => reading(notice),
        Notice::Importing(notice) => importing(notice),
        Notice::Naming(notice) => naming(notice),
        Notice::Recording(notice) => recording(notice),
        Notice::Organising(notice) => organising(notice),
        Notice::Mood(notice) => mood(notice),
        Notice::Omission(notice) => omission(notice),
    }
}

fn reading(notice: &Reading) -> Worded {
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
            warning(format!("{file}: deductions and lots count only in tracker"))
        }
        Reading::RepeatedPair { one, other, times } => warning(format!(
            "the pair {one} and {other} repeats: all {} count",
            count(times, "match")
        )),
    }
}

fn importing(notice: &Importing) -> Worded {
    match notice {
        Importing::PostponedAndPlayed { file, rows } => {
            note(format!("{file}: left out {} postponed and then played", count(rows, "row")))
        }
        Importing::TwinsKept { one, other } => warning(
            Message::new(format!(
                "matches {one} and {other} look like one match, but you recorded something in each"
            ))
            .with("; ", Help::in_terminal("`tracker match remove` takes one away")),
        ),
        Importing::MergedTwins { games } => note(format!(
            "these were stored under both names, and are now one match each: {}",
            first_few(games.iter().map(with_id), 5)
        )),
        Importing::RulesAssumed { tournaments } => note(
            Message::new(format!(
                "points and tie-breakers are assumed for {}, and any deductions are unknown",
                first_few(tournaments, 3)
            ))
            .with(
                "; ",
                Help::in_terminal("`tracker tournament edit SLUG --rules NAME` sets the real ones"),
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
        Importing::UndatedTwin { place, game } => warning(format!(
            "{place}: {} has no date, so it was added beside a stored match with that score",
            game.scoreline()
        )),
        Importing::KeptDropped { tournament, file, games } => note(
            Message::new(format!(
                "{tournament} keeps what {file} had before and no longer has: {}",
                first_few(games.iter().map(with_id), 3)
            ))
            .with(
                "; ",
                Help::in_terminal(
                    "if that is wrong, use `tracker match edit` or `tracker match remove`",
                ),
            ),
        ),
        Importing::KeptSeasons { file, tournaments } => note(
            Message::new(format!(
                "kept {}, which {file} had before and no longer has",
                first_few(tournaments.iter(), 3)
            ))
            .with("; ", Help::in_terminal("if that is wrong, use `tracker tournament remove`")),
        ),
        Importing::LeftOutRemoved { tournament, matches } => note(format!(
            "left out {} that you removed from {tournament}; remove the tournament to start afresh",
            count(matches, "match")
        )),
        Importing::Deducted { deductions } => note(format!("deducted {}", points_from(deductions))),
        Importing::NotDeducted { deductions } => warning(
            Message::new(format!(
                "did not deduct {}, as you have cleared deductions here",
                points_from(deductions)
            ))
            .with("; ", Help::in_terminal("to do so, run `tracker tournament deduct`")),
        ),
    }
}

fn naming(notice: &Naming) -> Worded {
    match notice {
        Naming::CreatedTeam { name } => note(format!("created the team {name}")),
        Naming::CreatedShorterTeam { name, known } => {
            note(Message::new(format!("created the team {name}")).with(
                "; ",
                Help::new(
                    format!("if that is {known}, `tracker team merge` joins them"),
                    Text(format!("it is not the same as {known}")),
                ),
            ))
        }
        Naming::CreatedPlayer { name, team } => {
            note(format!("created the player {name} of {team}"))
        }
        Naming::MayBeOnePlayer { from, into } => {
            note(Message::new(format!("{} and {} may be one player", from.name, into.name)).with(
                "; ",
                Help::in_terminal(format!(
                    "if so, run `tracker player merge \"#{}\" \"#{}\"`",
                    from.id, into.id
                )),
            ))
        }
        Naming::PlayedForBoth { player, one, other } => {
            note(format!("{player} now counts as having played for both {one} and {other}"))
        }
        Naming::PerhapsWrongTeam { player, team, namesake, namesakes_team } => warning(format!(
            "{player} is new to {team}, but {namesakes_team} has a player {namesake}; check the team"
        )),
    }
}

fn recording(notice: &Recording) -> Worded {
    match notice {
        Recording::StartedMatch { game } => {
            note(format!("started match {}, {}", game.id, game.pairing()))
        }
        Recording::FullTime { game } => note(format!("full time: {}", game.scoreline())),
        Recording::StillToPlay { game } => {
            note(format!("{} is still to be played", game.pairing()))
        }
        Recording::RemovedMatch { game } => note(format!("{} was removed", game.pairing())),
        Recording::AwardWithdrawn { game } => {
            note(format!("the awarded {} no longer stands", game.scoreline()))
        }
        Recording::NoStage { game } => warning(
            Message::new(format!(
                "{} has no stage or group, so it gets a table of its own",
                game.pairing()
            ))
            .with(
                "; ",
                Help::in_terminal(
                    "give it one with `tracker match edit ID --stage S` or --group G",
                ),
            ),
        ),
        Recording::LevelTie { game } => warning(Message::new("this knockout tie is level").with(
            "; ",
            Help::new(
                format!(
                    "give its shoot-out with --shootout, add a second leg or a replay, \
 or run `tracker match decide {game}`"
                ),
                Text("reopen the match to give its shoot-out".into()),
            ),
        )),
        Recording::PastTheEnd { time, minutes } => {
            warning(format!("minute {time} is past the end of a {minutes}-minute match"))
        }
        Recording::MinuteInExtraTime { minute } => warning(format!(
            "minute {minute} is in extra time; for added time, write 90+{}",
            minute - 90
        )),
        Recording::AlreadySentOff { player, card } => {
            warning(format!("{player} had already been sent off, by card {card}"))
        }
        Recording::GoalMoved { team } => note(format!("the goal now counts for {team}")),
        Recording::GoalUnchanged { goal } => {
            note(format!("goal {goal} was already so; nothing changed"))
        }
        Recording::TookOpenMatch { game } => {
            note(format!("this is match {game}, which was stored with slots"))
        }
        Recording::GoalTakenBack => note("the goal was taken back"),
        Recording::IdleShootout { game, aggregate } => warning(
            Message::new(format!(
                "{} is not level, so its shoot-out decides nothing",
                lead(game, *aggregate)
            ))
            .with(
                "; ",
                Help::in_terminal(format!(
                    "drop it with `tracker match edit {} --no-shootout`",
                    game.id
                )),
            ),
        ),
    }
}

fn organising(notice: &Organising) -> Worded {
    match notice {
        Organising::CreatedTournament { slug } => note(format!("created the tournament {slug}")),
        Organising::StoredRules { name } => note(format!("stored the rules as \"{name}\"")),
        Organising::SavedRules { name } => note(format!("saved as \"{name}\"")),
        Organising::StageTaken { name, legs } => note(
            Message::new(format!("took \"{name}\" for {}", stage_format(*legs)))
                .with("; ", Help::in_terminal("`tracker stage edit` corrects that")),
        ),
        Organising::ReturnsAreReplays => warning(
            "with one leg, a second match of the same teams is a replay, which alone decides the tie",
        ),
        Organising::OnlyLeadsToTitle => {
            note("it has several groups or ties, so it leads to the title and does not decide it")
        }
        Organising::LotsDecideNothing { teams } => warning(format!(
            "this decides nothing now: it counts only when {} are level and the rules come to lots",
            and_list(teams)
        )),
        Organising::Odd { tournament, oddity } => {
            warning(format!("{tournament}: {}", findings::oddity(oddity)))
        }
    }
}

fn mood(notice: &Mood) -> Worded {
    match notice {
        Mood::Moved { crowd } => note(crowd.describe()),
        Mood::LeftAtZero { fans } => note(format!("left at 0: {}", first_few(fans, 5))),
        Mood::ReplayFloored { fans } => note(format!(
            "the replay would have gone below 0 for {}, so it was floored at 0",
            first_few(fans, 5)
        )),
        Mood::Fragile { fans } => warning(
            Message::new(format!(
                "fanaticism is above happiness for {}, so conceding the next goal would be refused",
                first_few(fans, 5)
            ))
            .with(
                " ",
                Help::new("without --on-negative floor", Text("unless they are left at 0".into())),
            ),
        ),
        Mood::DetailsKept { place, fan } => {
            warning(format!("{place}: {fan} is stored with other details, which were kept"))
        }
        Mood::VagueGoals { goals } => warning(format!(
            "the scorer or exact time of {} is unknown; each counted as an ordinary goal",
            count(goals, "goal")
        )),
        Mood::Unmoved { tournament, fan } => note(format!("no goal of {tournament} moves {fan}")),
    }
}

pub fn omission(notice: &Omission) -> Worded {
    match notice {
        Omission::NothingStored => note(
            Message::new("Nothing is stored yet")
                .with(": ", remedies::help(&Remedy::GetData))
                .then("."),
        ),
        Omission::ImportedTournaments { tournaments } => note(
            Message::new(format!("This leaves out {}", count(tournaments, "imported tournament")))
                .with(
                    "; ",
                    Help::new(
                        "add --all for everything, or -t SLUG for one",
                        Text("ask for all, or for one tournament".into()),
                    ),
                )
                .then("."),
        ),
        Omission::PartOf { tournaments } => note(part_of(tournaments)),
        Omission::UndatedMatches { matches } => warning(format!(
            "counting up to a day leaves out {} with no date",
            count(matches, "match")
        )),
        Omission::UnlistedGoals { goals } => {
            note(format!("not listed: {} known only from the score", count(goals, "goal")))
        }
        Omission::GoalDetails { goals } => warning(format!(
            "details are missing for {}, so there may be more penalties and own goals",
            count(goals, "goal")
        )),
        Omission::Scorers { unknown, goals } => warning(format!(
            "no scorer is recorded for {} of {}, so these counts may be low",
            grouped(unknown),
            count(goals, "goal")
        )),
        Omission::Cards { unrecorded, matches } => warning(
            Message::new(format!(
                "cards are not recorded for {} of {}",
                grouped(unrecorded),
                count(matches, "match")
            ))
            .with(". To supply them, ", gaps::help(Missing::Cards)),
        ),
        Omission::Facts { gap, tournaments } => warning(gaps::warning(gap, tournaments)),
    }
}

fn with_id(game: &Match) -> String {
    format!("{} (match {})", game.scoreline(), game.id)
}

fn points_from(deductions: &[Deduction]) -> String {
    and_list(
        deductions.iter().map(|one| format!("{} from {}", count(one.points, "point"), one.team)),
    )
}

fn stage_format(legs: Option<u8>) -> &'static str {
    match legs {
        None => "a table",
        Some(1) => "a knockout round",
        Some(_) => "a knockout round over two legs",
    }
}

fn part_of(tournaments: &[Slug]) -> Message {
    let mut message =
        Message::new(format!("Only some matches of {} are stored", first_few(tournaments, 3)));
    if tournaments.iter().all(|slug| slug.world_cup_year().is_some()) {
        let link = Link("Get every World Cup", "/#world-cups".into());
        message = message.with("; ", Help::new("`tracker import worldcups` adds the rest", link));
    }
    message.then(".")
}
