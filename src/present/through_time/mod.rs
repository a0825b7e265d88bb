//! A table through time, as it is shown.

mod matchday;
mod season;

pub use self::matchday::Matchday;
pub use self::season::Season;
