//! The `player` commands.

use std::path::PathBuf;

use clap::Args;

use super::args::{AmongArg, EncodingArg, NewArg};
use super::definition::{Console, Write, register};
use super::done::Done;
use crate::app::arguments::parsed;
use crate::app::names::players::{self, PlayerView};
use crate::app::names::squads::{self, Imported};
use crate::app::{Access, App};
use crate::error::Result;
use crate::formats::squad_list::{self, Listed};
use crate::limits::TABLE_BYTES;
use crate::model::{Name, Position};
use crate::notice::{Deed, Fact, deed};
use crate::text::prose::{count, grouped};

register! {
    0 "player add" => Add,
    1 "player import" => Import,
    2 "player edit" => Edit,
    3 "player merge" => Merge,
}

/// Add a player
#[derive(Args)]
#[command(
    after_help = "Example:\n  tracker player add \"Ana Ruiz\" --team Lions --position goalkeeper"
)]
pub struct Add {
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
}

impl Write for Add {
    type Outcome = PlayerView;

    fn access(&self) -> Access {
        Access::Create
    }

    fn apply(self, app: &mut App) -> Result<Done<PlayerView>> {
        self.among.select_tournament(app)?;
        let player = players::add(app, &self.name, &self.team, self.position, self.new.into())?;
        let deed = deed!(
            "added-player",
            "added {player} to {team}",
            player = &player.name,
            team = &player.team
        );
        Ok(done(deed, "Added", player))
    }
}

/// Add the players in a table whose columns are name, team and position
#[derive(Args)]
#[command(after_help = "Example:\n  tracker player import squads.xlsx")]
pub struct Import {
    /// A CSV, TSV or spreadsheet file
    file: PathBuf,
    #[arg(skip)]
    listed: Vec<Listed>,
    /// The team of the players who have none in the file
    #[arg(long, value_parser = parsed::<Name>)]
    team: Option<Name>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    new: NewArg,
    #[command(flatten)]
    among: AmongArg,
}

impl Write for Import {
    type Outcome = Imported;

    fn access(&self) -> Access {
        Access::Create
    }

    fn prepare(&mut self, console: &mut dyn Console) -> Result<()> {
        let (name, bytes) = console.file(&self.file, TABLE_BYTES)?;
        self.listed = squad_list::read(
            &name,
            bytes,
            self.encoding.encoding,
            self.team.as_ref(),
            console.notices(),
        )?;
        Ok(())
    }

    fn apply(self, app: &mut App) -> Result<Done<Imported>> {
        self.among.select_tournament(app)?;
        let imported = squads::import(app, self.listed, self.new.into())?;
        let Imported { added, updated, unchanged } = imported;
        let deed = deed!(
            "imported-players",
            "imported {players}",
            players = Fact::count(added + updated, "player")
        );
        let line = format!(
            "Added {}; {} given another position; {} already there.",
            count(added, "player"),
            grouped(updated),
            grouped(unchanged)
        );
        Ok(Done::saying(deed, line, imported))
    }
}

/// Rename a player, or set their position
#[derive(Args)]
#[command(after_help = "Examples:
  tracker player edit \"Ana Ruiz\" --position defender
  tracker player edit '#12' --name \"Ana Ruiz\"")]
pub struct Edit {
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
}

impl Write for Edit {
    type Outcome = PlayerView;

    fn apply(self, app: &mut App) -> Result<Done<PlayerView>> {
        self.among.select_tournament(app)?;
        let [old, new] = players::edit(
            app,
            &self.player,
            self.team.as_ref(),
            self.name.as_ref(),
            self.position,
        )?;
        let deed = deed!("edited-player", "corrected {player} of {team}", player = &new.name, team = &new.team; instead "edit the player again");
        Ok(done(deed, "Saved", new.clone())
            .replacing("the name", Some(old.name), Some(new.name))
            .replacing("the position", old.position, new.position))
    }
}

/// Make two players one
#[derive(Args)]
#[command(after_help = "Example:\n  tracker player merge Messi \"Lionel Messi\"")]
pub struct Merge {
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
}

impl Write for Merge {
    type Outcome = PlayerView;

    fn apply(self, app: &mut App) -> Result<Done<PlayerView>> {
        self.among.select_tournament(app)?;
        let player = players::merge(app, &self.from, &self.into, self.team.as_ref())?;
        let deed = deed!(
            "merged-players",
            "merged the player {from} into {player}",
            from = &self.from,
            player = &player.name
        );
        Ok(done(deed, "Merged into", player)
            .removing(Some(format!("{} as a separate player", self.from))))
    }
}

fn done(deed: Deed, verb: &str, player: PlayerView) -> Done<PlayerView> {
    Done::saying(deed, format!("{verb} {} (#{}, {}).", player.name, player.id, player.team), player)
}
