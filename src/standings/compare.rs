//! One tournament under its official rules and under others.

use foldhash::HashMap;

use super::idle::{self, UnusedRule};
use super::replay::{Course, Judgement, Replayed, Replayer, World};
use super::{Detail, Plan, Row, Settings, Standing, Table, TieResult, TitleResult};
use crate::model::shape::Stage;
use crate::model::stage::PhaseFilter;
use crate::model::{Band, Name, Tournament};
use crate::notice::Gaps;
use crate::rules::{Rules, Tiebreaker};

#[derive(Clone, Debug)]
pub struct TableChange {
    pub before: Table,
    pub after: Table,
    /// False where the replay has other teams in it.
    pub takes_place: bool,
}

/// Who enters a band and who leaves it. A team that a tie leaves on its edge does neither.
#[derive(Clone, Debug, serde::Serialize)]
pub struct BandChange {
    #[serde(skip)]
    pub band: Band,
    pub name: Name,
    pub enter: Vec<Name>,
    pub leave: Vec<Name>,
    /// The teams that are newly level across its edge.
    pub level: Vec<Name>,
}

impl TableChange {
    pub fn bands(&self) -> Vec<BandChange> {
        let change = |band: &Band| {
            // `None` where the team shares places inside it and outside.
            let is_in = |table: &Table, team: &Name| {
                let position = table.row(team)?.position;
                let sharing = table.rows.iter().filter(|row| row.position == position).count();
                let inside = (position..position + sharing)
                    .filter(|place| band.places().contains(place))
                    .count();
                (inside == 0 || inside == sharing).then_some(inside > 0)
            };
            let now = |wanted: Option<bool>| {
                let teams = self.after.rows.iter().map(|row| &row.team);
                let has_moved = |team: &&Name| {
                    is_in(&self.after, team) == wanted && is_in(&self.before, team) != wanted
                };
                teams.filter(has_moved).cloned().collect::<Vec<_>>()
            };
            let (enter, leave, level) = (now(Some(true)), now(Some(false)), now(None));
            (enter.len() + leave.len() + level.len() > 0).then(|| BandChange {
                band: band.clone(),
                name: band.name.clone(),
                enter,
                leave,
                level,
            })
        };
        match self.order_changed() {
            true => self.after.bands.iter().filter_map(change).collect(),
            false => Vec::new(),
        }
    }

    fn teams(&self, changed: impl Fn(Option<bool>, Option<bool>) -> bool) -> Vec<Name> {
        let before: HashMap<&Name, Option<bool>> =
            self.before.rows.iter().map(|row| (&row.team, row.advances)).collect();
        let was = |row: &Row| before.get(&row.team).copied().flatten();
        let rows = self.after.rows.iter().filter(|row| changed(was(row), row.advances));
        rows.map(|row| row.team.clone()).collect()
    }

    pub fn now_advance(&self) -> Vec<Name> {
        self.teams(|before, after| before != after && after == Some(true))
    }

    pub fn now_out(&self) -> Vec<Name> {
        self.teams(|before, after| before != after && after == Some(false))
    }

    /// Teams whose fate was settled and now hangs on a tie that nothing splits.
    pub fn now_open(&self) -> Vec<Name> {
        self.teams(|before, after| before.is_some() && after.is_none())
    }

    fn pairs(&self) -> impl Iterator<Item = (&Row, &Row)> {
        self.before.rows.iter().zip(&self.after.rows)
    }

    pub fn qualifiers_changed(&self) -> bool {
        !self.teams(|before, after| before != after).is_empty()
    }

    pub fn order_changed(&self) -> bool {
        self.pairs().any(|(a, b)| (&a.team, a.position) != (&b.team, b.position))
    }

    pub fn outcome_changed(&self) -> bool {
        self.order_changed() || self.qualifiers_changed()
    }

    pub fn anything_changed(&self) -> bool {
        self.outcome_changed() || self.pairs().any(|(a, b)| !a.same_numbers(b))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// Every table, changed or not.
    pub tables: Vec<TableChange>,
    /// The rankings of next-placed teams, in the stages that have one.
    pub best_next: Vec<TableChange>,
    /// The ties with another winner: before, and after.
    pub knockouts: Vec<(TieResult, TieResult)>,
    pub knockouts_played: usize,
    /// The main titles that were won, each with whether its own match or table now ends otherwise.
    pub titles: Vec<(TitleResult, bool)>,
    pub replayed: Replayed,
    /// The first stage after which the matches really played would not all have happened.
    pub bracket_breaks_after: Option<Name>,
    pub gaps: Gaps,
    /// See [`Resolution::needs_cards`](super::Resolution::needs_cards).
    pub needs_cards: bool,
    /// Why the other rules had nothing to apply to. It is empty if they had.
    pub idle: Vec<UnusedRule>,
}

/// `world` is the same tournament with any results that are supposed. All of it is replayed, but
/// only the tables, ties and titles of the `part` are compared.
pub fn compare(
    tournament: &Tournament,
    world: Option<&World>,
    official: &Rules,
    other: Settings,
    part: &PhaseFilter,
    detail: Detail,
) -> Comparison {
    let plan = Plan::new(tournament);
    let supposed = world.map(|world| Plan::new(&world.tournament));
    let other_plan = supposed.as_ref().unwrap_or(&plan);
    let before = Standing::of(&plan, Settings::under(official));
    let after = Standing { is_what_if: true, ..Standing::of(other_plan, other) };
    let course = Course::new(other_plan, &before.resolution);
    let replayed =
        Replayer::new(&course, &after, world.map_or(&[], |world| &world.extras)).judge(&after);
    let needs_cards =
        before.resolution.needs_cards() || after.resolution.needs_cards() || replayed.needs_cards;
    let mut comparison = Comparison { needs_cards, ..Comparison::default() };
    if world.is_none() {
        comparison.idle = idle::reasons(&before, &after);
    }

    let stages = &tournament.shape.stages;
    let has_some_of_part = |stage: &Stage| {
        part.admits_round(&stage.label)
            || stage.groups().iter().any(|group| part.admits(&stage.label, &group.label))
    };
    // Facts that are missing before the part may change who plays in it.
    let first_of_part = stages.iter().position(has_some_of_part).unwrap_or(0);
    let leads_to_part = |stage: usize| stage < first_of_part && !stages[stage].consolation;
    for (before, mut after) in before.tables(Detail::Figures).into_iter().zip(after.tables(detail))
    {
        let is_in_part = |table: &Table| part.admits(&table.stage, &table.group);
        let matters =
            |table: &Table| is_in_part(table) || table.stage_index.is_some_and(leads_to_part);
        if !after.tables.iter().any(matters) {
            continue;
        }
        let mattering = after.tables.iter_mut().filter(|table| matters(table));
        for table in mattering.chain(&mut after.best_next) {
            forget_idle_gaps(table);
            comparison.gaps.absorb(&tournament.info.slug, &table.gaps);
        }
        if !after.tables.iter().any(is_in_part) {
            continue;
        }
        let change = |(group, (before, after)): (usize, (Table, Table))| {
            let is_other = |stage| replayed.other_table(stage, group).is_some();
            TableChange { takes_place: !after.stage_index.is_some_and(is_other), before, after }
        };
        let changes = before.tables.into_iter().zip(after.tables).enumerate().map(change);
        comparison.tables.extend(changes.filter(|change| is_in_part(&change.after)));
        comparison
            .best_next
            .extend(before.best_next.zip(after.best_next).map(|pair| change((0, pair))));
    }
    comparison.replayed = replayed;
    let is_in_part = |stage: usize| part.admits_round(&stages[stage].label);
    for (before, after) in
        before.ties().into_iter().zip(after.ties()).filter(|(tie, _)| is_in_part(tie.at.stage))
    {
        comparison.knockouts_played += usize::from(before.goals.is_some());
        if before.winner_name() != after.winner_name() {
            comparison.knockouts.push((before, after));
        }
    }
    for stage in (0..stages.len()).filter(|&stage| is_in_part(stage) || leads_to_part(stage)) {
        after.gaps_in_ties(stage, &mut comparison.gaps);
    }
    comparison.replayed.judgements.retain(|title| is_in_part(title.title_stage));
    for (before, after) in before.titles().into_iter().zip(after.titles()) {
        if before.is_main && before.winner.is_some() && is_in_part(before.stage) {
            let ends_otherwise = before.winner != after.winner;
            comparison.titles.push((before, ends_otherwise));
        }
    }
    comparison.bracket_breaks_after = first_break(&comparison.replayed, stages, part);
    comparison
}

pub struct JudgedTitles {
    pub titles: Vec<(TitleResult, Option<Judgement>)>,
    /// The cards have to be read, and the titles judged again.
    pub needs_cards: bool,
    /// The other rules wanted a fact that is not on record.
    pub lacks_facts: bool,
}

/// The main titles under the official rules, and what other rules make of each that was won. It
/// spares the work of comparing every table.
pub fn judge_titles(
    tournament: &Tournament,
    official: &Rules,
    other: Option<Settings>,
) -> JudgedTitles {
    let plan = Plan::new(tournament);
    let before = Standing::of(&plan, Settings::under(official));
    let (mut judgements, mut needs_cards, mut lacks_facts) =
        (Vec::new(), before.resolution.needs_cards(), false);
    if let Some(other) = other {
        let (after, course) = (Standing::of(&plan, other), Course::new(&plan, &before.resolution));
        let replayed = Replayer::new(&course, &after, &[]).judge(&after);
        needs_cards |= after.resolution.needs_cards() || replayed.needs_cards;
        (judgements, lacks_facts) = (replayed.judgements, !after.gaps().is_empty());
    }
    let with_judgement = |title: TitleResult| {
        let judgement = judgements.iter().find(|one| one.title_stage == title.stage).cloned();
        (title, judgement)
    };
    let titles =
        before.titles().into_iter().filter(|title| title.is_main).map(with_judgement).collect();
    JudgedTitles { titles, needs_cards, lacks_facts }
}

/// Cards that are missing do not matter to teams whose order leads nowhere else.
fn forget_idle_gaps(table: &mut Table) {
    let is_at_stake = |row: &Row| match row.advances {
        Some(advances) => advances && table.ranks_place.is_none(),
        None => true,
    };
    if !table.rows.iter().any(|row| row.wants_cards && is_at_stake(row)) {
        table.gaps.forget(Tiebreaker::FairPlay.as_str());
    }
}

fn first_break(replayed: &Replayed, stages: &[Stage], part: &PhaseFilter) -> Option<Name> {
    let first = replayed.redraws.iter().find(|redraw| {
        let stage = &stages[redraw.stage];
        match stage.groups().get(redraw.section) {
            Some(group) => part.admits(&stage.label, &group.label),
            None => part.admits_round(&stage.label),
        }
    })?;
    Some(stages[first.stage].name().cloned().unwrap_or_else(|| Name::known("table")))
}
