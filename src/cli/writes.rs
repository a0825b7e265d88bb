//! Every write as a command.

use std::path::Path;

use clap::{ArgMatches, Command};

use super::context::Context;
use super::groups::{Wanted, insert};
use super::output::Output;
use crate::app::Access;
use crate::app::import::download::{self, DataSet};
use crate::app::writes::{Console, Definition, Shown};
use crate::error::{Error, Result};
use crate::formats::{Batch, file};
use crate::model::Publisher;
use crate::notice::Notices;
use crate::remedy::Remedy;

/// Those of one word, each with its place in the help.
pub fn outside_groups() -> impl Iterator<Item = (usize, Command)> {
    let alone = Definition::all().into_iter().filter(|write| write.group().is_none());
    alone.map(|write| (write.place, write.command()))
}

/// Puts the others after the commands that their groups have already.
pub fn attach(mut cli: Command, is_wanted: Wanted) -> Command {
    let mut all = Definition::all();
    all.retain(|write| {
        write.words.split_once(' ').is_some_and(|(group, word)| is_wanted(group, word))
    });
    for writes in all.chunk_by(|a, b| a.group() == b.group()) {
        let Some(word) = writes[0].group() else { continue };
        let group = cli.find_subcommand_mut(word).expect("each write names a group of commands");
        *group =
            insert(std::mem::take(group), writes.iter().map(|write| (usize::MAX, write.command())));
    }
    cli
}

/// The write that a command line asks for, if it does, with its own arguments.
pub fn chosen(matches: &ArgMatches) -> Option<(&'static Definition, &ArgMatches)> {
    let (first, rest) = matches.subcommand()?;
    let (words, arguments) = match rest.subcommand() {
        Some((second, arguments)) => (format!("{first} {second}"), arguments),
        None => (first.into(), rest),
    };
    Some((Definition::all().into_iter().find(|write| write.words == words)?, arguments))
}

pub fn run(context: &mut Context, write: &Definition, arguments: &ArgMatches) -> Result<()> {
    let agrees = arguments.get_flag(Definition::YES) || !write.asks_in_terminal;
    // The database is not locked while the question waits, so the write is then made afresh.
    let done = match attempt(context, write, arguments, agrees) {
        Err(question) if question.remedies.contains(&Remedy::ConfirmLoss) => {
            context.out.confirm(&question.message)?;
            attempt(context, write, arguments, true)?
        }
        outcome => outcome?,
    };
    context.out.done(done, arguments.get_flag(Definition::DRY_RUN))
}

fn attempt(
    context: &mut Context,
    write: &Definition,
    arguments: &ArgMatches,
    agrees: bool,
) -> Result<Box<dyn Shown>> {
    let mut order = write.order(arguments).map_err(Error::internal)?;
    let access = order.get_ready(&mut Terminal { out: &mut context.out, agrees })?;
    let access = if arguments.get_flag(Definition::DRY_RUN) { Access::Rehearse } else { access };
    context.run(access, |app| {
        app.intent.accepts_loss = agrees;
        order.carry_out(app)
    })
}

struct Terminal<'a> {
    out: &'a mut Output,
    /// The user is not to be asked anything.
    agrees: bool,
}

impl Console for Terminal<'_> {
    fn notices(&mut self) -> &mut Notices {
        &mut self.out.notices
    }

    fn file(&mut self, path: &Path, most_bytes: u64) -> Result<(String, Vec<u8>)> {
        Ok((file::name(path), file::bytes(path, most_bytes)?))
    }

    fn is_local(&self) -> bool {
        true
    }

    fn download(
        &mut self,
        what: DataSet,
        from: Option<&str>,
        edition: Option<&str>,
    ) -> Result<Vec<Batch>> {
        if what == DataSet::Shots {
            // A wrong edition is better told before the question than after.
            download::Edition::chosen(edition)?;
            self.out.note(&Publisher::StatsBomb.terms());
            if !self.agrees {
                self.out.confirm("this would download StatsBomb's data on those terms")?;
            }
        }
        let figures =
            if what == DataSet::Shots { "{pos}/{len} matches" } else { "{bytes}/{total_bytes}" };
        self.out.with_progress(figures, |progress, notices| {
            download::fetch(what, from, edition, progress, notices)
        })
    }
}
