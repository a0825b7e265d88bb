use super::rules::{Candidate, Rule};
use super::{History, Holdings, Overlap, Pairs, pair};
use crate::formats::{Draft, Entry, Format};
use crate::import::held::{KnownMatch, Sources};
use crate::model::*;

const THIS: i64 = 1;
const SAME_FORMAT: i64 = 2;
const OTHER_FORMAT: i64 = 3;
const GOALS: i64 = 4;
/// A file of the same name as this one, in another folder.
const COPY: i64 = 5;
const TYPED: i64 = 0;
const DRAWN: i64 = 9;

/// `A 1-0 B d5 t9 n7 @final`: on day 5 at 9:00, as number 7. `v` is no score, and `?x` is a slot.
fn game(text: &str) -> Match {
    let words: Vec<&str> = text.split(' ').collect();
    let mut game = Match { score: words[1].parse().ok(), ..Match::default() };
    game.status = if game.score.is_some() { Status::Finished } else { Status::Scheduled };
    for (side, name) in Side::BOTH.into_iter().zip([words[0], words[2]]) {
        match name.strip_prefix('?') {
            Some(slot) => game.placeholders[side] = Some(Name::known(slot)),
            None => game.teams[side] = Name::known(name),
        }
    }
    for word in &words[3..] {
        match word.split_at(1) {
            ("d", day) => game.date = Date::from_yo_opt(2026, day.parse().unwrap()),
            ("t", hour) => game.listing.kick_off = format!("{hour}:00").parse().ok(),
            ("n", number) => game.listing.number = number.parse().ok(),
            ("@", stage) => game.phase.stage = Some(Name::known(stage)),
            ("%", group) => game.phase = Phase::new(None, Some(Name::known(group))),
            ("p", _) => game.status = Status::Postponed,
            _ => game.status = Status::InPlay,
        }
    }
    game
}

fn hold((row, &(source, text)): (u32, &(i64, &str))) -> KnownMatch {
    // A goals table claims no score, and its match is given one.
    let stored = game(&text.replace(" v ", if source == GOALS { " 1-0 " } else { " v " }));
    let typed = [TYPED, DRAWN].contains(&source);
    let claim = Claim { from: SourceRow { source, row }, game: game(text) };
    let game = Match { id: MatchId(i64::from(row) + 1), ..stored };
    KnownMatch {
        stored: Some(StoredMatch { tournament: TournamentId(1), sole_source: None, game }),
        claims: if typed { vec![] } else { vec![claim] },
        typed,
        is_drawn: source == DRAWN,
        ..KnownMatch::default()
    }
}

fn sources(format: Format) -> Sources {
    let formats = [
        (THIS, format),
        (SAME_FORMAT, format),
        (COPY, format),
        (OTHER_FORMAT, Format::Fjelstul),
        (GOALS, Format::GoalsTable),
    ];
    let names = [(THIS, "results"), (COPY, "results"), (SAME_FORMAT, "other")]
        .map(|(id, name)| (id, name.to_owned()));
    Sources {
        current: THIS,
        formats: formats.into_iter().collect(),
        names: names.into_iter().collect(),
        ..Sources::default()
    }
}

fn draft(rows: &[&str]) -> Draft {
    Draft {
        matches: rows.iter().map(|text| Entry::new(1, game(text))).collect(),
        ..Draft::default()
    }
}

fn pairs_with(sources: &Sources, held: &[(i64, &str)], rows: &[&str]) -> Pairs {
    pair(&draft(rows), &mut (0..).zip(held).map(hold).collect(), sources, &mut |_| vec![])
}

/// What a results table makes of the matches of one source: the index of each row's match or `+`,
/// with `?` for a possible double, and then what is removed and kept.
fn outcome(source: i64, held: &str, rows: &str) -> String {
    let held: Vec<(i64, &str)> = held.split(", ").map(|text| (source, text)).collect();
    let pairs =
        pairs_with(&sources(Format::ResultsTable), &held, &rows.split(", ").collect::<Vec<_>>());
    let row = |(row, partner): (usize, &Option<usize>)| match partner {
        Some(index) => index.to_string(),
        None if pairs.doubles.iter().any(|double| double.row == row) => "?".into(),
        None => "+".into(),
    };
    let rows = pairs.partners.iter().enumerate().map(row);
    let gone = pairs.withdrawn.iter().map(|index| format!("removes{index}"));
    let kept = pairs.kept.iter().map(|index| format!("keeps{index}"));
    rows.chain(gone).chain(kept).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(cases: &[(i64, &str, &str, &str)]) {
    for &(source, held, rows, expected) in cases {
        assert_eq!(outcome(source, held, rows), expected, "{held} of source {source}, then {rows}");
    }
}

#[test]
fn the_same_teams_on_the_same_day_are_one_match_unless_stage_or_kick_off_says_otherwise() {
    check(&[
        (THIS, "A 1-0 B d5", "B 0-1 A d5", "0"),
        (THIS, "A 1-0 B d5", "A 2-0 B d5", "0"),
        (OTHER_FORMAT, "A 1-0 B d5 t9 @one", "A 2-0 B d5 t15 @two", "0"),
        (SAME_FORMAT, "A 1-0 B d5 @one", "A 2-0 B d5 @two", "+"),
        (SAME_FORMAT, "A 1-0 B d5 t9", "A 1-0 B d5 t15", "?"),
        (THIS, "A 1-0 B d5 t9", "A 2-2 B d5 t15", "? keeps0"),
        (DRAWN, "A 1-0 B d5 t9", "A 1-0 B d5 t10", "0"),
        (DRAWN, "A 1-0 B d5 %A, B v A d5 @final", "A 0-2 B d5 @final", "1"),
        (DRAWN, "A 1-0 B d5 %A, B v A d5 @final", "A 0-2 B d5", "1"),
        (DRAWN, "A 1-0 B d5 %A, B v A d5 @final", "A 0-2 B d5 %A", "0"),
    ]);
}

#[test]
fn different_results_on_different_days_are_different_matches() {
    check(&[
        (TYPED, "A 2-0 B d5", "B 4-1 A d6", "+"),
        (OTHER_FORMAT, "A 1-0 B d5", "A 2-0 B d6", "?"),
        (OTHER_FORMAT, "A 1-0 B d5", "A 1-0 B d6", "0"),
        (OTHER_FORMAT, "A 1-0 B d5", "A 1-0 B d7", "?"),
        (SAME_FORMAT, "A 1-0 B d5", "A 1-0 B d6", "?"),
        (THIS, "A 1-0 B d5", "A 2-0 B d12", "+ keeps0"),
        (THIS, "A 1-0 B d5", "A 1-0 B d12", "? keeps0"),
        (THIS, "A 1-0 B d5 n1", "A 2-0 B d12 n1", "+ keeps0"),
    ]);
}

#[test]
fn an_undated_result_is_taken_for_a_stored_one_only_where_something_vouches_for_it() {
    check(&[
        (TYPED, "A 1-0 B", "A 1-0 B", "?"),
        (DRAWN, "A 1-0 B, B v A", "A 1-0 B", "0"),
        (SAME_FORMAT, "A 1-0 B", "A 1-0 B", "?"),
        (COPY, "A 1-0 B", "A 1-0 B", "0"),
        (
            SAME_FORMAT,
            "A 1-0 B, C 2-0 D",
            "A 1-0 B, C 2-0 D, E 0-0 F, A 1-1 C, B 1-1 D",
            "0 1 + + +",
        ),
        (THIS, "A 1-0 B", "A 2-0 B", "0"),
        (THIS, "A 1-0 B, C 2-0 D", "A 0-3 B, C 1-1 D", "? ? keeps0 keeps1"),
    ]);
}

#[test]
fn a_result_fills_the_fixture_that_waits_for_it() {
    check(&[
        (DRAWN, "A v B d5, B v A d90", "A 2-0 B d9", "0"),
        (DRAWN, "A v B d5, B v A d90", "B 2-0 A", "1"),
        (DRAWN, "A v B d5, A v B d90", "A 2-0 B d94", "1"),
        (TYPED, "A v B", "B 1-0 A", "0"),
        (TYPED, "A v B d5 postponed", "A 2-0 B d55", "0"),
        (TYPED, "A v B d200", "A 2-0 B d5", "?"),
        (TYPED, "A 1-0 B, B v A", "A 1-0 B", "?"),
        (GOALS, "A v B", "A 1-0 B d5", "0"),
        (DRAWN, "A v B d5", "A v B d40", "0"),
        (SAME_FORMAT, "A v B d5, C v D d5", "A v B d40", "?"),
    ]);
}

#[test]
fn a_row_takes_the_open_match_of_its_stage() {
    check(&[
        (
            THIS,
            "?1A v ?2B d5 @semi, ?1B v ?2A d5 @semi",
            "?1B v ?2A d9 @semi, ?1A v ?2B d9 @semi",
            "1 0",
        ),
        (DRAWN, "?1A v ?2B d5 t9 @semi, ?1B v ?2A d5 t11 @semi", "A 1-0 B d5 t11 @semi", "1"),
        (DRAWN, "?1A v ?2B d5 @semi", "A 1-0 B d9 @semi", "+"),
        (DRAWN, "?1A v ?2B d5 @final", "A 1-0 B d9 @final", "0"),
        (THIS, "?1A v ?2B d5 @semi", "A 1-0 B d9 @semi", "0"),
        (THIS, "C v ?2B d5 @semi", "A 1-0 B d5 @semi", "+ keeps0"),
    ]);
}

#[test]
fn the_rows_before_fill_the_slots_of_a_later_row() {
    let mut held: Holdings =
        (0..).zip(&[(DRAWN, "A v B d5 %A"), (DRAWN, "?1A v ?2A d5 @final")]).map(hold).collect();
    let mut advance = |results: &[(&Match, &Match)]| {
        results.iter().map(|_| Match { id: MatchId(2), ..game("A v B d5 @final") }).collect()
    };
    let rows = draft(&["A 1-0 B d5", "B 3-0 A d5"]);
    assert_eq!(
        pair(&rows, &mut held, &sources(Format::ResultsTable), &mut advance).partners,
        [Some(0), Some(1)]
    );
}

#[test]
fn a_new_version_corrects_its_rows_and_removes_what_it_drops_from_among_the_others() {
    let three = "A 1-0 B d1, C 1-0 D d8, E 1-0 F d15";
    check(&[
        (THIS, three, "A 1-0 B d1, C 3-3 D d30, E 1-0 F d15", "0 1 2"),
        (THIS, three, "A 3-3 B d2, C 1-0 D d8, E 1-0 F d15", "0 1 2"),
        (THIS, three, "A 1-0 B d101, C 1-0 D d108, E 1-0 F d115", "0 1 2"),
        (THIS, three, "A 1-0 B d1, E 1-0 F d15", "0 2 removes1"),
        (THIS, three, "A 1-0 B d1, C 1-0 D d8", "0 1 removes2"),
        (COPY, three, "A 1-0 B d1, E 1-0 F d15", "0 2 removes1"),
        (SAME_FORMAT, three, "A 1-0 B d1, C 1-0 D d9, E 1-0 F d15", "0 1 2"),
    ]);
}

#[test]
fn a_file_that_has_moved_on_or_is_an_extract_removes_nothing() {
    let three = "A 1-0 B d1, C 1-0 D d8, E 1-0 F d15";
    check(&[
        (THIS, three, "A 0-0 C d22", "+ keeps0 keeps1 keeps2"),
        (THIS, three, "C 1-0 D d8, E 1-0 F d15, A 2-2 B d22", "1 2 + keeps0"),
        (THIS, three, "A 2-2 B d22, E 1-0 F d15, C 1-0 D d8", "+ 2 1 keeps0"),
        (THIS, three, "A 1-0 B d1", "0 keeps1 keeps2"),
        (SAME_FORMAT, three, "A 1-0 B d1, C 1-0 D d8", "0 1 keeps2"),
        (THIS, "A 1-0 B, C 1-0 D", "C 1-0 D, A 2-2 B", "1 ? keeps0"),
        (THIS, "C 1-0 D, A 1-0 B", "E 0-0 F, C 1-0 D", "+ 0 keeps1"),
        (THIS, "E 1-0 F, C 1-0 D, A 1-0 B", "C 1-0 D, A 2-2 B, E 0-0 C", "1 2 + keeps0"),
        (THIS, "E 1-0 F, C 1-0 D, A 1-0 B", "C 1-0 D, E 0-0 C, A 2-2 B", "1 + ? keeps0 keeps2"),
        (
            THIS,
            "C 1-0 D, E 1-0 F, A 1-0 B, G 1-0 H",
            "G 1-0 H, C 1-0 D, A 2-2 B",
            "3 0 ? keeps1 keeps2",
        ),
    ]);
    let sync = Sources { is_sync: true, ..sources(Format::ResultsTable) };
    assert_eq!(
        pairs_with(&sync, &[(THIS, "A 1-0 B d1"), (SAME_FORMAT, "C 1-0 D d1")], &["E 0-0 F d9"])
            .withdrawn,
        [0]
    );
}

#[test]
fn without_dates_a_row_that_may_be_the_return_match_replaces_nothing() {
    let three = "A 0-0 B, C 1-0 D, E 1-0 F";
    check(&[
        (THIS, three, "C 1-0 D, E 1-0 F, B 0-0 A", "1 2 ? keeps0"),
        (THIS, three, "B 0-0 A, C 1-0 D, E 1-0 F", "? 1 2 keeps0"),
        (THIS, three, "A 0-0 B, D 0-1 C, E 1-0 F", "0 1 2"),
        // The file was sorted anew, so the row that is gone may have been its earliest.
        (THIS, three, "E 1-0 F, A 0-0 B, G 2-2 H", "2 0 + keeps1"),
    ]);
}

#[test]
fn undated_goals_go_to_the_only_meeting_or_to_the_one_in_play() {
    let goals = |held: &[(i64, &str)]| {
        pairs_with(&sources(Format::GoalsTable), held, &["A v B"]).partners[0]
    };
    assert_eq!(goals(&[(TYPED, "A 1-0 B d5")]), Some(0));
    assert_eq!(goals(&[(TYPED, "A 1-0 B d5"), (TYPED, "B 0-0 A d9 live")]), Some(1));
    assert_eq!(goals(&[(TYPED, "A 1-0 B d5"), (TYPED, "B 0-0 A d9")]), None);
}

#[test]
fn whatever_a_rule_allows_is_on_a_shelf_that_it_looks_at() {
    let mut games = Vec::new();
    for result in ["A v B", "B v A", "A 1-0 B", "B 0-1 A", "A 2-2 B", "?1A v B"] {
        for day in ["", " d4", " d5", " d20"] {
            games.extend(["", " postponed", " n1"].map(|state| format!("{result}{day}{state}")));
        }
    }
    let (sources, overlap, mut unused) =
        (&sources(Format::ResultsTable), Overlap::default(), Rule::IN_ORDER.to_vec());
    for (source, text) in [THIS, OTHER_FORMAT, DRAWN]
        .iter()
        .flat_map(|source| games.iter().map(move |text| (*source, text)))
    {
        let all: &Holdings = &[hold((0, &(source, text)))].into_iter().collect();
        for entry in &draft(&games.iter().map(String::as_str).collect::<Vec<_>>()).matches {
            let history = &History::of(std::slice::from_ref(entry), all, sources);
            let it = Candidate {
                entry,
                row: 0,
                held: &all.all()[0],
                all,
                sources,
                history,
                is_export: false,
                overlap: Some(&overlap),
            };
            for rule in Rule::IN_ORDER.into_iter().filter(|rule| rule.allows(&it)) {
                let is_found = rule.shelves(entry).any(|shelf| all.shelves.on(shelf) == [0]);
                assert!(is_found, "{rule:?} of {text} and {entry:?}");
                unused.retain(|other| *other != rule);
            }
        }
    }
    assert_eq!(unused, []);
}

#[test]
fn half_of_a_file_is_an_extract_under_any_name() {
    let four = "A 1-0 B d1, C 1-0 D d8, E 1-0 F d15, G 1-0 H d22";
    check(&[
        (THIS, four, "A 1-0 B d1, G 1-0 H d22", "0 3 keeps1 keeps2"),
        (COPY, four, "A 1-0 B d1, G 1-0 H d22", "0 3"),
        (SAME_FORMAT, four, "A 1-0 B d1, G 1-0 H d22", "0 3"),
    ]);
}

#[test]
fn a_file_that_shares_no_result_brings_return_matches_and_corrects_nothing() {
    let morning = "A 1-0 B d5, C 2-2 D d5";
    check(&[
        (THIS, morning, "B 3-0 A d5, D 1-0 C d5", "? ? keeps0 keeps1"),
        (THIS, morning, "B 3-0 A d6, D 2-2 C d6", "+ ? keeps0 keeps1"),
        (THIS, morning, "B 3-0 A d5, C 2-2 D d5", "0 1"),
    ]);
}

#[test]
fn a_row_fills_a_waiting_final_unless_its_file_is_plainly_the_group_matches_again() {
    let partners = |final_day: &str, rows: &[&str]| {
        let waiting = format!("B v A @final{final_day}");
        let held =
            [(THIS, "A 1-0 B d5"), (THIS, "A 1-0 C d5"), (THIS, "B 1-0 C d5"), (DRAWN, &waiting)];
        pairs_with(&sources(Format::ResultsTable), &held, rows).partners[0]
    };
    for day in ["", " d5"] {
        assert_eq!(partners(day, &["A 0-2 B d5"]), Some(3), "final on{day}");
        assert_eq!(partners(day, &["A 0-2 B d5", "A 1-0 C d5", "B 1-0 C d5"]), Some(0));
    }
    assert_eq!(partners(" d6", &["A 0-2 B d5"]), Some(0));
}

#[test]
fn an_undated_correction_does_not_fill_the_return_fixture() {
    check(&[
        (DRAWN, "A 1-0 B, B v A", "A 2-0 B", "?"),
        (DRAWN, "A 1-0 B, B v A @final", "A 2-0 B", "1"),
    ]);
}

#[test]
fn a_sheet_with_the_newest_row_on_top_keeps_its_final_apart_from_its_group_match() {
    let programme = ["A v B t9 %A", "A v C t10 %A", "B v C t11 %A", "?1A v ?2A t12 @final"];
    let mut held: Holdings = (0..).zip(&programme.map(|text| (DRAWN, text))).map(hold).collect();
    let mut advance =
        |_: &[(&Match, &Match)]| vec![Match { id: MatchId(4), ..game("A v B @final") }];
    let rows = draft(&["A 0-2 B", "B 1-0 C", "A 1-0 C", "A 1-0 B"]);
    let pairs = pair(&rows, &mut held, &sources(Format::ResultsTable), &mut advance);
    assert_eq!(pairs.partners, [3, 2, 1, 0].map(Some));
}

#[test]
fn a_row_that_is_pasted_twice_is_found() {
    let repeats = |rows: &[&str]| super::repeated_rows(&draft(rows).matches);
    assert_eq!(repeats(&["A 1-0 B d5", "C 1-0 D d5", "A 1-0 B d5"]), [(2, 0)]);
    assert_eq!(repeats(&["A 1-0 B", "A 1-0 B", "C 1-0 D", "A 1-0 B"]), [(1, 0)]);
    assert_eq!(
        repeats(&["A 1-0 B d5 t9", "A 1-0 B d5 t15", "A 1-0 B d6 t15", "A 0-1 B d6 t15"]),
        []
    );
}
