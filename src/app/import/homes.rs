//! Which tournament a file belongs in, where the file does not say. Its content comes before its name.

use foldhash::{HashMap, HashSet};

use super::country_tags::without_tag;
use crate::app::App;
use crate::error::Result;
use crate::formats::Draft;
use crate::model::{
    Category, Date, KickOff, Match, Name, Slug, TeamId, TournamentInfo, days_apart, nations,
};
use crate::present::imports::Reason;
use crate::sorting::Sorting;
use crate::store::matches::{self, Outline};
use crate::store::tournaments::{self, Which};

/// How many days from its date a result still points to a fixture that the user made.
const PUT_OFF: i64 = 14;

/// A team under all of its names and in every set, as a number.
type Team = u32;

/// One match of two teams, of which the lower-numbered comes first.
#[derive(Clone, Copy)]
struct Meeting {
    /// The index of its tournament.
    home: usize,
    date: Option<Date>,
    kick_off: Option<KickOff>,
    score: Option<(u16, u16)>,
}

/// A tournament that a file could go into.
struct Home {
    slug: Slug,
    category: Option<Category>,
    is_imported: bool,
    teams: HashSet<Team>,
}

/// Every stored match by its teams, with those of the files that this import has placed so far.
#[derive(Default)]
pub struct TournamentFinder {
    is_loaded: bool,
    homes: Vec<Home>,
    by_slug: HashMap<Slug, usize>,
    meetings: HashMap<(Team, Team), Vec<Meeting>>,
    teams_by_name: HashMap<Name, Team>,
    teams_by_key: HashMap<String, Team>,
}

impl TournamentFinder {
    fn load(&mut self, app: &mut App) -> Result<()> {
        if std::mem::replace(&mut self.is_loaded, true) {
            return Ok(());
        }
        let mut by_id = HashMap::default();
        for info in tournaments::list(&mut app.db, Which::All)? {
            by_id.insert(info.id, self.home(&info.slug, info.category, info.imported));
        }
        let ids: Vec<TeamId> = app.teams.iter().map(|(id, _)| id).collect();
        let teams: HashMap<TeamId, Team> =
            ids.into_iter().map(|id| (id, self.team(app, &app.teams.own_name(id)))).collect();
        for Outline { tournament_id, home_id, away_id, date, kick_off, home_goals, away_goals } in
            matches::outlines(&mut app.db)?
        {
            let meeting = Meeting {
                home: by_id[&tournament_id],
                date,
                kick_off,
                score: home_goals.zip(away_goals),
            };
            self.file(in_order([teams[&home_id], teams[&away_id]], meeting));
        }
        Ok(())
    }

    fn home(&mut self, slug: &Slug, category: Option<Category>, is_imported: bool) -> usize {
        *self.by_slug.entry(slug.clone()).or_insert_with(|| {
            self.homes.push(Home {
                slug: slug.clone(),
                category,
                is_imported,
                teams: HashSet::default(),
            });
            self.homes.len() - 1
        })
    }

    fn team(&mut self, app: &App, name: &Name) -> Team {
        if let Some(&team) = self.teams_by_name.get(name) {
            return team;
        }
        let plain = without_tag(name).unwrap_or_else(|| name.clone());
        let stored = app.teams.with_key_in_any_set(&plain.key()).map(|id| app.teams.own_name(id));
        let usual = stored.as_ref().unwrap_or(&plain);
        let key = Name::known(nations::successor(
            nations::named(usual).map_or(&**usual, |nation| nation.name),
        ))
        .key();
        let next = self.teams_by_key.len() as Team;
        let team = *self.teams_by_key.entry(key).or_insert(next);
        self.teams_by_name.insert(name.clone(), team);
        team
    }

    fn file(&mut self, (teams, meeting): ((Team, Team), Meeting)) {
        self.homes[meeting.home].teams.extend([teams.0, teams.1]);
        self.meetings.entry(teams).or_default().push(meeting);
    }

    fn rows_of(&mut self, app: &App, draft: &Draft, home: usize) -> Vec<((Team, Team), Meeting)> {
        let row = |game: &Match| {
            let score = game.score.map(|score| (score.home, score.away));
            let meeting = Meeting { home, date: game.date, kick_off: game.listing.kick_off, score };
            in_order(game.teams.both().map(|team| self.team(app, team)), meeting)
        };
        draft
            .matches
            .iter()
            .map(|entry| &entry.game)
            .filter(|game| game.has_both_teams())
            .map(row)
            .collect()
    }

    /// Notes where a draft is going, for the files that follow it. Until the stored matches have been
    /// needed there is nothing to note, since these will be among them.
    pub fn note(&mut self, app: &App, slug: &Slug, draft: &Draft) {
        if self.is_loaded {
            let home = self.home(slug, draft.header.category, true);
            self.rows_of(app, draft, home).into_iter().for_each(|row| self.file(row));
        }
    }

    /// Where a draft that is only named `slug` after its file goes, if not simply there. `fed` are
    /// the tournaments that a file at its path has gone into before.
    pub fn choose(
        &mut self,
        app: &mut App,
        slug: &Slug,
        draft: &Draft,
        fed: &[TournamentInfo],
        is_data_set: bool,
    ) -> Result<Option<(Slug, Reason)>> {
        self.load(app)?;
        if self.meetings.is_empty() {
            return Ok(None);
        }
        let rows = self.rows_of(app, draft, 0);
        let namesakes = self.namesakes(slug, draft.header.slug_of_original.as_ref());
        let typed_and_fed = fed
            .iter()
            .filter(|info| !info.imported)
            .filter_map(|info| self.by_slug.get(&info.slug));
        let likely: Vec<usize> = namesakes.iter().chain(typed_and_fed).copied().collect();
        if let Some(home) = self.with_most_of(&rows, draft, &likely) {
            let home = &self.homes[home].slug;
            return Ok((home != slug).then(|| (home.clone(), Reason::HasMostMatches)));
        }
        let teams: HashSet<Team> =
            rows.iter().flat_map(|&((one, other), _)| [one, other]).collect();
        let shared = |home: &usize| self.homes[*home].teams.intersection(&teams).count();
        let closest =
            namesakes.iter().rev().copied().max_by_key(shared).filter(|home| shared(home) > 0);
        let is_strange = |home: &usize| !teams.is_empty() && !self.homes[*home].teams.is_empty();
        Ok(match closest.map(|home| &self.homes[home].slug) {
            _ if is_data_set => None,
            Some(home) => (home != slug).then(|| (home.clone(), Reason::HasNameAndTeams)),
            None if self.by_slug.get(slug).is_some_and(is_strange) => {
                let free = numbered(slug).find(|slug| !self.by_slug.contains_key(slug));
                free.map(|free| (free, Reason::SharesNoTeam { with: slug.clone() }))
            }
            None => None,
        })
    }

    /// The tournaments that are named after this file, or after the file that it is a copy of.
    fn namesakes(&self, slug: &Slug, original: Option<&Slug>) -> Vec<usize> {
        let series = |slug: &Slug| {
            let later = numbered(slug).map_while(|slug| self.by_slug.get(&slug));
            self.by_slug.get(slug).into_iter().chain(later).copied().collect::<Vec<_>>()
        };
        [slug].into_iter().chain(original).flat_map(series).collect()
    }

    /// The one tournament that has most of a draft's matches. Of several, one of its name is preferred.
    fn with_most_of(
        &self,
        rows: &[((Team, Team), Meeting)],
        draft: &Draft,
        namesakes: &[usize],
    ) -> Option<usize> {
        // For each tournament, how many rows it has, and how many of those by their dates.
        let mut counts = HashMap::<usize, (usize, usize)>::default();
        let has_season = draft.header.slug.as_ref().is_some_and(|slug| slug.year().is_some());
        for (teams, row) in rows {
            let stored = self.meetings.get(teams).into_iter().flatten();
            let same =
                stored.filter(|stored| is_same(row, stored, self.homes[stored.home].is_imported));
            let is_dated = |stored: &Meeting| {
                days_between(row, stored).is_some_and(|days| days == 0 || stored.score.is_some())
            };
            let mut found: Vec<(usize, bool)> =
                same.map(|stored| (stored.home, is_dated(stored))).collect();
            // Without dates, one season's results could pass for another's.
            let is_awaited_there =
                |home: &usize| row.date.is_some() && !self.homes[*home].is_imported;
            found.retain(|(home, is_dated)| {
                *is_dated || !has_season || namesakes.contains(home) || is_awaited_there(home)
            });
            found.order_by_key(|&(home, is_dated)| (home, !is_dated));
            found.dedup_by_key(|(home, _)| *home);
            for (home, is_dated) in found {
                let count = counts.entry(home).or_default();
                *count = (count.0 + 1, count.1 + usize::from(is_dated));
            }
        }
        let fits = |&(&home, &(all, dated)): &(&usize, &(usize, usize))| {
            let is_other_side = self.homes[home]
                .category
                .zip(draft.header.category)
                .is_some_and(|(one, other)| one != other);
            match namesakes.contains(&home) {
                true => all * 2 >= rows.len(),
                false => all * 2 > rows.len() && (all > 1 || dated > 0) && !is_other_side,
            }
        };
        let rank = |(home, &(all, dated)): (&usize, &(usize, usize))| {
            (namesakes.contains(home), all, dated, namesakes.first() == Some(home))
        };
        let best = counts.iter().filter(fits).map(rank).max()?;
        let mut leaders = counts.iter().filter(fits).filter(|&entry| rank(entry) == best);
        leaders.next().filter(|_| leaders.next().is_none()).map(|(&home, _)| home)
    }
}

fn in_order([home, away]: [Team; 2], meeting: Meeting) -> ((Team, Team), Meeting) {
    match home <= away {
        true => ((home, away), meeting),
        false => (
            (away, home),
            Meeting { score: meeting.score.map(|(one, other)| (other, one)), ..meeting },
        ),
    }
}

fn days_between(one: &Meeting, other: &Meeting) -> Option<i64> {
    Some(days_apart(one.date?, other.date?))
}

/// For two matches of the same teams. A club's age groups play each other on the same days, so the
/// day alone is not enough.
fn is_same(row: &Meeting, stored: &Meeting, is_imported: bool) -> bool {
    let days = days_between(row, stored);
    match (row.score, stored.score) {
        (Some(one), Some(other)) => {
            one == other && days.map_or(row.date == stored.date || !is_imported, |days| days <= 1)
        }
        (Some(_), None) => {
            days == Some(0) || !is_imported && days.is_none_or(|days| days <= PUT_OFF)
        }
        (None, _) => {
            row.date == stored.date
                && (row.date.is_some() || stored.score.is_none())
                && row.kick_off == stored.kick_off
        }
    }
}

/// `results-2`, `results-3` and so on. A season stays at the end: `results-2-2026`.
fn numbered(slug: &Slug) -> impl Iterator<Item = Slug> {
    let competition = slug.competition().unwrap_or(slug.as_str());
    let season = &slug.as_str()[competition.len()..];
    (2..1000).map_while(move |number| format!("{competition}-{number}{season}").parse().ok())
}
