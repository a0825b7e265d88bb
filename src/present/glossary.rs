//! What the site calls the things that a terminal knows by a slug or a key.

use foldhash::HashMap;

use crate::model::{Name, Slug};
use crate::rules::builtin;
use crate::text::prose::capitalised;

#[derive(Clone, Debug, Default)]
pub struct Glossary(HashMap<String, Name>);

/// `Long range double`, `FIFA 1958`. A stored set goes by the name that it was given.
pub fn rule_set_title(name: &str) -> String {
    match (builtin::named(name), name.strip_prefix("fifa-")) {
        (None, _) => name.into(),
        (Some(_), Some(year)) => format!("FIFA {year}"),
        (Some(_), None) => capitalised(&name.replace('-', " ")),
    }
}

impl Glossary {
    pub fn new(tournaments: impl IntoIterator<Item = (Slug, Name)>) -> Self {
        Self(tournaments.into_iter().map(|(slug, name)| (slug.to_string(), name)).collect())
    }

    pub fn has(&self, slug: &str) -> bool {
        self.0.contains_key(slug)
    }

    pub fn name<'a>(&'a self, slug: &'a str) -> &'a str {
        self.0.get(slug).map_or(slug, Name::as_str)
    }

    /// A text with names for its slugs and its built-in rule sets. A slug that is a plain word is
    /// left as it is, unless it stands in brackets after its name.
    pub fn spell_out(&self, text: &str) -> String {
        let is_in_a_slug = |c: char| c.is_alphanumeric() || "-_".contains(c);
        let (mut out, mut rest) = (String::new(), text);
        while let Some(start) = rest.find(is_in_a_slug) {
            let end = rest[start..]
                .find(|c| !is_in_a_slug(c))
                .map_or(rest.len(), |length| start + length);
            let (word, after) = (&rest[start..end], &rest[end..]);
            out += &rest[..start];
            rest = after;
            let is_plain =
                word.chars().all(char::is_alphabetic) || word.chars().all(char::is_numeric);
            match self.0.get(word) {
                Some(name) if out.ends_with(&format!("{name} (")) && after.starts_with(')') => {
                    out.truncate(out.len() - " (".len());
                    rest = &after[1..];
                }
                _ if is_plain
                    || after.starts_with(['/', '.']) && after[1..].starts_with(is_in_a_slug) =>
                {
                    out += word
                }
                Some(name) => out += name,
                None if builtin::all().any(|set| set.name == word) => {
                    out += &format!("“{}”", rule_set_title(word))
                }
                None => out += word,
            }
        }
        out + rest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slugs_and_keys_give_way_to_names() {
        let pairs = [("wc-1950", "1950 World Cup"), ("cup", "Spring Cup")];
        let glossary =
            Glossary::new(pairs.map(|(slug, name)| (slug.parse().unwrap(), Name::known(name))));
        for (text, expected) in [
            ("Standings: 1950 World Cup (wc-1950)", "Standings: 1950 World Cup"),
            ("Spring Cup (cup) is a cup", "Spring Cup is a cup"),
            ("wc-1950, rules fifa-1930.", "1950 World Cup, rules “FIFA 1930”."),
            ("wc-1950.csv and wc-19500", "wc-1950.csv and wc-19500"),
        ] {
            assert_eq!(glossary.spell_out(text), expected);
        }
    }
}
