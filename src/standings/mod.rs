//! From a tournament's shape, its results and some rules to its tables, ties and titles.
//!
//! [`Plan`] numbers the teams, once for a tournament. [`Results`] scores each match, once for a
//! rule set. [`resolve()`] then works on those numbers alone, so it is cheap to run again on other
//! results. [`Standing`] puts the names back, and explains if it is asked to. [`replay`] goes on
//! from there, to who meets whom: in the record, under other rules, or by chance.

mod compare;
mod fair_play;
mod fate;
mod form;
mod idle;
mod knockout;
mod margins;
mod places;
mod plan;
mod qualifiers;
mod ranking;
pub mod replay;
mod resolve;
mod results;
mod row;
mod slots;
mod standing;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod tiebreak;
mod timeline;

pub use compare::{BandChange, Comparison, TableChange, compare, judge_titles};
pub use fair_play::offences;
pub use fate::{Chance, Fate, LastDay, Outlook, Prospect, StageOutlook};
pub use form::{Form, Part};
pub use idle::UnusedRule;
pub use knockout::{Decider, winner_as_played};
pub use plan::{Plan, Team};
pub use resolve::{Resolution, resolve};
pub use results::{Results, Settings};
pub use row::Row;
pub use standing::{Standing, TieResult, TitleResult};
pub use table::{Detail, StageTables, Table};
pub use tally::Tally;
pub use tiebreak::Measure;
pub use timeline::{Round, Session, Step};
