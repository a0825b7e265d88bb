//! Checking, backing up and exporting.

use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::rulebook::Origin;
use super::scope::Covering;
use super::{Access, App, Database, block_on, mood, reshape};
use crate::error::{Error, Result};
use crate::formats::export;
use crate::import::shape::{Oddity, understand};
use crate::model::{EventKind, Match, Tournament, nations};
use crate::rules::Rules;
use crate::store::integrity;

#[derive(Debug, Default, Serialize)]
pub struct Checked {
    pub ok: bool,
    pub tournaments: usize,
    pub matches: usize,
    pub events: usize,
    pub fans: usize,
    pub problems: Vec<String>,
}

pub async fn check(app: &mut App) -> Result<Checked> {
    let mut checked =
        Checked { problems: integrity::problems(&mut app.db).await?, ..Checked::default() };
    let scope = app.scope(&Covering::Everything).await?;
    let mut book = app.rulebook().await?;
    for mut tournament in app.load(&scope, EventKind::ALL).await? {
        let slug = &tournament.info.slug.clone();
        checked.tournaments += 1;
        let faults = match book.official(&tournament.info) {
            Ok(rules) => shape_faults(&mut tournament, &rules),
            Err(error) => vec![error.to_string()],
        };
        checked.problems.extend(faults.iter().map(|fault| format!("{slug}: {fault}")));
        for game in &tournament.matches {
            checked.matches += 1;
            checked.events += game.events.len();
            let unscored = (game.status.counts() && game.score.is_none())
                .then(|| Error::new("it has no score"));
            let fault = game.check_goals_fit().err().or(unscored);
            checked
                .problems
                .extend(fault.map(|fault| format!("match {} of {slug}: {fault}", game.id)));
        }
    }
    let (mismatches, fans) = mood::mismatches(app).await?;
    checked.problems.extend(mismatches.into_iter().map(|(fan, replayed)| {
        format!("{} has happiness {}, but the replay gives {replayed}", fan.name, fan.happiness)
    }));
    Ok(Checked { ok: checked.problems.is_empty(), fans, ..checked })
}

fn shape_faults(tournament: &mut Tournament, rules: &Rules) -> Vec<String> {
    let placings = tournament.shape.placings();
    let is_lost = |game: &&Match| !game.phase.is_unplaced() && !placings.contains_key(&game.id);
    let lost = tournament.matches.iter().filter(is_lost);
    let mut faults: Vec<String> =
        lost.map(|game| format!("match {} is in none of its stages", game.id)).collect();
    let oddities = understand(tournament, rules);
    let contradictions =
        oddities.iter().filter(|oddity| matches!(oddity, Oddity::SlotContradicted { .. }));
    faults.extend(contradictions.map(reshape::describe));
    faults
}

/// Whether the path is the database, or one of the working files that SQLite keeps beside it.
fn is_part_of(database: &Database, path: &Path) -> bool {
    let absent = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    let real = path.canonicalize().ok().or_else(absent);
    real.zip(database.path().canonicalize().ok()).is_some_and(|(real, own)| {
        let suffix =
            real.as_os_str().as_encoded_bytes().strip_prefix(own.as_os_str().as_encoded_bytes());
        matches!(suffix, Some(b"" | b"-wal" | b"-shm" | b"-journal"))
    })
}

/// Copies one consistent state, even while others write. The file appears whole or not at all.
pub fn backup(database: &Database, target: &Path, replace: bool) -> Result<()> {
    let shown = target.display();
    let failed = |cause: std::io::Error| {
        Error::new(format!("cannot write {shown}: {}", cause.kind()))
            .hint("choose a folder that exists and that you may write to")
    };
    if is_part_of(database, target) {
        return Err(
            Error::new(format!("{shown} is the database itself")).hint("give another file name")
        );
    }
    if target.exists() && !replace {
        return Err(Error::new(format!("{shown} already exists"))
            .hint("give another name, or add --replace"));
    }
    block_on(async {
        let db = database.open(Access::Report).await?;
        let target = std::path::absolute(target).map_err(failed)?;
        let partial =
            tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target)).map_err(failed)?;
        integrity::copy_to(db, partial.path()).await?;
        partial.as_file().sync_all().map_err(failed)?;
        partial.persist(&target).map(drop).map_err(|cause| failed(cause.error))
    })
}

/// The tournament as a match file: the named one, or the only one that the user has.
pub async fn export(app: &mut App, name: Option<&str>) -> Result<Value> {
    let covering = name.map_or(Covering::Usual, |name| Covering::Tournament(name.into()));
    let scope = app.scope(&covering).await?;
    if !scope.is_single() {
        return Err(Error::usage("say which tournament to export")
            .hint("add -t SLUG; `tracker tournament list` shows them"));
    }
    let mut tournament = app.load(&scope, EventKind::ALL).await?.swap_remove(0);
    tournament.lots.drain(..nations::historical_lots(&tournament.info.slug).len());
    let book = app.rulebook().await?;
    let rules = match tournament.info.rules.as_ref().map(|name| book.named(name)).transpose()? {
        Some(set) if set.origin == Origin::Stored => Some(set.flattened(&book)?),
        set => set.map(|set| set.label.into()),
    };
    Ok(export::document(&tournament, rules))
}
