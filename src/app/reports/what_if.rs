//! What a rule set would have changed.

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::arguments::{AssumeArg, ExplainArg, RunsArgs, ScopeArgs, SupposeArg, WinArg};
use crate::app::rules::rulebook::{RuleSource, Scenario};
use crate::app::scope::{Covering, Scope};
use crate::app::{App, what_if};
use crate::error::Result;
use crate::present::page::Page;
use crate::present::what_if::{WhatIf, page, rows};

/// Show what a rule set would have changed
#[derive(Args)]
#[command(after_help = "Examples:
  tracker rules apply two-points -t 2010
  tracker rules apply no-penalties -t 2022 --odds
  tracker rules apply official -t 1982 --suppose \"West Germany 3-0 Austria\"
  tracker rules apply my-rules.json --competition wc")]
struct Apply {
    /// A stored name, a built-in name or a file
    #[arg(required = true)]
    rules: Option<String>,
    #[command(flatten)]
    win: WinArg,
    #[command(flatten)]
    suppose: SupposeArg,
    /// Where a title is left open, estimate the matches that were never played
    #[arg(long)]
    odds: bool,
    #[command(flatten)]
    runs: RunsArgs,
    #[command(flatten)]
    explain: ExplainArg,
    #[command(flatten)]
    assume: AssumeArg,
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(Apply);

impl Report for Apply {
    const NAME: &'static str = "what-if";
    const COMMAND: (&'static str, &'static str) = ("rules", "apply");
    const PLACE: usize = 0;
    type Answer = WhatIf;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    fn drawing_on(&self) -> Covering {
        if self.odds { Covering::Everything } else { self.covering() }
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let rules = self.rules.clone().map(RuleSource::NameOrFile);
        let scenario = Scenario { rules, win: self.win.win, assume: self.assume.assume };
        let request = what_if::Request {
            scenario,
            suppose: self.suppose.suppose.clone(),
            odds: self.odds.then(|| self.runs.runs()),
            explain: self.explain.explain,
        };
        let report = what_if::apply(app, scope, &request)?;
        app.notices.push_gaps(&report.undecided);
        Ok(report)
    }

    fn page(&self, report: &Self::Answer, frame: Frame) -> Page {
        page::onto(frame.titled("What if"), report, frame.scope.is_single(), self.explain.explain)
    }

    fn csv(report: &Self::Answer) -> String {
        rows::as_csv(report)
    }
}
