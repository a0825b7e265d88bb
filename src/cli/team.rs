use clap::Subcommand;

use super::args::{NewArg, ScopeArgs, parsed};
use super::output::{Grid, Page, cells, or_blank};
use super::{Context, scoped_page};
use crate::app::Access;
use crate::app::scope::Covering;
use crate::app::teams::{self, TeamView};
use crate::error::Result;
use crate::model::Name;

#[derive(Subcommand)]
pub enum Command {
    /// List teams, with their codes and other names
    #[command(after_help = "Example:\n  tracker team list -t 2022")]
    List(ScopeArgs),
    /// Add a team
    #[command(after_help = "Example:\n  tracker team add Lions")]
    Add {
        /// Its name
        #[arg(value_parser = parsed::<Name>)]
        name: Name,
        #[command(flatten)]
        new: NewArg,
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
        /// Accepted as on removals; a merge loses no match, and never asks
        #[arg(long, short, hide = true)]
        yes: bool,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let (team, done) = match self {
            Self::List(scope) => {
                let (scope, all) =
                    context.within(Access::Browse, &scope.or(Covering::Everything), teams::list)?;
                let row = |team: &TeamView| {
                    cells![
                        team.name,
                        or_blank(team.code),
                        team.aliases.iter().map(Name::as_str).collect::<Vec<_>>().join(", ")
                    ]
                };
                let grid = || Grid::new(&["Team", "Code", "Also"], all.iter().map(row));
                return context
                    .out
                    .list(&all, || scoped_page("Teams", &scope).grid(grid(), "No teams."));
            }
            Self::Add { name, new } => (
                context
                    .run(Access::Create, async |app| teams::add(app, &name, new.into()).await)?,
                "Added the team".into(),
            ),
            Self::Alias { team, alias } => (
                context.run(Access::Change, async |app| teams::alias(app, &team, &alias).await)?,
                format!("\"{alias}\" now means"),
            ),
            Self::Merge { from, into, .. } => (
                context.run(Access::Change, async |app| teams::merge(app, &from, &into).await)?,
                format!("Merged {from} into"),
            ),
        };
        context.out.one(&team, || Page::saying(format!("{done} {}.", team.name)))
    }
}
