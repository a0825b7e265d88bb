//! The page for a television: now and next on each pitch, the tables in turn, and the QR code.

use askama::Template;
use axum::http::HeaderMap;

use super::chrome::{Chrome, framed};
use super::fields::{Fields, with_query};
use super::links::viewers_address;
use super::reply::Reply;
use super::site::Lane;
use super::tournament::{on_pitch, pitch_title};
use super::visit::Visit;
use crate::app::App;
use crate::app::reports::festivals::programme;
use crate::app::reports::standings::standings;
use crate::app::scope::{Covering, Scope};
use crate::error::Result;
use crate::model::{Side, Status};
use crate::present::matches::{MatchView, pitches_of};
use crate::present::qr;
use crate::present::tables::TableView;
use crate::text::prose::signed;

/// Any more pitches than this, or rows of a table, are shown in turn.
const MOST_PITCHES: usize = 12;
const MOST_ROWS: usize = 8;
/// How many of the matches to come are shown where they have no pitches.
const MOST_WITHOUT_A_PITCH: usize = 5;
const MOST_IN_AN_ENDING: usize = 8;
const SECONDS_A_TURN: u32 = 10;

#[derive(Default, Template)]
#[template(path = "screen.html")]
struct Page {
    chrome: Chrome,
    /// Each tournament or festival that the owner could mean, as its name and its screen's address.
    choices: Vec<(String, String)>,
    pitches: Vec<Pitch>,
    /// None has more than [`MOST_ROWS`].
    tables: Vec<TableView>,
    /// Where viewers go.
    address: Option<String>,
    /// How many turns have passed, for a browser that runs no scripts.
    turn: usize,
}

framed!(Page);

struct Pitch {
    title: String,
    /// The match in play, or else the last result.
    now: Option<MatchView>,
    next: Option<MatchView>,
}

/// It goes by the states and the order of the matches, since a day seldom runs to the clock.
fn now_and_next(all: &[MatchView]) -> Vec<Pitch> {
    let pitch = |title, own: &[MatchView]| {
        let last_that = |fits: fn(Status) -> bool| own.iter().rfind(|view| fits(view.status));
        let now = last_that(|status| status == Status::InPlay).or(last_that(Status::events_count));
        let next = own.iter().find(|view| view.status == Status::Scheduled);
        Pitch { title, now: now.cloned(), next: next.cloned() }
    };
    let mut rows: Vec<Pitch> =
        pitches_of(all).iter().map(|name| pitch(pitch_title(name), &on_pitch(all, name))).collect();

    // Matches without a pitch may be played at once, so each of them gets a row.
    let loose = || all.iter().filter(|view| view.pitch.is_none());
    let room = if rows.is_empty() { MOST_WITHOUT_A_PITCH } else { 0 };
    let mut now: Vec<_> = loose().filter(|view| view.status == Status::InPlay).collect();
    let results = loose().rev().filter(|view| view.status == Status::Finished);
    now.extend(results.take(room.saturating_sub(now.len())));
    let mut next = loose().filter(|view| view.status == Status::Scheduled).take(room).cloned();
    let mut now = now.into_iter().cloned();
    rows.extend(std::iter::from_fn(|| match (now.next(), next.next()) {
        (None, None) => None,
        (now, next) => Some(Pitch { title: String::new(), now, next }),
    }));
    rows
}

/// A screen is for the public, so hidden tables stay off it whoever has opened it.
fn tables(app: &mut App, scope: &Scope) -> Result<Vec<TableView>> {
    let mut parts = Vec::new();
    for info in scope.tournaments.iter().filter(|info| !info.hides_tables) {
        let own = app.scope(&Covering::Tournament(info.slug.to_string()))?;
        let tables = standings(app, &own, &Default::default())?.tables;
        for table in tables.iter().filter(|table| !table.overall_record && !table.rows.is_empty()) {
            let part = |rows: &[_]| TableView { rows: rows.to_vec(), ..table.clone() };
            parts.extend(evenly(&table.rows, MOST_ROWS).into_iter().map(part));
        }
    }
    Ok(parts)
}

/// In as few parts as there is room for, of about one size.
fn evenly<T>(all: &[T], most: usize) -> Vec<&[T]> {
    let parts = all.len().div_ceil(most).max(1);
    all.chunks(all.len().div_ceil(parts).max(1)).collect()
}

/// A name that is too long is cut before its last word, which tells "Town Reds" from "Town Blues".
fn start_and_ending(name: &str) -> (&str, &str) {
    let has_short_ending = |&space: &usize| name[space..].chars().count() <= MOST_IN_AN_ENDING;
    name.split_at(name.rfind(' ').filter(has_short_ending).unwrap_or(name.len()))
}

impl Page {
    fn boards(&self) -> Vec<&[Pitch]> {
        evenly(&self.pitches, MOST_PITCHES)
    }

    /// The style sheet lays a match out in one of three ways, by how much room a pitch has.
    fn room(board: &[Pitch]) -> &'static str {
        match board.len() {
            ..=2 => "ample",
            3..=6 => "fair",
            _ => "tight",
        }
    }

    fn next_turn(&self) -> String {
        let turn = (self.turn + 1).to_string();
        with_query("/screen", &[("tournament", self.chrome.slug()), ("turn", &turn)])
    }

    /// A festival's match says its age group, and any other its stage.
    fn about(&self, view: &MatchView) -> String {
        if self.chrome.is_of_festival() {
            self.chrome.tournament_name(&view.tournament)
        } else {
            view.place()
        }
    }
}

pub async fn page(visit: Visit, headers: HeaderMap, fields: Fields) -> Reply {
    fields.allow_only(&["tournament", "turn"])?;
    let (address, turn) = (viewers_address(&visit, &headers), fields.id::<u32>("turn")?);
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            let name = match (fields.get("tournament"), app.own_events()?.as_slice()) {
                (Some(name), _) => name.to_owned(),
                (None, [only]) => only.slug()?.to_string(),
                (None, all) => {
                    let choice = |scope: &Scope| {
                        let url = with_query("/screen", &[("tournament", scope.slug()?.as_str())]);
                        Ok((scope.label_by_name(), url))
                    };
                    let choices = all.iter().map(choice).collect::<Result<_>>()?;
                    return Ok(Page { chrome, choices, ..Page::default() });
                }
            };
            let scope = chrome.place_in(app, &name)?;
            let (pitches, tables) = (now_and_next(&programme(app, &scope)?), tables(app, &scope)?);
            let turn = turn.unwrap_or(0) as usize;
            Ok(Page { chrome, choices: Vec::new(), pitches, tables, address, turn })
        })
        .await
}
