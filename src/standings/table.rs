//! A ranking with its names put back, and with what a reader needs to follow it.

use foldhash::{HashMap, HashSet};

use super::plan::{Leaving, TablePlan};
use super::ranking::{Ranking, is_in_force};
use super::results::State;
use super::tally::Cards;
use super::tiebreak::Line;
use super::{Fate, Form, Part, Row, Standing};
use crate::model::shape::{Seat, Slot};
use crate::model::stage::{self, Label};
use crate::model::{Band, Carry, Deduction, Event, ItsResults, Name};
use crate::notice::{Gaps, Missing, Unit};
use crate::rules::{Change, Span, Tiebreaker};
use crate::sorting::Sorting;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Figures,
    /// Also where each bonus point came from, for which the matches are scored again.
    Explained,
}

impl Detail {
    pub fn explained_if(explain: bool) -> Self {
        if explain { Self::Explained } else { Self::Figures }
    }
}

/// Where some bonus points came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Award {
    pub team: Name,
    pub opponent: Name,
    pub rule: Name,
    pub points: i64,
    pub event: Option<Event>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// Its stage's position in the shape. `None` for the overall record of a tournament whose
    /// stages are not known, which is not a real table.
    pub stage_index: Option<usize>,
    pub group_index: usize,
    pub stage: Label,
    pub group: Label,
    pub rows: Vec<Row>,
    pub crowns_champion: bool,
    /// It is finished and decides a title, and a tie at the top leaves that open.
    pub title_is_open: bool,
    /// Nobody chose the rules that it is under.
    pub is_assumed: bool,
    /// Set where this ranks the teams in that place of each group.
    pub ranks_place: Option<u16>,
    /// Its teams are compared for each match played.
    pub per_match: bool,
    pub carry: Carry,
    /// Matches that are still to be played or finished.
    pub remaining: usize,
    pub gaps: Gaps,
    pub awards: Vec<Award>,
    pub deductions: Vec<Deduction>,
    /// The teams that withdrew, each with what became of its results; `None` if the table stood.
    pub withdrawals: Vec<(Name, Option<ItsResults>)>,
    /// The cap on each match, where it has made a difference.
    pub goal_difference_cap: Option<u16>,
    pub bands: Vec<Band>,
    /// What the catalogue says of the edition, where that bears on this table.
    pub note: Option<String>,
}

/// The tables of one stage.
#[derive(Clone, Debug, Default)]
pub struct StageTables {
    pub tables: Vec<Table>,
    /// The teams just below the qualifying places, ranked, where some of them go through.
    pub best_next: Option<Table>,
}

impl Table {
    pub fn is_overall_record(&self) -> bool {
        self.stage_index.is_none()
    }

    pub fn label(&self) -> String {
        match self.ranks_place {
            _ if self.is_overall_record() => "overall record".into(),
            Some(2) => "runners-up".into(),
            Some(3) => "third-placed teams".into(),
            Some(place) => format!("teams in place {place}"),
            None => stage::label(self.stage.shown.as_ref(), self.group.shown.as_ref()),
        }
    }

    fn set_bands(&mut self, bands: &[Band]) {
        self.bands = bands.iter().filter(|band| band.first <= self.rows.len()).cloned().collect();
        for level in self.rows.chunk_by_mut(|a, b| a.position == b.position) {
            let (first, last) = (level[0].position, level[0].position + level.len() - 1);
            let band = bands.iter().find(|band| band.first <= first && last <= band.last);
            level.iter_mut().for_each(|row| row.band = band.map(|band| band.name.clone()));
        }
    }

    pub fn row(&self, team: &Name) -> Option<&Row> {
        self.rows.iter().find(|row| row.team == *team)
    }
}

impl Standing<'_> {
    /// Every table in the order they were played. As of a day, later stages yet to start are left out.
    pub fn tables(&self, detail: Detail) -> Vec<StageTables> {
        let consolations = self.consolation_places();
        let mut all: Vec<StageTables> = Vec::new();
        for (index, stage) in self.plan.stages.iter().enumerate() {
            let mut games = stage.tables.iter().flat_map(|table| &table.games);
            let has_started =
                games.any(|entry| self.results.settings.includes(self.game(entry.game)));
            if !stage.tables.is_empty() && (has_started || all.is_empty()) {
                all.push(self.stage_tables(index, &consolations, detail));
            }
        }
        let overall = self.overall_record(detail);
        all.extend(
            overall.map(|table| StageTables { tables: vec![table], ..StageTables::default() }),
        );
        all
    }

    /// The one table of a tournament with matches that are in no stage.
    pub fn overall_record(&self, detail: Detail) -> Option<Table> {
        let (states, gaps) = self.results.overall.as_ref()?;
        let (plan, ranking) = (self.plan.overall.as_ref()?, self.resolution.overall.as_ref()?);
        Some(self.table(plan, ranking, states, gaps, detail))
    }

    fn stage_tables(
        &self,
        index: usize,
        consolations: &Consolations,
        detail: Detail,
    ) -> StageTables {
        let stage = &self.plan.tournament.shape.stages[index];
        let (plans, outcome) = (&self.plan.stages[index].tables, &self.resolution.stages[index]);
        let in_stage =
            |table| Table { stage_index: Some(index), stage: stage.label.clone(), ..table };
        let next_place = stage.qualification().map_or(0, |places| places.per_group) + 1;
        let outlook = self.outlook(index).unwrap_or_default();
        let fate = |row: &Row| outlook.fate(self.plan.team(&row.team)?);

        let mut tables = Vec::new();
        for (number, group) in stage.groups().iter().enumerate() {
            let (ranking, gaps) =
                (&outcome.tables[number], &self.results.table_gaps[index][number]);
            let mut table =
                in_stage(self.table(&plans[number], ranking, &self.results.states, gaps, detail));
            (table.group_index, table.group) = (number, group.label.clone());
            let mut titles = self.resolution.titles.iter();
            let title = titles.find(|title| (title.stage, title.section) == (index, number));
            table.crowns_champion = title.is_some();
            table.title_is_open =
                ranking.remaining == 0 && title.is_some_and(|title| title.winner.is_none());
            table.carry = stage.as_groups().map_or(Carry::None, |groups| groups.carry);
            // A real champion is one whatever the record lacks, but a what-if crowns nobody on a guess.
            let is_title_untold = self.is_what_if && table.crowns_champion && !gaps.is_empty();
            for (rank, row) in (1..).zip(&mut table.rows) {
                row.fate = match fate(row) {
                    Some(Fate::Through) if is_title_untold => Some(Fate::Open),
                    fate => fate,
                };
                row.consolation =
                    consolations.get(&(index, Some(number), rank)).map(|&name| name.clone());
            }
            table.set_bands(self.plan.tournament.bands(index));
            table.note = self.note_on(&table, stage.groups().len());
            tables.push(table);
        }
        let mut best_next = outcome.best_next.as_ref().map(|best| Table {
            ranks_place: Some(next_place),
            per_match: best.per_match,
            ..in_stage(self.named(&best.ranking, plans, &self.results.states, Gaps::default()))
        });
        for (place, row) in (1..).zip(best_next.iter_mut().flat_map(|table| &mut table.rows)) {
            row.fate = fate(row);
            let road =
                consolations.get(&(index, None, place)).filter(|_| row.fate == Some(Fate::Out));
            if let Some(&road) = road {
                let same = tables.iter_mut().flat_map(|table| &mut table.rows);
                same.filter(|own| own.team == row.team)
                    .for_each(|own| own.consolation = Some(road.clone()));
                row.consolation = Some(road.clone());
            }
        }
        StageTables { tables, best_next }
    }

    /// Among several groups, the edition's note goes with those whose teams it names.
    fn note_on(&self, table: &Table, groups: usize) -> Option<String> {
        let note = self.plan.tournament.info.facts().note.as_ref()?;
        let is_named = |row: &Row| note.contains(row.team.as_str());
        (table.remaining == 0 && (groups == 1 || table.rows.iter().any(is_named)))
            .then(|| note.clone())
    }

    fn consolation_places(&self) -> Consolations<'_> {
        let mut places = HashMap::default();
        let stages = self.plan.tournament.shape.stages.iter();
        for side_stage in stages.filter(|stage| stage.consolation) {
            for slot in side_stage.fixtures().flat_map(|fixture| fixture.slots.both()) {
                let place = match *slot {
                    Slot::Place { stage, group, rank } => (stage, Some(group), rank),
                    Slot::BestNext { stage, seat: Seat::Apart(rank) } => (stage, None, rank),
                    _ => continue,
                };
                places.extend(side_stage.name().map(|name| (place, name)));
            }
        }
        places
    }

    fn table(
        &self,
        plan: &TablePlan,
        ranking: &Ranking,
        states: &[State],
        gaps: &Gaps,
        detail: Detail,
    ) -> Table {
        let mut table = self.named(ranking, std::slice::from_ref(plan), states, gaps.clone());
        self.add_forms(&mut table, plan, states, Part::default());
        let as_of = self.results.settings.as_of;
        let deductions = plan.deductions.iter().map(|&(_, deduction)| deduction);
        table.deductions =
            deductions.filter(|deduction| is_in_force(deduction, as_of)).cloned().collect();
        if detail == Detail::Explained {
            table.awards = self.awards(plan);
        }
        table
    }

    /// One of [`Standing::tables`] on only some of each team's matches, where nothing is at stake.
    pub fn part_of(&self, whole: Table, part: Part) -> Table {
        let found = match whole.stage_index {
            Some(stage) => {
                Some((&self.plan.stages[stage].tables[whole.group_index], &self.results.states))
            }
            None => self
                .plan
                .overall
                .as_ref()
                .zip(self.results.overall.as_ref().map(|(states, _)| states)),
        };
        let Some((plan, states)) = found else { return whole };
        let ranking = part.rank(self.plan, plan, states, self.results.settings);
        let Table { stage_index, group_index, stage, group, gaps, remaining, .. } = whole;
        let figures = self.named(&ranking, std::slice::from_ref(plan), states, gaps);
        let mut table = Table { stage_index, group_index, stage, group, remaining, ..figures };
        self.add_forms(&mut table, plan, states, part);
        table
    }

    fn add_forms(&self, table: &mut Table, plan: &TablePlan, states: &[State], part: Part) {
        let names = plan.teams.iter().map(|&team| self.plan.name(team));
        let forms: HashMap<&Name, Form> = names.zip(part.forms(plan, states)).collect();
        table
            .rows
            .iter_mut()
            .for_each(|row| row.form = forms.get(&row.team).copied().unwrap_or_default());
    }

    /// `played_in` are the tables that hold the teams' matches.
    fn named(
        &self,
        ranking: &Ranking,
        played_in: &[TablePlan],
        states: &[State],
        mut gaps: Gaps,
    ) -> Table {
        let wanting = ranking.lines.iter().filter(|line| line.wants_cards.is_some());
        let wanting: HashSet<_> = wanting.map(|line| line.team).collect();
        let mut without_cards = Vec::new();
        for table in played_in.iter().filter(|_| !wanting.is_empty()) {
            for entry in table.games.iter().filter(|entry| !entry.is_play_off) {
                if let (State::Played(played), Some(rows)) = (states[entry.game], entry.rows)
                    && played.cards == Cards::Unrecorded
                    && rows.both().iter().any(|&&row| wanting.contains(&table.teams[row]))
                {
                    without_cards.push(self.game(entry.game));
                }
            }
        }
        without_cards.order_by_key(|game| game.teams.both());
        for game in without_cards {
            let rule = Name::known(Tiebreaker::FairPlay.as_str());
            gaps.add(&rule, Missing::Cards, Unit::Match, || game.pairing());
        }
        let row = |line: &Line| Row::new(self.plan.name(line.team).clone(), line);
        let withdrawal = |line: &Line| {
            let results = match line.leaving? {
                Leaving::Struck => Some(ItsResults::Void),
                Leaving::Last => Some(ItsResults::Keep),
                Leaving::InPlace => None,
                Leaving::Demoted => return None,
            };
            Some((self.plan.name(line.team).clone(), results))
        };
        let is_capped = ranking.lines.iter().any(|line| line.tally.over_cap != 0);
        Table {
            withdrawals: ranking.lines.iter().filter_map(withdrawal).collect(),
            goal_difference_cap: self
                .results
                .settings
                .rules
                .terms
                .goal_difference_cap
                .filter(|_| is_capped),
            rows: ranking.lines.iter().map(row).collect(),
            remaining: ranking.remaining,
            per_match: self.results.settings.rules.ranks_per_match(),
            is_assumed: self.results.settings.rules.are_assumed,
            gaps,
            ..Table::default()
        }
    }

    fn awards(&self, plan: &TablePlan) -> Vec<Award> {
        let settings = self.results.settings;
        let entries = plan.games.iter().filter(|entry| !entry.is_play_off);
        let games = entries.map(|entry| (self.game(entry.game), entry.across));
        let mut awards = Vec::new();
        for (game, across) in games.filter(|(game, _)| settings.includes(game)) {
            let scored =
                settings.rules.score(game, Span::Table, settings.assume, &mut Gaps::default());
            for firing in scored.into_iter().flat_map(|scored| scored.firings) {
                if let Change::Bonus(bonus) = firing.change
                    && bonus.points != 0
                    && across.is_none_or(|(_, side)| side == firing.side)
                {
                    awards.push(Award {
                        team: game.teams[firing.side].clone(),
                        opponent: game.teams[firing.side.other()].clone(),
                        rule: firing.rule,
                        points: bonus.points,
                        event: firing.event.map(|index| game.events[index].clone()),
                    });
                }
            }
        }
        awards
    }
}

/// The name of the consolation stage that a stage, group and rank lead to. With no group, the rank
/// is among the next-placed teams.
type Consolations<'a> = HashMap<(usize, Option<usize>, u16), &'a Name>;
