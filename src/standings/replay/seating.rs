//! Who takes each seat, and which matches are settled because a side will not play.

use foldhash::HashSet;

use super::course::{Course, Seat, SeatCertainty};
use crate::model::shape::Slot;
use crate::model::{Absent, Forfeit, ForfeitCause, ItsResults, Match, Side, Sides, Status};
use crate::rules::Rules;
use crate::standings::plan::Team;
use crate::standings::ranking::Ranking;
use crate::standings::resolve::Resolution;

/// How a match is settled when a team has withdrawn, or a slot has nobody to fill it.
#[derive(Clone, Copy)]
pub(super) struct Walkover {
    pub forfeit: Forfeit,
    /// It has the score that the rules give a forfeit. Otherwise it is cancelled.
    is_awarded: bool,
}

impl Walkover {
    /// Whether a match can still become a walkover.
    pub fn can_apply_to(game: &Match) -> bool {
        game.status.is_pending() && game.decision.is_none()
    }

    pub fn apply_to(self, game: &mut Match, rules: &Rules) {
        if game.status == Status::InPlay {
            game.set_result_aside();
        }
        game.forfeit = Some(self.forfeit);
        game.status = if self.is_awarded { Status::Awarded } else { Status::Cancelled };
        game.score = self.is_awarded.then(|| self.forfeit.by.score(rules.forfeit_score()));
    }
}

impl Course<'_> {
    /// Who takes a seat, if the results so far tell.
    #[inline]
    pub(super) fn cast(&self, seat: &Seat, so_far: &Resolution) -> Option<Team> {
        match seat.hold {
            _ if seat.slot.source().is_none() => seat.real,
            // The same as the last arm, without the call that the odds would make for every seat.
            SeatCertainty::Open if self.begun_in.is_empty() => so_far.due(self.plan, &seat.slot),
            SeatCertainty::Kept => seat.real,
            SeatCertainty::Pinned(stage, section)
                if self.ends_as_it_did(seat, stage, section, so_far) =>
            {
                seat.real
            }
            SeatCertainty::Pinned(..) | SeatCertainty::Open => {
                so_far.due(self.plan, &seat.slot).map(|team| self.in_place_of(team, seat, so_far))
            }
        }
    }

    #[inline(never)]
    fn ends_as_it_did(
        &self,
        seat: &Seat,
        stage: usize,
        section: usize,
        so_far: &Resolution,
    ) -> bool {
        let Some(official) = self.official else { return false };
        let (was, is) = (&official.stages[stage], &so_far.stages[stage]);
        let finish = |table: &Ranking| {
            let line = seat.real.and_then(|team| table.line(team));
            let place = line.map(|line| (line.position, line.level, line.advances));
            (table.remaining, table.has_estimates, place)
        };
        match (was.tables.get(section), is.tables.get(section)) {
            (Some(was), Some(is)) => finish(was) == finish(is),
            _ => {
                let (was, is) = (&was.ties[section], &is.ties[section]);
                (was.teams, was.winning_team(), was.goals.is_some())
                    == (is.teams, is.winning_team(), is.goals.is_some())
            }
        }
    }

    /// A team that has played in another's slot leaves its own to that other.
    #[inline(never)]
    fn in_place_of(&self, mut team: Team, seat: &Seat, so_far: &Resolution) -> Team {
        for _ in 0..self.begun_in.len() {
            let begun_in = self.begun_in.get(&(seat.is_consolation, seat.slot.source(), team));
            match begun_in.and_then(|slot| so_far.due(self.plan, slot)) {
                Some(due) if due != team => team = due,
                _ => break,
            }
        }
        team
    }

    /// The teams of each tie of a round.
    pub(super) fn cast_round(&self, stage: usize, so_far: &Resolution) -> Vec<Sides<Option<Team>>> {
        let ties = &self.stages[stage].ties;
        let teams_of = |seats: &Sides<Seat>| Sides::each(|side| self.cast(&seats[side], so_far));
        let mut cast: Vec<_> = ties.iter().map(|tie| teams_of(&tie.seats)).collect();
        if self.is_record() {
            self.leave_out_repeats(stage, &mut cast);
        }
        cast
    }

    /// No slot is given a team that already plays in its round.
    fn leave_out_repeats(&self, stage: usize, cast: &mut [Sides<Option<Team>>]) {
        let declared = self.plan.tournament.shape.stages[stage].ties();
        let live = (0..cast.len()).filter(|&tie| !declared[tie].is_called_off());
        let seats = live.flat_map(|tie| Side::BOTH.map(|side| (tie, side)));
        let (kept, open): (Vec<_>, Vec<_>) = seats.partition(|&(tie, side)| {
            self.stages[stage].ties[tie].seats[side].hold == SeatCertainty::Kept
        });
        let mut taken: HashSet<Team> =
            kept.iter().filter_map(|&(tie, side)| cast[tie][side]).collect();
        for (tie, side) in open {
            cast[tie][side].take_if(|team| !taken.insert(*team));
        }
    }

    /// For a run with dice, which must go on even where no regulations seat the best next-placed
    /// teams.
    pub(super) fn seat_remaining_best_next(
        &self,
        stage: usize,
        cast: &mut [Sides<Option<Team>>],
        so_far: &Resolution,
    ) {
        let ties = &self.stages[stage].ties;
        // Nearly every round of the odds is full, and this is quicker than the search below.
        if cast.iter().all(|teams| teams.zip().is_some()) {
            return;
        }
        let seats = (0..cast.len()).flat_map(|tie| Side::BOTH.map(|side| (tie, side)));
        let is_empty = |&(tie, side): &(usize, Side)| {
            cast[tie][side].is_none() && matches!(ties[tie].seats[side].slot, Slot::BestNext { .. })
        };
        let empty: Vec<(usize, Side)> = seats.filter(is_empty).collect();
        let Some(from) = empty.first().and_then(|&(tie, side)| ties[tie].seats[side].slot.source())
        else {
            return;
        };
        let faced: Vec<_> = empty.iter().map(|&(tie, side)| cast[tie][side.other()]).collect();
        let is_seated = |team| cast.iter().any(|tie| tie.both().contains(&&Some(team)));
        for ((tie, side), team) in
            empty.into_iter().zip(so_far.seat_in_order(from, &faced, is_seated))
        {
            cast[tie][side] = Some(team);
        }
    }

    /// `None` for a match that is to be played, or whose teams are still awaited. A side is vacant
    /// when it is certain that nobody will fill its slot.
    #[inline(always)]
    pub(super) fn walkover(
        &self,
        teams: Sides<Option<Team>>,
        is_vacant: Sides<bool>,
        is_in_table: bool,
    ) -> Option<Walkover> {
        if self.plan.tournament.withdrawals.is_empty() && is_vacant == Sides::default() {
            return None;
        }
        self.walkover_for_absence(teams, is_vacant, is_in_table)
    }

    #[cold]
    fn walkover_for_absence(
        &self,
        teams: Sides<Option<Team>>,
        is_vacant: Sides<bool>,
        is_in_table: bool,
    ) -> Option<Walkover> {
        let gone = teams.map(|team| self.plan.tournament.withdrawal_of(self.plan.name(team?)));
        let by = Absent::of(Sides::each(|side| is_vacant[side] || gone[side].is_some()))?;
        let is_void =
            gone.both().into_iter().flatten().any(|gone| gone.results == ItsResults::Void);
        let (cause, is_awarded) = match teams.zip() {
            _ if is_vacant.home || is_vacant.away => (ForfeitCause::NoOpponent, false),
            None => return None,
            Some(_) => (ForfeitCause::Withdrawal, !(is_in_table && is_void)),
        };
        Some(Walkover { forfeit: Forfeit { by, cause }, is_awarded })
    }
}

/// Which sides have no team, and never will.
pub(super) fn vacancies(
    seats: Sides<&Seat>,
    teams: Sides<Option<Team>>,
    so_far: &Resolution,
) -> Sides<bool> {
    Sides::each(|side| teams[side].is_none() && so_far.is_vacant(&seats[side].slot))
}
