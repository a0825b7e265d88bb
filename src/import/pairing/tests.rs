use super::passes::Candidate;
use super::passes::Pass::{self, *};
use super::shelves::Shelves;
use super::{Pairs, pair};
use crate::formats::{Draft, Entry, Format};
use crate::import::held::{Held, Sources};
use crate::model::*;

const THIS: i64 = 1;
const SAME_FORMAT: i64 = 2;
const OTHER_FORMAT: i64 = 3;
const GOALS: i64 = 4;
const DROPPED: i64 = -1;
const TYPED: i64 = 0;

/// `A 1-0 B d5 @final #pitch`; `v` is no score, `live` is in play, and `?x` is a slot.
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
            ("d", day) => game.date = Date::from_ymd_opt(2026, 1, day.parse().unwrap()),
            ("@", stage) => game.phase.stage = Some(Name::known(stage)),
            ("#", pitch) => game.listing.pitch = Some(Name::known(pitch)),
            ("p", _) => game.status = Status::Postponed,
            _ => game.status = Status::InPlay,
        }
    }
    game
}

fn hold((row, &(source, text)): (u32, &(i64, &str))) -> Held {
    Held {
        stored: Some(StoredMatch {
            tournament: TournamentId(1),
            sole_source: None,
            // A goals table claims no score, and its match is given one.
            game: game(&text.replace(" v ", if source == GOALS { " 1-0 " } else { " v " })),
        }),
        claims: match source {
            TYPED => vec![],
            _ => vec![Claim { from: SourceRow { source, row }, game: game(text) }],
        },
        baseline: None,
        typed: source == TYPED,
    }
}

fn sources(format: Format) -> Sources {
    let formats = [
        (THIS, format),
        (SAME_FORMAT, format),
        (DROPPED, format),
        (OTHER_FORMAT, Format::Fjelstul),
        (GOALS, Format::GoalsTable),
    ];

    Sources { current: THIS, has_moved: false, formats: formats.into_iter().collect() }
}

fn pairs(format: Format, is_export: bool, held: &[(i64, &str)], rows: &[&str]) -> Pairs {
    let mut draft = Draft {
        matches: rows.iter().map(|text| Entry { line: 1, game: game(text) }).collect(),
        ..Draft::default()
    };
    draft.header.own = is_export;
    pair(&draft, &(0..).zip(held).map(hold).collect(), &sources(format))
}

fn last_pass(pairs: &Pairs) -> Option<Pass> {
    pairs.partners.last()?.map(|partner| partner.by)
}

#[test]
fn a_result_is_paired_by_the_surest_pass_that_fits_or_by_none() {
    for (source, held, row, pass) in [
        (THIS, "A 1-0 B d5", "A 1-0 B d5", Some(Identical)),
        (THIS, "A 1-0 B d5", "B 0-1 A d5", Some(SameDayAndScore)),
        (THIS, "A 1-0 B d5", "A 2-0 B d5", Some(Unchanged)),
        (THIS, "A 1-0 B d5", "B 0-2 A d5", Some(SameDay)),
        (TYPED, "A v B d5 postponed", "A 2-0 B d25", Some(Rearranged)),
        (TYPED, "A v B d5", "A 2-0 B d25", None),
        (THIS, "A 1-0 B d5", "A 1-0 C d5", None),
        (THIS, "A 1-0 B", "A 1-0 B d8", Some(DateAdded)),
        (THIS, "A 1-0 B d5", "A 2-0 B d8", Some(DateCorrected)),
        (THIS, "A v B d5", "A 2-0 B d25", Some(DateCorrected)),
        (THIS, "A 1-0 B d5", "A 1-0 B d25", None),
        (THIS, "A 1-0 B d5", "A 2-0 B d9", None),
        (DROPPED, "A 1-0 B d5", "A 1-0 B d5", Some(Restored)),
        (OTHER_FORMAT, "A 1-0 B d5", "B 0-1 A d5", Some(OthersDayAndScore)),
        (OTHER_FORMAT, "A 1-0 B d5 @one", "A 2-0 B d5 @two", Some(OthersDay)),
        (SAME_FORMAT, "A 1-0 B d5 @one", "A 2-0 B d5 @two", None),
        (OTHER_FORMAT, "A 1-0 B d5", "A 1-0 B d6", Some(OthersNextDay)),
        (OTHER_FORMAT, "A 1-0 B d5", "A 1-0 B d7", None),
        (SAME_FORMAT, "A 1-0 B d5", "A 1-0 B d6", None),
        (THIS, "?1A v ?2B d5 @semi", "?1A v ?2B d5 @semi", Some(SameSlotsAndTime)),
        (THIS, "?1A v ?2B d5 @semi", "?1A v ?2B d9 @semi", Some(SameSlots)),
        (TYPED, "?1A v ?2B d5 @semi #north", "A 1-0 B d5 @semi #north", Some(NamedAtTimeAndPitch)),
        (TYPED, "?1A v ?2B @semi", "A 1-0 B d5 @semi", Some(NamedAtTime)),
        (TYPED, "?1A v ?2B d5 @semi", "A 1-0 B d9 @semi", None),
        (THIS, "?1A v ?2B d5 @semi", "A 1-0 B d9 @semi", Some(NamedInPlace)),
        (THIS, "?1A v ?2B d5 @semi", "A 1-0 B d5 @final", None),
        (THIS, "C v ?2B d5 @semi", "A 1-0 B d5 @semi", None),
        (TYPED, "A v B", "A 1-0 B d5", Some(Awaited)),
        (TYPED, "A v B", "B 1-0 A", Some(AwaitedAnyhow)),
        (GOALS, "A v B", "A 1-0 B d5", Some(AwaitedAnyhow)),
        (TYPED, "A 1-0 B", "A 1-0 B", None),
    ] {
        let found = pairs(Format::ResultsTable, false, &[(source, held)], &[row]);
        assert_eq!(last_pass(&found), pass, "{held} of source {source}, then {row}");
    }
}

#[test]
fn some_passes_rest_on_the_rest_of_the_file_or_on_its_kind() {
    let results =
        |held: &[(i64, &str)], rows: &[&str]| pairs(Format::ResultsTable, false, held, rows);
    let revised =
        results(&[(THIS, "C 1-1 D d1"), (THIS, "A 1-0 B d5")], &["C 1-1 D d1", "A 2-0 B d25"]);
    assert_eq!(last_pass(&revised), Some(Rewritten));
    let redated =
        results(&[(THIS, "C 1-1 D d1"), (THIS, "A 1-0 B d5")], &["C 1-1 D d21", "A 1-0 B d25"]);
    assert_eq!(last_pass(&redated), Some(Redated));
    let moved = results(&[(THIS, "?1A v ?2B d5 @semi")], &["C 1-1 D d1", "A 2-0 B d9 @semi"]);
    assert_eq!(last_pass(&moved), Some(NamedAndMoved));
    let export = pairs(Format::MatchFile, true, &[(TYPED, "A 1-0 B")], &["A 1-0 B"]);
    assert_eq!(last_pass(&export), Some(OwnExport));

    let goals =
        |held: &[(i64, &str)]| last_pass(&pairs(Format::GoalsTable, false, held, &["A v B"]));
    assert_eq!(goals(&[(TYPED, "A 1-0 B d5")]), Some(OnlyMeeting));
    assert_eq!(goals(&[(TYPED, "A 1-0 B d5"), (TYPED, "B 0-0 A d9 live")]), Some(InPlay));
    assert_eq!(goals(&[(TYPED, "A 1-0 B d5"), (TYPED, "B 0-0 A d9")]), None);
}

#[test]
fn a_corrected_file_withdraws_what_it_dropped_and_a_reused_one_keeps_it() {
    let held = [(THIS, "A 1-0 B d1"), (THIS, "C 1-0 D d2"), (OTHER_FORMAT, "E 1-0 F d3")];
    let corrected = pairs(Format::ResultsTable, false, &held, &["A 1-0 B d1"]);
    assert_eq!((corrected.withdrawn, corrected.kept), (vec![1], vec![]));
    let reused = pairs(Format::ResultsTable, false, &held, &["A 3-0 C d20"]);
    assert_eq!((reused.withdrawn, reused.kept), (vec![], vec![0, 1]));
}

#[test]
fn whatever_fits_a_row_is_on_a_shelf_that_its_pass_looks_at() {
    let mut games = Vec::new();
    for result in ["A v B", "B v A", "A 1-0 B", "B 0-1 A", "A 0-1 B", "A 2-2 B", "?1A v B"] {
        for day in ["", " d4", " d5", " d8", " d20"] {
            games.extend(["", " postponed", " live"].map(|state| format!("{result}{day}{state}")));
        }
    }
    let passes = [&Pass::SAME_ROW[..], &Pass::DATED, &Pass::SLOTS, &Pass::REVISED, &[OwnExport]];
    let passes = [&passes.concat()[..], &Pass::UNDATED_GOALS, &Pass::UNDATED_RESULTS].concat();
    let (sources, mut unused) = (&sources(Format::ResultsTable), passes.clone());
    let rows: Vec<Match> = games.iter().map(|text| game(text)).collect();
    for source in [THIS, OTHER_FORMAT, DROPPED, TYPED] {
        for text in &games {
            let (held, mut shelves) = (&hold((0, &(source, text))), Shelves::default());
            shelves.file(0, held);
            for (new, &pass) in rows.iter().flat_map(|row| passes.iter().map(move |p| (row, p))) {
                let it =
                    Candidate { new, row: 0, held, is_only: true, is_same_file: true, sources };
                if (held.has_teams_of(new) || Pass::SLOTS.contains(&pass)) && pass.fits(&it) {
                    let is_found =
                        pass.clues(new).iter().any(|clue| shelves.on(clue.shelf(new)) == [0]);
                    assert!(is_found, "{pass:?} of {text} and {new:?}");
                    assert!(source == THIS || !pass.is_among_own(), "{pass:?}");
                    unused.retain(|other| *other != pass);
                }
            }
        }
    }
    assert_eq!(unused, []);
}
