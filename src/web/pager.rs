//! The links between the parts of a long list.

use askama::Template;

use super::fields::{Fields, with_query};
use crate::error::Result;
use crate::present::paging::{Part, ROWS_PER_PART};

/// The parameter that says which part is wanted.
pub const PAGE: &str = "page";

/// It shows nothing for a list that is all on one page.
#[derive(Default, Template)]
#[template(path = "pager.html")]
pub struct Pager {
    part: Option<Part>,
    /// The page's other parameters.
    query: Vec<(String, String)>,
}

impl Pager {
    pub fn new(part: Part, query: Vec<(String, String)>) -> Self {
        Self { part: (part.count > 1).then_some(part), query }
    }

    /// Cuts a list down to the part that is asked for. Each item weighs as much as so many `rows`.
    pub fn cut<T>(items: &mut Vec<T>, rows: usize, fields: &Fields) -> Result<Self> {
        let part = Part::of(items.len() * rows, fields.number(PAGE, 1..=1_000_000)?.unwrap_or(1));
        let size = ROWS_PER_PART / rows;
        *items = items.drain(..).skip((part.number - 1) * size).take(size).collect();
        let others = fields.iter().filter(|(name, _)| *name != PAGE);
        Ok(Self::new(part, others.map(|(name, value)| (name.into(), value.into())).collect()))
    }

    fn url(&self, number: usize) -> String {
        let number = number.to_string();
        let others = self.query.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        with_query("", &others.chain([(PAGE, number.as_str())]).collect::<Vec<_>>())
    }
}
