use clap::Subcommand;

use super::args::{AmongArg, NewArg};
use super::context::Context;
use crate::app::Access;
use crate::app::arguments::parsed;
use crate::app::names::teams::{self};
use crate::error::Result;
use crate::model::Name;
use crate::present::page::Page;

#[derive(Subcommand)]
pub enum Command {
    /// Add a team
    #[command(after_help = "Example:\n  tracker team add Lions")]
    Add {
        /// Its name
        #[arg(value_parser = parsed::<Name>)]
        name: Name,
        #[command(flatten)]
        new: NewArg,
        #[command(flatten)]
        among: AmongArg,
    },
    /// Give a team another name that it can be typed or imported by
    #[command(
        after_help = "Example:\n  tracker team alias \"Man United\" \"Manchester United FC\""
    )]
    Alias {
        /// The team
        #[arg(value_parser = parsed::<Name>)]
        team: Name,
        /// Its other name
        #[arg(value_parser = parsed::<Name>)]
        alias: Name,
        #[command(flatten)]
        among: AmongArg,
    },
    /// Rename a team; its old name stays as an alias
    #[command(after_help = "Examples:
  tracker team rename Loins Lions
  tracker team rename \"TBD 1\" Tigers -t summer-cup")]
    Rename {
        /// The team, or a place that a draw kept as TBD
        #[arg(value_parser = parsed::<Name>)]
        old: Name,
        /// Its new name
        #[arg(value_parser = parsed::<Name>)]
        new: Name,
        #[command(flatten)]
        among: AmongArg,
    },
    /// Make two teams one; this cannot be undone
    #[command(after_help = "Example:\n  tracker team merge Loins Lions")]
    Merge {
        /// The team that goes; its name stays as an alias
        #[arg(value_parser = parsed::<Name>)]
        from: Name,
        /// The team that stays
        #[arg(value_parser = parsed::<Name>)]
        into: Name,
        #[command(flatten)]
        among: AmongArg,
        /// Accepted as on removals; a merge loses no match, and never asks
        #[arg(long, short, hide = true)]
        yes: bool,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let (team, done) = match self {
            Self::Add { name, new, among } => (
                context
                    .run_among(among, Access::Create, |app| teams::add(app, &name, new.into()))?,
                "Added the team".into(),
            ),
            Self::Alias { team, alias, among } => (
                context.run_among(among, Access::Change, |app| teams::alias(app, &team, &alias))?,
                format!("\"{alias}\" now means"),
            ),
            Self::Rename { old, new, among } => (
                context.run(Access::Change, |app| {
                    teams::rename(app, among.tournament.as_deref(), &old, &new)
                })?,
                format!("{old} is now"),
            ),
            Self::Merge { from, into, among, .. } => (
                context.run_among(among, Access::Change, |app| teams::merge(app, &from, &into))?,
                format!("Merged {from} into"),
            ),
        };
        context.out.one(&team, || Page::saying(format!("{done} {}.", team.name)))
    }
}
