//! The knockout rounds as they are shown, in an order that can be drawn as a tree.

use foldhash::HashMap;
use serde::Serialize;

use super::cell::Cell;
use super::matches::{MatchView, Viewer};
use super::page::{cells, or_blank};
use super::titles::title_lines_on;
use crate::model::shape::{Slot, TieRef};
use crate::model::{Name, Score, Side, Sides, Slug, keywords};
use crate::sorting::Sorting;
use crate::standings::{Decider, Plan, Standing, TieResult, TitleResult};

keywords! {
    DecidedBy, "decider" {
        NormalTime = "normal_time",
        Aggregate = "aggregate",
        AwayGoals = "away_goals",
        ExtraTime = "extra_time",
        Shootout = "shootout",
        Replay = "replay",
        Walkover = "walkover",
        /// Off the pitch, for a recorded reason.
        Decision = "decision",
        /// The winner plays on, and nothing on record says why.
        Otherwise = "otherwise",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct TieView {
    pub tournament: Slug,
    pub stage: Option<Name>,
    /// Those of its first match; `None` while a slot is unfilled.
    pub home: Option<Name>,
    pub away: Option<Name>,
    pub winner: Option<Name>,
    /// Its legs, then any replays.
    pub matches: Vec<MatchView>,
    /// The goals of `home` and of `away`, in a tie of two legs.
    pub aggregate: Option<[i64; 2]>,
    pub decided_by: Option<DecidedBy>,
    pub home_slot: Option<String>,
    pub away_slot: Option<String>,
    /// The goals of `home` and of `away` as the rules count them, where that is not as they were scored.
    pub recalculated: Option<[i64; 2]>,
    #[serde(skip)]
    pub scores: Vec<CountedScore>,
    #[serde(skip)]
    pub at: TieRef,
    #[serde(skip)]
    pub slots: Sides<Slot>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Round {
    pub stage: Option<Name>,
    pub ties: Vec<TieView>,
    pub consolation: bool,
    /// It comes straight after another round on the road to the same title.
    #[serde(skip)]
    pub continues: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Bracket {
    pub tournament: Slug,
    pub champion: Option<Name>,
    pub rounds: Vec<Round>,
    pub titles: Vec<TitleResult>,
    /// Other rules wanted a fact that is not on record, so the winners are those on the facts known.
    pub rests_on_missing_data: bool,
}

impl Bracket {
    pub fn title_lines(&self) -> Vec<String> {
        title_lines_on(&self.titles, self.rests_on_missing_data)
    }
}

/// What one match counts for in its tie, by the tie's sides.
#[derive(Clone, Copy, Debug)]
pub struct CountedScore {
    pub goals: Sides<i64>,
    /// Those of its shoot-out, unless the tie was settled without them.
    pub kicks: Option<Score>,
}

fn counted_scores(
    standing: &Standing,
    result: &TieResult,
    matches: &[MatchView],
) -> Vec<CountedScore> {
    let is_rescored = result.ends_at_90 || standing.settings().rules.changes_goals();
    let rescored = is_rescored.then(|| standing.counted_goals(result));
    let is_won_in_play = result.winner.is_some_and(|(_, decider)| match decider {
        Decider::NormalTime | Decider::Aggregate | Decider::AwayGoals | Decider::ExtraTime => true,
        Decider::Shootout | Decider::Walkover | Decider::Otherwise => false,
    });
    let counted = |MatchView { game, .. }: &MatchView| {
        let goals = match &rescored {
            Some(all) => all.iter().find(|(id, _)| *id == game.id)?.1,
            None => game.result()?.map(i64::from),
        };
        let is_needless = is_won_in_play && game.id == result.decisive;
        let kicks = game.shootout.filter(|_| !is_needless).and_then(|shootout| shootout.kicks);
        let is_reversed = game.teams.home != matches[0].game.teams.home;
        Some(CountedScore {
            goals: goals.swapped_if(is_reversed),
            kicks: kicks.map(|kicks| kicks.swapped_if(is_reversed)),
        })
    };
    matches.iter().filter_map(counted).collect()
}

impl TieView {
    fn new(standing: &Standing, viewer: &Viewer, result: &TieResult) -> Option<Self> {
        let tie = standing.plan.tournament.shape.tie(result.at)?;
        let games = tie.fixtures.iter().filter_map(|fixture| standing.plan.game(fixture.game));
        let matches: Vec<MatchView> = games.map(|game| viewer.view(game.clone())).collect();
        let first = matches.first()?;
        let has_reason = matches.iter().any(|view| view.decision.is_some());
        let counted = matches.iter().filter(|view| {
            if result.in_replay { view.id == result.decisive } else { !view.placing.is_replay }
        });
        let as_scored = counted.filter_map(|view| {
            Some(view.game.result()?.swapped_if(view.home != first.home).map(i64::from))
        });
        let as_scored = as_scored.fold(Sides::default(), |sum, goals| sum + goals);
        let recalculated = result
            .goals
            .filter(|&goals| goals != as_scored && standing.settings().rules.changes_goals());
        Some(Self {
            recalculated: recalculated.map(|goals| [goals.home, goals.away]),
            tournament: first.tournament.clone(),
            stage: first.stage.clone(),
            home: first.home.clone(),
            away: first.away.clone(),
            winner: result.winner_name().cloned(),
            aggregate: result.aggregate.map(|goals| [goals.home, goals.away]),
            decided_by: result.winner.map(|(_, decider)| match decider {
                Decider::Otherwise if has_reason => DecidedBy::Decision,
                Decider::Otherwise => DecidedBy::Otherwise,
                Decider::Walkover => DecidedBy::Walkover,
                Decider::Shootout => DecidedBy::Shootout,
                _ if result.in_replay => DecidedBy::Replay,
                Decider::NormalTime => DecidedBy::NormalTime,
                Decider::Aggregate => DecidedBy::Aggregate,
                Decider::AwayGoals => DecidedBy::AwayGoals,
                Decider::ExtraTime => DecidedBy::ExtraTime,
            }),
            home_slot: first.home_slot.clone(),
            away_slot: first.away_slot.clone(),
            scores: counted_scores(standing, result, &matches),
            at: result.at,
            slots: tie.slots(),
            matches,
        })
    }

    pub fn is_won_by(&self, side: Side) -> bool {
        self.winner.is_some() && self.winner == *Sides::new(&self.home, &self.away)[side]
    }

    /// The tie whose winner takes this side.
    pub fn feeder(&self, side: Side) -> Option<TieRef> {
        if let Slot::Winner(tie) = self.slots[side] { Some(tie) } else { None }
    }

    /// `3-3 on aggregate, on away goals`: what its matches do not say, with the winner's goals first.
    pub fn remarks(&self) -> String {
        let away_won = self.is_won_by(Side::Away);
        let legs_played =
            self.matches.iter().filter(|view| view.leg.is_some() && view.game.result().is_some());
        let aggregate = self.aggregate.filter(|_| legs_played.count() > 1).map(|[home, away]| {
            format!("{} on aggregate", Sides::new(home, away).swapped_if(away_won))
        });
        let last_tells_why = self.matches.last().is_some_and(|view| view.decision.is_some());
        let how = match self.decided_by {
            Some(DecidedBy::AwayGoals) => Some("won on away goals".to_owned()),
            Some(DecidedBy::Decision) if !last_tells_why => Some("settled by decision".to_owned()),
            Some(DecidedBy::Otherwise) => Some("decided otherwise".to_owned()),
            _ => None,
        };
        let recalculated = self.recalculated.map(|[home, away]| {
            let goals = Sides::new(home, away).swapped_if(away_won);
            format!(
                "{goals}{} under the rules",
                if aggregate.is_some() { " on aggregate" } else { "" }
            )
        });
        recalculated.or(aggregate).into_iter().chain(how).collect::<Vec<_>>().join(", ")
    }
}

pub fn bracket(standing: &Standing) -> Bracket {
    let Plan { tournament, .. } = standing.plan;
    let (viewer, stages) = (Viewer::of(tournament), &tournament.shape.stages);
    let round = |results: &[TieResult]| {
        let index = results[0].at.stage;
        let mut ties: Vec<TieView> =
            results.iter().filter_map(|tie| TieView::new(standing, &viewer, tie)).collect();
        ties.order_by_key(|tie| (tie.matches[0].date, tie.matches[0].id));
        let before = stages[..index].iter().rev().find(|stage| !stage.consolation);
        let leads_here = before
            .is_some_and(|stage| stage.as_knockout().is_some() && stage.titles().next().is_none());
        let consolation = stages[index].consolation;
        Round {
            stage: stages[index].name().cloned(),
            ties,
            consolation,
            continues: leads_here && !consolation,
        }
    };
    let mut rounds: Vec<Round> =
        standing.ties().chunk_by(|a, b| a.at.stage == b.at.stage).map(round).collect();
    line_up(&mut rounds);
    Bracket {
        tournament: tournament.info.slug.clone(),
        champion: standing.champion(),
        rounds,
        titles: standing.titles(),
        rests_on_missing_data: false,
    }
}

/// From the final backwards, puts each tie beside the one whose winner it goes on to meet.
fn line_up(rounds: &mut [Round]) {
    let mut places = HashMap::<TieRef, usize>::default();
    for round in rounds.iter_mut().rev() {
        round.ties.order_by_key(|tie| places.get(&tie.at).copied().unwrap_or(usize::MAX));
        for feeder in
            round.ties.iter().flat_map(|tie| Side::BOTH.map(|side| tie.feeder(side))).flatten()
        {
            places.insert(feeder, places.len());
        }
    }
}

/// A row for each match. The last one tells how the tie ended.
pub fn rows(tie: &TieView) -> Vec<Vec<Cell>> {
    let row = |(index, view): (usize, &MatchView)| {
        let ending = (index + 1 == tie.matches.len()).then_some(tie);
        let is_to_come = view.status.is_pending();
        let replay = if view.placing.is_replay { "replay" } else { "" };
        let remarks = [replay.into(), view.remarks(), or_blank(ending.map(TieView::remarks))];
        let remarks: Vec<String> =
            remarks.into_iter().filter(|remark| !remark.is_empty()).collect();
        cells![
            // Those who have yet to get there need to know where and when.
            or_blank(Some(view.id).filter(|_| is_to_come || view.game.has_placeholder())),
            if is_to_come { view.when() } else { or_blank(view.date) },
            or_blank(view.pitch.as_ref().filter(|_| is_to_come)),
            view.entrant(Side::Home),
            view.game.score.map_or("v".into(), |score| score.to_string()),
            view.entrant(Side::Away),
            or_blank(ending.and_then(|tie| tie.winner.as_ref())),
            remarks.join(", ")
        ]
    };
    tie.matches.iter().enumerate().map(row).collect()
}
