//! A group or league table, and the grid of its results.

use askama::Template;

use crate::model::Name;
use crate::present::links::Links;
use crate::present::matches::MatchView;
use crate::present::tables::TableView;
use crate::standings::Row;
use crate::text::prose::signed;

/// A column that is shown only where some team has something in it.
struct Adjustment {
    heading: &'static str,
    value: fn(&Row) -> i64,
}

const ADJUSTMENTS: [Adjustment; 3] = [
    Adjustment { heading: "Carried", value: |row| row.carried },
    Adjustment { heading: "Bonus", value: |row| row.bonus_points },
    Adjustment { heading: "Deducted", value: |row| -row.deducted },
];

impl Adjustment {
    fn of(&self, row: &Row) -> String {
        signed((self.value)(row))
    }
}

#[derive(Template)]
#[template(path = "pieces/table.html")]
pub struct Standings<'a> {
    links: Links<'a>,
    table: &'a TableView,
    title: &'a str,
}

impl Standings<'_> {
    fn adjustments(&self) -> Vec<&Adjustment> {
        let is_used = |one: &&Adjustment| self.table.rows.iter().any(|row| (one.value)(row) != 0);
        ADJUSTMENTS.iter().filter(is_used).collect()
    }

    fn form(&self, row: &Row) -> Vec<char> {
        row.form.to_string().chars().collect()
    }

    fn has_form(&self) -> bool {
        self.table.ranks_place.is_none() && self.table.has_begun()
    }

    /// Without the source of each bonus point, which is folded away.
    fn notes(&self) -> impl Iterator<Item = &String> {
        self.table.notes.iter().filter(|note| !self.table.awards.contains(note))
    }
}

#[derive(Template)]
#[template(path = "pieces/cross_table.html")]
pub struct CrossTable<'a> {
    links: Links<'a>,
    teams: Vec<&'a Name>,
    matches: &'a [&'a MatchView],
}

impl CrossTable<'_> {
    fn meetings(&self, home: &Name, away: &Name) -> Vec<&MatchView> {
        let is_theirs =
            |view: &&MatchView| (&view.game.teams.home, &view.game.teams.away) == (home, away);
        self.matches
            .iter()
            .copied()
            .filter(is_theirs)
            .filter(|view| view.game.result().is_some())
            .collect()
    }

    fn outcome(&self, view: &MatchView) -> &'static str {
        view.game.score.map_or("", |score| match score.home.cmp(&score.away) {
            std::cmp::Ordering::Greater => "W",
            std::cmp::Ordering::Equal => "D",
            std::cmp::Ordering::Less => "L",
        })
    }
}

impl<'a> Links<'a> {
    /// It goes inside a card. A blank `title` is left out.
    pub fn table(self, table: &'a TableView, title: &'a str) -> Standings<'a> {
        Standings { links: self.within(&table.tournament), table, title }
    }

    pub fn cross_table(self, table: &'a TableView, matches: &'a [&'a MatchView]) -> CrossTable<'a> {
        let teams = table.rows.iter().map(|row| &row.team).collect();
        CrossTable { links: self.within(&table.tournament), teams, matches }
    }
}
