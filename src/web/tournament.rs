//! A tournament's pages, served or published: its front, its fixtures and its score cards.

use askama::Template;
use axum::extract::Path;

use super::chrome::{Chrome, framed};
use super::fields::{Fields, with_query};
use super::reply::{self, Reply, Said};
use super::reports::{self, Listed};
use super::site::Lane;
use super::visit::Visit;
use crate::app::organise::desk;
use crate::app::record::matches::{self, Filter};
use crate::app::reports::bracket;
use crate::app::reports::needs::{self, Section};
use crate::app::reports::overview::{Overview, overview};
use crate::app::reports::scorers::{Scorer, top_scorers};
use crate::app::reports::standings::{self, Standings};
use crate::app::reports::tables::Request;
use crate::app::rules::rulebook::Scenario;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::app::{App, export, what_if};
use crate::error::Result;
use crate::model::{Name, Side, Status};
use crate::notice::Oddity;
use crate::present::bracket::Bracket;
use crate::present::bracket_layout::Content;
use crate::present::matches::{MatchView, next_on_each_pitch, pitch_in_words};
use crate::present::ranking::Ranked;
use crate::text::prose::capitalised;

#[derive(Template)]
#[template(path = "tournament.html")]
pub struct Front {
    chrome: Chrome,
    overview: Overview,
    /// What other rules would have changed, where the tables are under those.
    verdict: Vec<String>,
    contradictions: Vec<Oddity>,
    standings: Standings,
    needs: Vec<Section>,
    bracket: Option<Bracket>,
    scorers: Vec<Ranked<Scorer>>,
    matches: Vec<MatchView>,
    /// In play, or next on their pitches.
    now: Vec<MatchView>,
    reports: Vec<Listed>,
    notes: Said,
    /// What the list of scorers lacks.
    scorer_notes: Said,
}

#[derive(Template)]
#[template(path = "fixtures.html")]
pub struct Fixtures {
    pub chrome: Chrome,
    pub slug: String,
    pub title: String,
    pub matches: Vec<MatchView>,
    pub calendar: Option<String>,
}

#[derive(Template)]
#[template(path = "cards.html")]
pub struct Cards {
    pub chrome: Chrome,
    pub slug: String,
    pub matches: Vec<MatchView>,
}

framed!(Front, Fixtures, Cards);

impl Front {
    fn is_running(&self) -> bool {
        self.matches.iter().any(|view| view.status.is_pending())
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
        if scenario.rules.is_some() {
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
        let scorer_notes = Said::of(&mut std::mem::replace(&mut app.notices, earlier));
        let request = Request { scenario, ..Request::default() };
        let matches = matches::list(app, scope, &Filter::default())?;
        let has = |wanted: fn(Status) -> bool| matches.iter().any(|view| wanted(view.status));
        let mut needs = Vec::new();
        if has(Status::counts) && has(Status::is_pending) {
            needs = needs::needs(app, scope, &request, None)?.0;
            needs.retain(|section| section.rows.iter().any(|(need, _)| need.is_open()));
        }
        let (info, mut contradictions) = (scope.single()?, Vec::new());
        if chrome.may_organise() && !info.imported {
            contradictions = desk::desk(app, info.slug.as_str())?.contradictions;
        }
        Ok(Self {
            contradictions,
            overview: overview(app, info.slug.as_str())?,
            standings: standings::standings(app, scope, &Request { explain: true, ..request })?,
            bracket: bracket::brackets(app, scope, &Default::default(), &Default::default())?
                .all
                .pop(),
            now: next_on_each_pitch(&matches).into_iter().cloned().collect(),
            reports: if chrome.is_served() {
                reports::for_a_tournament(&chrome.visitor)
            } else {
                Vec::new()
            },
            notes: Said::of(&mut app.notices),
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
            let scope = app.scope(&Covering::Tournament(slug))?;
            Front::of(app, chrome, &scope, Scenario::default())
        })
        .await
}

pub async fn fixtures(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&["team", "pitch"])?;
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            let scope = app.scope(&Covering::Tournament(slug))?;
            chrome.credit(app, &scope)?;
            let (team, pitch) =
                (app.lineage(fields.parse("team")?.as_ref(), &scope)?.name, fields.parse("pitch")?);
            let mut matches =
                matches::list(app, &scope, &Filter { team: team.clone(), ..Filter::default() })?;
            if let Some(pitch) = &pitch {
                matches = on_pitch(&matches, pitch);
            }
            let (slug, team) =
                (scope.single()?.slug.to_string(), team.map(|team| team.to_string()));
            let calendar = format!("{}/calendar.ics", chrome.tournament_url(&slug));
            let has_calendar = pitch.is_none() && matches.iter().any(|view| view.date.is_some());
            let calendar = has_calendar
                .then(|| with_query(&calendar, &[("team", team.as_deref().unwrap_or_default())]));
            let title = team.or(pitch.as_ref().map(pitch_title)).unwrap_or("All matches".into());
            Ok(Fixtures { chrome, slug, title, matches, calendar })
        })
        .await
}

pub async fn cards(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&[])?;
    visit
        .page(Lane::Pages, move |app, chrome| {
            let scope = app.scope(&Covering::Tournament(slug))?;
            Ok(Cards::of(
                chrome,
                scope.single()?.slug.as_str(),
                &matches::list(app, &scope, &Filter::default())?,
            ))
        })
        .await
}

impl Cards {
    /// For the matches still to be played, pitch by pitch.
    pub fn of(chrome: Chrome, slug: &str, all: &[MatchView]) -> Self {
        let mut matches: Vec<MatchView> =
            all.iter().filter(|view| view.status.is_pending()).cloned().collect();
        matches
            .sort_by_cached_key(|view| view.pitch.as_ref().map(|pitch| (pitch.len(), pitch.key())));
        Self { chrome, slug: slug.into(), matches }
    }
}

pub async fn calendar(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&["team"])?;
    let team: Option<Name> = fields.parse("team")?;
    let text = visit
        .read(Lane::Pages, move |app| export::calendar(app, Some(&slug), team.as_ref()))
        .await?;
    Ok(reply::attachment("matches.ics", "text/calendar; charset=utf-8", text))
}
