//! Records and careers.

use std::process::Command;

use super::*;
use crate::support::Run;

fn top(sandbox: &Sandbox, args: &str, keys: &[&str]) -> String {
    brief(&sandbox.json(&format!("report records {args} --limit 1")), keys)
}

#[test]
fn each_record_says_what_the_data_cannot_tell() {
    let goal = |time, player| json!({"event": "score", "time": time, "player": player});
    let mut matches = vec![json!({
        "teams": {"home": "Ant", "away": "Bee"}, "date": "2031-05-01",
        "home_events": [goal("50", "Ada"), goal("60", "Ada"), goal("90+4", "Ada")],
        "away_events": [goal("2", "Bo"), goal("45+1", "Bo")],
    })];
    matches.extend(results("Ant 5-4 Cat, Bee 0-7 Cat, Ant 1-0 Dog"));
    (matches[1]["date"], matches[2]["date"]) = (json!("2031-05-02"), json!("2031-05-03"));
    let sandbox = cup(1, &matches);
    assert_eq!(top(&sandbox, "biggest-wins", &["team", "value"]), "Cat 7");
    assert_eq!(top(&sandbox, "biggest-wins --team Ant", &["value"]), "1, 1, 1");
    assert_eq!(top(&sandbox, "highest-scoring", &["home", "value"]), "Ant 9");
    assert_eq!(top(&sandbox, "hat-tricks", &["player", "value"]), "Ada 3");
    assert_eq!(top(&sandbox, "fastest", &["player", "value"]), "Bo 2");
    assert_eq!(top(&sandbox, "latest", &["value", "added"]), "90 4");
    assert_eq!(top(&sandbox, "comebacks", &["team", "value"]), "Ant 2");
    assert_eq!(top(&sandbox, "streaks", &["run", "team", "value"]), "wins Ant 2, unbeaten Ant 2");
    assert_eq!(top(&sandbox, "edition-scorers", &["player", "value"]), "Ada 3");
    assert_eq!(sandbox.json("report records").as_object().unwrap().len(), 8);
    let caveats = [
        "No scorer is recorded for 17 of 22 goals",
        "No minute is recorded for 17 of 22 goals",
        "not known for 1 win",
        "1 match with no date",
    ];
    assert_mentions(&sandbox.ok("report records").stdout, &caveats);

    let career = sandbox.json("player show ada");
    assert_eq!(brief(&json!([career]), &["player", "goals", "hat_tricks"]), "Ada 3 1");
    assert_mentions(&career["notes"].to_string(), &["Appearances", "6 of the team's 9 goals"]);
}

#[test]
#[ignore = "needs the public data"]
fn the_world_cup_has_these_records() {
    let sandbox = world_cups();
    assert_eq!(
        top(&sandbox, "edition-scorers", &["player", "value", "tournament"]),
        "Just Fontaine 13 wc-1958"
    );
    let game = ["home", "home_goals", "away_goals", "away", "value"];
    assert_eq!(top(&sandbox, "highest-scoring --men", &game), "Austria 7 5 Switzerland 12");
    assert_eq!(top(&sandbox, "highest-scoring", &game), "United States 13 0 Thailand 13");
    assert_eq!(
        top(&sandbox, "comebacks --men", &game),
        "Austria 7 5 Switzerland 3, Portugal 5 3 North Korea 3"
    );
    assert_eq!(
        brief(
            &sandbox.json("player show Fontaine")["tournaments"],
            &["tournament", "goals", "hat_tricks"]
        ),
        "wc-1958 13 2"
    );
    assert_eq!(brief(&sandbox.json("player show Pelé")["tournaments"], &["goals"]), "6, 1, 1, 4");
}

/// Each query gives the value of every record of its kind, from the published files as they are.
const QUERIES: [(&str, &str); 7] = [
    ("biggest-wins", "SELECT abs(hs - gs) AS v FROM played WHERE hs != gs"),
    ("highest-scoring", "SELECT hs + gs AS v FROM played"),
    (
        "hat-tricks",
        "SELECT count(*) AS v FROM goals WHERE NOT own AND scorer != 'NA' GROUP BY match, team, scorer HAVING v >= 3",
    ),
    ("fastest", "SELECT minute AS v FROM goals WHERE minute <= 44"),
    (
        "comebacks",
        "SELECT -min(lead) AS v FROM (SELECT match, sum(iif(team = winner, 1, -1)) OVER \
         (PARTITION BY match ORDER BY minute, row) AS lead FROM goals WHERE winner IS NOT NULL AND match IN \
         (SELECT match FROM goals GROUP BY match HAVING count(minute) = max(total))) GROUP BY match HAVING v > 1",
    ),
    (
        "streaks",
        "SELECT count(*) AS v FROM (SELECT team, lead, sum(lead <= 0) OVER (PARTITION BY team ORDER BY date, match) \
         AS run FROM sides) WHERE lead > 0 GROUP BY team, run HAVING v >= 12",
    ),
    (
        "edition-scorers",
        "SELECT count(*) AS v FROM goals WHERE NOT own AND tournament = 'FIFA World Cup' \
         GROUP BY substr(date, 1, 4), team, scorer HAVING v >= 3",
    ),
];

const VIEWS: &str = "
CREATE TABLE played AS SELECT rowid AS match, date, tournament, home_team, away_team, home_score + 0 AS hs,
    away_score + 0 AS gs FROM results WHERE home_score != 'NA'
    -- It was awarded, and so sets no record.
    AND (date, home_team) != ('2017-07-11', 'Honduras');
CREATE TABLE goals AS SELECT g.rowid AS row, match, date, tournament, team, scorer, own_goal = 'TRUE' AS own,
    nullif(minute, 'NA') + 0 AS minute, hs + gs AS total,
    CASE WHEN hs > gs THEN home_team WHEN gs > hs THEN away_team END AS winner
    FROM goalscorers g JOIN played USING (date, home_team, away_team);
CREATE VIEW sides AS SELECT match, date, home_team AS team, hs - gs AS lead FROM played
    UNION ALL SELECT match, date, away_team, gs - hs FROM played;";

#[test]
#[ignore = "needs the public data and the sqlite3 shell"]
fn records_agree_with_plain_sql() {
    let folder = data("international-results");
    let sandbox = Sandbox::after(&[&format!("import '{folder}'")]);
    let shell = |statements: &[&str]| {
        let run = Run::of(Command::new("sqlite3").arg(sandbox.path("flat.db")).args(statements));
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
        run.stdout
    };
    let [results, goals] = ["results", "goalscorers"]
        .map(|table| format!(".import --csv '{folder}/{table}.csv' {table}"));
    shell(&[&results, &goals, VIEWS]);
    for (kind, query) in QUERIES {
        let mut theirs: Vec<u64> =
            shell(&[query]).lines().map(|line| line.parse().unwrap()).collect();
        theirs.sort_unstable();
        let (least, most) = (theirs[0], theirs[theirs.len() - 1]);
        let scope = if kind == "edition-scorers" { "--competition wc" } else { "--successors" };
        let all = sandbox.json(&format!("report records {kind} {scope}"));
        let rows = all.as_array().unwrap().iter().filter(|row| row["run"] != "unbeaten");
        let mut ours: Vec<u64> = rows.map(|row| row["value"].as_u64().unwrap()).collect();
        ours.retain(|&value| value >= least && (kind != "fastest" || value <= most));
        ours.sort_unstable();
        assert!(ours == theirs, "{kind}: {} records here, and {} by SQL", ours.len(), theirs.len());
    }
}
