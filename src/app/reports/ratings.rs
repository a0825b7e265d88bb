//! The strengths that the odds rest on.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use crate::app::arguments::{CategoryArgs, LimitArg, date};
use crate::app::scope::{Covering, Scope};
use crate::app::{App, forecast};
use crate::error::Result;
use crate::model::{Category, Date, Name};
use crate::present::cell::Cell;
use crate::present::odds::Basis;
use crate::present::page::{Page, cells, or_blank};
use crate::present::ranking::Ranking;
use crate::sorting::Sorting;
use crate::store::tournaments::{self, Which};

/// A team is listed while its matches together weigh as much as this many new ones.
const LEAST_WEIGHT: f64 = 0.75;

/// Estimate how strong each team is
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report ratings --as-of 2022-11-19
  tracker report ratings --women")]
struct Ratings {
    /// Use only matches from before this day
    #[arg(long, value_name = "DATE", value_parser = date)]
    as_of: Option<Date>,
    /// Only this tournament's teams
    #[arg(short, long, value_name = "SLUG", conflicts_with_all = ["men", "women"])]
    tournament: Option<String>,
    #[command(flatten)]
    category: CategoryArgs,
    #[command(flatten)]
    limit: LimitArg,
}

register!(Ratings);

#[derive(Clone, Default, Serialize)]
struct Rating {
    team: Name,
    /// The logarithm of `attack` over `defence`; 0 is average.
    rating: f64,
    /// The goals that it would score against an average team, on neutral ground.
    attack: f64,
    /// Those that it would concede.
    defence: f64,
    matches: usize,
    last_match: Option<Date>,
}

#[derive(Serialize)]
struct Rated {
    teams: Ranking<Rating>,
    /// How many matches.
    fitted_on: usize,
    model: Basis,
}

impl Ratings {
    fn category(&self, app: &mut App) -> Result<Option<Category>> {
        let all = tournaments::list(&mut app.db, Which::All)?;
        let is_stored =
            |category: &Option<Category>| all.iter().any(|info| info.category == *category);
        let usual = || Category::ALL.iter().copied().map(Some).find(is_stored).flatten();
        Ok(self.category.chosen().or_else(usual))
    }
}

impl Report for Ratings {
    const NAME: &'static str = "ratings";
    const PLACE: usize = 15;
    type Answer = Rated;

    fn drawing_on(&self) -> Covering {
        Covering::Everything
    }

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        let (tournament, category) = match &self.tournament {
            Some(name) => {
                let info = app.find_tournament(name)?;
                (Some(app.load_one(info.clone(), &[])?), info.category)
            }
            None => (None, self.category(app)?),
        };
        let record = forecast::record(app, category)?;
        let (strengths, model) = record.fit(self.as_of, tournament.as_ref());
        let entrants: Option<foldhash::HashSet<_>> = tournament.as_ref().map(|one| {
            one.matches
                .iter()
                .flat_map(|game| game.known_teams())
                .map(|team| record.history.lineage_of(team))
                .collect()
        });
        let mut rows = Vec::new();
        for (team, matches, last_match) in record.teams(app, self.as_of) {
            let strength = strengths.of(&team);
            let is_entered =
                entrants.as_ref().map(|all| all.contains(&record.history.lineage_of(&team)));
            if is_entered.unwrap_or(strength.weight >= LEAST_WEIGHT) {
                let (attack, defence) =
                    (strengths.base * strength.attack, strengths.base * strength.leakiness);
                rows.push(Rating {
                    team,
                    rating: (attack / defence).ln(),
                    attack,
                    defence,
                    matches,
                    last_match,
                });
            }
        }
        rows.order_by(|a, b| b.rating.total_cmp(&a.rating).then_with(|| a.team.cmp(&b.team)));
        Ok(Rated {
            teams: Ranking::new(rows, |row| row.rating, self.limit.limit),
            fitted_on: model.fit.matches,
            model,
        })
    }

    fn page(&self, rated: &Self::Answer, frame: Frame) -> Page {
        let page = Page::titled(format!("Ratings{}", or_blank(self.as_of.map(|day| format!(" as of {day}")))))
            .line("These are estimates of the goals for and against, facing an average team on neutral ground.")
            .line(rated.model.describe())
            .gap();
        rated.teams.onto(
            page,
            frame.is_screen,
            &["Team", ">Rating", ">For", ">Against", ">Matches"],
            |row| {
                cells![
                    Cell::team(&row.team),
                    format!("{:+.2}", row.rating),
                    format!("{:.2}", row.attack),
                    format!("{:.2}", row.defence),
                    row.matches
                ]
            },
        )
    }

    fn csv(rated: &Self::Answer) -> String {
        rated.teams.csv()
    }
}
