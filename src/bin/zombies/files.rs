//! Getting the scenario's text in, and the log out.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::problem::{Problem, Result};

const LIMIT_MIB: u64 = 256;
const LIMIT: u64 = LIMIT_MIB << 20;

/// The text of a file or of standard input, with every line end made `\n`.
pub fn read(path: Option<&Path>, warnings: &mut Vec<Problem>) -> Result<String> {
    let bytes = read_within_limit(path)
        .map_err(|cause| Problem::new(format!("cannot be read: {cause}")).hint("check the path"))?
        .ok_or_else(|| {
            Problem::new(format!("larger than the limit of {LIMIT_MIB} MiB"))
                .hint("check that it is the file you meant")
        })?;
    // A scenario starts in ASCII, so even without a byte-order mark UTF-16 shows a zero at once.
    let encoding = match (Encoding::for_bom(&bytes), bytes.as_slice()) {
        (Some((marked, _)), _) => marked,
        (None, [1..=127, 0, ..]) => UTF_16LE,
        (None, [0, 1..=127, ..]) => UTF_16BE,
        _ if str::from_utf8(&bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, is_broken) = encoding.decode_with_bom_removal(&bytes);
    // Ctrl-Z is how old DOS tools end a file.
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n");
    let is_bad = |c| c == '\0' || is_broken && c == char::REPLACEMENT_CHARACTER;
    if let Some(bad) = text.find(is_bad) {
        return Err(Problem::new("this is not plain text")
            .on_line(1 + text[..bad].matches('\n').count())
            .hint("save the scenario as text, in UTF-8"));
    }
    if encoding == WINDOWS_1252 {
        warnings.push(Problem::new("not UTF-8, so it was read as Windows-1252"));
    }
    Ok(text)
}

/// `None` past the limit.
fn read_within_limit(path: Option<&Path>) -> io::Result<Option<Vec<u8>>> {
    let source: Box<dyn Read> = match path {
        Some(path) if fs::metadata(path)?.len() > LIMIT => return Ok(None),
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    let mut bytes = Vec::new();
    let size = source.take(LIMIT + 1).read_to_end(&mut bytes)?;
    Ok((size as u64 <= LIMIT).then_some(bytes))
}

pub fn are_the_same(one: &Path, other: &Path) -> bool {
    one.is_file() && one.canonicalize().ok() == other.canonicalize().ok()
}

/// Replaces the file in one step, so that a failure leaves what was there.
pub fn write(path: &Path, content: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        // A pipe or a device must be written to, not replaced.
        return fs::write(path, content);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
