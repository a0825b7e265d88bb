//! Loading the tournaments that share a timetable.

use indexmap::IndexSet;

use super::plan::{self, Subject};
use crate::app::App;
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Break, Date, Festival, MatchId, Name, Tournament, TournamentInfo, Wishes};
use crate::notice::Breach;
use crate::organise::recall;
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
            let info = app.take_in_hand(info.clone());
            let mut tournament = app.load_one(info, &[])?;
            let TournamentInfo { timing, team_set, .. } = &mut tournament.info;
            let late = timing.wishes.late.iter_mut().map(|late| &mut late.team);
            for team in late.chain(timing.wishes.apart.iter_mut().flatten()) {
                *team = app.teams.current_name(*team_set, team);
            }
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
                    let info = app.take_in_hand(tournaments[index].info.clone());
                    list.push((index, app.teams.current_name(info.team_set, &one.team)));
                }
            }
            apart.push(list);
        }
        app.take_in_hand(own[0].clone());
        Ok(Self { tournaments, own: own.len(), apart, festival })
    }

    /// For the form of a plan. It has only the tournaments that are planned, and their own wishes.
    pub fn for_organiser(app: &mut App, subject: &Subject) -> Result<Self> {
        app.visitor.require(Right::Organise)?;
        let infos = match subject {
            Subject::Tournament(name) => vec![app.find_tournament(name)?],
            Subject::Festival(name) => plan::members(app, name)?.tournaments,
        };
        let mut programme = Self::load(app, &infos)?;
        programme.tournaments.truncate(infos.len());
        programme
            .apart
            .retain(|list| list.len() > 1 && list.iter().all(|&(index, _)| index < infos.len()));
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
        let in_one = |all: &[Name]| Vec::from_iter((!all.is_empty()).then(|| and_list(all)));
        let late = |index: usize, wishes: &Wishes| {
            wishes
                .late
                .iter()
                .map(|late| format!("{} at {}", team(index, &late.team), late.time))
                .collect()
        };
        let together =
            |_, wishes: &Wishes| Vec::from_iter(wishes.together.then(|| "at the same time".into()));
        let all = [
            (
                "Breaks",
                "the list of breaks",
                each(&|_, wishes| wishes.breaks.iter().map(Break::to_string).collect()),
            ),
            ("Late arrivals", "the list of late arrivals", each(&late)),
            ("Never at once", "the list of teams kept apart", each(&apart)),
            ("Last matches of a group", "the kick-off of a group's last matches", each(&together)),
            ("Referees", "the list of referees", each(&|_, wishes| in_one(&wishes.referees))),
            ("Own pitches", "the choice of pitches", each(&only)),
        ];
        all.map(|(heading, called, value)| WishInWords { heading, called, value }).into()
    }

    /// The day on which teams arrive late, as the last plan had it.
    pub fn first_day(&self) -> Option<Date> {
        recall::last_plan(self.own()).map(|plan| plan.first_day)
    }

    pub fn breaches(&self, first_day: Option<Date>) -> Vec<(MatchId, Breach)> {
        wishes::breaches(&self.tournaments, &self.apart, first_day)
    }
}
