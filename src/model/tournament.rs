use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::competition::{Facts, PlayedBy, Regulations, Rulings};
use super::placeholder::is_to_be_decided;
use super::{
    Band, Carry, Clock, Date, Edition, EventKind, Halves, Match, Name, Qualification, Records,
    Shape, StageId, TeamSetId, Timing, TournamentId, Withdrawal,
};
use crate::error::{Error, Result};
use crate::limits::NAME_CHARS;
use crate::sorting::Sorting;
use crate::text::{prose, spelling};

/// A tournament's short name for commands and URLs, such as `wc-1950`. A trailing year, or
/// season, makes the rest the name of a competition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Slug(Name);

impl Slug {
    /// The nearest slug to any text: `Copa América 2021` gives `copa-america-2021`.
    pub fn from_title(title: &str) -> Result<Self> {
        let key = spelling::key(title).replace('\'', "");
        spelling::words(&key).collect::<Vec<_>>().join("-").parse()
    }

    pub fn world_cup(year: i32, women: bool) -> Self {
        Self(Name::known(format!("{}-{year}", if women { "wwc" } else { "wc" })))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn competition_and_year(&self) -> Option<(&str, i32)> {
        let digits = |text: &str, length| text.len() == length && text.parse::<u16>().is_ok();
        let (head, tail) = self.0.rsplit_once('-')?;
        let (head, year) = if digits(tail, 2) { head.rsplit_once('-')? } else { (head, tail) };
        Some((head, year.parse().ok().filter(|_| digits(year, 4))?))
    }

    pub fn competition(&self) -> Option<&str> {
        self.competition_and_year().map(|(competition, _)| competition)
    }

    pub fn year(&self) -> Option<i32> {
        self.competition_and_year().map(|(_, year)| year)
    }
}

impl FromStr for Slug {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let slug = text.trim().to_lowercase();
        let well_formed = slug.starts_with(char::is_alphanumeric)
            && slug.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
            && slug.chars().count() <= NAME_CHARS;
        if !well_formed {
            return Err(Error::new(format!("{} is not a tournament slug", prose::quoted(text)))
                .hint(format!(
                    "use letters, digits and hyphens, {NAME_CHARS} at most, as in summer-cup-2026"
                )));
        }
        Ok(Self(Name::known(slug)))
    }
}

impl fmt::Display for Slug {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

keywords! {
    Category, "category" { Men = "men" | "men_s" | "mens", Women = "women" | "women_s" | "womens" }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TournamentInfo {
    pub id: TournamentId,
    pub slug: Slug,
    pub name: Name,
    /// The set that its teams belong to.
    pub team_set: TeamSetId,
    pub imported: bool,
    /// Only some of its matches are stored.
    pub partial: bool,
    /// Which season of which competition it is, where that is known.
    pub edition: Option<Edition>,
    /// The bands of its first stage of tables, where they are not those of its edition.
    pub bands: Option<Vec<Band>>,
    /// The name of its official rule set, if that is not the usual one for it.
    pub rules: Option<Name>,
    /// For the first stage, where it is stated and not worked out from later ones.
    pub qualification: Option<Qualification>,
    /// What its later tables start from, where that is stated.
    pub carry: Option<Carry>,
    pub category: Option<Category>,
    /// How long its matches last without extra time, if that is not the usual.
    pub minutes: Option<u8>,
    pub timing: Timing,
    /// How many bookings bring a ban of one match.
    pub ban_after: Option<u8>,
    /// What is being kept for the matches typed into it.
    pub records: Records,
    /// The organiser's line for every page.
    pub notice: Option<Name>,
    /// Viewers see its fixtures and results, but nothing that ranks its teams.
    pub hides_tables: bool,
}

impl TournamentInfo {
    pub fn new(slug: Slug) -> Self {
        let edition = slug.reserved_for();
        let name = edition.as_ref().map_or_else(|| slug.0.clone(), Edition::name);
        let category = edition.as_ref().map(|edition| edition.competition.category);
        Self { slug, name, category, edition, ..Self::default() }
    }

    /// Its edition, unless its slug says as much.
    pub fn stated_edition(&self) -> Option<&Edition> {
        self.edition.as_ref().filter(|_| self.edition != self.slug.reserved_for())
    }

    pub fn regulations(&self) -> Option<&Regulations> {
        self.edition.as_ref()?.regulations()
    }

    pub fn facts(&self) -> &Facts {
        self.edition.as_ref().map_or(Facts::none(), Edition::facts)
    }

    /// `None` unless its competition is known.
    pub fn played_by(&self) -> Option<PlayedBy> {
        self.edition.as_ref().map(|edition| edition.competition.played_by)
    }

    pub fn is_of_nations(&self) -> bool {
        self.played_by() == Some(PlayedBy::Nations)
    }

    /// What `--competition` takes for it and for the other editions.
    pub fn competition_key(&self) -> Option<&str> {
        let known = self.edition.as_ref().map(|edition| &*edition.competition);
        let key =
            known.map(|competition| competition.own_stem.as_ref().unwrap_or(&competition.name));
        key.map(Slug::as_str).or(self.slug.competition())
    }

    /// What its editions are called, without the year.
    pub fn competition_name(&self) -> &str {
        if let Some(edition) = &self.edition {
            return &edition.competition.title;
        }
        let plain = self.name.trim_matches(|c: char| c.is_ascii_digit() || " -/_".contains(c));
        if plain.is_empty() { &self.name } else { plain }
    }

    pub fn is_womens(&self) -> bool {
        self.category == Some(Category::Women)
    }

    pub fn halves(&self) -> Halves {
        Halves::of(self.minutes)
    }

    /// Early records put an event of added time at minute 45 or 90, so a rule cannot tell
    /// whether such a minute was in it.
    pub fn doubt_added_time(&self, game: &mut Match) {
        let is_early = self.regulations().is_some_and(|era| !era.marks_added_time);
        for event in game.events.iter_mut().filter(|_| is_early && self.imported) {
            event.time = event.time.map(Clock::folded);
        }
    }

    /// `1950 World Cup (wc-1950)`.
    pub fn title(&self) -> String {
        if self.name == self.slug.0 {
            self.name.to_string()
        } else {
            format!("{} ({})", self.name, self.slug)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deduction {
    pub team: Name,
    pub points: u16,
    pub reason: Name,
    /// The written name of the stage whose table it comes off; if none, the team's first.
    pub stage: Option<Name>,
    /// That stage, once it is stored. The name then follows it.
    #[serde(skip)]
    pub stage_id: Option<StageId>,
    pub date: Option<Date>,
}

#[derive(Clone, Debug, Default)]
pub struct Tournament {
    pub info: TournamentInfo,
    pub shape: Shape,
    /// Those that count.
    pub matches: Vec<Match>,
    pub friendlies: Vec<Match>,
    /// The kinds of event that were left in the database, so that their absence means nothing.
    pub unread: Vec<EventKind>,
    pub deductions: Vec<Deduction>,
    /// Each drawing of lots, or ranking, best first.
    pub lots: Vec<Vec<Name>>,
    pub withdrawals: Vec<Withdrawal>,
    /// What the catalogue knows of its edition.
    pub rulings: Rulings,
}

impl Tournament {
    /// The bands of the tables of the stage in this position.
    pub fn bands(&self, stage: usize) -> &[Band] {
        let earlier = self.shape.stages[..stage].iter().filter(|stage| stage.as_groups().is_some());
        let bands = match (earlier.count(), &self.info.bands) {
            (0, Some(own)) => Some(own),
            (_, Some(own)) if own.is_empty() => None,
            (number, _) => self.info.regulations().and_then(|era| era.bands.get(number)),
        };
        bands.map_or(&[], Vec::as_slice)
    }

    /// The bands of every stage of tables, each with that stage's position.
    pub fn all_bands(&self) -> impl Iterator<Item = (usize, &Band)> {
        let stages = self.shape.stages.iter().enumerate();
        let with_tables = stages.filter(|(_, stage)| stage.as_groups().is_some());
        with_tables.flat_map(|(index, _)| self.bands(index).iter().map(move |band| (index, band)))
    }

    /// With the friendlies, which take a pitch and move fans as any other match does.
    pub fn all_matches(&self) -> impl Iterator<Item = &Match> + Clone {
        self.matches.iter().chain(&self.friendlies)
    }

    pub fn all_matches_mut(&mut self) -> impl Iterator<Item = &mut Match> {
        self.matches.iter_mut().chain(&mut self.friendlies)
    }

    /// Moves the matches that are marked as friendlies out of those that count.
    pub fn set_friendlies_apart(&mut self) {
        self.friendlies.extend(self.matches.extract_if(.., |game| game.is_friendly()));
    }

    /// In the order of the alphabet.
    pub fn teams(&self) -> Vec<Name> {
        let mut seen = foldhash::HashSet::default();
        let all = self.matches.iter().flat_map(Match::known_teams);
        let mut teams: Vec<Name> = all.filter(|&team| seen.insert(team)).cloned().collect();
        teams.order_by_cached_key(Name::key);
        teams
    }

    /// The labels, such as `TBD 2`, of the places that are kept for teams which are not known yet.
    pub fn open_places(&self) -> Vec<Name> {
        let labels = self.matches.iter().flat_map(|game| game.placeholders.both()).flatten();
        let mut open: Vec<Name> = labels.filter(|label| is_to_be_decided(label)).cloned().collect();
        open.order();
        open.dedup();
        open
    }

    /// In order of first use.
    pub fn pitches(&self) -> Vec<Name> {
        let mut seen = foldhash::HashSet::default();
        let used = self.all_matches().filter_map(|game| game.listing.pitch.clone());
        used.filter(|pitch| seen.insert(pitch.key())).collect()
    }

    pub fn withdrawal_of(&self, team: &Name) -> Option<&Withdrawal> {
        self.withdrawals.iter().find(|withdrawal| withdrawal.team == *team)
    }

    /// The places of the first stage that teams advance from, else those that were set for it.
    pub fn qualification(&self) -> Option<Qualification> {
        self.shape.stages.iter().find_map(|stage| stage.qualification()).or(self.info.qualification)
    }
}
