//! The data sets whose every file is known by its checksum.

use std::path::{Path, PathBuf};

use super::cache;
use super::fetch::{Fetcher, Length, Progress, is_url};
use crate::error::{Error, Result};
use crate::formats::detect::{self, ImportOptions};
use crate::formats::{Batch, file, samples};
use crate::model::Publisher;
use crate::notice::Notices;
use crate::remedy::Remedy;
use crate::text::digest::sha256;

const FJELSTUL: &str = "https://raw.githubusercontent.com/jfjelstul/worldcup/35a8667f518b07469182ae16d35574dd0e7a00fb/data-csv";
const OPENFOOTBALL: &str = "https://raw.githubusercontent.com/openfootball/worldcup.json/aa2ac44b1d63444e96c2f6b559d012b4815f2a48";
const INTERNATIONAL: &str = "https://raw.githubusercontent.com/martj42/international_results/65d212aac5deec5157071dcf6e9b05fce0223c84";

const LEAGUES: &str = "https://raw.githubusercontent.com/footballcsv/cache.footballdata/f43a2aa0c65fb061c87e9541e7a567dd58ff933a";

struct Pin {
    /// Its place in the cache or a mirror.
    name: &'static str,
    size: u64,
    checksum: &'static str,
}

struct Release {
    /// What it is asked for by.
    word: &'static str,
    /// A line for each file.
    pins: &'static str,
}

macro_rules! release {
    ($word:literal) => {
        Release {
            word: $word,
            pins: include_str!(concat!("../../../../fixtures/downloads/", $word, ".txt")),
        }
    };
}

/// `from` is a folder or a mirror's URL, in place of the publishers.
pub fn world_cups(
    from: Option<&str>,
    progress: Progress,
    notices: &mut Notices,
) -> Result<Vec<Batch>> {
    let folder = release!("worldcups").gather(from, progress)?;
    let mut batches = detect::read(&folder.join("fjelstul"), ImportOptions::default(), notices)?;
    batches.extend(detect::read(
        &folder.join("openfootball/2026/worldcup.json"),
        ImportOptions::default(),
        notices,
    )?);
    // They add what the data sets lack, such as where the goals of Group C in 2022 were scored from.
    batches.push(samples::batch(notices)?);
    Ok(batches)
}

pub fn internationals(
    from: Option<&str>,
    progress: Progress,
    notices: &mut Notices,
) -> Result<Vec<Batch>> {
    let folder = release!("internationals").gather(from, progress)?;
    detect::read(&folder.join("international-results"), ImportOptions::default(), notices)
}

pub fn leagues(
    from: Option<&str>,
    progress: Progress,
    notices: &mut Notices,
) -> Result<Vec<Batch>> {
    let release = release!("leagues");
    let folder = release.gather(from, progress)?;
    let mut batches = Vec::new();
    for pin in release.files() {
        batches.extend(detect::read(&folder.join(pin.name), ImportOptions::default(), notices)?);
    }
    batches.iter_mut().for_each(|batch| batch.publisher = Some(Publisher::FootballData));
    Ok(batches)
}

fn wrong_checksum(file: &str) -> Error {
    Error::new("its SHA-256 checksum is wrong: it is damaged, or from another release")
        .in_file(file)
}

fn publisher_url(name: &str) -> String {
    match name.split_once('/').unwrap_or_default() {
        ("fjelstul", rest) => format!("{FJELSTUL}/{rest}"),
        ("openfootball", rest) => format!("{OPENFOOTBALL}/{rest}"),
        ("top-five", rest) => format!("{LEAGUES}/{rest}"),
        (_, rest) => format!("{INTERNATIONAL}/{rest}"),
    }
}

impl Release {
    fn files(&self) -> impl Iterator<Item = Pin> + use<> {
        self.pins.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
            let mut fields = line.split(' ');
            Some(Pin {
                checksum: fields.next()?,
                size: fields.next()?.parse().ok()?,
                name: fields.next()?,
            })
        })
    }

    /// A folder that has all its files, checked.
    fn gather(&self, from: Option<&str>, progress: Progress) -> Result<PathBuf> {
        match from {
            Some(folder) if !is_url(folder) => self.check_folder(Path::new(folder)),
            mirror => self.fill_cache(mirror, progress),
        }
    }

    fn by_hand(&self, error: Error) -> Error {
        let files = self.files().map(|Pin { name, .. }| (name, publisher_url(name))).collect();
        error.hint(Remedy::DownloadByHand { word: self.word, files })
    }

    fn check_folder(&self, folder: &Path) -> Result<PathBuf> {
        for Pin { name, checksum, .. } in self.files() {
            let path = folder.join(name);
            let bytes = file::bytes(&path, crate::limits::JSON_BYTES)
                .map_err(|error| self.by_hand(error))?;
            if sha256(&bytes) != checksum {
                return Err(wrong_checksum(&file::name(&path)).hint(Remedy::ImportUnchecked));
            }
        }
        Ok(folder.into())
    }

    fn fill_cache(&self, mirror: Option<&str>, progress: Progress) -> Result<PathBuf> {
        let folder = cache::folder()?;
        for Pin { name, size, checksum } in self.files() {
            let path = folder.join(name);
            if file::bytes(&path, size).is_ok_and(|bytes| sha256(&bytes) == checksum) {
                continue;
            }
            let url = mirror.map_or_else(
                || publisher_url(name),
                |base| format!("{}/{name}", base.trim_end_matches('/')),
            );
            let bytes = Fetcher::new()?
                .get(&url, Length::Exactly(size), &mut |done| progress(name, done, size))
                .map_err(|error| self.by_hand(error))?;
            if sha256(&bytes) != checksum {
                return Err(
                    self.by_hand(wrong_checksum(&url).hint("nothing of it was kept; try again"))
                );
            }
            cache::keep(&path, &bytes)?;
        }
        Ok(folder)
    }
}
