//! A competition's page: its honours and editions, its records, and what-ifs about it.

use askama::Template;
use axum::extract::Path;

use super::chrome::{Chrome, framed};
use super::fields::{Fields, with_query};
use super::parameters;
use super::reply::Reply;
use super::reports::Shown;
use super::site::Lane;
use super::visit::Visit;
use crate::app::scope::Covering;
use crate::app::sharing::Visitor;
use crate::error::Result;

/// The reports that make up the page, each with its one setting. Titles are counted as FIFA
/// counts them, with West Germany's as Germany's.
const SECTIONS: [(&str, [&str; 2]); 2] =
    [("champions", ["successors", "1"]), ("records", ["limit", "3"])];
const OTHER_REPORTS: [(&str, &str); 4] = [
    ("all-time", "All-time table"),
    ("top-scorers", "Top scorers"),
    ("records", "All the records"),
    ("tournaments", "Matches and goals of each edition"),
];
/// Rule sets that need no more than the scores, which every competition has.
const WHAT_IFS: [(&str, &str); 3] = [
    ("two-points", "Two points for a win"),
    ("head-to-head-first", "Head-to-head before goal difference"),
    ("three-goals-bonus", "A bonus point for scoring three"),
];

#[derive(Template)]
#[template(path = "competition.html")]
struct Page {
    chrome: Chrome,
    key: String,
    name: String,
    editions: usize,
    honours: Shown,
    records: Shown,
}

framed!(Page);

impl Page {
    fn report_url(&self, report: &str) -> String {
        with_query(&format!("/reports/{report}"), &[("competition", &self.key)])
    }

    fn what_if_url(&self, rules: &str) -> String {
        with_query("/reports/champions", &[("competition", &self.key), ("rules", rules)])
    }
}

pub async fn page(visit: Visit, Path(key): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&[])?;
    let asked = key.clone();
    let sections = visit.aside(Lane::Questions, move |database| {
        let [honours, records] = SECTIONS.map(|(name, [setting, value])| -> Result<Shown> {
            let query = vec![("competition".into(), asked.clone()), (setting.into(), value.into())];
            let shown =
                Shown::of(database, parameters::report_named(name, &Visitor::Owner)?, &query)?;
            // The page credits its sources once, at its foot.
            Ok(shown.uncredited())
        });
        Ok((honours?, records?))
    });
    let (honours, records) = sections.await?;
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            let scope = app.scope(&Covering::Competition(key.clone()))?;
            chrome.credit(app, &scope)?;
            let name = scope.tournaments.last().map_or("", |info| info.competition_name()).into();
            Ok(Page { chrome, key, name, editions: scope.tournaments.len(), honours, records })
        })
        .await
}
