//! Finding the groups of a group stage that names none, from who met whom.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::{Draft, Entry};
use crate::model::circles::Circle;
use crate::model::stage::GROUP_STAGE;
use crate::model::{Match, Name, Phase, Slug, nations};

/// A team of each group from A on, where a source lacks the letters.
const SEEDS: [(&str, [&str; 8]); 1] = [(
    "wwc-2023",
    [
        "New Zealand",
        "Australia",
        "Spain",
        "England",
        "United States",
        "France",
        "Sweden",
        "Germany",
    ],
)];

/// Places the matches that have no stage, if they make up whole round robins. Groups whose letters
/// are not known are numbered, in the order of their first matches.
pub fn find(draft: &mut Draft) {
    let slug = draft.header.slug.as_ref().map_or("", Slug::as_str);
    let seeds =
        SEEDS.iter().find(|(edition, _)| *edition == slug).map_or(&[][..], |(_, seeds)| seeds);
    let all = draft.matches.iter_mut().map(|entry| &mut entry.game);
    let (mut games, placed): (Vec<_>, Vec<_>) = all.partition(|game| game.phase.is_unplaced());
    if placed.iter().any(|game| game.phase.group.is_some()) {
        return;
    }
    games.sort_by_key(|game| game.date);
    let Some(groups) = round_robins(&games) else { return };
    let letter = |teams: &BTreeSet<Name>| {
        let nations: Vec<&str> =
            teams.iter().filter_map(|team| Some(nations::named(team)?.name)).collect();
        ('A'..).zip(seeds).find(|(_, seed)| nations.contains(seed)).map(|(letter, _)| letter)
    };
    for (number, teams) in (1..).zip(&groups) {
        let name = Name::known(letter(teams).map_or(number.to_string(), String::from));
        for game in games.iter_mut().filter(|game| teams.contains(&game.teams.home)) {
            game.phase = Phase::new(None, Some(name.clone()));
        }
    }
}

/// Numbers the groups of a stage that a file calls its group stage, if it names none and its teams fall
/// into several sets that play among themselves.
pub fn find_in_group_stage(entries: &mut [Entry]) {
    let is_in_it = |game: &Match| game.phase.stage.as_deref() == Some(GROUP_STAGE);
    let games: Vec<&Match> =
        entries.iter().map(|entry| &entry.game).filter(|game| is_in_it(game)).collect();
    let circles = Circle::all_among(&games);
    // After one round there are only pairs, which later rounds would join up.
    let is_whole = |circle: &Circle| {
        circle.matches >= circle.teams.len() * (circle.teams.len() - 1) / 2
            && circle.teams.len() > 2
    };
    if circles.len() < 2
        || !circles.iter().all(is_whole)
        || games.iter().any(|game| game.phase.group.is_some())
    {
        return;
    }
    let numbered = (1..)
        .zip(&circles)
        .flat_map(|(number, circle)| circle.teams.iter().map(move |&team| (team.clone(), number)));
    let numbers: HashMap<Name, u32> = numbered.collect();
    for Entry { game, .. } in entries.iter_mut().filter(|entry| is_in_it(&entry.game)) {
        if let Some(number) = numbers.get(&game.teams.home) {
            game.phase = Phase::new(None, Some(Name::known(number.to_string())));
        }
    }
}

/// `None` unless every team is in one set of three or more, all of whom meet only each other.
fn round_robins(games: &[&mut Match]) -> Option<Vec<BTreeSet<Name>>> {
    let mut circles = HashMap::<&Name, BTreeSet<Name>>::default();
    for game in games {
        for team in game.teams.both() {
            circles.entry(team).or_default().extend(game.teams.both().map(Name::clone));
        }
    }
    let mut groups = Vec::new();
    for game in games {
        let circle = &circles[&game.teams.home];
        if circle.len() < 3 || *circle != circles[&game.teams.away] {
            return None;
        } else if !groups.contains(circle) {
            groups.push(circle.clone());
        }
    }
    Some(groups)
}
