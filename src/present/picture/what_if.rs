//! A what-if as a picture: its sentences, and the tables, results and titles that change.

use super::bars::{Bars, Scale};
use super::drawing::Drawing;
use super::standings::{Stripes, notes};
use super::text_table::{TextRow, TextTable};
use super::{Highlight, Picture};
use crate::error::Result;
use crate::model::{Name, Slug};
use crate::present::odds::percent;
use crate::present::page::{or_blank, texts};
use crate::present::tables::TableView;
use crate::present::what_if::{FromThen, GroupChange, TitleVerdict, WhatIf};
use crate::sorting::Sorting;
use crate::standings::Row;
use crate::standings::replay::Verdict;
use crate::text::prose::count;

const GAP: f64 = 24.0;
const MOST_TABLES: usize = 4;
const MOST_ROWS: usize = 24;
const MOST_CHANCES: usize = 8;

pub fn draw(report: &WhatIf, highlight: Highlight) -> Result<Picture> {
    let mut artist =
        Artist {
            report, highlight, shown: Vec::new(), picture: Picture::titled("What if…", None)
        };
    artist.picture.lead = report.summary.sentences().cloned().collect();
    if report.stories.len() == 1 {
        artist.tables();
        artist.results();
        artist.played_on();
        artist.odds();
    } else {
        artist.titles();
    }
    highlight.among(artist.shown)?;
    let mut picture = artist.picture;
    picture.key.extend(highlight.key());
    picture
        .caveats
        .extend(report.estimate.iter().map(|estimate| estimate.model.describe_plainly()));
    picture.caveats.push(
        "Apart from any estimate, only matches that were played or supposed are used.".into(),
    );
    Ok(picture.lacking(&report.undecided))
}

struct Artist<'a> {
    report: &'a WhatIf,
    highlight: Highlight<'a>,
    /// The teams that have been drawn.
    shown: Vec<&'a Name>,
    picture: Picture,
}

impl<'a> Artist<'a> {
    fn row(&mut self, teams: impl IntoIterator<Item = &'a Name>, cells: Vec<String>) -> TextRow {
        let first = self.shown.len();
        self.shown.extend(teams);
        TextRow {
            cells,
            mark: None,
            is_picked: self.shown[first..].iter().any(|team| self.highlight.picks(team)),
        }
    }

    fn list(&mut self, heading: &str, columns: Vec<String>, mut rows: Vec<TextRow>) {
        if rows.len() > MOST_ROWS {
            rows.order_by_key(|row| !row.is_picked);
            self.left_out(rows.split_off(MOST_ROWS).len(), "more row");
        }
        self.picture.drawing.below(
            GAP,
            TextTable { heading: heading.into(), columns, bold_column: None, rows }.draw(),
        );
    }

    fn left_out(&mut self, number: usize, noun: &str) {
        self.picture.caveats.extend(
            (number > 0).then(|| format!("The picture has no room for {}.", count(number, noun))),
        );
    }

    /// Those in which a place changes; failing that, the one table that there is to show.
    fn tables(&mut self) {
        let (report, highlight) = (self.report, self.highlight);
        let has_picked =
            |change: &GroupChange| change.after.rows.iter().any(|row| highlight.picks(&row.team));
        let is_alone = report.groups.len() == 1 || report.tables_compared == 1;
        let all = report
            .groups
            .iter()
            .chain(&report.best_next)
            .chain(report.unchanged.iter().filter(|_| report.tables_compared == 1));
        let mut changes: Vec<&GroupChange> = all
            .filter(|change| {
                change.takes_place
                    && (is_alone
                        || change.is_decisive()
                        || change.order_changed
                        || has_picked(change))
            })
            .collect();
        changes.order_by_key(|change| (!has_picked(change), !change.is_decisive()));
        self.left_out(changes.len().saturating_sub(MOST_TABLES), "more table");
        changes.truncate(MOST_TABLES);
        let (mut stripes, mut halves) = (Stripes::default(), Vec::new());
        for change in &changes {
            for (table, status) in
                [(&change.before, change.before.status()), (&change.after, "Recalculated")]
            {
                let is_after = std::ptr::eq(table, &change.after);
                let mut line = |row: &'a Row| {
                    let (climb, remark) = if is_after {
                        (change.climb(row), change.remark(row))
                    } else {
                        (0, table.remark(row))
                    };
                    let arrow =
                        or_blank((climb != 0).then(|| {
                            format!("{}{}", if climb > 0 { "▲" } else { "▼" }, climb.abs())
                        }));
                    let cells = texts![
                        row.position,
                        row.team,
                        arrow,
                        format!("{}–{}", row.goals_for, row.goals_against),
                        row.points,
                        remark
                    ];
                    TextRow { mark: stripes.of(table, row), ..self.row([&row.team], cells) }
                };
                halves.push(TextTable {
                    heading: if table.title.is_empty() {
                        status.into()
                    } else {
                        format!("{}: {}", table.title, status.to_lowercase())
                    },
                    columns: texts![">", "Team", "", ">Goals", ">Points", ""],
                    bold_column: Some(4),
                    rows: table.rows.iter().map(&mut line).collect(),
                });
            }
        }
        self.picture.drawing.below(GAP, Drawing::grid(TextTable::draw_alike(&halves), 2, GAP));
        self.picture.key = stripes.0;
        if changes.iter().any(|change| change.order_changed) {
            self.picture.caveats.push("▲ and ▼ show the places gained and lost.".into());
        }
        self.picture.caveats.extend(notes(
            &changes.iter().map(|change| &change.after).collect::<Vec<&TableView>>(),
        ));
    }

    fn results(&mut self) {
        let (report, mut rows) = (self.report, Vec::new());
        for game in report.amended.iter().filter(|game| game.takes_place) {
            if report.knockouts.iter().all(|tie| tie.match_id != game.id) {
                let cells = texts![
                    format!("{} v {}", game.home, game.away),
                    game.score_before,
                    game.score_after,
                    ""
                ];
                rows.push(self.row([&game.home, &game.away], cells));
            }
        }
        for tie in report.knockouts.iter().filter(|tie| tie.takes_place) {
            let stage = or_blank(tie.stage.as_ref().map(|stage| format!(", {stage}")));
            let winner =
                tie.winner_after.as_ref().map_or("no winner".into(), |team| format!("{team} win"));
            let cells = texts![
                format!("{} v {}{stage}", tie.home, tie.away),
                tie.score_before,
                tie.score_after,
                winner
            ];
            rows.push(self.row([&tie.home, &tie.away], cells));
        }
        self.list("Results that change", texts!["Match", "Official", "Recalculated", ""], rows);
    }

    fn played_on(&mut self) {
        let report = self.report;
        let row = |one: &'a FromThen| {
            let [home_win, draw, away_win] = [one.home_win, one.draw, one.away_win].map(percent);
            let scoreline = format!("{} {}-{} {}", one.home, one.score[0], one.score[1], one.away);
            self.row(
                [&one.home, &one.away],
                texts![one.minute, scoreline, home_win, draw, away_win],
            )
        };
        let rows = report.from_then.iter().map(row).collect();
        let columns =
            texts![">Minute", "Score then", ">First team wins", ">Draw", ">Second team wins"];
        self.list("Played on from the changed goal, as an estimate", columns, rows);
    }

    fn odds(&mut self) {
        for title in self.report.titles.iter().filter(|title| title.winner.is_none()) {
            let all = title.odds.iter().flatten().enumerate();
            let kept =
                all.filter(|(rank, one)| *rank < MOST_CHANCES || self.highlight.picks(&one.team));
            let (teams, chances): (Vec<&Name>, _) =
                kept.map(|(_, one)| (&one.team, one.chance)).unzip();
            if !teams.is_empty() {
                self.shown.extend(&teams);
                let panels =
                    vec![("Who might have won: the likeliest, as an estimate".into(), chances)];
                let bars = Bars {
                    teams,
                    panels,
                    scale: Scale::Chance,
                    axis: "Estimated chance of the title",
                };
                self.picture.drawing.below(GAP, bars.draw(self.highlight));
            }
        }
    }

    /// Newest first, with those that change hands ahead of the rest.
    fn titles(&mut self) {
        let report = self.report;
        let is_news = |title: &&TitleVerdict| {
            title.verdict != Verdict::Stands || self.highlight.picks(&title.champion)
        };
        let mut titles: Vec<&TitleVerdict> = report.titles.iter().rev().filter(is_news).collect();
        let ended = |slug: &Slug| {
            report.stories.iter().find(|story| story.slug == *slug).and_then(|story| story.ended)
        };
        titles.order_by_key(|title| {
            (title.verdict != Verdict::Changes, std::cmp::Reverse(ended(&title.tournament)))
        });
        let row = |title: &'a TitleVerdict| {
            let outcome = match (&title.winner, title.verdict) {
                (Some(winner), Verdict::Changes) => format!("{winner} win it instead"),
                _ => format!("{} {}", title.champion, title.in_words()),
            };
            self.row(
                [&title.champion].into_iter().chain(&title.winner),
                texts![title.title, title.champion, outcome],
            )
        };
        let rows = titles.into_iter().map(row).collect();
        self.list("The titles", texts!["Tournament", "Champions", "Recalculated"], rows);
    }
}
