//! Where the names on a page lead.

use foldhash::HashMap;

use super::display_names::{DisplayNames, Teams};
use super::flags;
use crate::model::{MatchId, Name, PlayerId, Slug};

/// What a page can link to.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    /// A file by itself, or a preview of what is not stored yet.
    Nothing,
    /// A published site, with the files of each of its tournaments by slug.
    Files(&'a HashMap<String, FileNames>),
    /// A guest has no pages of players or competitions.
    SharedTournament,
    /// With the names by which links find the teams that are not in the main set.
    Everything(&'a HashMap<Name, Name>),
}

/// The files of a published tournament or festival.
#[derive(Default)]
pub struct FileNames {
    pub front: String,
    /// What the names of all its other files start with.
    pub prefix: String,
    /// The name of each one's page, without its ending.
    pub teams: HashMap<Name, String>,
    pub pitches: HashMap<Name, String>,
}

#[derive(Clone, Copy)]
pub struct Links<'a> {
    pub display_names: &'a DisplayNames,
    pub reach: Reach<'a>,
    /// The kind of the teams that come with no tournament.
    pub teams: Teams,
    /// The tournament of those teams, where they are of one.
    pub tournament: Option<&'a str>,
}

/// `path?name=value`, without the blank ones.
pub fn with_query(path: &str, pairs: &[(&str, &str)]) -> String {
    let filled: Vec<_> = pairs.iter().filter(|(_, value)| !value.is_empty()).collect();
    match serde_urlencoded::to_string(filled).unwrap_or_default().as_str() {
        "" => path.into(),
        query => format!("{path}?{query}"),
    }
}

fn path_of(folder: &str, slug: &str) -> String {
    let encoded = serde_urlencoded::to_string([("", slug)]).unwrap_or_default();
    format!("/{folder}/{}", encoded.trim_start_matches('='))
}

pub fn tournament_path(slug: &str) -> String {
    path_of("tournaments", slug)
}

pub fn festival_path(slug: &str) -> String {
    path_of("festivals", slug)
}

pub fn competition_path(key: &str) -> String {
    path_of("competitions", key)
}

impl Links<'_> {
    pub fn is_served(&self) -> bool {
        matches!(self.reach, Reach::SharedTournament | Reach::Everything(_))
    }

    pub fn reaches_everything(&self) -> bool {
        matches!(self.reach, Reach::Everything(_))
    }

    /// The same names, with nothing linked.
    pub fn unlinked(self) -> Self {
        Self { reach: Reach::Nothing, ..self }
    }

    /// For the teams of one tournament.
    pub fn within(self, tournament: &Slug) -> Self {
        match self.display_names.teams_of(tournament.as_str()) {
            Some((slug, teams)) => Self { teams, tournament: Some(slug), ..self },
            None => self,
        }
    }

    pub fn team_url(&self, team: &str) -> Option<String> {
        let team = Name::known(team);
        let known = self.tournament.and_then(|slug| self.display_names.teams_of(slug));
        let age_group = known.filter(|(_, teams)| teams.are_in_a_festival).map(|(slug, _)| slug);
        let (name, women) = match self.reach {
            Reach::Nothing => return None,
            Reach::Files(files) => {
                return Some(format!("{}.html", files.get(self.tournament?)?.teams.get(&team)?));
            }
            _ if age_group.is_some() => {
                return Some(with_query("/team", &[("name", &team), ("in", age_group?)]));
            }
            Reach::SharedTournament => (&team, false),
            Reach::Everything(full_names) => {
                (full_names.get(&team).unwrap_or(&team), self.teams.are_womens)
            }
        };
        Some(with_query("/team", &[("name", name), ("women", if women { "1" } else { "" })]))
    }

    pub fn flag(&self, team: &str) -> Option<String> {
        if self.teams.are_set_apart { None } else { flags::of(team) }
    }

    pub fn tournament_url(&self, slug: &str) -> Option<String> {
        match self.reach {
            Reach::Files(files) => Some(files.get(slug)?.front.clone()),
            _ => (self.is_served() && self.display_names.has(slug)).then(|| tournament_path(slug)),
        }
    }

    pub fn festival_url(&self, slug: &Slug) -> Option<String> {
        self.is_served().then(|| festival_path(slug.as_str()))
    }

    pub fn match_url(&self, id: MatchId) -> Option<String> {
        self.is_served().then(|| format!("/matches/{id}"))
    }

    pub fn player_url(&self, id: PlayerId) -> Option<String> {
        self.reaches_everything().then(|| format!("/reports/player?player=%23{id}"))
    }
}
