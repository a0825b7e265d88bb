//! The arguments that reports share, as flags and as parameters of their routes.

use std::fmt;
use std::ops::RangeBounds;
use std::str::FromStr;

use clap::Args;

use super::lineage::Subject;
use super::rules::rulebook::{RuleSource, Scenario};
use super::scope::Covering;
use super::{App, Caller};
use crate::error::Error;
use crate::forecast::Runs;
use crate::formats::dates::When;
use crate::formats::supposition::{ExtraGoal, RealGoal, Supposition, Suppositions};
use crate::limits::{POINTS, RUNS};
use crate::model::stage::PhaseFilter;
use crate::model::{Category, Date, Name};
use crate::parallel;
use crate::present::remedies::on_one_line;
use crate::present::text::harmless;
use crate::rules::Assume;
use crate::text::number::whole;

/// Why a value was not taken. It is shown with its remedies, since clap shows nothing else.
#[derive(Debug)]
pub struct Rejected(pub Error);

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&harmless(&on_one_line(&self.0)))
    }
}

impl std::error::Error for Rejected {}

pub fn parsed<T: FromStr<Err = Error>>(text: &str) -> Result<T, Rejected> {
    text.parse().map_err(Rejected)
}

/// The parser of a whole number, whose refusal says what the range is.
pub fn number<T: FromStr + PartialOrd + fmt::Display>(
    range: impl RangeBounds<T> + Clone + Send + Sync + 'static,
) -> impl Fn(&str) -> Result<T, Rejected> + Clone + Send + Sync + 'static {
    move |text| whole(text, &range).map_err(Rejected)
}

pub fn date(text: &str) -> Result<Date, Rejected> {
    parsed(text).map(|when: When| when.date)
}

#[derive(Args)]
pub struct ScopeArgs {
    /// One tournament, by slug or year, or a festival
    #[arg(short, long, value_name = "SLUG", conflicts_with_all = ["competition", "all"])]
    tournament: Option<String>,
    /// Every edition of a competition, such as wc or la-liga
    #[arg(long, conflicts_with = "all")]
    competition: Option<String>,
    /// Everything stored, not only your own tournaments
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    category: CategoryArgs,
}

#[derive(Args)]
pub struct CategoryArgs {
    /// Only the men's tournaments
    #[arg(long, conflicts_with = "women")]
    men: bool,
    /// Only the women's tournaments
    #[arg(long)]
    women: bool,
}

impl CategoryArgs {
    pub fn chosen(&self) -> Option<Category> {
        self.men.then_some(Category::Men).or(self.women.then_some(Category::Women))
    }
}

#[derive(Args)]
pub struct SuccessorsArg {
    /// Count West Germany as Germany, the Soviet Union as Russia, and the like
    #[arg(long)]
    successors: bool,
}

impl SuccessorsArg {
    /// For a report whose figures are teams' totals.
    pub fn totals<'a>(&self, teams: impl IntoIterator<Item = &'a Name>) -> Subject<'a> {
        Subject { adds_up_teams: true, ..self.list(teams) }
    }

    /// For a list of players or matches, which covers men and women alike.
    pub fn list<'a>(&self, teams: impl IntoIterator<Item = &'a Name>) -> Subject<'a> {
        Subject {
            teams: teams.into_iter().collect(),
            adds_up_teams: false,
            successors: self.successors,
        }
    }
}

#[derive(Args)]
pub struct AsOfArg {
    /// Count only what was played by the end of this day: 2022-11-26
    #[arg(long, value_name = "DATE", value_parser = date)]
    pub as_of: Option<Date>,
}

impl AsOfArg {
    /// `Standings as of 2022-11-26`.
    pub fn after(&self, title: &str) -> String {
        self.as_of.map_or_else(|| title.to_owned(), |day| format!("{title} as of {day}"))
    }
}

impl ScopeArgs {
    pub fn covering(&self) -> Covering {
        self.or(Covering::Usual)
    }

    pub fn or(&self, unnarrowed: Covering) -> Covering {
        let both = match (&self.tournament, &self.competition) {
            (Some(tournament), _) => Covering::Tournament(tournament.clone()),
            (_, Some(competition)) => Covering::Competition(competition.clone()),
            _ if self.all => Covering::Everything,
            _ => unnarrowed,
        };
        self.category
            .chosen()
            .into_iter()
            .fold(both, |both, category| Covering::Only(category, both.into()))
    }
}

#[derive(Args)]
pub struct TargetArg {
    /// The tournament [default: TRACKER_TOURNAMENT, else your only one]
    #[arg(short, long, value_name = "SLUG")]
    tournament: Option<String>,
}

impl App {
    /// The tournament that `TRACKER_TOURNAMENT` names. A request to the site never depends on it.
    pub(super) fn tournament_from_environment(&self) -> Option<String> {
        let named = std::env::var("TRACKER_TOURNAMENT").ok();
        named.filter(|slug| self.caller == Caller::Terminal && !slug.trim().is_empty())
    }
}

impl TargetArg {
    pub fn name(&self, app: &App) -> Option<String> {
        self.tournament.clone().or_else(|| app.tournament_from_environment())
    }
}

#[derive(Args)]
pub struct PhaseArgs {
    /// The stage, such as "group stage" or final
    #[arg(long, value_parser = parsed::<Name>)]
    pub stage: Option<Name>,
    /// The group, such as C
    #[arg(long, value_parser = parsed::<Name>)]
    pub group: Option<Name>,
}

impl PhaseArgs {
    pub fn filter(&self) -> PhaseFilter {
        PhaseFilter { stage: self.stage.clone(), group: self.group.clone() }
    }
}

#[derive(Args)]
pub struct AssumeArg {
    /// Whether an unknown fact meets a rule: yes or no. It is reported either way
    #[arg(long, default_value = "no", value_name = "yes|no", value_parser = parsed::<Assume>)]
    pub assume: Assume,
}

#[derive(Args)]
pub struct ScenarioArgs {
    /// Recalculate under a rule set: a stored name, a built-in name or a file
    #[arg(long)]
    rules: Option<String>,
    #[command(flatten)]
    win: WinArg,
    #[command(flatten)]
    assume: AssumeArg,
}

#[derive(Args)]
pub struct WinArg {
    /// Recalculate with this many points for a win
    #[arg(long, value_name = "N", value_parser = number(0..=POINTS))]
    pub win: Option<i64>,
}

impl ScenarioArgs {
    pub fn scenario(&self) -> Scenario {
        Scenario {
            rules: self.rules.clone().map(RuleSource::NameOrFile),
            win: self.win.win,
            assume: self.assume.assume,
        }
    }
}

#[derive(Args)]
pub struct SupposeArg {
    /// Change or play a match for this run only: "West Germany 3-0 Austria". Repeat it for more
    #[arg(long, value_name = "RESULT", value_parser = parsed::<Supposition>)]
    suppose: Vec<Supposition>,
    /// A goal that does not count: "Maradona 51 v England", or its id. Repeat it for more
    #[arg(long, value_name = "GOAL", value_parser = parsed::<RealGoal>)]
    disallow: Vec<RealGoal>,
    /// One more goal, for a team in a minute: "England 38 v Germany". Repeat it for more
    #[arg(long, value_name = "GOAL", value_parser = parsed::<ExtraGoal>)]
    allow: Vec<ExtraGoal>,
    /// A player none of whose goals count. Repeat it for more
    #[arg(long, value_name = "NAME", value_parser = parsed::<Name>)]
    without_player: Vec<Name>,
}

impl SupposeArg {
    pub fn all(&self) -> Suppositions {
        Suppositions {
            results: self.suppose.clone(),
            disallowed: self.disallow.clone(),
            allowed: self.allow.clone(),
            without: self.without_player.clone(),
        }
    }
}

#[derive(Args)]
pub struct RunsArgs {
    /// How many times to play it out
    #[arg(long, value_name = "N", default_value = "20000", value_parser = number(1..=RUNS))]
    runs: u32,
    /// The same seed gives the same figures
    #[arg(long, value_name = "N", default_value = "0", value_parser = number(0u64..))]
    seed: u64,
}

impl RunsArgs {
    pub fn runs(&self) -> Runs {
        Runs { runs: self.runs, seed: self.seed, threads: parallel::cores() }
    }
}

#[derive(Args)]
pub struct TeamArg {
    /// Only this team
    #[arg(long, value_parser = parsed::<Name>)]
    pub team: Option<Name>,
}

#[derive(Args)]
pub struct HighlightArg {
    /// In a picture, pick out this team
    #[arg(long, value_name = "TEAM", value_parser = parsed::<Name>)]
    pub highlight: Option<Name>,
}

#[derive(Args)]
pub struct LimitArg {
    /// The top N, and any that tie with the last; 0 for all [default: 10 as a table, else all]
    #[arg(long, value_name = "N", value_parser = number(0usize..))]
    pub limit: Option<usize>,
}

#[derive(Args)]
pub struct ExplainArg {
    /// Say why each tie falls as it does, and where each bonus point came from
    #[arg(long)]
    pub explain: bool,
}

// What most rankings take. A doc comment here would replace the help of the command.
#[derive(Args)]
pub struct RankingArgs {
    #[command(flatten)]
    team: TeamArg,
    #[command(flatten)]
    pub scope: ScopeArgs,
    #[command(flatten)]
    limit: LimitArg,
    #[command(flatten)]
    successors: SuccessorsArg,
}

impl RankingArgs {
    pub fn team(&self) -> Option<&Name> {
        self.team.team.as_ref()
    }

    pub fn covering(&self) -> Covering {
        self.scope.covering()
    }

    pub fn subject(&self, adds_up_teams: bool) -> Subject<'_> {
        Subject { adds_up_teams, ..self.successors.list(self.team()) }
    }

    pub fn limit(&self) -> Option<usize> {
        self.limit.limit
    }
}
