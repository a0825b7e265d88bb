//! Writing a tournament as a match file that reads back to the same facts.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value, json};

use super::match_file::VERSION;
use super::stage_list;
use crate::model::{
    Band, Edition, Event, Match, Name, Player, PlayerId, Score, Shootout, Side, Sides, Slug,
    Status, Timing, Tournament, TournamentInfo,
};
use crate::sorting::Sorting;
use crate::text::json::{self, without_nulls};

/// Its matches are turned into JSON one at a time, since all of them at once would take many
/// times the size of the file.
pub struct Document {
    pub tournament: Tournament,
    /// The official rule set's name or content, if it is not the usual one.
    pub rules: Option<Value>,
    /// Where it has separate teams: the first tournament of their set, which may be this one.
    pub teams_of: Option<Slug>,
}

struct Matches<'a>(Vec<&'a Match>, Namesakes<'a>);

impl Serialize for Matches<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.iter().map(|game| one_match(game, &self.1)))
    }
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { tournament, rules, teams_of } = self;
        // In the order they were made, which is the order of stages that have no dates.
        let mut games: Vec<&Match> = tournament.all_matches().collect();
        games.order_by_key(|game| game.id);
        let rows = games.iter().enumerate().map(|(row, game)| (game.id, row)).collect();
        let mut file = to.serialize_map(None)?;
        file.serialize_entry("version", &VERSION)?;
        file.serialize_entry(
            "tournament",
            &header(&tournament.info, rules.as_ref(), teams_of.as_ref()),
        )?;
        file.serialize_entry("stages", &stage_list::write(&tournament.shape, &rows))?;
        file.serialize_entry("matches", &Matches(games, Namesakes::of(tournament)))?;
        file.serialize_entry("deductions", &tournament.deductions)?;
        file.serialize_entry("lots", &tournament.lots)?;
        file.serialize_entry("withdrawals", &tournament.withdrawals)?;
        file.end()
    }
}

fn header(
    info: &TournamentInfo,
    rules: Option<&Value>,
    teams_of: Option<&Slug>,
) -> Map<String, Value> {
    let edition = info.stated_edition();
    let competition = edition.map(|Edition { competition, .. }| {
        let own =
            competition.own_text.as_ref().and_then(|text| json::Document::parse("", text).ok());
        own.map_or_else(|| json!(competition.name), |file| file.root().to_value())
    });
    let bands = info.bands.as_ref().map(|all| all.iter().map(Band::to_string).collect::<Vec<_>>());
    without_nulls(json!({
        "slug": info.slug,
        "name": info.name,
        "competition": competition,
        "season": edition.map(|edition| &edition.season),
        "bands": bands,
        "rules": rules,
        "advance": info.qualification.map(|places| places.per_group),
        "best_next": info.qualification.map(|places| places.best_next),
        "carry": info.carry,
        "category": info.category,
        "match_minutes": info.minutes,
        "timing": Some(&info.timing).filter(|timing| **timing != Timing::default()),
        "ban_after": info.ban_after,
        "partial": info.partial,
        "own": !info.imported,
        "separate_teams": teams_of.map(|_| true),
        "teams_of": teams_of.filter(|first| **first != info.slug),
    }))
}

fn one_match(game: &Match, namesakes: &Namesakes) -> Value {
    let pair = |score: Score| json!([score.home, score.away]);
    let shootout = |Shootout { winner, kicks }| kicks.map_or(json!(winner), pair);
    let decision = game.decision.as_ref();
    let mut fields = without_nulls(json!({
        "teams": Sides::each(|side| game.team(side)),
        "home_slot": game.placeholders.home,
        "away_slot": game.placeholders.away,
        "number": game.listing.number,
        "date": game.date,
        "kick_off": game.listing.kick_off,
        "utc_offset": game.listing.utc_offset,
        "pitch": game.listing.pitch,
        "ground": game.listing.ground,
        "referee": game.listing.referee,
        "time_set_by_hand": game.listing.time_set_by_hand.then_some(true),
        "stage": game.phase.stage,
        "group": game.phase.group,
        "kind": game.phase.kind,
        "friendly": game.friendly,
        "round": game.listing.round,
        "leg": game.listing.leg,
        "status": Some(game.status).filter(|&status| status != Status::Finished),
        "score": game.score.map(pair),
        "score_at_90": game.score_at_90.map(pair),
        "score_at_half_time": game.half_time_score().map(pair),
        "shootout": game.shootout.map(shootout),
        "forfeit": game.forfeit.map(|forfeit| forfeit.by),
        "set_aside": game.set_aside.map(|aside| {
            json!({ "unlisted_goals": pair(aside.unlisted), "shootout": aside.shootout.map(shootout) })
        }),
        "match_minutes": game.own_minutes(),
        "decision": decision.map(|decision| json!({ "winner": decision.winner, "reason": decision.reason })),
        "records": game.records.words(),
    }));
    let extra_time = if game.went_to_extra_time() { Some(true) } else { game.extra_time };
    fields.insert("extra_time".into(), json!(extra_time));
    for (side, key) in [(Side::Home, "home_events"), (Side::Away, "away_events")] {
        let events = game.events.iter().filter(|event| event.side == side);
        fields.insert(key.into(), events.map(|event| one_event(event, namesakes)).collect());
    }
    fields.into()
}

fn one_event(event: &Event, namesakes: &Namesakes) -> Value {
    let mut fields = Map::new();
    fields.insert("event".into(), json!(event.kind));
    fields.insert("time".into(), json!(event.time.map(|time| time.to_string())));
    fields.extend(without_nulls(json!({
        "player": event.player_name(),
        "player_id": event.player.as_ref().and_then(|player| namesakes.id(player)),
        "obs": event.note,
        "distance": event.distance,
        "zone": event.zone,
    })));
    // These stay even when null, since leaving one out would mean "no".
    fields.insert("position".into(), json!(event.position));
    if event.is_goal() {
        fields.insert("penalty".into(), json!(event.penalty));
        fields.insert("own_goal".into(), json!(event.own_goal));
    }
    fields.into()
}

/// The players who go by each name, so that two who share one can be kept apart.
struct Namesakes<'a> {
    tournament: &'a Tournament,
    /// Each player of a name, with each team that they played for, in the order of their ids.
    by_key: HashMap<String, BTreeMap<PlayerId, BTreeSet<&'a Name>>>,
}

impl<'a> Namesakes<'a> {
    fn of(tournament: &'a Tournament) -> Self {
        let mut by_key = HashMap::<_, BTreeMap<_, BTreeSet<_>>>::default();
        for game in tournament.all_matches() {
            for event in &game.events {
                let Some(player) = &event.player else { continue };
                let teams =
                    by_key.entry(player.name.key()).or_default().entry(player.id).or_default();
                teams.insert(&game.teams[event.player_side()]);
            }
        }
        Self { tournament, by_key }
    }

    fn id(&self, player: &Player) -> Option<Name> {
        if player.source_id.is_some() {
            return player.source_id.clone();
        }
        let key = player.name.key();
        let namesakes = self.by_key.get(&key)?;
        let own = namesakes.get(&player.id)?;
        let shares_a_team = |teams: &&BTreeSet<&Name>| !teams.is_disjoint(own);
        if own.len() == 1 && namesakes.values().filter(shares_a_team).count() == 1 {
            return None;
        }
        let number = namesakes.range(..=player.id).count();
        format!("{}:{key}:{number}", self.tournament.info.slug).parse().ok()
    }
}
