//! The knockout rounds as a tree. A narrow page lists the rounds instead, with the final first.

use askama::Template;

use crate::model::Side;
use crate::present::bracket::{Bracket, TieView};
use crate::present::bracket_layout::{Content, Tree, goals, trees};
use crate::present::links::Links;

/// The style sheet can put so many rounds in order.
const ORDERED_ROUNDS: usize = 12;

#[derive(Template)]
#[template(path = "pieces/bracket.html")]
pub struct Knockout<'a> {
    links: Links<'a>,
    bracket: &'a Bracket,
    /// It is under other rules, so its ties are not the stored matches.
    is_replay: bool,
}

impl<'a> Links<'a> {
    pub fn bracket(self, bracket: &'a Bracket, is_replay: bool) -> Knockout<'a> {
        Knockout { links: self.within(&bracket.tournament), bracket, is_replay }
    }
}

impl Knockout<'_> {
    fn rounds_after(&self, tree: &Tree, tie: &TieView) -> usize {
        let later = tree
            .rounds
            .iter()
            .filter(|round| round.ties.iter().take(1).any(|other| other.at.stage > tie.at.stage));
        later.count().min(ORDERED_ROUNDS - 1)
    }

    fn url(&self, tie: &TieView) -> Option<String> {
        self.links.match_url(tie.matches[0].id).filter(|_| !self.is_replay)
    }

    fn remarks(&self, tie: &TieView) -> Vec<String> {
        let first = &tie.matches[0];
        let to_come = first.game.is_to_start().then(|| match self.is_replay {
            true => "never played".into(),
            false => first
                .number_in_words()
                .into_iter()
                .chain(first.appointment_for_readers())
                .collect::<Vec<_>>()
                .join(" · "),
        });
        let reasons =
            tie.matches.iter().filter_map(|view| Some(view.decision.as_ref()?.to_string()));
        let all = to_come.into_iter().chain([tie.remarks()]).chain(reasons);
        all.filter(|remark| !remark.is_empty()).collect()
    }
}
