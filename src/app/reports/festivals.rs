//! The stored festivals, and one of them with its age groups.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use super::match_list;
use super::overview::{Overview, overview};
use crate::app::organise::festivals::FestivalView;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::app::{Access, App};
use crate::error::Result;
use crate::model::{Name, Slug};
use crate::present::cell::{Cell, Meaning};
use crate::present::csv;
use crate::present::matches::{MatchView, pitch_order, pitches_of};
use crate::present::page::{Grid, Page, cells, or_blank};
use crate::sorting::Sorting;
use crate::text::prose::{and_list, count};

/// List festivals
#[derive(Args)]
#[command(after_help = "Example:\n  tracker festival list")]
struct Festivals {}

register!(Festivals, Show);

impl Report for Festivals {
    const NAME: &'static str = "festivals";
    const COMMAND: (&'static str, &'static str) = ("festival", "list");
    const PLACE: usize = 2;
    const ACCESS: Access = Access::Browse;
    type Answer = Vec<FestivalView>;

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        Ok(app.festivals()?.iter().map(FestivalView::from).collect())
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        let row = |view: &FestivalView| {
            let members = view.tournaments.iter().map(|slug| frame.display_names.name(slug));
            cells![
                Cell::for_typing(&view.slug),
                Cell::new(&view.name, Meaning::Festival(view.slug.clone())),
                and_list(members)
            ]
        };
        let grid = Grid::new(&["Slug", "Name", "Tournaments"], all.iter().map(row));
        Page::titled("Festivals").grid(grid, "No festivals.")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}

/// Show a festival's tournaments, pitches and times
#[derive(Args)]
#[command(after_help = "Example:\n  tracker festival show spring")]
struct Show {
    /// The festival
    festival: String,
}

#[derive(Serialize)]
pub struct FestivalOverview {
    #[serde(flatten)]
    pub view: FestivalView,
    pub notice: Option<Name>,
    pub pitches: Vec<Name>,
    /// As in `2027-06-12 09:00`.
    first_kick_off: Option<String>,
    last_kick_off: Option<String>,
    pub age_groups: Vec<AgeGroup>,
    /// In order of play.
    #[serde(skip)]
    pub matches: Vec<MatchView>,
}

/// One of a festival's tournaments.
#[derive(Default, Serialize)]
pub struct AgeGroup {
    pub slug: Slug,
    pub name: Name,
    pub teams: usize,
    /// Every match, played or not.
    pub fixtures: usize,
    /// Played, awarded or in play.
    pub matches: usize,
    pub match_minutes: u8,
    pub champion: Option<Name>,
    pub notice: Option<Name>,
    pub hides_tables: bool,
}

impl From<Overview> for AgeGroup {
    fn from(whole: Overview) -> Self {
        Self {
            slug: whole.view.slug,
            name: whole.view.name,
            teams: whole.teams.len(),
            fixtures: whole.fixtures,
            matches: whole.view.matches,
            match_minutes: whole.match_minutes,
            champion: whole.champion,
            notice: whole.notice,
            hides_tables: whole.hides_tables,
        }
    }
}

impl FestivalOverview {
    /// The first and the last match that have a time.
    fn ends(all: &[MatchView]) -> [Option<&MatchView>; 2] {
        let mut timed = all.iter().filter(|view| view.game.start().is_some());
        [timed.clone().next(), timed.next_back()]
    }

    /// When and where it is played, as far as that is planned.
    pub fn when_and_where(&self) -> String {
        let [Some(first), Some(last)] = Self::ends(&self.matches) else {
            return "No match has a time yet.".into();
        };
        let end =
            if last.date == first.date { or_blank(last.kick_off) } else { last.start_in_words() };
        let pitches = self.pitches.len();
        let place = or_blank((pitches > 0).then(|| format!(", on {}", count(pitches, "pitch"))));
        format!("Kick-offs are from {} to {end}{place}.", first.start_in_words())
    }
}

/// Every match of a scope by time and pitch, with a festival's teams under their own names.
pub fn programme(app: &mut App, scope: &Scope) -> Result<Vec<MatchView>> {
    app.show_own_names_in_festivals()?;
    let mut all = match_list::listed(app, scope, &Default::default())?;
    if scope.festival.is_some() {
        all.order_by_cached_key(|view| {
            let start = view.game.start();
            let pitch = view.pitch.as_ref().filter(|_| start.is_some()).map(pitch_order);
            (view.date.is_none(), view.date, start.is_none(), start, pitch)
        });
    }
    Ok(all)
}

pub fn festival_overview(app: &mut App, name: &str) -> Result<FestivalOverview> {
    let festival = app.find_festival(name)?;
    let mut age_groups = Vec::new();
    for info in &festival.tournaments {
        age_groups.push(overview(app, info.slug.as_str())?.into());
    }
    let scope = app.scope(&Covering::Tournament(festival.slug.to_string()))?;
    let matches = programme(app, &scope)?;
    let [first_kick_off, last_kick_off] =
        FestivalOverview::ends(&matches).map(|end| end.map(MatchView::when));
    Ok(FestivalOverview {
        view: FestivalView::from(&festival),
        notice: app.notice_of(&festival)?,
        pitches: pitches_of(&matches),
        first_kick_off,
        last_kick_off,
        age_groups,
        matches,
    })
}

impl Report for Show {
    const NAME: &'static str = "festival";
    const COMMAND: (&'static str, &'static str) = ("festival", "show");
    const PLACE: usize = 3;
    const RIGHT: Right = Right::Read;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = FestivalOverview;

    fn drawing_on(&self) -> Covering {
        Covering::Tournament(self.festival.clone())
    }

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        festival_overview(app, &self.festival)
    }

    fn page(&self, whole: &Self::Answer, frame: Frame) -> Page {
        let FestivalView { slug, name, .. } = &whole.view;
        let row = |group: &AgeGroup| {
            cells![
                Cell::for_typing(&group.slug),
                Cell::new(&group.name, Meaning::Tournament(group.slug.clone())),
                group.teams,
                group.fixtures,
                group.matches,
                group.match_minutes,
                Cell::of(group.champion.as_ref(), |team| Cell::team_in(team, &group.slug)),
                or_blank(group.hides_tables.then_some("hidden from viewers"))
            ]
        };
        let headings =
            ["Slug", "Name", ">Teams", ">Matches", ">Played", "~>Minutes", "Champion", "~Tables"];
        let of_groups = whole.age_groups.iter().filter_map(|group| {
            Some(format!("Notice for {}: {}", group.name, group.notice.as_ref()?))
        });
        let slug = or_blank((!frame.display_names.is_for_readers()).then(|| format!(" ({slug})")));
        Page::titled(format!("{name}{slug}"))
            .line(whole.when_and_where())
            .lines(whole.notice.as_ref().map(|line| format!("Notice: {line}")))
            .lines(of_groups)
            .gap()
            .grid(Grid::new(&headings, whole.age_groups.iter().map(row)), "It has no tournaments.")
    }

    fn csv(whole: &Self::Answer) -> String {
        csv::rows(&whole.age_groups)
    }
}
