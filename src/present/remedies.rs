//! Each remedy as the command line words it, and as the site offers it.

use super::message::Help;
use super::message::OnSite::{Link, Nothing, Text};
use crate::error::Error;
use crate::remedy::Remedy;
use crate::text::prose::{and_list, shell_word};

const FILES_SHOWN: usize = 6;

/// The site says nothing of what it has a control for, or cannot do at all.
pub fn help(remedy: &Remedy) -> Help {
    match remedy {
        Remedy::Advice(advice) => Help::anywhere(advice),
        Remedy::DidYouMean(name) => Help::anywhere(format!("did you mean \"{name}\"?")),
        Remedy::SeeTeams => Help::new(
            "`tracker team list` shows the teams",
            Link("See the teams", "/reports/team-list".into()),
        ),
        Remedy::SeeOtherNames => Help::new(
            "`tracker team list` shows the teams and their other names",
            Link("See the teams and their other names", "/reports/team-list".into()),
        ),
        Remedy::SeePlayers => Help::new(
            "`tracker player list` shows the players",
            Link("See the players", "/reports/player-list".into()),
        ),
        Remedy::SeeMatchIds => Help::new(
            "`tracker match list` shows the ids",
            Link("Find it in its tournament", "/".into()),
        ),
        Remedy::SeeMatches { slug } => Help::new(
            "`tracker match list` shows the matches",
            Link("See the matches", format!("/tournaments/{slug}/matches")),
        ),
        Remedy::SeeScorers { slug } => Help::new(
            format!("`tracker goal list -t {slug}` shows the goals, with their scorers and ids"),
            Link("See the goals", format!("/tournaments/{slug}/goal-list")),
        ),
        Remedy::SeePictures { commands } => Help::new(
            format!(
                "--format svg goes with {}",
                and_list(commands.iter().map(|words| format!("`tracker {words}`")))
            ),
            Link("See the reports", "/reports".into()),
        ),
        Remedy::AskWhatIf => Help::in_terminal(
            "name a rule set from `tracker rules list`, or give --win, --suppose, --disallow, --allow or --without-player",
        ),
        Remedy::SeeEvents { noun } => Help::new(
            format!("`tracker {noun} list` shows the ids"),
            Link("See what is recorded", format!("/reports/{noun}-list")),
        ),
        Remedy::SeeFans => {
            Help::new("`tracker fan list` shows the fans", Link("See the fans", "/fans".into()))
        }
        Remedy::SeeRuleSets => Help::new(
            "`tracker rules list` shows the names",
            Link("See the rule sets", "/reports/rule-sets".into()),
        ),
        Remedy::SeeTournaments => Help::new(
            "`tracker tournament list` shows what is stored",
            Link("See what is stored", "/".into()),
        ),
        Remedy::SeeFestivals => Help::new(
            "`tracker festival list` shows the festivals, and `tracker festival add` makes one",
            Link("See the festivals", "/reports/festivals".into()),
        ),
        Remedy::SeeCompetitions => Help::new(
            "a competition is one of `tracker competition list`, or a slug without its year",
            Text("choose one from the list".into()),
        ),
        Remedy::GetCompetition { name, download } => Help::new(
            match download {
                Some(word) => format!("`tracker import {word}` downloads it"),
                None => format!("`tracker import FILE --as {name}` stores a file of its results"),
            },
            Link("Get some data", "/data".into()),
        ),
        Remedy::SetBands => Help::new(
            "`tracker tournament edit SLUG --band \"Relegation=18-20\"` gives it one",
            Link("Give it one", "/changes/tournament-edit".into()),
        ),
        Remedy::SeeParticipants { slug } => Help::new(
            format!("`tracker tournament show {slug}` lists its teams"),
            Link("See its teams", format!("/tournaments/{slug}")),
        ),
        Remedy::SeeDeductions { slug } => Help::new(
            format!("`tracker tournament show {slug}` lists them"),
            Link("See its deductions", format!("/tournaments/{slug}/tournament")),
        ),
        Remedy::SeeStages { slug } => Help::new(
            format!("`tracker stage list -t {slug}` shows their names and numbers"),
            Link("See its stages", format!("/tournaments/{slug}/stages")),
        ),
        Remedy::SeeGroups => Help::in_terminal("`tracker report standings` shows the groups"),
        Remedy::SeeHowTiesEnded => {
            Help::in_terminal("`tracker report bracket` shows how each tie was settled")
        }
        Remedy::SeeBracketInstead { scope } => Help::new(
            "that is a knockout stage: see `tracker report bracket`",
            Link("That is a knockout stage: see the bracket", format!("/reports/bracket?{scope}")),
        ),
        Remedy::GetData => Help::new(
            "run `tracker demo` for a tour, `tracker import worldcups` for every World Cup, or `tracker goal add` to start your own cup",
            Link("Get some data", "/data".into()),
        ),
        Remedy::GetOrStartTournament => Help::in_terminal(
            "`tracker import worldcups` gets the World Cups; `tracker tournament add` starts a cup",
        ),
        Remedy::ChooseTournament => Help::new(
            "add -t SLUG; `tracker tournament list` shows them",
            Text("choose a tournament".into()),
        ),
        Remedy::ChooseOwnTournament => Help::new(
            "say which with -t SLUG, or set TRACKER_TOURNAMENT",
            Text("choose one of them".into()),
        ),
        Remedy::ChooseItsTournament { slug } => Help::new(
            format!("check the id, or give -t {slug}"),
            Text("check the match, or choose the tournament that it is in".into()),
        ),
        Remedy::DropPhase => Help::new(
            "it has no stages or groups, so leave out --stage and --group",
            Text("it has no stages or groups, so leave those out".into()),
        ),
        Remedy::ChooseGroup => {
            Help::new("say which with --group, or --stage", Text("choose one".into()))
        }
        Remedy::SupposeInstead { example } => Help::new(
            format!("suppose another result instead, as in --suppose \"{example}\""),
            Text(format!("suppose another result instead, such as {example}")),
        ),
        Remedy::FollowByRound => Help::new(
            "--by round needs only the scores",
            Text("follow it by round, which needs only the scores".into()),
        ),
        Remedy::ConfirmLoss => Help::in_terminal("add --yes to go ahead"),
        Remedy::UseKnockoutLegs => Help::new(
            "drop --legs, --advance and --best-next; for ties over two legs, use --knockout-legs 2",
            Text("leave those boxes empty; “Legs in a knockout tie” gives ties of two legs".into()),
        ),
        Remedy::DropInterval => {
            Help::new("drop --interval", Text("leave the interval empty".into()))
        }
        Remedy::MapColumn { field, guess, .. } => Help::new(
            format!(
                "if it has another heading, say which, as in --column {field}=\"{}\"",
                guess.as_deref().unwrap_or("HEADING")
            ),
            Text("or say below what each column holds".into()),
        ),
        Remedy::SeeChanges => {
            Help::in_terminal("`tracker log` lists the changes with their numbers")
        }
        Remedy::UndoFirst { change } => Help::new(
            format!("or undo the later change first, with `tracker undo {change}`"),
            Text(format!("or undo change {change} first")),
        ),
        Remedy::SetCategory => Help::in_terminal(
            "add --all for everything stored; `tracker tournament edit --category` says whose a tournament is",
        ),
        Remedy::SetPlaces => {
            Help::in_terminal("`tracker tournament edit --advance N` says how many go through")
        }
        Remedy::ConfirmNewTeam => Help::in_terminal("if it really is a new team, add --new"),
        Remedy::ConfirmNewPlayer => Help::in_terminal("if it really is a new player, add --new"),
        Remedy::ConfirmNamesake => {
            Help::in_terminal("add --new for a namesake; `tracker player edit` changes that one")
        }
        Remedy::ConfirmTeamCalledBye => Help::new(
            "add the team's next match instead; for a team of that name, add --new",
            Text("add the team's next match instead".into()),
        ),
        Remedy::MergeTeams => {
            Help::in_terminal("if they are one team, run `tracker team merge FROM INTO`")
        }
        Remedy::ShareTeams => Help::in_terminal(
            "to make two tournaments share their teams, run `tracker tournament edit SLUG --teams-of OTHER`",
        ),
        Remedy::GivePlayerNumbers => Help::new(
            "give the numbers from `tracker player list`, as in '#12' '#40'",
            Link("See their numbers", "/reports/player-list".into()),
        ),
        Remedy::ChooseOtherSlug => Help::new(
            "choose another slug; `tracker tournament edit` changes that one",
            Text("choose another name".into()),
        ),
        Remedy::GiveTeam => Help::new("add --team", Text("choose the player's team".into())),
        Remedy::GiveTeamOrMatch => {
            Help::new("add --team, or --match ID", Text("fill in the player's team".into()))
        }
        Remedy::GiveOpponentOrMatch => {
            Help::new("add --against, or --match ID", Text("fill in the other team".into()))
        }
        Remedy::GivePlayersTeam => Help::new(
            "or say whose player it is, with --team",
            Text("or say whose player it is".into()),
        ),
        Remedy::Reopen { game } => Help::new(
            format!("reopen it first with `tracker match edit {game} --status in-play`"),
            Link("Reopen the match first", format!("/live?match={game}")),
        ),
        Remedy::ConfirmAmending { game } => Help::new(
            "add --amend if that is what you mean",
            Link("Reopen the match first", format!("/live?match={game}")),
        ),
        Remedy::AmendMatch { game } => Help::new(
            format!("to amend that match, add --match {game}"),
            Link("Open that match", format!("/live?match={game}")),
        ),
        Remedy::AddRematch { home, away, slug } => {
            Help::in_terminal(format!("for a rematch, first run {}", add_match(home, away, slug)))
        }
        Remedy::AddToImported { home, away, slug } => Help::new(
            format!(
                "an imported tournament gets a new match only by {}",
                add_match(home, away, slug)
            ),
            Text("check the teams, or record it in a cup of your own".into()),
        ),
        Remedy::CorrectMinute => Help::in_terminal(
            "correct --minute; `tracker tournament plan SLUG --halves` sets other halves",
        ),
        Remedy::DropScore => Help::new("drop --score", Text("leave the score out".into())),
        Remedy::GiveScore => {
            Help::new("add --score, as in --score 3-0", Text("give the score, as in 3-0".into()))
        }
        Remedy::RemoveGoals => Help::new(
            "remove the goals first, with `tracker goal remove ID`",
            Text("take the goals back first".into()),
        ),
        Remedy::AwardOrDrawLots => Help::in_terminal(
            "to change its result, run `tracker match award`; to split level teams, `tracker tournament lots`",
        ),
        Remedy::UseFixture { game, score } => Help::new(
            format!("to give it this result, run `tracker match finish {game} --score {score}`"),
            Link("Give it its result", format!("/live?match={game}")),
        ),
        Remedy::ConfirmSecondMatch => {
            Help::in_terminal("if this really is another match, add --new")
        }
        Remedy::ChooseMatch { over, next } => Help::new(
            format!("say which, with --match {over} or --match {next}"),
            Text("open the match first".into()),
        ),
        Remedy::Reinstate { slug, team } => Help::new(
            format!("first run `tracker tournament reinstate {slug} {}`", shell_word(team)),
            Text(format!("first reinstate {team}")),
        ),
        Remedy::GiveAdvance => {
            Help::new("add --advance, as in --advance 2", Text("say how many advance".into()))
        }
        Remedy::DrawAfresh => Help::new(
            "the format of the earlier draw is kept where no flag changes it; add --fresh to keep none of it",
            Text("the format of the earlier draw is kept, unless you tick the box to keep nothing of it".into()),
        ),
        Remedy::DrawAgain => Help::in_terminal("to draw again in their place, add --replace"),
        Remedy::DrawFirst { slug } => Help::new(
            format!("start with `tracker tournament draw {slug} --teams A,B,C,D`"),
            Text("draw it with its teams first".into()),
        ),
        Remedy::PlanFirst { slug } => Help::new(
            format!(
                "`tracker tournament plan {slug} --start DATE` gives matches their days and times"
            ),
            Text("plan it first".into()),
        ),
        Remedy::GiveStartTime { day } => Help::new(
            format!(
                "add it, as in --start \"{day} 09:30\"; or for a season, use --every 7d with no pitches"
            ),
            Text("give the time of the first kick-off".into()),
        ),
        Remedy::GiveMoreRoom => Help::new(
            "nothing was stored; change --pitches, --halves, --rest or a wish, or allow more time with --until or --days",
            Text("change the pitches, the halves, the rest or a wish, or allow more time".into()),
        ),
        Remedy::ChangeOwnPitches => Help::new(
            "add them to --pitches, or change --only; --only none lets every tournament use every pitch",
            Text("add them to the pitches, or change those that it is kept to".into()),
        ),
        Remedy::GiveStart => Help::new(
            "add the first kick-off, as in --start \"2027-06-12 09:00\"",
            Text("give the day and the time of the first kick-off".into()),
        ),
        Remedy::MakeItATable => {
            Help::new("if it is a table, add --kind table", Text("make it a table first".into()))
        }
        Remedy::MakeItAKnockout => Help::new(
            "if it is a knockout round, add --kind knockout",
            Text("make it a knockout round first".into()),
        ),
        Remedy::CarryIntoLaterStage => Help::new(
            "set --carry on the stage that receives the points",
            Text("set it on the stage that receives the points".into()),
        ),
        Remedy::ListTeams => Help::in_terminal("list them with commas, as in --teams A,B,C,D"),
        Remedy::ListOrder => Help::new(
            "list them best first, as in --order A,B",
            Text("list them best first".into()),
        ),
        Remedy::NameLaterStage => Help::new(
            "for a later group stage, name it with --stage",
            Text("give a later group stage a name of its own".into()),
        ),
        Remedy::RaiseLegs => Help::in_terminal(
            "for return matches, raise --legs; `tracker match list` shows the schedule",
        ),
        Remedy::ReplaceRuleSet => Help::in_terminal("or add --replace to overwrite it"),
        Remedy::ChangeOfficialRules { slug } => Help::new(
            format!("first run `tracker tournament edit {slug} --rules OTHER`"),
            Link(
                "First give that tournament other rules",
                format!("/tournaments/{slug}/manage#settings"),
            ),
        ),
        Remedy::FloorHappiness => Help::in_terminal(
            "nothing was stored; add --on-negative floor to record it and leave them at 0",
        ),
        Remedy::RenameFan { name } => Help::new(
            format!("choose another name, or see `tracker fan show {}`", shell_word(name)),
            Text("choose another name".into()),
        ),
        Remedy::AddFanOfStyle { style } => Help::new(
            format!("a style is for life: add a {style} with `tracker fan add --style {style}`"),
            Link("A style is for life: add another fan", "/fans".into()),
        ),
        Remedy::GiveFollowedPlayer => {
            Help::new("give --follows PLAYER", Text("fill in the player".into()))
        }
        Remedy::GiveFanaticism => {
            Help::new("give --fanaticism N", Text("fill in the fanaticism".into()))
        }
        Remedy::GiveRival => Help::new("give --rival TEAM", Text("fill in the rival team".into())),
        Remedy::KeepToOneStyle => Help::new(
            "--follows is for a follower, --fanaticism for a fanatic, and --rival for a rival",
            Text("fill in only one of player, fanaticism and rival".into()),
        ),
        Remedy::NameEncoding => Help::new(
            "save the file as UTF-8, or name its encoding with --encoding",
            Text("save the file as UTF-8".into()),
        ),
        Remedy::UseAsRules => Help::in_terminal(
            "pass it with --rules, or store it with `tracker rules add NAME FILE`",
        ),
        Remedy::ImportAsFans { file } => {
            Help::in_terminal(format!("run `tracker fan import {}`", shell_word(file)))
        }
        Remedy::ImportAllTournaments => Help::in_terminal("leave out -t to import all of it"),
        Remedy::AddMatchFirst => Help::new(
            "check the teams and the date, or first run `tracker match add`",
            Text("check the teams and the date".into()),
        ),
        Remedy::ImportUnchecked => {
            Help::in_terminal("`tracker import PATH` reads it as it is, unchecked")
        }
        Remedy::DownloadByHand { word, files } => Help::new(
            format!(
                "get these files, then run `tracker import {word} --from DIR`:{}{}",
                files
                    .iter()
                    .take(FILES_SHOWN)
                    .map(|(name, url)| format!("\n  DIR/{name}\n    from {url}"))
                    .collect::<String>(),
                match files.len().saturating_sub(FILES_SHOWN) {
                    0 => String::new(),
                    more => format!(
                        "\n  and {more} more like them, which a clone of that repository has"
                    ),
                }
            ),
            Text("check the connection, then try again".into()),
        ),
        Remedy::SetCache => {
            Help::in_terminal("set TRACKER_CACHE to a folder that you may write to")
        }
        Remedy::ReplaceFile => {
            Help::new("give another name, or add --replace", Text("give another name".into()))
        }
        Remedy::ChoosePort => {
            Help::in_terminal("choose another with --port; --port 0 picks a free one")
        }
        Remedy::GiveDatabasePath => Help::in_terminal("give a path with --db or TRACKER_DB"),
        Remedy::GiveDatabaseFile => Help::in_terminal("give a file name, as in --db cup.db"),
        Remedy::ChooseWritablePlace => {
            Help::in_terminal("choose a place that you may write to, with --db or TRACKER_DB")
        }
        Remedy::MakeWritable => Help::new(
            "make it and its folder writable, or work on a copy made by `tracker backup`",
            Text("make it and its folder writable".into()),
        ),
        Remedy::ImportInstead { file } => Help::new(
            format!(
                "give another path with --db; if this file holds results, run `tracker import {}`",
                shell_word(file)
            ),
            Nothing,
        ),
        Remedy::CheckOrRestore => Help::new(
            "`tracker check` lists what is wrong; restore a backup if you have one",
            Text("restore a backup if you have one".into()),
        ),
        Remedy::CheckOrReport => Help::new(
            "nothing was changed; unless `tracker check` finds damage, this is a bug to report",
            Text(
                "nothing was changed; unless the database is damaged, this is a bug to report"
                    .into(),
            ),
        ),
    }
}

fn add_match(home: &str, away: &str, slug: &str) -> String {
    format!("`tracker match add {} {} -t {slug}`", shell_word(home), shell_word(away))
}

/// An error and its remedies on one line of a terminal.
pub fn on_one_line(error: &Error) -> String {
    let mut line = error.to_string();
    for remedy in &error.remedies {
        line = format!("{line}; {}", help(remedy).terminal);
    }
    line
}
