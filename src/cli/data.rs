//! `export`, `backup` and `check`.

use std::path::PathBuf;

use clap::Args;

use super::context::Context;
use super::output::Format;
use crate::app::{Access, maintenance};
use crate::error::{Error, Result};
use crate::present::page::Page;
use crate::text::prose::{and_list, count};

#[derive(Args)]
#[command(after_help = "Example:\n  tracker export -t summer-cup > summer-cup.json")]
pub struct Export {
    /// The tournament [default: your only one]
    #[arg(short, long, value_name = "SLUG")]
    tournament: Option<String>,
}

impl Export {
    pub fn run(self, context: &mut Context) -> Result<()> {
        if matches!(context.out.format, Format::Csv | Format::Markdown) {
            return Err(Error::usage("an export is always JSON")
                .hint("for a spreadsheet, run `tracker match list --format csv`"));
        }
        let document = context.run(Access::Report, async |app| {
            maintenance::export(app, self.tournament.as_deref()).await
        })?;
        context.out.json(&document)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  tracker backup saturday.db")]
pub struct Backup {
    /// Where to write the copy; use it later with --db
    file: PathBuf,
    /// Overwrite the file if it exists
    #[arg(long)]
    replace: bool,
}

impl Backup {
    pub fn run(self, context: &mut Context) -> Result<()> {
        maintenance::backup(&context.database, &self.file, self.replace)?;
        let file = self.file.display().to_string();
        context.out.one(&serde_json::json!({ "file": file }), || {
            Page::saying(format!("Copied the database to {file}."))
        })
    }
}

pub fn check(context: &mut Context) -> Result<()> {
    let checked = context.run(Access::Report, maintenance::check)?;
    let sizes = [
        (checked.tournaments, "tournament"),
        (checked.matches, "match"),
        (checked.events, "event"),
        (checked.fans, "fan"),
    ];
    let sizes = and_list(sizes.map(|(size, noun)| count(size, noun)));
    let verdict = if checked.ok { ": all is well." } else { "." };
    context.out.one(&checked, || {
        Page::saying(format!("Checked {sizes}{verdict}")).lines(&checked.problems)
    })?;
    match checked.problems.len() {
        0 => Ok(()),
        found => Err(Error::new(format!("found {}", count(found, "problem")))
            .hint("correct what is listed, or go back to a backup")),
    }
}
