//! Properties of random competitions, each played from its fixture list to wherever it stops.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};
use serde_json::{Value, json};

use super::update_alone;
use crate::formats::{export, match_file};
use crate::model::shape::Stage;
use crate::model::*;
use crate::notice::{Notices, Oddity};
use crate::rules::{self, Rules, builtin};
use crate::standings::{Detail, Plan, Settings, Standing};

struct Maker {
    rng: TestRng,
    tournament: Tournament,
    rules: Rules,
}

impl Maker {
    fn below(&mut self, limit: usize) -> usize {
        self.rng.next_u32() as usize % limit
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    /// A side that starts with `T` is a team, and any other is a slot. Returns the match's number.
    fn fixture(&mut self, stage: &str, group: Option<&str>, sides: [&str; 2]) -> usize {
        let number = self.tournament.matches.len() + 1;
        let sides = Sides::new(sides[0], sides[1]);
        self.tournament.matches.push(Match {
            id: MatchId(number as i64),
            teams: sides.map(|side| Name::known(if side.starts_with('T') { side } else { "" })),
            placeholders: sides.map(|side| (!side.starts_with('T')).then(|| Name::known(side))),
            phase: Phase::new(stage.parse().ok(), group.map(Name::known)),
            listing: Listing { number: Some(number as u32), ..Listing::default() },
            ..Match::default()
        });
        number
    }

    fn round_robin(&mut self, stage: &str, group: Option<&str>, teams: &[String]) {
        for (index, home) in teams.iter().enumerate() {
            for away in &teams[index + 1..] {
                self.fixture(stage, group, [home, away]);
            }
        }
    }

    /// Rounds down to a final. An odd side out has a bye.
    fn knockout(&mut self, series: &str, mut sides: Vec<String>) {
        let has_one_name = self.one_in(4);
        while sides.len() > 1 {
            let stage = match sides.len() {
                _ if has_one_name => format!("{series}play-offs"),
                2 => format!("{series}final"),
                size => format!("{series}round of {}", size.next_power_of_two()),
            };
            let has_two_legs = self.one_in(3);
            let mut play = |pair: &[String]| {
                let [home, away] = pair else { return pair[0].clone() };
                let number = self.fixture(&stage, None, [home, away]);
                if has_two_legs {
                    self.fixture(&stage, None, [away, home]);
                }
                format!("W{number}")
            };
            sides = sides.chunks(2).map(&mut play).collect();
            sides.rotate_right(1);
        }
    }

    fn draw(&mut self) {
        let teams = |prefix: &str, count: usize| {
            (0..count).map(|index| format!("T{prefix}{index}")).collect::<Vec<_>>()
        };
        match self.below(4) {
            0 => {
                let count = 2 + self.below(11);
                self.knockout("", teams("", count));
            }
            1 => {
                let all = teams("", 4 + self.below(3));
                self.round_robin("Regular season", None, &all);
                self.round_robin("Upper", None, &all[..2]);
                self.round_robin("Lower", None, &all[2..]);
            }
            _ => {
                let groups = &["A", "B", "C", "D"][..2 + self.below(3)];
                for group in groups {
                    let size = 3 + self.below(2);
                    self.round_robin("", Some(group), &teams(group, size));
                }
                let placed = |rank| groups.iter().map(move |group| format!("{rank}{group}"));
                if self.one_in(2) {
                    self.knockout("Plate ", placed(3).collect());
                }
                self.knockout("", placed(1).chain(placed(2)).collect());
            }
        }
    }

    /// Plays the next match that has its teams. A level tie may be settled in any way, or not.
    fn play_one(&mut self) -> bool {
        let is_ready = |game: &Match| game.status == Status::Scheduled && game.has_both_teams();
        let Some(index) = self.tournament.matches.iter().position(is_ready) else { return false };
        let score = Score::new(self.below(4) as u16, self.below(3) as u16);
        let (ending, winner) = (self.below(4), Side::BOTH[self.below(2)]);
        let game = &mut self.tournament.matches[index];
        (game.status, game.score) = (Status::Finished, Some(score));
        let id = game.id;
        update_alone(&mut self.tournament, &self.rules);

        let plan = Plan::new(&self.tournament);
        let tie = self.tournament.shape.placings()[&id].0.tie;
        let standing = Standing::of(&plan, Settings::under(&self.rules));
        if tie.and_then(|tie| standing.resolution.tie(tie)).is_some_and(|tie| tie.is_deadlocked) {
            let next_id = MatchId(self.tournament.matches.len() as i64 + 1);
            let game = &mut self.tournament.matches[index];
            match ending {
                0 | 1 => game.shootout = Some(Shootout { winner, kicks: None }),
                2 => game.decision = Some(Decision { winner, reason: Name::known("coin toss") }),
                _ => {
                    let replay = Match {
                        id: next_id,
                        teams: game.teams.clone(),
                        phase: game.phase.clone(),
                        ..Match::default()
                    };
                    self.tournament.matches.push(replay);
                }
            }
            update_alone(&mut self.tournament, &self.rules);
        }
        true
    }
}

fn competition(seed: [u8; 32]) -> (Tournament, Rules) {
    let text = builtin::named(builtin::STANDARD).unwrap().text;
    let rules =
        Rules::default().with(&rules::read("standard", text, &mut Notices::default()).unwrap());
    let tournament =
        Tournament { info: TournamentInfo::new("cup".parse().unwrap()), ..Tournament::default() };
    let mut maker =
        Maker { rng: TestRng::from_seed(RngAlgorithm::ChaCha, &seed), tournament, rules };
    maker.tournament.info.imported = maker.one_in(2);
    maker.draw();
    update_alone(&mut maker.tournament, &maker.rules);
    let is_cut_short = maker.one_in(3);
    while !(is_cut_short && maker.one_in(12)) && maker.play_one() {}
    (maker.tournament, maker.rules)
}

/// Every result, with no name in it but the teams'.
fn results(tournament: &Tournament, rules: &Rules) -> Value {
    let plan = Plan::new(tournament);
    let standing = Standing::of(&plan, Settings::under(rules));
    let stages = standing.tables(Detail::Figures);
    let tables: Vec<_> =
        stages.iter().flat_map(|stage| &stage.tables).map(|table| &table.rows).collect();
    let ties: Vec<_> = standing
        .ties()
        .into_iter()
        .map(|tie| json!([tie.at, tie.teams, tie.winner, tie.goals]))
        .collect();
    let titles: Vec<_> = standing
        .titles()
        .into_iter()
        .map(|title| json!([title.stage, title.is_main, title.winner]))
        .collect();
    json!([tables, ties, titles, standing.champion()])
}

/// Gives every stage and group the most misleading name there is.
fn rename(shape: &mut Shape) {
    let names = ["final", "group stage", "Plate final", "third-place match", "Apertura", "round 1"];
    for (index, stage) in shape.stages.iter_mut().enumerate() {
        stage.chosen.name = Some(Name::known(names[index % names.len()]));
        let written: Vec<Name> =
            stage.groups().iter().filter_map(|group| group.label.written.clone()).collect();
        stage.chosen.group_names =
            written.iter().map(Name::key).zip(written.iter().rev().cloned()).collect();
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1974),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn renaming_anything_changes_no_result(seed in any::<[u8; 32]>()) {
        let (mut tournament, rules) = competition(seed);
        let last_table = tournament.shape.stages.iter().rev().find(|stage| stage.as_groups().is_some());
        tournament.deductions.extend(last_table.map(|stage| Deduction {
            team: Plan::new(&tournament).game(stage.fixtures().next().unwrap().game).unwrap().teams.home.clone(),
            points: 1,
            reason: Name::known("late"),
            stage: stage.label.written.clone(),
            stage_id: None,
            date: None,
        }));
        update_alone(&mut tournament, &rules);
        let before = results(&tournament, &rules).to_string();

        rename(&mut tournament.shape);
        tournament.info.name = Name::known("Plate");
        let games = tournament.matches.iter_mut().flat_map(|game| [&mut game.teams.home, &mut game.teams.away]);
        for team in games.chain(tournament.deductions.iter_mut().map(|deduction| &mut deduction.team)) {
            *team = Name::known(team.replace('T', "Winner Q"));
        }
        update_alone(&mut tournament, &rules);
        prop_assert_eq!(results(&tournament, &rules).to_string().replace("Winner Q", "T"), before);
    }

    #[test]
    fn export_and_import_keep_the_shape(seed in any::<[u8; 32]>(), is_renamed in any::<bool>()) {
        let (mut tournament, rules) = competition(seed);
        if is_renamed {
            rename(&mut tournament.shape);
            update_alone(&mut tournament, &rules);
        }
        let file = serde_json::json!(export::Document { tournament: tournament.clone(), rules: None, teams_of: None }).to_string();
        let draft = match_file::parse("export.json", &file, &mut Notices::default()).unwrap();
        let matches = (1..).zip(draft.matches).map(|(id, entry)| Match { id: MatchId(id), ..entry.game });
        let shape = draft.shape;
        let mut copy = Tournament { matches: matches.collect(), shape, info: tournament.info.clone(), ..Tournament::default() };
        update_alone(&mut copy, &rules);

        let comparable = |stage: &Stage| {
            let mut stage = Stage { chosen: stage.choices(), stated: Default::default(), id: StageId(0), ..stage.clone() };
            stage.groups_mut().iter_mut().for_each(|group| group.id = SectionId(0));
            stage.ties_mut().iter_mut().for_each(|tie| tie.id = SectionId(0));
            stage
        };
        let [stages, copied] = [&tournament, &copy].map(|one| one.shape.stages.iter().map(comparable).collect::<Vec<_>>());
        prop_assert_eq!(copied, stages);
        prop_assert_eq!(results(&copy, &rules), results(&tournament, &rules));
    }

    #[test]
    fn no_team_is_in_two_ties_of_a_round_and_nothing_is_left_to_guess(seed in any::<[u8; 32]>()) {
        let (tournament, rules) = competition(seed);
        let plan = Plan::new(&tournament);
        let standing = Standing::of(&plan, Settings::under(&rules));
        let mut seen = foldhash::HashSet::default();
        for tie in standing.ties() {
            for team in tie.teams.both().into_iter().flatten() {
                prop_assert!(seen.insert((tie.at.stage, team.clone())), "{team} plays twice");
            }
        }
        prop_assert_eq!(tournament.shape.fixtures().count(), tournament.matches.len());
        let is_a_cup = tournament.shape.stages.iter().any(|stage| stage.as_knockout().is_some());
        if is_a_cup && tournament.matches.iter().all(|game| game.status == Status::Finished) {
            prop_assert!(standing.champion().is_some());
        }

        let mut again = tournament.clone();
        let mut oddities = update_alone(&mut again, &rules);
        oddities.retain(|oddity| !matches!(oddity, Oddity::AwaitsLots { .. }));
        prop_assert_eq!(oddities, []);
        prop_assert_eq!((&again.shape, &again.matches), (&tournament.shape, &tournament.matches));
    }
}
