//! How close the teams that went out in a group came to going through.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, of_team, register};
use crate::app::App;
use crate::app::arguments::{RankingArgs, ScenarioArgs};
use crate::app::lineage::{Lineage, Subject};
use crate::app::rules::rulebook::{RuleBook, Scenario};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Name, Slug, Tournament};
use crate::notice::Gaps;
use crate::parallel;
use crate::present::cell::Cell;
use crate::present::page::{Page, cells};
use crate::present::ranking::{Ranking, TeamRanking};
use crate::rules::FactsNeeded;
use crate::rules::{RuleStack, Rules, builtin};
use crate::sorting::Sorting;
use crate::standings::{Detail, Fate, Plan, Settings, Standing, Table};
use crate::text::prose::{first_few, or_list};

/// How few goals, or which rules, would have saved each team that went out in a group
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report margins -t 1982
  tracker report margins --competition wc --team Scotland")]
struct Margins {
    #[command(flatten)]
    args: RankingArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

register!(Margins);

#[derive(Clone, Default, Serialize)]
struct Margin {
    tournament: Slug,
    group: Option<Name>,
    team: Name,
    goals_short: Option<u16>,
    against: Vec<Name>,
    saved_by: Vec<&'static str>,
    /// Those that put it through as far as the data goes, but lacked a fact.
    perhaps_saved_by: Vec<&'static str>,
    stage: Option<Name>,
    #[serde(skip)]
    table: String,
}

/// The rules that a tournament is judged under, and each built-in set to lay over them.
struct Trials<'a> {
    rules: &'a Rules,
    scenario: &'a Scenario,
    others: &'a [(&'static str, RuleStack)],
}

impl Report for Margins {
    const NAME: &'static str = "margins";
    const PLACE: usize = 2;
    const RIGHT: Right = Right::Read;
    type Answer = TeamRanking<Margin>;

    fn covering(&self) -> Covering {
        self.args.covering()
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.args.subject(false))
    }

    fn rests_on_own_rules(&self) -> bool {
        self.scenario.scenario().rules.is_none()
    }

    fn names_tournaments(&self) -> bool {
        self.args.team().is_none()
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let team = app.lineage(self.args.team(), scope)?;
        let (mut book, scenario) = (app.rulebook()?, self.scenario.scenario());
        let changes = book.changes(&scenario, &mut app.notices)?.0;
        let others = builtin::all()
            .map(|set| Ok((set.name, RuleBook::built_in(set)?)))
            .collect::<Result<Vec<_>>>()?;
        let with_places = app.those_with(scope, |stage| stage.qualification().is_some())?;
        let mut all = Vec::new();
        for tournament in app.load_for_tables(&with_places, &FactsNeeded::all())? {
            all.push((changes.over(&*book.official(&tournament.info)?), tournament));
        }
        let found = parallel::map(&all, parallel::cores(), |(rules, tournament)| {
            margins(tournament, &team, &Trials { rules, scenario: &scenario, others: &others })
        });
        let (mut rows, mut gaps) = (Vec::new(), Gaps::default());
        for ((margins, lacked), (_, tournament)) in found.into_iter().zip(&all) {
            rows.extend(margins);
            gaps.absorb(&tournament.info.slug, &lacked);
        }
        app.notices.push_gaps(&gaps);
        rows.order_by_key(|row| (row.goals_short.is_none(), row.goals_short));
        Ok(TeamRanking {
            ranking: Ranking::new(rows, |row| row.goals_short, self.args.limit()),
            team: team.name,
        })
    }

    fn page(&self, found: &Self::Answer, frame: Frame) -> Page {
        let page = frame.titled(&of_team("Margins", found.team.as_ref()));
        if found.ranking.total() == 0 {
            return page.line("No finished group that a team went out of is on record here.");
        }
        let page = page
            .line("Goals short: the fewest extra in one match that would have put a team through for certain.")
            .line("Saved by: the built-in rule sets that would have. A set with a ? lacked some facts.");
        let headings = ["Team", "Tournament", "Group", ">Goals short", "Against", "Saved by"];
        // One tournament's teams are few enough to show them all.
        let is_cut = frame.is_screen && !frame.scope.is_single();
        found.ranking.onto(page, is_cut, &headings, |row| {
            let unsure =
                row.perhaps_saved_by.iter().map(|name| frame.display_names.rule_set(name) + "?");
            let sets =
                row.saved_by.iter().map(|name| frame.display_names.rule_set(name)).chain(unsure);
            cells![
                Cell::team_in(&row.team, &row.tournament),
                Cell::of((!frame.scope.is_single()).then_some(&row.tournament), Cell::tournament),
                row.table,
                row.goals_short.map_or("none would do".into(), |goals| goals.to_string()),
                or_list(&row.against),
                first_few(sets, if frame.is_screen { 2 } else { usize::MAX })
            ]
        })
    }

    fn csv(found: &Self::Answer) -> String {
        found.ranking.csv()
    }
}

fn margins(tournament: &Tournament, wanted: &Lineage, trials: &Trials) -> (Vec<Margin>, Gaps) {
    let plan = Plan::new(tournament);
    let settings = |rules| Settings { rules, assume: trials.scenario.assume, as_of: None };
    let standing =
        Standing::of(&plan, settings(trials.rules)).heeding_record(trials.scenario.is_official());
    let (mut out, mut gaps) = (Vec::new(), Gaps::default());
    for stage in standing.tables(Detail::Figures) {
        let awaits_others = stage.best_next.is_some_and(|ranking| ranking.remaining > 0);
        let is_over =
            |table: &&Table| table.remaining == 0 && !table.crowns_champion && !awaits_others;
        for table in stage.tables.iter().filter(is_over) {
            let rows = table.rows.iter().filter(|row| {
                // Assumed rules cannot measure the margin of a team that they put through.
                let is_out = row.fate == Some(Fate::Out) && row.advances != Some(true);
                is_out && !row.withdrawn && wanted.includes(&row.team)
            });
            for (stage, team) in rows.filter_map(|row| table.stage_index.zip(plan.team(&row.team)))
            {
                let shortfall = standing.shortfall(stage, table.group_index, team);
                let margin = Margin {
                    tournament: tournament.info.slug.clone(),
                    group: table.group.shown.clone(),
                    team: plan.name(team).clone(),
                    goals_short: shortfall.as_ref().map(|short| short.goals),
                    against: shortfall
                        .iter()
                        .flat_map(|short| &short.against)
                        .map(|&other| plan.name(other).clone())
                        .collect(),
                    stage: table.stage.shown.clone(),
                    table: table.label(),
                    ..Margin::default()
                };
                out.push((margin, stage, table.group_index, team));
            }
            gaps.absorb(&tournament.info.slug, &table.gaps);
        }
    }
    for (name, stack) in trials.others.iter().filter(|_| !out.is_empty()).collect::<Vec<_>>() {
        let rules = stack.over(trials.rules);
        let other = Standing::of(&plan, Settings { rules: &rules, ..standing.settings() });
        for (margin, stage, group, team) in &mut out {
            match (other.puts_through(*stage, *group, *team), other.lacks_facts(*stage, *group)) {
                (true, false) => margin.saved_by.push(name),
                (true, true) => margin.perhaps_saved_by.push(name),
                (false, _) => {}
            }
        }
    }
    (out.into_iter().map(|(margin, ..)| margin).collect(), gaps)
}
