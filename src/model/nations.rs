//! The nations that have played in a World Cup: their codes, other names, and names by date.

use std::sync::LazyLock;

use super::{Date, Name};
use crate::text::spelling::key;

pub struct Nation {
    pub name: &'static str,
    codes: &'static str,
    other_names: &'static str,
}

static NATIONS: LazyLock<Vec<Nation>> = LazyLock::new(|| {
    let lines = include_str!("../../fixtures/history/nations.txt").lines().skip(1);
    let nation = |line: &'static str| {
        let mut fields = line.split('|');
        Some(Nation { name: fields.next()?, codes: fields.next()?, other_names: fields.next()? })
    };
    lines.filter_map(nation).collect()
});

static BY_KEY: LazyLock<foldhash::HashMap<String, &Nation>> = LazyLock::new(|| {
    let names = |nation: &'static Nation| nation.other_names().chain([nation.name]);
    NATIONS.iter().flat_map(|nation| names(nation).map(move |name| (key(name), nation))).collect()
});

impl Nation {
    /// The FIFA code first.
    pub fn codes(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.codes.split(' ')
    }

    pub fn other_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.other_names.split(',').filter(|name| !name.is_empty())
    }
}

pub fn named(name: &str) -> Option<&'static Nation> {
    BY_KEY.get(&key(name)).copied()
}

/// Whether more than half of some teams have the names of nations. Monaco among clubs is a club.
pub fn are_nations<'a>(teams: impl IntoIterator<Item = &'a Name>) -> bool {
    static OTHERS: LazyLock<foldhash::HashSet<String>> = LazyLock::new(|| {
        include_str!("../../fixtures/history/other-nations.txt").lines().skip(1).map(key).collect()
    });
    let is_nation = |team: &&Name| named(team).is_some() || OTHERS.contains(&team.key());
    let (nations, others): (Vec<_>, Vec<_>) = teams.into_iter().partition(is_nation);
    nations.len() > others.len()
}

/// Usually one, but a code can have passed from one team to its successor.
pub fn with_code(code: &str) -> Vec<&'static Nation> {
    let has_code = |nation: &&Nation| nation.codes().any(|own| own.eq_ignore_ascii_case(code));
    NATIONS.iter().filter(has_code).collect()
}

/// Names that sources use for a different team: (name, from, to, the team of the time).
const FORMER: [(&str, &str, &str, &str); 8] = [
    ("Germany", "1949-05-23", "1990-10-02", "West Germany"),
    ("Russia", "1922-12-30", "1991-12-31", "Soviet Union"),
    ("Russia", "1992-01-01", "1992-06-30", "CIS"),
    ("Serbia", "1992-04-27", "2003-02-03", "Yugoslavia"),
    ("Serbia", "2003-02-04", "2006-06-30", "Serbia and Montenegro"),
    ("DR Congo", "1971-01-10", "1997-05-16", "Zaire"),
    ("Indonesia", "1900-01-01", "1949-12-27", "Dutch East Indies"),
    ("Ireland", "1882-01-01", "1923-12-31", "Northern Ireland"),
];

/// The national team that `name` stood for on `date`, if that is another than today.
pub fn former_team(name: &str, date: Date) -> Option<Name> {
    let mut eras = FORMER.iter().filter(|era| era.0.eq_ignore_ascii_case(name)).peekable();
    eras.peek()?;
    let day = date.to_string();
    eras.find(|(_, from, to, _)| (*from..=*to).contains(&day.as_str()))
        .map(|era| Name::known(era.3))
}

/// The team that played in the place of `name` for a time between these days.
pub fn former_team_between(name: &str, first: Date, last: Date) -> Option<Name> {
    let is_between = |from: &str, to: &str| *first.to_string() < *from && *to < *last.to_string();
    let mut eras = FORMER.iter().filter(|era| era.0 == name && is_between(era.1, era.2));
    eras.next().map(|era| Name::known(era.3))
}

/// The nation that carries on a team's record, or else the team itself.
pub fn successor(name: &str) -> &str {
    match FORMER.iter().find(|era| era.3 == name && era.0 != "Ireland") {
        Some(era) => era.0,
        None if name == "Czechoslovakia" => "Czech Republic",
        None => name,
    }
}

/// Whether a nation has a predecessor or a successor.
pub fn has_kin(name: &str) -> bool {
    let mut former = FORMER.iter().map(|era| era.3).chain(["Czechoslovakia"]);
    successor(name) != name || former.any(|team| team != name && successor(team) == name)
}

/// `the Netherlands`, `Brazil`.
pub fn in_sentence(team: &str) -> String {
    let starts = [
        "Netherlands",
        "United ",
        "Soviet Union",
        "Republic of",
        "Czech Republic",
        "Dutch East",
        "Philippines",
    ];
    let takes_article = named(team).is_some() && starts.iter().any(|start| team.starts_with(start));
    if takes_article { format!("the {team}") } else { team.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_belongs_to_two_nations() {
        let names: usize = NATIONS.iter().map(|nation| nation.other_names().count() + 1).sum();
        assert_eq!(BY_KEY.len(), names);
    }

    #[test]
    fn names_depend_on_the_date() {
        let on = |name, date: &str| former_team(name, date.parse().unwrap());
        assert_eq!(on("Serbia", "1998-06-14").unwrap().as_str(), "Yugoslavia");
        assert_eq!(on("Germany", "1990-07-08").unwrap().as_str(), "West Germany");
        assert_eq!(on("Germany", "1938-06-04"), None);
    }
}
