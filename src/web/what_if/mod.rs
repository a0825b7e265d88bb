//! The what-if page. Its query string holds the whole scenario.

mod controls;
mod offers;

use std::collections::BTreeSet;
use std::str::FromStr;

use askama::Template;

use self::controls::{Controls, PART, SUPPOSING};
use super::chrome::{Chrome, Sent, framed};
use super::controls::{Control, Input, Options};
use super::fields::{Fields, needed, with_query};
use super::reply::{self, PageNotices, Reply};
use super::site::Lane;
use super::tournament_box;
use super::visit::Visit;
use crate::app::reports::bracket;
use crate::app::rules::rulebook::{Origin, Scenario};
use crate::app::scope::{Covering, Scope};
use crate::app::writes::carry_out;
use crate::app::writes::rules::{Remove, SaveRules};
use crate::app::{App, what_if};
use crate::error::{Error, Result};
use crate::forecast::Runs;
use crate::formats::supposition::Suppositions;
use crate::model::stage::PhaseFilter;
use crate::model::{Name, TournamentInfo};
use crate::parallel;
use crate::present::bracket::Bracket;
use crate::present::display_names::rule_set_title;
use crate::present::odds::percent;
use crate::present::picture::{self, Highlight};
use crate::present::tables::TableView;
use crate::present::what_if::{GroupChange, ReplayChange, WhatIf};
use crate::rules::Tiebreaker;
use crate::sorting::Sorting;
use crate::text::spelling::key;

/// More than this would make a page too long to use, and too heavy for a phone.
const MOST_ROWS: usize = 300;
const RUNS: u32 = 10_000;

/// Each with its tournament, which is offered once it is stored, and the rest of its query. No
/// tournament means the one in hand.
const QUESTIONS: [(&str, &str, &str); 10] = [
    ("wc-1986", "disallow=Maradona+51+v+England", "1986 without the Hand of God"),
    ("wc-2010", "allow=England+38+v+Germany&odds=yes", "Lampard's goal being given in 2010"),
    ("wc-2022", "without_player=Messi", "2022 without Messi's goals"),
    ("wc-2022", "rules=long-range-double", "Long shots counting double in 2022"),
    ("wc-1950", "factor=2&when=first_half", "First-half goals counting double in 1950"),
    ("wc-2010", "rules=two-points", "Two points for a win in 2010"),
    ("wc-1982", "suppose=West+Germany+3-0+Austria", "West Germany beating Austria 3-0 in 1982"),
    ("wc-1966", "rules=golden-goal", "A golden goal in 1966"),
    ("", "rules=head-to-head-first", "Head-to-head before goal difference"),
    ("", "rules=three-goals-bonus", "A bonus point for scoring three"),
];

struct Outcome {
    scope: Scope,
    report: WhatIf,
    bracket: Option<Bracket>,
}

#[derive(Template)]
#[template(path = "what_if.html")]
struct Page {
    chrome: Chrome,
    fields: Fields,
    /// The `t` in force: a slug, or a value of `series`.
    chosen: String,
    tournaments: Vec<TournamentInfo>,
    rule_sets: Vec<String>,
    /// The set that it starts from is one of the user's.
    is_stored: bool,
    outcome: Option<Outcome>,
}

framed!(Page);

/// The choices of several tournaments, each with its label. No slug starts with a star.
fn series(tournaments: &[TournamentInfo]) -> Options {
    let known = tournaments.iter().filter(|info| info.edition.is_some());
    let series = |info: &TournamentInfo| {
        Some((
            format!("*{}", info.competition_key()?),
            format!("Every {}", info.competition_name()),
        ))
    };
    let mut all = vec![("*".to_owned(), "All of history".to_owned())];
    all.extend(known.filter_map(series).collect::<BTreeSet<_>>());
    all
}

impl Page {
    fn tournament_box(&self) -> Control {
        let series = series(&self.tournaments);
        let label =
            series.iter().find(|(value, _)| *value == self.chosen).map(|(_, label)| label.clone());
        let input = tournament_box::input(&self.tournaments, "", series);
        let value = match input {
            Input::Search(_) => {
                label.unwrap_or_else(|| tournament_box::shown(&self.tournaments, &self.chosen))
            }
            _ => self.chosen.clone(),
        };
        Control {
            name: "t".into(),
            label: "Tournament".into(),
            help: String::new(),
            value,
            input,
            is_required: true,
        }
    }

    /// Each with its address.
    fn questions(&self) -> Vec<(&'static str, String)> {
        let is_stored = |slug: &str| {
            self.tournaments.iter().any(|info| slug.is_empty() || info.slug.as_str() == slug)
        };
        let link = |(slug, query, words): (&str, &str, &'static str)| {
            let tournament = if slug.is_empty() { &self.chosen } else { slug };
            (words, format!("{}&{query}", with_query("/what-if", &[("t", tournament)])))
        };
        QUESTIONS.into_iter().filter(|(slug, ..)| is_stored(slug)).map(link).collect()
    }

    fn picture_address(&self) -> String {
        let others = self.fields.iter().filter(|(name, _)| !["t", "key", "name"].contains(name));
        with_query(
            "/what-if/picture.svg",
            &[("t", self.chosen.as_str())].into_iter().chain(others).collect::<Vec<_>>(),
        )
    }

    fn has_any(&self, fields: impl AsRef<[&'static str]>) -> bool {
        fields.as_ref().iter().any(|field| self.fields.has(field))
    }

    /// The tables shown, and how many more there are. Real tables come before overall records,
    /// and among them those whose qualifiers or order changed.
    fn tables<'a>(&self, report: &'a WhatIf) -> (Vec<&'a GroupChange>, usize) {
        let mut all: Vec<_> =
            report.groups.iter().chain(&report.best_next).chain(&report.unchanged).collect();
        all.order_by_key(|change| {
            (change.after.overall_record, !change.is_decisive(), !change.order_changed)
        });
        let mut rows = 0;
        let has_room = |change: &&&GroupChange| {
            let above = rows;
            rows += change.after.rows.len();
            above < MOST_ROWS
        };
        let shown = all.iter().take_while(has_room).count();
        let more = all.split_off(shown).len();
        (all, more)
    }

    fn both<'a>(&self, change: &'a GroupChange) -> [&'a TableView; 2] {
        [&change.before, &change.after]
    }

    fn has_bonus(&self) -> bool {
        offers::BONUSES.iter().any(|offer| self.fields.has(offer.field))
    }

    fn has_multiplier(&self) -> bool {
        let choices = offers::GOAL_CHOICES.map(|(field, ..)| field);
        choices.iter().chain(&["factor", "distance"]).any(|field| self.fields.get(field).is_some())
    }

    fn has_tiebreakers(&self) -> bool {
        offers::TIE_FIELDS.iter().any(|(field, _)| self.fields.has(field))
    }
}

/// A box that takes several values, with semicolons between them.
fn several<T: FromStr<Err = Error>>(fields: &Fields, name: &'static str) -> Result<Vec<T>> {
    let read =
        |text: &str| text.split(';').filter(|one| !one.trim().is_empty()).map(str::parse).collect();
    Ok(fields.read(name, read)?.unwrap_or_default())
}

fn recalculate(app: &mut App, chosen: &str, controls: &Controls) -> Result<Outcome> {
    let covering = match chosen.strip_prefix('*') {
        Some("") => Covering::Everything,
        Some(competition) => Covering::Competition(competition.into()),
        None => Covering::Tournament(chosen.into()),
    };
    let fields = &controls.fields;
    let scenario = Scenario {
        rules: Some(controls.source()?),
        win: None,
        assume: fields.parse("assume")?.unwrap_or_default(),
    };
    let scope = app.scope(&covering).map_err(|error| error.in_field("t"))?;
    let request = what_if::Request {
        suppose: Suppositions {
            results: several(fields, "suppose")?,
            disallowed: several(fields, "disallow")?,
            allowed: several(fields, "allow")?,
            without: several(fields, "without_player")?,
        },
        part: PhaseFilter { stage: fields.parse("stage")?, group: fields.parse("group")? },
        odds: (fields.has("odds") && scope.is_single()).then(|| Runs {
            runs: RUNS,
            seed: 0,
            threads: parallel::cores(),
        }),
        explain: true,
        scenario,
    };
    let filled: Vec<&str> =
        SUPPOSING.into_iter().chain(PART).filter(|field| fields.has(field)).collect();
    let at_its_box = |error: Error| if let [only] = *filled { error.in_field(only) } else { error };
    let report = what_if::apply(app, &scope, &request).map_err(at_its_box)?;
    let mut bracket = None;
    if !report.replay.is_empty() && scope.single().is_ok_and(|info| !info.partial) {
        bracket = bracket::brackets(app, &scope, &request.scenario, &request.suppose)?.all.pop();
    }
    Ok(Outcome { scope, report, bracket })
}

pub async fn page(visit: Visit, fields: Fields) -> Reply {
    fields.allow_only(&controls::field_names())?;
    show(visit, fields).await
}

async fn show(visit: Visit, mut fields: Fields) -> Reply {
    visit
        .page(Lane::Questions, move |app, mut chrome| {
            let (tournaments, book) =
                (app.scope(&Covering::Everything)?.by_interest(), app.rulebook()?);
            let first = tournaments.first().map(|info| info.slug.as_str());
            let typed = fields.get("t").or(first).unwrap_or("*");
            let by_label =
                series(&tournaments).into_iter().find(|(_, label)| key(label) == key(typed));
            let mut chosen = by_label.map_or_else(|| typed.to_owned(), |(value, _)| value);
            let outcome = match Controls::of(&fields, &book) {
                Ok(controls) => {
                    fields = controls.fields.clone();
                    recalculate(app, &chosen, &controls)
                }
                Err(error) => Err(error),
            };
            match &outcome {
                // A name or a bare year stands for a slug, which is what the list of tournaments holds.
                Ok(Outcome { scope, .. }) if !chosen.starts_with('*') => {
                    chosen = scope.single()?.slug.to_string()
                }
                Ok(_) => {}
                Err(error) => {
                    chrome.sent = Some(Sent::new("", "", Fields::default(), error, &chrome.visitor))
                }
            }
            if let Ok(Outcome { scope, .. }) = &outcome {
                chrome.credit(app, scope)?;
            }
            let is_stored =
                book.named(fields.text("rules")).is_ok_and(|set| set.origin == Origin::Stored);
            Ok(Page {
                chrome,
                fields,
                chosen,
                tournaments,
                rule_sets: book.choices(),
                is_stored,
                outcome: outcome.ok(),
            })
        })
        .await
}

pub async fn picture(visit: Visit, fields: Fields) -> Reply {
    fields.allow_only(&[controls::field_names(), vec!["highlight"]].concat())?;
    let file = visit.read(Lane::Questions, move |app| {
        let controls = Controls::of(&fields, &app.rulebook()?)?;
        let Outcome { scope, report, .. } =
            recalculate(app, fields.get("t").unwrap_or("*"), &controls)?;
        let highlight = app.lineage(fields.parse("highlight")?.as_ref(), &scope)?.name;
        let picture = picture::what_if::draw(&report, Highlight(highlight.as_ref()))?;
        // An estimate rests on all that is stored.
        let drawn_on = if report.estimate.is_some() {
            app.scope(&Covering::Everything)?
        } else {
            scope.clone()
        };
        scope.caption(picture, &app.publishers(&drawn_on)?, &app.display_names()?).file()
    });
    Ok(reply::picture(file.await?))
}

pub async fn download(visit: Visit, fields: Fields) -> Reply {
    let sent = fields.clone();
    let file = visit.read(Lane::Pages, move |app| {
        let book = app.rulebook()?;
        book.find(&Controls::as_sent(&sent, &book)?.source()?, &mut app.notices)?.flattened(&book)
    });
    match file.await {
        Ok(file) => Ok(reply::attachment("rules.json", "application/json", format!("{file:#}\n"))),
        Err(error) => show(visit.refused("keep", fields.clone(), &error), fields).await,
    }
}

/// Saves the rules, under a new name or over the set that they came from; or removes that set.
fn keep_or_remove(app: &mut App, fields: &Fields) -> Result<Option<Name>> {
    if fields.has("remove") {
        carry_out(app, Remove { name: needed("rules", fields.get("rules"))?.into() })?;
        return Ok(None);
    }
    let name: Name = fields.require(if fields.has("over") { "rules" } else { "name" })?;
    let source = Controls::as_sent(fields, &app.rulebook()?)?.as_file(&name)?;
    let replace = fields.has("over") || fields.has("replace");
    carry_out(app, SaveRules { name: name.clone(), source, replace })?;
    Ok(Some(name))
}

pub async fn keep(visit: Visit, fields: Fields) -> Reply {
    let done = visit.change(&fields, |app, fields| {
        let name = keep_or_remove(app, fields)?.unwrap_or_default();
        let kept = ["t", "assume", "odds"].into_iter().chain(SUPPOSING).chain(PART);
        let kept: Vec<_> = kept.map(|field| (field, fields.text(field))).collect();
        Ok(with_query("/what-if", &[&kept[..], &[("rules", name.as_str())]].concat()))
    });
    match done.await {
        Ok(response) => Ok(response),
        Err(error) => show(visit.refused("keep", fields.clone(), &error), fields).await,
    }
}
