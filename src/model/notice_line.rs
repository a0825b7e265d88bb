//! The one line that an organiser posts to every page.

use std::str::FromStr;

use super::Name;
use crate::error::{Error, Result};
use crate::limits::NAME_CHARS;

/// What the notice is to be. `None` takes it down, which a blank or the word "none" asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NoticeLine(pub Option<Name>);

impl FromStr for NoticeLine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let length = line.chars().count();
        if length > NAME_CHARS {
            let why = format!("the notice has {length} characters, past the limit of {NAME_CHARS}");
            return Err(Error::new(why).hint("shorten it to one line"));
        }
        let is_blank = line.is_empty() || line.eq_ignore_ascii_case("none");
        Ok(Self((!is_blank).then(|| Name::known(line))))
    }
}
