//! A draw and a timetable as they are shown.

use std::collections::{BTreeMap, BTreeSet};

use super::matches::{self, MatchView};
use super::page::{Grid, Page, Piece, cells, or_blank};
use crate::model::{Name, Side};
use crate::text::prose::{and_list, count};

fn heading(verb: &str, all: &[MatchView]) -> Page {
    Page::titled(format!("{verb} {}", count(all.len(), "match")))
}

/// Each group that these matches are of, with its teams.
pub fn groups(all: &[MatchView]) -> Vec<(Name, Vec<Name>)> {
    let mut groups = BTreeMap::<(usize, &Name), BTreeSet<&Name>>::new();
    for view in all {
        if let Some(group) = &view.group {
            groups.entry((group.len(), group)).or_default().extend(view.game.known_teams());
        }
    }
    groups
        .into_iter()
        .map(|((_, group), teams)| (group.clone(), teams.into_iter().cloned().collect()))
        .collect()
}

pub fn draw(all: &[MatchView]) -> Page {
    let groups = groups(all);
    let row = |view: &MatchView| {
        cells![
            view.id,
            view.place(),
            or_blank(view.round),
            view.entrant(Side::Home),
            "v",
            view.entrant(Side::Away)
        ]
    };
    let page = heading("Drew", all);
    let page =
        page.lines(groups.iter().map(|(group, teams)| format!("{group}: {}", and_list(teams))));
    let page = if groups.is_empty() { page } else { page.gap() };
    let headings = [">ID", "Stage/group", ">Round", ">Home", "", "Away"];
    page.piece(Piece::Matches(all.to_vec(), false), |page| {
        page.grid(Grid::new(&headings, all.iter().map(row)), "")
    })
}

/// `all` are by kick-off.
pub fn timetable(verb: &str, all: &[MatchView], is_festival: bool, wishes: Vec<String>) -> Page {
    let (Some(first), Some(last)) = (all.first(), all.last()) else {
        return Page::saying("Saved; no match was moved.");
    };
    let is_one_day = first.date == last.date;
    let row = |view: &MatchView| {
        cells![
            or_blank(view.date.filter(|_| !is_one_day)),
            or_blank(view.kick_off),
            or_blank(view.pitch.as_ref()),
            view.id,
            view.place(),
            view.entrant(Side::Home),
            "v",
            view.entrant(Side::Away),
            or_blank(view.referee.as_ref())
        ]
    };
    let span = match last.kick_off.filter(|_| is_one_day) {
        Some(time) => format!("From {}; the last kick-off is at {time}.", first.when()),
        None => format!("From {} to {}.", first.when(), last.when()),
    };
    let headings = ["Date", "Time", "Pitch", ">ID", "Stage/group", ">Home", "", "Away", "Referee"];
    let grid = if is_festival {
        matches::grid(all, true)
    } else {
        Grid::new(&headings, all.iter().map(row))
    };
    heading(verb, all).piece(Piece::Matches(all.to_vec(), is_festival), |page| {
        page.line(span).lines(wishes).gap().grid(grid, "")
    })
}

/// What a withdrawal or a reinstatement has done to the matches.
pub fn consequences(news: String, changed: &[MatchView]) -> Page {
    Page::saying(news).matches(changed, false, "No match has changed.")
}
