//! One match minute by minute, as it is shown.

use serde::Serialize;

use super::cell::Cell;
use super::csv;
use super::display_names::DisplayNames;
use super::events::EventView;
use super::matches::{self, MatchView};
use super::page::{Grid, Page, cells, or_blank};
use crate::model::{Name, Side, Sides};
use crate::notice::Gaps;
use crate::text::prose::count;

#[derive(Debug, Serialize)]
pub struct Fired {
    pub rule: Name,
    pub team: Name,
    pub effect: String,
}

#[derive(Debug, Serialize)]
pub struct Moment {
    #[serde(flatten)]
    pub event: EventView,
    /// The real score after a goal, where every goal's time is known.
    pub score: Option<String>,
    pub rules: Vec<Fired>,
}

#[derive(Debug, Serialize)]
pub struct Recalculated {
    pub home_goals: i64,
    pub away_goals: i64,
    /// With bonus points. A knockout match gives none.
    pub points: Option<Sides<i64>>,
    pub bonus_points: Option<Sides<i64>>,
    pub winner: Option<Name>,
    /// Rules that no one listed event set off.
    pub rules: Vec<Fired>,
    /// The rules settle it in 90 minutes, so the extra time would not have been played.
    pub ends_at_90: bool,
}

#[derive(Debug, Serialize)]
pub struct Timeline {
    #[serde(flatten)]
    pub view: MatchView,
    pub events: Vec<Moment>,
    pub goals_without_details: Sides<u16>,
    pub records: Vec<&'static str>,
    pub recalculated: Option<Recalculated>,
    pub undecided: Gaps,
}

pub fn as_csv(timeline: &Timeline) -> String {
    csv::rows(&timeline.events.iter().map(Line::of).collect::<Vec<_>>())
}

/// One event, for CSV.
#[derive(Default, Serialize)]
struct Line {
    #[serde(flatten)]
    event: EventView,
    score: Option<String>,
    rules: String,
}

impl Line {
    fn of(Moment { event, score, rules }: &Moment) -> Self {
        Self { event: event.clone(), score: score.clone(), rules: in_words(rules) }
    }
}

fn in_words(rules: &[Fired]) -> String {
    let each = rules.iter().map(|fired| format!("\"{}\": {}", fired.rule, fired.effect));
    each.collect::<Vec<_>>().join("; ")
}

pub fn page(timeline: &Timeline, display_names: &DisplayNames) -> Page {
    let teams = &timeline.view.game.teams;
    let row = |Moment { event, score, rules }: &Moment| {
        let details = match (event.event, event.details.as_str()) {
            ("score", "") => "goal".into(),
            ("score", details) => format!("goal, {details}"),
            (_, details) => details.to_owned(),
        };
        cells![
            Cell::for_typing(event.id),
            event.time.map_or("?".into(), |time| time.to_string()),
            or_blank(score.as_ref()),
            Cell::team_in(&event.counts_for, &event.tournament),
            event.player_cell(),
            event.marked(details),
            in_words(rules)
        ]
    };
    let grid = Grid::new(
        &[">ID", ">Minute", "Score", "For", "Player", "Event", "Rules"],
        timeline.events.iter().map(row),
    );
    let vague = Side::BOTH.into_iter().filter(|&side| timeline.goals_without_details[side] > 0);
    let vague = vague.map(|side| {
        format!(
            "{}: {} known only from the score.",
            teams[side],
            count(timeline.goals_without_details[side], "goal")
        )
    });
    let page = match display_names.is_for_readers() {
        true => Page::titled(timeline.view.headline()).line(format!(
            "{} · {}",
            display_names.name(&timeline.view.tournament),
            timeline.view.context()
        )),
        false => Page::titled(format!("Match {}", matches::summary(&timeline.view))),
    };
    let page = page
        .lines(
            timeline
                .view
                .game
                .half_time_score()
                .map(|score| format!("It was {score} at half time.")),
        )
        .grid(grid, "No events recorded.")
        .lines(vague);
    match &timeline.recalculated {
        Some(after) => recalculated(page, timeline, after),
        None => page,
    }
}

fn recalculated(page: Page, timeline: &Timeline, after: &Recalculated) -> Page {
    let teams = &timeline.view.game.teams;
    let fired = |Fired { rule, team, effect }: &Fired| format!("{team}, \"{rule}\": {effect}.");
    let ending = if after.ends_at_90 { ", with no extra time" } else { "" };
    let page = page
        .heading(format!(
            "Recalculated: {} {}-{} {}{ending}",
            teams.home, after.home_goals, after.away_goals, teams.away
        ))
        .lines(after.rules.iter().map(fired));
    match (after.points.zip(after.bonus_points), &after.winner) {
        (Some((points, bonus)), _) => page.lines(Side::BOTH.map(|side| {
            let bonus = if bonus[side] == 0 {
                String::new()
            } else {
                format!(" ({} from bonuses)", bonus[side])
            };
            format!("{}: {}{bonus}.", teams[side], count(points[side], "point"))
        })),
        (None, Some(winner)) if after.home_goals == after.away_goals => {
            page.line(format!("{winner} win on penalties."))
        }
        (None, Some(winner)) => page.line(format!("{winner} win.")),
        (None, None) => page.line("It is level, with no winner."),
    }
}
