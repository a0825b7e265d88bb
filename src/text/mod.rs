//! Text helpers that every layer shares: reading JSON with places, spelling, and plain English.

pub mod json;
pub mod prose;
pub mod spelling;
