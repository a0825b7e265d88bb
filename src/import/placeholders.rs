//! Telling the slots in unplayed rows from teams.

use foldhash::HashSet;

use crate::model::placeholder::{Feeder, Placeholder, named_match};
use crate::model::stage::{Label, same_name};
use crate::model::{Match, Name, Side, StageNameHints};

/// What is known of a tournament, against which a name like `1A` is judged.
#[derive(Default)]
pub struct Context {
    /// By key.
    teams: HashSet<String>,
    /// Each group with its stage.
    groups: HashSet<(Option<Name>, Name)>,
}

impl Context {
    pub fn add_team(&mut self, team: &Name) {
        self.teams.insert(team.key());
    }

    /// A `1A` with a score is a school class.
    pub fn add_match(&mut self, game: &Match) {
        if game.has_begun() {
            game.known_teams().for_each(|team| self.add_team(team));
        }
        self.groups.extend(game.phase.group.clone().map(|group| (game.phase.stage.clone(), group)));
    }

    fn stages_with(&self, group: &Name) -> impl Iterator<Item = Option<&Name>> {
        let is_it = move |own: &Name| Label::of(Some(own.clone())).is_group(group);
        self.groups.iter().filter(move |(_, own)| is_it(own)).map(|(stage, _)| stage.as_ref())
    }

    fn read(&self, name: &Name) -> Option<Placeholder> {
        let placeholder =
            Placeholder::read(name, &|group| self.stages_with(group).next().is_some())?;
        (!self.teams.contains(&name.key())).then_some(placeholder)
    }

    /// In a table's fixtures, `1A` and `W3` are teams unless an earlier stage could supply them.
    fn could_be_slot_in(&self, placeholder: &Placeholder, game: &Match) -> bool {
        let stage = game.phase.stage.as_ref();
        let is_table = game.phase.group.is_some() || !StageNameHints::of(stage).may_be_knockout();
        match placeholder {
            Placeholder::Place { group: Some(group), .. } if is_table => {
                self.stages_with(group).any(|other| !same_name(other, stage))
            }
            Placeholder::Place { group: None, .. }
            | Placeholder::Winner(_)
            | Placeholder::Loser(_) => !is_table || game.phase.group.is_none() && stage.is_some(),
            _ => true,
        }
    }
}

/// Does all of it for a file's rows: finds the slots, numbers the rows if the slots need that, and
/// leaves out the byes. Returns how many those were.
pub fn recognise_all(rows: &mut Vec<impl AsMut<Match>>, context: Context) -> usize {
    let mut games: Vec<&mut Match> = rows.iter_mut().map(AsMut::as_mut).collect();
    let byes = recognise(&mut games, context);
    count_byes_among_ties(&mut games, &byes);
    number_rows(&mut games, &byes);
    let mut is_bye = byes.iter();
    rows.retain(|_| is_bye.next() != Some(&true));
    byes.iter().filter(|is_bye| **is_bye).count()
}

/// Moves the names that are slots from `teams` to `placeholders`. A bye is not a match: for each
/// row, the result says whether it is one and should be left out.
pub fn recognise(games: &mut [&mut Match], mut context: Context) -> Vec<bool> {
    let mut byes = vec![false; games.len()];
    if games.iter().all(|game| game.has_begun()) {
        return byes;
    }
    games.iter().for_each(|game| context.add_match(game));
    for game in games.iter().filter(|game| !game.has_begun()) {
        for team in game.known_teams() {
            if context.read(team).is_some_and(|slot| !context.could_be_slot_in(&slot, game)) {
                context.add_team(team);
            }
        }
    }
    for (game, is_bye) in games.iter_mut().zip(&mut byes).filter(|(game, _)| !game.has_begun()) {
        for side in Side::BOTH {
            let Some(placeholder) = game.team(side).and_then(|team| context.read(team)) else {
                continue;
            };
            *is_bye |= placeholder == Placeholder::Bye;
            game.placeholders[side] = Some(std::mem::take(&mut game.teams[side]));
        }
    }
    byes
}

/// `Winner SF2` counts the byes among the semi-finals, which are about to be left out. So in a
/// round with byes, such a slot is made to name its row.
fn count_byes_among_ties(games: &mut [&mut Match], byes: &[bool]) {
    if !byes.contains(&true) {
        return;
    }
    let is_numbered = games.iter().any(|game| game.listing.number.is_some());
    let row_of = |stage: &Name, tie: usize| {
        let is_there = |row: &usize| Label::of(games[*row].phase.stage.clone()).is_stage(stage);
        let mut rows: Vec<usize> = (0..games.len()).filter(is_there).collect();
        let mut seen = HashSet::default();
        rows.retain(|&row| {
            let [one, other] = Side::BOTH.map(|side| games[row].entrant(side));
            seen.insert((one.min(other), one.max(other)))
        });
        let row = *rows.get(tie.checked_sub(1)?).filter(|_| rows.iter().any(|&row| byes[row]))?;
        if is_numbered { games[row].listing.number } else { Some(row as u32 + 1) }
    };
    let by_row = |text: &Name| {
        let (letter, stage, tie) = match Placeholder::read(text, &|_| false)? {
            Placeholder::Winner(Feeder::Tie(stage, tie)) => ('W', stage, tie),
            Placeholder::Loser(Feeder::Tie(stage, tie)) => ('L', stage, tie),
            _ => return None,
        };
        Some(Name::known(format!("{letter}{}", row_of(&stage, tie)?)))
    };
    let renamed = |game: &&mut Match| {
        game.placeholders.clone().map(|text| text.map(|text| by_row(&text).unwrap_or(text)))
    };
    let all: Vec<_> = games.iter().map(renamed).collect();
    games.iter_mut().zip(all).for_each(|(game, placeholders)| game.placeholders = placeholders);
}

/// A file that speaks of `W73` without numbering its matches means its 73rd row. Where that row
/// is a bye, its team takes the slot.
fn number_rows(games: &mut [&mut Match], byes: &[bool]) {
    let placeholders = games.iter().flat_map(|game| game.placeholders.both()).flatten();
    if placeholders.filter_map(named_match).count() == 0 {
        return;
    }
    if games.iter().all(|game| game.listing.number.is_none()) {
        games.iter_mut().zip(1..).for_each(|(game, row)| game.listing.number = Some(row));
    }
    let bye_rows = games.iter().zip(byes).filter(|(_, is_bye)| **is_bye);
    let unopposed: foldhash::HashMap<u32, Name> = bye_rows
        .filter_map(|(game, _)| Some((game.listing.number?, game.known_teams().next()?.clone())))
        .collect();
    for game in games {
        for side in Side::BOTH {
            if let Some((number, true)) = game.placeholders[side].as_ref().and_then(named_match)
                && let Some(team) = unopposed.get(&number)
            {
                (game.teams[side], game.placeholders[side]) = (team.clone(), None);
            }
        }
    }
}
