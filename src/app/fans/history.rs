//! A fan's happiness step by step: as it was, or as a stored tournament would make it.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::members;
use crate::app::App;
use crate::app::record::events::live_goal;
use crate::error::Result;
use crate::fans::{Cause, LiveGoal, Loyalty, Moment, Reaction, replay};
use crate::model::{Date, Event, EventId, EventKind, Match, MatchId, Name, Side, Tournament};
use crate::notice::FanNotice;
use crate::present::fans::{Entry, FanView, Relived, Story, describe_goal};
use crate::sorting::Sorting;
use crate::store::fans::{Fan, Life};
use crate::store::{self, matches};

pub fn show(app: &mut App, name: &Name) -> Result<Story> {
    let fan = members::find(app, name)?;
    Ok(stories(app, &[fan])?.swap_remove(0))
}

/// The stories of the fans in these places, happiest first, and how many fans there are.
pub fn happiest(app: &mut App, places: Range<usize>) -> Result<(Vec<Story>, usize)> {
    let all = store::fans::list(&mut app.db, store::fans::Which::All)?;
    let shown: Vec<Fan> = all.iter().take(places.end).skip(places.start).cloned().collect();
    Ok((stories(app, &shown)?, all.len()))
}

/// The fans of a match, as its latest goal found them.
pub struct MatchFans {
    /// Those whom that goal moved, each with by how much; before any goal, those who care.
    pub fans: Vec<(FanView, Option<i64>)>,
    pub more: usize,
    pub goal: Option<Event>,
}

pub fn stand(app: &mut App, game: &Match, most: usize) -> Result<MatchFans> {
    let goal = game.events.iter().filter(|event| event.live).max_by_key(|event| event.id);
    let live = goal.map(|goal| live_goal(app, game, goal)).transpose()?;
    let teams = app.teams.known_ids(game)?;
    let cares = |Fan { loyalty, .. }: &Fan| match &live {
        Some(goal) => loyalty.reaction(goal) != Reaction::NONE,
        None => [Some(loyalty.team), loyalty.style.parts().1.rival]
            .iter()
            .any(|team| team.is_some() && teams.side_of(team).is_some()),
    };
    let mut all = store::fans::list(&mut app.db, store::fans::Which::All)?;
    all.retain(cares);
    // Each kind of fan gets a turn, so that the losers are seen beside the winners.
    let mut turns = HashMap::<Loyalty, usize>::default();
    all.order_by_cached_key(|fan| {
        *turns.entry(fan.loyalty).and_modify(|turn| *turn += 1).or_default()
    });
    let more = all.split_off(most.min(all.len())).len();
    let moved = |Story { fan, history }| {
        let step = Vec::into_iter(history)
            .find(|entry: &Entry| entry.goal.is_some() && entry.goal == live.map(|goal| goal.id));
        (step.is_some() || live.is_none()).then(|| (fan, step.map(|entry| entry.change)))
    };
    Ok(MatchFans {
        fans: stories(app, &all)?.into_iter().filter_map(moved).collect(),
        more,
        goal: goal.cloned(),
    })
}

fn stories(app: &mut App, fans: &[Fan]) -> Result<Vec<Story>> {
    let goals = store::fans::live_goals(&mut app.db)?;
    let games =
        matches::load(&mut app.db, &app.teams, matches::Which::WithLiveGoals, &[EventKind::Goal])?;
    let events = games
        .iter()
        .map(|stored| &stored.game)
        .flat_map(|game| game.events.iter().map(move |goal| (game, goal)));
    let words = events.map(|(game, goal)| (goal.id, Occasion::of(game, goal))).collect();
    let mut stories = Vec::new();
    for fan in fans {
        let life =
            store::fans::lives(&mut app.db, Some(fan.id))?.remove(&fan.id).unwrap_or_default();
        stories.push(tell(app, fan, &life, &goals, &words)?);
    }
    Ok(stories)
}

/// Plays a stored tournament to the fan as they are now. Nothing is changed.
pub fn relive(app: &mut App, name: &Name, tournament: &str) -> Result<Story> {
    let fan = members::find(app, name)?;
    let info = app.find_tournament(tournament)?;
    if let Some(followed) = fan.loyalty.style.parts().1.follows {
        app.suggest_fuller_name(followed)?;
    }
    let tournament = app.load_one(info, &[EventKind::Goal])?;
    let Replay { goals, words, vague } = Replay::of(app, &tournament)?;
    warn_of_vague_goals(app, &vague, &[fan.loyalty]);
    let life = vec![(EventId::default(), Moment::Joined(fan.loyalty, fan.happiness))];
    let mut story = tell(app, &fan, &life, &goals, &words)?;
    story.history.iter_mut().for_each(|entry| entry.goal = None);
    story.history[0].cause = format!("before {}", tournament.info.title());
    if story.history.len() == 1 {
        app.notices.push(FanNotice::Unmoved { tournament: tournament.info.slug, fan: fan.name });
    }
    Ok(story)
}

/// The same for every fan, happiest first.
pub fn relive_all(app: &mut App, tournament: &str) -> Result<Vec<Relived>> {
    let info = app.find_tournament(tournament)?;
    let tournament = app.load_one(info, &[EventKind::Goal])?;
    let Replay { goals, vague, .. } = Replay::of(app, &tournament)?;
    let fans = store::fans::list(&mut app.db, store::fans::Which::All)?;
    let loyalties: HashSet<Loyalty> = fans.iter().map(|fan| fan.loyalty).collect();
    let loyalties: Vec<Loyalty> = loyalties.into_iter().collect();
    let mut followed: Vec<_> =
        loyalties.iter().filter_map(|loyalty| loyalty.style.parts().1.follows).collect();
    followed.order();
    for player in followed {
        app.suggest_fuller_name(player)?;
    }
    warn_of_vague_goals(app, &vague, &loyalties);
    let relived = |(fan, view): (&Fan, FanView)| {
        let life = [(EventId::default(), Moment::Joined(fan.loyalty, fan.happiness))];
        let (before, happiness) = (fan.happiness, replay(&life, &goals, drop));
        Relived {
            fan: FanView { happiness, ..view },
            before,
            change: happiness.get() - before.get(),
        }
    };
    let mut all: Vec<Relived> = fans.iter().zip(members::views(app, &fans)?).map(relived).collect();
    all.order_by_cached_key(|row| (Reverse(row.fan.happiness), row.fan.name.key()));
    Ok(all)
}

/// A goal in words, and the match that it was in.
struct Occasion {
    goal: String,
    game: MatchId,
    date: Option<Date>,
}

impl Occasion {
    fn of(game: &Match, goal: &Event) -> Self {
        Self { goal: describe_goal(game, goal), game: game.id, date: game.date }
    }
}

/// A stored tournament's goals, as if they were being scored now.
#[derive(Default)]
struct Replay {
    goals: Vec<LiveGoal>,
    words: HashMap<EventId, Occasion>,
    /// Those whose scorer or exact time is unknown.
    vague: Vec<LiveGoal>,
}

impl Replay {
    fn of(app: &App, tournament: &Tournament) -> Result<Self> {
        let mut all = Self::default();
        let mut games: Vec<&Match> = tournament.all_matches().collect();
        games.order_by_key(|game| (game.date.is_none(), game.date, game.id));
        for game in games.into_iter().filter(|game| game.status.events_count()) {
            let unlisted = game.unlisted_goals();
            let stand_ins = Side::BOTH.into_iter().flat_map(|side| {
                std::iter::repeat_n(Event::new(EventKind::Goal, side), unlisted[side].into())
            });
            for event in game.events.iter().cloned().chain(stand_ins) {
                let id = EventId(all.goals.len() as i64 + 1);
                let goal = LiveGoal { id, ..live_goal(app, game, &event)? };
                if event.player.is_none() || event.time.is_none_or(|time| time.added().is_none()) {
                    all.vague.push(goal);
                }
                all.words.insert(id, Occasion::of(game, &event));
                all.goals.push(goal);
            }
        }
        Ok(all)
    }
}

fn warn_of_vague_goals(app: &mut App, vague: &[LiveGoal], loyalties: &[Loyalty]) {
    let matters =
        |goal: &&LiveGoal| loyalties.iter().any(|loyalty| loyalty.reaction(goal) != Reaction::NONE);
    if let goals @ 1.. = vague.iter().filter(matters).count() {
        app.notices.push(FanNotice::VagueGoals { goals });
    }
}

fn tell(
    app: &mut App,
    fan: &Fan,
    life: &Life,
    goals: &[LiveGoal],
    words: &HashMap<EventId, Occasion>,
) -> Result<Story> {
    let mut steps = Vec::new();
    let happiness = replay(life, goals, |step| steps.push(step));
    let mut history = Vec::new();
    for step in steps {
        let mut occasion = None;
        let (cause, goal) = match step.cause {
            Cause::Goal(goal) => {
                occasion = words.get(&goal.id);
                (occasion.map(|then| then.goal.clone()).unwrap_or_default(), Some(goal.id))
            }
            Cause::Moment(Moment::Upset(_, None)) => ("upset".into(), None),
            Cause::Moment(Moment::Upset(_, Some(reason))) => (format!("upset: {reason}"), None),
            Cause::Moment(moment @ (Moment::Joined(loyalty, _) | Moment::Changed(loyalty))) => {
                let style =
                    members::view(app, &Fan { loyalty: *loyalty, ..fan.clone() })?.describe_style();
                let verb =
                    if matches!(moment, Moment::Joined(..)) { "joined as" } else { "became" };
                (format!("{verb} a {style}"), None)
            }
        };
        let change = step.after.get() - step.before.get();
        history.push(Entry {
            cause,
            change,
            happiness: step.after,
            floored: step.floored,
            goal,
            game: occasion.map(|then| then.game),
            date: occasion.and_then(|then| then.date),
        });
    }
    Ok(Story { fan: members::view(app, &Fan { happiness, ..fan.clone() })?, history })
}
