//! A StatsBomb open-data folder, which has what no other source does: where each goal was
//! scored from, and the penalties that were saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Draft, Entry, drop_surplus_goals, file, groups};
use crate::error::{Error, Place, Result};
use crate::limits::{GOALS_PER_TEAM, JSON_BYTES};
use crate::model::*;
use crate::notice::{Notices, Reading};
use crate::sorting::Sorting;

const METRES_PER_YARD: f64 = 0.9144;
const MENS_WORLD_CUP: u32 = 43;
const WOMENS_WORLD_CUP: u32 = 72;
const SHOT: u32 = 16;
const OWN_GOAL_AGAINST: u32 = 20;
const GOALKEEPER: u32 = 23;
const SHOT_GOAL: u32 = 97;
const SHOT_PENALTY: u32 = 88;
/// "Penalty Saved", and "Penalty Saved to Post".
const PENALTY_SAVED: [u32; 2] = [29, 109];
const RED_CARD: u32 = 5;
const SHOOT_OUT: u8 = 5;
/// An own goal within so many seconds of a shot is that shot, turned in.
const DEFLECTION_SECONDS: u32 = 3;

#[derive(Deserialize)]
struct MatchRecord {
    match_id: u64,
    match_date: String,
    competition: Competition,
    season: Season,
    home_team: Team,
    away_team: Team,
    home_score: Option<u16>,
    away_score: Option<u16>,
    competition_stage: Option<Tag>,
    match_week: Option<u16>,
    stadium: Option<Tag>,
}

#[derive(Deserialize)]
struct Competition {
    competition_id: u32,
    competition_name: String,
}

#[derive(Deserialize)]
struct Season {
    season_name: String,
}

#[derive(Deserialize)]
struct Team {
    #[serde(alias = "home_team_id", alias = "away_team_id")]
    id: Option<u32>,
    #[serde(alias = "home_team_name", alias = "away_team_name")]
    name: String,
    #[serde(alias = "home_team_group", alias = "away_team_group")]
    group: Option<String>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Tag {
    id: u32,
    name: String,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Action {
    period: u8,
    minute: u16,
    second: u8,
    r#type: Tag,
    team: Tag,
    player: Option<Tag>,
    position: Option<Tag>,
    location: Option<Vec<f64>>,
    shot: Option<Detail>,
    goalkeeper: Option<Detail>,
    foul_committed: Option<Detail>,
    bad_behaviour: Option<Detail>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Detail {
    r#type: Tag,
    outcome: Tag,
    card: Option<Tag>,
}

/// The folder that holds `matches/`, if `path` is one or is the repository around one.
pub fn data_folder(path: &Path) -> Option<PathBuf> {
    [path.to_owned(), path.join("data")].into_iter().find(|folder| !season_files(folder).is_empty())
}

fn season_files(folder: &Path) -> Vec<PathBuf> {
    let inside = |folder: PathBuf| {
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|e| e.path())
    };
    let mut files: Vec<PathBuf> = inside(folder.join("matches")).flat_map(inside).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
    files.order();
    files
}

fn load<T: DeserializeOwned>(path: &Path, notices: &mut Notices) -> Result<Vec<T>> {
    parse(&file::name(path), file::text(path, JSON_BYTES, None, notices)?.as_bytes())
}

fn parse<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<Vec<T>> {
    serde_json::from_slice(bytes).map_err(|error| {
        Error::new(format!("this is not StatsBomb data: {error}"))
            .at(Place::line(file, error.line()))
            .hint("download the file again")
    })
}

pub fn match_ids(file: &str, bytes: &[u8]) -> Result<Vec<u64>> {
    Ok(parse::<MatchRecord>(file, bytes)?.iter().map(|record| record.match_id).collect())
}

/// An events file with only what is read of it: its goals, saves and cards, the shots that
/// became own goals, and a sign of each period.
pub fn cut_down(file: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    let mut actions: Vec<Action> = parse(file, bytes)?;
    let mut periods = foldhash::HashSet::default();
    let turned_in: Vec<usize> =
        (0..actions.len()).filter_map(|index| shot_turned_in(&actions, index)).collect();
    let mut indexes = 0..;
    actions.retain(|action| {
        let was_turned_in = indexes.next().is_some_and(|index| turned_in.contains(&index));
        periods.insert(action.period) || action.kind().is_some() || was_turned_in
    });
    serde_json::to_vec(&actions).map_err(Error::internal)
}

/// If the action at `index` is an own goal, the index of the opponents' shot that led to it.
fn shot_turned_in(actions: &[Action], index: usize) -> Option<usize> {
    let own_goal = Some(&actions[index]).filter(|action| action.r#type.id == OWN_GOAL_AGAINST)?;
    let is_just_before = |&earlier: &usize| {
        actions[earlier].period == own_goal.period
            && actions[earlier].seconds().abs_diff(own_goal.seconds()) <= DEFLECTION_SECONDS
    };
    (0..index).rev().take_while(is_just_before).find(|&earlier| {
        actions[earlier].r#type.id == SHOT && actions[earlier].team.name != own_goal.team.name
    })
}

impl Action {
    fn seconds(&self) -> u32 {
        u32::from(self.minute) * 60 + u32::from(self.second)
    }

    /// Where it happened, with its own team attacking towards x = 120.
    fn spot(&self) -> Option<(f64, f64)> {
        match self.location.as_deref()? {
            &[x, y, ..] => Some((x, y)),
            _ => None,
        }
    }

    fn goal(&self) -> Option<&Detail> {
        self.shot.as_ref().filter(|shot| shot.outcome.id == SHOT_GOAL)
    }

    fn kind(&self) -> Option<EventKind> {
        let card = self
            .foul_committed
            .iter()
            .chain(&self.bad_behaviour)
            .find_map(|detail| detail.card.as_ref());
        let saved = self.goalkeeper.as_ref().is_some_and(|d| PENALTY_SAVED.contains(&d.r#type.id));
        match (self.r#type.id, card) {
            (SHOT, _) if self.goal().is_some() => Some(EventKind::Goal),
            (OWN_GOAL_AGAINST, _) => Some(EventKind::Goal),
            (GOALKEEPER, _) if saved => Some(EventKind::PenaltySave),
            (_, Some(card)) if card.id == RED_CARD => Some(EventKind::RedCard),
            (_, Some(_)) => Some(EventKind::Booking),
            _ => None,
        }
    }
}

pub fn read(folder: &Path, notices: &mut Notices) -> Result<Vec<Draft>> {
    let mut drafts = BTreeMap::<Slug, Draft>::new();
    let mut without_events = 0;
    for path in season_files(folder) {
        for record in load::<MatchRecord>(&path, notices)? {
            let located = |error: Error| {
                error.about(format!("match {}", record.match_id)).in_file(&file::name(&path))
            };
            let (slug, name) = tournament(&record).map_err(located)?;
            let mut entry = Entry::new(1, read_match(&record).map_err(located)?);
            let events = folder.join("events").join(format!("{}.json", record.match_id));
            if events.exists() {
                add_events(&mut entry.game, &record, &load(&events, notices)?)
                    .map_err(|error| error.in_file(&file::name(&events)))?;
                drop_surplus_goals(&file::name(&events), &mut entry, notices);
            } else {
                without_events += 1;
            }
            drafts
                .entry(slug.clone())
                .or_insert_with(|| Draft::of(slug, Some(name)))
                .matches
                .push(entry);
        }
    }
    if without_events > 0 {
        notices.push(Reading::NoEventsFile { matches: without_events });
    }
    for draft in drafts.values_mut() {
        groups::find(draft);
        draft.header.partial = !looks_complete(&draft.matches);
    }
    Ok(drafts.into_values().collect())
}

fn tournament(record: &MatchRecord) -> Result<(Slug, Name)> {
    let Competition { competition_id: id, competition_name } = &record.competition;
    let season = &record.season.season_name;
    // A season is written 2015/2016, and its slug ends 2015-16.
    let short = season
        .split_once('/')
        .map(|(first, second)| format!("{first}/{}", second.get(2..).unwrap_or(second)));
    let name: Name = format!("{competition_name} {}", short.as_ref().unwrap_or(season)).parse()?;
    let slug = match (*id, season.parse::<u16>()) {
        (MENS_WORLD_CUP | WOMENS_WORLD_CUP, Ok(year)) => {
            Slug::world_cup(year.into(), *id == WOMENS_WORLD_CUP)
        }
        _ => Slug::from_title(&name)?,
    };
    Ok((slug, name))
}

fn read_match(record: &MatchRecord) -> Result<Match> {
    let name = |team: &Team| {
        let women = record.competition.competition_id == WOMENS_WORLD_CUP;
        team.name.strip_suffix(" Women's").filter(|_| women).unwrap_or(&team.name).parse()
    };
    let mut game = Match::between(name(&record.home_team)?, name(&record.away_team)?)?;
    game.date = Some(parse_date(&record.match_date)?);
    let stage = record.competition_stage.as_ref().filter(|stage| stage.name != "Regular Season");
    game.phase = Phase::new(stage.and_then(|stage| stage.name.parse().ok()), None);
    // Teams keep their group in the data all through the knockout rounds.
    if game.phase.stage.as_deref() == Some(stage::GROUP_STAGE) {
        let group = record.home_team.group.as_ref().or(record.away_team.group.as_ref());
        game.phase = match group.and_then(|group| group.parse().ok()) {
            Some(group) => Phase::new(None, Some(group)),
            None => Phase::UNPLACED,
        };
    }
    // Its kick-off times are not the clock at the ground, and its weeks run on through a knockout.
    let has_matchdays = stage.is_none_or(|stage| stage.name == "Group Stage");
    game.listing.round = record.match_week.filter(|&week| has_matchdays && week > 0);
    game.listing.pitch = record.stadium.as_ref().and_then(|stadium| stadium.name.parse().ok());
    let goals = |goals: Option<u16>| goals.filter(|&goals| goals <= GOALS_PER_TEAM);
    game.score =
        goals(record.home_score).zip(goals(record.away_score)).map(|(h, a)| Score::new(h, a));
    game.status = if game.score.is_some() { Status::Finished } else { Status::Scheduled };
    Ok(game)
}

fn add_events(game: &mut Match, record: &MatchRecord, actions: &[Action]) -> Result<()> {
    // Many cards are missing from the 2018 World Cup.
    let edition = (record.competition.competition_id, record.season.season_name.as_str());
    game.records = Records { cards: edition != (MENS_WORLD_CUP, "2018"), saves: true };
    game.extra_time = Some(actions.iter().any(|action| matches!(action.period, 3 | 4)));
    let teams = Sides::new(&record.home_team, &record.away_team);
    let mut kicks = Score::default();
    for (index, action) in actions.iter().enumerate() {
        let (Some(kind), goal) = (action.kind(), action.goal()) else { continue };
        let acted = |&side: &Side| {
            teams[side].id == Some(action.team.id) || teams[side].name == action.team.name
        };
        let side = Side::BOTH.into_iter().find(acted).ok_or_else(|| {
            Error::new(format!("{} did not play in {}", action.team.name, game.pairing()))
                .hint("use files from the same release of the data")
        })?;
        let is_card = EventKind::CARDS.contains(&kind);
        if action.period >= SHOOT_OUT && !is_card {
            kicks[side] = kicks[side].saturating_add(goal.is_some().into());
            continue;
        }
        let mut event = Event::new(kind, side);
        event.time = clock(action);
        event.player =
            action.player.as_ref().and_then(|player| player.name.parse().ok()).map(Player::named);
        event.position = action.position.as_ref().map(|position| line_of(&position.name));
        if kind == EventKind::Goal {
            event.own_goal = Some(goal.is_none());
            event.penalty = Some(goal.is_some_and(|shot| shot.r#type.id == SHOT_PENALTY));
            let mut spot = action.spot();
            if goal.is_none() {
                event.side = side.other();
                // This is used only where a better source credits the goal to an attacker.
                let shot = shot_turned_in(actions, index).and_then(|shot| actions[shot].spot());
                spot = shot.or(spot.map(|(x, y)| (120.0 - x, 80.0 - y)));
            }
            if let Some((x, y)) = spot {
                locate(&mut event, x, y);
            }
        }
        game.events.push(event);
    }
    game.shootout = Shootout::from_kicks(kicks).ok();
    Ok(())
}

/// The data counts elapsed minutes, which run on past the end of each period.
fn clock(action: &Action) -> Option<Clock> {
    if action.period >= SHOOT_OUT {
        return Clock::new(120, 0).ok();
    }
    let end = *[45, 90, 105, 120].get(usize::from(action.period).checked_sub(1)?)?;
    let minute = u32::from(action.minute) + 1;
    Clock::new(minute.min(end), minute.saturating_sub(end)).ok()
}

/// The pitch is 120 by 80 yards, and the goal under attack is at (120, 40).
fn locate(goal: &mut Event, x: f64, y: f64) {
    let metres = (120.0 - x).hypot(40.0 - y) * METRES_PER_YARD;
    goal.distance =
        if goal.is_penalty() { Some(Distance::PENALTY) } else { metres.try_into().ok() };
    let in_box = x >= 102.0 && (18.0..=62.0).contains(&y);
    goal.zone = Some(if in_box { Zone::InsideBox } else { Zone::OutsideBox });
}

fn line_of(position: &str) -> Position {
    match position {
        "Goalkeeper" => Position::Goalkeeper,
        _ if position.contains("Back") => Position::Defender,
        _ if position.contains("Midfield") => Position::Midfielder,
        _ => Position::Forward,
    }
}

/// The open data often has only one team's matches. Whole means that in every table each team
/// has met every other.
fn looks_complete(entries: &[Entry]) -> bool {
    let mut tables = BTreeMap::<Option<Name>, (foldhash::HashSet<&Name>, usize)>::new();
    for Entry { game, .. } in
        entries.iter().filter(|e| e.game.phase.group.is_some() || e.game.phase == Phase::default())
    {
        let (teams, matches) = tables.entry(game.phase.group.clone()).or_default();
        teams.extend([&game.teams.home, &game.teams.away]);
        *matches += 1;
    }
    let round_robin = |(teams, matches): &(foldhash::HashSet<&Name>, usize)| {
        teams.len() > 2 && matches * 2 >= teams.len() * (teams.len() - 1)
    };
    let has_final = entries.iter().any(|e| e.game.phase.stage.as_deref() == Some(stage::FINAL));
    let is_league = tables.keys().all(Option::is_none);
    !tables.is_empty() && tables.values().all(round_robin) && (has_final || is_league)
}
