//! A team's page: the men's side or the women's.

use askama::Template;
use axum::response::{IntoResponse, Redirect};

use super::chart;
use super::chrome::{Chrome, framed};
use super::fields::{Fields, with_query};
use super::reply::{Failure, Reply};
use super::site::Lane;
use super::visit::Visit;
use crate::app::App;
use crate::app::lineage::Subject;
use crate::app::reports::standings::standings;
use crate::app::reports::team_history::{TeamHistory, team_history};
use crate::app::scope::Covering;
use crate::error::{ErrorKind, Result};
use crate::model::{Category, Name, Status};
use crate::notice::Omission;
use crate::present::matches::MatchView;
use crate::present::tables::TableView;
use crate::sorting::Sorting;
use crate::text::prose::and_list;

const MATCHES_SHOWN: usize = 20;

#[derive(Template)]
#[template(path = "team.html")]
struct Page {
    chrome: Chrome,
    history: TeamHistory,
    /// Set where the team has both sides.
    side: Option<Category>,
    is_womens: bool,
    successors: bool,
    /// Its predecessors or its successor, in words.
    kin: String,
    victims: Option<chart::Figure>,
    table: Option<TableView>,
    is_in_an_own_cup: bool,
}

framed!(Page);

fn on(is_on: bool) -> &'static str {
    if is_on { "1" } else { "" }
}

/// The match that a team is playing, or else the first that it has still to play.
fn next_match(history: &TeamHistory) -> Option<&MatchView> {
    let first_that_is = |status| history.matches.iter().rfind(|view| view.status == status);
    first_that_is(Status::InPlay).or_else(|| first_that_is(Status::Scheduled))
}

/// The team's last table in the tournament of its next match, or else of its last.
fn current_table(app: &mut App, history: &TeamHistory) -> Result<Option<TableView>> {
    let Some(view) = next_match(history).or(history.matches.first()) else { return Ok(None) };
    let scope = app.scope(&Covering::Tournament(view.tournament.to_string()))?;
    if app.hides_tables_of(scope.single()?) {
        return Ok(None);
    }
    let is_its_own = |table: &TableView| {
        !table.overall_record && table.rows.iter().any(|row| row.team == history.team)
    };
    Ok(standings(app, &scope, &Default::default())?.tables.into_iter().rfind(is_its_own))
}

impl Page {
    fn next(&self) -> Option<&MatchView> {
        next_match(&self.history)
    }

    /// A team's page follows the scores while it has a match to come, or may yet be drawn into one.
    fn is_live(&self) -> bool {
        self.next().is_some() || self.is_in_an_own_cup
    }

    fn calendar_url(&self, view: &MatchView) -> String {
        let path = format!("{}/calendar.ics", self.chrome.tournament_url(&view.tournament));
        with_query(&path, &[("team", &self.history.team)])
    }

    fn results(&self) -> Vec<&MatchView> {
        self.history
            .matches
            .iter()
            .filter(|view| !view.status.is_pending())
            .take(MATCHES_SHOWN)
            .collect()
    }

    fn fixtures(&self) -> Vec<&MatchView> {
        self.history
            .matches
            .iter()
            .rev()
            .filter(|view| {
                view.game.is_to_start() && self.next().is_none_or(|next| next.id != view.id)
            })
            .take(MATCHES_SHOWN)
            .collect()
    }

    /// The name by which an address finds a team, however many namesakes it gets.
    fn full_name<'a>(&'a self, team: &'a str) -> &'a str {
        self.chrome.full_names.get(&Name::known(team)).map_or(team, Name::as_str)
    }

    fn own_url(&self, women: bool, successors: bool) -> String {
        with_query(
            "/team",
            &[
                ("name", self.full_name(&self.history.team)),
                ("women", on(women)),
                ("successors", on(successors)),
            ],
        )
    }

    /// A report on the same side of the team.
    fn report_url(&self, report: &str, against: &str) -> String {
        let is_of_all = self.chrome.is_owner();
        let query = [
            ("team", self.full_name(&self.history.team)),
            ("against", self.full_name(against)),
            ("all", on(is_of_all)),
            ("men", on(is_of_all && self.side == Some(Category::Men))),
            ("women", on(is_of_all && self.is_womens)),
            ("successors", on(self.successors)),
        ];
        with_query(&format!("/reports/{report}"), &query)
    }
}

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    fields.allow_only(&["name", "women", "successors", "in"])?;
    let (name, successors): (Name, _) = (fields.require("name")?, fields.has("successors"));
    let search = with_query("/search", &[("q", &name)]);
    let shown = visit.page(Lane::Pages, move |app, mut chrome| {
        // This tells namesakes apart. The page still covers every tournament of the team.
        let name = match fields.get("in") {
            Some(tournament) => app.full_name_in(tournament, &name)?,
            None => name,
        };
        let subject = Subject { teams: vec![&name], adds_up_teams: true, successors };
        let all = app.scope(&Covering::Everything)?;
        let mut scope = app.about(all, &subject)?;
        let has_both =
            scope.left_out.iter().any(|omission| matches!(omission, Omission::WomensSide));
        let side =
            has_both.then_some(if fields.has("women") { Category::Women } else { Category::Men });
        if side == Some(Category::Women) {
            let womens =
                app.scope(&Covering::Only(Category::Women, Covering::Everything.into()))?;
            scope = app.about(womens, &subject)?;
        }
        let name = app.among_its_own(&name)?;
        let history = team_history(app, &scope, &name)?;
        let mut kin: Vec<&Name> = Vec::new();
        for omission in &scope.left_out {
            if let Omission::Kin { kin: pairs, .. } = omission {
                kin.extend(
                    pairs
                        .iter()
                        .flat_map(|(former, heir)| [former, heir])
                        .filter(|&other| *other != history.team),
                );
            }
        }
        kin.order();
        kin.dedup();
        let victims = chart::goals_by_opponent(&history)?;
        let table = current_table(app, &history)?;
        let is_in_an_own_cup = history.entered.tournaments.iter().any(|info| !info.imported);
        chrome.credit(app, &history.entered)?;
        let is_womens = scope.tournaments.iter().all(|info| info.is_womens());
        Ok(Page {
            chrome,
            side,
            is_womens,
            successors,
            kin: and_list(kin),
            victims,
            table,
            is_in_an_own_cup,
            history,
        })
    });
    match shown.await {
        // The name is that of several teams, and the search links to each.
        Err(Failure(error)) if error.kind == ErrorKind::Refused => {
            Ok(Redirect::to(&search).into_response())
        }
        other => other,
    }
}
