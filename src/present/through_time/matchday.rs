//! A last matchday, goal by goal.

use std::collections::BTreeMap;

use serde::Serialize;

use super::shade_key;
use crate::error::{Error, Result};
use crate::model::{Clock, Date, Match, Name, Status};
use crate::present::cell::{Cell, Meaning, day_in_words};
use crate::present::chart::Chart;
use crate::present::csv;
use crate::present::page::{Grid, Page, cells, or_blank, texts};
use crate::present::picture::drawing::{Drawing, Font};
use crate::present::picture::text_table::{TextRow, TextTable};
use crate::present::picture::{Highlight, Picture};
use crate::remedy::Remedy;
use crate::standings::{Session, Step};
use crate::text::prose::{and_list, or_list};

/// How many characters the strip of a whole match has.
const STRIP: u16 = 45;

#[derive(Serialize)]
pub struct Matchday {
    steps: Vec<StepView>,
    /// Added time is not counted, since its length is not recorded.
    minutes_through: BTreeMap<Name, u16>,
    #[serde(skip)]
    sessions: Vec<Session>,
    #[serde(skip)]
    places: usize,
    #[serde(skip)]
    is_for_title: bool,
    #[serde(skip)]
    has_best_next: bool,
}

#[derive(Default, Serialize)]
struct StepView {
    /// 0 at a kick-off.
    minute: u8,
    added: Option<u8>,
    through: Vec<Name>,
    /// Level across the line, with nothing on record to split them.
    level: Vec<Name>,
    /// The whole table, best first.
    order: Vec<Name>,
    what: String,
    date: Option<Date>,
}

fn minute_of(step: &Step) -> u8 {
    step.time.map_or(0, Clock::minute)
}

fn teams_that(step: &Step, advances: Option<bool>) -> Vec<Name> {
    step.table.iter().filter(|line| line.2 == advances).map(|line| line.0.clone()).collect()
}

fn what_happened(step: &Step) -> String {
    let told = step.events.iter().map(|(event, game)| {
        let player = event.player_name().map(Name::as_str);
        match (event.is_goal(), player) {
            (true, Some(player)) if event.is_own_goal() => {
                format!("{} ({player}, own goal)", game.scoreline())
            }
            (true, Some(player)) => format!("{} ({player})", game.scoreline()),
            (true, None) => game.scoreline(),
            (false, _) => format!("A {} for {}", event.kind.noun(), game.teams[event.side]),
        }
    });
    if step.time.is_none() { "Kick-off".into() } else { told.collect::<Vec<_>>().join("; ") }
}

fn heading(session: &Session) -> String {
    let matches = and_list(session.matches.iter().map(|game| {
        let note = if game.status == Status::Awarded { " (awarded)" } else { "" };
        game.scoreline() + note
    }));
    format!("{matches}{}", or_blank(session.date.map(|day| format!(", {}", day_in_words(day)))))
}

/// How long its matches last, or have lasted so far.
fn length(session: &Session) -> u8 {
    let last_step = session.steps.last().map_or(0, minute_of);
    let end = |game: &Match| match game.halves.breaks() {
        _ if game.status.is_pending() => last_step,
        [.., end] if game.went_to_extra_time() => end,
        _ => game.halves.full_time(),
    };
    session.matches.iter().map(end).max().unwrap_or(0)
}

/// Whether a team stood to go through during the minute after this one.
fn is_through_after(session: &Session, minute: u8, team: &Name) -> bool {
    let step = session.steps.iter().rfind(|step| minute_of(step) <= minute);
    step.is_some_and(|step| step.table.iter().any(|line| line.0 == *team && line.2 == Some(true)))
}

impl Matchday {
    pub fn new(
        sessions: Vec<Session>,
        places: Option<usize>,
        is_for_title: bool,
        has_best_next: bool,
    ) -> Self {
        let (mut steps, mut minutes_through) = (Vec::new(), BTreeMap::new());
        for session in &sessions {
            steps.extend(session.steps.iter().map(|step| StepView {
                minute: minute_of(step),
                added: step.time.map_or(Some(0), Clock::added),
                through: teams_that(step, Some(true)),
                level: if places.is_some() { teams_that(step, None) } else { Vec::new() },
                order: step.table.iter().map(|line| line.0.clone()).collect(),
                what: what_happened(step),
                date: session.date,
            }));
            for (team, ..) in &session.steps[0].table {
                let minutes =
                    (0..length(session)).filter(|&minute| is_through_after(session, minute, team));
                *minutes_through.entry(team.clone()).or_default() += minutes.count() as u16;
            }
        }
        Self {
            steps,
            minutes_through,
            sessions,
            places: places.unwrap_or(0),
            is_for_title,
            has_best_next,
        }
    }

    pub fn csv(&self) -> String {
        csv::rows(&self.steps)
    }

    pub fn onto(&self, mut page: Page, highlight: Highlight) -> Page {
        let Some(last) = self.steps.last() else {
            return page.line("Its last matchday has not begun.");
        };
        let word = if self.is_for_title { "First" } else { "Through" };
        let mut views = self.steps.iter();
        for session in &self.sessions {
            let rows: Vec<_> = session
                .steps
                .iter()
                .zip(views.by_ref())
                .map(|(step, view)| {
                    let level = (!view.level.is_empty())
                        .then(|| format!("{} (level)", or_list(&view.level)));
                    let through =
                        view.through.iter().map(Name::to_string).chain(level).collect::<Vec<_>>();
                    cells![
                        or_blank(step.time.map(|time| format!("{time}'"))),
                        view.what,
                        through.join(", ")
                    ]
                })
                .collect();
            page = page
                .heading(heading(session))
                .chart(self.chart(session, highlight))
                .grid(Grid::new(&[">", "", word], rows), "");
        }
        let strip = |team: &Name| {
            let of_session = |session: &Session| -> Vec<bool> {
                let length = u16::from(length(session));
                (0..STRIP)
                    .map(|at| is_through_after(session, (at * length / STRIP) as u8, team))
                    .collect()
            };
            let sessions: Vec<Vec<bool>> = self.sessions.iter().map(of_session).collect();
            let typed = |steps: &Vec<bool>| -> String {
                steps.iter().map(|&is_through| if is_through { '█' } else { '·' }).collect()
            };
            let heights =
                sessions.iter().flatten().map(|&is_through| if is_through { 1.0 } else { 0.08 });
            Cell::new(
                sessions.iter().map(typed).collect::<Vec<_>>().join(" "),
                Meaning::Bars(heights.collect()),
            )
        };
        let line = |team: &Name| cells![Cell::team(team), self.minutes_through[team], strip(team)];
        if self.places == 0 {
            return page;
        }
        page.heading(format!("Minutes {}, without added time", word.to_lowercase()))
            .grid(Grid::new(&["Team", ">Minutes", ""], last.order.iter().map(line)), "")
            .lines(
                self.has_best_next
                    .then_some("The other groups count as they ended, or as they stand."),
            )
    }

    pub fn draw(&self, mut picture: Picture, highlight: Highlight) -> Result<Picture> {
        let Some(last) = self.steps.last() else {
            return Err(Error::new("its last matchday has not begun").hint(Remedy::FollowByRound));
        };
        let highlight = highlight.among(&last.order)?;
        for session in &self.sessions {
            let chart = self.chart(session, highlight).draw();
            let goals = session
                .steps
                .iter()
                .filter_map(|step| Some(texts![format!("{}'", step.time?), what_happened(step)]));
            let rows = goals.map(|cells| TextRow { cells, ..TextRow::default() }).collect();
            picture
                .drawing
                .below(24.0, Drawing::paragraph(&heading(session), Font::HEADING, chart.width));
            picture.drawing.below(6.0, chart);
            picture.drawing.below(
                10.0,
                TextTable {
                    heading: String::new(),
                    columns: texts![">Minute", "What happened"],
                    bold_column: None,
                    rows,
                }
                .draw(),
            );
        }
        picture.key.extend(shade_key(self.places, self.is_for_title));
        picture.caveats.extend(
            self.has_best_next.then(|| {
                "The next place may go through too, depending on the other groups.".into()
            }),
        );
        Ok(picture)
    }

    fn chart(&self, session: &Session, highlight: Highlight) -> Chart {
        let end = length(session);
        // Added time is squeezed in after its minute, so that its goals stay in order.
        let at = |step: &Step| {
            f64::from(minute_of(step))
                + f64::from(step.time.and_then(Clock::added).unwrap_or(0)) / 16.0
        };
        let line = |(team, ..): &(Name, usize, _)| {
            let place = |step: &Step| {
                (at(step), step.table.iter().take_while(|line| line.0 != *team).count() + 1)
            };
            (team.clone(), session.steps.iter().map(place).collect())
        };
        Chart {
            title: "Each team's place, minute by minute".into(),
            span: (0.0, f64::from(end) + 2.0),
            ticks: (0..=end)
                .step_by(if end > 45 { 15 } else { 5 })
                .map(|minute| (minute.into(), format!("{minute}'")))
                .collect(),
            shaded: self.places,
            lines: session.steps[0].table.iter().map(line).collect(),
            has_steps: true,
            axis: "Minute",
            highlight: highlight.0.cloned(),
        }
    }
}
