//! What is known of a competition beyond its matches: its eras, and the facts of single editions.

pub mod catalogue;
mod facts;
mod read;

use std::collections::BTreeMap;
use std::sync::Arc;

use chrono::Datelike;

pub use self::facts::{AwardedMatch, Facts, Rulings, TeamNames};
use super::placeholder::Placeholder;
use super::thirds::ThirdsTableName;
use super::{Band, Category, Date, Name, Season, Slug, nations};
use crate::text::spelling::{key, words};

/// So many of a club competition's regular teams show that a file of its name is really of it.
const REGULARS_NEEDED: usize = 2;

/// The qualifying rounds of the Champions League start in June.
const FIRST_MONTH_OF_SEASON: u32 = 6;

keywords! {
    PlayedBy, "kind of team" { Nations = "nations", Clubs = "clubs" }
}

#[derive(Debug)]
pub struct Competition {
    /// What `--as` and `--competition` call it.
    pub name: Slug,
    pub title: Name,
    /// How an edition is named, with `{title}` and `{season}`.
    edition_name: Name,
    pub other_names: Vec<Name>,
    /// What its files are called, such as `es-1` for `es.1.csv`.
    pub stems: Vec<Slug>,
    /// Every tournament whose slug is this and a year is an edition, wherever it comes from.
    pub own_stem: Option<Slug>,
    pub played_by: PlayedBy,
    pub category: Category,
    /// Its seasons run from one year into the next.
    pub spans_new_year: bool,
    /// Clubs that are in most editions. Many countries have a Premier League, and these tell which.
    regulars: Vec<TeamNames>,
    /// What follows `tracker import` to download it.
    pub download: Option<Name>,
    /// Oldest first.
    pub eras: Vec<Era>,
    /// Each with the regulations of its era, as far as it does not have its own.
    pub editions: BTreeMap<Season, (Option<Regulations>, Facts)>,
    /// The text of its file, if that is a user's own.
    pub own_text: Option<String>,
}

#[derive(Debug)]
pub struct Era {
    /// The year in which its first edition started.
    pub from: i32,
    pub regulations: Regulations,
}

#[derive(Clone, Debug)]
pub struct Regulations {
    /// What the competition was called.
    pub title: Name,
    pub rules: EraRules,
    /// Those of its first stage of tables, and those of its second.
    pub bands: [Vec<Band>; 2],
    /// How often every two teams meet, where it is a league.
    pub meetings: Option<usize>,
    pub thirds: Option<ThirdsTableName>,
    /// The last two matches of each group kick off at the same moment.
    pub last_matches_together: bool,
    /// The records tell a goal in added time from one in the last minute of a half.
    pub marks_added_time: bool,
    /// The first goal of extra time ended a match. The recorded scores already show that, so this is
    /// no part of the rule set: it only matters once a goal is added or taken away.
    pub golden_goal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EraRules {
    pub name: Name,
    /// A rule file, unless the name is that of a rule set.
    pub text: Option<Arc<str>>,
}

/// One season of a competition.
#[derive(Clone, Debug)]
pub struct Edition {
    pub competition: Arc<Competition>,
    pub season: Season,
}

/// The words of a name without its season: `premier-league` for `2024/25 Premier League`.
fn without_season(name: &str) -> String {
    let is_of_season = |word: &&str| word.len() > 1 && word.bytes().all(|c| c.is_ascii_digit());
    let key = key(name).replace('\'', "");
    words(&key).filter(|word| !is_of_season(word)).collect::<Vec<_>>().join("-")
}

impl Competition {
    fn names(&self) -> impl Iterator<Item = &str> {
        let others = self.other_names.iter().map(Name::as_str);
        [self.name.as_str(), &self.title].into_iter().chain(others)
    }

    /// By its name, its title, or one of its other names.
    pub fn is_called(&self, name: &str) -> bool {
        let wanted = without_season(name);
        self.names().any(|own| without_season(own) == wanted)
    }

    /// Whether these could be the teams of an edition.
    fn may_have(&self, teams: &[&Name]) -> bool {
        // A schedule that is published before the draw has "A1" and "Winner Group B" for teams.
        let is_slot = |team: &&Name| Placeholder::read(team, &|_| true).is_some();
        let named: Vec<&Name> = teams.iter().copied().filter(|team| !is_slot(team)).collect();
        let regulars = self.regulars.iter().filter(|club| club.any_among(&named)).count();
        let is_for_nations = self.played_by == PlayedBy::Nations;
        (is_for_nations == nations::are_nations(named.iter().copied())
            || named.is_empty() && !teams.is_empty())
            && regulars >= REGULARS_NEEDED.min(self.regulars.len())
    }

    fn era_of(&self, season: &Season) -> Option<&Era> {
        self.eras.iter().rfind(|era| era.from <= season.year())
    }

    /// The rule sets that its eras and editions define.
    pub fn rule_sets(&self) -> impl Iterator<Item = &EraRules> {
        let of_editions =
            self.editions.values().filter_map(|(regulations, _)| regulations.as_ref());
        let all = self.eras.iter().map(|era| &era.regulations).chain(of_editions);
        all.map(|regulations| &regulations.rules)
    }
}

impl Edition {
    pub fn new(competition: Arc<Competition>, season: Season) -> Self {
        Self { competition, season }
    }

    /// The edition that a name gives, or else the day of its first match.
    pub fn find(
        competition: Arc<Competition>,
        named: Option<Season>,
        first_day: Option<Date>,
    ) -> Option<Self> {
        if !competition.spans_new_year {
            let season = named.or_else(|| Some(Season::of_year(first_day?.year())))?;
            return Some(Self::new(competition, season));
        }
        // One year in a name may be the season's first or its last, so the dates come before it.
        let by_date =
            first_day.map(|day| day.year() - i32::from(day.month() < FIRST_MONTH_OF_SEASON));
        let year = match named {
            Some(both) if both != Season::of_year(both.year()) => both.year(),
            one => by_date.or(one.map(|one| one.year()))?,
        };
        Some(Self::new(competition, Season::starting_in(year)))
    }

    /// `None` before the competition's first era.
    pub fn regulations(&self) -> Option<&Regulations> {
        match self.competition.editions.get(&self.season) {
            Some((regulations, _)) => regulations.as_ref(),
            None => self.competition.era_of(&self.season).map(|era| &era.regulations),
        }
    }

    pub fn facts(&self) -> &Facts {
        self.competition.editions.get(&self.season).map_or(Facts::none(), |(_, facts)| facts)
    }

    /// `La Liga 2006-07`.
    pub fn name(&self) -> Name {
        let Competition { edition_name, title, .. } = &*self.competition;
        let title = self.regulations().map_or(title, |regulations| &regulations.title);
        let usual =
            edition_name.replace("{season}", self.season.as_str()).replace("{title}", title);
        self.facts().name.clone().unwrap_or_else(|| Name::known(usual))
    }
}

impl PartialEq for Edition {
    fn eq(&self, other: &Self) -> bool {
        let (one, other_one) = (&self.competition, &other.competition);
        (&one.name, &one.own_text, &self.season)
            == (&other_one.name, &other_one.own_text, &other.season)
    }
}
