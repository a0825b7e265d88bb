//! `stage edit`.

use clap::{ArgGroup, Args};

use super::definition::{Write, register};
use super::done::Done;
use crate::app::App;
use crate::app::arguments::{TargetArg, number, parsed};
use crate::app::organise::stages::{self, StageEdit};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::limits::MATCH_MINUTES;
use crate::model::shape::{StageKind, Stake};
use crate::model::{Carry, Name};
use crate::notice::deed;
use crate::present::csv;
use crate::present::display_names::DisplayNames;
use crate::present::stages::{StageView, Stages};
use crate::text::prose::{and_list, count};

register! { 0 "stage edit" => Edit }

/// Correct a stage; imports keep the correction
#[derive(Args)]
#[command(after_help = "Examples:
  tracker stage edit \"round 1\" --kind knockout --legs 2
  tracker stage edit \"group stage\" --group A --name North
  tracker stage edit final --match-minutes 30")]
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
    #[arg(long, group = "change", value_name = "N", value_parser = number(1..=2u8))]
    legs: Option<u8>,
    /// How many go through from each of its groups
    #[arg(long, group = "change", value_name = "N", value_parser = number(0..=1000u16))]
    advance: Option<u16>,
    /// How many of the best next-placed teams go through too
    #[arg(long, group = "change", value_name = "N", value_parser = number(0..=1000u16))]
    best_next: Option<u16>,
    /// The points that teams bring into it: none, all, half-down or half-up
    #[arg(long, group = "change", value_parser = parsed::<Carry>)]
    carry: Option<Carry>,
    /// The title that it decides: the main one, a side one such as a plate's, or none
    #[arg(long, group = "change", value_name = "main|side|none", value_parser = parsed::<Stake>)]
    title: Option<Stake>,
    /// How long its matches last, if not as long as the tournament's others: 30 for 2x15
    #[arg(long, group = "change", value_name = "N", value_parser = number(2..=MATCH_MINUTES))]
    match_minutes: Option<u8>,
    /// Move it to this place in the order of stages
    #[arg(long, group = "change", value_name = "N", value_parser = number(0usize..))]
    position: Option<usize>,
    /// Forget its corrections, and guess it afresh
    #[arg(long, group = "change")]
    reset: bool,
    #[command(flatten)]
    target: TargetArg,
}

impl Write for Edit {
    const RIGHT: Right = Right::Organise;
    type Outcome = Vec<StageView>;

    fn apply(self, app: &mut App) -> Result<Done<Vec<StageView>>> {
        let Self {
            stage,
            reset,
            group,
            name,
            kind,
            legs,
            advance,
            best_next,
            carry,
            title,
            match_minutes,
            position,
            target,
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
            minutes: match_minutes,
            position,
        };
        let tournament = app.named_or_shared(target.name(app).as_deref());
        let tournament_before = stages::in_hand(app, tournament.as_deref())?;
        let before = Stages::of(&tournament_before);
        let after = stages::edit(app, tournament.as_deref(), &stage, &edit)?;
        let index = stages::find(app, &tournament_before.info, &tournament_before.shape, &stage)?;
        let old = &before.stages[index];
        let new = after.stages.iter().find(|new| new.id == old.id).unwrap_or(old);
        let deed = deed!("edited-stage", "corrected the stage {stage}", stage = new.stage.as_ref().unwrap_or(&stage); instead "edit the stage again");
        let [old, new] = [old, new].map(in_words);
        let page = after.page(DisplayNames::TERMINAL);
        let done = Done::new(deed, after.stages, |_| page).with_csv(|stages| csv::rows(stages));
        Ok(old
            .into_iter()
            .zip(new)
            .fold(done, |done, ((what, old), (_, new))| done.replacing(what, old, new)))
    }
}

/// Each matter that an edit overwrites, with its value if it has one.
fn in_words(stage: &StageView) -> [(&'static str, Option<String>); 6] {
    let filled = |text: String| Some(text).filter(|text| !text.is_empty());
    [
        ("the name", stage.stage.as_ref().map(|name| format!("\"{name}\""))),
        ("the list of groups", filled(and_list(&stage.groups))),
        ("the format", Some(stage.format_in_words())),
        ("the length of a match", stage.match_minutes.map(|minutes| count(minutes, "minute"))),
        ("the stake", filled(stage.stakes_in_words())),
        ("the place in the order of stages", stage.number.map(|number| number.to_string())),
    ]
}
