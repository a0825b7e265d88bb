//! `match show`.

use serde::Serialize;

use super::output::{Grid, Page, cells, or_blank};
use super::{Context, matches, standings};
use crate::app::Access;
use crate::app::event_list::EventView;
use crate::app::reports::timeline::{Fired, Moment, Recalculated, Timeline, timeline};
use crate::app::rulebook::Scenario;
use crate::error::Result;
use crate::model::{MatchId, Side};
use crate::text::prose::count;

pub fn run(context: &mut Context, id: MatchId, scenario: &Scenario) -> Result<()> {
    let timeline = context.run(Access::Report, async |app| timeline(app, id, scenario).await)?;
    standings::warn_of(context, &timeline.undecided);
    let lines = || timeline.events.iter().map(Line::of).collect::<Vec<_>>();
    context.out.with_rows(&timeline, lines, || page(&timeline))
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

fn page(timeline: &Timeline) -> Page {
    let teams = &timeline.view.game.teams;
    let row = |Moment { event, score, rules }: &Moment| {
        let details = match (event.event, event.details.as_str()) {
            ("score", "") => "goal".into(),
            ("score", details) => format!("goal, {details}"),
            (_, details) => details.to_owned(),
        };
        cells![
            event.id,
            event.time.map_or("?".into(), |time| time.to_string()),
            or_blank(score.as_ref()),
            event.counts_for,
            or_blank(event.player.as_ref()),
            details,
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
    let page = Page::titled(format!("Match {}", matches::summary(&timeline.view)))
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
