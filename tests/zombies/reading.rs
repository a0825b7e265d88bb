use crate::support::Sandbox;
use crate::{lines, run};

#[test]
fn each_wrong_count_is_a_warning_or_with_strict_an_error() {
    let scenario = "2 0 3 5 0; 1 0 2 0 0 Ana; Knife LeftHand; Zed 1 1; Bow 2 2; M Ana Down";
    let remarks = |level: &str| {
        [
            "1: this line says 2 survivors, but the file has 1",
            "1: this line says 0 zombies, but the file has 1",
            "1: this line says 3 items on the map, but the file has 1",
            "1: this line says 0 instructions, but the file has 1",
            "2: this line says Ana carries 2 items, but the file has 1",
        ]
        .map(|remark| format!("{level}: scenario.txt, line {remark}\n"))
        .concat()
    };
    let lenient = run(scenario, "");
    assert_eq!((lenient.code, lenient.stderr), (Some(0), remarks("warning")));
    let strict = run(scenario, "--strict");
    assert_eq!((strict.code, strict.stdout.as_str()), (Some(1), ""));
    assert!(strict.stderr.starts_with(&remarks("error")), "{}", strict.stderr);
}

#[test]
fn counts_that_fit_tell_zombies_from_items_that_are_no_weapons() {
    let header_of_log = |counts: &str| {
        let scenario = format!("1 {counts} 5 0; 1 0 0 0 0 Ana; Bow 0 0; Zed 1 1; Apple 2 2");
        run(&scenario, "").stdout.lines().next().unwrap().to_owned()
    };
    assert_eq!(header_of_log("1 2"), "1 1 2 5 0");
    for all_zombies in ["2 1", "1 1", "1 3", "3 0"] {
        assert_eq!(header_of_log(all_zombies), "1 2 1 5 0");
    }
}

#[test]
fn whoever_attacks_or_is_attacked_is_no_item_whatever_the_counts_say() {
    let start = "1 0 1 5 1; 1 0 1 0 0 Ana; Machete LeftHand; Zed 0 0";
    for (instruction, result) in [("A Ana Zed Machete 1", "W"), ("A Zed Ana Bite 1", "L")] {
        let log = run(&format!("{start}; {instruction}"), "").stdout;
        assert!(log.ends_with(&format!("{instruction}\n{result}\n")), "{log}");
    }
}

#[test]
fn an_item_that_is_told_to_move_stays_an_item() {
    let scenario = "1 1 1 3 2; 2 0 1 0 0 Ana; Machete LeftHand; Zed 0 0; Rock 1 1; M Rock Up; \
                    A Ana Zed Machete 1";
    assert!(run(scenario, "--strict").stdout.ends_with(&lines("Rock 1 1; A Ana Zed Machete 1; W")));
}

#[test]
fn an_item_cannot_repeat_the_name_of_a_character() {
    for name in ["Ana", "Zed"] {
        let run = run(&format!("1 1 1 3 0; 1 0 0 0 0 Ana; Zed 0 0; {name} 1 1"), "");
        assert!(run.code == Some(1) && run.stderr.contains("is already on line"), "{run:?}");
    }
}

#[test]
fn a_name_may_be_the_letter_of_an_instruction() {
    let scenario = "1 2 0 5 1; 1 0 1 0 0 A; R Backpack; M 1 1; P 2 2; M M Up";
    let log = "1 2 0 5 1; 1 0 1 0 0 A; R Backpack; M 1 0; P 2 2; M M Up; R";
    assert_eq!(run(scenario, "--strict").stdout, lines(log));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean =
        lines("1 1 1 5 2; 2 0 0 0 0 Zoë; Zed 1 0; Bow 0 0; P Zoë Bow LeftHand; A Zoë Zed Bow 1");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let sandbox = Sandbox::new();
    let log_of = |bytes: Vec<u8>| {
        sandbox.write("saved.txt", bytes);
        sandbox.zombies("saved.txt --strict").stdout
    };
    let expected = log_of(clean.clone().into());
    assert!(expected.ends_with("A Zoë Zed Bow 1\nW\n"));
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        format!("# A title\n\n{}", clean.replace('\n', "  # a remark\n \n")).into(),
        clean.replace(' ', " \t\u{a0}").into(),
        clean.trim_end().into(),
        clean.replace("Bow", "bow").replace("LeftHand", "LEFTHAND").replace("P ", "p ").into(),
        utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
        utf16(&clean, u16::to_be_bytes),
        clean.chars().map(|letter| letter as u8).collect(),
    ] {
        assert_eq!(log_of(saved), expected);
    }
}

#[track_caller]
fn is_refused(scenario: &str, line: usize, mention: &str) {
    let run = run(scenario, "");
    assert_eq!((run.code, run.stdout.as_str()), (Some(1), ""), "{scenario}");
    let placed = run.stderr.starts_with(&format!("error: scenario.txt, line {line}: "));
    assert!(placed && run.stderr.contains(mention), "{scenario}: {}", run.stderr);
    assert!(run.stderr.contains("\nhint: ") && !run.stderr.contains('\u{1b}'));
}

#[test]
fn a_malformed_line_is_refused_by_its_number() {
    let long = format!("{} 1 1", "z".repeat(201));
    for (last, mention) in [
        ("M Ana Sideways", "not a direction"),
        ("M Ana", "M NAME DIRECTION"),
        ("P Ana Bow Floor", "not a slot"),
        ("R Ana Bow Pocket", "not a destination"),
        ("A Ana Zed Bow 2", "1 for a hit"),
        ("A Ana Zed Bow", "A ATTACKER TARGET WEAPON HIT"),
        ("X Ana Up", "starts with M, P, R or A"),
        ("W", "result of a log"),
        ("1 0 0 0 0", "LIFE EXPERIENCE"),
        ("1 0 0", "LIFE EXPERIENCE"),
        ("-1 0 0 0 0 Bo", "life cannot be"),
        ("1 99999999999999999999 0 0 0 Bo", "experience cannot be"),
        ("Yag 1.5 1", "x cannot be"),
        ("Yag 1 one", "y cannot be"),
        ("Yag 5 0", "off the map"),
        ("Yag 0 -1", "off the map"),
        ("1 0 0 0 5 Bo", "off the map"),
        ("Ana 1 1", "already on line 2"),
        ("1 0 0 0 0 Ana", "already on line 2"),
        ("Knife 1 1", "already on line 3"),
        ("Knife Backpack", "already on line 3"),
        ("Bow LeftHand", "LeftHand is already full"),
        ("Bow Floor", "not a slot"),
        ("Ya\u{1b}[2Jg 1 1", "hidden character"),
        ("Yag\0 1 1", "not plain text"),
        (&long, "at most 200"),
    ] {
        is_refused(
            &format!("1 0 0 5 0; 1 0 1 0 0 Ana; Knife LeftHand; # next; ; {last}"),
            6,
            mention,
        );
    }
}

#[test]
fn a_line_in_the_wrong_place_is_refused() {
    is_refused("# nothing", 1, "empty");
    is_refused("; 1 0 0 0 0 Ana", 2, "expected five numbers");
    is_refused("0 0 0 0 0", 1, "side is 0");
    is_refused("1 1 0 5 0; 1 0 1 0 0 Ana; Zed 1 1; Bow LeftHand", 4, "under its survivor");
    is_refused("1 1 0 5 1; 1 0 0 0 0 Ana; M Ana Up; Zed 1 1", 4, "above line 3");
    is_refused("1 1 0 5 0; Zed 1 1; 1 0 0 0 0 Zed", 3, "already on line 2");
    let four = "Bow Backpack; Knife Backpack; Katana Backpack; Rope Backpack";
    is_refused(&format!("1 0 0 5 0; 1 0 4 0 0 Ana; {four}"), 6, "Backpack is already full");
}

#[test]
fn a_file_that_is_missing_or_too_large_is_refused() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge.txt")).unwrap().set_len(300 << 20).unwrap();
    for (file, mention) in [("absent.txt", "cannot be read"), ("huge.txt", "256 MiB")] {
        let run = sandbox.zombies(file);
        assert!(run.code == Some(1) && run.stderr.contains(mention), "{run:#?}");
    }
}
