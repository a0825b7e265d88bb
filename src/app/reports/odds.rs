//! The chances in what is left of a tournament.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use crate::app::arguments::{RunsArgs, ScenarioArgs, SupposeArg, date};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::app::what_if::suppose::{Supposing, suppose};
use crate::app::{App, forecast};
use crate::error::{Error, Result};
use crate::forecast::odds;
use crate::model::{Date, MatchId, Name, Slug};
use crate::notice::Omission;
use crate::present::csv;
use crate::present::odds::{Basis, percent};
use crate::present::page::{Grid, Page, cells, or_blank};
use crate::remedy::Remedy;
use crate::standings::Settings;
use crate::text::prose::{and_list, count, grouped};

const MATCHES_ON_SCREEN: usize = 12;

/// Estimate each team's chance to go through and to win
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report odds -t 2022 --as-of 2022-11-19
  tracker report odds -t summer-cup --suppose \"Lions 2-0 Bears\"")]
struct Chances {
    /// The tournament, by slug or year [default: your only one]
    #[arg(short, long, value_name = "SLUG")]
    tournament: Option<String>,
    /// Know only what was played by the end of this day: 2022-11-26
    #[arg(long, value_name = "DATE", value_parser = date)]
    as_of: Option<Date>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    suppose: SupposeArg,
    #[command(flatten)]
    runs: RunsArgs,
}

register!(Chances);

#[derive(Default, Serialize)]
struct TeamOdds {
    team: Name,
    /// `None` where no tables send teams on.
    advance: Option<f64>,
    /// `None` where the fixtures do not lead to one.
    title: Option<f64>,
    bands: BandOdds,
}

/// The chance of each band, from the top of the table down.
#[derive(Default)]
struct BandOdds(Vec<(Name, f64)>);

impl Serialize for BandOdds {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().cloned())
    }
}

#[derive(Serialize)]
struct MatchOdds {
    home: Name,
    away: Name,
    home_win: f64,
    draw: f64,
    away_win: f64,
    #[serde(rename = "match")]
    id: MatchId,
}

#[derive(Serialize)]
struct Forecast {
    tournament: Slug,
    teams: Vec<TeamOdds>,
    matches: Vec<MatchOdds>,
    runs: u32,
    seed: u64,
    /// How many matches.
    fitted_on: usize,
    model: Basis,
    supposed: Vec<String>,
}

impl Report for Chances {
    const NAME: &'static str = "odds";
    const PLACE: usize = 14;
    const RIGHT: Right = Right::Read;
    type Answer = Forecast;

    fn covering(&self) -> Covering {
        self.tournament.clone().map_or(Covering::Usual, Covering::Tournament)
    }

    fn rests_on_own_rules(&self) -> bool {
        self.scenario.scenario().rules.is_none()
    }

    /// The estimates rest on all that is stored.
    fn drawing_on(&self) -> Covering {
        Covering::Everything
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let info = scope.single()?;
        let (mut book, scenario) = (app.rulebook()?, self.scenario.scenario());
        let official = book.official(info)?;
        let rules = book.changes(&scenario, &mut app.notices)?.0.over(&official);
        let settings = Settings { rules: &rules, assume: scenario.assume, as_of: self.as_of };
        let Supposing { real, official, world, results } =
            suppose(app, scope, &self.suppose.suppose, &official, settings)?;
        if real.shape.stages.is_empty() {
            return Err(Error::new(format!(
                "{} has no groups or rounds on record to play out",
                info.slug
            ))
            .hint(Remedy::SeeMatches { slug: info.slug.to_string() }));
        }
        let undated =
            real.matches.iter().filter(|game| game.date.is_none() && game.status.counts()).count();
        if self.as_of.is_some() && undated > 0 {
            app.notices.push(Omission::UndatedMatches { matches: undated });
        }
        let record = forecast::record(app, info.category)?;
        let ((strengths, model), runs) = (record.fit(self.as_of, Some(&real)), self.runs.runs());
        let odds = odds(&world, &official, settings, &strengths, runs);
        let is_open = |(_, chances): &&(usize, Vec<f64>)| !chances.contains(&1.0);
        let title =
            odds.titles.iter().find(is_open).or(odds.titles.last()).map(|(_, chances)| chances);
        let row = |(index, team): (usize, &Name)| TeamOdds {
            team: team.clone(),
            advance: odds.advance.as_ref().map(|chances| chances[index]),
            title: title.map(|chances| chances[index]),
            bands: BandOdds(
                odds.bands.iter().map(|(name, chances)| (name.clone(), chances[index])).collect(),
            ),
        };
        let mut teams: Vec<TeamOdds> = odds.teams.iter().enumerate().map(row).collect();
        let is_bad = |name: &Name| {
            real.all_bands()
                .any(|(_, band)| band.name == *name && band.is_to_avoid(odds.teams.len()))
        };
        let prospects = |row: &TeamOdds| -> f64 {
            row.bands
                .0
                .iter()
                .map(|(name, chance)| if is_bad(name) { -chance } else { *chance })
                .sum()
        };
        teams.sort_by(|a, b| {
            (b.title, b.advance, prospects(b))
                .partial_cmp(&(a.title, a.advance, prospects(a)))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        let mut fixtures = odds.matches;
        let order: foldhash::HashMap<MatchId, usize> =
            real.matches.iter().map(|game| game.id).zip(0..).collect();
        fixtures.sort_by_key(|(id, ..)| order.get(id).copied());
        let matches = fixtures.into_iter().map(|(id, teams, [home_win, draw, away_win])| {
            MatchOdds { home: teams.home, away: teams.away, home_win, draw, away_win, id }
        });
        Ok(Forecast {
            tournament: info.slug.clone(),
            teams,
            matches: matches.collect(),
            runs: runs.runs,
            seed: runs.seed,
            fitted_on: model.fit.matches,
            model,
            supposed: results,
        })
    }

    fn page(&self, forecast: &Self::Answer, frame: Frame) -> Page {
        let Forecast { teams, matches, supposed, .. } = forecast;
        let team = |row: &TeamOdds| {
            let mut all = cells![
                row.team,
                or_blank(row.advance.map(percent)),
                or_blank(row.title.map(percent))
            ];
            all.extend(row.bands.0.iter().map(|(_, chance)| percent(*chance)));
            all
        };
        let mut headings = cells!["Team", ">Go through", ">Title"];
        headings.extend(
            teams.iter().take(1).flat_map(|row| &row.bands.0).map(|(name, _)| format!(">{name}")),
        );
        let fixture = |row: &MatchOdds| {
            cells![
                row.home,
                percent(row.home_win),
                percent(row.draw),
                percent(row.away_win),
                row.away
            ]
        };
        let is_settled = teams
            .iter()
            .flat_map(|row| [row.advance, row.title])
            .flatten()
            .all(|chance| chance.fract() == 0.0);
        let page = frame
            .titled(&format!("Odds{}", or_blank(self.as_of.map(|day| format!(" as of {day}")))))
            .lines((!supposed.is_empty()).then(|| format!("Supposing {}.", and_list(supposed))))
            .line(match is_settled && matches.is_empty() {
                true => "Nothing is left to play, so these are results and not estimates.".into(),
                false => format!(
                    "These are estimates, from playing out the rest {}.",
                    count(forecast.runs, "time")
                ),
            })
            .lines((!is_settled || !matches.is_empty()).then(|| forecast.model.describe()))
            .lines(
                teams
                    .iter()
                    .all(|row| row.title.is_none())
                    .then_some("Its stored fixtures do not lead to a title."),
            )
            .gap()
            .grid(Grid::new(&headings, teams.iter().map(team)), "No teams.");
        if matches.is_empty() {
            return page;
        }
        let shown =
            if frame.is_screen { matches.len().min(MATCHES_ON_SCREEN) } else { matches.len() };
        let more = (shown < matches.len()).then(|| {
            format!("And {} more; other formats have them all.", grouped(matches.len() - shown))
        });
        page.heading("Next matches, without extra time")
            .grid(
                Grid::new(
                    &[">Home", ">Win", ">Draw", ">Win", "Away"],
                    matches[..shown].iter().map(fixture),
                ),
                "",
            )
            .lines(more)
    }

    fn csv(forecast: &Self::Answer) -> String {
        csv::rows(&forecast.teams)
    }
}
