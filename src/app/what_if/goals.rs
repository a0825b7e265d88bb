//! Finding the goals that a question takes away or adds, and putting each in words.

use super::suppose::{is_at, meets_more_than_once};
use crate::app::App;
use crate::error::{Error, Result};
use crate::formats::supposition::{ExtraGoal, GoalDescription, RealGoal, Suppositions};
use crate::model::nations::in_sentence;
use crate::model::{Clock, Event, Match, MatchId, Name, Player, Side, Tournament};
use crate::notice::{Gaps, Missing, Unit};
use crate::remedy::Remedy;
use crate::standings::replay::GoalChange;
use crate::store::Selection;
use crate::text::prose::{count, first_few, ordinal, quoted};
use crate::text::spelling::{has_words, nearest};

/// So many goals or players are named in an error.
const MOST_NAMED: usize = 8;

#[derive(Default)]
pub struct GoalChanges {
    pub changes: Vec<(MatchId, GoalChange)>,
    /// The matches in which one particular goal is taken away or added.
    pub singled_out: Vec<MatchId>,
    /// `without Geoff Hurst's goal in the 101st minute against West Germany`, and so on.
    pub phrases: Vec<String>,
    /// The goals that may be those of a player who is left out.
    pub gaps: Gaps,
}

type Goal<'a> = (&'a Match, &'a Event);

fn goals(tournament: &Tournament) -> impl Iterator<Item = Goal<'_>> + Clone {
    let played = tournament.matches.iter().filter(|game| game.status.events_count());
    played.flat_map(|game| {
        game.events.iter().filter(|event| event.is_goal()).map(move |goal| (game, goal))
    })
}

impl GoalChanges {
    pub fn find(app: &mut App, tournament: &Tournament, asked: &Suppositions) -> Result<Self> {
        let mut found = Self::default();
        for name in &asked.without {
            found.leave_out(tournament, scorer_named(tournament, name)?);
        }
        for named in &asked.disallowed {
            found.disallow(real_goal(app, tournament, named)?)?;
        }
        for goal in &asked.allowed {
            let (game, side) = match_for(app, tournament, goal)?;
            found.changes.push((game.id, GoalChange::Allow(side, goal.time)));
            found.singled_out.push(game.id);
            found.phrases.push(format!(
                "with a goal for {}{}",
                in_sentence(&game.teams[side]),
                when_and_against(game, side, Some(goal.time))
            ));
        }
        Ok(found)
    }

    /// Under the golden goal, nobody can score once a goal of extra time stands.
    pub fn refuse_goals_after_the_end(&self, tournament: &Tournament) -> Result<()> {
        for (index, &(id, change)) in self.changes.iter().enumerate() {
            let GoalChange::Allow(_, time) = change else { continue };
            let Some(game) = tournament.matches.iter().find(|game| game.id == id) else { continue };
            let stands = |goal: &&Event| {
                goal.is_goal() && !self.changes.contains(&(id, GoalChange::Disallow(goal.id)))
            };
            let real =
                game.events.iter().filter(stands).filter_map(|goal| Some((goal.time?, "ended")));
            let added =
                self.changes.iter().enumerate().filter_map(|(other, change)| match *change {
                    (own, GoalChange::Allow(_, time)) if own == id && other != index => {
                        Some((time, "would have ended"))
                    }
                    _ => None,
                });
            let golden = real.chain(added).filter(|(goal, _)| goal.in_extra_time(game.halves));
            if let Some((end, ended)) = golden.min().filter(|(end, _)| *end <= time) {
                return Err(Error::new(format!(
                    "{} {ended} with a golden goal in minute {end}, so no goal can be added in minute {time}",
                    game.pairing()
                ))
                .hint("choose an earlier minute, or take the golden goal away too"));
            }
        }
        Ok(())
    }

    fn disallow(&mut self, (game, goal): Goal) -> Result<()> {
        let (change, words) = ((game.id, GoalChange::Disallow(goal.id)), in_words((game, goal)));
        if self.changes.contains(&change) {
            return Err(
                Error::usage(format!("{words} is taken away twice")).hint("name it only once")
            );
        }
        self.changes.push(change);
        self.singled_out.push(game.id);
        self.phrases.push(format!("without {words}"));
        Ok(())
    }

    fn leave_out(&mut self, tournament: &Tournament, player: &Player) {
        let is_theirs =
            |(_, goal): &Goal| !goal.is_own_goal() && goal.player.as_ref() == Some(player);
        let theirs: Vec<Goal> = goals(tournament).filter(is_theirs).collect();
        let changes = theirs.iter().map(|(game, goal)| (game.id, GoalChange::Disallow(goal.id)));
        if changes.clone().all(|change| self.changes.contains(&change)) {
            return;
        }
        self.changes.extend(changes);
        let name =
            Some(&player.name).filter(|name| !name.is_empty()).map_or("that player", Name::as_str);
        self.phrases.push(format!("without the goals of {name}"));
        let (mut unnamed, rule) = (Gaps::default(), Name::known(format!("without {name}")));
        for game in tournament.matches.iter().filter(|game| game.status.events_count()) {
            let Some(side) = game.teams.side_of(&theirs[0].0.teams[theirs[0].1.side]) else {
                continue;
            };
            let nameless =
                game.goals(side).filter(|goal| goal.player.is_none() && !goal.is_own_goal());
            for _ in 0..nameless.count() + usize::from(game.unlisted_goals()[side]) {
                unnamed.add(&rule, Missing::Player, Unit::Goal, || {
                    format!("a goal in {}", game.pairing())
                });
            }
        }
        self.gaps.absorb(&tournament.info.slug, &unnamed);
    }
}

/// `Geoff Hurst's goal in the 101st minute against West Germany`.
fn in_words((game, goal): Goal) -> String {
    let team = in_sentence(&game.teams[goal.side]);
    match goal.player_name() {
        Some(name) if goal.is_own_goal() => {
            format!("{name}'s own goal{}", when_and_against(game, goal.side.other(), goal.time))
        }
        Some(name) => format!("{name}'s goal{}", when_and_against(game, goal.side, goal.time)),
        None => format!("the goal for {team}{}", when_and_against(game, goal.side, goal.time)),
    }
}

fn when_and_against(game: &Match, side: Side, time: Option<Clock>) -> String {
    let when = time.map_or_else(String::new, |time| match time.added() {
        None | Some(0) => format!(" in the {} minute", ordinal(time.minute())),
        Some(_) => format!(" in minute {time}"),
    });
    format!("{when} against {}", in_sentence(&game.teams[side.other()]))
}

/// Keeps only those that pass, unless none does.
fn prefer<T>(all: &mut Vec<T>, passes: impl Fn(&T) -> bool) {
    if all.iter().any(&passes) {
        all.retain(passes);
    }
}

fn is_called(player: &Player, name: &Name) -> bool {
    has_words(&player.name.key(), &name.key()) || name.as_str() == format!("#{}", player.id)
}

/// For a goal that only the score of a match records. `side` scored it.
fn only_a_score(game: &Match, side: Side, subject: &str) -> Error {
    let mut score = game.score.unwrap_or_default();
    score[side] = score[side].saturating_sub(1);
    Error::not_found(format!(
        "the source of {subject} gives only scores, and lists no individual goals"
    ))
    .hint(Remedy::SupposeInstead {
        example: format!("{} {score} {}", game.teams.home, game.teams.away),
    })
}

/// Each match and side with goals that only the score records.
fn unlisted(tournament: &Tournament) -> impl Iterator<Item = (&Match, Side)> {
    let played = tournament.matches.iter().filter(|game| game.status.events_count());
    let sides = played.flat_map(|game| Side::BOTH.map(|side| (game, side)));
    sides.filter(|(game, side)| game.unlisted_goals()[*side] > 0)
}

fn no_scorer(tournament: &Tournament, name: &Name) -> Error {
    if goals(tournament).next().is_none()
        && let Some((game, side)) = unlisted(tournament).next()
    {
        return only_a_score(game, side, &tournament.info.name);
    }
    let scorers = goals(tournament).filter_map(|(_, goal)| goal.player_name());
    let spellings =
        scorers.flat_map(|name| [name.as_str()].into_iter().chain(name.split(' ').next_back()));
    Error::not_found(format!(
        "no goal by {} is on record in {}",
        quoted(name),
        tournament.info.name
    ))
    .hint(Remedy::SeeScorers { slug: tournament.info.slug.to_string() })
    .suggest(nearest(name, spellings))
}

fn scorer_named<'a>(tournament: &'a Tournament, name: &Name) -> Result<&'a Player> {
    let mut fitting: Vec<(&Player, &Name)> = Vec::new();
    for (game, goal) in goals(tournament).filter(|(_, goal)| !goal.is_own_goal()) {
        let player = goal.player.as_ref().filter(|player| is_called(player, name));
        let new = player.filter(|player| fitting.iter().all(|(known, _)| known != player));
        fitting.extend(new.map(|player| (player, &game.teams[goal.side])));
    }
    prefer(&mut fitting, |(player, _)| player.name.key() == name.key());
    match *fitting {
        [] => Err(no_scorer(tournament, name)),
        [(only, _)] => Ok(only),
        [(first, _), ..] => {
            let all = fitting
                .iter()
                .map(|(player, team)| format!("{} (#{}, {team})", player.name, player.id));
            Err(Error::new(format!(
                "{} fits several scorers: {}",
                quoted(name),
                first_few(all, MOST_NAMED)
            ))
            .hint(format!("say which by full name, or by number, as in '#{}'", first.id)))
        }
    }
}

fn team_named(app: &mut App, tournament: &Tournament, name: &Name) -> Result<Name> {
    let id = app.find_team(name, &Selection::one(tournament.info.id))?;
    Ok(app.teams.name(id))
}

fn real_goal<'a>(app: &mut App, tournament: &'a Tournament, named: &RealGoal) -> Result<Goal<'a>> {
    let GoalDescription { who, time, against, at } = match named {
        RealGoal::Described(description) => description,
        RealGoal::Id(id) => {
            return goals(tournament).find(|(_, goal)| goal.id == *id).ok_or_else(|| {
                Error::not_found(format!(
                    "no goal that counts in {} has the id {id}",
                    tournament.info.name
                ))
                .hint(Remedy::SeeScorers { slug: tournament.info.slug.to_string() })
            });
        }
    };
    let is_by =
        |(_, goal): &Goal| goal.player.as_ref().is_some_and(|player| is_called(player, who));
    let mut theirs: Vec<Goal> = goals(tournament).filter(is_by).collect();
    let mut without_details = Vec::new();
    if theirs.is_empty() {
        let team = team_named(app, tournament, who).map_err(|_| no_scorer(tournament, who))?;
        theirs.extend(goals(tournament).filter(|(game, goal)| game.teams[goal.side] == team));
        without_details
            .extend(unlisted(tournament).filter(|(game, side)| game.teams[*side] == team));
    }
    let against = against.as_ref().map(|name| team_named(app, tournament, name)).transpose()?;
    let is_its_match = |game: &Match| {
        against.as_ref().is_none_or(|team| game.teams.side_of(team).is_some())
            && at.as_ref().is_none_or(|at| is_at(tournament, game, at))
    };
    let is_meant = |(game, goal): &&Goal| {
        time.is_none_or(|time| {
            goal.time.is_some_and(|own| {
                own.minute() == time.minute()
                    && (time.added() == Some(0) || own.range().contains(time.range()))
            })
        }) && is_its_match(game)
    };
    let mut meant: Vec<Goal> = theirs.iter().filter(is_meant).copied().collect();
    prefer(&mut meant, |(_, goal)| goal.time == *time);
    prefer(&mut meant, |(_, goal)| goal.player_name().is_some_and(|name| name.key() == who.key()));
    without_details.retain(|(game, side)| is_its_match(game) && game.goals(*side).next().is_none());
    prefer(&mut without_details, |(_, side)| *side == Side::Home);
    if let ([], Some(&(game, side))) = (&*meant, without_details.first()) {
        return Err(only_a_score(game, side, &game.pairing()));
    }
    let listed = |all: &[Goal]| {
        let one = |(game, goal): &Goal| {
            format!(
                "{} v {} (id {})",
                goal.label(),
                game.teams[goal.player_side().other()],
                goal.id
            )
        };
        first_few(all.iter().map(one), MOST_NAMED)
    };
    match *meant {
        [only] => Ok(only),
        [] if theirs.is_empty() => Err(no_scorer(tournament, who)),
        [] => Err(Error::not_found(format!("no such goal by {who} is on record in {}", tournament.info.name))
            .hint(format!("choose one of these: {}", listed(&theirs)))),
        _ => Err(Error::new(format!("that fits {}: {}", count(meant.len(), "goal"), listed(&meant)))
            .hint("add the minute and the opponents, as in \"Maradona 51 v England\", or give the goal's id")),
    }
}

/// The match that gets the goal, and the side that scores it.
fn match_for<'a>(
    app: &mut App,
    tournament: &'a Tournament,
    goal: &ExtraGoal,
) -> Result<(&'a Match, Side)> {
    let team = team_named(app, tournament, &goal.team).map_err(|error| {
        error.hint("name the team that gets the goal, as in \"England 38 v Germany\"")
    })?;
    let against =
        goal.against.as_ref().map(|name| team_named(app, tournament, name)).transpose()?;
    let with_side = |game: &'a Match| {
        let side = game.teams.side_of(&team)?;
        let fits = game.status.events_count()
            && against.as_ref().is_none_or(|other| game.teams[side.other()] == *other)
            && goal.at.as_ref().is_none_or(|at| is_at(tournament, game, at));
        fits.then_some((game, side))
    };
    let all: Vec<(&Match, Side)> = tournament.matches.iter().filter_map(with_side).collect();
    let (game, side) = match (&*all, &against) {
        ([only], _) => *only,
        ([], _) => {
            let opponents = against.map_or_else(String::new, |other| format!(" against {other}"));
            return Err(Error::not_found(format!(
                "{team} played no such match{opponents} in {}",
                tournament.info.name
            ))
            .hint(Remedy::SeeMatches { slug: tournament.info.slug.to_string() }));
        }
        (_, None) => {
            let (game, side) = all[0];
            return Err(Error::new(format!("{team} played {}", count(all.len(), "match"))).hint(
                format!(
                    "name the opponents, as in \"{team} {} v {}\"",
                    goal.time,
                    game.teams[side.other()]
                ),
            ));
        }
        (_, Some(_)) => {
            return Err(meets_more_than_once(all.iter().map(|(game, _)| *game).collect()));
        }
    };
    if goal.time.within(game.halves)?.in_extra_time(game.halves) && !game.went_to_extra_time() {
        let end = game.halves.full_time();
        return Err(Error::new(format!(
            "{} had no extra time, and so no minute {}",
            game.pairing(),
            goal.time
        ))
        .hint(format!("write added time as in {end}+2")));
    }
    Ok((game, side))
}
