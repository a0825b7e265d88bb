use std::path::{Path, PathBuf};

use clap::Args;

use super::args::switch;
use super::context::Context;
use super::output::Output;
use crate::app::Access;
use crate::app::arguments::{Rejected, tournament_from_environment};
use crate::app::import::download::{self, DataSet};
use crate::app::import::{self, Target};
use crate::error::{Error, Result};
use crate::formats::detect::{self, Told};
use crate::formats::{Batch, file, samples};
use crate::model::{Category, Publisher};
use crate::present::imports::{self, Summary};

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
        if self.from.is_some() && self.sources.iter().all(|source| download_named(source).is_none())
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
            match download_named(source) {
                Some(what) => batches.extend(self.download(what, &mut context.out)?),
                None if source.as_os_str() == "samples" => {
                    batches.push(samples::batch(&mut context.out.notices)?)
                }
                None => batches.extend(detect::read(source, told, &mut context.out.notices)?),
            }
        }
        let target =
            Target { tournament: self.tournament, fallback: tournament_from_environment() };
        let access = if self.dry_run { Access::Rehearse } else { Access::Create };
        let summary = context.run(access, |app| import::import(app, batches, &target))?;
        let summary = Summary { dry_run: self.dry_run, ..summary };
        context.out.one(&summary, || imports::page(&summary))
    }

    fn download(&self, what: DataSet, out: &mut Output) -> Result<Vec<Batch>> {
        let (from, tournament) = (self.from.as_deref(), self.tournament.as_deref());
        if what == DataSet::Shots {
            // A wrong edition is better told before the question than after.
            download::Edition::chosen(tournament)?;
            out.note(&Publisher::StatsBomb.terms());
            if !self.yes {
                out.confirm("download", "StatsBomb's data on those terms")?;
            }
        }
        let figures =
            if what == DataSet::Shots { "{pos}/{len} matches" } else { "{bytes}/{total_bytes}" };
        out.with_progress(figures, |progress, notices| {
            download::fetch(what, from, tournament, progress, notices)
        })
    }
}

fn download_named(source: &Path) -> Option<DataSet> {
    DataSet::ALL.iter().copied().find(|what| source.as_os_str() == what.as_str())
}
