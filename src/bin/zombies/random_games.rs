//! What must hold after any game.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::game::{Ending, Rules, play};
use crate::parse::parse;
use crate::print;
use crate::world::{Direction, Slot, Weapon, World};

const SURVIVORS: &[&str] = &["Ana", "Bo"];
const ZOMBIES: &[&str] = &["Creak", "Drool", "Eek"];
const SLOTS: [&str; 5] = ["LeftHand", "RightHand", "Backpack", "Backpack", "Backpack"];

fn items() -> Vec<&'static str> {
    Weapon::ALL.iter().map(|weapon| weapon.as_str()).chain(["Apple", "Rope"]).collect()
}

/// Mostly by and upon those who can, so that many take effect.
fn instruction() -> impl Strategy<Value = String> {
    let anyone = || select([SURVIVORS, ZOMBIES, &["Nobody"]].concat());
    let (survivor, zombie, item) = (|| select(SURVIVORS), || select(ZOMBIES), || select(items()));
    let place = select([&SLOTS[..3], &["Floor"]].concat());
    prop_oneof![
        3 => (anyone(), select(Direction::ALL)).prop_map(|(who, to)| format!("M {who} {to}")),
        6 => (survivor(), item(), select(Slot::ALL)).prop_map(|(a, b, c)| format!("P {a} {b} {c}")),
        4 => (survivor(), item(), place).prop_map(|(a, b, c)| format!("R {a} {b} {c}")),
        4 => (survivor(), anyone(), item(), 0..2).prop_map(|(a, b, c, d)| format!("A {a} {b} {c} {d}")),
        1 => (zombie(), anyone(), 0..2).prop_map(|(a, b, hit)| format!("A {a} {b} Bite {hit}")),
    ]
}

prop_compose! {
    fn scenario()(
        side in 1..4u64,
        spots in prop::collection::vec((0..6u64, 0..6u64), 16),
        lives_and_loads in [(1..4, 0..=5usize), (0..4, 0..=5usize)],
        mut items in Just(items()).prop_shuffle(),
        instructions in prop::collection::vec(instruction(), 0..150),
    ) -> String {
        let mut spots = spots.iter().map(|(x, y)| format!("{} {}", x % side, y % side));
        let mut lines = Vec::new();
        for (name, (life, load)) in SURVIVORS.iter().zip(lives_and_loads) {
            lines.push(format!("{life} 0 {load} {} {name}", spots.next().unwrap()));
            lines.extend(items.drain(..load).zip(SLOTS).map(|(item, slot)| format!("{item} {slot}")));
        }
        lines.extend(ZOMBIES.iter().chain(&items).zip(spots).map(|(name, at)| format!("{name} {at}")));
        let header = format!("2 3 {} {side} {}", items.len(), instructions.len());
        [vec![header], lines, instructions].concat().join("\n")
    }
}

fn rules() -> impl Strategy<Value = Rules> {
    select(&[Rules::BASIC, Rules::FULL][..])
}

fn item_names<'a>(world: &World<'a>) -> Vec<&'a str> {
    let carried = world.survivors.iter().flat_map(|survivor| &survivor.equipment);
    let items = carried.map(|carried| carried.item).chain(world.items.iter().map(|l| l.item));
    items.map(|item| item.name).collect()
}

fn log(ending: &Ending) -> String {
    let mut log = Vec::new();
    print::log(&mut log, ending).unwrap();
    String::from_utf8(log).unwrap()
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(2222),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_world_stays_sound(text in scenario(), rules in rules()) {
        let (scenario, wrong_counts) = parse(&text).unwrap();
        prop_assert!(wrong_counts.is_empty());
        let world = play(scenario, rules).world;

        let mut cells: Vec<_> = world.survivors.iter().map(|survivor| survivor.at).collect();
        cells.extend(world.zombies.iter().map(|zombie| zombie.at));
        cells.extend(world.items.iter().map(|lying| lying.at));
        prop_assert!(cells.iter().all(|at| at.x.max(at.y) < world.map_side));
        for survivor in &world.survivors {
            let held = |slot| survivor.equipment.iter().filter(|item| item.slot == slot).count();
            prop_assert!(held(Slot::LeftHand) <= 1 && held(Slot::RightHand) <= 1);
            prop_assert!(held(Slot::Backpack) <= 3);
        }
        let left = item_names(&world);
        prop_assert_eq!(left.iter().collect::<HashSet<_>>().len(), left.len());
        for gone in items().into_iter().filter(|item| !left.contains(item)) {
            prop_assert!(rules.weapon_wear && ["BaseballBat", "Knife", "Katana"].contains(&gone));
        }
        let kills: u64 = world.survivors.iter().map(|survivor| survivor.experience).sum();
        prop_assert_eq!(kills as usize + world.zombies.len(), ZOMBIES.len());
    }

    #[test]
    fn the_logged_state_is_a_scenario_with_right_counts(text in scenario(), rules in rules()) {
        let mut ending = play(parse(&text).unwrap().0, rules);
        ending.kept.clear();
        let first = log(&ending);
        let (state, _result) = first.trim_end().rsplit_once('\n').unwrap();
        let (again, wrong_counts) = parse(state).unwrap();
        prop_assert!(wrong_counts.is_empty());
        prop_assert_eq!(&log(&play(again, rules)), &first);
    }

    #[test]
    fn the_kept_instructions_are_those_that_change_something(text in scenario(), rules in rules()) {
        let scenario = parse(&text).unwrap().0;
        let ending = play(scenario.clone(), rules);
        let after = |steps: usize| {
            let mut start = scenario.clone();
            start.instructions = ending.kept[..steps].to_vec();
            play(start, rules).world
        };
        let worlds: Vec<_> = (0..=ending.kept.len()).map(after).collect();
        prop_assert!(worlds.windows(2).all(|pair| pair[0] != pair[1]));
        prop_assert_eq!(worlds.last(), Some(&ending.world));
    }

    #[test]
    fn a_mangled_scenario_runs_or_names_a_line(
        text in scenario(),
        cuts in prop::collection::vec((0..400usize, 0..4usize, "[ \n#0-9MPRAé-]{0,3}|9{20}"), 1..4),
    ) {
        let mut letters: Vec<char> = text.chars().collect();
        for (at, length, insert) in cuts {
            let at = at % letters.len();
            letters.splice(at..letters.len().min(at + length), insert.chars());
        }
        let text = String::from_iter(letters);
        match parse(&text) {
            Ok((scenario, _)) => prop_assert!(log(&play(scenario, Rules::FULL)).ends_with('\n')),
            Err(problem) => prop_assert!(problem.line.is_some() && problem.hint.is_some()),
        }
    }
}
