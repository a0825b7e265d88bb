//! What an organiser does to a tournament that is under way.

use chrono::TimeDelta;

use super::tournaments::{self, TournamentEdit};
use super::{plan, withdrawals};
use crate::app::journal::{self, refuse_stale};
use crate::app::names::team_sets::TeamsOf;
use crate::app::names::teams;
use crate::app::record::match_edit::MatchEdit;
use crate::app::record::matches;
use crate::app::rules::rulebook::{RuleSource, official_name};
use crate::app::sharing::{Right, unseen};
use crate::app::{App, NewNames};
use crate::error::{Error, ErrorKind, Result};
use crate::model::*;
use crate::notice::{Deed, Oddity};
use crate::present::matches::timing;
use crate::remedy::Remedy;
use crate::shape;
use crate::standings::{Detail, Settings, Standing};
use crate::store::Selection;
use crate::store::tournaments::{self as stored, Which};
use crate::text::prose::{and_list, count};

pub enum Task {
    Delay(TimeDelta),
    Plan(plan::Request),
    Withdraw(Name, ItsResults),
    Reinstate(Name),
    Deduct(Deduction),
    ClearDeductions(Name),
    /// Best first, or to be put in a random order.
    Lots {
        teams: Vec<Name>,
        at_random: bool,
    },
    AddMatch([Name; 2], Box<MatchEdit>),
    RenameTeam {
        team: Name,
        name: Name,
    },
    Settings {
        name: Name,
        rules: String,
        separate_teams: bool,
    },
}

/// A tournament as its organiser sees it.
pub struct Desk {
    pub tournament: Tournament,
    pub teams: Vec<Name>,
    pub pitches: Vec<Name>,
    /// Whether other tournaments use its set of teams.
    pub shares_teams: bool,
    /// The sets of teams that a finished table leaves level.
    pub level: Vec<Vec<Name>>,
    /// The matches that began with teams that a correction has since put out.
    pub contradictions: Vec<Oddity>,
}

/// Each says in words how one matter stands, for a form to show and to send back.
impl Desk {
    pub fn next_kick_off(&self) -> String {
        let waiting =
            self.tournament.all_matches().filter(|game| game.is_to_start() && game.date.is_some());
        match waiting.min_by_key(|game| (game.date, game.listing.kick_off)) {
            Some(game) => format!("The next match is {}: {}", game.pairing(), timing(game)),
            None => "No match that is still to start has a time".into(),
        }
    }

    pub fn withdrawals(&self) -> String {
        listed(
            self.tournament.withdrawals.iter().map(|gone| gone.team.to_string()),
            "Withdrawn",
            "No team has withdrawn",
        )
    }

    pub fn deductions(&self) -> String {
        let each =
            |taken: &Deduction| format!("{} from {}", count(taken.points, "point"), taken.team);
        listed(self.tournament.deductions.iter().map(each), "Deducted", "No points are deducted")
    }

    pub fn lots(&self) -> String {
        let each =
            |order: &Vec<Name>| order.iter().map(Name::as_str).collect::<Vec<_>>().join(" above ");
        listed(self.tournament.lots.iter().map(each), "Drawn", "No lots have been drawn")
    }

    pub fn size(&self) -> String {
        format!("It has {}", count(self.tournament.all_matches().count(), "match"))
    }

    pub fn has_begun(&self) -> bool {
        self.tournament.matches.iter().any(Match::has_really_begun)
    }

    pub fn settings(&self) -> String {
        format!("{}, under {}", self.tournament.info.name, self.rules())
    }

    pub fn rules(&self) -> &str {
        official_name(&self.tournament.info)
    }

    fn as_seen_for(&self, task: &Task) -> String {
        match task {
            Task::Delay(_) | Task::Plan(_) => self.next_kick_off(),
            Task::Withdraw(..) | Task::Reinstate(_) => self.withdrawals(),
            Task::Deduct(_) | Task::ClearDeductions(_) => self.deductions(),
            Task::Lots { .. } => self.lots(),
            Task::AddMatch(..) | Task::RenameTeam { .. } => self.size(),
            Task::Settings { .. } => self.settings(),
        }
    }
}

fn listed(all: impl Iterator<Item = String>, lead: &str, if_none: &str) -> String {
    let all = and_list(all);
    if all.is_empty() { if_none.into() } else { format!("{lead}: {all}") }
}

pub fn desk(app: &mut App, tournament: &str) -> Result<Desk> {
    app.visitor.require(Right::Organise)?;
    let info = app.find_tournament(tournament)?;
    let rules = app.rulebook()?.official(&info)?;
    let mut tournament = app.load_one(info, EventKind::ALL)?;
    let level_sets = |standing: Standing| {
        let stages = standing.tables(Detail::Figures);
        let tables = stages.iter().flat_map(|stage| stage.tables.iter().chain(&stage.best_next));
        let sets = tables
            .filter(|table| table.remaining == 0)
            .flat_map(|table| table.rows.chunk_by(|a, b| a.position == b.position));
        sets.filter(|set| set.len() > 1)
            .map(|set| set.iter().map(|row| row.team.clone()).collect())
            .collect()
    };
    let level = app.with_standing(&mut tournament, Settings::under(&rules), level_sets)?;
    let mut ledger = app.ledger(&Selection::one(tournament.info.id))?;
    let mut contradictions = shape::update(&mut tournament.clone(), &rules, &mut ledger);
    contradictions.retain(Oddity::is_a_contradiction);
    let sharing = stored::list(&mut app.db, Which::Using(tournament.info.team_set))?;
    Ok(Desk {
        shares_teams: sharing.len() > 1,
        teams: tournament.teams(),
        pitches: tournament.pitches(),
        level,
        contradictions,
        tournament,
    })
}

pub fn carry_out(app: &mut App, tournament: &str, saw: Option<&str>, task: Task) -> Result<()> {
    let desk = desk(app, tournament)?;
    refuse_stale(saw, &desk.as_seen_for(&task))?;
    let info = &desk.tournament.info;
    if matches!(task, Task::RenameTeam { .. }) {
        // It is undone by renaming the team again.
        let deed = deed(app, &desk, task)?;
        return journal::note(app, info, deed);
    }
    journal::logged(app, info, |app| deed(app, &desk, task))
}

fn deed(app: &mut App, desk: &Desk, task: Task) -> Result<Deed> {
    let slug = desk.tournament.info.slug.as_str();
    Ok(match task {
        Task::Delay(by) => {
            let request =
                plan::Request { change: plan::Change::Delay(by), ..plan::Request::default() };
            Deed::Delayed { matches: plan::plan(app, slug, request)?.len() }
        }
        Task::Plan(request) => Deed::Planned { matches: plan::plan(app, slug, request)?.len() },
        Task::Withdraw(team, results) => {
            Deed::Withdrew { team: withdrawals::withdraw(app, slug, &team, results)?.team }
        }
        Task::Reinstate(team) => {
            Deed::Reinstated { team: withdrawals::reinstate(app, slug, &team)?.team }
        }
        Task::Deduct(deduction) => Deed::Deducted(tournaments::deduct(app, slug, deduction)?),
        Task::ClearDeductions(team) => {
            Deed::ClearedDeductions { team: tournaments::clear_deductions(app, slug, &team)? }
        }
        Task::Lots { mut teams, at_random } => {
            if at_random {
                fastrand::shuffle(&mut teams);
            }
            Deed::DrewLots { order: tournaments::lots(app, slug, &teams, false)? }
        }
        Task::AddMatch(teams, edit) => {
            let info = &desk.tournament.info;
            let mut guests = Ok(());
            for team in &teams {
                guests = guests.and(tournaments::participant(app, info, team).map(drop));
            }
            // A guest is taken as typed, since a hint could name a team of another tournament.
            let new = if guests.is_ok() { NewNames::Checked } else { NewNames::AsTyped };
            let added = matches::add(app, Some(slug), teams, &edit, new)?;
            if !added.friendly {
                guests?;
            }
            Deed::Added(added.game.into())
        }
        Task::RenameTeam { team, name } => {
            if !desk.teams.contains(&team) {
                return Err(unseen("team").in_field("team"));
            }
            teams::rename(app, Some(slug), &team, &name)?;
            Deed::RenamedTeam { from: team, to: name }
        }
        Task::Settings { name, rules, separate_teams } => {
            let is_new = rules != desk.rules();
            if is_new && !app.rulebook()?.choices().contains(&rules) {
                return Err(unseen("rule set").in_field("rules"));
            }
            let rules = is_new.then_some(RuleSource::Name(rules));
            let teams_of = separate_teams.then_some(TeamsOf::Separate);
            let edit = TournamentEdit { name: Some(name), rules, teams_of, ..Default::default() };
            tournaments::edit(app, slug, &edit)?;
            Deed::ChangedSettings
        }
    })
}

pub fn remove(app: &mut App, tournament: &str, is_confirmed: bool) -> Result<()> {
    app.visitor.require(Right::Own)?;
    let whole = desk(app, tournament)?.tournament;
    let (matches, info) = (whole.all_matches().count(), whole.info);
    if !is_confirmed {
        let loss = format!(
            "this would remove {} with its {}, for good",
            info.name,
            count(matches, "match")
        );
        return Err(Error::new(loss).of_kind(ErrorKind::Conflict).hint(Remedy::ConfirmLoss));
    }
    tournaments::remove(app, tournament)?;
    app.notices.push_first(Deed::RemovedTournament { name: info.name });
    Ok(())
}
