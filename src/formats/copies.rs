//! The names that browsers and file managers give to a second copy of a file.

use std::path::Path;

/// A file's name without its ending and without marks such as ` (1)` and ` - Copy`, and which copy
/// those make it. The original is 0.
pub fn original_stem(stem: &str) -> (&str, u32) {
    let numbered = || {
        let (rest, number) = stem.strip_suffix(')')?.rsplit_once('(')?;
        // A larger number is more likely a year or an age group.
        Some((rest.trim_end(), number.parse().ok().filter(|&number| number < 100)?))
    };
    let worded = || {
        let (rest, word) = stem.rsplit_once(' ')?;
        ["copy", "copia", "kopie"]
            .contains(&&*word.to_lowercase())
            .then(|| (rest.trim_end_matches([' ', '-']), 1))
    };
    match numbered().or_else(worded).filter(|(rest, _)| !rest.is_empty()) {
        Some((rest, number)) => {
            let (original, more) = original_stem(rest);
            (original, number + more)
        }
        None => (stem, 0),
    }
}

/// What all the copies of a file have in common, wherever they lie.
pub fn original_name(path: &Path) -> String {
    original_stem(&path.file_stem().unwrap_or_default().to_string_lossy()).0.to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::original_stem;

    #[test]
    fn the_marks_of_a_copy_are_taken_off_and_nothing_else_is() {
        for (stem, expected) in [
            ("results (1)", ("results", 1)),
            ("results(12)", ("results", 12)),
            ("results - Copy (2)", ("results", 3)),
            ("results copy", ("results", 1)),
            ("results (2026)", ("results (2026)", 0)),
            ("week 2", ("week 2", 0)),
            ("(1)", ("(1)", 0)),
        ] {
            assert_eq!(original_stem(stem), expected);
        }
    }
}
