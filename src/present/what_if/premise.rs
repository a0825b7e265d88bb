//! How a sentence about a what-if opens.

use crate::rules::{Effect, Outcome, RuleFile, RuleStack};
use crate::text::prose::{and_list, count};

/// `With two points for a win`. `file` is the rule set's own; with `has_win`, the points for a win
/// were given beside it.
pub fn of(
    changes: &RuleStack,
    file: Option<&RuleFile>,
    has_win: bool,
    supposed: &[String],
) -> String {
    let own = file.and_then(|file| file.premise.as_ref()).filter(|_| !has_win);
    let rules = own
        .map(|premise| premise.trim_end_matches([',', '.']).to_owned())
        .or_else(|| from_rules(changes));
    let results =
        format!("the result{} {}", if supposed.len() > 1 { "s" } else { "" }, and_list(supposed));
    match (rules, supposed.is_empty()) {
        (Some(rules), true) => rules,
        (Some(rules), false) => format!("{rules}, and with {results}"),
        (None, true) => "Under the official rules".into(),
        (None, false) => format!("With {results}"),
    }
}

fn from_rules(changes: &RuleStack) -> Option<String> {
    let effects = || changes.layers.iter().flat_map(|layer| &layer.rules).map(|rule| &rule.effect);
    let points_for = |wanted: Outcome| {
        let mut all = effects().filter_map(|effect| match *effect {
            Effect::Points { outcome, points } if outcome == wanted => Some(points),
            _ => None,
        });
        all.next_back()
            .map(|points| format!("{} for a {}", count(points, "point"), wanted.in_words()))
    };
    let points: Vec<String> = Outcome::ALL.iter().copied().filter_map(points_for).collect();
    match changes.describe().as_slice() {
        [] => None,
        all if all.len() == points.len() => Some(format!("With {}", and_list(points))),
        [only] => {
            let mut letters = only.trim_end_matches('.').chars();
            let first = letters.next().into_iter().flat_map(char::to_lowercase);
            Some(format!("Under the rule that {}", first.chain(letters).collect::<String>()))
        }
        _ => Some("Under these rules".into()),
    }
}
