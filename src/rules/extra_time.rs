//! A match that must have a winner, with its extra time cut short or left out.

use super::{Assume, ExtraTime, Rules, Scored, Span};
use crate::model::{Event, Match, Name, Score, Sides, TournamentInfo};
use crate::notice::{Gaps, Missing, Unit};

impl Rules {
    /// The extra time that a tournament has under these rules: its own, unless they name another kind.
    pub fn extra_time_in(&self, info: &TournamentInfo) -> ExtraTime {
        let had_golden_goal = info.regulations().is_some_and(|era| era.golden_goal);
        let own = if had_golden_goal { ExtraTime::GoldenGoal } else { ExtraTime::Full };
        self.terms.knockout.extra_time.unwrap_or(own)
    }

    pub(super) fn score_decider(
        &self,
        game: &Match,
        assume: Assume,
        gaps: &mut Gaps,
    ) -> Option<Scored> {
        let kind = self.terms.knockout.extra_time.filter(|_| game.went_to_extra_time());
        let cut_short = match kind {
            None | Some(ExtraTime::Full) => {
                return self.score_as_played(game, Span::Decider, assume, gaps);
            }
            Some(ExtraTime::None) => self.score_as_played(game, Span::Regulation, assume, gaps),
            Some(ExtraTime::GoldenGoal) => self.score_to_golden_goal(game, assume, gaps),
        };
        cut_short.or_else(|| {
            let goals = game.result()?;
            for _ in 0..goals.home + goals.away {
                gaps.add(&Name::known("extra time"), Missing::Time, Unit::Goal, || game.pairing());
            }
            self.score_as_played(game, Span::Decider, assume, gaps)
        })
    }

    /// Up to the first goal of extra time that counts. `None` if the record does not tell which.
    fn score_to_golden_goal(
        &self,
        game: &Match,
        assume: Assume,
        gaps: &mut Gaps,
    ) -> Option<Scored> {
        let (early, full) = (game.regulation_score()?, game.result()?);
        let at_90 =
            self.score_as_played(game, Span::Regulation, assume, &mut Gaps::default())?.goals;
        let is_late =
            |event: &Event| event.time.is_some_and(|time| time.in_extra_time(game.halves));
        let late_goals: Vec<&Event> =
            game.events.iter().filter(|event| event.is_goal() && is_late(event)).collect();
        let in_extra_time = Sides::each(|side| full[side].saturating_sub(early[side]));
        let mut until = Match { score: Some(early), score_at_90: Some(early), ..game.clone() };
        until.events.retain(|event| !is_late(event));
        if late_goals.len() < usize::from(in_extra_time.home + in_extra_time.away) {
            // Untimed, but if only one side scored then the first was theirs.
            let scorer = in_extra_time.leader().filter(|&side| in_extra_time[side.other()] == 0)?;
            until.score = Some(early + Score::each(|side| (side == scorer).into()));
            return self.score_as_played(&until, Span::Decider, assume, gaps);
        }
        for goal in late_goals {
            until.score.get_or_insert_default()[goal.side] += 1;
            until.events.push(goal.clone());
            if self.score_as_played(&until, Span::Decider, assume, &mut Gaps::default())?.goals
                != at_90
            {
                break;
            }
        }
        self.score_as_played(&until, Span::Decider, assume, gaps)
    }
}
