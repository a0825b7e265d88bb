//! Working out each match of a source, then writing them all in few statements.

use std::cmp::Reverse;

use chrono::Datelike;
use foldhash::HashMap;

use super::header;
use super::people::People;
use super::sources::Register;
use crate::app::App;
use crate::error::Result;
use crate::formats::{Format, SquadMember};
use crate::import::held::Held;
use crate::import::merge::{facing, merge};
use crate::import::reconcile::Reconciler;
use crate::model::{
    Claim, EventId, EventKind, Match, MatchId, Phase, Shape, Sides, SourceRow, Status, StoredMatch,
    TournamentId, TournamentInfo,
};
use crate::present::findings;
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
    pub summary: Summary,
    /// What files state of their stages, which is stored after their matches.
    pub shapes: Vec<(TournamentId, Shape)>,
    last_match: MatchId,
    last_event: EventId,
    added: Vec<StoredMatch>,
    /// What goals tables claim of the new matches, by their places in `added`.
    scoreless: HashMap<usize, Claim>,
    writes: Vec<Write>,
}

impl Writer {
    pub fn new(app: &mut App) -> Result<Self> {
        Ok(Self {
            register: Register::load(&mut app.db)?,
            people: People::load(app)?,
            summary: Summary::default(),
            shapes: vec![],
            last_match: matches::last_id(&mut app.db)?,
            last_event: events::last_id(&mut app.db)?,
            added: vec![],
            scoreless: HashMap::default(),
            writes: vec![],
        })
    }

    pub fn added_so_far(&self) -> usize {
        self.added.len()
    }

    /// The new matches as they will be held, less the first `earlier`.
    pub fn added_since(&self, earlier: usize) -> impl Iterator<Item = Held> {
        self.added[earlier..].iter().zip(earlier..).map(|(stored, index)| {
            match self.scoreless.get(&index) {
                None => Held::of_one_source(stored.clone()),
                Some(claim) => Held {
                    stored: Some(StoredMatch { sole_source: None, ..stored.clone() }),
                    claims: vec![claim.clone()],
                    ..Held::default()
                },
            }
        })
    }

    /// Keeps a match that this source no longer has, as the word of the source `retired`.
    pub fn retire(&mut self, mut held: Held, retired: i64) -> Held {
        let current = self.register.sources.current;
        let Some(stored) = &mut held.stored else { return held };
        self.writes.push(Write::HandOver { game: stored.game.id, from: current, to: retired });
        let rows = held.claims.iter_mut().map(|claim| &mut claim.from);
        for row in rows.chain(&mut stored.sole_source).filter(|row| row.source == current) {
            row.source = retired;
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
        if is_scoreless {
            let claim = Claim { from, game: game.clone() };
            self.writes.push(Write::Claims(self.last_match, vec![claim.clone()], None));
            self.scoreless.insert(self.added.len(), claim);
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
        held: Held,
        incoming: Option<(u32, Match)>,
    ) -> Result<Held> {
        let Held { stored: Some(stored), mut claims, baseline, typed } = held else {
            return Ok(held);
        };
        let tournament = stored.tournament;
        let as_stored = |game, sole_source| StoredMatch { tournament, sole_source, game };
        let (before, is_typed) = (stored.game, claims.is_empty());
        let earlier = claims
            .iter()
            .position(|claim| claim.from.source == self.register.sources.current)
            .map(|index| claims.remove(index));
        let claim = incoming.map(|(row, mut game)| {
            game.sort_events();
            Claim { from: SourceRow { source: self.register.sources.current, row }, game }
        });
        let claim_is_same = earlier
            .as_ref()
            .zip(claim.as_ref())
            .is_some_and(|(old, new)| old.from == new.from && same_facts(&old.game, &new.game));
        if claim.is_some() {
            claims.retain(|old| !self.register.sources.supersedes(old));
        }
        claims.extend(claim);
        if claims.is_empty() {
            if baseline.is_some_and(|baseline| baseline != before) {
                self.writes.push(Write::SoleSource(before.id, None));
                return Ok(Held { typed, ..Held::of_one_source(as_stored(before, None)) });
            }
            self.summary.removed += 1;
            self.summary.removed_matches.push(before.scoreline());
            self.writes.push(Write::Remove(before.id));
            return Ok(Held::default());
        }

        // Among files of one format, the one that came later is the correction.
        let format = |claim: &Claim| {
            self.register
                .sources
                .formats
                .get(&claim.from.source)
                .copied()
                .unwrap_or(Format::GoalsTable)
        };
        claims.sort_by_key(|claim| (format(claim), Reverse(claim.from.source)));
        let mut conflicts = Vec::new();
        let mut sources = merge(
            &claims.iter().map(|claim| (format(claim), &claim.game)).collect::<Vec<_>>(),
            &mut conflicts,
        );
        self.resolve_players(app, info, &mut sources)?;
        for claim in &claims[1..] {
            self.people.learn_names(&app.teams, &sources, &facing(&sources, &claim.game))?;
        }
        let is_scoreless = sources.score.is_none() && !sources.events.is_empty();

        let blank = || Match {
            id: before.id,
            teams: before.teams.clone(),
            halves: before.halves,
            ..Match::default()
        };
        let had_baseline = is_typed || baseline.is_some();
        let base = baseline.unwrap_or_else(|| if is_typed { blank() } else { before.clone() });
        // Home and away follow the best source, but a match that the user touched stays as it is.
        let model = if had_baseline || typed { &before } else { &sources };
        let (mut base, mut after, sources) =
            (facing(model, &base), facing(model, &before), facing(model, &sources));
        Reconciler { last_event: &mut self.last_event, conflicts: &mut conflicts }
            .reconcile(&mut base, &mut after, sources);

        let place = format!("{}, {}", info.slug, after.pairing());
        let is_overruling =
            after != before && claims[0].from.source == self.register.sources.current;
        self.summary.overwritten.extend(
            findings::overwritten(&before, &after).map(|change| format!("{}: {change}", info.slug)),
        );
        let conflicts = conflicts
            .into_iter()
            .map(|conflict| format!("{place}: {}", findings::conflict(&conflict, is_overruling)));
        self.summary.disputes.insert(before.id, conflicts.collect());
        let changed = after != before;
        // Format 1 stated every match's kind, so losing that is no news.
        let kind = after.phase.kind.or(before.phase.kind);
        let is_news = changed
            && Match { phase: Phase { kind, ..after.phase.clone() }, ..after.clone() } != before;
        *match (is_news, earlier.is_some()) {
            (false, _) => &mut self.summary.unchanged,
            (true, true) => &mut self.summary.updated,
            (true, false) => &mut self.summary.filled_in,
        } += 1;
        let (id, baseline) = (before.id, (base != after).then_some(base));
        let held = match claims.as_slice() {
            [only] if baseline.is_none() && !is_scoreless => {
                let sole = Some(only.from);
                self.writes
                    .extend((stored.sole_source != sole).then_some(Write::SoleSource(id, sole)));
                Held { typed, ..Held::of_one_source(as_stored(after.clone(), sole)) }
            }
            _ => {
                if changed || !claim_is_same {
                    self.writes.push(Write::Claims(
                        id,
                        claims.clone(),
                        baseline.clone().map(Box::new),
                    ));
                }
                Held { stored: Some(as_stored(after.clone(), None)), claims, baseline, typed }
            }
        };
        self.writes.extend(
            changed.then(|| Write::Update { before: Box::new(before), after: Box::new(after) }),
        );
        Ok(held)
    }

    pub fn flush(&mut self, app: &mut App) -> Result<()> {
        self.people.flush(app)?;
        let App { db, teams, .. } = app;
        self.register.flush(db)?;
        matches::insert_all(db, teams, &std::mem::take(&mut self.added))?;
        self.scoreless.clear();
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

/// Whether a claim that may have been copied from a stored match says what a fresh one does.
fn same_facts(old: &Match, new: &Match) -> bool {
    let mut old = Match { id: new.id, ..old.clone() };
    old.events.iter_mut().for_each(|event| event.id = EventId::default());
    old == *new
}
