//! Who has won what.

use crate::standings::TitleResult;

/// A sentence for each title that has been won.
pub fn title_lines(titles: &[TitleResult]) -> Vec<String> {
    let has_one_main = titles.iter().filter(|title| title.is_main).count() == 1;
    let sentence = |title: &TitleResult| {
        let winner = title.winner.as_ref()?;
        Some(match title.is_main && has_one_main {
            true => format!("{winner} are champions."),
            false => format!("{winner} win the {}.", title.name),
        })
    };
    titles.iter().filter_map(sentence).collect()
}
