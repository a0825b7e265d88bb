use clap::{Args, Subcommand};

use super::args::NewArg;
use super::context::Context;
use super::draw::Draw;
use super::plan::Plan;
use crate::app::Access;
use crate::app::arguments::{PhaseArgs, date, parsed};
use crate::app::organise::draw::copy;
use crate::app::organise::schedule::{Schedule, schedule};
use crate::app::organise::tournaments::{self, TeamsOf, TournamentEdit, TournamentView};
use crate::app::organise::withdrawals::{reinstate, withdraw};
use crate::app::reports::overview::overview;
use crate::app::rules::rulebook::RuleSource;
use crate::error::Result;
use crate::limits::{MATCH_MINUTES, POINTS};
use crate::model::{Carry, Category, Date, Deduction, ItsResults, Name, Phase, Records, Slug};
use crate::present::matches::grid;
use crate::present::organising::consequences;
use crate::present::page::Page;
use crate::text::prose::{and_list, count};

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
    /// Change a tournament's name, official rules, qualifying places or other settings
    #[command(after_help = "Example:\n  tracker tournament edit summer-cup --rules two-points")]
    Edit {
        /// The tournament
        slug: String,
        #[command(flatten)]
        settings: Settings,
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
    /// Start a tournament with another's settings, teams and fixtures, and none of its results
    #[command(after_help = "Example:\n  tracker tournament copy league-2026 league-2027")]
    Copy {
        /// The tournament to copy
        old: String,
        /// The slug of the new one
        #[arg(value_parser = parsed::<Slug>)]
        new: Slug,
        /// Its full name
        #[arg(long, value_parser = parsed::<Name>)]
        name: Option<Name>,
    },
    /// Draw groups, a league or a knockout, with every match to the final
    Draw(Draw),
    /// Give the matches their days, times and pitches
    Plan(Plan),
    /// Take a team out; its remaining matches are settled, and it goes no further
    #[command(
        after_help = "Example:\n  tracker tournament withdraw summer-cup Lions --results void"
    )]
    Withdraw {
        /// The tournament
        slug: String,
        /// The team
        #[arg(value_parser = parsed::<Name>)]
        team: Name,
        /// void strikes its matches from the table; keep leaves them, and awards the rest
        #[arg(long, value_name = "void|keep", value_parser = parsed::<ItsResults>)]
        results: ItsResults,
    },
    /// Take a withdrawal back
    #[command(after_help = "Example:\n  tracker tournament reinstate summer-cup Lions")]
    Reinstate {
        /// The tournament
        slug: String,
        /// The team
        #[arg(value_parser = parsed::<Name>)]
        team: Name,
    },
    /// Add one round robin, or a late team to one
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
    /// How many bookings bring a ban of one match; 0 for none
    #[arg(long, value_name = "N")]
    ban_after: Option<u8>,
    /// Give it teams and players of its own, apart from any namesakes elsewhere
    #[arg(long)]
    separate_teams: bool,
    /// Use the same teams and players as another tournament
    #[arg(long, value_name = "SLUG", conflicts_with = "separate_teams")]
    teams_of: Option<String>,
}

impl From<Settings> for TournamentEdit {
    fn from(settings: Settings) -> Self {
        let Settings {
            name,
            rules,
            advance,
            best_next,
            carry,
            category,
            match_minutes,
            records,
            ban_after,
            separate_teams,
            teams_of,
        } = settings;
        let rules = rules.map(RuleSource::NameOrFile);
        Self {
            spares_matches_begun: false,
            name,
            rules,
            advance,
            best_next,
            carry,
            category,
            minutes: match_minutes,
            records,
            ban_after,
            timing: None,
            teams_of: teams_of
                .map(TeamsOf::Tournament)
                .or(separate_teams.then_some(TeamsOf::Separate)),
        }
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
                let view = context
                    .run(Access::Create, |app| tournaments::add(app, slug, &settings.into()))?;
                context.out.one(&view, || saved("Added", &view))
            }
            Self::Edit { slug, settings } => {
                let view = context
                    .run(Access::Change, |app| tournaments::edit(app, &slug, &settings.into()))?;
                context.out.one(&view, || saved("Saved", &view))
            }
            Self::Remove { slug, yes } => remove(context, &slug, yes),
            Self::Copy { old, new, name } => {
                let (view, fixtures) =
                    context.run(Access::Change, |app| copy(app, &old, new, name))?;
                let line =
                    format!("It has {} to play, with no dates yet.", count(fixtures, "match"));
                context.out.one(&view, || saved("Added", &view).line(line))
            }
            Self::Draw(draw) => draw.run(context),
            Self::Plan(plan) => plan.run(context),
            Self::Withdraw { slug, team, results } => {
                let done =
                    context.run(Access::Change, |app| withdraw(app, &slug, &team, results))?;
                let news = format!("{} have withdrawn from {}.", done.team, done.tournament);
                context.out.with_rows(&done, || &done.matches, || consequences(news, &done.matches))
            }
            Self::Reinstate { slug, team } => {
                let done = context.run(Access::Change, |app| reinstate(app, &slug, &team))?;
                let news = format!("{} are back in {}.", done.team, done.tournament);
                context.out.with_rows(&done, || &done.matches, || consequences(news, &done.matches))
            }
            Self::Schedule { slug, teams, legs, phase, new } => {
                let plan = Schedule {
                    teams,
                    legs,
                    phase: Phase::new(phase.stage, phase.group),
                    new_names: new.into(),
                };
                let all = context.run(Access::Change, |app| schedule(app, &slug, plan))?;
                context.out.list(&all, || {
                    Page::titled(format!("Scheduled {}", count(all.len(), "match")))
                        .grid(grid(&all, false), "")
                })
            }
            Self::Deduct(deduct) => deduct.run(context),
            Self::Lots { slug, order, clear } => {
                let order = context
                    .run(Access::Change, |app| tournaments::lots(app, &slug, &order, clear))?;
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
            let team = context
                .run(Access::Change, |app| tournaments::clear_deductions(app, &slug, &team))?;
            let data = serde_json::json!({ "team": team, "cleared": true });
            return context
                .out
                .one(&data, || Page::saying(format!("Took back the deductions of {team}.")));
        };
        let deduction = Deduction { team, points, reason, stage, stage_id: None, date };
        let done = context.run(Access::Change, |app| tournaments::deduct(app, &slug, deduction))?;
        context.out.one(&done, || {
            Page::saying(format!("Deducted {} from {}.", count(points, "point"), done.team))
        })
    }
}

fn remove(context: &mut Context, slug: &str, yes: bool) -> Result<()> {
    let overview = context.run(Access::Report, |app| overview(app, slug))?;
    let loss = format!(
        "{} with {}",
        overview.view.slug,
        count(overview.fixtures + overview.friendlies, "match")
    );
    if !yes {
        context.out.confirm("remove", &loss)?;
    }
    let removed =
        context.run(Access::Change, |app| tournaments::remove(app, overview.view.slug.as_str()))?;
    let fans = (removed.fans_changed > 0)
        .then(|| format!("{} moved.", count(removed.fans_changed, "fan")));
    context.out.one(&removed, || Page::saying(format!("Removed {loss}.")).lines(fans))
}
