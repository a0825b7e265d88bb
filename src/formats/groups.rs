//! Finding the groups of a group stage that names none, from who met whom.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::{Draft, Entry};
use crate::model::circles::Circle;
use crate::model::competition::{Facts, TeamNames};
use crate::model::stage::GROUP_STAGE;
use crate::model::{Date, Edition, Match, Name, Phase, nations};
use crate::sorting::Sorting;

/// A group's letter, if the catalogue has it. Otherwise it is named after its first team.
pub fn name(teams: &[&Name], letters: &[(Name, TeamNames)], day: Option<Date>) -> Name {
    let known = letters.iter().find(|(_, seed)| seed.among(teams).is_some());
    known.map(|(letter, _)| letter.clone()).unwrap_or_else(|| {
        let at_the_time = day.and_then(|day| nations::former_team(teams[0], day));
        Name::known(format!("{}'s group", at_the_time.as_ref().unwrap_or(teams[0])))
    })
}

/// Places the matches that have no stage, if they make up whole round robins.
pub fn find(draft: &mut Draft) {
    let edition = draft.edition();
    let letters = &edition.as_ref().map_or(Facts::none(), Edition::facts).group_letters[0];
    let all = draft.matches.iter_mut().map(|entry| &mut entry.game);
    let (mut games, placed): (Vec<_>, Vec<_>) = all.partition(|game| game.phase.is_unplaced());
    if placed.iter().any(|game| game.phase.group.is_some()) {
        return;
    }
    games.order_by_key(|game| game.date);
    let Some(groups) = round_robins(&games) else { return };
    for teams in &groups {
        let name = name(&teams.iter().collect::<Vec<_>>(), letters, None);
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
