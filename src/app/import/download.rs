//! Getting the World Cup data: fixed releases of two public data sets, checked and cached.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::formats::{Batch, detect, file};
use crate::notice::Notices;
use crate::remedy::Remedy;

const FJELSTUL: &str = "https://raw.githubusercontent.com/jfjelstul/worldcup/35a8667f518b07469182ae16d35574dd0e7a00fb/data-csv";
const OPENFOOTBALL: &str = "https://raw.githubusercontent.com/openfootball/worldcup.json/aa2ac44b1d63444e96c2f6b559d012b4815f2a48";

/// Each file's place in the cache or a mirror, its size, and its SHA-256.
const FILES: [(&str, u64, &str); 6] = [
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
];

/// Told the file, the bytes so far and the size, as a download goes on.
pub type Progress<'a> = &'a mut dyn FnMut(&str, u64, u64);

/// Reads the World Cups from a folder, from a mirror's URL, or from their publishers.
pub fn world_cups(
    from: Option<&str>,
    progress: Progress,
    notices: &mut Notices,
) -> Result<Vec<Batch>> {
    let is_url = |from: &&str| from.starts_with("http://") || from.starts_with("https://");
    let folder = match from {
        Some(folder) if !is_url(&folder) => check_folder(Path::new(folder))?,
        mirror => fill_cache(mirror, progress)?,
    };
    let mut batches = detect::read(&folder.join("fjelstul"), None, notices)?;
    batches.extend(detect::read(&folder.join(FILES[4].0), None, notices)?);
    Ok(batches)
}

fn is_sound(bytes: &[u8], checksum: &str) -> bool {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect::<String>() == checksum
}

fn wrong_checksum(file: &str) -> Error {
    Error::new("its SHA-256 checksum is wrong: it is damaged, or from another release")
        .in_file(file)
}

fn check_folder(folder: &Path) -> Result<PathBuf> {
    for (name, _, checksum) in FILES {
        let path = folder.join(name);
        let bytes = file::bytes(&path, crate::limits::JSON_BYTES).map_err(by_hand)?;
        if !is_sound(&bytes, checksum) {
            return Err(wrong_checksum(&file::name(&path)).hint(Remedy::ImportUnchecked));
        }
    }
    Ok(folder.into())
}

fn cache_folder() -> Result<PathBuf> {
    use etcetera::BaseStrategy;
    if let Some(folder) = std::env::var_os("TRACKER_CACHE").filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    let folders = etcetera::base_strategy::choose_native_strategy();
    let folders = folders
        .map_err(|_| Error::new("there is no home folder for the cache").hint(Remedy::SetCache))?;
    Ok(folders.cache_dir().join("tracker"))
}

fn publisher_url(name: &str) -> String {
    match name.split_once('/') {
        Some(("fjelstul", rest)) => format!("{FJELSTUL}/{rest}"),
        _ => format!("{OPENFOOTBALL}/{}", name.trim_start_matches("openfootball/")),
    }
}

fn by_hand(error: Error) -> Error {
    error.hint(Remedy::DownloadByHand {
        files: FILES.map(|(name, ..)| (name, publisher_url(name))).into(),
    })
}

fn fill_cache(mirror: Option<&str>, progress: Progress) -> Result<PathBuf> {
    let folder = cache_folder()?;
    let config = ureq::Agent::config_builder()
        .timeout_resolve(Some(Duration::from_secs(5)))
        .timeout_connect(Some(Duration::from_secs(5)))
        .timeout_recv_response(Some(Duration::from_secs(15)))
        .timeout_recv_body(Some(Duration::from_secs(120)));
    let agent = config.build().new_agent();
    for (name, size, checksum) in FILES {
        let path = folder.join(name);
        if file::bytes(&path, size).is_ok_and(|bytes| is_sound(&bytes, checksum)) {
            continue;
        }
        let url = mirror.map_or_else(
            || publisher_url(name),
            |base| format!("{}/{name}", base.trim_end_matches('/')),
        );
        let bytes = fetch(&agent, &url, size, &mut |done| progress(name, done, size))
            .map_err(|cause| by_hand(Error::new(format!("cannot download {url}: {cause}"))))?;
        if !is_sound(&bytes, checksum) {
            return Err(by_hand(wrong_checksum(&url).hint("nothing of it was kept; try again")));
        }
        keep(&path, &bytes).map_err(|cause| {
            Error::new(format!("cannot write {}: {}", path.display(), cause.kind()))
                .hint(Remedy::SetCache)
        })?;
    }
    Ok(folder)
}

/// Reads at most one byte more than `size`, which is enough for the checksum to fail.
fn fetch(
    agent: &ureq::Agent,
    url: &str,
    size: u64,
    progress: &mut dyn FnMut(u64),
) -> Result<Vec<u8>, ureq::Error> {
    let mut body = agent.get(url).call()?.into_body().into_reader().take(size + 1);
    let mut bytes = Vec::new();
    while (&mut body).take(32 * 1024).read_to_end(&mut bytes)? > 0 {
        progress(bytes.len() as u64);
    }
    Ok(bytes)
}

/// The file appears whole or not at all.
fn keep(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let mut partial = tempfile::NamedTempFile::new_in(folder)?;
    partial.write_all(bytes)?;
    partial.persist(path).map(drop).map_err(|cause| cause.error)
}
