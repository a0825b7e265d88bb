//! Storing, listing and describing rule sets.

use serde::Serialize;
use serde_json::{Value, json};

use super::rulebook::{Origin, RuleBook, RuleSet, RuleSource};
use crate::app::App;
use crate::app::Caller;
use crate::error::{Error, Result};
use crate::model::{Name, Slug};
use crate::notice::{Notices, Organising};
use crate::present::display_names::DisplayNames;
use crate::present::page::{Grid, Page, cells};
use crate::remedy::Remedy;
use crate::rules::builtin::{self, OFFICIAL};
use crate::rules::{Effect, KnockoutRules, Outcome, Terms, Tiebreaker};
use crate::store::rule_sets;
use crate::text::json::{Document, without_nulls};
use crate::text::prose::{and_list, count, quoted};

#[derive(Debug, Default, Serialize)]
pub struct Listed {
    pub name: String,
    pub built_in: bool,
    pub description: String,
}

#[derive(Debug, Default, Serialize)]
pub struct Restated {
    pub name: Name,
    pub meaning: String,
}

/// A rule set under a name, with each rule in plain English.
#[derive(Debug, Serialize)]
pub struct Restatement {
    pub name: String,
    pub extends: Option<Name>,
    pub rules: Vec<Restated>,
}

pub fn list(book: &RuleBook) -> Result<Vec<Listed>> {
    let listed = |name| {
        let set = book.named(name)?;
        Ok(Listed {
            built_in: set.origin == Origin::BuiltIn,
            description: set.summary(),
            name: set.label,
        })
    };
    book.names().map(listed).collect()
}

impl RuleSet {
    /// Each rule, and the tie-breakers, in plain English.
    pub fn restated(&self) -> Vec<Restated> {
        let rules = self
            .file
            .rules
            .iter()
            .map(|rule| Restated { name: rule.name.clone(), meaning: rule.describe() });
        let order = self.file.tiebreakers.iter().map(|order| Restated {
            name: Name::known("tiebreakers"),
            meaning: Tiebreaker::describe_order(order),
        });
        let terms = self.file.terms.describe().into_iter();
        let terms = terms.map(|(key, meaning)| Restated { name: Name::known(key), meaning });
        let first = Tiebreaker::describe_first(&self.file.tiebreakers_first);
        let first =
            first.map(|meaning| Restated { name: Name::known("tiebreakers_first"), meaning });
        rules.chain(first).chain(order).chain(terms).collect()
    }

    pub fn restatement(&self, name: &str) -> Restatement {
        Restatement {
            name: name.into(),
            extends: self.file.extends.clone(),
            rules: self.restated(),
        }
    }

    /// Its rules, under a heading that counts them.
    pub fn verdict_page(&self, verdict: &str) -> Page {
        self.page(format!("{verdict}, with {}", count(self.file.rules.len(), "rule")))
    }

    pub fn page(&self, title: String) -> Page {
        let base = match &self.file.extends {
            Some(base) => Some(format!("All else is as in \"{base}\".")),
            None => (!self.stack.self_contained)
                .then(|| "All else is as in each tournament's official rules.".into()),
        };
        let rows = self.restated().into_iter().map(|rule| cells![rule.name, rule.meaning]);
        Page::titled(title)
            .grid(Grid::new(&["Rule", "Meaning"], rows), "It changes nothing.")
            .lines(base)
    }

    pub fn summary(&self) -> String {
        let on_one_line = |text: &String| text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.file.description.as_ref().map(on_one_line).unwrap_or_else(|| {
            match self.restated().as_slice() {
                [] => "Changes nothing".into(),
                [only] => only.meaning.trim_end_matches('.').into(),
                all => crate::text::prose::first_few(all.iter().map(|rule| &rule.name), 3),
            }
        })
    }

    /// The file as strict JSON, always in its object form.
    pub fn to_json(&self) -> Result<Value> {
        let value = Document::parse(&self.label, &self.text)?.root().to_value();
        Ok(if value.is_array() { json!({ "rules": value }) } else { value })
    }

    /// One rule file with the same effect that needs no stored rule set.
    pub fn flattened(&self, book: &RuleBook) -> Result<Value> {
        self.flattened_onto(book, |set| set.origin == Origin::BuiltIn)
    }

    /// The same with the built-in examples written out too, so that each rule can be replaced.
    pub fn written_out(&self, book: &RuleBook) -> Result<Value> {
        self.flattened_onto(book, |set| {
            set.origin == Origin::BuiltIn && (set.stack.self_contained || set.label == OFFICIAL)
        })
    }

    fn flattened_onto(&self, book: &RuleBook, is_base: fn(&Self) -> bool) -> Result<Value> {
        let (mut rules, mut tiebreakers) = (Vec::new(), Value::Null);
        let mut first: Vec<Tiebreaker> = Vec::new();
        let mut settled: Vec<Outcome> = Vec::new();
        let mut layer = Some(self.clone());
        while let Some(set) = layer.take_if(|set| !is_base(set)) {
            let mut json = set.to_json()?;
            let written = json["rules"].as_array().into_iter().flatten();
            let overridden = |effect: &Effect| matches!(effect, Effect::Points { outcome, .. } if settled.contains(outcome));
            let kept = written.zip(&set.file.rules).filter(|(_, rule)| !overridden(&rule.effect));
            rules.splice(0..0, kept.map(|(json, _)| json.clone()).collect::<Vec<_>>());
            settled.extend(set.file.rules.iter().filter_map(|rule| match rule.effect {
                Effect::Points { outcome, .. } => Some(outcome),
                _ => None,
            }));
            if tiebreakers.is_null() {
                first.extend(set.file.tiebreakers_first.iter().copied());
                tiebreakers = json["tiebreakers"].take();
            }
            layer = set.file.extends.map(|base| book.named(&base)).transpose()?;
        }
        let extends = layer.map(|base| base.label);
        let mut file = json!({ "name": self.label, "extends": extends, "rules": rules, "tiebreakers": tiebreakers });
        let Terms { knockout, forfeit, goal_difference_cap, play_off_needed, rank_by } =
            self.stack.terms();
        let terms = without_nulls(json!({
            "knockout": Some(knockout).filter(|rules| *rules != KnockoutRules::default()),
            "forfeit": forfeit.map(|score| score.to_string()),
            "goal_difference_cap": goal_difference_cap,
            "playoff_needed": play_off_needed,
            "rank_by": rank_by,
            "tiebreakers_first": Some(first).filter(|first| !first.is_empty()),
        }));
        terms.into_iter().for_each(|(key, value)| file[key] = value);
        Ok(file)
    }
}

/// The same rules in a form that a viewer may ask for, and that needs no file.
pub fn portable(app: &mut App, name_or_file: &str) -> Result<RuleSource> {
    let book = app.rulebook()?;
    let set = book.find(&RuleSource::NameOrFile(name_or_file.into()), &mut app.notices)?;
    Ok(match set.origin {
        Origin::BuiltIn => RuleSource::Name(set.label),
        Origin::Stored | Origin::File => RuleSource::Text {
            label: "other rules".into(),
            text: set.flattened(&book)?.to_string(),
        },
    })
}

fn is_built_in(name: &str) -> bool {
    builtin::named(name).is_some() || name.eq_ignore_ascii_case(OFFICIAL)
}

pub(in crate::app) fn add(app: &mut App, name: &Name, set: &RuleSet, replace: bool) -> Result<()> {
    if is_built_in(name) {
        return Err(
            Error::new(format!("\"{name}\" is a built-in rule set")).hint("choose another name")
        );
    }
    let mut book = app.rulebook()?;
    let same_name = |(stored, _): &(Name, String)| stored.eq_ignore_ascii_case(name);
    if book
        .stored
        .iter()
        .find(|set| same_name(set))
        .is_some_and(|(_, text)| *text != set.text && !replace)
    {
        return Err(Error::new(format!("there is already a rule set \"{name}\""))
            .hint("choose another name")
            .hint(Remedy::ReplaceRuleSet));
    }
    // Under its new name it could now extend itself, or make another set's chain too long.
    book.stored.retain(|set| !same_name(set));
    book.stored.insert(0, (name.clone(), set.text.clone()));
    book.stored.iter().try_for_each(|(stored, _)| book.named(stored).map(drop))?;
    if replace {
        app.touch_those_with_own_rules()?;
    }
    rule_sets::save(&mut app.db, name, &set.text)
}

pub(in crate::app) fn remove(app: &mut App, name: &str) -> Result<Name> {
    let book = app.rulebook()?;
    let set = book.named(name)?;
    if set.origin == Origin::BuiltIn {
        return Err(Error::new(format!("{} is built in", quoted(name)))
            .hint("only stored rule sets can be removed"));
    }
    let name = Name::known(set.label);
    let users = rule_sets::users(&mut app.db, &name)?;
    if !users.is_empty() {
        let display_names =
            if app.caller == Caller::Site { app.display_names()? } else { DisplayNames::default() };
        return Err(Error::new(format!(
            "\"{name}\" is the official rule set of {}",
            and_list(users.iter().map(|slug| display_names.name(slug)))
        ))
        .hint(Remedy::ChangeOfficialRules { slug: users[0].to_string() }));
    }
    for (other, _) in &book.stored {
        if book.named(other)?.file.extends.is_some_and(|base| base.eq_ignore_ascii_case(&name)) {
            return Err(Error::new(format!("\"{other}\" extends \"{name}\""))
                .hint(format!("remove \"{other}\" first")));
        }
    }
    rule_sets::remove(&mut app.db, &name)?;
    Ok(name)
}

/// The name under which a tournament is to keep these rules; `None` for its usual ones.
/// A file is stored first, so that the tournament does not depend on it.
pub(in crate::app) fn adopt(
    app: &mut App,
    tournament: &Slug,
    source: &RuleSource,
    preferred_name: Option<&Name>,
) -> Result<Option<Name>> {
    let book = app.rulebook()?;
    let mut notices = Notices::default();
    let set = book.find(source, &mut notices)?;
    app.notices.append(notices);
    if set.origin != Origin::File {
        return Ok(Some(Name::known(set.label)).filter(|name| name.as_str() != OFFICIAL));
    }
    let same_effect = |stored: &RuleSet| {
        let base = crate::rules::Rules::default();
        stored.stack.self_contained == set.stack.self_contained
            && stored.stack.over(&base) == set.stack.over(&base)
    };
    let fallback = Name::known(format!("{tournament}-rules"));
    let is_free = |name: &&Name| book.named(name).ok().is_none_or(|stored| same_effect(&stored));
    let name = preferred_name.filter(is_free).unwrap_or(&fallback);
    if !book.named(name).is_ok_and(|stored| same_effect(&stored)) {
        add(app, name, &set, true)?;
        app.notices.push(Organising::StoredRules { name: name.clone() });
    }
    Ok(Some(name.clone()))
}
