//! From what someone typed to a team. A near miss is suggested, never accepted.

use crate::app::sharing::unseen;
use crate::app::{App, NewNames};
use crate::error::{Error, Result};
use crate::model::{Name, TeamId, nations};
use crate::notice::Naming;
use crate::remedy::Remedy;
use crate::store::{self, Selection};
use crate::text::prose::or_list;
use crate::text::spelling::{has_words, key, looks_like_typo, nearest};

impl App {
    /// The stored team with this name or alias, or that is the nation of this name.
    pub(in crate::app) fn team_named(&self, name: &str) -> Option<TeamId> {
        let as_nation = || self.teams.with_key(&key(nations::named(name)?.name));
        self.teams.with_key(&key(name)).or_else(as_nation)
    }

    pub(in crate::app) fn teams_with_code(&self, code: &str) -> Vec<TeamId> {
        let stored = |nation: &nations::Nation| self.teams.with_key(&key(nation.name));
        let mut teams: Vec<TeamId> =
            nations::with_code(code).into_iter().filter_map(stored).collect();
        teams.dedup();
        teams
    }

    async fn team_with_code(&mut self, code: &str, in_hand: &Selection) -> Result<Option<TeamId>> {
        let all = self.teams_with_code(code);
        if all.len() < 2 {
            return Ok(all.first().copied());
        }
        let playing = store::teams::playing_in(&mut self.db, in_hand).await?;
        match all.iter().filter(|team| playing.contains(team)).collect::<Vec<_>>().as_slice() {
            [only] => Ok(Some(**only)),
            _ => {
                let names = or_list(all.iter().map(|&team| self.teams.name(team)));
                Err(Error::new(format!("\"{code}\" could be {names}")).hint("give the name"))
            }
        }
    }

    /// Every spelling that leads to a stored team, with that team's name.
    fn team_spellings(&self) -> Vec<(&str, &Name)> {
        let mut spellings = Vec::new();
        for (id, name) in self.teams.iter() {
            let aliases = self.teams.aliases(id).map(Name::as_str);
            spellings.extend(aliases.chain([name.as_str()]).map(|spelling| (spelling, name)));
            for other in nations::named(name).into_iter().flat_map(|nation| nation.other_names()) {
                spellings.push((other, name));
            }
        }
        spellings.sort();
        spellings
    }

    pub(in crate::app) async fn find_team(
        &mut self,
        name: &Name,
        in_hand: &Selection,
    ) -> Result<TeamId> {
        let found = self.find_any_team(name, in_hand).await;
        if self.visitor.share().is_none() {
            return found;
        }
        let playing = store::teams::playing_in(&mut self.db, in_hand).await?;
        found.ok().filter(|team| playing.contains(team)).ok_or_else(|| unseen("team"))
    }

    async fn find_any_team(&mut self, name: &Name, in_hand: &Selection) -> Result<TeamId> {
        if let Some(team) = self.team_named(name) {
            return Ok(team);
        }
        if let Some(team) = self.team_with_code(name, in_hand).await? {
            return Ok(team);
        }
        let spellings = self.team_spellings();
        let close = nearest(name, spellings.iter().map(|(spelling, _)| *spelling));
        let meant = spellings.iter().find(|(spelling, _)| Some(*spelling) == close);
        Err(Error::not_found(format!("there is no team \"{name}\""))
            .hint(Remedy::SeeTeams)
            .suggest(meant.map(|(_, name)| name)))
    }

    pub(in crate::app) async fn find_optional_team(
        &mut self,
        name: Option<&Name>,
        in_hand: &Selection,
    ) -> Result<Option<TeamId>> {
        match name {
            Some(name) => self.find_team(name, in_hand).await.map(Some),
            None => Ok(None),
        }
    }

    /// The team, created if it is new.
    pub(in crate::app) async fn team(
        &mut self,
        name: &Name,
        in_hand: &Selection,
        new: NewNames,
    ) -> Result<TeamId> {
        Ok(self.teams_named(std::slice::from_ref(name), in_hand, new).await?[0])
    }

    /// Teams named together are meant to differ, so none is taken for a slip for another.
    pub(in crate::app) async fn teams_named(
        &mut self,
        names: &[Name],
        in_hand: &Selection,
        new: NewNames,
    ) -> Result<Vec<TeamId>> {
        let mut wanted = Vec::new();
        for name in names {
            // "Sun" and "Mar" are names; "SUN" and "mar" may be codes.
            let may_be_code = name.to_uppercase() == **name || name.to_lowercase() == **name;
            let known = match self.team_named(name) {
                None if may_be_code => self.team_with_code(name, in_hand).await?,
                known => known,
            };
            let by_code = || {
                let mut nations = nations::with_code(name).into_iter().filter(|_| may_be_code);
                let first = nations.clone().next();
                nations.find(|nation| nation.codes().next() == Some(&name.to_uppercase())).or(first)
            };
            wanted.push(match (known, nations::named(name).or_else(by_code)) {
                (Some(team), _) => self.teams.name(team),
                (None, Some(nation)) => Name::known(nation.name),
                (None, None) if new == NewNames::AsTyped => name.clone(),
                (None, None) => self.refuse_team_typo(name).map(|()| name.clone())?,
            });
        }
        let mut ids = Vec::new();
        for name in wanted {
            ids.push(match self.teams.with_key(&name.key()) {
                Some(team) => team,
                None => {
                    self.note_longer_team_name(&name);
                    store::teams::insert(&mut self.db, &mut self.teams, &name, true).await?
                }
            });
        }
        Ok(ids)
    }

    pub(in crate::app) fn refuse_team_typo(&self, name: &Name) -> Result<()> {
        let typed = name.key();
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
        let longer = self.teams.iter().map(|(_, known)| known);
        let longer =
            longer.filter(|known| typed.len() > 3 && has_words(&known.key(), &typed)).min();
        self.notices.push(match longer {
            Some(known) => Naming::CreatedShorterTeam { name: name.clone(), known: known.clone() },
            None => Naming::CreatedTeam { name: name.clone() },
        });
    }
}
