//! Random competitions, drawn, planned and played to the end.

mod placement;

use std::collections::BTreeSet;

use chrono::TimeDelta;
use fastrand::Rng;

use super::draw::{Entrant, Format, Numbering, Opening, draw};
use super::timetable::{self, Brief, Keeping, Timetable};
use crate::error::Result;
use crate::model::placeholder::named_match;
use crate::model::shape::Slot;
use crate::model::timing::minutes;
use crate::model::*;
use crate::notice::Oddity;
use crate::rules::{self, Rules, Tiebreaker, builtin};
use crate::shape::update_alone;
use crate::standings::{Plan, Settings, Standing};

#[derive(Clone)]
pub(super) struct Cup {
    rng: Rng,
    format: Format,
    pub tournament: Tournament,
    rules: Rules,
}

pub(super) fn random_format(rng: &mut Rng, teams: usize) -> Format {
    let opening = match rng.u8(..5) {
        0 if teams <= 24 => Opening::League,
        0 | 1 => Opening::Knockout,
        _ => Opening::Groups(rng.u16(teams.div_ceil(8) as u16..=teams as u16 / 2)),
    };
    let groups = if let Opening::Groups(groups) = opening { usize::from(groups) } else { 1 };
    let per_group = rng.usize(if groups == 1 { 2 } else { 1 }..=teams / groups);
    let next_placed = if per_group < teams / groups { groups } else { teams % groups };
    let best_next = if groups > 1 && rng.bool() { rng.usize(..=next_placed) } else { 0 };
    let places = Qualification { per_group: per_group as u16, best_next: best_next as u16 };
    let has_knockout = opening != Opening::League || rng.bool();
    Format {
        opening,
        legs: rng.u8(1..=2),
        places: Some(places).filter(|_| has_knockout && opening != Opening::Knockout),
        knockout_legs: if has_knockout { rng.u8(1..=2) } else { 1 },
        third_place: has_knockout && rng.bool(),
        plate: has_knockout && rng.bool(),
        rank_all: false,
    }
}

impl Cup {
    fn drawn(teams: usize, format: Format, rng: Rng) -> Self {
        Self::drawn_after(Numbering::default(), teams, format, rng)
    }

    pub fn drawn_after(last: Numbering, teams: usize, format: Format, rng: Rng) -> Self {
        let names: Vec<Name> = (0..teams).map(|n| Name::known(format!("Team {n}"))).collect();
        let entrants: Vec<Entrant> = names.iter().cloned().map(Entrant::Team).collect();
        let drawn = draw(&entrants, &format, last).unwrap();
        let tournament = Tournament {
            matches: drawn.matches,
            shape: drawn.shape,
            lots: vec![names],
            ..Tournament::default()
        };
        let standard = builtin::named(builtin::STANDARD).unwrap().text;
        let mut rules =
            Rules::default().with(&rules::read("", standard, &mut Default::default()).unwrap());
        rules.tiebreakers.push(Tiebreaker::Ranking);
        let mut cup = Self { rng, format, tournament, rules };
        assert_eq!(cup.reshape(), []);
        cup
    }

    /// One for every number of teams.
    fn all(seed: u64) -> impl Iterator<Item = Self> {
        (2..=64).map(move |teams| {
            let mut rng = Rng::with_seed(seed * teams as u64);
            let format = random_format(&mut rng, teams);
            println!("{teams} teams, {format:?}");
            Self::drawn(teams, format, rng)
        })
    }

    pub fn reshape(&mut self) -> Vec<Oddity> {
        update_alone(&mut self.tournament, &self.rules)
    }

    fn timetable(&self, availability: &Availability) -> Result<Timetable> {
        timetable::plan(&Brief {
            tournaments: std::slice::from_ref(&self.tournament),
            to_plan: 1,
            apart: &[],
            availability,
            resumes_at: None,
            keeping: Keeping::Nothing,
            evicted: &Default::default(),
        })
    }

    fn plan(&mut self, availability: &Availability) {
        for booking in self.timetable(availability).unwrap().bookings {
            booking.apply_to(&mut self.tournament.matches[booking.game.0 as usize - 1]);
        }
        self.reshape();
    }

    /// Plays every match whose teams are known. False if there is none.
    pub fn play_on(&mut self) -> bool {
        let is_ready = |game: &&mut Match| game.is_to_start() && game.has_both_teams();
        let mut played = 0;
        for game in self.tournament.matches.iter_mut().filter(is_ready) {
            let goals = Score::new(self.rng.u16(..3), self.rng.u16(..3));
            (game.status, game.score) = (Status::Finished, Some(goals));
            // It counts only if the tie is level.
            game.shootout = game
                .listing
                .round
                .is_none()
                .then_some(Shootout { winner: Side::Away, kicks: None });
            played += 1;
        }
        self.reshape();
        played > 0
    }

    fn look<T>(&self, look: impl FnOnce(&Standing) -> T) -> T {
        look(&Standing::of(&Plan::new(&self.tournament), Settings::under(&self.rules)))
    }

    pub fn set_minutes(&mut self, minutes: u8) {
        self.tournament.info.minutes = Some(minutes);
        self.tournament.matches.iter_mut().for_each(|game| game.halves = Halves::of(Some(minutes)));
    }

    fn assert_nothing_clashes(&self) {
        let (info, mut games) = (&self.tournament.info, self.tournament.matches.clone());
        games.sort_by_key(|game| game.start().unwrap());
        let mut free_at = foldhash::HashMap::default();
        for game in &games {
            let teams = game.known_teams().map(|team| (team, info.timing.rest));
            for (user, pause) in
                teams.chain(game.listing.pitch.as_ref().map(|pitch| (pitch, info.timing.gap)))
            {
                let free = free_at
                    .insert(user, game.start().unwrap() + info.length_of(game) + minutes(pause));
                assert!(free <= game.start(), "{user} in {game:?}");
            }
        }
    }

    /// Every match of a group, or of a tie, is over before any that it feeds.
    fn assert_ties_follow_their_feeders(&self) {
        let Tournament { shape, matches, info, .. } = &self.tournament;
        let start =
            |fixture: &shape::Fixture| matches[fixture.game.0 as usize - 1].start().unwrap();
        for fixture in shape.fixtures() {
            for slot in fixture.slots.both() {
                let last = match *slot {
                    Slot::Place { stage, group, .. } => {
                        shape.stages[stage].groups()[group].fixtures.iter().map(start).max()
                    }
                    Slot::BestNext { stage, .. } => shape.stages[stage].fixtures().map(start).max(),
                    Slot::Winner(tie) | Slot::Loser(tie) => {
                        shape.tie(tie).unwrap().fixtures.iter().map(start).max()
                    }
                    Slot::Team | Slot::Unknown => None,
                };
                assert!(
                    last.is_none_or(|last| last + info.length_of(&matches[0]) <= start(fixture))
                );
            }
        }
    }
}

pub(super) fn day(pitches: usize) -> Availability {
    Availability {
        first_day: Date::from_ymd_opt(2026, 6, 13).unwrap(),
        first_kick_off: "09:30".parse().ok(),
        pitches: (1..=pitches).map(|n| Name::known(n.to_string())).collect(),
        ..Availability::default()
    }
}

#[test]
fn every_draw_is_played_to_one_champion_with_no_clash_and_every_rest_kept() {
    for mut cup in Cup::all(1930) {
        let minutes = cup.rng.u8(10..=40);
        cup.set_minutes(minutes);
        let Cup { rng, tournament, .. } = &mut cup;
        tournament.info.timing = Timing {
            interval: rng.u16(..5),
            gap: rng.u16(..10),
            rest: rng.u16(..70),
            ..Timing::default()
        };
        let availability = match rng.u8(..4) {
            0 => Availability { every: Some(7), ..day(if rng.bool() { 0 } else { 12 }) },
            _ => day(rng.usize(1..=8)),
        };
        cup.plan(&availability);
        cup.assert_ties_follow_their_feeders();
        while cup.play_on() {}
        assert!(cup.tournament.matches.iter().all(|game| game.status == Status::Finished));
        let titles = cup.look(|standing| standing.titles());
        assert!(cup.look(|standing| standing.champion()).is_some(), "{titles:?}");
        assert!(titles.len() <= 1 + usize::from(cup.format.plate), "{titles:?}");
        assert_eq!(cup.reshape(), []);
        cup.assert_nothing_clashes();
    }
}

#[test]
fn a_correction_refills_exactly_the_unplayed_ties() {
    let mut refilled = 0;
    for mut cup in Cup::all(1934) {
        (0..cup.rng.u8(1..4)).for_each(|_| _ = cup.play_on());
        // Some of a round is played, and some is not.
        let mut further = cup.clone();
        further.play_on();
        for (game, played) in cup.tournament.matches.iter_mut().zip(further.tournament.matches) {
            if game.has_both_teams() && cup.rng.bool() {
                *game = played;
            }
        }
        cup.reshape();
        let before = cup.tournament.matches.clone();
        let last_played = before.iter().rposition(Match::has_begun).unwrap();
        let wrong = if cup.rng.bool() { last_played } else { cup.rng.usize(..=last_played) };
        if let Some(score) = &mut cup.tournament.matches[wrong].score {
            *score = Score::new(9, 0).swapped_if(score.home > score.away);
        }
        let mut afresh = cup.clone();
        for game in afresh.tournament.matches.iter_mut().filter(|game| !game.has_begun()) {
            game.teams = Sides::each(|side| {
                game.team(side)
                    .filter(|_| game.placeholders[side].is_none())
                    .cloned()
                    .unwrap_or_default()
            });
        }
        let contradictions = cup.reshape();
        assert_eq!(contradictions, afresh.reshape());
        assert_eq!(cup.tournament.matches, afresh.tournament.matches);

        let (ties, placings) =
            (cup.look(|standing| standing.ties()), cup.tournament.shape.placings());
        for (old, new) in before.iter().zip(&cup.tournament.matches) {
            assert!(!new.has_begun() || old.teams == new.teams);
            refilled += usize::from(old.teams != new.teams);
            for side in
                Side::BOTH.into_iter().filter(|_| !new.has_begun() && contradictions.is_empty())
            {
                let Some((number, won)) = new.placeholders[side].as_ref().and_then(named_match)
                else {
                    continue;
                };
                let at = placings[&MatchId(number.into())].0.tie;
                let tie = ties.iter().find(|tie| Some(tie.at) == at).unwrap();
                let due = tie.winner.and_then(|(winner, _)| {
                    tie.teams[if won { winner } else { winner.other() }].as_ref()
                });
                assert_eq!(new.team(side), due);
            }
        }
        while cup.play_on() {}
        assert!(cup.tournament.matches.iter().all(Match::has_begun), "{contradictions:?}");
    }
    assert!(refilled > 10, "{refilled}");
}

#[test]
fn withdrawals_and_double_forfeits_leave_nothing_unplayable_and_are_undone_whole() {
    for mut cup in Cup::all(1938) {
        let (untouched, teams) = (cup.tournament.matches.clone(), cup.tournament.lots[0].clone());
        let gone: BTreeSet<&Name> =
            (0..cup.rng.u8(1..4)).map(|_| &teams[cup.rng.usize(..teams.len())]).collect();
        for &team in &gone {
            let results = ItsResults::ALL[cup.rng.usize(..2)];
            cup.tournament.withdrawals.push(Withdrawal {
                team: team.clone(),
                results,
                tables_standing: 0,
            });
        }
        cup.reshape();
        let mut reinstated = cup.clone();
        reinstated.tournament.withdrawals.clear();
        reinstated.reshape();
        assert_eq!(reinstated.tournament.matches, untouched);

        while cup.play_on() {
            let mut ready = cup
                .tournament
                .matches
                .iter_mut()
                .filter(|game| game.is_to_start() && game.has_both_teams());
            if let Some(game) = ready.nth(cup.rng.usize(..6)) {
                game.status = Status::Awarded;
                game.forfeit = Some(Forfeit { by: Absent::Both, cause: ForfeitCause::NoShow });
            }
        }
        while cup.play_on() {}
        for game in &cup.tournament.matches {
            assert!(!game.status.is_pending(), "{game:?}");
            assert!(
                game.status != Status::Finished
                    || game.known_teams().all(|team| !gone.contains(team))
            );
        }
        assert!(cup.look(|standing| standing.champion()).is_none_or(|team| !gone.contains(&team)));
    }
}

#[test]
fn the_best_next_placed_never_open_against_their_own_group() {
    for seed in 0..40 {
        let places = Some(Qualification { per_group: 2, best_next: 4 });
        let format = Format {
            opening: Opening::Groups(6),
            legs: 1,
            places,
            knockout_legs: 1,
            third_place: false,
            plate: false,
            rank_all: false,
        };
        let mut cup = Cup::drawn(24, format, Rng::with_seed(seed));
        cup.play_on();
        let (groups, knockout) = cup.tournament.matches.split_at(36);
        for game in &knockout[..8] {
            assert!(game.has_both_teams());
            assert!(groups.iter().all(|met| met.teams.unordered() != game.teams.unordered()));
        }
    }
}

fn youth_cup() -> Cup {
    let places = Some(Qualification { per_group: 2, best_next: 0 });
    let format = Format {
        opening: Opening::Groups(4),
        legs: 1,
        places,
        knockout_legs: 1,
        third_place: true,
        plate: true,
        rank_all: false,
    };
    let mut cup = Cup::drawn(14, format, Rng::with_seed(0));
    cup.set_minutes(24);
    cup.tournament.info.timing = Timing { gap: 5, rest: 20, ..Timing::default() };
    cup
}

#[test]
fn a_day_is_short_with_even_waits_and_ends_with_the_final() {
    let mut cup = youth_cup();
    cup.plan(&day(3));
    let games = &cup.tournament.matches;
    let last = games
        .iter()
        .max_by_key(|game| (game.start(), game.listing.pitch.as_deref() == Some("1")))
        .unwrap();
    assert_eq!((games.len(), last.phase.stage.as_deref()), (31, Some("final")));
    assert!(last.listing.kick_off <= "15:50".parse().ok());
    for team in &cup.tournament.lots[0] {
        let own = games.iter().filter(|game| game.teams.side_of(team).is_some());
        let starts: Vec<_> = own.filter_map(Match::start).collect();
        assert!(
            starts.windows(2).all(|pair| pair[1] - pair[0] <= TimeDelta::minutes(4 * 29)),
            "{team}"
        );
    }
}

#[test]
fn a_plan_that_cannot_be_met_names_the_limit_that_stops_it() {
    let cup = youth_cup();
    let until = |time: &str, pitches| {
        cup.timetable(&Availability { until: time.parse().ok(), ..day(pitches) })
    };
    assert!(until("16:15", 3).is_ok());
    for (time, limit) in [
        ("16:15", "takes 3 pitches, not 2"),
        ("13:00", "rest of 20 minutes"),
        ("11:00", "matches of 24 minutes"),
    ] {
        let error = until(time, 2).unwrap_err();
        assert!(error.message.contains(limit), "{error}");
    }
}
