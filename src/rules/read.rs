//! Reading a rule file. Anything not understood is an error, since a rule silently ignored
//! would give a wrong table.

use std::str::FromStr;

use super::read_condition::{self, RuleType};
use super::{
    Bonus, Effect, KnockoutRules, Outcome, ResultCondition, Reward, Rule, RuleFile, Terms,
    Tiebreaker, Trigger,
};
use crate::error::{Error, Result};
use crate::limits::{GOAL_FACTOR, GOALS_PER_TEAM, POINTS, RULES};
use crate::model::{Name, Score, Side};
use crate::notice::Notices;
use crate::text::json::{Document, Node, Object};
use crate::text::prose::{grouped, or_list, quoted};

/// Each key that states an effect, with the types of rule that take it.
const EFFECT_KEYS: [(&str, &[RuleType]); 5] = [
    ("value_factor", &[RuleType::Particular]),
    ("points", &[RuleType::Match]),
    ("bonus_points", &[RuleType::Single, RuleType::Side, RuleType::Match]),
    ("bonus_goals", &[RuleType::Single, RuleType::Side]),
    ("max_times", &[RuleType::Single]),
];

pub fn read(file: &str, text: &str, notices: &mut Notices) -> Result<RuleFile> {
    read_node(Document::parse(file, text)?.root(), notices)
}

pub fn read_node(root: Node, notices: &mut Notices) -> Result<RuleFile> {
    if root.is_list() {
        return Ok(RuleFile { rules: read_rules(root, notices)?, ..RuleFile::default() });
    }
    let file = root.object()?;
    if file.mentions("type") {
        return Err(root
            .error("this is one rule, not a list of rules")
            .hint("put [ before it and ] after it"));
    }
    if file.mentions("teams") || file.mentions("matches") {
        return Err(root.error("this is a match file, not a rule file").hint("pass a rule file"));
    }
    file.allow_only(&[
        "name",
        "description",
        "extends",
        "rules",
        "tiebreakers",
        "knockout",
        "forfeit",
        "goal_difference_cap",
        "premise",
        "tiebreakers_first",
        "playoff_needed",
        "rank_by",
    ])?;
    Ok(RuleFile {
        name: file.parse("name", Name::from_str)?,
        description: file.parse("description", |text| Ok(text.to_owned()))?,
        premise: file.parse("premise", Name::from_str)?,
        tiebreakers_first: file.read("tiebreakers_first", read_tiebreakers)?.unwrap_or_default(),
        extends: file.parse("extends", Name::from_str)?,
        rules: file.get("rules").map_or(Ok(vec![]), |rules| read_rules(rules, notices))?,
        tiebreakers: file.read("tiebreakers", read_tiebreakers)?,
        terms: Terms {
            knockout: file.read("knockout", read_knockout)?.unwrap_or_default(),
            play_off_needed: file.read("playoff_needed", Node::boolean)?,
            rank_by: file.parse("rank_by", FromStr::from_str)?,
            forfeit: file.parse("forfeit", parse_forfeit)?,
            goal_difference_cap: file
                .read("goal_difference_cap", |node| node.integer(1, GOALS_PER_TEAM))?,
        },
    })
}

fn parse_forfeit(text: &str) -> Result<Score> {
    let score: Score = text.parse()?;
    let winner = score.leader().ok_or_else(|| {
        Error::new(format!("{score} has no winner")).hint("give the score of a win, as in \"3-0\"")
    })?;
    Ok(score.swapped_if(winner == Side::Away))
}

fn read_knockout(node: Node) -> Result<KnockoutRules> {
    let fields = node.object()?;
    fields.allow_only(&["away_goals", "extra_time"])?;
    Ok(KnockoutRules {
        away_goals: fields.read("away_goals", Node::boolean)?,
        extra_time: fields.parse("extra_time", FromStr::from_str)?,
    })
}

fn read_tiebreakers(list: Node) -> Result<Vec<Tiebreaker>> {
    let nodes = list.list()?;
    if nodes.len() > RULES {
        return Err(too_many(list, "tie-breakers"));
    }
    nodes.into_iter().map(|node| node.parse(Tiebreaker::from_str)).collect()
}

fn too_many(list: Node, what: &str) -> Error {
    list.error(format!("there are more {what} than the limit of {}", grouped(RULES)))
        .hint("remove or combine some")
}

fn read_rules(list: Node, notices: &mut Notices) -> Result<Vec<Rule>> {
    let nodes = list.list()?;
    if nodes.len() > RULES {
        return Err(too_many(list, "rules"));
    }
    let mut rules: Vec<Rule> = Vec::new();
    for (index, node) in nodes.into_iter().enumerate() {
        let numbered = format!("rule {}", index + 1);
        let object = node.object().map_err(|error| error.about(&numbered))?;
        let name = object.parse("name", Name::from_str).map_err(|error| error.about(&numbered))?;
        let subject = name.as_ref().map_or(numbered.clone(), |name| format!("rule \"{name}\""));
        let effect = read_effect(object, notices)
            .and_then(|effect| check_against(&rules, effect, node))
            .map_err(|error| error.about(subject))?;
        rules.push(Rule { name: name.unwrap_or_else(|| Name::known(numbered)), effect });
    }
    Ok(rules)
}

fn check_against(earlier: &[Rule], effect: Effect, node: Node) -> Result<Effect> {
    let Effect::Points { outcome, points } = effect else { return Ok(effect) };
    for rule in earlier {
        if let Effect::Points { outcome: other, points: before } = rule.effect
            && other == outcome
            && before != points
        {
            let name = &rule.name;
            return Err(node
                .error(format!("a {outcome} is worth {points} here, but {before} in \"{name}\""))
                .hint("keep only one of the two rules"));
        }
    }
    Ok(effect)
}

fn read_effect(rule: Object, notices: &mut Notices) -> Result<Effect> {
    if let Some(key) = read_condition::keys().into_iter().find(|key| rule.mentions(key)) {
        let node = rule.get(key).unwrap_or(rule.node);
        return Err(node
            .error(format!("\"{key}\" belongs inside the condition"))
            .hint(format!("write \"condition\": {{\"{key}\": {}}}", node.raw())));
    }
    let common = ["name", "description", "type", "event", "condition"];
    let keys: Vec<&str> = common.into_iter().chain(EFFECT_KEYS.map(|(key, _)| key)).collect();
    rule.allow_only(&keys)?;
    let kind = rule.require("type", "\"single\"")?.parse(RuleType::from_str)?;
    for (key, types) in EFFECT_KEYS {
        if let Some(node) = rule.get(key).filter(|_| !types.contains(&kind)) {
            let own = EFFECT_KEYS.iter().filter(|(_, types)| types.contains(&kind));
            return Err(node.error(format!("a {kind} rule cannot have \"{key}\"")).hint(format!(
                "use {}, or make it a {} rule",
                or_list(own.map(|(key, _)| key)),
                or_list(types),
            )));
        }
    }
    let event = rule.require("event", "\"score\"")?;
    if kind == RuleType::Match {
        return read_match_effect(rule, event);
    }

    let trigger = read_trigger(event, kind)?;
    let (condition, quota) = read_condition::read(rule.get("condition"), kind, trigger, notices)?;
    Ok(match kind {
        RuleType::Particular => {
            let factor = rule.require("value_factor", "\"x2\"")?.parse(parse_factor)?;
            Effect::Factor { condition, factor }
        }
        RuleType::Single => {
            let max_times = rule.read("max_times", |node| node.integer(1, 1000))?;
            Effect::Each { trigger, condition, bonus: read_bonus(rule)?, max_times }
        }
        _ => Effect::Once { trigger, condition, bonus: read_bonus(rule)?, quota },
    })
}

fn read_trigger(event: Node, kind: RuleType) -> Result<Trigger> {
    let wrong_type = |other: &str| {
        let word = event.text().unwrap_or_default();
        event
            .error(format!("a {kind} rule cannot have the event {}", quoted(word)))
            .hint(format!("make it a {other} rule"))
    };
    if event.parse(Outcome::from_str).is_ok() {
        return Err(wrong_type("match"));
    }
    match (event.parse(Trigger::from_str)?, kind) {
        (Trigger::CleanSheet, RuleType::Single | RuleType::Particular) => Err(wrong_type("side")),
        (trigger, RuleType::Particular) if trigger != Trigger::Goal => Err(wrong_type("single")),
        (trigger, _) => Ok(trigger),
    }
}

fn read_match_effect(rule: Object, event: Node) -> Result<Effect> {
    let outcome = event.parse(Outcome::from_str)?;
    let condition = read_condition::read_of_result(rule.get("condition"), outcome)?;
    let points = |key| rule.require(key, "2")?.integer(-POINTS, POINTS).map_err(|e| e.about(key));
    match (condition != ResultCondition::default(), rule.get("points"), rule.get("bonus_points")) {
        (false, _, Some(node)) => Err(node
            .error("a match rule without a condition cannot have \"bonus_points\"")
            .hint("use \"points\"")),
        (false, _, None) => Ok(Effect::Points { outcome, points: points("points")? }),
        (true, Some(_), Some(node)) => {
            Err(node.error("a match rule cannot have both \"points\" and \"bonus_points\"").hint(
                "keep \"points\" to replace the usual points, or \"bonus_points\" to add to them",
            ))
        }
        (true, Some(_), None) => {
            Ok(Effect::Result { outcome, condition, reward: Reward::Points(points("points")?) })
        }
        (true, None, _) => Ok(Effect::Result {
            outcome,
            condition,
            reward: Reward::Bonus(points("bonus_points")?),
        }),
    }
}

fn read_bonus(rule: Object) -> Result<Bonus> {
    let points = rule.read("bonus_points", |node| node.integer(-POINTS, POINTS))?;
    let goals = rule.read("bonus_goals", |node| node.integer(0, GOAL_FACTOR))?;
    if points.is_none() && goals.is_none() {
        return Err(rule
            .node
            .error("it gives nothing")
            .hint("add \"bonus_points\" or \"bonus_goals\""));
    }
    Ok(Bonus { points: points.unwrap_or(0), goals: goals.unwrap_or(0) })
}

fn parse_factor(text: &str) -> Result<i64> {
    let trimmed = text.trim();
    let number = trimmed.strip_prefix(['x', 'X', '×']).unwrap_or(trimmed).trim().parse().ok();
    number.filter(|factor| (0..=GOAL_FACTOR).contains(factor)).ok_or_else(|| {
        Error::new(format!("{} is not a value_factor", quoted(text)))
            .hint(format!("use a whole number from 0 to {GOAL_FACTOR}, as in \"x2\" or 2"))
    })
}
