//! The competitions that tracker knows, and what it knows of one.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use crate::app::scope::Scope;
use crate::app::{Access, App};
use crate::error::Result;
use crate::model::competition::{AwardedMatch, Competition, Facts, PlayedBy, Regulations};
use crate::model::{Band, Name, Season, Slug};
use crate::present::cell::{Cell, Meaning};
use crate::present::page::{Grid, Page, cells};
use crate::present::{bands, csv};
use crate::text::prose::{and_list, count};

/// List the competitions whose real rules are known
#[derive(Args)]
#[command(after_help = "Example:\n  tracker competition list")]
struct List {}

/// Show a competition's rules in each era, and the facts of single editions
#[derive(Args)]
#[command(after_help = "Example:\n  tracker competition show la-liga")]
struct Show {
    /// The competition, or a competition file
    #[arg(value_name = "NAME")]
    competition: String,
}

register!(List, Show);

#[derive(Default, Serialize)]
struct Listed {
    name: Slug,
    title: Name,
    played_by: Option<PlayedBy>,
    /// The first year whose rules are known.
    from: i32,
    /// How many of its editions are in the database.
    stored: usize,
    download: Option<Name>,
    built_in: bool,
}

fn listed(app: &mut App, competition: &Competition) -> Result<Listed> {
    Ok(Listed {
        name: competition.name.clone(),
        title: competition.title.clone(),
        played_by: Some(competition.played_by),
        from: competition.eras[0].from,
        stored: app.editions_of(competition)?.len(),
        download: competition.download.clone(),
        built_in: competition.own_text.is_none(),
    })
}

impl Report for List {
    const NAME: &'static str = "competitions";
    const COMMAND: (&'static str, &'static str) = ("competition", "list");
    const PLACE: usize = 0;
    const ACCESS: Access = Access::Browse;
    type Answer = Vec<Listed>;

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        app.competitions()?.iter().map(|competition| listed(app, competition)).collect()
    }

    fn page(&self, all: &Self::Answer, _: Frame) -> Page {
        let row = |one: &Listed| {
            let page = if one.stored > 0 {
                Meaning::Competition(one.name.to_string())
            } else {
                Meaning::Text
            };
            cells![
                Cell::for_typing(&one.name),
                Cell::new(&one.title, page),
                one.from,
                one.stored,
                Cell::of(one.download.as_ref(), Cell::for_typing)
            ]
        };
        let headings = ["Name", "Competition", ">Rules from", ">Stored", "Download"];
        Page::titled("Competitions").grid(Grid::new(&headings, all.iter().map(row)), "")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    listed: Listed,
    other_names: Vec<Name>,
    eras: Vec<EraView>,
    editions: Vec<EditionView>,
}

#[derive(Default, Serialize)]
struct EraView {
    from: i32,
    rules: Name,
    rules_in_words: Vec<String>,
    bands: Vec<Band>,
}

#[derive(Serialize)]
struct EditionView {
    season: Season,
    facts: Vec<String>,
}

impl Report for Show {
    const NAME: &'static str = "competition";
    const COMMAND: (&'static str, &'static str) = ("competition", "show");
    const PLACE: usize = 1;
    const ACCESS: Access = Access::Browse;
    type Answer = Shown;

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Shown> {
        let (competition, book) = (app.find_competition(&self.competition)?, app.rulebook()?);
        let view = |from, regulations: &Regulations| {
            let rules = book.of_era(&regulations.rules)?;
            let mut rules_in_words = rules.describe_tables();
            rules_in_words.extend(rules.terms.describe().into_iter().map(|(_, sentence)| sentence));
            Ok(EraView {
                from,
                rules: regulations.rules.name.clone(),
                rules_in_words,
                bands: regulations.bands.concat(),
            })
        };
        let mut eras: Vec<EraView> = competition
            .eras
            .iter()
            .map(|era| view(era.from, &era.regulations))
            .collect::<Result<_>>()?;
        eras.dedup_by(|next, last| (&next.rules, &next.bands) == (&last.rules, &last.bands));
        let edition = |(season, (own, facts)): (&Season, &(Option<Regulations>, Facts))| {
            let of_era = eras.iter().rfind(|era| era.from <= season.year());
            let own_bands = own
                .as_ref()
                .map(|own| own.bands.concat())
                .filter(|own| of_era.is_some_and(|era| era.bands != *own));
            let mut facts = in_words(facts);
            facts.extend(own_bands.and_then(|own| bands::sentences(&own)));
            (!facts.is_empty()).then(|| EditionView { season: season.clone(), facts })
        };
        let editions = competition.editions.iter().filter_map(edition).collect();
        Ok(Shown {
            listed: listed(app, &competition)?,
            other_names: competition.other_names.clone(),
            eras,
            editions,
        })
    }

    fn page(&self, Shown { listed, other_names, eras, editions }: &Shown, frame: Frame) -> Page {
        let mut page = Page::titled(format!("{} ({})", listed.title, listed.name))
            .lines(
                (!other_names.is_empty())
                    .then(|| format!("It is also known as {}.", and_list(other_names))),
            )
            .line(format!("The database has {} of it.", count(listed.stored, "edition")));
        for (index, era) in eras.iter().enumerate() {
            let has_new_rules = index == 0 || eras[index - 1].rules != era.rules;
            page = page
                .heading(format!(
                    "From {}: rules {}",
                    era.from,
                    frame.display_names.rule_set(&era.rules)
                ))
                .lines(era.rules_in_words.iter().filter(|_| has_new_rules))
                .lines(bands::sentences(&era.bands));
        }
        let row = |edition: &EditionView| cells![edition.season, edition.facts.join(" ")];
        match editions.is_empty() {
            true => page,
            false => page.heading("Single editions").grid(
                Grid::new(&["Season", "What happened"], editions.iter().map(row)).wrapping(),
                "",
            ),
        }
    }

    fn csv(shown: &Shown) -> String {
        let row = |era: &EraView| {
            let bands: Vec<String> = era.bands.iter().map(Band::to_string).collect();
            EraLine {
                from: era.from,
                rules: era.rules.clone(),
                rules_in_words: era.rules_in_words.join(" "),
                bands,
            }
        };
        csv::rows(&shown.eras.iter().map(row).collect::<Vec<_>>())
    }
}

/// One era, for CSV.
#[derive(Default, Serialize)]
struct EraLine {
    from: i32,
    rules: Name,
    rules_in_words: String,
    bands: Vec<String>,
}

fn in_words(facts: &Facts) -> Vec<String> {
    let deductions = facts.deductions.iter().map(|one| {
        format!("{} had {} deducted: {}.", one.team.usual(), count(one.points, "point"), one.reason)
    });
    let lots = facts.lots.iter().map(|order| {
        format!("Lots or ranking, best first: {}.", and_list(order.iter().map(|team| team.usual())))
    });
    let ties = facts
        .ties
        .iter()
        .map(|tie| format!("{} beat {} by {}.", tie.winner.usual(), tie.loser.usual(), tie.reason));
    let awarded = facts.awarded.iter().map(|AwardedMatch { date, teams: [team, other], score }| {
        format!("The match of {date} counts as {} {score} {}.", team.usual(), other.usual())
    });
    facts.note.iter().cloned().chain(deductions).chain(awarded).chain(lots).chain(ties).collect()
}
