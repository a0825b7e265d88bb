//! One match minute by minute, with each rule that took effect.

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::ScenarioArgs;
use crate::app::rules::rulebook::Scenario;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{MatchId, MatchKind, Side, Sides};
use crate::notice::Gaps;
use crate::present::events::EventView;
use crate::present::matches::Viewer;
use crate::present::page::Page;
use crate::present::timeline::{Fired, Moment, Recalculated, Timeline, as_csv, page};
use crate::rules::FactsNeeded;
use crate::rules::{Firing, Span};
use crate::standings::Settings;

/// Show a match minute by minute, with each rule that takes effect
#[derive(Args)]
#[command(after_help = "Example:\n  tracker match show 12 --rules long-range-double")]
struct Show {
    /// The match, from `match list`
    id: MatchId,
    #[command(flatten)]
    scenario: ScenarioArgs,
}

register!(Show);

impl Report for Show {
    const NAME: &'static str = "match";
    const COMMAND: (&'static str, &'static str) = ("match", "show");
    const PLACE: usize = 7;
    const RIGHT: Right = Right::Read;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = Timeline;

    fn drawing_on(&self) -> Covering {
        Covering::Match(self.id)
    }

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        let found = timeline(app, self.id, &self.scenario.scenario())?;
        app.notices.push_gaps(&found.undecided);
        Ok(found)
    }

    fn page(&self, timeline: &Self::Answer, frame: Frame) -> Page {
        page(timeline, frame.display_names)
    }

    fn csv(timeline: &Self::Answer) -> String {
        as_csv(timeline)
    }
}

pub fn timeline(app: &mut App, id: MatchId, scenario: &Scenario) -> Result<Timeline> {
    let (info, stored) = app.find_match(id)?;
    let mut book = app.rulebook()?;
    let (changes, _) = book.changes(scenario, &mut app.notices)?;
    let rules = changes.over(&*book.official(&info)?);
    let shape = app.shape_of(info.id)?;
    let view = Viewer::new(&info.slug, &shape).view(stored.game.clone());
    let (slug, game) = (&info.slug, &stored.game);

    let mut ends_at_90 = false;
    if let Some(tie) = view.placing.tie.filter(|_| game.went_to_extra_time()) {
        let mut tournament = app.load_one(info.clone(), &FactsNeeded::by([&rules]).events)?;
        let settings = Settings { rules: &rules, assume: scenario.assume, as_of: None };
        let result = app.with_standing(&mut tournament, settings, |standing| standing.tie(tie))?;
        ends_at_90 = result.is_some_and(|tie| tie.ends_at_90 && tie.decisive == id);
    }
    let span = match view.kind {
        MatchKind::Knockout if ends_at_90 => Span::Regulation,
        MatchKind::Knockout | MatchKind::PlayOff => Span::Decider,
        MatchKind::Table | MatchKind::Unplaced | MatchKind::Friendly => Span::Table,
    };
    let (mut gaps, mut undecided) = (Gaps::default(), Gaps::default());
    let shown = !changes.layers.is_empty() || !rules.extras.is_empty();
    let mut as_known = game.clone();
    info.doubt_added_time(&mut as_known);
    let scored = rules.score(&as_known, span, scenario.assume, &mut gaps).filter(|_| shown);
    undecided.absorb(slug, &gaps);

    let fired_by = |event: Option<usize>| -> Vec<Fired> {
        let firings =
            scored.iter().flat_map(|scored| &scored.firings).filter(|firing| firing.event == event);
        let fired = |f: &Firing| Fired {
            rule: f.rule.clone(),
            team: game.teams[f.side].clone(),
            effect: f.change.describe(),
        };
        firings.map(fired).collect()
    };
    let in_order = game.unlisted_goals() == Sides::default()
        && Side::BOTH.into_iter().all(|side| game.goals(side).all(|goal| goal.time.is_some()));
    let mut running = Sides::<u16>::default();
    let moment = |(index, event): (usize, &crate::model::Event)| {
        running[event.side] += u16::from(event.is_goal());
        let score = (event.is_goal() && in_order).then(|| running.to_string());
        Moment { event: EventView::new(slug, game, event), score, rules: fired_by(Some(index)) }
    };
    let events = game.events.iter().enumerate().map(moment).collect();
    let recalculated = scored.as_ref().map(|scored| Recalculated {
        home_goals: scored.goals.home,
        away_goals: scored.goals.away,
        points: (span == Span::Table).then_some(scored.points),
        bonus_points: (span == Span::Table).then_some(scored.bonus_points),
        winner: scored
            .goals
            .leader()
            .or(game.shootout.map(|s| s.winner))
            .map(|side| game.teams[side].clone()),
        rules: fired_by(None),
        ends_at_90: span == Span::Regulation,
    });
    Ok(Timeline {
        view,
        events,
        goals_without_details: if game.status.events_count() {
            game.unlisted_goals()
        } else {
            Sides::default()
        },
        records: game.records.words(),
        recalculated,
        undecided,
    })
}
