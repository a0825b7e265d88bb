//! The `fan` commands.

use std::path::PathBuf;

use clap::Args;

use super::args::{AmongArg, EncodingArg, NewArg};
use super::definition::{Console, Write, register};
use super::done::Done;
use crate::app::arguments::parsed;
use crate::app::fans::history;
use crate::app::fans::members::{self, Imported};
use crate::app::fans::mood::OnNegative;
use crate::app::sharing::Right;
use crate::app::{Access, App, NewNames};
use crate::error::{Place, Result};
use crate::fans::{Happiness, StyleName};
use crate::formats::fan_list::{self, FanForm};
use crate::limits::TABLE_BYTES;
use crate::model::Name;
use crate::notice::{Fact, deed};
use crate::present::fans::{FanView, summary};
use crate::text::prose::{count, grouped};

register! {
    0 "fan add" => Add,
    1 "fan follow" => Follow,
    2 "fan set-fanaticism" => SetFanaticism,
    3 "fan upset" => Upset,
    4 "fan remove" => Remove,
    5 "fan import" => Import,
}

/// The line that says how many fans a change has moved. A guest knows nothing of the fans.
pub(super) fn fans_moved(app: &App, fans: usize) -> Option<String> {
    (fans > 0 && app.visitor.has(Right::Own)).then(|| format!("{} moved.", count(fans, "fan")))
}

#[derive(Args)]
pub struct Who {
    /// The fan
    #[arg(value_parser = parsed::<Name>)]
    name: Name,
}

/// Add a fan
#[derive(Args)]
#[command(after_help = "Examples:
  tracker fan add Ana --team Argentina --follows Messi --happiness 3
  tracker fan add Luc --team France --fanaticism 2 --happiness 10")]
pub struct Add {
    #[command(flatten)]
    fan: Who,
    /// Their team
    #[arg(long, value_parser = parsed::<Name>)]
    team: Name,
    /// supporter, follower, fanatic or rival [default: what the other flags imply]
    #[arg(long, value_parser = parsed::<StyleName>)]
    style: Option<StyleName>,
    /// Where they start
    #[arg(long, default_value = "0", value_name = "N", allow_negative_numbers = true, value_parser = parsed::<Happiness>)]
    happiness: Happiness,
    /// The player whose goals double a follower's happiness
    #[arg(long, value_name = "PLAYER", value_parser = parsed::<Name>)]
    follows: Option<Name>,
    /// What a fanatic loses for each goal conceded
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parsed::<Happiness>)]
    fanaticism: Option<Happiness>,
    /// The team whose conceding cheers a rival
    #[arg(long, value_name = "TEAM", value_parser = parsed::<Name>)]
    rival: Option<Name>,
    #[command(flatten)]
    among: AmongArg,
    #[command(flatten)]
    new: NewArg,
}

impl Write for Add {
    type Outcome = FanView;

    fn access(&self) -> Access {
        Access::Create
    }

    fn apply(self, app: &mut App) -> Result<Done<FanView>> {
        let Self { fan, team, style, happiness, follows, fanaticism, rival, among, new } = self;
        among.select_tournament(app)?;
        let form = FanForm { name: fan.name, team, style, happiness, follows, fanaticism, rival };
        NewFan { form, new_names: new.into() }.apply(app)
    }
}

/// From the command, or from the fans' page.
pub struct NewFan {
    pub form: FanForm,
    pub new_names: NewNames,
}

impl Write for NewFan {
    type Outcome = FanView;

    fn apply(self, app: &mut App) -> Result<Done<FanView>> {
        let fan = members::add(app, &self.form, self.new_names)?;
        let deed = deed!("added-fan", "added {fan}, a fan of {team}", fan = &fan.name, team = &fan.team; instead "remove the fan");
        Ok(Done::saying(deed, summary(&fan), fan))
    }
}

/// Have a follower follow another player from now on
#[derive(Args)]
#[command(after_help = "Example:\n  tracker fan follow Ana \"Di María\"")]
pub struct Follow {
    #[command(flatten)]
    fan: Who,
    /// A player of their team
    #[arg(value_parser = parsed::<Name>)]
    player: Name,
    #[command(flatten)]
    new: NewArg,
}

impl Write for Follow {
    type Outcome = FanView;

    fn apply(self, app: &mut App) -> Result<Done<FanView>> {
        let old = members::named(app, &self.fan.name)?.follows;
        let fan = members::follow(app, &self.fan.name, &self.player, self.new.into())?;
        let new = fan.follows.clone();
        let deed = deed!("fan-follows", "{fan} now follows {player}", fan = &fan.name, player = new.as_ref().unwrap_or(&self.player); instead "have the fan follow the former player");
        Ok(Done::saying(deed, summary(&fan), fan).replacing("the followed player", old, new))
    }
}

/// Change a fanatic's level from now on
#[derive(Args)]
#[command(after_help = "Example:\n  tracker fan set-fanaticism Luc 3")]
pub struct SetFanaticism {
    #[command(flatten)]
    fan: Who,
    /// What they lose for each goal conceded
    #[arg(allow_negative_numbers = true, value_parser = parsed::<Happiness>)]
    level: Happiness,
}

impl Write for SetFanaticism {
    type Outcome = FanView;

    fn apply(self, app: &mut App) -> Result<Done<FanView>> {
        let old = members::named(app, &self.fan.name)?.fanaticism;
        let fan = members::set_fanaticism(app, &self.fan.name, self.level)?;
        let deed = deed!("set-fanaticism", "set the fanaticism of {fan} to {level}", fan = &fan.name, level = &self.level; instead "set the level again");
        Ok(Done::saying(deed, summary(&fan), fan).replacing("the level", old, Some(self.level)))
    }
}

/// Make a fan less happy
#[derive(Args)]
#[command(after_help = "Example:\n  tracker fan upset Ana --by 2 --reason \"lost her scarf\"")]
pub struct Upset {
    #[command(flatten)]
    fan: Who,
    /// By how much
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parsed::<Happiness>)]
    by: Happiness,
    /// Why, for their history
    #[arg(long, value_parser = parsed::<Name>)]
    reason: Option<Name>,
    /// If it would take them below 0: stop, or floor them at 0
    #[arg(long, default_value = "stop", value_name = "stop|floor", value_parser = parsed::<OnNegative>)]
    on_negative: OnNegative,
}

impl Write for Upset {
    type Outcome = FanView;

    fn apply(self, app: &mut App) -> Result<Done<FanView>> {
        let fan = members::upset(app, &self.fan.name, self.by, self.reason, self.on_negative)?;
        let deed =
            deed!("upset-fan", "upset {fan} by {amount}", fan = &fan.name, amount = &self.by);
        Ok(Done::saying(deed, summary(&fan), fan))
    }
}

/// Remove a fan with their history
#[derive(Args)]
#[command(after_help = "Example:\n  tracker fan remove Ana")]
pub struct Remove {
    #[command(flatten)]
    fan: Who,
}

impl Write for Remove {
    const ASKS_IN_TERMINAL: bool = true;
    type Outcome = FanView;

    fn apply(self, app: &mut App) -> Result<Done<FanView>> {
        let changes = history::show(app, &self.fan.name)?.history.len().saturating_sub(1);
        let fan = members::remove(app, &self.fan.name)?;
        let deed = deed!("removed-fan", "removed the fan {fan}", fan = &fan.name; instead "add the fan again");
        let loss = (changes > 0)
            .then(|| format!("{} with a history of {}", fan.name, count(changes, "change")));
        Ok(Done::saying(deed, format!("Removed {}.", fan.name), fan).removing(loss))
    }
}

/// Add the fans in a table whose columns are name and the flags of `fan add`
#[derive(Args)]
#[command(after_help = "Example:\n  tracker fan import fans.csv")]
pub struct Import {
    /// A CSV, TSV or xlsx file
    file: PathBuf,
    #[arg(skip)]
    forms: Vec<(Place, FanForm)>,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    among: AmongArg,
    #[command(flatten)]
    new: NewArg,
}

impl Write for Import {
    type Outcome = Imported;

    fn access(&self) -> Access {
        Access::Create
    }

    fn prepare(&mut self, console: &mut dyn Console) -> Result<()> {
        let (name, bytes) = console.file(&self.file, TABLE_BYTES)?;
        self.forms = fan_list::read(&name, bytes, self.encoding.encoding, console.notices())?;
        Ok(())
    }

    fn apply(self, app: &mut App) -> Result<Done<Imported>> {
        self.among.select_tournament(app)?;
        let imported = members::import(app, self.forms, self.new.into())?;
        let deed =
            deed!("imported-fans", "imported {fans}", fans = Fact::count(imported.added, "fan"));
        let line = format!(
            "Added {}; {} already there.",
            count(imported.added, "fan"),
            grouped(imported.unchanged)
        );
        Ok(Done::saying(deed, line, imported))
    }
}
