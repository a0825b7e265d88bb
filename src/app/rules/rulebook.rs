//! Finding rule sets by name or file, and stacking each on what it extends.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;

use crate::app::sharing::unseen;
use crate::app::{App, Caller};
use crate::error::{Error, Result};
use crate::formats::file;
use crate::limits::{EXTENDS_DEPTH, RULE_FILE_BYTES, RULES_WITH_BASES};
use crate::model::competition::{EraRules, catalogue};
use crate::model::{Name, TournamentInfo};
use crate::notice::Notices;
use crate::remedy::Remedy;
use crate::rules::builtin::{self, Builtin, OFFICIAL};
use crate::rules::{self, Assume, RuleFile, RuleStack, Rules};
use crate::store;
use crate::text::prose::{grouped, quoted};
use crate::text::spelling::nearest;

/// Where a rule set is to come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleSource {
    /// On the site, only a name.
    NameOrFile(String),
    Name(String),
    Text {
        label: String,
        text: String,
    },
}

/// The rules that a report is to use, on top of each tournament's own.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub rules: Option<RuleSource>,
    pub win: Option<i64>,
    pub assume: Assume,
}

impl Scenario {
    pub fn is_official(&self) -> bool {
        self.rules.is_none() && self.win.is_none()
    }
}

/// A rule set as it was found.
#[derive(Clone, Debug)]
pub struct RuleSet {
    /// Its name, or its file.
    pub label: String,
    pub text: String,
    pub origin: Origin,
    pub file: RuleFile,
    pub stack: RuleStack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    BuiltIn,
    Stored,
    File,
}

#[derive(Default)]
pub struct RuleBook {
    pub(in crate::app) stored: Vec<(Name, String)>,
    caller: Caller,
    /// The stored sets are not for a guest to choose.
    is_for_guest: bool,
    official: HashMap<(Option<EraRules>, Option<Name>, bool), Arc<Rules>>,
}

impl App {
    pub fn rulebook(&mut self) -> Result<RuleBook> {
        Ok(RuleBook {
            stored: store::rule_sets::list(&mut self.db)?,
            caller: self.caller,
            is_for_guest: self.visitor.share().is_some(),
            ..RuleBook::default()
        })
    }
}

impl RuleBook {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = builtin::all().map(|builtin| -> &str { builtin.name });
        self.stored.iter().map(|(name, _)| name.as_str()).chain([OFFICIAL]).chain(built_in)
    }

    /// The names to offer in place of the official rules.
    pub fn choices(&self) -> Vec<String> {
        let hidden = if self.is_for_guest { self.stored.len() } else { 0 };
        self.names().skip(hidden).filter(|name| *name != OFFICIAL).map(Into::into).collect()
    }

    /// Stored names come first, so that a later built-in of the same name changes nothing.
    fn text_of(&self, name: &str) -> Option<(&str, &str, Origin)> {
        let stored = self.stored.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        let official =
            (OFFICIAL, "{\"description\": \"Each tournament's own rules\"}\n", Origin::BuiltIn);
        stored
            .map(|(name, text)| (name.as_str(), text.as_str(), Origin::Stored))
            .or_else(|| builtin::named(name).map(|set| (set.name, set.text, Origin::BuiltIn)))
            .or(name.eq_ignore_ascii_case(OFFICIAL).then_some(official))
            .or_else(|| {
                let era = catalogue::rule_set(name)?;
                Some((era.name.as_str(), era.text.as_deref()?, Origin::BuiltIn))
            })
    }

    pub fn find(&self, source: &RuleSource, notices: &mut Notices) -> Result<RuleSet> {
        let may_be_file =
            self.caller == Caller::Terminal && matches!(source, RuleSource::NameOrFile(_));
        let (label, text, origin) = match source {
            RuleSource::Text { label, text } => (label.clone(), text.clone(), Origin::File),
            RuleSource::Name(name) | RuleSource::NameOrFile(name) => match self.text_of(name) {
                Some((name, text, origin)) => (name.into(), text.into(), origin),
                None if may_be_file && looks_like_file(name) => (
                    name.clone(),
                    file::text(Path::new(name), RULE_FILE_BYTES, None, notices)?,
                    Origin::File,
                ),
                None => return Err(self.unknown(name)),
            },
        };
        let file = rules::read(&label, &text, notices)?;
        let stack = match (origin, builtin::named(&label)) {
            (Origin::BuiltIn, Some(builtin)) => {
                RuleStack { self_contained: builtin.self_contained, layers: vec![] }
            }
            _ => self.bases(&file).map_err(|error| error.at(place_of_extends(&label, &text)))?,
        };
        let stack = stack.and(file.clone());
        if stack.layers.iter().map(|layer| layer.rules.len()).sum::<usize>() > RULES_WITH_BASES {
            let limit = grouped(RULES_WITH_BASES);
            return Err(Error::new(format!(
                "with all that it extends, it has more rules than the limit of {limit}"
            ))
            .at(place_of_extends(&label, &text))
            .hint("remove or combine some"));
        }
        Ok(RuleSet { stack, label, text, origin, file })
    }

    pub fn named(&self, name: &str) -> Result<RuleSet> {
        self.find(&RuleSource::Name(name.into()), &mut Notices::default())
    }

    fn bases(&self, file: &RuleFile) -> Result<RuleStack> {
        let mut stack = RuleStack::default();
        let mut next = file.extends.clone();
        while let Some(name) = next {
            if stack.layers.len() == EXTENDS_DEPTH {
                return Err(Error::new(format!(
                    "\"extends\" goes in a circle, or past {EXTENDS_DEPTH} levels"
                ))
                .hint("extend a rule set that does not lead back to this one"));
            }
            let (name, text, origin) =
                self.text_of(&name).ok_or_else(|| self.unknown(&name).about("extends"))?;
            let base = rules::read(name, text, &mut Notices::default())?;
            stack.self_contained =
                origin == Origin::BuiltIn && builtin::named(name).is_some_and(|b| b.self_contained);
            next = base.extends.clone();
            stack.layers.insert(0, Arc::new(base));
        }
        Ok(stack)
    }

    fn unknown(&self, name: &str) -> Error {
        Error::not_found(format!("there is no rule set {}", quoted(name)))
            .hint(Remedy::SeeRuleSets)
            .suggest(nearest(name, self.names()))
    }

    /// Never a stored set of the same name.
    pub fn built_in(set: &Builtin) -> Result<RuleStack> {
        Self::default().named(set.name).map(|set| set.stack)
    }

    /// A complete built-in set, such as `standard`.
    pub fn complete(&self, name: &str) -> Result<Rules> {
        Ok(self.named(name)?.stack.over(&Rules::default()))
    }

    /// The complete rules of an era. What its rule set leaves out is as in `standard`.
    pub fn of_era(&self, era: &EraRules) -> Result<Rules> {
        let set = self.find(&source_of(era), &mut Notices::default())?;
        Ok(set.stack.over(&self.complete(builtin::STANDARD)?))
    }

    pub fn official(&mut self, tournament: &TournamentInfo) -> Result<Arc<Rules>> {
        let era = tournament.regulations().map(|era| &era.rules);
        let are_assumed = tournament.imported && era.is_none();
        let key = (era.cloned(), tournament.rules.clone(), are_assumed);
        if let Some(rules) = self.official.get(&key) {
            return Ok(rules.clone());
        }
        let usual = match era {
            Some(era) => self.of_era(era)?,
            None => self.complete(builtin::STANDARD)?.assumed_if(are_assumed),
        };
        let rules = Arc::new(match &tournament.rules {
            Some(name) => self.named(name)?.stack.over(&usual),
            None => usual,
        });
        self.official.insert(key, rules.clone());
        Ok(rules)
    }

    /// The changes that a scenario makes, and what to call them: nothing, if it makes none.
    pub fn changes(
        &self,
        scenario: &Scenario,
        notices: &mut Notices,
    ) -> Result<(RuleStack, Option<RuleSet>)> {
        let set = match scenario.rules.as_ref().map(|source| self.find(source, notices)) {
            Some(Err(_) | Ok(RuleSet { origin: Origin::Stored, .. })) if self.is_for_guest => {
                return Err(unseen("rule set"));
            }
            found => found.transpose()?,
        };
        let stack = set.as_ref().map(|set| set.stack.clone()).unwrap_or_default();
        Ok(match scenario.win {
            Some(points) => (stack.and(RuleFile::points_for_a_win(points)), set),
            None => (stack, set),
        })
    }
}

pub fn official_name(tournament: &TournamentInfo) -> &str {
    let of_era = tournament.regulations().map(|era| &era.rules.name);
    tournament.rules.as_ref().or(of_era).map_or(builtin::STANDARD, Name::as_str)
}

/// The rules of a user's own competition are not known by their name.
pub fn source_of(era: &EraRules) -> RuleSource {
    match &era.text {
        Some(text) if catalogue::rule_set(&era.name) != Some(era) => {
            RuleSource::Text { label: format!("the rules {}", era.name), text: text.to_string() }
        }
        _ => RuleSource::Name(era.name.to_string()),
    }
}

pub fn looks_like_file(name: &str) -> bool {
    name.contains(['.', '/', '\\']) || Path::new(name).exists()
}

fn place_of_extends(label: &str, text: &str) -> crate::error::Place {
    let document = crate::text::json::Document::parse(label, text).ok();
    let extends =
        document.as_ref().and_then(|document| document.root().object().ok()?.get("extends"));
    extends.map_or_else(|| crate::error::Place::line(label, 1), |node| node.place())
}
