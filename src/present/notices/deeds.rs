//! What a change did, in words.

use super::{Worded, note};
use crate::model::{Listing, Match, Name, Sides};
use crate::notice::{Deed, Fact, Logging, Outcome};
use crate::present::matches::{standing, timing};
use crate::present::message::{Help, Message};
use crate::present::page::or_blank;
use crate::text::prose::{and_list, count, first_few};

pub const DRY_RUN: &str = "this was a dry run, so nothing was stored";

pub fn deed(deed: &Deed) -> String {
    let Some(wording) = deed.wording() else { return deed.kind.replace('-', " ") };
    // One pass over the sentence, so that braces in a name stay as they are.
    let mut parts = wording.sentence.split('{');
    let opening = parts.next().unwrap_or_default().to_owned();
    parts.filter_map(|part| part.split_once('}')).fold(opening, |so_far, (name, rest)| {
        so_far + &or_blank(deed.facts.get(name).map(fact)) + rest
    })
}

fn fact(fact: &Fact) -> String {
    let between = |teams: &Sides<String>| Match {
        teams: Sides::new(Name::known(&teams.home), Name::known(&teams.away)),
        ..Match::default()
    };
    match fact {
        Fact::Text(text) => text.clone(),
        Fact::Count(number, noun) => count(number, noun),
        Fact::List(names) => first_few(names, 6),
        Fact::Scoreline(teams, score) => Match { score: *score, ..between(teams) }.scoreline(),
        Fact::Result(outcome) => {
            let Outcome { status, score, extra_time, shootout, forfeit, .. } = **outcome;
            let extra_time = Some(extra_time);
            standing(&Match {
                status,
                score,
                extra_time,
                shootout,
                forfeit,
                ..between(&outcome.teams)
            })
        }
        Fact::Timing { date, kick_off, pitch } => {
            let listing =
                Listing { kick_off: *kick_off, pitch: pitch.clone(), ..Listing::default() };
            timing(&Match { date: *date, listing, ..Match::default() })
        }
        Fact::Event { kind, team, player, time } => {
            let who = match (player, time) {
                (Some(player), Some(time)) => format!(" ({player} {time}')"),
                (Some(player), None) => format!(" ({player})"),
                (None, Some(time)) => format!(" ({time}')"),
                (None, None) => String::new(),
            };
            format!("{} for {team}{who}", kind.noun())
        }
    }
}

pub(super) fn logging(notice: &Logging) -> Worded {
    match notice {
        Logging::Replaced { facts } => {
            let each = facts.iter().map(|(what, old)| format!("{what} was {old}"));
            let way_back = Help::in_terminal("`tracker undo` takes the change back");
            note(Message::new(and_list(each)).with("; ", way_back))
        }
        Logging::WouldReplace { facts } => note(format!(
            "at present {}",
            and_list(facts.iter().map(|(what, old)| format!("{what} is {old}")))
        )),
        Logging::Removed => note("`tracker undo` takes the change back"),
        Logging::NoChange => note("that was done already"),
        Logging::DryRun => note(DRY_RUN),
        Logging::Undid { deed: done } => note(format!("undid “{}”", deed(done))),
        Logging::Redid { deed: done } => note(format!("redid “{}”", deed(done))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notice::Wording;

    #[test]
    fn no_two_deeds_share_a_kind() {
        let mut kinds: Vec<&str> = inventory::iter::<Wording>().map(|one| one.kind).collect();
        kinds.sort_unstable();
        assert_eq!(kinds.windows(2).find(|pair| pair[0] == pair[1]), None);
    }

    #[test]
    fn a_stored_deed_is_worded_from_its_facts_and_a_name_stays_as_it_is() {
        let stored = r#"{"kind": "deducted",
            "facts": {"team": "{reason} FC", "points": {"count": [3, "point"]}, "reason": "late"}}"#;
        let worded = deed(&serde_json::from_str(stored).unwrap());
        assert_eq!(worded, "{reason} FC had 3 points deducted: late");
    }
}
