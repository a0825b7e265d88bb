//! The matches of a tournament or a festival as a list, as score cards and as a calendar.

use askama::Template;
use axum::extract::Path;

use super::chrome::{Chrome, framed};
use super::fields::{Fields, with_query};
use super::pager::Pager;
use super::programme::{self, Sheet};
use super::reply::{self, Reply};
use super::site::Lane;
use super::tournament::{on_pitch, pitch_title};
use super::visit::Visit;
use crate::app::export;
use crate::app::lineage::Subject;
use crate::app::record::matches::Filter;
use crate::app::reports::{festivals, match_list};
use crate::app::scope::Covering;
use crate::model::{Break, Name, Side, TournamentInfo};
use crate::present::matches::{MatchView, pitch_order, pitches_of};
use crate::sorting::Sorting;

/// A score card takes about twice the HTML of a row.
const ROWS_PER_CARD: usize = 2;

#[derive(Template)]
#[template(path = "fixtures.html")]
pub struct Fixtures {
    pub chrome: Chrome,
    /// Those that the page offers a list of.
    pub pitches: Vec<Name>,
    pub title: String,
    pub matches: Vec<MatchView>,
    pub breaks: Vec<Break>,
    pub calendar: Option<String>,
    pub pager: Pager,
}

#[derive(Template)]
#[template(path = "cards.html")]
pub struct Cards {
    chrome: Chrome,
    matches: Vec<MatchView>,
    pager: Pager,
}

framed!(Fixtures, Cards);

impl Fixtures {
    pub fn all_title(chrome: &Chrome) -> String {
        if chrome.is_of_festival() { "Programme" } else { "All matches" }.into()
    }

    /// A tournament has a grid only if all of it fits on one, as a season would take one for each day.
    fn sheets(&self) -> Vec<Sheet> {
        let mut sheets = programme::sheets(&self.matches);
        let is_whole = sheets.len() == 1 && self.matches.iter().all(programme::has_a_place);
        if pitches_of(&self.matches).len() < 2 || !is_whole && !self.chrome.is_of_festival() {
            sheets.clear();
        }
        sheets
    }

    fn unplaced(&self) -> Vec<&MatchView> {
        self.matches.iter().filter(|view| !programme::has_a_place(view)).collect()
    }
}

/// The breaks in which none of the tournaments plays.
pub fn common_breaks(tournaments: &[TournamentInfo]) -> Vec<Break> {
    let mut each = tournaments.iter().map(|info| &info.timing.wishes.breaks);
    let mut breaks = each.next().cloned().unwrap_or_default();
    each.for_each(|own| breaks.retain(|pause| own.contains(pause)));
    breaks
}

pub async fn page(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&["team", "pitch", "page"])?;
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            let scope = app.scope(&Covering::Tournament(slug))?;
            chrome.credit(app, &scope)?;
            let (asked, pitch): (Option<Name>, _) = (fields.parse("team")?, fields.parse("pitch")?);
            let subject =
                Subject { teams: asked.iter().collect(), adds_up_teams: false, successors: false };
            let scope = app.about(scope, &subject)?;
            let team = app.lineage(asked.as_ref(), &scope)?.name;
            let mut matches = match team.clone() {
                None => festivals::programme(app, &scope)?,
                team => match_list::listed(app, &scope, &Filter { team, ..Filter::default() })?,
            };
            let pitches = if chrome.is_of_festival() { pitches_of(&matches) } else { Vec::new() };
            if let Some(pitch) = &pitch {
                matches = on_pitch(&matches, pitch);
            }
            let calendar = format!("{}/calendar.ics", chrome.subject_url());
            let has_calendar = pitch.is_none() && matches.iter().any(|view| view.date.is_some());
            let calendar =
                has_calendar.then(|| with_query(&calendar, &[("team", fields.text("team"))]));
            let title = team.map(|team| team.to_string()).or(pitch.as_ref().map(pitch_title));
            let title = title.unwrap_or_else(|| Fixtures::all_title(&chrome));
            let pager = Pager::cut(&mut matches, 1, &fields)?;
            Ok(Fixtures {
                chrome,
                pitches,
                title,
                matches,
                breaks: common_breaks(&scope.tournaments),
                calendar,
                pager,
            })
        })
        .await
}

pub async fn cards(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&["page"])?;
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            let scope = chrome.place_in(app, &slug)?;
            let mut cards = Cards::of(chrome, &festivals::programme(app, &scope)?);
            cards.pager = Pager::cut(&mut cards.matches, ROWS_PER_CARD, &fields)?;
            Ok(cards)
        })
        .await
}

impl Cards {
    /// For the matches still to be played, pitch by pitch.
    pub fn of(chrome: Chrome, all: &[MatchView]) -> Self {
        let mut matches: Vec<MatchView> =
            all.iter().filter(|view| view.status.is_pending()).cloned().collect();
        matches.order_by_cached_key(|view| view.pitch.as_ref().map(pitch_order));
        Self { chrome, matches, pager: Pager::default() }
    }

    /// A festival's cards are handed out by pitch, so each pitch starts a sheet.
    fn bundles(&self) -> Vec<&[MatchView]> {
        let pitch = |view: &MatchView| view.pitch.as_ref().map(Name::key);
        self.matches
            .chunk_by(|a, b| !self.chrome.is_of_festival() || pitch(a) == pitch(b))
            .collect()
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
