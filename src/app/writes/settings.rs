//! Starting, copying and removing a tournament, and changing its settings.

use clap::Args;

use super::definition::{Write, register};
use super::done::Done;
use super::fan::fans_moved;
use crate::app::arguments::{Rejected, number, parsed};
use crate::app::organise::draw::copy;
use crate::app::organise::overlaps;
use crate::app::organise::tournaments::{
    self, Bands, Removed, TeamsOf, TournamentEdit, TournamentView,
};
use crate::app::reports::overview::overview;
use crate::app::rules::rulebook::{RuleSource, official_name};
use crate::app::sharing::{Right, unseen};
use crate::app::{Access, App};
use crate::error::Result;
use crate::limits::MATCH_MINUTES;
use crate::model::{
    Band, Carry, Category, Name, NoticeLine, Qualification, Records, Slug, TournamentInfo,
};
use crate::notice::{Deed, Fact, deed};
use crate::present::csv;
use crate::present::page::Page;
use crate::rules::builtin::OFFICIAL;
use crate::text::prose::{and_list, count};

register! {
    0 "tournament add" => Add,
    1 "tournament edit" => Edit,
    2 "tournament remove" => Remove,
    3 "tournament copy" => Copy,
}

/// Start a tournament of your own
#[derive(Args)]
#[command(
    after_help = "Example:\n  tracker tournament add summer-cup --name \"Summer Cup\" --advance 2"
)]
pub struct Add {
    /// A short name for commands: summer-cup-2026
    #[arg(value_name = "NEW_SLUG", value_parser = parsed::<Slug>)]
    slug: Slug,
    #[command(flatten)]
    settings: Settings,
}

impl Write for Add {
    type Outcome = TournamentView;

    fn access(&self) -> Access {
        Access::Create
    }

    fn apply(self, app: &mut App) -> Result<Done<TournamentView>> {
        let view = tournaments::add(app, self.slug, &self.settings.into())?;
        let deed = deed!("added-tournament", "started {name}", name = &view.name; instead "remove the tournament");
        Ok(Done::saying(deed, saved(app, "Added", &view)?, view))
    }
}

/// Change a tournament's name, official rules, qualifying places or other settings
#[derive(Args)]
#[command(after_help = "Examples:
  tracker tournament edit summer-cup --rules two-points
  tracker tournament edit my-league --band \"Promotion=1-2\" --band \"Relegation=11-12\"
  tracker tournament edit spain-1981 --as la-liga")]
pub struct Edit {
    /// The tournament
    slug: String,
    #[command(flatten)]
    settings: Settings,
}

impl Write for Edit {
    const RIGHT: Right = Right::Organise;
    type Outcome = TournamentView;

    fn apply(self, app: &mut App) -> Result<Done<TournamentView>> {
        ChangeSettings { slug: self.slug, edit: self.settings.into() }.apply(app)
    }
}

/// Remove a tournament with all its matches
#[derive(Args)]
#[command(after_help = "Example:\n  tracker tournament remove summer-cup")]
pub struct Remove {
    /// The tournament
    pub slug: String,
}

impl Write for Remove {
    const ASKS_IN_TERMINAL: bool = true;
    type Outcome = Removed;

    fn apply(self, app: &mut App) -> Result<Done<Removed>> {
        let whole = overview(app, &self.slug)?;
        let info = app.find_tournament(whole.view.slug.as_str())?;
        let matches = whole.fixtures + whole.friendlies;
        let removed = tournaments::remove(app, whole.view.slug.as_str())?;
        let deed = deed!(
            "removed-tournament",
            "removed {name} with {matches}",
            name = &whole.view.name,
            matches = Fact::count(matches, "match")
        );
        let loss = format!("{} with {}", app.called(&info), count(matches, "match"));
        let page =
            Page::saying(format!("Removed {loss}.")).lines(fans_moved(app, removed.fans_changed));
        const RELEASED: &str =
            "slug,name,matches,goals,competition,year,rules,imported,partial,fans_changed";
        let done = Done::new(deed, removed, |_| page).removing(Some(loss));
        Ok(done.with_csv(|removed| csv::one_starting_with(RELEASED, removed)))
    }
}

/// Start a tournament with another's settings, teams and fixtures, and none of its results
#[derive(Args)]
#[command(after_help = "Example:\n  tracker tournament copy league-2026 league-2027")]
pub struct Copy {
    /// The tournament to copy
    #[arg(value_name = "SLUG")]
    old: String,
    /// The slug of the new one
    #[arg(value_name = "NEW_SLUG", value_parser = parsed::<Slug>)]
    new: Slug,
    /// Its full name
    #[arg(long, value_parser = parsed::<Name>)]
    name: Option<Name>,
}

impl Write for Copy {
    type Outcome = TournamentView;

    fn apply(self, app: &mut App) -> Result<Done<TournamentView>> {
        let old = app.find_tournament(&self.old)?;
        let (view, fixtures) = copy(app, &self.old, self.new, self.name)?;
        let deed = deed!("copied-tournament", "started {name} as a copy of {old}", name = &view.name, old = &old.name; instead "remove the tournament");
        let page = Page::saying(saved(app, "Added", &view)?)
            .line(format!("It has {} to play, with no dates yet.", count(fixtures, "match")));
        Ok(Done::new(deed, view, |_| page))
    }
}

#[derive(Args)]
pub struct Settings {
    /// Its full name
    #[arg(long, value_parser = parsed::<Name>)]
    name: Option<Name>,
    /// The competition that it is a season of, such as la-liga, or a competition file; "none" for none
    #[arg(long = "as", id = "as", value_name = "NAME")]
    competition: Option<String>,
    /// A named run of places, such as "Relegation=18-20". Repeat it for more; "none" for none, "official" for the competition's
    #[arg(long, value_name = "NAME=PLACES", value_parser = band_word)]
    band: Vec<BandWord>,
    /// Its official rules: a name or a file; "official" restores the usual ones
    #[arg(long)]
    rules: Option<String>,
    /// How many go through from each group of the first stage
    #[arg(long, value_name = "N", value_parser = number(0..=1000u16))]
    advance: Option<u16>,
    /// How many of the best next-placed teams go through too
    #[arg(long, value_name = "N", value_parser = number(0..=1000u16))]
    best_next: Option<u16>,
    /// The points that a split league takes into its later tables: none, all, half-down or half-up
    #[arg(long, value_parser = parsed::<Carry>)]
    carry: Option<Carry>,
    /// Who plays in it
    #[arg(long, value_name = "men|women", value_parser = parsed::<Category>)]
    category: Option<Category>,
    /// How many minutes its matches last [default: 90]
    #[arg(long, value_name = "N", value_parser = number(2..=MATCH_MINUTES))]
    match_minutes: Option<u8>,
    /// The kinds of event that you keep for its matches: goals,cards,saves
    #[arg(long, value_name = "KINDS", value_parser = parsed::<Records>)]
    records: Option<Records>,
    /// How many bookings bring a ban of one match; 0 for none
    #[arg(long, value_name = "N", value_parser = number(0..=u8::MAX))]
    ban_after: Option<u8>,
    /// Give it teams and players of its own, apart from any namesakes elsewhere
    #[arg(long)]
    separate_teams: bool,
    /// Use the same teams and players as another tournament; "main" for the main set
    #[arg(long, value_name = "SLUG", conflicts_with = "separate_teams")]
    teams_of: Option<String>,
    /// One line to show on all of its pages; "none" takes it down
    #[arg(long, value_name = "TEXT", value_parser = parsed::<NoticeLine>)]
    notice: Option<NoticeLine>,
    /// Keep its tables and odds from viewers, who still see the fixtures and results
    #[arg(long)]
    hide_tables: bool,
    /// Let viewers see its tables and odds again
    #[arg(long, conflicts_with = "hide_tables")]
    show_tables: bool,
}

#[derive(Clone)]
enum BandWord {
    Band(Band),
    None,
    Official,
}

fn band_word(text: &str) -> Result<BandWord, Rejected> {
    match text.to_lowercase().as_str() {
        "none" => Ok(BandWord::None),
        "official" => Ok(BandWord::Official),
        _ => parsed(text).map(BandWord::Band),
    }
}

/// `None` if nothing was said.
fn chosen_bands(words: Vec<BandWord>) -> Option<Bands> {
    let mut own = Vec::new();
    for word in &words {
        match word {
            BandWord::Band(band) => own.push(band.clone()),
            BandWord::None => {}
            BandWord::Official => return Some(Bands::Official),
        }
    }
    (!words.is_empty()).then_some(Bands::Own(own))
}

impl From<Settings> for TournamentEdit {
    fn from(settings: Settings) -> Self {
        let Settings {
            name,
            competition,
            band,
            rules,
            advance,
            best_next,
            carry,
            category,
            match_minutes,
            records,
            ban_after,
            separate_teams,
            teams_of,
            notice,
            hide_tables,
            show_tables,
        } = settings;
        let rules = rules.map(RuleSource::NameOrFile);
        Self {
            spares_matches_begun: false,
            competition,
            bands: chosen_bands(band),
            name,
            rules,
            advance,
            best_next,
            carry,
            category,
            minutes: match_minutes,
            records,
            ban_after,
            timing: None,
            teams_of: teams_of
                .map(TeamsOf::Tournament)
                .or(separate_teams.then_some(TeamsOf::Separate)),
            notice,
            hides_tables: (hide_tables || show_tables).then_some(hide_tables),
        }
    }
}

/// Changes the settings of a tournament that exists.
pub struct ChangeSettings {
    pub slug: String,
    pub edit: TournamentEdit,
}

impl Write for ChangeSettings {
    const RIGHT: Right = Right::Organise;
    type Outcome = TournamentView;

    fn apply(self, app: &mut App) -> Result<Done<TournamentView>> {
        let old = app.find_tournament(&self.slug)?;
        let is_offered = |app: &mut App, name: &String| {
            Ok(name == official_name(&old)
                || name == OFFICIAL
                || app.rulebook()?.choices().contains(name))
        };
        if let Some(RuleSource::Name(name) | RuleSource::NameOrFile(name)) = &self.edit.rules
            && app.visitor.share().is_some()
            && !is_offered(app, name)?
        {
            return Err(unseen("rule set").in_field("rules"));
        }
        let view = tournaments::edit(app, old.slug.as_str(), &self.edit)?;
        let new = app.find_tournament(old.slug.as_str())?;
        if new.halves() != old.halves() {
            overlaps::warn_of_first(app, &new)?;
        }
        let deed = deed_of(&old, &new);
        let (line, pairs) =
            (saved(app, "Saved", &view)?, in_words(&old).into_iter().zip(in_words(&new)));
        let done = Done::saying(deed, line, view);
        Ok(pairs.fold(done, |done, ((_, what, old), (.., new))| done.replacing(what, old, new)))
    }
}

/// A notice, and the hiding of tables, have their own words in the log when nothing else changed.
fn deed_of(old: &TournamentInfo, new: &TournamentInfo) -> Deed {
    let name = &new.name;
    let with_notice = TournamentInfo { notice: new.notice.clone(), ..old.clone() };
    let with_hiding = TournamentInfo { hides_tables: new.hides_tables, ..old.clone() };
    match (*new == with_notice, *new == with_hiding) {
        (true, false) => notice_deed(name, new.notice.as_ref()),
        (false, true) if new.hides_tables => {
            deed!("hid-tables", "hid the tables of {name} from viewers", name = name; instead "show the tables again")
        }
        (false, true) => {
            deed!("showed-tables", "showed the tables of {name} to viewers", name = name; instead "hide the tables again")
        }
        _ => {
            deed!("changed-settings", "saved the settings of {name}", name = name; instead "change the settings again")
        }
    }
}

/// `name` is that of a tournament or a festival.
pub(super) fn notice_deed(name: &Name, line: Option<&Name>) -> Deed {
    match line {
        Some(line) => {
            deed!("posted-notice", "posted a notice for {name}: {line}", name = name, line = line; instead "post another notice")
        }
        None => {
            deed!("took-down-notice", "took down the notice of {name}", name = name; instead "post the notice again")
        }
    }
}

/// Each setting that an edit overwrites, with its parameter, its description, and its value if
/// it has one.
pub fn in_words(info: &TournamentInfo) -> [(&'static str, &'static str, Option<String>); 11] {
    let places = |count: fn(Qualification) -> u16| {
        info.qualification.map(|places| count(places).to_string())
    };
    [
        ("name", "the name", Some(format!("\"{}\"", info.name))),
        (
            "as",
            "the competition",
            info.edition.as_ref().map(|edition| edition.competition.name.to_string()),
        ),
        (
            "band",
            "the list of bands",
            info.bands.as_ref().filter(|all| !all.is_empty()).map(and_list),
        ),
        ("rules", "the rule set", Some(format!("\"{}\"", official_name(info)))),
        ("advance", "the number going through from each group", places(|places| places.per_group)),
        ("best_next", "the number of best next-placed teams", places(|places| places.best_next)),
        ("carry", "the carrying over of points", info.carry.map(|carry| carry.to_string())),
        ("category", "the category", info.category.map(|category| category.to_string())),
        (
            "match_minutes",
            "the length of a match",
            info.minutes.map(|minutes| count(minutes, "minute")),
        ),
        (
            "ban_after",
            "the number of bookings for a ban",
            info.ban_after.map(|bookings| bookings.to_string()),
        ),
        ("notice", "the notice", info.notice.as_ref().map(|line| format!("\"{line}\""))),
    ]
}

fn saved(app: &mut App, verb: &str, view: &TournamentView) -> Result<String> {
    let info = app.find_tournament(view.slug.as_str())?;
    Ok(format!("{verb} {}, under the rules \"{}\".", app.called(&info), view.rules))
}
