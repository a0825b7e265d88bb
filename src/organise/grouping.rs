//! Sharing the teams of a draw out among its groups: by seed, as a list says, or from pots.

use fastrand::Rng;
use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::limits::DRAW_GROUPS;
use crate::model::stage::{names_a_group, same_name};
use crate::model::{Entry, Name};
use crate::sorting::Sorting;
use crate::text::prose::{count, first_few};
use crate::text::spelling::keyword;

const TEAMS_NAMED: usize = 5;

/// A group, whose teams are given by their positions among those of the draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    pub name: Name,
    pub members: Vec<usize>,
}

/// Deals the seeds out along the groups and back again.
pub fn snake(teams: usize, groups: u16) -> Result<Vec<Pool>> {
    let mut pools = empty_pools(teams, groups)?;
    let there_and_back = (0..pools.len()).chain((0..pools.len()).rev());
    for (team, index) in (0..teams).zip(there_and_back.cycle()) {
        pools[index].members.push(team);
    }
    Ok(pools)
}

fn empty_pools(teams: usize, groups: u16) -> Result<Vec<Pool>> {
    let most = (teams / 2).min(DRAW_GROUPS.into());
    let groups = usize::from(groups);
    if !(1..=most).contains(&groups) {
        return Err(Error::new(format!(
            "{} cannot make {}",
            count(teams, "team"),
            count(groups, "group")
        ))
        .hint(format!(
            "a group needs two teams, and there are at most {DRAW_GROUPS}: use up to {most}"
        ))
        .in_field("groups"));
    }
    let name = |index: usize| match groups {
        ..=26 => format!("Group {}", char::from(b'A' + index as u8)),
        _ => format!("Group {}", index + 1),
    };
    Ok((0..groups).map(|index| Pool { name: Name::known(name(index)), members: vec![] }).collect())
}

/// The teams that share each value of a column, in order of first mention.
fn sharing(entries: &[Entry], column: fn(&Entry) -> &Option<Name>) -> Vec<Pool> {
    let (mut all, mut positions) = (Vec::<Pool>::new(), HashMap::default());
    for (team, entry) in entries.iter().enumerate() {
        let Some(name) = column(entry) else { continue };
        let position = *positions.entry(keyword(name)).or_insert_with(|| {
            all.push(Pool { name: name.clone(), members: Vec::new() });
            all.len() - 1
        });
        all[position].members.push(team);
    }
    all
}

/// The groups that the list itself gives, which may be none.
pub fn as_listed(entries: &[Entry]) -> Result<Vec<Pool>> {
    let pools = sharing(entries, |entry| &entry.group);
    if pools.len() > DRAW_GROUPS.into() {
        return Err(Error::new(format!("the list has {}", count(pools.len(), "group")))
            .hint(format!("use at most {DRAW_GROUPS}")));
    }
    if let Some(pool) = pools.iter().find(|pool| pool.members.len() < 2) {
        let team = &entries[pool.members[0]].team;
        return Err(Error::new(format!("{team} is the only team in {}", pool.name))
            .hint("a group needs two teams: check the spelling of the group, or move the team"));
    }
    Ok(pools)
}

/// Groups with letters or numbers go by those, and others by their first mention in the list.
pub fn put_in_order(pools: &mut [Pool], list: &[Entry]) {
    if pools.iter().all(|pool| names_a_group(&pool.name)) {
        pools.order_by_cached_key(|pool| (pool.name.len(), pool.name.key()));
    } else {
        pools.order_by_cached_key(|pool| {
            list.iter().position(|entry| same_name(entry.group.as_ref(), Some(&pool.name)))
        });
    }
}

/// The headings of those columns of a list that only [`from_pots`] heeds.
pub fn columns_for_a_shuffle(entries: &[Entry]) -> Vec<&'static str> {
    let pot = entries.iter().any(|entry| entry.pot.is_some()).then_some("pot");
    let club = entries.iter().any(|entry| entry.club.is_some()).then_some("club");
    pot.into_iter().chain(club).collect()
}

/// Random groups, whose sizes differ by one at most, with no two teams of a pot or of a club together.
///
/// Teams are the edges of a bipartite graph of pots and clubs, and groups are their colours. By
/// König's theorem such groups exist unless a pot or a club has more teams than there are groups,
/// and exchanging two groups along a chain of teams finds them with no backtracking.
pub fn from_pots(entries: &[Entry], groups: u16, rng: &mut Rng) -> Result<Vec<Pool>> {
    let mut pools = empty_pools(entries.len(), groups)?;
    let mut deal = PotDraw {
        pot_mates: mates(entries, "pot", |entry| &entry.pot, pools.len())?,
        club_mates: mates(entries, "club", |entry| &entry.club, pools.len())?,
        group_of: vec![None; entries.len()],
    };
    let mut order: Vec<usize> = (0..pools.len()).collect();
    for team in 0..entries.len() {
        rng.shuffle(&mut order);
        deal.place(team, &order);
    }
    deal.even_out(&order);
    for (group, pool) in pools.iter_mut().enumerate() {
        pool.members = deal.members(group).collect();
    }
    Ok(pools)
}

/// For each team, the teams that have its value in a column. A team with a blank has none.
fn mates(
    entries: &[Entry],
    heading: &str,
    column: fn(&Entry) -> &Option<Name>,
    groups: usize,
) -> Result<Vec<Vec<usize>>> {
    let mut all = vec![Vec::new(); entries.len()];
    for Pool { name, members } in sharing(entries, column) {
        if members.len() > groups {
            let mut teams: Vec<&Name> = members.iter().map(|&team| &entries[team].team).collect();
            teams.order();
            return Err(Error::new(format!(
                "the teams of {heading} {name} cannot be kept apart: there are {} of them ({}) for {}",
                members.len(),
                first_few(teams, TEAMS_NAMED),
                count(groups, "group")
            ))
            .hint(format!("draw more groups, or leave the {heading} blank for some of these teams")));
        }
        members.iter().for_each(|&team| all[team].clone_from(&members));
    }
    Ok(all)
}

/// A draw from pots that is under way. No group ever has two mates.
struct PotDraw {
    pot_mates: Vec<Vec<usize>>,
    club_mates: Vec<Vec<usize>>,
    group_of: Vec<Option<usize>>,
}

impl PotDraw {
    fn members(&self, group: usize) -> impl Iterator<Item = usize> {
        (0..self.group_of.len()).filter(move |&team| self.group_of[team] == Some(group))
    }

    fn one_in(&self, teams: &[usize], group: usize) -> Option<usize> {
        teams.iter().copied().find(|&team| self.group_of[team] == Some(group))
    }

    /// Puts a team in the first of `groups` that lacks its pot, from which a clubmate has to move.
    fn place(&mut self, team: usize, groups: &[usize]) {
        let without = |mates: &[usize]| {
            let free = groups.iter().copied().find(|&group| self.one_in(mates, group).is_none());
            free.expect("no pot or club has more teams than there are groups")
        };
        let pair = [without(&self.pot_mates[team]), without(&self.club_mates[team])];
        if let Some(clubmate) = self.one_in(&self.club_mates[team], pair[0]) {
            self.exchange(&self.chain(clubmate, pair), pair);
        }
        self.group_of[team] = Some(pair[0]);
    }

    /// The teams of two groups that must all change over if `first` does.
    fn chain(&self, first: usize, pair: [usize; 2]) -> Vec<usize> {
        let (mut chain, mut next) = (vec![first], 0);
        while let Some(&team) = chain.get(next) {
            for &mate in self.pot_mates[team].iter().chain(&self.club_mates[team]) {
                let is_in_pair = self.group_of[mate].is_some_and(|group| pair.contains(&group));
                if is_in_pair && !chain.contains(&mate) {
                    chain.push(mate);
                }
            }
            next += 1;
        }
        chain
    }

    fn exchange(&mut self, teams: &[usize], [one, other]: [usize; 2]) {
        for &team in teams {
            self.group_of[team] = Some(if self.group_of[team] == Some(one) { other } else { one });
        }
    }

    /// Of two unequal groups, some chain has one more team in the larger.
    fn even_out(&mut self, groups: &[usize]) {
        let mut sized: Vec<(usize, usize)> =
            groups.iter().map(|&group| (self.members(group).count(), group)).collect();
        loop {
            sized.order_by_key(|&(size, _)| size);
            let [(least, smallest), .., (most, largest)] = &mut sized[..] else { return };
            if *most <= *least + 1 {
                return;
            }
            let pair = [*largest, *smallest];
            let has_one_more = |chain: &Vec<usize>| {
                let leaving = chain.iter().filter(|&&team| self.group_of[team] == Some(pair[0]));
                leaving.count() * 2 > chain.len()
            };
            let chain = self.members(pair[0]).map(|team| self.chain(team, pair)).find(has_one_more);
            self.exchange(&chain.expect("the larger group has a team to spare"), pair);
            (*most, *least) = (*most - 1, *least + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pots and clubs as full as they can be, so that a careless deal gets stuck.
    fn crowded_list(rng: &mut Rng, groups: usize) -> Vec<Entry> {
        let teams = rng.usize(groups * 2..=groups * 6);
        let mut column = || {
            let size = if rng.bool() { groups } else { rng.usize(1..=groups) };
            let blanks = if rng.bool() { 0 } else { rng.usize(..teams) };
            let value =
                |team: usize| (team >= blanks).then(|| Name::known((team / size).to_string()));
            let mut values: Vec<_> = (0..teams).map(value).collect();
            rng.shuffle(&mut values);
            values
        };
        let columns = column().into_iter().zip(column());
        columns.map(|(pot, club)| Entry { pot, club, ..Entry::default() }).collect()
    }

    #[test]
    fn even_groups_keep_pots_and_clubs_apart_whenever_that_is_possible() {
        for seed in 0..500 {
            let mut rng = Rng::with_seed(seed);
            let groups = if seed == 0 { DRAW_GROUPS } else { rng.u16(1..=8) };
            let entries = crowded_list(&mut rng, groups.into());
            let pools = from_pots(&entries, groups, &mut rng).unwrap();
            let sizes = || pools.iter().map(|pool| pool.members.len());
            assert_eq!(sizes().sum::<usize>(), entries.len(), "seed {seed}");
            assert!(sizes().max().unwrap() - sizes().min().unwrap() <= 1, "seed {seed}");
            for pool in &pools {
                let own: Vec<Entry> =
                    pool.members.iter().map(|&team| entries[team].clone()).collect();
                let sets = [sharing(&own, |entry| &entry.pot), sharing(&own, |entry| &entry.club)];
                assert!(sets.iter().flatten().all(|set| set.members.len() == 1), "seed {seed}");
            }
        }
    }
}
