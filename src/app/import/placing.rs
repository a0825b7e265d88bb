//! Each row of one tournament: as a new match, or as news of a stored one.

use super::advancer::TrialTournament;
use super::held::load_held;
use super::spellings::{self, Entrants};
use super::writer::Writer;
use super::{facts, header};
use crate::app::App;
use crate::app::reshape::Touch;
use crate::error::{Error, Place, Result};
use crate::formats::{Batch, Draft, Entry, Format, goals_table};
use crate::import::held::KnownMatch;
use crate::import::pairing::{self, Holdings, Pairs};
use crate::import::slots;
use crate::limits::GOALS_PER_TEAM;
use crate::memory::Load;
use crate::model::shape::{Fixture, Stage};
use crate::model::{Match, MatchId, TournamentInfo};
use crate::notice::Importing;
use crate::remedy::Remedy;

/// A tournament that files are going into.
pub struct Destination {
    info: TournamentInfo,
    is_untouched: bool,
    held: Holdings,
    entrants: Entrants,
    /// What the last file made of held matches, which only a further file needs back among them.
    revised: Vec<(usize, KnownMatch)>,
    /// How many of the writer's new matches are not of the last file.
    added_before: usize,
    /// Loaded if the tournament has slots to fill.
    advancer: Option<TrialTournament>,
}

impl Destination {
    pub fn open(app: &mut App, info: TournamentInfo, is_new: bool, format: Format) -> Result<Self> {
        let held = if is_new { vec![] } else { load_held(app, &info)? };
        let mut entrants = Entrants::for_files_of(format);
        held.iter().filter_map(KnownMatch::game).for_each(|game| entrants.add(game));
        let held = held.into_iter().collect();
        Ok(Self {
            info,
            is_untouched: is_new,
            held,
            entrants,
            revised: vec![],
            added_before: 0,
            advancer: None,
        })
    }

    /// Takes in what the last file did, as if the tournament had been written and read again.
    pub fn catch_up(&mut self, writer: &Writer) {
        for (index, held) in self.revised.drain(..) {
            held.game().into_iter().for_each(|game| self.entrants.add(game));
            self.held.put_back(index, held);
        }
        for held in writer.added_since(self.added_before) {
            held.game().into_iter().for_each(|game| self.entrants.add(game));
            self.held.push(held);
        }
    }

    pub fn receive(
        &mut self,
        app: &mut App,
        writer: &mut Writer,
        batch: &Batch,
        mut draft: Draft,
    ) -> Result<()> {
        let info = &self.info;
        for Entry { line, game, .. } in &mut draft.matches {
            game.set_halves(info.halves())
                .map_err(|error| error.at(Place::line(&batch.file, *line)))?;
        }
        writer.budget.spend(&batch.file, || load_of_teams(&draft))?;
        let rows = slots::recognise(&mut draft, self.held.all());
        if rows > 0 {
            app.notices.push(Importing::Byes { file: batch.file.clone(), rows });
        }
        let has_stages = draft.matches.iter().any(|entry| !entry.game.phase.is_unplaced());
        if !self.is_untouched || has_stages {
            app.touch(info.id);
        }
        if draft.header.may_hold_former_draw {
            app.touch_as(info.id, Touch::Upgraded);
        }
        spellings::use_stored_teams(app, batch, info, &mut self.entrants, &mut draft)?;
        facts::add_awards(app, info, batch.format, &mut draft);
        facts::add_decisions(app, info, &mut draft);
        facts::add_deductions(app, info, batch.format, &draft, &self.held)?;
        if batch.format == Format::GoalsTable {
            goals_table::gather(&mut draft, &batch.file)?;
        }
        writer.budget.spend(&batch.file, || load_of_matches(&draft))?;
        // A declared stage knows its matches by their rows, and has a place for each of them.
        let rows = if draft.shape.is_declared() {
            0
        } else {
            pairing::drop_rearranged(&mut draft.matches)
        };
        if rows > 0 {
            app.notices.push(Importing::PostponedAndPlayed { file: batch.file.clone(), rows });
        }
        writer.add_squads(app, info, &draft.squads)?;
        header::add_withdrawals(app, info.id, &draft.withdrawals)?;
        let (deductions, lots) =
            (std::mem::take(&mut draft.deductions), std::mem::take(&mut draft.lots));
        (self.is_untouched, self.added_before) = (false, writer.added_so_far());
        let mut shape = std::mem::take(&mut draft.shape);
        let ids = self.place_matches(app, writer, batch, draft)?;
        for fixtures in shape.stages.iter_mut().flat_map(Stage::fixture_lists) {
            let stored =
                |fixture: Fixture| Some(Fixture { game: ids[fixture.game.0 as usize]?, ..fixture });
            *fixtures = fixtures.drain(..).filter_map(stored).collect();
        }
        writer.shapes.extend((!shape.stages.is_empty()).then_some((self.info.id, shape)));
        header::add_deductions_and_lots(app, self.info.id, deductions, lots)
    }

    /// Returns the stored match of each row, if it has one.
    fn place_matches(
        &mut self,
        app: &mut App,
        writer: &mut Writer,
        batch: &Batch,
        draft: Draft,
    ) -> Result<Vec<Option<MatchId>>> {
        let pairs = self.pair(app, writer, &draft)?;
        if let Some(predecessor) = pairs.predecessor {
            writer.register.mark_replaced(predecessor, self.info.id);
        }
        let doubles: Vec<_> = pairs
            .doubles
            .iter()
            .map(|double| {
                (
                    draft.matches[double.row].game.clone(),
                    self.held.all()[double.index].game().cloned(),
                    double,
                )
            })
            .collect();

        let is_users_file = !batch.format.is_data_set() && !draft.header.own;
        let repeats = if is_users_file { pairing::repeated_rows(&draft.matches) } else { vec![] };
        let repeats: Vec<_> = (repeats.into_iter())
            .filter(|&(row, _)| pairs.partners[row].is_none())
            .map(|(row, earlier)| (row, earlier, draft.matches[row].game.clone()))
            .collect();

        writer.expect_new(pairs.partners.iter().filter(|partner| partner.is_none()).count());
        let mut ids = Vec::with_capacity(draft.matches.len());
        for ((row, mut entry), &partner) in (0..).zip(draft.matches).zip(&pairs.partners) {
            let place = || Place::line(&batch.file, entry.line);
            refuse_too_many_goals(&entry.game).map_err(|error| error.at(place()))?;
            ids.push(match partner {
                Some(index) if self.held.all()[index].stored.is_none() => None,
                Some(index) => {
                    let mut known = self.take_as_own(writer, index, pairs.predecessor);
                    slots::align(&mut known, Some(&mut entry.game));
                    let now = writer.revise(app, &self.info, known, Some((row, entry.game)))?;
                    let id = now.game().map(|game| game.id);
                    self.revised.push((index, now));
                    id
                }
                None => {
                    if batch.format == Format::GoalsTable {
                        refuse_stray_goal(&self.info, &entry.game, &self.held)
                            .map_err(|error| error.at(place()))?;
                    }
                    Some(writer.add(app, &self.info, row, entry.game)?)
                }
            });
        }
        for (new, old, double) in doubles {
            if let Some((id, old)) = ids[double.row].zip(old) {
                writer.summary.note_double(
                    &self.info.slug,
                    &Match { id, ..new },
                    &old,
                    double.is_outdated,
                );
            }
        }
        for (row, earlier, game) in repeats {
            if let [Some(new), Some(old)] =
                [row, earlier].map(|row| ids[row].map(|id| Match { id, ..game.clone() }))
            {
                writer.summary.note_double(&self.info.slug, &new, &old, false);
            }
        }
        let matches = ids.iter().filter(|id| id.is_none()).count();
        if matches > 0 {
            app.notices
                .push(Importing::LeftOutRemoved { tournament: self.info.slug.clone(), matches });
        }
        self.withdraw_or_keep_dropped(app, writer, batch, &pairs)?;
        Ok(ids)
    }

    fn pair(&mut self, app: &mut App, writer: &Writer, draft: &Draft) -> Result<Pairs> {
        if self.held.has_empty_slots() && self.advancer.is_none() {
            self.advancer = Some(TrialTournament::load(app, &self.info)?);
        }
        let mut advance = |results: &[(&Match, &Match)]| {
            self.advancer.as_mut().map(|advancer| advancer.advance(results)).unwrap_or_default()
        };
        Ok(pairing::pair(draft, &mut self.held, &writer.register.sources, &mut advance))
    }

    /// Takes out a held match, with what another source said of it as the current source's word.
    fn take_as_own(
        &mut self,
        writer: &mut Writer,
        index: usize,
        others: impl IntoIterator<Item = i64>,
    ) -> KnownMatch {
        let current = writer.register.sources.current;
        others
            .into_iter()
            .fold(self.held.take(index), |held, other| writer.hand_over(held, other, current))
    }

    /// Withdraws or keeps each match that the file no longer has.
    fn withdraw_or_keep_dropped(
        &mut self,
        app: &mut App,
        writer: &mut Writer,
        batch: &Batch,
        pairs: &Pairs,
    ) -> Result<()> {
        let mut games = Vec::new();
        if !pairs.kept.is_empty() {
            let (current, retired) =
                (writer.register.sources.current, writer.register.retired_copy(batch));
            for &index in &pairs.kept {
                let own = self.take_as_own(writer, index, pairs.predecessor);
                let kept = writer.hand_over(own, current, retired);
                games.extend(kept.game().cloned());
                self.revised.push((index, kept));
            }
        }
        let mut versions = writer.register.sources.earlier_versions.clone();
        versions.extend(pairs.predecessor);
        for &index in &pairs.withdrawn {
            let own = self.take_as_own(writer, index, versions.iter().copied());
            let now = writer.withdraw(app, &self.info, own)?;
            // The user has changed it, so it stays as the user's own.
            games.extend(
                now.game()
                    .filter(|game| now.claims.is_empty() && (game.has_begun() || !now.typed))
                    .cloned(),
            );
            self.revised.push((index, now));
        }
        if !games.is_empty() {
            writer.summary.kept += games.len();
            let (tournament, file) = (self.info.slug.clone(), batch.file.clone());
            app.notices.push(Importing::KeptDropped { tournament, file, games });
        }
        Ok(())
    }
}

fn load_of_teams(draft: &Draft) -> Load {
    let teams = draft.teams();
    Load { teams: teams.len(), text: teams.iter().map(|team| team.len()).sum(), ..Load::default() }
}

fn load_of_matches(draft: &Draft) -> Load {
    let games = || draft.matches.iter().map(|entry| &entry.game);
    let is_heavy = |game: &&Match| {
        game.phase.stage.is_some() || game.score.is_none() && !game.events.is_empty()
    };
    Load {
        matches: draft.matches.len(),
        heavy_matches: games().filter(is_heavy).count(),
        events: games().map(|game| game.events.len()).sum(),
        match_text: games().map(Match::text_bytes).sum(),
        ..Load::default()
    }
}

/// Listed goals can make a score that no file could state, and so no export either.
fn refuse_too_many_goals(game: &Match) -> Result<()> {
    match game.listed_goals().both().into_iter().any(|&goals| goals > GOALS_PER_TEAM) {
        true => Err(Error::new(format!("a team scores at most {GOALS_PER_TEAM} goals in a match"))
            .hint("check that the file is what you meant")),
        false => Ok(()),
    }
}

/// A goals table starts a match only where its goals cannot be meant for a stored one.
fn refuse_stray_goal(info: &TournamentInfo, game: &Match, held: &Holdings) -> Result<()> {
    let slug = &info.slug;
    if game.date.is_none() && held.meetings(game).filter_map(KnownMatch::game).nth(1).is_some() {
        Err(Error::new(format!("{slug} has several matches {}", game.pairing()))
            .hint("add a date column to say which"))
    } else if info.imported && !held.all().is_empty() {
        Err(Error::new(format!("{slug} has no match {} to add this goal to", game.pairing()))
            .hint(Remedy::AddMatchFirst))
    } else {
        Ok(())
    }
}
