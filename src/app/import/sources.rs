//! Which known source each file is. They are read once and written together, since a folder may
//! hold thousands of files.

use std::ffi::OsString;
use std::path::Path;

use foldhash::HashMap;

use crate::error::Result;
use crate::formats::{Batch, Format};
use crate::import::held::Sources;
use crate::model::TournamentId;
use crate::store::Db;
use crate::store::claims::{self, Source};

#[derive(Default)]
pub struct Register {
    pub sources: Sources,
    by_origin: HashMap<(Format, String), i64>,
    /// Those of earlier imports, by file name, the oldest last.
    by_name: HashMap<(Format, Option<OsString>), Vec<Source>>,
    /// Sources in use count up from 1, and retired ones down from -1.
    highest: i64,
    lowest: i64,
    unsaved: Vec<Source>,
    /// Read when it is first needed.
    fed: Option<HashMap<i64, Vec<TournamentId>>>,
}

fn name_of(format: Format, origin: &str) -> (Format, Option<OsString>) {
    (format, Path::new(origin).file_name().map(Into::into))
}

impl Register {
    pub fn load(db: &mut Db) -> Result<Self> {
        let mut register = Self::default();
        for source in claims::sources(db)?.into_iter().rev() {
            register.remember(&source);
            let namesakes = register.by_name.entry(name_of(source.format, &source.origin));
            namesakes.or_default().push(source);
        }
        Ok(register)
    }

    fn remember(&mut self, Source { id, format, origin, .. }: &Source) {
        self.sources.formats.insert(*id, *format);
        self.by_origin.insert((*format, origin.clone()), *id);
        (self.highest, self.lowest) = (self.highest.max(*id), self.lowest.min(*id));
    }

    fn add(&mut self, id: i64, batch: &Batch, origin: String) -> i64 {
        let source = Source { id, format: batch.format, origin, publisher: batch.publisher };
        self.remember(&source);
        self.unsaved.push(source);
        id
    }

    /// Makes this file the current source. A new path is a known source that has moved, if a file
    /// of its name is gone.
    pub fn open(&mut self, batch @ Batch { format, origin, .. }: &Batch) {
        let known = self.by_origin.get(&(*format, origin.clone())).copied();
        let moved = known.is_none().then(|| self.gone_namesake(*format, origin)).flatten();
        let id = self.add(known.or(moved).unwrap_or(self.highest + 1), batch, origin.clone());
        (self.sources.current, self.sources.has_moved) = (id, moved.is_some());
    }

    fn gone_namesake(&mut self, format: Format, origin: &str) -> Option<i64> {
        let namesakes = self.by_name.get_mut(&name_of(format, origin))?;
        let gone = std::iter::from_fn(|| namesakes.pop())
            .find(|source| !Path::new(&source.origin).exists())?;
        self.by_origin.remove(&(format, gone.origin));
        Some(gone.id)
    }

    /// A source that is never read again, to hold what this file has dropped. Its id is negative,
    /// which ranks it below every file in use.
    pub fn retired_copy(&mut self, batch: &Batch) -> i64 {
        let id = self.lowest - 1;
        self.add(id, batch, format!("{} (retired {})", batch.origin, -id))
    }

    /// The tournaments that had matches from the current source before this import.
    pub fn fed_by_current(&mut self, db: &mut Db) -> Result<&[TournamentId]> {
        let fed = match self.fed.take() {
            Some(fed) => fed,
            None => claims::tournaments_by_source(db)?,
        };
        Ok(self.fed.insert(fed).get(&self.sources.current).map_or(&[], Vec::as_slice))
    }

    pub fn flush(&mut self, db: &mut Db) -> Result<()> {
        claims::save_sources(db, &std::mem::take(&mut self.unsaved))
    }
}
