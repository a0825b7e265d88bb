//! Getting public data sets: fixed releases, from their publishers, a mirror or a folder.

mod cache;
mod fetch;
mod pinned;
mod shots;

pub use self::fetch::Progress;
pub use self::shots::Edition;
use crate::error::Result;
use crate::formats::Batch;
use crate::model::keywords;
use crate::notice::Notices;

keywords! {
    DataSet, "download" { WorldCups = "worldcups", Internationals = "internationals", Leagues = "leagues", Shots = "shots" }
}

/// `from` is a mirror or a folder. Of the shots, `tournament` picks one edition.
pub fn fetch(
    what: DataSet,
    from: Option<&str>,
    tournament: Option<&str>,
    progress: Progress,
    notices: &mut Notices,
) -> Result<Vec<Batch>> {
    match what {
        DataSet::WorldCups => pinned::world_cups(from, progress, notices),
        DataSet::Internationals => pinned::internationals(from, progress, notices),
        DataSet::Leagues => pinned::leagues(from, progress, notices),
        DataSet::Shots => shots::shots(&Edition::chosen(tournament)?, from, progress, notices),
    }
}
