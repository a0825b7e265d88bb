use clap::{Args, Subcommand};
use serde::Serialize;

use super::args::{ScenarioArgs, ScopeArgs, parsed};
use super::output::{Format, Grid, Page, cells, or_blank};
use super::{Context, bracket, fan, matches, scoped_page, standings};
use crate::app::reports::{Ranked, all_time, discipline, goals, head_to_head, top};
use crate::app::scope::Covering;
use crate::app::{Access, fans};
use crate::error::Result;
use crate::model::Name;
use crate::text::prose::{count, grouped, signed};

const USUAL_ROWS: usize = 10;

#[derive(Subcommand)]
pub enum Command {
    /// Group and league tables, official or under other rules
    Standings(standings::Standings),
    /// How many goals, penalties and own goals
    #[command(after_help = "Example:\n  tracker report goals --team Argentina -t 2022")]
    Goals(Narrowing),
    /// Who scored most; own goals are nobody's
    #[command(after_help = "Example:\n  tracker report top-scorers --competition wc --limit 5")]
    TopScorers(Ranking),
    /// Who scored from the spot, shoot-outs aside
    #[command(after_help = "Example:\n  tracker report penalty-scorers -t 2022")]
    PenaltyScorers(Ranking),
    /// Whom --team scored most against; without it, who conceded most
    #[command(after_help = "Example:\n  tracker report top-scored-against --team Argentina")]
    TopScoredAgainst(Ranking),
    /// One table of every match, each on its own tournament's points
    #[command(after_help = "Example:\n  tracker report all-time --competition wc --win 3")]
    AllTime {
        #[command(flatten)]
        scenario: ScenarioArgs,
        #[command(flatten)]
        limit: Limit,
        #[command(flatten)]
        scope: ScopeArgs,
    },
    /// Every meeting of two teams
    #[command(after_help = "Example:\n  tracker report head-to-head Argentina France")]
    HeadToHead {
        /// One team
        #[arg(value_parser = parsed::<Name>)]
        one: Name,
        /// The other
        #[arg(value_parser = parsed::<Name>)]
        other: Name,
        #[command(flatten)]
        scope: ScopeArgs,
    },
    /// Cards and fair-play points, worst first
    #[command(after_help = "Example:\n  tracker report discipline --players -t 2022")]
    Discipline {
        /// Rank players, not teams
        #[arg(long)]
        players: bool,
        #[command(flatten)]
        ranking: Ranking,
    },
    /// The knockout rounds
    #[command(after_help = "Example:\n  tracker report bracket -t 2022")]
    Bracket(ScopeArgs),
    /// The fans who are happier than a given level
    #[command(after_help = "Example:\n  tracker report happy-fans --team Argentina --above 5")]
    HappyFans {
        /// Only this team's
        #[arg(long, value_parser = parsed::<Name>)]
        team: Option<Name>,
        /// Strictly above this happiness
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        above: i64,
    },
}

#[derive(Args)]
pub struct Narrowing {
    /// Only this team
    #[arg(long, value_parser = parsed::<Name>)]
    team: Option<Name>,
    #[command(flatten)]
    scope: ScopeArgs,
}

#[derive(Args)]
pub struct Ranking {
    #[command(flatten)]
    narrowing: Narrowing,
    #[command(flatten)]
    limit: Limit,
}

#[derive(Args)]
pub struct Limit {
    /// The top N, and any that tie with the last; 0 for all [default: 10 as a table, else all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

impl Limit {
    fn cut<'a, T>(
        &self,
        context: &Context,
        all: &'a [Ranked<T>],
    ) -> (&'a [Ranked<T>], Option<String>) {
        let usual = (context.out.format == Format::Table).then_some(USUAL_ROWS);
        let shown = top(all, self.limit.or(usual).filter(|&rows| rows > 0).unwrap_or(usize::MAX));
        let note = format!(
            "The top {} of {}; --limit N shows more, and --limit 0 all.",
            grouped(shown.len()),
            grouped(all.len())
        );
        (shown, (shown.len() < all.len()).then_some(note))
    }

    /// `headings` and `row` leave out the rank.
    fn show<T: Serialize + Default>(
        &self,
        context: &mut Context,
        page: Page,
        all: &[Ranked<T>],
        headings: &[&'static str],
        row: impl Fn(&T) -> Vec<String>,
    ) -> Result<()> {
        let (shown, note) = self.cut(context, all);
        context.out.list(shown, || {
            page.grid(ranked_grid(shown, headings, row), "None recorded.").lines(note)
        })
    }
}

fn ranked_grid<T>(
    rows: &[Ranked<T>],
    headings: &[&'static str],
    row: impl Fn(&T) -> Vec<String>,
) -> Grid {
    Grid::new(
        &[&[">"], headings].concat(),
        rows.iter().map(|ranked| [cells![ranked.rank], row(&ranked.item)].concat()),
    )
}

fn of(title: &str, team: Option<&Name>) -> String {
    format!("{title}{}", or_blank(team.map(|team| format!(" of {team}"))))
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        match self {
            Self::Standings(command) => command.run(context),
            Self::Goals(narrowing) => totals(context, narrowing),
            Self::TopScorers(Ranking { narrowing: Narrowing { team, scope }, limit }) => {
                let (scope, found) =
                    context.within(Access::Report, &scope.covering(), async |app, scope| {
                        goals::top_scorers(app, scope, team.as_ref()).await
                    })?;
                let page = scoped_page(&of("Top scorers", found.team.as_ref()), &scope);
                limit.show(
                    context,
                    page,
                    &found.report,
                    &["Player", "Team", ">Goals", ">Penalties"],
                    |s| cells![s.player, s.team, s.goals, s.penalties],
                )
            }
            Self::PenaltyScorers(ranking) => penalty_scorers(context, ranking),
            Self::TopScoredAgainst(Ranking { narrowing: Narrowing { team, scope }, limit }) => {
                let (scope, found) =
                    context.within(Access::Report, &scope.covering(), async |app, scope| {
                        goals::scored_against(app, scope, team.as_ref()).await
                    })?;
                let title = found.team.map_or("Who conceded most".into(), |team| {
                    format!("Whom {team} scored most against")
                });
                limit.show(
                    context,
                    scoped_page(&title, &scope),
                    &found.report,
                    &["Team", ">Goals"],
                    |row| cells![row.team, row.goals],
                )
            }
            Self::AllTime { scenario, limit, scope } => {
                let (covering, scenario) = (scope.or(Covering::Everything), scenario.into());
                let (scope, table) =
                    context.within(Access::Report, &covering, async |app, scope| {
                        all_time::all_time(app, scope, &scenario).await
                    })?;
                standings::warn_of(context, &table.undecided);
                let page = scoped_page("All-time table", &scope)
                    .line(format!("{}. Knockout matches count, with extra time.", table.points));
                limit.show(
                    context,
                    page,
                    &table.rows,
                    &["Team", ">P", ">W", ">D", ">L", ">GF", ">GA", ">GD", ">Pts"],
                    |r| {
                        cells![
                            r.team,
                            r.played,
                            r.won,
                            r.drawn,
                            r.lost,
                            r.goals_for,
                            r.goals_against,
                            signed(r.goal_difference),
                            r.points
                        ]
                    },
                )
            }
            Self::HeadToHead { one, other, scope } => {
                meetings(context, &scope.or(Covering::Everything), &one, &other)
            }
            Self::Discipline {
                players,
                ranking: Ranking { narrowing: Narrowing { team, scope }, limit },
            } => {
                let (scope, rows) =
                    context.within(Access::Report, &scope.covering(), async |app, scope| {
                        discipline::discipline(app, scope, team.as_ref(), players).await
                    })?;
                let headings =
                    ["Player", "Team", ">Yellow", ">Second yellow", ">Direct red", ">Fair play"];
                limit.show(context, scoped_page("Discipline", &scope), &rows, &headings, |r| {
                    cells![
                        or_blank(r.player.as_ref()),
                        r.team,
                        r.yellow,
                        r.second_yellow,
                        r.red,
                        r.fair_play
                    ]
                })
            }
            Self::Bracket(scope) => bracket::run(context, &scope.covering()),
            Self::HappyFans { team, above } => {
                let all = context.run(Access::Report, async |app| {
                    fans::list(app, team.as_ref(), Some(above)).await
                })?;
                let title = format!("{} with happiness above {above}", of("Fans", team.as_ref()));
                context.out.list(&all, || Page::titled(title).grid(fan::grid(&all), "Nobody."))
            }
        }
    }
}

fn totals(context: &mut Context, Narrowing { team, scope }: Narrowing) -> Result<()> {
    let (scope, found) =
        context.within(Access::Report, &scope.covering(), async |app, scope| {
            goals::totals(app, scope, team.as_ref()).await
        })?;
    let totals = &found.report;
    let known = if totals.without_details > 0 { "at least " } else { "" };
    let (penalties, own_goals) =
        (count(totals.penalties, "penalty"), count(totals.own_goals, "own goal"));
    let line = format!(
        "{} in {}, with {known}{penalties} and {own_goals}.",
        count(totals.goals, "goal"),
        count(totals.matches, "match")
    );
    context.out.one(totals, || scoped_page(&of("Goals", found.team.as_ref()), &scope).line(line))
}

fn penalty_scorers(
    context: &mut Context,
    Ranking { narrowing: Narrowing { team, scope }, limit }: Ranking,
) -> Result<()> {
    let (scope, found) =
        context.within(Access::Report, &scope.covering(), async |app, scope| {
            goals::penalty_scorers(app, scope, team.as_ref()).await
        })?;
    let (shown, note) = limit.cut(context, &found.report);
    let players: Vec<_> = shown.iter().map(|ranked| ranked.item.clone()).collect();
    let page = || {
        let grid = ranked_grid(shown, &["Player", "Team", ">Penalties"], |s| {
            cells![s.player, s.team, s.penalties]
        });
        let page = scoped_page(&of("Penalty scorers", found.team.as_ref()), &scope)
            .line(format!("{} scored from the spot.", count(found.report.len(), "player")));
        if shown.is_empty() { page } else { page.grid(grid, "").lines(note) }
    };
    context.out.with_rows(
        &serde_json::json!({ "count": found.report.len(), "players": players }),
        || &players,
        page,
    )
}

fn meetings(context: &mut Context, covering: &Covering, one: &Name, other: &Name) -> Result<()> {
    let (scope, report) = context.within(Access::Report, covering, async |app, scope| {
        head_to_head::head_to_head(app, scope, one, other).await
    })?;
    let [one, other] = &report.teams;
    let page = || {
        let wins = format!("{} won {}, {} won {}", one.team, one.won, other.team, other.won);
        scoped_page(&format!("{} v {}", one.team, other.team), &scope)
            .line(format!(
                "{}: {wins}, {} drawn (shoot-outs too). Goals {}-{}.",
                count(report.played, "match"),
                report.drawn,
                one.goals,
                other.goals
            ))
            .grid(matches::grid(&report.matches, true), "They have not met.")
    };
    context.out.with_rows(&report, || &report.matches, page)
}
