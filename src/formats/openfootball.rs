//! openfootball's JSON, for World Cups and leagues.

use std::str::FromStr;

use foldhash::HashMap;

use super::match_file::read_score;
use super::rounds::{Labels, Rounds, without_leg};
use super::seasons;
use super::{Draft, Entry, SquadMember, drop_surplus_goals};
use crate::error::Result;
use crate::limits::GOALS_PER_TEAM;
use crate::model::placeholder::Placeholder;
use crate::model::*;
use crate::notice::{Notices, Reading};
use crate::sorting::Sorting;
use crate::text::json::{Node, Object};
use crate::text::spelling::{key, keyword};

pub const SQUADS: &str = "worldcup.squads.json";

/// The last minute that is likelier to be added time than an unrecorded extra time.
const LATEST_STOPPAGE: u8 = 104;

/// The objects that hold matches: the file itself or, in older files, each of its rounds.
fn match_lists(root: Node<'_>) -> Vec<Object<'_>> {
    let Ok(top) = root.object() else { return vec![] };
    let rounds = top.get("rounds").map(Node::one_or_many).unwrap_or_default();
    rounds.into_iter().filter_map(|round| round.object().ok()).chain([top]).collect()
}

pub fn recognises(root: Node) -> bool {
    let firsts =
        match_lists(root).into_iter().filter_map(|list| list.get("matches")?.one_or_many().pop());
    firsts.filter_map(|game| game.object().ok()).any(|game| game.mentions("team1"))
}

/// A list of groups, teams or grounds, as the data sets keep beside their matches.
pub fn is_companion(root: Node) -> bool {
    let Ok(top) = root.object() else { return false };
    let lists = |key| top.get(key).is_some_and(|node| node.list().is_ok());
    ["groups", "clubs", "teams", "stadiums"].into_iter().any(lists)
        && top.mentions("name")
        && !["matches", "rounds", "score", "home_events", "away_events"]
            .into_iter()
            .any(|key| top.mentions(key))
}

/// `stem` is the file's name, which with its season is the slug of anything but a World Cup.
pub fn read(
    root: Node,
    stem: &str,
    folder: Option<Season>,
    notices: &mut Notices,
) -> Result<Draft> {
    let name = root.object()?.parse("name", Name::from_str)?;
    let world_cup = name.as_deref().and_then(world_cup_slug);
    let is_world_cup = world_cup.is_some();
    let season = name
        .as_deref()
        .and_then(Season::in_text)
        .or(folder)
        .filter(|_| Season::in_text(stem).is_none());
    let mut draft = match world_cup {
        Some(slug) => Draft::of(slug, name),
        None => Draft { header: seasons::header(stem, name, season)?, ..Draft::default() },
    };
    let mut rounds = Rounds::default();
    for list in match_lists(root) {
        let round = list.parse("name", Name::from_str)?.filter(|_| list.node.line() != root.line());
        for node in list.read("matches", Node::list)?.unwrap_or_default() {
            let fields = node.object()?;
            let mut entry = Entry::new(node.line(), read_match(fields, notices)?);
            rounds.place(&mut entry.game, labels(fields, round.as_ref(), is_world_cup)?);
            drop_surplus_goals(&node.location().file, &mut entry, notices);
            draft.matches.push(entry);
        }
    }
    rounds.make_stages(&mut draft.matches);
    mark_second_group_stage(&mut draft.matches);
    Ok(draft)
}

pub(super) fn world_cup_slug(title: &str) -> Option<Slug> {
    let words = keyword(title);
    let (name, year) = words.trim_start_matches("fifa_").rsplit_once('_')?;
    let women = matches!(name, "women_s_world_cup" | "womens_world_cup");
    let year: u16 = year.parse().ok().filter(|_| women || name == "world_cup")?;
    Some(Slug::world_cup(year.into(), women))
}

fn read_match(fields: Object, notices: &mut Notices) -> Result<Match> {
    let team = |key| {
        let team = fields.require(key, "\"Uruguay\"")?;
        team.object().ok().and_then(|team| team.get("name")).unwrap_or(team).parse(Name::from_str)
    };
    let mut game = Match::listed(team("team1")?, team("team2")?)
        .map_err(|error| error.at(fields.node.place()))?;
    game.date = fields.parse("date", parse_date)?;
    game.listing = read_listing(fields);

    let Scores { at_half_time, at_90, after_extra_time, kicks, is_itemised } = read_scores(fields)?;
    game.score = after_extra_time.or(at_90);
    game.extra_time = game.score.filter(|_| is_itemised).map(|_| after_extra_time.is_some());
    game.score_at_90 = at_90.filter(|_| after_extra_time.is_some());
    game.score_at_half_time =
        at_half_time.filter(|early| at_90.is_some_and(|full| early.is_within(full)));
    match kicks.map(Shootout::from_kicks).transpose() {
        Ok(shootout) => game.shootout = shootout,
        Err(cause) => {
            notices.push(Reading::LeftUnknown { cause: cause.at(fields.node.location()) })
        }
    }
    game.status = match (fields.parse("status", Status::from_str)?, game.score) {
        (Some(status), score) if score.is_some() || !status.counts() => status,
        (_, Some(_)) => Status::Finished,
        (_, None) => Status::Scheduled,
    };
    for (side, key) in [(Side::Home, "goals1"), (Side::Away, "goals2")] {
        for goal in fields.read(key, Node::list)?.unwrap_or_default() {
            game.events.push(read_goal(goal.object()?, side)?);
        }
    }
    for (written, taken) in read_late_goals_as_added_time(&mut game) {
        notices.push(Reading::TakenAsAddedTime { place: fields.node.location(), written, taken });
    }
    Ok(game)
}

#[derive(Default)]
struct Scores {
    at_half_time: Option<Score>,
    at_90: Option<Score>,
    after_extra_time: Option<Score>,
    kicks: Option<Score>,
    /// It would have told of any extra time.
    is_itemised: bool,
}

/// From `"score": {"ft": …}`, from `"score": [2, 1]`, or from the older `"score1"` and `"score2"`.
fn read_scores(fields: Object) -> Result<Scores> {
    let pair = |ending: &str| -> Result<Option<Score>> {
        let goals = |team: u8| {
            fields.read(&format!("score{team}{ending}"), |node| node.integer(0, GOALS_PER_TEAM))
        };
        Ok(Sides::new(goals(1)?, goals(2)?).zip())
    };
    Ok(match fields.get("score") {
        Some(score) if score.is_object() => {
            let part = |key| score.object()?.read(key, read_score);
            Scores {
                // No result depends on it, so one that cannot be read stops nothing.
                at_half_time: part("ht").unwrap_or_default(),
                at_90: part("ft")?,
                after_extra_time: part("et")?,
                kicks: part("p")?,
                is_itemised: true,
            }
        }
        Some(score) if !score.one_or_many().is_empty() => {
            Scores { at_90: Some(read_score(score)?), ..Scores::default() }
        }
        _ => Scores {
            at_half_time: pair("i").unwrap_or_default(),
            at_90: pair("")?,
            after_extra_time: pair("et")?,
            kicks: pair("p")?,
            is_itemised: true,
        },
    })
}

/// Where the score says that there was no extra time, a goal at 92 was scored at 90+2. Returns
/// each such time as it was written, and as it was taken.
pub(super) fn read_late_goals_as_added_time(game: &mut Match) -> Vec<(Clock, Clock)> {
    let mut rewritten = Vec::new();
    if game.extra_time != Some(false) {
        return rewritten;
    }
    let times = || game.events.iter().filter_map(|goal| goal.time);
    // A match that has a goal at 90+5 would not write one of its added time as 91.
    let writes_added_time =
        times().any(|time| time.minute() == 90 && time.added().is_some_and(|added| added > 0));
    let latest_in_normal_time = if writes_added_time { 90 } else { LATEST_STOPPAGE };
    if times().any(|time| time.minute() > latest_in_normal_time) {
        game.extra_time = Some(true);
        return rewritten;
    }
    for goal in &mut game.events {
        if let Some(time) = goal.time.filter(|time| time.in_extra_time(Halves::USUAL)) {
            goal.time = Clock::new(90, u32::from(time.minute()) - 90).ok();
            rewritten.extend(goal.time.map(|taken| (time, taken)));
        }
    }
    rewritten
}

/// None of this is needed for a result, so what cannot be read stays unknown.
fn read_listing(fields: Object) -> Listing {
    let venue = fields.get("ground").or(fields.get("stadium"));
    let venue =
        venue.map(|venue| venue.object().ok().and_then(|venue| venue.get("name")).unwrap_or(venue));
    Listing {
        number: fields.get("num").and_then(|number| number.integer(1, u32::MAX).ok()),
        kick_off: fields.get("time").and_then(|time| time.parse(KickOff::from_str).ok()),
        utc_offset: fields.get("time").and_then(|time| UtcOffset::within(time.text().ok()?)),
        pitch: venue.and_then(|venue| venue.parse(Name::from_str).ok()),
        ..Listing::default()
    }
}

fn labels(fields: Object, heading: Option<&Name>, is_world_cup: bool) -> Result<Labels> {
    let name = |key| fields.parse(key, Name::from_str);
    let (mut round, group) = (name("round")?.or(heading.cloned()), name("group")?);
    // The World Cups of 1934 and 1938 had 16 teams and no groups.
    if let Some((Some(bare), leg)) =
        round.as_ref().filter(|_| is_world_cup && group.is_none()).map(without_leg)
        && matches!(keyword(&bare).as_str(), "first_round" | "preliminary_round")
    {
        round =
            Some(Name::known(if leg.is_some() { "round of 16, replay" } else { "round of 16" }));
    }
    Ok(Labels { stage: name("stage")?, round, group })
}

fn read_goal(fields: Object, side: Side) -> Result<Event> {
    let offset = fields.read("offset", |node| node.integer(0, 1000u32))?.unwrap_or(0);
    let flag = |key| fields.read(key, Node::boolean).map(|flag| flag.or(Some(false)));
    Ok(Event {
        player: fields.parse("name", Name::from_str)?.map(Player::named),
        time: fields.parse("minute", |text| match Clock::split(text) {
            Some((minute, None)) => Clock::new(minute, offset),
            _ => text.parse(),
        })?,
        penalty: flag("penalty")?,
        own_goal: flag("owngoal")?,
        ..Event::new(EventKind::Goal, side)
    })
}

/// The format has no stages for groups. A group whose teams were in another before is a later one.
pub(super) fn mark_second_group_stage(entries: &mut [Entry]) {
    let mut games: Vec<&mut Match> = entries.iter_mut().map(|entry| &mut entry.game).collect();
    games.order_by_key(|game| game.date);
    let mut first_groups = HashMap::<Name, Name>::default();
    let mut later = foldhash::HashSet::default();
    for game in games {
        let is_unnamed = game.phase.stage.as_deref() == Some(stage::GROUP_STAGE);
        let has_slot =
            game.teams.both().iter().any(|team| Placeholder::read(team, &|_| false).is_some());
        let Some(group) = game.phase.group.clone().filter(|_| is_unnamed && !has_slot) else {
            continue;
        };
        let teams = [&game.teams.home, &game.teams.away];
        let moved =
            teams.map(|team| *first_groups.entry(team.clone()).or_insert(group.clone()) != group);
        if moved.contains(&true) || teams.iter().any(|team| later.contains(*team)) {
            later.extend(teams.map(Name::clone));
            game.phase.stage = Some(Name::known(stage::SECOND_GROUP_STAGE));
        }
    }
}

/// Adds the squads, and gives each scorer who is in one their position.
pub fn add_squads(draft: &mut Draft, root: Node) -> Result<()> {
    for squad in root.list()? {
        let squad = squad.object()?;
        let team = squad.require("name", "\"Uruguay\"")?.parse(Name::from_str)?;
        for member in squad.read("players", Node::list)?.unwrap_or_default() {
            let member = member.object()?;
            let player = Player::named(member.require("name", "\"...\"")?.parse(Name::from_str)?);
            let position = member.parse("pos", Position::from_str)?;
            draft.squads.push(SquadMember { team: team.clone(), player, position });
        }
    }
    // The two files spell some teams differently.
    let nation =
        |team: &Name| nations::named(team).map_or_else(|| team.key(), |nation| key(nation.name));
    let mut positions = HashMap::<(String, String), Option<Position>>::default();
    for member in &draft.squads {
        let known = positions
            .entry((nation(&member.team), member.player.name.key()))
            .or_insert(member.position);
        *known = known.filter(|_| *known == member.position);
    }
    for Entry { game, .. } in &mut draft.matches {
        for goal in &mut game.events {
            let Some(name) = goal.player_name() else { continue };
            let who = (nation(&game.teams[goal.player_side()]), name.key());
            goal.position = positions.get(&who).copied().flatten();
        }
    }
    Ok(())
}
