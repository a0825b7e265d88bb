//! The JSON in which claims and baselines keep a match. It is a database format: add fields with
//! `#[serde(default)]`, and rename none. The values that it borrows from the model, such as
//! `Clock` and the keywords, are bound by it too; the test below holds them to that.

use serde::{Deserialize, Serialize};

use crate::model::*;

#[derive(Serialize, Deserialize)]
pub struct FrozenMatch {
    id: MatchId,
    teams: Sides<Name>,
    date: Option<Date>,
    phase: FrozenPhase,
    status: Status,
    score: Option<Score>,
    extra_time: Option<bool>,
    score_at_90: Option<Score>,
    shootout: Option<Shootout>,
    records: Records,
    events: Vec<FrozenEvent>,
    #[serde(default)]
    placeholders: Sides<Option<Name>>,
    #[serde(default)]
    listing: FrozenListing,
    #[serde(default)]
    decision: Option<(Side, Name)>,
    #[serde(default)]
    forfeit: Option<Forfeit>,
    #[serde(default)]
    set_aside: Option<SetAside>,
    #[serde(default)]
    friendly: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    score_at_half_time: Option<Score>,
    /// They are the stored match's, and may change.
    #[serde(skip)]
    halves: Halves,
    #[serde(skip)]
    has_own_halves: bool,
}

#[derive(Serialize, Deserialize)]
struct FrozenPhase {
    kind: Option<MatchKind>,
    stage: Option<Name>,
    group: Option<Name>,
}

#[derive(Default, Serialize, Deserialize)]
struct FrozenListing {
    number: Option<u32>,
    round: Option<u16>,
    leg: Option<Leg>,
    kick_off: Option<KickOff>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    utc_offset: Option<UtcOffset>,
    pitch: Option<Name>,
    ground: Option<Ground>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    referee: Option<Name>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    time_set_by_hand: bool,
}

#[derive(Serialize, Deserialize)]
struct FrozenEvent {
    id: EventId,
    kind: EventKind,
    side: Side,
    time: Option<Clock>,
    player: Option<FrozenPlayer>,
    position: Option<Position>,
    penalty: Option<bool>,
    own_goal: Option<bool>,
    distance: Option<Distance>,
    zone: Option<Zone>,
    note: Option<Box<str>>,
    live: bool,
}

#[derive(Serialize, Deserialize)]
struct FrozenPlayer {
    id: PlayerId,
    name: Name,
    source_id: Option<Name>,
}

/// Converts both ways between two structs with the same fields. Those after `;` need a function
/// for each way.
macro_rules! mirror {
    ($live:ident, $frozen:ident { $($field:ident),+ $(; $($other:ident: $freeze:expr, $thaw:expr),+)? }) => {
        impl From<$live> for $frozen {
            fn from(value: $live) -> Self {
                Self { $($field: value.$field.into()),+ $(, $($other: $freeze(value.$other)),+)? }
            }
        }

        impl From<$frozen> for $live {
            fn from(value: $frozen) -> Self {
                Self { $($field: value.$field.into()),+ $(, $($other: $thaw(value.$other)),+)? }
            }
        }
    };
}

fn each<A, B: From<A>>(all: Vec<A>) -> Vec<B> {
    all.into_iter().map(B::from).collect()
}

fn maybe<A, B: From<A>>(value: Option<A>) -> Option<B> {
    value.map(B::from)
}

fn freeze_decision(decision: Option<Decision>) -> Option<(Side, Name)> {
    decision.map(|Decision { winner, reason }| (winner, reason))
}

fn thaw_decision(decision: Option<(Side, Name)>) -> Option<Decision> {
    decision.map(|(winner, reason)| Decision { winner, reason })
}

mirror!(Phase, FrozenPhase { kind, stage, group });
mirror!(
    Listing,
    FrozenListing {
        number,
        round,
        leg,
        kick_off,
        utc_offset,
        pitch,
        ground,
        referee,
        time_set_by_hand
    }
);
mirror!(Player, FrozenPlayer { id, name, source_id });
mirror!(Event, FrozenEvent {
    id, kind, side, time, position, penalty, own_goal, distance, zone, note, live;
    player: maybe, maybe
});
mirror!(Match, FrozenMatch {
    id, teams, date, phase, status, score, extra_time, score_at_90, shootout, records, placeholders, listing,
    forfeit, set_aside, friendly, score_at_half_time, halves, has_own_halves;
    events: each, each, decision: freeze_decision, thaw_decision
});

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn a_match_of_format_1_is_read_and_written_back_whole() {
        let written = json!({
            "id": 7, "teams": {"home": "Otters", "away": "Herons"}, "date": "2026-06-13",
            "phase": {"kind": "knockout", "stage": "final", "group": null},
            "status": "finished", "score": {"home": 1, "away": 1}, "extra_time": true,
            "score_at_90": {"home": 0, "away": 0},
            "shootout": {"winner": "away", "kicks": {"home": 3, "away": 4}},
            "records": {"cards": true, "saves": false},
            "events": [{
                "id": 9, "kind": "score", "side": "home", "time": {"minute": 105, "added": 1},
                "player": {"id": 3, "name": "Ana Ruiz", "source_id": "x:1"}, "position": "forward",
                "penalty": false, "own_goal": null, "distance": 27.5, "zone": "outside_box",
                "note": "volley", "live": true,
            }],
        });
        let game: Match = serde_json::from_value::<FrozenMatch>(written.clone()).unwrap().into();
        assert_eq!(
            (game.scoreline().as_str(), game.winner()),
            ("Otters 1-1 Herons", Some(Side::Away))
        );
        let again = json!(FrozenMatch::from(game));
        let Value::Object(fields) = written else { unreachable!() };
        fields.iter().for_each(|(key, value)| assert_eq!(&again[key], value, "{key}"));
    }
}
