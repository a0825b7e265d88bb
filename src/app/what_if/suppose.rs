//! Results that are supposed for one report.

use crate::app::App;
use crate::app::scope::Scope;
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::formats::supposition::Supposition;
use crate::model::{Match, Name, Sides, Status, Tournament};
use crate::notice::Omission;
use crate::remedy::Remedy;
use crate::rules::Rules;
use crate::standings::replay::World;
use crate::standings::{Plan, Resolution, Settings, Standing};
use crate::store::Selection;
use crate::text::prose::or_list;

/// One tournament as it is, and as it is supposed to be.
pub struct Supposing {
    pub real: Tournament,
    pub official: Resolution,
    pub world: World,
    /// Each result in words.
    pub results: Vec<String>,
}

impl Supposing {
    /// With the later rounds as they would then have been. The report is told to say so.
    pub fn into_tournament(self, app: &mut App, settings: Settings) -> Tournament {
        if !self.results.is_empty() {
            app.notices.push(Omission::Supposed { results: self.results });
        }
        self.world.as_tournament(&self.official, settings)
    }
}

/// Each is applied to what those before it leave, so one may play a tie that another brings about.
pub fn suppose(
    app: &mut App,
    scope: &Scope,
    all: &[Supposition],
    official: &Rules,
    settings: Settings<'_>,
) -> Result<Supposing> {
    let info = scope.single()?;
    let real = app.load_to_replay(info.clone())?;
    let official = Standing::of(&Plan::new(&real), Settings::under(official)).resolution;
    let (mut world, mut results) = (World::of(real.clone()), Vec::new());
    for supposition in all {
        let here = Selection::one(info.id);
        let ids = [
            app.find_team(&supposition.teams.home, &here)?,
            app.find_team(&supposition.teams.away, &here)?,
        ];
        let teams = Sides::new(ids[0], ids[1]).map(|id| app.teams.name(id));
        let so_far = world.as_tournament(&official, settings);
        let old = meeting(&so_far, &teams, supposition.at.as_ref(), settings)?;
        let mut game = Match {
            status: Status::Finished,
            score: Some(supposition.score),
            shootout: supposition.shootout,
            extra_time: Some(false),
            teams,
            ..Match::default()
        };
        results.push(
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
    Ok(Supposing { real, official, world, results })
}

/// Their next match, or else the one that they have played.
fn meeting<'a>(
    tournament: &'a Tournament,
    teams: &Sides<Name>,
    at: Option<&Name>,
    settings: Settings,
) -> Result<&'a Match> {
    let placings = tournament.shape.placings();
    let is_there = |game: &Match, at: &Name| match at.parse::<When>() {
        Ok(when) => game.date == Some(when.date),
        Err(_) => placings
            .get(&game.id)
            .is_some_and(|(placing, _)| placing.stage.is_stage(at) || placing.group.is_group(at)),
    };
    let is_theirs = |game: &&Match| {
        game.teams.unordered() == teams.unordered() && at.is_none_or(|at| is_there(game, at))
    };
    let mut all: Vec<&Match> = tournament.matches.iter().filter(is_theirs).collect();
    all.sort_by_key(|game| game.date);
    let to_come = all.iter().filter(|game| game.status.is_pending() || !settings.includes(game));
    if let Some(next) = to_come.min_by_key(|game| game.teams != *teams) {
        return Ok(next);
    }
    // In one stage, the two ways round are home and away; across stages the order means nothing.
    if all.windows(2).all(|pair| pair[0].phase.same_place(&pair[1].phase))
        && all.iter().any(|game| game.teams == *teams)
    {
        all.retain(|game| game.teams == *teams);
    }
    let (pairing, slug) =
        (format!("{} and {}", teams.home, teams.away), tournament.info.slug.to_string());
    match all.as_slice() {
        [only] => Ok(only),
        [] => Err(Error::not_found(format!(
            "{pairing} have no such match in {}",
            tournament.info.name
        ))
        .hint(Remedy::SeeMatches { slug })),
        several => {
            let when = |game: &&Match| {
                game.date.map(|day| day.to_string()).or(game
                    .phase
                    .stage
                    .as_ref()
                    .map(Name::to_string))
            };
            let choices = several.iter().filter_map(when).map(|at| format!("\"@ {at}\""));
            Err(Error::new(format!("{pairing} meet more than once"))
                .hint(format!("end the result with its day or its stage: {}", or_list(choices))))
        }
    }
}
