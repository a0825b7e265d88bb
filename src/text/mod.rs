//! Text helpers that every layer shares: reading JSON with places, spelling, and plain English.

pub mod digest;
pub mod json;
pub mod lookalikes;
pub mod number;
pub mod outline;
pub mod prose;
pub mod spelling;
