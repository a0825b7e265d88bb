//! Refusing what would not fit under a cap on the process's memory, as `ulimit -v` sets one.
//! Running out of memory would end the process with no message.

use std::sync::LazyLock;

use crate::error::{Error, Result};

/// What the program, its threads, SQLite's cache and the allocator's slack take.
const BASE_BYTES: u64 = 250_000_000;
/// The weight of a row or a match allows for so much text.
const USUAL_TEXT_BYTES: usize = 64;

/// The most address space that this process may have, if there is a most.
static CAP: LazyLock<Option<u64>> = LazyLock::new(cap);

#[cfg(target_os = "linux")]
fn cap() -> Option<u64> {
    rlimit::Resource::AS.get_soft().ok().filter(|&bytes| bytes != rlimit::INFINITY)
}

/// Other systems have no such cap, or do not enforce it.
#[cfg(not(target_os = "linux"))]
fn cap() -> Option<u64> {
    None
}

/// What an import holds in memory at once.
#[derive(Clone, Copy, Default)]
pub struct Load {
    /// Bytes, which may have to be copied to decode them.
    pub text: usize,
    /// The bytes of the names and notes in matches, which are stored and then read back.
    pub match_text: usize,
    /// Rows that are being read, and are not yet known to be matches.
    pub lines: usize,
    pub matches: usize,
    /// Matches with a stage, which may each be a tie, or with a claim that is kept beside them.
    pub heavy_matches: usize,
    pub events: usize,
    pub teams: usize,
    /// Fans, or the players of a squad list.
    pub people: usize,
    /// What the tournament has already, which is held with what each source said of it.
    pub stored_matches: usize,
    pub stored_events: usize,
}

impl Load {
    /// Each weight is about twice the measured peak. Lists grow by doubling, and a long one needs
    /// its address space in one piece.
    fn bytes(self) -> u64 {
        let usual_text = (self.lines + self.matches) * USUAL_TEXT_BYTES;
        let weighed = [
            (self.text.saturating_sub(usual_text), 3),
            (self.match_text.saturating_sub(usual_text), 7),
            (self.lines, 2_000),
            (self.matches, 2_000),
            (self.heavy_matches, 900),
            (self.events, 1_000),
            (self.teams, 1_300),
            (self.people, 800),
            (self.stored_matches, 3_200),
            (self.stored_events, 600),
        ];
        weighed.into_iter().map(|(count, bytes)| count as u64 * bytes).sum()
    }

    pub fn check(self, file: &str) -> Result<()> {
        Budget::default().spend(file, || self)
    }
}

/// The memory that the loads of one import take together.
#[derive(Default)]
pub struct Budget {
    spent: u64,
}

impl Budget {
    /// The load is counted only if there is a cap.
    pub fn spend(&mut self, file: &str, load: impl FnOnce() -> Load) -> Result<()> {
        let Some(cap) = *CAP else { return Ok(()) };
        self.spent += load().bytes();
        // Under a tiny cap, a small file is still worth a try.
        if self.spent <= cap.saturating_sub(BASE_BYTES).max(cap / 4) {
            return Ok(());
        }
        // Reading stops here, so how much more it would take is not known.
        let gigabytes = cap as f64 / 1e9;
        Err(Error::new(format!(
            "importing this takes more than the {gigabytes:.2} GB of memory that this process may have"
        ))
        .in_file(file)
        .hint("raise the limit, which `ulimit -v` shows, or split the file into smaller tournaments"))
    }
}
