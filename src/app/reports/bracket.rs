//! The knockout rounds.

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::{ScopeArgs, SupposeArg};
use crate::app::rules::rulebook::{Scenario, events_needed};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::app::what_if::suppose::suppose;
use crate::error::Result;
use crate::formats::supposition::Supposition;
use crate::notice::Gaps;
use crate::present::bracket::{Bracket, bracket, rows};
use crate::present::csv;
use crate::present::page::{Grid, Page, or_blank};
use crate::present::titles::title_lines;
use crate::standings::Settings;
use crate::store::events::Depth;
use crate::text::prose::capitalised;

/// The knockout rounds
#[derive(Args)]
#[command(after_help = "Example:\n  tracker report bracket -t 2022")]
struct Brackets {
    #[command(flatten)]
    suppose: SupposeArg,
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(Brackets);

impl Report for Brackets {
    const NAME: &'static str = "bracket";
    const PLACE: usize = 12;
    const RIGHT: Right = Right::Read;
    type Answer = Vec<Bracket>;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        brackets(app, scope, &self.suppose.suppose, None)
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        let mut page = frame
            .titled(if self.suppose.suppose.is_empty() { "Bracket" } else { "Supposed bracket" })
            .lines(all.is_empty().then_some("No knockout matches."));
        for bracket in all {
            let place =
                or_blank((!frame.scope.is_single()).then(|| format!("{}: ", bracket.tournament)));
            for round in &bracket.rounds {
                let title = capitalised(round.stage.as_deref().unwrap_or("knockout"));
                let headings = [">ID", "Date", "Pitch", ">Home", "", "Away", "Winner", ""];
                let grid = Grid::new(&headings, round.ties.iter().flat_map(rows));
                page = page.heading(format!("{place}{title}")).grid(grid, "");
            }
            page = page.lines(title_lines(&bracket.titles));
        }
        page
    }

    fn csv(all: &Self::Answer) -> String {
        let ties = all.iter().flat_map(|bracket| &bracket.rounds).flat_map(|round| &round.ties);
        csv::rows(&ties.flat_map(|tie| tie.matches.clone()).collect::<Vec<_>>())
    }
}

/// One for each tournament that has knockout matches. With results that are supposed, or other
/// rules, it is the replay's.
pub fn brackets(
    app: &mut App,
    scope: &Scope,
    supposed: &[Supposition],
    replayed_under: Option<&Scenario>,
) -> Result<Vec<Bracket>> {
    let mut book = app.rulebook()?;
    let scenario = replayed_under.cloned().unwrap_or_default();
    let changes = book.changes(&scenario, &mut app.notices)?.0;
    let all_rules = scope
        .tournaments
        .iter()
        .map(|info| Ok(changes.over(&*book.official(info)?)))
        .collect::<Result<Vec<_>>>()?;
    let kinds = events_needed(&all_rules);
    let settings = |rules| Settings { rules, assume: scenario.assume, as_of: None };
    let mut tournaments = match scope
        .tournaments
        .first()
        .filter(|_| !supposed.is_empty() || replayed_under.is_some())
    {
        Some(info) => {
            let settings = settings(&all_rules[0]);
            let supposing = suppose(app, scope, supposed, &*book.official(info)?, settings)?;
            vec![supposing.into_tournament(app, settings)]
        }
        None => app.load_to(scope, Depth::Whole, &kinds, Depth::Whole)?,
    };
    let (mut brackets, mut undecided) = (Vec::new(), Gaps::default());
    for (tournament, rules) in tournaments.iter_mut().zip(&all_rules) {
        if tournament.shape.stages.iter().all(|stage| stage.as_knockout().is_none()) {
            continue;
        }
        let (bracket, gaps) = app.with_standing(tournament, settings(rules), |standing| {
            let mut gaps = Gaps::default();
            standing.gaps_in_ties(&mut gaps);
            (bracket(&standing), gaps)
        })?;
        undecided.absorb(&bracket.tournament, &gaps);
        brackets.push(bracket);
    }
    app.notices.push_gaps(&undecided);
    Ok(brackets)
}
