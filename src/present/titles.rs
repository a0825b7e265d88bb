//! Who has won what.

use crate::standings::TitleResult;

/// Adds the caveat to a clause that rests on rules that nobody chose.
pub fn hedged(clause: String, is_assumed: bool) -> String {
    if is_assumed { clause + ", on assumed points and tie-breakers" } else { clause }
}

/// A sentence for each title that has been won.
pub fn title_lines(titles: &[TitleResult]) -> Vec<String> {
    title_lines_on(titles, false)
}

/// With `lacks_facts`, no sentence names a winner.
pub fn title_lines_on(titles: &[TitleResult], lacks_facts: bool) -> Vec<String> {
    let has_one_main = titles.iter().filter(|title| title.is_main).count() == 1;
    let sentence = |title: &TitleResult| {
        let winner = title.winner.as_ref()?;
        let clause = match (title.is_main && has_one_main, lacks_facts) {
            (true, false) => format!("{winner} are champions"),
            (false, false) => format!("{winner} win the {}", title.name),
            (true, true) => "Who wins the title cannot be told, because data is missing".into(),
            (false, true) => {
                format!("Who wins the {} cannot be told, because data is missing", title.name)
            }
        };
        Some(hedged(clause, title.assumed) + ".")
    };
    titles.iter().filter_map(sentence).collect()
}
