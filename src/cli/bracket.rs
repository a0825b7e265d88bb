//! `report bracket`.

use super::output::{Grid, Page, cells, or_blank};
use super::{Context, scoped_page};
use crate::app::Access;
use crate::app::match_view::MatchView;
use crate::app::reports::bracket::{self, Bracket, TieView};
use crate::app::scope::{Covering, Scope};
use crate::error::Result;
use crate::model::Side;
use crate::standings::TitleResult;
use crate::text::prose::capitalised;

pub fn run(context: &mut Context, covering: &Covering) -> Result<()> {
    let (scope, all) = context.within(Access::Report, covering, bracket::brackets)?;
    let ties = all.iter().flat_map(|bracket| &bracket.rounds).flat_map(|round| &round.ties);
    let matches = || ties.flat_map(|tie| tie.matches.clone()).collect::<Vec<MatchView>>();
    context.out.with_rows(&all, matches, || page(&all, &scope))
}

fn page(all: &[Bracket], scope: &Scope) -> Page {
    let mut page =
        scoped_page("Bracket", scope).lines(all.is_empty().then_some("No knockout matches."));
    for bracket in all {
        let place = or_blank((!scope.is_single()).then(|| format!("{}: ", bracket.tournament)));
        for round in &bracket.rounds {
            let title = capitalised(round.stage.as_deref().unwrap_or("knockout"));
            let grid = Grid::new(
                &["Date", ">Home", "", "Away", "Winner", ""],
                round.ties.iter().flat_map(rows),
            );
            page = page.heading(format!("{place}{title}")).grid(grid, "");
        }
        page = page.lines(title_lines(&bracket.titles));
    }
    page
}

/// A row for each match. The last one tells how the tie ended.
fn rows(tie: &TieView) -> Vec<Vec<String>> {
    let row = |(index, view): (usize, &MatchView)| {
        let ending = (index + 1 == tie.matches.len()).then_some(tie);
        let replay = if view.placing.is_replay { "replay" } else { "" };
        let remarks = [replay.into(), view.remarks(), or_blank(ending.map(TieView::remarks))];
        let remarks: Vec<String> =
            remarks.into_iter().filter(|remark| !remark.is_empty()).collect();
        cells![
            or_blank(view.date),
            view.entrant(Side::Home),
            view.game.score.map_or("v".into(), |score| score.to_string()),
            view.entrant(Side::Away),
            or_blank(ending.and_then(|tie| tie.winner.as_ref())),
            remarks.join(", ")
        ]
    };
    tie.matches.iter().enumerate().map(row).collect()
}

/// A sentence for each title that has been won.
pub fn title_lines(titles: &[TitleResult]) -> Vec<String> {
    let has_one_main = titles.iter().filter(|title| title.is_main).count() == 1;
    let sentence = |title: &TitleResult| {
        let winner = title.winner.as_ref()?;
        Some(match title.is_main && has_one_main {
            true => format!("{winner} are champions."),
            false => format!("{winner} win the {}.", title.name),
        })
    };
    titles.iter().filter_map(sentence).collect()
}
