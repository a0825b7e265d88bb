//! StatsBomb's World Cups, for where each goal was scored from and the penalties that were saved.

use std::path::Path;

use super::cache;
use super::fetch::{Fetcher, Length, Progress, is_url};
use crate::error::{Error, Result};
use crate::formats::detect::{self, ImportOptions};
use crate::formats::{Batch, file, statsbomb};
use crate::limits::JSON_BYTES;
use crate::notice::Notices;
use crate::text::digest::sha256;
use crate::text::prose::{or_list, quoted};

const PUBLISHER: &str =
    "https://raw.githubusercontent.com/hudl/open-data/3bfbffe1de5750ebd47d770be0bb924a10cde54f";

#[derive(Clone, Copy)]
pub struct Edition {
    pub slug: &'static str,
    /// Its list of matches, within `data/`.
    matches: &'static str,
}

const EDITIONS: [Edition; 4] = [
    Edition { slug: "wc-2018", matches: "matches/43/3.json" },
    Edition { slug: "wc-2022", matches: "matches/43/106.json" },
    Edition { slug: "wwc-2019", matches: "matches/72/30.json" },
    Edition { slug: "wwc-2023", matches: "matches/72/107.json" },
];

impl Edition {
    /// The one with this slug or year, or else all.
    pub fn chosen(name: Option<&str>) -> Result<Vec<Self>> {
        let Some(name) = name else { return Ok(EDITIONS.into()) };
        let is_it = |edition: &Self| {
            edition.slug.eq_ignore_ascii_case(name) || edition.slug.ends_with(&format!("-{name}"))
        };
        EDITIONS.into_iter().find(is_it).map(|edition| vec![edition]).ok_or_else(|| {
            Error::not_found(format!("there are no shots for {}", quoted(name)))
                .hint(format!("use {}", or_list(EDITIONS.map(|edition| edition.slug))))
        })
    }
}

/// `from` is a copy of the repository, as a folder or a URL. Each match is cached once it has come,
/// cut down to what is read, so a broken download goes on where it stopped.
pub fn shots(
    editions: &[Edition],
    from: Option<&str>,
    progress: Progress,
    notices: &mut Notices,
) -> Result<Vec<Batch>> {
    let base = from.unwrap_or(PUBLISHER).trim_end_matches('/');
    let scratch = tempfile::tempdir()
        .map_err(|cause| Error::new(format!("cannot make a temporary folder: {cause}")))?;
    let (root, fetcher) = match is_url(base) {
        // With no checksums to go by, what one mirror gave must not stand in for another's.
        true => (
            cache::folder()?.join("statsbomb").join(&sha256(base.as_bytes())[..12]),
            Some(Fetcher::new()?),
        ),
        false => (scratch.path().into(), None),
    };
    let get = |name: &str| match &fetcher {
        Some(fetcher) => fetcher
            .get(&format!("{base}/data/{name}"), Length::AtMost(JSON_BYTES), &mut |_| {})
            .map_err(|error| error.hint("run it again to go on from there")),
        None => file::bytes(
            &statsbomb::data_folder(Path::new(base))
                .unwrap_or(Path::new(base).join("data"))
                .join(name),
            JSON_BYTES,
        ),
    };
    let mut batches = Vec::new();
    for edition in editions {
        let folder = root.join(edition.slug);
        let list = folder.join(edition.matches);
        let bytes = file::bytes(&list, JSON_BYTES).or_else(|_| get(edition.matches))?;
        let ids = statsbomb::match_ids(edition.matches, &bytes)?;
        cache::keep(&list, &bytes)?;
        for (done, id) in (0..).zip(&ids) {
            progress(edition.slug, done, ids.len() as u64);
            let name = format!("events/{id}.json");
            if !folder.join(&name).exists() {
                cache::keep(&folder.join(&name), &statsbomb::cut_down(&name, &get(&name)?)?)?;
            }
        }
        batches.extend(detect::read(&folder, ImportOptions::default(), notices)?);
    }
    Ok(batches)
}
