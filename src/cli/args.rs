//! Arguments that several commands share.

use std::str::FromStr;

use clap::Args;

use super::output::harmless;
use crate::app::NewNames;
use crate::app::rulebook::{RuleSource, Scenario};
use crate::app::scope::Covering;
use crate::error::Error;
use crate::limits::POINTS;
use crate::model::stage::PhaseFilter;
use crate::model::{Date, Name, parse_date};
use crate::rules::Assume;

/// A value parser whose error keeps its hints.
pub fn parsed<T: FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| harmless(&error.with_hints()))
}

pub fn date(text: &str) -> Result<Date, String> {
    parse_date(text).map_err(|error| harmless(&error.with_hints()))
}

/// `--flag` and `--no-flag` as one answer, if either was given.
pub fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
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
    pub fn covering(self) -> Covering {
        self.or(Covering::Usual)
    }

    pub fn or(self, unnarrowed: Covering) -> Covering {
        match (self.tournament, self.competition) {
            (Some(tournament), _) => Covering::Tournament(tournament),
            (_, Some(competition)) => Covering::Competition(competition),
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
}

#[derive(Args, Clone, Copy)]
pub struct NewArg {
    /// Create a name even though it looks like a slip for a known one
    #[arg(long)]
    new: bool,
}

impl From<NewArg> for NewNames {
    fn from(arg: NewArg) -> Self {
        if arg.new { Self::AsTyped } else { Self::Checked }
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

impl From<PhaseArgs> for PhaseFilter {
    fn from(PhaseArgs { stage, group }: PhaseArgs) -> Self {
        Self { stage, group }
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
    /// Recalculate with this many points for a win
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i64).range(0..=POINTS))]
    win: Option<i64>,
    #[command(flatten)]
    assume: AssumeArg,
}

impl From<ScenarioArgs> for Scenario {
    fn from(args: ScenarioArgs) -> Self {
        Self {
            rules: args.rules.map(RuleSource::NameOrFile),
            win: args.win,
            assume: args.assume.assume,
        }
    }
}
