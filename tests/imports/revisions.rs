//! A season's results, kept in files that are edited, reordered, renamed, split and reused at random,
//! between typed corrections.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use crate::support::Sandbox;
use crate::{assert_changed_nothing, import};

const TEAMS: [&str; 4] = ["Lions", "Otters", "Herons", "Badgers"];
/// One round robin, two matches to a week.
const ROUND_ROBIN: [[usize; 2]; 6] = [[0, 1], [2, 3], [2, 0], [3, 1], [0, 3], [1, 2]];

#[derive(Clone, Copy, Debug)]
enum Setting {
    ImportedLeague,
    DrawnLeague,
    PlannedLeague,
    DrawnCup,
}

impl Setting {
    fn commands(self) -> Vec<String> {
        let draw = format!("tournament draw cup --teams {} --legs 2", TEAMS.join(","));
        let plan =
            "tournament plan cup --start '2026-03-07 15:00' --every 7d --pitches 2".to_owned();
        let mut commands = vec!["tournament add cup".to_owned()];
        commands.extend(match self {
            Self::ImportedLeague => vec![],
            Self::DrawnLeague => vec![draw],
            Self::PlannedLeague => vec![draw, plan],
            Self::DrawnCup => vec![draw + " --groups 1 --advance 2"],
        });
        commands
    }

    /// In the imported league each team is at home to each other twice.
    fn length(self) -> usize {
        ROUND_ROBIN.len() * if matches!(self, Self::ImportedLeague) { 4 } else { 2 }
    }
}

type Score = (u64, u64);

/// One match of the season, as its keeper believes it to be.
#[derive(Clone, Debug)]
struct Played {
    teams: [&'static str; 2],
    day: u32,
    /// What the file says.
    score: Score,
    /// What the user has typed over that.
    typed: Option<Score>,
    /// It was deleted from among the other rows of its file, so it need not be stored.
    is_dropped: bool,
}

#[derive(Clone, Debug)]
enum Step {
    Append(usize),
    /// Drops so many of the earliest rows, and adds as many.
    Roll(usize),
    /// Empties the file, and fills it with the next results.
    Reuse(usize),
    Rescore(usize),
    MoveByADay(usize),
    DropFromTheMiddle(usize),
    Reverse,
    Rotate(usize),
    SaveAsCopy,
    MoveToFolder,
    Rename,
    Split,
    TypeScore(usize),
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => (1..7usize).prop_map(Step::Append),
        2 => (1..4usize).prop_map(Step::Roll),
        2 => (1..7usize).prop_map(Step::Reuse),
        3 => (0..24usize).prop_map(Step::Rescore),
        1 => (0..24usize).prop_map(Step::MoveByADay),
        1 => (0..24usize).prop_map(Step::DropFromTheMiddle),
        1 => Just(Step::Reverse),
        1 => (1..4usize).prop_map(Step::Rotate),
        1 => Just(Step::SaveAsCopy),
        1 => Just(Step::MoveToFolder),
        1 => Just(Step::Rename),
        1 => Just(Step::Split),
        2 => (0..24usize).prop_map(Step::TypeScore),
    ]
}

struct Keeper {
    sandbox: Sandbox,
    setting: Setting,
    is_dated: bool,
    /// The scores of the matches that are still to be played.
    to_come: Vec<Score>,
    season: Vec<Played>,
    path: String,
    /// The file's rows, as indexes into the season.
    rows: Vec<usize>,
    /// The ids of the matches that a summary has listed as possible doubles.
    listed: Vec<Value>,
}

/// The score with `teams` in that order, if the match is theirs. A drawn fixture keeps its home team.
fn score_of(game: &Value, [one, other]: [&str; 2]) -> Option<Score> {
    let (home, away) = game["home_goals"].as_u64().zip(game["away_goals"].as_u64())?;
    match [&game["home"], &game["away"]] {
        teams if teams == [one, other] => Some((home, away)),
        teams if teams == [other, one] => Some((away, home)),
        _ => None,
    }
}

impl Keeper {
    /// Plays up to so many more matches, and returns their indexes.
    fn play(&mut self, count: usize) -> Vec<usize> {
        let next = self.season.len()..(self.season.len() + count).min(self.setting.length());
        for index in next.clone() {
            let (leg, mut teams) = (index / 6, ROUND_ROBIN[index % 6].map(|team| TEAMS[team]));
            teams.rotate_left(leg % 2);
            // Nothing could tell an undated row that repeats both teams and score from a moved one.
            let lead = if self.is_dated || leg < 2 { 0 } else { 20 };
            let (day, (home, away)) = (66 + 7 * (index as u32 / 2), self.to_come[index]);
            let score = (home + lead, away);
            self.season.push(Played { teams, day, score, typed: None, is_dropped: false });
        }
        next.collect()
    }

    fn text(&self) -> String {
        let line = |&index: &usize| {
            let Played { teams: [home, away], day, score, .. } = self.season[index];
            let date = chrono::NaiveDate::from_yo_opt(2026, day).filter(|_| self.is_dated);
            let date = date.map(|date| date.to_string()).unwrap_or_default();
            format!("{date},{home},{away},{}-{}\n", score.0, score.1)
        };
        self.rows.iter().map(line).fold("date,home,away,score\n".into(), |text, line| text + &line)
    }

    fn stored(&self) -> Vec<Value> {
        self.sandbox.json("match list").as_array().unwrap().clone()
    }

    /// For each result of the season that must be stored, its match. Then the other stored results.
    fn account(&self) -> (Vec<Option<Value>>, Vec<Value>) {
        let mut left: Vec<Value> = self.stored();
        left.retain(|game| game["status"] == "finished");
        // A listed double is the last to stand for a result, so that it is what is left over.
        left.sort_by_key(|game| self.listed.contains(&game["id"]));
        let mut found = vec![None; self.season.len()];
        let mut order: Vec<usize> = (0..self.season.len()).collect();
        order.sort_by_key(|&index| self.season[index].is_dropped);
        for index in order {
            let played = &self.season[index];
            let is_it =
                |game: &Value| score_of(game, played.teams) == played.typed.or(Some(played.score));
            found[index] = left.iter().position(is_it).map(|at| left.remove(at));
            assert!(found[index].is_some() || played.is_dropped, "{played:?} is lost");
        }
        (found, left)
    }

    fn import(&mut self) {
        println!("importing {}:\n{}", self.path, self.text());
        let summary = import(&self.sandbox, &self.path, self.text());
        for double in summary["possible_doubles"].as_array().unwrap() {
            self.listed.extend([double["match"].clone(), double["other"].clone()]);
        }
        for spare in self.account().1 {
            assert!(self.listed.contains(&spare["id"]), "{spare} is doubled unsaid: {summary:#}");
        }
        let before = self.stored();
        assert_changed_nothing(&import(&self.sandbox, &self.path, self.text()));
        assert_eq!(self.stored(), before);
    }

    fn take(&mut self, number: usize, step: Step) {
        let size = self.rows.len();
        match step {
            Step::Append(count) => {
                let new = self.play(count);
                self.rows.extend(new);
            }
            Step::Roll(count) | Step::Reuse(count) => {
                let new = self.play(count);
                let stale = match step {
                    Step::Reuse(_) if !new.is_empty() => size,
                    _ => new.len().min(size),
                };
                self.rows.sort_unstable();
                self.rows.splice(..stale, []);
                self.rows.extend(new);
            }
            Step::Rescore(row) => self.season[self.rows[row % size]].score.1 += 1,
            Step::MoveByADay(row) => self.season[self.rows[row % size]].day += 1,
            Step::DropFromTheMiddle(row) if size > 2 => {
                self.season[self.rows.remove(1 + row % (size - 2))].is_dropped = true;
            }
            Step::Reverse => self.rows.reverse(),
            Step::Rotate(by) => self.rows.rotate_left(by % size),
            Step::SaveAsCopy => self.path = format!("results ({number}).csv"),
            Step::MoveToFolder => self.path = format!("week{number}/results.csv"),
            Step::Rename => self.path = format!("sheet-{number}.csv"),
            // Of a file of two rows, the first half alone would be a correction that drops one.
            Step::Split if size > 2 => {
                let second_half = self.rows.split_off(size / 2);
                self.import();
                (self.rows, self.path) = (second_half, format!("rest-{number}.csv"));
            }
            Step::TypeScore(index) => {
                let index = index % self.season.len();
                if let Some(game) = &self.account().0[index] {
                    let goals = 10 + number as u64;
                    self.sandbox.ok(&format!("match edit {} --score {goals}-{goals}", game["id"]));
                    let typed = (goals, goals);
                    self.season[index].typed = Some(typed);
                }
            }
            Step::DropFromTheMiddle(_) | Step::Split => {}
        }
    }
}

fn setting() -> impl Strategy<Value = Setting> {
    use Setting::*;
    prop::sample::select(vec![ImportedLeague, ImportedLeague, DrawnLeague, PlannedLeague, DrawnCup])
}

proptest! {
    #![proptest_config(Config { cases: crate::support::cases(24), max_shrink_iters: 100, rng_seed: RngSeed::Fixed(1956), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_result_is_lost_or_doubled_unsaid_and_a_second_import_changes_nothing(
        setting in setting(),
        is_dated in any::<bool>(),
        to_come in prop::collection::vec((0..3u64, 0..2u64), 24),
        first_rows in 1..13usize,
        steps in prop::collection::vec(step(), 1..8),
    ) {
        println!("starting a {setting:?}");
let commands = setting.commands();
        let sandbox = Sandbox::after(&commands.iter().map(String::as_str).collect::<Vec<_>>());
        let (season, rows, listed) = Default::default();
        let path = "results.csv".into();
        let mut keeper = Keeper { sandbox, setting, is_dated, to_come, season, path, rows, listed };
        keeper.rows = keeper.play(first_rows);
        keeper.import();
        for (number, step) in steps.into_iter().enumerate() {
            println!("{step:?}");
keeper.take(number + 1, step);
            keeper.import();
        }
    }
}
