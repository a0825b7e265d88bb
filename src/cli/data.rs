//! `export`, `backup` and `check`.

use std::path::PathBuf;

use clap::Args;

use super::context::Context;
use super::output::Format;
use crate::app::arguments::parsed;
use crate::app::{Access, backup, export, maintenance};
use crate::error::{Error, Result};
use crate::model::Name;
use crate::present::page::Page;
use crate::text::prose::{and_list, count};

#[derive(Args)]
#[command(after_help = "Examples:
  tracker export -t summer-cup > summer-cup.json
  tracker export --format ics --team Lions > lions.ics")]
pub struct Export {
    /// The tournament [default: your only one]
    #[arg(short, long, value_name = "SLUG")]
    tournament: Option<String>,
    /// With --format ics: only this team's matches
    #[arg(long, value_parser = parsed::<Name>)]
    team: Option<Name>,
}

impl Export {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let (tournament, team) = (self.tournament.as_deref(), self.team.as_ref());
        match context.out.format {
            Format::Csv | Format::Markdown | Format::Html | Format::Svg => {
                Err(Error::usage("an export is JSON, or with --format ics a calendar")
                    .hint("for a spreadsheet, run `tracker match list --format csv`"))
            }
            Format::Ics => {
                let calendar =
                    context.run(Access::Report, |app| export::calendar(app, tournament, team))?;
                context.out.print(&calendar)
            }
            Format::Table | Format::Json if team.is_some() => {
                Err(Error::usage("a match file is of a whole tournament")
                    .hint("drop --team, or add --format ics"))
            }
            Format::Table | Format::Json => {
                let text =
                    context.run(Access::Report, |app| export::match_file(app, tournament))?;
                context.out.print(&text)
            }
        }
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
        backup::backup(&context.database, &self.file, self.replace)?;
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
