//! Names, matches and fans.

use super::{Worded, note, warning};
use crate::notice::{FanNotice, Naming, Recording};
use crate::present::display_names::DisplayNames;
use crate::present::matches::lead;
use crate::present::message::OnSite::{Link, Text};
use crate::present::message::{Help, Message, OnSite};
use crate::text::prose::{count, first_few};

pub(super) fn naming(notice: &Naming) -> Worded {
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
        Naming::TakenForNation { typed, nation } => note(
            Message::new(format!("took \"{typed}\" for the nation {nation}"))
                .with("; ", Help::in_terminal("--new keeps a name as it is typed")),
        ),
        Naming::HaveHistory { tournament, teams } => {
            let remedy = format!(
                "if they are other teams of those names, run `tracker tournament edit {tournament} --separate-teams`"
            );
            let on_site =
                OnSite::Text("to keep them apart, give the tournament teams of its own".into());
            let news = format!(
                "these results will count in the imported records of {}",
                first_few(teams, 4)
            );
            note(Message::new(news).with("; ", Help::new(remedy, on_site)))
        }
        Naming::Namesakes { chosen, others } => note(format!(
            "this is about {chosen}, and not about {}; write \"{}\" for that team",
            first_few(others, 4),
            others[0]
        )),
        Naming::RenamedEverywhere { team, tournaments } => note(format!(
            "{team} have the new name in all {} that they play in",
            count(tournaments, "tournament")
        )),
        Naming::TeamsMoved { teams, split: 0 } => {
            note(format!("moved {} to the other set of teams", count(teams, "team")))
        }
        Naming::TeamsMoved { teams, split } => note(format!(
            "moved {} to the other set of teams, and left a team of the same name behind for {split} that other tournaments use",
            count(teams, "team")
        )),
        Naming::ClubsAmongNations { namesakes } => warning(format!(
            "a club and a nation are stored as one team, {}; import the clubs' file again to part them",
            first_few(namesakes, 3)
        )),
        Naming::FansStayed { fans } => note(format!(
            "the happiness of {} has changed, since a fan follows one team and not its namesakes",
            count(fans, "fan")
        )),
        Naming::ClubsSetApart { namesakes, tournaments } => note(format!(
            "a club and a nation are both called {}, so the clubs of {} are now in a set of their own, \"clubs\"",
            first_few(namesakes, 3),
            count(tournaments, "imported tournament")
        )),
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
        Naming::SeveralPlayers { name, players } => {
            let each = players
                .iter()
                .map(|(player, team)| format!("{} (#{}, {team})", player.name, player.id));
            warning(format!(
                "\"{name}\" fits several players, and all are listed: {}; for one, give the number, as in '#{}'",
                first_few(each, 12),
                players[0].0.id
            ))
        }
        Naming::ListedTwice { place, name } => warning(format!(
            "{place}: {name} is listed twice for one team, and counts as one player"
        )),
        Naming::PlayedForBoth { player, one, other } => {
            note(format!("{player} now counts as having played for both {one} and {other}"))
        }
        Naming::PerhapsWrongTeam { player, team, namesake, namesakes_team } => warning(format!(
            "{player} is new to {team}, but {namesakes_team} has a player {namesake}; check the team"
        )),
    }
}

pub(super) fn recording(notice: &Recording, display_names: &DisplayNames) -> Worded {
    match notice {
        Recording::StartedMatch { game } => {
            note(format!("started match {}, {}", game.id, game.pairing()))
        }
        Recording::ChangedMeanwhile { by, deed } => warning(format!(
            "someone else has scored this match since you opened the page ({by}: “{}”); if you both recorded the same thing, undo one",
            super::deed(deed)
        )),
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
                Link("Give its shoot-out", format!("/live?match={game}#result")),
            ),
        )),
        Recording::ShootoutInFirstLeg { game } => {
            warning(Message::new("a shoot-out after a first leg decides nothing").with(
                "; ",
                Help::in_terminal(format!(
                    "drop it with `tracker match edit {game} --no-shootout`"
                )),
            ))
        }
        Recording::OneLegForfeited { game } => {
            note(Message::new("the tie is still decided on aggregate").with(
                "; ",
                Help::in_terminal(format!("`tracker match decide {game}` gives it to a team")),
            ))
        }
        Recording::SecondGroup { team, group } => warning(format!(
            "{team} already plays in {group}, and is now in two groups; if that is a slip, correct this match's group"
        )),
        Recording::JoinsDrawnGroup { team, group } => warning(
            Message::new(format!("{team} were not drawn in {group}, and now count in its table, which waits for this match"))
                .with("; ", Help::in_terminal("if it is a friendly, undo it and add it with --friendly")),
        ),
        Recording::MinuteInExtraTime { minute, full_time } => warning(format!(
            "minute {minute} is in extra time; for added time, write {full_time}+{}",
            minute - full_time
        )),
        Recording::Banned { player, earned_in } => {
            warning(format!("{player} is banned from this match, after {}", display_names.game(earned_in)))
        }
        Recording::ResultSetAside { game } => note(format!(
            "{} is set aside, and comes back if the match is marked as finished again",
            game.scoreline()
        )),
        Recording::ResultRestored { game } => {
            note(format!("{} was set aside, and stands again", game.scoreline()))
        }
        Recording::OtherFixtureWaits { fixture } => warning(
            Message::new(format!("{} is still waiting for its result", display_names.game(fixture))).with(
                "; ",
                Help::in_terminal(
                    "if this was that match, remove it and use `tracker match finish`",
                ),
            ),
        ),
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

pub(super) fn mood(notice: &FanNotice, display_names: &DisplayNames) -> Worded {
    match notice {
        FanNotice::Moved { crowd } => note(crowd.describe()),
        FanNotice::LeftAtZero { fans } => note(format!("left at 0: {}", first_few(fans, 5))),
        FanNotice::ReplayFloored { fans } => note(format!(
            "the replay would have gone below 0 for {}, so it was floored at 0",
            first_few(fans, 5)
        )),
        FanNotice::Fragile { fans } => warning(
            Message::new(format!(
                "fanaticism is above happiness for {}, so conceding the next goal would be refused",
                first_few(fans, 5)
            ))
            .with(
                " ",
                Help::new("without --on-negative floor", Text("unless they are left at 0".into())),
            ),
        ),
        FanNotice::DetailsKept { place, fan } => {
            warning(format!("{place}: {fan} is stored with other details, which were kept"))
        }
        FanNotice::VagueGoals { goals } => warning(format!(
            "the scorer or exact time of {} is unknown; each counted as an ordinary goal",
            count(goals, "goal")
        )),
        FanNotice::Unmoved { tournament, fan } => {
            note(format!("no goal of {} moves {fan}", display_names.name(tournament)))
        }
    }
}
