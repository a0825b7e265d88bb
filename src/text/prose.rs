//! Small pieces of English for messages.

use std::fmt::Display;

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let mut out = sign.to_owned();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            out.push(',');
        }
        out.push(digit);
    }
    out
}

/// `1 goal`, `2 matches`, `3 penalties`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    if number.trim_start_matches('-') == "1" {
        format!("{number} {noun}")
    } else if noun.ends_with("ch") {
        format!("{number} {noun}es")
    } else if let Some(stem) = noun.strip_suffix("ty") {
        format!("{number} {stem}ties")
    } else {
        format!("{number} {noun}s")
    }
}

/// `A, B and C`.
pub fn and_list(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(items, "and")
}

/// `A, B or C`.
pub fn or_list(items: impl IntoIterator<Item = impl Display>) -> String {
    joined(items, "or")
}

/// `A, B, C and 12 more`.
pub fn first_few(items: impl IntoIterator<Item = impl Display>, shown: usize) -> String {
    let mut items = items.into_iter();
    let mut named: Vec<String> = items.by_ref().take(shown).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        rest => named.push(format!("{} more", grouped(rest))),
    }
    and_list(named)
}

fn joined(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// For a sentence that goes on inside another.
pub fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// `1st`, `2nd`, `11th`.
pub fn ordinal(number: impl Into<u64>) -> String {
    let number = number.into();
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, _) => "rd",
    };
    format!("{number}{ending}")
}

/// A number with its sign, and a bare `0`.
pub fn signed(number: i64) -> String {
    if number == 0 { "0".into() } else { format!("{number:+}") }
}

/// Input in quotes for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// Text as one word of a shell command, for hints that can be pasted.
pub fn shell_word(text: &str) -> String {
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_./:+,".contains(c)) {
        text.into()
    } else if text.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!(count(1, "match"), "1 match");
        assert_eq!(count(1248, "match"), "1,248 matches");
        assert_eq!(count(-100_000, "point"), "-100,000 points");
        assert_eq!(count(0, "penalty"), "0 penalties");
        assert_eq!(first_few(["A", "B", "C", "D"], 2), "A, B and 2 more");
    }

    #[test]
    fn a_pasted_hint_cannot_run_a_name() {
        assert_eq!(shell_word("Saudi Arabia"), "\"Saudi Arabia\"");
        assert_eq!(shell_word("$(it's)"), r"'$(it'\''s)'");
    }
}
