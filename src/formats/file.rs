//! Getting text out of a file, whatever saved it.

use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Place, Result};
use crate::limits::MEBIBYTE;
use crate::memory::Load;
use crate::notice::{Notices, Reading};
use crate::remedy::Remedy;
use crate::text::prose::quoted;

/// An encoding that the user named, or `None` to tell it from the bytes.
pub type Charset = Option<&'static Encoding>;

pub fn parse_charset(label: &str) -> Result<&'static Encoding> {
    let plain = label.replace(['-', '_'], "");
    let known = Encoding::for_label(label.as_bytes()).or(Encoding::for_label(plain.as_bytes()));
    known.ok_or_else(|| {
        Error::new(format!("unknown encoding {}", quoted(label)))
            .hint("use a name such as utf-8, utf-16, windows-1252 or shift_jis")
    })
}

pub fn name(path: &Path) -> String {
    path.display().to_string()
}

pub fn unreadable(path: &Path, cause: &std::io::Error) -> Error {
    use std::io::ErrorKind::{IsADirectory, NotFound};
    let error = match cause.kind() {
        NotFound => Error::not_found("no such file or folder").hint("check the path"),
        IsADirectory => Error::new("this is a folder").hint("name a file in it"),
        _ => Error::new(format!("cannot be read: {cause}")).hint("check its permissions"),
    };
    error.in_file(&name(path))
}

pub fn too_large(file: &str, limit: u64) -> Error {
    Error::new(format!("the file is larger than the limit of {} MiB", limit / MEBIBYTE))
        .in_file(file)
        .hint("split it, or check that it is the file you meant")
}

pub fn bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    bytes_by_kind(path, |_| limit)
}

/// `limit_for` gives the limit for a file that starts with these bytes.
pub fn bytes_by_kind(path: &Path, limit_for: impl FnOnce(&[u8]) -> u64) -> Result<Vec<u8>> {
    const START: u64 = 1024;
    let failed = |cause| unreadable(path, &cause);
    let file = std::fs::File::open(path).map_err(failed)?;
    let mut bytes = Vec::new();
    (&file).take(START).read_to_end(&mut bytes).map_err(failed)?;
    let limit = limit_for(&bytes);
    // A pipe states no size, so the read is bounded too.
    let stated = file.metadata().map_or(0, |metadata| metadata.len());
    if stated <= limit {
        Load { text: stated as usize, ..Load::default() }.check(&name(path))?;
        bytes.reserve((stated as usize).saturating_sub(bytes.len()));
        file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    if stated.max(bytes.len() as u64) > limit {
        return Err(too_large(&name(path), limit));
    }
    Ok(bytes)
}

pub fn text(path: &Path, limit: u64, charset: Charset, notices: &mut Notices) -> Result<String> {
    decode(&name(path), bytes(path, limit)?, charset, notices)
}

/// Goes by the byte-order mark, else UTF-8, else Windows-1252. Guessing more is too often wrong.
/// Every kind of line end becomes `\n`, so that line numbers are right.
pub fn decode(
    file: &str,
    bytes: Vec<u8>,
    charset: Charset,
    notices: &mut Notices,
) -> Result<String> {
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let text = match marked.or(charset).or_else(|| unmarked_utf16(&bytes)) {
        Some(encoding) => match encoding.decode_with_bom_removal(&bytes) {
            (text, false) => text.into_owned(),
            (text, true) => {
                let line = text.lines().position(|line| line.contains('\u{fffd}')).unwrap_or(0);
                return Err(Error::new(format!("this is not valid {}", encoding.name()))
                    .at(Place::line(file, line + 1))
                    .hint(Remedy::NameEncoding));
            }
        },
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            notices.push(Reading::Windows1252 { file: file.into() });
            mixed_windows_1252(error.as_bytes())
        }),
    };
    if text.contains('\0') {
        return Err(Error::new("this is not a text file")
            .in_file(file)
            .hint("save it as CSV, xlsx or JSON"));
    }
    // Ctrl-Z is how old DOS tools end a file.
    let needs_tidying = text.contains('\r') || text.ends_with('\u{1a}');
    if !needs_tidying {
        return Ok(text);
    }
    Ok(text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Lines that are valid UTF-8 stay so, since files get joined together from different tools.
fn mixed_windows_1252(bytes: &[u8]) -> String {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    let decode = |line| match std::str::from_utf8(line) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
    };
    lines.map(decode).collect()
}

/// In UTF-16, mostly Latin text has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Charset {
    let pairs = bytes.chunks_exact(2).take(64);
    let mostly = |zero: usize| {
        let fits = pairs.clone().filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0);
        fits.count() * 2 > pairs.len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(zero, _)| mostly(zero)).map(|found| found.1)
}
