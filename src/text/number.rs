//! Whole numbers as people type them, in a terminal or in a form.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};
use std::str::FromStr;

use super::prose::{grouped, quoted};
use crate::error::{Error, Result};

/// The error says which numbers would do. A range includes the ends that it has.
pub fn whole<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: &impl RangeBounds<T>,
) -> Result<T> {
    // Phones offer a true minus sign.
    let typed = text.trim().replace('−', "-");
    typed.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let is_positive =
            typed.bytes().all(|byte| byte.is_ascii_digit()) && !typed.trim_matches('0').is_empty();
        let fault = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(least), Bound::Included(most)) => {
                format!("is not a whole number from {} to {}", grouped(least), grouped(most))
            }
            _ if is_positive && typed.parse::<T>().is_err() => "is too large a number".into(),
            (Bound::Included(least), _) => {
                format!("is not a whole number from {} up", grouped(least))
            }
            _ => "is not a whole number".into(),
        };
        Error::usage(format!("{} {fault}", quoted(text)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_says_which_numbers_would_do() {
        assert_eq!(whole(" −3", &(-5..=5)).unwrap(), -3);
        for (outcome, fault) in [
            (whole::<u16>("0", &(1..=1000)), "is not a whole number from 1 to 1,000"),
            (whole("0", &(1..)), "is not a whole number from 1 up"),
            (whole("70000", &(1..)), "is too large a number"),
            (whole("two", &..), "is not a whole number"),
        ] {
            assert!(outcome.unwrap_err().message.ends_with(fault), "{fault}");
        }
    }
}
