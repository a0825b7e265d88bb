use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::Fate;
use super::points::combinations;
use crate::model::{Match, Qualification, Score, Side, Sides, Tournament};
use crate::notice::Gaps;
use crate::organise::round_robin;
use crate::rules::{Assume, Rules, Span, Tiebreaker, builtin};
use crate::standings::results::{Played, State, played};
use crate::standings::tests::{read_match, rule_file, tournament};
use crate::standings::{Plan, Settings, Standing, resolve};

/// Past every gap that two or three low scores can open, and then far past.
const GOALS: [u16; 9] = [0, 1, 2, 3, 4, 5, 7, 60, 61];

/// A group with its last so many rounds to come. `scores` fill the earlier ones.
fn group(name: &str, teams: usize, left: usize, scores: &[(u16, u16)]) -> Vec<Match> {
    let all = round_robin::rounds(teams, 1);
    let played = all[..all.len() - left].iter().flatten().count();
    let game = |(index, &(home, away)): (usize, &(usize, usize))| {
        let teams = Sides::new(home, away).map(|team| format!("{name}{team}"));
        let mut game =
            json!({"teams": teams, "stage": "group stage", "group": name, "status": "scheduled"});
        if index < played {
            let (home, away) = scores[index % scores.len()];
            (game["score"], game["status"]) = (json!(format!("{home}-{away}")), json!("finished"));
        }
        let mut game = read_match(&game);
        game.records.cards = true;
        game
    };
    all.iter().flatten().enumerate().map(game).collect()
}

fn rules_of(win: i64, extra: &Value, tiebreakers: Vec<Tiebreaker>, cap: Option<u16>) -> Rules {
    let mut all = vec![
        json!({"type": "match", "event": "win", "points": win}),
        json!({"type": "match", "event": "draw", "points": 1}),
    ];
    all.extend(Some(extra.clone()).filter(|extra| !extra.is_null()));
    let mut rules = Rules::default().with(&rule_file(&json!(all).to_string()));
    (rules.tiebreakers, rules.terms.goal_difference_cap) = (tiebreakers, cap);
    rules
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let extras = vec![
        Value::Null,
        Value::Null,
        Value::Null,
        json!({"type": "side", "event": "score", "condition": {"at_least": 3}, "bonus_points": 1}),
        json!({"type": "side", "event": "clean_sheet", "bonus_points": 1}),
        json!({"type": "match", "event": "win", "condition": {"margin_at_least": 3}, "bonus_points": 1}),
        json!({"type": "match", "event": "draw", "condition": {"scored_at_most": 0}, "points": 0}),
        json!({"type": "match", "event": "win", "condition": {"venue": "away"}, "bonus_points": 1}),
    ];
    let order = subsequence(Tiebreaker::ALL.to_vec(), 0..6).prop_shuffle();
    (2..4i64, select(extras), order, select(vec![None, None, Some(2)]))
        .prop_map(|(win, extra, order, cap)| rules_of(win, &extra, order, cap))
}

/// For each team: what is claimed, and what holds in every one of these futures.
fn claimed_and_found(
    tournament: &Tournament,
    rules: &Rules,
    futures: impl Iterator<Item = Vec<Score>>,
) -> Vec<(Fate, Fate)> {
    let plan = Plan::new(tournament);
    let standing = Standing::of(&plan, Settings::under(rules));
    let mut results = standing.results.clone();
    let pending: Vec<usize> =
        (0..results.states.len()).filter(|&game| results.states[game].is_pending()).collect();
    let counts_cards = goes_by_cards(rules);
    let mut found: Vec<Option<Fate>> = vec![None; plan.team_count()];
    let mut bare = foldhash::HashMap::default();
    for scores in futures {
        // Each team in turn has the fewest cards, and the one before it the most.
        for cleanest in 0..if counts_cards { 2 * pending.len().max(1) } else { 1 } {
            for (index, (&game, &score)) in pending.iter().zip(&scores).enumerate() {
                let scored =
                    || played(&Match::default(), &rules.score_bare(score, None, Span::Table));
                let cards = Sides::new(2 * index, 2 * index + 1)
                    .map(|seat| -(((seat + cleanest) % (2 * pending.len())) as i64));
                let result = *bare.entry((score.home, score.away)).or_insert_with(scored);
                results.states[game] =
                    State::Played(Played { fair_play: cards, card_points: cards, ..result });
            }
            let tables = resolve(&plan, &results).stages.swap_remove(0).tables;
            for line in tables.iter().flat_map(|table| &table.lines) {
                let (seen, fate) = (&mut found[line.team.index()], Fate::of(line.advances));
                *seen = Some(if seen.is_none_or(|seen| seen == fate) { fate } else { Fate::Open });
            }
        }
    }
    let outlook = standing.outlook(0).unwrap();
    plan.teams().map(|team| (outlook.fate(team).unwrap(), found[team.index()].unwrap())).collect()
}

fn every_score(matches: usize) -> impl Iterator<Item = Vec<Score>> {
    let all = combinations(vec![GOALS.to_vec(); 2 * matches]);
    all.map(|goals| goals.chunks(2).map(|pair| Score::new(pair[0], pair[1])).collect())
}

fn goes_by_cards(rules: &Rules) -> bool {
    rules.tiebreakers.iter().any(|tiebreaker| tiebreaker.needs_cards())
}

fn by_goals() -> Rules {
    rules_of(3, &Value::Null, vec![Tiebreaker::GoalDifference, Tiebreaker::GoalsFor], None)
}

/// For each team, each set of last winners and each small margin of its own: what is claimed, and
/// what holds for every score with those.
fn margins_claimed_and_found(tournament: &Tournament, rules: &Rules) -> Vec<(Fate, Fate, String)> {
    let plan = Plan::new(tournament);
    let stage = Standing::of(&plan, Settings::under(rules)).outlook_with_margins(0).unwrap();
    let pending = tournament.matches.iter().filter(|game| game.status.is_pending());
    let pending: Vec<_> = pending.map(|game| plan.teams_of(game).zip().unwrap()).collect();
    let (Some(last_day), mut all) = (&stage.tables[0].last_day, Vec::new()) else {
        return Vec::new();
    };
    let game_of = |teams: &Sides<_>| pending.iter().position(|other| other == teams).unwrap();
    for (row, prospect) in stage.tables[0].prospects.iter().enumerate() {
        let Some((own, _)) = last_day.match_of(prospect.team) else { continue };
        for winners in last_day.all_winners().filter(|winners| winners[own].is_some()) {
            for margin in 1..5 {
                let own_game = game_of(&last_day.matches[own]);
                let with_margin = |mut scores: Vec<Score>| {
                    let low = scores[own_game].home;
                    let is_first = scores[own_game].away == 0;
                    scores[own_game] =
                        Score::new(low + margin, low).swapped_if(winners[own] == Some(Side::Away));
                    let has_winners = last_day
                        .matches
                        .iter()
                        .zip(&winners)
                        .all(|(teams, &winner)| scores[game_of(teams)].leader() == winner);
                    (is_first && has_winners).then_some(scores)
                };
                let futures = every_score(pending.len()).filter_map(with_margin);
                let found = claimed_and_found(tournament, rules, futures)[prospect.team.index()].1;
                let claimed = stage.judge(
                    0,
                    prospect.team,
                    last_day.case(&winners, row).with_margin(margin.into()),
                );
                all.push((claimed, found, format!("row {row}, {winners:?} by {margin}")));
            }
        }
    }
    all
}

fn top(per_group: u16) -> Qualification {
    Qualification { per_group, best_next: 0 }
}

fn fates(scores: &[(u16, u16)], rules: &Rules) -> Vec<Fate> {
    let tournament = tournament(group("A", 4, 1, scores), top(2));
    let plan = Plan::new(&tournament);
    let outlook = Standing::of(&plan, Settings::under(rules)).outlook(0).unwrap();
    plan.teams().map(|team| outlook.fate(team).unwrap()).collect()
}

#[test]
fn no_goal_difference_is_too_big_to_overturn() {
    let rules = by_goals();
    for scores in combinations(vec![vec![(1, 0), (0, 0), (0, 1)]; 4]) {
        let routs: Vec<_> = scores.iter().map(|&(home, away)| (home * 31, away * 17)).collect();
        let (close, wide) = (fates(&scores, &rules), fates(&routs, &rules));
        assert_eq!(close, wide, "{routs:?}");
    }
}

#[test]
fn a_bonus_with_no_limit_leaves_everything_open() {
    let per_goal = json!({"type": "single", "event": "score", "bonus_points": 1});
    let scores = [(9, 0); 4];
    assert_eq!(fates(&scores, &rules_of(3, &per_goal, vec![], None)), [Fate::Open; 4]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1982),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn before_the_last_matchday_it_agrees_with_brute_force(
        teams in 3..6usize,
        places in 1..3u16,
        scores in vec((0..3u16, 0..3u16), 8),
        rules in any_rules(),
    ) {
        let tournament = tournament(group("A", teams, 1, &scores), top(places));
        for (claimed, found) in claimed_and_found(&tournament, &rules, every_score(teams / 2)) {
            // A team that has finished may be sure to have fewer cards, which is not looked for.
            let may_be_late = teams % 2 == 1 && goes_by_cards(&rules);
            prop_assert!(claimed == found || may_be_late && claimed == Fate::Open, "{claimed} but {found}");
        }
    }

    #[test]
    fn each_margin_is_enough_just_where_brute_force_says_so(
        teams in 3..5usize,
        places in 1..3u16,
        scores in vec((0..3u16, 0..3u16), 4),
        rules in prop_oneof![any_rules(), Just(by_goals())],
    ) {
        let tournament = tournament(group("A", teams, 1, &scores), top(places));
        let may_be_late = teams % 2 == 1 && goes_by_cards(&rules);
        for (claimed, found, case) in margins_claimed_and_found(&tournament, &rules) {
            prop_assert!(claimed == found || may_be_late && claimed == Fate::Open, "{claimed} but {found}: {case}");
        }
    }

    #[test]
    fn earlier_and_with_best_thirds_it_is_never_wrong(
        groups in vec((3..6usize, 0..3usize, vec((0..3u16, 0..3u16), 10)), 3),
        best_next in 0..3u16,
        rules in any_rules(),
        seed in any::<u64>(),
    ) {
        let games = groups.iter().zip(["A", "B", "C"]).flat_map(|((teams, left, scores), name)| group(name, *teams, *left, scores));
        let tournament = tournament(games.collect(), Qualification { per_group: 1, best_next });
        let mut dice = fastrand::Rng::with_seed(seed);
        let future = |_| (0..12).map(|_| Sides::each(|_| dice.choice([0, 0, 1, 1, 2, 3, 60]).unwrap())).collect();
        for (claimed, found) in claimed_and_found(&tournament, &rules, (0..150).map(future)) {
            prop_assert!(claimed == Fate::Open || claimed == found, "{claimed} but {found}");
        }
    }

    #[test]
    fn whatever_happens_in_a_match_its_points_were_foreseen(
        matches in crate::standings::tests::any_matches(),
        names in subsequence(builtin::all().map(|set| set.text).collect::<Vec<_>>(), 1..4),
    ) {
        let standard = rule_file(builtin::named(builtin::STANDARD).unwrap().text);
        let rules = names.iter().fold(Rules::default().with(&standard), |rules, text| rules.with(&rule_file(text)));
        let (least, most) = rules.points_span();
        for game in &matches {
            let Some(scored) = rules.score(game, Span::Table, Assume::Yes, &mut Gaps::default()) else { continue };
            prop_assert!(scored.points.both().iter().all(|points| (least..=most).contains(points)));
            let pair = (scored.points.home, scored.points.away);
            prop_assert!(rules.horizon().is_none() || rules.possible_points(scored.goals, &[game.listing.ground]).contains(&pair));
        }
    }
}
