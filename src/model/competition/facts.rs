//! What happened in one edition that its results do not show.

use std::sync::LazyLock;

use crate::model::{Date, Name, Score, nations};
use crate::text::spelling::has_words;

/// The ways in which sources write one team. A club's name here may be part of a source's longer one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamNames(pub(super) Vec<Name>);

#[derive(Debug, Default)]
pub struct Facts {
    pub name: Option<Name>,
    /// What a reader of its tables has to be told.
    pub note: Option<String>,
    pub hosts: Vec<TeamNames>,
    /// Each group's letter with one of its teams, for its first stage of tables and for its second.
    pub group_letters: [Vec<(Name, TeamNames)>; 2],
    /// Each drawing of lots, or ranking, best first.
    pub lots: Vec<Vec<TeamNames>>,
    /// Each set of level teams, in the order that a play-off left them in.
    pub play_offs: Vec<Vec<TeamNames>>,
    pub deductions: Vec<KnownDeduction>,
    pub ties: Vec<DecidedTie>,
    pub awarded: Vec<AwardedMatch>,
    pub placed_last: Option<TeamNames>,
    pub is_title_revoked: bool,
    /// It was stopped, and its table stood with matches unplayed.
    pub is_cut_short: bool,
}

#[derive(Debug)]
pub struct KnownDeduction {
    pub team: TeamNames,
    pub points: u16,
    pub reason: Name,
    pub date: Option<Date>,
}

/// A knockout tie that ended level, and was settled away from the pitch.
#[derive(Debug)]
pub struct DecidedTie {
    pub winner: TeamNames,
    pub loser: TeamNames,
    pub reason: Name,
}

/// A match whose result was overturned, where sources have the score as played.
#[derive(Debug)]
pub struct AwardedMatch {
    pub date: Date,
    /// In the order of `score`, whoever was at home.
    pub teams: [TeamNames; 2],
    pub score: Score,
}

/// The facts that order an edition's tables, with the teams by their stored names.
#[derive(Clone, Debug, Default)]
pub struct Rulings {
    pub lots: Vec<Vec<Name>>,
    pub play_offs: Vec<Vec<Name>>,
    pub placed_last: Option<Name>,
    pub hosts: Vec<Name>,
}

impl TeamNames {
    pub fn usual(&self) -> &Name {
        &self.0[0]
    }

    fn is_part_of(&self, team: &Name) -> bool {
        let whole = team.key();
        self.0.iter().any(|own| has_words(&whole, &own.key()))
    }

    pub(super) fn any_among(&self, teams: &[&Name]) -> bool {
        teams.iter().any(|team| self.is_part_of(team))
    }

    /// The one of `teams` that this is. A source may call West Germany "Germany".
    pub fn among<'a>(&self, teams: &[&'a Name]) -> Option<&'a Name> {
        let only = |fits: &dyn Fn(&Name) -> bool| {
            let mut fitting = teams.iter().copied().filter(|team| fits(team));
            fitting.next().filter(|_| fitting.next().is_none())
        };
        let lineage = |name: &Name| nations::named(name).map(|one| nations::successor(one.name));
        only(&|team| self.0.iter().any(|own| own.key() == team.key())).or_else(|| {
            match lineage(self.usual()) {
                Some(nation) => only(&|team| lineage(team) == Some(nation)),
                None => only(&|team| self.is_part_of(team)),
            }
        })
    }

    /// The same among stored teams. `renamed` gives the name that a team goes by now.
    pub fn stored(&self, teams: &[&Name], renamed: &dyn Fn(&Name) -> Name) -> Option<Name> {
        let by_alias = self.0.iter().map(renamed).find(|name| teams.contains(&name));
        by_alias.or_else(|| self.among(teams).cloned())
    }
}

impl Facts {
    pub fn none() -> &'static Self {
        static NONE: LazyLock<Facts> = LazyLock::new(Facts::default);
        &NONE
    }

    pub fn has_rulings(&self) -> bool {
        self.lots.len() + self.play_offs.len() + self.hosts.len() > 0 || self.placed_last.is_some()
    }

    /// `find` gives the stored name of a team, if it plays in the edition.
    pub fn rulings(&self, find: impl Fn(&TeamNames) -> Option<Name>) -> Rulings {
        let orders = |all: &[Vec<TeamNames>]| {
            all.iter().filter_map(|order| order.iter().map(&find).collect()).collect()
        };
        Rulings {
            lots: orders(&self.lots),
            play_offs: orders(&self.play_offs),
            placed_last: self.placed_last.as_ref().and_then(&find),
            hosts: self.hosts.iter().filter_map(&find).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_team_is_found_under_a_longer_or_a_later_name_but_never_among_two() {
        let find = |name: &str, teams: &[&str]| {
            let teams: Vec<Name> = teams.iter().map(Name::known).collect();
            let teams: Vec<&Name> = teams.iter().collect();
            TeamNames(vec![Name::known(name)]).among(&teams).map(Name::to_string)
        };
        assert_eq!(find("Milan", &["Inter Milan", "Milan"]).unwrap(), "Milan");
        assert_eq!(find("Milan", &["AC Milan", "Inter"]).unwrap(), "AC Milan");
        assert_eq!(find("Milan", &["AC Milan", "Inter Milan"]), None);
        assert_eq!(find("West Germany", &["Germany", "East Germany"]).unwrap(), "Germany");
        assert_eq!(find("Ghana", &["Ghana B"]), None);
    }
}
