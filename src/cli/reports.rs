//! Every report as a command.

use clap::{ArgMatches, Command};

use super::context::Context;
use crate::app::reports::Definition;
use crate::error::{Error, Result};

/// Puts each report among the commands of its group.
pub fn attach(mut cli: Command) -> Command {
    for reports in Definition::all().chunk_by(|a, b| a.group == b.group) {
        let members = reports.iter().map(|report| (report.place, report.command()));
        let group = cli
            .find_subcommand_mut(reports[0].group)
            .expect("each report names a group of commands");
        *group = insert(std::mem::take(group), members);
    }
    cli
}

/// Adds subcommands, each at its place in the help. The places are in rising order.
pub fn insert(mut group: Command, members: impl IntoIterator<Item = (usize, Command)>) -> Command {
    let mut order: Vec<String> =
        group.get_subcommands().map(|member| member.get_name().into()).collect();
    for (place, member) in members {
        order.insert(place.min(order.len()), member.get_name().into());
        group = group.subcommand(member);
    }
    for (place, name) in order.iter().enumerate() {
        group = group.mut_subcommand(name, |member| member.display_order(place));
    }
    group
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
