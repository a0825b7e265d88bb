//! Facts that a rule needed and the record does not have.

use serde::Serialize;

use crate::model::{Name, Slug, keywords};
use crate::text::prose::{count, first_few};

keywords! {
    Missing, "fact" {
        Distance = "distance",
        Zone = "zone",
        Time = "time",
        Position = "position",
        Penalty = "penalty",
        OwnGoal = "own_goal",
        Player = "player",
        Cards = "cards",
        Saves = "saves",
    }
}

impl Missing {
    /// How a user can supply the fact.
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Distance => {
                "add \"distance\" to the match file, run `tracker goal edit ID --distance 25m`, \
                 or import a goals table or StatsBomb data"
            }
            Self::Zone => {
                "add \"zone\" to the match file, run `tracker goal edit ID --zone outside-box`, \
                 or import a goals table or StatsBomb data"
            }
            Self::Time => "run `tracker goal edit ID --minute M`, or import a source with minutes",
            Self::Position => {
                "run `tracker player edit NAME --position P`, or import a source with squads"
            }
            Self::Penalty | Self::OwnGoal => {
                "name the goals with `tracker goal add --match ID`, or import a goals table"
            }
            Self::Player => "record the cards again with `tracker card add --player P`",
            Self::Cards => {
                "record them with `tracker card add`, and mark a match as complete with \
                 `tracker match edit ID --records goals,cards`"
            }
            Self::Saves => {
                "import StatsBomb data, or record them with `tracker save add` and mark a match \
                 as complete with `tracker match edit ID --records goals,saves`"
            }
        }
    }
}

/// One rule's want of one kind of fact in one tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Gap {
    pub rule: Name,
    pub tournament: Slug,
    pub missing: Missing,
    pub count: usize,
    /// What `count` counts: `goal`, `card`, `save` or `match`.
    pub unit: &'static str,
    /// The first case, in words.
    pub example: String,
    pub fix: &'static str,
}

impl Gap {
    /// `the distance of 132 goals is unknown`.
    pub fn lack(&self) -> String {
        let things = count(self.count, self.unit);
        match self.missing {
            Missing::Cards | Missing::Saves => {
                format!("{} are not recorded for {things}", self.missing)
            }
            Missing::Penalty => format!("it is unknown whether {things} came from the spot"),
            Missing::OwnGoal => format!("it is unknown which team's player scored {things}"),
            Missing::Time => format!("the exact time of {things} is unknown"),
            Missing::Position => format!("the player's position is unknown for {things}"),
            fact => format!("the {fact} of {things} is unknown"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Gaps(Vec<Gap>);

impl Gaps {
    /// Counts one more case. The example is only worded for the first.
    pub fn add(
        &mut self,
        rule: &Name,
        missing: Missing,
        unit: &'static str,
        example: impl FnOnce() -> String,
    ) {
        let same = |gap: &&mut Gap| (&gap.rule, gap.missing, gap.unit) == (rule, missing, unit);
        match self.0.iter_mut().find(same) {
            Some(gap) => gap.count += 1,
            None => self.0.push(Gap {
                rule: rule.clone(),
                tournament: Slug::default(),
                missing,
                count: 1,
                unit,
                example: example(),
                fix: missing.remedy(),
            }),
        }
    }

    /// Adds the gaps found in one tournament, whose own entries must be the last so far.
    pub fn absorb(&mut self, tournament: &Slug, found: &Self) {
        for gap in &found.0 {
            let own = self.0.iter_mut().rev().take_while(|own| own.tournament == *tournament);
            let key = (&gap.rule, gap.missing, gap.unit);
            match own.into_iter().find(|own| (&own.rule, own.missing, own.unit) == key) {
                Some(own) => own.count += gap.count,
                None => self.0.push(Gap { tournament: tournament.clone(), ..gap.clone() }),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One gap for each rule and fact, summed over the tournaments listed with it.
    pub fn totals(&self) -> Vec<(Gap, Vec<&Slug>)> {
        let mut totals: Vec<(Gap, Vec<&Slug>)> = Vec::new();
        for gap in &self.0 {
            let key = (&gap.rule, gap.missing, gap.unit);
            match totals.iter_mut().find(|(sum, _)| (&sum.rule, sum.missing, sum.unit) == key) {
                Some((sum, tournaments)) => {
                    sum.count += gap.count;
                    tournaments.push(&gap.tournament);
                }
                None => totals.push((gap.clone(), vec![&gap.tournament])),
            }
        }
        totals
    }

    /// A warning for each rule and fact, with how to supply the fact.
    pub fn warnings(&self) -> Vec<String> {
        let warning = |(gap, tournaments): (Gap, Vec<&Slug>)| {
            let place = match gap.tournament.as_str() {
                "" => String::new(),
                _ => format!(" in {}", first_few(tournaments, 3)),
            };
            let lead = if gap.count == 1 { "" } else { "such as " };
            format!(
                "missing data for \"{}\"{place}: {} ({lead}{}). To supply it, {}",
                gap.rule,
                gap.lack(),
                gap.example,
                gap.fix
            )
        };
        self.totals().into_iter().map(warning).collect()
    }
}
