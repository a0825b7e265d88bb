//! The command line: the reports and the writes as commands, a few commands of its own, and one
//! place that prints.

mod changes;
mod completions;
mod context;
mod data;
mod demo;
mod fifa_review;
mod groups;
mod output;
mod publish;
#[cfg(test)]
mod reference;
mod reports;
mod rules;
mod serve;
mod writes;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::context::Context;
pub use self::fifa_review::fifa_review_main;
use self::output::{Format, Output};
use crate::app::{self, Database};
use crate::error::{Error, Result};
use crate::sorting::Sorting;

/// Track football tournaments, and find out what other rules would have changed.
#[derive(Parser)]
#[command(
    name = "tracker",
    version,
    after_help = "Examples:
  tracker demo
  tracker import worldcups
  tracker rules apply two-points -t 2010
  tracker goal add --player Messi --team Argentina --against France --minute 23 --penalty"
)]
struct Cli {
    /// The database [default: TRACKER_DB, else a file in your data folder]
    #[arg(long, global = true, value_name = "PATH", help_heading = "Global options")]
    db: Option<PathBuf>,
    /// How to print results [default: table]
    #[arg(long, global = true, ignore_case = true, help_heading = "Global options")]
    format: Option<Format>,
    /// Short for --format json
    #[arg(long, global = true, conflicts_with = "format", help_heading = "Global options")]
    json: bool,
    /// With --format csv: start with the byte-order mark that Excel needs
    #[arg(long, global = true, help_heading = "Global options")]
    bom: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Store 16 sample matches, and answer some what-ifs about them
    #[command(after_help = "Example:\n  tracker demo")]
    Demo,
    /// Keep rule sets, and see what they would have changed
    #[command(subcommand)]
    #[command(after_help = "Examples:
  tracker rules list
  tracker rules apply two-points -t 2010")]
    Rules(rules::Command),
    /// List the changes that have been made, newest first
    Log(changes::Log),
    /// Take a change back
    Undo(changes::Undo),
    /// Take the last undo back
    #[command(after_help = "Example:\n  tracker redo")]
    Redo,
    /// Do it all in a browser, or share one tournament with phones
    Serve(serve::Serve),
    /// Write a tournament as a static site, to print or to put on the web
    Publish(publish::Publish),
    /// Print a tournament as a match file that imports again, or as a calendar
    Export(data::Export),
    /// Copy the database, even while it is being written
    Backup(data::Backup),
    /// Verify the database, the scores and every fan's happiness
    #[command(after_help = "Example:\n  tracker check")]
    Check,
    /// Print a script that completes commands and flags in your shell
    Completions(completions::Completions),
}

impl Command {
    fn run(self, context: &mut Context) -> Result<()> {
        match self {
            Self::Demo => demo::run(context, run_line),
            Self::Rules(command) => command.run(context),
            Self::Log(command) => command.run(context),
            Self::Undo(command) => command.run(context),
            Self::Redo => changes::redo(context),
            Self::Serve(command) => command.run(context),
            Self::Publish(command) => command.run(context),
            Self::Export(command) => command.run(context),
            Self::Backup(command) => command.run(context),
            Self::Check => data::check(context),
            Self::Completions(completions) => context.out.print(&completions.script(command())),
        }
    }
}

/// The whole command line: the commands above, the writes and the reports.
fn command() -> clap::Command {
    command_with(&|_, _| true)
}

/// As much of it as some arguments can need. Building all of it takes a fifth of a goal's time.
fn command_for(arguments: &[OsString]) -> clap::Command {
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let writes =
        app::writes::Definition::all().into_iter().filter_map(|write| write.words.split_once(' '));
    let reports =
        app::reports::Definition::all().into_iter().map(|report| (report.group, report.word));
    let names_one = writes.chain(reports).any(|(group, word)| has(group) && has(word));
    let wants_help = ["help", "--help", "-h"].into_iter().any(has);
    command_with(&|group, word| wants_help || !names_one || has(group) && has(word))
}

/// Of the writes and the reports, it has those whose two words are wanted.
fn command_with(is_wanted: groups::Wanted) -> clap::Command {
    let cli = Command::augment_subcommands(Cli::command())
        .subcommand_required(true)
        .arg_required_else_help(true);
    let mut members: Vec<_> = groups::all().chain(writes::outside_groups()).collect();
    members.order_by_key(|&(place, _)| place);
    reports::attach(writes::attach(groups::insert(cli, members), is_wanted), is_wanted)
}

fn run(matches: &ArgMatches, context: &mut Context) -> Result<()> {
    if let Some((report, arguments)) = reports::chosen(matches) {
        reports::run(context, report, arguments)
    } else if let Some((write, arguments)) = writes::chosen(matches) {
        writes::run(context, write, arguments)
    } else {
        Command::from_arg_matches(matches).map_err(Error::internal)?.run(context)
    }
}

/// Runs the words that would follow `tracker`.
fn run_line(line: &str, context: &mut Context) -> Result<()> {
    let matches = command().try_get_matches_from(["tracker"].into_iter().chain(line.split(' ')));
    run(&matches.map_err(Error::internal)?, context)
}

/// Runs `tracker` on the process's arguments.
pub fn tracker_main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let matches = command_for(&arguments).get_matches_from(&arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let format = if cli.json { Format::Json } else { cli.format.unwrap_or_default() };
    let out = Output::new(format, cli.bom);
    if cli.bom && format != Format::Csv {
        let error = Error::usage("only CSV takes a byte-order mark");
        return out.finish(Err(error.hint("add --format csv, or drop --bom")));
    }
    if format == Format::Ics && matches.subcommand_name() != Some("export") {
        let error = Error::usage("only an export can be a calendar");
        return out.finish(Err(error.hint("run `tracker export --format ics`")));
    }
    if format == Format::Svg
        && !reports::chosen(&matches).is_some_and(|(report, _)| report.has_picture)
    {
        return out.finish(Err(app::reports::Definition::no_picture()));
    }
    let path = match cli.db.or_else(|| std::env::var_os("TRACKER_DB").map(PathBuf::from)) {
        Some(path) => Ok(path),
        // Run from a shell's start-up file, where there may be no home folder to look in.
        None if matches.subcommand_name() == Some("completions") => Ok(PathBuf::new()),
        None => Database::default_path(),
    };
    match path {
        Err(error) => out.finish(Err(error)),
        Ok(path) => {
            let mut context = Context { database: Database::at(path), out, is_demo: false };
            let outcome = run(&matches, &mut context);
            context.out.finish(outcome)
        }
    }
}
