//! Who a team is in a report: the men's side or the women's, with or without its predecessors.

use super::App;
use super::scope::Scope;
use crate::error::Result;
use crate::model::{Category, Name, TeamId, nations};
use crate::notice::Omission;
use crate::sorting::Sorting;
use crate::store::teams;

/// The teams that a report is about.
pub struct Subject<'a> {
    /// None for a report on all of them.
    pub teams: Vec<&'a Name>,
    /// Its figures are totals of teams, where those of a list are players' or matches'.
    pub adds_up_teams: bool,
    pub successors: bool,
}

/// The stored teams that are counted as one. With no members it stands for every team.
#[derive(Clone, Debug, Default)]
pub struct Lineage {
    pub name: Option<Name>,
    pub ids: Vec<TeamId>,
    names: Vec<Name>,
}

impl Lineage {
    pub fn includes(&self, team: &Name) -> bool {
        self.names.is_empty() || self.names.contains(team)
    }
}

impl Scope {
    pub fn counted_as(&self, team: &Name) -> Name {
        match nations::successor(team) {
            heir if self.successors && heir != team.as_str() => Name::known(heir),
            _ => team.clone(),
        }
    }
}

impl App {
    /// The scope of a report on teams, which says what it leaves out.
    pub fn about(&mut self, scope: Scope, subject: &Subject<'_>) -> Result<Scope> {
        let mut scope = scope.with_successors(subject.successors);
        self.look_where_all_are(&subject.teams);
        if let Some(team) = subject.teams.first().filter(|_| self.teams.is_among_several()) {
            // A festival's team plays in one of its tournaments, as do all of that team's opponents.
            self.among_its_own(team)?;
        }
        let mut named = Vec::new();
        for team in &subject.teams {
            named.push(self.lineage(Some(team), &scope)?);
        }
        let womens = scope.tournaments.iter().filter(|info| info.is_womens()).count();
        if subject.adds_up_teams && (1..scope.tournaments.len()).contains(&womens) {
            scope = self.one_side(scope, &named)?.with_successors(subject.successors);
        }
        if subject.adds_up_teams || !named.is_empty() {
            let kin = self.kin_in(&scope, &named)?;
            scope.left_out.extend(
                (!kin.is_empty()).then_some(Omission::Kin { kin, are_joined: subject.successors }),
            );
        }
        Ok(scope)
    }

    /// The men's, unless a team that is asked for has only a women's side here.
    fn one_side(&mut self, scope: Scope, named: &[Lineage]) -> Result<Scope> {
        let [men, women] =
            [Category::Men, Category::Women].map(|category| scope.clone().only(category));
        let (mut has_men, mut has_women) = (true, true);
        for team in named {
            has_men &= !teams::playing_among(&mut self.db, &men.selection, &team.ids)?.is_empty();
            has_women &=
                !teams::playing_among(&mut self.db, &women.selection, &team.ids)?.is_empty();
        }
        let mut chosen = if has_women && !has_men { women } else { men };
        chosen.left_out.extend((has_men && has_women).then_some(Omission::WomensSide));
        Ok(chosen)
    }

    /// Each predecessor that bears on the report, with its successor.
    fn kin_in(&mut self, scope: &Scope, named: &[Lineage]) -> Result<Vec<(Name, Name)>> {
        let heir_of = |team: &Name| Name::known(nations::successor(team));
        let asked: Vec<Name> = named.iter().flat_map(|team| &team.name).cloned().collect();
        let is_concerned = |team: &Name| {
            nations::has_kin(team)
                && (asked.is_empty() || asked.iter().any(|one| heir_of(one) == heir_of(team)))
        };
        let ids: Vec<TeamId> =
            self.teams.iter().filter(|(_, team)| is_concerned(team)).map(|(id, _)| id).collect();
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let playing = teams::playing_among(&mut self.db, &scope.selection, &ids)?;
        let mut all: Vec<Name> =
            playing.into_iter().map(|id| self.teams.name(id)).chain(asked).collect();
        all.order();
        all.dedup();
        let has_company =
            |team: &Name| all.iter().any(|other| other != team && heir_of(other) == heir_of(team));
        let former = all
            .iter()
            .filter(|&team| heir_of(team) != *team && (scope.successors || has_company(team)));
        Ok(former.map(|team| (team.clone(), heir_of(team))).collect())
    }

    pub fn lineage(&mut self, team: Option<&Name>, scope: &Scope) -> Result<Lineage> {
        let Some(id) = self.find_optional_team(team, &scope.selection)? else {
            return Ok(Lineage::default());
        };
        let name = scope.counted_as(&self.teams.name(id));
        let members = self.teams.iter().filter(|(_, other)| scope.counted_as(other) == name);
        let (ids, names) = members.map(|(id, other)| (id, other.clone())).unzip();
        Ok(Lineage { name: Some(name), ids, names })
    }
}
