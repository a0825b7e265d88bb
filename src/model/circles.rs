//! Sets of teams that play among themselves.

use foldhash::HashMap;

use super::{Match, Name};

/// Teams that are joined by matches, and that have none with any other team.
pub struct Circle<'a> {
    pub teams: Vec<&'a Name>,
    pub matches: usize,
}

impl<'a> Circle<'a> {
    /// In the order of their first matches.
    pub fn all_among(games: &[&'a Match]) -> Vec<Self> {
        let named = || games.iter().filter(|game| game.has_both_teams());
        let mut opponents = HashMap::<&Name, Vec<&Name>>::default();
        for [home, away] in named().map(|game| game.teams.both()) {
            opponents.entry(home).or_default().push(away);
            opponents.entry(away).or_default().push(home);
        }
        let mut circles = Vec::new();
        for game in named() {
            let (mut teams, mut appearances, mut waiting) = (Vec::new(), 0, vec![&game.teams.home]);
            while let Some(team) = waiting.pop() {
                if let Some(met) = opponents.remove(team) {
                    teams.push(team);
                    appearances += met.len();
                    waiting.extend(met);
                }
            }
            circles.extend((!teams.is_empty()).then_some(Self { teams, matches: appearances / 2 }));
        }
        circles
    }
}
