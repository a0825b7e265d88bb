//! `import`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::args::{EncodingArg, switch};
use super::definition::{Console, Write, register};
use super::done::Done;
use crate::app::arguments::parsed;
use crate::app::import::download::DataSet;
use crate::app::import::{self, Target};
use crate::app::{Access, App};
use crate::error::{Error, Result};
use crate::formats::columns::Mapping;
use crate::formats::detect::{self, ImportOptions};
use crate::formats::{Batch, samples};
use crate::model::Slug;
use crate::model::{Category, Name};
use crate::notice::{Fact, deed};
use crate::present::imports::{self, Summary};

register! { 1 "import" => Import }

/// Store the World Cups, the internationals, the big leagues, or your own files
#[derive(Args)]
#[command(after_help = "Examples:
  tracker import worldcups
  tracker import shots -t 2022 --yes  # accepts StatsBomb's terms
  tracker import samples
  tracker import spain.csv --as la-liga
  tracker import results.xlsx -t summer-cup --dry-run
  tracker import spiele.csv --column home=Gastgeber --column away=Besucher")]
pub struct Import {
    /// worldcups, internationals, leagues, shots, samples, or files and folders of any known format
    #[arg(required = true, value_name = "WHAT")]
    sources: Vec<PathBuf>,
    /// For a download: a folder or base URL to get the files from
    #[arg(long, value_name = "DIR|URL")]
    from: Option<String>,
    /// The tournament to store into; of a data set with many, the one to take
    #[arg(short, long, value_name = "SLUG")]
    tournament: Option<String>,
    /// The competition that the files are of, such as la-liga, or a competition file of your own
    #[arg(long = "as", id = "as", value_name = "NAME")]
    competition: Option<String>,
    /// The files hold women's football
    #[arg(long, conflicts_with = "men")]
    women: bool,
    /// The files hold men's football
    #[arg(long)]
    men: bool,
    /// Remove whatever the files had before and no longer have
    #[arg(long)]
    sync: bool,
    /// Read a table's column as a field, such as home=Heim; ignore=HEADING leaves a column out
    #[arg(long, value_name = "FIELD=HEADING", value_parser = parsed::<Mapping>)]
    column: Vec<Mapping>,
    #[arg(skip)]
    batches: Vec<Batch>,
    #[command(flatten)]
    encoding: EncodingArg,
}

impl Write for Import {
    const ASKS_IN_TERMINAL: bool = true;
    type Outcome = Summary;

    fn access(&self) -> Access {
        Access::Create
    }

    fn prepare(&mut self, console: &mut dyn Console) -> Result<()> {
        if !console.is_local() {
            return Err(Error::usage("files are imported on the Data page"));
        }
        if self.from.is_some() && self.sources.iter().all(|source| download_named(source).is_none())
        {
            return Err(Error::usage(
                "--from goes only with worldcups, internationals, leagues or shots",
            )
            .hint("give other paths without it"));
        }
        let category = switch(self.women, self.men)
            .map(|women| if women { Category::Women } else { Category::Men });
        let told =
            ImportOptions { charset: self.encoding.encoding, category, columns: &self.column };
        for source in &self.sources {
            self.batches.extend(match download_named(source) {
                Some(what) => {
                    console.download(what, self.from.as_deref(), self.tournament.as_deref())?
                }
                None if source.as_os_str() == "samples" => vec![samples::batch(console.notices())?],
                None => detect::read(source, told, console.notices())?,
            });
        }
        Ok(())
    }

    fn apply(self, app: &mut App) -> Result<Done<Summary>> {
        let target = Target {
            tournament: self.tournament,
            fallback: app.tournament_from_environment(),
            competition: self.competition,
            sync: self.sync,
        };
        StoreBatches { batches: self.batches, target }.apply(app)
    }
}

/// Stores what has been read from files, a download or an upload.
pub struct StoreBatches {
    pub batches: Vec<Batch>,
    pub target: Target,
}

impl From<Vec<Batch>> for StoreBatches {
    fn from(batches: Vec<Batch>) -> Self {
        Self { batches, target: Target::default() }
    }
}

fn names(app: &mut App, tournaments: &[Slug]) -> Result<Vec<Name>> {
    let display_names = app.display_names()?;
    Ok(tournaments.iter().map(|slug| Name::known(display_names.name(slug))).collect())
}

impl Write for StoreBatches {
    type Outcome = Summary;

    fn apply(self, app: &mut App) -> Result<Done<Summary>> {
        let summary = import::import(app, self.batches, &self.target)?;
        let summary = Summary { dry_run: app.is_rehearsal(), ..summary };
        let tournaments = match summary.tournaments.as_slice() {
            all @ ([_] | [_, _]) => Fact::List(names(app, all)?),
            all => Fact::count(all.len(), "tournament"),
        };
        let added = Fact::count(summary.added.matches, "match");
        let deed = match (summary.filled_in + summary.updated, summary.removed) {
            (0, 0) => deed!(
                "imported-new",
                "imported {tournaments}: added {added}",
                tournaments = tournaments,
                added = added;
                instead "remove the matches, or the tournament"
            ),
            (changed, removed) => deed!(
                "imported",
                "imported {tournaments}: added {added}, changed {changed} and removed {removed}",
                tournaments = tournaments,
                added = added,
                changed = &changed,
                removed = &removed;
                instead "import a corrected file, or remove the tournament"
            ),
        };
        let overwritten = summary.updated + summary.removed;
        let done = Done::new(deed, summary, imports::page);
        Ok(if overwritten > 0 { done.removing(None) } else { done })
    }
}

fn download_named(source: &Path) -> Option<DataSet> {
    DataSet::ALL.iter().copied().find(|what| source.as_os_str() == what.as_str())
}
