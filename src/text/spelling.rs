//! When two spellings are the same name, and when one is a slip for another.

/// The form in which names are compared: lower case, no accents, single spaces.
///
/// Only Latin letters and punctuation are simplified. Transliterating other scripts would make
/// different names that sound alike equal.
pub fn key(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !out.is_empty() {
            out.push(' ');
        }
        for c in word.chars() {
            match c {
                _ if c.is_ascii() => out.push(c.to_ascii_lowercase()),
                '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => {}
                '\u{80}'..='\u{2ff}' | '\u{1e00}'..='\u{1eff}' | '\u{2010}'..='\u{201f}' => {
                    let plain = deunicode::deunicode_char(c).unwrap_or_default();
                    out.extend(plain.chars().map(|c| c.to_ascii_lowercase()));
                }
                _ => out.extend(c.to_lowercase()),
            }
        }
    }
    out
}

pub fn words(key: &str) -> impl Iterator<Item = &str> {
    key.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// A keyword however it was typed: `Own Goal`, `own-goal` and `OWN_GOAL` all give `own_goal`.
pub fn keyword(text: &str) -> String {
    words(&key(text)).collect::<Vec<_>>().join("_")
}

/// Whether every word of `part` is a whole word of `full`. Both are keys.
pub fn has_words(full: &str, part: &str) -> bool {
    let mut wanted = words(part).peekable();
    wanted.peek().is_some() && wanted.all(|word| words(full).any(|other| other == word))
}

/// The candidate to offer as "did you mean", if one is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = key(typed);
    let length = typed.chars().count();
    if length > crate::limits::NAME_CHARS {
        return None;
    }
    let closeness = |candidate: &str| {
        let candidate = key(candidate);
        let edits = strsim::osa_distance(&typed, &candidate);
        let near = edits <= (length / 3).max(2) && edits < length;
        let part = length >= 3 && (candidate.contains(&typed) || has_words(&typed, &candidate));
        (near || part).then_some((!near, edits))
    };
    let ranked = candidates.into_iter().filter_map(|name| Some((closeness(name)?, name)));
    ranked.min().map(|(_, name)| name)
}

/// The numbers and short words of a key.
pub(super) fn tags(key: &str) -> Vec<&str> {
    let is_tag = |word: &&str| {
        word.chars().count() <= 2
            || word.contains(|c: char| c.is_ascii_digit())
            || word.chars().all(|c| "ivx".contains(c))
    };
    words(key).filter(is_tag).collect()
}

/// Whether the key `typed` is probably a slip for the key `known`.
///
/// Stricter than [`nearest`], since it stops a name from being created. Names that differ in a
/// number or a short tag ("Lions 2", "Lions B") are meant to differ.
pub fn looks_like_typo(typed: &str, known: &str) -> bool {
    let (typed_length, known_length) = (typed.chars().count(), known.chars().count());
    let allowed = match typed_length.max(known_length) {
        0..=4 => 0,
        5..=8 => 1,
        _ => 2,
    };
    // "North End" and "South End" are two edits apart, but two edits are much for one short word.
    let has_other_word = || {
        words(typed).count() == words(known).count()
            && words(typed)
                .zip(words(known))
                .any(|(a, b)| a.len().max(b.len()) < 9 && strsim::osa_distance(a, b) > 1)
    };
    typed != known
        && typed_length.abs_diff(known_length) <= allowed
        && strsim::osa_distance(typed, known) <= allowed
        && tags(typed) == tags(known)
        && !has_other_word()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_ignore_case_accents_and_spacing() {
        assert_eq!(key("  Países   BAJOS "), "paises bajos");
        assert_eq!(key("Pai\u{301}ses Bajos"), "paises bajos");
        assert_eq!(key("King’s Lynn"), key("king's lynn"));
        assert_ne!(key("山西"), key("陕西"));
    }

    #[test]
    fn words_must_be_whole() {
        assert!(has_words("lionel messi", "messi"));
        assert!(!has_words("julio musimessi", "messi"));
        assert!(!has_words("lionel messi", "?"));
    }

    #[test]
    fn typos_are_told_from_sibling_names() {
        for (typed, known) in [("argentna", "argentina"), ("mesi", "messi"), ("frnace", "france")] {
            assert!(looks_like_typo(typed, known), "{typed}");
        }
        for (typed, known) in [
            ("a", "b"),
            ("team 1", "team 2"),
            ("lions a", "lions b"),
            ("player10", "player11"),
            ("north end", "south end"),
            ("niger", "nigeria"),
        ] {
            assert!(!looks_like_typo(typed, known), "{typed}");
        }
    }
}
