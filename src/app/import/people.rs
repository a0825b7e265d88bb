//! Turning a source's player names into stored players.
//!
//! A player with a source's identifier is that identifier. A bare name is the identified player
//! of that team and name who played nearest in time, if one did; else there is one player for
//! the team and name. The same choice is made again when identified players arrive later.

use std::collections::{BTreeMap, BTreeSet};

use chrono::Datelike;
use foldhash::HashMap;

use crate::app::App;
use crate::app::names::player_names::merge_suggestion;
use crate::error::Result;
use crate::model::{
    Clock, Event, Match, Name, Player, PlayerId, Position, TeamId, TeamSetId, TournamentId,
};
use crate::sorting::Sorting;
use crate::store::players::{self, PlayerRecord, SquadPlace};
use crate::store::teams::Teams;
use crate::store::tournaments::{self, Which};
use crate::text::spelling::has_words;

/// How far from a World Cup of theirs a player may still have been scoring.
const CAREER_YEARS: i32 = 12;
const MOST_SUGGESTIONS: usize = 5;

#[derive(Default)]
pub struct People {
    /// The set of the tournament that is being imported, in which identifiers are looked up.
    pub set: TeamSetId,
    records: BTreeMap<PlayerId, PlayerRecord>,
    by_name: HashMap<(TeamId, String), Vec<PlayerId>>,
    by_source: HashMap<(TeamSetId, Name), PlayerId>,
    places: HashMap<(PlayerId, TournamentId), SquadPlace>,
    /// The highest id before this import, the highest written since, and the highest given out.
    last_before: PlayerId,
    last_written: PlayerId,
    last: PlayerId,
    changed: BTreeSet<PlayerId>,
    new_places: Vec<SquadPlace>,
    new_aliases: Vec<(PlayerId, (TeamId, String))>,
    /// Players whom an identifier from an export has been taken to mean.
    adopted: Vec<PlayerId>,
    identities_moved: bool,
    /// New names from files that people write, which may be short for a stored player's.
    handwritten: Vec<PlayerId>,
}

impl People {
    pub fn load(app: &mut App) -> Result<Self> {
        let last = players::last_id(&mut app.db)?;
        let mut people = Self { last_before: last, last_written: last, last, ..Self::default() };
        for record in players::list(&mut app.db, None)? {
            people.remember(app.teams.set_of(record.team), record);
        }
        people.set = app.teams.home();
        for place in players::squad_places(&mut app.db, None)? {
            people.places.insert((place.player, place.tournament), place);
            if let Some(record) =
                people.records.get(&place.player).filter(|record| record.team != place.team)
            {
                people.index(place.team, record.key.clone(), place.player);
            }
        }
        for alias in players::aliases(&mut app.db)? {
            people.index(alias.team, alias.key, alias.player);
            let set = app.teams.set_of(alias.team);
            people
                .by_source
                .extend(alias.source_id.map(|source_id| ((set, source_id), alias.player)));
        }
        Ok(people)
    }

    fn index(&mut self, team: TeamId, key: String, player: PlayerId) {
        let namesakes = self.by_name.entry((team, key)).or_default();
        if !namesakes.contains(&player) {
            namesakes.push(player);
        }
    }

    fn remember(&mut self, set: TeamSetId, record: PlayerRecord) {
        self.index(record.team, record.key.clone(), record.id);
        self.by_source
            .extend(record.source_id.clone().map(|source_id| ((set, source_id), record.id)));
        self.records.insert(record.id, record);
    }

    fn with_name(&self, name: &(TeamId, String), year: Option<i32>) -> Option<PlayerId> {
        let namesakes = self.by_name.get(name)?;
        let distance = |record: &PlayerRecord| match (record.first_year.zip(record.last_year), year)
        {
            _ if record.typed => 0,
            (Some((first, last)), Some(year)) => (first - year).max(year - last).max(0),
            _ => 0,
        };
        let candidates = namesakes.iter().filter_map(|id| self.records.get(id));
        let fitting = candidates.filter(|record| distance(record) <= CAREER_YEARS);
        let best = fitting.min_by_key(|record| {
            (record.source_id.is_none(), distance(record), &record.source_id, record.id)
        });
        best.map(|record| record.id)
    }

    /// An export gives an identifier such as `cup:sam:2` to a player who has none, where name and
    /// team would not do. Back in the database that it came from, that is the typed player.
    fn adopt(&mut self, source_id: &Name, name: &(TeamId, String)) -> Option<PlayerId> {
        let (rest, number) = source_id.rsplit_once(':')?;
        let number: usize =
            number.parse().ok().filter(|_| rest.ends_with(&format!(":{}", name.1)))?;
        let is_free = |id: &PlayerId| {
            *id <= self.last_before
                && self.records.get(id).is_some_and(|record| record.source_id.is_none())
        };
        let mut namesakes: Vec<PlayerId> =
            self.by_name.get(name)?.iter().copied().filter(is_free).collect();
        namesakes.order();
        let id = *namesakes.get(number.checked_sub(1)?).or(namesakes.last())?;
        if self.adopted.contains(&id) {
            return None;
        }
        self.adopted.push(id);
        self.by_source.insert((self.set, source_id.clone()), id);
        Some(id)
    }

    /// Where another source gives the goal of an identified player to a longer form of their
    /// name, that name is theirs in its other matches too. Both have the same team at home.
    pub fn learn_names(&mut self, teams: &Teams, merged: &Match, other: &Match) -> Result<()> {
        for goal in merged.events.iter().filter(|event| event.is_goal()) {
            let Some(player) = goal.player.as_ref().filter(|player| player.source_id.is_some())
            else {
                continue;
            };
            let minute = |event: &Event| event.time.map(Clock::minute);
            let is_same = |event: &&Event| {
                event.player_side() == goal.player_side()
                    && minute(event).zip(minute(goal)).is_some_and(|(a, b)| a.abs_diff(b) <= 1)
            };
            let bare = other
                .goals(goal.side)
                .filter(is_same)
                .filter_map(|event| event.player.as_ref())
                .filter(|other| other.source_id.is_none());
            let short = player.name.key();
            for long in bare
                .map(|other| other.name.key())
                .filter(|long| *long != short && has_words(long, &short))
            {
                let name = (teams.id(&merged.teams[goal.player_side()])?, long);
                let mut known = self
                    .by_name
                    .get(&name)
                    .into_iter()
                    .flatten()
                    .filter_map(|id| self.records.get(id));
                if !known.any(|record| record.source_id.is_some() || record.typed) {
                    self.index(name.0, name.1.clone(), player.id);
                    self.new_aliases.push((player.id, name));
                    self.identities_moved = true;
                }
            }
        }
        Ok(())
    }

    /// The stored player, who is created if need be.
    pub fn resolve(
        &mut self,
        player: &Player,
        team: TeamId,
        year: Option<i32>,
        handwritten: bool,
    ) -> &PlayerRecord {
        let name = (team, player.name.key());
        let known = match &player.source_id {
            Some(source_id) => self
                .by_source
                .get(&(self.set, source_id.clone()))
                .copied()
                .or_else(|| self.adopt(source_id, &name)),
            None => self.with_name(&name, year),
        };
        let id = known.unwrap_or_else(|| {
            self.last.0 += 1;
            let (id, source_id) = (self.last, player.source_id.clone());
            self.handwritten.extend((handwritten && source_id.is_none()).then_some(id));
            self.remember(
                self.set,
                PlayerRecord {
                    id,
                    source_id,
                    name: player.name.clone(),
                    key: name.1.clone(),
                    team,
                    ..PlayerRecord::default()
                },
            );
            id
        });
        if player.source_id.is_some() {
            self.sighted(id, player, team, year);
            self.index(team, name.1, id);
        } else if known.is_some() {
            self.respell(id, &player.name, &name.1);
        }
        &self.records[&id]
    }

    /// The one goalkeeper of a squad whose whole name is within a longer one.
    pub fn keeper_within(
        &self,
        long: &Name,
        tournament: TournamentId,
        team: TeamId,
    ) -> Option<Player> {
        let long = long.key();
        let keepers = self.places.values().filter(|place| {
            (place.tournament, place.team, place.position)
                == (tournament, team, Some(Position::Goalkeeper))
        });
        let records = keepers.filter_map(|place| self.records.get(&place.player));
        let mut fitting = records.filter(|record| has_words(&long, &record.key));
        fitting.next().filter(|_| fitting.next().is_none()).map(PlayerRecord::player)
    }

    /// Of two spellings of a bare name the more accented stands, whichever came first.
    fn respell(&mut self, id: PlayerId, name: &Name, key: &str) {
        let accents = |name: &Name| name.chars().filter(|letter| !letter.is_ascii()).count();
        if let Some(record) = self.records.get_mut(&id)
            && record.source_id.is_none()
            && !record.typed
            && record.key == key
            && accents(name) > accents(&record.name)
        {
            record.name = name.clone();
            self.changed.extend((id <= self.last_written).then_some(id));
        }
    }

    /// Widens an identified player's years, and keeps their latest team and spelling.
    fn sighted(&mut self, id: PlayerId, player: &Player, team: TeamId, year: Option<i32>) {
        let Some(record) =
            self.records.get_mut(&id).filter(|record| record.source_id == player.source_id)
        else {
            return;
        };
        let before = (record.first_year, record.last_year, record.name.clone());
        if year >= record.last_year {
            (record.last_year, record.team) = (year, team);
        }
        record.first_year = record.first_year.into_iter().chain(year).min();
        if !record.typed && !player.is_stored() && record.name != player.name {
            (record.name, record.key) = (player.name.clone(), player.name.key());
        }
        if before != (record.first_year, record.last_year, record.name.clone()) {
            self.changed.extend((id <= self.last_written).then_some(id));
            self.identities_moved = true;
        }
    }

    pub fn add_to_squad(&mut self, place: SquadPlace) {
        if self.places.insert((place.player, place.tournament), place) != Some(place) {
            self.new_places.push(place);
        }
    }

    pub fn flush(&mut self, app: &mut App) -> Result<()> {
        let new: Vec<PlayerRecord> = self
            .records
            .range(PlayerId(self.last_written.0 + 1)..)
            .map(|(_, record)| record.clone())
            .collect();
        players::insert_all(&mut app.db, &new)?;
        self.last_written = self.last;
        for id in std::mem::take(&mut self.changed) {
            players::update(&mut app.db, &self.records[&id])?;
        }
        for (player, (team, key)) in std::mem::take(&mut self.new_aliases) {
            players::add_alias(
                &mut app.db,
                player,
                &PlayerRecord { team, key, ..PlayerRecord::default() },
            )?;
        }
        // Two squad members may share a name, and then one place; the later of them stands.
        self.new_places
            .retain(|place| self.places.get(&(place.player, place.tournament)) == Some(place));
        players::save_squad_places(&mut app.db, &std::mem::take(&mut self.new_places))
    }

    /// Hands bare names over to identified players, then clears away the names left unused.
    pub fn finish(self, app: &mut App, replaced_something: bool) -> Result<()> {
        let handed_over = self.identities_moved && self.hand_over(app)?;
        if handed_over || replaced_something {
            players::sweep(&mut app.db)?;
        }
        self.suggest_merges(app)
    }

    fn hand_over(&self, app: &mut App) -> Result<bool> {
        let is_identified =
            |id: &PlayerId| self.records.get(id).is_some_and(|record| record.source_id.is_some());
        let name_of = |id: PlayerId| (self.records[&id].team, self.records[&id].key.clone());
        let bare = self
            .records
            .values()
            .filter(|record| record.source_id.is_none() && !record.typed)
            .map(|record| record.id);
        let bare: Vec<PlayerId> =
            bare.filter(|&id| self.by_name[&name_of(id)].iter().any(is_identified)).collect();
        let successor = |id, year| self.with_name(&name_of(id), year).filter(is_identified);

        let events = players::imported_events(&mut app.db, &bare)?.into_iter();
        let moves: Vec<_> = events
            .filter_map(|(event, id, date)| {
                Some((event, successor(id, date.map(|date| date.year()))?))
            })
            .collect();
        players::reassign_events(&mut app.db, &moves)?;
        let all = tournaments::list(&mut app.db, Which::All)?;
        let years: HashMap<_, _> = all.iter().map(|info| (info.id, info.slug.year())).collect();
        for &place in self.places.values().filter(|place| bare.binary_search(&place.player).is_ok())
        {
            if let Some(successor) =
                successor(place.player, years.get(&place.tournament).copied().flatten())
            {
                players::reassign_squad_place(&mut app.db, place, successor)?;
            }
        }
        Ok(!bare.is_empty())
    }

    fn suggest_merges(&self, app: &mut App) -> Result<()> {
        let is_new = |record: &PlayerRecord| record.id > self.last_before;
        let typed =
            self.records.values().filter(|record| record.typed && record.source_id.is_none());
        let mut pairs = Vec::new();
        for short in typed.chain(self.handwritten.iter().map(|id| &self.records[id])).take(500) {
            let looks_alike = |full: &&PlayerRecord| {
                full.team == short.team
                    && is_new(full) != is_new(short)
                    && (has_words(&full.key, &short.key) || has_words(&short.key, &full.key))
            };
            pairs.extend(self.records.values().rev().find(looks_alike).map(|full| (short, full)));
        }
        for (short, full) in pairs.into_iter().take(MOST_SUGGESTIONS) {
            if players::with_ids(&mut app.db, &[short.id, full.id])?.len() == 2 {
                app.notices.push(merge_suggestion(short, full));
            }
        }
        Ok(())
    }
}
