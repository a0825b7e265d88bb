use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::args::{AmongArg, NewArg};
use super::context::Context;
use super::import::EncodingArg;
use crate::app::Access;
use crate::app::arguments::parsed;
use crate::app::fans::mood::OnNegative;
use crate::app::fans::{history, members};
use crate::error::Result;
use crate::fans::{Happiness, StyleName};
use crate::formats::fan_list::{self, FanForm};
use crate::formats::file;
use crate::limits::TABLE_BYTES;
use crate::model::Name;
use crate::present::fans::summary;
use crate::present::page::Page;
use crate::text::prose::{count, grouped};

#[derive(Args)]
pub struct Who {
    /// The fan
    #[arg(value_parser = parsed::<Name>)]
    name: Name,
}

#[derive(Subcommand)]
pub enum Command {
    /// Add a fan
    #[command(after_help = "Examples:
  tracker fan add Ana --team Argentina --follows Messi --happiness 3
  tracker fan add Luc --team France --fanaticism 2 --happiness 10")]
    Add {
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
    },
    /// Have a follower follow another player from now on
    #[command(after_help = "Example:\n  tracker fan follow Ana \"Di María\"")]
    Follow {
        #[command(flatten)]
        fan: Who,
        /// A player of their team
        #[arg(value_parser = parsed::<Name>)]
        player: Name,
        #[command(flatten)]
        new: NewArg,
    },
    /// Change a fanatic's level from now on
    #[command(after_help = "Example:\n  tracker fan set-fanaticism Luc 3")]
    SetFanaticism {
        #[command(flatten)]
        fan: Who,
        /// What they lose for each goal conceded
        #[arg(allow_negative_numbers = true, value_parser = parsed::<Happiness>)]
        level: Happiness,
    },
    /// Make a fan less happy
    #[command(after_help = "Example:\n  tracker fan upset Ana --by 2 --reason \"lost her scarf\"")]
    Upset {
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
    },
    /// Remove a fan with their history
    #[command(after_help = "Example:\n  tracker fan remove Ana")]
    Remove {
        #[command(flatten)]
        fan: Who,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Add the fans in a table whose columns are name and the flags of `fan add`
    #[command(after_help = "Example:\n  tracker fan import fans.csv")]
    Import {
        /// A CSV, TSV or xlsx file
        file: PathBuf,
        #[command(flatten)]
        encoding: EncodingArg,
        #[command(flatten)]
        among: AmongArg,
        #[command(flatten)]
        new: NewArg,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let fan = match self {
            Self::Add { fan, team, style, happiness, follows, fanaticism, rival, among, new } => {
                let form =
                    FanForm { name: fan.name, team, style, happiness, follows, fanaticism, rival };
                context
                    .run_among(among, Access::Create, |app| members::add(app, &form, new.into()))?
            }
            Self::Follow { fan, player, new } => context
                .run(Access::Change, |app| members::follow(app, &fan.name, &player, new.into()))?,
            Self::SetFanaticism { fan, level } => {
                context.run(Access::Change, |app| members::set_fanaticism(app, &fan.name, level))?
            }
            Self::Upset { fan, by, reason, on_negative } => context.run(Access::Change, |app| {
                members::upset(app, &fan.name, by, reason, on_negative)
            })?,
            Self::Remove { fan, yes } => return remove(context, &fan.name, yes),
            Self::Import { file, encoding, among, new } => {
                let forms = fan_list::read(
                    &file::name(&file),
                    file::bytes(&file, TABLE_BYTES)?,
                    encoding.encoding,
                    &mut context.out.notices,
                )?;
                let done = context.run_among(among, Access::Create, |app| {
                    members::import(app, forms, new.into())
                })?;
                let line = format!(
                    "Added {}; {} already there.",
                    count(done.added, "fan"),
                    grouped(done.unchanged)
                );
                return context.out.one(&done, || Page::saying(line));
            }
        };
        context.out.one(&fan, || Page::saying(summary(&fan)))
    }
}

fn remove(context: &mut Context, name: &Name, yes: bool) -> Result<()> {
    let story = context.run(Access::Report, |app| history::show(app, name))?;
    if !yes && story.history.len() > 1 {
        context.out.confirm(
            "remove",
            &format!(
                "{} with a history of {}",
                story.fan.name,
                count(story.history.len() - 1, "change")
            ),
        )?;
    }
    let fan = context.run(Access::Change, |app| members::remove(app, name))?;
    context.out.one(&fan, || Page::saying(format!("Removed {}.", fan.name)))
}
