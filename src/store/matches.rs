use foldhash::HashMap;
use serde::Deserialize;

use super::events::Depth;
pub use super::selection::Which;
use super::sql::{Flag, Json, Param, json};
use super::teams::Teams;
use super::{Db, Selection, events};
use crate::error::Result;
use crate::model::*;
use crate::sorting::Sorting;

/// Declares the columns of `matches` once: each with its type as it is read, and its value as it
/// is written. The `details` are those that no table and no rule depends on, or that few matches have.
macro_rules! columns {
    (
        |$game:ident, $teams:ident|
        facts { $($fact:ident: $fact_type:ty = $fact_value:expr,)+ }
        details { $($detail:ident: $detail_type:ty = $detail_value:expr,)+ }
    ) => {
        const FACTS: &str = stringify!($($fact),+);
        const DETAILS: &str = stringify!($($detail),+);

        #[derive(Deserialize)]
        struct MatchRow {
            id: MatchId,
            tournament: TournamentId,
            source: Option<i64>,
            source_row: Option<u32>,
            $($fact: $fact_type,)+
            /// Those of its tournament.
            minutes: Option<u8>,
            #[serde(default)]
            details: Option<Box<Details>>,
        }

        #[derive(Default, Deserialize)]
        struct Details {
            $($detail: $detail_type,)+
        }

        /// Gives `then` the values of the facts and the details, in that order.
        fn with_facts<T>(
            $game: &Match,
            $teams: Sides<Option<TeamId>>,
            then: impl FnOnce(&[&dyn Param]) -> T,
        ) -> T {
            then(&[$(&$fact_value,)+ $(&$detail_value,)+])
        }
    };
}

columns! {
    |game, teams|
    facts {
        date: Option<Date> = game.date,
        kind: Option<MatchKind> = game.phase.kind,
        stage: Option<Name> = game.phase.stage,
        group_name: Option<Name> = game.phase.group,
        home_id: Option<TeamId> = teams.home,
        away_id: Option<TeamId> = teams.away,
        status: Status = game.status,
        home_goals: Option<u16> = game.score.map(|score| score.home),
        away_goals: Option<u16> = game.score.map(|score| score.away),
        extra_time: Option<Flag> = game.extra_time,
        home_goals_at_90: Option<u16> = game.score_at_90.map(|score| score.home),
        away_goals_at_90: Option<u16> = game.score_at_90.map(|score| score.away),
        shootout_winner: Option<Side> = game.shootout.map(|shootout| shootout.winner),
        home_kicks: Option<u16> = game.shootout.and_then(|shootout| Some(shootout.kicks?.home)),
        away_kicks: Option<u16> = game.shootout.and_then(|shootout| Some(shootout.kicks?.away)),
        cards_recorded: Flag = game.records.cards,
        saves_recorded: Flag = game.records.saves,
        forfeit_by: Option<Absent> = game.forfeit.map(|forfeit| forfeit.by),
        forfeit_cause: Option<ForfeitCause> = game.forfeit.map(|forfeit| forfeit.cause),
        own_minutes: Option<u8> = game.own_minutes(),
        friendly: Option<Flag> = game.friendly,
        ground: Option<Ground> = game.listing.ground,
        home_goals_at_half_time: Option<u16> = game.score_at_half_time.map(|score| score.home),
        away_goals_at_half_time: Option<u16> = game.score_at_half_time.map(|score| score.away),
    }
    details {
        home_placeholder: Option<Name> = game.placeholders.home,
        away_placeholder: Option<Name> = game.placeholders.away,
        number: Option<u32> = game.listing.number,
        round: Option<u16> = game.listing.round,
        leg: Option<Leg> = game.listing.leg,
        kick_off: Option<KickOff> = game.listing.kick_off,
        utc_offset: Option<UtcOffset> = game.listing.utc_offset,
        pitch: Option<Name> = game.listing.pitch,
        referee: Option<Name> = game.listing.referee,
        time_set_by_hand: Option<Flag> = game.listing.time_set_by_hand.then_some(true),
        decided_for: Option<Side> = game.decision.as_ref().map(|decision| decision.winner),
        decision: Option<Name> = game.decision.as_ref().map(|decision| &decision.reason),
        set_aside: Option<Json<SetAside>> = game.set_aside.as_ref().map(json),
    }
}

fn score(home: Option<u16>, away: Option<u16>) -> Option<Score> {
    Some(Score::new(home?, away?))
}

impl MatchRow {
    fn into_match(self, teams: &Teams) -> StoredMatch {
        let kicks = score(self.home_kicks, self.away_kicks);
        let details = self.details.map(|details| *details).unwrap_or_default();
        let Details { number, round, leg, kick_off, utc_offset, pitch, referee, .. } = details;
        let time_set_by_hand = details.time_set_by_hand.is_some_and(|flag| flag.0);
        let decision = details.decided_for.zip(details.decision);
        let game = Match {
            id: self.id,
            teams: Sides::new(self.home_id, self.away_id)
                .map(|id| id.map_or_else(Name::default, |id| teams.name(id))),
            placeholders: Sides::new(details.home_placeholder, details.away_placeholder),
            listing: Listing {
                number,
                round,
                leg,
                kick_off,
                utc_offset,
                pitch,
                ground: self.ground,
                referee,
                time_set_by_hand,
            },
            decision: decision.map(|(winner, reason)| Decision { winner, reason }),
            date: self.date,
            phase: Phase { kind: self.kind, stage: self.stage, group: self.group_name },
            friendly: self.friendly.map(|flag| flag.0),
            status: self.status,
            score: score(self.home_goals, self.away_goals),
            extra_time: self.extra_time.map(|flag| flag.0),
            score_at_90: score(self.home_goals_at_90, self.away_goals_at_90),
            score_at_half_time: score(self.home_goals_at_half_time, self.away_goals_at_half_time),
            shootout: self.shootout_winner.map(|winner| Shootout { winner, kicks }),
            forfeit: self
                .forfeit_by
                .zip(self.forfeit_cause)
                .map(|(by, cause)| Forfeit { by, cause }),
            set_aside: details.set_aside.map(|aside| aside.0),
            halves: Halves::of(self.own_minutes.or(self.minutes)),
            has_own_halves: self.own_minutes.is_some(),
            records: Records { cards: self.cards_recorded.0, saves: self.saves_recorded.0 },
            events: Vec::new(),
        };
        let sole_source =
            self.source.zip(self.source_row).map(|(source, row)| SourceRow { source, row });
        StoredMatch { tournament: self.tournament, sole_source, game }
    }
}

/// Matches by date, each with its events of the given kinds in the order they happened.
pub fn load(
    db: &mut Db,
    teams: &Teams,
    which: Which<'_>,
    kinds: &[EventKind],
) -> Result<Vec<StoredMatch>> {
    let mut matches = load_bare(db, teams, which, Depth::Whole)?;
    let games = matches.iter_mut().map(|stored| &mut stored.game);
    events::attach(db, which, kinds, Depth::Whole, games)?;
    Ok(matches)
}

/// Matches by date, with no events. [`Depth::Facts`] is just what tables and ties depend on.
pub fn load_bare(
    db: &mut Db,
    teams: &Teams,
    which: Which<'_>,
    depth: Depth,
) -> Result<Vec<StoredMatch>> {
    let mut all = Vec::new();
    each_tournament(db, teams, which, depth, &mut |matches| all.extend(matches))?;
    all.order_by_key(by_date);
    Ok(all)
}

/// The same, a tournament at a time.
pub fn each_tournament(
    db: &mut Db,
    teams: &Teams,
    which: Which<'_>,
    depth: Depth,
    take: &mut dyn FnMut(Vec<StoredMatch>),
) -> Result<()> {
    let details =
        if depth == Depth::Whole { format!(", json_array({DETAILS})") } else { String::new() };
    let minutes = "(SELECT minutes FROM tournaments WHERE id = m.tournament_id)";
    let columns = format!("id, tournament_id, source_id, source_row, {FACTS}, {minutes}{details}");
    let rest = format!("FROM matches m WHERE {}", which.condition());
    db.select_by_tournament(&columns, &rest, |rows: Vec<MatchRow>| {
        let mut matches: Vec<_> = rows.into_iter().map(|row| row.into_match(teams)).collect();
        matches.order_by_key(by_date);
        take(matches);
    })
}

fn by_date(StoredMatch { game, .. }: &StoredMatch) -> (bool, Option<Date>, MatchId) {
    (game.date.is_none(), game.date, game.id)
}

pub fn count_in(db: &mut Db, tournament: TournamentId) -> Result<usize> {
    db.count("FROM matches WHERE tournament_id = ?", &[&tournament])
}

pub fn last_id(db: &mut Db) -> Result<MatchId> {
    db.last_id("matches").map(MatchId)
}

/// Whether a tournament has a match on those days; or with no days given, one with no date.
pub fn has_any_on(db: &mut Db, id: TournamentId, days: Option<(Date, Date)>) -> Result<bool> {
    let rest = "FROM matches WHERE tournament_id = ?1 AND (date IS ?2 OR date BETWEEN ?2 AND ?3)";
    let (first, last) = days.unzip();
    Ok(db.count(rest, &[&id, &first, &last])? > 0)
}

/// The matches that a user made, whatever sources have said of them since.
pub fn typed(db: &mut Db, selection: &Selection) -> Result<foldhash::HashSet<MatchId>> {
    let rest = format!("FROM matches WHERE {} AND typed", selection.on("tournament_id"));
    Ok(db.column("id", &rest, &[])?.into_iter().collect())
}

/// Notes that the planner has given these matches their days, times and pitches.
pub fn mark_planned(db: &mut Db, ids: &[MatchId], only_if_marked: bool) -> Result<()> {
    let sql = "UPDATE matches SET planned = json_object('date', date, 'kick_off', kick_off, 'pitch', pitch) \
               WHERE id IN (SELECT value FROM json_each(?)) AND (planned IS NOT NULL OR NOT ?)";
    db.execute(sql, &[&Json(ids), &only_if_marked]).map(drop)
}

pub fn planned(
    db: &mut Db,
    tournament: TournamentId,
) -> Result<foldhash::HashMap<MatchId, Appointment>> {
    #[derive(serde::Deserialize)]
    struct Row {
        id: MatchId,
        planned: Json<Appointment>,
    }
    let query = "SELECT id, planned FROM matches WHERE tournament_id = ? AND planned IS NOT NULL";
    let rows: Vec<Row> = db.select(query, &[&tournament])?;
    Ok(rows.into_iter().map(|row| (row.id, row.planned.0)).collect())
}

/// The little that it takes to recognise a stored match in a file.
#[derive(serde::Deserialize)]
pub struct Outline {
    pub tournament_id: TournamentId,
    pub home_id: TeamId,
    pub away_id: TeamId,
    pub date: Option<Date>,
    pub kick_off: Option<KickOff>,
    pub home_goals: Option<u16>,
    pub away_goals: Option<u16>,
}

/// Those of every match whose teams are known.
pub fn outlines(db: &mut Db) -> Result<Vec<Outline>> {
    db.select("SELECT * FROM matches WHERE home_id IS NOT NULL AND away_id IS NOT NULL", &[])
}

/// Stores matches with their events. All bring their own ids, and those with no source are typed.
pub fn insert_all(db: &mut Db, teams: &Teams, matches: &[StoredMatch]) -> Result<()> {
    let into = format!(
        "INSERT INTO matches (id, tournament_id, typed, source_id, source_row, {FACTS}, {DETAILS})"
    );
    let rows = matches
        .iter()
        .map(|stored| Ok((stored, teams.known_ids(&stored.game)?)))
        .collect::<Result<Vec<_>>>()?;
    db.insert_all(&into, &rows, |&(stored, teams), values| {
        let (source, row) = stored.sole_source.map(|sole| (sole.source, sole.row)).unzip();
        values.push(&[&stored.game.id, &stored.tournament, &source.is_none(), &source, &row]);
        with_facts(&stored.game, teams, |facts| values.push(facts));
    })?;
    let games = matches.iter().map(|stored| &stored.game);
    let all: Vec<_> = games.flat_map(|game| game.events.iter().map(move |e| (game, e))).collect();
    events::insert_all(db, teams, &all)
}

/// Writes all of a match but its events.
pub fn update_facts(db: &mut Db, teams: &Teams, game: &Match) -> Result<()> {
    let columns = format!("{FACTS}, {DETAILS}");
    let slots = vec!["?"; columns.split(',').count()].join(",");
    let sql = format!("UPDATE matches SET ({columns}) = ({slots}) WHERE id = {}", game.id);
    let mut values = super::sql::Values::default();
    with_facts(game, teams.known_ids(game)?, |facts| values.push(facts));
    db.run(&sql, values).map(drop)
}

/// Makes the stored match, which is `before`, into `after`. Events go by their ids.
pub fn update(db: &mut Db, teams: &Teams, before: &Match, after: &Match) -> Result<()> {
    update_facts(db, teams, after)?;
    let old: HashMap<EventId, &Event> =
        before.events.iter().map(|event| (event.id, event)).collect();
    let is_same = |event: &Event| before.teams == after.teams && old.get(&event.id) == Some(&event);
    let (same, changed): (Vec<_>, Vec<_>) = after.events.iter().partition(|event| is_same(event));
    let kept: foldhash::HashSet<EventId> = same.iter().map(|event| event.id).collect();
    events::remove_all(db, old.keys().copied().filter(|id| !kept.contains(id)).collect())?;
    let changed: Vec<_> = changed.into_iter().map(|event| (after, event)).collect();
    events::insert_all(db, teams, &changed)
}

pub fn remove(db: &mut Db, id: MatchId) -> Result<()> {
    db.execute("DELETE FROM matches WHERE id = ?", &[&id]).map(drop)
}

/// Says what is kept for a tournament's matches that no source supplied.
pub fn set_records_of_typed(db: &mut Db, id: TournamentId, records: Records) -> Result<()> {
    let sql = "UPDATE matches SET cards_recorded = ?, saves_recorded = ? WHERE tournament_id = ? \
               AND source_id IS NULL AND NOT EXISTS (SELECT 1 FROM claims WHERE match_id = id)";
    db.execute(sql, &[&records.cards, &records.saves, &id]).map(drop)
}
