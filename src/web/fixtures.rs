//! A tournament's matches as a list, as score cards and as a calendar.

use std::collections::BTreeSet;

use askama::Template;
use axum::extract::Path;

use super::chrome::{Chrome, framed};
use super::fields::{Fields, with_query};
use super::pager::Pager;
use super::reply::{self, Reply};
use super::site::Lane;
use super::tournament::{on_pitch, pitch_title};
use super::visit::Visit;
use crate::app::export;
use crate::app::record::matches::{self, Filter};
use crate::app::reports::match_list;
use crate::app::scope::Covering;
use crate::model::{KickOff, Name, Side};
use crate::present::matches::MatchView;

/// More columns than this do not fit on a sheet.
const MOST_PITCHES_ON_PAPER: usize = 8;
/// A score card takes about twice the HTML of a row.
const ROWS_PER_CARD: usize = 2;

#[derive(Template)]
#[template(path = "fixtures.html")]
pub struct Fixtures {
    pub chrome: Chrome,
    pub slug: String,
    pub title: String,
    pub matches: Vec<MatchView>,
    pub calendar: Option<String>,
    pub pager: Pager,
}

#[derive(Template)]
#[template(path = "cards.html")]
pub struct Cards {
    chrome: Chrome,
    slug: String,
    matches: Vec<MatchView>,
    pager: Pager,
}

framed!(Fixtures, Cards);

/// A day's programme, with a row for each kick-off and a column for each pitch.
struct Programme<'a> {
    pitches: Vec<&'a Name>,
    times: BTreeSet<KickOff>,
}

impl Fixtures {
    /// Where every match has a time and a pitch on one day.
    fn programme(&self) -> Option<Programme<'_>> {
        let day = self.matches.first()?.date?;
        let (mut pitches, mut times) = (Vec::new(), BTreeSet::new());
        for view in &self.matches {
            pitches.push(view.pitch.as_ref().filter(|_| view.date == Some(day))?);
            times.insert(view.kick_off?);
        }
        pitches.sort_by_cached_key(|pitch| (pitch.len(), pitch.key()));
        pitches.dedup_by_key(|pitch| pitch.key());
        (2..=MOST_PITCHES_ON_PAPER).contains(&pitches.len()).then_some(Programme { pitches, times })
    }

    fn at(&self, time: &KickOff, pitch: &Name) -> Vec<MatchView> {
        let mut all = on_pitch(&self.matches, pitch);
        all.retain(|view| view.kick_off == Some(*time));
        all
    }
}

pub async fn page(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&["team", "pitch", "page"])?;
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            let scope = app.scope(&Covering::Tournament(slug))?;
            chrome.credit(app, &scope)?;
            let (team, pitch) =
                (app.lineage(fields.parse("team")?.as_ref(), &scope)?.name, fields.parse("pitch")?);
            let mut matches = match_list::listed(
                app,
                &scope,
                &Filter { team: team.clone(), ..Filter::default() },
            )?;
            if let Some(pitch) = &pitch {
                matches = on_pitch(&matches, pitch);
            }
            let (slug, team) =
                (scope.single()?.slug.to_string(), team.map(|team| team.to_string()));
            let calendar = format!("{}/calendar.ics", chrome.tournament_url(&slug));
            let has_calendar = pitch.is_none() && matches.iter().any(|view| view.date.is_some());
            let calendar = has_calendar
                .then(|| with_query(&calendar, &[("team", team.as_deref().unwrap_or_default())]));
            let title = team.or(pitch.as_ref().map(pitch_title)).unwrap_or("All matches".into());
            let pager = Pager::cut(&mut matches, 1, &fields)?;
            Ok(Fixtures { chrome, slug, title, matches, calendar, pager })
        })
        .await
}

pub async fn cards(visit: Visit, Path(slug): Path<String>, fields: Fields) -> Reply {
    fields.allow_only(&["page"])?;
    visit
        .page(Lane::Pages, move |app, chrome| {
            let scope = app.scope(&Covering::Tournament(slug))?;
            let all = matches::list(app, &scope, &Filter::default())?;
            let mut cards = Cards::of(chrome, scope.single()?.slug.as_str(), &all);
            cards.pager = Pager::cut(&mut cards.matches, ROWS_PER_CARD, &fields)?;
            Ok(cards)
        })
        .await
}

impl Cards {
    /// For the matches still to be played, pitch by pitch.
    pub fn of(chrome: Chrome, slug: &str, all: &[MatchView]) -> Self {
        let mut matches: Vec<MatchView> =
            all.iter().filter(|view| view.status.is_pending()).cloned().collect();
        matches
            .sort_by_cached_key(|view| view.pitch.as_ref().map(|pitch| (pitch.len(), pitch.key())));
        Self { chrome, slug: slug.into(), matches, pager: Pager::default() }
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
