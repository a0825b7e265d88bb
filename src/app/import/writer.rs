//! Working out each match of a source, then writing them all in few statements.

use chrono::Datelike;
use foldhash::HashMap;

use super::header;
use super::homes::TournamentFinder;
use super::people::People;
use super::sources::Register;
use crate::app::App;
use crate::error::Result;
use crate::formats::{Format, SquadMember};
use crate::import::held::KnownMatch;
use crate::import::merge::{drop_spare_places, facing, has_spare_places};
use crate::import::revision;
use crate::memory::Budget;
use crate::model::{
    Claim, EventId, EventKind, Match, MatchId, Shape, Sides, SourceRow, Status, StoredMatch,
    TournamentId, TournamentInfo,
};
use crate::present::imports::Summary;
use crate::store::players::SquadPlace;
use crate::store::{claims, events, matches};

enum Write {
    Update { before: Box<Match>, after: Box<Match> },
    Remove(MatchId),
    SoleSource(MatchId, Option<SourceRow>),
    Claims(MatchId, Vec<Claim>, Option<Box<Match>>),
    HandOver { game: MatchId, from: i64, to: i64 },
}

pub struct Writer {
    pub register: Register,
    pub people: People,
    pub homes: TournamentFinder,
    pub summary: Summary,
    pub budget: Budget,
    /// What files state of their stages, which is stored after their matches.
    pub shapes: Vec<(TournamentId, Shape)>,
    last_match: MatchId,
    last_event: EventId,
    added: Vec<StoredMatch>,
    /// The claims that differ from their new matches, by the places of those in `added`.
    claims_apart: HashMap<usize, Claim>,
    writes: Vec<Write>,
}

impl Writer {
    pub fn new(app: &mut App) -> Result<Self> {
        Ok(Self {
            register: Register::load(&mut app.db)?,
            people: People::load(app)?,
            homes: TournamentFinder::default(),
            summary: Summary::default(),
            budget: Budget::default(),
            shapes: vec![],
            last_match: matches::last_id(&mut app.db)?,
            last_event: events::last_id(&mut app.db)?,
            added: vec![],
            claims_apart: HashMap::default(),
            writes: vec![],
        })
    }

    /// A list that grows by doubling would take up to three times the memory.
    pub fn expect_new(&mut self, matches: usize) {
        self.added.reserve(matches);
    }

    pub fn added_so_far(&self) -> usize {
        self.added.len()
    }

    /// The new matches as they will be held, less the first `earlier`.
    pub fn added_since(&self, earlier: usize) -> impl Iterator<Item = KnownMatch> {
        self.added[earlier..].iter().zip(earlier..).map(|(stored, index)| {
            match self.claims_apart.get(&index) {
                None => KnownMatch::of_one_source(stored.clone()),
                Some(claim) => KnownMatch {
                    stored: Some(StoredMatch { sole_source: None, ..stored.clone() }),
                    claims: vec![claim.clone()],
                    ..KnownMatch::default()
                },
            }
        })
    }

    /// Makes what one source said of a match into another's word.
    pub fn hand_over(&mut self, mut held: KnownMatch, from: i64, to: i64) -> KnownMatch {
        let Some(stored) = &mut held.stored else { return held };
        if from == to || held.claims.iter().all(|claim| claim.from.source != from) {
            return held;
        }
        self.writes.push(Write::HandOver { game: stored.game.id, from, to });
        held.claims.retain(|claim| claim.from.source != to);
        let rows = held.claims.iter_mut().map(|claim| &mut claim.from);
        for row in rows.chain(&mut stored.sole_source).filter(|row| row.source == from) {
            row.source = to;
        }
        held
    }

    pub fn add_squads(
        &mut self,
        app: &App,
        info: &TournamentInfo,
        squads: &[SquadMember],
    ) -> Result<()> {
        for member in squads {
            let team = app.teams.id(&member.team)?;
            let player = self.people.resolve(&member.player, team, info.slug.year(), false).id;
            self.people.add_to_squad(SquadPlace {
                player,
                tournament: info.id,
                team,
                position: member.position,
            });
        }
        Ok(())
    }

    fn resolve_players(
        &mut self,
        app: &App,
        info: &TournamentInfo,
        game: &mut Match,
    ) -> Result<()> {
        let year = game.date.map(|date| date.year()).or(info.slug.year());
        let handwritten =
            matches!(self.register.sources.format(), Format::MatchFile | Format::GoalsTable);
        for event in &mut game.events {
            let Some(player) = &event.player else { continue };
            let team = app.teams.id(&game.teams[event.player_side()])?;
            // A goal gets its usual name by being paired, but most saves have only one source.
            let is_bare_save = event.kind == EventKind::PenaltySave && player.source_id.is_none();
            let keeper =
                is_bare_save.then(|| self.people.keeper_within(&player.name, info.id, team));
            let record = self.people.resolve(
                keeper.flatten().as_ref().unwrap_or(player),
                team,
                year,
                handwritten,
            );
            (event.player, event.position) =
                (Some(record.player()), record.position.or(event.position));
        }
        Ok(())
    }

    /// A match that nothing stored pairs with.
    pub fn add(
        &mut self,
        app: &App,
        info: &TournamentInfo,
        row: u32,
        mut game: Match,
    ) -> Result<MatchId> {
        game.sort_events();
        self.last_match.0 += 1;
        let from = SourceRow { source: self.register.sources.current, row };
        // The score that a goals table's match is given here is not that table's claim.
        let is_scoreless = game.score.is_none() && game.listed_goals() != Sides::default();
        let format = self.register.sources.format();
        if is_scoreless || has_spare_places(format, &game) {
            let claim = Claim { from, game: game.clone() };
            self.writes.push(Write::Claims(self.last_match, vec![claim.clone()], None));
            self.claims_apart.insert(self.added.len(), claim);
            drop_spare_places(format, &mut game);
        }
        if is_scoreless {
            (game.status, game.score) = (Status::Finished, Some(game.listed_goals()));
        }
        game.id = self.last_match;
        self.resolve_players(app, info, &mut game)?;
        for event in &mut game.events {
            self.last_event.0 += 1;
            event.id = self.last_event;
        }
        self.summary.added.matches += 1;
        self.summary.added.goals +=
            game.result().map_or(0, |score| usize::from(score.home + score.away));
        self.added.push(StoredMatch { tournament: info.id, sole_source: Some(from), game });
        Ok(self.last_match)
    }

    /// A stored match, with what this source now says of it; `None` if it says nothing any more.
    /// Returns what is then held of it.
    pub fn revise(
        &mut self,
        app: &App,
        info: &TournamentInfo,
        mut held: KnownMatch,
        incoming: Option<(u32, Match)>,
    ) -> Result<KnownMatch> {
        let Some(StoredMatch { game: before, sole_source, .. }) = held.stored.take() else {
            return Ok(held);
        };
        let was_typed_only = held.claims.is_empty();
        let earlier = revision::replace_claim(&mut held.claims, incoming, &self.register.sources);
        if held.claims.is_empty() {
            return Ok(self.let_go(info, held, before));
        }
        let mut conflicts = Vec::new();
        let mut said = revision::merged(&held.claims, &self.register.sources, &mut conflicts);
        self.resolve_players(app, info, &mut said)?;
        for claim in &held.claims[1..] {
            self.people.learn_names(&app.teams, &said, &facing(&said, &claim.game))?;
        }
        let [base, after] = revision::under_users_changes(
            &held,
            &before,
            was_typed_only,
            &said,
            &mut self.last_event,
            &mut conflicts,
        );
        let current = self.register.sources.current;
        let is_best_source = held.claims[0].from.source == current;
        self.summary.note_revision(
            &info.slug,
            [&before, &after],
            earlier.is_some(),
            is_best_source,
            &conflicts,
        );

        let id = before.id;
        held.baseline = (base != after).then_some(base);
        // A goals table's match is given a score, which is not that table's claim.
        let is_scoreless = said.score.is_none() && !said.events.is_empty();
        // A row that was turned round to fit its fixture must be known again as it was written.
        let is_as_written = |claim: &Claim| {
            let format = self.register.sources.format_of(claim);
            let says_more = format.is_some_and(|format| has_spare_places(format, &claim.game));
            claim.game.teams == after.teams && !is_scoreless && !says_more
        };
        let now_sole = match held.claims.as_slice() {
            [only] if held.baseline.is_none() && is_as_written(only) => Some(only.from),
            _ => None,
        };
        let is_as_before = earlier
            .zip(held.claim_of(current))
            .is_some_and(|(old, new)| revision::says_the_same(&old, new));
        if let Some(from) = now_sole {
            self.writes
                .extend((sole_source != now_sole).then_some(Write::SoleSource(id, now_sole)));
            held.claims = vec![Claim { from, game: after.clone() }];
        } else if after != before || !is_as_before {
            self.writes.push(Write::Claims(
                id,
                held.claims.clone(),
                held.baseline.clone().map(Box::new),
            ));
        }
        held.stored =
            Some(StoredMatch { tournament: info.id, sole_source: now_sole, game: after.clone() });
        if after != before {
            self.writes.push(Write::Update { before: Box::new(before), after: Box::new(after) });
        }
        Ok(held)
    }

    /// A match that no source has any more. It stays, as the user's own, if the user has changed it.
    fn let_go(&mut self, info: &TournamentInfo, held: KnownMatch, game: Match) -> KnownMatch {
        if held.typed || held.baseline.as_ref().is_some_and(|baseline| *baseline != game) {
            self.writes.push(Write::SoleSource(game.id, None));
            let stored = Some(StoredMatch { tournament: info.id, sole_source: None, game });
            return KnownMatch { stored, baseline: None, ..held };
        }
        self.summary.note_removal(&game);
        self.writes.push(Write::Remove(game.id));
        KnownMatch::default()
    }

    /// Takes away what the current source said of a match. A fixture that the user made stays, and
    /// only loses the result that the file gave it.
    pub fn withdraw(
        &mut self,
        app: &App,
        info: &TournamentInfo,
        mut held: KnownMatch,
    ) -> Result<KnownMatch> {
        if let ([claim], Some(before), true) = (&held.claims[..], held.game().cloned(), held.typed)
        {
            let fixture = (claim.from.row, revision::without_result(&claim.game));
            let counted = std::mem::take(&mut self.summary);
            held = self.revise(app, info, held, Some(fixture))?;
            self.summary = counted;
            if held.game().is_some_and(|after| after.score != before.score) {
                self.summary.note_removal(&before);
            }
        }
        self.revise(app, info, held, None)
    }

    pub fn flush(&mut self, app: &mut App) -> Result<()> {
        self.people.flush(app)?;
        let App { db, teams, .. } = app;
        self.register.flush(db)?;
        matches::insert_all(db, teams, &std::mem::take(&mut self.added))?;
        self.claims_apart.clear();
        for write in self.writes.drain(..) {
            match write {
                Write::Update { before, after } => matches::update(db, teams, &before, &after)?,
                Write::Remove(id) => matches::remove(db, id)?,
                Write::SoleSource(id, from) => claims::set_sole_source(db, id, from)?,
                Write::Claims(id, all, baseline) => {
                    claims::replace(db, id, &all, baseline.as_deref())?
                }
                Write::HandOver { game, from, to } => claims::hand_over(db, game, from, to)?,
            }
        }
        for (tournament, shape) in self.shapes.drain(..) {
            header::state_stages(app, tournament, shape)?;
        }
        Ok(())
    }
}
