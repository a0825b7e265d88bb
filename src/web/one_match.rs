//! A match as it is read: its timeline, under the official rules or others.

use askama::Template;
use axum::extract::Path;

use super::chrome::{Chrome, framed};
use super::fields::Fields;
use super::reply::Reply;
use super::site::Lane;
use super::visit::Visit;
use crate::app::reports::timeline::timeline;
use crate::app::rules::rulebook::{RuleSource, Scenario};
use crate::app::scope::Covering;
use crate::app::sharing::Right;
use crate::limits::POINTS;
use crate::model::{MatchId, Name, Score, Side};
use crate::present::display_names::rule_set_title;
use crate::present::timeline::Timeline;

#[derive(Template)]
#[template(path = "match.html")]
struct Page {
    chrome: Chrome,
    timeline: Timeline,
    rule_sets: Vec<String>,
    chosen: String,
}

framed!(Page);

impl Page {
    /// The winner of a shoot-out that decided the tie, with the winner's kicks first.
    fn shootout(&self) -> Option<(&Name, Option<Score>)> {
        let view = &self.timeline.view;
        let is_level = view.game.score.is_none_or(|score| score.leader().is_none());
        let shootout = view.game.shootout.filter(|_| view.leg.map_or(is_level, |leg| leg > 1))?;
        let kicks = shootout.kicks.map(|kicks| kicks.swapped_if(shootout.winner == Side::Away));
        Some((&view.game.teams[shootout.winner], kicks))
    }

    fn offers_what_if(&self) -> bool {
        let game = &self.timeline.view.game;
        self.chrome.visitor.has(Right::Own) && game.status.events_count() && !game.is_friendly()
    }
}

pub async fn page(visit: Visit, Path(id): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&["rules", "win", "assume"])?;
    let scenario = Scenario {
        rules: fields.get("rules").map(|name| RuleSource::Name(name.into())),
        win: fields.number("win", 0..=POINTS)?,
        assume: fields.parse("assume")?.unwrap_or_default(),
    };
    let id = id.parse().unwrap_or(MatchId(0));
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            let scope = app.scope(&Covering::Match(id))?;
            chrome.credit(app, &scope)?;
            let (timeline, rule_sets) = (timeline(app, id, &scenario)?, app.rulebook()?.choices());
            Ok(Page { chrome, timeline, rule_sets, chosen: fields.text("rules").into() })
        })
        .await
}
