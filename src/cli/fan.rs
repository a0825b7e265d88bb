use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::Context;
use super::args::{NewArg, parsed};
use super::import::EncodingArg;
use super::output::{Grid, Page, cells};
use crate::app::Access;
use crate::app::fan_history::{self, Entry, Story};
use crate::app::fans::{self, FanView};
use crate::app::mood::OnNegative;
use crate::error::Result;
use crate::fans::{Happiness, StyleName};
use crate::formats::fan_list::{self, FanForm};
use crate::formats::file;
use crate::limits::TABLE_BYTES;
use crate::model::Name;
use crate::text::prose::{count, grouped, signed};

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
    /// List fans, happiest first
    #[command(after_help = "Example:\n  tracker fan list --team Argentina")]
    List {
        /// Only this team's
        #[arg(long, value_parser = parsed::<Name>)]
        team: Option<Name>,
    },
    /// Show a fan, and each change of happiness with its cause
    #[command(after_help = "Example:\n  tracker fan show Ana")]
    Show(Who),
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
        new: NewArg,
    },
    /// Play a stored tournament to a fan, goal by goal, changing nothing
    #[command(after_help = "Example:\n  tracker fan relive Ana -t 2022")]
    Relive {
        #[command(flatten)]
        fan: Who,
        /// The tournament, by slug or year
        #[arg(short, long, value_name = "SLUG")]
        tournament: String,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let fan = match self {
            Self::Add { fan, team, style, happiness, follows, fanaticism, rival, new } => {
                let form =
                    FanForm { name: fan.name, team, style, happiness, follows, fanaticism, rival };
                context.run(Access::Create, async |app| fans::add(app, &form, new.into()).await)?
            }
            Self::Follow { fan, player, new } => context.run(Access::Change, async |app| {
                fans::follow(app, &fan.name, &player, new.into()).await
            })?,
            Self::SetFanaticism { fan, level } => context.run(Access::Change, async |app| {
                fans::set_fanaticism(app, &fan.name, level).await
            })?,
            Self::Upset { fan, by, reason, on_negative } => context
                .run(Access::Change, async |app| {
                    fans::upset(app, &fan.name, by, reason, on_negative).await
                })?,
            Self::List { team } => {
                let all = context
                    .run(Access::Browse, async |app| fans::list(app, team.as_ref(), None).await)?;
                return context.out.list(&all, || {
                    Page::titled("Fans").grid(grid(&all), "No fans; `tracker fan add` adds one.")
                });
            }
            Self::Show(fan) => {
                let story = context
                    .run(Access::Report, async |app| fan_history::show(app, &fan.name).await)?;
                return tell(context, &story, None);
            }
            Self::Relive { fan, tournament } => {
                let story = context.run(Access::Report, async |app| {
                    fan_history::relive(app, &fan.name, &tournament).await
                })?;
                return tell(context, &story, Some("This was only a replay: nothing was changed."));
            }
            Self::Remove { fan, yes } => return remove(context, &fan.name, yes),
            Self::Import { file, encoding, new } => {
                let forms = fan_list::read(
                    &file::name(&file),
                    file::bytes(&file, TABLE_BYTES)?,
                    encoding.encoding,
                    &mut context.out.notices,
                )?;
                let done = context
                    .run(Access::Create, async |app| fans::import(app, forms, new.into()).await)?;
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
    let story = context.run(Access::Report, async |app| fan_history::show(app, name).await)?;
    if !yes && story.history.len() > 1 {
        context.out.confirm(&format!(
            "{} with a history of {}",
            story.fan.name,
            count(story.history.len() - 1, "change")
        ))?;
    }
    let fan = context.run(Access::Change, async |app| fans::remove(app, name).await)?;
    context.out.one(&fan, || Page::saying(format!("Removed {}.", fan.name)))
}

fn summary(fan: &FanView) -> String {
    format!(
        "{} ({}, {}): happiness {}",
        fan.name,
        fan.team,
        fan.describe_style(),
        grouped(fan.happiness)
    )
}

pub fn grid(all: &[FanView]) -> Grid {
    let row =
        |fan: &FanView| cells![fan.name, fan.team, fan.describe_style(), grouped(fan.happiness)];
    Grid::new(&["Fan", "Team", "Style", ">Happiness"], all.iter().map(row))
}

fn tell(context: &mut Context, story: &Story, closing: Option<&str>) -> Result<()> {
    let row = |entry: &Entry| {
        cells![
            signed(entry.change),
            grouped(entry.happiness),
            entry.cause,
            if entry.floored { "floored at 0" } else { "" }
        ]
    };
    let grid = || Grid::new(&[">Change", ">Happiness", "Cause", ""], story.history.iter().map(row));
    context.out.with_rows(
        story,
        || &story.history,
        || Page::titled(summary(&story.fan)).grid(grid(), "").lines(closing),
    )
}
