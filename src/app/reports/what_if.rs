//! What a rule set would have changed.

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::arguments::{
    AssumeArg, ExplainArg, HighlightArg, PhaseArgs, RunsArgs, ScopeArgs, SupposeArg, WinArg,
};
use crate::app::rules::rulebook::{RuleSource, Scenario};
use crate::app::scope::{Covering, Scope};
use crate::app::{App, Caller, what_if};
use crate::error::{Error, Result};
use crate::model::Name;
use crate::present::page::Page;
use crate::present::picture::{self, Picture};
use crate::present::what_if::{WhatIf, page, rows};
use crate::remedy::Remedy;

/// Show what other rules, another result or one goal would have changed
#[derive(Args)]
#[command(after_help = "Examples:
  tracker rules apply two-points -t 2010
  tracker rules apply no-penalties -t 2022 --odds
  tracker rules apply second-half-outside-box-double -t 2022 --group C
  tracker rules apply -t 1982 --suppose \"West Germany 3-0 Austria\"
  tracker rules apply -t 1986 --disallow \"Maradona 51 v England\" --odds
  tracker rules apply -t 2022 --without-player Messi --format svg > messi.svg
  tracker rules apply my-rules.json --competition wc")]
struct Apply {
    /// A stored name, a built-in name or a file; it may be left out if something is supposed
    rules: Option<String>,
    #[command(flatten)]
    win: WinArg,
    #[command(flatten)]
    suppose: SupposeArg,
    #[command(flatten)]
    part: PhaseArgs,
    /// Estimate the matches that were never played, and the rest of a match from a changed goal
    #[arg(long)]
    odds: bool,
    #[command(flatten)]
    runs: RunsArgs,
    #[command(flatten)]
    explain: ExplainArg,
    #[command(flatten)]
    assume: AssumeArg,
    #[command(flatten)]
    highlight: HighlightArg,
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(Apply);

impl Report for Apply {
    const NAME: &'static str = "what-if";
    const COMMAND: (&'static str, &'static str) = ("rules", "apply");
    const PLACE: usize = 0;
    const HAS_PICTURE: bool = true;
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
            suppose: self.suppose.all(),
            part: self.part.filter(),
            odds: self.odds.then(|| self.runs.runs()),
            explain: self.explain.explain,
        };
        if request.scenario.is_official()
            && request.suppose.is_empty()
            && app.caller == Caller::Terminal
        {
            return Err(Error::usage("there is nothing to change").hint(Remedy::AskWhatIf));
        }
        let report = what_if::apply(app, scope, &request)?;
        app.notices.push_gaps(&report.undecided);
        Ok(report)
    }

    fn page(&self, report: &Self::Answer, frame: Frame) -> Page {
        page::onto(frame.titled("What if"), report, report.stories.len() == 1, self.explain.explain)
    }

    fn highlight(&self) -> Option<&Name> {
        self.highlight.highlight.as_ref()
    }

    fn picture(&self, report: &WhatIf, frame: Frame) -> Result<Picture> {
        picture::what_if::draw(report, frame.highlight)
    }

    fn csv(report: &Self::Answer) -> String {
        rows::as_csv(report)
    }
}
