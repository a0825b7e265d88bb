//! The rule sets that ship in the binary, all in the ordinary rule-file format.

/// The name that stands for each tournament's own rules.
pub const OFFICIAL: &str = "official";
pub const STANDARD: &str = "standard";

pub struct Builtin {
    pub name: &'static str,
    pub text: &'static str,
    /// Complete by itself, where an example only changes a tournament's official rules.
    pub self_contained: bool,
}

macro_rules! embedded {
    ($folder:literal, $self_contained:literal, $($name:literal),+ $(,)?) => {
        &[$(Builtin {
            name: $name,
            text: include_str!(concat!("../../fixtures/", $folder, "/", $name, ".json")),
            self_contained: $self_contained,
        }),+]
    };
}

const ERAS: &[Builtin] = embedded!(
    "history",
    true,
    "fifa-1930",
    "fifa-1954",
    "fifa-1958",
    "fifa-1962",
    "fifa-1970",
    "fifa-1974",
    "fifa-1994",
    "fifa-2018",
    "fifa-2026",
    "standard"
);

const EXAMPLES: &[Builtin] = embedded!(
    "rules",
    false,
    "two-points",
    "three-points",
    "long-range-double",
    "close-range-double",
    "outside-box-double",
    "second-half-outside-box-double",
    "late-outside-box-double",
    "keeper-goal-double",
    "three-goals-bonus",
    "open-play-bonus",
    "outside-box-bonus",
    "late-goal-bonus",
    "quick-double-goal",
    "penalty-save-bonus",
    "late-save-bonus",
    "two-saves-goal",
    "bookings-deduction",
    "revisionist",
    "youth-cup",
    "head-to-head-first",
    "golden-goal",
    "no-extra-time",
    "no-added-time",
    "no-penalties",
    "away-goals",
    "no-away-goals",
    "first-half-only",
    "eighty-minutes",
    "no-goalless-points",
    "away-win-bonus",
    "comeback-bonus"
);

pub fn all() -> impl Iterator<Item = &'static Builtin> {
    EXAMPLES.iter().chain(ERAS)
}

pub fn named(name: &str) -> Option<&'static Builtin> {
    all().find(|builtin| builtin.name.eq_ignore_ascii_case(name))
}
