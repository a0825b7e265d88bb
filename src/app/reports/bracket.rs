//! The knockout rounds.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::{HighlightArg, ScenarioArgs, ScopeArgs, SupposeArg};
use crate::app::rules::rulebook::Scenario;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::app::what_if::scenario::{BothRules, RulesInHand};
use crate::app::what_if::suppose::Supposing;
use crate::error::{Error, Result};
use crate::formats::supposition::Suppositions;
use crate::model::Name;
use crate::notice::Gaps;
use crate::present::bracket::{Bracket, bracket, rows};
use crate::present::csv;
use crate::present::page::{Grid, Page, Piece, or_blank};
use crate::present::picture::{self, Picture};
use crate::present::what_if::premise::Supposed;
use crate::remedy::Remedy;
use crate::rules::FactsNeeded;
use crate::store::events::Depth;
use crate::text::prose::capitalised;

/// The knockout rounds
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report bracket -t 2022
  tracker report bracket -t 2010 --rules two-points --format svg > bracket.svg")]
struct KnockoutRounds {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    suppose: SupposeArg,
    #[command(flatten)]
    highlight: HighlightArg,
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(KnockoutRounds);

/// As JSON it is the list alone.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub struct Brackets {
    pub all: Vec<Bracket>,
    #[serde(skip)]
    premise: Option<String>,
    #[serde(skip)]
    undecided: Gaps,
    /// Every real match has been played, so a tie without a result is one that only the replay has.
    #[serde(skip)]
    is_over: bool,
}

const REPLAYED: &str = "Teams that never met in a round have no result there.";

impl KnockoutRounds {
    fn title(&self) -> &'static str {
        match (self.suppose.all().is_empty(), self.scenario.scenario().is_official()) {
            (true, true) => "Bracket",
            (true, false) => "Replayed bracket",
            (false, _) => "Supposed bracket",
        }
    }
}

impl Report for KnockoutRounds {
    const NAME: &'static str = "bracket";
    const PLACE: usize = 12;
    const RIGHT: Right = Right::Read;
    const GIVES_AWAY_TABLES: bool = false;
    const HAS_PICTURE: bool = true;
    type Answer = Brackets;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    fn names_tournaments(&self) -> bool {
        true
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let (scenario, supposed) = (self.scenario.scenario(), self.suppose.all());
        if scenario.is_official() && supposed.is_empty() {
            return brackets(app, scope, &scenario, &supposed);
        }
        // A replay fills the bracket from tables that are not the stored ones.
        let open = app.with_open_tables(scope.clone())?;
        brackets(app, &open, &scenario, &supposed)
    }

    fn page(&self, Brackets { all, premise, .. }: &Brackets, frame: Frame) -> Page {
        let mut page = frame
            .titled(self.title())
            .lines(
                premise
                    .as_ref()
                    .filter(|_| !self.scenario.scenario().is_official())
                    .map(|premise| format!("{premise}. {REPLAYED}")),
            )
            .lines(all.is_empty().then_some("No knockout matches."));
        for bracket in all {
            let place =
                or_blank((!frame.scope.is_single()).then(|| format!("{}: ", bracket.tournament)));
            let in_text = |page: Page| {
                bracket.rounds.iter().fold(page, |page, round| {
                    let title = capitalised(round.stage.as_deref().unwrap_or("knockout"));
                    let headings = [">ID", "Date", "Pitch", ">Home", "", "Away", "Winner", ""];
                    let grid = Grid::new(&headings, round.ties.iter().flat_map(rows));
                    page.heading(format!("{place}{title}")).grid(grid, "")
                })
            };
            if frame.display_names.is_for_readers() && !frame.scope.is_single() {
                page = page.heading(frame.display_names.name(&bracket.tournament));
            }
            page =
                page.piece(Piece::Bracket(Box::new(bracket.clone()), premise.is_some()), in_text);
            page = page.lines(bracket.title_lines());
        }
        page
    }

    fn highlight(&self) -> Option<&Name> {
        self.highlight.highlight.as_ref()
    }

    fn picture(&self, found: &Brackets, frame: Frame) -> Result<Picture> {
        let info = frame.scope.single()?;
        let bracket = found.all.first().ok_or_else(|| {
            Error::not_found(format!("{} has no knockout matches", frame.scope.label))
                .hint(Remedy::SeeMatches { slug: info.slug.to_string() })
        })?;
        let mut picture =
            Picture::titled(self.title(), found.premise.as_ref()).lacking(&found.undecided);
        let is_replay = found.premise.is_some() && found.is_over;
        picture.caveats.extend(is_replay.then(|| REPLAYED.into()));
        picture::bracket::draw(picture, bracket, is_replay, frame.highlight)
    }

    fn csv(Brackets { all, .. }: &Brackets) -> String {
        let ties = all.iter().flat_map(|bracket| &bracket.rounds).flat_map(|round| &round.ties);
        csv::rows(&ties.flat_map(|tie| tie.matches.clone()).collect::<Vec<_>>())
    }
}

/// One for each tournament that has knockout matches. With results that are supposed, or other
/// rules, it is the replay's.
pub fn brackets(
    app: &mut App,
    scope: &Scope,
    scenario: &Scenario,
    asked: &Suppositions,
) -> Result<Brackets> {
    let (rules, mut supposed) = (RulesInHand::of(app, scope, scenario)?, Supposed::default());
    let (mut tournaments, mut is_over, mut lacks_scorers) = (Vec::new(), true, false);
    let mut replayed = |supposing: &Supposing, own: &BothRules| {
        is_over &= supposing.real.matches.iter().all(|game| !game.status.is_pending());
        supposing.as_tournament(own.settings(None))
    };
    if !asked.is_empty() {
        let supposing = rules.suppose(app, scope, asked, None)?;
        tournaments.push(replayed(&supposing, &rules.each[0]));
        lacks_scorers = !supposing.gaps.is_empty();
        supposed = supposing.words;
    } else if scenario.is_official() {
        tournaments = app.load_to(
            scope,
            Depth::Whole,
            &FactsNeeded::by(rules.others()).events,
            Depth::Whole,
        )?;
    } else {
        for (info, own) in scope.tournaments.iter().zip(&rules.each) {
            tournaments.push(replayed(&own.suppose(app, info, asked, None)?, own));
        }
    }
    let mut found = Brackets { premise: rules.premise(&supposed), is_over, ..Brackets::default() };
    for (tournament, own) in tournaments.iter_mut().zip(&rules.each) {
        if tournament.shape.stages.iter().all(|stage| stage.as_knockout().is_none()) {
            continue;
        }
        let (mut bracket, gaps) =
            app.with_standing(tournament, own.settings(None), |standing| {
                (bracket(&standing), standing.gaps())
            })?;
        if app.withhold_titles(tournament, &mut bracket.titles) {
            bracket.champion = None;
        }
        bracket.rests_on_missing_data =
            found.premise.is_some() && (lacks_scorers || !gaps.is_empty());
        found.undecided.absorb(&bracket.tournament, &gaps);
        found.all.push(bracket);
    }
    app.notices.push_gaps(&found.undecided);
    Ok(found)
}
