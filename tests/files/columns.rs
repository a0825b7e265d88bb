//! Tables whose headings, cells or contents are easy to misread.

use serde_json::{Value, json};

use crate::support::{Sandbox, brief, data};

const RESULT: [&str; 4] = ["home", "home_goals", "away_goals", "away"];

fn imported(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cup.csv", text);
    sandbox.ok("import cup.csv");
    sandbox
}

/// The named fields of each match of a file.
fn read(text: &str, keys: &[&str]) -> String {
    brief(&imported(text).json("match list --all"), keys)
}

fn tournaments(text: &str) -> String {
    brief(&imported(text).json("tournament list"), &["slug", "matches"])
}

#[test]
fn kicks_are_read_from_their_own_columns_or_from_a_comment() {
    for text in [
        "round,home_team,home_score,home_penalty,away_team,away_score,away_penalty,score\nFinal,Owls,1,5,Jays,1,3,(5) 1–1 (3)\n",
        "Stage,Home Team Name,Home Team Goals,Away Team Goals,Away Team Name,Win conditions,MatchID\nFinal,Owls,1,1,Jays,Owls win on penalties (5 - 3),7\n",
    ] {
        assert_eq!(
            read(text, &["home_goals", "away_goals", "shootout", "winner"]),
            "1 1 [5,3] Owls"
        );
    }
}

#[test]
fn each_league_and_each_year_of_a_file_is_a_tournament() {
    let rows = |one, other| {
        format!("{one},Owls,Jays,1-0\n{one},Jays,Owls,0-0\n{other},Voles,Stoats,2-1\n")
    };
    for (heading, one, other, expected) in [
        ("league", "East", "West", "east 2, west 1"),
        ("tier", "1", "2", "cup-tier-1 2, cup-tier-2 1"),
        ("division", "Premier", "Reserve", "premier 2, reserve 1"),
        ("Year", "2030", "2034", "cup-2030 2, cup-2034 1"),
    ] {
        assert_eq!(
            tournaments(&format!("{heading},home,away,score\n{}", rows(one, other))),
            expected
        );
    }
}

#[test]
fn a_table_whose_teams_fall_into_sets_that_never_meet_is_warned_of() {
    let sandbox = Sandbox::new();
    let sets = "Owls,Jays,1-0\nJays,Larks,0-0\nLarks,Owls,2-0\nVoles,Stoats,2-1\nStoats,Hares,1-1\nHares,Voles,0-3\n";
    sandbox.write("cup.csv", format!("home,away,score\n{sets}"));
    let said = sandbox.ok("import cup.csv").stderr;
    assert!(said.contains("never meet"), "{said}");
}

#[test]
fn groups_are_found_where_they_have_no_names_or_foreign_ones() {
    let unnamed = "round,home,away,score\nGroup stage,Owls,Jays,1-0\nGroup stage,Jays,Larks,1-0\nGroup stage,Larks,Owls,0-2\n\
                   Group stage,Voles,Stoats,2-1\nGroup stage,Stoats,Hares,0-0\nGroup stage,Hares,Voles,0-1\nFinal,Owls,Voles,1-0\n";
    assert_eq!(
        read(unnamed, &["group"]),
        "Group 1, Group 1, Group 1, Group 2, Group 2, Group 2, null"
    );
    let foreign = "round,home,away,score\nGruppe A,Owls,Jays,1-0\nGrupo B,Voles,Stoats,2-1\nGroupe C,Elms,Firs,0-0\n";
    assert_eq!(read(foreign, &["group"]), "Group A, Group B, Group C");
}

#[test]
fn other_publishers_headings_give_dates_and_results() {
    for text in [
        "utc_date,home_team,away_team,home_score,away_score,status\n2031-04-19T13:30:00Z,Owls,Jays,2,1,FINISHED\n",
        "date,home,away,score,status\n2031-04-19,Owls,Jays,2-1,Full Time\n",
        "rodada,data,mandante,visitante,mandante_Placar,visitante_Placar\n4,19/04/2031,Owls,Jays,2,1\n",
    ] {
        assert_eq!(
            read(text, &["date", "home_goals", "away_goals", "status"]),
            "2031-04-19 2 1 finished"
        );
    }
}

#[test]
fn remarks_beside_a_score_are_understood() {
    for (score, shootout, expected) in [
        ("2–1 (a.e.t./g.g.)", "", "2 1 finished true"),
        ("1-1", "coin toss", "1 1 finished null"),
        ("w/o 3-0", "", "3 0 awarded null"),
        ("postp.", "", "null null postponed null"),
        ("1-0 (abandoned)", "", "1 0 abandoned null"),
        ("2-1 (HT 1-0)", "", "2 1 finished null"),
    ] {
        let text = format!("round,home,away,score,penalties\nFinal,Owls,Jays,{score},{shootout}\n");
        assert_eq!(
            read(&text, &["home_goals", "away_goals", "status", "extra_time"]),
            expected,
            "{score}"
        );
    }
}

#[test]
fn names_that_look_alike_are_warned_of_in_a_first_import() {
    let sandbox = Sandbox::new();
    sandbox
        .write("cup.csv", "home,away,score\nHerons,Owls,1-0\nOwls,Herons.,1-1\nHeron,Jays,2-2\n");
    let said = sandbox.ok("import cup.csv").stderr;
    assert_eq!(said.matches("if it is Herons,").count(), 2, "{said}");
}

#[test]
fn json_of_another_program_is_called_an_unknown_format() {
    let sandbox = Sandbox::new();
    for foreign in
        [json!({"fixtures": [{"hosts": "Owls"}], "name": "Cup"}), json!([{"hosts": "Owls"}])]
    {
        sandbox.write("cup.json", foreign.to_string());
        sandbox.refused("import cup.json", &["JSON of a format that tracker does not know"]);
    }
}

#[test]
fn any_heading_can_be_mapped_and_unused_ones_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("cup.csv", "Koti,Vieras,Tulos,Tuomari,group\nOwls,Jays,2-1,Ana,x\n");
    sandbox.refused("import cup.csv", &["--column home="]);
    let teams = "import cup.csv --column home=Koti --column away=vieras";
    sandbox.refused(teams, &["no score", "--column score="]);
    sandbox.refused(&format!("{teams} --column score=Tulo"), &["no column is headed", "\"Tulos\""]);
    let summary = sandbox.json(&format!("{teams} --column score=Tulos --column ignore=group"));
    assert_eq!(summary["unused_columns"], json!(["Tuomari", "group"]));
    assert_eq!(brief(&sandbox.json("match list"), &RESULT), "Owls 2 1 Jays");
    assert_eq!(sandbox.json("match list")[0]["group"], Value::Null);
}

#[test]
#[ignore = "needs the public data"]
fn the_workbooks_beside_the_public_data_are_read() {
    let sandbox = Sandbox::new();
    let added = &sandbox.json(&format!("import '{}'", data("../cases/colon-scores.xlsx")))["added"];
    assert_eq!([&added["matches"], &added["goals"]], [6, 11]);
    sandbox.ok(&format!("import '{}'", data("../cases/times.ods")));
    assert_eq!(brief(&sandbox.json("match list -t times"), &["kick_off"]), "00:00, 09:30, 14:10");
}
