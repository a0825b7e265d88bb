//! Who won each edition, and who would have under other rules.

use std::cmp::Reverse;

use clap::Args;
use foldhash::HashMap;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::{ScenarioArgs, ScopeArgs, SuccessorsArg, TeamArg};
use crate::app::lineage::Subject;
use crate::app::rules::rulebook::{Scenario, events_needed};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Name, Slug, Tournament, TournamentInfo};
use crate::parallel;
use crate::present::csv;
use crate::present::page::{Grid, Page, cells, or_blank};
use crate::present::what_if::premise;
use crate::rules::Rules;
use crate::standings::replay::{Judgement, Verdict};
use crate::standings::{Settings, TitleResult, judge_titles};
use crate::text::prose::{and_list, count, grouped};

/// Each edition's champion, and each team's titles, really or under other rules
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report champions --competition copa-america
  tracker report champions --competition bundesliga --rules two-points")]
struct Champions {
    #[command(flatten)]
    team: TeamArg,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    successors: SuccessorsArg,
}

register!(Champions);

#[derive(Clone, Default, Serialize)]
pub struct Edition {
    pub tournament: Slug,
    pub champion: Option<Name>,
    runner_up: Option<Name>,
    #[serde(flatten)]
    under_rules: Option<UnderRules>,
    /// The tournament's name, or the title's own where it has several.
    name: Name,
    /// The champion, or the verdict, rests on points and tie-breakers that nobody chose.
    pub assumed: bool,
    note: Option<String>,
}

#[derive(Clone, Serialize)]
struct UnderRules {
    /// `None` where there was no champion.
    verdict: Option<Verdict>,
    winner: Option<Name>,
}

#[derive(Serialize)]
struct Titles {
    team: Name,
    titles: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    under_rules: Option<usize>,
}

#[derive(Serialize)]
struct Honours {
    editions: Vec<Edition>,
    tally: Vec<Titles>,
    /// `With two points for a win`, where other rules are applied.
    #[serde(skip)]
    premise: Option<String>,
}

impl Edition {
    fn winner(&self) -> Option<&Name> {
        self.under_rules.as_ref()?.winner.as_ref()
    }
}

impl Report for Champions {
    const NAME: &'static str = "champions";
    const PLACE: usize = 16;
    const RIGHT: Right = Right::Read;
    type Answer = Honours;

    fn covering(&self) -> Covering {
        self.scope.or(Covering::Everything)
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.successors.totals(&self.team.team))
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Honours> {
        let scenario = self.scenario.scenario();
        let (mut editions, premise) = editions(app, scope, &scenario)?;
        let lineage = app.lineage(self.team.team.as_ref(), scope)?;
        let mut counts = HashMap::<Name, [usize; 2]>::default();
        for edition in &editions {
            for (column, team) in
                [edition.champion.as_ref(), edition.winner()].into_iter().enumerate()
            {
                let counted = team.filter(|team| lineage.name.is_none() || lineage.includes(team));
                counted.into_iter().for_each(|team| {
                    counts.entry(scope.counted_as(team)).or_default()[column] += 1
                });
            }
        }
        if lineage.name.is_some() {
            editions.retain(|one| {
                let teams = [one.champion.as_ref(), one.runner_up.as_ref(), one.winner()];
                teams.into_iter().flatten().any(|team| lineage.includes(team))
            });
        }
        let titles = |(team, [titles, other]): (Name, [usize; 2])| Titles {
            team,
            titles,
            under_rules: premise.as_ref().map(|_| other),
        };
        let mut tally: Vec<Titles> = counts.into_iter().map(titles).collect();
        tally.sort_by_cached_key(|row| (Reverse((row.titles, row.under_rules)), row.team.key()));
        Ok(Honours { editions, tally, premise })
    }

    fn page(&self, Honours { editions, tally, premise }: &Honours, frame: Frame) -> Page {
        let edition = |one: &Edition| {
            let other = match one.under_rules.as_ref().and_then(|other| other.verdict) {
                Some(Verdict::Changes) => or_blank(one.winner()),
                Some(Verdict::Out) => "another team".into(),
                Some(Verdict::Open) => "open".into(),
                Some(Verdict::Stands) => "the same".into(),
                None => String::new(),
            };
            let remark =
                if one.assumed && one.champion.is_some() { "on assumed rules" } else { "" };
            cells![
                one.name,
                one.champion.as_deref().unwrap_or("none"),
                or_blank(one.runner_up.as_ref()),
                other,
                remark
            ]
        };
        let other = premise.clone().unwrap_or_default();
        let headings = ["Tournament", "Champion", "Runner-up", &other, ""];
        let page = frame
            .titled("Champions")
            .grid(Grid::new(&headings, editions.iter().map(edition)), "No title has been won.");
        if tally.is_empty() {
            return page;
        }
        let team = |row: &Titles| cells![row.team, row.titles, or_blank(row.under_rules)];
        let unwon = editions.iter().filter(|one| one.champion.is_none());
        let notes = unwon.filter_map(|one| Some(format!("{}: {}", one.name, one.note.as_ref()?)));
        page.lines(notes)
            .heading("Titles")
            .grid(Grid::new(&["Team", ">Titles", &format!(">{other}")], tally.iter().map(team)), "")
            .lines(accounting(editions).filter(|_| self.team.team.is_none()))
    }

    fn csv(honours: &Honours) -> String {
        csv::rows(&honours.editions)
    }
}

/// What it takes for the tally to add up to the number of editions.
fn accounting(editions: &[Edition]) -> Option<String> {
    let number = |fits: &dyn Fn(&Edition) -> bool| editions.iter().filter(|one| fits(one)).count();
    let unwon = number(&|one| one.champion.is_none());
    let untold = number(&|one| {
        one.champion.is_some() && one.under_rules.is_some() && one.winner().is_none()
    });
    let assumed = number(&|one| one.assumed && one.champion.is_some());
    let parts = [
        (unwon, if unwon == 1 { "has no champion" } else { "have no champion" }),
        (untold, "would have needed a match that was never played"),
        (
            assumed,
            if assumed == 1 {
                "rests on assumed points and tie-breakers"
            } else {
                "rest on assumed points and tie-breakers"
            },
        ),
    ];
    let parts = parts.into_iter().filter(|(number, _)| *number > 0);
    let parts = and_list(parts.map(|(number, what)| format!("{} {what}", grouped(number))));
    (!parts.is_empty()).then(|| format!("Of {}, {parts}.", count(editions.len(), "edition")))
}

/// A row for each main title, and one for each edition of a known competition that has none. Also
/// returns the scenario's premise, unless it is the official one.
pub fn editions(
    app: &mut App,
    scope: &Scope,
    scenario: &Scenario,
) -> Result<(Vec<Edition>, Option<String>)> {
    let with_titles = app.those_with(scope, |stage| stage.titles().next().is_some())?;
    let mut book = app.rulebook()?;
    let (changes, set) = book.changes(scenario, &mut app.notices)?;
    let both = |info| {
        book.official(info).map(|official| [Rules::clone(&official), changes.over(&official)])
    };
    let all_rules: Vec<[Rules; 2]> =
        with_titles.tournaments.iter().map(both).collect::<Result<_>>()?;
    let mut all =
        app.load_for_tables(&with_titles, &events_needed(all_rules.iter().flatten()), false)?;
    let judge = |tournament: &Tournament, [official, other]: &[Rules; 2]| {
        let settings = Settings { rules: other, assume: scenario.assume, as_of: None };
        judge_titles(tournament, official, (!scenario.is_official()).then_some(settings))
    };
    let cases: Vec<_> = all.iter().zip(&all_rules).collect();
    let judged =
        parallel::map(&cases, parallel::cores(), |(tournament, rules)| judge(tournament, rules));

    let row = |info: &TournamentInfo,
               title: Option<(TitleResult, Option<Judgement>)>,
               is_guessed: bool| {
        let (title, judgement) =
            title.map_or((None, None), |(title, judgement)| (Some(title), judgement));
        let under_rules = UnderRules {
            verdict: judgement.as_ref().map(|judgement| judgement.verdict),
            winner: judgement.and_then(|judgement| judgement.winner),
        };
        let name = match &title {
            Some(title) if title.name != info.name => {
                Name::known(format!("{}, {}", info.name, title.name))
            }
            _ => info.name.clone(),
        };
        Edition {
            tournament: info.slug.clone(),
            assumed: title.as_ref().is_some_and(|title| title.assumed)
                || is_guessed && !scenario.is_official(),
            runner_up: title.as_ref().and_then(|title| title.runner_up.clone()),
            champion: title.and_then(|title| title.winner),
            under_rules: (!scenario.is_official()).then_some(under_rules),
            name,
            note: info.facts().note.clone(),
        }
    };
    let mut rows = HashMap::<Slug, Vec<Edition>>::default();
    for ((tournament, rules), (mut titles, needs_cards)) in
        all.iter_mut().zip(&all_rules).zip(judged)
    {
        if needs_cards {
            app.read_cards(tournament)?;
            titles = judge(tournament, rules).0;
        }
        let (info, is_guessed) =
            (&tournament.info, tournament.shape.has_tables() && rules[0].are_assumed);
        rows.insert(
            info.slug.clone(),
            titles.into_iter().map(|title| row(info, Some(title), is_guessed)).collect(),
        );
    }
    let is_one_competition = scope
        .tournaments
        .windows(2)
        .all(|pair| pair[0].competition_key() == pair[1].competition_key());
    let editions = scope.tournaments.iter().flat_map(|info| match rows.remove(&info.slug) {
        Some(rows) if !rows.is_empty() => rows,
        _ if is_one_competition || info.edition.is_some() => vec![row(info, None, false)],
        _ => Vec::new(),
    });
    let file = set.as_ref().map(|set| &set.file);
    let premise =
        (!scenario.is_official()).then(|| premise::of(&changes, file, scenario.win.is_some(), &[]));
    Ok((editions.collect(), premise))
}
