use std::collections::HashMap;
use std::str::FromStr;

use crate::error::{Error, Result};

/// A query string or a form. A blank field is as good as none.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(transparent)]
pub struct Fields(pub HashMap<String, String>);

impl Fields {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|value| value.trim()).filter(|value| !value.is_empty())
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
