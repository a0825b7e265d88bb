//! Laying what the sources now say under what the user did: a three-way merge.
//!
//! The baseline is the match as the sources had it before. Wherever the stored match differs
//! from it, the user made it so, and that stays.

use super::conflict::{Conflict, KeptEdit};
use super::likeness::{Pairing, names_agree};
use crate::model::{Appointment, Event, EventId, EventKind, Match, Score, Side, Sides, Status};
use crate::sorting::Sorting;

pub struct Reconciler<'a> {
    pub last_event: &'a mut EventId,
    pub conflicts: &'a mut Vec<Conflict>,
    /// What the planner gave the match, which is not the user's doing.
    pub planned: Appointment,
}

/// Takes the sources' value unless the user changed this one. True if the user's was kept.
fn take<T: Clone + PartialEq>(base: &mut T, stored: &mut T, sources: &T) -> bool {
    if base == stored {
        base.clone_from(sources);
        stored.clone_from(sources);
    }
    stored != sources
}

/// The same for a day, a time or a pitch. The planner's value yields to one that is new in the
/// sources, so that an unchanged file does not undo a delay. True if the user's was kept against another.
fn take_appointment<T: Clone + PartialEq>(
    base: &mut Option<T>,
    stored: &mut Option<T>,
    sources: &Option<T>,
    planned: &Option<T>,
) -> bool {
    let is_planners = planned.is_some() && stored == planned;
    if is_planners && (sources.is_none() || sources == base) {
        return false;
    } else if is_planners {
        base.clone_from(stored);
    }
    take(base, stored, sources) && sources.is_some()
}

/// How the score stands to the list of goals while the events are reconciled.
#[derive(Clone, Copy)]
struct Scoring {
    /// The sources state no score, as a goals table does not. Their goals stand for it.
    is_open: bool,
    /// How many of the sources' goals the user has removed.
    removed: Sides<usize>,
    /// The user lowered the score by removing goals, so it goes on following the list.
    follows_goals: bool,
}

/// One event as the baseline has it and as it is stored. Either may lack it.
struct Slot {
    base: Option<Event>,
    stored: Option<Event>,
}

impl Reconciler<'_> {
    /// Updates `base` and `stored`. All three have the same team at home.
    pub fn reconcile(&mut self, base: &mut Match, stored: &mut Match, mut sources: Match) {
        let is_open = sources.score.is_none() && sources.listed_goals() != Sides::default();
        if is_open {
            (sources.status, sources.score) = (Status::Finished, Some(sources.listed_goals()));
        }
        self.take_timetable(base, stored, &sources);
        take_place(base, stored, &sources);
        let scoring = self.take_result(base, stored, &sources, is_open);
        self.take_events(base, stored, &sources, scoring);
        self.fit_score_to_goals(stored, &sources, scoring);
        for game in [base, stored] {
            game.events.order_by_key(|event| event.id);
            game.sort_events();
        }
    }

    fn take_timetable(&mut self, base: &mut Match, stored: &mut Match, sources: &Match) {
        // A fixture's day was only a forecast, so the day of its result is news and no contradiction.
        let is_now_played =
            stored.score.is_none() && base.score.is_none() && sources.score.is_some();
        if is_now_played && stored.status == Status::Postponed {
            base.status = stored.status;
        }
        if is_now_played && sources.date.is_some() {
            base.date = stored.date;
        }
        let (Appointment { date, kick_off, pitch }, listed) =
            (self.planned.clone(), &sources.listing);
        if take_appointment(&mut base.date, &mut stored.date, &sources.date, &date) {
            self.kept(KeptEdit::Date);
        }
        let (base, stored) = (&mut base.listing, &mut stored.listing);
        if take_appointment(&mut base.kick_off, &mut stored.kick_off, &listed.kick_off, &kick_off) {
            self.conflicts.extend(
                listed.kick_off.map(|imported| Conflict::Kept(KeptEdit::KickOff { imported })),
            );
        }
        if take_appointment(&mut base.pitch, &mut stored.pitch, &listed.pitch, &pitch) {
            self.conflicts.extend(
                listed.pitch.clone().map(|imported| Conflict::Kept(KeptEdit::Pitch { imported })),
            );
        }
    }

    fn take_result(
        &mut self,
        base: &mut Match,
        stored: &mut Match,
        sources: &Match,
        is_open: bool,
    ) -> Scoring {
        take(&mut base.decision, &mut stored.decision, &sources.decision);
        take(&mut base.forfeit, &mut stored.forfeit, &sources.forfeit);
        take(&mut base.set_aside, &mut stored.set_aside, &sources.set_aside);
        take(&mut base.status, &mut stored.status, &sources.status);
        let removed = Sides::each(|side| {
            let is_gone = |goal: &&Event| stored.goals(side).all(|other| other.id != goal.id);
            base.goals(side).filter(is_gone).count()
        });
        let lists_all = |game: &Match| game.score == Some(game.listed_goals());
        let follows_goals = removed != Sides::default()
            && stored.status != Status::Awarded
            && lists_all(stored)
            && lists_all(sources);
        if follows_goals {
            base.score = sources.score;
        } else if take(&mut base.score, &mut stored.score, &sources.score)
            && !is_open
            && let Some(score) = sources.score
        {
            self.kept(KeptEdit::Score { imported: score });
        }
        take(&mut base.extra_time, &mut stored.extra_time, &sources.extra_time);
        take(&mut base.score_at_90, &mut stored.score_at_90, &sources.score_at_90);
        take(
            &mut base.score_at_half_time,
            &mut stored.score_at_half_time,
            &sources.score_at_half_time,
        );
        if take(&mut base.shootout, &mut stored.shootout, &sources.shootout)
            && sources.shootout.is_some()
        {
            self.kept(KeptEdit::Shootout);
        }
        if take(&mut base.records, &mut stored.records, &sources.records) {
            stored.records = stored.records.and(sources.records);
        }
        Scoring { is_open, removed, follows_goals }
    }

    fn take_events(
        &mut self,
        base: &mut Match,
        stored: &mut Match,
        sources: &Match,
        scoring: Scoring,
    ) {
        let can_grow =
            stored.status == Status::Awarded || scoring.is_open && stored.status == Status::InPlay;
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
            let offered = sources.goals(side).count().saturating_sub(scoring.removed[side]);
            let total = if scoring.follows_goals { total.max(offered) } else { total };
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
        fresh.order_by_key(|event| (event.time.is_none(), event.time));
        for event in fresh {
            self.last_event.0 += 1;
            let event = Event { id: *self.last_event, live: false, ..event };
            base.events.push(event.clone());
            stored.events.push(event);
        }
    }

    /// A score is never less than the goals that are listed for it.
    fn fit_score_to_goals(&mut self, stored: &mut Match, sources: &Match, scoring: Scoring) {
        let listed = stored.listed_goals();
        if scoring.follows_goals {
            stored.score = Some(listed);
            if let Some(score) = sources.score.filter(|&score| score != listed) {
                self.kept(KeptEdit::Score { imported: score });
            }
        } else if stored.status != Status::Awarded
            && (stored.score.is_some() || listed != Sides::default())
        {
            let raised =
                Sides::each(|side| stored.score.unwrap_or_default()[side].max(listed[side]));
            let overruled = |score: &Score| {
                !scoring.is_open && stored.score == Some(*score) && *score != raised
            };
            if let Some(score) = sources.score.filter(overruled) {
                self.kept(KeptEdit::Goals { making: raised, imported: score });
            }
            stored.score = Some(raised);
        }
    }

    fn kept(&mut self, yours: KeptEdit) {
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
                None => self.kept(KeptEdit::ScoreWithoutRoom { event: event.label() }),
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
            self.kept(KeptEdit::Event { event: stored.label() });
        }
    }
}

/// Where a match is in its tournament.
fn take_place(base: &mut Match, stored: &mut Match, sources: &Match) {
    // Most files say nothing of friendlies. What their stage has shown stands until that changes.
    if sources.friendly.is_some() || base.phase != sources.phase && base.phase == stored.phase {
        take(&mut base.friendly, &mut stored.friendly, &sources.friendly);
    }
    take(&mut base.phase, &mut stored.phase, &sources.phase);
    take(&mut base.placeholders, &mut stored.placeholders, &sources.placeholders);
    let (base, stored, sources) = (&mut base.listing, &mut stored.listing, &sources.listing);
    take(&mut base.number, &mut stored.number, &sources.number);
    take(&mut base.round, &mut stored.round, &sources.round);
    take(&mut base.leg, &mut stored.leg, &sources.leg);
    take(&mut base.utc_offset, &mut stored.utc_offset, &sources.utc_offset);
    take(&mut base.ground, &mut stored.ground, &sources.ground);
    take(&mut base.referee, &mut stored.referee, &sources.referee);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Clock, Date, KickOff, Name, Player};

    fn game(score: Option<(u16, u16)>) -> Match {
        let status = if score.is_some() { Status::Finished } else { Status::Scheduled };
        Match {
            score: score.map(|(home, away)| Score::new(home, away)),
            status,
            ..Match::default()
        }
    }

    fn at(time: &str) -> Match {
        let mut fixture = game(None);
        fixture.listing.kick_off = time.parse().ok();
        fixture
    }

    fn with_goals(score: (u16, u16), goals: &[(i64, &str, &str)]) -> Match {
        let goal = |&(id, player, time): &(i64, &str, &str)| Event {
            id: EventId(id),
            player: Some(Player::named(Name::known(player))),
            time: Clock::read(time).ok(),
            ..Event::new(EventKind::Goal, Side::Home)
        };
        Match { events: goals.iter().map(goal).collect(), ..game(Some(score)) }
    }

    /// The stored match afterwards, and the conflicts. Doing it again must change nothing.
    fn reconciled(
        [mut base, mut stored, sources]: [Match; 3],
        planned: &str,
    ) -> (Match, Vec<Conflict>) {
        let (mut conflicts, mut last_event) = (Vec::new(), EventId(100));
        let planned = Appointment { kick_off: planned.parse().ok(), ..Appointment::default() };
        let mut reconciler =
            Reconciler { last_event: &mut last_event, conflicts: &mut conflicts, planned };
        reconciler.reconcile(&mut base, &mut stored, sources.clone());
        let (once, found) = (stored.clone(), std::mem::take(reconciler.conflicts));
        reconciler.reconcile(&mut base, &mut stored, sources);
        assert_eq!(stored, once);
        (once, found)
    }

    #[test]
    fn a_score_follows_the_sources_unless_the_user_has_changed_it() {
        let [one, two, three] = [1, 2, 3].map(|goals| game(Some((goals, 0))));
        assert_eq!(reconciled([one.clone(), one.clone(), two.clone()], ""), (two.clone(), vec![]));
        let kept = Conflict::Kept(KeptEdit::Score { imported: Score::new(2, 0) });
        assert_eq!(reconciled([one, three.clone(), two], ""), (three, vec![kept]));
    }

    #[test]
    fn the_planners_time_yields_to_a_new_one_and_a_typed_time_does_not() {
        let imported: KickOff = "11:00".parse().unwrap();
        for (base, stored, sources, planned, expected, conflicts) in [
            ("", "09:00", "11:00", "09:00", "11:00", vec![]),
            ("", "09:00", "", "09:00", "09:00", vec![]),
            // The day was delayed after the file was first imported.
            ("11:00", "11:15", "11:00", "11:15", "11:15", vec![]),
            (
                "",
                "09:30",
                "11:00",
                "09:00",
                "09:30",
                vec![Conflict::Kept(KeptEdit::KickOff { imported })],
            ),
        ] {
            assert_eq!(
                reconciled([base, stored, sources].map(at), planned),
                (at(expected), conflicts)
            );
        }
    }

    #[test]
    fn a_result_brings_its_own_day_to_a_fixture() {
        let on = |day, game| Match { date: Date::from_ymd_opt(2026, 5, day), ..game };
        let played = on(6, game(Some((1, 0))));
        assert_eq!(
            reconciled([game(None), on(2, game(None)), played.clone()], ""),
            (played, vec![])
        );
    }

    #[test]
    fn a_goal_that_the_user_removed_stays_away_while_a_new_one_comes() {
        let base = with_goals((2, 0), &[(1, "Ana", "10"), (2, "Bea", "49")]);
        let stored = with_goals((1, 0), &[(2, "Bea", "49")]);
        let sources = with_goals((3, 0), &[(0, "Ana", "10"), (0, "Bea", "49"), (0, "Cleo", "80")]);
        let expected = with_goals((2, 0), &[(2, "Bea", "49"), (101, "Cleo", "80")]);
        assert_eq!(reconciled([base, stored, sources], "").0, expected);
    }

    #[test]
    fn a_typed_goal_is_not_doubled_by_the_sources_version_of_it() {
        let stored = with_goals((1, 0), &[(7, "Ana", "10")]);
        let sources = with_goals((1, 0), &[(0, "Ana", "11")]);
        let (after, conflicts) = reconciled([game(None), stored.clone(), sources], "");
        assert_eq!((after, conflicts.len()), (stored, 1));
    }
}
