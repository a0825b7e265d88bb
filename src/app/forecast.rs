//! Loading the history that estimates are fitted on.

use foldhash::HashMap;

use super::App;
use crate::error::Result;
use crate::forecast::{History, Past, Strengths, usual_ground};
use crate::model::nations::are_nations;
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
    /// In step with them too: whether a match is from a tournament of nations, and not of clubs.
    is_of_nations: Vec<bool>,
}

pub fn record(app: &mut App, category: Option<Category>) -> Result<Record> {
    let mut rows = tallies::finished(&mut app.db, category)?;
    rows.retain(|row| app.can_see(row.tournament_id));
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
    let is_of_nations = are_of_nations(app, &rows);
    Ok(Record { history, category, teams: rows.iter().map(teams_of).collect(), is_of_nations })
}

/// For each match, whether most of the sides in its tournament are nations.
fn are_of_nations(app: &App, rows: &[Finished]) -> Vec<bool> {
    let (mut is_nation, mut majority) =
        (HashMap::default(), HashMap::<TournamentId, i64>::default());
    for row in rows {
        for id in [row.home_id, row.away_id] {
            let is_one = *is_nation.entry(id).or_insert_with(|| are_nations([&app.teams.name(id)]));
            *majority.entry(row.tournament_id).or_default() += if is_one { 1 } else { -1 };
        }
    }
    rows.iter().map(|row| majority[&row.tournament_id] > 0).collect()
}

impl Record {
    /// For a tournament, only on the matches of its own kind of team, nations or clubs; or if it has
    /// no category, on what is linked to its teams.
    pub fn fit(
        &self,
        before: Option<Date>,
        tournament: Option<&Tournament>,
    ) -> (Strengths<'_>, Basis) {
        let teams: Option<Vec<&Name>> =
            tournament.map(|one| one.matches.iter().flat_map(Match::known_teams).collect());
        let strengths = match teams {
            Some(teams) if self.category.is_some() => {
                let wanted = are_nations(teams);
                let all = self.history.matches.iter().zip(&self.is_of_nations);
                let alike = all.filter(|(game, kind)| **kind == wanted && game.is_before(before));
                Strengths::fit_on(&self.history, alike.map(|(game, _)| *game).collect(), before)
            }
            teams => Strengths::fit(&self.history, before, teams.as_deref()),
        };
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
