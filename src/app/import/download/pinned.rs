//! The data sets whose every file is known by its checksum.

use std::path::{Path, PathBuf};

use super::cache;
use super::fetch::{Fetcher, Progress, is_url};
use crate::error::{Error, Result};
use crate::formats::detect::{self, Told};
use crate::formats::{Batch, file};
use crate::notice::Notices;
use crate::remedy::Remedy;
use crate::text::digest::sha256;

const FJELSTUL: &str = "https://raw.githubusercontent.com/jfjelstul/worldcup/35a8667f518b07469182ae16d35574dd0e7a00fb/data-csv";
const OPENFOOTBALL: &str = "https://raw.githubusercontent.com/openfootball/worldcup.json/aa2ac44b1d63444e96c2f6b559d012b4815f2a48";
const INTERNATIONAL: &str = "https://raw.githubusercontent.com/martj42/international_results/65d212aac5deec5157071dcf6e9b05fce0223c84";

/// A file's place in the cache or a mirror, its size, and its SHA-256.
type Pin = (&'static str, u64, &'static str);

struct Release {
    /// What it is asked for by.
    word: &'static str,
    files: &'static [Pin],
}

const WORLD_CUPS: Release = Release {
    word: "worldcups",
    files: &[
        (
            "fjelstul/matches.csv",
            298_930,
            "037f718764758e7dda3a2918276f85fa8389af1d50999d2a480c8a6a49408875",
        ),
        (
            "fjelstul/goals.csv",
            734_494,
            "4fbe990b7f42bb8af00d1587af09359ecfdb4ee4101bb44fda0eb336fc1e5be3",
        ),
        (
            "fjelstul/bookings.csv",
            598_373,
            "e1c010ce790fc7729392dc51ceafcb75775b4cc2e3ba39b186efbe6ab19f8969",
        ),
        (
            "fjelstul/squads.csv",
            1_331_815,
            "dafd483504fe26a63ae211e2539462fbbd86c53d5e079fc0a8cf48e8273659bb",
        ),
        (
            "openfootball/2026/worldcup.json",
            42_736,
            "7015c672bfead58df5297eb2f2f687594bb7c463508c39076010706236b4e6d6",
        ),
        (
            "openfootball/2026/worldcup.squads.json",
            384_500,
            "32bfc35eab01e167f650c44892aebb921b083a0db350dbf48aa9cd2602ac590e",
        ),
    ],
};

const INTERNATIONALS: Release = Release {
    word: "internationals",
    files: &[
        (
            "international-results/results.csv",
            3_727_835,
            "100afa17b2258ffcc0e9ef9612e374c5349e2b9390ec450b72147d4643c42070",
        ),
        (
            "international-results/goalscorers.csv",
            3_274_802,
            "e8b9b468e9fe30f1f92e82a66312af980b83fdeb5eb411497097a850748b8815",
        ),
        (
            "international-results/shootouts.csv",
            29_050,
            "2acdc95fdad14f5f17200150a1a4a5fa6c2ccf57d31c8b4f61a2c7d9c0493113",
        ),
    ],
};

/// `from` is a folder or a mirror's URL, in place of the publishers.
pub fn world_cups(
    from: Option<&str>,
    progress: Progress,
    notices: &mut Notices,
) -> Result<Vec<Batch>> {
    let folder = WORLD_CUPS.gather(from, progress)?;
    let mut batches = detect::read(&folder.join("fjelstul"), Told::default(), notices)?;
    batches.extend(detect::read(
        &folder.join("openfootball/2026/worldcup.json"),
        Told::default(),
        notices,
    )?);
    Ok(batches)
}

pub fn internationals(
    from: Option<&str>,
    progress: Progress,
    notices: &mut Notices,
) -> Result<Vec<Batch>> {
    let folder = INTERNATIONALS.gather(from, progress)?;
    detect::read(&folder.join("international-results"), Told::default(), notices)
}

fn wrong_checksum(file: &str) -> Error {
    Error::new("its SHA-256 checksum is wrong: it is damaged, or from another release")
        .in_file(file)
}

fn publisher_url(name: &str) -> String {
    match name.split_once('/').unwrap_or_default() {
        ("fjelstul", rest) => format!("{FJELSTUL}/{rest}"),
        ("openfootball", rest) => format!("{OPENFOOTBALL}/{rest}"),
        (_, rest) => format!("{INTERNATIONAL}/{rest}"),
    }
}

impl Release {
    /// A folder that has all its files, checked.
    fn gather(&self, from: Option<&str>, progress: Progress) -> Result<PathBuf> {
        match from {
            Some(folder) if !is_url(folder) => self.check_folder(Path::new(folder)),
            mirror => self.fill_cache(mirror, progress),
        }
    }

    fn by_hand(&self, error: Error) -> Error {
        let files = self.files.iter().map(|&(name, ..)| (name, publisher_url(name))).collect();
        error.hint(Remedy::DownloadByHand { word: self.word, files })
    }

    fn check_folder(&self, folder: &Path) -> Result<PathBuf> {
        for &(name, _, checksum) in self.files {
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
        for &(name, size, checksum) in self.files {
            let path = folder.join(name);
            if file::bytes(&path, size).is_ok_and(|bytes| sha256(&bytes) == checksum) {
                continue;
            }
            let url = mirror.map_or_else(
                || publisher_url(name),
                |base| format!("{}/{name}", base.trim_end_matches('/')),
            );
            let bytes = Fetcher::new()?
                .get(&url, size, &mut |done| progress(name, done, size))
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
