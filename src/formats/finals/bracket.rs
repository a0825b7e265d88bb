//! The rounds of a knockout, traced back from its final.

use foldhash::HashMap;

use super::tables::Tables;
use super::{Game, Team};
use crate::model::stage::{FINAL, QUARTER_FINALS, SEMI_FINALS, THIRD_PLACE};
use crate::model::{Date, Name, Phase, Side, Sides};
use crate::sorting::Sorting;

/// From the final backwards.
const ROUNDS: [&str; 5] = [FINAL, SEMI_FINALS, QUARTER_FINALS, "round of 16", "round of 32"];
const PLACING: &str = "matches for lower places";

/// The matches of two teams, with no other match of either between them.
struct Tie {
    teams: Sides<Team>,
    games: Vec<usize>,
    last_day: Date,
    /// The tie that each side played before this one.
    before: Sides<Option<usize>>,
    /// `None` where goals over two legs, lots or something unrecorded may have settled it.
    winner: Option<Team>,
}

fn ties_of(games: &[Game]) -> Vec<Tie> {
    let (mut ties, mut latest) = (Vec::<Tie>::new(), HashMap::<Team, usize>::default());
    for (index, game) in games.iter().enumerate() {
        let before = game.teams.map(|team| latest.get(&team).copied());
        match before.home.filter(|_| before.home == before.away) {
            Some(same) => {
                ties[same].games.push(index);
                ties[same].last_day = game.day;
            }
            None => {
                latest.extend(game.teams.both().map(|&team| (team, ties.len())));
                ties.push(Tie {
                    teams: game.teams,
                    games: vec![index],
                    last_day: game.day,
                    before,
                    winner: None,
                });
            }
        }
    }
    for tie in &mut ties {
        let played = || tie.games.iter().map(|&index| &games[index]);
        let winners = || played().filter_map(|game| Some(game.teams[game.winner?]));
        let wins = tie.teams.map(|team| winners().filter(|&winner| winner == team).count());
        let on_penalties = played().rev().find_map(|game| Some(game.teams[game.shootout_winner?]));
        tie.winner = wins.leader().map(|side| tie.teams[side]).or(on_penalties);
    }
    ties
}

/// The phase of each match. `groups` are the tables that the knockout follows, if any.
pub fn rounds(games: &[Game], groups: Option<&Tables>, is_known: bool) -> Option<Vec<Phase>> {
    let knockout = Knockout { ties: ties_of(games), groups, is_known };
    let last_day = |tie: usize| knockout.ties[tie].last_day;
    let mut finals: Vec<(usize, Rounds)> =
        (0..knockout.ties.len()).filter_map(|tie| Some((tie, knockout.ending_in(tie)?))).collect();
    finals.order_by_key(|&(tie, _)| last_day(tie));
    let (the_final, rounds) = finals.pop()?;
    if finals.last().is_some_and(|&(other, _)| last_day(other) == last_day(the_final)) {
        return None;
    }
    let mut phases = vec![Phase::default(); games.len()];
    for (index, tie) in knockout.ties.iter().enumerate() {
        let name = match rounds[index] {
            Some(round) => ROUNDS[round],
            None if knockout.is_for_third_place(tie, &rounds) => THIRD_PLACE,
            None => PLACING,
        };
        tie.games.iter().for_each(|&game| phases[game] = Phase::new(Some(Name::known(name)), None));
    }
    Some(phases)
}

/// For each tie on the road to the title, how many rounds before the final it is.
type Rounds = Vec<Option<usize>>;

struct Knockout<'a> {
    ties: Vec<Tie>,
    groups: Option<&'a Tables>,
    is_known: bool,
}

impl Knockout<'_> {
    /// `None` unless everything fits with this tie as the final.
    fn ending_in(&self, the_final: usize) -> Option<Rounds> {
        let is_last_of_both =
            self.ties.iter().all(|tie| !tie.before.both().contains(&&Some(the_final)));
        if !is_last_of_both {
            return None;
        }
        let mut rounds: Rounds = vec![None; self.ties.len()];
        let (mut round, mut depth) = (vec![the_final], 0);
        while !round.is_empty() {
            ROUNDS.get(depth)?;
            if round.iter().any(|&tie| rounds[tie].replace(depth).is_some()) {
                return None;
            }
            (round, depth) = (self.round_before(&round)?, depth + 1);
        }
        let on_the_road = self.ties.iter().zip(&rounds).filter(|(_, round)| round.is_some());
        let contenders: Vec<Team> =
            on_the_road.flat_map(|(tie, _)| tie.teams.both()).copied().collect();
        let fits = match self.groups {
            None => {
                depth > 1
                    && self
                        .ties
                        .iter()
                        .flat_map(|tie| tie.teams.both())
                        .all(|team| contenders.contains(team))
            }
            Some(groups) if depth == 1 => self.is_straight_final(&self.ties[the_final], groups),
            Some(groups) => groups.sends_every_winner_to(&contenders),
        };
        fits.then_some(rounds)
    }

    /// The ties that the sides of a round came through. `None` if one of them lost there.
    fn round_before(&self, round: &[usize]) -> Option<Vec<usize>> {
        let mut earlier = Vec::new();
        for tie in round.iter().map(|&tie| &self.ties[tie]) {
            for side in Side::BOTH {
                let Some(before) = tie.before[side] else { continue };
                // A few friendlies in a row can look like a knockout, if draws may stand for wins.
                let may_be_level = self.is_known || self.groups.is_some();
                if !self.ties[before]
                    .winner
                    .map_or(may_be_level, |winner| winner == tie.teams[side])
                {
                    return None;
                }
                earlier.push(before);
            }
        }
        let allows_byes = self.is_known && self.groups.is_none();
        (allows_byes || earlier.is_empty() || earlier.len() == round.len() * 2).then_some(earlier)
    }

    /// Whether a final with no semi-finals is between the teams that the tables would send to it.
    fn is_straight_final(&self, tie: &Tie, tables: &Tables) -> bool {
        let finalists = [tie.teams.home, tie.teams.away];
        match tables.groups.as_slice() {
            [_] => {
                tables.sends_every_winner_to(&finalists)
                    && finalists
                        .iter()
                        .all(|&team| tables.best_place(team).is_some_and(|place| place <= 2))
            }
            // A smaller group may lack a club or a B team, which went on to win a final that is missing.
            // And where the final is missing, a semi-final must not be taken for it.
            [one, other] => {
                let is_last = self.ties.iter().all(|other| other.last_day <= tie.last_day);
                let is_beyond_doubt = self.ties.len() > 1
                    || finalists.iter().all(|&team| tables.is_sole_leader(team));
                (self.is_known || one.len() == other.len() && is_last && is_beyond_doubt)
                    && tables.sends_every_winner_to(&finalists)
            }
            _ => false,
        }
    }

    fn is_for_third_place(&self, tie: &Tie, rounds: &Rounds) -> bool {
        let has_semi_finals = rounds.contains(&Some(1));
        let is_only_other_tie = rounds.iter().filter(|round| round.is_none()).count() == 1;
        let is_from_semi_final =
            |before: &&Option<usize>| before.is_some_and(|tie| rounds[tie] == Some(1));
        match has_semi_finals {
            true => tie.before.both().iter().all(is_from_semi_final),
            false => is_only_other_tie,
        }
    }
}
