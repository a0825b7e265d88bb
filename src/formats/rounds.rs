//! The labels in a source's stage and round columns, such as `Apertura, Matchday 3` and
//! `Quarterfinals | Leg 2`, taken apart into a stage, a group, a matchday and a leg.

use foldhash::{HashMap, HashSet};

use super::Entry;
use crate::model::stage::{names_a_group, stage_name};
use crate::model::{Leg, Match, MatchKind, Name, Phase, StageNameHints};
use crate::text::spelling::keyword;

/// One row's cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Labels {
    pub stage: Option<Name>,
    pub round: Option<Name>,
    pub group: Option<Name>,
}

#[derive(Clone, Debug, Default)]
struct Reading {
    phase: Phase,
    matchday: Option<u16>,
    leg: Option<Leg>,
    /// `Round 2` may be a matchday or a knockout round. This is the phase if it is the latter.
    as_knockout: Option<Phase>,
}

/// Reads the labels of one file's matches, in the order of its entries.
#[derive(Default)]
pub struct Rounds {
    known: HashMap<Labels, Reading>,
    /// The index of each entry in a numbered round, with its phase as a knockout.
    numbered: Vec<(usize, Phase)>,
    placed: usize,
}

impl Rounds {
    pub fn place(&mut self, game: &mut Match, labels: Labels) {
        let reading = self.known.entry(labels).or_insert_with_key(read);
        game.phase = reading.phase.clone();
        (game.listing.round, game.listing.leg) = (reading.matchday, reading.leg);
        self.numbered.extend(reading.as_knockout.clone().map(|phase| (self.placed, phase)));
        self.placed += 1;
    }

    /// Makes stages of the numbered rounds that are played as a cup's.
    pub fn make_stages(self, entries: &mut [Entry]) {
        let mut by_stage = HashMap::<Option<Name>, Vec<(usize, Phase)>>::default();
        for (index, phase) in self.numbered {
            by_stage
                .entry(entries[index].game.phase.stage.clone())
                .or_default()
                .push((index, phase));
        }
        let is_knockout =
            |game: &&Match| StageNameHints::of(game.phase.stage.as_ref()).is_knockout();
        let later = entries
            .iter()
            .map(|entry| &entry.game)
            .filter(|_| !by_stage.is_empty())
            .filter(is_knockout);
        let in_knockouts: HashSet<Name> = later.flat_map(Match::known_teams).cloned().collect();
        for rounds in by_stage.into_values() {
            let games: Vec<_> =
                rounds.iter().map(|(index, phase)| (&entries[*index].game, &phase.stage)).collect();
            if are_a_cup(&games, &in_knockouts) {
                for (index, phase) in rounds {
                    (entries[index].game.phase, entries[index].game.listing.round) = (phase, None);
                }
            }
        }
    }
}

/// In a cup, losers go home and winners do not. Each match comes with its round's name.
fn are_a_cup(games: &[(&Match, &Option<Name>)], in_knockouts: &HashSet<Name>) -> bool {
    if games.iter().any(|(game, _)| game.listing.leg.is_some()) {
        return true;
    }
    let mut rounds_of = HashMap::<&Name, HashSet<&Option<Name>>>::default();
    let mut defeats = HashMap::<&Name, HashSet<&Option<Name>>>::default();
    let mut last_round = HashMap::<&Name, Option<u16>>::default();
    for &(game, round) in games {
        for team in game.known_teams() {
            rounds_of.entry(team).or_default().insert(round);
            let last = last_round.entry(team).or_default();
            *last = game.listing.round.max(*last);
        }
        if let Some(winner) = game.winner() {
            defeats.entry(&game.teams[winner.other()]).or_default().insert(round);
        }
    }
    // Over two legs, a team may lose one match and still go through.
    let goes_on_after_losing = games.iter().any(|&(game, round)| {
        let Some(winner) = game.winner() else { return false };
        let [won, lost] = [winner, winner.other()].map(|side| &game.teams[side]);
        let lost_too = defeats.get(won).is_some_and(|rounds| rounds.contains(round));
        last_round[lost] > game.listing.round && last_round[won] > game.listing.round && !lost_too
    });
    let someone_is_out =
        defeats.keys().any(|team| last_round[team] < last_round.values().copied().max().flatten());
    let winner_goes_on = games
        .iter()
        .filter_map(|(game, _)| game.team(game.winner()?))
        .any(|team| in_knockouts.contains(team) || rounds_of[team].len() > 1 && someone_is_out);
    let needs_winners =
        games.iter().any(|(game, _)| game.shootout.is_some() || game.went_to_extra_time());
    !goes_on_after_losing && (winner_goes_on || needs_winners)
}

fn read(labels: &Labels) -> Reading {
    let mut reading = Reading::default();
    let mut names: Vec<Name> = Vec::new();
    let mut group = labels.group.clone();
    if let Some(stage) = &labels.stage {
        let (stage, leg) = without_leg(stage);
        names.extend(stage);
        reading.leg = leg;
    }
    let mut numbered = None;
    let mut unclear = Vec::new();
    let mut has_matchday = false;
    let text = labels.round.as_deref().unwrap_or_default().replace(" - ", ",");
    for part in text.split([',', '|']).filter_map(|part| part.parse::<Name>().ok()) {
        let (part, leg) = without_leg(&part);
        reading.leg = leg.or(reading.leg);
        let Some(part) = part else { continue };
        let (words, hints) = (keyword(&part), StageNameHints::of(Some(&part)));
        if let Some(tag) =
            words.strip_prefix("group_").and_then(|rest| rest.strip_suffix("_play_off"))
        {
            let phase = Phase {
                kind: Some(MatchKind::PlayOff),
                ..Phase::new(None, Some(Name::known(tag)))
            };
            return Reading { phase, ..reading };
        } else if names_a_group(&part) {
            group = group.or(Some(part));
        } else if hints.is_knockout() {
            names.push(part);
        } else if hints.is_numbered_round() {
            reading.matchday = hints.number();
            numbered = Some(part);
        } else if hints.number().is_some() || words.starts_with("matchday") {
            (reading.matchday, has_matchday) = (hints.number(), true);
        } else {
            unclear.push(part);
        }
    }
    // Free text in a round's cell is a stage only if it says so, or has rounds of its own.
    let has_rounds =
        has_matchday || numbered.is_some() || !names.is_empty() && labels.stage.is_none();
    let stages =
        unclear.into_iter().filter(|part| has_rounds || StageNameHints::of(Some(part)).is_table());
    let at = usize::from(labels.stage.is_some()).min(names.len());
    names.splice(at..at, stages);

    // Some sources keep a team's group beside its knockout matches.
    let is_knockout_round = labels.stage.is_none()
        && names.last().is_some_and(|name| StageNameHints::of(Some(name)).is_knockout());
    let group = group.filter(|_| !is_knockout_round || has_matchday);
    reading.phase = Phase::new(joined(&names), group);
    if let (Some(round), None) = (numbered, &reading.phase.group) {
        names.push(round);
        reading.as_knockout = Some(Phase::new(joined(&names), None));
    }
    reading
}

/// `Apertura Playoffs, final`. A heading that only says "knockout" adds nothing to its round.
fn joined(names: &[Name]) -> Option<Name> {
    let (last, headings) = names.split_last()?;
    let adds_nothing = |heading: &Name| {
        let is_plain = matches!(
            keyword(heading).as_str(),
            "finals" | "knockout" | "knockout_stage" | "knockout_phase" | "final_stage"
        );
        is_plain
            || stage_name(heading) == stage_name(last)
            || [heading, last].iter().all(|name| StageNameHints::of(Some(name)).is_early())
    };
    let mut parts: Vec<Name> =
        headings.iter().filter(|heading| !adds_nothing(heading)).cloned().collect();
    parts.push(stage_name(last));
    let text: Vec<&str> = parts.iter().map(Name::as_str).collect();
    text.join(", ").parse().ok().or_else(|| Some(last.clone()))
}

/// `Semi-final, 2nd leg` as `Semi-final` and the leg.
pub fn without_leg(name: &Name) -> (Option<Name>, Option<Leg>) {
    let words: Vec<&str> = name.split(' ').collect();
    for taken in [2, 1] {
        let Some(start) = words.len().checked_sub(taken) else { continue };
        let leg = match keyword(&words[start..].join(" ")).as_str() {
            _ if keyword(words[start]).is_empty() => continue,
            "leg_1" | "1st_leg" | "first_leg" | "ida" => Leg::First,
            "leg_2" | "2nd_leg" | "second_leg" | "vuelta" => Leg::Second,
            "replay" | "replays" => Leg::Replay,
            _ => continue,
        };
        let rest = words[..start].join(" ");
        return (rest.trim_end_matches([' ', ',', '|', '-', ':']).parse().ok(), Some(leg));
    }
    (Some(name.clone()), None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::stage::label;

    fn reading(stage: &str, round: &str) -> String {
        let reading =
            read(&Labels { stage: stage.parse().ok(), round: round.parse().ok(), group: None });
        let Phase { stage, group, .. } = reading.phase;
        format!(
            "{}/{:?}/{:?}",
            label(stage.as_ref(), group.as_ref()),
            reading.matchday,
            reading.leg
        )
    }

    #[test]
    fn labels_are_taken_apart() {
        for (stage, round, expected) in [
            ("", "7", "/Some(7)/None"),
            ("", "Matchday 12", "/Some(12)/None"),
            ("", "Rescheduled", "/None/None"),
            ("", "Group C", "Group C/None/None"),
            ("", "Apertura, Matchday 3", "Apertura/Some(3)/None"),
            ("", "Apertura Playoffs, Semifinals", "Apertura Playoffs, semi-finals/None/None"),
            ("", "Finals, Final", "final/None/None"),
            ("", "Quarter-finals, Replays", "quarter-finals/None/Some(Replay)"),
            ("Knockout", "Round of 16 | Leg 2", "round of 16/None/Some(Second)"),
            ("Regular season", "Round 5", "Regular season/Some(5)/None"),
            ("Semi-final (1st leg)", "", "semi-finals/None/Some(First)"),
        ] {
            assert_eq!(reading(stage, round), expected, "{stage} / {round}");
        }
    }
}
