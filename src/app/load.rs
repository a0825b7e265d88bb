//! Loading whole tournaments, to compute on without the database.

use foldhash::HashMap;

use super::App;
use super::scope::Scope;
use crate::error::Result;
use crate::model::competition::TeamNames;
use crate::model::shape::Stage;
use crate::model::{EventKind, Ground, Name, Sides, Tournament, TournamentInfo};
use crate::rules::FactsNeeded;
use crate::standings::{Plan, Settings, Standing};
use crate::store::events::{self, Depth};
use crate::store::{Selection, matches, shapes, tournaments, withdrawals};

impl App {
    /// The tournaments with their shapes, all their matches, and the events of the given kinds.
    pub(super) fn load(&mut self, scope: &Scope, kinds: &[EventKind]) -> Result<Vec<Tournament>> {
        self.load_to(scope, Depth::Whole, kinds, Depth::Whole)
    }

    /// The same for working out tables. Over many tournaments, players' names are read only if they are needed.
    pub(super) fn load_for_tables(
        &mut self,
        scope: &Scope,
        needed: &FactsNeeded,
    ) -> Result<Vec<Tournament>> {
        let has_names = needed.player_names || scope.is_single();
        let of_events = if has_names { Depth::Whole } else { Depth::Facts };
        let mut all = self.load_to(scope, Depth::Facts, &needed.events, of_events)?;
        all.iter_mut().for_each(prepare_for_rules);
        Ok(all)
    }

    /// The tournaments of a scope that have such a stage.
    pub(super) fn those_with(&mut self, scope: &Scope, fits: fn(&Stage) -> bool) -> Result<Scope> {
        let shapes = shapes::load(&mut self.db, &self.teams, &scope.selection)?;
        let has_one = |info: &&TournamentInfo| {
            let mut stages = shapes.get(&info.id).into_iter().flat_map(|shape| &shape.stages);
            stages.any(fits)
        };
        Ok(Scope::listed(scope.tournaments.iter().filter(has_one).cloned().collect(), ""))
    }

    /// One tournament, whole, for playing out under some rules.
    pub(super) fn load_to_replay(&mut self, info: TournamentInfo) -> Result<Tournament> {
        let mut tournament = self.load_one(info, EventKind::ALL)?;
        prepare_for_rules(&mut tournament);
        Ok(tournament)
    }

    pub(super) fn load_to(
        &mut self,
        scope: &Scope,
        of_matches: Depth,
        kinds: &[EventKind],
        of_events: Depth,
    ) -> Result<Vec<Tournament>> {
        let Self { db, teams, .. } = self;
        let mut shapes = shapes::load(db, teams, &scope.selection)?;
        let empty = |info: &TournamentInfo| Tournament {
            shape: shapes.remove(&info.id).unwrap_or_default(),
            unread: EventKind::ALL.iter().copied().filter(|kind| !kinds.contains(kind)).collect(),
            info: info.clone(),
            ..Tournament::default()
        };
        let mut loaded: Vec<Tournament> = scope.tournaments.iter().map(empty).collect();
        let mut by_id: HashMap<_, _> = loaded.iter_mut().map(|t| (t.info.id, t)).collect();
        let all = matches::Which::In(&scope.selection);
        matches::each_tournament(db, teams, all, of_matches, &mut |stored| {
            if let Some(tournament) = stored.first().and_then(|one| by_id.get_mut(&one.tournament))
            {
                tournament.matches = stored.into_iter().map(|one| one.game).collect();
            }
        })?;
        for (id, deduction) in tournaments::deductions(db, teams, &scope.selection)? {
            by_id.entry(id).and_modify(|t| t.deductions.push(deduction));
        }
        for (id, order) in tournaments::lots(db, teams, &scope.selection)? {
            by_id.entry(id).and_modify(|t| t.lots.push(order));
        }
        for (id, withdrawal) in withdrawals::list(db, teams, &scope.selection)? {
            by_id.entry(id).and_modify(|t| t.withdrawals.push(withdrawal));
        }
        let games = loaded.iter_mut().flat_map(|tournament| &mut tournament.matches);
        events::attach(db, all, kinds, of_events, games)?;
        for tournament in &mut loaded {
            tournament.set_friendlies_apart();
            if tournament.info.facts().has_rulings() {
                let playing = tournament.teams();
                let find = |team: &TeamNames| self.known_as(&tournament.info, &playing, team);
                tournament.rulings = tournament.info.facts().rulings(find);
            }
        }
        Ok(loaded)
    }

    /// Which of a tournament's teams the catalogue means.
    pub(super) fn known_as(
        &self,
        info: &TournamentInfo,
        playing: &[Name],
        team: &TeamNames,
    ) -> Option<Name> {
        let playing: Vec<&Name> = playing.iter().collect();
        team.stored(&playing, &|name| self.teams.current_name(info.team_set, name))
    }

    /// Resolves a tournament for `look`. Nearly every table is settled before fair play, so its
    /// cards are read only if one comes to that.
    pub(super) fn with_standing<T>(
        &mut self,
        tournament: &mut Tournament,
        settings: Settings<'_>,
        look: impl FnOnce(Standing) -> T,
    ) -> Result<T> {
        let plan = Plan::new(tournament);
        let standing = Standing::of(&plan, settings);
        if !standing.resolution.needs_cards() {
            return Ok(look(standing));
        }
        self.read_cards(tournament)?;
        Ok(look(Standing::of(&Plan::new(tournament), settings)))
    }

    pub(super) fn read_cards(&mut self, tournament: &mut Tournament) -> Result<()> {
        let kinds: Vec<EventKind> =
            tournament.unread.extract_if(.., |kind| EventKind::CARDS.contains(kind)).collect();
        let here = Selection::one(tournament.info.id);
        events::attach(
            &mut self.db,
            matches::Which::In(&here),
            &kinds,
            Depth::Facts,
            tournament.all_matches_mut(),
        )
    }

    pub(super) fn load_one(
        &mut self,
        info: TournamentInfo,
        kinds: &[EventKind],
    ) -> Result<Tournament> {
        Ok(self.load(&Scope::of(info), kinds)?.swap_remove(0))
    }
}

/// Adds to each match what is known of its whole edition: how it marked added time, and who its hosts were.
fn prepare_for_rules(Tournament { info, matches, rulings, .. }: &mut Tournament) {
    for game in matches {
        info.doubt_added_time(game);
        if info.is_of_nations() && game.listing.ground.is_none() {
            game.listing.ground = Some(Ground::at_finals(Sides::each(|side| {
                rulings.hosts.contains(&game.teams[side])
            })));
        }
    }
}
