//! A tournament's front page, served or published.

use askama::Template;
use axum::extract::Path;

use super::chrome::{Chrome, framed};
use super::fields::{Fields, with_query};
use super::reply::{PageNotices, Reply};
use super::reports::{self, Listed};
use super::site::Lane;
use super::visit::Visit;
use crate::app::organise::desk;
use crate::app::record::matches::Filter;
use crate::app::reports::needs::{self, Section};
use crate::app::reports::overview::{Overview, overview};
use crate::app::reports::ranking::{Place, ranking};
use crate::app::reports::scorers::{Scorer, top_scorers};
use crate::app::reports::standings::{self, Standings};
use crate::app::reports::tables::Request;
use crate::app::reports::{bracket, match_list};
use crate::app::rules::rulebook::Scenario;
use crate::app::scope::Scope;
use crate::app::sharing::Right;
use crate::app::{App, what_if};
use crate::error::Result;
use crate::model::{Name, Status, TournamentInfo};
use crate::notice::Oddity;
use crate::present::bracket::Bracket;
use crate::present::links::competition_path;
use crate::present::matches::{MatchView, next_on_each_pitch, pitch_in_words};
use crate::present::pieces::matches::Headings;
use crate::present::ranking::Ranked;
use crate::present::tables::TableView;
use crate::text::prose::capitalised;

/// With more matches than this, a group's are not listed under its table.
const MOST_UNDER_A_TABLE: usize = 15;
/// With more matches than this, the groups show their tables alone.
const MOST_UNDER_ALL_TABLES: usize = 200;
/// With more teams at home than this, a tournament had no hosts to speak of.
const MOST_HOSTS: usize = 3;
/// The rest are on the page of fixtures.
const MOST_LISTED: usize = 40;
/// The sizes of league for which a grid of results is of use, and can be read.
const CROSS_TABLE_TEAMS: std::ops::RangeInclusive<usize> = 4..=24;

#[derive(Template)]
#[template(path = "tournament.html")]
pub struct Front {
    chrome: Chrome,
    overview: Overview,
    info: TournamentInfo,
    /// What other rules would have changed, where the tables are under those.
    verdict: Vec<String>,
    contradictions: Vec<Oddity>,
    standings: Standings,
    needs: Vec<Section>,
    bracket: Option<Bracket>,
    /// The final places, where they are certain and no one table shows them.
    places: Vec<Place>,
    scorers: Vec<Ranked<Scorer>>,
    matches: Vec<MatchView>,
    /// In play, or next on their pitches.
    now: Vec<MatchView>,
    reports: Vec<Listed>,
    notes: PageNotices,
    /// What the list of scorers lacks.
    scorer_notes: PageNotices,
}

framed!(Front);

impl Front {
    fn is_running(&self) -> bool {
        self.matches.iter().any(|view| view.status.is_pending())
    }

    /// As the catalogue names them, or else the few nations that were at home where the rest were not.
    fn hosts(&self) -> Vec<&Name> {
        let teams: Vec<&Name> = self.overview.teams.iter().collect();
        let known =
            self.info.facts().hosts.iter().map(|host| host.among(&teams).unwrap_or(host.usual()));
        let is_at_home = |team: &&Name| {
            self.matches.iter().any(|view| {
                let side_and_ground = view.game.teams.side_of(team).zip(view.game.listing.ground);
                side_and_ground.is_some_and(|(side, ground)| ground.is_home_for(side))
            })
        };
        match known.collect::<Vec<_>>() {
            none if none.is_empty() && self.info.is_of_nations() => {
                let at_home: Vec<&Name> = teams.iter().copied().filter(is_at_home).collect();
                let is_at_one_venue = self.matches.iter().any(|view| view.neutral == Some(true));
                if is_at_one_venue && at_home.len() <= MOST_HOSTS { at_home } else { none }
            }
            known => known,
        }
    }

    /// Its name and its address.
    fn competition(&self) -> Option<(&str, String)> {
        let key = self.info.competition_key().filter(|_| self.chrome.is_owner())?;
        Some((self.info.competition_name(), competition_path(key)))
    }

    /// Each rank, with the teams that share it.
    fn ranks(&self) -> Vec<&[Place]> {
        self.places.chunk_by(|a, b| a.rank == b.rank).collect()
    }

    fn offers(&self, name: &str) -> bool {
        self.reports.iter().any(|report| report.name == name)
    }

    fn matches_of(&self, table: &TableView) -> Vec<&MatchView> {
        self.matches.iter().filter(|view| table.has(view)).collect()
    }

    fn under(&self, table: &TableView) -> Vec<&MatchView> {
        let own = self.matches_of(table);
        let fits = own.len() <= MOST_UNDER_A_TABLE && self.matches.len() <= MOST_UNDER_ALL_TABLES;
        if fits && !table.overall_record { own } else { Vec::new() }
    }

    /// The matches that are under no table: the latest results, and the first that are to come.
    fn other_matches(&self) -> Vec<&MatchView> {
        let shown: foldhash::HashSet<_> = self
            .standings
            .tables
            .iter()
            .flat_map(|table| self.under(table))
            .map(|view| view.id)
            .collect();
        let rest: Vec<_> = self.matches.iter().filter(|view| !shown.contains(&view.id)).collect();
        let now = rest.iter().rposition(|view| !view.game.is_to_start()).map_or(0, |last| last + 1);
        let end = rest.len().min((now + MOST_LISTED / 2).max(MOST_LISTED));
        rest[end.saturating_sub(MOST_LISTED)..end].to_vec()
    }

    /// The table of a league, once it has a result.
    fn league(&self) -> Option<&TableView> {
        let first = self.standings.tables.first()?;
        let is_league = first.group.is_none() && !first.overall_record;
        (is_league && first.has_begun() && CROSS_TABLE_TEAMS.contains(&first.rows.len()))
            .then_some(first)
    }

    /// The address of a report on one table.
    fn report_on(&self, report: &str, table: &TableView) -> String {
        let [stage, group] =
            [&table.stage, &table.group].map(|name| name.as_deref().unwrap_or_default());
        let path = format!("{}/{report}", self.chrome.tournament_url(&self.info.slug));
        with_query(&path, &[("stage", stage), ("group", group)])
    }

    /// `scenario` is for the tables alone: the bracket stays as it was played.
    pub fn of(
        app: &mut App,
        mut chrome: Chrome,
        scope: &Scope,
        scenario: Scenario,
    ) -> Result<Self> {
        scope.left_out.iter().for_each(|omission| app.notices.push(omission.clone()));
        chrome.credit(app, scope)?;
        let mut verdict = Vec::new();
        if scenario.rules.is_some() && !app.hides_tables_of(scope.single()?) {
            verdict = what_if::apply(
                app,
                scope,
                &what_if::Request { scenario: scenario.clone(), ..Default::default() },
            )?
            .summary
            .sentences()
            .cloned()
            .collect();
        }
        let earlier = std::mem::take(&mut app.notices);
        let scorers = best_scorers(app, scope)?;
        let scorer_notes = PageNotices::of(
            &mut std::mem::replace(&mut app.notices, earlier),
            &chrome.display_names,
        );
        let request = Request { scenario, ..Request::default() };
        let matches = match_list::listed(app, scope, &Filter::default())?;
        let has = |wanted: fn(Status) -> bool| matches.iter().any(|view| wanted(view.status));
        let (mut needs, hides_tables) = (Vec::new(), app.hides_tables_of(scope.single()?));
        if !hides_tables && has(Status::counts) && has(Status::is_pending) {
            needs = needs::needs(app, scope, &request, None)?.0;
            needs.retain(|section| section.rows.iter().any(|(need, _)| need.is_open()));
        }
        let (info, mut contradictions) = (scope.single()?, Vec::new());
        if chrome.may_organise() && !info.imported {
            contradictions = desk::desk(app, info.slug.as_str())?.contradictions;
        }
        let standings = match hides_tables {
            true => Standings::default(),
            false => standings::standings(app, scope, &Request { explain: true, ..request })?,
        };
        let mut reports = if chrome.is_served() {
            reports::for_a_tournament(&chrome.visitor, hides_tables)
        } else {
            Vec::new()
        };
        if standings.tables.iter().all(|table| table.overall_record) {
            reports.retain(|report| !reports::OF_ONE_TABLE.contains(&report.name));
        }
        let bracket =
            bracket::brackets(app, scope, &Default::default(), &Default::default())?.all.pop();
        if bracket.is_none() && standings.tables.iter().all(|table| table.overall_record) {
            reports.retain(|report| report.name != "odds");
        }
        let mut places = Vec::new();
        if bracket.is_some() && !hides_tables && !info.partial && !has(Status::is_pending) {
            let (ranked, doubts) = ranking(app, info)?;
            if doubts.is_empty() {
                places = ranked;
            }
        }
        Ok(Self {
            places,
            contradictions,
            standings,
            overview: overview(app, info.slug.as_str())?,

            bracket,
            now: next_on_each_pitch(&matches).into_iter().cloned().collect(),
            reports,
            info: info.clone(),
            notes: PageNotices::of(&mut app.notices, &chrome.display_names),
            verdict,
            scorers,
            scorer_notes,
            needs,
            matches,
            chrome,
        })
    }
}

fn best_scorers(app: &mut App, scope: &Scope) -> Result<Vec<Ranked<Scorer>>> {
    if !app.visitor().has(Right::ReadNames) {
        return Ok(Vec::new());
    }
    let scorers = top_scorers(app, scope, None, None)?.ranking;
    // A long tie for tenth place would push everything else off the page.
    let shown = (1..=10).rev().map(|places| scorers.top(places)).find(|rows| rows.len() <= 15);
    Ok(shown.unwrap_or(scorers.top(1)).to_vec())
}

pub fn on_pitch(all: &[MatchView], pitch: &Name) -> Vec<MatchView> {
    all.iter()
        .filter(|view| view.pitch.as_ref().is_some_and(|own| own.key() == pitch.key()))
        .cloned()
        .collect()
}

pub fn pitch_title(pitch: &Name) -> String {
    capitalised(&pitch_in_words(pitch))
}

pub async fn page(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&[])?;
    visit
        .page(Lane::Pages, move |app, chrome| {
            let scope = Scope::of(app.find_tournament(&slug)?);
            Front::of(app, chrome, &scope, Scenario::default())
        })
        .await
}
