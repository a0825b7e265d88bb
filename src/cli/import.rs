use std::path::PathBuf;

use clap::Args;

use super::args::switch;
use super::context::Context;
use super::output::Output;
use crate::app::Access;
use crate::app::arguments::{Rejected, tournament_from_environment};
use crate::app::import::{self, Summary, Target, download};
use crate::error::{Error, Result};
use crate::formats::detect::{self, Told};
use crate::formats::{Batch, file, samples};
use crate::model::{Category, Publisher};
use crate::present::page::Page;
use crate::text::prose::{and_list, count, first_few, grouped};

const DOWNLOADS: [&str; 3] = ["worldcups", "internationals", "shots"];
const LINES_SHOWN: usize = 8;
const SHAPES_SHOWN: usize = 4;

#[derive(Args)]
pub struct EncodingArg {
    /// The files' encoding, if it is not UTF-8, UTF-16 or Windows-1252
    #[arg(long, value_parser = |label: &str| file::parse_charset(label).map_err(Rejected))]
    pub encoding: Option<&'static encoding_rs::Encoding>,
}

#[derive(Args)]
#[command(after_help = "Examples:
  tracker import worldcups
  tracker import shots -t 2022
  tracker import samples
  tracker import results.xlsx -t summer-cup --dry-run")]
pub struct Import {
    /// worldcups, internationals, shots, samples, or files and folders of any known format
    #[arg(required = true, value_name = "WHAT")]
    sources: Vec<PathBuf>,
    /// For a download: a folder or base URL to get the files from
    #[arg(long, value_name = "DIR|URL")]
    from: Option<String>,
    /// The tournament to store into; of a data set with many, the one to take
    #[arg(short, long, value_name = "SLUG")]
    tournament: Option<String>,
    /// For shots: accept StatsBomb's terms without being asked
    #[arg(long, short)]
    yes: bool,
    /// The files hold women's football
    #[arg(long, conflicts_with = "men")]
    women: bool,
    /// The files hold men's football
    #[arg(long)]
    men: bool,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    encoding: EncodingArg,
}

impl Import {
    pub fn run(self, context: &mut Context) -> Result<()> {
        if self.from.is_some()
            && !self
                .sources
                .iter()
                .any(|source| DOWNLOADS.iter().any(|word| source.as_os_str() == *word))
        {
            return Err(Error::usage("--from goes only with worldcups, internationals or shots")
                .hint("give other paths without it"));
        }
        // Everything is read before the database is touched.
        let category = switch(self.women, self.men)
            .map(|women| if women { Category::Women } else { Category::Men });
        let told = Told { charset: self.encoding.encoding, category };
        let mut batches = Vec::new();
        for source in &self.sources {
            match source.to_str() {
                Some("samples") => batches.push(samples::batch(&mut context.out.notices)?),
                Some(word) if DOWNLOADS.contains(&word) => {
                    batches.extend(self.download(word, &mut context.out)?)
                }
                _ => batches.extend(detect::read(source, told, &mut context.out.notices)?),
            }
        }
        let target =
            Target { tournament: self.tournament, fallback: tournament_from_environment() };
        let access = if self.dry_run { Access::Rehearse } else { Access::Create };
        let summary =
            context.run(access, async |app| import::import(app, batches, &target).await)?;
        let summary = Summary { dry_run: self.dry_run, ..summary };
        context.out.one(&summary, || page(&summary))
    }

    fn download(&self, word: &str, out: &mut Output) -> Result<Vec<Batch>> {
        let from = self.from.as_deref();
        if word == "shots" {
            let editions = download::Edition::chosen(self.tournament.as_deref())?;
            out.note(&Publisher::StatsBomb.terms());
            if !self.yes {
                out.confirm("download", "StatsBomb's data on those terms")?;
            }
            return out.with_progress("{pos}/{len} matches", |progress, notices| {
                download::shots(&editions, from, progress, notices)
            });
        }
        let fetch =
            if word == "worldcups" { download::world_cups } else { download::internationals };
        out.with_progress("{bytes}/{total_bytes}", |progress, notices| {
            fetch(from, progress, notices)
        })
    }
}

fn page(summary: &Summary) -> Page {
    let added = summary.added;
    let sizes =
        [(added.tournaments, "tournament"), (added.matches, "match"), (added.goals, "goal")];
    let verb = if summary.dry_run { "Dry run, so nothing was stored" } else { "Imported" };
    Page::titled(format!("{verb}: {}", first_few(&summary.tournaments, 4)))
        .line(format!("Added:       {}", and_list(sizes.map(|(size, noun)| count(size, noun)))))
        .line(format!("Filled in:   {}", count(summary.filled_in, "match")))
        .lines(
            (summary.updated > 0)
                .then(|| format!("Updated:     {}", count(summary.updated, "match"))),
        )
        .lines(listed(&summary.overwritten))
        .lines((summary.removed > 0).then(|| {
            let (matches, which) =
                (count(summary.removed, "match"), first_few(&summary.removed_matches, 3));
            format!("Removed:     {matches} no longer in the source: {which}")
        }))
        .line(format!("Unchanged:   {}", count(summary.unchanged, "match")))
        .line(format!("In conflict: {}", count(summary.conflicts.len(), "fact")))
        .lines(listed(&summary.conflicts))
        .lines(understood(summary))
        .lines(summary.credits.iter().map(|credit| format!("Data: {credit}")))
}

fn listed(all: &[String]) -> Vec<String> {
    let mut lines: Vec<String> =
        all.iter().take(LINES_SHOWN).map(|line| format!("  {line}")).collect();
    if all.len() > LINES_SHOWN {
        lines.push(format!(
            "  and {} more; --json lists them all",
            grouped(all.len() - LINES_SHOWN)
        ));
    }
    lines
}

fn understood(summary: &Summary) -> Vec<String> {
    match summary.shapes.as_slice() {
        [only] if summary.tournaments.len() == 1 => vec![format!("Understood:  {}", only.shape)],
        all if all.len() > SHAPES_SHOWN => {
            let tournaments = count(all.len(), "tournament");
            vec![format!(
                "Understood:  the stages of {tournaments}; see `tracker stage list -t SLUG`"
            )]
        }
        all => all
            .iter()
            .map(|one| format!("Understood:  {} as {}", one.tournament, one.shape))
            .collect(),
    }
}
