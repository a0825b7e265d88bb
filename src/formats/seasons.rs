//! One tournament for each season, named from the file's title, its rows or its folder.

use std::path::Path;

use super::Header;
use super::copies::original_stem;
use crate::error::Result;
use crate::model::{Name, Season, Slug};

/// The season of the folder that a file is in, if the folder is called nothing else.
pub fn of_folder(file: &Path) -> Option<Season> {
    let folder = std::path::absolute(file).ok()?.parent()?.file_name()?.to_str()?.to_owned();
    let season = Season::in_text(&folder)?;
    let is_all = folder.starts_with(&season.year().to_string())
        && folder.len() <= "2031-2032".len()
        && !folder.contains(char::is_alphabetic);
    is_all.then_some(season)
}

/// The header of a tournament that is named after its file. `title` is its own name, if it has one.
pub fn header(stem: &str, title: Option<Name>, season: Option<Season>) -> Result<Header> {
    let plain = |stem: &str| Slug::from_title(stem).or_else(|_| "results".parse());
    let with_season = |stem: &str| match &season {
        Some(season) => format!("{}-{season}", plain(stem)?).parse(),
        None => plain(stem),
    };
    let name = season.as_ref().map_or(stem.into(), |season| format!("{stem} {season}"));
    let original = Some(original_stem(stem).0).filter(|&original| original != stem);
    Ok(Header {
        slug: Some(with_season(stem)?),
        is_named_after_file: true,
        slug_of_original: original.map(with_season).transpose()?,
        former_slug: season.as_ref().map(|_| plain(stem)).transpose()?,
        name: title.or(name.parse().ok()),
        ..Header::default()
    })
}
