//! Each row of one tournament: as a new match, or as news of a stored one.

use super::writer::Writer;
use crate::app::App;
use crate::error::{Error, Place, Result};
use crate::formats::{Batch, Draft, Format};
use crate::import::held::Held;
use crate::import::{pairing, slots};
use crate::limits::GOALS_PER_TEAM;
use crate::model::{Match, TournamentInfo};
use crate::notice::Importing;
use crate::remedy::Remedy;

pub fn place_matches(
    app: &mut App,
    writer: &mut Writer,
    batch: &Batch,
    info: &TournamentInfo,
    draft: Draft,
    held: Vec<Held>,
) -> Result<()> {
    let pairs = pairing::pair(&draft, &held, &writer.sources);
    let mut held: Vec<Option<Held>> = held.into_iter().map(Some).collect();
    let mut left_out = 0;
    for ((row, mut entry), partner) in (0..).zip(draft.matches).zip(&pairs.partners) {
        refuse_too_many_goals(&entry.game)
            .map_err(|error| error.at(Place::line(&batch.file, entry.line)))?;
        match partner.and_then(|partner| held[partner.index].take()) {
            Some(Held { stored: None, .. }) => left_out += 1,
            Some(mut known) => {
                slots::align(&mut known, Some(&mut entry.game));
                writer.revise(app, info, known, Some((row, entry.game)))?;
            }
            None => {
                if batch.format == Format::GoalsTable {
                    refuse_stray_goal(info, &entry.game, &held)
                        .map_err(|error| error.at(Place::line(&batch.file, entry.line)))?;
                }
                if has_undated_twin(&entry.game, &held) {
                    let place = Place::line(&batch.file, entry.line);
                    app.notices
                        .push(Importing::UndatedTwin { place, game: entry.game.clone().into() });
                }
                writer.add(app, info, row, entry.game)?;
            }
        }
    }
    for known in pairs.withdrawn.iter().filter_map(|&index| held[index].take()) {
        writer.revise(app, info, known, None)?;
    }
    let kept = pairs.kept.iter().filter_map(|&index| held[index].take()?.stored);
    let mut games: Vec<Match> = kept.map(|stored| stored.game).collect();
    writer.retired.extend(games.iter().map(|game| game.id));
    games.append(&mut writer.spared);
    if !games.is_empty() {
        app.notices.push(Importing::KeptDropped {
            tournament: info.slug.clone(),
            file: batch.file.clone(),
            games,
        });
    }
    if left_out > 0 {
        app.notices
            .push(Importing::LeftOutRemoved { tournament: info.slug.clone(), matches: left_out });
    }
    Ok(())
}

/// Listed goals can make a score that no file could state, and so no export either.
fn refuse_too_many_goals(game: &Match) -> Result<()> {
    match game.listed_goals().both().into_iter().any(|&goals| goals > GOALS_PER_TEAM) {
        true => Err(Error::new(format!("a team scores at most {GOALS_PER_TEAM} goals in a match"))
            .hint("check that the file is what you meant")),
        false => Ok(()),
    }
}

/// The stored matches of the same two teams that no row has been paired with so far.
fn meetings<'a>(game: &'a Match, held: &'a [Option<Held>]) -> impl Iterator<Item = &'a Match> {
    let stored = held.iter().flatten().filter_map(|held| held.stored.as_ref());
    stored
        .map(|stored| &stored.game)
        .filter(|other| other.teams.unordered() == game.teams.unordered())
}

/// A goals table starts a match only where its goals cannot be meant for a stored one.
fn refuse_stray_goal(info: &TournamentInfo, game: &Match, held: &[Option<Held>]) -> Result<()> {
    let slug = &info.slug;
    if game.date.is_none() && meetings(game, held).count() > 1 {
        Err(Error::new(format!("{slug} has several matches {}", game.pairing()))
            .hint("add a date column to say which"))
    } else if info.imported && !held.is_empty() {
        Err(Error::new(format!("{slug} has no match {} to add this goal to", game.pairing()))
            .hint(Remedy::AddMatchFirst))
    } else {
        Ok(())
    }
}

fn has_undated_twin(game: &Match, held: &[Option<Held>]) -> bool {
    let is_twin = |other: &Match| other.teams == game.teams && other.score == game.score;
    game.date.is_none() && game.has_both_teams() && meetings(game, held).any(is_twin)
}
