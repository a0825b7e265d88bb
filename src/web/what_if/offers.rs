//! What the what-if form offers, and the part of a rule file that each choice stands for.

use serde_json::{Map, Value, json};

use crate::web::fields::Fields;

/// A bonus on offer: its field, its label, and its rule without the points.
pub struct Offer {
    pub field: &'static str,
    pub label: &'static str,
    pub rule: &'static str,
}

const fn offer(field: &'static str, label: &'static str, rule: &'static str) -> Offer {
    Offer { field, label, rule }
}

pub const BONUSES: [Offer; 9] = [
    offer(
        "three_goals",
        "Scoring three or more",
        r#"{"type": "side", "event": "score", "condition": {"at_least": 3}}"#,
    ),
    offer("clean_sheet", "A clean sheet", r#"{"type": "side", "event": "clean_sheet"}"#),
    offer(
        "big_win",
        "Winning by three or more",
        r#"{"type": "match", "event": "win", "condition": {"margin_at_least": 3}}"#,
    ),
    offer(
        "close_loss",
        "Losing by one",
        r#"{"type": "match", "event": "loss", "condition": {"margin_at_most": 1}}"#,
    ),
    offer(
        "away_win",
        "Winning away from home",
        r#"{"type": "match", "event": "win", "condition": {"venue": "away"}}"#,
    ),
    offer(
        "comeback",
        "Winning after being behind",
        r#"{"type": "match", "event": "win", "condition": {"came_from_behind": true}}"#,
    ),
    offer(
        "late_goal",
        "Each goal in second-half added time",
        r#"{"type": "single", "event": "score", "condition": {"after_time": "90 +0"}}"#,
    ),
    offer("save", "Each saved penalty", r#"{"type": "single", "event": "pk_save"}"#),
    offer("sending_off", "Each sending-off", r#"{"type": "single", "event": "sending_off"}"#),
];

pub const POINTS: [(&str, &str); 3] = [("win", "Win"), ("draw", "Draw"), ("loss", "Loss")];
pub const TIE_FIELDS: [(&str, &str); 5] = [
    ("tie1", "First"),
    ("tie2", "Second"),
    ("tie3", "Third"),
    ("tie4", "Fourth"),
    ("tie5", "Fifth"),
];

/// Each list that narrows the multiplied goals: its field, its label and its options.
pub type Choice = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

pub const GOAL_CHOICES: [Choice; 3] = [
    (
        "when",
        "When",
        &[
            ("", "Any time"),
            ("first_half", "First half"),
            ("second_half", "Second half"),
            ("last_15", "From minute 76"),
            ("added_time", "Added time"),
            ("extra_time", "Extra time"),
        ],
    ),
    (
        "zone",
        "Where",
        &[("", "Anywhere"), ("outside_box", "Outside the box"), ("inside_box", "Inside the box")],
    ),
    (
        "kind",
        "Which",
        &[
            ("", "Any goal"),
            ("penalty", "Penalties"),
            ("open_play", "Not penalties"),
            ("own_goal", "Own goals"),
            ("goalkeeper", "By a goalkeeper"),
            ("defender", "By a defender"),
            ("midfielder", "By a midfielder"),
            ("forward", "By a forward"),
        ],
    ),
];

pub fn goal_condition(fields: &Fields) -> Map<String, Value> {
    let when = fields.get("when").map(|when| match when {
        "last_15" => ("after_time", json!("75")),
        "added_time" => ("after_time", json!(["45 +0", "90 +0", "105 +0", "120 +0"])),
        period => ("period", json!(period)),
    });
    let kind = fields.get("kind").map(|kind| match kind {
        "penalty" | "open_play" => ("penalty", json!(kind == "penalty")),
        "own_goal" => ("own_goal", json!(true)),
        position => ("player", json!(position)),
    });
    let zone = fields.get("zone").map(|zone| ("zone", json!(zone)));
    let distance = fields.get("distance").map(|metres| ("distance", json!(format!("+{metres}m"))));
    [when, kind, zone, distance]
        .into_iter()
        .flatten()
        .map(|(key, value)| (key.into(), value))
        .collect()
}
