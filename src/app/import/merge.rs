//! Folding several sources' claims to one match into one. Precedence is fixed, so the order of
//! imports does not matter; a lower source only fills gaps.

use std::fmt::Display;

use super::likeness::{Pairing, names_agree};
use crate::formats::Format;
use crate::model::{Event, EventKind, Match, Position, Side, Status};

/// `claims` are best first, and there is at least one. Disagreements go to `conflicts`.
pub fn merge(claims: &[(Format, &Match)], conflicts: &mut Vec<String>) -> Match {
    let mut game = claims[0].1.clone();
    let aligned: Vec<(Format, Match)> =
        claims.iter().map(|&(format, claim)| (format, facing(&game, claim))).collect();
    for (format, other) in &aligned[1..] {
        let mut lower = Lower { format: *format, conflicts };
        lower.fill_result(&mut game, other);
        Side::BOTH.into_iter().for_each(|side| lower.fill_goals(&mut game, other, side));
    }

    // Cards and saves have no score to count them by, so one source's list is taken whole.
    for kinds in [EventKind::CARDS, &[EventKind::PenaltySave]] {
        let of_kind = |event: &Event| kinds.contains(&event.kind);
        let mut offers = aligned.iter().filter(|(_, claim)| {
            claim.records.covers(kinds[0]) || claim.events.iter().any(of_kind)
        });
        let is_saves = kinds[0] == EventKind::PenaltySave;
        if let Some((format, first)) = offers.next() {
            let outranks =
                |other: Format| is_saves && other == Format::StatsBomb && other != *format;
            let statsbomb = offers.find(|(other, _)| outranks(*other)).map(|(_, claim)| claim);
            let best = statsbomb.unwrap_or(first);
            game.events.retain(|event| !of_kind(event));
            let listed = best.events.iter().filter(|event| of_kind(event));
            game.events.extend(listed.map(|event| match statsbomb {
                Some(_) => named_as_in(first, event),
                None => event.clone(),
            }));
            *(if is_saves { &mut game.records.saves } else { &mut game.records.cards }) =
                best.records.covers(kinds[0]);
        }
    }
    game.sort_events();
    game
}

/// The event under the name that `claim` has for its player, since StatsBomb's long names would
/// make second players.
fn named_as_in(claim: &Match, event: &Event) -> Event {
    let same = claim.events.iter().find(|other| {
        (other.kind, other.side) == (event.kind, event.side)
            && names_agree(other, event) == Some(true)
    });
    Event { player: same.unwrap_or(event).player.clone(), ..event.clone() }
}

/// `other` with the same team at home as `game`.
pub fn facing(game: &Match, other: &Match) -> Match {
    let mut other = other.clone();
    if other.teams.home != game.teams.home {
        other.swap_sides();
    }
    other
}

/// A source of lower precedence than all that went before.
struct Lower<'a> {
    format: Format,
    conflicts: &'a mut Vec<String>,
}

impl Lower<'_> {
    fn disagree(&mut self, what: impl Display, kept: impl Display, other: impl Display) {
        self.conflicts.push(format!("{what} stays {kept}; {} has {other}", self.format.in_words()));
    }

    fn fill<T: Copy + PartialEq + Display>(
        &mut self,
        what: impl Display,
        kept: &mut Option<T>,
        other: Option<T>,
    ) {
        match (*kept, other) {
            (Some(kept), Some(other)) if kept != other => self.disagree(what, kept, other),
            _ => *kept = kept.or(other),
        }
    }

    fn fill_result(&mut self, game: &mut Match, other: &Match) {
        self.fill("the date", &mut game.date, other.date);
        let knowledge = |game: &Match| (!game.phase.is_unplaced(), game.phase.stage.is_some());
        if knowledge(other) > knowledge(game) && self.format != Format::GoalsTable {
            game.phase = other.phase.clone();
        }
        // Sources name grounds and keep time in their own ways, which is no disagreement.
        game.listing = std::mem::take(&mut game.listing).or(&other.listing);
        game.decision = game.decision.take().or_else(|| other.decision.clone());
        for side in Side::BOTH.into_iter().filter(|&side| other.placeholders[side].is_none()) {
            game.placeholders[side].take_if(|_| !other.has_begun());
        }
        if game.score.is_none() && (other.score.is_some() || game.status == Status::Scheduled) {
            game.status = other.status;
        }
        self.fill("the score", &mut game.score, other.score);
        game.extra_time = game.extra_time.or(other.extra_time);
        game.score_at_90 = game.score_at_90.or(other.score_at_90);
        match (&mut game.shootout, other.shootout) {
            (Some(kept), Some(other)) if kept.winner == other.winner => {
                self.fill("the shoot-out", &mut kept.kicks, other.kicks)
            }
            (Some(kept), Some(other)) => self.disagree(
                "the shoot-out winner",
                &game.teams[kept.winner],
                &game.teams[other.winner],
            ),
            (kept, other) => *kept = kept.or(other),
        }
    }

    fn fill_goals(&mut self, game: &mut Match, other: &Match, side: Side) {
        let places: Vec<usize> = (0..game.events.len())
            .filter(|&at| game.events[at].is_goal() && game.events[at].side == side)
            .collect();
        let (known, new): (Vec<&Event>, Vec<&Event>) =
            (game.goals(side).collect(), other.goals(side).collect());
        let total = game
            .score
            .filter(|_| game.status != Status::Awarded)
            .map_or(usize::MAX, |score| score[side].into());
        let mut room = total.saturating_sub(known.len());

        let mut pairing = Pairing::new(&known, &new);
        // A table that is filling in details may list its goals in any order, and not all of them.
        if room == 0 && self.format != Format::GoalsTable {
            pairing.by_order();
        }
        pairing.by_likeness(0, |_, likeness| likeness.is_close());
        pairing.by_likeness(room, |_, likeness| new.len() >= total || likeness.is_plausible());
        for (goal, partner) in new.iter().zip(pairing.partners.clone()) {
            match partner {
                Some(index) => self.fill_goal(&mut game.events[places[index]], goal),
                None if room > 0 => {
                    room -= 1;
                    game.events.push((*goal).clone());
                }
                None => {
                    let (source, goal) = (self.format.in_words(), goal.label());
                    self.conflicts.push(format!(
                        "the {source}'s {goal} was left out, as the score has no room for it"
                    ));
                }
            }
        }
        game.sort_events();
    }

    fn fill_goal(&mut self, goal: &mut Event, other: &Event) {
        let label = goal.label();
        let same_player = names_agree(goal, other);
        match (goal.time, other.time) {
            (Some(kept), Some(time)) if kept.range().overlap(time.range()).is_some() => {
                goal.time = Some(kept.max(time))
            }
            _ => self.fill(format_args!("the minute of {label}"), &mut goal.time, other.time),
        }
        if let (Some(false), Some(name)) = (same_player, other.player_name()) {
            self.disagree("the scorer", &label, name);
        } else if goal.position.is_none_or(|position| position == Position::Outfield)
            && other.position.is_some()
        {
            goal.position = other.position;
        }
        if goal.player.is_none() {
            goal.player.clone_from(&other.player);
        }
        self.fill(format_args!("\"own goal\" for {label}"), &mut goal.own_goal, other.own_goal);
        self.fill(format_args!("\"penalty\" for {label}"), &mut goal.penalty, other.penalty);
        if self.format == Format::StatsBomb {
            (goal.distance, goal.zone) =
                (other.distance.or(goal.distance), other.zone.or(goal.zone));
        }
        self.fill(format_args!("the distance of {label}"), &mut goal.distance, other.distance);
        self.fill(format_args!("the zone of {label}"), &mut goal.zone, other.zone);
        goal.note = goal.note.take().or_else(|| other.note.clone());
    }
}
