//! A bracket laid out as tables: a column for each round, and each tie beside those that feed it.

use foldhash::{HashMap, HashSet};

use crate::model::shape::{Slot, TieRef};
use crate::model::{Name, Side};
use crate::present::bracket::{Bracket, Round, TieView};

/// Rounds that are joined by their winners.
pub struct Tree<'a> {
    pub rounds: Vec<&'a Round>,
    pub rows: Vec<Vec<Cell<'a>>>,
}

pub struct Cell<'a> {
    pub content: Content<'a>,
    pub rows: usize,
    pub columns: usize,
    /// Which side of the tie on its right a line from it leads to.
    pub leads_to: Option<Side>,
    /// A line reaches it from the left.
    pub is_fed: bool,
}

pub enum Content<'a> {
    Tie(&'a TieView),
    /// Why a side comes from no tie.
    Note(String),
    /// A winner on its way past rounds that it does not play in.
    Line,
    Blank,
}

pub fn trees(bracket: &Bracket) -> Vec<Tree<'_>> {
    let mut joined: Vec<Vec<&Round>> = Vec::new();
    let mut tree_of_stage = HashMap::<usize, usize>::default();
    let mut main_tree = None;
    for round in &bracket.rounds {
        let mut feeders =
            round.ties.iter().flat_map(|tie| Side::BOTH.map(|side| tie.feeder(side))).flatten();
        let fed_from = feeders.find_map(|feeder| tree_of_stage.get(&feeder.stage).copied());
        let tree = main_tree.filter(|_| round.continues).or(fed_from).unwrap_or_else(|| {
            joined.push(Vec::new());
            joined.len() - 1
        });
        joined[tree].push(round);
        tree_of_stage.extend(round.ties.first().map(|tie| (tie.at.stage, tree)));
        main_tree = if round.consolation { main_tree } else { Some(tree) };
    }
    joined.into_iter().map(lay_out).collect()
}

fn lay_out(rounds: Vec<&Round>) -> Tree<'_> {
    let mut layout =
        Layout { ties: HashMap::default(), placed: HashSet::default(), rows: Vec::new() };
    for (column, round) in rounds.iter().enumerate() {
        layout.ties.extend(round.ties.iter().map(|tie| (tie.at, (column, tie))));
    }
    for (column, round) in rounds.iter().enumerate().rev() {
        for tie in &round.ties {
            if layout.placed.insert(tie.at) {
                let top = layout.rows.len();
                layout.place(tie, column, None);
                layout.span(top, Content::Blank, rounds.len() - 1 - column, None);
            }
        }
    }
    Tree { rounds, rows: layout.rows }
}

struct Layout<'a> {
    /// Each tie with its column.
    ties: HashMap<TieRef, (usize, &'a TieView)>,
    placed: HashSet<TieRef>,
    rows: Vec<Vec<Cell<'a>>>,
}

impl<'a> Layout<'a> {
    /// Adds the rows of a tie and of all that leads to it.
    fn place(&mut self, tie: &'a TieView, column: usize, leads_to: Option<Side>) {
        let top = self.rows.len();
        let feeders = Side::BOTH.map(|side| {
            let feeder = self.ties.get(&tie.feeder(side)?).copied();
            feeder.filter(|(earlier, feeder)| *earlier < column && self.placed.insert(feeder.at))
        });
        let notes = Side::BOTH.map(|side| note(tie, side));
        let is_fed = column > 0
            && (feeders.iter().any(Option::is_some) || notes.iter().all(Option::is_some));
        if is_fed {
            for ((side, feeder), note) in Side::BOTH.into_iter().zip(feeders).zip(notes) {
                self.feed(side, feeder, note, column);
            }
        } else {
            self.rows.push(Vec::new());
            self.span(top, Content::Blank, column, None);
        }
        let rows = self.rows.len() - top;
        self.rows[top].push(Cell {
            content: Content::Tie(tie),
            rows,
            columns: 1,
            leads_to,
            is_fed,
        });
    }

    fn feed(
        &mut self,
        side: Side,
        feeder: Option<(usize, &'a TieView)>,
        note: Option<String>,
        column: usize,
    ) {
        let top = self.rows.len();
        match feeder {
            Some((earlier, tie)) => {
                let skipped = column - 1 - earlier;
                self.place(tie, earlier, Some(side).filter(|_| skipped == 0));
                self.span(top, Content::Line, skipped, Some(side));
            }
            None => {
                self.rows.push(Vec::new());
                self.span(top, Content::Blank, column - 1, None);
                self.span(top, Content::Note(note.unwrap_or_default()), 1, Some(side));
            }
        }
    }

    /// Adds a cell beside the rows from `top` on.
    fn span(&mut self, top: usize, content: Content<'a>, columns: usize, leads_to: Option<Side>) {
        let rows = self.rows.len() - top;
        if columns > 0 {
            self.rows[top].push(Cell { content, rows, columns, leads_to, is_fed: false });
        }
    }
}

fn note(tie: &TieView, side: Side) -> Option<String> {
    let first = &tie.matches[0];
    let slot = if side == Side::Home { &tie.home_slot } else { &tie.away_slot };
    let team: &Name = first.game.team(side)?;
    Some(match (&tie.slots[side], slot) {
        (Slot::Unknown, _) => format!("{team}: earlier ties not stored"),
        (_, Some(slot)) => format!("{team}: {slot}"),
        (_, None) => format!("{team} did not play in this round"),
    })
}

impl Cell<'_> {
    pub fn classes(&self) -> String {
        let elbow = self.leads_to.map(|side| if side == Side::Home { "upper" } else { "lower" });
        let is_line = matches!(self.content, Content::Line);
        let classes = [elbow, self.is_fed.then_some("fed"), is_line.then_some("line")];
        classes.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// One side's goals in a tie, as the rules count them: `1`, `3 (4)` after a shoot-out, `1, 2` over
/// two matches.
pub fn goals(tie: &TieView, side: Side) -> String {
    let in_each = tie.scores.iter().map(|score| match score.kicks {
        Some(kicks) => format!("{} ({})", score.goals[side], kicks[side]),
        None => score.goals[side].to_string(),
    });
    in_each.collect::<Vec<_>>().join(", ")
}
