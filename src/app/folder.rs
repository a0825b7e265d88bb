//! Writing a published site into a folder that may hold other things.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use crate::error::{Error, Result};
use crate::formats::file;
use crate::text::digest::sha256;
use crate::text::prose::first_few;

/// Lists each file that was written, with its checksums. It is how a later run knows its own.
const MANIFEST: &str = ".tracker-files.json";

type Written = BTreeMap<String, Vec<String>>;

/// Replaces or removes only what an earlier run wrote and nobody has changed since. Returns how
/// many files it removed.
pub fn write(folder: &Path, files: &[(String, String)]) -> Result<usize> {
    let earlier: Written = std::fs::read(folder.join(MANIFEST))
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        .unwrap_or_default();
    let is_ours = |name: &str| {
        let path = folder.join(name);
        let is_here = path.parent() == Some(folder)
            && path.symlink_metadata().is_ok_and(|about| about.is_file());
        is_here
            && std::fs::read(&path).is_ok_and(|bytes| {
                earlier.get(name).is_some_and(|sums| sums.contains(&sha256(&bytes)))
            })
    };
    let names = files.iter().map(|(name, _)| name);
    let in_the_way: Vec<_> = names
        .filter(|name| folder.join(name).symlink_metadata().is_ok() && !is_ours(name))
        .collect();
    if !in_the_way.is_empty() {
        return Err(Error::new(format!(
            "it holds {}, which tracker did not write or which has been changed since",
            first_few(in_the_way, 3)
        ))
        .in_file(&file::name(folder))
        .hint("nothing was written; move that away, or publish to another folder"));
    }

    let failed = |cause: std::io::Error| {
        Error::new(format!("cannot write there: {}", cause.kind()))
            .in_file(&file::name(folder))
            .hint("choose a folder that you may write to")
    };
    let now: Written =
        files.iter().map(|(name, text)| (name.clone(), vec![sha256(text.as_bytes())])).collect();
    // Should it stop half way, the next run must know both the old files and the new.
    let mut both = earlier.clone();
    now.iter().for_each(|(name, sums)| {
        both.entry(name.clone()).or_default().extend(sums.iter().cloned())
    });
    let listed = |written: &Written| serde_json::to_string_pretty(written).map_err(Error::internal);
    std::fs::create_dir_all(folder).map_err(failed)?;
    replace(folder, MANIFEST, &listed(&both)?).map_err(failed)?;
    for (name, text) in files {
        replace(folder, name, text).map_err(failed)?;
    }
    let stale: Vec<_> =
        earlier.keys().filter(|name| !now.contains_key(*name) && is_ours(name)).collect();
    for name in &stale {
        std::fs::remove_file(folder.join(name)).map_err(failed)?;
    }
    replace(folder, MANIFEST, &listed(&now)?).map_err(failed)?;
    Ok(stale.len())
}

/// A reader sees the old file or the new, never half of one.
fn replace(folder: &Path, name: &str, text: &str) -> std::io::Result<()> {
    // Made like any other file, since a temporary one would be unreadable to a web server.
    let mut draft =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(folder.join(name)).map(drop).map_err(|failure| failure.error)
}
