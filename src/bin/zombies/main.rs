//! Runs a zombie scenario and prints its final state. Shares nothing with the football code.

mod board;
mod files;
mod game;
mod line;
mod parse;
mod print;
mod problem;
#[cfg(test)]
mod random_games;
mod world;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use game::Rules;
use problem::Problem;

const EXAMPLES: &str = "\
Examples:
  zombies scenario.txt --map --explain
  zombies - --strict --output log.txt < scenario.txt

A scenario:
  1 1 1 5 4               # survivors, zombies, items, the map's side, instructions
  2 0 1 0 0 Ana           # life, experience, items carried, x, y, name
  Knife LeftHand          # what she carries: LeftHand, RightHand or Backpack
  Shambler 3 0            # a zombie, at x y
  Bow 1 0                 # an item, at x y
  M Ana Right             # move: Up, Down, Left or Right
  P Ana Bow RightHand     # pick up
  R Ana Knife Floor       # rearrange: to a slot or the Floor
  A Ana Shambler Bow 1    # attack: 1 hits, 0 misses";

/// Run a zombie scenario, and print its final state, the instructions that had an effect, and the
/// result: W (won), L (lost) or R (running)
#[derive(Parser)]
#[command(name = "zombies", version, after_help = EXAMPLES, arg_required_else_help = true)]
struct Args {
    /// The scenario, or - for standard input
    file: PathBuf,
    /// Write the log to this file instead of printing it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Turn off the extra rules: a full hand emptying into the backpack, and weapon wear
    #[arg(long)]
    basic: bool,
    /// Refuse a scenario whose counts are wrong, instead of warning
    #[arg(long)]
    strict: bool,
    /// Draw the final board, on stderr
    #[arg(long)]
    map: bool,
    /// Say why each dropped instruction had no effect, on stderr
    #[arg(long)]
    explain: bool,
    /// Give the log as JSON
    #[arg(long)]
    json: bool,
}

/// The file at fault, and all that is wrong with it.
struct Failure(String, Vec<Problem>);

fn main() -> ExitCode {
    let args = Args::parse();
    let mut stderr = BufWriter::new(io::stderr());
    let Err(Failure(file, problems)) = run(&args, &mut stderr) else { return ExitCode::SUCCESS };
    // There is nowhere left to report a failure of stderr itself.
    let _ =
        problems.iter().try_for_each(|error| print::problem(&mut stderr, "error", &file, error));
    ExitCode::FAILURE
}

fn run(args: &Args, stderr: &mut impl Write) -> Result<(), Failure> {
    let input = Some(args.file.as_path()).filter(|path| *path != "-");
    let output = args.output.as_deref().filter(|path| *path != "-");
    let name = input.map_or("standard input".into(), |path| path.display().to_string());
    let refuse = |problem| Failure(name.clone(), vec![problem]);
    if input.zip(output).is_some_and(|(input, output)| files::are_the_same(input, output)) {
        let problem = Problem::new("the log would overwrite this scenario");
        return Err(refuse(problem.hint("give --output another file")));
    }

    let mut warnings = Vec::new();
    let text = files::read(input, &mut warnings).map_err(refuse)?;
    let (scenario, mut wrong_counts) = parse::parse(&text).map_err(refuse)?;
    if let (true, Some(last)) = (args.strict, wrong_counts.last_mut()) {
        last.hint = Some("correct the counts, or leave out --strict to go by the lines".into());
        return Err(Failure(name, wrong_counts));
    }
    warnings.extend(wrong_counts);
    let ending = game::play(scenario, if args.basic { Rules::BASIC } else { Rules::FULL });

    // The log is wanted even if nobody is listening to the remarks.
    let mut remark = || {
        warnings
            .iter()
            .try_for_each(|warning| print::problem(stderr, "warning", &name, warning))?;
        print::commentary(stderr, &ending, args.explain)?;
        if args.map {
            board::draw(stderr, &ending.world)?;
        }
        stderr.flush()
    };
    let _ = remark();

    let mut log = Vec::new();
    let printed = match args.json {
        true => print::json(&mut log, &ending, &warnings),
        false => print::log(&mut log, &ending),
    };
    printed.expect("writing to memory cannot fail");
    deliver(&log, output)
}

fn deliver(log: &[u8], output: Option<&Path>) -> Result<(), Failure> {
    let (name, written) = match output {
        Some(path) => (path.display().to_string(), files::write(path, log)),
        None => ("standard output".into(), io::stdout().write_all(log)),
    };
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            let problem = Problem::new(format!("cannot be written: {cause}"))
                .hint("choose a file that you may write to, in a folder that exists and has room");
            Err(Failure(name, vec![problem]))
        }
        _ => Ok(()),
    }
}
