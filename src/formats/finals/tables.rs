//! A run of matches that falls into complete round robins.

use foldhash::HashMap;

use super::{Game, Team};
use crate::model::{Side, Sides};

/// The rules are not known here, so a claim about points has to be judged under both of these.
const POINTS_FOR_A_WIN: [u32; 2] = [2, 3];

pub struct Tables {
    /// How many matches they take up.
    pub matches: usize,
    /// Each with its teams in the order of their first matches.
    pub groups: Vec<Vec<Team>>,
    /// Each team's wins and draws.
    records: HashMap<Team, (u32, u32)>,
}

impl Tables {
    /// The longest run from the start that ends with a day. With `allows_pairs`, withdrawals may have
    /// left some group with only two teams.
    pub fn opening(games: &[Game], allows_pairs: bool) -> Option<Self> {
        let ends_a_day =
            |&end: &usize| games.get(end).is_none_or(|next| next.day > games[end - 1].day);
        let fits = |tables: &Self| {
            let mut sizes = tables.groups.iter().map(Vec::len);
            if allows_pairs { sizes.any(|size| size > 2) } else { sizes.all(|size| size > 2) }
        };
        let ends = (1..=games.len()).rev().filter(ends_a_day);
        ends.filter_map(|end| Self::of(&games[..end])).find(fits)
    }

    /// `None` unless, in each group, all meet all equally often.
    fn of(games: &[Game]) -> Option<Self> {
        let size = games.iter().map(|game| game.teams.home.max(game.teams.away) + 1).max()?;
        let mut meetings = vec![vec![0u8; size]; size];
        for &Game { teams: Sides { home, away }, .. } in games {
            meetings[home][away] += 1;
            meetings[away][home] += 1;
        }
        let mut tables =
            Self { matches: games.len(), groups: Vec::new(), records: HashMap::default() };
        for &Game { teams, winner, .. } in games {
            if tables.group_of(teams.home).is_none() {
                let others = (0..size).filter(|&other| meetings[teams.home][other] > 0);
                let group: Vec<Team> = [teams.home].into_iter().chain(others).collect();
                let times = meetings[teams.home][teams.away];
                let due = |one: Team, other: Team| {
                    if one != other && group.contains(&other) { times } else { 0 }
                };
                let meets_all =
                    |&one: &Team| (0..size).all(|other| meetings[one][other] == due(one, other));
                if !group.iter().all(meets_all) {
                    return None;
                }
                tables.groups.push(group);
            }
            for side in Side::BOTH {
                let (wins, draws) = tables.records.entry(teams[side]).or_default();
                *wins += u32::from(winner == Some(side));
                *draws += u32::from(winner.is_none());
            }
        }
        Some(tables)
    }

    pub fn teams(&self) -> impl Iterator<Item = Team> {
        self.groups.iter().flatten().copied()
    }

    pub fn group_of(&self, team: Team) -> Option<usize> {
        self.groups.iter().position(|group| group.contains(&team))
    }

    fn points(&self, team: Team, for_a_win: u32) -> u32 {
        self.records.get(&team).map_or(0, |(wins, draws)| wins * for_a_win + draws)
    }

    fn teams_above(&self, team: Team, for_a_win: u32) -> Option<usize> {
        let rivals = self.groups[self.group_of(team)?].iter();
        Some(
            rivals
                .filter(|&&rival| self.points(rival, for_a_win) > self.points(team, for_a_win))
                .count(),
        )
    }

    /// The highest place, from 1, that a team's points could have given it.
    pub fn best_place(&self, team: Team) -> Option<usize> {
        POINTS_FOR_A_WIN.iter().filter_map(|&win| Some(self.teams_above(team, win)? + 1)).min()
    }

    /// Whether no other team of its group could have been first on points.
    pub fn is_sole_leader(&self, team: Team) -> bool {
        let is_rival =
            |other: &Team| *other != team && self.group_of(*other) == self.group_of(team);
        self.teams().filter(is_rival).all(|rival| self.best_place(rival) != Some(1))
    }

    /// Whether two teams of one group may have finished level on points.
    pub fn are_level(&self, Sides { home, away }: Sides<Team>) -> bool {
        self.group_of(home).is_some_and(|group| self.group_of(away) == Some(group))
            && POINTS_FOR_A_WIN.iter().any(|&win| self.points(home, win) == self.points(away, win))
    }

    /// Whether the same teams are on top whatever a win was worth.
    pub fn has_one_leader_either_way(&self) -> bool {
        let [two, three] = POINTS_FOR_A_WIN;
        let leads = |team, win| self.teams_above(team, win) == Some(0);
        self.teams().all(|team| leads(team, two) == leads(team, three))
    }

    pub fn sends_every_winner_to(&self, next_stage: &[Team]) -> bool {
        let is_winner_there =
            |team: &Team| self.best_place(*team) == Some(1) && next_stage.contains(team);
        self.groups.iter().all(|group| group.iter().any(is_winner_there))
    }
}
