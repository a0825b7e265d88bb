//! Carrying out a write: its right, its entry in the log, and the question before its loss.

use std::fmt::Display;

use serde::Serialize;

use super::definition::Write;
use crate::app::sharing::Right;
use crate::app::{Access, App, Caller, changes};
use crate::error::{Error, ErrorKind, Result};
use crate::model::{Revision, TournamentId};
use crate::notice::{Deed, Logging, Notice};
use crate::present::csv;
use crate::present::page::Page;
use crate::remedy::Remedy;
use crate::store::log::{self, NewChange, Step};

/// What the person who asks for a change knew, and has agreed to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// The revision that their page showed. A command or a program has none.
    pub seen: Option<Revision>,
    /// They need not be asked before something is lost.
    pub accepts_loss: bool,
}

/// What a write did.
pub struct Done<T> {
    pub outcome: T,
    pub(super) page: Box<dyn FnOnce(&T) -> Page>,
    pub(super) csv: fn(&T) -> String,
    entry: Entry,
}

#[derive(Default)]
struct Entry {
    deed: Deed,
    about: Vec<TournamentId>,
    /// Each fact that was overwritten, with its former value.
    replaced: Vec<(&'static str, String)>,
    /// What the write would do, if that is worth asking about first.
    question: Option<String>,
    is_removal: bool,
}

impl<T: Serialize> Done<T> {
    /// The outcome is an object in JSON, and a row in CSV.
    pub fn new(deed: Deed, outcome: T, page: impl FnOnce(&T) -> Page + 'static) -> Self {
        let entry = Entry { deed, ..Entry::default() };
        Self { outcome, page: Box::new(page), csv: |outcome| csv::one(outcome), entry }
    }

    /// For an outcome whose page is one line.
    pub fn saying(deed: Deed, line: String, outcome: T) -> Self {
        Self::new(deed, outcome, |_| Page::saying(line))
    }

    /// For an outcome that is several rows in CSV.
    pub fn with_csv(self, csv: fn(&T) -> String) -> Self {
        Self { csv, ..self }
    }

    /// Says what a fact was before, unless it was not set or has not changed.
    pub fn replacing<V: Display + PartialEq>(
        mut self,
        what: &'static str,
        old: Option<V>,
        new: Option<V>,
    ) -> Self {
        if old != new {
            self.entry.replaced.extend(old.map(|old| (what, old.to_string())));
        }
        self
    }

    /// It has removed something. `loss` words that for a question, if it is worth one.
    pub fn removing(mut self, loss: Option<String>) -> Self {
        self.entry.question = loss.map(|loss| format!("this would remove {loss}"));
        self.entry.is_removal = true;
        self
    }

    /// It has a consequence that is worth a question, unless there is one about a loss already.
    pub fn asking(mut self, consequence: Option<String>) -> Self {
        self.entry.question = self.entry.question.or(consequence);
        self
    }

    /// It belongs in the log of these tournaments, though it may have changed none of their rows.
    pub fn about(mut self, tournaments: Vec<TournamentId>) -> Self {
        self.entry.about = tournaments;
        self
    }
}

/// The one way in which a write is made. What a write loses, and whether it overlaps another
/// person's change, are known only once it has been applied, so either rolls it back.
pub fn carry_out<W: Write>(app: &mut App, write: W) -> Result<Done<W::Outcome>> {
    let right = write.right();
    let step = begin(app, right)?;
    let mut done = write.apply(app)?;
    finish(app, step, right, std::mem::take(&mut done.entry))?;
    Ok(done)
}

/// A rehearsal is not logged, and has no step.
fn begin(app: &mut App, right: Right) -> Result<Option<Step>> {
    app.visitor.require(right)?;
    if app.is_rehearsal() {
        return Ok(None);
    }
    let step = log::next_step(&mut app.db)?;
    app.db.start_recording(step).map(|()| Some(step))
}

fn finish(app: &mut App, step: Option<Step>, right: Right, entry: Entry) -> Result<()> {
    let Entry { deed, about, replaced, question, is_removal } = entry;
    let Some(step) = step else {
        if !replaced.is_empty() {
            app.notices.push(Logging::WouldReplace { facts: replaced });
        }
        return Ok(());
    };
    app.reshape()?;
    let (footprint, copied_rows) = app.db.finish_recording()?;
    if footprint.is_empty() {
        app.tell_on_site(Logging::NoChange);
        return Ok(());
    }
    changes::refuse_stale(app, &footprint)?;
    if let Some(question) = question.filter(|_| !app.intent.accepts_loss) {
        return Err(Error::new(question).of_kind(ErrorKind::Conflict).hint(Remedy::ConfirmLoss));
    }
    let change = NewChange {
        id: step.change,
        made_by: &app.author(),
        deed: &deed,
        needs_owner: right == Right::Own,
        footprint: &footprint,
        copied_rows,
        about: &about,
        festival: None,
    };
    log::insert(&mut app.db, &change)?;
    app.tell_on_site(deed);
    if !replaced.is_empty() {
        app.notices.push(Logging::Replaced { facts: replaced });
    } else if is_removal && app.caller == Caller::Terminal {
        app.notices.push(Logging::Removed);
    }
    Ok(())
}

impl App {
    pub(super) fn is_rehearsal(&self) -> bool {
        self.access == Access::Rehearse
    }

    /// The site leads to another page after a change, so it has to say what a terminal would print.
    pub(in crate::app) fn tell_on_site(&mut self, news: impl Into<Notice>) {
        if self.caller == Caller::Site {
            self.notices.push_first(news);
        }
    }
}
