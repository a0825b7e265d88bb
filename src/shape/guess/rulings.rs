//! Settling the imported ties that their scores leave open, by who plays on.

use foldhash::HashMap;

use super::Provenance;
use super::carry::Seasons;
use crate::model::shape::{Role, Ruling, StageFormat, Tie, TieRef};
use crate::model::{Match, MatchId, Name, Side, StageNameHints, Tournament};
use crate::rules::Rules;
use crate::shape::decisions;
use crate::shape::outcome::outcome;
use crate::standings::{Decider, Resolution};

/// What the matches say of one tie, beyond its scores. Sides are the tie's.
struct Evidence {
    at: TieRef,
    decided_for: Option<Side>,
    /// The side that alone is seen in a later stage.
    plays_on: Option<Side>,
    /// It went on to a shoot-out or a replay.
    went_further: bool,
    /// How many legs it has on record, if none is still to come.
    legs_played: Option<u8>,
    is_imported: bool,
}

pub fn infer_rulings(
    tournament: &mut Tournament,
    rules: &Rules,
    seasons: &Seasons,
    provenance: Provenance,
) {
    let all = gather(tournament, seasons, provenance);
    for evidence in all.iter().filter(|evidence| evidence.is_imported) {
        // The other leg was never played, or is not on record.
        if let (Some(_), Some(played @ 1..)) = (evidence.plays_on, evidence.legs_played) {
            tie_mut(tournament, evidence.at).legs = played;
        }
    }
    if tournament.info.imported && rules.terms.knockout.away_goals.is_none() {
        infer_away_goals(tournament, rules, &all);
    }
    let open = || all.iter().filter(|evidence| evidence.is_imported && evidence.plays_on.is_some());
    if open().next().is_some() {
        let by_play = outcome(tournament, rules);
        for evidence in open() {
            let is_deadlocked = by_play.tie(evidence.at).is_some_and(|tie| tie.is_deadlocked);
            if is_deadlocked || evidence.legs_played == Some(0) {
                let ruling =
                    |winner| Ruling { winner, overrides_play: !is_deadlocked, is_recorded: false };
                tie_mut(tournament, evidence.at).ruling = evidence.plays_on.map(ruling);
            }
        }
    }
    decisions::apply(tournament, rules);
}

fn tie_mut(tournament: &mut Tournament, at: TieRef) -> &mut Tie {
    &mut tournament.shape.stages[at.stage].ties_mut()[at.tie]
}

fn gather(tournament: &Tournament, seasons: &Seasons, provenance: Provenance) -> Vec<Evidence> {
    let by_id: HashMap<MatchId, &Match> =
        tournament.matches.iter().map(|game| (game.id, game)).collect();
    let mut all = Vec::new();
    for season in seasons.all() {
        // From the last stage back, so that `seen_later` holds just the stages after each.
        let mut seen_later = foldhash::HashSet::<&Name>::default();
        for index in season.rev() {
            let stage = &tournament.shape.stages[index];
            for (number, tie) in stage
                .ties()
                .iter()
                .enumerate()
                .filter(|(_, tie)| stage.is_guessed() && !tie.is_called_off())
            {
                let at = TieRef { stage: index, tie: number };
                all.push(evidence(at, tie, &by_id, provenance, |team| seen_later.contains(team)));
            }
            if !StageNameHints::of(stage.label.written.as_ref()).is_consolation() {
                let games = stage.fixtures().map(|fixture| by_id[&fixture.game]);
                seen_later.extend(games.flat_map(named_teams));
            }
        }
    }
    all
}

/// A team that merely fills a slot for now is no evidence of anything.
fn named_teams(game: &Match) -> impl Iterator<Item = &Name> {
    let is_named = |side: &Side| game.has_begun() || game.placeholders[*side].is_none();
    Side::BOTH.into_iter().filter(is_named).filter_map(|side| game.team(side))
}

fn evidence(
    at: TieRef,
    tie: &Tie,
    by_id: &HashMap<MatchId, &Match>,
    provenance: Provenance,
    is_seen_later: impl Fn(&Name) -> bool,
) -> Evidence {
    let games = || tie.fixtures.iter().map(|fixture| (fixture.role, by_id[&fixture.game]));
    let teams = &by_id[&tie.fixtures[0].game].teams;
    let legs = games().filter(|(role, _)| *role == Role::Leg).count() as u8;
    Evidence {
        at,
        decided_for: decisions::decided_for(&games().map(|(_, game)| game).collect::<Vec<_>>()),
        is_imported: games().all(|(_, game)| provenance.is_imported(game)),
        plays_on: teams.clone().map(|team| is_seen_later(&team)).leader(),
        went_further: games().any(|(role, game)| role == Role::Replay || game.shootout.is_some()),
        legs_played: games().all(|(_, game)| !game.status.is_pending()).then_some(legs),
    }
}

/// Away goals counted if they explain who went through from level ties more often than they fail
/// to; but not in a round where they fail.
fn infer_away_goals(tournament: &mut Tournament, rules: &Rules, all: &[Evidence]) {
    if !tournament.shape.stages.iter().flat_map(|stage| stage.ties()).any(|tie| tie.legs == 2) {
        return;
    }
    let mut supposed = rules.clone();
    supposed.terms.knockout.away_goals = Some(true);
    let with_away_goals = outcome(tournament, &supposed);
    let without = outcome(tournament, rules);
    let verdicts: Vec<(usize, bool)> = all
        .iter()
        .filter_map(|evidence| {
            Some((evidence.at.stage, away_goals_explain(evidence, &with_away_goals, &without)?))
        })
        .collect();
    let explained = verdicts.iter().filter(|(_, explains)| *explains).count();
    let counted = explained > 0 && explained * 2 >= verdicts.len();
    for (index, stage) in
        tournament.shape.stages.iter_mut().enumerate().filter(|(_, stage)| stage.is_guessed())
    {
        if let StageFormat::Knockout(round) = &mut stage.format {
            round.away_goals = counted && round.legs == 2 && !verdicts.contains(&(index, false));
        }
    }
}

/// `None` where the tie tells nothing either way.
fn away_goals_explain(
    evidence: &Evidence,
    with: &Resolution,
    without: &Resolution,
) -> Option<bool> {
    let Some((winner, Decider::AwayGoals)) = with.tie(evidence.at)?.winner else { return None };
    let stopped_there = without.tie(evidence.at)?.is_deadlocked
        && !with.tie(evidence.at)?.ends_at_90
        && !evidence.went_further;
    match (evidence.plays_on, evidence.decided_for) {
        _ if !stopped_there => Some(false),
        // A decision against the side that played on came later, and says nothing of the rules.
        (Some(side), decided_for) if decided_for != Some(side) => Some(side == winner),
        (_, Some(_)) => Some(false),
        (_, None) => None,
    }
}
