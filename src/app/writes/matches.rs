//! The `match` commands.

use clap::Args;

use super::args::{NewArg, switch};
use super::definition::{Write, register};
use super::done::Done;
use super::fan::fans_moved;
use super::match_change::{ChangeMatch, NewMatch, change};
use crate::app::arguments::{PhaseArgs, TargetArg, parsed};
use crate::app::record::match_edit::MatchEdit;
use crate::app::record::matches::{self, Removed};
use crate::app::sharing::Right;
use crate::app::{Access, App, Caller};
use crate::error::Result;
use crate::formats::dates::When;
use crate::model::{
    Ground, KickOff, Leg, Listing, MatchId, MatchKind, Name, Records, Score, Status,
};
use crate::notice::{Fact, deed};
use crate::present::csv;
use crate::present::matches::{MatchView, standing, summary};
use crate::present::page::{Page, or_blank};
use crate::text::prose::count;

register! {
    0 "match add" => Add,
    1 "match finish" => Finish,
    2 "match award" => Award,
    3 "match forfeit" => Forfeit,
    4 "match decide" => Decide,
    5 "match abandon" => Abandon,
    6 "match edit" => Edit,
    8 "match remove" => Remove,
}

/// Add a fixture, or with --score a result
#[derive(Args)]
#[command(after_help = "Examples:
  tracker match add Lions Tigers --group A --date 2026-06-13
  tracker match add Lions Bears --stage final --score 2-2 --shootout 4-2
  tracker match add Lions Parents --friendly
  tracker match add \"Winner A\" \"Runner-up B\" --stage semi-final")]
pub struct Add {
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
}

impl Write for Add {
    const RIGHT: Right = Right::Organise;
    type Outcome = MatchView;

    fn access(&self) -> Access {
        Access::Create
    }

    fn apply(self, app: &mut App) -> Result<Done<MatchView>> {
        let (tournament, teams) = (self.target.name(app), [self.home, self.away]);
        let (edit, new_names) = (self.facts.into(), self.new.into());
        NewMatch { tournament, teams, edit, new_names, takes_newcomers: true }.apply(app)
    }
}

/// Blow the final whistle
#[derive(Args)]
#[command(after_help = "Example:\n  tracker match finish 7 --shootout 4-2")]
pub struct Finish {
    /// The match, from `match list`
    id: MatchId,
    #[command(flatten)]
    ending: Ending,
}

impl Write for Finish {
    const RIGHT: Right = Right::Organise;
    type Outcome = MatchView;

    fn apply(self, app: &mut App) -> Result<Done<MatchView>> {
        let edit = MatchEdit { status: Some(Status::Finished), ..self.ending.into() };
        ChangeMatch { id: self.id, edit }.apply(app)
    }
}

/// Settle a match by decision; the score counts, and has no scorers
#[derive(Args)]
#[command(after_help = "Example:\n  tracker match award 7 --score 3-0")]
pub struct Award {
    /// The match, from `match list`
    id: MatchId,
    /// The awarded score, home team first
    #[arg(long, value_parser = parsed::<Score>)]
    score: Score,
}

impl Write for Award {
    const RIGHT: Right = Right::Organise;
    type Outcome = MatchView;

    fn apply(self, app: &mut App) -> Result<Done<MatchView>> {
        let edit = MatchEdit {
            status: Some(Status::Awarded),
            score: Some(self.score),
            ..MatchEdit::default()
        };
        ChangeMatch { id: self.id, edit }.apply(app)
    }
}

/// Record that a team did not turn up; the rules give the score
#[derive(Args)]
#[command(after_help = "Example:\n  tracker match forfeit 7 --by away")]
pub struct Forfeit {
    /// The match, from `match list`
    pub id: MatchId,
    /// Who was absent: home, away, both, or the team's name
    #[arg(long, value_name = "home|away|both", value_parser = parsed::<Name>)]
    pub by: Name,
}

impl Write for Forfeit {
    const RIGHT: Right = Right::Score;
    type Outcome = MatchView;

    fn apply(self, app: &mut App) -> Result<Done<MatchView>> {
        let done = change(app, self.id, |app| matches::forfeit(app, self.id, &self.by))?;
        let consequence = format!(
            "this would settle the match as {}, which can change who goes through",
            standing(&done.outcome.game)
        );
        Ok(done.asking(Some(consequence)))
    }
}

/// Settle a knockout tie off the pitch: a coin toss, a disqualification, a higher seed
#[derive(Args)]
#[command(after_help = "Example:\n  tracker match decide 7 --winner Lions --reason \"coin toss\"")]
pub struct Decide {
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
}

impl Write for Decide {
    const RIGHT: Right = Right::Organise;
    type Outcome = MatchView;

    fn apply(self, app: &mut App) -> Result<Done<MatchView>> {
        let before = matches::stored(app, self.id)?;
        let view = matches::decide(app, self.id, self.winner.zip(self.reason))?;
        let game = &view.game;
        let deed = match &game.decision {
            Some(decision) => {
                deed!("decided", "{game} was decided for {winner}: {reason}", game = Fact::pairing(game), winner = &game.teams[decision.winner], reason = &decision.reason; instead "clear the decision")
            }
            None => deed!(
                "cleared-decision",
                "took back the decision on {game}",
                game = Fact::pairing(game)
            ),
        };
        let [old, new] = [&before, game].map(|game| {
            game.decision.as_ref().map(|decision| {
                format!("for {} ({})", game.teams[decision.winner], decision.reason)
            })
        });
        Ok(Done::saying(deed, format!("Match {}", summary(&view)), view).replacing(
            "the decision",
            old,
            new,
        ))
    }
}

/// Stop a match, which then counts in no table
#[derive(Args)]
#[command(after_help = "Example:\n  tracker match abandon 7")]
pub struct Abandon {
    /// The match, from `match list`
    id: MatchId,
}

impl Write for Abandon {
    const RIGHT: Right = Right::Organise;
    type Outcome = MatchView;

    fn apply(self, app: &mut App) -> Result<Done<MatchView>> {
        let edit = MatchEdit { status: Some(Status::Abandoned), ..MatchEdit::default() };
        ChangeMatch { id: self.id, edit }.apply(app)
    }
}

/// Correct a match
#[derive(Args)]
#[command(after_help = "Example:\n  tracker match edit 7 --status postponed --date 2026-06-20")]
pub struct Edit {
    /// The match, from `match list`
    id: MatchId,
    #[command(flatten)]
    facts: Facts,
}

impl Write for Edit {
    const RIGHT: Right = Right::Organise;
    type Outcome = MatchView;

    fn apply(self, app: &mut App) -> Result<Done<MatchView>> {
        ChangeMatch { id: self.id, edit: self.facts.into() }.apply(app)
    }
}

/// Remove a match with its events; the fans follow
#[derive(Args)]
#[command(after_help = "Example:\n  tracker match remove 7")]
pub struct Remove {
    /// The match, from `match list`
    pub id: MatchId,
}

impl Write for Remove {
    const RIGHT: Right = Right::Organise;
    const ASKS_IN_TERMINAL: bool = true;
    type Outcome = Removed;

    fn apply(self, app: &mut App) -> Result<Done<Removed>> {
        let removed = matches::remove(app, self.id)?;
        let game = &removed.view.game;
        let deed = deed!("removed-match", "{game} was removed", game = Fact::scoreline(game); instead "add the match again");
        let events = (!game.events.is_empty())
            .then(|| format!(", with {}", count(game.events.len(), "event")));
        let loss = format!("match {}, {}{}", game.id, game.scoreline(), or_blank(events));
        // A tap is more easily a slip than a command is.
        let is_worth_asking =
            game.score.is_some() || !game.events.is_empty() || app.caller == Caller::Site;
        let page = Page::saying(format!("Removed match {}", summary(&removed.view)))
            .lines(fans_moved(app, removed.fans_changed));
        const RELEASED: &str = "id,tournament,date,home,away,home_goals,away_goals,status,stage,\
                                group,kind,extra_time,shootout,winner,round,leg,kick_off,pitch,\
                                neutral,home_slot,away_slot,decision,forfeit,fans_changed";
        let done = Done::new(deed, removed, |_| page).removing(is_worth_asking.then_some(loss));
        Ok(done.with_csv(|removed| csv::one_starting_with(RELEASED, removed)))
    }
}

#[derive(Args)]
pub struct Ending {
    /// The score, home team first and without any shoot-out: 2-1
    #[arg(long, value_parser = parsed::<Score>)]
    score: Option<Score>,
    /// The score at half time, home team first: 1-0
    #[arg(long, value_name = "SCORE", value_parser = parsed::<Score>)]
    half_time: Option<Score>,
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
            half_time: ending.half_time,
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
    /// Who referees it; none takes the referee off
    #[arg(long, value_name = "NAME", value_parser = parsed::<Name>)]
    referee: Option<Name>,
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
                round,
                leg,
                kick_off: time.or(date.and_then(|when| when.time)),
                pitch,
                ground,
                ..Listing::default()
            },
            referee: facts.referee.map(|name| Some(name).filter(|name| name.key() != "none")),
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
