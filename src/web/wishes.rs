//! The boxes for what an organiser asks of a timetable. Teams are chosen from lists, in rows of
//! boxes whose names are numbered.

use std::fmt::Display;

use super::chrome::Form;
use super::fields::{Fields, needed};
use crate::app::organise::programme::Programme;
use crate::app::organise::wishes::{For, Names, WishList};
use crate::error::Result;
use crate::limits::WISHES;
use crate::model::{Name, Tournament, Wishes};
use crate::sorting::Sorting;

/// A form says which boxes it has, since a blank box forgets a wish and a missing one must not.
const HAS_COMMON_BOXES: &str = "wishes";
const HAS_TEAM_BOXES: &str = "team_wishes";
const LEAST_BOXES_APART: usize = 3;

fn with_commas(all: &[impl Display]) -> String {
    all.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

pub fn late_team(row: usize) -> String {
    format!("late_team{row}")
}

pub fn late_time(row: usize) -> String {
    format!("late_time{row}")
}

pub fn apart_team(row: usize, place: usize) -> String {
    format!("apart{row}_{place}")
}

/// The row and the place in it of each team that is chosen to be kept apart.
fn apart_boxes(fields: &Fields) -> impl Iterator<Item = ((usize, usize), &str)> {
    fields.iter().filter_map(|(name, team)| {
        let (row, place) = name.strip_prefix("apart")?.split_once('_')?;
        Some(((row.parse().ok()?, place.parse().ok()?), team))
    })
}

pub fn read(fields: &Fields) -> Result<WishList> {
    let mut wishes = WishList::default();
    if fields.has(HAS_COMMON_BOXES) {
        let each = |text: &str| {
            text.split([',', ';']).filter(|one| !one.trim().is_empty()).map(str::parse).collect()
        };
        wishes.breaks = Some(fields.read("breaks", each)?.unwrap_or_default());
        wishes.referees =
            Some(fields.parse("referees")?.map_or(Vec::new(), |names: Names| names.0));
        wishes.together = Some(fields.has("together"));
    }
    if fields.has(HAS_TEAM_BOXES) {
        let late = |row| {
            let whom = fields.get(&late_team(row))?.to_owned();
            let time = needed("not_before", fields.get(&late_time(row))).and_then(str::parse);
            Some(
                time.map(|value| For { whom, value }).map_err(|error| error.in_field("not_before")),
            )
        };
        wishes.late = Some((0..=WISHES).filter_map(late).collect::<Result<_>>()?);
        let mut chosen: Vec<_> = apart_boxes(fields).collect();
        chosen.order();
        let rows = chosen.chunk_by(|a, b| a.0.0 == b.0.0);
        wishes.apart =
            Some(rows.map(|row| row.iter().map(|&(_, team)| team.into()).collect()).collect());
    }
    Ok(wishes)
}

/// The boxes that name no team.
pub fn common_boxes(wishes: &Wishes) -> Fields {
    let mut fields = Fields::default();
    fields.set("breaks", with_commas(&wishes.breaks));
    fields.set("referees", with_commas(&wishes.referees));
    fields.set_known("together", wishes.together.then_some("yes"));
    fields
}

fn as_value(tournament: &Tournament, team: &Name) -> String {
    format!("{}/{team}", tournament.info.slug)
}

/// The boxes that name teams, and the lists that they choose from.
pub struct TeamBoxes {
    /// The name of each tournament, with the value and the name of each of its teams.
    pub choices: Vec<(Name, Vec<(String, Name)>)>,
}

impl TeamBoxes {
    /// Also fills the boxes in.
    pub fn of(programme: &Programme, fields: &mut Fields) -> Self {
        let all = &programme.tournaments;
        let late = all
            .iter()
            .flat_map(|one| one.info.timing.wishes.late.iter().map(move |late| (one, late)));
        for (row, (tournament, late)) in late.enumerate() {
            fields.set(&late_team(row), as_value(tournament, &late.team));
            fields.set(&late_time(row), late.time);
        }
        for (row, teams) in programme.apart.iter().enumerate() {
            for (place, (tournament, team)) in teams.iter().enumerate() {
                fields.set(&apart_team(row, place), as_value(&all[*tournament], team));
            }
        }
        let choices = |one: &Tournament| {
            (
                one.info.name.clone(),
                one.teams().into_iter().map(|team| (as_value(one, &team), team)).collect(),
            )
        };
        Self { choices: all.iter().map(choices).collect() }
    }

    /// How many rows there are for late teams: those that are filled in, and one more.
    pub fn late_rows(&self, form: &Form, start: &Fields) -> usize {
        let shown = form.fields().unwrap_or(start);
        (0..WISHES).rfind(|&row| shown.has(&late_team(row))).map_or(1, |last| last + 2)
    }

    /// How many boxes each row of teams to keep apart has. The last row is blank.
    pub fn apart_rows(&self, form: &Form, start: &Fields) -> Vec<usize> {
        let mut rows = vec![LEAST_BOXES_APART];
        let chosen = apart_boxes(form.fields().unwrap_or(start));
        for ((row, place), _) in chosen.filter(|((row, place), _)| *row.max(place) < WISHES) {
            rows.resize(rows.len().max(row + 2), LEAST_BOXES_APART);
            rows[row] = rows[row].max(place + 2);
        }
        rows
    }
}
