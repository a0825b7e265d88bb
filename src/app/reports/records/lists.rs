//! Finding each kind of record among the matches.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::{Kind, Record};
use crate::app::lineage::Lineage;
use crate::app::scope::Scope;
use crate::model::{
    Clock, Event, Match, Name, Player, PlayerId, Score, Side, Status, StoredMatch, TournamentId,
    TournamentInfo, nations,
};
use crate::sorting::Sorting;
use crate::text::prose::{count, grouped};

const HAT_TRICK: u16 = 3;

pub struct List {
    pub title: &'static str,
    /// The heading of the records' values.
    pub figure: &'static str,
    /// Best first, and of equals the earliest.
    pub records: Vec<Record>,
    pub notes: Vec<String>,
}

/// A match that has ended.
#[derive(Clone, Copy)]
struct Played<'a> {
    info: &'a TournamentInfo,
    game: &'a Match,
    score: Score,
}

pub struct Book<'a> {
    /// By date, with those that were awarded.
    all: Vec<Played<'a>>,
    scope: &'a Scope,
    team: &'a Lineage,
}

impl<'a> Book<'a> {
    pub fn new(matches: &'a [StoredMatch], scope: &'a Scope, team: &'a Lineage) -> Self {
        let infos: HashMap<TournamentId, _> =
            scope.tournaments.iter().map(|info| (info.id, info)).collect();
        let played = |StoredMatch { tournament, game, .. }: &'a StoredMatch| {
            let score = game.result().filter(|_| game.status != Status::InPlay)?;
            Some(Played { info: infos.get(tournament)?, game, score })
        };
        Self { all: matches.iter().filter_map(played).collect(), scope, team }
    }

    /// With at most so many records in each.
    pub fn lists(&self, kind: Kind, most: usize) -> Vec<List> {
        match kind {
            Kind::BiggestWins => vec![self.biggest_wins(most)],
            Kind::HighestScoring => vec![self.highest_scoring(most)],
            Kind::HatTricks => vec![self.hat_tricks(most)],
            Kind::Fastest => vec![self.goals_by("Fastest goals", |time| time, most)],
            Kind::Latest => vec![self.goals_by("Latest goals", Reverse, most)],
            Kind::Comebacks => vec![self.comebacks(most)],
            Kind::Streaks => vec![
                self.streaks(("Longest winning runs", "wins"), |lead| lead > 0, most),
                self.streaks(("Longest unbeaten runs", "unbeaten"), |lead| lead >= 0, most),
            ],
            Kind::EditionScorers => vec![self.edition_scorers(most)],
        }
    }

    /// The matches that were decided by play.
    fn on_the_pitch(&self) -> impl Iterator<Item = Played<'a>> {
        self.all.iter().copied().filter(|played| played.game.status == Status::Finished)
    }

    fn wins(&self) -> impl Iterator<Item = (Played<'a>, Side)> {
        let won = self.on_the_pitch().filter_map(|played| Some((played, played.score.leader()?)));
        won.filter(|(played, side)| self.team.includes(&played.game.teams[*side]))
    }

    fn goals(&self) -> impl Iterator<Item = (Played<'a>, &'a Event)> {
        let all = self
            .on_the_pitch()
            .flat_map(|played| played.game.events.iter().map(move |goal| (played, goal)));
        all.filter(|(played, goal)| self.team.includes(&played.game.teams[goal.side]))
    }

    /// Each goal that is to a player's credit.
    fn scorers(&self) -> impl Iterator<Item = (Played<'a>, Side, &'a Player)> {
        let credited = self.goals().filter(|(_, goal)| !goal.is_own_goal());
        credited.filter_map(|(played, goal)| Some((played, goal.side, goal.player.as_ref()?)))
    }

    /// Says how many of the goals lack a fact, given how many have it.
    fn lacking(&self, fact: &str, known: usize) -> Option<String> {
        let own = |played: Played<'a>| {
            let sides =
                Side::BOTH.into_iter().filter(|&side| self.team.includes(&played.game.teams[side]));
            sides.map(|side| usize::from(played.score[side])).sum::<usize>()
        };
        let all: usize = self.on_the_pitch().map(own).sum();
        let missing = all.saturating_sub(known);
        (missing > 0).then(|| {
            format!(
                "No {fact} is recorded for {} of {}, so some may be missing.",
                grouped(missing),
                count(all, "goal")
            )
        })
    }

    fn lacking_scorers(&self) -> Option<String> {
        self.lacking(
            "scorer",
            self.goals().filter(|(_, goal)| goal.is_own_goal() || goal.player.is_some()).count(),
        )
    }

    fn of_match(
        &self,
        Played { info, game, score }: Played,
        side: Option<Side>,
        value: u16,
    ) -> Record {
        Record {
            value,
            team: side.map(|side| self.scope.counted_as(&game.teams[side])),
            tournament: Some(info.slug.clone()),
            date: game.date,
            home: Some(game.teams.home.clone()),
            away: Some(game.teams.away.clone()),
            home_goals: Some(score.home),
            away_goals: Some(score.away),
            game: Some(game.id),
            women: info.is_womens(),
            ..Record::default()
        }
    }

    fn biggest_wins(&self, most: usize) -> List {
        let margin =
            |(played, side): &(Played, Side)| played.score[*side] - played.score[side.other()];
        let (best, more) = best(self.wins(), |win| Reverse(margin(win)), most);
        let records = best.map(|win| self.of_match(win.0, Some(win.1), margin(&win))).collect();
        let notes = [more, Some("Extra time counts, and awarded matches do not.".into())];
        List::new("Biggest wins", ">Margin", records, notes)
    }

    fn highest_scoring(&self, most: usize) -> List {
        let goals = |played: &Played| played.score.home + played.score.away;
        let (best, more) = best(self.on_the_pitch(), |played| Reverse(goals(played)), most);
        let records = best.map(|played| self.of_match(played, None, goals(&played))).collect();
        let notes =
            [more, Some("Extra time counts, and shoot-outs and awarded matches do not.".into())];
        List::new("Highest-scoring matches", ">Goals", records, notes)
    }

    /// Each player's goals, added up over whatever `span` tells apart.
    fn tallies<K: std::hash::Hash + Eq>(
        &self,
        span: impl Fn(Played) -> K,
    ) -> Vec<(Played<'a>, Side, &'a Player, u16)> {
        let (mut places, mut all) = (HashMap::<(K, PlayerId), usize>::default(), Vec::new());
        for (played, side, player) in self.scorers() {
            let place = *places.entry((span(played), player.id)).or_insert_with(|| {
                all.push((played, side, player, 0));
                all.len() - 1
            });
            all[place].3 += 1;
        }
        all
    }

    fn hat_tricks(&self, most: usize) -> List {
        let mut all = self.tallies(|played| played.game.id);
        all.retain(|&(.., goals)| goals >= HAT_TRICK);
        let total = format!("{} of three goals or more.", count(all.len(), "haul"));
        let (best, more) = best(all.into_iter(), |&(.., goals)| Reverse(goals), most);
        let record = |(played, side, player, goals): (_, _, &Player, _)| Record {
            player: Some(player.name.clone()),
            player_id: Some(player.id),
            ..self.of_match(played, Some(side), goals)
        };
        List::new(
            "Hat-tricks",
            ">Goals",
            best.map(record).collect(),
            [more, Some(total), self.lacking_scorers()],
        )
    }

    fn edition_scorers(&self, most: usize) -> List {
        let (best, more) = best(
            self.tallies(|played| played.info.id).into_iter(),
            |&(.., goals)| Reverse(goals),
            most,
        );
        let record = |(played, side, player, goals): (Played, Side, &Player, u16)| Record {
            value: goals,
            player: Some(player.name.clone()),
            player_id: Some(player.id),
            team: Some(self.scope.counted_as(&played.game.teams[side])),
            tournament: Some(played.info.slug.clone()),
            women: played.info.is_womens(),
            ..Record::default()
        };
        List::new(
            "Most goals in one tournament",
            ">Goals",
            best.map(record).collect(),
            [more, self.lacking_scorers()],
        )
    }

    fn goals_by<K: Ord>(
        &self,
        title: &'static str,
        order: impl Fn((u8, u8)) -> K,
        most: usize,
    ) -> List {
        let timed = || self.goals().filter_map(|(played, goal)| Some((played, goal, goal.time?)));
        let (best, more) = best(timed(), |(.., time)| order(time.range().from), most);
        let record = |(played, goal, time): (Played, &Event, Clock)| Record {
            player: goal.player_name().map(|name| {
                if goal.is_own_goal() {
                    Name::known(format!("{name} (own goal)"))
                } else {
                    name.clone()
                }
            }),
            added: time.added(),
            player_id: goal.player.as_ref().map(|player| player.id),
            ..self.of_match(played, Some(goal.side), time.minute().into())
        };
        let precision = "Seconds are not recorded, and older sources do not tell added time.";
        List::new(
            title,
            ">Minute",
            best.map(record).collect(),
            [more, Some(precision.into()), self.lacking("minute", timed().count())],
        )
    }

    fn comebacks(&self, most: usize) -> List {
        let (mut found, mut untold) = (Vec::new(), 0);
        for (played, side) in self.wins().filter(|(played, side)| played.score[side.other()] > 0) {
            let leads = played.game.events.iter().scan(0, |lead, goal| {
                *lead += if goal.side == side { 1 } else { -1 };
                Some(*lead)
            });
            match leads.min().map_or(0, |worst: i32| -worst) {
                _ if played.game.untimed_goals() > 0 => untold += 1,
                deficit @ 1.. => found.push((played, side, deficit as u16)),
                _ => {}
            }
        }
        let (best, more) = best(found.into_iter(), |&(.., deficit)| Reverse(deficit), most);
        let records = best
            .map(|(played, side, deficit)| self.of_match(played, Some(side), deficit))
            .collect();
        let untold = (untold > 0).then(|| {
            format!(
                "The order of the goals is not known for {} in which both teams scored.",
                count(untold, "win")
            )
        });
        List::new(
            "Wins from behind",
            ">Down by",
            records,
            [more, Some("Wins on penalties do not count.".into()), untold],
        )
    }

    /// `goes_on` is told by how many goals the team won.
    fn streaks(
        &self,
        (title, run): (&'static str, &'static str),
        goes_on: fn(i32) -> bool,
        most: usize,
    ) -> List {
        let (mut current, mut all) =
            (HashMap::<(Name, bool), usize>::default(), Vec::<Record>::new());
        for Played { info, game, score } in
            self.all.iter().filter(|played| played.game.date.is_some())
        {
            for side in Side::BOTH.into_iter().filter(|&side| self.team.includes(&game.teams[side]))
            {
                let key = (self.scope.counted_as(&game.teams[side]), info.is_womens());
                if game.is_lost_by_both()
                    || !goes_on(i32::from(score[side]) - i32::from(score[side.other()]))
                {
                    current.remove(&key);
                    continue;
                }
                // Germany's run of 1942 does not go on in 1990, past all that West Germany played.
                let since = current.get(&key).and_then(|&place| all[place].until).zip(game.date);
                let between =
                    since.and_then(|(last, now)| nations::former_team_between(&key.0, last, now));
                if between.is_some_and(|former| self.scope.counted_as(&former) != key.0) {
                    current.remove(&key);
                }
                let place = *current.entry(key).or_insert_with_key(|(team, women)| {
                    all.push(Record {
                        team: Some(team.clone()),
                        date: game.date,
                        run: Some(run),
                        women: *women,
                        ..Record::default()
                    });
                    all.len() - 1
                });
                (all[place].value, all[place].until) =
                    (all[place].value.saturating_add(1), game.date);
            }
        }
        let (best, more) =
            best(all.into_iter().filter(|run| run.value > 1), |run| Reverse(run.value), most);
        let undated = self.all.iter().filter(|played| played.game.date.is_none()).count();
        let undated = (undated > 0)
            .then(|| format!("This leaves out {} with no date.", count(undated, "match")));
        let meaning = "A run is of the matches covered here, and a shoot-out counts as a draw.";
        List::new(title, ">Matches", best.collect(), [more, Some(meaning.into()), undated])
    }
}

impl List {
    fn new(
        title: &'static str,
        figure: &'static str,
        records: Vec<Record>,
        notes: impl IntoIterator<Item = Option<String>>,
    ) -> Self {
        Self { title, figure, records, notes: notes.into_iter().flatten().collect() }
    }
}

/// The first so many in order, and a word on any more that equal the last of those.
fn best<T, K: Ord>(
    all: impl Iterator<Item = T>,
    order: impl Fn(&T) -> K,
    most: usize,
) -> (std::vec::IntoIter<T>, Option<String>) {
    let mut all: Vec<T> = all.collect();
    all.order_by_key(&order);
    let rest = all.split_off(most.min(all.len()));
    let equals =
        rest.iter().take_while(|other| all.last().map(&order) == Some(order(other))).count();
    (
        all.into_iter(),
        (equals > 0).then(|| format!("The last of these is equalled by {} more.", grouped(equals))),
    )
}
