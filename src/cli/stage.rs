use clap::{ArgGroup, Args, Subcommand};

use super::context::Context;
use crate::app::Access;
use crate::app::arguments::{TargetArg, parsed};
use crate::app::organise::stages::{self, StageEdit};
use crate::error::Result;
use crate::model::shape::{StageKind, Stake};
use crate::model::{Carry, Name};
use crate::present::stages::Stages;

#[derive(Subcommand)]
pub enum Command {
    /// Correct a stage; imports keep the correction
    #[command(after_help = "Examples:
  tracker stage edit \"round 1\" --kind knockout --legs 2
  tracker stage edit \"group stage\" --group A --name North")]
    Edit(Edit),
}

#[derive(Args)]
#[command(group = ArgGroup::new("change").required(true).multiple(true))]
pub struct Edit {
    /// The stage, by its name or its number in `stage list`
    #[arg(value_parser = parsed::<Name>)]
    stage: Name,
    /// Its new name; the old one goes on working
    #[arg(long, group = "change", value_parser = parsed::<Name>)]
    name: Option<Name>,
    /// Give --name to this group of the stage instead
    #[arg(long, requires = "name", value_parser = parsed::<Name>)]
    group: Option<Name>,
    /// Whether it is played in tables or as a knockout round
    #[arg(long, group = "change", value_name = "table|knockout", value_parser = parsed::<StageKind>)]
    kind: Option<StageKind>,
    /// How many legs its ties have: 1 or 2
    #[arg(long, group = "change", value_name = "N", value_parser = clap::value_parser!(u8).range(1..=2))]
    legs: Option<u8>,
    /// How many go through from each of its groups
    #[arg(long, group = "change", value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    advance: Option<u16>,
    /// How many of the best next-placed teams go through too
    #[arg(long, group = "change", value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    best_next: Option<u16>,
    /// The points that teams bring into it: none, all, half-down or half-up
    #[arg(long, group = "change", value_parser = parsed::<Carry>)]
    carry: Option<Carry>,
    /// The title that it decides: the main one, a side one such as a plate's, or none
    #[arg(long, group = "change", value_name = "main|side|none", value_parser = parsed::<Stake>)]
    title: Option<Stake>,
    /// Move it to this place in the order of stages
    #[arg(long, group = "change", value_name = "N")]
    position: Option<usize>,
    /// Forget its corrections, and guess it afresh
    #[arg(long, group = "change")]
    reset: bool,
    #[command(flatten)]
    target: TargetArg,
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let Self::Edit(edit) = self;
        let edited = edit.run(context)?;
        context.out.list(&edited.stages, || edited.page())
    }
}

impl Edit {
    fn run(self, context: &mut Context) -> Result<Stages> {
        let Self {
            reset, group, name, kind, legs, advance, best_next, carry, title, position, ..
        } = self;
        let edit = StageEdit {
            reset,
            group,
            name,
            kind,
            legs,
            advance,
            best_next,
            carry,
            title,
            position,
        };
        let tournament = self.target.name();
        context
            .run(Access::Change, |app| stages::edit(app, tournament.as_deref(), &self.stage, &edit))
    }
}
