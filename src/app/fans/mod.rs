//! The stored fans, and their happiness.

pub mod history;
pub mod members;
pub mod mood;
