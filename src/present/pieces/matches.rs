//! A list of matches: a row for each, under headings of time, matchday or day.

use std::borrow::Borrow;

use askama::Template;

use super::Span;
use crate::model::{MatchKind, Side, Status};
use crate::present::cell::day_in_words;
use crate::present::links::Links;
use crate::present::matches::MatchView;
use crate::present::page::or_blank;
use crate::sorting::Sorting;
use crate::text::prose::capitalised;

/// What the headings of a list tell, which its rows then leave out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Headings {
    None,
    Time,
    Matchday,
    Day,
    Stage,
}

impl Headings {
    fn suiting(all: &[&MatchView]) -> Self {
        let Some(first) = all.first() else { return Self::None };
        let is_of_one_league = |view: &&MatchView| {
            view.round.is_some()
                && view.kind == MatchKind::Table
                && (&view.tournament, &view.stage, &view.group)
                    == (&first.tournament, &first.stage, &None)
        };
        let is_of_one_day = |view: &&MatchView| view.date == first.date && view.kick_off.is_some();
        let choices = [
            (all.iter().all(is_of_one_day), Self::Time),
            (all.iter().all(is_of_one_league), Self::Matchday),
            (first.date.is_some(), Self::Day),
            (all.iter().all(|view| view.tournament == first.tournament), Self::Stage),
        ];
        // A heading for nearly every match would only make the list longer.
        let gathers = |headings: Self| {
            let titles: foldhash::HashSet<_> =
                all.iter().map(|view| headings.title(view)).collect();
            titles.len() * 3 <= all.len() * 2
        };
        let best = choices.into_iter().find(|&(fits, headings)| fits && gathers(headings));
        best.map_or(Self::None, |(_, headings)| headings)
    }

    fn title(self, view: &MatchView) -> String {
        match self {
            Self::None => String::new(),
            Self::Time => or_blank(view.kick_off),
            Self::Matchday => format!("Matchday {}", or_blank(view.round)),
            Self::Day => view.date.map_or("No day yet".into(), day_in_words),
            Self::Stage => capitalised(&view.placing.label()),
        }
    }
}

#[derive(Template)]
#[template(path = "pieces/matches.html")]
pub struct MatchList<'a> {
    links: Links<'a>,
    all: Vec<&'a MatchView>,
    headings: Headings,
    /// Its rows lead to the pages for scoring.
    is_for_scorers: bool,
    with_tournament: bool,
    /// Off under a table, whose heading is the place of them all.
    with_place: bool,
}

impl<'a> Links<'a> {
    pub fn matches<V: Borrow<MatchView> + 'a>(
        self,
        all: impl Iterator<Item = &'a V>,
    ) -> MatchList<'a> {
        MatchList {
            links: self,
            all: all.map(Borrow::borrow).collect(),
            headings: Headings::None,
            is_for_scorers: false,
            with_tournament: false,
            with_place: true,
        }
    }

    /// The team, or else what it is waiting for.
    pub fn entrant(&self, view: &MatchView, side: impl Borrow<Side>) -> Span {
        match view.game.team(*side.borrow()) {
            Some(team) => self.within(&view.tournament).team(team.as_str()),
            None => {
                Span { text: view.entrant_for_readers(*side.borrow()).into(), ..Span::default() }
            }
        }
    }
}

impl<'a> MatchList<'a> {
    pub fn under_headings(self) -> Self {
        let headings = Headings::suiting(&self.all);
        self.under(headings)
    }

    pub fn under(mut self, headings: Headings) -> Self {
        if headings == Headings::Matchday {
            self.all.order_by_key(|view| view.round);
        }
        Self { headings, ..self }
    }

    pub fn for_scorers(self, is_for_scorers: bool) -> Self {
        Self { is_for_scorers, ..self }
    }

    pub fn with_tournament(self, with_tournament: impl Borrow<bool>) -> Self {
        Self { with_tournament: *with_tournament.borrow(), ..self }
    }

    pub fn without_place(self) -> Self {
        Self { with_place: false, ..self }
    }

    fn sections(&self) -> Vec<(String, &[&'a MatchView])> {
        let title = |view: &MatchView| self.headings.title(view);
        self.all.chunk_by(|a, b| title(a) == title(b)).map(|all| (title(all[0]), all)).collect()
    }

    fn url(&self, view: &MatchView) -> Option<String> {
        match self.is_for_scorers {
            true => Some(format!("/live?match={}", view.id)),
            false => self.links.match_url(view.id),
        }
    }

    /// A scorer's thumb must find the match wherever it lands.
    fn side(&self, view: &MatchView, side: Side) -> Span {
        let links = if self.is_for_scorers { self.links.unlinked() } else { self.links };
        links.entrant(view, side)
    }

    /// Where and when to be: `14:30 · Pitch 2`.
    fn appointment(&self, view: &MatchView) -> String {
        if !view.status.is_pending() {
            return String::new();
        }
        let time = view.kick_off.filter(|_| self.headings != Headings::Time).map(String::from);
        let pitch = view.pitch_in_words().map(|pitch| capitalised(&pitch));
        time.into_iter().chain(pitch).collect::<Vec<_>>().join(" · ")
    }

    fn about(&self, view: &MatchView) -> String {
        let tournament =
            self.with_tournament.then(|| self.links.display_names.name(&view.tournament));
        let is_placed =
            !self.with_place || matches!(self.headings, Headings::Stage | Headings::Matchday);
        let place = Some(view.place()).filter(|place| !is_placed || *place != view.placing.label());
        // A day's programme says the day once.
        let repeats_the_day = view.id != self.all[0].id
            && self.all.iter().all(|other| other.date == view.date && other.kick_off.is_some());
        let day = view.date.filter(|_| {
            !repeats_the_day && !matches!(self.headings, Headings::Day | Headings::Time)
        });
        let remarks =
            (!matches!(view.status, Status::Scheduled | Status::InPlay)).then(|| view.remarks());
        let referee = view.referee.as_ref().filter(|_| view.status.is_pending());
        let referee = referee.map(|name| format!("referee {name}"));
        let parts =
            [tournament, place, view.number_in_words(), day.map(day_in_words), referee, remarks];
        parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
    }
}
