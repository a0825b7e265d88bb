//! One match minute by minute, with each rule that took effect.

use serde::Serialize;

use crate::app::App;
use crate::app::event_list::EventView;
use crate::app::match_view::{MatchView, Viewer};
use crate::app::matches;
use crate::app::rulebook::{Scenario, events_needed};
use crate::error::Result;
use crate::model::{MatchId, MatchKind, Name, Side, Sides};
use crate::rules::{Firing, Gaps, Span};
use crate::standings::Settings;

#[derive(Debug, Serialize)]
pub struct Fired {
    pub rule: Name,
    pub team: Name,
    pub effect: String,
}

#[derive(Debug, Serialize)]
pub struct Moment {
    #[serde(flatten)]
    pub event: EventView,
    /// The real score after a goal, where every goal's time is known.
    pub score: Option<String>,
    pub rules: Vec<Fired>,
}

#[derive(Debug, Serialize)]
pub struct Recalculated {
    pub home_goals: i64,
    pub away_goals: i64,
    /// With bonus points. A knockout match gives none.
    pub points: Option<Sides<i64>>,
    pub bonus_points: Option<Sides<i64>>,
    pub winner: Option<Name>,
    /// Rules that no one listed event set off.
    pub rules: Vec<Fired>,
    /// The rules settle it in 90 minutes, so the extra time would not have been played.
    pub ends_at_90: bool,
}

#[derive(Debug, Serialize)]
pub struct Timeline {
    #[serde(flatten)]
    pub view: MatchView,
    pub events: Vec<Moment>,
    pub goals_without_details: Sides<u16>,
    pub records: Vec<&'static str>,
    pub recalculated: Option<Recalculated>,
    pub undecided: Gaps,
}

pub async fn timeline(app: &mut App, id: MatchId, scenario: &Scenario) -> Result<Timeline> {
    let (info, stored) = matches::find(app, id).await?;
    let mut book = app.rulebook().await?;
    let (changes, _) = book.changes(scenario, &mut app.notices)?;
    let rules = changes.over(&*book.official(&info)?);
    let shape = matches::shape_of(app, info.id).await?;
    let view = Viewer::new(&info.slug, &shape).view(stored.game.clone());
    let (slug, game) = (&info.slug, &stored.game);

    let mut ends_at_90 = false;
    if let Some(tie) = view.placing.tie.filter(|_| game.went_to_extra_time()) {
        let mut tournament = app.load_one(info.clone(), &events_needed([&rules])).await?;
        let settings = Settings { rules: &rules, assume: scenario.assume, as_of: None };
        let result =
            app.with_standing(&mut tournament, settings, |standing| standing.tie(tie)).await?;
        ends_at_90 = result.is_some_and(|tie| tie.ends_at_90 && tie.decisive == id);
    }
    let span = match view.kind {
        MatchKind::Knockout if ends_at_90 => Span::Regulation,
        MatchKind::Knockout | MatchKind::PlayOff => Span::Decider,
        MatchKind::Table | MatchKind::Unplaced => Span::Table,
    };
    let (mut gaps, mut undecided) = (Gaps::default(), Gaps::default());
    let shown = !changes.layers.is_empty() || !rules.extras.is_empty();
    let scored = rules.score(game, span, scenario.assume, &mut gaps).filter(|_| shown);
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
