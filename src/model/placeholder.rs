//! What people write in a fixture list where a team is not known yet.

use super::Name;
use super::stage::stage_name;
use crate::text::spelling::keyword;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placeholder {
    Bye,
    Unknown,
    /// With no group, a place in the one table before.
    Place {
        group: Option<Name>,
        rank: u16,
    },
    /// A team in that place of one of these groups.
    OneOf {
        groups: Vec<Name>,
        rank: u16,
    },
    /// The best of the next-placed teams, or the second best, and so on.
    Best {
        /// The place that they have in their groups.
        rank: u16,
        seat: u16,
        /// See [`Seat::Apart`](super::shape::Seat::Apart).
        kept_apart: bool,
    },
    Winner(Feeder),
    Loser(Feeder),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Feeder {
    Match(u32),
    /// A stage's tie, counted from 1.
    Tie(Name, usize),
}

impl Placeholder {
    /// `is_group` knows the tournament's groups, without which `Winner North` could be a club.
    pub fn read(text: &str, is_group: &dyn Fn(&Name) -> bool) -> Option<Self> {
        if is_to_be_decided(text) {
            return Some(Self::Unknown);
        }
        let text = keyword(text);
        let words: Vec<&str> =
            text.split('_').filter(|word| !["of", "in", "the", "del"].contains(word)).collect();
        match words.as_slice() {
            ["bye" | "descansa" | "libre"] => Some(Self::Bye),
            [""] => Some(Self::Unknown),
            ["best" | "mejor", rest @ ..] => best(rest),
            ["winner" | "winners" | "ganador", rest @ ..] => {
                place(1, rest, is_group).or_else(|| feeder(rest).map(Self::Winner))
            }
            ["loser" | "losers" | "perdedor", rest @ ..] => feeder(rest).map(Self::Loser),
            ["runner" | "runners", "up", rest @ ..] => place(2, rest, is_group),
            [first, rest @ ..] => match ordinal(first) {
                // `1O` alone is the winner of Group O.
                Some(rank) if !rest.is_empty() || first.len() > 2 => place(rank, rest, is_group),
                _ => code(first, rest),
            },
            [] => None,
        }
        .or_else(|| {
            words.iter().any(|word| matches!(*word, "winner" | "loser")).then_some(Self::Unknown)
        })
    }
}

/// The number of the match that a placeholder such as `W73` names, and whether it asks for the winner.
pub fn named_match(placeholder: &Name) -> Option<(u32, bool)> {
    match Placeholder::read(placeholder, &|_| false)? {
        Placeholder::Winner(Feeder::Match(number)) => Some((number, true)),
        Placeholder::Loser(Feeder::Match(number)) => Some((number, false)),
        _ => None,
    }
}

/// Whether a name says outright that its team is still to be decided: `TBD`, `TBC 2`, `N.N.`.
pub fn is_to_be_decided(text: &str) -> bool {
    let text = keyword(text);
    let words: Vec<&str> = text.split('_').collect();
    let words = match words.split_last() {
        Some((number, rest)) if number.parse::<u16>().is_ok() => rest,
        _ => &words,
    };
    matches!(
        words,
        ["tbd" | "tba" | "tbc" | "nn"]
            | ["n", "n"]
            | ["t", "b", "d" | "a" | "c"]
            | ["to", "be", _]
            | ["por", "definir" | "determinar"]
    )
}

/// `2nd`, `second`, `segundo`, `2º`.
fn ordinal(word: &str) -> Option<u16> {
    const SPELT: [&[&str]; 4] = [
        &["first", "primero", "primer"],
        &["second", "segundo"],
        &["third", "tercero", "tercer"],
        &["fourth", "cuarto"],
    ];
    // A key has `o` for the º of `1º`, and `deg` for the ° that is often typed in its place.
    const ENDINGS: [&str; 10] = ["st", "nd", "rd", "th", "o", "deg", "ro", "er", "do", "to"];
    let spelt = SPELT.iter().position(|names| names.contains(&word));
    let digits = ENDINGS.iter().find_map(|end| word.strip_suffix(end)?.parse().ok());
    spelt.map(|index| index as u16 + 1).or(digits).filter(|&rank| rank > 0)
}

fn is_letter(word: &str) -> bool {
    word.len() == 1 && word.starts_with(|c: char| c.is_ascii_lowercase())
}

/// What follows `Winner` or `2nd`: a group, several, or nothing.
fn place(rank: u16, words: &[&str], is_group: &dyn Fn(&Name) -> bool) -> Option<Placeholder> {
    let words = match words {
        ["place" | "table" | "puesto" | "lugar", rest @ ..] => rest,
        _ => words,
    };
    let (words, says_group) = match words {
        ["group" | "grupo", rest @ ..] => (rest, true),
        _ => (words, false),
    };
    let group = Name::known(words.join(" "));
    match words {
        [] => Some(Placeholder::Place { group: None, rank }),
        [_, _, ..] if words.iter().all(|word| is_letter(word)) => {
            Some(Placeholder::OneOf { groups: words.iter().map(Name::known).collect(), rank })
        }
        _ if says_group || is_letter(&group) || is_group(&group) => {
            Some(Placeholder::Place { group: Some(group), rank })
        }
        _ => None,
    }
}

/// `73`, `match 73`, `SF1`, `semi-final 1`.
fn feeder(words: &[&str]) -> Option<Feeder> {
    let text = words.join(" ");
    let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let number: u32 = text[name.len()..].parse().ok()?;
    Some(match name.trim() {
        "" | "m" | "match" | "game" | "partido" => Feeder::Match(number),
        stage => Feeder::Tie(stage_name(&Name::known(stage)), number as usize),
    })
}

/// `third`, `3rd 2`, `runner-up`.
fn best(words: &[&str]) -> Option<Placeholder> {
    let apart = words.strip_suffix(&["kept", "apart"]);
    let (rank, rest) = match apart.unwrap_or(words) {
        ["runner", "up", rest @ ..] => (2, rest),
        [place, rest @ ..] => (ordinal(place)?, rest),
        [] => return None,
    };
    let seat = rest.last().and_then(|number| number.parse().ok()).unwrap_or(1);
    Some(Placeholder::Best { rank, seat, kept_apart: apart.is_some() })
}

/// `1A`, `A1`, `W73`, `L61`, `3A/B/C`.
fn code(first: &str, rest: &[&str]) -> Option<Placeholder> {
    if !first.is_ascii() || !rest.iter().all(|word| is_letter(word)) {
        return None;
    }
    let (head, tail) = first.split_at_checked(1)?;
    let in_group = |group, rank| Some(Placeholder::Place { group: Some(Name::known(group)), rank });
    match (head.parse::<u16>(), tail.parse::<u16>(), rest) {
        (Ok(rank @ 1..), _, []) if is_letter(tail) => in_group(tail, rank),
        (Ok(rank @ 1..), _, _) if is_letter(tail) => {
            let groups = [tail].into_iter().chain(rest.iter().copied()).map(Name::known).collect();
            Some(Placeholder::OneOf { groups, rank })
        }
        (_, Ok(number), []) if head == "w" => {
            Some(Placeholder::Winner(Feeder::Match(number.into())))
        }
        (_, Ok(number), []) if head == "l" => {
            Some(Placeholder::Loser(Feeder::Match(number.into())))
        }
        (Err(_), Ok(rank @ 1..=8), []) => in_group(head, rank),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<Placeholder> {
        Placeholder::read(text, &|group| group.as_str() == "north")
    }

    #[test]
    fn reads_slots_as_people_write_them() {
        let place = |group, rank| Placeholder::Place { group: Some(Name::known(group)), rank };
        let groups = ["a", "b", "c"].map(Name::known).to_vec();
        for (text, expected) in [
            ("BYE", Placeholder::Bye),
            ("N.N.", Placeholder::Unknown),
            ("To be announced", Placeholder::Unknown),
            ("Path D winner", Placeholder::Unknown),
            ("1A", place("a", 1)),
            ("TBD 2", Placeholder::Unknown),
            ("B2", place("b", 2)),
            ("1O", place("o", 1)),
            ("Segundo A", place("a", 2)),
            ("1º Grupo A", place("a", 1)),
            ("2° del grupo B", place("b", 2)),
            ("Mejor tercero", Placeholder::Best { rank: 3, seat: 1, kept_apart: false }),
            ("Winner A", place("a", 1)),
            ("Runner-up of Group 2", place("2", 2)),
            ("3rd in North", place("north", 3)),
            ("3A/B/C", Placeholder::OneOf { groups, rank: 3 }),
            ("Best runner-up", Placeholder::Best { rank: 2, seat: 1, kept_apart: false }),
            ("Best 3rd 2, kept apart", Placeholder::Best { rank: 3, seat: 2, kept_apart: true }),
            ("W73", Placeholder::Winner(Feeder::Match(73))),
            ("Loser of match 21", Placeholder::Loser(Feeder::Match(21))),
            ("Winner SF2", Placeholder::Winner(Feeder::Tie(Name::known("semi-finals"), 2))),
        ] {
            assert_eq!(read(text), Some(expected), "{text}");
        }
    }

    #[test]
    fn leaves_clubs_alone() {
        for club in [
            "Third Lanark",
            "First Vienna",
            "1. FC Köln",
            "Winners FC",
            "B93",
            "Best Friends",
            "Primero de Mayo",
            "1º de Agosto",
            "Åb",
        ] {
            assert_eq!(read(club), None, "{club}");
        }
    }
}
