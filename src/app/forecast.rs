//! Loading the history that estimates are fitted on.

use foldhash::HashMap;

use super::App;
use super::scope::Covering;
use crate::error::Result;
use crate::forecast::{History, Past, Strengths, usual_ground};
use crate::model::{
    Category, Date, Ground, Match, Name, Score, Sides, TeamId, Tournament, TournamentId,
};
use crate::present::odds::Basis;
use crate::store::Selection;
use crate::store::tallies::{self, Finished};
use crate::store::tournaments::{self, Which};

/// All the finished matches of one category, or of the tournaments that have none.
pub struct Record {
    pub history: History,
    category: Option<Category>,
    /// In step with the history's matches.
    teams: Vec<Sides<TeamId>>,
}

pub fn record(app: &mut App, category: Option<Category>) -> Result<Record> {
    let mut rows = tallies::finished(&mut app.db, category)?;
    if app.visitor.share().is_some() {
        let shared = app.scope(&Covering::Everything)?.single()?.id;
        rows.retain(|row| row.tournament_id == shared);
    }
    let teams_of = |row: &Finished| Sides::new(row.home_id, row.away_id);
    let mut unsaid = HashMap::<TournamentId, Vec<&Finished>>::default();
    for row in rows.iter().filter(|row| row.ground.is_none()) {
        unsaid.entry(row.tournament_id).or_default().push(row);
    }
    let mut usual = HashMap::<TournamentId, Ground>::default();
    let selection = Selection::Only(unsaid.keys().copied().collect());
    for info in tournaments::list(&mut app.db, Which::Among(&selection))? {
        let games = unsaid[&info.id].iter().map(|row| (teams_of(row), row.is_in_group > 0));
        usual.insert(info.id, usual_ground(&info, games));
    }
    let (mut history, mut lineages) = (History::default(), HashMap::default());
    for row in &rows {
        let teams = teams_of(row)
            .map(|id| *lineages.entry(id).or_insert_with(|| history.add_team(&app.teams.name(id))));
        history.matches.push(Past {
            teams,
            goals: Score::new(row.home_goals, row.away_goals),
            date: row.date,
            ground: row.ground.unwrap_or_else(|| usual[&row.tournament_id]),
            had_extra_time: row.extra_time == Some(1),
        });
    }
    Ok(Record { history, category, teams: rows.iter().map(teams_of).collect() })
}

impl Record {
    /// For a tournament that has no category, only on what is linked to its teams.
    pub fn fit(
        &self,
        before: Option<Date>,
        tournament: Option<&Tournament>,
    ) -> (Strengths<'_>, Basis) {
        let unlinked = tournament.filter(|_| self.category.is_none());
        let teams: Option<Vec<&Name>> =
            unlinked.map(|one| one.matches.iter().flat_map(Match::known_teams).collect());
        let strengths = Strengths::fit(&self.history, before, teams.as_deref());
        let basis = Basis { fit: strengths.fit.clone(), category: self.category, before };
        (strengths, basis)
    }

    /// Each lineage that played before the day, under its latest name, with its number of matches
    /// and the day of its last.
    pub fn teams(&self, app: &App, before: Option<Date>) -> Vec<(Name, usize, Option<Date>)> {
        let mut latest: Vec<Option<(Option<Date>, TeamId, usize)>> =
            vec![None; self.history.lineages()];
        for (game, ids) in
            self.history.matches.iter().zip(&self.teams).filter(|(game, _)| game.is_before(before))
        {
            for (&lineage, &id) in game.teams.both().into_iter().zip(ids.both()) {
                let (date, known, matches) = latest[lineage].get_or_insert((game.date, id, 0));
                (*date, *known) = (*date, *known).max((game.date, id));
                *matches += 1;
            }
        }
        latest
            .into_iter()
            .flatten()
            .map(|(date, id, matches)| (app.teams.name(id), matches, date))
            .collect()
    }
}
