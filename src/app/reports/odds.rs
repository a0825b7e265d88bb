//! The chances in what is left of a tournament.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use crate::app::arguments::{HighlightArg, RunsArgs, ScenarioArgs, SupposeArg, date};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::app::what_if::scenario::RulesInHand;
use crate::app::what_if::suppose::Supposing;
use crate::app::{App, forecast};
use crate::error::{Error, Result};
use crate::forecast::odds;
use crate::limits::GUEST_RUNS;
use crate::model::{Date, MatchId, Name, Slug};
use crate::notice::{Gaps, Omission};
use crate::present::cell::{Cell, ToCell};
use crate::present::csv;
use crate::present::odds::{Basis, percent};
use crate::present::page::{Grid, Page, cells, or_blank, texts};
use crate::present::picture::Picture;
use crate::present::picture::bars::{Bars, Scale};
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::standings::{Plan, Standing};
use crate::text::prose::{count, grouped};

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
    highlight: HighlightArg,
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
    /// What the question changes in the rules or the record, in words.
    premise: Option<String>,
    undecided: Gaps,
}

impl Forecast {
    fn is_settled(&self) -> bool {
        let mut chances = self.teams.iter().flat_map(|row| [row.advance, row.title]).flatten();
        self.matches.is_empty() && chances.all(|chance| chance.fract() == 0.0)
    }

    fn method(&self) -> String {
        match self.is_settled() {
            true => "Nothing is left to play, so these are results and not estimates.".into(),
            false => format!(
                "These are estimates, from playing out the rest {}.",
                count(self.runs, "time")
            ),
        }
    }
}

impl Chances {
    fn title(&self) -> String {
        format!("Odds{}", or_blank(self.as_of.map(|day| format!(" as of {day}"))))
    }
}

impl Report for Chances {
    const NAME: &'static str = "odds";
    const PLACE: usize = 14;
    const RIGHT: Right = Right::Read;
    const HAS_PICTURE: bool = true;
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
        let rules = RulesInHand::of(app, scope, &self.scenario.scenario())?;
        let settings = rules.each[0].settings(self.as_of);
        let Supposing { real, official, world, words, gaps, .. } =
            rules.each[0].suppose(app, info, &self.suppose.all(), self.as_of)?;
        let mut undecided = Standing::of(&Plan::new(&world.tournament), settings).gaps();
        undecided.absorb(&info.slug, &gaps);
        app.notices.push_gaps(&undecided);
        if real.shape.stages.is_empty() {
            return Err(Error::new(format!(
                "{} has no groups or rounds on record to play out",
                app.called(info)
            ))
            .hint(Remedy::SeeMatches { slug: info.slug.to_string() }));
        }
        let undated =
            real.matches.iter().filter(|game| game.date.is_none() && game.status.counts()).count();
        if self.as_of.is_some() && undated > 0 {
            app.notices.push(Omission::UndatedMatches { matches: undated });
        }
        let record = forecast::record(app, info.category)?;
        let (strengths, model) = record.fit(self.as_of, Some(&real));
        let mut runs = self.runs.runs();
        if !app.visitor().has(Right::Own) {
            runs.runs = runs.runs.min(GUEST_RUNS);
        }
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
        teams.order_by(|a, b| {
            (b.title, b.advance, prospects(b))
                .partial_cmp(&(a.title, a.advance, prospects(a)))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        let mut fixtures = odds.matches;
        let order: foldhash::HashMap<MatchId, usize> =
            real.matches.iter().map(|game| game.id).zip(0..).collect();
        fixtures.order_by_key(|(id, ..)| order.get(id).copied());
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
            premise: rules.premise(&words),
            supposed: words.results,
            undecided,
        })
    }

    fn page(&self, forecast: &Self::Answer, frame: Frame) -> Page {
        let Forecast { teams, matches, premise, .. } = forecast;
        let team = |row: &TeamOdds| {
            let mut all = cells![
                Cell::team(&row.team),
                or_blank(row.advance.map(percent)),
                or_blank(row.title.map(percent))
            ];
            all.extend(row.bands.0.iter().map(|(_, chance)| percent(*chance).to_cell()));
            all
        };
        let mut headings = texts!["Team", ">Go through", ">Title"];
        headings.extend(
            teams.iter().take(1).flat_map(|row| &row.bands.0).map(|(name, _)| format!(">{name}")),
        );
        let fixture = |row: &MatchOdds| {
            cells![
                Cell::team(&row.home),
                percent(row.home_win),
                percent(row.draw),
                percent(row.away_win),
                Cell::team(&row.away)
            ]
        };
        let page = frame
            .titled(&self.title())
            .lines(premise.as_ref().map(|premise| format!("{premise}.")))
            .line(forecast.method())
            .lines((!forecast.is_settled()).then(|| forecast.model.describe()))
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

    fn highlight(&self) -> Option<&Name> {
        self.highlight.highlight.as_ref()
    }

    fn picture(&self, forecast: &Forecast, frame: Frame) -> Result<Picture> {
        let teams: Vec<&Name> = forecast.teams.iter().map(|row| &row.team).collect();
        let highlight = frame.highlight.among(teams.iter().copied())?;
        let panel = |heading: &str, chance: &dyn Fn(&TeamOdds) -> Option<f64>| {
            Some((heading.to_owned(), forecast.teams.iter().map(chance).collect::<Option<_>>()?))
        };
        let bands = forecast.teams.iter().take(1).flat_map(|row| row.bands.0.iter().enumerate());
        let bands = bands.map(|(index, (name, _))| panel(name, &|row| Some(row.bands.0[index].1)));
        let main = [panel("Title", &|row| row.title), panel("Go through", &|row| row.advance)];
        let panels: Vec<_> = main.into_iter().chain(bands).flatten().collect();
        if panels.is_empty() {
            return Err(Error::not_found(
                "the stored fixtures lead to no title and no later round",
            )
            .hint(Remedy::SeeMatches { slug: forecast.tournament.to_string() }));
        }
        let mut picture =
            Picture::titled(self.title(), forecast.premise.as_ref()).lacking(&forecast.undecided);
        picture.lead.push(forecast.method());
        picture.caveats.extend((!forecast.is_settled()).then(|| forecast.model.describe_plainly()));
        picture.drawing =
            Bars { teams, panels, scale: Scale::Chance, axis: "Chance" }.draw(highlight);
        Ok(picture)
    }

    fn csv(forecast: &Self::Answer) -> String {
        csv::rows(&forecast.teams)
    }
}
