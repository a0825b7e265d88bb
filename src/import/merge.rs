//! Folding several sources' claims to one match into one. Precedence is fixed, so the order of
//! imports does not matter; a lower source only fills gaps.

use std::fmt::Display;

use super::conflict::{Conflict, Fact};
use super::likeness::{Pairing, names_agree};
use crate::formats::Format;
use crate::model::{Event, EventKind, Match, Player, Position, Side, Status};
use crate::text::spelling::has_words;

/// `claims` are best first, and there is at least one. Disagreements go to `conflicts`.
pub fn merge(claims: &[(Format, &Match)], conflicts: &mut Vec<Conflict>) -> Match {
    let mut game = claims[0].1.clone();
    drop_spare_places(claims[0].0, &mut game);
    let aligned: Vec<(Format, Match)> =
        claims.iter().map(|&(format, claim)| (format, facing(&game, claim))).collect();
    for (format, other) in &aligned[1..] {
        let mut lower = LowerRankedSource { format: *format, goal: String::new(), conflicts };
        lower.fill_result(&mut game, other);
        Side::BOTH.into_iter().for_each(|side| lower.fill_goals(&mut game, other, side));
    }

    // Cards and saves have no score to count them by, so one source's list is taken whole.
    take_cards(&mut game, &aligned);
    take_saves(&mut game, &aligned);
    game.sort_events();
    game
}

/// StatsBomb places an own goal only in case a better source credits it to an attacker.
fn has_spare_place(format: Format, goal: &Event) -> bool {
    format == Format::StatsBomb && goal.is_own_goal() && goal.zone.is_some()
}

/// Whether the claim says more than a match that has no other source shows.
pub fn has_spare_places(format: Format, claim: &Match) -> bool {
    claim.events.iter().any(|goal| has_spare_place(format, goal))
}

pub fn drop_spare_places(format: Format, game: &mut Match) {
    game.events.iter_mut().for_each(|goal| drop_spare_place(format, goal));
}

fn drop_spare_place(format: Format, goal: &mut Event) {
    if has_spare_place(format, goal) {
        (goal.distance, goal.zone) = (None, None);
    }
}

/// Whether the claim lists such events, or vouches that there were none.
fn knows_of(claim: &Match, kinds: &[EventKind]) -> bool {
    claim.records.covers(kinds[0]) || claim.events.iter().any(|event| kinds.contains(&event.kind))
}

fn take_cards(game: &mut Match, claims: &[(Format, Match)]) {
    let is_card = |event: &Event| EventKind::CARDS.contains(&event.kind);
    let Some((_, best)) = claims.iter().find(|(_, claim)| knows_of(claim, EventKind::CARDS)) else {
        return;
    };
    game.events.retain(|event| !is_card(event));
    game.events.extend(best.events.iter().filter(|event| is_card(event)).cloned());
    game.records.cards = best.records.cards;
}

/// StatsBomb's saves come before those of any other source, as it records every shot.
fn take_saves(game: &mut Match, claims: &[(Format, Match)]) {
    let is_save = |event: &Event| event.kind == EventKind::PenaltySave;
    let offers = || claims.iter().filter(|(_, claim)| knows_of(claim, &[EventKind::PenaltySave]));
    let Some((first_format, first)) = offers().next() else { return };
    let (format, best) = match offers().find(|(format, _)| *format == Format::StatsBomb) {
        Some((format, statsbomb)) => (format, statsbomb),
        None => (first_format, first),
    };
    game.events.retain(|event| !is_save(event));
    for save in best.events.iter().filter(|event| is_save(event)) {
        game.events.push(if format == first_format {
            save.clone()
        } else {
            named_as_in(first, save)
        });
    }
    game.records.saves = best.records.saves;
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
struct LowerRankedSource<'a> {
    format: Format,
    /// The label of the goal that is being filled in, if any.
    goal: String,
    conflicts: &'a mut Vec<Conflict>,
}

impl LowerRankedSource<'_> {
    fn disagree(&mut self, fact: Fact, kept: impl Display, other: impl Display) {
        let (goal, kept, other) = (self.goal.clone(), kept.to_string(), other.to_string());
        self.conflicts.push(Conflict::Differs { fact, goal, kept, source: self.format, other });
    }

    fn fill<T: Copy + PartialEq + Display>(
        &mut self,
        fact: Fact,
        kept: &mut Option<T>,
        other: Option<T>,
    ) {
        match (*kept, other) {
            (Some(kept), Some(other)) if kept != other => self.disagree(fact, kept, other),
            _ => *kept = kept.or(other),
        }
    }

    fn fill_result(&mut self, game: &mut Match, other: &Match) {
        // A match that was put off has the date on which it was played.
        if game.status == Status::Postponed && other.has_begun() {
            game.date = other.date.or(game.date);
        } else if other.status != Status::Postponed || !game.has_begun() {
            self.fill(Fact::Date, &mut game.date, other.date);
        }
        let knowledge = |game: &Match| (!game.phase.is_unplaced(), game.phase.stage.is_some());
        if knowledge(other) > knowledge(game) && self.format != Format::GoalsTable {
            game.phase = other.phase.clone();
        }
        game.friendly = game.friendly.or(other.friendly);
        // Sources name grounds and keep time in their own ways, which is no disagreement.
        let own_offset = game.listing.utc_offset;
        game.listing = std::mem::take(&mut game.listing).or(&other.listing);
        if game.listing.kick_off != other.listing.kick_off {
            // The other source's offset is that of another clock.
            game.listing.utc_offset = own_offset;
        }
        game.decision = game.decision.take().or_else(|| other.decision.clone());
        for side in Side::BOTH.into_iter().filter(|&side| other.placeholders[side].is_none()) {
            game.placeholders[side].take_if(|_| !other.has_begun());
        }
        if game.score.is_none() && (other.score.is_some() || game.status == Status::Scheduled) {
            (game.status, game.forfeit) = (other.status, other.forfeit);
        }
        self.fill(Fact::Score, &mut game.score, other.score);
        game.extra_time = game.extra_time.or(other.extra_time);
        game.score_at_90 = game.score_at_90.or(other.score_at_90);
        game.score_at_half_time = game.score_at_half_time.or(other.score_at_half_time);
        match (&mut game.shootout, other.shootout) {
            (Some(kept), Some(other)) if kept.winner == other.winner => {
                self.fill(Fact::Shootout, &mut kept.kicks, other.kicks)
            }
            (Some(kept), Some(other)) => self.disagree(
                Fact::ShootoutWinner,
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
                    let mut goal = (*goal).clone();
                    drop_spare_place(self.format, &mut goal);
                    game.events.push(goal);
                }
                None => self
                    .conflicts
                    .push(Conflict::NoRoom { source: self.format, goal: goal.label() }),
            }
        }
        game.sort_events();
    }

    fn fill_goal(&mut self, goal: &mut Event, other: &Event) {
        self.goal = goal.label();
        let same_player = names_agree(goal, other);
        match (goal.time, other.time) {
            (Some(kept), Some(time)) if kept.range().overlap(time.range()).is_some() => {
                goal.time = Some(kept.max(time))
            }
            _ => self.fill(Fact::Minute, &mut goal.time, other.time),
        }
        if let (Some(false), Some(name)) = (same_player, other.player_name()) {
            self.disagree(Fact::Scorer, self.goal.clone(), name);
        }
        self.fill(Fact::OwnGoal, &mut goal.own_goal, other.own_goal);
        goal.note = goal.note.take().or_else(|| other.note.clone());
        if other.own_goal.is_some() && goal.own_goal != other.own_goal {
            return self.fill_disputed_goal(goal, other);
        }
        if same_player != Some(false)
            && goal.position.is_none_or(|position| position == Position::Outfield)
            && other.position.is_some()
        {
            goal.position = other.position;
        }
        // openfootball often has only "Kane", and the internationals then know him as "Harry Kane".
        let is_fuller = |(short, full): (&Player, &Player)| {
            short.source_id.is_none()
                && full.name.key() != short.name.key()
                && has_words(&full.name.key(), &short.name.key())
        };
        let names = goal.player.as_ref().zip(other.player.as_ref());
        if goal.player.is_none()
            || self.format == Format::International && names.is_some_and(is_fuller)
        {
            goal.player.clone_from(&other.player);
        }
        self.fill(Fact::Penalty, &mut goal.penalty, other.penalty);
        if has_spare_place(self.format, other) {
            return;
        } else if self.format == Format::StatsBomb {
            (goal.distance, goal.zone) =
                (other.distance.or(goal.distance), other.zone.or(goal.zone));
        }
        self.fill(Fact::Distance, &mut goal.distance, other.distance);
        self.fill(Fact::Zone, &mut goal.zone, other.zone);
    }

    /// One source has an own goal where the other credits an attacker, so the lower one's player is
    /// of the wrong team. An attacker's goal takes its place, which rules about distance need.
    fn fill_disputed_goal(&mut self, goal: &mut Event, other: &Event) {
        // An own goal is never a penalty, so only that answer fits both versions.
        goal.penalty = goal.penalty.or(other.penalty.and(Some(false)));
        if goal.is_own_goal() || goal.is_penalty() || goal.distance.is_some() {
            return;
        }
        if other.distance.is_some() && goal.zone.is_none_or(|zone| Some(zone) == other.zone) {
            (goal.distance, goal.zone) = (other.distance, other.zone);
            let (source, goal) = (self.format, self.goal.clone());
            self.conflicts.push(Conflict::PlacedByOwnGoal { source, goal });
        }
    }
}
