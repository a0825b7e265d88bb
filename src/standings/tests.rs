use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;
use crate::formats::match_file;
use crate::model::{Match, MatchId, Qualification, Tournament};
use crate::notice::Notices;
use crate::rules::{self, Assume, RuleFile, Rules, Tiebreaker, builtin};
use crate::shape::update_alone;

const WINNER_AND_BEST_SECOND: Qualification = Qualification { per_group: 1, best_next: 1 };

pub(super) fn rule_file(text: &str) -> RuleFile {
    rules::read("rules.json", text, &mut Notices::default()).unwrap()
}

fn built_in(name: &str) -> RuleFile {
    rule_file(builtin::named(name).unwrap().text)
}

pub(super) fn read_match(json: &Value) -> Match {
    let draft = match_file::parse("match.json", &json.to_string(), &mut Notices::default());
    draft.unwrap().matches.remove(0).game
}

pub(super) fn tournament(matches: Vec<Match>, places: Qualification) -> Tournament {
    let numbered = (1..).zip(matches).map(|(id, game)| Match { id: MatchId(id), ..game });
    let mut tournament = Tournament { matches: numbered.collect(), ..Tournament::default() };
    tournament.info.qualification = Some(places);
    update_alone(&mut tournament, &Rules::default());
    tournament
}

/// One table of all the matches, whatever their stages.
fn single_table(matches: &[Match], settings: Settings) -> Table {
    let tournament = Tournament { matches: matches.to_vec(), ..Tournament::default() };
    Standing::of(&Plan::new(&tournament), settings).overall_record(Detail::Figures).unwrap()
}

fn all_tables(matches: Vec<Match>, rules: &Rules) -> Vec<Table> {
    let tournament = tournament(matches, WINNER_AND_BEST_SECOND);
    let stages =
        Standing::of(&Plan::new(&tournament), Settings::under(rules)).tables(Detail::Figures);
    stages.into_iter().flat_map(|stage| stage.tables.into_iter().chain(stage.best_next)).collect()
}

/// The order of `A 1-0 B, ...` when points are worthless and one tie-breaker decides.
fn order_by(tiebreaker: Tiebreaker, results: &str) -> String {
    let game = |text: &str| {
        let words: Vec<&str> = text.split_whitespace().collect();
        read_match(&json!({"teams": {"home": words[0], "away": words[2]}, "score": words[1]}))
    };
    let mut rules = Rules::default();
    rules.tiebreakers = vec![tiebreaker];
    let settings = Settings::under(&rules);
    let table = single_table(&results.split(',').map(game).collect::<Vec<_>>(), settings);
    let places = table.rows.iter().map(|row| format!("{}{}", row.position, row.team));
    places.collect::<Vec<_>>().join(" ")
}

#[test]
fn goal_average_is_exact_and_survives_zeroes() {
    let order = |results| order_by(Tiebreaker::GoalAverage, results);
    assert_eq!(order("A 1-0 B, C 2-0 D, E 9-1 F, G 0-0 H"), "1C 2A 3E 4F 5G 5H 5B 5D");
    assert_eq!(order("A 2-1 B, C 6-3 D"), "1C 1A 3B 3D");
}

#[test]
fn wins_and_away_goals_split_teams() {
    assert_eq!(order_by(Tiebreaker::Wins, "A 1-0 B, A 1-0 C, B 9-0 C"), "1A 2B 3C");
    assert_eq!(order_by(Tiebreaker::AwayGoals, "A 3-1 B, B 0-0 A"), "1B 2A");
}

#[test]
fn fair_play_takes_one_deduction_a_player() {
    for (cards, expected) in [
        (&["booking"][..], -1),
        (&["booking", "booking"], -3),
        (&["booking", "booking", "red_card"], -3),
        (&["booking", "red_card", "booking"], -3),
        (&["red_card"], -4),
        (&["booking", "red_card"], -5),
    ] {
        let card = |event| json!({"event": event, "time": 10, "player": "X"});
        let events: Vec<Value> = cards.iter().map(card).collect();
        let game = read_match(&json!({"teams": {"home": "A", "away": "B"}, "home_events": events}));
        let offences = offences(&game, crate::model::Side::Home);
        assert_eq!(offences.iter().map(|one| one.fair_play()).collect::<Vec<_>>(), [expected]);
    }
}

fn any_events() -> impl Strategy<Value = Vec<Value>> {
    let event = (
        select(&["score", "score", "booking", "red_card", "pk_save"][..]),
        select(&["3", "6", "45+1", "60", "80", "90+2"][..]),
        select(&["X", "Y"][..]),
        select(&["", "pk", "og", "outside the box", "goalkeeper"][..]),
    );
    let json = |(event, time, player, obs)| json!({"event": event, "time": time, "player": player, "obs": obs});
    vec(event.prop_map(json), 0..3)
}

/// Two groups of four, with few goals so that ties are common.
pub(super) fn any_matches() -> impl Strategy<Value = Vec<Match>> {
    let game = (select(&["A", "B"][..]), 0..4, 1..4, any_events(), any_events());
    let game = game.prop_map(|(group, home, step, home_events, away_events)| {
        let team = |number: i32| format!("{group}{}", number % 4);
        read_match(&json!({
            "teams": {"home": team(home), "away": team(home + step)},
            "stage": "group stage",
            "group": group,
            "home_events": home_events,
            "away_events": away_events,
        }))
    });
    vec(game, 1..14)
}

/// The standard rules, some built-in sets on top, and any order of tie-breakers.
fn any_rules() -> impl Strategy<Value = Rules> {
    let names: Vec<&str> = builtin::all().map(|builtin| builtin.name).collect();
    let order = subsequence(Tiebreaker::ALL.to_vec(), 0..5).prop_shuffle();
    (subsequence(names, 0..4), order).prop_map(|(names, order)| {
        let layers = [builtin::STANDARD].into_iter().chain(names);
        let mut rules = layers.fold(Rules::default(), |rules, name| rules.with(&built_in(name)));
        rules.tiebreakers = order;
        rules
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1950),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_order_of_the_input_never_matters(
        (matches, shuffled) in any_matches().prop_flat_map(|all| (Just(all.clone()), Just(all).prop_shuffle())),
        rules in any_rules(),
    ) {
        let rows = |matches| -> Vec<Value> {
            // With no dates, form goes by the order of the input.
            let formless = |row: Row| json!(Row { form: Form::default(), ..row });
            all_tables(matches, &rules).into_iter().flat_map(|table| table.rows).map(formless).collect()
        };
        prop_assert_eq!(rows(matches), rows(shuffled));
    }

    #[test]
    fn an_empty_rule_set_changes_nothing(matches in any_matches(), official in any_rules()) {
        let rules = official.clone().with(&rule_file("[]"));
        let tournament = tournament(matches, WINNER_AND_BEST_SECOND);
        let comparison = compare(&tournament, None, &official, Settings::under(&rules), &Default::default(), Detail::Figures);
        prop_assert!(!comparison.tables.is_empty());
        prop_assert!(!comparison.tables.iter().any(TableChange::anything_changed));
        prop_assert_eq!(comparison.bracket_breaks_after, None);
    }

    #[test]
    fn a_table_balances(matches in any_matches(), rules in any_rules()) {
        let settings = Settings { rules: &rules, assume: Assume::Yes, as_of: None };
        let rows = single_table(&matches, settings).rows;
        let sum = |figure: fn(&Row) -> i64| rows.iter().map(figure).sum::<i64>();
        prop_assert_eq!(sum(|row| row.goals_for), sum(|row| row.goals_against));
        prop_assert_eq!(sum(|row| row.won), sum(|row| row.lost));
        prop_assert_eq!(sum(|row| row.played), 2 * matches.len() as i64);
        prop_assert!(rows.is_sorted_by(|a, b| a.points >= b.points && a.position <= b.position));
    }
}
