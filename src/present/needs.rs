//! What each team of a table needs, in sentences and as a grid.

use std::collections::BTreeSet;

use serde::Serialize;

use super::page::{Grid, or_blank};
use crate::model::{Band, Name, Side, Sides};
use crate::rules::Tiebreaker;
use crate::standings::{
    Case, Chance, Fate, LastDay, Outlook, Plan, Prospect, StageOutlook, Table, Team,
};
use crate::text::prose::{and_list, capitalised, count, or_list, ordinal};

/// One table's outlook, with what it takes to word it.
pub struct Needs<'a> {
    pub plan: &'a Plan<'a>,
    pub stage: &'a StageOutlook,
    pub group: usize,
    pub aim: Aim,
}

/// What to call ending above the line that is asked about, and ending below it.
pub struct Aim {
    through: String,
    out: String,
}

impl Aim {
    pub fn of(table: &Table) -> Self {
        let (through, out) =
            if table.crowns_champion { ("first", "not first") } else { ("through", "out") };
        Self { through: through.into(), out: out.into() }
    }

    pub fn of_band(band: &Band, table: &Table) -> Self {
        let (teams, places) = (table.rows.len(), band.in_sentence());
        let is_first_danger = table.bands.iter().find(|band| band.is_relegation()) == Some(band);
        let (through, out) = match (band.is_to_avoid(teams), band.first == 1 || band.last >= teams)
        {
            (true, is_at_the_foot) => (
                if is_first_danger { "safe".into() } else { format!("clear of {places}") },
                format!("in {places}{}", if is_at_the_foot { "" } else { " or lower" }),
            ),
            (false, true) => (format!("in {places}"), format!("not in {places}")),
            (false, false) => (format!("in {places} or higher"), format!("short of {places}")),
        };
        Self { through, out }
    }
}

/// How a team fares if the last matches end so.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    /// For each match, `home`, `draw` or `away`.
    pub results: Vec<&'static str>,
    pub fate: Fate,
}

/// What becomes of a team in one case.
#[derive(Clone, PartialEq)]
enum Upshot {
    Through,
    Out,
    /// Level on points: how that is decided, and each set of rivals that it may be level with.
    Level(String, Vec<Vec<Team>>),
    /// Anything else that leaves it open, in words.
    Open(String),
}

impl Upshot {
    /// Whether the other is the same, or the same tie-breaker with other rivals, which it adds.
    fn takes_in(&mut self, other: &Self) -> bool {
        match (self, other) {
            (Self::Level(own, rivals), Self::Level(decider, more)) if own == decider => {
                let new: Vec<_> =
                    more.iter().filter(|some| !rivals.contains(some)).cloned().collect();
                rivals.extend(new);
                true
            }
            (own, other) => own == other,
        }
    }
}

type Winners = Vec<Option<Side>>;

impl Needs<'_> {
    pub fn outlook(&self) -> &Outlook {
        &self.stage.tables[self.group]
    }

    fn name(&self, team: Team) -> &Name {
        self.plan.name(team)
    }

    fn through(&self) -> &str {
        &self.aim.through
    }

    fn out(&self) -> &str {
        &self.aim.out
    }

    /// `The top 2 go through.`
    pub fn stakes(&self, best_next: u16) -> String {
        let direct = self.outlook().stakes.direct;
        let top =
            if direct == 1 { "The winner goes".into() } else { format!("The top {direct} go") };
        match best_next {
            _ if self.outlook().stakes.is_title => "First place is at stake.".into(),
            0 => format!("{top} through."),
            1 => {
                format!("{top} through, and the best of the teams in {} place.", self.next_place())
            }
            _ => format!(
                "{top} through, and the best {best_next} of the teams in {} place.",
                self.next_place()
            ),
        }
    }

    fn next_place(&self) -> String {
        ordinal(self.outlook().stakes.direct as u64 + 1)
    }

    pub fn sentence(&self, row: usize) -> String {
        let (outlook, prospect) = (self.outlook(), &self.outlook().prospects[row]);
        let is_over = outlook.prospects.iter().all(|one| one.matches_left == 0);
        let regardless = if is_over { "" } else { ", whatever happens" };
        match (self.fate(prospect.team, prospect.chance), &outlook.last_day) {
            (Fate::Through, _) => format!("{}{regardless}", self.through()),
            (Fate::Out, _) => format!("{}{regardless}", self.out()),
            (Fate::Open, _) if outlook.is_incomplete => {
                "too early to say: not all of its matches are on record".into()
            }
            (Fate::Open, _) if prospect.chance.is_settled() && is_over => {
                self.awaits_other_groups()
            }
            (Fate::Open, _) if is_over && outlook.in_play_off.contains(&prospect.team) => {
                "level on points, and a play-off decides".into()
            }
            (Fate::Open, _) if is_over => {
                "level on points, and nothing on record settles it".into()
            }
            (Fate::Open, Some(last_day)) => self.by_results(last_day, row),
            (Fate::Open, None) => self.by_points(prospect),
        }
    }

    fn fate(&self, team: Team, chance: Chance) -> Fate {
        self.stage.judge(self.group, team, chance)
    }

    fn awaits_other_groups(&self) -> String {
        format!("{} and waiting on the other groups", self.next_place())
    }

    fn by_points(&self, prospect: &Prospect) -> String {
        let left = count(prospect.matches_left, "match");
        match prospect.points_needed {
            _ if prospect.matches_left == 0 => {
                "it has played all its matches, and waits on the others".into()
            }
            Some(points) => format!(
                "{} for certain with {} from {left}",
                self.through(),
                count(points, "more point")
            ),
            None => format!("open, with {left} left"),
        }
    }

    fn upshot(&self, team: Team, case: &Case) -> Upshot {
        let rivals = case.level_with.clone();
        match self.fate(team, case.chance) {
            Fate::Through => Upshot::Through,
            Fate::Out => Upshot::Out,
            Fate::Open if case.chance.is_settled() => Upshot::Open(self.awaits_other_groups()),
            Fate::Open if rivals.is_empty() => Upshot::Open("decided by the scores".into()),
            Fate::Open => {
                let decider = case.decider.map_or("the tie-breakers", Tiebreaker::in_words);
                let at_best =
                    (!case.chance.above).then(|| format!("{} at best, ", self.next_place()));
                Upshot::Level(format!("{}decided by {decider}", or_blank(at_best)), vec![rivals])
            }
        }
    }

    fn words(&self, upshot: &Upshot) -> String {
        match upshot {
            Upshot::Through => self.through().into(),
            Upshot::Out => self.out().into(),
            Upshot::Level(decider, rivals) => {
                let all: BTreeSet<Team> = rivals.iter().flatten().copied().collect();
                let names = all.into_iter().map(|team| self.name(team));
                let names = if rivals.len() == 1 { and_list(names) } else { or_list(names) };
                format!("{decider} against {names}")
            }
            Upshot::Open(words) => words.clone(),
        }
    }

    /// A clause for each result of its own match, with those that come to the same thing together.
    fn by_results(&self, last_day: &LastDay, row: usize) -> String {
        let team = self.outlook().prospects[row].team;
        let all: Vec<(Winners, Upshot)> = last_day
            .all_winners()
            .map(|winners| {
                let upshot = self.upshot(team, last_day.case(&winners, row));
                (winners, upshot)
            })
            .collect();
        let mut matches = last_day.matches.iter().enumerate();
        let Some((own, side)) =
            matches.find_map(|(index, teams)| Some((index, teams.side_of(&team)?)))
        else {
            return self.clause(&self.conditions(last_day, &all), "", false);
        };
        let results = [(Some(side), "a win"), (None, "a draw"), (Some(side.other()), "a defeat")]
            .map(|(winner, words)| {
                let cases: Vec<_> =
                    all.iter().filter(|(winners, _)| winners[own] == winner).cloned().collect();
                (words, self.conditions(last_day, &cases))
            });
        let mut clauses = Vec::new();
        let mut follows_through = false;
        for same in results.chunk_by(|a, b| a.1 == b.1) {
            let with = if same.len() == 3 {
                "any result".into()
            } else {
                or_list(same.iter().map(|(words, _)| words))
            };
            clauses.push(self.clause(&same[0].1, &format!("with {with}"), follows_through));
            follows_through = matches!(same[0].1.as_slice(), [(Upshot::Through, _)]);
        }
        clauses.join("; ")
    }

    /// Each upshot of these cases, best first, with the results of the other match that bring it.
    fn conditions(
        &self,
        last_day: &LastDay,
        cases: &[(Winners, Upshot)],
    ) -> Vec<(Upshot, Condition)> {
        let matters = |&index: &usize| {
            let but_for = |winners: &Winners| [&winners[..index], &winners[index + 1..]].concat();
            let mut seen = foldhash::HashMap::default();
            cases
                .iter()
                .any(|(winners, upshot)| *seen.entry(but_for(winners)).or_insert(upshot) != upshot)
        };
        let deciding: Vec<usize> = (0..last_day.matches.len()).filter(matters).collect();
        let teams = |index: usize| last_day.matches[index].map(|team| self.name(team).clone());
        let mut upshots: Vec<(Upshot, Condition)> = Vec::new();
        match *deciding.as_slice() {
            [] => upshots.push((cases[0].1.clone(), Condition::default())),
            [other] => {
                for (winners, upshot) in cases {
                    let known = upshots
                        .iter_mut()
                        .position(|(seen, _)| seen.takes_in(upshot))
                        .unwrap_or_else(|| {
                            upshots.push((
                                upshot.clone(),
                                Condition { teams: teams(other), winners: Vec::new() },
                            ));
                            upshots.len() - 1
                        });
                    let seen = &mut upshots[known].1.winners;
                    seen.extend(Some(winners[other]).filter(|winner| !seen.contains(winner)));
                }
            }
            _ => {
                let pairing =
                    |&index: &usize| format!("{} v {}", teams(index).home, teams(index).away);
                let matches = match deciding.len() {
                    2 => and_list(deciding.iter().map(pairing)),
                    many => count(many, "other match"),
                };
                upshots.push((Upshot::Open(format!("decided by {matches}")), Condition::default()));
            }
        }
        upshots.sort_by_key(|(upshot, _)| match upshot {
            Upshot::Through => 0,
            Upshot::Out => 1,
            Upshot::Open(_) => 2,
            Upshot::Level(..) => 3,
        });
        upshots
    }

    /// `with` is the team's own result, or nothing if it does not play.
    fn clause(&self, upshots: &[(Upshot, Condition)], with: &str, follows_through: bool) -> String {
        let joined = |parts: &[&str], joint| {
            parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(joint)
        };
        let through =
            if follows_through { with.into() } else { joined(&[self.through(), with], " ") };
        match upshots {
            [] => String::new(),
            [(settled @ (Upshot::Through | Upshot::Out), _)] => {
                joined(&[&self.words(settled), with], " ")
            }
            [(open, _)] => joined(&[with, &self.words(open)], ", "),
            [(Upshot::Through, _), (Upshot::Out, bad)] if bad.winners.len() == 1 => {
                format!("{through}, unless {bad}")
            }
            [(Upshot::Through, good), (Upshot::Out, _)] => format!("{through}, only if {good}"),
            [(Upshot::Through, _), (open, risky)] if risky.winners.len() == 1 => {
                format!("{through}, unless {risky} (then {})", self.words(open))
            }
            [firsts @ .., (last, _)] => {
                let branches = firsts
                    .iter()
                    .map(|(upshot, condition)| format!("{} if {condition}", self.words(upshot)));
                let otherwise = format!("and otherwise {}", self.words(last));
                joined(&[with, &branches.collect::<Vec<_>>().join(", "), &otherwise], ", ")
            }
        }
    }

    /// The last day, if it is small enough to set out in full.
    fn short_last_day(&self) -> Option<&LastDay> {
        self.outlook().last_day.as_ref().filter(|last_day| matches!(last_day.matches.len(), 1 | 2))
    }

    pub fn last_matches(&self) -> Vec<Sides<Name>> {
        let matches = self.short_last_day().into_iter().flat_map(|last_day| &last_day.matches);
        matches.map(|teams| teams.map(|team| self.name(team).clone())).collect()
    }

    pub fn outcomes(&self, row: usize) -> Vec<Outcome> {
        let (Some(last_day), team) = (self.short_last_day(), self.outlook().prospects[row].team)
        else {
            return Vec::new();
        };
        let outcome = |winners: Winners| Outcome {
            fate: self.fate(team, last_day.case(&winners, row).chance),
            results: winners.iter().map(|winner| winner.map_or("draw", Side::as_str)).collect(),
        };
        last_day.all_winners().map(outcome).collect()
    }

    /// Who goes through for each outcome of the last matches. `order` is the rows, best first.
    pub fn grid(&self, order: &[usize]) -> Option<Grid> {
        let (last_day, matches) = (self.short_last_day()?, self.last_matches());
        let label = |teams: &Sides<Name>, winner: Option<Side>| match winner {
            Some(side) => format!("{} win", teams[side]),
            None => "Draw".into(),
        };
        let cell = |winners: &[Option<Side>]| {
            let with = |fate: Fate| -> Vec<&str> {
                let has_it = |&&row: &&usize| {
                    self.fate(
                        self.outlook().prospects[row].team,
                        last_day.case(winners, row).chance,
                    ) == fate
                };
                order
                    .iter()
                    .filter(has_it)
                    .map(|&row| self.name(self.outlook().prospects[row].team).as_str())
                    .collect()
            };
            let open = with(Fate::Open).into_iter().map(|team| format!("{team}?"));
            with(Fate::Through)
                .into_iter()
                .map(String::from)
                .chain(open)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let line = |first: Option<Side>| {
            let cells: Vec<String> = match matches.get(1) {
                Some(_) => LastDay::WINNERS.map(|second| cell(&[first, second])).into(),
                None => vec![cell(&[first])],
            };
            [vec![label(&matches[0], first)], cells].concat()
        };
        let mut headings = vec![String::new()];
        match matches.get(1) {
            Some(teams) => {
                headings.extend(LastDay::WINNERS.map(|winner| format!("<{}", label(teams, winner))))
            }
            None => headings.push(capitalised(self.through())),
        }
        Some(Grid::new(&headings, LastDay::WINNERS.map(line)))
    }
}

/// One or two of the ways in which a match can end.
#[derive(Clone, Default, PartialEq)]
struct Condition {
    teams: Sides<Name>,
    winners: Vec<Option<Side>>,
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { teams, winners } = self;
        match *winners.as_slice() {
            [Some(side)] => write!(f, "{} beat {}", teams[side], teams[side.other()]),
            [None] => write!(f, "{} and {} draw", teams.home, teams.away),
            [Some(side), None] | [None, Some(side)] => {
                write!(f, "{} do not beat {}", teams[side.other()], teams[side])
            }
            _ => write!(f, "{} and {} do not draw", teams.home, teams.away),
        }
    }
}
