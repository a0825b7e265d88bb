//! A festival's front page, served or published: its age groups, and what is on now.

pub mod manage;
pub mod plan;
pub mod setup;

use askama::Template;
use axum::extract::Path;

use super::chrome::{Chrome, framed};
use super::fields::Fields;
use super::reply::Reply;
use super::site::Lane;
use super::tournament::pitch_title;
use super::visit::Visit;
use crate::app::App;
use crate::app::reports::festivals::{AgeGroup, FestivalOverview, festival_overview};
use crate::app::scope::Covering;
use crate::error::Result;
use crate::model::Status;
use crate::present::matches::{MatchView, next_on_each_pitch};
use crate::text::prose::count;

#[derive(Template)]
#[template(path = "festival.html")]
pub struct Index {
    chrome: Chrome,
    festival: FestivalOverview,
}

framed!(Index);

impl Index {
    pub fn of(app: &mut App, mut chrome: Chrome, slug: &str) -> Result<Self> {
        let festival = festival_overview(app, slug)?;
        let scope = app.scope(&Covering::Tournament(slug.into()))?;
        chrome.credit(app, &scope)?;
        Ok(Self { chrome, festival })
    }

    /// How far an age group has got.
    fn progress(&self, group: &AgeGroup) -> String {
        let mut own = self.festival.matches.iter().filter(|view| view.tournament == group.slug);
        if own.clone().any(|view| view.status == Status::InPlay) {
            return "Playing now".into();
        }
        match own.find(|view| view.status == Status::Scheduled) {
            Some(view) => {
                view.kick_off.map_or("No time yet".into(), |time| format!("Next at {time}"))
            }
            None if group.fixtures == 0 => "Not drawn yet".into(),
            None => "No match is to come".into(),
        }
    }

    fn now(&self) -> Vec<&MatchView> {
        let mut all = next_on_each_pitch(&self.festival.matches);
        // The first match without a pitch is not next anywhere.
        all.retain(|view| {
            view.status == Status::InPlay
                || view.pitch.is_some()
                || self.festival.pitches.is_empty()
        });
        all
    }
}

pub async fn page(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&[])?;
    visit.page(Lane::Pages, move |app, chrome| Index::of(app, chrome, &slug)).await
}
