//! Each team's place in a whole tournament.
//!
//! The road to the title gives every team a finish: how far it came, and how it did there. Plates
//! and placement matches then put the teams that played in them in order.

use std::collections::BTreeMap;

use super::Standing;
use super::plan::Team;
use super::ranking::Ranking;
use crate::model::{Absent, Name, Side, StageNameHints};

/// One table or one tie.
struct Contest {
    stage: usize,
    section: usize,
    /// Each team with how it did: 0 for the best, and the same number for equals.
    results: Vec<(Team, usize)>,
}

/// Where a team left the road to the title. Less is better, field by field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Finish {
    /// How many stages came after its last.
    stages_short: usize,
    /// 0, unless a league has split into tables of which another decides the title.
    division: usize,
    result: usize,
}

/// The result of a team that has left its table, which puts it below those that stayed in theirs.
const LEFT: usize = usize::MAX / 2;
const NOT_ON_THE_ROAD: Finish = Finish { stages_short: usize::MAX, division: 0, result: 0 };

impl Contest {
    fn teams(&self) -> impl Iterator<Item = Team> {
        self.results.iter().map(|&(team, _)| team)
    }
}

fn results_of_table(table: &Ranking) -> Vec<(Team, usize)> {
    let lines = table.lines.iter();
    lines.map(|line| (line.team, if line.is_out() { LEFT } else { line.position - 1 })).collect()
}

/// Sorts teams into sets with equal keys, the least first.
fn sets_by<K: Ord>(teams: impl Iterator<Item = Team>, key: impl Fn(Team) -> K) -> Vec<Vec<Team>> {
    let mut sets = BTreeMap::<K, Vec<Team>>::new();
    teams.for_each(|team| sets.entry(key(team)).or_default().push(team));
    sets.into_values().collect()
}

/// Gives each team the least of the keys of the teams that contests link it to, however indirectly.
fn share_least<K: Ord + Copy>(keys: &mut BTreeMap<Team, K>, contests: &[Contest]) {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for contest in contests.iter().chain(contests.iter().rev()) {
            let Some(least) = contest.teams().map(|team| keys[&team]).min() else { continue };
            contest.teams().for_each(|team| has_changed |= keys.insert(team, least) != Some(least));
        }
    }
}

/// What the contests were among these teams, which are in order.
fn among(teams: &[Team], contests: &[Contest]) -> Vec<Contest> {
    let narrowed = contests.iter().map(|contest| {
        let own = contest.results.iter().filter(|(team, _)| teams.binary_search(team).is_ok());
        Contest { results: own.copied().collect(), ..*contest }
    });
    narrowed.filter(|contest| contest.results.len() > 1).collect()
}

impl Standing<'_> {
    /// The teams from first to last, in sets that nothing splits. With no stages, the overall
    /// record is all there is to go by.
    pub fn places(&self) -> Vec<Vec<Name>> {
        let shape = &self.plan.tournament.shape;
        let (mut side, road): (Vec<_>, Vec<_>) = self
            .contests()
            .into_iter()
            .partition(|contest| shape.stages[contest.stage].consolation);
        let mut finishes = self.finishes(&road);

        // No other match changes the places that the title's own table or tie gives.
        let deciders = || road.iter().filter(|contest| self.decides_title(contest));
        let settled: Vec<Team> = deciders().flat_map(Contest::teams).collect();
        // The play-offs of a league may have guests from another division.
        let is_league = deciders().any(|contest| shape.stages[contest.stage].as_groups().is_some());
        if !is_league {
            for team in self.plan.teams() {
                finishes.entry(team).or_insert(NOT_ON_THE_ROAD);
            }
        }
        side.retain(|contest| {
            let hints = self.hints(contest);
            !shape.is_extra(contest.stage) || hints.is_placing() || hints.is_plate()
        });
        let open = finishes.keys().copied().filter(|team| !settled.contains(team));
        let side = among(&open.collect::<Vec<_>>(), &side);
        share_least(&mut finishes, &side);

        let sets = sets_by(finishes.keys().copied(), |team| finishes[&team]);
        let sets = sets.into_iter().flat_map(|set| self.split(set, &side));
        sets.map(|set| set.into_iter().map(|team| self.plan.name(team).clone()).collect()).collect()
    }

    /// In the order of their stages.
    fn contests(&self) -> Vec<Contest> {
        let mut all = Vec::new();
        for (stage, outcome) in self.resolution.stages.iter().enumerate() {
            for (section, table) in outcome.tables.iter().enumerate() {
                all.push(Contest { stage, section, results: results_of_table(table) });
            }
            for (section, tie) in outcome.ties.iter().enumerate() {
                if self.plan.tournament.shape.stages[stage].ties()[section].is_called_off() {
                    continue;
                }
                let has_lost = |side| match tie.winner {
                    Some((winner, _)) => winner != side,
                    None => tie.absent == Some(Absent::Both),
                };
                let result = |side| Some((tie.teams[side]?, usize::from(has_lost(side))));
                let results = Side::BOTH.into_iter().filter_map(result).collect();
                all.push(Contest { stage, section, results });
            }
        }
        all
    }

    fn decides_title(&self, contest: &Contest) -> bool {
        self.plan.tournament.shape.stages[contest.stage].decider() == Some(contest.section)
    }

    fn hints(&self, contest: &Contest) -> StageNameHints {
        StageNameHints::of(self.plan.tournament.shape.stages[contest.stage].name())
    }

    fn finishes(&self, road: &[Contest]) -> BTreeMap<Team, Finish> {
        let mut finishes = BTreeMap::<Team, Finish>::new();
        if let (Some(record), []) = (&self.resolution.overall, road) {
            let finish = |(team, result)| (team, Finish { result, ..Finish::default() });
            return results_of_table(record).into_iter().map(finish).collect();
        }
        let stages_short = stages_short(road);
        let title = road.iter().rfind(|contest| self.decides_title(contest));
        for contest in road {
            let stages_short = stages_short[&contest.stage];
            let is_beside_title =
                stages_short == 0 && title.is_some() && !self.decides_title(contest);
            // The tables of a split league are in the order that their teams had before the split.
            let before = contest.teams().filter_map(|team| Some(finishes.get(&team)?.result)).min();
            let division = if is_beside_title { before.unwrap_or(0) + 1 } else { 0 };
            let finish = |&(team, result)| (team, Finish { stages_short, division, result });
            finishes.extend(contest.results.iter().map(finish));
        }
        finishes
    }

    /// Orders teams with the same finish by the side contests among them: round by round, the
    /// winners and those with a bye stay above the losers.
    fn split(&self, teams: Vec<Team>, contests: &[Contest]) -> Vec<Vec<Team>> {
        let contests = among(&teams, contests);
        let Some(first_stage) = contests.first().map(|contest| contest.stage) else {
            return vec![teams];
        };
        // Competitions that share no team go by the places in their names, and those who played
        // in none come last.
        let mut competitions: BTreeMap<Team, _> =
            teams.iter().map(|&team| (team, (u16::MAX, usize::MAX))).collect();
        for contest in &contests {
            let hints = self.hints(contest);
            let place = if hints.is_placing() { hints.number() } else { None };
            let key = (place.unwrap_or(u16::MAX), contest.stage);
            for team in contest.teams() {
                competitions.entry(team).and_modify(|least| *least = key.min(*least));
            }
        }
        share_least(&mut competitions, &contests);
        let apart = sets_by(teams.iter().copied(), |team| competitions[&team]);
        if apart.len() > 1 {
            return apart.into_iter().flat_map(|set| self.split(set, &contests)).collect();
        }
        let (round, later) =
            contests.split_at(contests.partition_point(|contest| contest.stage == first_stage));
        let results: BTreeMap<Team, usize> =
            round.iter().flat_map(|contest| &contest.results).copied().collect();
        let sets = sets_by(teams.into_iter(), |team| results.get(&team).copied().unwrap_or(0));
        sets.into_iter().flat_map(|set| self.split(set, later)).collect()
    }
}

/// For each stage, the most stages that follow on from it. Stages that are played side by side,
/// such as two conferences, are thereby equal whichever is listed first.
fn stages_short(road: &[Contest]) -> BTreeMap<usize, usize> {
    let (mut of_stage, mut of_next_stage) = (BTreeMap::new(), BTreeMap::<Team, usize>::new());
    for stage in road.chunk_by(|a, b| a.stage == b.stage).rev() {
        let teams = || stage.iter().flat_map(Contest::teams);
        let short =
            teams().filter_map(|team| Some(of_next_stage.get(&team)? + 1)).max().unwrap_or(0);
        of_stage.insert(stage[0].stage, short);
        of_next_stage.extend(teams().map(|team| (team, short)));
    }
    of_stage
}
