//! Every report as a command.

use clap::{ArgMatches, Command};

use super::context::Context;
use super::groups::{Wanted, insert};
use crate::app::reports::Definition;
use crate::error::{Error, Result};

/// Puts each report among the commands of its group.
pub fn attach(mut cli: Command, is_wanted: Wanted) -> Command {
    let mut all = Definition::all();
    all.retain(|report| is_wanted(report.group, report.word));
    for reports in all.chunk_by(|a, b| a.group == b.group) {
        let members = reports.iter().map(|report| (report.place, report.command()));
        let group = cli
            .find_subcommand_mut(reports[0].group)
            .expect("each report names a group of commands");
        *group = insert(std::mem::take(group), members);
    }
    cli
}

/// The report that a command line asks for, if it does, with its own arguments.
pub fn chosen(matches: &ArgMatches) -> Option<(&'static Definition, &ArgMatches)> {
    let (group, members) = matches.subcommand()?;
    let (word, arguments) = members.subcommand()?;
    let report = Definition::all()
        .into_iter()
        .find(|report| (report.group, report.word) == (group, word))?;
    Some((report, arguments))
}

pub fn run(context: &mut Context, report: &Definition, arguments: &ArgMatches) -> Result<()> {
    let question = report.question(arguments).map_err(Error::internal)?;
    let mut answer = question.ask(
        &context.database,
        report.access,
        context.out.audience(),
        &mut context.out.notices,
    )?;
    if context.is_demo {
        answer.forget_left_out();
    }
    context.out.report(&*answer)
}
