//! Laying what the sources now say under what the user did: a three-way merge.
//!
//! The baseline is the match as the sources had it before. Wherever the stored match differs
//! from it, the user made it so, and that stays.

use super::conflict::{Conflict, Yours};
use super::likeness::{Pairing, names_agree};
use crate::model::{Event, EventId, EventKind, Listing, Match, Score, Side, Sides, Status};

pub struct Reconciler<'a> {
    pub last_event: &'a mut EventId,
    pub conflicts: &'a mut Vec<Conflict>,
}

/// Takes the sources' value unless the user changed this one. True if the user's was kept.
fn take<T: Clone + PartialEq>(base: &mut T, stored: &mut T, sources: &T) -> bool {
    if base == stored {
        base.clone_from(sources);
        stored.clone_from(sources);
    }
    stored != sources
}

fn take_listing(base: &mut Listing, stored: &mut Listing, sources: &Listing) {
    take(&mut base.number, &mut stored.number, &sources.number);
    take(&mut base.round, &mut stored.round, &sources.round);
    take(&mut base.leg, &mut stored.leg, &sources.leg);
    take(&mut base.kick_off, &mut stored.kick_off, &sources.kick_off);
    take(&mut base.pitch, &mut stored.pitch, &sources.pitch);
    take(&mut base.ground, &mut stored.ground, &sources.ground);
}

/// One event as the baseline has it and as it is stored. Either may lack it.
struct Slot {
    base: Option<Event>,
    stored: Option<Event>,
}

impl Reconciler<'_> {
    /// Updates `base` and `stored`. All three have the same team at home.
    pub fn reconcile(&mut self, base: &mut Match, stored: &mut Match, mut sources: Match) {
        // A goals table states no score: its goals are the score, unless something else says more.
        let open_score = sources.score.is_none() && sources.listed_goals() != Sides::default();
        if open_score {
            (sources.status, sources.score) = (Status::Finished, Some(sources.listed_goals()));
        }
        // The result of a match that the user put off is news, and no contradiction.
        if stored.status == Status::Postponed && base.score.is_none() && sources.score.is_some() {
            (base.status, base.date) = (stored.status, stored.date);
            sources.date = sources.date.or(stored.date);
        }
        if take(&mut base.date, &mut stored.date, &sources.date) && sources.date.is_some() {
            self.kept(Yours::Date);
        }
        // Most files say nothing of friendlies. What their stage has shown stands until that changes.
        if sources.friendly.is_some() || base.phase != sources.phase && base.phase == stored.phase {
            take(&mut base.friendly, &mut stored.friendly, &sources.friendly);
        }
        take(&mut base.phase, &mut stored.phase, &sources.phase);
        take(&mut base.placeholders, &mut stored.placeholders, &sources.placeholders);
        take_listing(&mut base.listing, &mut stored.listing, &sources.listing);
        take(&mut base.decision, &mut stored.decision, &sources.decision);
        take(&mut base.forfeit, &mut stored.forfeit, &sources.forfeit);
        take(&mut base.set_aside, &mut stored.set_aside, &sources.set_aside);
        take(&mut base.status, &mut stored.status, &sources.status);
        // A score that the user lowered by removing goals goes on following the list of goals.
        let removed = Sides::each(|side| {
            let is_gone = |goal: &&Event| stored.goals(side).all(|other| other.id != goal.id);
            base.goals(side).filter(is_gone).count()
        });
        let lists_all = |game: &Match| game.score == Some(game.listed_goals());
        let follows_goals = removed != Sides::default()
            && stored.status != Status::Awarded
            && lists_all(stored)
            && lists_all(&sources);
        if follows_goals {
            base.score = sources.score;
        } else if take(&mut base.score, &mut stored.score, &sources.score)
            && !open_score
            && let Some(score) = sources.score
        {
            self.kept(Yours::Score { imported: score });
        }
        take(&mut base.extra_time, &mut stored.extra_time, &sources.extra_time);
        take(&mut base.score_at_90, &mut stored.score_at_90, &sources.score_at_90);
        if take(&mut base.shootout, &mut stored.shootout, &sources.shootout)
            && sources.shootout.is_some()
        {
            self.kept(Yours::Shootout);
        }
        if take(&mut base.records, &mut stored.records, &sources.records) {
            stored.records = stored.records.and(sources.records);
        }

        let can_grow =
            stored.status == Status::Awarded || open_score && stored.status == Status::InPlay;
        let (old_base, old_stored) =
            (std::mem::take(&mut base.events), std::mem::take(&mut stored.events));
        let mut fresh = Vec::new();
        for (&kind, side) in
            EventKind::ALL.iter().flat_map(|kind| Side::BOTH.map(|side| (kind, side)))
        {
            let of_group = |events: &'_ [Event]| -> Vec<Event> {
                events
                    .iter()
                    .filter(|event| (event.kind, event.side) == (kind, side))
                    .cloned()
                    .collect()
            };
            let total = stored
                .score
                .filter(|_| kind == EventKind::Goal && !can_grow)
                .map_or(usize::MAX, |score| score[side].into());
            let offered = sources.goals(side).count().saturating_sub(removed[side]);
            let total = if follows_goals { total.max(offered) } else { total };
            let (slots, added) = self.reconcile_events(
                slots(of_group(&old_base), of_group(&old_stored)),
                &of_group(&sources.events),
                total,
            );
            for slot in slots {
                base.events.extend(slot.base);
                stored.events.extend(slot.stored);
            }
            fresh.extend(added);
        }
        fresh.sort_by_key(|event| (event.time.is_none(), event.time));
        for event in fresh {
            self.last_event.0 += 1;
            let event = Event { id: *self.last_event, live: false, ..event };
            base.events.push(event.clone());
            stored.events.push(event);
        }

        let listed = stored.listed_goals();
        if follows_goals {
            stored.score = Some(listed);
            if let Some(score) = sources.score.filter(|&score| score != listed) {
                self.kept(Yours::Score { imported: score });
            }
        } else if stored.status != Status::Awarded
            && (stored.score.is_some() || listed != Sides::default())
        {
            let raised =
                Sides::each(|side| stored.score.unwrap_or_default()[side].max(listed[side]));
            let overruled =
                |score: &Score| !open_score && stored.score == Some(*score) && *score != raised;
            if let Some(score) = sources.score.filter(overruled) {
                self.kept(Yours::Goals { making: raised, imported: score });
            }
            stored.score = Some(raised);
        }
        for game in [base, stored] {
            game.events.sort_by_key(|event| event.id);
            game.sort_events();
        }
    }

    fn kept(&mut self, yours: Yours) {
        self.conflicts.push(Conflict::Kept(yours));
    }

    /// The slots that remain, and the sources' events that are new. `total` is how many may be stored.
    fn reconcile_events(
        &mut self,
        mut slots: Vec<Slot>,
        sources: &[Event],
        total: usize,
    ) -> (Vec<Slot>, Vec<Event>) {
        // An event is known by what the sources said of it, which a correction does not change.
        let described = |event: &&Event| event.time.is_some() || event.player.is_some();
        let known: Vec<&Event> = slots
            .iter()
            .filter_map(|slot| {
                slot.base.as_ref().filter(described).or(slot.stored.as_ref()).or(slot.base.as_ref())
            })
            .collect();
        let new: Vec<&Event> = sources.iter().collect();
        let mut pairing = Pairing::new(&known, &new);
        pairing.by_likeness(0, |_, likeness| likeness.is_close());
        pairing.by_likeness(0, |index, _| slots[index].base.is_some());
        let stays = |index: usize, partners: &[Option<usize>]| {
            let Slot { base, stored } = &slots[index];
            stored.is_some() && (base != stored || partners.contains(&Some(index)))
        };
        let mut room = total.saturating_sub(
            (0..slots.len()).filter(|&index| stays(index, &pairing.partners)).count(),
        );
        pairing.by_likeness(room, |_, likeness| new.len() >= total || likeness.is_plausible());
        let partners = pairing.partners;

        let mut added = Vec::new();
        for (event, partner) in sources.iter().zip(&partners) {
            match *partner {
                Some(index) => self.reconcile_event(&mut slots[index], event),
                None if room > 0 => {
                    room -= 1;
                    added.push(event.clone());
                }
                None => self.kept(Yours::ScoreWithoutRoom { event: event.label() }),
            }
        }
        // What the sources dropped goes, unless the user touched it: then it is the user's own.
        for (_, slot) in
            slots.iter_mut().enumerate().filter(|(index, _)| !partners.contains(&Some(*index)))
        {
            let base = slot.base.take();
            slot.stored.take_if(|stored| Some(&*stored) == base.as_ref());
        }
        (slots, added)
    }

    fn reconcile_event(&mut self, slot: &mut Slot, sources: &Event) {
        let Some(stored) = &mut slot.stored else { return };
        let base = slot
            .base
            .get_or_insert_with(|| Event { id: stored.id, ..Event::new(stored.kind, stored.side) });
        let mut differs = false;
        // The fans have already taken a live goal as it was typed.
        if !stored.live {
            differs |= take(&mut base.player, &mut stored.player, &sources.player)
                && names_agree(stored, sources) == Some(false);
        }
        differs |= take(&mut base.time, &mut stored.time, &sources.time) && sources.time.is_some();
        differs |= take(&mut base.penalty, &mut stored.penalty, &sources.penalty)
            && sources.penalty.is_some();
        differs |= take(&mut base.own_goal, &mut stored.own_goal, &sources.own_goal)
            && sources.own_goal.is_some();
        differs |= take(&mut base.distance, &mut stored.distance, &sources.distance)
            && sources.distance.is_some();
        differs |= take(&mut base.zone, &mut stored.zone, &sources.zone) && sources.zone.is_some();
        if stored.player == sources.player {
            take(&mut base.position, &mut stored.position, &sources.position);
        }
        take(&mut base.note, &mut stored.note, &sources.note);
        if differs {
            self.kept(Yours::Event { event: stored.label() });
        }
    }
}

fn slots(base: Vec<Event>, mut stored: Vec<Event>) -> Vec<Slot> {
    let mut slots = Vec::new();
    for event in base {
        let same = stored.iter().position(|other| other.id == event.id);
        slots.push(Slot { stored: same.map(|index| stored.remove(index)), base: Some(event) });
    }
    slots.extend(stored.into_iter().map(|event| Slot { base: None, stored: Some(event) }));
    slots
}
