//! Random festivals with random wishes. What must hold is checked on the matches as they come to be
//! played, with none of the planner's own reasoning about who may fill a slot.

use chrono::{NaiveDateTime, TimeDelta};
use fastrand::Rng;
use foldhash::{HashMap, HashSet};

use super::{Brief, Keeping, Timetable, plan};
use crate::model::timing::minutes;
use crate::model::*;
use crate::organise::draw::Numbering;
use crate::organise::sequence;
use crate::organise::tests::{Cup, day, random_format};
use crate::organise::wishes::{Apart, breaches};

/// The ids of each tournament's matches start at a multiple of this.
const IDS: i64 = 10_000;

#[derive(Clone)]
struct Festival {
    cups: Vec<Cup>,
    apart: Vec<Apart>,
    availability: Availability,
}

/// A match as it was played.
struct Played<'a> {
    cup: usize,
    game: &'a Match,
    start: NaiveDateTime,
    end: NaiveDateTime,
}

fn time(minutes_into_day: u16) -> KickOff {
    format!("{}:{:02}", minutes_into_day / 60, minutes_into_day % 60).parse().unwrap()
}

impl Festival {
    fn random(rng: &mut Rng) -> Self {
        let timing = Timing { gap: rng.u16(..6), rest: rng.u16(..30), ..Timing::default() };
        let count = rng.i64(1..=4);
        let cup = |index: i64| {
            let teams = rng.usize(3..=14);
            let mut format = random_format(rng, teams);
            format.legs = 1;
            let last = Numbering { id: MatchId(index * IDS), number: 0 };
            let mut cup = Cup::drawn_after(last, teams, format, rng.fork());
            cup.set_minutes(rng.u8(8..=24));
            cup.tournament.info.timing = Timing { interval: rng.u16(..3), ..timing.clone() };
            cup
        };
        let cups = (0..count).map(cup).collect();
        Self { cups, apart: Vec::new(), availability: day(rng.usize(4..=8)) }
    }

    fn any_team(&self, rng: &mut Rng) -> (usize, Name) {
        let cup = rng.usize(..self.cups.len());
        (cup, rng.choice(self.cups[cup].tournament.teams()).unwrap())
    }

    fn add_late_team(&mut self, rng: &mut Rng) {
        let ((cup, team), time) = (self.any_team(rng), time(rng.u16(600..720)));
        self.cups[cup].tournament.info.timing.wishes.late.push(LateArrival { team, time });
    }

    fn add_friendly(&mut self, rng: &mut Rng) {
        let (cup, team) = self.any_team(rng);
        let tournament = &mut self.cups[cup].tournament;
        tournament.friendlies.push(Match {
            id: MatchId((cup as i64 + 1) * IDS - 1 - tournament.friendlies.len() as i64),
            teams: Sides::new(team, Name::known("Parents")),
            friendly: Some(true),
            halves: tournament.info.halves(),
            ..Match::default()
        });
    }

    fn make_wishes(&mut self, rng: &mut Rng) {
        let pause = |rng: &mut Rng| {
            let from = rng.u16(600..900);
            Break { from: time(from), to: time(from + rng.u16(5..50)) }
        };
        let breaks: Vec<Break> = (0..rng.u8(..3)).map(|_| pause(rng)).collect();
        let referees = if rng.bool() { rng.usize(4..=9) } else { 0 };
        let referees: Vec<Name> =
            (0..referees).map(|n| Name::known(format!("Referee {n}"))).collect();
        let together = rng.bool();
        for cup in &mut self.cups {
            let has_small_groups = cup.tournament.shape.stages[0]
                .groups()
                .iter()
                .all(|group| group.fixtures.len() <= 15);
            let only = self.availability.pitches[..3]
                .iter()
                .filter(|_| has_small_groups)
                .cloned()
                .collect();
            cup.tournament.info.timing.wishes = Wishes {
                breaks: breaks.clone(),
                referees: referees.clone(),
                together: together && has_small_groups,
                only: if rng.u8(..4) == 0 { only } else { Vec::new() },
                ..Wishes::default()
            };
            // A longer final.
            if let Some(last) =
                cup.tournament.matches.last_mut().filter(|game| !game.has_both_teams())
            {
                (last.halves, last.has_own_halves) = (Halves::of(Some(30)), true);
            }
        }
        (0..rng.u8(..3)).for_each(|_| self.add_late_team(rng));
        (0..rng.u8(..2)).for_each(|_| self.add_friendly(rng));
        for _ in 0..rng.u8(..3) {
            let mut teams: Apart = (0..3).map(|_| self.any_team(rng)).collect();
            teams.sort();
            // Two teams of one group cannot be both apart and together.
            teams.dedup_by(|one, other| one == other || together && one.0 == other.0);
            self.apart.push(teams);
        }
    }

    fn tournaments(&self) -> Vec<Tournament> {
        self.cups.iter().map(|cup| cup.tournament.clone()).collect()
    }

    fn matches(&self) -> impl Iterator<Item = &Match> {
        self.cups.iter().flat_map(|cup| cup.tournament.all_matches())
    }

    fn game(&mut self, id: MatchId) -> &mut Match {
        let mut all = self.cups[(id.0 / IDS) as usize].tournament.all_matches_mut();
        all.find(|game| game.id == id).unwrap()
    }

    fn plan(&mut self, keeping: Keeping, evicted: &HashSet<MatchId>) -> Timetable {
        let (tournaments, availability) = (&self.tournaments(), &self.availability);
        let (to_plan, apart) = (tournaments.len(), &self.apart);
        let brief =
            Brief { tournaments, to_plan, apart, availability, resumes_at: None, keeping, evicted };
        let timetable = plan(&brief).unwrap();
        timetable.bookings.iter().for_each(|booking| booking.apply_to(self.game(booking.game)));
        for (game, referee) in &timetable.referees {
            self.game(*game).listing.referee = Some(referee.clone());
        }
        timetable
    }

    fn played(&self) -> Vec<Played<'_>> {
        let all = self.cups.iter().enumerate().flat_map(|(cup, Cup { tournament, .. })| {
            tournament.all_matches().map(move |game| {
                let start = game.start().unwrap();
                Played { cup, game, start, end: start + tournament.info.length_of(game) }
            })
        });
        let mut all: Vec<Played> = all.collect();
        all.sort_by_key(|one| one.start);
        all
    }

    /// Plays it to the end, and checks where everyone then was.
    fn assert_every_wish_holds(mut self) {
        self.cups.iter_mut().for_each(|cup| while cup.play_on() {});
        let mut free_at = HashMap::<String, NaiveDateTime>::default();
        for Played { cup, game, start, end } in self.played() {
            let Timing { gap, rest, wishes, .. } = &self.cups[cup].tournament.info.timing;
            let Listing { pitch, referee, .. } = &game.listing;
            assert!(game.has_both_teams(), "{game:?}");
            let mut needs = vec![(format!("pitch {}", pitch.as_ref().unwrap()), *gap)];
            needs.extend(referee.iter().map(|name| (name.to_string(), *gap)));
            needs.extend(game.known_teams().map(|team| (format!("{cup}/{team}"), *rest)));
            let is_playing =
                |(own, team): &(usize, Name)| *own == cup && game.teams.side_of(team).is_some();
            let coaches =
                self.apart.iter().enumerate().filter(|(_, teams)| teams.iter().any(is_playing));
            needs.extend(coaches.map(|(coach, _)| (format!("coach {coach}"), 0)));
            for (who, pause) in needs {
                let free = free_at.insert(who.clone(), end + minutes(pause));
                assert!(free <= Some(start), "{who} is in two places at {start}: {game:?}");
            }
            for Break { from, to } in &wishes.breaks {
                let [from, to] = [*from, *to].map(|time| start.date().and_time(time.into()));
                assert!(end <= from || to <= start, "{game:?} is in a break");
            }
            for late in wishes.late.iter().filter(|late| game.teams.side_of(&late.team).is_some()) {
                assert!(
                    start >= self.availability.first_day.and_time(late.time.into()),
                    "{game:?}"
                );
            }
            assert!(wishes.only.is_empty() || wishes.only.contains(pitch.as_ref().unwrap()));
            assert_eq!(referee.is_some(), !wishes.referees.is_empty(), "{game:?}");
        }
    }

    fn assert_last_matches_are_together(&self) {
        for Cup { tournament, .. } in
            self.cups.iter().filter(|cup| cup.tournament.info.timing.wishes.together)
        {
            for group in tournament.shape.stages[0].groups() {
                let is_in_it =
                    |game: &&Match| group.fixtures.iter().any(|fixture| fixture.game == game.id);
                let games = || tournament.matches.iter().filter(is_in_it);
                let last_round = games().map(|game| game.listing.round).max().unwrap();
                let last = games().filter(|game| game.listing.round == last_round);
                assert_eq!(HashSet::from_iter(last.map(Match::start)).len(), 1);
            }
        }
    }

    /// The most matches that a referee has, less the fewest.
    fn unevenness(&self) -> usize {
        let load = |name: &Name| {
            self.matches().filter(|game| game.listing.referee.as_ref() == Some(name)).count()
        };
        let loads = || self.cups[0].tournament.info.timing.wishes.referees.iter().map(load);
        loads().max().unwrap_or(0) - loads().min().unwrap_or(0)
    }

    /// No plan is shorter than this. The matches that have at least so long to go after them, by
    /// the order of the rounds, need their share of the pitches before that; and likewise the
    /// matches that cannot start until so late.
    fn least_length(&self) -> i64 {
        let tournaments = self.tournaments();
        let (steps, Timing { gap, rest, .. }) =
            (sequence::steps(&tournaments), &tournaments[0].info.timing);
        let (gap, rest) = (i64::from(*gap), i64::from(*rest));
        let length = |step: usize| {
            tournaments[steps[step].tournament].info.length_of(steps[step].game).num_minutes()
        };
        let follows = |later: usize, earlier: usize| {
            let (later, other) = (&steps[later], &steps[earlier]);
            later.feeders.contains(&earlier)
                || later.tournament == other.tournament
                    && later.sides.iter().any(|side| other.sides.contains(side))
        };
        let (mut before, mut after) = (vec![0; steps.len()], vec![0; steps.len()]);
        let pairs = Vec::from_iter(
            (0..steps.len()).flat_map(|later| (0..later).map(move |earlier| (later, earlier))),
        );
        let pairs =
            Vec::from_iter(pairs.into_iter().filter(|&(later, earlier)| follows(later, earlier)));
        for &(later, earlier) in &pairs {
            before[later] = before[later].max(before[earlier] + length(earlier) + rest);
        }
        for &(later, earlier) in pairs.iter().rev() {
            after[earlier] = after[earlier].max(after[later] + length(later) + rest);
        }
        let pitches = self.availability.pitches.len() as i64;
        let bound = |step: usize| {
            let work = |waits: &[i64]| {
                let held_up = (0..steps.len()).filter(|&other| waits[other] >= waits[step]);
                waits[step] + held_up.map(|other| length(other) + gap).sum::<i64>() / pitches - gap
            };
            (before[step] + length(step) + after[step]).max(work(&before)).max(work(&after))
        };
        (0..steps.len()).map(bound).max().unwrap()
    }
}

fn seeds() -> impl Iterator<Item = Rng> {
    let cases = std::env::var("TRACKER_TEST_CASES").map_or(12, |cases| cases.parse().unwrap());
    (0..cases).inspect(|seed| println!("seed {seed}")).map(Rng::with_seed)
}

#[test]
fn every_wish_holds_whoever_fills_a_slot() {
    for mut rng in seeds() {
        let mut festival = Festival::random(&mut rng);
        festival.make_wishes(&mut rng);
        festival.plan(Keeping::Nothing, &HashSet::default());
        festival.assert_last_matches_are_together();
        assert!(festival.unevenness() <= 1, "{}", festival.unevenness());
        let first_day = Some(festival.availability.first_day);
        assert_eq!(breaches(&festival.tournaments(), &festival.apart, first_day), []);
        festival.assert_every_wish_holds();
    }
}

#[test]
fn keeping_the_timetable_moves_only_what_it_lists() {
    let (mut displaced, mut undisturbed) = (0, 0);
    for mut rng in seeds() {
        let mut festival = Festival::random(&mut rng);
        festival.make_wishes(&mut rng);
        festival.plan(Keeping::Nothing, &HashSet::default());
        let ids: Vec<MatchId> = festival.matches().map(|game| game.id).collect();
        for _ in 0..rng.u8(..3) {
            let game = festival.game(ids[rng.usize(..ids.len())]);
            (game.date, game.listing.kick_off, game.listing.referee) = (None, None, None);
        }
        (0..rng.u8(..2)).for_each(|_| festival.add_late_team(&mut rng));
        (0..rng.u8(..2)).for_each(|_| festival.add_friendly(&mut rng));
        let before: Vec<Match> = festival.matches().cloned().collect();
        let broken = breaches(
            &festival.tournaments(),
            &festival.apart,
            Some(festival.availability.first_day),
        );
        let timetable =
            festival.plan(Keeping::EveryTime, &broken.into_iter().map(|(game, _)| game).collect());

        for (old, new) in
            before.iter().zip(festival.matches()).filter(|(old, _)| old.start().is_some())
        {
            let has_moved = (old.start(), &old.listing.pitch) != (new.start(), &new.listing.pitch);
            assert_eq!(has_moved, timetable.displaced.contains(&old.id), "{old:?}");
            assert!(new.start() >= old.start(), "{old:?} has been brought forward");
        }
        displaced += timetable.displaced.len();
        undisturbed +=
            usize::from(timetable.displaced.is_empty() && !timetable.bookings.is_empty());
        festival.assert_every_wish_holds();
    }
    assert!(displaced > 10 && undisturbed > 0, "{displaced} and {undisturbed}");
}

#[test]
fn a_time_set_by_hand_outlasts_a_new_plan_unless_the_match_must_follow_another() {
    let mut kept = 0;
    for mut rng in seeds() {
        let mut festival = Festival::random(&mut rng);
        let id = rng.choice(Vec::from_iter(festival.matches().map(|game| game.id))).unwrap();
        let (day, game) = (festival.availability.first_day, festival.game(id));
        (game.date, game.listing.kick_off) = (Some(day), Some(time(rng.u16(570..800))));
        (game.listing.pitch, game.listing.time_set_by_hand) = (Some(Name::known("2")), true);
        let before = game.clone();
        let timetable = festival.plan(Keeping::TimesSetByHand, &HashSet::default());
        assert_eq!(*festival.game(id) == before, timetable.displaced.is_empty());
        assert!(
            timetable.displaced.is_empty()
                || !before.has_both_teams()
                || before.listing.leg.is_some()
        );
        kept += usize::from(timetable.displaced.is_empty());
        festival.assert_every_wish_holds();
    }
    assert!(kept > 6, "{kept}");
}

#[test]
fn a_festival_takes_little_longer_than_its_pitches_and_rounds_require() {
    // The bound is far too low for a large league, whose every round waits for all the pitches.
    let is_a_youth_day = |festival: &Festival| {
        let groups = festival.cups.iter().flat_map(|cup| cup.tournament.shape.stages[0].groups());
        festival.cups.len() > 1 && groups.into_iter().all(|group| group.fixtures.len() <= 15)
    };
    let all = (0..).map(|seed| Festival::random(&mut Rng::with_seed(seed)));
    for mut festival in all.filter(is_a_youth_day).take(15) {
        festival.availability.first_kick_off = Some(time(0));
        festival.plan(Keeping::Nothing, &HashSet::default());
        let played = festival.played();
        let length: TimeDelta = played.iter().map(|one| one.end).max().unwrap() - played[0].start;
        let (length, least) = (length.num_minutes(), festival.least_length());
        assert!((100 * least..=115 * least).contains(&(100 * length)), "{length} against {least}");
    }
}
