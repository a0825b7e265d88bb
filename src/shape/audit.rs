//! What is odd in a tournament's matches, though each of them could be right by itself.

use foldhash::{HashMap, HashSet};

use crate::model::circles::Circle;
use crate::model::shape::{Fixture, Role, Stage};
use crate::model::{Match, MatchId, Name, Side, StageNameHints, Tournament};
use crate::notice::Oddity;
use crate::rules::Rules;
use crate::standings::{Plan, Settings, Standing, Team};

pub fn oddities(tournament: &Tournament, rules: &Rules) -> Vec<Oddity> {
    let plan = Plan::new(tournament);
    let mut found = Vec::new();
    for stage in &tournament.shape.stages {
        found.extend(in_two_groups(&plan, stage));
        found.extend(twice_on_a_matchday(&plan, stage));
    }
    found.extend(twice_in_a_round(&plan));
    found.extend(out_and_playing_on(&Standing::of(&plan, Settings::under(rules))));
    found
}

/// Each team of some matches with its match, less those that were called off.
fn appearances<'a>(
    plan: &'a Plan,
    fixtures: impl Iterator<Item = &'a Fixture>,
) -> impl Iterator<Item = (&'a Name, &'a Match)> {
    let games =
        fixtures.filter(|fixture| fixture.role != Role::Void).filter_map(|one| plan.game(one.game));
    let live = games.filter(|game| !game.status.is_called_off());
    live.flat_map(|game| game.known_teams().map(move |team| (team, game)))
}

fn in_two_groups(plan: &Plan, stage: &Stage) -> Vec<Oddity> {
    let mut first_group = HashMap::<&Name, &Name>::default();
    let (mut found, mut told) = (Vec::new(), HashSet::default());
    for group in stage.groups() {
        let Some(name) = &group.label.shown else { continue };
        for (team, _) in appearances(plan, group.fixtures.iter()) {
            let first = *first_group.entry(team).or_insert(name);
            if first != name && told.insert(team) {
                found.push(Oddity::InTwoGroups {
                    team: team.clone(),
                    groups: [first.clone(), name.clone()],
                });
            }
        }
    }
    found
}

fn twice_on_a_matchday(plan: &Plan, stage: &Stage) -> Vec<Oddity> {
    let in_tables = stage.fixtures().filter(|fixture| fixture.role == Role::Table);
    let mut first_match = HashMap::<(&Name, u16), &Match>::default();
    let mut found = Vec::new();
    for (team, game) in appearances(plan, in_tables) {
        let Some(round) = game.listing.round else { continue };
        let first = *first_match.entry((team, round)).or_insert(game);
        // Some sources list a match that was put off twice, and some number rounds in their own way.
        let is_sure = !plan.tournament.info.imported || first.date == game.date;
        if first.teams != game.teams && is_sure {
            found.push(Oddity::TwiceInRound { team: team.clone(), games: [first.id, game.id] });
        }
    }
    found
}

/// The guesser splits a stage in which a team has two ties into parts. That is right for
/// "Play-offs", and not for a stage whose name makes it one round.
fn twice_in_a_round(plan: &Plan) -> Vec<Oddity> {
    let mut first_tie = HashMap::<(Option<&Name>, u16, &Name), MatchId>::default();
    let mut found = Vec::new();
    for stage in &plan.tournament.shape.stages {
        let written = stage.label.written.as_ref();
        let part = if StageNameHints::of(written).is_one_round() { 0 } else { stage.part };
        for tie in stage.ties().iter().filter(|tie| !tie.is_called_off()) {
            for (team, game) in appearances(plan, tie.fixtures.iter()).take(2) {
                let first = *first_tie.entry((written, part, team)).or_insert(game.id);
                if tie.fixtures.iter().all(|fixture| fixture.game != first) {
                    found
                        .push(Oddity::TwiceInRound { team: team.clone(), games: [first, game.id] });
                }
            }
        }
    }
    found
}

/// The teams that lost a tie, or ended a table outside its places, and are on the road to the title
/// all the same. A slot that asks for a loser is meant to have one.
fn out_and_playing_on(Standing { plan, resolution, .. }: &Standing) -> Vec<Oddity> {
    let (mut out, mut found) = (HashMap::<Team, &Stage>::default(), Vec::new());
    let stages = plan.tournament.shape.stages.iter().zip(&resolution.stages);
    for (stage, outcome) in stages.filter(|(stage, _)| !stage.consolation) {
        for (team, game) in appearances(plan, stage.fixtures()) {
            let is_named = Side::BOTH
                .iter()
                .any(|&side| game.teams[side] == *team && game.placeholders[side].is_none());
            let left_at = plan.team(team).and_then(|team| out.remove(&team));
            // Two ties of one team under one name are reported as that.
            let left_at =
                left_at.filter(|earlier| is_named && earlier.label.written != stage.label.written);
            // The loser of a play-in's first match gets a second chance.
            let is_play_in =
                |stage: &Stage| StageNameHints::of(stage.label.written.as_ref()).is_play_in();
            let left_at = left_at.filter(|earlier| !(is_play_in(earlier) && is_play_in(stage)));
            found.extend(left_at.map(|earlier| Oddity::PlaysOnEliminated {
                team: team.clone(),
                out_in: earlier.name().cloned(),
                game: game.id,
            }));
        }
        let finished = outcome.tables.iter().filter(|table| table.remaining == 0);
        let lines =
            finished.flat_map(|table| &table.lines).filter(|line| line.advances == Some(false));
        let losers = outcome.ties.iter().filter_map(|tie| tie.losing_team());
        out.extend(lines.map(|line| line.team).chain(losers).map(|team| (team, stage)));
        // Another season may follow a title, with every team in it again.
        if stage.decides_main_title() {
            out.clear();
        }
    }
    found
}

/// The tables whose teams fall into sets that never meet, as two leagues in one file do. Early in a
/// season every table is in pieces, so a set counts only once it has more matches than join it up.
pub fn tables_in_pieces(tournament: &Tournament) -> Vec<Oddity> {
    let by_id: HashMap<MatchId, &Match> =
        tournament.matches.iter().map(|game| (game.id, game)).collect();
    let stages = tournament
        .shape
        .stages
        .iter()
        .filter(|stage| stage.is_guessed() && stage.across().is_empty());
    let mut found = Vec::new();
    for group in stages.flat_map(Stage::groups) {
        let games: Vec<&Match> =
            group.fixtures.iter().filter_map(|fixture| by_id.get(&fixture.game).copied()).collect();
        let mut pieces = Circle::all_among(&games);
        pieces.retain(|piece| piece.matches >= piece.teams.len());
        if let [one, other, ..] = &pieces[..] {
            found.push(Oddity::TableInPieces {
                pieces: pieces.len(),
                teams: [one, other].map(|piece| piece.teams[0].clone()),
            });
        }
    }
    found
}
