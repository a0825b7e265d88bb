//! A tournament with some results supposed, and what it would then have looked like.

use foldhash::HashSet;

use super::course::Course;
use super::run::{Replayer, Staging, Supposed, real_meeting};
use crate::model::shape::{Fixture, Role, Tie};
use crate::model::{Match, MatchId, Shape, Sides, Tournament};
use crate::standings::plan::{Plan, Team};
use crate::standings::{Resolution, Settings, Standing};

#[derive(Clone, Debug)]
pub struct World {
    /// The real matches, of which some have other results.
    pub tournament: Tournament,
    pub extras: Vec<Supposed>,
}

/// A place in the shape, and what is played there.
enum Take {
    Real(MatchId),
    New(Box<Match>),
}

impl World {
    pub fn of(tournament: Tournament) -> Self {
        Self { tournament, extras: Vec::new() }
    }

    /// Gives a match of [`World::as_tournament`] the result that `game` has.
    pub fn suppose(&mut self, stage: Option<usize>, game: Match) {
        let mut matches = self.tournament.matches.iter_mut();
        let Some(real) = matches.find(|real| real.id == game.id && real.teams == game.teams) else {
            self.extras
                .retain(|other| (Some(other.stage), &other.game.teams) != (stage, &game.teams));
            return self.extras.extend(stage.map(|stage| Supposed { stage, game }));
        };
        *real = game;
        let (id, is_decisive) = (real.id, real.winner().is_some());
        if let Some(tie) = self.tie_with(id) {
            tie.ruling = None;
        }
        if is_decisive {
            self.drop_replays_after(id);
        }
    }

    fn tie_with(&mut self, id: MatchId) -> Option<&mut Tie> {
        let mut ties = self.tournament.shape.stages.iter_mut().flat_map(|stage| stage.ties_mut());
        ties.find(|tie| tie.fixtures.iter().any(|leg| leg.game == id))
    }

    /// Once the last leg of a tie settles it, the replays that really followed are not called for.
    pub(super) fn drop_replays_after(&mut self, id: MatchId) {
        let is_last_leg = |tie: &&mut Tie| {
            tie.fixtures.iter().rfind(|leg| leg.role == Role::Leg).is_some_and(|leg| leg.game == id)
        };
        if let Some(tie) = self.tie_with(id).filter(is_last_leg) {
            let replays = tie.fixtures.extract_if(.., |leg| leg.role == Role::Replay);
            let dropped: Vec<MatchId> = replays.map(|leg| leg.game).collect();
            self.tournament.matches.retain(|other| !dropped.contains(&other.id));
        }
    }

    /// With every table and tie as the replay has it. `official` is how it really went.
    pub fn as_tournament(&self, official: &Resolution, settings: Settings) -> Tournament {
        let plan = Plan::new(&self.tournament);
        let (course, standing) = (Course::new(&plan, official), Standing::of(&plan, settings));
        let replay = Replayer::new(&course, &standing, &self.extras).advance(None);
        let (mut shape, mut takes) = (self.tournament.shape.clone(), Vec::new());
        for (stage, stagings) in replay.stagings.iter().enumerate() {
            let (real, seated) = (&self.tournament.shape.stages[stage], &course.stages[stage]);
            let new =
                |game: usize, teams| Take::New(self.unplayed(&plan, stage, game, teams).into());
            for (section, staging) in stagings.iter().enumerate() {
                let kept = |fixtures: &[Fixture]| {
                    fixtures.iter().map(|fixture| Take::Real(fixture.game)).collect::<Vec<_>>()
                };
                match (staging, real.ties().get(section)) {
                    (Staging::Real(_), None) => {
                        takes.extend(kept(&real.groups()[section].fixtures))
                    }
                    (&Staging::Real(other), Some(own)) => {
                        takes.extend(kept(&real.ties()[other].fixtures));
                        shape.stages[stage].ties_mut()[section] = Tie {
                            id: own.id,
                            title: own.title.clone(),
                            ..real.ties()[other].clone()
                        };
                    }
                    (Staging::Other(cast), Some(_)) => {
                        let tie = &mut shape.stages[stage].ties_mut()[section];
                        tie.fixtures.retain(|fixture| fixture.role == Role::Leg);
                        tie.ruling = None;
                        let legs = seated.ties[section].afresh.legs.iter();
                        takes.extend(legs.map(|leg| {
                            new(leg.game, Sides::new(cast[0], cast[1]).swapped_if(leg.reversed))
                        }));
                    }
                    (Staging::Other(cast), None) => {
                        shape.stages[stage].groups_mut()[section]
                            .fixtures
                            .retain(|fixture| fixture.role == Role::Table);
                        for entry in seated.tables[section]
                            .plan
                            .games
                            .iter()
                            .filter(|entry| !entry.is_play_off && entry.across.is_none())
                        {
                            let teams = entry
                                .rows
                                .map(|rows| rows.map(|row| cast[row]))
                                .unwrap_or_default();
                            takes.push(
                                match teams.zip().and_then(|teams| real_meeting(seated, teams)) {
                                    Some((game, _)) => Take::Real(self.tournament.matches[game].id),
                                    None => new(entry.game, teams),
                                },
                            );
                        }
                    }
                }
            }
            takes.extend(real.across().iter().map(|fixture| Take::Real(fixture.game)));
        }
        self.assemble(&plan, shape, takes)
    }

    /// A match of the list with other teams, and with a result only if one is supposed.
    fn unplayed(
        &self,
        plan: &Plan,
        stage: usize,
        game: usize,
        teams: Sides<Option<Team>>,
    ) -> Match {
        let Match { id, date, phase, listing, placeholders, halves, .. } =
            self.tournament.matches[game].clone();
        let teams = teams.map(|team| team.map(|team| plan.name(team).clone()).unwrap_or_default());
        match self.extras.iter().find(|extra| extra.stage == stage && extra.game.teams == teams) {
            Some(extra) => Match { id, ..extra.game.clone() },
            None => {
                Match { id, teams, date, phase, listing, placeholders, halves, ..Match::default() }
            }
        }
    }

    /// `takes` are in step with the shape's fixtures. A real match keeps its id wherever it goes.
    fn assemble(&self, plan: &Plan, mut shape: Shape, takes: Vec<Take>) -> Tournament {
        let real = &self.tournament;
        let real_ids = takes
            .iter()
            .filter_map(|take| if let Take::Real(id) = take { Some(*id) } else { None });
        let mut used: HashSet<MatchId> = real_ids.collect();
        let mut spare_ids = real.matches.iter().map(|game| game.id.0).max().unwrap_or(0) + 1..;
        let placed = real.shape.stage_of_each_match();
        let mut matches: Vec<Match> =
            real.matches.iter().filter(|game| !placed.contains_key(&game.id)).cloned().collect();
        for (fixture, take) in
            shape.stages.iter_mut().flat_map(|stage| stage.fixtures_mut()).zip(takes)
        {
            matches.push(match take {
                Take::Real(id) => plan.game(id).cloned().unwrap_or_default(),
                Take::New(game) if used.insert(game.id) => *game,
                Take::New(game) => Match { id: MatchId(spare_ids.next().unwrap_or(0)), ..*game },
            });
            fixture.game = matches[matches.len() - 1].id;
        }
        Tournament { shape, matches, ..real.clone() }
    }
}
