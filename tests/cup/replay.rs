//! Random days at the ground, against a replay that shares no code with the product.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::Sandbox;

const TEAMS: [&str; 3] = ["A", "B", "C"];
/// Each with its lift.
const MINUTES: [(&str, i64); 5] = [("10", 1), ("45+3", 1), ("90", 1), ("90+4", 5), ("105", 1)];

#[derive(Clone, Copy, Debug)]
struct Shot {
    /// By the first or the second team of the pair.
    side: usize,
    shirt: usize,
    minute: usize,
    own_goal: bool,
}

#[derive(Clone, Copy, Debug)]
enum Style {
    Supporter,
    Follower(usize),
    Fanatic(i64),
    Rival(usize),
}

/// A leading `usize` picks among whatever exists by then.
#[derive(Clone, Copy, Debug)]
enum Action {
    Score(usize, Shot, bool),
    Edit(usize, Shot),
    RemoveGoal(usize),
    RemoveMatch(usize),
    Join(usize, Style, i64),
    Restyle(usize, usize),
    Upset(usize, i64, bool),
}

#[derive(Clone, Copy, Debug)]
enum Entry {
    Goal { id: i64, game: i64, pair: usize, shot: Shot },
    Join { team: usize, style: Style, happiness: i64 },
    Restyle { fan: usize, style: Style },
    Upset { fan: usize, by: i64 },
}

#[derive(Clone, Copy)]
struct Fan {
    team: usize,
    style: Style,
    happiness: i64,
}

impl Shot {
    /// The player's team, and the other.
    fn teams(self, pair: usize) -> (usize, usize) {
        ((pair + self.side) % 3, (pair + 1 - self.side) % 3)
    }

    fn flags(self, pair: usize) -> String {
        let (team, against) = self.teams(pair);
        let (team, against, minute) = (TEAMS[team], TEAMS[against], MINUTES[self.minute].0);
        let own_goal = if self.own_goal { "--own-goal" } else { "" };
        let shirt = self.shirt;
        format!(
            "--player {team}{shirt} --team {team} --against {against} --minute {minute} {own_goal}"
        )
    }

    fn stir(self, pair: usize, fan: &mut Fan) {
        let (team, other) = self.teams(pair);
        let (scored, conceded) = if self.own_goal { (other, team) } else { (team, other) };
        let lift = MINUTES[self.minute].1;
        if fan.team == scored {
            fan.happiness += lift;
        }
        match fan.style {
            Style::Follower(shirt) if (fan.team, shirt) == (team, self.shirt) && !self.own_goal => {
                fan.happiness *= 2;
            }
            Style::Fanatic(level) if fan.team == conceded => fan.happiness -= level,
            Style::Rival(step) if (fan.team + step) % 3 == conceded && fan.team != scored => {
                fan.happiness += lift;
            }
            _ => {}
        }
    }
}

/// The fans at the end, and whether the last entry took any below zero.
fn replay(record: &[Entry]) -> (Vec<Fan>, bool) {
    let (mut fans, mut sank) = (Vec::new(), false);
    for entry in record {
        match *entry {
            Entry::Goal { pair, shot, .. } => fans.iter_mut().for_each(|fan| shot.stir(pair, fan)),
            Entry::Join { team, style, happiness } => fans.push(Fan { team, style, happiness }),
            Entry::Restyle { fan, style } => fans[fan].style = style,
            Entry::Upset { fan, by } => fans[fan].happiness -= by,
        }
        sank = fans.iter().any(|fan| fan.happiness < 0);
        fans.iter_mut().for_each(|fan| fan.happiness = fan.happiness.max(0));
    }
    (fans, sank)
}

struct Day {
    cup: Sandbox,
    record: Vec<Entry>,
}

impl Day {
    /// Runs a command that must be refused exactly when its entry would sink a fan unasked.
    fn attempt(&mut self, line: &str, entry: Entry, floor: bool) {
        self.record.push(entry);
        let line = format!("{line} --on-negative {}", if floor { "floor" } else { "stop" });
        if replay(&self.record).1 && !floor {
            self.record.pop();
            return self.cup.refused(&line, &["below 0"]);
        }
        let stored = self.cup.json(&line);
        if let Some(Entry::Goal { id, game, .. }) = self.record.last_mut() {
            (*id, *game) = (stored["id"].as_i64().unwrap(), stored["match"].as_i64().unwrap());
        }
    }

    fn correct(&mut self, pick: usize, action: Action) {
        let goals: Vec<usize> = (0..self.record.len())
            .filter(|&index| matches!(self.record[index], Entry::Goal { .. }))
            .collect();
        let Some(&index) = goals.get(pick % goals.len().max(1)) else { return };
        let Entry::Goal { id, game, pair, .. } = self.record[index] else { unreachable!() };
        let line = match action {
            Action::Edit(_, shot) => {
                self.record[index] = Entry::Goal { id, game, pair, shot };
                let undo = if shot.own_goal { "" } else { "--no-own-goal" };
                format!("goal edit {id} {} {undo}", shot.flags(pair))
            }
            Action::RemoveGoal(_) => {
                self.record.remove(index);
                format!("goal remove {id}")
            }
            _ => {
                self.record.retain(|e| !matches!(e, Entry::Goal { game: of, .. } if *of == game));
                format!("match remove {game} --yes")
            }
        };
        self.cup.ok(&line);
    }

    fn act(&mut self, action: Action) {
        let fans = replay(&self.record).0;
        match action {
            Action::Score(pair, shot, floor) => {
                let entry = Entry::Goal { id: 0, game: 0, pair, shot };
                self.attempt(&format!("goal add {}", shot.flags(pair)), entry, floor);
            }
            Action::Edit(pick, _) | Action::RemoveGoal(pick) | Action::RemoveMatch(pick) => {
                self.correct(pick, action);
            }
            Action::Join(team, style, happiness) => {
                let flag = match style {
                    Style::Supporter => String::new(),
                    Style::Follower(shirt) => format!("--follows {}{shirt}", TEAMS[team]),
                    Style::Fanatic(level) => format!("--fanaticism {level}"),
                    Style::Rival(step) => format!("--rival {}", TEAMS[(team + step) % 3]),
                };
                let who = format!("F{} --team {}", fans.len(), TEAMS[team]);
                self.cup.ok(&format!("fan add {who} --happiness {happiness} {flag}"));
                self.record.push(Entry::Join { team, style, happiness });
            }
            Action::Restyle(pick, to) => {
                let fan = pick % fans.len();
                let (line, style) = match fans[fan] {
                    Fan { style: Style::Follower(_), team, .. } => (
                        format!("follow F{fan} {}{}", TEAMS[team], to % 2),
                        Style::Follower(to % 2),
                    ),
                    Fan { style: Style::Fanatic(_), .. } => {
                        (format!("set-fanaticism F{fan} {to}"), Style::Fanatic(to as i64))
                    }
                    _ => return,
                };
                self.cup.ok(&format!("fan {line}"));
                self.record.push(Entry::Restyle { fan, style });
            }
            Action::Upset(pick, by, floor) => {
                let fan = pick % fans.len();
                self.attempt(
                    &format!("fan upset F{fan} --by {by}"),
                    Entry::Upset { fan, by },
                    floor,
                );
            }
        }
    }

    fn stored(&self) -> BTreeMap<String, i64> {
        let fans = self.cup.json("fan list");
        let fans = fans.as_array().unwrap().iter();
        fans.map(|fan| (fan["name"].as_str().unwrap().into(), fan["happiness"].as_i64().unwrap()))
            .collect()
    }

    fn replayed(&self) -> BTreeMap<String, i64> {
        let fans = replay(&self.record).0.into_iter().enumerate();
        fans.map(|(index, fan)| (format!("F{index}"), fan.happiness)).collect()
    }
}

fn action() -> impl Strategy<Value = Action> {
    let shot = || {
        (0..2usize, 0..2usize, 0..MINUTES.len(), prop::bool::weighted(0.2))
            .prop_map(|(side, shirt, minute, own_goal)| Shot { side, shirt, minute, own_goal })
    };
    let style = prop_oneof![
        Just(Style::Supporter),
        (0..2usize).prop_map(Style::Follower),
        (0..4i64).prop_map(Style::Fanatic),
        (1..3usize).prop_map(Style::Rival),
    ];
    let (pick, team, floor) = (|| 0..60usize, || 0..3usize, any::<bool>);
    prop_oneof![
        10 => (team(), shot(), floor()).prop_map(|(pair, shot, floor)| Action::Score(pair, shot, floor)),
        3 => (pick(), shot()).prop_map(|(pick, shot)| Action::Edit(pick, shot)),
        2 => pick().prop_map(Action::RemoveGoal),
        1 => pick().prop_map(Action::RemoveMatch),
        3 => (team(), style, 0..6i64).prop_map(|(team, style, start)| Action::Join(team, style, start)),
        3 => (pick(), 0..4usize).prop_map(|(pick, to)| Action::Restyle(pick, to)),
        2 => (pick(), 1..5i64, floor()).prop_map(|(pick, by, floor)| Action::Upset(pick, by, floor)),
    ]
}

proptest! {
    #![proptest_config(Config {
        cases: 10,
        max_shrink_iters: 40,
        rng_seed: RngSeed::Fixed(1930),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn stored_happiness_always_agrees_with_a_replay(
        actions in prop::collection::vec(action(), 15..35),
    ) {
        let mut day = Day { cup: Sandbox::new(), record: Vec::new() };
        day.act(Action::Join(0, Style::Follower(0), 3));
        day.act(Action::Join(1, Style::Fanatic(2), 3));
        for action in actions {
            day.act(action);
            prop_assert_eq!(day.stored(), day.replayed(), "after {:?}", action);
        }
        prop_assert_eq!(&day.cup.json("check")["ok"], true);
    }
}
