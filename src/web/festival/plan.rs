//! The organiser's page for a festival's timetable.

use askama::Template;
use axum::extract::Path;

use crate::app::organise::plan::Subject;
use crate::app::organise::programme::Programme;
use crate::app::{Access, App, writes};
use crate::error::Result;
use crate::model::Festival;
use crate::web::chrome::{Chrome, festival_path, framed};
use crate::web::fields::Fields;
use crate::web::reply::Reply;
use crate::web::site::Lane;
use crate::web::timetable::{self, Preview};
use crate::web::visit::Visit;
use crate::web::wishes::TeamBoxes;

#[derive(Template)]
#[template(path = "festival_plan.html")]
struct Page {
    chrome: Chrome,
    festival: Festival,
    /// What the boxes start from.
    plan: Fields,
    teams: TeamBoxes,
    without_a_time: usize,
    is_planned: bool,
    preview: Option<Preview>,
}

framed!(Page);

fn path(slug: &str) -> String {
    format!("{}/plan", festival_path(slug))
}

impl Page {
    fn of(app: &mut App, mut chrome: Chrome, slug: &str) -> Result<Self> {
        let programme = Programme::for_organiser(app, &Subject::Festival(slug.into()))?;
        chrome.place_in(app, slug)?;
        let all = &programme.tournaments;
        let mut plan = timetable::filled_in(all);
        let teams = TeamBoxes::of(&programme, &mut plan);
        for info in all.iter().map(|tournament| &tournament.info) {
            let only: Vec<&str> =
                info.timing.wishes.only.iter().map(|pitch| pitch.as_str()).collect();
            plan.set(&timetable::own_pitches_box(&info.slug), only.join(", "));
            plan.set_known(
                &timetable::own_halves_box(&info.slug),
                info.minutes.map(timetable::halves_as_typed),
            );
        }
        Ok(Self {
            festival: app.find_festival(slug)?,
            without_a_time: timetable::without_a_time(all),
            is_planned: plan.has("date"),
            preview: None,
            chrome,
            plan,
            teams,
        })
    }
}

pub async fn page(visit: Visit, Path(slug): Path<String>) -> Reply {
    visit.page(Lane::Pages, move |app, chrome| Page::of(app, chrome, &slug)).await
}

/// The page's forms are told apart by the field `task`.
pub async fn send(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    let form = fields.get("task").unwrap_or("plan").to_owned();
    let (name, festival, sent) = (form.clone(), slug.clone(), fields.clone());
    let outcome = if fields.has("preview") {
        let shown = visit.page_with(Access::Rehearse, Lane::Changes, move |app, chrome| {
            let page = Page::of(app, chrome, &festival)?;
            let preview = Preview::of(app, &name, Subject::Festival(festival), &sent)?;
            let plan = if name == "plan" { preview.sent.clone() } else { page.plan };
            Ok(Page { plan, preview: Some(preview), ..page })
        });
        shown.await.map_err(|failure| failure.0)
    } else {
        let done = visit.change(&fields, move |app, fields| {
            let back = path(&festival);
            writes::carry_out(app, timetable::write(&name, Subject::Festival(festival), fields)?)?;
            Ok(back)
        });
        done.await
    };
    match outcome {
        Ok(response) => Ok(response),
        Err(error) => page(visit.refused(&form, fields, &error), Path(slug)).await,
    }
}
