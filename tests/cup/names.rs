use crate::support::{Sandbox, brief};

fn goal(player: &str, team: &str, against: &str) -> String {
    format!("goal add --player '{player}' --team '{team}' --against '{against}' --minute 10")
}

#[test]
fn nations_answer_to_codes_spanish_names_and_former_names() {
    let cup = Sandbox::new();
    for pair in [
        "AR KSA",
        "Francia '  paises   BAJOS '",
        "'Países Bajos' arg",
        "Czechia Türkiye",
        "'Czech Republic' Turkey",
        "USA FRA",
        "'United States' 'saudi arabia'",
    ] {
        cup.ok(&format!("match add {pair}"));
    }
    let teams = brief(&cup.json("team list"), &["name"]);
    assert_eq!(teams.split(", ").count(), 7, "{teams}");
    assert!(teams.contains("France, Netherlands, Saudi Arabia"), "{teams}");
}

#[test]
fn a_near_miss_is_never_accepted() {
    let cup = Sandbox::after(&[&goal("Okocha", "Nigeria", "Spain")]);
    cup.refused("report goals --team Niger", &["no team", "Nigeria"]);
    assert_eq!(cup.json(&goal("Daouda", "Niger", "Spain"))["home"], "Niger");
}

#[test]
fn every_command_that_creates_names_refuses_a_typo_unless_it_is_new() {
    for (line, meant) in [
        ("goal add --player X --team Tigres --against Bears --minute 5", "Tigers"),
        ("goal add --player Gonzales --team Tigers --against Bears --minute 5", "Gonzalez"),
        ("goal edit 1 --player Gonzales", "Gonzalez"),
        ("card add --player Gonzales --team Tigers --against Bears --minute 5", "Gonzalez"),
        ("save add --team Tigres --against Bears --minute 5", "Tigers"),
        ("match add Tigres Bears", "Tigers"),
        ("tournament schedule my-cup --teams Tigres,Bears", "Tigers"),
        ("team add Tigres", "Tigers"),
        ("player add Gonzales --team Tigers", "Gonzalez"),
        ("fan add Bea --team Tigres", "Tigers"),
        ("fan follow Ana Gonzales", "Gonzalez"),
        ("fan import fans.csv", "Tigers"),
    ] {
        let cup = Sandbox::after(&[
            &goal("Gonzalez", "Tigers", "Bears"),
            "fan add Ana --team Tigers --follows Gonzalez",
        ]);
        cup.write("fans.csv", "name,team\nBea,Tigres\n");
        cup.refused(line, &[meant, "--new"]);
        cup.ok(&format!("{line} --new"));
    }
}

#[test]
fn new_never_splits_a_known_player_in_silence() {
    let cup = Sandbox::after(&[&goal("Lionel Messi", "Tigers", "Bears")]);
    cup.notes(&format!("{} --new", goal("Messi", "Tigers", "Beers")), &["player merge"]);
    cup.ok("player merge '#2' '#1'");
    cup.ok(&format!("{} --new", goal("Messi", "Tigers", "Boars")));
    assert_eq!(cup.scorers(), "Lionel Messi 3");
}

#[test]
fn players_answer_to_whole_words_only() {
    let cup = Sandbox::after(&[
        "player add 'Julio Musimessi' --team AR",
        "player add 'Lionel Messi' --team AR",
    ]);
    assert_eq!(cup.json(&goal("messi", "AR", "FR"))["player"], "Lionel Messi");
}

#[test]
fn namesakes_are_listed_and_never_guessed_between() {
    let cup = Sandbox::after(&[
        &goal("Maxi Rodríguez", "A", "B"),
        "player add 'Guido Rodríguez' --team A",
    ]);
    let both = ["Maxi Rodríguez", "Guido Rodríguez"];
    cup.refused(&goal("rodriguez", "A", "B"), &both);
    cup.refused("fan add Ana --team A --follows Rodríguez", &both);
    cup.ok(&goal("guido", "A", "B"));

    cup.refused("player add 'Maxi Rodríguez' --team A", &["--new"]);
    cup.ok("player add 'Maxi Rodríguez' --team A --new");
    cup.refused(&goal("Maxi Rodríguez", "A", "B"), &["#1", "#3"]);
    cup.ok(&goal("#3", "A", "B"));
    assert_eq!(cup.scorers(), "Guido Rodríguez 1, Maxi Rodríguez 1, Maxi Rodríguez 1");
}

#[test]
fn namesakes_in_two_teams_need_the_team_unless_one_is_the_opponent() {
    let cup = Sandbox::after(&[&goal("Silva", "A", "B"), &goal("Silva", "B", "A"), "team add C"]);
    cup.refused("goal add --player Silva --against C --minute 5", &["several players", "--team"]);
    assert_eq!(cup.json("goal add --player Silva --against A --minute 5")["team"], "B");
}

#[test]
fn an_alias_means_one_team() {
    let cup = Sandbox::after(&["match add Lions Bears", "team alias Lions 'Los Leones'"]);
    assert_eq!(cup.json(&goal("X", "los leones", "Bears"))["team"], "Lions");
    cup.refused("team alias Bears 'Los Leones'", &["already means Lions"]);
    cup.refused("team add 'Los Leones'", &["already", "Lions"]);
    cup.refused("team add 'Los Leones' --new", &["already", "Lions"]);
}

#[test]
fn merged_teams_share_matches_players_deductions_and_fans() {
    let cup = Sandbox::after(&[
        "fan add Ana --team Lions --follows X",
        "fan add Bea --team Leones --follows X",
        &goal("X", "Lions", "Bears"),
        &goal("X", "Leones", "Wolves"),
        "tournament deduct my-cup --team Leones --points 1 --reason late",
    ]);
    cup.refused("team merge Bears Lions", &["play each other"]);
    cup.ok("team merge Leones Lions");
    assert_eq!(cup.table(&["team", "points"]), "Lions 5, Bears 0, Wolves 0");
    assert_eq!((cup.scorers(), cup.moods()), ("X 2".into(), "Ana 6, Bea 6".into()));
    assert_eq!(cup.json(&goal("X", "Leones", "Bears"))["fans_changed"], 2);
    assert_eq!(cup.json("check")["ok"], true);
}

#[test]
fn merged_and_renamed_players_keep_their_goals_followers_and_old_names() {
    let cup = Sandbox::after(&[
        "fan add Ana --team A --follows Leo",
        &goal("Leo", "A", "B"),
        &goal("Messi", "A", "B"),
    ]);
    assert_eq!(cup.happiness("Ana"), 3);
    cup.ok("player merge Leo Messi");
    assert_eq!(cup.moods(), "Ana 6");
    cup.ok("player edit Messi --name 'La Pulga'");
    cup.ok(&goal("Leo", "A", "B"));
    assert_eq!((cup.scorers(), cup.moods()), ("La Pulga 3".into(), "Ana 14".into()));
    cup.refused("player merge Leo Messi", &["both names mean La Pulga"]);
}

#[test]
fn another_teams_player_is_created_anew_with_a_warning() {
    for line in [
        &format!("{} --own-goal", goal("Mbappé", "AR", "FR")),
        "fan add Bea --team AR --follows Mbappé",
        "fan follow Ana Mbappé",
    ] {
        let cup = Sandbox::after(&[
            "player add 'Kylian Mbappé' --team FR",
            "fan add Ana --team AR --follows Messi",
        ]);
        cup.notes(line, &["France has a player Kylian Mbappé"]);
    }
}

#[test]
fn a_name_cannot_look_like_an_id() {
    let cup = Sandbox::after(&["player add X --team A"]);
    cup.refused("player add '#9' --team A", &["No. 9"]);
    cup.refused("player edit X --name '#9'", &["No. 9"]);
    cup.ok("player add 'No. 9' --team A");
}
