//! openfootball's JSON, for World Cups and leagues.

use std::str::FromStr;

use foldhash::HashMap;

use super::match_file::read_score;
use super::{Draft, Entry, SquadMember, drop_surplus_goals};
use crate::error::{Notices, Result};
use crate::model::*;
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

/// `stem` is the file's name, which is the slug of anything but a World Cup.
pub fn read(root: Node, stem: &str, notices: &mut Notices) -> Result<Draft> {
    let name = root.object()?.parse("name", Name::from_str)?;
    let world_cup = name.as_deref().and_then(world_cup_slug);
    let is_world_cup = world_cup.is_some();
    let mut draft = Draft::of(world_cup.map_or_else(|| Slug::from_title(stem), Ok)?, name);
    for list in match_lists(root) {
        let round = list.parse("name", Name::from_str)?.filter(|_| list.node.line() != root.line());
        for node in list.read("matches", Node::list)?.unwrap_or_default() {
            let game = read_match(node.object()?, round.clone(), is_world_cup)?;
            let teams = [&game.teams.home, &game.teams.away];
            if is_world_cup && game.score.is_none() && teams.into_iter().any(is_placeholder) {
                notices.note("matches whose teams are not known yet were left out");
                draft.header.partial = true;
                continue;
            }
            let mut entry = Entry { line: node.line(), game };
            drop_surplus_goals(&node.location().file, &mut entry, notices);
            draft.matches.push(entry);
        }
    }
    mark_second_group_stage(&mut draft.matches);
    Ok(draft)
}

fn world_cup_slug(title: &str) -> Option<Slug> {
    let words = keyword(title);
    let (name, year) = words.trim_start_matches("fifa_").rsplit_once('_')?;
    let women = matches!(name, "women_s_world_cup" | "womens_world_cup");
    let year: u16 = year.parse().ok().filter(|_| women || name == "world_cup")?;
    Some(Slug::world_cup(year.into(), women))
}

/// `1A`, `W73`, `3A/B/C`: a place in the bracket, where no nation's name has a digit.
fn is_placeholder(team: &Name) -> bool {
    team.contains(|c: char| c.is_ascii_digit()) || team.key().contains("winner")
}

fn read_match(fields: Object, round: Option<Name>, is_world_cup: bool) -> Result<Match> {
    let team = |key| {
        let team = fields.require(key, "\"Uruguay\"")?;
        team.object().ok().and_then(|team| team.get("name")).unwrap_or(team).parse(Name::from_str)
    };
    let mut game = Match::between(team("team1")?, team("team2")?)
        .map_err(|error| error.at(fields.node.place()))?;
    game.date = fields.parse("date", parse_date)?;
    let round = fields.parse("round", Name::from_str)?.or(round);
    game.phase = phase(round, fields.parse("group", Name::from_str)?, is_world_cup);

    match fields.get("score") {
        Some(score) if score.is_object() => {
            let part = |key| score.object()?.read(key, read_score);
            let (at_90, after_extra_time) = (part("ft")?, part("et")?);
            game.score = after_extra_time.or(at_90);
            game.extra_time = game.score.map(|_| after_extra_time.is_some());
            game.score_at_90 = at_90.filter(|_| after_extra_time.is_some());
            let shootout = part("p")?.map(Shootout::from_kicks).transpose();
            game.shootout = shootout.map_err(|error| error.at(score.place()))?;
        }
        Some(score) if !score.one_or_many().is_empty() => game.score = Some(read_score(score)?),
        _ => {}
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
    settle_late_goals(&mut game);
    Ok(game)
}

/// Where the score says that there was no extra time, a goal at 92 was scored at 90+2.
fn settle_late_goals(game: &mut Match) {
    if game.extra_time != Some(false) {
        return;
    }
    let times = || game.events.iter().filter_map(|goal| goal.time);
    if times().any(|time| time.minute() > LATEST_STOPPAGE) {
        game.extra_time = Some(true);
        return;
    }
    for goal in &mut game.events {
        if let Some(time) = goal.time.filter(|time| time.in_extra_time()) {
            goal.time = Clock::new(90, u32::from(time.minute()) - 90).ok();
        }
    }
}

fn phase(round: Option<Name>, group: Option<Name>, is_world_cup: bool) -> Phase {
    let round = round.as_deref().unwrap_or_default();
    let round = round.trim_end_matches(", Replays").trim_end_matches(", Replay");
    let words = keyword(round);
    if let Some(group) =
        words.strip_prefix("group_").and_then(|rest| rest.strip_suffix("_play_off"))
    {
        return Phase::new(Some(Name::known("play-off")), Some(Name::known(group)));
    }
    if group.is_some() {
        return Phase::new(None, group);
    }
    // The World Cups of 1934 and 1938 had 16 teams and no groups.
    let opening = is_world_cup && matches!(words.as_str(), "first_round" | "preliminary_round");
    let named = Phase::new(if opening { "round of 16" } else { round }.parse().ok(), None);
    let is_stage =
        named.kind == MatchKind::Knockout || named.stage.as_deref() == Some(stage::FINAL_ROUND);
    if is_stage { named } else { Phase::default() }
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
fn mark_second_group_stage(entries: &mut [Entry]) {
    let mut games: Vec<&mut Match> = entries.iter_mut().map(|entry| &mut entry.game).collect();
    games.sort_by_key(|game| game.date);
    let mut first_groups = HashMap::<Name, Name>::default();
    let mut later = foldhash::HashSet::default();
    for game in games {
        let Some(group) = game.phase.group.clone() else { continue };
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
