//! A tournament's shape, read from its matches: the stages in order, and how many go through.

use std::collections::BTreeMap;

use foldhash::HashSet;

use crate::model::{Match, MatchKind, Name, Qualification, Status, Tournament, stage};

pub struct Stage<'a> {
    pub name: Option<Name>,
    /// Never `PlayOff`: those matches belong to their group's stage.
    pub kind: MatchKind,
    pub matches: Vec<&'a Match>,
    pub qualification: Option<Qualification>,
    /// Its one table decides the title, as in 1950.
    pub crowns_champion: bool,
}

impl<'a> Stage<'a> {
    pub fn groups(&self) -> Vec<(Option<Name>, Vec<&'a Match>)> {
        // Shorter names first, so that Group 10 follows Group 9.
        let mut groups = BTreeMap::<(usize, Option<&Name>), Vec<&Match>>::new();
        for &game in &self.matches {
            let group = game.phase.group.as_ref().filter(|_| self.kind != MatchKind::Unplaced);
            let numbered = group.filter(|name| name.starts_with("Group "));
            groups.entry((numbered.map_or(0, |name| name.len()), group)).or_default().push(game);
        }
        groups.into_iter().map(|((_, name), matches)| (name.cloned(), matches)).collect()
    }

    pub fn has_team(&self, team: &Name) -> bool {
        self.matches.iter().any(|game| game.teams.side_of(team).is_some())
    }
}

pub fn stages(tournament: &Tournament) -> Vec<Stage<'_>> {
    let new_stage = |name, kind, matches| Stage {
        name,
        kind,
        matches,
        qualification: None,
        crowns_champion: false,
    };
    let mut by_name = BTreeMap::<(Option<&Name>, MatchKind), Vec<&Match>>::new();
    for game in &tournament.matches {
        let kind = match game.phase.kind {
            MatchKind::Unplaced => continue,
            MatchKind::PlayOff => MatchKind::Table,
            kind => kind,
        };
        by_name.entry((game.phase.stage.as_ref(), kind)).or_default().push(game);
    }
    let mut stages: Vec<Stage> = by_name
        .into_iter()
        .map(|((name, kind), games)| new_stage(name.cloned(), kind, games))
        .collect();

    let first_day = |stage: &Stage| stage.matches.iter().filter_map(|game| game.date).min();
    let all_dated = stages.iter().all(|stage| first_day(stage).is_some());
    stages.sort_by_cached_key(|stage| {
        let usual = stage::usual_order(stage.name.as_ref(), stage.kind);
        (first_day(stage).filter(|_| all_dated), usual)
    });

    let has_unplaced = tournament.matches.iter().any(|game| game.phase.kind == MatchKind::Unplaced);
    let info = &tournament.info;
    let mut stated = info.qualification;
    for index in 0..stages.len() {
        let (stage, later) = (&stages[index], &stages[index + 1..]);
        if stage.kind != MatchKind::Table {
            continue;
        }
        let is_last_table = later.is_empty() && stage.groups().len() == 1;
        let is_final_round = stage.name.as_deref() == Some(stage::FINAL_ROUND);
        let crowns = is_last_table && is_final_round;
        let complete = info.imported && !info.partial && !has_unplaced;
        let places = stated.take().filter(|places| places.per_group + places.best_next > 0);
        let places = places
            .or(crowns.then_some(Qualification { per_group: 1, best_next: 0 }))
            .or_else(|| complete.then(|| seen_going_through(stage, later)).flatten());
        (stages[index].qualification, stages[index].crowns_champion) = (places, crowns);
    }
    if has_unplaced {
        stages.push(new_stage(None, MatchKind::Unplaced, tournament.matches.iter().collect()));
    }
    stages
}

/// Works out the qualifying places from who plays later on, if that shows a regular pattern.
fn seen_going_through(stage: &Stage, later: &[Stage]) -> Option<Qualification> {
    if stage.matches.iter().any(|game| matches!(game.status, Status::Scheduled | Status::InPlay)) {
        return None;
    }
    let later: Vec<&Match> = later.iter().flat_map(|stage| &stage.matches).copied().collect();
    let through = teams_in(&later);
    let count =
        |(_, games): &(_, Vec<&Match>)| teams_in(games).intersection(&through).count() as u16;
    let counts: Vec<u16> = stage.groups().iter().map(count).collect();
    let (&least, &most) = (counts.iter().min()?, counts.iter().max()?);
    let best_next = counts.iter().filter(|&&count| count > least).count() as u16;
    (least > 0 && most - least <= 1).then_some(Qualification { per_group: least, best_next })
}

fn teams_in<'a>(matches: &[&'a Match]) -> HashSet<&'a Name> {
    matches.iter().flat_map(|game| [&game.teams.home, &game.teams.away]).collect()
}
