//! A table's positions, round by round.

use serde::Serialize;

use super::shade_key;
use crate::error::{Error, Result};
use crate::model::{Date, Name};
use crate::present::cell::{Cell, ToCell};
use crate::present::chart::{Chart, sparkline};
use crate::present::csv;
use crate::present::page::{Grid, Page, cells};
use crate::present::picture::{Highlight, Picture};
use crate::standings::Round;

const ROUNDS_IN_A_GRID: usize = 20;

#[derive(Serialize)]
pub struct Season {
    rounds: Vec<RoundView>,
    /// False where the rounds were counted off by date.
    has_rounds: bool,
    #[serde(skip)]
    places: usize,
    #[serde(skip)]
    is_for_title: bool,
}

#[derive(Serialize)]
struct RoundView {
    round: usize,
    date: Option<Date>,
    positions: Vec<Standing>,
}

#[derive(Clone, Default, Serialize)]
struct Standing {
    position: usize,
    team: Name,
    points: i64,
}

#[derive(Default, Serialize)]
struct Line {
    round: usize,
    date: Option<Date>,
    #[serde(flatten)]
    standing: Standing,
}

impl RoundView {
    /// Where the team is listed, from 1, and its position, which it may share.
    fn place_of(&self, team: &Name) -> (usize, usize) {
        let above = self.positions.iter().take_while(|one| one.team != *team).count();
        (above + 1, self.positions.get(above).map_or(0, |one| one.position))
    }
}

impl Season {
    pub fn new(
        rounds: Vec<Round>,
        has_rounds: bool,
        places: Option<usize>,
        is_for_title: bool,
    ) -> Self {
        let view = |Round { number, date, table }| RoundView {
            round: number,
            date,
            positions: Vec::into_iter(table)
                .map(|(team, position, points)| Standing { position, team, points })
                .collect(),
        };
        Self {
            rounds: rounds.into_iter().map(view).collect(),
            has_rounds,
            places: places.unwrap_or(0),
            is_for_title,
        }
    }

    pub fn csv(&self) -> String {
        let mut lines = Vec::new();
        for &RoundView { round, date, ref positions } in &self.rounds {
            lines.extend(positions.iter().cloned().map(|standing| Line { round, date, standing }));
        }
        csv::rows(&lines)
    }

    fn note(&self) -> &'static str {
        if self.has_rounds {
            "A match counts in its own round, whenever it was played."
        } else {
            "The source numbers no rounds, so each is a round's worth of matches, to the end of a day."
        }
    }

    pub fn draw(&self, mut picture: Picture, highlight: Highlight) -> Result<Picture> {
        let last = self.rounds.last().ok_or_else(|| {
            Error::new("no match has been played yet").hint("draw it once a round has results")
        })?;
        picture.drawing =
            self.chart(last, highlight.among(last.positions.iter().map(|one| &one.team))?).draw();
        picture.key.extend(shade_key(self.places, self.is_for_title));
        picture.caveats.push(self.note().into());
        Ok(picture)
    }

    pub fn onto(&self, page: Page, highlight: Highlight) -> Page {
        let Some(last) = self.rounds.last() else {
            return page.line("No match has been played yet.");
        };
        let positions = |team: &Name, rounds: &[RoundView]| -> Vec<usize> {
            rounds.iter().map(|round| round.place_of(team).1).collect()
        };
        let summary = |Standing { position, team, points }: &Standing| {
            let all = positions(team, &self.rounds);
            let on_top = all.iter().filter(|&&position| position == 1).count();
            cells![
                position,
                Cell::team(team),
                points,
                on_top,
                sparkline(all.into_iter(), last.positions.len())
            ]
        };
        let headings = [">", "Team", ">Pts", ">Rounds first", ""];
        let mut page = page
            .line(self.note())
            .chart(self.chart(last, highlight))
            .grid(Grid::new(&headings, last.positions.iter().map(summary)), "");
        let size = self.rounds.len().div_ceil(self.rounds.len().div_ceil(ROUNDS_IN_A_GRID));
        for rounds in self.rounds.chunks(size) {
            let headings = ["Round".to_owned()]
                .into_iter()
                .chain(rounds.iter().map(|round| format!(">{}", round.round)));
            let line = |Standing { team, .. }: &Standing| {
                [Cell::team(team)]
                    .into_iter()
                    .chain(positions(team, rounds).iter().map(ToCell::to_cell))
                    .collect()
            };
            page = page.gap().grid(
                Grid::new(&headings.collect::<Vec<_>>(), last.positions.iter().map(line)),
                "",
            );
        }
        page
    }

    fn chart(&self, last: &RoundView, highlight: Highlight) -> Chart {
        let line = |Standing { team, .. }: &Standing| {
            (
                team.clone(),
                self.rounds
                    .iter()
                    .map(|round| (round.round as f64, round.place_of(team).0))
                    .collect(),
            )
        };
        let ticks = self.rounds.iter().step_by(self.rounds.len().div_ceil(ROUNDS_IN_A_GRID));
        Chart {
            title: "Each team's place, round by round".into(),
            span: (self.rounds[0].round as f64, last.round as f64),
            ticks: ticks.map(|round| (round.round as f64, round.round.to_string())).collect(),
            shaded: self.places,
            lines: last.positions.iter().map(line).collect(),
            has_steps: false,
            axis: "Round",
            highlight: highlight.0.cloned(),
        }
    }
}
