use foldhash::HashMap;
use serde::Deserialize;

use super::sql::{Param, json, numbers};
use super::{Db, events, failure};
use crate::error::Result;
use crate::fans::{Happiness, LiveGoal, Loyalty, Moment, Reaction, Style, StyleName, Traits};
use crate::model::{Clock, EventId, FanId, Halves, Name, PlayerId, TeamId, keywords};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub struct LoyaltyId(i64);

pub type Loyalties = HashMap<LoyaltyId, Loyalty>;

/// One fan's moments, each with the last event recorded before it.
pub type Life = Vec<(EventId, Moment)>;

#[derive(Clone, Debug)]
pub struct Fan {
    pub id: FanId,
    pub name: Name,
    pub loyalty: Loyalty,
    pub happiness: Happiness,
}

#[derive(Clone, Copy)]
pub enum Which<'a> {
    All,
    Named(&'a Name),
    /// A team's fans, strictly above a happiness.
    Of(TeamId, i64),
}

keywords! {
    MomentKind, "moment" { Joined = "joined", Changed = "changed", Upset = "upset" }
}

pub fn loyalties(db: &mut Db) -> Result<Loyalties> {
    #[derive(Deserialize)]
    struct Row {
        id: LoyaltyId,
        team_id: TeamId,
        style: StyleName,
        player_id: Option<PlayerId>,
        fanaticism: Option<Happiness>,
        rival_id: Option<TeamId>,
    }
    let rows = db.select("SELECT * FROM loyalties", &[])?;
    let loyalty =
        |Row { id, team_id: team, style, player_id: follows, fanaticism, rival_id: rival }| {
            let style = Style::new(Some(style), Traits { follows, fanaticism, rival });
            Ok((
                id,
                Loyalty { team, style: style.map_err(|error| failure::damaged(&db.path, error))? },
            ))
        };
    rows.into_iter().map(loyalty).collect()
}

/// The id of each loyalty, storing those that are new.
fn loyalty_ids(
    db: &mut Db,
    wanted: impl Iterator<Item = Loyalty>,
) -> Result<HashMap<Loyalty, i64>> {
    let mut ids: HashMap<_, _> =
        loyalties(db)?.into_iter().map(|(id, loyalty)| (loyalty, id.0)).collect();
    for loyalty in wanted {
        if let std::collections::hash_map::Entry::Vacant(slot) = ids.entry(loyalty) {
            let (style, Traits { follows, fanaticism, rival }) = loyalty.style.parts();
            let sql = "INSERT INTO loyalties (team_id, style, player_id, fanaticism, rival_id) \
                       VALUES (?, ?, ?, ?, ?)";
            slot.insert(db.insert(sql, &[&loyalty.team, &style, &follows, &fanaticism, &rival])?);
        }
    }
    Ok(ids)
}

/// Happiest first.
pub fn list(db: &mut Db, which: Which<'_>) -> Result<Vec<Fan>> {
    #[derive(Deserialize)]
    struct Row {
        id: FanId,
        name: Name,
        loyalty_id: LoyaltyId,
        happiness: Happiness,
    }
    let key = if let Which::Named(name) = which { name.key() } else { String::new() };
    let (condition, params): (_, &[&dyn Param]) = match &which {
        Which::All => ("TRUE", &[]),
        Which::Named(_) => ("key = ?", &[&key]),
        Which::Of(team, above) => (
            "loyalty_id IN (SELECT id FROM loyalties WHERE team_id = ?) AND happiness > ?",
            &[team, above],
        ),
    };
    let query = format!("SELECT * FROM fans WHERE {condition} ORDER BY happiness DESC, key");
    let rows = db.select(&query, params)?;
    let loyalties = loyalties(db)?;
    let fan = |Row { id, name, loyalty_id, happiness }| match loyalties.get(&loyalty_id) {
        Some(&loyalty) => Ok(Fan { id, name, loyalty, happiness }),
        None => Err(failure::damaged(&db.path, "a fan has no team")),
    };
    rows.into_iter().map(fan).collect()
}

/// Stores new fans, whose ids are ignored, as having joined now.
pub fn insert_all(db: &mut Db, fans: &[Fan]) -> Result<()> {
    let ids = loyalty_ids(db, fans.iter().map(|fan| fan.loyalty))?;
    let last = db.last_id("fan_names")?;
    let numbered: Vec<(i64, &Fan)> = (last + 1..).zip(fans).collect();
    db.insert_all("INSERT INTO fan_names (id, name, key)", &numbered, |(id, fan), values| {
        values.push(&[id, &fan.name, &fan.name.key()]);
    })?;
    let into = "INSERT INTO moods (fan_id, loyalty_id, happiness)";
    db.insert_all(into, &numbered, |(id, fan), values| {
        values.push(&[id, &ids[&fan.loyalty], &fan.happiness]);
    })?;
    let now = events::last_id(db)?;
    let sql = "INSERT INTO fan_moments (fan_id, after_event, kind, loyalty_id, amount) \
               SELECT fan_id, ?, ?, loyalty_id, happiness FROM moods WHERE fan_id > ?";
    db.execute(sql, &[&now, &MomentKind::Joined.as_str(), &last]).map(drop)
}

/// Stores a fan's new state, and the moment that led to it.
pub fn update(db: &mut Db, fan: &Fan, moment: &Moment) -> Result<()> {
    let loyalty = loyalty_ids(db, [fan.loyalty].into_iter())?[&fan.loyalty];
    let sql = "UPDATE moods SET loyalty_id = ?, happiness = ? WHERE fan_id = ?";
    db.execute(sql, &[&loyalty, &fan.happiness, &fan.id])?;
    let (kind, amount, reason) = match moment {
        Moment::Joined(_, start) => (MomentKind::Joined, Some(start), None),
        Moment::Changed(_) => (MomentKind::Changed, None, None),
        Moment::Upset(by, reason) => (MomentKind::Upset, Some(by), reason.as_ref()),
    };
    let now = events::last_id(db)?;
    let sql = "INSERT INTO fan_moments (fan_id, after_event, kind, loyalty_id, amount, reason) \
               VALUES (?, ?, ?, ?, ?, ?)";
    db.execute(sql, &[&fan.id, &now, &kind.as_str(), &loyalty, &amount, &reason]).map(drop)
}

pub fn remove(db: &mut Db, id: FanId) -> Result<()> {
    db.execute("DELETE FROM fan_names WHERE id = ?", &[&id])?;
    let sql = "DELETE FROM loyalties WHERE id NOT IN (SELECT loyalty_id FROM fan_moments)";
    db.execute(sql, &[]).map(drop)
}

/// The lives of one fan, or of all.
pub fn lives(db: &mut Db, fan: Option<FanId>) -> Result<HashMap<FanId, Life>> {
    #[derive(Deserialize)]
    struct Row {
        fan_id: FanId,
        after_event: EventId,
        kind: MomentKind,
        loyalty_id: LoyaltyId,
        amount: Option<Happiness>,
        reason: Option<Name>,
    }
    let loyalties = loyalties(db)?;
    let which = fan.map_or("TRUE".into(), |id| format!("fan_id = {id}"));
    let query = format!("SELECT * FROM fan_moments WHERE {which} ORDER BY id");
    let mut lives = HashMap::<FanId, Life>::default();
    for Row { fan_id, after_event, kind, loyalty_id, amount, reason } in db.select(&query, &[])? {
        let amount = amount.unwrap_or_default();
        let loyalty = *loyalties
            .get(&loyalty_id)
            .ok_or_else(|| failure::damaged(&db.path, "a fan has no team"))?;
        let moment = match kind {
            MomentKind::Joined => Moment::Joined(loyalty, amount),
            MomentKind::Changed => Moment::Changed(loyalty),
            MomentKind::Upset => Moment::Upset(amount, reason),
        };
        lives.entry(fan_id).or_default().push((after_event, moment));
    }
    Ok(lives)
}

/// In the order they were recorded.
pub fn live_goals(db: &mut Db) -> Result<Vec<LiveGoal>> {
    #[derive(Deserialize)]
    struct Row {
        id: EventId,
        counts_for: TeamId,
        against: TeamId,
        scorer: Option<PlayerId>,
        minute: Option<u8>,
        added: Option<u8>,
        minutes: Option<u8>,
    }
    let query = "SELECT e.id, team_id AS counts_for, home_id + away_id - team_id AS against, \
                 iif(own_goal, NULL, player_id) AS scorer, minute, added, \
                 coalesce(own_minutes, minutes) AS minutes \
                 FROM events e JOIN matches m ON m.id = match_id \
                 JOIN tournaments t ON t.id = tournament_id WHERE live ORDER BY e.id";
    let goal = |Row { id, counts_for, against, scorer, minute, added, minutes }| {
        let time = minute.map(|minute| Clock::from_stored(minute, added));
        LiveGoal { id, counts_for, against, scorer, time, halves: Halves::of(minutes) }
    };
    Ok(db.select(query, &[])?.into_iter().map(goal).collect())
}

fn among(loyalties: &[LoyaltyId]) -> String {
    format!("loyalty_id IN ({})", numbers(loyalties.iter().map(|id| id.0)))
}

/// The names of those among these fans that the reaction would take below zero.
pub fn going_below_zero(
    db: &mut Db,
    loyalties: &[LoyaltyId],
    reaction: Reaction,
) -> Result<Vec<Name>> {
    let rest = format!("FROM fans WHERE {} AND happiness + ? < 0", among(loyalties));
    db.column("name", &rest, &[&reaction.add])
}

/// [`Reaction::apply`] for all these fans at once. Returns how many changed.
pub fn react(db: &mut Db, loyalties: &[LoyaltyId], reaction: Reaction) -> Result<u64> {
    let after = "min(max((happiness + ?1) * ?2, 0), ?3)";
    let sql = format!(
        "UPDATE moods SET happiness = {after} WHERE {} AND happiness != {after}",
        among(loyalties)
    );
    db.execute(&sql, &[&reaction.add, &reaction.times, &Happiness::MAX])
}

pub fn set_happiness(db: &mut Db, changes: &[(FanId, Happiness)]) -> Result<()> {
    let sql =
        "UPDATE moods SET happiness = value ->> 1 FROM json_each(?) WHERE fan_id = value ->> 0";
    db.execute(sql, &[&json(&changes)]).map(drop)
}
