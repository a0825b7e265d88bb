use crate::support::{Sandbox, brief};
use crate::{game, matches, play_on, play_out, teams};

#[test]
fn fourteen_teams_go_from_the_draw_to_the_final_through_a_withdrawal_a_double_forfeit_and_a_delay()
{
    let cup = Sandbox::after(&[
        "tournament add cup --rules youth-cup",
        &format!(
            "tournament draw cup --teams {} --groups 4 --advance 2 --third-place --plate",
            teams(14)
        ),
        "tournament plan cup --start '2026-06-13 09:30' --pitches 3 --halves 2x12 --gap 5 --rest 20",
    ]);
    let planned = matches(&cup);
    assert_eq!(planned.len(), 31);
    assert!(planned[30]["kick_off"].as_str() <= Some("15:50"));

    play_on(&cup, |game| game["round"] == 1);
    cup.ok("tournament withdraw cup D --results void");
    let (played, final_at) = (game(&cup, 1), game(&cup, 26)["kick_off"].clone());
    cup.ok("tournament plan cup --delay 60");
    assert_eq!(game(&cup, 1), played);
    let hour = |time: &serde_json::Value| time.as_str().unwrap()[..2].parse::<u8>().unwrap();
    assert_eq!(hour(&game(&cup, 26)["kick_off"]), hour(&final_at) + 1);

    play_on(&cup, |game| !game["group"].is_null());
    let group = &cup.json("report standings --group D")["tables"][0]["rows"];
    assert_eq!(
        brief(group, &["team", "played", "advances"]),
        "E 2 true, L 2 true, M 2 false, D 0 false"
    );
    let quarter_finals = cup.json("match list --stage quarter-finals");
    let mut ties: Vec<String> =
        brief(&quarter_finals, &["home", "away"]).split(", ").map(Into::into).collect();
    ties.sort();
    assert_eq!(ties, ["A F", "B L", "C H", "E G"]);

    // A and F both stay away, so the winner of the next tie has no semi-final to play.
    cup.ok("match forfeit 19 --by both");
    let overview = play_out(&cup);
    assert_eq!(brief(&overview["titles"], &["name", "winner"]), "cup B, Plate I");
    assert_eq!([&game(&cup, 23)["status"], &game(&cup, 23)["winner"]], ["cancelled", "E"]);
    assert_eq!(game(&cup, 25)["winner"], "C");
    assert!(matches(&cup).iter().all(|game| game["status"] != "scheduled"));
    cup.ok("check");

    let copy = Sandbox::new();
    copy.write("cup.json", cup.ok("export").stdout);
    copy.ok("import cup.json");
    for report in ["match list", "report standings", "report bracket", "export"] {
        assert_eq!(copy.json(report), cup.json(report), "{report}");
    }
    assert_eq!(copy.json("import cup.json")["updated"], 0);
}
