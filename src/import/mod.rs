//! Making sense of what sources and users wrote.

pub mod placeholders;
pub mod shape;
