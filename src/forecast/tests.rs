use fastrand::Rng;
use serde_json::json;

use super::*;
use crate::formats::match_file;
use crate::model::*;
use crate::notice::Notices;
use crate::organise::draw::{self, Format, Opening};
use crate::rules::{self, Rules, builtin};
use crate::shape::update_alone;
use crate::standings::replay::{Verdict, World};
use crate::standings::{Detail, Plan, Settings, Standing, compare};

const TRIPLE_PENALTIES: &str =
    r#"[{type: "special", event: "score", condition: {penalty: true}, value_factor: 3}]"#;

fn with(rules: Rules, name: &str) -> Rules {
    let text = builtin::named(name).unwrap().text;
    rules.with(&rules::read(name, text, &mut Notices::default()).unwrap())
}

fn standard() -> Rules {
    let mut rules = with(Rules::default(), builtin::STANDARD);
    rules.tiebreakers.push(rules::Tiebreaker::Ranking);
    rules
}

/// Groups and a knockout, with up to so many matches played. Few goals make for many ties.
fn any_cup(rng: &mut Rng, played: usize) -> Tournament {
    let groups = rng.u16(2..5);
    let teams: Vec<Name> =
        (0..groups * 3 + rng.u16(..4)).map(|n| format!("T{n}").parse().unwrap()).collect();
    let places = Some(Qualification { per_group: rng.u16(1..3), best_next: 0 });
    let format = Format {
        opening: Opening::Groups(groups),
        places,
        legs: 1,
        knockout_legs: 1,
        third_place: true,
        plate: false,
        rank_all: false,
    };
    let drawn = draw::draw(
        &teams.iter().cloned().map(draw::Entrant::Team).collect::<Vec<_>>(),
        &format,
        Default::default(),
    )
    .unwrap();
    let draw::Drawn { matches, shape, .. } = drawn;
    let mut cup = Tournament { matches, shape, lots: vec![teams], ..Tournament::default() };
    cup.info.qualification = places;
    for _ in 0..played {
        update_alone(&mut cup, &standard());
        let Some(game) =
            cup.matches.iter_mut().find(|game| game.is_to_start() && game.has_both_teams())
        else {
            break;
        };
        let mut goal =
            |_| json!({"event": "score", "time": rng.u8(1..90), "obs": rng.choice(["", "pk"])});
        let [home, away] = [1, 2].map(|most| (0..most).map(&mut goal).collect::<Vec<_>>());
        let (home, away) = (&home[rng.usize(..2)..], &away[rng.usize(..3)..]);
        let file =
            json!({"teams": {"home": "H", "away": "A"}, "home_events": home, "away_events": away});
        let result = match_file::parse("", &file.to_string(), &mut Notices::default());
        let Match { score, events, status, .. } = result.unwrap().matches.remove(0).game;
        let is_level_tie = home.len() == away.len() && game.phase.group.is_none();
        let shootout =
            is_level_tie.then(|| Shootout { winner: Side::BOTH[rng.usize(..2)], kicks: None });
        *game = Match { score, events, status, shootout, ..game.clone() };
    }
    update_alone(&mut cup, &standard());
    cup
}

#[test]
fn the_official_rules_always_leave_the_title_where_it_is() {
    let (mut rng, rules) = (Rng::with_seed(1930), standard());
    for _ in 0..60 {
        let cup = any_cup(&mut rng, usize::MAX);
        let replayed = compare(
            &cup,
            None,
            &rules,
            Settings::under(&rules),
            &Default::default(),
            Detail::Figures,
        )
        .replayed;
        let verdicts: Vec<Verdict> =
            replayed.judgements.iter().map(|title| title.verdict).collect();
        assert_eq!(verdicts, [Verdict::Stands]);
        assert!(replayed.ties.iter().all(|tie| !tie.differs));
    }
}

#[test]
fn a_named_winner_has_won_only_matches_that_were_played() {
    let (mut rng, official, mut seen) = (Rng::with_seed(1934), standard(), Vec::new());
    for _ in 0..200 {
        let cup = any_cup(&mut rng, usize::MAX);
        let other = match rng.choice(["no-penalties", "two-points", "youth-cup", ""]).unwrap() {
            "" => standard()
                .with(&rules::read("", TRIPLE_PENALTIES, &mut Notices::default()).unwrap()),
            name => with(standard(), name),
        };
        let replayed = compare(
            &cup,
            None,
            &official,
            Settings::under(&other),
            &Default::default(),
            Detail::Figures,
        )
        .replayed;
        let title = &replayed.judgements[0];
        seen.push(title.verdict);
        assert_eq!(
            title.winner.is_some(),
            matches!(title.verdict, Verdict::Stands | Verdict::Changes)
        );
        let ties = replayed.ties.iter().map(|tie| &tie.result);
        for tie in
            ties.filter(|tie| title.winner.is_some() && tie.teams.side_of(&title.winner).is_some())
        {
            let (teams, stages) =
                (tie.teams.clone().zip().unwrap(), cup.shape.stage_of_each_match());
            let is_it = |game: &Match| {
                stages[&game.id] == tie.at.stage && game.teams.unordered() == teams.unordered()
            };
            assert!(cup.matches.iter().any(is_it), "{teams:?} never met");
            assert_eq!(tie.winner_name(), title.winner.as_ref());
        }
    }
    assert!(Verdict::ALL.iter().all(|verdict| seen.contains(verdict)), "too narrow: {seen:?}");
}

#[test]
fn chances_add_up_and_do_not_depend_on_the_threads() {
    let (mut rng, rules, history) = (Rng::with_seed(1938), standard(), History::default());
    let strengths = Strengths::fit(&history, None, None);
    for seed in 0..12 {
        let played = rng.usize(..24);
        let world = World { tournament: any_cup(&mut rng, played), extras: Vec::new() };
        let (plan, settings) = (Plan::new(&world.tournament), Settings::under(&rules));
        let official = Standing::of(&plan, settings).resolution;
        let on = |threads| {
            odds(&world, &official, settings, &strengths, Runs { runs: 600, seed, threads })
        };
        let found = on(1);
        assert_eq!(found, on(3));
        let wholes = found.matches.iter().map(|game| &game.2[..]).chain([&found.titles[0].1[..]]);
        wholes.for_each(|chances| assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9));
        let places = world.tournament.shape.stages[0].as_groups().unwrap().groups.len()
            * usize::from(world.tournament.qualification().unwrap().per_group);
        assert!((found.advance.unwrap().iter().sum::<f64>() - places as f64).abs() < 0.02);
    }
}

#[test]
fn drawn_goals_have_the_mean_and_the_spread_asked_for() {
    let mut rng = Rng::with_seed(1950);
    for mean in [0.0, 0.4, 1.3, 6.0] {
        let goals: Vec<f64> =
            (0..20_000).map(|_| poisson::Goals::with_mean(mean).draw(&mut rng).into()).collect();
        let average =
            |of: &dyn Fn(f64) -> f64| goals.iter().map(|&one| of(one)).sum::<f64>() / 20_000.0;
        assert!((average(&|one| one) - mean).abs() <= mean * 0.03);
        assert!((average(&|one| (one - mean).powi(2)) - mean).abs() <= mean * 0.06);
    }
}
