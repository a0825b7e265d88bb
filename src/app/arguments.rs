//! The arguments that reports share, as flags and as parameters of their routes.

use std::fmt;
use std::str::FromStr;

use clap::Args;

use super::rules::rulebook::{RuleSource, Scenario};
use super::scope::Covering;
use crate::error::Error;
use crate::forecast::Runs;
use crate::formats::dates::When;
use crate::formats::supposition::Supposition;
use crate::limits::{POINTS, RUNS};
use crate::model::stage::PhaseFilter;
use crate::model::{Date, Name};
use crate::parallel;
use crate::present::remedies::on_one_line;
use crate::present::text::harmless;
use crate::rules::Assume;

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

pub fn date(text: &str) -> Result<Date, Rejected> {
    parsed(text).map(|when: When| when.date)
}

#[derive(Args)]
pub struct ScopeArgs {
    /// One tournament, by slug or year
    #[arg(short, long, value_name = "SLUG", conflicts_with_all = ["competition", "all"])]
    tournament: Option<String>,
    /// Every edition of a competition, such as wc
    #[arg(long, conflicts_with = "all")]
    competition: Option<String>,
    /// Everything stored, not only your own tournaments
    #[arg(long)]
    all: bool,
}

impl ScopeArgs {
    pub fn covering(&self) -> Covering {
        self.or(Covering::Usual)
    }

    pub fn or(&self, unnarrowed: Covering) -> Covering {
        match (&self.tournament, &self.competition) {
            (Some(tournament), _) => Covering::Tournament(tournament.clone()),
            (_, Some(competition)) => Covering::Competition(competition.clone()),
            _ if self.all => Covering::Everything,
            _ => unnarrowed,
        }
    }
}

#[derive(Args)]
pub struct TargetArg {
    /// The tournament [default: TRACKER_TOURNAMENT, else your only one]
    #[arg(short, long, value_name = "SLUG")]
    tournament: Option<String>,
}

pub fn tournament_from_environment() -> Option<String> {
    std::env::var("TRACKER_TOURNAMENT").ok().filter(|slug| !slug.trim().is_empty())
}

impl TargetArg {
    pub fn name(self) -> Option<String> {
        self.tournament.or_else(tournament_from_environment)
    }

    /// Without looking at the environment.
    pub fn given(&self) -> Option<&str> {
        self.tournament.as_deref()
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..=POINTS))]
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
    pub suppose: Vec<Supposition>,
}

#[derive(Args)]
pub struct RunsArgs {
    /// How many times to play it out
    #[arg(long, value_name = "N", default_value = "20000", value_parser = clap::value_parser!(u32).range(1..=i64::from(RUNS)))]
    runs: u32,
    /// The same seed gives the same figures
    #[arg(long, value_name = "N", default_value = "0")]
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
pub struct LimitArg {
    /// The top N, and any that tie with the last; 0 for all [default: 10 as a table, else all]
    #[arg(long, value_name = "N")]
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
    scope: ScopeArgs,
    #[command(flatten)]
    limit: LimitArg,
}

impl RankingArgs {
    pub fn team(&self) -> Option<&Name> {
        self.team.team.as_ref()
    }

    pub fn covering(&self) -> Covering {
        self.scope.covering()
    }

    pub fn limit(&self) -> Option<usize> {
        self.limit.limit
    }
}
