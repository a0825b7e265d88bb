//! Who wins each knockout tie under a rule set. No match is ever invented.

use super::{Stage, stages};
use crate::model::{Match, MatchKind, Name, Side, Sides, Status, Tournament, keywords};
use crate::rules::{Assume, Gaps, Missing, Rules, Span};

keywords! {
    Decider, "decider" {
        NormalTime = "normal_time",
        ExtraTime = "extra_time",
        Shootout = "shootout",
    }
}

/// Two teams' meeting in a knockout stage, with any replays.
#[derive(Clone, Debug)]
pub struct Tie<'a> {
    pub stage: Option<Name>,
    pub matches: Vec<&'a Match>,
    /// The match that settled it, or else the last one played.
    pub decisive: &'a Match,
    /// The score of that match where it stopped under these rules.
    pub goals: Option<Sides<i64>>,
    pub winner: Option<(&'a Name, Decider)>,
}

impl Tie<'_> {
    pub fn winner_name(&self) -> Option<&Name> {
        self.winner.map(|(name, _)| name)
    }
}

/// Every knockout tie, stage by stage.
pub fn ties<'a>(
    tournament: &'a Tournament,
    rules: &Rules,
    assume: Assume,
    gaps: &mut Gaps,
) -> Vec<Tie<'a>> {
    ties_of(&stages(tournament), rules, assume, gaps)
}

pub(super) fn ties_of<'a>(
    stages: &[Stage<'a>],
    rules: &Rules,
    assume: Assume,
    gaps: &mut Gaps,
) -> Vec<Tie<'a>> {
    let mut ties = Vec::new();
    for stage in stages.iter().filter(|stage| stage.kind == MatchKind::Knockout) {
        let mut in_order = stage.matches.clone();
        in_order.sort_by_key(|game| (game.date, game.id));
        let mut meetings: Vec<Vec<&Match>> = Vec::new();
        for game in in_order {
            // Only a match without a winner is replayed; a second leg stands as its own tie.
            let is_replay_of = |earlier: &&mut Vec<&Match>| {
                earlier.iter().all(|first| {
                    first.teams.unordered() == game.teams.unordered() && first.winner().is_none()
                })
            };
            match meetings.iter_mut().find(is_replay_of) {
                Some(earlier) => earlier.push(game),
                None => meetings.push(vec![game]),
            }
        }
        for matches in meetings {
            let (stage, decisive) = (stage.name.clone(), matches[0]);
            let mut tie = Tie { stage, decisive, matches: vec![], goals: None, winner: None };
            for &game in &matches {
                let Some((goals, winner)) = play(game, rules, assume, gaps) else { continue };
                (tie.decisive, tie.goals) = (game, Some(goals));
                let winner = winner.filter(|_| game.status != Status::InPlay);
                tie.winner = winner.map(|(side, decider)| (&game.teams[side], decider));
                if tie.winner.is_some() {
                    break;
                }
            }
            ties.push(Tie { matches, ..tie });
        }
    }
    ties
}

type Played = (Sides<i64>, Option<(Side, Decider)>);

/// The first 90 minutes; then extra time and the shoot-out, if they were really played.
fn play(game: &Match, rules: &Rules, assume: Assume, gaps: &mut Gaps) -> Option<Played> {
    let extra_time = game.went_to_extra_time();
    // Extra time after a lead at 90 means an aggregate score was in play, which is not known here.
    let was_level = game.regulation_score().is_some_and(|score| score.leader().is_none());
    if extra_time && was_level {
        let mut early_gaps = gaps.clone();
        let early = rules.score(game, Span::Regulation, assume, &mut early_gaps)?.goals;
        if let Some(leader) = early.leader() {
            *gaps = early_gaps;
            return Some((early, Some((leader, Decider::NormalTime))));
        }
    }
    let scored = rules.score(game, Span::Decider, assume, gaps)?;
    // Without the score at 90 minutes, a changed goal may or may not have ended it there.
    if let (None, Some(firing)) = (game.regulation_score(), scored.firings.first()) {
        let unlisted = game.unlisted_goals();
        let untimed = game.events.iter().filter(|event| event.is_goal() && event.time.is_none());
        for _ in 0..untimed.count() + usize::from(unlisted.home + unlisted.away) {
            gaps.add(&firing.rule, Missing::Time, "goal", || game.pairing());
        }
    }
    let goals = scored.goals;
    let in_play = if extra_time { Decider::ExtraTime } else { Decider::NormalTime };
    let on_penalties = game.shootout.map(|shootout| (shootout.winner, Decider::Shootout));
    Some((goals, goals.leader().map(|leader| (leader, in_play)).or(on_penalties)))
}
