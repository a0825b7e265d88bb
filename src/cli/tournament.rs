use clap::{Args, Subcommand};

use super::args::{NewArg, PhaseArgs, ScopeArgs, date, parsed};
use super::output::{Grid, Page, cells};
use super::{Context, bracket, matches, stage};
use crate::app::Access;
use crate::app::rulebook::RuleSource;
use crate::app::schedule::{Schedule, schedule};
use crate::app::scope::Covering;
use crate::app::tournaments::{self, Overview, TournamentEdit, TournamentView};
use crate::error::Result;
use crate::limits::{MATCH_MINUTES, POINTS};
use crate::model::{Carry, Category, Date, Deduction, Name, Phase, Records, Slug};
use crate::text::prose::{and_list, count, grouped};

#[derive(Subcommand)]
pub enum Command {
    /// Start a tournament of your own
    #[command(
        after_help = "Example:\n  tracker tournament add summer-cup --name \"Summer Cup\" --advance 2"
    )]
    Add {
        /// A short name for commands: summer-cup-2026
        #[arg(value_parser = parsed::<Slug>)]
        slug: Slug,
        #[command(flatten)]
        settings: Settings,
    },
    /// Change a tournament's name, official rules, qualifying places or carried points
    #[command(after_help = "Example:\n  tracker tournament edit summer-cup --rules two-points")]
    Edit {
        /// The tournament
        slug: String,
        #[command(flatten)]
        settings: Settings,
    },
    /// List tournaments
    #[command(after_help = "Example:\n  tracker tournament list --competition wc")]
    List(ScopeArgs),
    /// Show a tournament's rules, stages and teams
    #[command(after_help = "Example:\n  tracker tournament show summer-cup")]
    Show {
        /// The tournament
        slug: String,
    },
    /// Remove a tournament with all its matches
    #[command(after_help = "Example:\n  tracker tournament remove summer-cup")]
    Remove {
        /// The tournament
        slug: String,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Schedule a round robin
    #[command(
        after_help = "Example:\n  tracker tournament schedule summer-cup --teams Lions,Tigers,Bears --group A"
    )]
    Schedule {
        /// The tournament
        slug: String,
        /// The teams, with commas between them
        #[arg(long, required = true, value_delimiter = ',', value_parser = parsed::<Name>)]
        teams: Vec<Name>,
        /// How many times each pair meets
        #[arg(long, default_value = "1", value_parser = clap::value_parser!(u8).range(1..=8))]
        legs: u8,
        #[command(flatten)]
        phase: PhaseArgs,
        #[command(flatten)]
        new: NewArg,
    },
    /// Take points off a team
    #[command(
        after_help = "Example:\n  tracker tournament deduct summer-cup --team Lions --points 3 --reason \"late arrival\""
    )]
    Deduct(Deduct),
    /// Record a drawing of lots, or a ranking
    #[command(after_help = "Example:\n  tracker tournament lots summer-cup --order Tigers,Lions")]
    Lots {
        /// The tournament
        slug: String,
        /// The tied teams, best first
        #[arg(long, required = true, value_delimiter = ',', value_parser = parsed::<Name>)]
        order: Vec<Name>,
        /// Forget the drawing between these teams
        #[arg(long)]
        clear: bool,
    },
}

#[derive(Args)]
pub struct Settings {
    /// Its full name
    #[arg(long, value_parser = parsed::<Name>)]
    name: Option<Name>,
    /// Its official rules: a name or a file; "official" restores the usual ones
    #[arg(long)]
    rules: Option<String>,
    /// How many go through from each group of the first stage
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    advance: Option<u16>,
    /// How many of the best next-placed teams go through too
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    best_next: Option<u16>,
    /// The points that a split league takes into its later tables: none, all, half-down or half-up
    #[arg(long, value_parser = parsed::<Carry>)]
    carry: Option<Carry>,
    /// Who plays in it
    #[arg(long, value_name = "men|women", value_parser = parsed::<Category>)]
    category: Option<Category>,
    /// How many minutes its matches last [default: 90]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=i64::from(MATCH_MINUTES)))]
    match_minutes: Option<u8>,
    /// The kinds of event that you keep for its matches: goals,cards,saves
    #[arg(long, value_name = "KINDS", value_parser = parsed::<Records>)]
    records: Option<Records>,
}

impl From<Settings> for TournamentEdit {
    fn from(settings: Settings) -> Self {
        let Settings { name, rules, advance, best_next, carry, category, match_minutes, records } =
            settings;
        let rules = rules.map(RuleSource::NameOrFile);
        Self { name, rules, advance, best_next, carry, category, minutes: match_minutes, records }
    }
}

#[derive(Args)]
pub struct Deduct {
    /// The tournament
    slug: String,
    /// The team
    #[arg(long, value_parser = parsed::<Name>)]
    team: Name,
    /// How many points to take off
    #[arg(long, value_name = "N", required_unless_present = "clear", value_parser = clap::value_parser!(u16).range(1..=POINTS))]
    points: Option<u16>,
    /// Why; it is printed under the table
    #[arg(long, required_unless_present = "clear", value_parser = parsed::<Name>)]
    reason: Option<Name>,
    /// The stage whose table it comes off [default: the team's first]
    #[arg(long, value_parser = parsed::<Name>)]
    stage: Option<Name>,
    /// The day it takes effect, for --as-of [default: from the start]
    #[arg(long, value_parser = date)]
    date: Option<Date>,
    /// Take back all of the team's deductions
    #[arg(long, conflicts_with_all = ["points", "reason"])]
    clear: bool,
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let saved = |verb: &str, view: &TournamentView| {
            Page::saying(format!("{verb} {}, under the rules \"{}\".", view.slug, view.rules))
        };
        match self {
            Self::Add { slug, settings } => {
                let view = context.run(Access::Create, async |app| {
                    tournaments::add(app, slug, &settings.into()).await
                })?;
                context.out.one(&view, || saved("Added", &view))
            }
            Self::Edit { slug, settings } => {
                let view = context.run(Access::Change, async |app| {
                    tournaments::edit(app, &slug, &settings.into()).await
                })?;
                context.out.one(&view, || saved("Saved", &view))
            }
            Self::List(scope) => list(context, &scope.or(Covering::Everything)),
            Self::Show { slug } => {
                let overview =
                    context.run(Access::Report, async |app| tournaments::show(app, &slug).await)?;
                context.out.one(&overview, || overview_page(&overview))
            }
            Self::Remove { slug, yes } => remove(context, &slug, yes),
            Self::Schedule { slug, teams, legs, phase, new } => {
                let plan = Schedule {
                    teams,
                    legs,
                    phase: Phase::new(phase.stage, phase.group),
                    new_names: new.into(),
                };
                let all =
                    context.run(Access::Change, async |app| schedule(app, &slug, plan).await)?;
                context.out.list(&all, || {
                    Page::titled(format!("Scheduled {}", count(all.len(), "match")))
                        .grid(matches::grid(&all, false), "")
                })
            }
            Self::Deduct(deduct) => deduct.run(context),
            Self::Lots { slug, order, clear } => {
                let order = context.run(Access::Change, async |app| {
                    tournaments::lots(app, &slug, &order, clear).await
                })?;
                let verb = if clear { "Forgot the drawing between" } else { "Recorded the order" };
                let data = serde_json::json!({ "order": order, "cleared": clear });
                context.out.one(&data, || Page::saying(format!("{verb} {}.", and_list(&order))))
            }
        }
    }
}

impl Deduct {
    fn run(self, context: &mut Context) -> Result<()> {
        let Self { slug, team, stage, date, .. } = self;
        let Some((points, reason)) = self.points.zip(self.reason) else {
            let team = context.run(Access::Change, async |app| {
                tournaments::clear_deductions(app, &slug, &team).await
            })?;
            let data = serde_json::json!({ "team": team, "cleared": true });
            return context
                .out
                .one(&data, || Page::saying(format!("Took back the deductions of {team}.")));
        };
        let deduction = Deduction { team, points, reason, stage, date };
        let done = context
            .run(Access::Change, async |app| tournaments::deduct(app, &slug, deduction).await)?;
        context.out.one(&done, || {
            Page::saying(format!("Deducted {} from {}.", count(points, "point"), done.team))
        })
    }
}

fn list(context: &mut Context, covering: &Covering) -> Result<()> {
    let (scope, all) = context.within(Access::Browse, covering, tournaments::list)?;
    let row = |view: &TournamentView| {
        let remark = if view.partial {
            "partial"
        } else if view.imported {
            ""
        } else {
            "yours"
        };
        cells![view.slug, view.name, grouped(view.matches), grouped(view.goals), view.rules, remark]
    };
    let grid =
        || Grid::new(&["Slug", "Name", ">Matches", ">Goals", "Rules", ""], all.iter().map(row));
    context
        .out
        .list(&all, || super::scoped_page("Tournaments", &scope).grid(grid(), "No tournaments."))
}

fn remove(context: &mut Context, slug: &str, yes: bool) -> Result<()> {
    let overview = context.run(Access::Report, async |app| tournaments::show(app, slug).await)?;
    let loss = format!("{} with {}", overview.view.slug, count(overview.fixtures, "match"));
    if !yes {
        context.out.confirm(&loss)?;
    }
    let removed = context.run(Access::Change, async |app| {
        tournaments::remove(app, overview.view.slug.as_str()).await
    })?;
    let fans = (removed.fans_changed > 0)
        .then(|| format!("{} moved.", count(removed.fans_changed, "fan")));
    context.out.one(&removed, || Page::saying(format!("Removed {loss}.")).lines(fans))
}

fn overview_page(overview: &Overview) -> Page {
    let view = &overview.view;
    let deductions = overview
        .deductions
        .iter()
        .map(|d| format!("{} had {} deducted: {}.", d.team, count(d.points, "point"), d.reason));
    let lots = overview
        .lots
        .iter()
        .map(|order| format!("Lots or ranking, best first: {}.", and_list(order)));
    Page::titled(format!("{} ({})", view.name, view.slug))
        .line(format!(
            "{} of {} played, with {}.",
            grouped(view.matches),
            count(overview.fixtures, "match"),
            count(view.goals, "goal")
        ))
        .lines(view.partial.then_some("Only some of its matches are stored."))
        .lines(bracket::title_lines(&overview.titles))
        .heading(format!("Rules: {}", view.rules))
        .lines(&overview.rules_in_words)
        .lines(deductions.chain(lots))
        .gap()
        .grid(stage::grid(&overview.stages), "No matches yet.")
        .heading(count(overview.teams.len(), "team"))
        .line(and_list(&overview.teams))
}
