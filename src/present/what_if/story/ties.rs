//! How a knockout tie would have ended.

use super::{Beat, SummaryWriter, Weight, teams, the_stage};
use crate::model::Side;
use crate::model::nations::in_sentence;
use crate::standings::{Decider, TieResult};
use crate::text::prose::and_list;

impl SummaryWriter<'_> {
    /// What a level tie lacks, where the record tells.
    fn never_played(&self, tie: &TieResult) -> &'static str {
        match self.tournament.matches.iter().find(|game| game.id == tie.decisive) {
            Some(game) if game.status.is_pending() => "",
            Some(game) if game.went_to_extra_time() => ", with no shoot-out played",
            Some(game) if game.extra_time == Some(false) => ", with no extra time played",
            _ => "",
        }
    }

    /// The score is new, so it stands apart from what is "still" so. `None` if nobody wins.
    pub(super) fn same_winner(&self, tie: &TieResult) -> Option<String> {
        let (names, (side, decider)) = (tie.teams.clone().zip()?, tie.winner?);
        let (winner, loser) = (teams([&names[side]]), teams([&names[side.other()]]));
        let (place, how) = (the_stage(self.tournament, tie.at.stage), how_it_is_won(tie)?);
        let link = match decider {
            Decider::Shootout | Decider::AwayGoals => "would have done so",
            _ => "the score would have been",
        };
        Some(format!("{winner} would still have beaten {loser} in {place}, and {link} {how}"))
    }

    pub(super) fn tie(&self, tie: &TieResult) -> Option<Beat> {
        let (names, goals, stage) = (tie.teams.clone().zip()?, tie.goals?, tie.at.stage);
        let place = the_stage(self.tournament, stage);
        let over = over_both_legs(tie);
        let (weight, clause) = match tie.winner {
            None => (
                Weight::Doubt,
                format!(
                    "{} would have been level at {goals}{over} in {place}{}",
                    and_list(names.both().map(|name| in_sentence(name))),
                    self.never_played(tie)
                ),
            ),
            Some((side, _)) => {
                let how = how_it_is_won(tie)?;
                (
                    Weight::Fate,
                    format!(
                        "{} would have beaten {} {how} in {place}",
                        teams([&names[side]]),
                        teams([&names[side.other()]])
                    ),
                )
            }
        };
        let weight =
            if self.tournament.shape.stages[stage].consolation { Weight::Aside } else { weight };
        Some(Beat { clause, weight, stage, teams: vec![names.home, names.away] })
    }
}

fn over_both_legs(tie: &TieResult) -> &'static str {
    if tie.aggregate.is_some() && !tie.in_replay { " on aggregate" } else { "" }
}

/// `on penalties`, or `3-2 after extra time` with the winner's goals first.
fn how_it_is_won(tie: &TieResult) -> Option<String> {
    let (side, decider) = tie.winner?;
    let (goals, over) = (tie.goals?.swapped_if(side == Side::Away), over_both_legs(tie));
    Some(match decider {
        Decider::Shootout => "on penalties".into(),
        Decider::AwayGoals => "on away goals".into(),
        Decider::ExtraTime => format!("{goals}{over} after extra time"),
        _ => format!("{goals}{over}"),
    })
}
