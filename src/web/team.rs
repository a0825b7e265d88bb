//! A team's page: the men's side or the women's.

use askama::Template;

use super::chart::Bars;
use super::chrome::{Chrome, framed};
use super::fields::{Fields, with_query};
use super::reply::Reply;
use super::site::Lane;
use super::visit::Visit;
use crate::app::lineage::Subject;
use crate::app::reports::team_history::{TeamHistory, team_history};
use crate::app::scope::Covering;
use crate::model::{Category, Name};
use crate::notice::Omission;
use crate::present::matches::MatchView;
use crate::text::prose::and_list;

const MATCHES_SHOWN: usize = 20;
const BARS_SHOWN: usize = 12;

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
    victims: Bars,
}

framed!(Page);

fn on(is_on: bool) -> &'static str {
    if is_on { "1" } else { "" }
}

impl Page {
    fn results(&self) -> Vec<&MatchView> {
        self.history
            .matches
            .iter()
            .filter(|view| !view.game.is_to_start())
            .take(MATCHES_SHOWN)
            .collect()
    }

    fn fixtures(&self) -> Vec<&MatchView> {
        self.history
            .matches
            .iter()
            .rev()
            .filter(|view| view.game.is_to_start())
            .take(MATCHES_SHOWN)
            .collect()
    }

    fn own_url(&self, women: bool, successors: bool) -> String {
        with_query(
            "/team",
            &[("name", &self.history.team), ("women", on(women)), ("successors", on(successors))],
        )
    }

    /// A report on the same side of the team.
    fn report_url(&self, report: &str, against: &str) -> String {
        let is_of_all = self.chrome.is_owner();
        let query = [
            ("team", self.history.team.as_str()),
            ("against", against),
            ("all", on(is_of_all)),
            ("men", on(is_of_all && self.side == Some(Category::Men))),
            ("women", on(is_of_all && self.is_womens)),
            ("successors", on(self.successors)),
        ];
        with_query(&format!("/reports/{report}"), &query)
    }
}

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    fields.allow_only(&["name", "women", "successors"])?;
    let (name, successors): (Name, _) = (fields.require("name")?, fields.has("successors"));
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            let subject = Subject { teams: vec![&name], adds_up_teams: true, successors };
            let all = app.scope(&Covering::Everything)?;
            let mut scope = app.about(all, &subject)?;
            let has_both =
                scope.left_out.iter().any(|omission| matches!(omission, Omission::WomensSide));
            let side = has_both.then_some(if fields.has("women") {
                Category::Women
            } else {
                Category::Men
            });
            if side == Some(Category::Women) {
                let womens =
                    app.scope(&Covering::Only(Category::Women, Covering::Everything.into()))?;
                scope = app.about(womens, &subject)?;
            }
            chrome.credit(app, &scope)?;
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
            kin.sort();
            kin.dedup();
            let mut scored: Vec<_> = history
                .opponents
                .iter()
                .map(|(team, record)| (team.clone(), record.goals_for))
                .collect();
            scored.sort_by_key(|&(_, goals)| -goals);
            let victims = Bars::of(
                format!("Goals of {} by opponent", history.team),
                scored.into_iter().filter(|&(_, goals)| goals > 0).take(BARS_SHOWN),
            );
            let is_womens = scope.tournaments.iter().all(|info| info.is_womens());
            Ok(Page { chrome, side, is_womens, successors, kin: and_list(kin), victims, history })
        })
        .await
}
