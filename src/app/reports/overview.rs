//! One tournament: its rules, stages, titles and teams.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::organise::tournaments::{self, TournamentView};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Band, Category, Deduction, Name, TimeZone, Tournament, Withdrawal};
use crate::present::page::{Page, or_blank};
use crate::present::stages::{self, StageView};
use crate::present::titles::title_lines;
use crate::present::{bands, csv};
use crate::rules::FactsNeeded;
use crate::rules::{KnockoutRules, Terms};
use crate::standings::{Settings, Standing, TitleResult};
use crate::text::prose::{and_list, count, grouped};

/// Show a tournament's rules, stages and teams
#[derive(Args)]
#[command(after_help = "Example:\n  tracker tournament show summer-cup")]
struct Show {
    /// The tournament
    #[arg(value_name = "SLUG")]
    tournament: String,
}

register!(Show);

impl Report for Show {
    const NAME: &'static str = "tournament";
    const COMMAND: (&'static str, &'static str) = ("tournament", "show");
    const PLACE: usize = 3;
    const RIGHT: Right = Right::Read;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = Overview;

    fn drawing_on(&self) -> Covering {
        Covering::Tournament(self.tournament.clone())
    }

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        overview(app, &self.tournament)
    }

    fn page(&self, overview: &Self::Answer, frame: Frame) -> Page {
        let view = &overview.view;
        let deductions = overview.deductions.iter().map(|d| {
            format!("{} had {} deducted: {}.", d.team, count(d.points, "point"), d.reason)
        });
        let lots = overview
            .lots
            .iter()
            .map(|order| format!("Lots or ranking, best first: {}.", and_list(order)));
        let slug =
            or_blank((!frame.display_names.is_for_readers()).then(|| format!(" ({})", view.slug)));
        Page::titled(format!("{}{slug}", view.name))
            .line(format!(
                "{} of {} played, with {}.",
                grouped(view.matches),
                count(overview.fixtures, "match"),
                count(view.goals, "goal")
            ))
            .lines(
                (overview.friendlies > 0).then(|| {
                    format!("It also has {}.", count(overview.friendlies, "friendly match"))
                }),
            )
            .lines(view.partial.then_some("Only some of its matches are stored."))
            .lines(title_lines(&overview.titles))
            .lines(&overview.note)
            .lines(overview.notice.as_ref().map(|line| format!("Notice: {line}")))
            .lines(overview.hides_tables.then_some("Its tables and odds are hidden from viewers."))
            .heading(format!(
                "Rules: {}{}",
                frame.display_names.rule_set(&view.rules),
                if overview.assumed { ", assumed" } else { "" }
            ))
            .lines(&overview.rules_in_words)
            .lines(bands::sentences(&overview.bands))
            .lines(deductions.chain(lots))
            .lines(overview.withdrawals.iter().map(|gone| format!("{} withdrew.", gone.team)))
            .lines(overview.zone.map(|zone| format!("Kick-offs are by the clocks of {zone}.")))
            .gap()
            .grid(stages::grid(&overview.stages), "No matches yet.")
            .heading(count(overview.teams.len(), "team"))
            .line(and_list(&overview.teams))
            .lines(
                overview
                    .team_set
                    .as_ref()
                    .map(|set| format!("They are in the set of teams \"{set}\".")),
            )
    }

    fn csv(overview: &Self::Answer) -> String {
        let released = "slug,name,matches,goals,competition,year,rules,imported,partial,advance,\
                        best_next,rules_in_words,teams,stages,deductions,lots,fixtures,champion,\
                        titles,category,match_minutes,ban_after,zone,withdrawals,pitches";
        csv::one_starting_with(released, overview)
    }
}

#[derive(Debug, Serialize)]
pub struct Overview {
    #[serde(flatten)]
    pub view: TournamentView,
    pub advance: Option<u16>,
    pub best_next: Option<u16>,
    pub rules_in_words: Vec<String>,
    pub teams: Vec<Name>,
    pub stages: Vec<StageView>,
    pub deductions: Vec<Deduction>,
    pub lots: Vec<Vec<Name>>,
    /// Every stored match, played or not.
    pub fixtures: usize,
    /// The winner of the main title.
    pub champion: Option<Name>,
    pub titles: Vec<TitleResult>,
    pub category: Option<Category>,
    pub match_minutes: u8,
    pub ban_after: Option<u8>,
    pub zone: Option<TimeZone>,
    pub withdrawals: Vec<Withdrawal>,
    pub pitches: Vec<Name>,
    pub friendlies: usize,
    /// The set of teams that it uses; `None` for the main one.
    pub team_set: Option<Name>,
    pub bands: Vec<Band>,
    /// What the catalogue says of this edition.
    pub note: Option<String>,
    /// Nobody chose its points and tie-breakers.
    pub assumed: bool,
    pub notice: Option<Name>,
    /// Viewers do not see its tables.
    pub hides_tables: bool,
}

pub fn overview(app: &mut App, name: &str) -> Result<Overview> {
    let info = app.find_tournament(name)?;
    let (view, rules) = (tournaments::view(app, &info)?, app.rulebook()?.official(&info)?);
    let mut tournament = app.load_one(info, &FactsNeeded::by([&*rules]).events)?;
    let won = |standing: Standing| (standing.champion(), standing.titles());
    let (mut champion, mut titles) =
        app.with_standing(&mut tournament, Settings::under(&rules), won)?;
    if app.withhold_titles(&tournament, &mut titles) {
        champion = None;
    }
    let stages = stages::views(&tournament);
    let (teams, pitches) = (tournament.teams(), tournament.pitches());
    let mut rules_in_words = rules.describe_tables();
    let mut rounds = tournament.shape.stages.iter().filter_map(|stage| stage.as_knockout());
    let away_goals = rounds.any(|round| round.away_goals).then_some(true);
    let as_seen = KnockoutRules { away_goals, ..KnockoutRules::default() };
    let terms = Terms { knockout: rules.terms.knockout.or(as_seen), ..rules.terms };
    rules_in_words.extend(terms.describe().into_iter().map(|(_, sentence)| sentence));
    let info = &tournament.info;
    rules_in_words.extend(info.minutes.map(|_| format!("A match lasts {}.", info.halves())));
    let ban = |bookings| format!("A player misses a match after {}.", count(bookings, "booking"));
    rules_in_words.extend(info.ban_after.map(ban));
    let places = tournament.qualification();
    let (advance, best_next) = places.map(|places| (places.per_group, places.best_next)).unzip();
    let friendlies = tournament.friendlies.len();
    let has_tables = tournament.shape.has_tables();
    let bands = match has_tables {
        true => tournament.all_bands().map(|(_, band)| band.clone()).collect(),
        false => tournament.info.bands.clone().unwrap_or_default(),
    };
    let mut lots = [&tournament.rulings.lots[..], &tournament.lots].concat();
    if app.hides_tables_of(&tournament.info) {
        lots.clear();
    }
    let Tournament { info, shape, mut deductions, matches, withdrawals, .. } = tournament;
    deductions.iter_mut().for_each(|deduction| tournaments::show_stage(deduction, &shape));
    Ok(Overview {
        team_set: app.teams.set_name(info.team_set).cloned(),
        bands,
        note: info.facts().note.clone(),
        assumed: has_tables && rules.are_assumed,
        view,
        advance,
        best_next,
        rules_in_words,
        teams,
        stages,
        deductions,
        lots,
        fixtures: matches.len(),
        champion,
        titles,
        category: info.category,
        match_minutes: info.halves().full_time(),
        ban_after: info.ban_after,
        zone: info.timing.zone,
        withdrawals,
        pitches,
        friendlies,
        notice: info.notice,
        hides_tables: info.hides_tables,
    })
}
