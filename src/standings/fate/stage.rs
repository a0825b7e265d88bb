//! The fates in one stage, whose groups may compete for the best next places.

use std::collections::BTreeSet;

use super::contest::Contest;
use super::{Chance, Fate, Outlook, Stakes};
use crate::model::shape::Groups;
use crate::rules::ENDLESS;
use crate::standings::plan::Team;
use crate::standings::qualifiers::BestNext;
use crate::standings::ranking::Ranking;
use crate::standings::resolve::StageOutcome;
use crate::standings::standing::Standing;
use crate::standings::table::Table;

#[derive(Clone, Debug, Default)]
pub struct StageOutlook {
    /// In step with the stage's groups.
    pub tables: Vec<Outlook>,
    best_next: usize,
    /// For each group that has a next place.
    nexts: Vec<Option<Next>>,
    /// Those who really went through, where that counts for more than the tables.
    on_record: Option<BTreeSet<Team>>,
}

/// The team that ends a group in the next place.
#[derive(Clone, Copy, Debug)]
struct Next {
    /// The least and the most that it can have.
    points: (i64, i64),
    /// What those are divided by, to compare groups of different sizes.
    matches: i64,
    /// Once its group is over: who it is, and its position among its like as things stand.
    settled: Option<(Team, usize)>,
}

impl Standing<'_> {
    /// `None` for a knockout round. While the stage is under way, a place that leads only to a
    /// third-place match or the like does not count as going through.
    pub(in crate::standings) fn outlook(&self, stage: usize) -> Option<StageOutlook> {
        let is_over = self.resolution.stages[stage].tables.iter().all(|table| table.remaining == 0);
        self.outlook_of(stage, !is_over, false)
    }

    /// The same for saying what each team needs: with margins, and always of the road to the title.
    pub fn outlook_with_margins(&self, stage: usize) -> Option<StageOutlook> {
        self.outlook_of(stage, true, true)
    }

    fn outlook_of(
        &self,
        stage: usize,
        is_of_main_road: bool,
        wants_margins: bool,
    ) -> Option<StageOutlook> {
        let shape = &self.plan.tournament.shape;
        let groups = shape.stages[stage].as_groups()?;
        let mut has_fewer_places = false;
        let tables = (0..groups.groups.len()).map(|group| {
            let contest = self.contest(groups, stage, group).with_margins(wants_margins);
            let Stakes { direct, has_next, .. } = contest.stakes;
            let on_the_road =
                (1..=direct).rfind(|&rank| !shape.leads_off_the_road(stage, group, rank));
            match on_the_road.filter(|&places| is_of_main_road && places < direct && !has_next) {
                Some(places) => {
                    has_fewer_places = true;
                    contest.for_the_top(places).outlook()
                }
                None => contest.outlook(),
            }
        });
        let outlook = StageOutlook::new(groups, tables.collect(), &self.resolution.stages[stage]);
        Some(StageOutlook {
            on_record: self.played_on(stage, groups).filter(|_| !has_fewer_places),
            ..outlook
        })
    }

    fn contest(&self, groups: &Groups, stage: usize, group: usize) -> Contest<'_> {
        let (table, earlier) =
            (&self.plan.stages[stage].tables[group], &self.resolution.stages[..stage]);
        let scored = (self.results.states.as_slice(), self.results.settings);
        Contest::new(self.plan, (groups, group, table), &table.teams, earlier, scored)
    }

    /// Who ends in the top `places` of one table. It is the only table of the answer.
    pub fn outlook_for_the_top(&self, table: &Table, places: usize) -> Option<StageOutlook> {
        let stage = table.stage_index?;
        let groups = self.plan.tournament.shape.stages[stage].as_groups()?;
        let contest = self.contest(groups, stage, table.group_index).with_margins(true);
        Some(StageOutlook {
            tables: vec![contest.for_the_top(places).outlook()],
            ..StageOutlook::default()
        })
    }

    /// `None` unless the stage is over, and just as many play on as it has places for.
    fn played_on(&self, stage: usize, groups: &Groups) -> Option<BTreeSet<Team>> {
        let (places, tables) = (groups.qualification?, &self.resolution.stages[stage].tables);
        let is_over = tables.iter().all(|table| table.remaining == 0);
        if !self.heeds_record || !is_over || groups.groups.iter().any(|one| one.title.is_some()) {
            return None;
        }
        let teams = tables.iter().flat_map(|table| &table.lines).map(|line| line.team);
        let later: BTreeSet<Team> =
            teams.filter(|&team| self.plan.is_in_a_stage_after(team, stage)).collect();
        let seats = usize::from(places.per_group) * tables.len() + usize::from(places.best_next);
        (later.len() == seats).then_some(later)
    }
}

impl StageOutlook {
    pub(in crate::standings) fn new(
        groups: &Groups,
        tables: Vec<Outlook>,
        now: &StageOutcome,
    ) -> Self {
        let next_of = |(outlook, table): (&Outlook, &Ranking)| {
            let BestNext { ranking, per_match, .. } = now.best_next.as_ref()?;
            let line = table.lines.get(outlook.stakes.direct).filter(|line| !line.is_out());
            let endless = (-ENDLESS, ENDLESS);
            if outlook.is_incomplete {
                return Some(Next { points: endless, matches: 1, settled: None });
            }
            let (line, all) = (line?, outlook.prospects.iter().map(|one| one.chance));
            let left = outlook.prospect(line.team)?.matches_left as i64;
            let is_settled = table.remaining == 0 && !line.level;
            Some(Next {
                points: all.fold(Chance::default(), Chance::or).next.unwrap_or(endless),
                matches: if *per_match {
                    (line.tally.played - i64::from(line.tally.in_play) + left).max(1)
                } else {
                    1
                },
                settled: ranking
                    .line(line.team)
                    .filter(|_| is_settled)
                    .map(|line| (line.team, line.position)),
            })
        };
        Self {
            nexts: tables.iter().zip(&now.tables).map(next_of).collect(),
            best_next: groups.qualification.map_or(0, |places| places.best_next.into()),
            tables,
            on_record: None,
        }
    }

    /// Whether it is of one table, and says no more than who ends in the top `places`.
    pub fn is_for_the_top(&self, places: usize) -> bool {
        self.on_record.is_none()
            && matches!(&*self.tables, [only] if only.stakes.direct == places && !only.stakes.has_next)
    }

    /// `None` if the team is not in the stage, or nothing is at stake in its group.
    pub fn fate(&self, team: Team) -> Option<Fate> {
        let mut tables = self.tables.iter().enumerate();
        let (group, prospect) =
            tables.find_map(|(group, table)| Some((group, table.prospect(team)?)))?;
        (self.tables[group].stakes.direct > 0)
            .then(|| self.judge(group, prospect.team, prospect.chance))
    }

    /// What follows for a team of a group, if this is how it may end there.
    pub fn judge(&self, group: usize, team: Team, chance: Chance) -> Fate {
        if let Some(through) = &self.on_record {
            return Fate::of(Some(through.contains(&team)));
        }
        let ways = [
            chance.above.then_some(Some(true)),
            chance.next.map(|points| self.is_among_the_best(group, team, points)),
            chance.below.then_some(Some(false)),
        ];
        Fate::of(ways.into_iter().flatten().reduce(|a, b| a.filter(|_| a == b)).flatten())
    }

    fn is_among_the_best(
        &self,
        group: usize,
        team: Team,
        (least, most): (i64, i64),
    ) -> Option<bool> {
        let own = self.nexts[group]?;
        let position = own.settled.filter(|(next, _)| *next == team).map(|(_, position)| position);
        let (mut surely_above, mut maybe_above) = (0, 0);
        let others = self.nexts.iter().enumerate().filter(|(other, _)| *other != group);
        for other in others.filter_map(|(_, next)| *next) {
            let (surely, maybe) = match (position, other.settled) {
                (Some(mine), Some((_, theirs))) => (theirs < mine, theirs <= mine),
                _ => (
                    other.points.0 * own.matches > most * other.matches,
                    other.points.1 * own.matches >= least * other.matches,
                ),
            };
            surely_above += usize::from(surely);
            maybe_above += usize::from(maybe);
        }
        match () {
            () if maybe_above < self.best_next => Some(true),
            () if surely_above >= self.best_next => Some(false),
            () => None,
        }
    }
}
