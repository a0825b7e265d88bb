//! One tournament for each season, named from the file's title, its rows or its folder.

use std::path::Path;

use super::Header;
use super::copies::original_stem;
use crate::error::Result;
use crate::model::{Name, Slug};

/// `2031`, or `2031-32` for `2031/32` and `2031/2032`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Season(String);

impl Season {
    /// The last one that the text names.
    pub fn in_text(text: &str) -> Option<Self> {
        let numbers: Vec<&str> =
            text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
        let year =
            |digits: &str| digits.parse::<u16>().ok().filter(|year| (1850..2200).contains(year));
        let follows = |first: u16, digits: &str| {
            digits.len() >= 2 && (first + 1).to_string().ends_with(digits)
        };
        let spanning = numbers
            .windows(2)
            .rev()
            .find_map(|pair| year(pair[0]).filter(|&first| follows(first, pair[1])));
        match spanning {
            Some(first) => Some(Self(format!("{first}-{:02}", (first + 1) % 100))),
            None => numbers.into_iter().rev().find_map(year).map(|year| Self(year.to_string())),
        }
    }

    /// That of the folder a file is in, if the folder is called nothing else.
    pub fn of_folder(file: &Path) -> Option<Self> {
        let folder = std::path::absolute(file).ok()?.parent()?.file_name()?.to_str()?.to_owned();
        let season = Self::in_text(&folder)?;
        let is_all = folder.starts_with(&season.0[..4])
            && folder.len() <= "2031-2032".len()
            && !folder.contains(char::is_alphabetic);
        is_all.then_some(season)
    }
}

/// The header of a tournament that is named after its file. `title` is its own name, if it has one.
pub fn header(stem: &str, title: Option<Name>, season: Option<Season>) -> Result<Header> {
    let plain = |stem: &str| Slug::from_title(stem).or_else(|_| "results".parse());
    let with_season = |stem: &str| match &season {
        Some(Season(season)) => format!("{}-{season}", plain(stem)?).parse(),
        None => plain(stem),
    };
    let name = season.as_ref().map_or(stem.into(), |Season(season)| format!("{stem} {season}"));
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

#[cfg(test)]
mod tests {
    use super::Season;

    #[test]
    fn seasons_are_found_in_titles() {
        for (text, expected) in [
            ("Premier League 2024/25", Some("2024-25")),
            ("1999/2000", Some("1999-00")),
            ("Liga 2 2031", Some("2031")),
            ("Euro 2024 U21", Some("2024")),
            ("Under 12", None),
            ("Cup 3000", None),
        ] {
            assert_eq!(Season::in_text(text).map(|season| season.0).as_deref(), expected, "{text}");
        }
    }
}
