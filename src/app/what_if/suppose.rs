//! Results and goals that are supposed for one report.

use super::goals::GoalChanges;
use crate::app::App;
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::formats::supposition::{Supposition, Suppositions};
use crate::model::{Match, MatchId, Name, Sides, Status, Tournament, TournamentInfo};
use crate::notice::Gaps;
use crate::present::what_if::premise::Supposed;
use crate::present::what_if::unreached;
use crate::remedy::Remedy;
use crate::rules::{ExtraTime, Rules};
use crate::sorting::Sorting;
use crate::standings::replay::{Amended, World};
use crate::standings::{Plan, Resolution, Settings, Standing};
use crate::store::Selection;
use crate::text::prose::or_list;

/// One tournament as it is, and as it is supposed to be.
pub struct Supposing {
    pub real: Tournament,
    pub official: Resolution,
    pub world: World,
    pub words: Supposed,
    /// The matches with goals taken away or added, unless a supposed result replaces them.
    pub amended: Vec<Amended>,
    /// The matches in which one particular goal is taken away or added.
    pub singled_out: Vec<MatchId>,
    /// The matches that a result is supposed for.
    pub given: Vec<MatchId>,
    pub gaps: Gaps,
}

impl Supposing {
    /// With the later rounds as they would then have been.
    pub fn as_tournament(&self, settings: Settings) -> Tournament {
        self.world.as_tournament(&self.official, settings)
    }
}

/// The goals are changed first. Each result is then applied to what those before it leave, so one
/// may play a tie that another brings about.
pub fn suppose(
    app: &mut App,
    info: &TournamentInfo,
    asked: &Suppositions,
    official: &Rules,
    settings: Settings<'_>,
) -> Result<Supposing> {
    let real = app.load_to_replay(info.clone())?;
    let really_had_golden_goal = official.extra_time_in(info) == ExtraTime::GoldenGoal;
    let official = Standing::of(&Plan::new(&real), Settings::under(official)).resolution;
    let found = GoalChanges::find(app, &real, asked)?;
    let has_golden_goal = settings.rules.extra_time_in(info) == ExtraTime::GoldenGoal;
    // Where only the question brings in the golden goal, its rules cut the matches short.
    let ends_on_golden_goal = has_golden_goal && really_had_golden_goal;
    if ends_on_golden_goal {
        found.refuse_goals_after_the_end(&real)?;
    }
    let GoalChanges { changes, singled_out, phrases, gaps } = found;
    let mut world = World::of(real.clone());
    let mut amended =
        if changes.is_empty() { Vec::new() } else { world.amend(&changes, ends_on_golden_goal) };
    let mut words =
        Supposed { results: Vec::new(), goals: phrases, matches_amended: amended.len() };
    let mut given: Vec<Match> = Vec::new();
    for supposition in &asked.results {
        let teams = teams_of(app, info, supposition)?;
        let so_far = world.as_tournament(&official, settings);
        let Some(old) = meeting(&so_far, &teams, supposition.at.as_ref(), settings)? else {
            let is_meant = |game: &&Match| is_between(&real, game, &teams, supposition.at.as_ref());
            return Err(match real.matches.iter().rfind(is_meant) {
                Some(game) => unreached::error(&real, game, &so_far, settings),
                None => Error::not_found(format!(
                    "{} and {} have no such match in {}",
                    teams.home, teams.away, info.name
                ))
                .hint(Remedy::SeeMatches { slug: info.slug.to_string() }),
            });
        };
        if singled_out.contains(&old.id) || given.iter().any(|other| is_same_meeting(other, old)) {
            return Err(Error::usage(format!("two suppositions are about {}", old.pairing()))
                .hint("keep one of them; to give a shoot-out, write it as in \"Lions 1-1 Bears (4-2)\""));
        }
        given.push(old.clone());
        amended.retain(|one| one.real.id != old.id);
        let mut game = Match {
            status: Status::Finished,
            score: Some(supposition.score),
            shootout: supposition.shootout,
            extra_time: Some(false),
            teams,
            ..Match::default()
        };
        words.results.push(
            game.scoreline()
                + &supposition
                    .shootout
                    .and_then(|shootout| shootout.kicks)
                    .map(|kicks| format!(" ({kicks})"))
                    .unwrap_or_default(),
        );
        if game.teams != old.teams {
            game.swap_sides();
        }
        let Match { id, phase, listing, placeholders, halves, records, mut events, .. } =
            old.clone();
        events.retain(|event| !event.is_goal());
        let date = if settings.includes(old) { old.date } else { settings.as_of };
        let stage = so_far.shape.stage_of_each_match().get(&id).copied();
        world.suppose(
            stage,
            Match { id, date, phase, listing, placeholders, halves, records, events, ..game },
        );
    }
    // A later supposition may have taken away the match of an earlier one.
    if given.len() > 1 {
        let last = world.as_tournament(&official, settings);
        let is_gone =
            |game: &&Match| !last.matches.iter().any(|other| is_same_meeting(other, game));
        if let Some(gone) = given.iter().find(is_gone) {
            return Err(unreached::error(&real, gone, &last, settings));
        }
    }
    let given = given.iter().map(|game| game.id).collect();
    Ok(Supposing { real, official, world, words, amended, singled_out, given, gaps })
}

fn teams_of(app: &mut App, info: &TournamentInfo, result: &Supposition) -> Result<Sides<Name>> {
    let here = Selection::one(info.id);
    let ids = Sides::new(
        app.find_team(&result.teams.home, &here)?,
        app.find_team(&result.teams.away, &here)?,
    );
    Ok(ids.map(|id| app.teams.name(id)))
}

/// A match that only the replay has may get another id each time that the replay is made.
fn is_same_meeting(one: &Match, other: &Match) -> bool {
    one.teams == other.teams
        && one.phase.same_place(&other.phase)
        && (one.id == other.id || one.date == other.date && one.listing == other.listing)
}

/// Whether a match is on that day, or in that stage or group.
pub(super) fn is_at(tournament: &Tournament, game: &Match, at: &Name) -> bool {
    match at.parse::<When>() {
        Ok(when) => game.date == Some(when.date),
        Err(_) => {
            tournament.shape.placings().get(&game.id).is_some_and(|(placing, _)| {
                placing.stage.is_stage(at) || placing.group.is_group(at)
            })
        }
    }
}

fn is_between(
    tournament: &Tournament,
    game: &Match,
    teams: &Sides<Name>,
    at: Option<&Name>,
) -> bool {
    game.teams.unordered() == teams.unordered() && at.is_none_or(|at| is_at(tournament, game, at))
}

/// Their next match, or else the one that they have played.
fn meeting<'a>(
    tournament: &'a Tournament,
    teams: &Sides<Name>,
    at: Option<&Name>,
    settings: Settings,
) -> Result<Option<&'a Match>> {
    let mut all: Vec<&Match> =
        tournament.matches.iter().filter(|game| is_between(tournament, game, teams, at)).collect();
    all.order_by_key(|game| game.date);
    let to_come = all.iter().filter(|game| game.status.is_pending() || !settings.includes(game));
    if let Some(next) = to_come.min_by_key(|game| game.teams != *teams) {
        return Ok(Some(next));
    }
    // In one stage, the two ways round are home and away; across stages the order means nothing.
    if all.windows(2).all(|pair| pair[0].phase.same_place(&pair[1].phase))
        && all.iter().any(|game| game.teams == *teams)
    {
        all.retain(|game| game.teams == *teams);
    }
    if all.len() > 1 { Err(meets_more_than_once(all)) } else { Ok(all.pop()) }
}

pub(super) fn meets_more_than_once(meetings: Vec<&Match>) -> Error {
    let when = |game: &&Match| {
        game.date.map(|day| day.to_string()).or(game.phase.stage.as_ref().map(Name::to_string))
    };
    let choices = meetings.iter().filter_map(when).map(|at| format!("\"@ {at}\""));
    let Sides { home, away } = &meetings[0].teams;
    Error::new(format!("{home} and {away} meet more than once"))
        .hint(format!("end it with the day or the stage: {}", or_list(choices)))
}
