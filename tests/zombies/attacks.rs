use crate::{has_no_effect, has_no_effect_with, play, play_with, run};

fn armed(weapon: &str, zombie_at: &str) -> String {
    format!("2 4 1 0 0 Ana; {weapon} RightHand; Zed {zombie_at}; Yag 0 0")
}

#[test]
fn each_weapon_kills_at_its_own_distances_only() {
    let cells = [("0 0", 0), ("0 1", 1), ("2 0", 2), ("1 1", 2), ("1 2", 3), ("2 2", 4)];
    for (weapon, reach) in [
        ("BaseballBat", 0..=0),
        ("Katana", 0..=0),
        ("Knife", 0..=0),
        ("Machete", 0..=0),
        ("Handgun", 1..=1),
        ("Flamethrower", 1..=1),
        ("Molotov", 1..=2),
        ("Bow", 1..=3),
    ] {
        for (cell, steps) in cells {
            let (start, attack) = (armed(weapon, cell), format!("A Ana Zed {weapon} 1"));
            let expected = match reach.contains(&steps) {
                true => format!("2 5 1 0 0 Ana; {weapon} RightHand; Yag 0 0; {attack}; R"),
                false => format!("{start}; R"),
            };
            assert_eq!(play_with("--basic", &format!("{start}; {attack}")), expected);
        }
    }
}

#[test]
fn an_attack_out_of_reach_is_explained_and_wears_nothing() {
    let far = "the target is 1 step away, and must be in the same cell";
    has_no_effect(&armed("BaseballBat", "1 0"), "A Ana Zed BaseballBat 1", far);
    has_no_effect(&armed("Bow", "0 0"), "A Ana Zed Bow 1", "it cannot be used in the same cell");
    let far = "the target is 4 steps away, and it reaches 3";
    has_no_effect(&armed("Bow", "4 0"), "A Ana Zed Bow 1", far);
}

#[test]
fn the_duck_squeaks_within_a_step_and_harms_nobody() {
    for (cell, squeaks) in [("0 0", true), ("1 0", true), ("1 1", false)] {
        let start = format!("1 2 0 5 1; {}", armed("RubberDuck", cell));
        let run = run(&format!("{start}; A Ana Zed RubberDuck 1"), "");
        assert_eq!(run.stderr, if squeaks { "Squeak!\n" } else { "" });
        assert_eq!(run.stdout, crate::run(&start, "").stdout);
    }
}

#[test]
fn a_survivor_needs_a_weapon_in_a_hand() {
    let start = "2 0 2 0 0 Ana; Knife Backpack; Apple LeftHand; Zed 0 0; Katana 0 0";
    has_no_effect(start, "A Ana Zed Knife 1", "the Knife is in their Backpack, not a hand");
    has_no_effect(start, "A Ana Zed Katana 1", "they have no Katana");
    has_no_effect(start, "A Ana Zed Apple 1", "Apple is no weapon for a survivor");
    has_no_effect(start, "A Ana Zed Bite 1", "Bite is no weapon for a survivor");
}

#[test]
fn three_weapons_wear_out_hit_or_miss() {
    for (weapon, lasts) in [("BaseballBat", 1), ("Knife", 2), ("Katana", 3)] {
        let misses = format!("A Ana Zed {weapon} 0; ").repeat(lasts - 1);
        let start = format!("{}; {misses}", armed(weapon, "0 0"));
        assert_eq!(play(&start), format!("{start}R"));
        let spent = format!("{start}A Ana Zed {weapon} 1");
        assert_eq!(
            play(&spent),
            format!("2 5 0 0 0 Ana; Yag 0 0; {misses}A Ana Zed {weapon} 1; R")
        );
        has_no_effect(&spent, &format!("A Ana Yag {weapon} 1"), &format!("they have no {weapon}"));
    }
}

#[test]
fn a_miss_that_wears_nothing_has_no_effect() {
    has_no_effect(&armed("Machete", "0 0"), "A Ana Zed Machete 0", "it missed");
    has_no_effect_with("--basic", &armed("Knife", "0 0"), "A Ana Zed Knife 0", "it missed");
}

#[test]
fn wear_stays_with_a_weapon_that_changes_hands() {
    let log = play(
        "1 0 1 0 0 Ana; Knife LeftHand; 1 0 0 0 0 Bo; Zed 0 0; A Ana Zed Knife 0; \
         R Ana Knife Floor; P Bo Knife LeftHand; A Bo Zed Knife 0",
    );
    assert!(log.starts_with("1 0 0 0 0 Ana; 1 0 0 0 0 Bo; Zed 0 0; A Ana"), "{log}");
}

#[test]
fn a_bite_in_the_same_cell_costs_one_life() {
    let start = "2 0 0 1 1 Ana; Zed 1 1; Yag 1 2";
    assert_eq!(
        play(&format!("{start}; A Zed Ana Bite 1")),
        "1 0 0 1 1 Ana; Zed 1 1; Yag 1 2; A Zed Ana Bite 1; R"
    );
    has_no_effect(start, "A Zed Ana Bite 0", "it missed");
    has_no_effect(start, "A Zed Ana Knife 1", "zombies can only Bite");
    let far = "the target is 1 step away, and must be in the same cell";
    has_no_effect(start, "A Yag Ana Bite 1", far);
}

#[test]
fn nobody_attacks_their_own_side() {
    let start = "1 0 1 0 0 Ana; Knife LeftHand; 1 0 0 0 0 Bo; Zed 0 0; Yag 0 0";
    for attack in ["A Ana Bo Knife 1", "A Ana Ana Knife 1", "A Zed Yag Bite 1"] {
        has_no_effect(start, attack, "nobody attacks their own side");
    }
}

#[test]
fn a_dead_survivor_keeps_their_things_and_takes_no_part() {
    let start = "1 0 1 0 0 Ana; Knife LeftHand; 1 0 0 0 0 Bo; Zed 0 0; Bow 0 0; A Zed Ana Bite 1";
    assert_eq!(play(start), format!("0{}; R", &start[1..]));
    for step in [
        "M Ana Down",
        "P Ana Bow RightHand",
        "R Ana Knife Floor",
        "A Ana Zed Knife 1",
        "A Zed Ana Bite 1",
    ] {
        has_no_effect(start, step, "Ana is dead");
    }
    has_no_effect(start, "P Bo Knife LeftHand", "no Knife lies in their cell");
}

#[test]
fn a_dead_zombie_takes_no_part() {
    let start = format!("{}; A Ana Zed Knife 1", armed("Knife", "0 0"));
    for step in ["M Zed Down", "A Zed Ana Bite 1", "A Ana Zed Knife 1"] {
        has_no_effect(&start, step, "Zed is dead");
    }
}

#[test]
fn the_game_ends_with_the_last_of_either_side() {
    let start = "1 0 1 0 0 Ana; Machete LeftHand; Zed 0 0";
    let won = format!("{start}; A Ana Zed Machete 1");
    assert_eq!(play(&won), "1 1 1 0 0 Ana; Machete LeftHand; A Ana Zed Machete 1; W");
    has_no_effect(&won, "M Ana Down", "the game is over, as no zombie is left");
    let lost = format!("{start}; A Zed Ana Bite 1");
    assert_eq!(play(&lost), "0 0 1 0 0 Ana; Machete LeftHand; Zed 0 0; A Zed Ana Bite 1; L");
    has_no_effect(&lost, "M Zed Down", "the game is over, as no survivor is left");
}

#[test]
fn a_game_can_be_over_before_it_starts() {
    assert_eq!(play("1 0 0 0 0 Ana; M Ana Down"), "1 0 0 0 0 Ana; W");
    assert_eq!(play("0 0 0 0 0 Ana; Zed 0 0; M Zed Down"), "0 0 0 0 0 Ana; Zed 0 0; L");
}
