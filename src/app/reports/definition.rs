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
use crate::present::glossary::{Glossary, Teams};
use crate::present::page::Page;
use crate::present::picture::{Highlight, Picture};
use crate::present::{csv, notices};
use crate::remedy::Remedy;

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
    pub glossary: &'a Glossary,
}

impl Frame<'_> {
    /// A page whose heading says what is covered, and what is not.
    pub fn titled(self, title: &str) -> Page {
        let left_out =
            self.scope.left_out.iter().map(|one| notices::omission(one, self.glossary).message);
        let page = match (self.glossary.is_for_readers(), self.scope.name()) {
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
        all.sort_by_key(|report| (report.group, report.place, report.name));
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
    fn glossary(&self) -> &Glossary;
    /// What the page says under its heading, for the formats that have none.
    fn left_out(&self) -> &[Omission];
    /// For a reader who has been told already.
    fn forget_left_out(&mut self);
}

struct Asked<R: Report> {
    report: Box<R>,
    scope: Scope,
    answer: R::Answer,
    credits: BTreeSet<Publisher>,
    glossary: Glossary,
    highlight: Option<Name>,
}

impl<R: Report> Asked<R> {
    fn frame(&self, medium: Medium) -> Frame<'_> {
        Frame {
            scope: &self.scope,
            is_screen: medium == Medium::Screen,
            highlight: Highlight(self.highlight.as_ref()),
            glossary: if medium == Medium::Html { &self.glossary } else { Glossary::TERMINAL },
        }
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
        let asked = database.run(access, notices, |app| {
            app.visitor.require(R::RIGHT)?;
            let mut scope = app.scope(&self.covering())?;
            if R::GIVES_AWAY_TABLES {
                scope = app.with_open_tables(scope)?;
            }
            if let Some(subject) = self.subject() {
                scope = app.about(scope, &subject)?;
            }
            if self.rests_on_own_rules() {
                let assumed = assumed_rules(app, &scope)?;
                scope.left_out.extend(assumed);
            }
            if self.names_tournaments() && !scope.is_single() {
                app.show_own_names_in_festivals()?;
            }
            let answer = self.answer(app, &scope)?;
            let credits = match (audience, self.drawing_on()) {
                (Audience::Asker, _) => BTreeSet::new(),
                (_, same) if same == self.covering() => app.publishers(&scope)?,
                (_, other) => {
                    let drawn_on = app.scope(&other)?;
                    app.publishers(&drawn_on)?
                }
            };
            let glossary =
                if audience == Audience::Readers { app.glossary()? } else { Glossary::default() };
            let highlight = app.lineage(self.highlight(), &scope)?.name;
            Ok((scope, answer, credits, glossary, highlight))
        })?;
        let (scope, answer, credits, glossary, highlight) = asked;
        Ok(Box::new(Asked { report: self, scope, answer, credits, glossary, highlight }))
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
        let page = self.report.page(&self.answer, self.frame(medium));
        page.among(Teams::of(&self.scope.tournaments)).credited(self.credits.iter().copied())
    }

    fn picture(&self) -> Result<Picture> {
        let picture = self.report.picture(&self.answer, self.frame(Medium::Html))?;
        Ok(self.scope.caption(picture, &self.credits, &self.glossary))
    }

    fn glossary(&self) -> &Glossary {
        &self.glossary
    }

    fn left_out(&self) -> &[Omission] {
        &self.scope.left_out
    }

    fn forget_left_out(&mut self) {
        self.scope.left_out.clear();
    }
}
