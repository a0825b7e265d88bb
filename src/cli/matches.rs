use clap::{Args, Subcommand};

use super::args::{NewArg, switch};
use super::context::Context;
use crate::app::Access;
use crate::app::arguments::{PhaseArgs, TargetArg, parsed};
use crate::app::record::match_edit::MatchEdit;
use crate::app::record::matches::{self};
use crate::error::Result;
use crate::formats::dates::When;
use crate::model::{
    Ground, KickOff, Leg, Listing, MatchId, MatchKind, Name, Records, Score, Status,
};
use crate::present::matches::summary;
use crate::present::page::Page;
use crate::text::prose::count;

#[derive(Subcommand)]
pub enum Command {
    /// Add a fixture, or with --score a result
    #[command(after_help = "Examples:
  tracker match add Lions Tigers --group A --date 2026-06-13
  tracker match add Lions Bears --stage final --score 2-2 --shootout 4-2
  tracker match add Lions Parents --friendly
  tracker match add \"Winner A\" \"Runner-up B\" --stage semi-final")]
    Add {
        /// The home team, or a slot such as "Winner A" or "Loser of match 7"
        #[arg(value_parser = parsed::<Name>)]
        home: Name,
        /// The away team, or a slot
        #[arg(value_parser = parsed::<Name>)]
        away: Name,
        #[command(flatten)]
        facts: Facts,
        #[command(flatten)]
        target: TargetArg,
        #[command(flatten)]
        new: NewArg,
    },
    /// Blow the final whistle
    #[command(after_help = "Example:\n  tracker match finish 7 --shootout 4-2")]
    Finish {
        /// The match, from `match list`
        id: MatchId,
        #[command(flatten)]
        ending: Ending,
    },
    /// Settle a match by decision; the score counts, and has no scorers
    #[command(after_help = "Example:\n  tracker match award 7 --score 3-0")]
    Award {
        /// The match, from `match list`
        id: MatchId,
        /// The awarded score, home team first
        #[arg(long, value_parser = parsed::<Score>)]
        score: Score,
    },
    /// Record that a team did not turn up; the rules give the score
    #[command(after_help = "Example:\n  tracker match forfeit 7 --by away")]
    Forfeit {
        /// The match, from `match list`
        id: MatchId,
        /// Who was absent: home, away, both, or the team's name
        #[arg(long, value_name = "home|away|both", value_parser = parsed::<Name>)]
        by: Name,
    },
    /// Settle a knockout tie off the pitch: a coin toss, a disqualification, a higher seed
    #[command(
        after_help = "Example:\n  tracker match decide 7 --winner Lions --reason \"coin toss\""
    )]
    Decide {
        /// Any match of the tie, from `match list`
        id: MatchId,
        /// The team that goes through, whatever the score
        #[arg(long, value_name = "TEAM", required_unless_present = "clear", value_parser = parsed::<Name>)]
        winner: Option<Name>,
        /// Why; it is printed beside the match
        #[arg(long, value_name = "TEXT", required_unless_present = "clear", value_parser = parsed::<Name>)]
        reason: Option<Name>,
        /// Take the decision back
        #[arg(long, conflicts_with_all = ["winner", "reason"])]
        clear: bool,
    },
    /// Stop a match, which then counts in no table
    #[command(after_help = "Example:\n  tracker match abandon 7")]
    Abandon {
        /// The match, from `match list`
        id: MatchId,
    },
    /// Correct a match
    #[command(after_help = "Example:\n  tracker match edit 7 --status postponed --date 2026-06-20")]
    Edit {
        /// The match, from `match list`
        id: MatchId,
        #[command(flatten)]
        facts: Facts,
    },
    /// Remove a match with its events; the fans follow
    #[command(after_help = "Example:\n  tracker match remove 7")]
    Remove {
        /// The match, from `match list`
        id: MatchId,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
}

#[derive(Args)]
pub struct Ending {
    /// The score, home team first and without any shoot-out: 2-1
    #[arg(long, value_parser = parsed::<Score>)]
    score: Option<Score>,
    /// The shoot-out, home team first: 4-2
    #[arg(long, value_name = "SCORE", value_parser = parsed::<Score>)]
    shootout: Option<Score>,
    /// It had no shoot-out
    #[arg(long, conflicts_with = "shootout")]
    no_shootout: bool,
    /// It went to extra time
    #[arg(long)]
    extra_time: bool,
    /// It did not go to extra time
    #[arg(long, conflicts_with = "extra_time")]
    no_extra_time: bool,
}

impl From<Ending> for MatchEdit {
    fn from(ending: Ending) -> Self {
        Self {
            score: ending.score,
            shootout: (ending.no_shootout || ending.shootout.is_some()).then_some(ending.shootout),
            extra_time: switch(ending.extra_time, ending.no_extra_time),
            ..Self::default()
        }
    }
}

#[derive(Args)]
pub struct Facts {
    /// The day, with or without a time: 2026-06-13
    #[arg(long, value_parser = parsed::<When>)]
    date: Option<When>,
    /// The kick-off: 09:30
    #[arg(long, value_parser = parsed::<KickOff>)]
    time: Option<KickOff>,
    /// Where it is played
    #[arg(long, value_parser = parsed::<Name>)]
    pitch: Option<Name>,
    /// Whose ground that is
    #[arg(long, value_name = "home|away|neutral", value_parser = parsed::<Ground>)]
    ground: Option<Ground>,
    /// Its matchday
    #[arg(long, value_name = "N")]
    round: Option<u16>,
    /// Which match of its tie it is, where the results do not tell
    #[arg(long, value_name = "1|2|replay", value_parser = parsed::<Leg>)]
    leg: Option<Leg>,
    #[command(flatten)]
    phase: PhaseArgs,
    /// table, playoff or knockout, where the stage's name does not tell
    #[arg(long, value_parser = parsed::<MatchKind>)]
    kind: Option<MatchKind>,
    /// It is a friendly, which counts in no table, tie, scorers' list or ban
    #[arg(long)]
    friendly: bool,
    /// It counts, whatever its stage is called
    #[arg(long, conflicts_with = "friendly")]
    no_friendly: bool,
    /// scheduled, in-play, finished, awarded, postponed, cancelled or abandoned
    #[arg(long, value_parser = parsed::<Status>)]
    status: Option<Status>,
    /// The kinds of event that are complete for it: goals,cards,saves
    #[arg(long, value_name = "KINDS", value_parser = parsed::<Records>)]
    records: Option<Records>,
    #[command(flatten)]
    ending: Ending,
}

impl From<Facts> for MatchEdit {
    fn from(facts: Facts) -> Self {
        let Facts {
            date,
            time,
            pitch,
            ground,
            round,
            leg,
            phase,
            kind,
            status,
            records,
            ending,
            ..
        } = facts;
        Self {
            listing: Listing {
                number: None,
                round,
                leg,
                kick_off: time.or(date.and_then(|when| when.time)),
                pitch,
                ground,
            },
            date: date.map(|when| when.date),
            stage: phase.stage,
            group: phase.group,
            kind,
            friendly: switch(facts.friendly, facts.no_friendly),
            status,
            records,
            ..ending.into()
        }
    }
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let ending_as = |status, edit| MatchEdit { status: Some(status), ..edit };
        match self {
            Self::Add { home, away, facts, target, new } => {
                let (target, edit) = (target.name(), facts.into());
                let added = context.run(Access::Create, |app| {
                    matches::add(app, target.as_deref(), [home, away], &edit, new.into())
                })?;
                context.out.one(&added, || Page::saying(format!("Added match {}", summary(&added))))
            }
            Self::Finish { id, ending } => {
                edit(context, id, ending_as(Status::Finished, ending.into()))
            }
            Self::Award { id, score } => edit(
                context,
                id,
                ending_as(
                    Status::Awarded,
                    MatchEdit { score: Some(score), ..MatchEdit::default() },
                ),
            ),
            Self::Forfeit { id, by } => {
                let view = context.run(Access::Change, |app| matches::forfeit(app, id, &by))?;
                context.out.one(&view, || Page::saying(format!("Match {}", summary(&view))))
            }
            Self::Decide { id, winner, reason, .. } => {
                let view = context
                    .run(Access::Change, |app| matches::decide(app, id, winner.zip(reason)))?;
                context.out.one(&view, || Page::saying(format!("Match {}", summary(&view))))
            }
            Self::Abandon { id } => {
                edit(context, id, ending_as(Status::Abandoned, MatchEdit::default()))
            }
            Self::Edit { id, facts } => edit(context, id, facts.into()),
            Self::Remove { id, yes } => remove(context, id, yes),
        }
    }
}

fn edit(context: &mut Context, id: MatchId, edit: MatchEdit) -> Result<()> {
    let edited = context.run(Access::Change, |app| matches::edit(app, id, &edit))?;
    context.out.one(&edited, || Page::saying(format!("Match {}", summary(&edited))))
}

fn remove(context: &mut Context, id: MatchId, yes: bool) -> Result<()> {
    let game = context.run(Access::Report, |app| matches::get(app, id))?.game;
    if !yes && (game.score.is_some() || !game.events.is_empty()) {
        context.out.confirm(
            "remove",
            &format!(
                "match {id}, {}, with {}",
                game.scoreline(),
                count(game.events.len(), "event")
            ),
        )?;
    }
    let removed = context.run(Access::Change, |app| matches::remove(app, id))?;
    let fans = (removed.fans_changed > 0)
        .then(|| format!("{} moved.", count(removed.fans_changed, "fan")));
    context.out.one(&removed, || {
        Page::saying(format!("Removed match {}", summary(&removed.view))).lines(fans)
    })
}
