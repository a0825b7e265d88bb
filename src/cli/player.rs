use std::path::PathBuf;

use clap::Subcommand;

use super::args::{AmongArg, NewArg};
use super::context::Context;
use super::import::EncodingArg;
use crate::app::Access;
use crate::app::arguments::parsed;
use crate::app::names::{players, squads};
use crate::error::Result;
use crate::formats::{file, squad_list};
use crate::limits::TABLE_BYTES;
use crate::model::{Name, Position};
use crate::present::page::Page;
use crate::text::prose::{count, grouped};

#[derive(Subcommand)]
pub enum Command {
    /// Add a player
    #[command(
        after_help = "Example:\n  tracker player add \"Ana Ruiz\" --team Lions --position goalkeeper"
    )]
    Add {
        /// The full name
        #[arg(value_parser = parsed::<Name>)]
        name: Name,
        /// The player's team
        #[arg(long, value_parser = parsed::<Name>)]
        team: Name,
        /// goalkeeper, defender, midfielder or forward
        #[arg(long, value_parser = parsed::<Position>)]
        position: Option<Position>,
        #[command(flatten)]
        new: NewArg,
        #[command(flatten)]
        among: AmongArg,
    },
    /// Add the players in a table whose columns are name, team and position
    #[command(after_help = "Example:\n  tracker player import squads.xlsx")]
    Import {
        /// A CSV, TSV or spreadsheet file
        file: PathBuf,
        /// The team of the players who have none in the file
        #[arg(long, value_parser = parsed::<Name>)]
        team: Option<Name>,
        #[command(flatten)]
        encoding: EncodingArg,
        #[command(flatten)]
        new: NewArg,
        #[command(flatten)]
        among: AmongArg,
    },
    /// Rename a player, or set their position
    #[command(after_help = "Examples:
  tracker player edit \"Ana Ruiz\" --position defender
  tracker player edit '#12' --name \"Ana Ruiz\"")]
    Edit {
        /// The player, by name or as '#12'
        #[arg(value_parser = parsed::<Name>)]
        player: Name,
        /// Look for the player in this team
        #[arg(long, value_parser = parsed::<Name>)]
        team: Option<Name>,
        /// The new name
        #[arg(long, required_unless_present = "position", value_parser = parsed::<Name>)]
        name: Option<Name>,
        /// goalkeeper, defender, midfielder or forward
        #[arg(long, value_parser = parsed::<Position>)]
        position: Option<Position>,
        #[command(flatten)]
        among: AmongArg,
    },
    /// Make two players one; this cannot be undone
    #[command(after_help = "Example:\n  tracker player merge Messi \"Lionel Messi\"")]
    Merge {
        /// The player who goes, by name or as '#12'
        #[arg(value_parser = parsed::<Name>)]
        from: Name,
        /// The player who stays
        #[arg(value_parser = parsed::<Name>)]
        into: Name,
        /// Look for both in this team
        #[arg(long, value_parser = parsed::<Name>)]
        team: Option<Name>,
        #[command(flatten)]
        among: AmongArg,
        /// Accepted as on removals; a merge loses no goal, and never asks
        #[arg(long, short, hide = true)]
        yes: bool,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let (done, player) = match self {
            Self::Add { name, team, position, new, among } => (
                "Added",
                context.run_among(among, Access::Create, |app| {
                    players::add(app, &name, &team, position, new.into())
                })?,
            ),
            Self::Import { file, team, encoding, new, among } => {
                let (name, bytes) = (file::name(&file), file::bytes(&file, TABLE_BYTES)?);
                let list = squad_list::read(
                    &name,
                    bytes,
                    encoding.encoding,
                    team.as_ref(),
                    &mut context.out.notices,
                )?;
                let done = context.run_among(among, Access::Create, |app| {
                    squads::import(app, list, new.into())
                })?;
                let line = format!(
                    "Added {}; {} given another position; {} already there.",
                    count(done.added, "player"),
                    grouped(done.updated),
                    grouped(done.unchanged)
                );
                return context.out.one(&done, || Page::saying(line));
            }
            Self::Edit { player, team, name, position, among } => (
                "Saved",
                context.run_among(among, Access::Change, |app| {
                    players::edit(app, &player, team.as_ref(), name.as_ref(), position)
                })?,
            ),
            Self::Merge { from, into, team, among, .. } => (
                "Merged into",
                context.run_among(among, Access::Change, |app| {
                    players::merge(app, &from, &into, team.as_ref())
                })?,
            ),
        };
        context.out.one(&player, || {
            Page::saying(format!("{done} {} (#{}, {}).", player.name, player.id, player.team))
        })
    }
}
