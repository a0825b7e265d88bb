//! Built-in, stored and filed rule sets.

pub mod rule_sets;
pub mod rulebook;
