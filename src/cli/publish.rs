use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::context::Context;
use crate::app::arguments::TargetArg;
use crate::app::rules::rule_sets;
use crate::app::scope::Covering;
use crate::app::{Access, folder};
use crate::error::Result;
use crate::model::Slug;
use crate::present::page::Page;
use crate::text::prose::count;
use crate::web::publish::pages;

#[derive(Args)]
#[command(
    after_help = "With a festival's slug it writes the index, the programme and every age group. It replaces or removes only the files that it wrote before.

Examples:
  tracker publish site -t summer-cup
  tracker publish what-if -t 2010 --rules two-points --names"
)]
pub struct Publish {
    /// The folder to write into
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    target: TargetArg,
    /// Work out the tables under a rule set: a stored name, a built-in name or a file
    #[arg(long)]
    rules: Option<String>,
    /// Include players' names
    #[arg(long)]
    names: bool,
}

#[derive(Serialize)]
struct Published {
    /// A festival's slug too.
    tournament: Slug,
    index: String,
    files: usize,
    removed: usize,
}

impl Publish {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let (share, rules) = context.run(Access::Report, |app| {
            let covering = self.target.name(app).map_or(Covering::Usual, Covering::Tournament);
            let share = app.scope(&covering)?.as_share(self.names)?;
            match &self.rules {
                Some(rules) => Ok((share, Some(rule_sets::portable(app, rules)?))),
                None => Ok((share, None)),
            }
        })?;
        let slug = share.slug.clone();
        let files = pages(&context.database, share, rules)?;
        let removed = folder::write(&self.folder, &files)?;
        let index = self.folder.join("index.html").display().to_string();
        let words = format!("Wrote {}; open {index}", count(files.len(), "file"));
        context.out.one(&Published { tournament: slug, index, files: files.len(), removed }, || {
            Page::saying(words)
        })
    }
}
