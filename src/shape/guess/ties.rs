//! Gathering knockout matches into ties and rounds, and telling legs from replays.

use foldhash::HashMap;

use crate::model::placeholder::{Placeholder, named_match};
use crate::model::shape::{Fixture, Knockout, Tie};
use crate::model::{Leg, Match, Name, Side, Sides};
use crate::shape::roles::{self, is_void};
use crate::sorting::Sorting;
use crate::standings;

/// The matches between two sides, in order of play.
pub(super) type Meetings<'a> = Vec<&'a Match>;

/// What tells one side from the others in its stage.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Identity<'a> {
    Team(&'a Name),
    Slot(String),
}

/// A match is known by its slots, since their teams may change, and once begun by its teams too.
fn identities(game: &Match) -> Vec<(Identity<'_>, Identity<'_>)> {
    let as_written = Sides::each(|side| match &game.placeholders[side] {
        None => Some(Identity::Team(&game.teams[side])),
        Some(text) if Placeholder::read(text, &|_| true) == Some(Placeholder::Unknown) => None,
        Some(text) => Some(Identity::Slot(text.key())),
    });
    let as_played = Sides::each(|side| game.team(side).map(Identity::Team));
    let both = [as_written.zip(), as_played.zip()].into_iter().flatten();
    both.map(|Sides { home, away }| if home <= away { (home, away) } else { (away, home) })
        .collect()
}

/// Ties in the order they were made.
pub(super) fn pair_up(games: Vec<&Match>) -> Vec<Meetings<'_>> {
    let mut ties: Vec<Meetings> = Vec::new();
    let mut known = HashMap::default();
    for game in games {
        let identities = identities(game);
        let index = identities.iter().find_map(|identity| known.get(identity).copied());
        let index = index.unwrap_or_else(|| {
            ties.push(Vec::new());
            ties.len() - 1
        });
        known.extend(identities.into_iter().map(|identity| (identity, index)));
        ties[index].push(game);
    }
    for tie in &mut ties {
        if tie.iter().all(|game| game.date.is_some()) {
            tie.order_by_key(|game| game.date);
        } else if tie.iter().all(|game| game.listing.leg.is_some()) {
            tie.order_by_key(|game| game.listing.leg);
        } else {
            // Only a second leg can have a winner and a shoot-out.
            tie.order_by_key(|game| {
                game.shootout.is_some()
                    && game.result().is_some_and(|score| score.leader().is_some())
            });
        }
    }
    ties
}

/// The teams that are in a tie whatever becomes of the slots.
fn fixed_teams<'a>(tie: &[&'a Match]) -> impl Iterator<Item = &'a Name> {
    let (first, has_begun) = (tie[0], tie.iter().any(|game| game.has_begun()));
    let is_fixed = move |side: &Side| has_begun || first.placeholders[*side].is_none();
    Side::BOTH.into_iter().filter(is_fixed).filter_map(|side| first.team(side))
}

fn is_called_off(tie: &[&Match]) -> bool {
    tie.iter().all(|game| game.status.is_called_off() && game.decision.is_none())
}

/// No team is in two ties of a round, so a stage such as "Play-offs" may hold several rounds.
pub(super) fn into_rounds(games: Vec<&Match>) -> Vec<Vec<Meetings<'_>>> {
    let ties = pair_up(games);
    let mut in_order: Vec<usize> = (0..ties.len()).collect();
    if ties.iter().all(|tie| tie[0].date.is_some()) {
        in_order.order_by_key(|&index| (ties[index][0].date, ties[index][0].listing.kick_off));
    }
    let mut next_round_of = HashMap::<&Name, usize>::default();
    let mut round_after_match = HashMap::<u32, usize>::default();
    let mut round_of = vec![0; ties.len()];
    for index in in_order.into_iter().filter(|&index| !is_called_off(&ties[index])) {
        let tie = &ties[index];
        let after_teams = fixed_teams(tie).filter_map(|team| next_round_of.get(team));
        let feeders = tie[0].placeholders.both().into_iter().flatten().filter_map(named_match);
        let after_feeders = feeders.filter_map(|(number, _)| round_after_match.get(&number));
        let round = after_teams.chain(after_feeders).copied().max().unwrap_or(0);
        next_round_of.extend(fixed_teams(tie).map(|team| (team, round + 1)));
        round_after_match
            .extend(tie.iter().filter_map(|game| Some((game.listing.number?, round + 1))));
        round_of[index] = round;
    }
    let mut rounds = vec![Vec::new(); round_of.iter().max().map_or(0, |last| last + 1)];
    ties.into_iter().zip(round_of).for_each(|(tie, round)| rounds[round].push(tie));
    rounds
}

pub(super) fn winner_as_played<'a>(tie: &[&'a Match]) -> Option<&'a Name> {
    tie[0].team(standings::winner_as_played(tie)?)
}

/// `chosen` is the number of legs, if someone has said.
pub(super) fn with_legs(round: &[Meetings], chosen: Option<u8>) -> Knockout {
    let live: Vec<Meetings> = round
        .iter()
        .map(|tie| tie.iter().copied().filter(|game| !is_void(game, tie)).collect())
        .collect();
    let played = || live.iter().filter(|tie| !tie.is_empty());
    let is_two_legged = played()
        .any(|tie| is_said_to_have_legs(tie) || is_return(tie) && !may_be_replayed(tie))
        || played().next().is_some()
            && played().all(|tie| is_return(tie) && !had_to_be_replayed(tie));
    let legs = chosen.unwrap_or(if is_two_legged { 2 } else { 1 });

    let mut ties_of_team = HashMap::<&Name, usize>::default();
    for team in round.iter().flat_map(|tie| tie[0].known_teams()) {
        *ties_of_team.entry(team).or_default() += 1;
    }
    let tie = |(games, live): (&Meetings, &Meetings)| {
        let is_replaced =
            is_called_off(games) && games[0].known_teams().any(|team| ties_of_team[team] > 1);
        let legs = match chosen {
            _ if is_replaced => 0,
            Some(legs) => legs,
            None if had_to_be_replayed(live) => 1,
            None if live.len() > 1 && !may_be_replayed(live) => 2,
            None => legs,
        };
        let roles = games.iter().zip(roles::of_tie(games, legs));
        let fixtures = roles.map(|(game, role)| Fixture::new(game.id, role)).collect();
        Tie { fixtures, legs, ..Tie::default() }
    };
    Knockout { ties: round.iter().zip(&live).map(tie).collect(), legs, away_goals: false }
}

fn is_said_to_have_legs(tie: &[&Match]) -> bool {
    tie.iter().any(|game| matches!(game.listing.leg, Some(Leg::First | Leg::Second)))
}

/// Whether the second match is at the other side's ground.
fn is_return(tie: &[&Match]) -> bool {
    matches!(tie, [first, second, ..] if first.entrant(Side::Home) == second.entrant(Side::Away))
}

/// Whether the first match was drawn, so that a second need not be a leg.
fn may_be_replayed(tie: &[&Match]) -> bool {
    tie.first().is_some_and(|first| first.result().is_some_and(|score| score.leader().is_none()))
}

/// Whether the first match was played to a finish, which a first leg never is.
fn had_to_be_replayed(tie: &[&Match]) -> bool {
    let went_on =
        tie.first().is_some_and(|first| first.went_to_extra_time() || first.shootout.is_some());
    let is_said = tie.get(1).is_some_and(|second| second.listing.leg == Some(Leg::Replay));
    is_said || went_on && !is_said_to_have_legs(tie)
}
