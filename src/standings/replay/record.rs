//! Writing down what follows from the recorded results: who fills each slot, and the walkovers.

use super::course::{Course, Seat};
use super::run::Replayer;
use super::seating::{Walkover, vacancies};
use crate::model::shape::{Entrant, Role, TieRef};
use crate::model::{Match, Name, Side, Sides, Tournament};
use crate::rules::Rules;
use crate::standings::plan::{Plan, Team};
use crate::standings::{Resolution, Results, Settings};

/// Forgets the walkovers, so that they follow from the facts as they are now. A forfeit's score
/// follows from the rules in the same way.
pub fn undo_walkovers(tournament: &mut Tournament, rules: &Rules) {
    for game in tournament.all_matches_mut() {
        game.undo_walkover();
        if let Some(forfeit) = game.forfeit {
            game.score = Some(forfeit.by.score(rules.forfeit_score()));
        }
    }
}

/// Fills or empties the slots of the matches that have not begun, and settles those that a side
/// will not play. It changes no stage, group or tie. `rules` are the tournament's official ones.
pub fn record_progress(tournament: &mut Tournament, rules: &Rules) {
    undo_walkovers(tournament, rules);
    let has_slots = tournament.matches.iter().any(Match::has_placeholder)
        || tournament
            .shape
            .stages
            .iter()
            .any(|stage| !stage.is_guessed() && !stage.ties().is_empty());
    if !has_slots && tournament.withdrawals.is_empty() {
        return;
    }
    // A team that enters a table brings its deductions and its withdrawal with it, so the run is
    // repeated on what it wrote. Each repeat settles at least one more stage.
    for _ in 0..=tournament.shape.stages.len() * 2 {
        let Progress { matches, entrants, needs_another_run } = Progress::of(tournament, rules);
        matches.into_iter().for_each(|(index, game)| tournament.matches[index] = game);
        for (at, sides) in entrants {
            tournament.shape.stages[at.stage].ties_mut()[at.tie].entrants = sides;
        }
        if !needs_another_run {
            break;
        }
    }
}

/// What one run changes.
#[derive(Default)]
struct Progress {
    /// Each with its place in the tournament's list.
    matches: Vec<(usize, Match)>,
    entrants: Vec<(TieRef, Sides<Entrant>)>,
    needs_another_run: bool,
}

struct ReplayRecorder<'a> {
    course: &'a Course<'a>,
    outcome: &'a Resolution,
    rules: &'a Rules,
    progress: Progress,
}

impl Progress {
    fn of(tournament: &Tournament, rules: &Rules) -> Self {
        let plan = Plan::new(tournament);
        let (course, results) =
            (Course::of_record(&plan), Results::of(&plan, Settings::under(rules)));
        let outcome = Replayer::with_results(&course, &results, &[]).advance(None).resolution;
        let mut scribe =
            ReplayRecorder { course: &course, outcome: &outcome, rules, progress: Self::default() };
        for stage in 0..course.stages.len() {
            scribe.tables(stage);
            scribe.round(stage);
        }
        let placed = tournament.shape.stage_of_each_match();
        for (index, game) in tournament.matches.iter().enumerate() {
            if !placed.contains_key(&game.id) {
                scribe.write(index, plan.teams_of(game), Sides::default(), true);
            }
        }
        scribe.progress
    }
}

impl ReplayRecorder<'_> {
    fn name(&self, team: Option<Team>) -> Option<Name> {
        team.map(|team| self.course.plan.name(team).clone())
    }

    fn tables(&mut self, stage: usize) {
        let seated = &self.course.stages[stage];
        for table in &seated.tables {
            let cast = |seat: &Seat| self.course.cast(seat, self.outcome);
            let cast: Vec<Option<Team>> = table.seats.iter().map(cast).collect();
            for (entry, rows) in
                table.plan.games.iter().filter_map(|entry| Some((entry, entry.rows?)))
            {
                let teams = rows.map(|row| cast[row]);
                let is_vacant = vacancies(rows.map(|row| &table.seats[row]), teams, self.outcome);
                self.progress.needs_another_run |=
                    self.write(entry.game, teams, is_vacant, !entry.is_play_off);
            }
        }
        for &(game, teams) in &seated.across {
            self.progress.needs_another_run |=
                self.write(game, teams.map(Some), Sides::default(), true);
        }
    }

    fn round(&mut self, stage: usize) {
        let plan = self.course.plan;
        let round = &plan.tournament.shape.stages[stage];
        let cast = self.course.cast_round(stage, self.outcome);
        for (index, (tie, teams)) in round.ties().iter().zip(cast).enumerate() {
            let seats = &self.course.stages[stage].ties[index].seats;
            let is_vacant = vacancies(Sides::each(|side| &seats[side]), teams, self.outcome);
            let games = || plan.games_of(tie).map(|(fixture, leg)| (fixture.role, leg));
            let has_begun = games().any(|(_, leg)| plan.tournament.matches[leg.game].has_begun());
            // A match that another has taken the place of keeps the teams that it had.
            let is_replaced = |role| role == Role::Void && tie.fixtures[0].role != Role::Void;
            for (_, leg) in games().filter(|&(role, _)| !is_replaced(role)) {
                let (teams, is_vacant) =
                    (teams.swapped_if(leg.reversed), is_vacant.swapped_if(leg.reversed));
                self.progress.needs_another_run |=
                    self.write(leg.game, teams, is_vacant, false) && has_begun;
            }
            if !round.is_guessed() {
                let is_remembered =
                    |side: Side| tie.fixtures.is_empty() && seats[side].slot.source().is_none();
                let entrant = |side| match is_remembered(side) {
                    true => tie.entrants[side].clone(),
                    false => {
                        Entrant { slot: seats[side].slot.clone(), team: self.name(teams[side]) }
                    }
                };
                self.progress.entrants.push((TieRef { stage, tie: index }, Sides::each(entrant)));
            }
        }
    }

    /// Gives a match the teams of its slots, and its walkover if it has one. True if that changes it.
    fn write(
        &mut self,
        index: usize,
        cast: Sides<Option<Team>>,
        is_vacant: Sides<bool>,
        is_in_table: bool,
    ) -> bool {
        let old = &self.course.plan.tournament.matches[index];
        let named = self.course.plan.teams_of(old);
        let teams = Sides::each(|side| if old.awaits(side) { cast[side] } else { named[side] });
        let is_vacant = Sides::each(|side| is_vacant[side] && teams[side].is_none());
        let walkover = self.course.walkover(teams, is_vacant, is_in_table);
        if teams == named && walkover.is_none() && !old.is_walkover() {
            return false;
        }
        let mut game = old.clone();
        game.undo_walkover();
        if teams != named && !game.has_begun() {
            (game.teams, game.set_aside) =
                (teams.map(|team| self.name(team).unwrap_or_default()), None);
        }
        if let Some(walkover) = walkover.filter(|_| Walkover::can_apply_to(&game)) {
            walkover.apply_to(&mut game, self.rules);
        }
        let has_changed = game != *old;
        self.progress.matches.extend(has_changed.then_some((index, game)));
        has_changed
    }
}
