//! Sets of teams, and renaming a team.

use serde_json::Value;

use crate::imported;
use crate::support::{Sandbox, brief, data};

const CHILDREN: &str = "--teams Brasil,Alemania,Argentina,POR --knockout";

fn figures_of(sandbox: &Sandbox, team: &str, player: &str) -> [Value; 2] {
    let matches =
        sandbox.json(&format!("match list --all --team {team}")).as_array().unwrap().len();
    [matches.into(), sandbox.json(&format!("player show '{player}'"))["goals"].clone()]
}

fn with_a_goal_by_a_child(sandbox: &Sandbox, team: &str, player: &str) {
    let id = &sandbox.json(&format!("match list -t cup --team {team}"))[0]["id"];
    sandbox.ok(&format!("goal add --match {id} --team {team} --player '{player}' --minute 5"));
}

#[test]
fn a_draw_in_the_main_set_says_which_names_it_takes_for_nations() {
    let sandbox = Sandbox::after(&["import samples", "tournament add cup"]);
    let notes = sandbox.ok(&format!("tournament draw cup {CHILDREN}")).stderr;
    for words in ["\"Brasil\" for the nation Brazil", "\"POR\" for the nation Portugal", "--new"] {
        assert!(notes.contains(words), "{notes}");
    }
    assert!(
        notes.contains("records of Brazil and Argentina") && notes.contains("--separate-teams"),
        "{notes}"
    );
    let notes = sandbox.ok(&format!("tournament draw cup {CHILDREN} --new --replace")).stderr;
    assert!(!notes.contains("for the nation") && notes.contains("records of Argentina"), "{notes}");
    assert_eq!(
        sandbox.matches("--stage semi-final", &["home", "away"]),
        "Brasil POR, Alemania Argentina"
    );
}

#[test]
fn a_cup_with_separate_teams_adds_nothing_to_a_nation_or_its_players() {
    let sandbox = Sandbox::after(&["import samples"]);
    let before = figures_of(&sandbox, "Argentina", "Lionel Messi");
    sandbox.ok("tournament add cup --name 'Spring Cup' --separate-teams");
    assert_eq!(sandbox.ok(&format!("tournament draw cup {CHILDREN}")).stderr, "");
    with_a_goal_by_a_child(&sandbox, "Argentina", "Lionel Messi");
    assert_eq!(figures_of(&sandbox, "Argentina", "Lionel Messi"), before);
    assert_eq!(
        sandbox.matches("--stage semi-final", &["home", "away"]),
        "Brasil POR, Alemania Argentina"
    );

    let scorers = brief(&sandbox.json("report top-scorers --all --limit 99"), &["player", "team"]);
    assert!(
        scorers.contains("Lionel Messi Argentina,")
            && scorers.contains("Lionel Messi Argentina (Spring Cup)")
    );
    let told = sandbox.ok("match list --all --team Argentina").stderr;
    assert!(told.contains("not about Argentina (Spring Cup)"), "{told}");
    let theirs = sandbox.json("match list --all --team 'argentina (spring cup)'");
    assert_eq!(brief(&theirs, &["tournament"]), "cup");
    sandbox.refused("match list -t cup --team Brazil", &["no team"]);
    sandbox.refused(
        "team merge Argentina 'Argentina (Spring Cup)'",
        &["different sets", "--teams-of"],
    );
}

#[test]
fn separating_a_cup_afterwards_gives_the_nations_their_records_back() {
    let sandbox = Sandbox::after(&["import samples"]);
    let before = figures_of(&sandbox, "Argentina", "Lionel Messi");
    sandbox.ok("tournament add cup");
    sandbox.ok(&format!("tournament draw cup {CHILDREN}"));
    sandbox.ok("fan add Noor --team Germany");
    with_a_goal_by_a_child(&sandbox, "Argentina", "Lionel Messi");
    let shared = figures_of(&sandbox, "Argentina", "Lionel Messi");
    let cup = sandbox.ok("export -t cup").stdout;
    assert_ne!(shared, before);

    sandbox.ok("tournament edit cup --separate-teams");
    assert_eq!(figures_of(&sandbox, "Argentina", "Lionel Messi"), before);
    assert_eq!(
        brief(&sandbox.json("report top-scorers -t cup"), &["player", "goals"]),
        "Lionel Messi 1"
    );
    sandbox.ok("goal add -t cup --team Germany --against Argentina --player Kim --minute 9");
    assert_eq!(sandbox.json("fan show Noor")["happiness"], 1);
    sandbox.ok(&format!("goal remove {}", sandbox.json("goal list -t cup --player Kim")[0]["id"]));

    sandbox.ok("tournament edit cup --teams-of 2022");
    assert_eq!(figures_of(&sandbox, "Argentina", "Lionel Messi"), shared);
    assert_eq!(sandbox.ok("export -t cup").stdout, cup);
    assert_eq!(sandbox.json("check")["ok"], true);
}

#[test]
fn two_age_groups_each_have_their_own_city() {
    for is_separate_from_the_start in [true, false] {
        let flag = if is_separate_from_the_start { "--separate-teams" } else { "" };
        let sandbox = Sandbox::new();
        for age in ["u8", "u12"] {
            sandbox.ok(&format!("tournament add {age} {flag}"));
            sandbox.ok(&format!("tournament draw {age} --teams City,Rovers"));
        }
        sandbox.ok("goal add --match 1 --team City --player 'Mia Jones' --minute 3");
        if !is_separate_from_the_start {
            sandbox.ok("tournament edit u8 --separate-teams");
        }
        sandbox.ok("fan add Noor --team City -t u12");
        sandbox.ok("goal add --match 2 --team City --player Jones --minute 3");
        sandbox.ok("goal add --match 1 --team City --player Jones --minute 4");
        assert_eq!(
            brief(&sandbox.json("report top-scorers -t u8"), &["player", "goals"]),
            "Mia Jones 2"
        );
        assert_eq!(
            brief(&sandbox.json("report top-scorers -t u12"), &["player", "goals"]),
            "Jones 1"
        );
        assert_eq!(sandbox.json("fan show Noor")["happiness"], 1);
        sandbox.ok("team rename City 'City Juniors' -t u8");
        assert_eq!(brief(&sandbox.json("match list --all"), &["home"]), "City Juniors, City");
    }
}

#[test]
fn a_name_that_two_separate_cups_have_must_say_which() {
    let sandbox = Sandbox::new();
    for age in ["u8", "u12"] {
        sandbox.ok(&format!("tournament add {age} --separate-teams"));
        sandbox.ok(&format!("match add City Rovers -t {age} --score 1-0"));
    }
    sandbox.refused("fan add Noor --team City", &["City (u8) or City (u12)"]);
    let table = brief(&sandbox.json("report all-time"), &["team", "points"]);
    assert_eq!(table, "City (u12) 3, City (u8) 3, Rovers (u12) 0, Rovers (u8) 0");

    sandbox.ok("tournament copy u8 u9");
    sandbox.ok("tournament add u10 --teams-of u8");
    let set_of = |slug| sandbox.json(&format!("tournament show {slug}"))["team_set"].clone();
    assert_eq!(["u8", "u9", "u10", "u12"].map(set_of), ["u8", "u8", "u8", "u12"]);
    sandbox.ok("tournament remove u12 --yes");
    assert_eq!(brief(&sandbox.json("team list --all"), &["name", "set"]), "City u8, Rovers u8");
}

#[test]
fn an_export_brings_teams_back_as_they_were() {
    for (settings, flag) in [("", "--new"), ("--separate-teams", "")] {
        let cup = Sandbox::after(&[&format!("tournament add cup {settings}")]);
        cup.ok(&format!("tournament draw cup --teams Holland,Netherlands,USA {flag}"));
        let copy = cup.through_an_export();
        assert_eq!(brief(&copy.json("team list"), &["name"]), "Holland, Netherlands, USA");
        assert_eq!(copy.json("tournament list"), cup.json("tournament list"));
    }
}

#[test]
fn a_renamed_team_is_still_the_one_in_its_file() {
    let league =
        imported("date,home,away,score\n2031-04-05,Loins,Owls,1-0\n2031-04-12,Owls,Loins,2-2\n");
    league.ok("match edit 1 --score 3-0");
    assert_eq!(
        brief(&[league.json("team rename Loins Lions")][..].into(), &["name", "aliases"]),
        "Lions [\"Loins\"]"
    );
    assert_eq!(league.json("import cup.csv -t cup")["unchanged"], 2);
    assert_eq!(league.tables(&["team", "goals_for"]), "Lions 5, Owls 2");
    league.refused("team rename Owls lions", &["already means Lions"]);
    league.refused("team rename Owls Loins", &["already means Lions"]);
}

const CLUBS: &str = "date,home,away,score\n2031-04-05,Monaco,Nantes,1-0\n2031-04-12,Brasil,Nantes,2-0\n\
                     2031-04-19,Lens,Brest,0-0\n";
const NATIONS: &str =
    "date,home,away,score\n2031-06-07,Monaco,Malta,0-5\n2031-06-14,Malta,Brazil,0-1\n";

#[test]
fn a_club_and_a_nation_of_one_name_are_two_teams_whichever_comes_first() {
    for files in [["clubs", "nations"], ["nations", "clubs"]] {
        let sandbox = Sandbox::new();
        sandbox.write("clubs.csv", CLUBS);
        sandbox.write("nations.csv", NATIONS);
        sandbox.ok(&format!("import {0}.csv -t {0}", files[0]));
        assert!(
            sandbox
                .ok(&format!("import {0}.csv -t {0}", files[1]))
                .stderr
                .contains("both called Monaco")
        );
        let table = brief(&sandbox.json("report all-time"), &["team", "goals_for"]);
        for row in ["Monaco (clubs) 1", "Monaco 0", "Brasil 2", "Brazil 1"] {
            assert!(table.contains(row), "{table}");
        }
        assert_eq!(sandbox.json("import clubs.csv -t clubs")["unchanged"], 3);
        sandbox.write("later.csv", CLUBS.replace("2031", "2032"));
        sandbox.ok("import later.csv -t later");
        assert_eq!(sandbox.json("match list --team Nantes").as_array().unwrap().len(), 4);
        assert_eq!(brief(&sandbox.json("match list -t later --team Monaco"), &["home"]), "Monaco");
    }
}

#[test]
#[ignore = "needs the public data"]
fn a_childrens_brasil_leaves_pele_his_twelve_goals() {
    let sandbox = Sandbox::after(&[&format!("import worldcups --from '{}'", data(""))]);
    let before = figures_of(&sandbox, "Brazil", "Pelé");
    assert_eq!(before[1], 12);
    sandbox.ok("tournament add cup");
    sandbox.ok("tournament draw cup --teams Brasil,Alemania,Holanda,POR --knockout");
    with_a_goal_by_a_child(&sandbox, "Brasil", "Pelé");
    assert_eq!(figures_of(&sandbox, "Brazil", "Pelé")[1], 13);
    sandbox.ok("tournament edit cup --separate-teams");
    assert_eq!(figures_of(&sandbox, "Brazil", "Pelé"), before);
}

#[test]
#[ignore = "needs the public data"]
fn the_club_monaco_is_not_the_nation() {
    let leagues = format!(
        "import '{}' '{}'",
        data("top-five/2016-17/fr.1.csv"),
        data("top-five/2016-17/eng.1.csv")
    );
    let nations = format!("import '{}'", data("international-results"));
    for lines in [[&leagues, &nations], [&nations, &leagues]] {
        let sandbox = Sandbox::after(&lines.map(String::as_str));
        let tournaments = |team: &str| {
            brief(&sandbox.json(&format!("match list --team '{team}'")), &["tournament"])
        };
        assert!(!tournaments("Monaco").contains("fr-1"));
        assert_eq!(tournaments("Monaco (clubs)").matches("fr-1-2016-17").count(), 38);
        assert_eq!(sandbox.json("tournament show fr-1-2016-17")["champion"], "Monaco");
    }
}

/// Ana is a fan of the club Monaco before the nation is imported.
fn club_and_nation() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "ligue.csv",
        "date,home,away,score\n2020-01-04,Monaco,Lyon,2-0\n2020-01-11,Lyon,Nantes,1-1\n",
    );
    sandbox.write("games.csv", "date,home,away,score\n2020-03-04,Monaco,Spain,0-9\n2020-03-11,Spain,Italy,1-1\n2020-03-18,France,Italy,1-1\n");
    for line in
        ["import ligue.csv -t ligue", "fan add Ana --team Monaco", "import games.csv -t wc-2034"]
    {
        sandbox.ok(line);
    }
    sandbox
}

#[test]
fn two_teams_that_are_named_together_are_looked_for_in_one_set() {
    let sandbox = club_and_nation();
    for (other, goals) in [("Lyon", "2, 0"), ("Spain", "0, 9")] {
        let teams = &sandbox.json(&format!("report head-to-head Monaco {other}"))["teams"];
        assert_eq!(brief(teams, &["goals"]), goals);
    }
}

#[test]
fn the_fans_of_a_club_stay_with_it_when_a_nation_of_its_name_arrives() {
    let sandbox = club_and_nation();
    sandbox.ok("goal add --match 1 --team Monaco --player Ben --minute 9 --amend");
    assert_eq!(sandbox.json("fan show Ana")["happiness"], 1);
}

#[test]
fn check_warns_of_a_club_that_is_stored_as_a_nation() {
    let sandbox = club_and_nation();
    assert_eq!(sandbox.ok("check").stderr, "");
    assert!(sandbox.ok("tournament edit ligue --teams-of main").stderr.contains("moved 3 teams"));
    assert!(sandbox.ok("check").stderr.contains("one team, Monaco"));
    sandbox.ok("import ligue.csv -t ligue");
    assert_eq!(sandbox.ok("check").stderr, "");
}

#[test]
fn a_team_that_kept_a_nations_other_name_does_not_hide_the_nation_where_only_that_plays() {
    let sandbox = Sandbox::after(&[
        "match add Netherlands Spain --score 0-1",
        "tournament add kids",
        "tournament draw kids --teams Holanda,Otters --new",
    ]);
    assert_eq!(sandbox.json("report head-to-head Holanda Spain -t my-cup")["played"], 1);
    assert_eq!(sandbox.json("match list -t kids --team Holanda").as_array().unwrap().len(), 1);
}

#[test]
fn a_team_of_another_set_is_not_made_again_under_its_full_name() {
    let sandbox = Sandbox::after(&[
        "tournament add u8 --separate-teams",
        "tournament add u12 --separate-teams",
        "match add City Rovers -t u8",
    ]);
    sandbox.refused("match add 'City (u8)' United -t u12", &["another set of teams"]);
}
