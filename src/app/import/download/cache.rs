//! Where downloads are kept.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::remedy::Remedy;

pub fn folder() -> Result<PathBuf> {
    use etcetera::BaseStrategy;
    if let Some(folder) = std::env::var_os("TRACKER_CACHE").filter(|folder| !folder.is_empty()) {
        return Ok(folder.into());
    }
    let folders = etcetera::base_strategy::choose_native_strategy();
    let folders = folders
        .map_err(|_| Error::new("there is no home folder for the cache").hint(Remedy::SetCache))?;
    Ok(folders.cache_dir().join("tracker"))
}

/// The file appears whole or not at all.
pub fn keep(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)?;
        let mut partial = tempfile::NamedTempFile::new_in(folder)?;
        partial.write_all(bytes)?;
        partial.persist(path).map(drop).map_err(|cause| cause.error)
    };
    write().map_err(|cause| {
        Error::new(format!("cannot write {}: {}", path.display(), cause.kind()))
            .hint(Remedy::SetCache)
    })
}
