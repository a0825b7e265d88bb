//! One table through time: its last matches minute by minute, or its season round by round.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::plan::{Plan, TablePlan};
use super::results::{Results, Settings, State};
use super::tiebreak::Line;
use super::{Standing, Team, resolve};
use crate::model::{Clock, Date, Event, KickOff, Match, MatchId, Name, Status, Tournament};
use crate::sorting::Sorting;

/// Matches that kick off together.
#[derive(Clone, Debug)]
pub struct Session {
    pub date: Option<Date>,
    /// As they ended, or as they stand.
    pub matches: Vec<Match>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// `None` at the kick-off.
    pub time: Option<Clock>,
    /// What happened then, each with its match as it then stood.
    pub events: Vec<(Event, Match)>,
    /// Best first, each with its position and whether that is through; `None` where a tie leaves it open.
    pub table: Vec<(Name, usize, Option<bool>)>,
}

#[derive(Clone, Debug)]
pub struct Round {
    pub number: usize,
    /// The day by which most of it was played.
    pub date: Option<Date>,
    /// Best first, each with its position and its points.
    pub table: Vec<(Name, usize, i64)>,
}

impl Standing<'_> {
    fn table_plan(&self, stage: usize, group: usize) -> &TablePlan<'_> {
        &self.plan.stages[stage].tables[group]
    }

    /// The places in the tournament's list of a table's matches, in order of play.
    fn table_games(&self, stage: usize, group: usize) -> Vec<usize> {
        let entries = self.table_plan(stage, group).games.iter().filter(|entry| !entry.is_play_off);
        let mut games: Vec<usize> = entries.map(|entry| entry.game).collect();
        games.retain(|&index| !self.game(index).status.is_called_off());
        games.order_by_key(|&index| {
            (self.game(index).date, self.game(index).listing.kick_off, index)
        });
        games
    }

    /// The last matches in which no team plays twice, in order of play.
    fn last_matches(&self, stage: usize, group: usize) -> Vec<usize> {
        let mut seen = BTreeSet::new();
        let games = self.table_games(stage, group).into_iter().rev();
        let mut last: Vec<usize> = games
            .take_while(|&index| self.game(index).known_teams().all(|team| seen.insert(team)))
            .collect();
        last.reverse();
        last
    }

    /// The tournament as it stood when a table's last matches were about to begin, but for the
    /// matches that are `kept`, and the day to ask about it as of. Matches of one day have to fall on
    /// both sides of that moment, so each is moved to the beginning of time or to its end.
    pub fn before_last_matches(
        &self,
        stage: usize,
        group: usize,
        kept: &[MatchId],
    ) -> (Tournament, Date) {
        let (mut then, last) = (self.plan.tournament.clone(), self.last_matches(stage, group));
        let start = last
            .first()
            .map(|&index| self.game(index))
            .and_then(|game| Some((game.date?, game.listing.kick_off)));
        let (stages, own) = (then.shape.stage_of_each_match(), self.table_games(stage, group));
        let play_offs: Vec<usize> = self
            .table_plan(stage, group)
            .games
            .iter()
            .filter(|entry| entry.is_play_off)
            .map(|entry| entry.game)
            .collect();
        for (index, game) in then.matches.iter_mut().enumerate() {
            let is_later = match stages.get(&game.id).map(|own| own.cmp(&stage)) {
                _ if kept.contains(&game.id) => false,
                _ if own.contains(&index) => last.contains(&index),
                Some(Ordering::Less) => false,
                Some(Ordering::Greater) => true,
                _ => {
                    play_offs.contains(&index)
                        || start
                            .zip(game.date)
                            .is_some_and(|(start, day)| (day, game.listing.kick_off) >= start)
                }
            };
            game.date = Some(if is_later { Date::MAX } else { Date::MIN });
        }
        (then, start.and_then(|(day, _)| day.pred_opt()).unwrap_or(Date::MIN))
    }

    /// Those of the last matches that have begun, by kick-off.
    fn last_sessions(&self, stage: usize, group: usize) -> Vec<Vec<usize>> {
        let mut last = self.last_matches(stage, group);
        last.retain(|&index| self.game(index).result().is_some());
        // Kick-offs are by the clock at each ground, so those in two time zones look apart.
        let ignores_clocks =
            self.plan.tournament.info.regulations().is_some_and(|era| era.last_matches_together)
                || last.iter().any(|&index| self.game(index).listing.kick_off.is_none());
        let start = |game: &Match| game.listing.kick_off.map_or(0, KickOff::minutes_into_day);
        let overlap = |&a: &usize, &b: &usize| {
            let (a, b) = (self.game(a), self.game(b));
            let is_in_first_half =
                start(a).abs_diff(start(b)) < u16::from(a.halves.full_time() / 2);
            a.date == b.date && (ignores_clocks || is_in_first_half)
        };
        last.chunk_by(overlap).map(<[usize]>::to_vec).collect()
    }

    /// The goals of the last matchday that have no minute, which [`Standing::last_matchday`] leaves out.
    pub fn untimed_last_goals(&self, stage: usize, group: usize) -> usize {
        let games =
            self.last_sessions(stage, group).into_iter().flatten().map(|index| self.game(index));
        games.filter(|game| game.status.events_count()).map(Match::untimed_goals).sum()
    }

    /// A step for each kick-off and goal, and for any other event that moves the table. Other
    /// groups count as they ended.
    pub fn last_matchday(&self, stage: usize, group: usize) -> Vec<Session> {
        let (real, sessions) = (self.plan.tournament, self.last_sessions(stage, group));
        let mut then = real.clone();
        let play_offs =
            self.table_plan(stage, group).games.iter().filter(|entry| entry.is_play_off);
        for index in sessions.iter().flatten().copied().chain(play_offs.map(|entry| entry.game)) {
            then.matches[index].status = Status::Scheduled;
        }
        let mut all = Vec::new();
        for session in sessions {
            let games = || session.iter().map(|&index| self.game(index));
            let events =
                games().filter(|game| game.status.events_count()).flat_map(|game| &game.events);
            let times: BTreeSet<Option<Clock>> =
                events.map(|event| event.time).chain([None]).collect();
            let mut steps: Vec<Step> = Vec::new();
            for time in times {
                let mut events = Vec::new();
                for &index in &session {
                    let game = self.game(index).up_to(time);
                    let now =
                        game.events.iter().filter(|event| time.is_some() && event.time == time);
                    events.extend(now.map(|event| (event.clone(), game.clone())));
                    then.matches[index] = game;
                }
                let table =
                    places(&Standing::of(&Plan::new(&then), self.results.settings), stage, group);
                let has_goal = events.iter().any(|(event, _)| event.is_goal());
                events.retain(|(event, _)| event.is_goal() == has_goal);
                if has_goal || steps.last().is_none_or(|last| last.table != table) {
                    steps.push(Step { time, events, table });
                }
            }
            all.push(Session {
                date: self.game(session[0]).date,
                matches: games().cloned().collect(),
                steps,
            });
        }
        all
    }

    /// Whether every match of a table says which round it is of.
    pub fn has_rounds(&self, stage: usize, group: usize) -> bool {
        self.table_games(stage, group).iter().all(|&index| self.game(index).listing.round.is_some())
    }

    /// The table after each round that has begun. Where rounds are not numbered, one ends on the day
    /// by which as many more matches have been played as a round has.
    pub fn rounds(&self, stage: usize, group: usize) -> Vec<Round> {
        let (games, has_rounds) = (self.table_games(stage, group), self.has_rounds(stage, group));
        let size = (self.table_plan(stage, group).teams.len() / 2).max(1);
        let mut rounds: Vec<(usize, usize)> = Vec::new();
        for (count, &index) in games.iter().enumerate() {
            let game = self.game(index);
            let same_day = rounds
                .last()
                .filter(|&&(_, last)| game.date.is_some() && self.game(last).date == game.date);
            let counted =
                same_day.filter(|_| size > 2).map_or(count / size + 1, |&(round, _)| round);
            rounds.push((
                game.listing.round.filter(|_| has_rounds).map_or(counted, usize::from),
                index,
            ));
        }
        rounds.order_by_key(|&(round, _)| round);

        let mut states = self.results.states.clone();
        games.iter().for_each(|&index| states[index] = State::ToCome);
        let mut results = Results { states, ..self.results.clone() };
        let mut all = Vec::new();
        for round in rounds.chunk_by(|a, b| a.0 == b.0) {
            round.iter().for_each(|&(_, index)| results.states[index] = self.results.states[index]);
            if !round.iter().any(|&(_, index)| matches!(results.states[index], State::Played(_))) {
                continue;
            }
            let date =
                self.game(round[if has_rounds { round.len() / 2 } else { round.len() - 1 }].1).date;
            let is_last = rounds.last() == round.last();
            results.settings =
                Settings { as_of: date.filter(|_| !is_last), ..self.results.settings };
            let lines = resolve(self.plan, &results)
                .stages
                .swap_remove(stage)
                .tables
                .swap_remove(group)
                .lines;
            let table = lines
                .iter()
                .map(|line| (self.plan.name(line.team).clone(), line.position, line.points()));
            all.push(Round { number: round[0].0, date, table: table.collect() });
        }
        all
    }
}

fn places(standing: &Standing, stage: usize, group: usize) -> Vec<(Name, usize, Option<bool>)> {
    let ranking = &standing.resolution.stages[stage].tables[group];
    let is_for_title = standing.plan.tournament.shape.stages[stage].groups()[group].title.is_some();
    let name = |team: Team| standing.plan.name(team).clone();
    let place = |line: &Line| {
        let is_first = (line.position > 1 || !line.level).then_some(line.position == 1);
        (name(line.team), line.position, if is_for_title { is_first } else { line.advances })
    };
    ranking.lines.iter().map(place).collect()
}
