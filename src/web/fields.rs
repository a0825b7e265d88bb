use std::collections::HashMap;
use std::str::FromStr;

use std::fmt::Display;

use crate::error::{Error, Result};
use crate::text::prose::{or_list, quoted};

/// A query string or a form. A blank field is as good as none.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(transparent)]
pub struct Fields(pub HashMap<String, String>);

impl Fields {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    /// One that a page does not take would give the right numbers for the wrong question.
    pub fn allow_only(&self, known: &[&str]) -> Result<()> {
        let given = self.0.keys().filter(|key| self.get(key).is_some());
        match given.filter(|key| !known.contains(&key.as_str())).min() {
            Some(unknown) => Err(no_parameter(unknown, known)),
            None => Ok(()),
        }
    }

    pub fn text(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| !matches!(value, "false" | "0"))
    }

    pub fn parse<T: FromStr<Err = Error>>(&self, key: &str) -> Result<Option<T>> {
        self.get(key).map(T::from_str).transpose().map_err(|error| error.about(key))
    }

    pub fn require<T: FromStr<Err = Error>>(&self, key: &str) -> Result<T> {
        self.parse(key)?.ok_or_else(|| Error::usage(format!("{key} is missing")).hint("fill it in"))
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        let wrong = |_| {
            Error::usage(format!("{key} must be a whole number, and not a huge one"))
                .hint("use digits only")
        };
        self.get(key).map(|text| text.parse().map_err(wrong)).transpose()
    }
}

pub fn no_parameter(name: &str, known: &[impl Display]) -> Error {
    let error = Error::usage(format!("there is no parameter {} here", quoted(name)));
    if known.is_empty() {
        error.hint("it takes none")
    } else {
        error.hint(format!("use {}", or_list(known)))
    }
}
