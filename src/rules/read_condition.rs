//! Reading a rule's `condition`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{
    Condition, DistanceLimit, GoalLimits, Moment, Outcome, Quota, ResultCondition, Trigger,
};
use crate::error::{Error, Result};
use crate::model::{Clock, Halves, keywords};
use crate::notice::{Notices, Reading};
use crate::text::json::{Node, Object};
use crate::text::prose::quoted;

keywords! {
    RuleType, "type" {
        Match = "match",
        Side = "side",
        Single = "single",
        Particular = "particular" | "special",
    }
}

const EVENT_KEYS: [&str; 12] = [
    "after_time",
    "before_time",
    "period",
    "distance",
    "zone",
    "player",
    "player_name",
    "team",
    "penalty",
    "own_goal",
    "at_least",
    "within_minutes",
];
const RESULT_KEYS: [&str; 8] = [
    "margin_at_least",
    "margin_at_most",
    "scored_at_least",
    "scored_at_most",
    "conceded_at_least",
    "conceded_at_most",
    "venue",
    "came_from_behind",
];
const MARGIN_KEYS: [&str; 2] = ["margin_at_least", "margin_at_most"];
const QUOTA_KEYS: [&str; 2] = ["at_least", "within_minutes"];
const GOAL_KEYS: [&str; 4] = ["distance", "zone", "penalty", "own_goal"];

/// Every key that a condition can have.
pub fn keys() -> Vec<&'static str> {
    [EVENT_KEYS.as_slice(), &RESULT_KEYS].concat()
}

fn refuse(condition: Object, keys: &[&str], holder: &str, hint: &str) -> Result<()> {
    match keys.iter().find_map(|key| Some((key, condition.get(key)?))) {
        Some((key, node)) => Err(node.error(format!("{holder} cannot have \"{key}\"")).hint(hint)),
        None => Ok(()),
    }
}

pub fn read(
    node: Option<Node>,
    kind: RuleType,
    trigger: Trigger,
    notices: &mut Notices,
) -> Result<(Condition, Quota)> {
    let Some(node) = node else {
        return Ok((Condition::default(), Quota { at_least: 1, within_minutes: None }));
    };
    let fields = node.object()?;
    fields.allow_only(&keys())?;
    let (of_type, on_event) = (format!("a {kind} rule"), format!("a rule on {trigger}"));
    refuse(fields, &RESULT_KEYS, &of_type, "make it a match rule, on a win, a draw or a loss")?;
    if kind != RuleType::Side {
        refuse(fields, &QUOTA_KEYS, &of_type, "make it a side rule")?;
    }
    match trigger {
        Trigger::Goal => {}
        Trigger::CleanSheet => refuse(fields, &QUOTA_KEYS, &on_event, "remove it")?,
        _ => refuse(fields, &GOAL_KEYS, &on_event, "only goals have it; remove it")?,
    }

    let after_time = any_of(fields, "after_time", |text| parse_moment(text, "after", 0..=119))?;
    if after_time.contains(&Moment::Played(90)) {
        notices.push(Reading::AfterTime90 {
            place: fields.get("after_time").unwrap_or(node).location(),
        });
    }
    let condition = Condition {
        after_time,
        before_time: fields.parse("before_time", |text| parse_moment(text, "before", 1..=120))?,
        team: any_of(fields, "team", FromStr::from_str)?,
        player_name: any_of(fields, "player_name", FromStr::from_str)?,
        period: any_of(fields, "period", FromStr::from_str)?,
        distance: fields.read("distance", |node| node.parse(parse_distance_limit))?,
        zone: fields.read("zone", |node| node.parse(FromStr::from_str))?,
        position: any_of(fields, "player", FromStr::from_str)?,
        penalty: fields.read("penalty", Node::boolean)?,
        own_goal: fields.read("own_goal", Node::boolean)?,
    };
    let at_least = fields.read("at_least", |node| node.integer(1, 1000))?;
    if at_least.is_none() {
        let holder = "a condition without \"at_least\"";
        refuse(fields, &["within_minutes"], holder, "say how many events, as in \"at_least\": 2")?;
    }
    let within_minutes = fields.read("within_minutes", |node| node.integer(1, 120))?;
    Ok((condition, Quota { at_least: at_least.unwrap_or(1), within_minutes }))
}

/// The condition of a `match` rule.
pub fn read_of_result(node: Option<Node>, outcome: Outcome) -> Result<ResultCondition> {
    let Some(node) = node else { return Ok(ResultCondition::default()) };
    let (fields, holder) = (node.object()?, format!("a rule on {outcome}"));
    fields.allow_only(&keys())?;
    refuse(fields, &EVENT_KEYS, "a match rule", "use a single or side rule to look at events")?;
    if !matches!(outcome, Outcome::Win | Outcome::Loss) {
        refuse(fields, &MARGIN_KEYS, &holder, "only a win or a loss has a margin")?;
    }
    if outcome == Outcome::Loss {
        refuse(fields, &["came_from_behind"], &holder, "only a win or a draw can be a comeback")?;
    }
    let limits = |figure: &str, noun: &str| {
        let limit = |end| fields.read(&format!("{figure}_{end}"), |node| node.integer(0, 1000));
        match (limit("at_least")?, limit("at_most")?) {
            (Some(least), Some(most)) if least > most => Err(node
                .error(format!("no {noun} is at least {least} and at most {most}"))
                .hint("swap the two numbers")),
            (at_least, at_most) => Ok(GoalLimits { at_least, at_most }),
        }
    };
    Ok(ResultCondition {
        margin: limits("margin", "margin")?,
        scored: limits("scored", "number of goals")?,
        conceded: limits("conceded", "number of goals")?,
        venue: any_of(fields, "venue", FromStr::from_str)?,
        came_from_behind: fields.read("came_from_behind", Node::boolean)?,
    })
}

fn any_of<T>(fields: Object, key: &str, parser: fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let read_all = |node: Node| match node.one_or_many().as_slice() {
        [] => Err(node.error("the list is empty").hint("give at least one value, or remove it")),
        nodes => nodes.iter().map(|node| node.parse(parser)).collect(),
    };
    Ok(fields.read(key, read_all)?.unwrap_or_default())
}

/// `side` is the word that the key puts before it, and `minutes` are those that leave some play on that side.
fn parse_moment(text: &str, side: &str, minutes: RangeInclusive<u8>) -> Result<Moment> {
    let time = Clock::split(text).and_then(|(minute, added)| {
        let minute = u8::try_from(minute).ok()?;
        match added.map(u8::try_from) {
            None if minutes.contains(&minute) => Some(Moment::Played(minute)),
            Some(Ok(added)) if Halves::USUAL.breaks().contains(&minute) && added < 60 => {
                Some(Moment::Added { minute, added })
            }
            _ => None,
        }
    });
    time.ok_or_else(|| {
        Error::new(format!("no part of a match is {side} {}", quoted(text))).hint(format!(
            "use minutes played, \"{}\" to \"{}\", or added time: \"45 +0\", \"90 +0\", \
             \"105 +0\" or \"120 +0\"",
            minutes.start(),
            minutes.end()
        ))
    })
}

fn parse_distance_limit(text: &str) -> Result<DistanceLimit> {
    match text.trim().split_at_checked(1) {
        Some(("+", metres)) => metres.parse().map(DistanceLimit::AtLeast),
        Some(("-", metres)) => metres.parse().map(DistanceLimit::AtMost),
        _ => Err(Error::new(format!("{} does not say nearer or farther", quoted(text)))
            .hint("write \"+25m\" for at least 25 metres, or \"-3m\" for at most 3")),
    }
}
