//! One run through a tournament.

use foldhash::HashMap;

use super::course::{Course, CourseStage, SeatedTable, unordered};
use super::seating::{Walkover, vacancies};
use crate::model::shape::{Groups, Knockout, StageFormat};
use crate::model::{Ground, Match, Score, Side, Sides};
use crate::notice::Gaps;
use crate::rules::{ExtraTime, Span};
use crate::standings::Standing;
use crate::standings::knockout::{Decider, TieOutcome, decide_tie};
use crate::standings::plan::{StagePlan, Team, TieGame, TiePlan};
use crate::standings::ranking::Ranking;
use crate::standings::resolve::Resolution;
use crate::standings::results::{Played, Results, Settings, State, played};

/// No drawn score has more for one team.
const MOST_GOALS: u16 = 31;
/// How many scores one team can be drawn.
pub const SCORES: usize = MOST_GOALS as usize + 1;
const GROUNDS: usize = Ground::ALL.len();
/// How long extra time is, beside the match before it.
pub const EXTRA_TIME_SHARE: f64 = 1.0 / 3.0;

/// Decides what the record does not.
pub trait Dice {
    /// The goals in a share of the match in this place of the tournament's list.
    fn goals(&mut self, game: usize, teams: Sides<Team>, share: f64) -> Score;
    /// A number under `limit`.
    fn below(&mut self, limit: usize) -> usize;
}

/// A result for a match that is only in the replay.
#[derive(Clone, Debug)]
pub struct Supposed {
    pub stage: usize,
    pub game: Match,
}

/// What took the place of one table or tie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Staging {
    /// The real one in this position, which is mostly its own.
    Real(usize),
    /// Other teams, a seat each, who did not all meet there.
    Other(Vec<Option<Team>>),
}

#[derive(Default)]
pub struct Replay {
    pub resolution: Resolution,
    /// By stage and section. A run with dice leaves it empty.
    pub(super) stagings: Vec<Vec<Staging>>,
}

pub struct Replayer<'a> {
    pub(super) course: &'a Course<'a>,
    pub(super) results: &'a Results<'a>,
    supposed: Vec<(usize, Sides<Option<Team>>, Played)>,
    /// Those of the course, by stage. As of a day, only the ties that had begun by then.
    real_ties: Vec<HashMap<(Team, Team), usize>>,
    /// What each match of the list has become in the latest run.
    pub(super) states: Vec<State>,
    /// What each bare score earns on each kind of ground, worked out when it first comes up.
    bare: Vec<State>,
}

type Chance<'a, 'b> = &'a mut Option<&'b mut dyn Dice>;

impl<'a> Replayer<'a> {
    /// `standing` has the real matches, scored by the rules to replay under.
    pub fn new(course: &'a Course<'a>, standing: &'a Standing<'a>, supposed: &[Supposed]) -> Self {
        Self::with_results(course, &standing.results, supposed)
    }

    pub(super) fn with_results(
        course: &'a Course<'a>,
        results: &'a Results<'a>,
        supposed: &[Supposed],
    ) -> Self {
        let score = |Supposed { stage, game }: &Supposed| {
            Some((*stage, course.plan.teams_of(game), scored(results, game)?))
        };
        let supposed = supposed.iter().filter_map(score).collect();
        let in_force = |(seated, planned): (&CourseStage, &StagePlan)| {
            let has_begun = |leg: &TieGame| !matches!(results.states[leg.game], State::ToCome);
            let mut ties = seated.real_ties.clone();
            if results.settings.as_of.is_some() {
                ties.retain(|_, &mut index| planned.ties[index].legs.iter().any(has_begun));
            }
            ties
        };
        let real_ties = course.stages.iter().zip(&course.plan.stages).map(in_force).collect();
        let states = results.states.clone();
        Self { course, results, supposed, real_ties, states, bare: Vec::new() }
    }

    /// Takes the competition as far as its results go, stage by stage: seats the teams, awards the
    /// walkovers, and settles the tables and ties. With dice, that is to the end.
    pub fn advance(&mut self, mut dice: Option<&mut dyn Dice>) -> Replay {
        let mut replay = Replay::default();
        for stage in &self.course.plan.tournament.shape.stages {
            let so_far = &mut replay.resolution;
            let stagings = match &stage.format {
                StageFormat::Groups(groups) => self.play_groups(groups, so_far, &mut dice),
                StageFormat::Knockout(round) => self.play_round(round, so_far, &mut dice),
            };
            replay.stagings.extend(dice.is_none().then_some(stagings));
        }
        replay
    }

    /// Gives a match in the list a score, and nothing more.
    #[inline(always)]
    fn set_score(&mut self, game: usize, score: Score) {
        let score = score.map(|goals| goals.min(MOST_GOALS));
        let ground =
            self.course.plan.tournament.matches[game].listing.ground.unwrap_or(Ground::Home);
        let place = (usize::from(score.home) * SCORES + usize::from(score.away)) * GROUNDS
            + ground as usize;
        if !matches!(self.bare.get(place), Some(State::Played(_))) {
            self.score_bare(place, score, ground);
        }
        self.states[game] = self.bare[place];
    }

    /// Works out what a score earns with nothing known of its goals, and keeps that in this place.
    #[cold]
    fn score_bare(&mut self, place: usize, score: Score, ground: Ground) {
        let scored = self.results.settings.rules.score_bare(score, Some(ground), Span::Table);
        self.bare.resize(self.bare.len().max(place + 1), State::ToCome);
        self.bare[place] =
            State::Played(Played { is_estimate: true, ..played(&Match::default(), &scored) });
    }

    /// Sets the state of a match in the list: what is `known` of these teams' match, carried on by
    /// a supposition or by the dice.
    #[inline(always)]
    fn stage_match(
        &mut self,
        (stage, game): (usize, usize),
        teams: Sides<Team>,
        known: &State,
        dice: Chance,
    ) {
        let is_it =
            |supposed: &&(usize, _, _)| (supposed.0, supposed.1) == (stage, teams.map(Some));
        match (known, self.supposed.iter().find(is_it), dice) {
            (State::ToCome, Some(found), _) => self.states[game] = State::Played(found.2),
            (State::ToCome, None, Some(dice)) => self.set_score(game, dice.goals(game, teams, 1.0)),
            (State::Played(played), _, Some(dice)) if played.in_play => {
                self.play_on(game, teams, *dice)
            }
            _ => self.states[game] = *known,
        }
    }

    /// Draws the rest of a match that is being played.
    #[cold]
    fn play_on(&mut self, game: usize, teams: Sides<Team>, dice: &mut dyn Dice) {
        let live = &self.course.plan.tournament.matches[game];
        let times = live.events.iter().filter_map(|event| event.time);
        let minute = times.map(|time| time.minute()).max().unwrap_or(0);
        let rest = dice.goals(game, teams, live.halves.share_left(minute));
        self.set_score(game, live.score.unwrap_or_default() + rest);
    }

    fn play_groups(
        &mut self,
        groups: &Groups,
        so_far: &mut Resolution,
        dice: Chance,
    ) -> Vec<Staging> {
        let (course, results, stage) = (self.course, self.results, so_far.stages.len());
        let settings = results.settings;
        let (mut tables, mut stagings) = (Vec::with_capacity(groups.groups.len()), Vec::new());
        for &(game, teams) in &course.stages[stage].across {
            self.stage_table_match((stage, game), teams, &results.states[game], dice);
        }
        for (index, table) in course.stages[stage].tables.iter().enumerate() {
            let real = &table.plan.teams;
            let cast = || table.seats.iter().map(|seat| course.cast(seat, so_far));
            // The record has cancelled the matches of a seat that nobody will fill.
            let is_whole = table.seats[real.len()..].iter().all(|seat| {
                course.is_record()
                    && course.cast(seat, so_far).is_none()
                    && so_far.is_vacant(&seat.slot)
            });
            let is_there = |team: Option<Team>| team.is_some_and(|team| real.contains(&team));
            let is_real = is_whole && (stage == 0 || cast().take(real.len()).all(is_there));
            if dice.is_none() {
                stagings.push(if is_real {
                    Staging::Real(index)
                } else {
                    Staging::Other(cast().collect())
                });
            }
            let others: Option<Vec<Team>> = if is_real { None } else { cast().collect() };
            let Some(teams) = others.as_ref().or(is_real.then_some(real)) else {
                tables.push(Ranking { remaining: table.plan.games.len(), ..Ranking::default() });
                continue;
            };
            self.stage_table(stage, table, teams, is_real, dice);
            let blank = Ranking::of_teams(&table.plan, teams);
            let mut ranking = so_far.rank(
                blank,
                (groups, index, &table.plan),
                course.plan,
                &self.states,
                settings,
            );
            if let Some(dice) =
                dice.as_mut().filter(|_| ranking.has_estimates || !table.feeds_a_pin)
            {
                ranking.draw_lots(|limit| dice.below(limit));
            }
            tables.push(ranking);
        }
        let has_pins = course.stages[stage].tables.iter().any(|table| table.feeds_a_pin);
        so_far.close_groups(groups, tables, course.plan, settings, |ranking| {
            if let Some(dice) = dice.as_mut().filter(|_| ranking.has_estimates || !has_pins) {
                ranking.draw_lots(|limit| dice.below(limit));
            }
        });
        stagings
    }

    fn stage_table(
        &mut self,
        stage: usize,
        table: &SeatedTable,
        teams: &[Team],
        is_real: bool,
        dice: Chance,
    ) {
        let results = self.results;
        for entry in &table.plan.games {
            let pair = entry.rows.and_then(|rows| rows.map(|row| teams.get(row).copied()).zip());
            let Some(pair) = pair else { continue };
            let place = (stage, entry.game);
            match (is_real, entry.is_play_off) {
                (true, true) => self.states[entry.game] = results.states[entry.game],
                (true, false) => {
                    self.stage_table_match(place, pair, &results.states[entry.game], dice)
                }
                (false, true) => self.states[entry.game] = State::CalledOff,
                (false, false) => {
                    self.stage_table_match(place, pair, &self.as_met(stage, pair), dice)
                }
            }
        }
    }

    /// As [`Self::stage_match`], unless one of the teams has withdrawn.
    #[inline(always)]
    fn stage_table_match(
        &mut self,
        place @ (_, game): (usize, usize),
        teams: Sides<Team>,
        known: &State,
        dice: Chance,
    ) {
        let listed = &self.course.plan.tournament.matches[game];
        let walkover = self.course.walkover(teams.map(Some), Sides::default(), true);
        let is_theirs = || self.course.plan.teams_of(listed) == teams.map(Some);
        let is_open = || known.is_pending() && (Walkover::can_apply_to(listed) || !is_theirs());
        let Some(walkover) = walkover.filter(|_| is_open()) else {
            return self.stage_match(place, teams, known, dice);
        };
        self.states[game] = self.awarded(walkover);
    }

    #[cold]
    fn awarded(&self, walkover: Walkover) -> State {
        let mut settled = Match::default();
        walkover.apply_to(&mut settled, self.results.settings.rules);
        scored(self.results, &settled).map_or(State::CalledOff, State::Played)
    }

    /// The match of two teams in any of a stage's tables, turned to have them this way round.
    fn as_met(&self, stage: usize, teams: Sides<Team>) -> State {
        let Some((game, is_reversed)) = real_meeting(&self.course.stages[stage], teams) else {
            return State::ToCome;
        };
        match self.results.states[game] {
            State::Played(played) => State::Played(played.swapped_if(is_reversed)),
            unplayed => unplayed,
        }
    }

    fn play_round(
        &mut self,
        round: &Knockout,
        so_far: &mut Resolution,
        dice: Chance,
    ) -> Vec<Staging> {
        let (course, stage) = (self.course, so_far.stages.len());
        let seated = &course.stages[stage].ties;
        let mut cast = course.cast_round(stage, so_far);
        if dice.is_some() {
            course.seat_remaining_best_next(stage, &mut cast, so_far);
        }
        let (mut ties, mut stagings) = (Vec::with_capacity(cast.len()), Vec::new());
        for (index, teams) in cast.into_iter().enumerate() {
            let is_called_off = round.ties[index].is_called_off();
            if dice.is_none() {
                let real = if is_called_off { Some(index) } else { self.real_tie(stage, teams) };
                let other = || Staging::Other(vec![teams.home, teams.away]);
                stagings.push(real.map_or_else(other, Staging::Real));
            }
            ties.push(match teams.zip() {
                _ if is_called_off => TieOutcome::default(),
                Some(teams) => self.play_tie((stage, index), round, teams, dice),
                None => {
                    let seats = Sides::each(|side| &seated[index].seats[side]);
                    let waiting = TieOutcome { teams, ..TieOutcome::default() };
                    let walkover = course.walkover(teams, vacancies(seats, teams, so_far), false);
                    walkover.map_or(waiting, |walkover| waiting.lost_by(walkover.forfeit.by))
                }
            });
        }
        so_far.close_round(round, ties);
        stagings
    }

    /// The tie in which these two met, or are drawn to.
    #[inline]
    fn real_tie(&self, stage: usize, teams: Sides<Option<Team>>) -> Option<usize> {
        self.real_ties[stage].get(&unordered(teams.zip()?)).copied()
    }

    pub(super) fn play_tie(
        &mut self,
        (stage, index): (usize, usize),
        round: &Knockout,
        teams: Sides<Team>,
        dice: Chance,
    ) -> TieOutcome {
        let (course, results, settings) = (self.course, self.results, self.results.settings);
        let real =
            self.real_tie(stage, teams.map(Some)).map(|real| &course.plan.stages[stage].ties[real]);
        let tie: &TiePlan = real.unwrap_or(&course.stages[stage].ties[index].afresh);
        let teams = real.and_then(|real| real.teams.zip()).unwrap_or(teams);
        let games = || tie.legs.iter().chain(&tie.replays[..tie.steps_set_aside]);
        if let Some(walkover) = course.walkover(teams.map(Some), Sides::default(), false) {
            let listed = &course.plan.tournament.matches;
            let is_open =
                real.is_none() || games().any(|leg| Walkover::can_apply_to(&listed[leg.game]));
            if is_open && tie.ruling.is_none_or(|ruling| !ruling.overrides_play) {
                let unplayed = TieOutcome { teams: teams.map(Some), ..TieOutcome::default() };
                return unplayed.lost_by(walkover.forfeit.by);
            }
        }
        for leg in games() {
            let known = if real.is_some() { &results.states[leg.game] } else { &State::ToCome };
            self.stage_match((stage, leg.game), teams.swapped_if(leg.reversed), known, dice);
        }
        let mut outcome = TieOutcome {
            teams: teams.map(Some),
            ..decide_tie(tie, &self.states, settings.counts_away_goals(round))
        };
        if let Some(dice) =
            dice.as_mut().filter(|_| outcome.winner.is_none() && outcome.absent.is_none())
        {
            let last = outcome.decisive.map(|game| (game, &self.states[game]));
            let has_more = settings.rules.terms.knockout.extra_time != Some(ExtraTime::None);
            let in_extra_time = match last {
                Some((game, State::Played(played))) if has_more && !played.extra_time => {
                    let is_reversed = games().any(|leg| leg.game == game && leg.reversed);
                    dice.goals(game, teams.swapped_if(is_reversed), EXTRA_TIME_SHARE)
                        .swapped_if(is_reversed)
                        .leader()
                }
                _ => None,
            };
            outcome.winner = Some(match in_extra_time {
                Some(side) => (side, Decider::ExtraTime),
                None => (Side::BOTH[dice.below(2)], Decider::Shootout),
            });
        }
        outcome
    }
}

/// What a match that is not in the tournament's list earns. `None` if it has no result.
fn scored(results: &Results, game: &Match) -> Option<Played> {
    let Settings { rules, assume, .. } = results.settings;
    Some(played(game, &rules.score(game, Span::Table, assume, &mut Gaps::default())?))
}

/// The match that two teams played in a stage's tables, and whether it was the other way round.
pub(super) fn real_meeting(stage: &CourseStage, teams: Sides<Team>) -> Option<(usize, bool)> {
    let as_listed = stage.meetings.get(&(teams.home, teams.away)).map(|&game| (game, false));
    as_listed.or_else(|| stage.meetings.get(&(teams.away, teams.home)).map(|&game| (game, true)))
}
