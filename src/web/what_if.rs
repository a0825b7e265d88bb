//! The what-if page. Its query string holds the whole scenario.

use askama::Template;
use axum::extract::{Form, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Redirect};

use super::builder;
use super::fields::Fields;
use super::reply::{Problem, Reply, Said, html_after};
use super::site::Site;
use crate::app::rules::rule_sets;
use crate::app::rules::rulebook::{RuleSource, Scenario};
use crate::app::scope::{Covering, Scope};
use crate::app::{Access, App, what_if};
use crate::error::{Error, Result};
use crate::model::{Name, TournamentInfo};
use crate::notice::Organising;
use crate::present::tables::TableView;
use crate::present::what_if::{GroupChange, ReplayChange, WhatIf};
use crate::rules::Tiebreaker;
use crate::rules::builtin::OFFICIAL;
use crate::standings::Row;

/// More than this would make a page too long to use.
const MOST_ROWS: usize = 800;

#[derive(Template)]
#[template(path = "what_if.html")]
struct Page {
    fields: Fields,
    /// The `t` in force: a slug, or a value of `series`.
    chosen: String,
    series: Vec<(&'static str, &'static str)>,
    tournaments: Vec<TournamentInfo>,
    rule_sets: Vec<String>,
    outcome: Option<(Scope, WhatIf)>,
    problem: Option<Problem>,
    save_failed: bool,
    said: Said,
}

impl Page {
    /// The tables shown, and how many more there are. Real tables come before overall records,
    /// and among them those whose qualifiers or order changed.
    fn tables<'a>(&self, report: &'a WhatIf) -> (Vec<&'a GroupChange>, usize) {
        let mut all: Vec<_> =
            report.groups.iter().chain(&report.best_next).chain(&report.unchanged).collect();
        all.sort_by_key(|change| {
            (change.after.overall_record, !self.is_decisive(change), !change.order_changed)
        });
        let mut rows = 0;
        let has_room = |change: &&&GroupChange| {
            let above = rows;
            rows += change.after.rows.len();
            above < MOST_ROWS
        };
        let shown = all.iter().take_while(has_room).count();
        let more = all.split_off(shown).len();
        (all, more)
    }

    fn tournament_of(&self, change: &GroupChange) -> &str {
        let info = self.tournaments.iter().find(|info| info.slug == change.tournament);
        info.map_or("", |info| &info.name)
    }

    fn both<'a>(&self, change: &'a GroupChange) -> [&'a TableView; 2] {
        [&change.before, &change.after]
    }

    fn has_bonus(&self) -> bool {
        builder::BONUSES.iter().any(|offer| self.fields.has(offer.field))
    }

    fn has_multiplier(&self) -> bool {
        let choices = builder::GOAL_CHOICES.map(|(field, ..)| field);
        choices.iter().chain(&["factor", "distance"]).any(|field| self.fields.get(field).is_some())
    }

    fn has_tiebreakers(&self) -> bool {
        builder::TIE_FIELDS.iter().any(|(field, _)| self.fields.has(field))
    }

    fn is_decisive(&self, change: &GroupChange) -> bool {
        !(change.now_advance.is_empty() && change.now_out.is_empty() && change.now_open.is_empty())
    }

    /// Places gained; negative if lost.
    fn climb(&self, change: &GroupChange, row: &Row) -> i64 {
        let before = change.before.rows.iter().find(|before| before.team == row.team);
        before.map_or(0, |before| before.position as i64 - row.position as i64)
    }
}

fn source(fields: &Fields) -> Result<RuleSource> {
    Ok(match builder::rule_file(fields)? {
        Some(file) => RuleSource::Text {
            label: fields.get("name").unwrap_or("custom").into(),
            text: format!("{file:#}\n"),
        },
        None => RuleSource::Name(fields.get("rules").unwrap_or(OFFICIAL).into()),
    })
}

async fn recalculate(app: &mut App, chosen: &str, fields: &Fields) -> Result<(Scope, WhatIf)> {
    // No slug starts with a star.
    let covering = match chosen.strip_prefix('*') {
        Some("") => Covering::Everything,
        Some(competition) => Covering::Competition(competition.into()),
        None => Covering::Tournament(chosen.into()),
    };
    let scope = app.scope(&covering).await?;
    let scenario = Scenario {
        rules: Some(source(fields)?),
        win: None,
        assume: fields.parse("assume")?.unwrap_or_default(),
    };
    let report = what_if::apply(
        app,
        &scope,
        &what_if::Request { scenario, explain: true, ..Default::default() },
    )
    .await?;
    Ok((scope, report))
}

pub async fn page(State(site): State<Site>, Query(fields): Query<Fields>) -> Reply {
    fields.allow_only(&builder::field_names())?;
    show(site, fields, None).await
}

async fn show(site: Site, fields: Fields, refused: Option<Error>) -> Reply {
    let (said, save_failed) = (site.take_said(), refused.is_some());
    let work = site.run(Access::Browse, async move |app| {
        let mut tournaments = app.scope(&Covering::Everything).await?.tournaments;
        tournaments.reverse();
        tournaments.sort_by_key(|info| (info.imported, info.slug.world_cup_year().is_none()));
        let stored = |name: &str| {
            tournaments.iter().any(|info| info.slug.competition() == name.strip_prefix('*'))
        };
        let mut series = vec![
            ("*", "All of history"),
            ("*wc", "Every World Cup"),
            ("*wwc", "Every Women's World Cup"),
        ];
        series.retain(|(name, _)| *name == "*" || stored(name));
        let mut chosen = fields
            .get("t")
            .or(tournaments.first().map(|info| info.slug.as_str()))
            .unwrap_or("*")
            .to_owned();
        let (outcome, failure) = match recalculate(app, &chosen, &fields).await {
            Ok(outcome) => (Some(outcome), refused),
            Err(error) => (None, Some(error)),
        };
        // A bare year stands for a slug, which is what the list of tournaments holds.
        if let Some((scope, _)) = outcome.as_ref().filter(|_| !chosen.starts_with('*')) {
            chosen = scope.tournaments[0].slug.to_string();
        }
        let (rule_sets, problem) =
            (app.rulebook().await?.choices(), failure.as_ref().map(Problem::from));
        Ok((
            Page {
                fields,
                chosen,
                series,
                tournaments,
                rule_sets,
                outcome,
                problem,
                save_failed,
                said,
            },
            failure,
        ))
    });
    let (page, failure) = work.await?;
    html_after(failure.as_ref(), &page)
}

pub async fn download(State(site): State<Site>, Query(fields): Query<Fields>) -> Reply {
    let file = site.run(Access::Browse, async move |app| {
        let book = app.rulebook().await?;
        book.find(&source(&fields)?, &mut app.notices)?.flattened(&book)
    });
    let headers = [
        (CONTENT_TYPE, "application/json"),
        (CONTENT_DISPOSITION, "attachment; filename=\"rules.json\""),
    ];
    Ok((headers, format!("{:#}\n", file.await?)).into_response())
}

pub async fn save(State(site): State<Site>, Form(fields): Form<Fields>) -> Reply {
    let sent = fields.clone();
    let saved = site.run(Access::Create, async move |app| {
        let name: Name = sent.require("name")?;
        let text = match source(&sent)? {
            RuleSource::Text { text, .. } => text,
            _ => serde_json::json!({ "extends": sent.get("rules") }).to_string(),
        };
        let set = app
            .rulebook()
            .await?
            .find(&RuleSource::Text { label: name.to_string(), text }, &mut app.notices)?;
        rule_sets::add(app, &name, &set, false).await?;
        app.notices.push(Organising::SavedRules { name: name.clone() });
        Ok(name)
    });
    match saved.await {
        Ok(name) => {
            let query =
                [("t", fields.text("t")), ("rules", &name), ("assume", fields.text("assume"))];
            Ok(Redirect::to(&format!(
                "/what-if?{}",
                serde_urlencoded::to_string(query).unwrap_or_default()
            ))
            .into_response())
        }
        Err(error) => show(site, fields, Some(error)).await,
    }
}
