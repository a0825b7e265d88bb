//! The one look in HTML of each thing that pages share: a name, a match, a table and a bracket.

mod bracket;
pub mod matches;
mod table;

use askama::Template;

use super::cell::{Cell, Meaning, day_in_words};
use super::display_names::{Teams, rule_set_title};
use super::links::{Links, competition_path};
use crate::model::{EventKind, Name, Score, Sides};

/// Some text, with whatever its meaning adds: a link, a flag, a mark or a drawing.
#[derive(Default, Template)]
#[template(path = "pieces/cell.html")]
pub struct Span {
    text: String,
    url: Option<String>,
    is_name: bool,
    flag: Option<String>,
    mark: Option<EventKind>,
    scoreline: Option<(Sides<Name>, Score)>,
    /// The number of bars, and their outline.
    bars: Option<(usize, String)>,
}

fn outline(heights: &[f64]) -> String {
    let steps = heights.chunk_by(|a, b| a == b);
    let steps = steps.map(|run| format!("V{:.0}h{}", 100.0 - run[0] * 100.0, run.len()));
    format!("M0 100{}V100z", steps.collect::<String>())
}

impl Links<'_> {
    pub fn team(&self, name: impl AsRef<str>) -> Span {
        let name = name.as_ref();
        Span { flag: self.flag(name), ..Span::name(name, self.team_url(name)) }
    }

    pub fn cell(&self, Cell { text, meaning }: &Cell) -> Span {
        let plain = |text: String| Span { text, ..Span::default() };
        match meaning {
            Meaning::Text => plain(text.clone()),
            Meaning::ForTyping => Span::default(),
            Meaning::Team(None) => self.team(text),
            Meaning::Team(Some(tournament)) => self.within(tournament).team(text),
            Meaning::WomensTeam(name) => {
                let teams = Teams { are_womens: true, ..self.teams };
                Span { text: text.clone(), ..Self { teams, ..*self }.team(name.as_str()) }
            }
            Meaning::Player(id) => Span::name(text, self.player_url(*id)),
            Meaning::Slug => Span::name(&self.display_names.name(text), self.tournament_url(text)),
            Meaning::Tournament(slug) => Span::name(text, self.tournament_url(slug.as_str())),
            Meaning::Festival(slug) => Span::name(text, self.festival_url(slug)),
            Meaning::Competition(key) => {
                Span::name(text, self.reaches_everything().then(|| competition_path(key)))
            }
            Meaning::Match(id, words) => Span::name(words, self.match_url(*id)),
            Meaning::Scoreline(id, teams, score) => Span {
                scoreline: Some((teams.clone(), *score)),
                ..Span::name("", self.match_url(*id))
            },
            Meaning::Date(day) => plain(day_in_words(*day)),
            Meaning::RuleSet => plain(rule_set_title(text)),
            Meaning::Event(kind) => Span { mark: Some(*kind), ..plain(text.clone()) },
            Meaning::Bars(heights) => {
                Span { bars: Some((heights.len(), outline(heights))), ..Span::default() }
            }
        }
    }
}

impl Span {
    fn name(text: &str, url: Option<String>) -> Self {
        Self { text: text.into(), url, is_name: true, ..Self::default() }
    }
}
