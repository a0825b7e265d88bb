//! From a rule set to the form's controls, and from those back to an ordinary rule file.

use serde_json::{Value, json};

use super::offers::{BONUSES, GOAL_CHOICES, Offer, POINTS, TIE_FIELDS, goal_condition};
use crate::app::rules::rulebook::{RuleBook, RuleSource};
use crate::error::{Error, Result};
use crate::limits::{self, GOAL_FACTOR};
use crate::model::Distance;
use crate::notice::Notices;
use crate::rules::builtin::OFFICIAL;
use crate::rules::{self, Effect, RuleFile, Tiebreaker};
use crate::text::json::without_nulls;
use crate::web::fields::Fields;

/// The boxes that change the record.
pub const SUPPOSING: [&str; 4] = ["suppose", "disallow", "allow", "without_player"];
/// The boxes that keep the answer to one part of a tournament.
pub const PART: [&str; 2] = ["stage", "group"];

/// The fields that are no control of a rule. `shown` is the set that the controls were filled from.
fn others() -> impl Iterator<Item = &'static str> {
    ["key", "t", "rules", "shown", "assume", "name", "odds"]
        .into_iter()
        .chain(SUPPOSING)
        .chain(PART)
}

fn is_other(name: &str) -> bool {
    others().any(|other| other == name)
}

/// Controls that only make sense together.
fn families() -> Vec<Vec<&'static str>> {
    let multiplier =
        ["factor", "distance"].into_iter().chain(GOAL_CHOICES.map(|(field, ..)| field));
    let singles =
        POINTS.map(|(field, _)| field).into_iter().chain(BONUSES.map(|offer| offer.field));
    singles
        .map(|field| vec![field])
        .chain([multiplier.collect(), TIE_FIELDS.map(|(field, _)| field).into()])
        .collect()
}

pub fn field_names() -> Vec<&'static str> {
    others().chain(families().concat()).collect()
}

/// A rule set, taken apart.
pub struct Controls {
    /// The whole form, as it is to be shown.
    pub fields: Fields,
    name: String,
    /// The controls as the set itself has them.
    own: Fields,
    /// Its file without the rules that the controls stand for.
    rest: Value,
}

fn parsed(file: &Value) -> Result<RuleFile> {
    rules::read("rules", &file.to_string(), &mut Notices::default())
}

/// The controls that would make this very rule, if any would.
fn controls_for(rule: &Value, effect: &Effect) -> Option<Fields> {
    let with = |pairs: &[(&str, &str)]| {
        let mut fields = Fields::default();
        pairs.iter().for_each(|(name, value)| fields.set(name, value));
        fields.only(|_| true)
    };
    let mut candidates = Vec::new();
    match effect {
        Effect::Points { outcome, points } => {
            candidates.push(with(&[(outcome.as_str(), &points.to_string())]))
        }
        Effect::Factor { factor, .. } => {
            let metres = rule["condition"]["distance"]
                .as_str()
                .unwrap_or_default()
                .trim_matches(['+', 'm', ' ']);
            let [times, zones, kinds] = GOAL_CHOICES.map(|(.., options)| options);
            for ((when, _), (zone, _)) in
                times.iter().flat_map(|when| zones.iter().map(move |zone| (when, zone)))
            {
                let choice = |(kind, _): &(&str, _)| {
                    with(&[
                        ("factor", &factor.to_string()),
                        ("distance", metres),
                        ("when", when),
                        ("zone", zone),
                        ("kind", kind),
                    ])
                };
                candidates.extend(kinds.iter().map(choice));
            }
        }
        Effect::Each { bonus: rules::Bonus { points, .. }, .. }
        | Effect::Once { bonus: rules::Bonus { points, .. }, .. }
        | Effect::Result { reward: rules::Reward::Bonus(points), .. } => {
            candidates.extend(BONUSES.map(|offer| with(&[(offer.field, &points.to_string())])))
        }
        Effect::Result { reward: rules::Reward::Points(_), .. } => {}
    }
    let makes_it = |fields: &Fields| {
        let made = rules_of(fields).and_then(|rules| parsed(&rules.into()));
        made.is_ok_and(|file| matches!(file.rules.as_slice(), [only] if only.effect == *effect))
    };
    candidates.into_iter().find(makes_it)
}

impl Controls {
    /// A link may give only some controls, and the others are then the set's. If the form was
    /// filled from another set, the controls that the user has changed since are kept.
    pub fn of(sent: &Fields, book: &RuleBook) -> Result<Self> {
        let name = sent.get("rules").unwrap_or(OFFICIAL);
        let mut set = Self::of_set(name, book)?;
        let is_filled_from_it = sent.get("shown") == Some(name);
        let other = sent.get("shown").filter(|_| !is_filled_from_it);
        let untouched = other.and_then(|other| Self::of_set(other, book).ok());
        let untouched = untouched.map(|other| other.own).unwrap_or_default();
        set.fields = sent.only(is_other);
        for family in families() {
            let part = |fields: &Fields| fields.only(|field| family.contains(&field));
            let typed = part(sent);
            let is_changed = typed != Fields::default() && typed != part(&untouched);
            let used = if is_filled_from_it || is_changed { typed } else { part(&set.own) };
            used.iter().for_each(|(field, value)| set.fields.set(field, value));
        }
        set.fields.set("shown", name);
        Ok(set)
    }

    /// For saving, before which no page shows what another set would put in the boxes. Every box
    /// that is filled in therefore counts.
    pub fn as_sent(sent: &Fields, book: &RuleBook) -> Result<Self> {
        let is_filled_from_it = sent.text("shown") == sent.get("rules").unwrap_or(OFFICIAL);
        Self::of(&sent.only(|field| field != "shown" || is_filled_from_it), book)
    }

    /// With no form yet.
    fn of_set(name: &str, book: &RuleBook) -> Result<Self> {
        let mut rest =
            book.named(name).map_err(|error| error.in_field("rules"))?.written_out(book)?;
        let (file, mut own) = (parsed(&rest)?, Fields::default());
        let mut kept = Vec::new();
        for (rule, read) in rest["rules"].as_array().into_iter().flatten().zip(&file.rules) {
            match controls_for(rule, &read.effect)
                .filter(|more| more.iter().all(|(name, _)| own.get(name).is_none()))
            {
                Some(more) => more.iter().for_each(|(name, value)| own.set(name, value)),
                None => kept.push(rule.clone()),
            }
        }
        rest["rules"] = kept.into();
        if let Some(order) =
            file.tiebreakers.filter(|order| (1..=TIE_FIELDS.len()).contains(&order.len()))
        {
            TIE_FIELDS
                .iter()
                .zip(order)
                .for_each(|((field, _), tiebreaker)| own.set(field, tiebreaker));
            rest["tiebreakers"] = Value::Null;
        }

        Ok(Self { fields: Fields::default(), name: name.into(), own, rest })
    }

    /// The set by its name, while the controls leave it as it is.
    pub fn source(&self) -> Result<RuleSource> {
        match self.fields.only(|name| !is_other(name)) == self.own {
            true => Ok(RuleSource::Name(self.name.clone())),
            false => self.as_file(self.fields.get("name").unwrap_or("custom")),
        }
    }

    /// A file that needs no stored set, so that it can be saved over the one that it came from.
    pub fn as_file(&self, label: &str) -> Result<RuleSource> {
        let mut file = self.rest.clone();
        let kept = file["rules"].as_array().cloned().unwrap_or_default();
        let order = TIE_FIELDS
            .iter()
            .filter_map(|(field, _)| self.fields.parse::<Tiebreaker>(field).transpose());
        let order = order.collect::<Result<Vec<_>>>()?;
        (file["name"], file["rules"]) =
            (label.into(), [kept, rules_of(&self.fields)?].concat().into());
        if !order.is_empty() {
            file["tiebreakers"] = json!(order);
        }
        Ok(RuleSource::Text {
            label: label.into(),
            text: format!("{:#}\n", Value::from(without_nulls(file))),
        })
    }
}

fn rules_of(fields: &Fields) -> Result<Vec<Value>> {
    let points = |field| fields.number(field, -limits::POINTS..=limits::POINTS);
    let mut rules = Vec::new();
    for (outcome, _) in POINTS {
        rules.extend(points(outcome)?.map(|points| json!({ "name": outcome, "type": "match", "event": outcome, "points": points })));
    }
    rules.extend(multiplier(fields)?);
    for Offer { field, label, rule } in BONUSES {
        if let Some(points) = points(field)?.filter(|&points| points != 0) {
            let mut rule: Value = serde_json::from_str(rule).map_err(Error::internal)?;
            (rule["name"], rule["bonus_points"]) = (label.to_lowercase().into(), points.into());
            rules.push(rule);
        }
    }
    Ok(rules)
}

fn multiplier(fields: &Fields) -> Result<Option<Value>> {
    fields.number("distance", 0..=f64::from(Distance::MAX) as u16)?;
    for (field, _, options) in GOAL_CHOICES {
        if options.iter().all(|(value, _)| *value != fields.text(field)) {
            return Err(Error::usage("choose one from the list").in_field(field));
        }
    }
    let condition = goal_condition(fields);
    match fields.number("factor", 0..=GOAL_FACTOR)? {
        Some(factor) => Ok(Some(
            json!({ "name": "goal value", "type": "particular", "event": "score", "condition": condition, "value_factor": factor }),
        )),
        None if condition.is_empty() => Ok(None),
        None => {
            Err(Error::usage("say what the goals that you have picked are worth")
                .in_field("factor"))
        }
    }
}
