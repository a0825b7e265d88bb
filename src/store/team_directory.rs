//! Every team and alias, held in memory under names that tell them apart.
//!
//! The rest of tracker knows a team by its name, and two sets may each have a Brazil. So one set is
//! in focus at a time: its teams go by their own names, and a namesake in another set goes by
//! `Brazil (Spring Cup)`. A name from the directory holds until the focus moves to another set.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::model::{Match, Name, Side, Sides, TeamId, TeamSetId, TournamentInfo, nations};
use crate::sorting::Sorting;

/// Where names are looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Focus {
    /// A tournament is in hand, and only its set counts.
    Only(TeamSetId),
    /// This set comes first, then the main one, then the others.
    First(TeamSetId),
    /// A festival is in hand. Only the sets of its tournaments count, and none comes first.
    Among(Vec<TeamSetId>),
}

impl Focus {
    /// On the sets of some tournaments, and no others.
    pub fn on(tournaments: &[TournamentInfo]) -> Self {
        let mut sets: Vec<TeamSetId> = tournaments.iter().map(|info| info.team_set).collect();
        sets.order();
        sets.dedup();
        if let [only] = sets[..] { Self::Only(only) } else { Self::Among(sets) }
    }

    fn reaches(&self, set: TeamSetId) -> bool {
        match self {
            Self::Only(only) => *only == set,
            Self::First(_) => true,
            Self::Among(sets) => sets.contains(&set),
        }
    }
}

impl Default for Focus {
    fn default() -> Self {
        Self::First(TeamSetId::MAIN)
    }
}

#[derive(Debug)]
struct Team {
    own_name: Name,
    /// That of its own name.
    key: Arc<str>,
    set: TeamSetId,
    /// What it goes by under the present focus.
    name: Name,
}

#[derive(Debug, Default)]
pub struct Teams {
    teams: HashMap<TeamId, Team>,
    ids: HashMap<Name, TeamId>,
    /// For each set, the keys of its teams' own names and of their aliases.
    keys: HashMap<TeamSetId, HashMap<Arc<str>, TeamId>>,
    aliases: Vec<(TeamId, Name)>,
    /// No two are alike.
    set_names: BTreeMap<TeamSetId, Name>,
    focus: Focus,
}

impl Teams {
    pub(super) fn new(sets: Vec<(TeamSetId, Name)>, focus: Focus) -> Self {
        let mut set_names = BTreeMap::<TeamSetId, Name>::new();
        for (set, name) in sets {
            let is_taken = set_names.values().any(|other| other.key() == name.key());
            set_names.insert(
                set,
                if is_taken { Name::known(format!("{name}, set {set}")) } else { name },
            );
        }
        Self { set_names, focus, ..Self::default() }
    }

    pub fn focus(&self) -> Focus {
        self.focus.clone()
    }

    /// Whether several sets are in focus alike.
    pub fn is_among_several(&self) -> bool {
        matches!(self.focus, Focus::Among(_))
    }

    pub fn set_focus(&mut self, focus: Focus) {
        let (before, was_among_several) = (self.home(), self.is_among_several());
        self.focus = focus;
        if self.home() != before || was_among_several || self.is_among_several() {
            self.rename_all();
        }
    }

    /// The set in focus, which new teams go into.
    pub fn home(&self) -> TeamSetId {
        match &self.focus {
            Focus::Only(set) | Focus::First(set) => *set,
            Focus::Among(sets) => sets.first().copied().unwrap_or_default(),
        }
    }

    /// The sets in which a name is looked up, in order.
    pub fn sets_in_reach(&self) -> Vec<TeamSetId> {
        let others = self.set_names.keys().copied().filter(|&set| set != self.home());
        let all = [self.home()].into_iter().chain(others);
        all.filter(|&set| self.focus.reaches(set)).collect()
    }

    pub fn is_in_reach(&self, team: TeamId) -> bool {
        self.focus.reaches(self.set_of(team))
    }

    pub fn set_of(&self, team: TeamId) -> TeamSetId {
        self.teams.get(&team).map(|team| team.set).unwrap_or_default()
    }

    /// `None` for the main set.
    pub fn set_name(&self, set: TeamSetId) -> Option<&Name> {
        self.set_names.get(&set).filter(|_| set != TeamSetId::MAIN)
    }

    pub fn name(&self, id: TeamId) -> Name {
        self.teams.get(&id).map(|team| team.name.clone()).unwrap_or_default()
    }

    /// Without its set, whatever the focus.
    pub fn own_name(&self, id: TeamId) -> Name {
        self.teams.get(&id).map(|team| team.own_name.clone()).unwrap_or_default()
    }

    /// With its set, whatever the focus: `Brazil (Spring Cup)`.
    pub fn full_name(&self, id: TeamId) -> Name {
        self.with_its_set(id, &self.own_name(id))
    }

    /// Any of a team's names, followed by its set.
    pub fn with_its_set(&self, id: TeamId, name: &Name) -> Name {
        let set = self.set_names.get(&self.set_of(id)).map_or("", Name::as_str);
        Name::known(format!("{name} ({set})"))
    }

    /// The id for a name exactly as this directory gave it.
    pub fn id(&self, name: &Name) -> Result<TeamId> {
        let unknown = || Error::internal(format!("the team {name} was used before it was stored"));
        self.ids.get(name).copied().ok_or_else(unknown)
    }

    /// Those of a match whose teams are both known.
    pub fn ids(&self, game: &Match) -> Result<Sides<TeamId>> {
        Ok(Sides::new(self.id(&game.teams.home)?, self.id(&game.teams.away)?))
    }

    /// The same, with `None` for a slot that is not filled.
    pub fn known_ids(&self, game: &Match) -> Result<Sides<Option<TeamId>>> {
        let id = |side| game.team(side).map(|team| self.id(team)).transpose();
        Ok(Sides::new(id(Side::Home)?, id(Side::Away)?))
    }

    /// Whether the set in focus has a team of exactly this name.
    pub fn has(&self, name: &Name) -> bool {
        self.ids.get(name).is_some_and(|&id| self.set_of(id) == self.home())
    }

    /// The team of a set whose name or alias has this key.
    pub fn with_key(&self, set: TeamSetId, key: &str) -> Option<TeamId> {
        self.keys.get(&set)?.get(key).copied()
    }

    /// The same in whichever set has one, the main set first.
    pub fn with_key_in_any_set(&self, key: &str) -> Option<TeamId> {
        self.set_names.keys().find_map(|&set| self.with_key(set, key))
    }

    /// The name that a team of a set goes by now, after any merge or rename.
    pub fn current_name(&self, set: TeamSetId, name: &Name) -> Name {
        self.with_key(set, &name.key()).map_or_else(|| name.clone(), |id| self.name(id))
    }

    /// Those of every set.
    pub fn iter(&self) -> impl Iterator<Item = (TeamId, &Name)> {
        self.teams.iter().map(|(&id, team)| (id, &team.name))
    }

    pub fn aliases(&self, team: TeamId) -> impl Iterator<Item = &Name> {
        self.aliases.iter().filter(move |(id, _)| *id == team).map(|(_, alias)| alias)
    }

    /// The team keeps its own name until [`Self::rename_all`] is called.
    pub(super) fn add(&mut self, id: TeamId, set: TeamSetId, name: Name, key: String) {
        let key = Arc::<str>::from(key);
        self.keys.entry(set).or_default().insert(key.clone(), id);
        self.ids.insert(name.clone(), id);
        self.teams.insert(id, Team { own_name: name.clone(), key, set, name });
    }

    /// A team's own name outranks another's alias.
    pub(super) fn add_alias(&mut self, id: TeamId, alias: Name, key: String) {
        self.keys.entry(self.set_of(id)).or_default().entry(key.into()).or_insert(id);
        self.aliases.push((id, alias));
    }

    /// Whether a new team of this name could be taken for one of another set.
    pub(super) fn would_clash(&self, name: &Name, key: &str) -> bool {
        self.ids.contains_key(name) || self.keys.values().any(|keys| keys.contains_key(key))
    }

    /// Has the teams of some sets shown by their own names, for a list whose rows tell namesakes
    /// apart in another way. Such a name is not fit for [`Self::id`].
    pub fn show_own_names(&mut self, sets: &[TeamSetId]) {
        for team in self.teams.values_mut().filter(|team| sets.contains(&team.set)) {
            team.name = team.own_name.clone();
        }
    }

    /// Gives every team the name that it goes by under the present focus.
    pub(super) fn rename_all(&mut self) {
        let home = self.home();
        if self.keys.keys().all(|&set| set == home) {
            return;
        }
        let mut sharing = HashMap::<&str, usize>::default();
        let is_among_several = self.is_among_several();
        let counts = |team: &Team| !is_among_several || self.focus.reaches(team.set);
        for team in self.teams.values().filter(|team| counts(team)) {
            *sharing.entry(&team.key).or_default() += 1;
        }
        // A namesake of West Germany would otherwise be counted with Germany.
        let is_plain = |team: &Team| {
            let seems_a_nation = || team.set != TeamSetId::MAIN && nations::has_kin(&team.own_name);
            team.set == home && !is_among_several
                || counts(team) && sharing[&*team.key] == 1 && !seems_a_nation()
        };
        let mut order: Vec<(bool, TeamId)> =
            self.teams.iter().map(|(&id, team)| (!is_plain(team), id)).collect();
        order.order();
        self.ids.clear();
        for (needs_its_set, id) in order {
            let mut name = if needs_its_set { self.full_name(id) } else { self.own_name(id) };
            while self.ids.contains_key(&name) {
                name = Name::known(format!("{name} ({id})"));
            }
            self.ids.insert(name.clone(), id);
            self.teams.entry(id).and_modify(|team| team.name = name);
        }
    }
}
