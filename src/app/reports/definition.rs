//! What a report is, and the list of them all.

use std::collections::BTreeSet;

use clap::{ArgMatches, Args, Command};
use serde::Serialize;

use super::tables::assumed_rules;
use crate::app::lineage::Subject;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::app::{Access, App, Database};
use crate::error::{Error, Result};
use crate::model::{Name, Publisher};
use crate::notice::{Notices, Omission};
use crate::present::display_names::{DisplayNames, Teams};
use crate::present::page::Page;
use crate::present::picture::{Highlight, Picture};
use crate::present::{csv, notices};
use crate::remedy::Remedy;
use crate::sorting::Sorting;

/// The type itself is the query: its fields are the command's flags and the route's parameters,
/// and its doc comment is the help.
pub(super) trait Report: Args + 'static {
    /// In routes, and after `tracker report`.
    const NAME: &'static str;
    /// Its group of commands, and its word there.
    const COMMAND: (&'static str, &'static str) = ("report", Self::NAME);
    /// Where it comes in its group's help, from 0.
    const PLACE: usize = usize::MAX;
    const ACCESS: Access = Access::Report;
    /// What it takes to ask it. For less than `Own`, it must show nothing beyond its scope.
    const RIGHT: Right = Right::Own;
    /// Whether it tells how teams rank. Such a report leaves out the tables that are hidden from viewers.
    const GIVES_AWAY_TABLES: bool = true;

    /// Whether it has a [`Report::picture`].
    const HAS_PICTURE: bool = false;

    /// What is printed as JSON.
    type Answer: Serialize;

    fn covering(&self) -> Covering {
        Covering::Nothing
    }

    /// The tournaments whose data it shows, and whose sources are credited.
    fn drawing_on(&self) -> Covering {
        self.covering()
    }

    /// For a report on teams, which must say who a team is.
    fn subject(&self) -> Option<Subject<'_>> {
        None
    }

    /// For a report that ranks teams and shows no table, whose notes would say if the rules are assumed.
    fn rests_on_own_rules(&self) -> bool {
        false
    }

    /// Whether each row says which tournament it is of, and no team is looked for by name among
    /// the rows. A festival's teams then go by their own names.
    fn names_tournaments(&self) -> bool {
        false
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer>;

    fn page(&self, answer: &Self::Answer, frame: Frame) -> Page;

    fn csv(answer: &Self::Answer) -> String {
        csv::one(answer)
    }

    /// The team that is to stand out in its picture.
    fn highlight(&self) -> Option<&Name> {
        None
    }

    /// Its subject, the caveats of its scope and its credits are added afterwards.
    fn picture(&self, _: &Self::Answer, _: Frame) -> Result<Picture> {
        Err(Definition::no_picture())
    }
}

/// What a page is about, and where it is read.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub scope: &'a Scope,
    /// In a terminal, where a long ranking is cut short.
    pub is_screen: bool,
    pub highlight: Highlight<'a>,
    pub display_names: &'a DisplayNames,
}

impl Frame<'_> {
    /// A page whose heading says what is covered, and what is not.
    pub fn titled(self, title: &str) -> Page {
        let left_out = self
            .scope
            .left_out
            .iter()
            .map(|one| notices::omission(one, self.display_names).message);
        let page = match (self.display_names.is_for_readers(), self.scope.name()) {
            (false, _) => Page::titled(format!("{title}: {}", self.scope.label)),
            (true, Some(name)) => Page::titled(format!("{title}: {name}")),
            (true, None) => Page::titled(title).line(format!("This covers {}.", self.scope.label)),
        };
        page.lines(left_out)
    }
}

/// `Top scorers of Brazil`.
pub(super) fn of_team(title: &str, team: Option<&Name>) -> String {
    team.map_or_else(|| title.to_owned(), |team| format!("{title} of {team}"))
}

macro_rules! register {
    ($($report:ty),+) => {
        $(inventory::submit!($crate::app::reports::Definition::of::<$report>());)+
    };
}
pub(super) use register;

/// A report, whatever its types.
pub struct Definition {
    pub name: &'static str,
    pub group: &'static str,
    pub word: &'static str,
    pub place: usize,
    pub access: Access,
    pub right: Right,
    pub gives_away_tables: bool,
    pub has_picture: bool,
    declare: fn(Command) -> Command,
    read: fn(&ArgMatches) -> Result<Box<dyn Question>, clap::Error>,
}

inventory::collect!(Definition);

impl Definition {
    pub(super) const fn of<R: Report>() -> Self {
        Self {
            name: R::NAME,
            group: R::COMMAND.0,
            word: R::COMMAND.1,
            place: R::PLACE,
            access: R::ACCESS,
            right: R::RIGHT,
            gives_away_tables: R::GIVES_AWAY_TABLES,
            has_picture: R::HAS_PICTURE,
            declare: R::augment_args,
            read: |matches| Ok(Box::new(R::from_arg_matches(matches)?)),
        }
    }

    /// Group by group, each in its order.
    pub fn all() -> Vec<&'static Self> {
        let mut all: Vec<&Self> = inventory::iter::<Self>().collect();
        all.order_by_key(|report| (report.group, report.place, report.name));
        all
    }

    pub fn no_picture() -> Error {
        let with_one = Self::all().into_iter().filter(|report| report.has_picture);
        let commands = with_one.map(|report| format!("{} {}", report.group, report.word)).collect();
        Error::usage("there is no picture of this").hint(Remedy::SeePictures { commands })
    }

    pub fn command(&self) -> Command {
        (self.declare)(Command::new(self.word))
    }

    pub fn question(&self, matches: &ArgMatches) -> Result<Box<dyn Question>, clap::Error> {
        (self.read)(matches)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Asker,
    /// It may be published, so it credits its sources.
    Readers,
}

/// What a page is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// A terminal, where a long ranking is cut short.
    Screen,
    Text,
    /// It has names where the others have slugs and ids.
    Html,
}

pub trait Question {
    fn ask(
        self: Box<Self>,
        database: &Database,
        access: Access,
        audience: Audience,
        notices: &mut Notices,
    ) -> Result<Box<dyn Answered>>;
}

pub trait Answered {
    fn json(&self, is_pretty: bool) -> Result<String>;
    fn csv(&self) -> String;
    fn page(&self, medium: Medium) -> Page;
    fn picture(&self) -> Result<Picture>;
    fn display_names(&self) -> &DisplayNames;
    /// What the page says under its heading, for the formats that have none.
    fn left_out(&self) -> &[Omission];
    /// For a reader who has been told already.
    fn forget_left_out(&mut self);
}

struct Asked<R: Report> {
    report: Box<R>,
    answer: R::Answer,
    surroundings: Surroundings,
}

/// What every report says of itself. The work on it is not generic, so that it is compiled once.
struct Request<'a> {
    right: Right,
    gives_away_tables: bool,
    covering: Covering,
    drawing_on: Covering,
    subject: Option<Subject<'a>>,
    rests_on_own_rules: bool,
    names_tournaments: bool,
    highlight: Option<&'a Name>,
}

/// What goes around an answer when it is shown.
struct Surroundings {
    scope: Scope,
    credits: BTreeSet<Publisher>,
    display_names: DisplayNames,
    highlight: Option<Name>,
}

impl Request<'_> {
    /// Has the report answered within its scope.
    fn ask(
        self,
        app: &mut App,
        audience: Audience,
        answer: &mut dyn FnMut(&mut App, &Scope) -> Result<()>,
    ) -> Result<Surroundings> {
        app.visitor.require(self.right)?;
        let mut scope = app.scope(&self.covering)?;
        if self.gives_away_tables {
            scope = app.with_open_tables(scope)?;
        }
        if let Some(subject) = &self.subject {
            scope = app.about(scope, subject)?;
        }
        if self.rests_on_own_rules {
            let assumed = assumed_rules(app, &scope)?;
            scope.left_out.extend(assumed);
        }
        if self.names_tournaments && !scope.is_single() {
            app.show_own_names_in_festivals()?;
        }
        answer(app, &scope)?;
        let credits = match (audience, self.drawing_on) {
            (Audience::Asker, _) => BTreeSet::new(),
            (_, same) if same == self.covering => app.publishers(&scope)?,
            (_, other) => {
                let drawn_on = app.scope(&other)?;
                app.publishers(&drawn_on)?
            }
        };
        let display_names = if audience == Audience::Readers {
            app.display_names()?
        } else {
            DisplayNames::default()
        };
        let highlight = app.lineage(self.highlight, &scope)?.name;
        Ok(Surroundings { scope, credits, display_names, highlight })
    }
}

impl Surroundings {
    fn frame(&self, medium: Medium) -> Frame<'_> {
        Frame {
            scope: &self.scope,
            is_screen: medium == Medium::Screen,
            highlight: Highlight(self.highlight.as_ref()),
            display_names: if medium == Medium::Html {
                &self.display_names
            } else {
                DisplayNames::TERMINAL
            },
        }
    }

    fn around(&self, page: Page) -> Page {
        page.among(Teams::of(&self.scope.tournaments)).credited(self.credits.iter().copied())
    }
}

impl<R: Report> Question for R {
    fn ask(
        self: Box<Self>,
        database: &Database,
        access: Access,
        audience: Audience,
        notices: &mut Notices,
    ) -> Result<Box<dyn Answered>> {
        let request = Request {
            right: R::RIGHT,
            gives_away_tables: R::GIVES_AWAY_TABLES,
            covering: self.covering(),
            drawing_on: self.drawing_on(),
            subject: self.subject(),
            rests_on_own_rules: self.rests_on_own_rules(),
            names_tournaments: self.names_tournaments(),
            highlight: self.highlight(),
        };
        let mut answer = None;
        let mut keep = |app: &mut App, scope: &Scope| {
            self.answer(app, scope).map(|found| answer = Some(found))
        };
        let surroundings =
            database.run(access, notices, |app| request.ask(app, audience, &mut keep))?;
        let answer = answer.expect("a report that was asked has answered");
        Ok(Box::new(Asked { report: self, answer, surroundings }))
    }
}

impl<R: Report> Answered for Asked<R> {
    fn json(&self, is_pretty: bool) -> Result<String> {
        let write = if is_pretty { serde_json::to_string_pretty } else { serde_json::to_string };
        write(&self.answer).map_err(Error::internal)
    }

    fn csv(&self) -> String {
        R::csv(&self.answer)
    }

    fn page(&self, medium: Medium) -> Page {
        self.surroundings.around(self.report.page(&self.answer, self.surroundings.frame(medium)))
    }

    fn picture(&self) -> Result<Picture> {
        let picture = self.report.picture(&self.answer, self.surroundings.frame(Medium::Html))?;
        let Surroundings { scope, credits, display_names, .. } = &self.surroundings;
        Ok(scope.caption(picture, credits, display_names))
    }

    fn display_names(&self) -> &DisplayNames {
        &self.surroundings.display_names
    }

    fn left_out(&self) -> &[Omission] {
        &self.surroundings.scope.left_out
    }

    fn forget_left_out(&mut self) {
        self.surroundings.scope.left_out.clear();
    }
}
