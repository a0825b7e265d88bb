//! Which known source each file is. They are read once and written together, since a folder may
//! hold thousands of files.

use foldhash::HashMap;

use crate::error::Result;
use crate::formats::copies::original_name;
use crate::formats::{Batch, Format};
use crate::import::held::Sources;
use crate::model::TournamentId;
use crate::store::Db;
use crate::store::claims::{self, Source};

/// What follows a file's path in the origin of a source that holds its dropped matches.
const RETIRED: &str = " (retired ";

#[derive(Default)]
pub struct Register {
    pub sources: Sources,
    all: HashMap<i64, Source>,
    /// For each path, its source and then the retired ones.
    by_path: HashMap<(Format, String), Vec<i64>>,
    /// Sources in use count up from 1, and retired ones down from -1.
    highest: i64,
    lowest: i64,
    unsaved: Vec<i64>,
    /// Read when it is first needed.
    fed: Option<HashMap<i64, Vec<TournamentId>>>,
}

impl Register {
    pub fn load(db: &mut Db) -> Result<Self> {
        let mut register = Self::default();
        claims::sources(db)?.into_iter().for_each(|source| register.remember(source));
        Ok(register)
    }

    fn remember(&mut self, source: Source) {
        let Source { id, format, ref origin, .. } = source;
        let path =
            origin.rsplit_once(RETIRED).filter(|_| id < 0).map_or(&**origin, |(path, _)| path);
        if !self.all.contains_key(&id) {
            self.sources.formats.insert(id, format);
            self.sources.names.insert(id, original_name(path.as_ref()));
            self.by_path.entry((format, path.into())).or_default().push(id);
        }
        (self.highest, self.lowest) = (self.highest.max(id), self.lowest.min(id));
        self.all.insert(id, source);
    }

    fn add(&mut self, id: i64, batch: &Batch, origin: String) -> i64 {
        let Batch { format, publisher, ref digest, .. } = *batch;
        self.remember(Source {
            id,
            format,
            origin,
            publisher,
            digest: digest.clone(),
            replaced_in: None,
        });
        self.unsaved.push(id);
        id
    }

    /// The source in use at a file's path, and the retired ones.
    fn at_path_of(&self, batch: &Batch) -> (Option<i64>, Vec<i64>) {
        let ids =
            self.by_path.get(&(batch.format, batch.origin.clone())).into_iter().flatten().copied();
        let (in_use, retired): (Vec<i64>, _) = ids.partition(|&id| id > 0);
        (in_use.first().copied(), retired)
    }

    /// Makes this file the current source.
    pub fn open(&mut self, batch: &Batch) {
        let (known, retired) = self.at_path_of(batch);
        self.sources.current =
            self.add(known.unwrap_or(self.highest + 1), batch, batch.origin.clone());
        self.sources.earlier_versions = retired;
    }

    /// The tournament in which a newer version has replaced this very file, if one has.
    pub fn replaced_in(&self, batch: &Batch) -> Option<TournamentId> {
        let source = &self.all[&self.at_path_of(batch).0?];
        source.replaced_in.filter(|_| batch.digest.is_some() && source.digest == batch.digest)
    }

    pub fn mark_replaced(&mut self, source: i64, tournament: TournamentId) {
        self.all.entry(source).and_modify(|source| source.replaced_in = Some(tournament));
        self.unsaved.push(source);
    }

    /// A source that is never read again, to hold what this file has dropped. Its id is negative,
    /// which ranks it below every file in use.
    pub fn retired_copy(&mut self, batch: &Batch) -> i64 {
        let id = self.lowest - 1;
        self.add(id, batch, format!("{}{RETIRED}{})", batch.origin, -id))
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
        let unsaved: Vec<Source> = self.unsaved.drain(..).map(|id| self.all[&id].clone()).collect();
        claims::save_sources(db, &unsaved)
    }
}
