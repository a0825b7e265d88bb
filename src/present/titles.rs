//! Who has won what.

use crate::standings::TitleResult;

/// Adds the caveat to a clause that rests on rules that nobody chose.
pub fn hedged(clause: String, is_assumed: bool) -> String {
    if is_assumed { clause + ", on assumed points and tie-breakers" } else { clause }
}

/// A sentence for each title that has been won.
pub fn title_lines(titles: &[TitleResult]) -> Vec<String> {
    let has_one_main = titles.iter().filter(|title| title.is_main).count() == 1;
    let sentence = |title: &TitleResult| {
        let winner = title.winner.as_ref()?;
        let clause = match title.is_main && has_one_main {
            true => format!("{winner} are champions"),
            false => format!("{winner} win the {}", title.name),
        };
        Some(hedged(clause, title.assumed) + ".")
    };
    titles.iter().filter_map(sentence).collect()
}
