//! What a reader's page calls the things that a terminal knows by a slug, a key or an id.

use std::fmt::Display;

use foldhash::HashMap;

use crate::model::competition::catalogue;
use crate::model::{Match, Name, Slug, TeamSetId, TournamentInfo};
use crate::rules::builtin;
use crate::text::prose::{capitalised, first_few};

/// Whoever words a sentence asks it what to call each thing. The default is a terminal's, where
/// a slug is what the user types next.
#[derive(Clone, Debug, Default)]
pub struct DisplayNames(Option<HashMap<String, (Name, Teams)>>);

/// What kind of teams play in a tournament, which decides their links and their flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct Teams {
    pub are_womens: bool,
    /// They are outside the main set, so a team that is called Brazil is not the nation.
    pub are_set_apart: bool,
    /// They may have namesakes in the other age groups, so a link to one names its tournament.
    pub are_in_a_festival: bool,
}

impl Teams {
    pub fn of(tournaments: &[TournamentInfo]) -> Self {
        let all = |is_so: fn(&TournamentInfo) -> bool| {
            !tournaments.is_empty() && tournaments.iter().all(is_so)
        };
        Self {
            are_womens: all(TournamentInfo::is_womens),
            are_set_apart: all(|info| info.team_set != TeamSetId::MAIN),
            are_in_a_festival: false,
        }
    }
}

/// `Long range double`, `FIFA 1958`. A stored set goes by the name that it was given.
pub fn rule_set_title(name: &str) -> String {
    match (builtin::named(name), name.strip_prefix("fifa-")) {
        (None, _) => era_title(name).unwrap_or_else(|| name.into()),
        (Some(_), Some(year)) => format!("FIFA {year}"),
        (Some(_), None) => capitalised(&name.replace('-', " ")),
    }
}

/// `La Liga 1995`, for the rules that a competition had from that year on.
fn era_title(name: &str) -> Option<String> {
    let (key, year) = catalogue::rule_set(name)?.name.rsplit_once('-')?;
    Some(format!("{} {year}", catalogue::named(key)?.title))
}

impl DisplayNames {
    pub const TERMINAL: &Self = &Self(None);

    pub fn for_readers(tournaments: impl IntoIterator<Item = (Slug, Name, Teams)>) -> Self {
        let entry = |(slug, name, teams): (Slug, _, _)| (slug.to_string(), (name, teams));
        Self(Some(tournaments.into_iter().map(entry).collect()))
    }

    pub fn is_for_readers(&self) -> bool {
        self.0.is_some()
    }

    fn entry(&self, slug: &str) -> Option<&(Name, Teams)> {
        self.0.as_ref()?.get(slug)
    }

    pub fn has(&self, slug: &str) -> bool {
        self.entry(slug).is_some()
    }

    /// With the slug, borrowed for as long as these names last.
    pub fn teams_of(&self, slug: &str) -> Option<(&str, Teams)> {
        let (slug, (_, teams)) = self.0.as_ref()?.get_key_value(slug)?;
        Some((slug, *teams))
    }

    pub fn name(&self, slug: impl Display) -> String {
        let slug = slug.to_string();
        self.entry(&slug).map_or(slug, |(name, _)| name.to_string())
    }

    /// The first three of some tournaments.
    pub fn names(&self, slugs: impl IntoIterator<Item = impl Display>) -> String {
        first_few(slugs.into_iter().map(|slug| self.name(slug)), 3)
    }

    /// `1950 World Cup (wc-1950)`, or the name alone.
    pub fn title(&self, info: &TournamentInfo) -> String {
        if self.is_for_readers() { info.name.to_string() } else { info.title() }
    }

    pub fn rule_set(&self, name: &str) -> String {
        if self.is_for_readers() { format!("“{}”", rule_set_title(name)) } else { name.into() }
    }

    /// `Lions 2-1 Bears (match 7)`, or the teams alone.
    pub fn game(&self, game: &Match) -> String {
        match self.is_for_readers() {
            true => game.scoreline(),
            false => format!("{} (match {})", game.scoreline(), game.id),
        }
    }
}
