//! How a tournament that is under way stands, for its organiser's page.

use crate::app::App;
use crate::app::rules::rulebook::official_name;
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::Status;
use crate::model::*;
use crate::notice::{Clash, Oddity, Planning};
use crate::organise::clashes;
use crate::present::matches::timing;
use crate::shape;
use crate::standings::{Detail, Settings, Standing};
use crate::store::Selection;
use crate::store::tournaments::{self as stored, Which};
use crate::text::prose::{and_list, count};

/// A tournament as its organiser sees it.
pub struct OrganiserOverview {
    pub tournament: Tournament,
    pub teams: Vec<Name>,
    /// Whether other tournaments use its set of teams.
    pub shares_teams: bool,
    /// The sets of teams that a finished table leaves level.
    pub level: Vec<Vec<Name>>,
    /// The matches that began with teams that a correction has since put out.
    pub contradictions: Vec<Oddity>,
}

/// Each says in words how one matter stands.
impl OrganiserOverview {
    pub fn next_kick_off(&self) -> String {
        let waiting = self
            .tournament
            .all_matches()
            .filter(|game| game.status == Status::Scheduled && game.date.is_some());
        match waiting.min_by_key(|game| (game.date, game.listing.kick_off)) {
            Some(game) => format!("The next match is {}: {}", game.pairing(), timing(game)),
            None => "No match that is still to start has a time".into(),
        }
    }

    /// Only those that a new plan can mend, since one of the two matches is still to start.
    pub fn double_bookings(&self) -> Vec<String> {
        let in_words = |booking| {
            let Planning::DoubleBooking { games, clash, .. } = booking else { return None };
            let [one, other] = &*games;
            let pair = format!(
                "{} ({}) and {} ({})",
                one.pairing(),
                timing(one),
                other.pairing(),
                timing(other)
            );
            (one.is_to_start() || other.is_to_start()).then(|| match clash {
                Clash::Team { team } => format!("{pair} both need {team}"),
                Clash::Referee { referee } => format!("{pair} both need {referee}"),
                _ => format!("{pair} need the same pitch"),
            })
        };
        clashes::double_bookings(&self.tournament).into_iter().filter_map(in_words).collect()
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

    /// The names of the groups that a late team can join, which for a league are none. It is
    /// `None` if the tournament opens with a knockout, or has moved on from its first tables.
    pub fn groups_open_to_entries(&self) -> Option<Vec<Name>> {
        let Tournament { shape, matches, .. } = &self.tournament;
        let first = shape.stages.first().filter(|stage| stage.as_groups().is_some())?;
        let stages = shape.stage_of_each_match();
        let has_moved_on =
            matches.iter().any(|game| game.has_really_begun() && stages.get(&game.id) > Some(&0));
        (!has_moved_on)
            .then(|| first.groups().iter().filter_map(|group| group.label.shown.clone()).collect())
    }

    /// The teams that have not played, and the places that are kept open.
    pub fn replaceable(&self) -> Vec<Name> {
        let begun = self.tournament.matches.iter().filter(|game| game.has_really_begun());
        let played: foldhash::HashSet<&Name> = begun.flat_map(Match::known_teams).collect();
        let waiting = self.teams.iter().filter(|team| !played.contains(team));
        waiting.cloned().chain(self.tournament.open_places()).collect()
    }

    pub fn has_begun(&self) -> bool {
        self.tournament.matches.iter().any(Match::has_really_begun)
    }

    pub fn rules(&self) -> &str {
        official_name(&self.tournament.info)
    }
}

fn listed(all: impl Iterator<Item = String>, lead: &str, if_none: &str) -> String {
    let all = and_list(all);
    if all.is_empty() { if_none.into() } else { format!("{lead}: {all}") }
}

pub fn desk(app: &mut App, tournament: &str) -> Result<OrganiserOverview> {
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
    Ok(OrganiserOverview {
        shares_teams: sharing.len() > 1,
        teams: tournament.teams(),
        level,
        contradictions,
        tournament,
    })
}
