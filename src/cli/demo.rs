//! `tracker demo`: a tour in which every answer comes from running the command shown above it.

use super::context::Context;
use super::output::Format;
use crate::app::import::{self, Target};
use crate::app::{Access, Database};
use crate::error::{Error, Result};
use crate::formats::samples;
use crate::present::page::Page;
use crate::text::prose::shell_word;

type Scene = (&'static str, &'static [&'static [&'static str]]);

const QUESTIONS: &[Scene] = &[
    (
        "How would 1950 have ended with three points for a win?",
        &[&["report", "standings", "-t", "wc-1950", "--stage", "final round", "--win", "3"]],
    ),
    (
        "And Group C of 2022, if second-half goals from outside the box counted double?",
        &[&["rules", "apply", "second-half-outside-box-double", "-t", "wc-2022", "--explain"]],
    ),
    (
        "What if goals from 25 metres counted double?",
        &[&["rules", "apply", "long-range-double", "-t", "wc-2022", "--explain"]],
    ),
    (
        "How many goals did Argentina score in 2022?",
        &[&["report", "goals", "--team", "Argentina", "-t", "wc-2022"]],
    ),
    (
        "Who scored their penalties?",
        &[&["report", "penalty-scorers", "--team", "Argentina", "-t", "wc-2022"]],
    ),
    (
        "Whom did they score most against?",
        &[&["report", "top-scored-against", "--team", "Argentina", "-t", "wc-2022"]],
    ),
];

const FANS: Scene = (
    "How do fans take a goal? (This runs in a throwaway database, so yours gets no fans.)",
    &[
        &["tournament", "add", "final"],
        &[
            "fan",
            "add",
            "Follower",
            "--team",
            "Argentina",
            "--follows",
            "Messi",
            "--happiness",
            "3",
        ],
        &["fan", "add", "Fanatic", "--team", "France", "--fanaticism", "2", "--happiness", "10"],
        &[
            "goal",
            "add",
            "-t",
            "final",
            "--player",
            "Messi",
            "--against",
            "France",
            "--minute",
            "23",
            "--penalty",
        ],
        &["fan", "list"],
    ],
);

/// Runs the words that would follow `tracker`.
type Runner = fn(&[&str], &mut Context) -> Result<()>;

pub fn run(context: &mut Context, runner: Runner) -> Result<()> {
    if !context.out.is_for_people() {
        return Err(Error::usage("the demo is for reading")
            .hint("run the commands that it shows with that format"));
    }
    let batch = samples::batch(&mut context.out.notices)?;
    let stored = context.run(Access::Create, async |app| {
        import::import(app, vec![batch], &Target::default()).await
    })?;
    let removals =
        stored.tournaments.iter().map(|slug| format!("  tracker tournament remove {slug}"));
    let intro = Page::saying(format!(
        "The sample matches are stored in {}.",
        context.database.path().display()
    ));
    say(
        context,
        intro.line("To remove them, with all else in those tournaments:").lines(removals),
    )?;
    QUESTIONS.iter().try_for_each(|&scene| play(context, scene, runner))?;

    let folder = tempfile::tempdir().map_err(|cause| {
        Error::new(format!("cannot make a temporary folder: {cause}")).hint("set TMPDIR")
    })?;
    context.database = Database::at(folder.path().join("fans.db"));
    play(context, FANS, runner)?;
    context.out.print("\n")?;
    say(
        context,
        Page::saying(
            "Next: `tracker import worldcups`, then `tracker rules apply two-points --all`.",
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
    for words in commands {
        let shown: Vec<String> = words.iter().map(|word| shell_word(word)).collect();
        say(context, Page::saying(format!("$ tracker {}", shown.join(" "))))?;
        runner(words, context)?;
        context.out.flush_notices();
    }
    Ok(())
}
