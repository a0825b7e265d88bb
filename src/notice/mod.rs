//! What is worth telling beside a result, as data. `present` words it.

mod deeds;
mod findings;
mod gaps;
mod kinds;
mod planning;

pub(crate) use self::deeds::deed;
pub use self::deeds::{Deed, Fact, Logging, Outcome, Wording};
pub use self::findings::{Fault, Oddity};
pub use self::gaps::{Gap, Gaps, Missing, Unit};
pub use self::kinds::{
    FanNotice, Importing, Naming, Notice, Omission, Organising, Reading, Recording,
};
pub use self::planning::{Breach, Clash, Limit, Planning, RankingDoubt, Wish};

#[derive(Debug, Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn push(&mut self, notice: impl Into<Notice>) {
        self.0.push(notice.into());
    }

    /// For what the others only comment on.
    pub fn push_first(&mut self, notice: impl Into<Notice>) {
        self.0.insert(0, notice.into());
    }

    /// One for each rule and fact.
    pub fn push_gaps(&mut self, gaps: &Gaps) {
        for (gap, tournaments) in gaps.totals() {
            self.push(Omission::Facts { gap, tournaments });
        }
    }

    pub fn forget_created_teams(&mut self) {
        self.0.retain(|notice| !matches!(notice, Notice::Naming(Naming::CreatedTeam { .. })));
    }

    pub fn forget_moved_teams(&mut self) {
        self.0.retain(|notice| !matches!(notice, Notice::Naming(Naming::TeamsMoved { .. })));
    }

    pub fn forget_seed(&mut self) {
        self.0.retain(|notice| !matches!(notice, Notice::Planning(Planning::Shuffled { .. })));
    }

    pub fn forget_fans(&mut self) {
        self.0.retain(|notice| !matches!(notice, Notice::FanNotice(_)));
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Notice> {
        self.0.iter()
    }

    pub fn take(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.0)
    }
}
