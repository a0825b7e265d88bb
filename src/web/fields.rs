//! A query string or a form, and its values as types. Each error knows its box.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::response::{IntoResponse, Response};

use super::reply::Failure;
use crate::app::NewNames;
use crate::error::{Error, Result};
use crate::limits::GOALS_PER_TEAM;
use crate::model::Score;
pub use crate::present::links::with_query;
use crate::text::number::whole;
use crate::text::prose::{or_list, quoted};

/// A blank field is as good as none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields(BTreeMap<String, String>);

/// The query of a GET, and the body of a POST.
impl<S: Send + Sync> FromRequest<S> for Fields {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Self, Response> {
        let bytes = match request.method().is_safe() {
            true => Bytes::copy_from_slice(request.uri().query().unwrap_or_default().as_bytes()),
            false => {
                Bytes::from_request(request, state).await.map_err(IntoResponse::into_response)?
            }
        };
        let unread = |_| Failure(Error::usage("the form cannot be read")).into_response();
        serde_urlencoded::from_bytes(&bytes).map(Self).map_err(unread)
    }
}

impl Fields {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.keys().filter_map(|key| Some((key.as_str(), self.get(key)?)))
    }

    pub fn set(&mut self, key: &str, value: impl Display) {
        self.0.insert(key.into(), value.to_string());
    }

    /// Leaves the field as it is if there is no value.
    pub fn set_known(&mut self, key: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.set(key, value);
        }
    }

    /// Those whose names pass.
    pub fn only(&self, is_kept: impl Fn(&str) -> bool) -> Self {
        Self(
            self.iter()
                .filter(|(key, _)| is_kept(key))
                .map(|(key, value)| (key.into(), value.into()))
                .collect(),
        )
    }

    /// One that a page does not take would give the right numbers for the wrong question.
    pub fn allow_only(&self, known: &[&str]) -> Result<()> {
        match self.iter().find(|(key, _)| !known.contains(key)) {
            Some((unknown, _)) => Err(no_parameter(unknown, known)),
            None => Ok(()),
        }
    }

    pub fn text(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| !matches!(value, "false" | "0"))
    }

    pub fn read<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose().map_err(|error| error.in_field(key))
    }

    pub fn parse<T: FromStr<Err = Error>>(&self, key: &'static str) -> Result<Option<T>> {
        self.read(key, T::from_str)
    }

    pub fn require<T: FromStr<Err = Error>>(&self, key: &'static str) -> Result<T> {
        needed(key, self.parse(key)?)
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>> {
        self.read(key, |text| whole(text, &range))
    }

    /// The number of a match, a goal or the like, which no person types.
    pub fn id<T: FromStr>(&self, key: &'static str) -> Result<Option<T>> {
        self.read(key, |text| {
            text.parse()
                .map_err(|_| Error::usage(format!("{} is not the number of a {key}", quoted(text))))
        })
    }

    /// From two boxes, both filled in or neither.
    pub fn score(&self, home: &'static str, away: &'static str) -> Result<Option<Score>> {
        match (self.number(home, 0..=GOALS_PER_TEAM)?, self.number(away, 0..=GOALS_PER_TEAM)?) {
            (None, None) => Ok(None),
            (one, other) => Ok(Some(Score::new(needed(home, one)?, needed(away, other)?))),
        }
    }

    pub fn new_names(&self) -> NewNames {
        if self.has("new") { NewNames::AsTyped } else { NewNames::Checked }
    }
}

pub fn needed<T>(key: &'static str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::usage("this needs to be filled in").in_field(key))
}

pub fn no_parameter(name: &str, known: &[impl Display]) -> Error {
    let error = Error::usage(format!("there is no parameter {} here", quoted(name)));
    if known.is_empty() {
        error.hint("it takes none")
    } else {
        error.hint(format!("use {}", or_list(known)))
    }
}
