//! The pages that only show: tournaments, a tournament, a match and a team.

use std::collections::BTreeMap;

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Redirect};

use super::bracket::Content;
use super::chart::{Bar, bars};
use super::fields::Fields;
use super::reply::{Reply, Said, html};
use super::site::Site;
use crate::app::import::{self, Target, download};
use crate::app::lineage::Subject;
use crate::app::organise::tournaments::{self, TournamentView};
use crate::app::record::matches;
use crate::app::reports::bracket;
use crate::app::reports::overview::{Overview, overview};
use crate::app::reports::scored_against::scored_against;
use crate::app::reports::scorers::{Scorer, top_scorers};
use crate::app::reports::standings::{self, Standings};
use crate::app::reports::tables::Request;
use crate::app::reports::team_history::{TeamHistory, team_history};
use crate::app::reports::timeline::timeline;
use crate::app::rules::rulebook::{RuleSource, Scenario};
use crate::app::scope::Covering;
use crate::app::{Access, Database};
use crate::error::{Error, Result};
use crate::formats::samples;
use crate::limits::POINTS;
use crate::model::{MatchId, Side};
use crate::notice::Notices;
use crate::present::bracket::Bracket;
use crate::present::matches::MatchView;
use crate::present::ranking::Ranked;
use crate::present::timeline::Timeline;

#[derive(Template)]
#[template(path = "home.html")]
struct Home {
    /// Shown as cards: the user's own, the World Cups, and those outside any series.
    featured: Vec<(&'static str, Vec<TournamentView>)>,
    competitions: BTreeMap<String, Vec<TournamentView>>,
    lacks_world_cups: bool,
    said: Said,
}

impl Home {
    /// A competition is called what its editions are, without the year.
    fn title<'a>(&self, editions: &'a [TournamentView]) -> &'a str {
        let name = editions[0].name.as_str();
        name.trim_end_matches(|c: char| c.is_ascii_digit() || " -/".contains(c))
    }
}

pub async fn home(State(site): State<Site>) -> Reply {
    let all = site.run(Access::Browse, async |app| {
        let scope = app.scope(&Covering::Everything).await?;
        tournaments::list(app, &scope).await
    });
    let mut featured = ["Yours", "World Cups", "Women's World Cups", "Other tournaments"]
        .map(|title| (title, vec![]));
    let mut competitions = BTreeMap::<_, Vec<_>>::new();
    for view in all.await?.into_iter().rev() {
        match view.competition.as_deref() {
            _ if !view.imported => featured[0].1.push(view),
            Some("wc") => featured[1].1.push(view),
            Some("wwc") => featured[2].1.push(view),
            None => featured[3].1.push(view),
            Some(name) => competitions.entry(name.to_owned()).or_default().push(view),
        }
    }
    html(&Home {
        lacks_world_cups: featured[1].1.iter().all(|view| view.partial),
        said: site.take_said(),
        featured: featured.into_iter().filter(|(_, views)| !views.is_empty()).collect(),
        competitions,
    })
}

pub async fn load_samples(State(site): State<Site>) -> Reply {
    site.run(Access::Create, async |app| {
        let batch = samples::batch(&mut app.notices)?;
        import::import(app, vec![batch], &Target::default()).await
    })
    .await?;
    Ok(Redirect::to("/").into_response())
}

pub async fn load_world_cups(State(site): State<Site>) -> Reply {
    let fetch =
        |_: &Database| download::world_cups(None, &mut |_, _, _| {}, &mut Notices::default());
    let batches = site.aside(fetch).await?;
    site.run(Access::Create, async |app| import::import(app, batches, &Target::default()).await)
        .await?;
    Ok(Redirect::to("/").into_response())
}

#[derive(Template)]
#[template(path = "tournament.html")]
struct TournamentPage {
    overview: Overview,
    standings: Standings,
    bracket: Option<Bracket>,
    scorers: Vec<Ranked<Scorer>>,
    matches: Vec<MatchView>,
    notes: Said,
}

pub async fn tournament(
    State(site): State<Site>,
    Path(slug): Path<String>,
    Query(fields): Query<Fields>,
) -> Reply {
    fields.allow_only(&[])?;
    let page = site.run(Access::Browse, async move |app| {
        let scope = &app.scope(&Covering::Tournament(slug.clone())).await?;
        scope.left_out.iter().for_each(|omission| app.notices.push(omission.clone()));
        let request = Request { explain: true, ..Default::default() };
        let standings = standings::standings(app, scope, &request).await?;
        let scorers = top_scorers(app, scope, None, None).await?.ranking;
        // A long tie for tenth place would push everything else off the page.
        let shown = (1..=10).rev().map(|places| scorers.top(places)).find(|rows| rows.len() <= 15);
        Ok(TournamentPage {
            overview: overview(app, &slug).await?,
            bracket: bracket::brackets(app, scope, &[]).await?.pop(),
            scorers: shown.unwrap_or(scorers.top(1)).to_vec(),
            matches: matches::list(app, scope, &Default::default()).await?,
            notes: Said::of(&mut app.notices),
            standings,
        })
    });
    html(&page.await?)
}

#[derive(Template)]
#[template(path = "match.html")]
struct MatchPage {
    timeline: Timeline,
    rule_sets: Vec<String>,
    chosen: String,
}

fn scenario(fields: &Fields) -> Result<Scenario> {
    fields.allow_only(&["rules", "win", "assume"])?;
    let win = fields.number("win")?;
    if win.is_some_and(|points| !(0..=POINTS).contains(&points)) {
        return Err(Error::usage("win is out of range").hint(format!("use 0 to {POINTS}")));
    }
    let rules = fields.get("rules").map(|name| RuleSource::Name(name.into()));
    Ok(Scenario { rules, win, assume: fields.parse("assume")?.unwrap_or_default() })
}

pub async fn one_match(
    State(site): State<Site>,
    Path(id): Path<String>,
    Query(fields): Query<Fields>,
) -> Reply {
    let page = site.run(Access::Browse, async move |app| {
        Ok(MatchPage {
            timeline: timeline(app, id.parse().unwrap_or(MatchId(0)), &scenario(&fields)?).await?,
            rule_sets: app.rulebook().await?.choices(),
            chosen: fields.text("rules").into(),
        })
    });
    html(&page.await?)
}

#[derive(Template)]
#[template(path = "team.html")]
struct TeamPage {
    covered: String,
    history: TeamHistory,
    victims: Vec<Bar>,
}

pub async fn team(State(site): State<Site>, Query(fields): Query<Fields>) -> Reply {
    fields.allow_only(&["name"])?;
    let page = site.run(Access::Browse, async move |app| {
        let (scope, name) = (app.scope(&Covering::Everything).await?, fields.require("name")?);
        let subject = Subject { teams: vec![&name], adds_up_teams: true, successors: false };
        let scope = app.about(scope, &subject).await?;
        let mut history = team_history(app, &scope, &name).await?;
        history.matches.truncate(20);
        let conceded = scored_against(app, &scope, Some(&name), None).await?.ranking;
        Ok(TeamPage {
            covered: scope.label,
            history,
            victims: bars(
                conceded.top(12).iter().map(|row| (row.item.team.clone(), row.item.goals)),
            ),
        })
    });
    html(&page.await?)
}
