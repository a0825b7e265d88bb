//! Loading the tournaments that share a timetable.

use indexmap::IndexSet;

use super::plan::{self, Subject};
use crate::app::App;
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Date, Festival, MatchId, Name, Tournament, TournamentInfo, Wishes};
use crate::notice::Breach;
use crate::organise::past_settings;
use crate::organise::wishes::{self, Apart};
use crate::store::festivals::{self, Which};
use crate::text::prose::and_list;

/// Some tournaments, followed by the others of their festival. Each has its own teams' names, as
/// they are today.
pub struct Programme {
    pub tournaments: Vec<Tournament>,
    /// How many were asked for.
    pub own: usize,
    pub apart: Vec<Apart>,
    pub festival: Option<Festival>,
}

/// One kind of wish.
pub struct WishInWords {
    pub heading: &'static str,
    /// What it is called in the middle of a sentence.
    pub called: &'static str,
    /// `None` if there is no such wish.
    pub value: Option<String>,
}

impl Programme {
    /// `own` are one tournament, or several of one festival. The first is then in hand. Whoever
    /// asks may not see the others, but their pitches are taken all the same.
    pub(super) fn load(app: &mut App, own: &[TournamentInfo]) -> Result<Self> {
        let festival = festivals::list(&mut app.db, Which::With(own[0].id))?.pop();
        let members = festival.iter().flat_map(|festival| &festival.tournaments);
        let others = members.filter(|member| own.iter().all(|info| info.id != member.id));
        let mut tournaments = Vec::new();
        for info in own.iter().chain(others) {
            let info = app.select_tournament(info.clone());
            let mut tournament = app.load_one(info, &[])?;
            let Wishes { mut late, mut apart, .. } = tournament.info.timing.wishes.clone();
            late.retain_mut(|late| is_still_in(app, &tournament, &mut late.team));
            apart
                .iter_mut()
                .for_each(|list| list.retain_mut(|team| is_still_in(app, &tournament, team)));
            apart.retain(|list| list.len() > 1);
            let wishes = &mut tournament.info.timing.wishes;
            (wishes.late, wishes.apart) = (late, apart);
            tournaments.push(tournament);
        }
        let mut apart: Vec<Apart> = Vec::new();
        for (index, tournament) in tournaments.iter().enumerate() {
            let numbered =
                |teams: &Vec<Name>| teams.iter().map(|team| (index, team.clone())).collect();
            apart.extend(tournament.info.timing.wishes.apart.iter().map(numbered));
        }
        for teams in festival.iter().flat_map(|festival| &festival.apart) {
            let mut list = Apart::new();
            for one in teams {
                if let Some(index) =
                    tournaments.iter().position(|member| member.info.slug == one.tournament)
                {
                    let mut team = one.team.clone();
                    app.select_tournament(tournaments[index].info.clone());
                    if is_still_in(app, &tournaments[index], &mut team) {
                        list.push((index, team));
                    }
                }
            }
            apart.extend((list.len() > 1).then_some(list));
        }
        app.select_tournament(own[0].clone());
        Ok(Self { tournaments, own: own.len(), apart, festival })
    }

    /// For the form of a plan. It has only the tournaments that are planned, and their own wishes.
    pub fn for_organiser(app: &mut App, subject: &Subject) -> Result<Self> {
        app.visitor.require(Right::Organise)?;
        let (infos, _) = plan::look_up(app, subject)?;
        let mut programme = Self::load(app, &infos)?;
        programme.tournaments.truncate(infos.len());
        programme.apart.retain(|list| list.iter().all(|&(index, _)| index < infos.len()));
        programme.festival = app.festival_of(&infos[0])?;
        Ok(programme)
    }

    pub fn own(&self) -> &[Tournament] {
        &self.tournaments[..self.own]
    }

    /// Each kind of wish that the tournaments which were asked for have, with those wishes.
    pub fn wishes_in_words(&self, app: &App) -> Vec<WishInWords> {
        let team = |index: usize, team: &Name| match self.tournaments.len() {
            1 => team.to_string(),
            _ => format!("{}/{team}", app.called(&self.tournaments[index].info)),
        };
        let each = |in_words: &dyn Fn(usize, &Wishes) -> Vec<String>| {
            let all = self.own().iter().enumerate();
            let all = all.flat_map(|(index, one)| in_words(index, &one.info.timing.wishes));
            Some(Vec::from_iter(all.collect::<IndexSet<String>>()).join("; "))
                .filter(|all| !all.is_empty())
        };
        let is_seen = |(index, _): &(usize, Name)| app.can_see(self.tournaments[*index].info.id);
        let apart = |index: usize, _: &Wishes| {
            let lists = self
                .apart
                .iter()
                .filter(|list| list.iter().any(|one| one.0 == index) && list.iter().all(is_seen));
            lists
                .map(|list| and_list(list.iter().map(|(index, name)| team(*index, name))))
                .collect()
        };
        let only = |index: usize, wishes: &Wishes| {
            let called = app.called(&self.tournaments[index].info);
            Vec::from_iter(
                (!wishes.only.is_empty())
                    .then(|| format!("{called} on {}", and_list(&wishes.only))),
            )
        };
        // Mostly these are the same for all the tournaments, and then they name none.
        let common = |in_words: &dyn Fn(&Wishes) -> String| {
            let is_shared = self.own().iter().all(|one| {
                in_words(&one.info.timing.wishes)
                    == in_words(&self.tournaments[0].info.timing.wishes)
            });
            each(&|index, wishes| match in_words(wishes) {
                words if words.is_empty() => vec![],
                words if is_shared => vec![words],
                words => vec![format!("{words} for {}", app.called(&self.tournaments[index].info))],
            })
        };
        let late = |index: usize, wishes: &Wishes| {
            wishes
                .late
                .iter()
                .map(|late| format!("{} at {}", team(index, &late.team), late.time))
                .collect()
        };
        let together = |wishes: &Wishes| {
            if wishes.together { "at the same time".into() } else { String::new() }
        };
        let all = [
            ("Breaks", "the list of breaks", common(&|wishes| and_list(&wishes.breaks))),
            ("Late arrivals", "the list of late arrivals", each(&late)),
            ("Never at once", "the list of teams kept apart", each(&apart)),
            (
                "Last matches of a group",
                "the kick-off of a group's last matches",
                common(&together),
            ),
            ("Referees", "the list of referees", common(&|wishes| and_list(&wishes.referees))),
            ("Own pitches", "the choice of pitches", each(&only)),
        ];
        all.map(|(heading, called, value)| WishInWords { heading, called, value }).into()
    }

    /// The day on which teams arrive late, as the last plan had it.
    pub fn first_day(&self) -> Option<Date> {
        past_settings::last_plan(self.own()).map(|plan| plan.first_day)
    }

    pub fn breaches(&self, first_day: Option<Date>) -> Vec<(MatchId, Breach)> {
        wishes::breaches(&self.tournaments, &self.apart, first_day)
    }
}

/// Gives a team the name that it has today. A wish about a team that has been replaced, or drawn
/// out of the tournament in hand, no longer holds.
fn is_still_in(app: &App, tournament: &Tournament, team: &mut Name) -> bool {
    *team = app.teams.current_name(tournament.info.team_set, team);
    tournament.all_matches().any(|game| game.teams.side_of(team).is_some())
}
