//! What a team needs from the last matches of its table, as a sentence.

use std::collections::BTreeSet;
use std::fmt;

use super::Needs;
use super::margin::Margin;
use crate::model::{Name, Side, Sides};
use crate::present::page::or_blank;
use crate::rules::Tiebreaker;
use crate::sorting::Sorting;
use crate::standings::{Fate, LastDay, Team};
use crate::text::prose::{and_list, or_list};

/// What becomes of a team in one case.
#[derive(Clone, PartialEq)]
enum TeamOutcome {
    Through,
    Out,
    /// It hangs on the team's own margin.
    Margin(Margin),
    /// A margin that is enough, where less may be too, by the results of the matches that are named.
    MarginAmong(Margin, String),
    /// Level on points: how that is decided, and each set of rivals that it may be level with.
    Level(String, Vec<Vec<Team>>),
    /// Anything else that leaves it open, in words.
    Open(String),
}

impl TeamOutcome {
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

    /// What is true of both of two open upshots.
    fn or(mut self, other: &Self) -> Self {
        let in_common = match (&self, other) {
            (Self::Margin(own), Self::Margin(other)) => own.or(*other),
            _ => None,
        };
        match self.takes_in(other) {
            true => self,
            false => {
                in_common.map_or_else(|| Self::Open("decided by the scores".into()), Self::Margin)
            }
        }
    }

    fn is_settled(&self) -> bool {
        matches!(self, Self::Through | Self::Out)
    }
}

type Winners = Vec<Option<Side>>;
type Cases = [(Winners, TeamOutcome)];
/// Each upshot, best first, with the results of other matches that bring it. The last one holds otherwise.
type Branches = Vec<(TeamOutcome, Condition)>;

/// The matches whose result changes the upshot in some case.
fn deciding(cases: &Cases) -> Vec<usize> {
    let matters = |&index: &usize| {
        let but_for = |winners: &Winners| [&winners[..index], &winners[index + 1..]].concat();
        let mut seen = foldhash::HashMap::default();
        cases
            .iter()
            .any(|(winners, upshot)| *seen.entry(but_for(winners)).or_insert(upshot) != upshot)
    };
    (0..cases[0].0.len()).filter(matters).collect()
}

impl Needs<'_> {
    fn upshot(&self, last_day: &LastDay, winners: &Winners, row: usize) -> TeamOutcome {
        let (team, case) = (self.outlook().prospects[row].team, last_day.case(winners, row));
        match (self.fate(team, case.chance), self.margin(last_day, winners, row)) {
            (Fate::Through, _) => TeamOutcome::Through,
            (Fate::Out, _) => TeamOutcome::Out,
            (Fate::Open, Some(margin)) => TeamOutcome::Margin(margin),
            _ if case.chance.is_settled() => TeamOutcome::Open(self.awaits_other_groups()),
            _ if case.level_with.is_empty() => TeamOutcome::Open("decided by the scores".into()),
            _ => {
                let decider = case.decider.map_or("the tie-breakers", Tiebreaker::in_words);
                let at_best =
                    (!case.chance.above).then(|| format!("{} at best, ", self.next_place()));
                TeamOutcome::Level(
                    format!("{}decided by {decider}", or_blank(at_best)),
                    vec![case.level_with.clone()],
                )
            }
        }
    }

    fn words(&self, upshot: &TeamOutcome) -> String {
        match upshot {
            TeamOutcome::Through => self.through().into(),
            TeamOutcome::Out => self.out().into(),
            TeamOutcome::Margin(margin) => margin.words(self.through()),
            TeamOutcome::MarginAmong(margin, matches) => {
                format!("{}, depending on {matches}", margin.words(self.through()))
            }
            TeamOutcome::Level(decider, rivals) => {
                let all: BTreeSet<Team> = rivals.iter().flatten().copied().collect();
                let names = all.into_iter().map(|team| self.name(team));
                let names = if rivals.len() == 1 { and_list(names) } else { or_list(names) };
                format!("{decider} against {names}")
            }
            TeamOutcome::Open(words) => words.clone(),
        }
    }

    /// A clause for each result of its own match, with those that come to the same thing together.
    pub(super) fn by_results(&self, last_day: &LastDay, row: usize) -> String {
        let with_upshot = |winners: Winners| {
            let upshot = self.upshot(last_day, &winners, row);
            (winners, upshot)
        };
        let all: Vec<(Winners, TeamOutcome)> = last_day.all_winners().map(with_upshot).collect();
        let Some((own, side)) = last_day.match_of(self.outlook().prospects[row].team) else {
            return self.clause(&self.branches(last_day, all), "");
        };
        let results = [(Some(side), "a win"), (None, "a draw"), (Some(side.other()), "a defeat")]
            .map(|(winner, words)| {
                let cases = all.iter().filter(|(winners, _)| winners[own] == winner);
                (words, self.branches(last_day, cases.cloned().collect()))
            });
        let clause = |same: &[(&str, Branches)]| {
            let with = if same.len() == 3 {
                "any result".into()
            } else {
                or_list(same.iter().map(|(words, _)| words))
            };
            self.clause(&same[0].1, &format!("with {with}"))
        };
        results.chunk_by(|a, b| a.1 == b.1).map(clause).collect::<Vec<_>>().join("; ")
    }

    fn branches(&self, last_day: &LastDay, mut cases: Vec<(Winners, TeamOutcome)>) -> Branches {
        if deciding(&cases).len() > 1 {
            // Which rivals a team would be level with is not worth naming another match for.
            let open = cases.iter().map(|(_, upshot)| upshot).filter(|upshot| !upshot.is_settled());
            if let Some(merged) = open.fold(None, |all: Option<TeamOutcome>, one| {
                Some(all.map_or(one.clone(), |all| all.or(one)))
            }) {
                cases
                    .iter_mut()
                    .filter(|(_, upshot)| !upshot.is_settled())
                    .for_each(|case| case.1 = merged.clone());
            }
        }
        let deciding = deciding(&cases);
        let mut upshots: Vec<(TeamOutcome, Vec<&Winners>)> = Vec::new();
        for (winners, upshot) in &cases {
            match upshots.iter_mut().position(|(seen, _)| seen.takes_in(upshot)) {
                Some(known) => upshots[known].1.push(winners),
                None => upshots.push((upshot.clone(), vec![winners])),
            }
        }
        upshots.order_by_key(|(upshot, _)| match upshot {
            TeamOutcome::Through => (0, None),
            TeamOutcome::Margin(margin) => (1, Some((margin.safe.is_none(), margin.safe))),
            TeamOutcome::Out => (2, None),
            TeamOutcome::Open(_) | TeamOutcome::MarginAmong(..) => (3, None),
            TeamOutcome::Level(..) => (4, None),
        });
        let teams = |index: usize| last_day.matches[index].map(|team| self.name(team).clone());
        let condition = |all: &[&Winners]| {
            let ways = |&index: &usize| {
                let winners = LastDay::WINNERS
                    .into_iter()
                    .filter(|&winner| all.iter().any(|winners| winners[index] == winner));
                MatchEndings { teams: teams(index), winners: winners.collect() }
            };
            let needed: Vec<MatchEndings> =
                deciding.iter().map(ways).filter(|ways| ways.winners.len() < 3).collect();
            let covered =
                needed.iter().fold(cases.len(), |cases, ways| cases / 3 * ways.winners.len());
            Condition(if covered == all.len() { needed } else { Vec::new() })
        };
        let mut branches: Branches =
            upshots.iter().map(|(upshot, all)| (upshot.clone(), condition(all))).collect();
        // One upshot may go without a condition, as what holds otherwise.
        branches.order_by_key(|(_, condition)| condition.0.is_empty());
        if branches.iter().filter(|(_, condition)| condition.0.is_empty()).count() < 2 {
            return branches;
        }
        let matches = and_list(
            deciding.iter().map(|&index| format!("{} v {}", teams(index).home, teams(index).away)),
        );
        let upshot = match upshots.as_slice() {
            [(TeamOutcome::Through, _), (TeamOutcome::Margin(margin), _)]
                if margin.safe.is_some() =>
            {
                TeamOutcome::MarginAmong(Margin { hopeful: None, ..*margin }, matches)
            }
            _ => TeamOutcome::Open(format!("decided by {matches}")),
        };
        vec![(upshot, Condition::default())]
    }

    /// `with` is the team's own result, or nothing if it does not play.
    fn clause(&self, branches: &Branches, with: &str) -> String {
        let joined = |parts: &[&str], joint| {
            parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(joint)
        };
        let verdict = |upshot: &TeamOutcome| match upshot {
            TeamOutcome::Margin(_) | TeamOutcome::MarginAmong(..) => self.words(upshot),
            _ if upshot.is_settled() => joined(&[&self.words(upshot), with], " "),
            _ => joined(&[with, &self.words(upshot)], ", "),
        };
        let is_an_exception = |condition: &Condition| {
            condition.0.iter().all(|ways| ways.winners.len() == 1) && !condition.0.is_empty()
        };
        match branches.as_slice() {
            [] => String::new(),
            [(only, _)] => verdict(only),
            [(TeamOutcome::Through, _), (TeamOutcome::Out, bad)] if is_an_exception(bad) => {
                format!("{}, unless {bad}", verdict(&TeamOutcome::Through))
            }
            [(TeamOutcome::Out, bad), (TeamOutcome::Through, _)] => {
                format!("{}, unless {bad}", verdict(&TeamOutcome::Through))
            }
            [(TeamOutcome::Through, good), (TeamOutcome::Out, _)] => {
                format!("{}, only if {good}", verdict(&TeamOutcome::Through))
            }
            [(TeamOutcome::Through, _), (open, risky)] if is_an_exception(risky) => {
                format!(
                    "{}, unless {risky} (then {})",
                    verdict(&TeamOutcome::Through),
                    self.words(open)
                )
            }
            [(open, when), (usual, other)]
                if usual.is_settled() && (other.0.is_empty() || is_an_exception(when)) =>
            {
                format!("{}, unless {when} (then {})", verdict(usual), self.words(open))
            }
            // A margin takes too many words to share a clause.
            all if all.iter().any(|(upshot, _)| matches!(upshot, TeamOutcome::Margin(_))) => {
                let clause = |(upshot, condition): &(TeamOutcome, Condition)| match upshot {
                    _ if condition.0.is_empty() => format!("otherwise {}", verdict(upshot)),
                    TeamOutcome::Margin(_) => format!("if {condition}, {}", verdict(upshot)),
                    _ => format!("{} if {condition}", verdict(upshot)),
                };
                all.iter().map(clause).collect::<Vec<_>>().join("; ")
            }
            [firsts @ .., (last, _)] => {
                let branch = |(upshot, condition): &(TeamOutcome, Condition)| {
                    format!("{} if {condition}", self.words(upshot))
                };
                let firsts = firsts.iter().map(branch).collect::<Vec<_>>().join(", ");
                joined(&[with, &firsts, &format!("and otherwise {}", self.words(last))], ", ")
            }
        }
    }
}

/// Results of other matches, all of which must come about. It is empty where they cannot be put so simply.
#[derive(Clone, Default, PartialEq)]
struct Condition(Vec<MatchEndings>);

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&and_list(&self.0))
    }
}

/// One or two of the ways in which a match can end.
#[derive(Clone, PartialEq)]
struct MatchEndings {
    teams: Sides<Name>,
    winners: Winners,
}

impl fmt::Display for MatchEndings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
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
