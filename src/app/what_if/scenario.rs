//! The tournaments of a scope as a question has them: under its rules, and with what it supposes.

use super::suppose::{Supposing, suppose};
use crate::app::App;
use crate::app::rules::rulebook::{RuleSet, Scenario};
use crate::app::scope::Scope;
use crate::error::Result;
use crate::formats::supposition::Suppositions;
use crate::model::{Date, TournamentInfo};
use crate::notice::Omission;
use crate::present::what_if::premise::{self, Supposed};
use crate::rules::{Assume, RuleStack, Rules};
use crate::standings::Settings;

/// One tournament's two sets of rules.
pub struct BothRules {
    pub official: Rules,
    pub other: Rules,
    assume: Assume,
}

impl BothRules {
    /// For the other rules.
    pub fn settings(&self, as_of: Option<Date>) -> Settings<'_> {
        Settings { rules: &self.other, assume: self.assume, as_of }
    }

    pub fn suppose(
        &self,
        app: &mut App,
        info: &TournamentInfo,
        asked: &Suppositions,
        as_of: Option<Date>,
    ) -> Result<Supposing> {
        suppose(app, info, asked, &self.official, self.settings(as_of))
    }
}

/// The rules of a question, worked out for some tournaments.
pub struct RulesInHand {
    /// In step with the tournaments.
    pub each: Vec<BothRules>,
    pub changes: RuleStack,
    pub set: Option<RuleSet>,
    has_win: bool,
}

impl RulesInHand {
    pub fn of(app: &mut App, scope: &Scope, scenario: &Scenario) -> Result<Self> {
        let mut book = app.rulebook()?;
        let (changes, set) = book.changes(scenario, &mut app.notices)?;
        let both = |info| {
            book.official(info).map(|official| BothRules {
                other: changes.over(&official),
                official: Rules::clone(&official),
                assume: scenario.assume,
            })
        };
        let each = scope.tournaments.iter().map(both).collect::<Result<_>>()?;
        Ok(Self { each, changes, set, has_win: scenario.win.is_some() })
    }

    pub fn others(&self) -> impl Iterator<Item = &Rules> {
        self.each.iter().map(|both| &both.other)
    }

    pub fn all(&self) -> impl Iterator<Item = &Rules> {
        self.each.iter().flat_map(|both| [&both.official, &both.other])
    }

    /// How a sentence opens. `None` if neither the rules nor the record are changed.
    pub fn premise(&self, supposed: &Supposed) -> Option<String> {
        premise::of(&self.changes, self.set.as_ref().map(|set| &set.file), self.has_win, supposed)
    }

    /// What is supposed of the scope's one tournament. The reader is told of it, and of what it lacks.
    pub fn suppose(
        &self,
        app: &mut App,
        scope: &Scope,
        asked: &Suppositions,
        as_of: Option<Date>,
    ) -> Result<Supposing> {
        let info = scope.single()?;
        let supposing = self.each[0].suppose(app, info, asked, as_of)?;
        if let Some(premise) = supposing.words.premise() {
            app.notices.push(Omission::Supposed { premise });
        }
        app.notices.push_gaps(&supposing.gaps);
        Ok(supposing)
    }
}
