//! Tournaments, draws and timetables.

use super::files::points_from;
use super::{Worded, note, warning};
use crate::model::Match;
use crate::model::Name;
use crate::notice::{Breach, Clash, Oddity, Organising, Planning, RankingDoubt};
use crate::present::display_names::DisplayNames;
use crate::present::findings;
use crate::present::matches::timing;
use crate::present::message::{Help, Message, OnSite};
use crate::text::prose::{and_list, count, first_few, shell_word};

pub(super) fn organising(notice: &Organising, display_names: &DisplayNames) -> Worded {
    match notice {
        Organising::CreatedTournament { slug } => {
            note(format!("created the tournament {}", display_names.name(slug)))
        }
        Organising::ReplacedKnownDeductions { deductions } => note(format!(
            "your deduction takes the place of the {} that tracker knew of",
            points_from(deductions)
        )),
        Organising::StoredRules { name } => note(format!("stored the rules as \"{name}\"")),
        Organising::StageTaken { name, legs, is_extra } => {
            let bearing = if *is_extra { " with no bearing on the title" } else { "" };
            note(
                Message::new(format!("took \"{name}\" for {}{bearing}", stage_format(*legs)))
                    .with("; ", Help::in_terminal("`tracker stage edit` corrects that")),
            )
        }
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
        Organising::Odd { tournament, oddity: oddity @ Oddity::AwaitsLots { teams } } => {
            let order = shell_word(&teams.iter().map(Name::as_str).collect::<Vec<_>>().join(","));
            let command = format!(
                "record who comes first, as in `tracker tournament lots {tournament} --order {order}`"
            );
            warning(Message::new(findings::oddity(oddity, display_names)).with(
                "; ",
                Help::new(
                    command,
                    OnSite::Link("Draw lots", format!("/tournaments/{tournament}/manage#lots")),
                ),
            ))
        }
        Organising::Odd { oddity: oddity @ Oddity::TakenAsFriendlies { games }, .. } => {
            let help = Help::new(
                format!(
                    "to make it count, use `tracker match edit {} --no-friendly`, with its --stage",
                    games[0]
                ),
                OnSite::Text("to make it count, remove it and add it again with its stage".into()),
            );
            note(Message::new(findings::oddity(oddity, display_names)).with("; ", help))
        }
        Organising::Odd { tournament, oddity } => warning(format!(
            "{}: {}",
            display_names.name(tournament),
            findings::oddity(oddity, display_names)
        )),
    }
}

fn stage_format(legs: Option<u8>) -> &'static str {
    match legs {
        None => "a table",
        Some(1) => "a knockout round",
        Some(_) => "a knockout round over two legs",
    }
}

pub(super) fn planning(notice: &Planning, display_names: &DisplayNames) -> Worded {
    match notice {
        Planning::Shuffled { seed } => note(
            Message::new(format!("shuffled with the seed {seed}"))
                .with("; ", Help::in_terminal(format!("--shuffle {seed} gives this draw again"))),
        ),
        Planning::NoThirdPlace { teams } => warning(format!(
            "there is no third-place match, as a knockout of {teams} does not have two semi-finals"
        )),
        Planning::NoPlate { teams } => {
            warning(format!("there is no plate, as it would have {}", count(teams, "team")))
        }
        Planning::TableRanksAll => {
            note("there are no placement matches, as the table gives every team its place")
        }
        Planning::KeptFormat => note(
            Message::new("kept the format of the earlier draw")
                .with("; ", Help::in_terminal("--fresh keeps none of it")),
        ),
        Planning::UnusedColumns { columns, has_groups } => {
            let columns = and_list(columns.iter().map(|column| format!("{column}s")));
            let unused = format!("the {columns} in the list had no bearing on this draw");
            warning(match has_groups {
                true => Message::new(format!("{unused}, as the list gives the groups too")),
                false => Message::new(format!("{unused}: they count when groups are drawn at random"))
                    .with(", ", Help::in_terminal("with --groups and --shuffle")),
            })
        }
        Planning::Ranking(doubt) => warning(ranking_doubt(doubt)),
        Planning::NoKnockoutYet { tournament } => {
            note(Message::new("no knockout follows the groups").with(
                "; ",
                Help::in_terminal(format!(
                    "`tracker tournament draw {tournament} --advance 2` adds one"
                )),
            ))
        }
        Planning::KnockoutStands { tournament } => note(Message::new("the knockout stays as it was drawn").with(
            "; ",
            Help::in_terminal(format!("`tracker tournament draw {tournament} --replace`, with its options, draws it again")),
        )),
        Planning::RunsOver { last_day, limit } => warning(
            Message::new(format!(
                "the matches run on to {last_day}. They do not fit into one day: {limit}"
            ))
            .with(". ", Help::in_terminal("Plan again with more room, or with --until and --days")),
        ),
        Planning::SkipsNothing { day } => {
            warning(format!("{day} is not a matchday, so skipping it changes nothing"))
        }
Planning::Clash { game, other, clash } => {
 let game = if display_names.is_for_readers() { "this match".into() } else { format!("match {game}") };
 warning(clash_of(&game, other, clash, display_names))
}
Planning::DoubleBooking { tournament, games, clash } => {
 let clash = clash_of(&display_names.game(&games[0]), &games[1], clash, display_names);
 warning(format!("{}: {clash}", display_names.name(tournament)))
}
Planning::BookedElsewhere { other, matches, games, clash } => {
            let clash = clash_of(&display_names.game(&games[0]), &games[1], clash, display_names);
            let (other, matches) = (display_names.name(other), count(matches, "match"));
            let advice = Help::new(
                "`tracker festival plan`, without --keep, plans the tournaments of a festival around each other",
                OnSite::Text("a new plan of their festival, in which every match may move, keeps tournaments apart".into()),
            );
            warning(Message::new(format!("{other} has already booked the pitch or the referee of {matches}: {clash}")).with("; ", advice))
        }
        Planning::PlannedAround { festival, others } => {
            let advice = Help::new(
                format!("`tracker festival plan {festival}` plans them all together"),
                OnSite::Link("Plan the whole festival", format!("/festivals/{festival}/plan")),
            );
            let others = display_names.names(others);
            warning(Message::new(format!("the pitches are also booked by {others}, so this plan goes around those matches")).with("; ", advice))
        }
        Planning::AgainstWishes { matches, game, breach } => {
            let what = match breach {
                Breach::Break(pause) => format!("runs into the break of {pause}"),
                Breach::LateArrival(late) => format!("is before {} arrive at {}", late.team, late.time),
                Breach::OwnPitches => "is not on a pitch that its tournament is kept to".into(),
 Breach::NotTogether => "does not kick off with the other last matches of its group".into(),
 Breach::Coach { .. } => "may need a coach who is at another match".into(),
            };
            let more = match matches - 1 {
                0 => String::new(),
                others => format!("; the wishes are also broken by {}", count(others, "other match")),
            };
            warning(format!("{} on {} {what}{more}", display_names.game(game), timing(game)))
        }
        Planning::KeptTimesSetByHand { games } => {
            let games = first_few(games.iter().map(|game| display_names.game(game)), 3);
            let news = Message::new(format!("the time that was set by hand stays for {games}"));
            note(news.with("; ", Help::in_terminal("--afresh plans such matches too")))
        }
        Planning::Displaced { before, after } => {
            warning(format!("{} had to move from {} to {}", display_names.game(before), timing(before), timing(after)))
        }
        Planning::KeptOutsideTheHours { matches } => {
            let news = format!("the time that is kept for {} is outside the hours of this plan", count(matches, "match"));
            warning(Message::new(news).with("; ", Help::in_terminal("a plan without --keep moves such matches")))
        }
        Planning::NoRefereeFree { matches } => {
            warning(format!("no referee is free for {} whose time was kept", count(matches, "match")))
        }
        Planning::TableStands { team } => {
            note(format!("the table of {team} stands, as later matches already rest on it"))
        }
        Planning::RestoredIntoClashes { tournament, team, matches } => warning(
            Message::new(format!("the timetable has no room for {} of {team}: pitches or teams are double-booked, or too close in time", count(matches, "match"))).with(
                "; ",
                Help::new(
                    format!("`tracker tournament plan {tournament} --start WHEN` gives the matches new times"),
                    OnSite::Link("Plan the matches again", format!("/tournaments/{tournament}/manage#plan")),
                ),
            ),
        ),
        Planning::NotInCalendar { matches } => {
            note(format!("left out {} with no date", count(matches, "match")))
        }
    }
}

fn ranking_doubt(doubt: &RankingDoubt) -> String {
    match doubt {
        RankingDoubt::ToPlay { matches } => format!(
            "the tournament is not finished, with {} to play, so these places show only how far each team has come",
            count(matches, "match")
        ),
        RankingDoubt::LevelTies { ties } => {
            format!("these places are not final, as no winner is recorded for {}", count(ties, "level tie"))
        }
        RankingDoubt::Unplaced { are_all: true, .. } => {
            "the tournament's stages are not known, so this is only the order of the teams' overall records".into()
        }
        RankingDoubt::Unplaced { matches, .. } => {
            format!("these places leave out {} whose stage is not known", count(matches, "match"))
        }
        RankingDoubt::LastOfTitles { title } => {
            format!("the tournament has several titles, and these are the places in the last, {title}")
        }
    }
}

/// `game` is the first match in words.
fn clash_of(game: &str, other: &Match, clash: &Clash, display_names: &DisplayNames) -> String {
    let time = other.listing.kick_off.map(|time| format!(" at {time}")).unwrap_or_default();
    let other = display_names.game(other) + &time;
    match clash {
        Clash::Pitch { pitch } => {
            format!("{game} clashes on pitch {pitch} with {other}")
        }
        Clash::Team { team } => format!("{game} clashes for {team} with {other}"),
        Clash::Referee { referee } => {
            format!("{game} clashes for the referee {referee} with {other}")
        }
        Clash::Rest { team, minutes } => {
            format!(
                "{team} get only {} of rest between {game} and {other}",
                count(minutes, "minute")
            )
        }
        Clash::BeforeItsFeeder => {
            format!("{game} starts too soon for {other}, which leads to it")
        }
        Clash::AfterWhatItFeeds => {
            format!("{game} ends too late for {other}, which it leads to")
        }
    }
}
