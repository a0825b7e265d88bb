//! Who won each edition, and who would have under other rules.

use std::cmp::Reverse;

use clap::Args;
use foldhash::HashMap;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::{HighlightArg, ScenarioArgs, ScopeArgs, SuccessorsArg, TeamArg};
use crate::app::lineage::Subject;
use crate::app::rules::rulebook::Scenario;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::app::what_if::scenario::{BothRules, RulesInHand};
use crate::error::{Error, Result};
use crate::model::{Name, Slug, Tournament, TournamentInfo};
use crate::parallel;
use crate::present::cell::{Cell, Meaning, ToCell};
use crate::present::csv;
use crate::present::page::{Grid, Page, cells, or_blank, texts};
use crate::present::picture::Picture;
use crate::present::picture::bars::{Bars, Scale};
use crate::present::picture::drawing::Drawing;
use crate::present::picture::text_table::{TextRow, TextTable};
use crate::present::what_if::premise::{self, Supposed};
use crate::remedy::Remedy;
use crate::rules::FactsNeeded;
use crate::sorting::Sorting;
use crate::standings::replay::{Ending, Judgement, Verdict};
use crate::standings::{TitleResult, judge_titles};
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
    highlight: HighlightArg,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    successors: SuccessorsArg,
}

register!(Champions);

const MOST_TEAMS_DRAWN: usize = 40;
/// With more editions than this to list, a picture has the bars alone.
const MOST_EDITIONS_DRAWN: usize = 80;

#[derive(Clone, Default, Serialize)]
pub struct Edition {
    pub tournament: Slug,
    pub champion: Option<Name>,
    pub runner_up: Option<Name>,
    #[serde(flatten)]
    under_rules: Option<UnderRules>,
    /// The tournament's name, or the title's own where it has several.
    pub name: Name,
    /// The champion, or the verdict, rests on points and tie-breakers that nobody chose.
    pub assumed: bool,
    note: Option<String>,
    /// The other rules wanted a fact that is not on record, so the verdict is on the facts known.
    rests_on_missing_data: bool,
    /// The title was taken away and given to nobody.
    #[serde(skip)]
    is_revoked: bool,
}

#[derive(Clone, Serialize)]
struct UnderRules {
    /// `None` where there was no champion.
    verdict: Option<Verdict>,
    winner: Option<Name>,
    /// It is open because too few of the tournament's matches are stored.
    #[serde(skip)]
    lacks_matches: bool,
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
    /// Who wins it under the other rules, in words.
    fn outcome(&self) -> String {
        match self.under_rules.as_ref().and_then(|other| other.verdict) {
            Some(Verdict::Changes) => or_blank(self.winner()),
            Some(Verdict::Out) => "another team".into(),
            Some(Verdict::Open) if self.lacks_matches() => "cannot be told".into(),
            Some(Verdict::Open) => "open".into(),
            Some(Verdict::Stands) if self.rests_on_missing_data => "cannot be told".into(),
            Some(Verdict::Stands) => "the same".into(),
            None => String::new(),
        }
    }

    fn no_champion(&self) -> &'static str {
        if self.is_revoked { "none" } else { "not known" }
    }

    fn lacks_matches(&self) -> bool {
        self.under_rules.as_ref().is_some_and(|other| other.lacks_matches)
    }

    fn changes_hands(&self) -> bool {
        self.under_rules.as_ref().is_some_and(|other| other.verdict == Some(Verdict::Changes))
    }

    fn winner(&self) -> Option<&Name> {
        self.under_rules.as_ref()?.winner.as_ref()
    }
}

impl Report for Champions {
    const NAME: &'static str = "champions";
    const PLACE: usize = 16;
    const RIGHT: Right = Right::Read;
    const HAS_PICTURE: bool = true;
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
        tally.order_by_cached_key(|row| (Reverse((row.titles, row.under_rules)), row.team.key()));
        Ok(Honours { editions, tally, premise })
    }

    fn page(&self, Honours { editions, tally, premise }: &Honours, frame: Frame) -> Page {
        let edition = |one: &Edition| {
            let remarks =
                [(one.assumed, "on assumed rules"), (one.rests_on_missing_data, "data is missing")];
            let remarks = remarks.iter().filter(|(applies, _)| *applies && one.champion.is_some());
            let remark = remarks.map(|(_, words)| *words).collect::<Vec<_>>().join(", ");
            let team = |name| Cell::team_in(name, &one.tournament);
            cells![
                Cell::new(&one.name, Meaning::Tournament(one.tournament.clone())),
                one.champion.as_ref().map_or_else(
                    || or_blank((!tally.is_empty()).then(|| one.no_champion())).to_cell(),
                    team
                ),
                Cell::of(one.runner_up.as_ref(), team),
                one.winner().filter(|_| one.changes_hands()).map_or(one.outcome().to_cell(), team),
                remark
            ]
        };
        let other = premise.clone().unwrap_or_default();
        let runner_up = if premise.is_some() { "~Runner-up" } else { "Runner-up" };
        let headings = ["Tournament", "Champion", runner_up, &other, ""];
        let page = frame
            .titled("Champions")
            .grid(Grid::new(&headings, editions.iter().map(edition)), "No title has been won.");
        let unwon = editions.iter().filter(|one| one.champion.is_none());
        let page = page
            .lines(unwon.filter_map(|one| Some(format!("{}: {}", one.name, one.note.as_ref()?))));
        if tally.is_empty() {
            return page
                .lines((!editions.is_empty()).then_some("The stored results show no champion."));
        }
        let team =
            |row: &Titles| cells![Cell::team(&row.team), row.titles, or_blank(row.under_rules)];
        page.heading("Titles")
            .grid(Grid::new(&["Team", ">Titles", &format!(">{other}")], tally.iter().map(team)), "")
            .lines(accounting(editions).filter(|_| self.team.team.is_none()))
    }

    fn highlight(&self) -> Option<&Name> {
        self.highlight.highlight.as_ref()
    }

    fn picture(
        &self,
        Honours { editions, tally, premise }: &Honours,
        frame: Frame,
    ) -> Result<Picture> {
        if tally.is_empty() {
            return Err(Error::not_found(format!(
                "no title has been won in {}",
                frame.scope.label
            ))
            .hint(Remedy::SeeCompetitions));
        }
        let highlight = frame.highlight.among(tally.iter().map(|row| &row.team))?;
        let is_shown =
            |(rank, row): &(usize, &Titles)| *rank < MOST_TEAMS_DRAWN || highlight.picks(&row.team);
        let shown: Vec<&Titles> =
            tally.iter().enumerate().filter(is_shown).map(|(_, row)| row).collect();
        let mut panels =
            vec![("As played".to_owned(), shown.iter().map(|row| row.titles as f64).collect())];
        let recalculated: Option<Vec<f64>> =
            shown.iter().map(|row| Some(row.under_rules? as f64)).collect();
        panels.extend(
            recalculated.map(|titles| ("Recalculated, where it can be told".into(), titles)),
        );
        let bars = Bars {
            teams: shown.iter().map(|row| &row.team).collect(),
            panels,
            scale: Scale::Count,
            axis: "Titles",
        };
        let mut picture = Picture {
            drawing: bars.draw(highlight),
            ..Picture::titled("Champions", premise.as_ref())
        };
        let row = |one: &Edition| TextRow {
            cells: texts![
                one.name,
                one.champion.as_deref().unwrap_or(one.no_champion()),
                one.outcome()
            ],
            is_picked: one.champion.iter().chain(one.winner()).any(|team| highlight.picks(team)),
            mark: None,
        };
        let is_news = |one: &&Edition| premise.is_none() || one.champion.as_ref() != one.winner();
        let listed: Vec<&Edition> = editions.iter().rev().filter(is_news).collect();
        if (1..=MOST_EDITIONS_DRAWN).contains(&listed.len()) {
            let table = |some: &[&Edition]| TextTable {
                heading: String::new(),
                columns: texts!["Tournament", "Champions", "Recalculated"],
                bold_column: None,
                rows: some.iter().copied().map(row).collect(),
            };
            let columns = if listed.len() > 12 { 2 } else { 1 };
            let halves: Vec<TextTable> =
                listed.chunks(listed.len().div_ceil(columns)).map(table).collect();
            picture
                .drawing
                .below(24.0, Drawing::grid(TextTable::draw_alike(&halves), columns, 24.0));
        }
        picture.lead.extend(accounting(editions).filter(|_| self.team.team.is_none()));
        let more = tally.len() - shown.len();
        picture.caveats.extend(
            (more > 0)
                .then(|| format!("The picture has no room for {}.", count(more, "more team"))),
        );
        Ok(picture)
    }

    fn csv(honours: &Honours) -> String {
        csv::rows(&honours.editions)
    }
}

/// What it takes for the tally to add up to the number of editions.
fn accounting(editions: &[Edition]) -> Option<String> {
    let number = |fits: &dyn Fn(&Edition) -> bool| editions.iter().filter(|one| fits(one)).count();
    let unwon = number(&|one| one.champion.is_none() && one.is_revoked);
    let unknown = number(&|one| one.champion.is_none() && !one.is_revoked);
    let unstored = number(&Edition::lacks_matches);
    let winnerless = number(&|one| {
        one.champion.is_some() && one.under_rules.is_some() && one.winner().is_none()
    });
    let assumed = number(&|one| one.assumed && one.champion.is_some());
    let blind = number(&|one| one.rests_on_missing_data && one.winner().is_some());
    let parts = [
        (
            blind,
            if blind == 1 {
                "is counted on the facts known, with data missing"
            } else {
                "are counted on the facts known, with data missing"
            },
        ),
        (unwon, if unwon == 1 { "has no champion" } else { "have no champion" }),
        (
            unknown,
            if unknown == 1 {
                "has no champion that the stored results show"
            } else {
                "have no champion that the stored results show"
            },
        ),
        (winnerless - unstored, "would have needed a match that was never played"),
        (unstored, "cannot be told, because too few matches are stored"),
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
    let rules = RulesInHand::of(app, &with_titles, scenario)?;
    let mut all = app.load_for_tables(&with_titles, &FactsNeeded::by(rules.all()))?;
    let judge = |tournament: &Tournament, own: &BothRules| {
        judge_titles(
            tournament,
            &own.official,
            (!scenario.is_official()).then(|| own.settings(None)),
        )
    };
    let cases: Vec<_> = all.iter().zip(&rules.each).collect();
    let judged =
        parallel::map(&cases, parallel::cores(), |(tournament, rules)| judge(tournament, rules));

    let row = |info: &TournamentInfo,
               title: Option<(TitleResult, Option<Judgement>)>,
               is_guessed: bool,
               lacks_facts: bool| {
        let (title, judgement) =
            title.map_or((None, None), |(title, judgement)| (Some(title), judgement));
        let under_rules = UnderRules {
            verdict: judgement.as_ref().map(|judgement| judgement.verdict),
            lacks_matches: judgement.as_ref().is_some_and(|one| one.ending == Ending::Untold),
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
            rests_on_missing_data: lacks_facts,
            is_revoked: info.facts().is_title_revoked,
        }
    };
    let mut rows = HashMap::<Slug, Vec<Edition>>::default();
    for ((tournament, own), mut judged) in all.iter_mut().zip(&rules.each).zip(judged) {
        if judged.needs_cards {
            app.read_cards(tournament)?;
            judged = judge(tournament, own);
        }
        let (info, is_guessed) =
            (&tournament.info, tournament.shape.has_tables() && own.official.are_assumed);
        let titles = judged
            .titles
            .into_iter()
            .map(|title| row(info, Some(title), is_guessed, judged.lacks_facts));
        rows.insert(info.slug.clone(), titles.collect());
    }
    let is_one_competition = scope
        .tournaments
        .windows(2)
        .all(|pair| pair[0].competition_key() == pair[1].competition_key());
    let editions = scope.tournaments.iter().flat_map(|info| match rows.remove(&info.slug) {
        Some(rows) if !rows.is_empty() => rows,
        _ if is_one_competition || info.edition.is_some() => vec![row(info, None, false, false)],
        _ => Vec::new(),
    });
    let premise = (!scenario.is_official())
        .then(|| rules.premise(&Supposed::default()).unwrap_or(premise::OFFICIAL.into()));
    Ok((editions.collect(), premise))
}
