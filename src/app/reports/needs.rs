//! Who is through, who is out, and what the others need.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use super::tables::{Request, each_standing};
use crate::app::App;
use crate::app::arguments::{AsOfArg, PhaseArgs, ScenarioArgs, ScopeArgs, SupposeArg, TeamArg};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::{Error, Result};
use crate::model::{Name, Sides, Slug};
use crate::notice::Gaps;
use crate::present::message::Message;
use crate::present::needs::{Needs, Outcome};
use crate::present::page::{Grid, Page, cells};
use crate::present::tables::heading;
use crate::present::{csv, remedies};
use crate::remedy::Remedy;
use crate::standings::{Detail, Fate, StageOutlook, Standing, Table};
use crate::text::prose::{and_list, capitalised, ordinal};

/// Who is through, who is out, and what each of the others needs
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report needs -t 2022 --group E --as-of 2022-11-28
  tracker report needs -t summer-cup --team Lions --suppose \"Bears 1-1 Owls\"")]
struct WhatIsNeeded {
    #[command(flatten)]
    phase: PhaseArgs,
    #[command(flatten)]
    team: TeamArg,
    #[command(flatten)]
    as_of: AsOfArg,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    suppose: SupposeArg,
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(WhatIsNeeded);

#[derive(Clone, Default, Serialize)]
pub struct Need {
    tournament: Slug,
    group: Option<Name>,
    pub team: Name,
    pub fate: Fate,
    pub needs: String,
    stage: Option<Name>,
    points: i64,
    matches_left: usize,
}

#[derive(Serialize)]
struct NeedAndOutcomes<'a> {
    #[serde(flatten)]
    need: &'a Need,
    last_matches: &'a [Sides<Name>],
    outcomes: &'a [Outcome],
}

/// One table's share of the answer.
pub struct Section {
    pub heading: String,
    pub stakes: String,
    pub rows: Vec<(Need, Vec<Outcome>)>,
    last_matches: Vec<Sides<Name>>,
    grid: Option<Grid>,
}

/// As JSON it is one list of teams.
pub struct Sections(pub Vec<Section>);

impl Serialize for Sections {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.iter().flat_map(|Section { rows, last_matches, .. }| {
            rows.iter().map(|(need, outcomes)| NeedAndOutcomes { need, last_matches, outcomes })
        }))
    }
}

impl Report for WhatIsNeeded {
    const NAME: &'static str = "needs";
    const PLACE: usize = 1;
    const RIGHT: Right = Right::Read;
    type Answer = Sections;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    fn rests_on_own_rules(&self) -> bool {
        self.scenario.scenario().rules.is_none()
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let request = Request {
            phase: self.phase.filter(),
            scenario: self.scenario.scenario(),
            as_of: self.as_of.as_of,
            suppose: self.suppose.suppose.clone(),
            ..Request::default()
        };
        let mut sections = needs(app, scope, &request)?;
        if let Some(team) = app.lineage(self.team.team.as_ref(), scope)?.name {
            sections
                .0
                .iter_mut()
                .for_each(|section| section.rows.retain(|(need, _)| need.team == team));
            sections.0.retain(|section| !section.rows.is_empty());
            if sections.0.is_empty() {
                let error =
                    Error::not_found(format!("{team} is in no such table of {}", scope.label));
                return Err(error.hint(Remedy::SeeGroups));
            }
        }
        Ok(sections)
    }

    fn page(&self, sections: &Self::Answer, frame: Frame) -> Page {
        let mut page = frame.titled(&self.as_of.after("What each team needs"));
        if sections.0.is_empty() {
            let nothing = Message::new("No table here decides a title or sends teams on");
            return page.line(nothing.with("; ", remedies::help(&Remedy::SetPlaces)).then("."));
        }
        for section in &sections.0 {
            page = if section.heading.is_empty() {
                page.gap()
            } else {
                page.heading(&section.heading)
            };
            let line = |(need, _): &(Need, _)| {
                cells![need.team, need.points, capitalised(&need.needs) + "."]
            };
            page = page.line(&section.stakes).grid(
                Grid::new(&["Team", ">Pts", ""], section.rows.iter().map(line)).wrapping(),
                "",
            );
            if let Some(grid) = &section.grid {
                let matches = section
                    .last_matches
                    .iter()
                    .map(|teams| format!("{} v {}", teams.home, teams.away));
                let lead = format!(
                    "By the outcome of {}; a ? marks a team that results alone do not settle.",
                    and_list(matches)
                );
                page = page.gap().line(lead).grid(grid.clone(), "");
            }
        }
        page
    }

    fn csv(sections: &Self::Answer) -> String {
        let rows = sections.0.iter().flat_map(|section| &section.rows);
        csv::rows(&rows.map(|(need, _)| need.clone()).collect::<Vec<_>>())
    }
}

pub fn needs(app: &mut App, scope: &Scope, request: &Request) -> Result<Sections> {
    let (mut sections, mut gaps) = (Vec::new(), Gaps::default());
    each_standing(app, scope, request, |standing, _| {
        let mut has_table = false;
        for mut stage in standing.tables(Detail::Figures) {
            stage.tables.retain(|table| request.phase.admits(&table.stage, &table.group));
            has_table |= !stage.tables.is_empty();
            for table in
                stage.tables.iter().filter(|table| table.rows.iter().any(|row| row.fate.is_some()))
            {
                gaps.absorb(&standing.plan.tournament.info.slug, &table.gaps);
                sections.push(section(standing, &stage.outlook, table, scope.is_single()));
            }
        }
        has_table
    })?;
    app.notices.push_gaps(&gaps);
    Ok(Sections(sections))
}

fn section(standing: &Standing, stage: &StageOutlook, table: &Table, is_single: bool) -> Section {
    let (plan, tournament) = (standing.plan, standing.plan.tournament);
    let needs = Needs { plan, stage, group: table.group_index };
    let prospects = &needs.outlook().prospects;
    let row_of = |name: &Name| prospects.iter().position(|one| plan.name(one.team) == name);
    let order: Vec<usize> = table.rows.iter().filter_map(|row| row_of(&row.team)).collect();
    let rows = table.rows.iter().zip(&order).map(|(row, &index)| {
        let need = Need {
            tournament: tournament.info.slug.clone(),
            group: table.group.shown.clone(),
            team: row.team.clone(),
            fate: row.fate.unwrap_or_default(),
            needs: needs.sentence(index),
            stage: table.stage.shown.clone(),
            points: row.points,
            matches_left: prospects[index].matches_left,
        };
        (need, needs.outcomes(index))
    });
    let places = table.stage_index.and_then(|index| tournament.shape.stages[index].qualification());
    let is_open = table.rows.iter().any(|row| row.fate == Some(Fate::Open));
    Section {
        heading: heading(&tournament.info.slug, &capitalised(&table.label()), is_single),
        stakes: needs.stakes(places.map_or(0, |places| places.best_next)) + &other_roads(table),
        rows: rows.collect(),
        last_matches: needs.last_matches(),
        grid: needs.grid(&order).filter(|_| is_open),
    }
}

/// ` The teams in 3rd to 6th place go to the play-offs.`
fn other_roads(table: &Table) -> String {
    let placed: Vec<_> =
        table.rows.iter().map(|row| row.consolation.as_ref()).zip(1u16..).collect();
    let sentence = |same: &[(Option<&Name>, u16)]| {
        let (stage, first) = (same[0].0?, ordinal(same[0].1));
        Some(match same {
            [_, .., (_, last)] => {
                format!(" The teams in {first} to {} place go to the {stage}.", ordinal(*last))
            }
            _ => format!(" The team in {first} place goes to the {stage}."),
        })
    };
    placed.chunk_by(|a, b| a.0 == b.0).filter_map(sentence).collect()
}
