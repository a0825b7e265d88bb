//! `tracker demo`: a tour in which every answer comes from running the command shown above it.

use super::context::Context;
use super::output::Format;
use crate::app::writes::carry_out;
use crate::app::writes::import::StoreBatches;
use crate::app::{Access, Database};
use crate::error::{Error, Result};
use crate::formats::samples;
use crate::present::page::Page;

/// A question, and the commands that answer it.
type Scene = (&'static str, &'static [&'static str]);

const HISTORY: &[Scene] = &[
    (
        "Mbappé scored twice in two minutes of the 2022 final. What if that earned a third goal?",
        &["rules apply quick-double-goal -t 2022"],
    ),
    (
        "How close did Mexico come on the last night of Group C?",
        &["report timeline -t 2022 --group C"],
    ),
    (
        "Would doubling second-half goals from outside the box have saved them?",
        &["rules apply second-half-outside-box-double -t 2022"],
    ),
    ("And doubling goals from 25 metres?", &["rules apply long-range-double -t 2022"]),
    (
        "How would 1950 have ended with three points for a win?",
        &["report standings -t 1950 --win 3"],
    ),
    (
        "How many did Argentina score in 2022, who took the penalties, and who suffered most?",
        &[
            "report goals --team Argentina -t 2022",
            "report penalty-scorers --team Argentina -t 2022",
            "report top-scored-against --team Argentina -t 2022 --limit 1",
        ],
    ),
];

const OWN_CUP: Scene = (
    "And a cup of your own, with fans? (This runs in a throwaway database.)",
    &[
        "tournament add cup",
        "tournament draw cup --teams Argentina,France,Morocco,Croatia --knockout",
        "fan add Ana --team Argentina --follows Messi --happiness 3",
        "fan add Ivo --team Croatia --fanaticism 2 --happiness 10",
        "goal add -t cup --player Messi --against Croatia --minute 34 --penalty",
    ],
);

/// Runs the words that would follow `tracker`.
type Runner = fn(&str, &mut Context) -> Result<()>;

pub fn run(context: &mut Context, runner: Runner) -> Result<()> {
    if !context.out.is_for_people() {
        return Err(Error::usage("the demo is for reading")
            .hint("run the commands that it shows with that format"));
    }
    let batch = samples::batch(&mut context.out.notices)?;
    let stored =
        context.run(Access::Create, |app| carry_out(app, StoreBatches::from(vec![batch])))?.outcome;
    let removals =
        stored.tournaments.iter().map(|slug| format!("  tracker tournament remove {slug}"));
    let intro = Page::saying(format!(
        "A few matches of two World Cups are now stored in {}.",
        context.database.path().display()
    ));
    say(
        context,
        intro.line("To remove them, with all else in those tournaments:").lines(removals),
    )?;
    context.is_demo = true;
    HISTORY.iter().try_for_each(|&scene| play(context, scene, runner))?;

    let folder = tempfile::tempdir().map_err(|cause| {
        Error::new(format!("cannot make a temporary folder: {cause}")).hint("set TMPDIR")
    })?;
    context.database = Database::at(folder.path().join("cup.db"));
    play(context, OWN_CUP, runner)?;
    context.out.print("\n")?;
    say(
        context,
        Page::saying(
            "Next: `tracker import worldcups` for all the rest, or `tracker serve` for a browser.",
        ),
    )
}

fn say(context: &mut Context, page: Page) -> Result<()> {
    context.out.one(&(), || page)
}

fn play(context: &mut Context, (question, commands): Scene, runner: Runner) -> Result<()> {
    context.out.print("\n")?;
    let rule = if context.out.format == Format::Table { "── " } else { "" };
    say(context, Page::titled(format!("{rule}{question}")))?;
    for line in commands {
        say(context, Page::saying(format!("$ tracker {line}")))?;
        runner(line, context)?;
        context.out.flush_notices();
    }
    Ok(())
}
