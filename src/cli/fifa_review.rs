//! The `fifa-review` binary.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use super::output::Output;
use crate::app::arguments::AssumeArg;
use crate::app::reports::review::review;
use crate::app::rules::rulebook::RuleSource;

/// Print the standings of some matches under a set of rules, as JSON. Needs no database.
#[derive(Parser)]
#[command(
    name = "fifa-review",
    version,
    after_help = "Example:
  fifa-review --rules rules.json --match uruguay_vs_spain.json --match spain_vs_brazil.json"
)]
struct Cli {
    /// A rule file or a built-in name [default: 3/1/0 and the tie-breakers of 1994]
    #[arg(long, value_name = "FILE")]
    rules: Option<String>,
    /// A match file; give as many as you like
    #[arg(long = "match", value_name = "FILE", required = true, num_args = 1..)]
    matches: Vec<PathBuf>,
    #[command(flatten)]
    assume: AssumeArg,
}

/// Runs `fifa-review` on the process's arguments.
pub fn fifa_review_main() -> ExitCode {
    let (cli, mut out) = (Cli::parse(), Output::default());
    let rows = review(
        cli.rules.map(RuleSource::NameOrFile),
        &cli.matches,
        cli.assume.assume,
        &mut out.notices,
    );
    let outcome = rows.and_then(|rows| out.json(&rows));
    out.finish(outcome)
}
