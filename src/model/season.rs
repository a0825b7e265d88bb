use serde::{Deserialize, Serialize};

use super::Slug;

/// `2031`, or `2031-32` for `2031/32` and `2031/2032`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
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
            Some(first) => Some(Self::starting_in(first.into())),
            None => numbers.into_iter().rev().find_map(year).map(|year| Self(year.to_string())),
        }
    }

    pub fn of_year(year: i32) -> Self {
        Self(year.to_string())
    }

    /// The season that runs from one year into the next.
    pub fn starting_in(year: i32) -> Self {
        Self(format!("{year}-{:02}", (year + 1) % 100))
    }

    /// What a slug ends with. In `copa-america-1959-12` that is a year and a month.
    pub fn of_slug(slug: &Slug) -> Option<Self> {
        Some(Self(slug.as_str()[slug.competition()?.len() + 1..].into()))
    }

    /// The year in which it starts.
    pub fn year(&self) -> i32 {
        self.0.split('-').next().and_then(|year| year.parse().ok()).unwrap_or_default()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl std::fmt::Display for Season {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::str::FromStr for Season {
    type Err = crate::error::Error;

    fn from_str(text: &str) -> crate::error::Result<Self> {
        let found = format!("season-{text}").parse().ok().and_then(|slug| Self::of_slug(&slug));
        found.or_else(|| Self::in_text(text)).ok_or_else(|| {
            Self::Err::new(format!("{} is not a season", crate::text::prose::quoted(text)))
                .hint("write it as in 2024 or 2024-25")
        })
    }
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
