//! Oddities, faults and an import's conflicts in words.

use super::display_names::DisplayNames;
use crate::import::conflict::{Conflict, Fact, KeptEdit};
use crate::model::Match;
use crate::model::MatchId;
use crate::notice::{Fault, Oddity};
use crate::text::prose::{and_list, first_few};

pub fn oddity(oddity: &Oddity, display_names: &DisplayNames) -> String {
    // A page shows no ids.
    let called = |id: &MatchId, words: &str| {
        if display_names.is_for_readers() { words.to_owned() } else { format!("match {id}") }
    };
    match oddity {
        Oddity::SlotContradicted { game, played_by, due } => {
            format!(
                "{} was played by {played_by}, but the results now give that place to {due}",
                called(game, "a later match")
            )
        }
        Oddity::PlaysOnUnqualified { team } => {
            format!(
                "{team} play on although their table has them out, so the real rules may differ"
            )
        }
        Oddity::PlaysOnRuledOut { game, team } => {
            format!(
                "{team} are in {}, but their earlier tie was decided against them",
                called(game, "a later match")
            )
        }
        Oddity::AwaitsLots { teams } => {
            format!("{} are level, and a later match waits for them to be split", and_list(teams))
        }
        Oddity::UnknownFeeder { game, placeholder } => {
            format!(
                "match {game} waits for \"{placeholder}\", which names no earlier group or knockout match"
            )
        }
        Oddity::DeadSlot { game, placeholder } => {
            format!("match {game} waits for \"{placeholder}\", a slot that no result can fill")
        }
        Oddity::TakenAsFriendlies { games } => match games.as_slice() {
            [game] => format!(
                "{} fits no stage, so it is a friendly and counts in no table or tie",
                called(game, "the match")
            ),
            all => format!(
                "matches {} fit no stage, so they are friendlies and count in no table or tie",
                first_few(all, 6)
            ),
        },
        Oddity::TableInPieces { pieces, teams: [one, other] } => format!(
            "the teams of one table fall into {pieces} sets that never meet, such as those of {one} and of {other}; if they are separate leagues or groups, give the file a column \"league\" or \"group\""
        ),
        Oddity::InTwoGroups { team, groups: [one, other] } => {
            format!("{team} play in both {one} and {other}")
        }
        Oddity::TwiceInRound { team, games: [one, other] } => {
            format!("{team} play twice in one round, in matches {one} and {other}")
        }
        Oddity::PlaysOnEliminated { team, out_in, game } => {
            let stage = out_in.as_deref().unwrap_or("an earlier stage");
            format!(
                "{team} are in {}, although the results put them out ({stage})",
                called(game, "a later match")
            )
        }
    }
}

pub fn fault(fault: &Fault) -> String {
    match fault {
        Fault::Corrupt(verdict) => verdict.clone(),
        Fault::DanglingRow { table, parent } => {
            format!("a row of {table} refers to a missing row of {parent}")
        }
        Fault::EventOfOutsider { event, game } => {
            format!("event {event} counts for a team that did not play in match {game}")
        }
        Fault::UnusableRules { tournament, cause } => format!("{tournament}: {cause}"),
        Fault::InNoStage { tournament, game } => {
            format!("{tournament}: match {game} is in none of its stages")
        }
        Fault::Odd { tournament, oddity: found } => {
            format!("{tournament}: {}", oddity(found, DisplayNames::TERMINAL))
        }
        Fault::StoredTwice { tournament, game, other } => {
            format!("{tournament}: matches {game} and {other} are one match, stored twice")
        }
        Fault::NoScore { tournament, game } => {
            format!("match {game} of {tournament}: it has no score")
        }
        Fault::GoalsDoNotFit { tournament, game, cause } => {
            format!("match {game} of {tournament}: {cause}")
        }
        Fault::WrongHappiness { fan, stored, replayed } => {
            format!("{fan} has happiness {stored}, but the replay gives {replayed}")
        }
    }
}

/// What became of a match, if its result or its date was replaced.
pub fn overwritten(before: &Match, after: &Match) -> Option<String> {
    let after_score = after.score.map(|score| score.swapped_if(after.teams != before.teams));
    let is_rescored = before.score.is_some() && before.score != after_score;
    let is_redated = before.score.is_some() && before.date.is_some() && before.date != after.date;
    let told = |game: &Match| match game.date.filter(|_| is_redated) {
        Some(date) => format!("{} on {date}", game.scoreline()),
        None => game.scoreline(),
    };
    (is_rescored || is_redated).then(|| format!("{} is now {}", told(before), told(after)))
}

/// `is_overruling` if the value that stands has come with this import.
pub fn conflict(conflict: &Conflict, is_overruling: bool) -> String {
    let stands = if is_overruling { "is now" } else { "stays" };
    match conflict {
        Conflict::Differs { fact, goal, kept, source, other } => {
            format!("{} {stands} {kept}; {} has {other}", name_of(*fact, goal), source.in_words())
        }
        Conflict::NoRoom { source, goal } => format!(
            "the {}'s {goal} was left out, as the score has no room for it",
            source.in_words()
        ),
        Conflict::PlacedByOwnGoal { source, goal } => format!(
            "the distance of {goal} is taken from the shot or the touch that made {}'s own goal",
            source.in_words()
        ),
        Conflict::Kept(yours) => format!("kept your {}", what_was_kept(yours)),
    }
}

fn name_of(fact: Fact, goal: &str) -> String {
    match fact {
        Fact::Date => "the date".into(),
        Fact::Score => "the score".into(),
        Fact::Shootout => "the shoot-out".into(),
        Fact::ShootoutWinner => "the shoot-out winner".into(),
        Fact::Scorer => "the scorer".into(),
        Fact::Minute => format!("the minute of {goal}"),
        Fact::OwnGoal => format!("\"own goal\" for {goal}"),
        Fact::Penalty => format!("\"penalty\" for {goal}"),
        Fact::Distance => format!("the distance of {goal}"),
        Fact::Zone => format!("the zone of {goal}"),
    }
}

fn what_was_kept(yours: &KeptEdit) -> String {
    match yours {
        KeptEdit::Date => "date".into(),
        KeptEdit::KickOff { imported } => format!("kick-off, where the import has {imported}"),
        KeptEdit::Pitch { imported } => format!("pitch, where the import has {imported}"),
        KeptEdit::Shootout => "shoot-out".into(),
        KeptEdit::Score { imported } => format!("score, where the import has {imported}"),
        KeptEdit::Goals { making, imported } => {
            format!("goals, which make it {making} where the import has {imported}")
        }
        KeptEdit::ScoreWithoutRoom { event } => format!("score, which has no room for {event}"),
        KeptEdit::Event { event } => format!("version of {event}"),
    }
}
