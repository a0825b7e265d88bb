//! The knockout rounds as a picture.

use super::drawing::{Anchor, Drawing, Font, Paint, Point};
use super::{Highlight, Picture};
use crate::error::Result;
use crate::model::Side;
use crate::present::bracket::{Bracket, DecidedBy, TieView};
use crate::present::bracket_layout::{Cell, Content, Tree, goals, trees};
use crate::text::prose::capitalised;

const LINE: f64 = 21.0;
/// A tie's two lines, and one for a remark.
const ROW: f64 = 66.0;
const TOP: f64 = 22.0;
const GUTTER: f64 = 30.0;
const PADDING: f64 = 8.0;
const WINNER: Paint = Paint::GREEN.tint();

/// `is_replay` where ties that have no result were never played, and are not still to come.
pub fn draw(
    mut picture: Picture,
    bracket: &Bracket,
    is_replay: bool,
    highlight: Highlight,
) -> Result<Picture> {
    let ties = || bracket.rounds.iter().flat_map(|round| &round.ties);
    let highlight = highlight.among(ties().flat_map(|tie| tie.home.iter().chain(&tie.away)))?;
    let artist = Artist { is_replay, highlight };
    trees(bracket).iter().for_each(|tree| picture.drawing.below(14.0, artist.tree(tree)));
    picture.lead.extend(bracket.title_lines());
    picture.key =
        [(WINNER, "Winner of the tie".into())].into_iter().chain(highlight.key()).collect();
    let has_kicks = ties().flat_map(|tie| &tie.scores).any(|score| score.kicks.is_some());
    picture
        .caveats
        .extend(has_kicks.then(|| "Figures in brackets are the kicks of a shoot-out.".into()));
    picture.caveats.extend(
        ties()
            .any(|tie| tie.scores.len() > 1)
            .then(|| "A tie of several matches shows the goals of each.".into()),
    );
    Ok(picture)
}

struct Artist<'a> {
    is_replay: bool,
    highlight: Highlight<'a>,
}

impl Artist<'_> {
    fn remark(&self, tie: &TieView) -> String {
        let first = &tie.matches[0];
        let state = match tie.decided_by {
            _ if first.game.is_to_start() && self.is_replay && first.game.has_both_teams() => {
                "never played".into()
            }
            _ if first.game.is_to_start() && self.is_replay => String::new(),
            _ if first.game.is_to_start() => first.appointment(),
            Some(DecidedBy::ExtraTime) => "after extra time".into(),
            Some(DecidedBy::Shootout) => "on penalties".into(),
            Some(DecidedBy::Replay) => "after a replay".into(),
            Some(DecidedBy::Walkover) => "walkover".into(),
            None if tie.matches.iter().any(|view| view.status.is_pending()) => {
                "not finished".into()
            }
            None => "no winner".into(),
            _ => String::new(),
        };
        let reasons =
            tie.matches.iter().filter_map(|view| Some(view.decision.as_ref()?.to_string()));
        let parts: Vec<String> = [tie.remarks(), state]
            .into_iter()
            .chain(reasons)
            .filter(|part| !part.is_empty())
            .collect();
        parts.join(", ")
    }

    fn width(&self, content: &Content) -> f64 {
        let bold = Font::BODY.bold_if(true);
        match content {
            Content::Tie(tie) => {
                let line = |side| {
                    bold.width(tie.matches[0].entrant(side))
                        + bold.width(&goals(tie, side))
                        + 4.0 * PADDING
                };
                line(Side::Home)
                    .max(line(Side::Away))
                    .max(Font::SMALL.width(&self.remark(tie)) + PADDING)
            }
            Content::Note(note) => Font::SMALL.width(note) + PADDING,
            Content::Line | Content::Blank => 0.0,
        }
    }

    fn tree(&self, tree: &Tree) -> Drawing {
        // Every row of cells starts in the first column.
        let placed = || {
            tree.rows.iter().enumerate().flat_map(|(row, cells)| {
                cells.iter().scan(0, move |column, cell| {
                    *column += cell.columns;
                    Some((row, *column - cell.columns, cell))
                })
            })
        };
        let names: Vec<String> = tree
            .rounds
            .iter()
            .map(|round| capitalised(round.stage.as_deref().unwrap_or("knockout")))
            .collect();
        let mut widths: Vec<f64> =
            names.iter().map(|name| Font::HEADING.width(name).max(120.0)).collect();
        placed().for_each(|(_, column, cell)| {
            widths[column] = widths[column].max(self.width(&cell.content))
        });
        let left = |column: usize| widths[..column].iter().map(|width| width + GUTTER).sum::<f64>();
        let middle =
            |row: usize, cell: &Cell| TOP + (row as f64 + cell.rows as f64 / 2.0) * ROW - 7.0;

        let mut drawing = Drawing::default();
        for (column, name) in names.iter().enumerate() {
            drawing.text((left(column), 8.0), Anchor::Start, Font::HEADING, name);
        }
        for (row, column, cell) in placed() {
            let (x, y, next) = (left(column), middle(row, cell), column + cell.columns);
            let end = left(next) - GUTTER;
            match &cell.content {
                Content::Tie(tie) => self.tie(&mut drawing, (x, y), widths[column], tie),
                Content::Note(note) => drawing.text((end - 4.0, y), Anchor::End, Font::SMALL, note),
                Content::Line => drawing.line(&[(x - GUTTER, y), (end, y)], 1.2, Paint::GREY),
                Content::Blank => {}
            }
            let is_next = |&(top, start, other): &(usize, usize, &Cell)| {
                start == next && (top..top + other.rows).contains(&row)
            };
            if let Some((top, _, other)) =
                placed().find(is_next).filter(|_| cell.leads_to.is_some())
            {
                let (turn, level) = (end + GUTTER / 2.0, middle(top, other));
                drawing.line(
                    &[(end, y), (turn, y), (turn, level), (end + GUTTER, level)],
                    1.2,
                    Paint::GREY,
                );
            }
        }
        drawing
    }

    /// `y` is the line between its two teams.
    fn tie(&self, drawing: &mut Drawing, (x, y): Point, width: f64, tie: &TieView) {
        for (side, top) in [(Side::Home, y - LINE), (Side::Away, y)] {
            let (team, has_won) = (tie.matches[0].game.team(side), tie.is_won_by(side));
            let paint = match team {
                Some(team) if self.highlight.picks(team) => Highlight::PAINT,
                _ if has_won => WINNER,
                _ => Paint::ink(0.05),
            };
            let (font, middle) =
                (Font::BODY.bold_if(has_won).faint_if(team.is_none()), top + LINE / 2.0);
            drawing.area((x, top + 0.5), (width, LINE - 1.0), paint);
            drawing.text((x + PADDING, middle), Anchor::Start, font, tie.matches[0].entrant(side));
            drawing.text((x + width - PADDING, middle), Anchor::End, font, goals(tie, side));
        }
        drawing.text((x + PADDING, y + LINE + 8.0), Anchor::Start, Font::SMALL, self.remark(tie));
    }
}
