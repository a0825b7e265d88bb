//! From what someone typed to a team. A near miss is suggested, never accepted.

use foldhash::HashMap;

use crate::app::sharing::unseen;
use crate::app::{App, NewNames};
use crate::error::{Error, Result};
use crate::model::{Name, TeamId, TeamSetId, nations};
use crate::notice::Naming;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::store::teams::Focus;
use crate::store::{self, Selection};
use crate::text::prose::or_list;
use crate::text::spelling::{has_words, key, looks_like_typo, nearest};

/// "Sun" and "Mar" are names; "SUN" and "mar" may be codes.
fn may_be_code(name: &str) -> bool {
    name.to_uppercase() == name || name.to_lowercase() == name
}

impl App {
    /// The team of a set with this name or alias. In the main set, also the nation of this name.
    pub(in crate::app) fn team_in(&self, set: TeamSetId, name: &str) -> Option<TeamId> {
        let as_nation = || {
            let nation = nations::named(name).filter(|_| set == TeamSetId::MAIN)?;
            self.teams.with_key(set, &key(nation.name))
        };
        self.teams.with_key(set, &key(name)).or_else(as_nation)
    }

    /// The team that a name means where no tournament is in hand: that of the first set, and
    /// otherwise the only one of the others. `Brazil (Spring Cup)` says which.
    fn team_in_reach(&mut self, name: &Name) -> Result<Option<TeamId>> {
        let sets = self.teams.sets_in_reach().into_iter();
        let found: Vec<TeamId> = sets.filter_map(|set| self.team_in(set, name)).collect();
        let comes_first = |team| {
            !self.teams.is_among_several()
                && [self.teams.home(), TeamSetId::MAIN].contains(&self.teams.set_of(team))
        };
        let full_names =
            |teams: &[TeamId]| teams.iter().map(|&team| self.teams.full_name(team)).collect();
        match found.as_slice() {
            [] => Ok(self.team_with_full_name(name)),
            [only] => Ok(Some(*only)),
            [first, others @ ..] if comes_first(*first) => {
                let (chosen, others) = (self.teams.name(*first), full_names(others));
                self.notices.push(Naming::Namesakes { chosen, others });
                Ok(Some(*first))
            }
            all => {
                let names: Vec<Name> = full_names(all);
                Err(Error::new(format!("\"{name}\" could be {}", or_list(&names)))
                    .hint(format!("name the tournament, or write \"{}\"", names[0])))
            }
        }
    }

    /// Teams that are named together are of one set: the Monaco that is set against Lyon is the club.
    pub(in crate::app) fn look_where_all_are(&mut self, names: &[&Name]) {
        let has_all = |set: &TeamSetId| names.iter().all(|name| self.team_in(*set, name).is_some());
        let sets: Vec<TeamSetId> = self.teams.sets_in_reach().into_iter().filter(has_all).collect();
        match (&sets[..], names, self.teams.focus()) {
            ([only], [_, _, ..], Focus::First(_)) => self.teams.set_focus(Focus::First(*only)),
            ([only], [_, ..], Focus::Among(_)) => self.teams.set_focus(Focus::Only(*only)),
            _ => {}
        }
    }

    /// A team that was kept under a name such as "Holanda" does not hide the nation in a tournament
    /// where only the nation plays.
    fn or_nation_playing(
        &mut self,
        team: TeamId,
        name: &Name,
        in_hand: &Selection,
    ) -> Result<TeamId> {
        let nation = nations::named(name)
            .and_then(|nation| self.teams.with_key(TeamSetId::MAIN, &key(nation.name)));
        let Some(nation) =
            nation.filter(|&nation| nation != team && self.teams.is_in_reach(nation))
        else {
            return Ok(team);
        };
        let playing = store::teams::playing_among(&mut self.db, in_hand, &[team, nation])?;
        Ok(if playing == [nation] && !matches!(in_hand, Selection::All) { nation } else { team })
    }

    /// `Owls (Spring Cup)`, where the team may have been renamed since.
    fn team_with_full_name(&self, name: &Name) -> Option<TeamId> {
        let (wanted, teams) = (name.key(), &self.teams);
        let is_called_so = |id: TeamId, shown: &Name| {
            let mut former = teams.aliases(id).map(|alias| teams.with_its_set(id, alias));
            shown == name
                || teams.full_name(id).key() == wanted
                || former.any(|full| full.key() == wanted)
        };
        let all = teams.iter().filter(|&(id, _)| name.ends_with(')') && teams.is_in_reach(id));
        // A team's own name outranks another's former one.
        let found = all.filter(|&(id, shown)| is_called_so(id, shown));
        found.min_by_key(|&(id, _)| teams.full_name(id).key() != wanted).map(|(id, _)| id)
    }

    /// From here on, names mean the teams of this team's set. Returns what it is called among them.
    pub fn among_its_own(&mut self, team: &Name) -> Result<Name> {
        let id = self.find_team(team, &Selection::All)?;
        if self.teams.set_of(id) == self.teams.home() && !self.teams.is_among_several() {
            return Ok(team.clone());
        }
        self.teams.set_focus(Focus::Only(self.teams.set_of(id)));
        Ok(self.teams.name(id))
    }

    /// The name that finds a tournament's team with no tournament in hand.
    pub fn full_name_in(&mut self, tournament: &str, team: &Name) -> Result<Name> {
        let info = self.find_tournament(tournament)?;
        let id = self.find_team(team, &Selection::one(info.id))?;
        Ok(self.teams.full_name(id))
    }

    /// From here on a festival's teams go by their own names, as "Rovers" and not "Rovers (U8)". It is
    /// the last step before loading rows that each name their tournament.
    pub fn show_own_names_in_festivals(&mut self) -> Result<()> {
        self.teams.show_own_names(&store::festivals::team_sets(&mut self.db)?);
        Ok(())
    }

    /// For links, which must find a team with no tournament in hand. The guest of a single tournament
    /// always has that one in hand.
    pub fn full_names_outside_main_set(&self) -> HashMap<Name, Name> {
        let sees_several = self.visitor.share().is_none_or(|share| share.is_festival);
        let is_needed = |id| sees_several && self.teams.set_of(id) != TeamSetId::MAIN;
        let outside = self.teams.iter().filter(|&(id, _)| is_needed(id));
        outside.map(|(id, name)| (name.clone(), self.teams.full_name(id))).collect()
    }

    /// Codes stand for the nations of the main set, and for nothing in any other.
    pub(in crate::app) fn teams_with_code(&self, code: &str) -> Vec<TeamId> {
        let stored =
            |nation: &nations::Nation| self.teams.with_key(TeamSetId::MAIN, &key(nation.name));
        let mut teams: Vec<TeamId> =
            nations::with_code(code).into_iter().filter_map(stored).collect();
        teams.retain(|&team| self.teams.is_in_reach(team));
        teams.dedup();
        teams
    }

    fn team_with_code(&mut self, code: &str, in_hand: &Selection) -> Result<Option<TeamId>> {
        let all = self.teams_with_code(code);
        if all.len() < 2 {
            return Ok(all.first().copied());
        }
        let playing = store::teams::playing_in(&mut self.db, in_hand)?;
        match all.iter().filter(|team| playing.contains(team)).collect::<Vec<_>>().as_slice() {
            [only] => Ok(Some(**only)),
            _ => {
                let names = or_list(all.iter().map(|&team| self.teams.name(team)));
                Err(Error::new(format!("\"{code}\" could be {names}")).hint("give the name"))
            }
        }
    }

    /// The nation that a stored team is, which only one of the main set can be.
    pub(in crate::app) fn nation_of(&self, team: TeamId) -> Option<&'static nations::Nation> {
        let name = self.teams.own_name(team);
        let is_it = |nation: &&nations::Nation| key(nation.name) == name.key();
        nations::named(&name).filter(is_it).filter(|_| self.teams.set_of(team) == TeamSetId::MAIN)
    }

    /// Every spelling that leads to a team in reach, with that team's name.
    fn team_spellings(&self) -> Vec<(&str, &Name)> {
        let mut spellings = Vec::new();
        for (id, name) in self.teams.iter().filter(|&(id, _)| self.teams.is_in_reach(id)) {
            let aliases = self.teams.aliases(id).map(Name::as_str);
            spellings.extend(aliases.chain([name.as_str()]).map(|spelling| (spelling, name)));
            for other in self.nation_of(id).into_iter().flat_map(|nation| nation.other_names()) {
                spellings.push((other, name));
            }
        }
        spellings.order();
        spellings
    }

    pub(in crate::app) fn find_team(&mut self, name: &Name, in_hand: &Selection) -> Result<TeamId> {
        let found = self.find_any_team(name, in_hand);
        if self.visitor.share().is_none() {
            return found;
        }
        let playing = store::teams::seen_in(&mut self.db, in_hand)?;
        let sets = self.teams.sets_in_reach().into_iter();
        let namesakes: Vec<TeamId> = sets.filter_map(|set| self.team_in(set, name)).collect();
        if namesakes.len() > 1 && namesakes.iter().all(|team| playing.contains(team)) {
            // The error lists the teams that the name could mean, and the guest can see them all.
            return found;
        }
        found.ok().filter(|team| playing.contains(team)).ok_or_else(|| unseen("team"))
    }

    fn find_any_team(&mut self, name: &Name, in_hand: &Selection) -> Result<TeamId> {
        if let Some(team) = self.team_in_reach(name)? {
            return self.or_nation_playing(team, name, in_hand);
        }
        if let Some(team) = self.team_with_code(name, in_hand)? {
            return Ok(team);
        }
        let spellings = self.team_spellings();
        let close = nearest(name, spellings.iter().map(|(spelling, _)| *spelling));
        let meant = spellings.iter().find(|(spelling, _)| Some(*spelling) == close);
        Err(Error::not_found(format!("there is no team \"{name}\""))
            .hint(Remedy::SeeTeams)
            .suggest(meant.map(|(_, name)| name)))
    }

    pub(in crate::app) fn find_optional_team(
        &mut self,
        name: Option<&Name>,
        in_hand: &Selection,
    ) -> Result<Option<TeamId>> {
        match name {
            Some(name) => self.find_team(name, in_hand).map(Some),
            None => Ok(None),
        }
    }

    /// The team, created if it is new.
    pub(in crate::app) fn team(
        &mut self,
        name: &Name,
        in_hand: &Selection,
        new: NewNames,
    ) -> Result<TeamId> {
        Ok(self.teams_named(std::slice::from_ref(name), in_hand, new)?[0])
    }

    /// Teams named together are meant to differ, so none is taken for a slip for another.
    pub(in crate::app) fn teams_named(
        &mut self,
        names: &[Name],
        in_hand: &Selection,
        new: NewNames,
    ) -> Result<Vec<TeamId>> {
        let mut wanted = Vec::new();
        for name in names {
            wanted.push(self.meaning_of(name, in_hand, new)?);
        }
        self.create_teams(wanted)
    }

    /// The same for a draw or a list, which nobody checks name by name. So it is told when a name
    /// is taken for a nation's, and with [`NewNames::AsTyped`] none is.
    pub(in crate::app) fn teams_listed(
        &mut self,
        names: &[Name],
        in_hand: &Selection,
        new: NewNames,
    ) -> Result<Vec<TeamId>> {
        let mut wanted = Vec::new();
        for name in names {
            let sets = self.teams.sets_in_reach();
            let is_stored = sets.iter().any(|&set| self.teams.with_key(set, &name.key()).is_some())
                || self.team_with_full_name(name).is_some();
            let meaning = match new {
                NewNames::AsTyped if !is_stored => Meaning::New(name.clone()),
                _ => self.meaning_of(name, in_hand, new)?,
            };
            let taken_for = match &meaning {
                Meaning::Stored(team) => self.teams.own_name(*team),
                Meaning::New(name) => name.clone(),
            };
            if !is_stored && taken_for.key() != name.key() {
                self.notices
                    .push(Naming::TakenForNation { typed: name.clone(), nation: taken_for });
            }
            wanted.push(meaning);
        }
        self.create_teams(wanted)
    }

    fn meaning_of(&mut self, name: &Name, in_hand: &Selection, new: NewNames) -> Result<Meaning> {
        let stored = match self.team_in_reach(name)? {
            None if may_be_code(name) => self.team_with_code(name, in_hand)?,
            stored => stored,
        };
        let by_code = || {
            let mut nations = nations::with_code(name).into_iter().filter(|_| may_be_code(name));
            let first = nations.clone().next();
            nations.find(|nation| nation.codes().next() == Some(&name.to_uppercase())).or(first)
        };
        let nation =
            nations::named(name).or_else(by_code).filter(|_| self.teams.home() == TeamSetId::MAIN);
        Ok(match (stored, nation) {
            (Some(team), _) => Meaning::Stored(team),
            (None, Some(nation)) => Meaning::New(Name::known(nation.name)),
            (None, None) if new == NewNames::AsTyped => Meaning::New(name.clone()),
            (None, None) => self.refuse_team_typo(name).map(|()| Meaning::New(name.clone()))?,
        })
    }

    fn create_teams(&mut self, wanted: Vec<Meaning>) -> Result<Vec<TeamId>> {
        let mut ids = Vec::new();
        for meaning in wanted {
            ids.push(match meaning {
                Meaning::Stored(team) => team,
                Meaning::New(name) => match self.teams.with_key(self.teams.home(), &name.key()) {
                    Some(just_created) => just_created,
                    None => {
                        self.note_longer_team_name(&name);
                        store::teams::insert(&mut self.db, &mut self.teams, &name, true)?
                    }
                },
            });
        }
        Ok(ids)
    }

    pub(in crate::app) fn refuse_team_typo(&self, name: &Name) -> Result<()> {
        // The hint could name a team of a tournament that is not shared.
        if self.visitor.share().is_some() {
            return Ok(());
        }
        let typed = name.key();
        let mut elsewhere =
            self.teams.iter().filter(|&(id, _)| name.ends_with(')') && !self.teams.is_in_reach(id));
        if elsewhere.any(|(id, _)| self.teams.full_name(id).key() == typed) {
            return Err(Error::new(format!(
                "{name} is of another set of teams than this tournament's"
            ))
            .hint(Remedy::ShareTeams));
        }
        let spellings = self.team_spellings();
        match spellings.iter().find(|(spelling, _)| looks_like_typo(&typed, &key(spelling))) {
            None => Ok(()),
            Some((_, known)) => Err(Error::new(format!("there is no team \"{name}\""))
                .hint(Remedy::ConfirmNewTeam)
                .suggest(Some(known))),
        }
    }

    fn note_longer_team_name(&mut self, name: &Name) {
        let typed = name.key();
        let in_set =
            self.teams.iter().filter(|&(id, _)| self.teams.set_of(id) == self.teams.home());
        let longer = in_set.map(|(_, known)| known);
        let longer =
            longer.filter(|known| typed.len() > 3 && has_words(&known.key(), &typed)).min();
        self.notices.push(match longer.filter(|_| self.visitor.share().is_none()) {
            Some(known) => Naming::CreatedShorterTeam { name: name.clone(), known: known.clone() },
            None => Naming::CreatedTeam { name: name.clone() },
        });
    }
}

enum Meaning {
    Stored(TeamId),
    /// A team to create, under this name.
    New(Name),
}
