use crate::{has_no_effect, has_no_effect_with, play, play_with};

const FULL_PACK: &str = "Apple Backpack; Rope Backpack; Torch Backpack";

#[test]
fn an_item_in_the_same_cell_goes_to_the_slot_named() {
    for slot in ["LeftHand", "RightHand", "Backpack"] {
        assert_eq!(
            play(&format!("1 0 0 1 1 Ana; Zed 4 4; Bow 1 1; P Ana Bow {slot}")),
            format!("1 0 1 1 1 Ana; Bow {slot}; Zed 4 4; P Ana Bow {slot}; R")
        );
    }
}

#[test]
fn what_does_not_lie_in_the_cell_is_not_picked_up() {
    let start = "1 0 0 1 1 Ana; 1 0 1 1 1 Bo; Knife LeftHand; Zed 4 4; Bow 1 2";
    for item in ["Bow", "Knife", "Katana"] {
        let reason = format!("no {item} lies in their cell");
        has_no_effect(start, &format!("P Ana {item} LeftHand"), &reason);
    }
}

#[test]
fn the_backpack_takes_a_third_item_and_no_fourth() {
    let start = "1 0 2 0 0 Ana; Apple Backpack; Rope Backpack; Zed 4 4; Bow 0 0; Knife 0 0; \
                 P Ana Bow Backpack";
    assert!(play(start).starts_with("1 0 3 0 0 Ana; Apple Backpack; Rope Backpack; Bow Backpack"));
    has_no_effect(start, "P Ana Knife Backpack", "their Backpack is full");
}

#[test]
fn a_full_hand_empties_into_the_backpack_unless_that_is_full_or_the_rules_are_basic() {
    let (start, pick) = ("1 0 1 0 0 Ana; Knife LeftHand; Zed 4 4; Bow 0 0", "P Ana Bow LeftHand");
    assert_eq!(
        play(&format!("{start}; {pick}")),
        format!("1 0 2 0 0 Ana; Knife Backpack; Bow LeftHand; Zed 4 4; {pick}; R")
    );
    has_no_effect_with("--basic", start, pick, "their LeftHand is full");
    let laden = start.replace("LeftHand", &format!("LeftHand; {FULL_PACK}"));
    has_no_effect(&laden, pick, "their LeftHand and Backpack are both full");
}

#[test]
fn an_item_moves_to_any_slot_with_room() {
    for (from, to) in
        [("LeftHand", "RightHand"), ("RightHand", "Backpack"), ("Backpack", "LeftHand")]
    {
        assert_eq!(
            play_with("--basic", &format!("1 0 1 0 0 Ana; Bow {from}; Zed 4 4; R Ana Bow {to}")),
            format!("1 0 1 0 0 Ana; Bow {to}; Zed 4 4; R Ana Bow {to}; R")
        );
    }
}

#[test]
fn rearranging_needs_the_item_and_room_elsewhere() {
    let start = "1 0 3 0 0 Ana; Bow LeftHand; Knife RightHand; Rope Backpack; Zed 4 4; Katana 0 0";
    has_no_effect(start, "R Ana Bow RightHand", "their RightHand is full");
    has_no_effect(start, "R Ana Bow LeftHand", "it is already in their LeftHand");
    has_no_effect(start, "R Ana Rope Backpack", "it is already in their Backpack");
    has_no_effect(start, "R Ana Katana Backpack", "they have no Katana");
    let laden = format!("1 0 4 0 0 Ana; Bow LeftHand; {FULL_PACK}; Zed 4 4");
    has_no_effect(&laden, "R Ana Bow Backpack", "their Backpack is full");
}

#[test]
fn a_dropped_item_lies_beside_others_and_can_be_picked_up() {
    let start = "1 0 1 1 0 Ana; Bow Backpack; 1 0 0 1 0 Bo; Zed 4 4; Knife 1 0; R Ana Bow Floor";
    assert_eq!(
        play(start),
        "1 0 0 1 0 Ana; 1 0 0 1 0 Bo; Zed 4 4; Knife 1 0; Bow 1 0; R Ana Bow Floor; R"
    );
    let taken = play(&format!("{start}; P Bo Bow RightHand"));
    assert!(taken.contains("1 0 1 1 0 Bo; Bow RightHand; Zed 4 4; Knife 1 0; R Ana"), "{taken}");
}

#[test]
fn zombies_carry_nothing() {
    for step in ["P Zed Bow LeftHand", "R Zed Bow Floor"] {
        has_no_effect("1 0 0 0 0 Ana; Zed 4 4; Bow 4 4", step, "zombies carry nothing");
    }
}
