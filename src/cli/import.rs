use std::path::PathBuf;

use clap::Args;

use super::context::Context;
use crate::app::Access;
use crate::app::arguments::{Rejected, tournament_from_environment};
use crate::app::import::Summary;
use crate::app::import::{self, Target, download};
use crate::error::{Error, Result};
use crate::formats::{detect, file, samples};
use crate::present::page::Page;
use crate::text::prose::{and_list, count, first_few, grouped};

const CONFLICTS_SHOWN: usize = 8;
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
  tracker import samples
  tracker import results.xlsx -t summer-cup --dry-run")]
pub struct Import {
    /// worldcups, samples, or files and folders, which are recognised by their content
    #[arg(required = true, value_name = "WHAT")]
    sources: Vec<PathBuf>,
    /// For worldcups: a folder or base URL to get the files from
    #[arg(long, value_name = "DIR|URL")]
    from: Option<String>,
    /// The tournament to store into; of a data set with many, the one to take
    #[arg(short, long, value_name = "SLUG")]
    tournament: Option<String>,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    encoding: EncodingArg,
}

impl Import {
    pub fn run(self, context: &mut Context) -> Result<()> {
        if self.from.is_some()
            && !self.sources.iter().any(|source| source.as_os_str() == "worldcups")
        {
            return Err(Error::usage("--from goes only with `import worldcups`")
                .hint("give other paths without it"));
        }
        // Everything is read before the database is touched.
        let mut batches = Vec::new();
        for source in &self.sources {
            match source.to_str() {
                Some("samples") => batches.push(samples::batch(&mut context.out.notices)?),
                Some("worldcups") => {
                    let bar = context.out.progress_bar();
                    let mut progress = |file: &str, done, size| {
                        bar.set_length(size);
                        bar.set_position(done);
                        bar.set_message(file.to_owned());
                    };
                    let fetched = download::world_cups(
                        self.from.as_deref(),
                        &mut progress,
                        &mut context.out.notices,
                    );
                    bar.finish_and_clear();
                    batches.extend(fetched?);
                }
                _ => batches.extend(detect::read(
                    source,
                    self.encoding.encoding,
                    &mut context.out.notices,
                )?),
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
}

fn page(summary: &Summary) -> Page {
    let added = summary.added;
    let sizes =
        [(added.tournaments, "tournament"), (added.matches, "match"), (added.goals, "goal")];
    let conflicts =
        summary.conflicts.iter().take(CONFLICTS_SHOWN).map(|conflict| format!("  {conflict}"));
    let more = summary.conflicts.len().checked_sub(CONFLICTS_SHOWN).filter(|&more| more > 0);
    let verb = if summary.dry_run { "Dry run, so nothing was stored" } else { "Imported" };
    Page::titled(format!("{verb}: {}", first_few(&summary.tournaments, 4)))
        .line(format!("Added:       {}", and_list(sizes.map(|(size, noun)| count(size, noun)))))
        .line(format!("Filled in:   {}", count(summary.filled_in, "match")))
        .lines(
            (summary.updated > 0)
                .then(|| format!("Updated:     {}", count(summary.updated, "match"))),
        )
        .lines((summary.removed > 0).then(|| {
            let (matches, which) =
                (count(summary.removed, "match"), first_few(&summary.removed_matches, 3));
            format!("Removed:     {matches} no longer in the source: {which}")
        }))
        .line(format!("Unchanged:   {}", count(summary.unchanged, "match")))
        .line(format!("In conflict: {}", count(summary.conflicts.len(), "fact")))
        .lines(conflicts)
        .lines(more.map(|more| format!("  and {} more; --json lists them all", grouped(more))))
        .lines(understood(summary))
        .lines(summary.credits.iter().map(|credit| format!("Data: {credit}")))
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
