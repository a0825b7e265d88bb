//! A route's parameters, read by the very definition that reads its command's flags. So each is
//! applied or refused, with the same checks.

use std::error::Error as _;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command};

use super::fields::no_parameter;
use crate::app::arguments::Rejected;
use crate::app::reports::{Definition, Question};
use crate::app::sharing::Visitor;
use crate::error::{Error, Result};
use crate::text::prose::{or_list, quoted};

/// In the order given. A blank one is as good as none.
pub type Parameters = Vec<(String, String)>;

pub fn report_named(name: &str, visitor: &Visitor) -> Result<&'static Definition> {
    let all = Definition::all();
    let report = all.iter().copied().find(|report| report.name == name).ok_or_else(|| {
        let mut names: Vec<&str> = all.iter().map(|report| report.name).collect();
        names.sort_unstable();
        Error::not_found("there is no such report").hint(format!("use {}", or_list(names)))
    })?;
    visitor.require(report.right).map(|()| report)
}

/// `as_of` for `--as-of`.
pub fn name_of(argument: &Arg) -> String {
    argument.get_long().unwrap_or(argument.get_id().as_str()).replace('-', "_")
}

pub fn question(report: &Definition, parameters: &Parameters) -> Result<Box<dyn Question>> {
    read(report.command(), parameters, str::to_owned, |matches| report.question(matches))
}

/// Reads parameters as a command's arguments, of which `make` builds their type. A route may leave
/// out whatever that type can do without. `called` gives what a message calls a parameter.
pub fn read<T>(
    strict: Command,
    parameters: &Parameters,
    called: fn(&str) -> String,
    make: impl FnOnce(&ArgMatches) -> Result<T, clap::Error>,
) -> Result<T> {
    let command = strict.clone().no_binary_name(true).disable_help_flag(true);
    let mut command = command.mut_args(|argument| argument.required(false));
    command.build();
    let given = checked(&command, parameters)?;
    let value_of = |argument: &Arg| {
        given.iter().find(|(other, _)| *other == argument).map(|(_, value)| *value)
    };
    let mut words = Vec::new();
    for argument in command.get_arguments() {
        let (Some(flag), Some(value)) = (argument.get_long(), value_of(argument)) else { continue };
        if argument.get_action().takes_values() {
            let all = given.iter().filter(|(other, _)| *other == argument);
            words.extend(all.map(|(_, value)| format!("--{flag}={value}")));
        } else if is_on(value).map_err(|error| error.about(name_of(argument)))? {
            words.push(format!("--{flag}"));
        }
    }
    words.push("--".into());
    words.extend(command.get_positionals().map_while(value_of).map(String::from));

    let matches = command
        .clone()
        .try_get_matches_from(words)
        .map_err(|error| reworded(&error, &command, called))?;
    make(&matches).map_err(|cause| {
        let mut needed =
            strict.get_arguments().filter(|argument| argument.is_required_set()).map(name_of);
        match needed.find(|name| given.iter().all(|(argument, _)| name_of(argument) != *name)) {
            Some(name) => missing(&called(&name)),
            None => Error::internal(cause),
        }
    })
}

fn missing(name: &str) -> Error {
    Error::usage(format!("{name} is missing")).hint("fill it in")
}

/// Each value with its argument. One that the route does not take would give the right numbers
/// for the wrong question.
fn checked<'a>(
    command: &'a Command,
    parameters: &'a Parameters,
) -> Result<Vec<(&'a Arg, &'a str)>> {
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
            Some(_) => return Err(Error::usage(format!("{name} is given twice")).hint("drop one")),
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

/// clap's own message would name flags.
fn reworded(error: &clap::Error, command: &Command, called: fn(&str) -> String) -> Error {
    let named = |kind| {
        let shown = match error.get(kind)? {
            ContextValue::Strings(all) => all.first()?,
            ContextValue::String(one) => one,
            _ => return None,
        };
        command
            .get_arguments()
            .find(|argument| argument.to_string() == *shown)
            .map(|argument| called(&name_of(argument)))
    };
    match (named(ContextKind::InvalidArg), named(ContextKind::PriorArg), error.source()) {
        (Some(one), Some(other), _) => {
            Error::usage(format!("{one} and {other} do not go together")).hint("drop one")
        }
        (Some(name), None, Some(cause)) => match cause.downcast_ref() {
            Some(Rejected(cause)) => cause
                .remedies
                .iter()
                .cloned()
                .fold(Error::usage(&cause.message).about(name), Error::hint),
            None => Error::usage("this is not a whole number that is in range")
                .about(name)
                .hint("correct it"),
        },
        (Some(name), ..) if error.kind() == ErrorKind::MissingRequiredArgument => missing(&name),
        _ if error.kind() == ErrorKind::MissingRequiredArgument => {
            let groups = command.get_groups().filter(|group| group.is_required_set());
            let ids: Vec<_> = groups.flat_map(ArgGroup::get_args).collect();
            let any = command.get_arguments().filter(|argument| ids.contains(&argument.get_id()));
            Error::usage("there is nothing to change").hint(format!(
                "fill in {}",
                or_list(any.map(|argument| called(&name_of(argument))))
            ))
        }
        _ => Error::usage(error.kind().to_string()),
    }
}
