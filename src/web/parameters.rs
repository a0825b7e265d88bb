//! A route's parameters, read by the very definition that reads its command's flags. So each is
//! applied or refused, with the same checks.

use std::collections::BTreeSet;
use std::error::Error as _;
use std::sync::LazyLock;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command};

use super::fields::no_parameter;
use super::labels;
use crate::app::arguments::Rejected;
use crate::app::reports::{Definition, Question};
use crate::app::sharing::Visitor;
use crate::app::writes;
use crate::error::{Error, Result};
use crate::sorting::Sorting;
use crate::text::prose::{or_list, quoted};

/// In the order given. A blank one is as good as none.
pub type Parameters = Vec<(String, String)>;

pub fn report_named(name: &str, visitor: &Visitor) -> Result<&'static Definition> {
    let all = Definition::all();
    let report = all.iter().copied().find(|report| report.name == name).ok_or_else(|| {
        let mut names: Vec<&str> = all.iter().map(|report| report.name).collect();
        names.order();
        Error::not_found("there is no such report").hint(format!("use {}", or_list(names)))
    })?;
    visitor.require(report.right).map(|()| report)
}

/// `as_of` for `--as-of`.
pub fn name_of(argument: &Arg) -> String {
    argument.get_long().unwrap_or(argument.get_id().as_str()).replace('-', "_")
}

/// For a page, whose errors call a parameter by the label of its box.
pub fn question(report: &Definition, parameters: &Parameters) -> Result<Box<dyn Question>> {
    read(report.command(), parameters, Asker::Form, |matches| report.question(matches))
}

/// For the API, whose errors call a parameter by its name.
pub fn question_of_program(
    report: &Definition,
    parameters: &Parameters,
) -> Result<Box<dyn Question>> {
    read(report.command(), parameters, Asker::Program, |matches| report.question(matches))
}

/// Who has sent the parameters, which decides what an error calls them.
#[derive(Clone, Copy)]
pub enum Asker {
    Form,
    Program,
}

/// An error names its box by text that lasts as long as the program.
static BOX_NAMES: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let reports = Definition::all().into_iter().map(Definition::command);
    let writes = writes::Definition::all().into_iter().map(writes::Definition::arguments);
    let names = |command: Command| command.get_arguments().map(name_of).collect::<Vec<_>>();
    reports.chain(writes).flat_map(names).collect()
});

/// Words the errors about one command's arguments.
struct Wording<'a> {
    asker: Asker,
    command: &'a Command,
}

impl Wording<'_> {
    fn called(&self, argument: &Arg) -> String {
        match self.asker {
            Asker::Form => format!("“{}”", labels::of(self.command, argument)),
            Asker::Program => name_of(argument),
        }
    }

    /// `message` is given what the argument is called. A form has the argument's box marked.
    fn error(&self, argument: &Arg, message: impl FnOnce(String) -> String) -> Error {
        let error = Error::usage(message(self.called(argument)));
        match self.asker {
            Asker::Form => BOX_NAMES
                .get(&name_of(argument))
                .into_iter()
                .fold(error, |error, name| error.in_field(name)),
            Asker::Program => error,
        }
    }

    fn wrong_value(&self, argument: &Arg, cause: &Error) -> Error {
        let error = self.error(argument, |called| format!("{called}: {}", cause.message));
        cause.remedies.iter().cloned().fold(error, Error::hint)
    }

    fn missing(&self, argument: &Arg) -> Error {
        self.error(argument, |called| format!("{called} is missing")).hint("fill it in")
    }

    /// clap's own message would name flags.
    fn reworded(&self, error: &clap::Error) -> Error {
        let text = |kind| match error.get(kind)? {
            ContextValue::Strings(all) => all.first(),
            ContextValue::String(one) => Some(one),
            _ => None,
        };
        let named = |kind| {
            let shown = text(kind)?;
            self.command.get_arguments().find(|argument| argument.to_string() == *shown)
        };
        let typed = quoted(text(ContextKind::InvalidValue).map_or("", String::as_str));
        match (named(ContextKind::InvalidArg), named(ContextKind::PriorArg), error.source()) {
            (Some(one), Some(other), _) => self
                .error(one, |one| format!("{one} and {} do not go together", self.called(other)))
                .hint("drop one"),
            (Some(argument), None, Some(cause)) => match cause.downcast_ref() {
                Some(Rejected(cause)) => self.wrong_value(argument, cause),
                // Ids, and numbers that have no range, are left to clap.
                None => self.wrong_value(
                    argument,
                    &Error::usage(format!("{typed} is not a whole number, or is too large")),
                ),
            },
            (Some(argument), ..) if error.kind() == ErrorKind::MissingRequiredArgument => {
                self.missing(argument)
            }
            (Some(argument), ..) if error.kind() == ErrorKind::InvalidValue => {
                let choices = argument.get_possible_values();
                let cause = Error::usage(format!("{typed} is not one of the choices")).hint(
                    format!("use {}", or_list(choices.iter().map(|choice| choice.get_name()))),
                );
                self.wrong_value(argument, &cause)
            }
            _ if error.kind() == ErrorKind::MissingRequiredArgument => self.none_of_a_group(error),
            _ => Error::usage("what is filled in does not go together").hint("fill in less"),
        }
    }

    /// For a group of arguments of which one is needed. clap shows it as `<--teams <TEAMS>|…>`.
    fn none_of_a_group(&self, error: &clap::Error) -> Error {
        let shown = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        let is_in_group = |argument: &&Arg| {
            shown.split(['<', '>', '|', ' ']).any(|word| {
                word.strip_prefix("--").is_some_and(|flag| argument.get_long() == Some(flag))
            })
        };
        let any = self.command.get_arguments().filter(is_in_group);
        let is_all_there_is = self.command.get_groups().any(ArgGroup::is_required_set);
        Error::usage(if is_all_there_is {
            "there is nothing to change"
        } else {
            "something more is needed"
        })
        .hint(format!("fill in {}", or_list(any.map(|argument| self.called(argument)))))
    }
}

/// Reads parameters as a command's arguments, of which `make` builds their type. A route may leave
/// out whatever that type can do without.
pub fn read<T>(
    strict: Command,
    parameters: &Parameters,
    asker: Asker,
    make: impl FnOnce(&ArgMatches) -> Result<T, clap::Error>,
) -> Result<T> {
    let command = strict.clone().no_binary_name(true).disable_help_flag(true);
    let mut command = command.mut_args(|argument| argument.required(false));
    command.build();
    let wording = Wording { asker, command: &command };
    let given = checked(&wording, parameters)?;
    let value_of = |argument: &Arg| {
        given.iter().find(|(other, _)| *other == argument).map(|(_, value)| *value)
    };
    let mut words = Vec::new();
    for argument in command.get_arguments() {
        let (Some(flag), Some(value)) = (argument.get_long(), value_of(argument)) else { continue };
        if argument.get_action().takes_values() {
            let all = given.iter().filter(|(other, _)| *other == argument);
            words.extend(all.map(|(_, value)| format!("--{flag}={value}")));
        } else if is_on(value).map_err(|error| wording.wrong_value(argument, &error))? {
            words.push(format!("--{flag}"));
        }
    }
    words.push("--".into());
    words.extend(command.get_positionals().map_while(value_of).map(String::from));

    let matches =
        command.clone().try_get_matches_from(words).map_err(|error| wording.reworded(&error))?;
    make(&matches).map_err(|cause| {
        let mut needed = strict.get_arguments().filter(|argument| argument.is_required_set());
        match needed
            .find(|needed| given.iter().all(|(argument, _)| argument.get_id() != needed.get_id()))
        {
            Some(argument) => wording.missing(argument),
            None => Error::internal(cause),
        }
    })
}

/// Each value with its argument. One that the route does not take would give the right numbers
/// for the wrong question.
fn checked<'a>(
    wording: &Wording<'a>,
    parameters: &'a Parameters,
) -> Result<Vec<(&'a Arg, &'a str)>> {
    let command = wording.command;
    let mut given: Vec<(&Arg, &str)> = Vec::new();
    for (name, value) in parameters.iter().filter(|(_, value)| !value.trim().is_empty()) {
        let Some(argument) = command.get_arguments().find(|argument| name_of(argument) == *name)
        else {
            let known: Vec<String> = command.get_arguments().map(name_of).collect();
            return Err(no_parameter(name, &known));
        };
        match given.iter().find(|(other, _)| *other == argument) {
            None => given.push((argument, value.trim())),
            Some((_, first)) if *first == value.trim() => {}
            Some(_) if matches!(argument.get_action(), ArgAction::Append) => {
                given.push((argument, value.trim()))
            }
            Some(_) => {
                return Err(wording
                    .error(argument, |called| format!("{called} is given twice"))
                    .hint("drop one"));
            }
        }
    }
    Ok(given)
}

pub fn is_on(value: &str) -> Result<bool> {
    match value.to_lowercase().as_str() {
        "1" | "true" | "y" | "yes" | "on" => Ok(true),
        "0" | "false" | "n" | "no" | "off" => Ok(false),
        _ => {
            Err(Error::usage(format!("{} is neither on nor off", quoted(value))).hint("use 1 or 0"))
        }
    }
}
