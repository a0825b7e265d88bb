//! Who is through, who is out, and what the others need.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use super::tables::{Request, each_standing};
use crate::app::App;
use crate::app::arguments::{
    AsOfArg, PhaseArgs, ScenarioArgs, ScopeArgs, SupposeArg, TeamArg, parsed,
};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::{Error, Result};
use crate::model::{Band, Name, Sides, Slug};
use crate::notice::Gaps;
use crate::present::cell::Cell;
use crate::present::message::Message;
use crate::present::needs::{Aim, Needs, Outcome};
use crate::present::page::{Grid, Page, cells};
use crate::present::tables::heading;
use crate::present::titles::hedged;
use crate::present::{bands, csv, remedies};
use crate::remedy::Remedy;
use crate::standings::{
    Detail, Fate, Plan, Row, Settings, StageOutlook, StageTables, Standing, Table, Team,
};
use crate::text::prose::{and_list, capitalised, ordinal, quoted};

/// Who is through, who is out, and what each of the others needs
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report needs -t 2022 --group E --last-day
  tracker report needs -t eng-1-2021-22 --band relegation --as-of 2022-05-21
  tracker report needs -t summer-cup --team Lions --suppose \"Bears 1-1 Owls\"")]
struct WhatIsNeeded {
    #[command(flatten)]
    phase: PhaseArgs,
    #[command(flatten)]
    team: TeamArg,
    /// Ask about reaching or avoiding this band, such as Relegation
    #[arg(long, value_name = "NAME", value_parser = parsed::<Name>)]
    band: Option<Name>,
    #[command(flatten)]
    as_of: AsOfArg,
    /// Go back to the eve of each table's last matches
    #[arg(long, conflicts_with = "as_of")]
    last_day: bool,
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
    /// The band that `needs` speaks of, if it speaks of one.
    band: Option<Name>,
    /// `through` once the team has reached that band, or escaped it if it is one to avoid.
    band_fate: Option<Fate>,
    /// Before its last match: the least margin of a win that is enough, whatever else happens.
    win_by: Option<usize>,
}

impl Need {
    pub fn is_open(&self) -> bool {
        self.band_fate.unwrap_or(self.fate) == Fate::Open
    }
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

    fn names_tournaments(&self) -> bool {
        self.team.team.is_none()
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let request = Request {
            phase: self.phase.filter(),
            scenario: self.scenario.scenario(),
            as_of: self.as_of.as_of,
            suppose: self.suppose.all(),
            is_before_last_day: self.last_day,
            ..Request::default()
        };
        let mut sections = needs(app, scope, &request, self.band.as_ref())?;
        if let Some(team) = app.lineage(self.team.team.as_ref(), scope)?.name {
            for section in &mut sections.0 {
                section.rows.retain(|(need, _)| need.team == team);
                // The grid is about a race that this team may have no part in.
                section
                    .grid
                    .take_if(|_| section.rows.iter().all(|(need, _)| need.fate != Fate::Open));
            }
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
        let title = if self.last_day {
            "What each team needed from its last match"
        } else {
            "What each team needs"
        };
        let mut page = frame.titled(&self.as_of.after(title));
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
                cells![
                    Cell::team_in(&need.team, &need.tournament),
                    need.points,
                    capitalised(&need.needs) + "."
                ]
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
                    "Which of the teams in doubt would make it, by the outcome of {}; a ? marks one that results alone do not settle.",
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

/// With `band`, only the tables that have it, and every team's prospects of it.
pub fn needs(
    app: &mut App,
    scope: &Scope,
    request: &Request,
    band: Option<&Name>,
) -> Result<Sections> {
    let (mut sections, mut gaps, mut known_bands) = (Vec::new(), Gaps::default(), BTreeSet::new());
    let mut add = |standing: &Standing,
                   stages: &[StageTables],
                   is_wanted: &dyn Fn(&Table) -> bool| {
        for stage in stages {
            let main = OnceCell::new();
            for table in stage.tables.iter().filter(|table| is_wanted(table)) {
                known_bands.extend(table.bands.iter().map(|band| band.name.clone()));
                let is_asked = |own: &&Band| band.is_none_or(|name| name.key() == own.name.key());
                let has_stakes = band.is_none() && table.rows.iter().any(|row| row.fate.is_some());
                let main = table.stage_index.filter(|_| has_stakes).and_then(|index| {
                    main.get_or_init(|| standing.outlook_with_margins(index)).as_ref()
                });
                let outlook = |band| {
                    let places = Band::line(band, table.rows.len());
                    // A band often ends where the qualifying places do, and the search is costly.
                    let outlook = match main.filter(|main| main.is_for_the_top(places)) {
                        Some(main) => Cow::Borrowed(main),
                        None => Cow::Owned(standing.outlook_for_the_top(table, places)?),
                    };
                    Some((band, outlook))
                };
                let of_bands: Vec<_> =
                    table.bands.iter().filter(is_asked).filter_map(outlook).collect();
                if let Some(section) = section(standing, table, main, &of_bands, scope.is_single())
                {
                    gaps.absorb(&standing.plan.tournament.info.slug, &table.gaps);
                    sections.push(section);
                }
            }
        }
    };
    each_standing(app, scope, request, |standing, basis| {
        let is_asked = |table: &Table| request.phase.admits(&table.stage, &table.group);
        let stages = standing.tables(Detail::Figures);
        let tables = stages.iter().flat_map(|stage| &stage.tables);
        let asked: Vec<_> = tables
            .filter(|table| is_asked(table))
            .map(|table| (table.stage_index, table.group_index))
            .collect();
        if !request.is_before_last_day {
            add(standing, &stages, &is_asked);
        } else {
            for &(stage, group) in &asked {
                let Some(index) = stage else { continue };
                let (then, eve) = standing.before_last_matches(index, group, basis.supposed);
                let (plan, settings) =
                    (Plan::new(&then), Settings { as_of: Some(eve), ..standing.settings() });
                let then = Standing::of(&plan, settings);
                add(&then, &then.tables(Detail::Figures), &|table| {
                    (table.stage_index, table.group_index) == (stage, group)
                });
            }
        }
        !asked.is_empty()
    })?;
    if let Some(name) = band.filter(|_| sections.is_empty()) {
        let error = Error::not_found(format!("{} has no band {}", scope.label, quoted(name)));
        return Err(match known_bands.is_empty() {
            true => error.hint(Remedy::SetBands),
            false => error.hint(format!("it has {}", and_list(known_bands))),
        });
    }
    app.notices.push_gaps(&gaps);
    Ok(Sections(sections))
}

/// One line across a table: that of its title or qualifying places, or that of a band.
struct Line<'a> {
    needs: Needs<'a>,
    band: Option<&'a Band>,
}

impl Line<'_> {
    fn fate(&self, team: Team) -> Fate {
        self.needs.stage.fate(team).unwrap_or_default()
    }

    /// Whether it is the line of the qualifying places.
    fn is_to_go_through(&self) -> bool {
        self.band.is_none() && !self.needs.outlook().stakes.is_title
    }

    /// How many places a team is from crossing it.
    fn distance(&self, position: usize) -> usize {
        let last_above = self.needs.outlook().stakes.direct;
        if position <= last_above { last_above + 1 - position } else { position - last_above }
    }
}

/// Going through, while that is in doubt. Then the nearest line that the team may still end on either
/// side of, and failing that, the band that it is in.
fn line_that_matters<'a>(lines: &'a [Line<'a>], team: Team, row: &Row) -> &'a Line<'a> {
    if lines[0].is_to_go_through() && lines[0].fate(team) == Fate::Open {
        return &lines[0];
    }
    let open = lines.iter().filter(|line| line.fate(team) == Fate::Open);
    let is_own = |line: &&Line| line.band.is_some_and(|band| Some(&band.name) == row.band.as_ref());
    let has_won = lines[0].needs.outlook().stakes.is_title && row.fate == Some(Fate::Through);
    let own = || lines.iter().find(is_own).filter(|_| !has_won);
    open.min_by_key(|line| line.distance(row.position)).or_else(own).unwrap_or(&lines[0])
}

/// What the team in this row of the outlooks needs to end above `line`. If that is still open and is
/// not the question of going through, the sentence answers that question first.
fn sentence(lines: &[Line], line: &Line, table: &Table, index: usize) -> String {
    let team = line.needs.outlook().prospects[index].team;
    let Some(band) = line.band else { return line.needs.sentence(index) };
    let places = lines.iter().map(|line| line.needs.outlook().prospects[index].places.clone());
    let reach: Range<usize> =
        places.fold(1..usize::MAX, |all, one| all.start.max(one.start)..all.end.min(one.end));
    let needs = Needs { aim: Aim::of_band(band, table, &reach), ..line.needs }.sentence(index);
    match lines[0].fate(team) {
        _ if !lines[0].is_to_go_through() || line.fate(team) != Fate::Open => needs,
        Fate::Through => format!("through; {needs}"),
        Fate::Out => format!("cannot go through; {needs}"),
        Fate::Open => needs,
    }
}

/// Whether the sentences about the table's places already say all that the band would.
fn is_said_already(band: &Band, main: &Line, table: &Table) -> bool {
    let stages = &main.needs.plan.tournament.shape.stages;
    let is_next_stage = band.places() == (1..=main.needs.outlook().stakes.direct)
        && stages.iter().any(|stage| stage.label.is_stage(&band.name));
    let mut rows = table.rows.iter().take(band.last).skip(band.first - 1);
    main.is_to_go_through()
        && (is_next_stage
            || rows.all(|row| {
                row.consolation.as_ref().is_some_and(|stage| stage.key() == band.name.key())
            }))
}

/// `main` is the outlook for the title or the qualifying places. `None` if nothing is at stake.
fn section(
    standing: &Standing,
    table: &Table,
    main: Option<&StageOutlook>,
    of_bands: &[(&Band, Cow<StageOutlook>)],
    is_single: bool,
) -> Option<Section> {
    let (plan, tournament) = (standing.plan, standing.plan.tournament);
    let (rules, anywhere) = (standing.settings().rules, 1..table.rows.len() + 1);
    let of_main = |stage| Line {
        needs: Needs { plan, stage, group: table.group_index, aim: Aim::of(table), rules },
        band: None,
    };
    let mut lines: Vec<Line> = main.map(of_main).into_iter().collect();
    lines.extend(of_bands.iter().map(|(band, stage)| Line {
        needs: Needs { plan, stage, group: 0, aim: Aim::of_band(band, table, &anywhere), rules },
        band: Some(band),
    }));
    let first = lines.first()?;
    let prospects = &first.needs.outlook().prospects;
    let row_of = |name: &Name| prospects.iter().position(|one| plan.name(one.team) == name);
    let order: Vec<usize> = table.rows.iter().filter_map(|row| row_of(&row.team)).collect();
    let rows = table.rows.iter().zip(&order).map(|(row, &index)| {
        let team = prospects[index].team;
        let line = line_that_matters(&lines, team, row);
        let mut needs = sentence(&lines, line, table, index);
        if table.crowns_champion && !table.gaps.is_empty() {
            needs += ", on the facts known";
        }
        let need = Need {
            tournament: tournament.info.slug.clone(),
            group: table.group.shown.clone(),
            team: row.team.clone(),
            fate: first.fate(team),
            needs: hedged(needs, table.is_assumed),
            stage: table.stage.shown.clone(),
            points: row.points,
            matches_left: prospects[index].matches_left,
            band: line.band.map(|band| band.name.clone()),
            band_fate: line.band.map(|_| line.fate(team)),
            win_by: line.needs.win_by(index),
        };
        (need, first.needs.outcomes(index))
    });
    let rows: Vec<_> = rows.collect();
    let places = table.stage_index.and_then(|index| tournament.shape.stages[index].qualification());
    let of_stage = main.map(|_| {
        first.needs.stakes(places.map_or(0, |places| places.best_next)) + &other_roads(table)
    });
    let bands =
        of_bands.iter().map(|(band, _)| *band).filter(|band| !is_said_already(band, first, table));
    let stakes: Vec<String> = of_stage.into_iter().chain(bands::sentences(bands)).collect();
    Some(Section {
        heading: heading(&tournament.info.name, &capitalised(&table.label()), is_single),
        stakes: stakes.join(" "),
        last_matches: first.needs.last_matches(),
        grid: first.needs.grid(&order),
        rows,
    })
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
