//! Finding a competition by name or file, and giving a tournament the facts of its edition.

use std::path::Path;
use std::sync::Arc;

use super::rules::rulebook::looks_like_file;
use super::{App, Caller};
use crate::error::{Error, Result};
use crate::formats::file;
use crate::limits::RULE_FILE_BYTES;
use crate::model::competition::{Competition, catalogue};
use crate::model::{Deduction, Edition, Name, Season, Tournament, TournamentInfo};
use crate::notice::Importing;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::store::Selection;
use crate::store::tournaments::{self, Which};

/// What `--as` takes to say that a tournament is of no known competition.
pub const NONE: &str = "none";

impl App {
    /// The user's own, which their tournaments carry with them, and then the built-in ones.
    pub fn competitions(&mut self) -> Result<Vec<Arc<Competition>>> {
        let mut all = tournaments::list(&mut self.db, Which::WithOwnCompetition)?;
        all.retain(|info| self.can_see(info.id));
        // The latest tournament has the latest version of a file.
        all.order_by_key(|info| std::cmp::Reverse(info.id));
        let own = all.into_iter().filter_map(|info| Some(info.edition?.competition));
        let mut seen = foldhash::HashSet::default();
        let all = own.chain(catalogue::all().iter().cloned());
        Ok(all.filter(|competition| seen.insert(competition.name.clone())).collect())
    }

    pub(super) fn competition_named(&mut self, name: &str) -> Result<Option<Arc<Competition>>> {
        let all = self.competitions()?;
        let exact = all.iter().find(|competition| competition.name.as_str() == name);
        Ok(exact.or_else(|| all.iter().find(|competition| competition.is_called(name))).cloned())
    }

    /// In a terminal, `name` may be a file.
    pub(super) fn find_competition(&mut self, name: &str) -> Result<Arc<Competition>> {
        let has_file = self.caller == Caller::Terminal && Path::new(name).is_file();
        let known = self.competition_named(name)?.or_else(|| catalogue::named(name).cloned());
        match known {
            Some(competition) if !has_file || !name.ends_with(".json") => Ok(competition),
            _ if self.caller == Caller::Terminal && looks_like_file(name) => {
                let text = file::text(Path::new(name), RULE_FILE_BYTES, None, &mut self.notices)?;
                let competition = Competition::read_own(name, &text)?;
                self.check_rules_of(&competition, name)?;
                Ok(competition.into())
            }
            _ => catalogue::find(name).cloned(),
        }
    }

    pub(super) fn check_rules_of(&mut self, competition: &Competition, file: &str) -> Result<()> {
        let book = self.rulebook()?;
        for rules in competition.rule_sets() {
            book.of_era(rules).map_err(|error| error.about(file))?;
        }
        Ok(())
    }

    /// Every stored edition, oldest first.
    pub fn editions_of(&mut self, competition: &Competition) -> Result<Vec<TournamentInfo>> {
        let mut all =
            tournaments::list(&mut self.db, Which::EditionsOf(competition.name.as_str()))?;
        if let Some(stem) = &competition.own_stem {
            let by_slug = tournaments::list(&mut self.db, Which::Competition(stem.as_str()))?;
            all.extend(by_slug.into_iter().filter(|info| info.edition == info.slug.reserved_for()));
        }
        all.retain(|info| self.can_see(info.id));
        all.order_by_cached_key(|info| info.edition.as_ref().map(|edition| edition.season.clone()));
        Ok(all)
    }

    /// Makes a stored tournament an edition of a competition, or with [`NONE`] of none. It takes the
    /// edition's name, unless `keeps_name`.
    pub(super) fn set_competition(
        &mut self,
        info: &mut TournamentInfo,
        name: &str,
        keeps_name: bool,
    ) -> Result<()> {
        let tournament = self.load_one(info.clone(), &[])?;
        let teams = tournament.teams();
        let edition = match name.eq_ignore_ascii_case(NONE) {
            true => info.slug.reserved_for(),
            false => {
                let first_day = tournament.matches.iter().filter_map(|game| game.date).min();
                let named = Season::of_slug(&info.slug).or_else(|| Season::in_text(&info.name));
                let found = Edition::find(self.find_competition(name)?, named, first_day);
                Some(found.ok_or_else(|| no_season(info.slug.as_str()))?)
            }
        };
        self.drop_known_deductions(&tournament, |_| true)?;
        let had_its_name = info.edition.as_ref().is_some_and(|old| old.name() == info.name);
        match &edition {
            Some(edition) if info.imported && !keeps_name => info.name = edition.name(),
            None if had_its_name => info.name = Name::known(info.slug.as_str()),
            _ => {}
        }
        info.edition = edition;
        self.add_known_deductions(info, &teams)
    }

    /// Takes out the deductions that a tournament has from the catalogue, for the teams that
    /// `is_meant`, and returns them.
    pub(super) fn drop_known_deductions(
        &mut self,
        tournament: &Tournament,
        is_meant: impl Fn(&Name) -> bool,
    ) -> Result<Vec<Deduction>> {
        let known = self.known_deductions(&tournament.info, &tournament.teams());
        let goes = |old: &Deduction| {
            is_meant(&old.team)
                && known
                    .iter()
                    .any(|known| (&known.team, &known.reason) == (&old.team, &old.reason))
        };
        let (gone, kept): (Vec<_>, Vec<_>) = tournament.deductions.iter().cloned().partition(goes);
        if !gone.is_empty() {
            tournaments::replace_deductions(&mut self.db, &self.teams, tournament.info.id, &kept)?;
        }
        Ok(gone)
    }

    fn known_deductions(&self, info: &TournamentInfo, teams: &[Name]) -> Vec<Deduction> {
        let known = info.facts().deductions.iter().filter_map(|known| {
            Some(Deduction {
                team: self.known_as(info, teams, &known.team)?,
                points: known.points,
                reason: known.reason.clone(),
                stage: None,
                stage_id: None,
                date: known.date,
            })
        });
        known.collect()
    }

    /// Stores the deductions of a tournament's edition. A team that has one of the user's or of a
    /// file's is left alone, since that is surely the same deduction in other words.
    pub(super) fn add_known_deductions(
        &mut self,
        info: &TournamentInfo,
        teams: &[Name],
    ) -> Result<()> {
        if info.facts().deductions.is_empty() {
            return Ok(());
        }
        for known in &info.facts().deductions {
            if self.known_as(info, teams, &known.team).is_none()
                && !info.partial
                && !teams.is_empty()
            {
                let (tournament, team) = (info.slug.clone(), known.team.usual().clone());
                self.notices.push(Importing::DeductedTeamNotFound {
                    tournament,
                    team,
                    points: known.points,
                });
            }
        }
        let stored = tournaments::deductions(&mut self.db, &self.teams, &Selection::one(info.id))?;
        let mut deductions = self.known_deductions(info, teams);
        deductions.retain(|new| stored.iter().all(|(_, old)| old.team != new.team));
        for deduction in &deductions {
            tournaments::deduct(&mut self.db, &self.teams, info.id, deduction)?;
        }
        Ok(())
    }
}

pub(super) fn no_season(what: &str) -> Error {
    Error::new(format!("nothing tells which season {what} is"))
        .hint(Remedy::from("give its matches dates, or put the season in its name, as in 2006-07"))
}
