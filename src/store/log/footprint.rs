//! Which rows a change touched, and from that, which changes rest on which.
//!
//! A footprint is stored as JSON, so it is a database format: add fields with `#[serde(default)]`,
//! and rename none.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ids::Ids;
use crate::model::{EventId, MatchId, TeamId};

/// What a change did to one table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    #[serde(skip_serializing_if = "Ids::is_empty")]
    pub added: Ids,
    #[serde(skip_serializing_if = "Ids::is_empty")]
    pub removed: Ids,
    /// By column.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub altered: BTreeMap<String, Ids>,
    /// The older rows that changed rows refer to, by the table of those changed rows.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub used_by: BTreeMap<String, Ids>,
    /// The order of the values in its copied rows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
}

impl Trace {
    pub fn has_changes(&self) -> bool {
        !(self.added.is_empty() && self.removed.is_empty() && self.altered.is_empty())
    }

    /// The rows that it changed or referred to.
    pub fn involved(&self) -> Ids {
        let all = [&self.added, &self.removed].into_iter();
        union(all.chain(self.altered.values()).chain(self.used_by.values()))
    }

    pub fn used(&self) -> Ids {
        union(self.used_by.values())
    }

    fn altered_in(&self, is_wanted: impl Fn(&str) -> bool) -> Ids {
        union(self.altered.iter().filter(|(column, _)| is_wanted(column)).map(|(_, ids)| ids))
    }

    fn used_by(&self, table: &str) -> &Ids {
        self.used_by.get(table).unwrap_or(&NO_TRACE.added)
    }

    fn alters_the_same_as(&self, other: &Self) -> bool {
        let is_shared =
            |(column, ids): (_, &Ids)| other.altered.get(column).is_some_and(|own| ids.meets(own));
        self.altered.iter().any(is_shared)
    }
}

fn union<'a>(all: impl Iterator<Item = &'a Ids>) -> Ids {
    let mut sum = Ids::default();
    all.for_each(|ids| sum.add(ids));
    sum
}

static NO_TRACE: Trace = Trace {
    added: Ids::NONE,
    removed: Ids::NONE,
    altered: BTreeMap::new(),
    used_by: BTreeMap::new(),
    columns: Vec::new(),
};

/// The sides of a match that can change without regard to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facet {
    Teams,
    Timing,
    /// Its status, its result and its events.
    Play,
    Other,
}

fn facet(column: &str) -> Facet {
    match column {
        "home_id" | "away_id" => Facet::Teams,
        "date" | "kick_off" | "utc_offset" | "pitch" | "planned" => Facet::Timing,
        "status"
        | "home_goals"
        | "away_goals"
        | "extra_time"
        | "home_goals_at_90"
        | "away_goals_at_90"
        | "shootout_winner"
        | "home_kicks"
        | "away_kicks"
        | "decided_for"
        | "home_goals_at_half_time"
        | "away_goals_at_half_time"
        | "forfeit_by"
        | "set_aside" => Facet::Play,
        _ => Facet::Other,
    }
}

/// These keep teams by name, inside JSON.
const TABLES_OF_CLAIMS: [&str; 3] = ["claims", "baselines", "removed_matches"];

/// By table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Footprint(BTreeMap<String, Trace>);

impl Footprint {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn trace(&self, table: &str) -> &Trace {
        self.0.get(table).unwrap_or(&NO_TRACE)
    }

    pub(super) fn add_trace(&mut self, table: &str, other: &Trace) {
        let own = self.0.entry(table.into()).or_default();
        own.added.add(&other.added);
        own.removed.add(&other.removed);
        own.columns.clone_from(&other.columns);
        for (column, ids) in &other.altered {
            own.altered.entry(column.clone()).or_default().add(ids);
        }
        other.used_by.iter().for_each(|(user, ids)| self.add_use(table, user, ids));
    }

    pub(super) fn add_use(&mut self, table: &str, user: &str, ids: &Ids) {
        if !ids.is_empty() {
            self.0
                .entry(table.into())
                .or_default()
                .used_by
                .entry(user.into())
                .or_default()
                .add(ids);
        }
    }

    /// Makes this the footprint of both changes together.
    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(table, trace)| self.add_trace(table, trace));
    }

    fn matches_changed_in(&self, wanted: Facet) -> Ids {
        let matches = self.trace("matches");
        let mut ids = matches.altered_in(|column| facet(column) == wanted);
        if wanted == Facet::Play {
            ids.add(matches.used_by("events"));
        }
        ids
    }

    pub fn changes_match(&self, game: MatchId, facet: Facet) -> bool {
        self.matches_changed_in(facet).contains(game.0)
    }

    /// The matches whose status, score or shoot-out it changed.
    pub fn results_changed(&self) -> Vec<MatchId> {
        let ids = self.trace("matches").altered_in(|column| facet(column) == Facet::Play);
        ids.iter().map(MatchId).collect()
    }

    /// Whether it added or removed an event of a match, and the match's score followed.
    pub fn scores_in(&self, game: MatchId) -> bool {
        let matches = self.trace("matches");
        matches.used_by("events").contains(game.0)
            && matches.altered_in(|column| column.ends_with("_goals")).contains(game.0)
    }

    pub fn changes_event(&self, event: EventId) -> bool {
        self.trace("events").involved().contains(event.0)
    }

    /// The tournaments in which it changed rows of a table.
    fn tournaments_of(&self, table: &str) -> &Ids {
        self.trace("tournaments").used_by(table)
    }

    /// Whether both changed rows of a table that are of one tournament and, if they name teams, of one team.
    fn concerns_the_same_as(&self, other: &Self, table: &str) -> bool {
        let [own, theirs] = [self, other].map(|footprint| {
            let teams = footprint.trace("teams");
            union([teams.used_by(table), &teams.added].into_iter())
        });
        self.tournaments_of(table).meets(other.tournaments_of(table))
            && (own.meets(&theirs) || own.is_empty() && theirs.is_empty())
    }

    /// The teams whose names it changed.
    pub fn renamed_teams(&self) -> Vec<TeamId> {
        self.trace("teams").altered_in(|column| column == "name").iter().map(TeamId).collect()
    }

    /// Whether someone who had not seen the other change might have meant something else by this.
    pub fn overlaps(&self, other: &Self) -> bool {
        let in_table = |(table, own): (&String, &Trace)| {
            let theirs = other.trace(table);
            let both_add = !own.added.is_empty() && !theirs.added.is_empty();
            own.alters_the_same_as(theirs) || both_add && self.concerns_the_same_as(other, table)
        };
        let mut changed = self.matches_changed_in(Facet::Play);
        changed.add(&self.trace("matches").removed);
        self.0.iter().any(in_table)
            || [Facet::Play, Facet::Teams]
                .iter()
                .any(|&one| changed.meets(&other.matches_changed_in(one)))
    }

    /// Whether undoing an older change would take something from under this one.
    pub fn rests_on(&self, older: &Self) -> bool {
        older.0.keys().any(|table| self.rests_on_rows_of(older, table))
            || self.was_played_on(older)
            || self.rests_on_settings_of(older)
    }

    fn rests_on_rows_of(&self, older: &Self, table: &str) -> bool {
        let (old, new) = (older.trace(table), self.trace(table));
        // A match or a withdrawal that was removed may since have been entered again.
        let may_be_replaced = !old.removed.is_empty()
            && !new.added.is_empty()
            && self.concerns_the_same_as(older, table);
        // A match that merely joined a stage or a group is given a new one if that goes.
        let needed = if matches!(table, "stages" | "sections") {
            new.altered_in(|_| true)
        } else {
            new.involved()
        };
        old.added.meets(&needed)
            || old.involved().meets(&new.removed)
            || old.removed.meets(&new.added)
            || old.alters_the_same_as(new)
            || may_be_replaced
    }

    /// Play in a match rests on its teams, its time and the play before it.
    fn was_played_on(&self, older: &Self) -> bool {
        let played = self.matches_changed_in(Facet::Play);
        [Facet::Teams, Facet::Timing, Facet::Play]
            .iter()
            .any(|&one| older.matches_changed_in(one).meets(&played))
    }

    /// What no foreign key shows: slots name stages, claims name teams, and events suit the settings.
    fn rests_on_settings_of(&self, older: &Self) -> bool {
        let renames_teams = older.trace("teams").altered.contains_key("name");
        let has_claims = TABLES_OF_CLAIMS.iter().any(|table| !self.trace(table).added.is_empty());
        let settings = older.trace("tournaments");
        let kept_events = older.trace("matches").altered_in(|column| column.ends_with("_recorded"));
        older.tournaments_of("stages").meets(self.tournaments_of("stages"))
            || renames_teams && has_claims
            || settings
                .altered_in(|column| matches!(column, "team_set_id" | "minutes"))
                .meets(&self.trace("tournaments").involved())
            || kept_events.meets(self.trace("matches").used_by("events"))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn altering(game: i64, column: &str) -> Footprint {
        serde_json::from_value(json!({"matches": {"altered": {column: [[game, game]]}}})).unwrap()
    }

    #[test]
    fn two_semi_finals_fill_one_final_without_resting_on_each_other() {
        assert!(!altering(3, "away_id").rests_on(&altering(3, "home_id")));
        assert!(altering(3, "status").rests_on(&altering(3, "home_id")));
    }

    #[test]
    fn a_result_rests_on_its_own_kick_off_but_a_new_time_rests_on_no_result() {
        assert!(altering(1, "home_goals").rests_on(&altering(1, "kick_off")));
        assert!(!altering(2, "home_goals").rests_on(&altering(1, "kick_off")));
        assert!(!altering(1, "kick_off").rests_on(&altering(1, "home_goals")));
    }

    #[test]
    fn a_delay_does_not_make_a_result_stale_but_other_teams_do() {
        assert!(!altering(1, "home_goals").overlaps(&altering(1, "kick_off")));
        assert!(altering(1, "home_goals").overlaps(&altering(1, "away_id")));
        assert!(altering(1, "kick_off").overlaps(&altering(1, "kick_off")));
    }
}
