//! Match files: one match, a list of them, or a whole tournament.

use std::str::FromStr;

use super::remark::Remark;
use super::tournament_parts::{read_deduction, read_header, read_withdrawal};
use super::{Draft, Entry, Header, stage_list};
use crate::error::{Error, Result};
use crate::limits::{
    EVENTS_PER_MATCH, GOALS_PER_TEAM, MATCH_FILE_BYTES, MATCH_MINUTES, MEBIBYTE, NOTE_CHARS,
};
use crate::memory::Load;
use crate::model::*;
use crate::notice::{Notices, Reading};
use crate::remedy::Remedy;
use crate::rules::Rules;
use crate::text::json::{self, Document, Node, Object};
use crate::text::outline::{Bulk, Outline};
use crate::text::prose::grouped;
use crate::text::spelling::{keyword, looks_like_typo};

/// The newest form of match file that this version reads and writes.
pub const VERSION: u32 = 3;

pub const BULK: Bulk = Bulk { list: "matches", unread: "understood" };

const MATCH_KEYS: &[&str] = &[
    "teams",
    "home_events",
    "away_events",
    "date",
    "stage",
    "group",
    "kind",
    "friendly",
    "status",
    "score",
    "score_at_90",
    "score_at_half_time",
    "extra_time",
    "shootout",
    "records",
    "home_slot",
    "away_slot",
    "number",
    "round",
    "leg",
    "kick_off",
    "utc_offset",
    "pitch",
    "ground",
    "referee",
    "time_set_by_hand",
    "decision",
    "forfeit",
    "set_aside",
    "match_minutes",
];
const EVENT_KEYS: &[&str] = &[
    "event",
    "time",
    "player",
    "player_id",
    "obs",
    "distance",
    "zone",
    "position",
    "penalty",
    "own_goal",
];

pub fn parse(file: &str, text: &str, notices: &mut Notices) -> Result<Draft> {
    read(Document::parse(file, text)?.root(), notices)
}

/// Refuses the text of a match file if it is past a limit on reading one.
pub fn check_size(text: &str) -> Result<()> {
    if text.len() as u64 > MATCH_FILE_BYTES {
        let limit = MATCH_FILE_BYTES / MEBIBYTE;
        return Err(Error::new(format!("it is larger than the limit of {limit} MiB")));
    }
    json::check_size(text).or_else(|_| Outline::of(text, BULK)?.check_sizes())
}

/// Whether it has none of the keys of a match file, nor any that looks like a slip for one.
pub fn is_foreign(root: Node) -> bool {
    let top = root.object().ok();
    let listed = top.and_then(|top| top.get("matches")).unwrap_or(root);
    let Some(first) = listed.one_or_many().into_iter().next().and_then(|first| first.object().ok())
    else {
        return false;
    };
    let own_keys = [
        "teams",
        "home_events",
        "away_events",
        "home_slot",
        "away_slot",
        "matches",
        "type",
        "rules",
    ];
    let is_own =
        |key: &str| own_keys.iter().any(|own| keyword(key) == *own || looks_like_typo(key, own));
    let keys: Vec<&str> = first.keys().collect();
    let is_known = |key: &&str| MATCH_KEYS.contains(key) || ["version", "tournament"].contains(key);
    !keys.iter().any(|key| is_own(key)) && !keys.iter().all(is_known)
}

pub fn read(root: Node, notices: &mut Notices) -> Result<Draft> {
    let whole =
        root.object().ok().filter(|top| top.mentions("matches") || top.mentions("tournament"));
    let Some(top) = whole else {
        return Ok(Draft {
            matches: read_matches(root, Halves::USUAL, notices)?,
            ..Draft::default()
        });
    };
    let version = top.read("version", |node| node.integer(1, u32::MAX))?.unwrap_or(1);
    if version > VERSION {
        return Err(root
            .error(format!("this file is in format {version}, from a newer version of tracker"))
            .hint("upgrade tracker"));
    }
    top.allow_only(&[
        "version",
        "tournament",
        "stages",
        "matches",
        "deductions",
        "lots",
        "withdrawals",
    ])?;
    let names =
        |draw: Node| draw.list()?.into_iter().map(|team| team.parse(Name::from_str)).collect();
    let header = top.read("tournament", |node| read_header(node, notices))?.unwrap_or_default();
    let halves = Halves::of(header.minutes);
    let matches = read_matches(top.require("matches", "[...]")?, halves, notices)?;
    Ok(Draft {
        header: Header {
            names_are_teams: version > 1,
            may_hold_former_draw: version == 2,
            ..header
        },
        shape: top
            .read("stages", |list| stage_list::read(list, matches.len()))?
            .unwrap_or_default(),
        matches,
        deductions: list_of(top, "deductions", read_deduction)?,
        withdrawals: list_of(top, "withdrawals", read_withdrawal)?,
        lots: list_of(top, "lots", names)?,
        ..Draft::default()
    })
}

fn list_of<T>(object: Object, key: &str, item: impl FnMut(Node) -> Result<T>) -> Result<Vec<T>> {
    let items = object.read(key, |node| node.list()?.into_iter().map(item).collect())?;
    Ok(items.unwrap_or_default())
}

fn read_matches(node: Node, halves: Halves, notices: &mut Notices) -> Result<Vec<Entry>> {
    let file = node.location().file;
    let mut load = Load { matches: node.count(), ..Load::default() };
    load.check(&file)?;
    node.read_each(|node| {
        let game = read_match(node, halves, notices)?;
        load.events += game.events.len();
        load.match_text += game.text_bytes();
        load.check(&file)?;
        Ok(Entry::new(node.line(), game))
    })
}

fn read_match(node: Node, halves: Halves, notices: &mut Notices) -> Result<Match> {
    let fields = node.object()?;
    if fields.mentions("type") || fields.mentions("rules") {
        return Err(node.error("this is a rule file, not a match file").hint(Remedy::UseAsRules));
    }
    fields.allow_only(MATCH_KEYS)?;
    let own = fields.read("match_minutes", |node| node.integer(2, MATCH_MINUTES))?;
    let halves = if own.is_some() { Halves::of(own) } else { halves };
    let mut game = Match { halves, has_own_halves: own.is_some(), ..read_sides(fields)? };
    game.date = fields.parse("date", parse_date)?;
    let name = |key| fields.parse(key, Name::from_str);
    game.phase = Phase::new(name("stage")?, name("group")?);
    game.phase.kind = fields.parse("kind", MatchKind::from_str)?;
    let is_friendly_kind = game.phase.kind.take_if(|kind| *kind == MatchKind::Friendly).is_some();
    game.friendly = fields.read("friendly", Node::boolean)?.or(is_friendly_kind.then_some(true));
    game.listing = read_listing(fields)?;
    game.decision = fields.read("decision", read_decision)?;
    game.listing.kick_off = game
        .listing
        .kick_off
        .or(fields.parse("date", |text| Ok(KickOff::after_date(text)))?.flatten());
    game.set_aside = fields.read("set_aside", read_set_aside)?;
    let absent = fields.parse("forfeit", Absent::from_str)?;
    game.status = match (fields.parse("status", Status::from_str)?, absent) {
        (None | Some(Status::Awarded), Some(_)) => Status::Awarded,
        (Some(status), Some(_)) => {
            return Err(node
                .error(format!("a match that is {} cannot be a forfeit", status.in_words()))
                .hint("remove one of \"status\" and \"forfeit\""));
        }
        (Some(status), None) => status,
        (None, None) if game.has_both_teams() => Status::Finished,
        (None, None) => Status::Scheduled,
    };
    game.forfeit = absent.map(|by| Forfeit { by, cause: ForfeitCause::NoShow });
    for (side, key) in [(Side::Home, "home_events"), (Side::Away, "away_events")] {
        game.events.extend(list_of(fields, key, |event| read_event(event, side, notices))?);
    }
    if game.events.len() > EVENTS_PER_MATCH {
        let limit = grouped(EVENTS_PER_MATCH);
        return Err(node
            .error(format!("this match has more events than the limit of {limit}"))
            .hint("check that the file is what you meant"));
    }
    game.sort_events();

    let kinds = list_of(fields, "records", |kind| {
        Ok((keyword(kind.text()?), kind.parse(Records::from_str)?))
    })?;
    let stated = fields.get("records").is_some();
    game.records =
        kinds.iter().fold(Records { cards: !stated, saves: !stated }, |all, kind| all.and(kind.1));
    let keeps_goals = !stated || kinds.iter().any(|(word, _)| word == "goals");
    read_result(fields, &mut game, keeps_goals)?;
    if game.has_begun() && !game.has_both_teams() {
        return Err(node
            .error("this match has a result, but not both of its teams")
            .hint("name them"));
    }
    Ok(game)
}

/// A side that has a slot need not have a team.
fn read_sides(fields: Object) -> Result<Match> {
    let slot = |key| fields.parse(key, Name::from_str);
    let placeholders = Sides::new(slot("home_slot")?, slot("away_slot")?);
    let teams =
        fields.require("teams", "{\"home\": \"Uruguay\", \"away\": \"Spain\"}")?.object()?;
    teams.allow_only(&["home", "away"])?;
    let team = |side: Side| match placeholders[side] {
        Some(_) => teams.parse(side.as_str(), Name::from_str),
        None => teams.require(side.as_str(), "\"Uruguay\"")?.parse(Name::from_str).map(Some),
    };
    let game = match (team(Side::Home)?, team(Side::Away)?) {
        (Some(home), Some(away)) => {
            Match::listed(home, away).map_err(|error| error.at(teams.node.place()))?
        }
        (home, away) => Match {
            teams: Sides::new(home, away).map(Option::unwrap_or_default),
            ..Match::default()
        },
    };
    Ok(Match { placeholders, ..game })
}

fn read_listing(fields: Object) -> Result<Listing> {
    Ok(Listing {
        number: fields.read("number", |node| node.integer(1, u32::MAX))?,
        round: fields.read("round", |node| node.integer(0, u16::MAX))?,
        leg: fields.parse("leg", Leg::from_str)?,
        kick_off: fields.parse("kick_off", KickOff::from_str)?,
        utc_offset: fields.parse("utc_offset", str::parse)?,
        pitch: fields.parse("pitch", Name::from_str)?,
        ground: fields.parse("ground", Ground::from_str)?,
        referee: fields.parse("referee", Name::from_str)?,
        time_set_by_hand: fields.read("time_set_by_hand", Node::boolean)?.unwrap_or(false),
    })
}

fn read_decision(node: Node) -> Result<Decision> {
    let fields = node.object()?;
    fields.allow_only(&["winner", "reason"])?;
    Ok(Decision {
        winner: fields.require("winner", "\"home\"")?.parse(Side::from_str)?,
        reason: fields.require("reason", "\"coin toss\"")?.parse(Name::from_str)?,
    })
}

fn read_result(fields: Object, game: &mut Match, keeps_goals: bool) -> Result<()> {
    let listed = game.listed_goals();
    let implied = (game.status.events_count() || listed != Score::default()).then_some(listed);
    game.score = fields.read("score", read_score)?.or(implied.filter(|_| keeps_goals));
    if let Some(forfeit) = game.forfeit.filter(|_| fields.get("score").is_none()) {
        game.score = Some(forfeit.by.score(Rules::default().forfeit_score()));
    } else if game.score.is_none() && game.status.counts() {
        fields.require("score", "[2, 1]")?;
    }
    let at = |key| fields.get(key).unwrap_or(fields.node).place();
    game.check_goals_fit().map_err(|error| {
        error.at(at("score")).hint("correct the score, or remove the extra goals")
    })?;

    game.score_at_90 = fields.read("score_at_90", read_score)?;
    game.score_at_half_time = fields.read("score_at_half_time", read_score)?;
    game.check_half_time_fits().map_err(|error| error.at(at("score_at_half_time")))?;
    let all_timed = game.unlisted_goals() == Score::default()
        && game.events.iter().all(|event| event.time.is_some());
    game.extra_time = match (fields.read("extra_time", Node::boolean)?, game.went_to_extra_time()) {
        (Some(false), true) => {
            let end = game.halves.full_time();
            return Err(Error::new(format!(
                "extra_time is false, but an event is later than minute {end}"
            ))
            .at(at("extra_time"))
            .hint(format!("write added time as {end}+2, not {}", end + 2)));
        }
        (None, late) if !fields.mentions("extra_time") => (late || all_timed).then_some(late),
        (stated, _) => stated,
    };
    game.shootout = fields.read("shootout", read_shootout)?;
    Ok(())
}

fn read_shootout(node: Node) -> Result<Shootout> {
    match node.parse(Side::from_str) {
        Ok(winner) => Ok(Shootout { winner, kicks: None }),
        Err(_) => Shootout::from_kicks(read_score(node)?).map_err(|error| error.at(node.place())),
    }
}

fn read_set_aside(node: Node) -> Result<SetAside> {
    let fields = node.object()?;
    fields.allow_only(&["unlisted_goals", "shootout"])?;
    let unlisted = fields.read("unlisted_goals", read_score)?.unwrap_or_default();
    Ok(SetAside { was_in_play: false, unlisted, shootout: fields.read("shootout", read_shootout)? })
}

/// `[2, 1]`, or `"2-1"`.
pub(super) fn read_score(node: Node) -> Result<Score> {
    if !node.is_list() {
        return node.parse(Score::from_str);
    }
    match node.list()?.as_slice() {
        [home, away] => {
            Ok(Score::new(home.integer(0, GOALS_PER_TEAM)?, away.integer(0, GOALS_PER_TEAM)?))
        }
        _ => Err(node.error("a score has two numbers").hint("write [home, away], as in [2, 1]")),
    }
}

fn read_event(node: Node, side: Side, notices: &mut Notices) -> Result<Event> {
    let fields = node.object()?;
    fields.allow_only(EVENT_KEYS)?;
    let kind = fields.require("event", "\"score\"")?.parse(EventKind::from_str)?;
    // An explicit null says "not known", where leaving the key out is a slip or takes a default.
    if !fields.mentions("time") {
        fields.require("time", "\"45+2\"")?;
    }
    let mut event = Event::new(kind, side);
    event.time = fields.parse("time", Clock::read)?;
    let source_id = fields.parse("player_id", Name::from_str)?;
    event.player = fields
        .parse("player", Name::from_str)?
        .map(|name| Player { source_id, ..Player::named(name) });
    event.note = fields.parse("obs", parse_note)?;

    let remark = Remark::new(event.note.as_deref().unwrap_or_default());
    event.position = match fields.parse("position", Position::from_str)? {
        None if !fields.mentions("position") => {
            Some(if remark.goalkeeper() { Position::Goalkeeper } else { Position::Outfield })
        }
        stated => stated,
    };
    if kind != EventKind::Goal {
        return Ok(event);
    }

    let flag = |key, remarked| match fields.mentions(key) {
        true => fields.read(key, Node::boolean),
        false => Ok(Some(remarked)),
    };
    event.penalty = flag("penalty", remark.penalty())?;
    event.own_goal = flag("own_goal", remark.own_goal())?;
    event.distance = fields.parse("distance", Distance::from_str)?;
    let from_outside = remark.outside_box();
    event.zone = fields.parse("zone", Zone::from_str)?.or(from_outside.then_some(Zone::OutsideBox));
    if let Some(contradiction) = event.contradiction() {
        notices.push(Reading::Contradiction { cause: contradiction.at(node.location()) });
    }
    Ok(event)
}

fn parse_note(text: &str) -> Result<Box<str>> {
    if text.chars().nth(NOTE_CHARS).is_some() {
        let limit = grouped(NOTE_CHARS);
        return Err(Error::new(format!("the text is past the limit of {limit} characters"))
            .hint("shorten it"));
    }
    Ok(text.replace('\0', "").into())
}
