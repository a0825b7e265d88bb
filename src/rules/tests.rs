use super::*;
use crate::formats::match_file;
use crate::notice::{Gaps, Notice, Notices, Reading};
use crate::present::remedies::on_one_line;

fn parse(text: &str) -> crate::error::Result<RuleFile> {
    read("rules.json", text, &mut Notices::default())
}

/// Scores a match at 3/1/0 under `rules`. Also gives what was missing, as `distance 2`.
#[track_caller]
fn play(rules: &str, fields: &str, assume: Assume) -> (Scored, String) {
    let base = parse(builtin::named(builtin::STANDARD).unwrap().text).unwrap();
    let rules = Rules::default().with(&base).with(&parse(&format!("[{rules}]")).unwrap());
    let text = format!("{{teams: {{home: 'A', away: 'B'}}, {fields}}}").replace('\'', "\"");
    let draft = match_file::parse("match.json", &text, &mut Notices::default()).unwrap();
    let mut gaps = Gaps::default();
    let scored = rules.score(&draft.matches[0].game, Span::Table, assume, &mut gaps).unwrap();
    let missing =
        gaps.totals().into_iter().map(|(gap, _)| format!("{} {}", gap.missing, gap.count));
    (scored, missing.collect::<Vec<_>>().join(", "))
}

/// `goals points`, as `2-1 3-0`, then anything missing.
#[track_caller]
fn outcome(rules: &str, fields: &str) -> String {
    let (scored, missing) = play(&rules.replace('\'', "\""), fields, Assume::No);
    format!("{} {} {missing}", scored.goals, scored.points).trim_end().into()
}

fn home(event: &str, details: &[&str]) -> String {
    let events: Vec<_> = details.iter().map(|own| format!("{{event: '{event}', {own}}}")).collect();
    format!("home_events: [{}]", events.join(", "))
}

fn goals_at(times: &[&str]) -> String {
    let details: Vec<_> = times.iter().map(|time| format!("time: '{time}'")).collect();
    home("score", &details.iter().map(String::as_str).collect::<Vec<_>>())
}

fn factor(value: u8, condition: &str) -> String {
    format!(
        "{{name: 'f', type: 'particular', event: 'score', value_factor: 'x{value}', \
         condition: {{{condition}}}}}"
    )
}

fn bonus(kind: &str, event: &str, condition: &str) -> String {
    format!("{{type: '{kind}', event: '{event}', bonus_points: 1, condition: {{{condition}}}}}")
}

/// Whether a goal meets a condition; `None` if that is reported as unknown.
#[track_caller]
fn meets(condition: &str, goal: &str) -> Option<bool> {
    match outcome(&factor(2, condition), &home("score", &[goal])).as_str() {
        "2-0 3-0" => Some(true),
        "1-0 3-0" => Some(false),
        other => {
            assert!(other.starts_with("1-0 3-0 "), "an unknown triggered the rule: {other}");
            None
        }
    }
}

#[test]
fn time_conditions() {
    let times = ["0", "45", "45+2", "46", "75", "76", "90", "90+3", "90+4", "92", "105+1", "122"];
    for (condition, expected) in [
        ("after_time: '0'", &times[..]),
        ("after_time: '45'", &times[3..]),
        ("after_time: '75'", &times[5..]),
        ("after_time: '90'", &times[9..]),
        ("after_time: '45 +0'", &["45+2"]),
        ("after_time: '90 +0'", &["90+3", "90+4"]),
        ("after_time: '90 +3'", &["90+4"]),
        ("after_time: '120 +0'", &["122"]),
        ("after_time: ['45 +0', '105 +0']", &["45+2", "105+1"]),
        ("period: 'first_half'", &times[..3]),
        ("period: 'second_half'", &times[3..9]),
        ("period: 'extra_time'", &times[9..]),
        ("period: 'second_half', after_time: '75'", &times[5..9]),
    ] {
        let holds = |time: &&str| meets(condition, &format!("time: '{time}'")).unwrap();
        assert_eq!(times.into_iter().filter(holds).collect::<Vec<_>>(), expected, "{condition}");
    }
}

#[test]
fn conditions_on_a_goal_are_true_false_or_unknown() {
    let (yes, no, unknown) = (Some(true), Some(false), None);
    for (condition, goal, expected) in [
        ("distance: '+25m'", "distance: 25", yes),
        ("distance: '+25'", "distance: '24,9 m'", no),
        ("distance: '-3m'", "distance: 3", yes),
        ("distance: '-3m'", "distance: 3.1", no),
        ("distance: '+25m'", "", unknown),
        ("distance: '+25m'", "obs: 'pk'", no),
        ("distance: '+11m'", "obs: 'pk'", yes),
        ("distance: '+25m'", "obs: 'outside the box'", unknown),
        ("distance: '+16.5m'", "obs: 'outside the box'", yes),
        ("distance: '-3m'", "obs: 'outside the box'", no),
        ("distance: '+27m'", "zone: 'inside_box'", no),
        ("zone: 'inside_box'", "obs: 'penal'", yes),
        ("zone: 'inside_box'", "distance: 16.4", yes),
        ("zone: 'inside_box'", "distance: 16.5", unknown),
        ("zone: 'outside_box'", "distance: 26.1", unknown),
        ("zone: 'outside_box'", "distance: 26.2", yes),
        ("zone: 'outside_box'", "obs: 'fuera del área'", yes),
        ("player: 'goalkeeper'", "obs: 'arquero'", yes),
        ("player: 'goalkeeper'", "", no),
        ("player: 'goalkeeper'", "position: null", unknown),
        ("player: 'defender'", "position: 'defender'", yes),
        ("player: 'defender'", "position: 'forward'", no),
        ("player: 'defender'", "", unknown),
        ("penalty: true", "obs: 'pk'", yes),
        ("penalty: false", "obs: 'pk'", no),
        ("penalty: false", "obs: 'a header'", yes),
        ("penalty: false", "penalty: null", unknown),
        ("own_goal: true", "obs: 'en contra'", yes),
        ("own_goal: true", "", no),
        ("distance: '+25m'", "obs: 'og', distance: 30", no),
        ("zone: 'inside_box'", "obs: 'og'", no),
        ("player: 'goalkeeper'", "obs: 'og', position: 'goalkeeper'", no),
        // One certain no settles it; a yes does not.
        ("distance: '+25m', period: 'second_half'", "", no),
        ("distance: '+25m', period: 'first_half'", "", unknown),
    ] {
        assert_eq!(meets(condition, &format!("time: 10, {goal}")), expected, "{condition}: {goal}");
    }
}

#[test]
fn the_largest_factor_wins_unless_one_annuls() {
    let goal = goals_at(&["10"]);
    let under = |values: &[u8]| {
        outcome(&values.iter().map(|&x| factor(x, "")).collect::<Vec<_>>().join(","), &goal)
    };
    assert_eq!(under(&[2, 3, 2]), "3-0 3-0");
    assert_eq!(under(&[0, 5]), "0-0 1-1");
    assert_eq!(under(&[5, 0]), "0-0 1-1");
}

#[test]
fn single_rules_pay_for_each_event_up_to_their_cap() {
    let goals = goals_at(&["10", "20", "30"]);
    assert_eq!(outcome(&bonus("single", "score", ""), &goals), "3-0 6-0");
    let capped = "{type: 'single', event: 'score', bonus_points: -2, max_times: 2}";
    assert_eq!(outcome(capped, &goals), "3-0 -1-0");
}

#[test]
fn side_rules_pay_once_and_count_real_events() {
    let three = bonus("side", "score", "at_least: 3");
    assert_eq!(outcome(&three, "score: [6, 2]"), "6-2 4-0");
    assert_eq!(outcome(&format!("{three}, {}", factor(2, "")), "score: [2, 0]"), "4-0 3-0");
    let clean = bonus("side", "clean_sheet", "");
    assert_eq!(outcome(&format!("{clean}, {}", factor(0, "")), "score: [1, 0]"), "0-0 2-1");
}

#[test]
fn bonus_goals_decide_the_result_and_are_not_multiplied() {
    let rules = format!("{{type: 'single', event: 'pk_save', bonus_goals: 1}}, {}", factor(3, ""));
    assert_eq!(outcome(&rules, &home("pk_save", &["time: 5"])), "1-0 3-0");
}

#[test]
fn within_minutes_is_strict_and_stays_in_one_period() {
    let rule = bonus("side", "score", "at_least: 2, within_minutes: 5");
    for (times, points) in [
        (["10", "14"], 4),
        (["10", "15"], 3),
        (["44", "45+3"], 4),
        (["45+1", "46"], 3),
        (["90", "91"], 3),
        (["90+1", "90+1"], 4),
    ] {
        assert_eq!(outcome(&rule, &goals_at(&times)), format!("2-0 {points}-0"), "{times:?}");
    }
    assert_eq!(outcome(&rule, "score: [2, 1]"), "2-1 3-0 time 2");
}

#[test]
fn a_second_booking_is_a_sending_off_but_not_a_red_card() {
    let twice = home("booking", &["time: 10, player: 'X'", "time: 20, player: 'X'"]);
    let cards = format!("{twice}, away_events: [{{event: 'red_card', time: 30}}]");
    assert_eq!(outcome(&bonus("single", "booking", ""), &cards), "0-0 3-1");
    assert_eq!(outcome(&bonus("single", "red_card", ""), &cards), "0-0 1-2");
    assert_eq!(outcome(&bonus("single", "sending_off", ""), &cards), "0-0 2-2");
    let nameless = home("booking", &["time: 10", "time: 20"]);
    assert_eq!(outcome(&bonus("single", "sending_off", ""), &nameless), "0-0 1-1 player 1");
}

#[test]
fn match_rules_replace_points_and_margins_add_to_them() {
    let points = |event, points| format!("{{type: 'match', event: '{event}', points: {points}}}");
    assert_eq!(outcome(&points("loss", 1), "score: [0, 1]"), "0-1 1-3");
    let shootout = "score: [1, 1], shootout: [3, 4]";
    assert_eq!(outcome(&points("tie", 2), shootout), "1-1 2-2");
    assert_eq!(outcome(&points("shootout_win", 2), shootout), "1-1 1-2");
    assert_eq!(outcome(&points("shootout_loss", 0), shootout), "1-1 0-1");

    let wide = bonus("match", "win", "margin_at_least: 3");
    let margins = format!("{wide}, {}", bonus("match", "loss", "margin_at_most: 1"));
    assert_eq!(outcome(&margins, "score: [1, 0]"), "1-0 3-1");
    assert_eq!(outcome(&margins, "score: [2, 0]"), "2-0 3-0");
    assert_eq!(outcome(&margins, "score: [3, 0]"), "3-0 4-0");
    assert_eq!(outcome(&format!("{margins}, {}", factor(3, "")), "score: [1, 0]"), "3-0 4-0");
}

#[test]
fn a_bare_score_has_goals_with_unknown_details() {
    assert_eq!(outcome(&factor(2, "penalty: true"), "score: [2, 1]"), "2-1 3-0 penalty 3");
    assert_eq!(outcome(&factor(2, "after_time: '75'"), "score: [2, 1]"), "2-1 3-0 time 3");
    assert_eq!(outcome(&factor(2, "after_time: '0'"), "score: [2, 1]"), "4-2 3-0");
    // Too few goals for the rule, whatever they were like.
    let open_play = bonus("side", "score", "at_least: 3, penalty: false");
    assert_eq!(outcome(&open_play, "score: [2, 1]"), "2-1 3-0");
}

#[test]
fn events_that_were_not_recorded_are_never_assumed() {
    for (event, missing) in [("pk_save", "saves 1"), ("booking", "cards 1")] {
        let rule = bonus("side", event, "").replace('\'', "\"");
        let (scored, gaps) = play(&rule, "records: ['goals']", Assume::Yes);
        assert_eq!((scored.bonus_points, gaps.as_str()), (Sides::new(0, 0), missing));
        assert_eq!(outcome(&rule, "score: [0, 0]"), "0-0 1-1");
    }
}

#[test]
fn rules_that_share_a_name_count_an_unknown_once() {
    let rules = format!("{}, {}", factor(2, "distance: '+25m'"), factor(3, "distance: '+40m'"));
    assert_eq!(outcome(&rules, "score: [2, 1]"), "2-1 3-0 distance 3");
}

#[test]
fn an_awarded_score_has_no_goals_to_revalue() {
    assert_eq!(outcome(&factor(2, ""), "score: [3, 0], status: 'awarded'"), "3-0 3-0");
}

#[test]
fn files_may_be_written_loosely() {
    let strict = r#"[{"type": "particular", "event": "score", "value_factor": "x2"}]"#;
    let loose = "\u{feff}// Double.\n[{type: \"special\", event: \"score\", value_factor: 2,},]";
    assert_eq!(parse(loose).unwrap(), parse(strict).unwrap());
}

#[test]
fn senseless_rules_are_refused() {
    for (rule, mention) in [
        (factor(101, ""), "0 to 100"),
        (factor(2, "distance: '25m'"), "+25m"),
        (factor(2, "after_time: '30 +0'"), "added time"),
        (factor(2, "after_time: []"), "empty"),
        (bonus("single", "clean_sheet", ""), "side rule"),
        (bonus("single", "win", ""), "match rule"),
        (bonus("single", "booking", "distance: '+5m'"), "only goals"),
        (bonus("side", "score", "within_minutes: 5"), "at_least"),
        (bonus("match", "win", ""), "without a condition"),
        (bonus("match", "loss", "came_from_behind: true"), "a comeback"),
        (bonus("match", "win", "scored_at_least: 3, scored_at_most: 1"), "swap"),
        (bonus("match", "win", "team: 'Lions'"), "single or side rule"),
        (bonus("single", "score", "venue: 'away'"), "match rule"),
        (bonus("single", "score", "before_time: '0'"), "no part of a match is before"),
        (bonus("match", "draw", "margin_at_most: 1"), "only a win or a loss"),
        (bonus("match", "win", "margin_at_least: 3, margin_at_most: 1"), "swap"),
        ("{type: 'side', event: 'score'}".into(), "gives nothing"),
    ] {
        let error = on_one_line(&parse(&format!("[{rule}]").replace('\'', "\"")).unwrap_err());
        assert!(error.contains(mention), "{rule}: {error}");
    }
}

#[test]
fn after_90_warns_that_added_time_may_be_meant() {
    let mut notices = Notices::default();
    let text = format!("[{}]", factor(2, "after_time: '90'")).replace('\'', "\"");
    read("rules.json", &text, &mut notices).unwrap();
    assert!(matches!(notices.take()[..], [Notice::Reading(Reading::AfterTime90 { .. })]));
}

#[test]
fn every_built_in_set_reads_cleanly_under_its_own_name() {
    for builtin in builtin::all() {
        let mut notices = Notices::default();
        let file = read(builtin.name, builtin.text, &mut notices).unwrap();
        assert_eq!(file.name.as_deref(), Some(builtin.name));
        assert!(notices.take().is_empty(), "{}", builtin.name);
    }
}
