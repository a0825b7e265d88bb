use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::limits::NAME_CHARS;
use crate::text::{prose, spelling};

/// The name of a team, player, fan, stage or rule: trimmed, on one line, and cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Name(Arc<str>);

impl Name {
    /// A name that the program itself supplies. Input goes through [`FromStr`].
    pub fn known(text: impl AsRef<str>) -> Self {
        Self(text.as_ref().into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn key(&self) -> String {
        spelling::key(self)
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let tidy = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if tidy.chars().nth(NAME_CHARS).is_some() {
            let name = prose::quoted(&tidy);
            return Err(Error::new(format!("{name} is past the limit of {NAME_CHARS} characters"))
                .hint("use a shorter name"));
        }
        if tidy.contains('\0') {
            return Err(Error::new("a name contains a NUL character").hint("remove it"));
        }
        if spelling::key(&tidy).is_empty() {
            return Err(Error::new("a name is empty").hint("fill it in"));
        }
        Ok(Self(tidy.into()))
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}
