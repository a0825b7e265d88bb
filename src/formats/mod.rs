//! One reader for each file format, all yielding the same model.

pub mod columns;
pub mod copies;
pub mod dates;
mod declared_stage;
pub mod detect;
pub mod export;
pub mod fan_list;
pub mod file;
mod finals;
mod fjelstul;
mod folder;
mod football_txt;
pub mod goals_table;
mod groups;
mod international;
#[cfg(test)]
mod mangled;
pub mod match_file;
mod ods_merges;
mod openfootball;
mod remark;
mod results_table;
pub mod rounds;
pub mod samples;
mod score_cell;
mod seasons;
mod sheet;
pub mod spans;
pub mod squad_list;
mod stage_list;
pub mod statsbomb;
pub mod supposition;
mod table;
pub mod team_list;
mod tournament_parts;
mod workbook;

use std::sync::Arc;

use crate::error::Place;
use crate::model::competition::{Competition, catalogue};
use crate::model::{
    Band, Carry, Category, Deduction, Edition, Match, MatchId, Name, Player, Position, Publisher,
    Qualification, Season, Shape, Slug, Timing, Withdrawal, keywords,
};
use crate::notice::{Notices, Reading};

/// A regular expression that is compiled when it is first used.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($text).expect("the tests use every pattern")
        });
        &*PATTERN
    }};
}
use pattern;

keywords! {
    /// In order of precedence: where two sources disagree, the earlier is believed.
    Format, "format" {
        Fjelstul = "fjelstul",
        MatchFile = "match_file",
        Samples = "samples",
        Openfootball = "openfootball",
        FootballTxt = "football_txt",
        ResultsTable = "results_table",
        International = "international_results",
        StatsBomb = "statsbomb",
        GoalsTable = "goals_table",
    }
}

impl Format {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Fjelstul => "Fjelstul",
            Self::MatchFile => "match file",
            Self::Samples => "samples",
            Self::Openfootball => "openfootball",
            Self::FootballTxt => "Football.TXT",
            Self::ResultsTable => "results table",
            Self::International => "international-results",
            Self::StatsBomb => "StatsBomb",
            Self::GoalsTable => "goals table",
        }
    }

    /// Whether it is one published whole, where the others come in many files that people keep.
    pub fn is_data_set(self) -> bool {
        matches!(self, Self::Fjelstul | Self::Samples | Self::International | Self::StatsBomb)
    }

    /// Who publishes the files of this format, where only one does.
    pub fn publisher(self) -> Option<Publisher> {
        match self {
            Self::Fjelstul => Some(Publisher::Fjelstul),
            Self::Openfootball | Self::FootballTxt => Some(Publisher::Openfootball),
            Self::International => Some(Publisher::International),
            Self::StatsBomb => Some(Publisher::StatsBomb),
            Self::MatchFile | Self::Samples | Self::ResultsTable | Self::GoalsTable => None,
        }
    }
}

/// All that one file or folder says.
#[derive(Debug)]
pub struct Batch {
    pub format: Format,
    /// Set where a file of a common format shows whose it is.
    pub publisher: Option<Publisher>,
    /// The file as the user named it, for messages.
    pub file: String,
    /// What identifies the source from one import to the next.
    pub origin: String,
    /// A checksum of a single file's bytes.
    pub digest: Option<String>,
    /// How each column of a table was read.
    pub columns: Vec<ColumnUse>,
    pub tournaments: Vec<Draft>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct ColumnUse {
    pub heading: String,
    /// `None` if it was not used.
    pub field: Option<&'static str>,
}

/// One tournament as one source has it.
#[derive(Debug, Default)]
pub struct Draft {
    pub header: Header,
    pub matches: Vec<Entry>,
    /// What a goals table calls the match of each row.
    pub match_labels: Vec<Option<Name>>,
    pub squads: Vec<SquadMember>,
    pub deductions: Vec<Deduction>,
    pub lots: Vec<Vec<Name>>,
    pub withdrawals: Vec<Withdrawal>,
    /// What the file states of its stages. A declared one knows its matches by their places here.
    pub shape: Shape,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    /// `None` if the file does not say which tournament it is.
    pub slug: Option<Slug>,
    /// The slug is only the name of its file, so its matches may well be stored under another.
    pub is_named_after_file: bool,
    /// For a file such as `results (1).csv`, the slug that `results.csv` would have.
    pub slug_of_original: Option<Slug>,
    /// What earlier releases called it. A tournament stored under that goes on taking its matches.
    pub former_slug: Option<Slug>,
    pub name: Option<Name>,
    /// What a table calls its league in every row, such as `SP1`.
    pub league: Option<Name>,
    /// Set where the file or the user has said which edition it is.
    pub edition: Option<Edition>,
    pub bands: Option<Vec<Band>>,
    pub rules: Option<OfficialRules>,
    pub qualification: Option<Qualification>,
    pub carry: Option<Carry>,
    pub category: Option<Category>,
    pub minutes: Option<u8>,
    pub timing: Option<Timing>,
    pub ban_after: Option<u8>,
    pub partial: bool,
    /// It gives slots apart from teams, so a team called `1A` is a team.
    pub names_are_teams: bool,
    /// It is in format 2, which kept a draw only as the names of its slots.
    pub may_hold_former_draw: bool,
    /// An export of someone's own tournament, which is to stay that.
    pub own: bool,
    pub separate_teams: bool,
    /// The tournament whose separate teams it shares.
    pub teams_of: Option<Slug>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OfficialRules {
    Named(Name),
    /// The text of a rule file, and the name to keep it under.
    Inline(Option<Name>, String),
}

#[derive(Debug)]
pub struct Entry {
    pub line: usize,
    pub game: Match,
    /// The stored match that the row says it is, as tracker's own list of matches does.
    pub id: Option<MatchId>,
}

impl Entry {
    pub fn new(line: usize, game: Match) -> Self {
        Self { line, game, id: None }
    }
}

impl AsMut<Match> for Entry {
    fn as_mut(&mut self) -> &mut Match {
        &mut self.game
    }
}

#[derive(Debug)]
pub struct SquadMember {
    pub team: Name,
    pub player: Player,
    pub position: Option<Position>,
}

impl Batch {
    fn new(format: Format, file: String, origin: String, tournaments: Vec<Draft>) -> Self {
        Self { format, publisher: None, file, origin, digest: None, columns: vec![], tournaments }
    }

    fn set_category(&mut self, category: Option<Category>) {
        for draft in &mut self.tournaments {
            draft.header.category = category.or(draft.header.category);
        }
    }
}

impl Draft {
    fn of(slug: Slug, name: Option<Name>) -> Self {
        Self { header: Header { slug: Some(slug), name, ..Header::default() }, ..Self::default() }
    }

    /// Each of them once.
    pub fn teams(&self) -> Vec<&Name> {
        let all = self.matches.iter().flat_map(|entry| entry.game.known_teams());
        all.collect::<indexmap::IndexSet<_, foldhash::fast::RandomState>>().into_iter().collect()
    }

    /// Which edition of a known competition it is, as it says itself or as its names and teams show.
    pub fn edition(&self) -> Option<Edition> {
        let header = &self.header;
        let stated = header.edition.clone().or_else(|| header.slug.as_ref()?.reserved_for());
        if stated.is_some() || header.own {
            return stated;
        }
        let titles = [&header.league, &header.name].into_iter().flatten().map(Name::as_str);
        let slugs =
            [&header.slug, &header.slug_of_original].into_iter().flatten().map(Slug::as_str);
        let found = catalogue::recognise(titles.chain(slugs), header.category, || self.teams())?;
        self.as_edition_of(found.clone())
    }

    /// `None` if nothing tells its season.
    pub fn as_edition_of(&self, competition: Arc<Competition>) -> Option<Edition> {
        let first_day = self.matches.iter().filter_map(|entry| entry.game.date).min();
        let named = self.header.slug.as_ref().and_then(Season::of_slug);
        let named = named.or_else(|| Season::in_text(self.header.name.as_ref()?));
        Edition::find(competition, named, first_day)
    }
}

/// Public data sets cannot be mended by the user, so a match that lists more goals than it had
/// keeps its score and loses the list, with a warning.
fn drop_surplus_goals(file: &str, entry: &mut Entry, notices: &mut Notices) {
    if let Err(error) = entry.game.check_goals_fit() {
        notices.push(Reading::SurplusGoals { cause: error.at(Place::line(file, entry.line)) });
        entry.game.events.retain(|event| !event.is_goal());
    }
}
