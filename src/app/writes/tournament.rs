//! What an organiser does to a tournament that is under way.

use clap::Args;
use serde_json::{Value, json};

use super::args::NewArg;
use super::definition::{Write, register};
use super::done::Done;
use crate::app::App;
use crate::app::arguments::{PhaseArgs, date, number, parsed};
use crate::app::organise::withdrawals::{Changed, reinstate, withdraw};
use crate::app::organise::{schedule, tournaments};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::limits::POINTS;
use crate::model::{Date, Deduction, ItsResults, Name, Phase};
use crate::notice::{Deed, Fact, deed};
use crate::present::csv;
use crate::present::matches::MatchView;
use crate::present::organising::consequences;
use crate::present::page::Page;
use crate::text::prose::{and_list, count};

register! {
    6 "tournament withdraw" => Withdraw,
    7 "tournament reinstate" => Reinstate,
    8 "tournament schedule" => Schedule,
    9 "tournament deduct" => Deduct,
    10 "tournament lots" => Lots,
}

/// Take a team out; its remaining matches are settled, and it goes no further
#[derive(Args)]
#[command(after_help = "Example:\n  tracker tournament withdraw summer-cup Lions --results void")]
pub struct Withdraw {
    /// The tournament
    pub slug: String,
    /// The team
    #[arg(value_parser = parsed::<Name>)]
    pub team: Name,
    /// void strikes its matches from the table; keep leaves them, and awards the rest
    #[arg(long, value_name = "void|keep", value_parser = parsed::<ItsResults>)]
    pub results: ItsResults,
}

impl Write for Withdraw {
    const RIGHT: Right = Right::Organise;
    type Outcome = Changed;

    fn apply(self, app: &mut App) -> Result<Done<Changed>> {
        let changed = withdraw(app, &self.slug, &self.team, self.results)?;
        let info = app.find_tournament(&self.slug)?;
        let deed = deed!("withdrew", "{team} withdrew", team = &changed.team; instead "reinstate the team");
        Ok(with_matches(
            deed,
            format!("{} have withdrawn from {}.", changed.team, app.called(&info)),
            changed,
        ))
    }
}

/// Take a withdrawal back
#[derive(Args)]
#[command(after_help = "Example:\n  tracker tournament reinstate summer-cup Lions")]
pub struct Reinstate {
    /// The tournament
    pub slug: String,
    /// The team
    #[arg(value_parser = parsed::<Name>)]
    pub team: Name,
}

impl Write for Reinstate {
    const RIGHT: Right = Right::Organise;
    type Outcome = Changed;

    fn apply(self, app: &mut App) -> Result<Done<Changed>> {
        let changed = reinstate(app, &self.slug, &self.team)?;
        let info = app.find_tournament(&self.slug)?;
        let deed = deed!("reinstated", "{team} were reinstated", team = &changed.team; instead "withdraw the team again");
        Ok(with_matches(
            deed,
            format!("{} are back in {}.", changed.team, app.called(&info)),
            changed,
        ))
    }
}

/// Add one round robin, or a late team to one
#[derive(Args)]
#[command(
    after_help = "A team that is listed alone joins the table that exists. `tournament plan --keep` then finds times for its matches.

Examples:
  tracker tournament schedule summer-cup --teams Lions,Tigers,Bears --group A
  tracker tournament schedule summer-cup --teams Owls --group A"
)]
pub struct Schedule {
    /// The tournament
    pub slug: String,
    /// The teams, with commas between them
    #[arg(long, required = true, value_delimiter = ',', value_parser = parsed::<Name>)]
    pub teams: Vec<Name>,
    /// How many times each pair meets
    #[arg(long, default_value = "1", value_parser = number(1..=8u8))]
    pub legs: u8,
    #[command(flatten)]
    pub phase: PhaseArgs,
    #[command(flatten)]
    pub new: NewArg,
}

impl Write for Schedule {
    const RIGHT: Right = Right::Organise;
    type Outcome = Vec<MatchView>;

    fn apply(self, app: &mut App) -> Result<Done<Vec<MatchView>>> {
        let Self { slug, teams, legs, phase, new } = self;
        let wanted = schedule::Schedule {
            teams,
            legs,
            phase: Phase::new(phase.stage, phase.group),
            new_names: new.into(),
        };
        let all = schedule::schedule(app, &slug, wanted)?;
        let deed = deed!("scheduled", "scheduled {matches}", matches = Fact::count(all.len(), "match"); instead "remove the matches that are not wanted");
        let page = |all: &Vec<MatchView>| {
            Page::titled(format!("Scheduled {}", count(all.len(), "match"))).matches(all, false, "")
        };
        Ok(Done::new(deed, all, page).with_csv(|all| csv::rows(all)))
    }
}

/// Record a drawing of lots, or a ranking
#[derive(Args)]
#[command(after_help = "Example:\n  tracker tournament lots summer-cup --order Tigers,Lions")]
pub struct Lots {
    /// The tournament
    pub slug: String,
    /// The tied teams, best first
    #[arg(long, required = true, value_delimiter = ',', value_parser = parsed::<Name>)]
    pub order: Vec<Name>,
    /// Forget the drawing between these teams
    #[arg(long)]
    pub clear: bool,
}

impl Write for Lots {
    const RIGHT: Right = Right::Organise;
    type Outcome = Value;

    fn apply(self, app: &mut App) -> Result<Done<Value>> {
        let (order, earlier) = tournaments::lots(app, &self.slug, &self.order, self.clear)?;
        let teams = Fact::List(order.clone());
        let (deed, verb) = match self.clear {
            true => (
                deed!("cleared-lots", "forgot the lots between {teams}", teams = teams; instead "record the lots again"),
                "Forgot the drawing between",
            ),
            false => (
                deed!("drew-lots", "lots, best first: {teams}", teams = teams; instead "record another order"),
                "Recorded the order",
            ),
        };
        let (line, data) = (
            format!("{verb} {}.", and_list(&order)),
            json!({ "order": order, "cleared": self.clear }),
        );
        Ok(Done::saying(deed, line, data).replacing(
            "the order",
            earlier.map(and_list),
            (!self.clear).then(|| and_list(order)),
        ))
    }
}

/// Take points off a team
#[derive(Args, Default)]
#[command(
    after_help = "Example:\n  tracker tournament deduct summer-cup --team Lions --points 3 --reason \"late arrival\""
)]
pub struct Deduct {
    /// The tournament
    pub slug: String,
    /// The team
    #[arg(long, value_parser = parsed::<Name>)]
    pub team: Name,
    /// How many points to take off
    #[arg(long, value_name = "N", required_unless_present = "clear", value_parser = number(1..=POINTS as u16))]
    pub points: Option<u16>,
    /// Why; it is printed under the table
    #[arg(long, required_unless_present = "clear", value_parser = parsed::<Name>)]
    pub reason: Option<Name>,
    /// The stage whose table it comes off [default: the team's first]
    #[arg(long, value_parser = parsed::<Name>)]
    pub stage: Option<Name>,
    /// The day it takes effect, for --as-of [default: from the start]
    #[arg(long, value_parser = date)]
    pub date: Option<Date>,
    /// Take back all of the team's deductions
    #[arg(long, conflicts_with_all = ["points", "reason"])]
    pub clear: bool,
}

impl Write for Deduct {
    const RIGHT: Right = Right::Organise;
    type Outcome = Value;

    fn apply(self, app: &mut App) -> Result<Done<Value>> {
        let Self { slug, team, stage, date, .. } = self;
        let Some((points, reason)) = self.points.zip(self.reason) else {
            let team = tournaments::clear_deductions(app, &slug, &team)?;
            let deed = deed!("cleared-deductions", "{team} had their deducted points back", team = &team; instead "deduct the points again");
            let line = format!("Took back the deductions of {team}.");
            return Ok(
                Done::saying(deed, line, json!({ "team": team, "cleared": true })).removing(None)
            );
        };
        let taken = tournaments::deduct(
            app,
            &slug,
            Deduction { team, points, reason, stage, stage_id: None, date },
        )?;
        let deed = deed!("deducted", "{team} had {points} deducted: {reason}", team = &taken.team, points = Fact::count(points.into(), "point"), reason = &taken.reason; instead "give the team its points back");
        Ok(Done::saying(
            deed,
            format!("Deducted {} from {}.", count(points, "point"), taken.team),
            json!(taken),
        ))
    }
}

/// A withdrawal or a reinstatement, with the matches that it has changed.
fn with_matches(deed: Deed, news: String, changed: Changed) -> Done<Changed> {
    Done::new(deed, changed, |changed| consequences(news, &changed.matches))
        .with_csv(|changed| csv::rows(&changed.matches))
}
