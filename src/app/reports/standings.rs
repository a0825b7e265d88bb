//! Group and league tables, under the official rules or others.

use serde::Serialize;

use crate::app::App;
use crate::app::rulebook::{Scenario, events_needed, official_name};
use crate::app::scope::Scope;
use crate::error::{Error, Result};
use crate::model::stage::PhaseFilter;
use crate::model::{Date, Name, Slug, Tournament};
use crate::rules::{Gaps, Rules};
use crate::standings::{Detail, Row, Settings, Standing, Table};
use crate::text::prose::{capitalised, count, first_few};

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub phase: PhaseFilter,
    pub scenario: Scenario,
    pub as_of: Option<Date>,
    pub explain: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct TableView {
    pub tournament: Slug,
    pub stage: Option<Name>,
    pub group: Option<Name>,
    pub rows: Vec<Row>,
    /// What a reader must know, and with `explain`, each tie and bonus point.
    pub notes: Vec<String>,
    /// Every match of a tournament whose stages are not known, and so not a real table.
    pub overall_record: bool,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub rules: String,
    #[serde(skip)]
    pub crowns_champion: bool,
    #[serde(skip)]
    pub title_is_open: bool,
    #[serde(skip)]
    pub finished: bool,
}

#[derive(Debug, Default, Serialize)]
pub struct Standings {
    pub tables: Vec<TableView>,
    /// The rankings of next-placed teams, such as the best thirds.
    pub best_next: Vec<TableView>,
    pub undecided: Gaps,
}

impl TableView {
    pub(in crate::app) fn new(tournament: &Slug, table: Table, explain: bool) -> Self {
        let mut notes = if explain { table.explain() } else { table.footnotes() };
        if table.is_overall_record() {
            notes.insert(
                0,
                "The source has no groups, so this is a plain overall record, not a final ranking."
                    .into(),
            );
        }
        Self {
            tournament: tournament.clone(),
            title: capitalised(&table.label()),
            rules: String::new(),
            notes,
            overall_record: table.is_overall_record(),
            crowns_champion: table.crowns_champion,
            title_is_open: table.title_is_open,
            finished: table.remaining == 0,
            stage: table.stage.shown,
            group: table.group.shown,
            rows: table.rows,
        }
    }

    /// `through`, `level, in play`: a row's fate in words, so that it never rests on colour.
    pub fn remark(&self, row: &Row) -> String {
        let someone_advances = self.rows.iter().any(|row| row.advances.is_some());
        let is_settled = self.finished && !row.awaits_other_groups;
        let consolation = row.consolation.as_ref().map(|stage| format!("to the {stage}"));
        let fate = match row.advances {
            _ if row.played == 0 && row.level => return String::new(),
            _ if self.title_is_open && row.points == self.rows[0].points => Some("undecided"),
            _ if self.crowns_champion && is_settled => (row.position == 1).then_some("champion"),
            Some(true) if !is_settled => Some("on course"),
            Some(true) => consolation.as_deref().or(Some("through")),
            None if is_settled && someone_advances => Some("undecided"),
            Some(false) | None => None,
        };
        let words = [fate, row.level.then_some("level"), row.in_play.then_some("in play")];
        words.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

pub async fn standings(app: &mut App, scope: &Scope, request: &Request) -> Result<Standings> {
    let mut book = app.rulebook().await?;
    let (changes, set) = book.changes(&request.scenario, &mut app.notices)?;
    let all_rules: Vec<Rules> = scope
        .tournaments
        .iter()
        .map(|info| Ok(changes.over(&*book.official(info)?)))
        .collect::<Result<_>>()?;
    let kinds = events_needed(&all_rules);
    let mut tournaments = app.load_for_tables(scope, &kinds, request.explain).await?;

    let mut report = Standings::default();
    for (tournament, rules) in tournaments.iter_mut().zip(&all_rules) {
        let settings = Settings { rules, assume: request.scenario.assume, as_of: request.as_of };
        let tables = |standing: &Standing| standing.tables(Detail::explained_if(request.explain));
        let stages = app.with_standing(tournament, settings, tables).await?;
        let slug = &tournament.info.slug;
        let name = set.as_ref().map_or(official_name(&tournament.info), |set| &set.label);
        let name =
            if request.scenario.win.is_some() { format!("{name} with --win") } else { name.into() };
        let view = |table| TableView {
            rules: format!("{name}: {}", rules.describe_points()),
            ..TableView::new(slug, table, request.explain)
        };
        for mut stage in stages {
            stage.tables.retain(|table| request.phase.admits(&table.stage, &table.group));
            // One group alone is shown without the ranking, unless a tie there leaves it open.
            let hangs_on_it =
                stage.tables.iter().flat_map(|table| &table.rows).any(|row| row.advances.is_none());
            let wanted = !stage.tables.is_empty() && (request.phase.group.is_none() || hangs_on_it);
            let ranking = stage.best_next.filter(|_| wanted);
            stage
                .tables
                .iter()
                .chain(&ranking)
                .for_each(|table| report.undecided.absorb(slug, &table.gaps));
            report.tables.extend(stage.tables.into_iter().map(view));
            report.best_next.extend(ranking.map(view));
        }
    }
    if report.tables.is_empty() && !request.phase.is_open() {
        return Err(no_such_table(scope, &tournaments, &request.phase));
    }
    let games = tournaments.iter().flat_map(|tournament| &tournament.matches);
    let undated = games.filter(|game| game.date.is_none() && game.status.counts()).count();
    if request.as_of.is_some() && undated > 0 {
        app.notices.warn(format!("--as-of leaves out {} with no date", count(undated, "match")));
    }
    Ok(report)
}

fn no_such_table(scope: &Scope, tournaments: &[Tournament], wanted: &PhaseFilter) -> Error {
    let asked = crate::model::stage::label(wanted.stage.as_ref(), wanted.group.as_ref());
    let error = Error::not_found(format!("{} has no table for \"{asked}\"", scope.label));
    let (mut tables, mut is_knockout) = (Vec::new(), false);
    for stage in tournaments.iter().flat_map(|tournament| &tournament.shape.stages) {
        if stage.as_knockout().is_some() {
            is_knockout |= wanted.stage.as_ref().is_some_and(|name| stage.label.is_stage(name));
        } else {
            let groups = stage.groups().iter().filter_map(|group| group.label.shown.as_ref());
            tables.extend(stage.name().into_iter().chain(groups));
        }
    }
    tables.sort();
    tables.dedup();
    match tables.as_slice() {
        _ if is_knockout => error.hint("that is a knockout stage: see `tracker report bracket`"),
        [] => error.hint("it has no stages or groups, so leave out --stage and --group"),
        _ => error.hint(format!("it has {}", first_few(tables, 16))),
    }
}
