//! One table through time: its last matchday goal by goal, or its season round by round.

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::definition::{Frame, Report, register};
use super::tables::no_such_table;
use crate::app::App;
use crate::app::arguments::{HighlightArg, PhaseArgs, ScenarioArgs, ScopeArgs};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::app::what_if::scenario::RulesInHand;
use crate::error::{Error, Result};
use crate::model::Name;
use crate::model::Tournament;
use crate::model::stage::{self, PhaseFilter};
use crate::notice::Gaps;
use crate::present::page::Page;
use crate::present::picture::Picture;
use crate::present::through_time::{Matchday, Season};
use crate::present::what_if::premise::Supposed;
use crate::remedy::Remedy;
use crate::standings::{Detail, Plan, Standing};
use crate::text::prose::{capitalised, count, first_few};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum By {
    Minute,
    Round,
}

/// A group's last matchday goal by goal, or a league round by round
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report timeline -t 2022 --group E
  tracker report timeline -t my-league --by round")]
struct ThroughTime {
    #[command(flatten)]
    phase: PhaseArgs,
    /// Follow the last matchday by the minute, or the whole table by the round
    #[arg(long, default_value = "minute", ignore_case = true)]
    by: By,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    highlight: HighlightArg,
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(ThroughTime);

#[derive(Serialize)]
struct Timeline {
    #[serde(skip)]
    label: String,
    #[serde(skip)]
    premise: Option<String>,
    #[serde(skip)]
    undecided: Gaps,
    #[serde(flatten)]
    course: Course,
}

impl Timeline {
    fn title(&self) -> String {
        let what = match self.course {
            Course::Minutes(_) => "the last matchday",
            Course::Rounds(_) => "round by round",
        };
        if self.label.is_empty() { capitalised(what) } else { format!("{}, {what}", self.label) }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Course {
    Minutes(Matchday),
    Rounds(Season),
}

impl Report for ThroughTime {
    const NAME: &'static str = "timeline";
    const PLACE: usize = 3;
    const RIGHT: Right = Right::Read;
    const HAS_PICTURE: bool = true;
    type Answer = Timeline;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    fn rests_on_own_rules(&self) -> bool {
        self.scenario.scenario().rules.is_none()
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let info = scope.single()?;
        let rules = RulesInHand::of(app, scope, &self.scenario.scenario())?;
        let tournament = app.load_to_replay(info.clone())?;
        let (stage, group) = only_table(scope, &tournament, &self.phase.filter())?;
        let plan = Plan::new(&tournament);
        let standing = Standing::of(&plan, rules.each[0].settings(None));
        let stages = standing.tables(Detail::Figures);
        let mut tables = stages.iter().flat_map(|stage| &stage.tables);
        let table =
            tables.find(|table| (table.stage_index, table.group_index) == (Some(stage), group));
        let table = table.ok_or_else(|| Error::internal("a group has no table"))?;
        let mut gaps = Gaps::default();
        gaps.absorb(&info.slug, &table.gaps);
        app.notices.push_gaps(&gaps);

        let places = tournament.shape.stages[stage]
            .as_groups()
            .and_then(|groups| groups.places_at_stake(group));
        let course = match (self.by, standing.untimed_last_goals(stage, group)) {
            (By::Round, _) => Course::Rounds(Season::new(
                standing.rounds(stage, group),
                standing.has_rounds(stage, group),
                places,
                table.crowns_champion,
            )),
            (By::Minute, 0) => {
                let has_next = tournament.shape.stages[stage]
                    .qualification()
                    .is_some_and(|places| places.best_next > 0);
                Course::Minutes(Matchday::new(
                    standing.last_matchday(stage, group),
                    places,
                    table.crowns_champion,
                    has_next,
                ))
            }
            (By::Minute, untimed) => {
                let error = Error::new(format!(
                    "no minute is recorded for {} of the last matchday",
                    count(untimed, "goal")
                ));
                return Err(error.hint(Remedy::FollowByRound));
            }
        };
        Ok(Timeline {
            label: capitalised(&table.label()),
            premise: rules.premise(&Supposed::default()),
            undecided: gaps,
            course,
        })
    }

    fn page(&self, timeline: &Timeline, frame: Frame) -> Page {
        let page = frame.titled(&timeline.title());
        match &timeline.course {
            Course::Minutes(matchday) => matchday.onto(page, frame.highlight),
            Course::Rounds(season) => season.onto(page, frame.highlight),
        }
    }

    fn highlight(&self) -> Option<&Name> {
        self.highlight.highlight.as_ref()
    }

    fn picture(&self, timeline: &Timeline, frame: Frame) -> Result<Picture> {
        let picture = Picture::titled(timeline.title(), timeline.premise.as_ref())
            .lacking(&timeline.undecided);
        match &timeline.course {
            Course::Minutes(matchday) => matchday.draw(picture, frame.highlight),
            Course::Rounds(season) => season.draw(picture, frame.highlight),
        }
    }

    fn csv(timeline: &Self::Answer) -> String {
        match &timeline.course {
            Course::Minutes(matchday) => matchday.csv(),
            Course::Rounds(season) => season.csv(),
        }
    }
}

/// The stage and the group of the one table that is meant.
fn only_table(
    scope: &Scope,
    tournament: &Tournament,
    wanted: &PhaseFilter,
) -> Result<(usize, usize)> {
    let mut found = Vec::new();
    for (index, stage) in tournament.shape.stages.iter().enumerate() {
        for (number, group) in stage.groups().iter().enumerate() {
            if wanted.admits(&stage.label, &group.label) {
                found.push((index, number, stage::label(stage.name(), group.label.shown.as_ref())));
            }
        }
    }
    // Of the stages that have such a table, the first is meant.
    let first = found.first().map(|(stage, ..)| *stage);
    found.retain(|(stage, ..)| Some(*stage) == first);
    match found.as_slice() {
        [(stage, group, _)] => Ok((*stage, *group)),
        [] if wanted.is_open() => {
            Err(Error::not_found(format!("{} has no group or league table", scope.label))
                .hint(Remedy::SeeMatches { slug: tournament.info.slug.to_string() }))
        }
        [] => Err(no_such_table(scope, std::slice::from_ref(tournament), wanted)),
        several => {
            let labels = first_few(several.iter().map(|(.., label)| label), 16);
            Err(Error::usage(format!("there are several tables: {labels}"))
                .hint(Remedy::ChooseGroup))
        }
    }
}
