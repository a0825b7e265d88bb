//! Giving tournaments the wishes that an organiser has typed.

use std::str::FromStr;

use super::tournaments::participant;
use crate::app::App;
use crate::error::{Error, Result};
use crate::limits::{REFEREES, WISHES};
use crate::model::{Break, FestivalTeam, KickOff, LateArrival, Name, TournamentInfo};
use crate::text::prose::{or_list, quoted};
use crate::text::spelling::{key, nearest};

/// Each list takes the place of the one that is stored, and `None` leaves that as it is. A team is
/// written as `u10/Villa`, or as `Villa` where only one of the tournaments has such a team.
#[derive(Clone, Debug, Default)]
pub struct WishList {
    pub breaks: Option<Vec<Break>>,
    pub late: Option<Vec<For<KickOff>>>,
    pub apart: Option<Vec<Vec<String>>>,
    pub together: Option<bool>,
    pub referees: Option<Vec<Name>>,
    pub only: Option<Vec<For<Names>>>,
}

/// A value for a team or a tournament, written as `u10/Villa=10:30`.
#[derive(Clone, Debug)]
pub struct For<T> {
    pub whom: String,
    pub value: T,
}

impl<T: FromStr<Err = Error>> FromStr for For<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (whom, value) = text.rsplit_once('=').ok_or_else(|| {
            Error::new(format!("{} has no \"=\"", quoted(text))).hint(
                "write whom it is for, then \"=\" and the value, as in u10/Villa=10:30 or u8=1,2",
            )
        })?;
        Ok(Self { whom: whom.trim().into(), value: value.parse()? })
    }
}

/// Names with commas between them, each once.
#[derive(Clone, Debug)]
pub struct Names(pub Vec<Name>);

impl FromStr for Names {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let listed = text.trim_end_matches([',', ' ']).split(',');
        let names: Vec<Name> = listed.map(str::parse).collect::<Result<_>>()?;
        let mut seen = foldhash::HashSet::default();
        match names.iter().find(|name| !seen.insert(name.key())) {
            Some(name) => Err(Error::new(format!("{name} is listed twice")).hint("list each once")),
            None => Ok(Self(names)),
        }
    }
}

impl WishList {
    /// Changes the tournaments' wishes, but stores nothing. Where lists of teams to keep apart are
    /// given, it returns those that reach across tournaments.
    pub(super) fn apply_to(
        &self,
        app: &mut App,
        all: &mut [TournamentInfo],
    ) -> Result<Option<Vec<Vec<FestivalTeam>>>> {
        self.refuse_too_many()?;
        for wishes in all.iter_mut().map(|info| &mut info.timing.wishes) {
            self.breaks.iter().for_each(|breaks| wishes.breaks.clone_from(breaks));
            self.referees.iter().for_each(|referees| wishes.referees.clone_from(referees));
            wishes.together = self.together.unwrap_or(wishes.together);
            wishes.late.retain(|_| self.late.is_none());
            wishes.apart.retain(|_| self.apart.is_none());
            wishes.only.retain(|_| self.only.is_none());
        }
        for For { whom, value } in self.only.iter().flatten() {
            let index = tournament_among(app, all, whom).map_err(|error| error.in_field("only"))?;
            all[index].timing.wishes.only.extend(value.0.iter().cloned());
        }
        for For { whom, value } in self.late.iter().flatten() {
            let (index, team) =
                team_among(app, all, whom).map_err(|error| error.in_field("not_before"))?;
            all[index].timing.wishes.late.push(LateArrival { team, time: *value });
        }
        let Some(lists) = &self.apart else { return Ok(None) };
        let mut across = Vec::new();
        for list in lists {
            let teams = apart_among(app, all, list).map_err(|error| error.in_field("apart"))?;
            if teams.iter().all(|(index, _)| *index == teams[0].0) {
                all[teams[0].0]
                    .timing
                    .wishes
                    .apart
                    .push(teams.into_iter().map(|(_, team)| team).collect());
            } else {
                let with_slug = |(index, team): (usize, Name)| FestivalTeam {
                    tournament: all[index].slug.clone(),
                    team,
                };
                across.push(teams.into_iter().map(with_slug).collect());
            }
        }
        Ok(Some(across))
    }

    fn refuse_too_many(&self) -> Result<()> {
        let teams_apart = self.apart.iter().flatten().map(Vec::len).sum();
        let sizes = [
            (self.referees.as_ref().map_or(0, Vec::len), REFEREES, "referees"),
            (self.breaks.as_ref().map_or(0, Vec::len), WISHES, "breaks"),
            (self.late.as_ref().map_or(0, Vec::len), WISHES, "late arrivals"),
            (teams_apart, WISHES, "teams to keep apart"),
        ];
        match sizes.into_iter().find(|(size, most, _)| size > most) {
            Some((_, most, what)) => {
                Err(Error::new(format!("a plan takes {most} {what} at most")).hint("list fewer"))
            }
            None => Ok(()),
        }
    }
}

fn position_among(all: &[TournamentInfo], name: &str) -> Option<usize> {
    let by_slug = all.iter().position(|info| info.slug.as_str().eq_ignore_ascii_case(name.trim()));
    by_slug.or_else(|| all.iter().position(|info| info.name.key() == key(name)))
}

/// By its slug or its name.
pub(super) fn tournament_among(app: &App, all: &[TournamentInfo], name: &str) -> Result<usize> {
    position_among(all, name).ok_or_else(|| {
        let known: Vec<String> = all.iter().map(|info| app.called(info)).collect();
        Error::not_found(format!("{} is not one of the tournaments being planned", quoted(name)))
            .hint(format!("use {}", or_list(&known)))
            .suggest(nearest(name, known.iter().map(String::as_str)))
    })
}

/// The index of a team's tournament, and the team's name there.
fn team_among(app: &mut App, all: &[TournamentInfo], text: &str) -> Result<(usize, Name)> {
    let mut team_of = |index: usize, team: &str| -> Result<(usize, Name)> {
        let info = app.select_tournament(all[index].clone());
        Ok((index, participant(app, &info, &team.parse()?)?))
    };
    // The name of a team, or of a tournament, may have a stroke of its own.
    let mut splits = text.match_indices('/').map(|(at, _)| (&text[..at], &text[at + 1..]));
    if let Some((index, team)) =
        splits.find_map(|(tournament, team)| Some((position_among(all, tournament)?, team)))
    {
        return team_of(index, team);
    }
    if all.len() == 1 {
        return team_of(0, text);
    }
    let found: Vec<(usize, Name)> =
        (0..all.len()).filter_map(|index| team_of(index, text).ok()).collect();
    if let Some((tournament, _)) = text.split_once('/').filter(|_| found.is_empty()) {
        tournament_among(app, all, tournament)?;
    }
    let in_full = |(index, team): &(usize, Name)| format!("{}/{team}", app.called(&all[*index]));
    match &found[..] {
        [only] => Ok(only.clone()),
        [] => Err(Error::not_found(format!("none of the tournaments has a team {}", quoted(text)))
            .hint("check the name against the draw")),
        several => Err(Error::new(format!(
            "{} could be {}",
            quoted(text),
            or_list(several.iter().map(in_full))
        ))
        .hint("write the team with its tournament")),
    }
}

fn apart_among(
    app: &mut App,
    all: &[TournamentInfo],
    list: &[String],
) -> Result<Vec<(usize, Name)>> {
    let mut teams = Vec::new();
    for text in list {
        let team = team_among(app, all, text.trim())?;
        teams.extend((!teams.contains(&team)).then_some(team));
    }
    if teams.len() < 2 {
        return Err(Error::new("it takes two teams or more to keep apart")
            .hint("list all the teams that share the coach"));
    }
    Ok(teams)
}
