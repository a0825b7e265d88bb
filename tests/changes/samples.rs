//! A database with something of everything, and random uses of every write on it.

use fastrand::Rng;

use crate::support::Sandbox;
use crate::support::tables::Reader;

/// What stands in braces is filled in at random: `{1|2}` by one of those, and a name by
/// one of the values that [`CHOICES`] finds.
pub const LINES: &[&str] = &[
    "import {league.csv|corrected.csv} -t league",
    "import {league.csv|corrected.csv} -t {slug}",
    "import samples",
    "rules add {mine|ours} {two.json|late.json} --replace",
    "rules remove {mine|ours|spare}",
    "goal add --match {match} --player {Ruiz|Okafor|Novak} --team {side} --minute {3|44|88} --amend --on-negative floor",
    "goal add -t cup --player Ruiz --team Lions --against {team} --minute 9 --distance {11.1|24.75}m --on-negative floor",
    "goal edit {goal} --player {Ruiz|Silva} --minute {7|70} {--penalty|--own-goal}",
    "goal remove {goal}",
    "card add --match {match} --team {side} --player {Ruiz|Novak} --minute {20|60}",
    "card remove {card}",
    "save add --match {match} --team {side} --minute 50",
    "save remove {save}",
    "match add -t {slug} {team} {Parents|Lions|Owls} {--friendly|--stage Shield|--score 1-0}",
    "match finish {match} --score {2-1|0-3|5-5}",
    "match finish {next} --score {2-1|0-3|4-0}",
    "match finish {next} --score {1-0|1-2}",
    "match award {match} --score 3-0",
    "match forfeit {match} --by {home|away|both}",
    "match decide {tie} --winner {side} --reason toss",
    "match abandon {match}",
    "match edit {match} {--date 2031-07-01|--pitch North|--status postponed|--stage Playoff|--friendly}",
    "match swap {next} {match}",
    "match remove {match} --yes",
    "tournament add {spring|autumn} {--separate-teams|--rules two.json|--teams-of cup}",
    "tournament edit {slug} {--name Renamed|--rules two-points|--rules mine|--advance 1|--match-minutes 120|--separate-teams}",
    "tournament remove {slug} --yes",
    "tournament copy {slug} {again|twin}",
    "tournament draw {slug} --teams Lions,Owls,Crows,Hares {--knockout|--groups 2 --advance 1} --replace",
    "tournament plan {slug} {--start 2031-06-14T09:00 --pitches 2|--delay 15|--gap 7}",
    "tournament withdraw {slug} {team} --results {void|keep}",
    "tournament replace {cup|knockout} {team} {Pumas|Swans}",
    "tournament reinstate cup {withdrawn}",
    "tournament schedule {slug} --teams Moles,Voles,Bats --group Z",
    "tournament deduct {slug} --team {team} {--points 4 --reason late|--clear}",
    "tournament lots {slug} --order {team},{team}",
    "festival add {fete|gala} --tournaments {empty|cup,empty|knockout}",
    "festival edit day {--name Fair|--tournaments u9,knockout}",
    "festival plan day {--start 2031-06-15T09:00 --pitches 2 --referees Ann,Bob|--keep --break 09:30-11:00|--delay 5}",
    "festival edit day --notice {Rain|none}",
    "tournament edit {slug} {--notice Lunch|--notice none|--hide-tables|--show-tables}",
    "festival remove day",
    "stage edit -t cup {1|2|3} {--name Opening|--position 1|--reset|--title side}",
    "team add {Swans|Herons}",
    "team alias {team} {Kings|Rovers}",
    "team rename {team} {Wasps|Eagles}",
    "team merge {team} {team}",
    "player add {Berg|Costa} --team {team} --position defender",
    "player import squads.csv",
    "player edit '#{player}' {--name Diaz|--position goalkeeper}",
    "player merge '#{player}' '#{player}'",
    "fan add {Eva|Max|Zoe} --team {team} {--happiness 5|--follows Ruiz|--rival Bears}",
    "fan follow Ana {Novak|Silva}",
    "fan set-fanaticism Luc {1|3}",
    "fan upset {fan} --by 1 --on-negative floor",
    "fan remove {fan} --yes",
    "fan import fans.csv",
];

const CHOICES: [(&str, &str); 11] = [
    ("slug", "slug FROM tournaments"),
    ("team", "name FROM teams WHERE name NOT LIKE '% %'"),
    ("withdrawn", "name FROM withdrawals JOIN teams ON teams.id = team_id"),
    ("match", "id FROM matches"),
    ("next", "id FROM matches WHERE status = 'scheduled' AND home_id AND away_id LIMIT 2"),
    ("tie", "id FROM matches WHERE group_name IS NULL AND stage IS NOT NULL"),
    ("goal", "id FROM events WHERE kind = 'score'"),
    ("card", "id FROM events WHERE kind = 'booking'"),
    ("save", "id FROM events WHERE kind NOT IN ('score', 'booking')"),
    ("player", "id FROM players"),
    ("fan", "name FROM fans"),
];

pub fn club() -> Sandbox {
    let sandbox = Sandbox::new();
    let league = "date,home,away,score\n2030-01-05,Lions,Stags,2-0\n2030-01-12,Stags,Crows,1-1\n";
    sandbox.write("league.csv", format!("{league}2030-01-19,Crows,Lions,0-1\n"));
    sandbox.write("corrected.csv", league.replace("2-0", "3-0") + "2030-01-26,Stags,Loins,4-4\n");
    sandbox.write("two.json", r#"{"extends": "two-points"}"#);
    sandbox.write("late.json", r#"{"tiebreakers": ["goals_scored"]}"#);
    sandbox.write("squads.csv", "name,team,position\nRuiz,Lions,forward\nWeber,Owls,defender\n");
    sandbox.write("fans.csv", "name,team\nIda,Owls\nTom,Lions\n");
    for line in [
        "tournament add cup",
        "tournament draw cup --teams Lions,Bears,Owls,Foxes,Wolves,Hawks --groups 2 --advance 2",
        "tournament plan cup --start 2031-06-14T10:00 --pitches 2 --halves 2x45",
        "tournament add empty",
        "tournament add knockout",
        "tournament draw knockout --teams Lions,Bears,Owls,Foxes --knockout",
        "tournament add u9",
        "festival add day --tournaments u9",
        "tournament draw u9 --teams Lions,Bears,Owls",
        "rules add spare two.json",
        "fan add Ana --team Lions --follows Ruiz --happiness 3",
        "fan add Luc --team Foxes --fanaticism 2 --happiness 9",
        "goal add -t cup --team Lions --against Foxes --player Ruiz --minute 5",
        "goal add -t cup --team Lions --against Foxes --player Novak --minute 6",
        "card add -t cup --team Lions --against Foxes --player Novak --minute 7",
        "save add -t cup --team Lions --against Foxes --minute 8",
        "tournament withdraw cup Hawks --results keep",
        "tournament deduct cup --team Owls --points 1 --reason late",
    ] {
        sandbox.ok(line);
    }
    sandbox
}

/// A command line from one of [`LINES`]. It may well be refused.
pub fn filled_in(sandbox: &Sandbox, rng: &mut Rng, line: &str) -> String {
    let mut reader = Reader::of(&sandbox.db());
    let (mut parts, mut last) = (line.split('{'), String::new());
    let mut filled = parts.next().unwrap().to_owned();
    for (blank, rest) in parts.map(|part| part.split_once('}').unwrap()) {
        let query = match CHOICES.iter().find(|(name, _)| *name == blank) {
            Some((_, query)) => Some(query.to_string()),
            None if blank == "side" => {
                Some(format!("coalesce(home, 'Lions') FROM results WHERE id = {last}"))
            }
            None => None,
        };
        let options = match query {
            Some(query) => reader.texts(&format!("SELECT '' || {query}")),
            None => blank.split('|').map(String::from).collect(),
        };
        let chosen = rng.choice(options).unwrap_or("0".into());
        if matches!(blank, "match" | "tie") {
            last.clone_from(&chosen);
        }
        filled +=
            &(if chosen.contains(' ') && blank == "side" { format!("'{chosen}'") } else { chosen });
        filled += rest;
    }
    filled
}

/// The number of the newest change, which is 0 if there is none.
pub fn newest(sandbox: &Sandbox) -> u64 {
    let query = "SELECT '' || coalesce(max(id), 0) FROM changes";
    Reader::of(&sandbox.db()).texts(query)[0].parse().unwrap()
}
