//! The flags of nations, as the characters that a reader's device draws them from.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::model::nations;

/// States that are gone. Their codes have no flag, or have passed to another state.
const RETIRED_CODES: [&str; 4] = ["DD", "SU", "YU", "ZR"];

static OTHER_CODES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("../../fixtures/history/flags.txt").lines();
    lines.filter_map(|line| line.split_once('|')).collect()
});

/// It is today's flag, whatever the year of the match.
pub fn of(team: &str) -> Option<String> {
    let listed = || nations::named(team)?.codes().find(|code| code.len() == 2);
    let code = OTHER_CODES.get(team).copied().or_else(listed)?;
    let spelt_from = |letter_a: u32| {
        code.bytes().filter_map(move |letter| char::from_u32(letter_a + u32::from(letter - b'A')))
    };
    match code.len() {
        _ if RETIRED_CODES.contains(&code) => None,
        // Unicode writes a country in regional indicators, and a part of one in tags.
        2 => Some(spelt_from(0x1F1E6).collect()),
        _ => Some(['🏴'].into_iter().chain(spelt_from(0xE0061)).chain(['\u{E007F}']).collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::of;

    #[test]
    fn a_nation_has_the_flag_of_its_code_and_a_former_state_has_none() {
        assert_eq!(of("Brazil").as_deref(), Some("🇧🇷"));
        assert_eq!(of("Finland").as_deref(), Some("🇫🇮"));
        let wales = "🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}";
        assert_eq!(of("Wales").as_deref(), Some(wales));
        assert_eq!([of("Soviet Union"), of("Zaire"), of("Lions")], [None, None, None]);
    }
}
