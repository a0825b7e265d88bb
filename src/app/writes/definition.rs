//! What a write is, and the list of those that are commands.

use std::path::Path;

use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use serde::Serialize;

use super::done::{Done, carry_out};
use crate::app::import::download::DataSet;
use crate::app::sharing::Right;
use crate::app::{Access, App};
use crate::error::{Error, Result};
use crate::formats::Batch;
use crate::notice::Notices;
use crate::present::page::Page;
use crate::sorting::Sorting;

/// One kind of change. The type holds its arguments. If it derives clap's `Args` and is given to
/// [`register`], its fields are a command's flags and a form's boxes, and its doc comment is the help.
pub trait Write: 'static {
    /// What it takes to make it. For less than `Own`, it must stay within what is shared.
    const RIGHT: Right = Right::Own;
    /// Whether a terminal asks before its loss. The site always asks.
    const ASKS_IN_TERMINAL: bool = false;

    /// What is printed as JSON.
    type Outcome: Serialize;

    /// More than [`Write::RIGHT`], where some of its arguments reach beyond what is shared.
    fn right(&self) -> Right {
        Self::RIGHT
    }

    /// [`Access::Create`] if it makes sense as the first thing in a new database.
    fn access(&self) -> Access {
        Access::Change
    }

    /// Checks the arguments and reads any files, before the database is locked or created.
    fn prepare(&mut self, _: &mut dyn Console) -> Result<()> {
        Ok(())
    }

    fn apply(self, app: &mut App) -> Result<Done<Self::Outcome>>;
}

/// Where a write gets what lies outside the database.
pub trait Console {
    fn notices(&mut self) -> &mut Notices;

    /// The name and the bytes of a file argument. On the site the argument is the pasted text itself.
    fn file(&mut self, argument: &Path, most_bytes: u64) -> Result<(String, Vec<u8>)>;

    /// Whether it may open this computer's files.
    fn is_local(&self) -> bool;

    fn download(
        &mut self,
        what: DataSet,
        from: Option<&str>,
        edition: Option<&str>,
    ) -> Result<Vec<Batch>>;
}

/// Makes writes into commands and forms. Each has its place in its group's help, and its words.
macro_rules! register {
    ($($place:literal $words:literal => $write:ty),+ $(,)?) => {
        $(inventory::submit!($crate::app::writes::Definition::of::<$write>($words, $place));)+
    };
}
pub(super) use register;

/// A write that is a command, whatever its types.
pub struct Definition {
    /// What follows `tracker`, such as `match add`.
    pub words: &'static str,
    pub place: usize,
    pub right: Right,
    pub asks_in_terminal: bool,
    declare: fn(Command) -> Command,
    read: fn(&ArgMatches) -> Result<Box<dyn Order>, clap::Error>,
}

inventory::collect!(Definition);

impl Definition {
    pub const DRY_RUN: &str = "dry_run";
    pub const YES: &str = "yes";

    pub(super) const fn of<W: Write + Args>(words: &'static str, place: usize) -> Self {
        Self {
            words,
            place,
            right: W::RIGHT,
            asks_in_terminal: W::ASKS_IN_TERMINAL,
            declare: W::augment_args,
            read: |matches| Ok(Box::new(W::from_arg_matches(matches)?)),
        }
    }

    /// Group by group, each in its order.
    pub fn all() -> Vec<&'static Self> {
        let mut all: Vec<&Self> = inventory::iter::<Self>().collect();
        all.order_by_key(|write| (write.group(), write.place, write.words));
        all
    }

    /// The first of two words.
    pub fn group(&self) -> Option<&'static str> {
        self.words.split_once(' ').map(|(group, _)| group)
    }

    /// Its own arguments, which are also its form's.
    pub fn arguments(&self) -> Command {
        let word = self.words.rsplit(' ').next().unwrap_or(self.words);
        (self.declare)(Command::new(word))
    }

    /// With the two flags that every write has in a terminal.
    pub fn command(&self) -> Command {
        let switch = |id, long, help| Arg::new(id).long(long).help(help).action(ArgAction::SetTrue);
        self.arguments()
            .arg(switch(Self::DRY_RUN, "dry-run", "Show what it would do, and store nothing"))
            .arg(
                switch(Self::YES, "yes", "Do not ask first")
                    .short('y')
                    .hide(!self.asks_in_terminal),
            )
    }

    pub fn order(&self, matches: &ArgMatches) -> Result<Box<dyn Order>, clap::Error> {
        (self.read)(matches)
    }
}

/// A write with its arguments, whatever its types.
pub trait Order {
    /// Returns the access that it needs.
    fn get_ready(&mut self, console: &mut dyn Console) -> Result<Access>;
    fn carry_out(self: Box<Self>, app: &mut App) -> Result<Box<dyn Shown>>;
}

impl<W: Write> Order for W {
    fn get_ready(&mut self, console: &mut dyn Console) -> Result<Access> {
        self.prepare(console).map(|()| self.access())
    }

    fn carry_out(self: Box<Self>, app: &mut App) -> Result<Box<dyn Shown>> {
        Ok(Box::new(carry_out(app, *self)?))
    }
}

/// What a write did, in each format.
pub trait Shown {
    fn json(&self) -> Result<String>;
    fn csv(&self) -> String;
    fn page(self: Box<Self>) -> Page;
}

impl<T: Serialize> Shown for Done<T> {
    fn json(&self) -> Result<String> {
        serde_json::to_string_pretty(&self.outcome).map_err(Error::internal)
    }

    fn csv(&self) -> String {
        (self.csv)(&self.outcome)
    }

    fn page(self: Box<Self>) -> Page {
        (self.page)(&self.outcome)
    }
}
