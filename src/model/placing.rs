//! Where in its tournament's shape each match is.

use foldhash::HashMap;

use super::shape::{Fixture, Role, Shape, Tie, TieRef};
use super::stage::{self, Label};
use super::{Match, MatchId, MatchKind};

#[derive(Clone, Debug, Default)]
pub struct Placing {
    pub stage: Label,
    pub group: Label,
    pub kind: MatchKind,
    pub tie: Option<TieRef>,
    /// From 1, in a tie of several legs.
    pub leg: Option<u8>,
    pub is_replay: bool,
}

impl Placing {
    /// For a match that is in no stage.
    pub fn outside(game: &Match) -> Self {
        Self {
            stage: Label::of(game.phase.stage.clone()),
            group: Label::of(game.phase.group.clone()),
            kind: if game.is_friendly() { MatchKind::Friendly } else { MatchKind::Unplaced },
            ..Self::default()
        }
    }

    /// `Group C`, `semi-finals`.
    pub fn label(&self) -> String {
        stage::label(self.stage.shown.as_ref(), self.group.shown.as_ref())
    }
}

impl Shape {
    /// By position.
    pub fn stage_of_each_match(&self) -> HashMap<MatchId, usize> {
        let stages = self.stages.iter().enumerate();
        stages
            .flat_map(|(index, stage)| stage.fixtures().map(move |fixture| (fixture.game, index)))
            .collect()
    }

    pub fn placings(&self) -> HashMap<MatchId, (Placing, &Fixture)> {
        let mut placings = HashMap::default();
        for (index, stage) in self.stages.iter().enumerate() {
            let here = || Placing { stage: stage.label.clone(), ..Placing::default() };
            for group in stage.groups() {
                for fixture in &group.fixtures {
                    let is_play_off = fixture.role == Role::PlayOff;
                    let kind = if is_play_off { MatchKind::PlayOff } else { MatchKind::Table };
                    let placing = Placing { group: group.label.clone(), kind, ..here() };
                    placings.insert(fixture.game, (placing, fixture));
                }
            }
            placings.extend(stage.across().iter().map(|fixture| (fixture.game, (here(), fixture))));
            for (number, tie) in stage.ties().iter().enumerate() {
                for (fixture, leg) in tie.numbered_legs() {
                    let placing = Placing {
                        kind: MatchKind::Knockout,
                        tie: Some(TieRef { stage: index, tie: number }),
                        leg,
                        is_replay: fixture.role == Role::Replay,
                        ..here()
                    };
                    placings.insert(fixture.game, (placing, fixture));
                }
            }
        }
        placings
    }
}

impl Tie {
    fn numbered_legs(&self) -> impl Iterator<Item = (&Fixture, Option<u8>)> {
        let mut legs = 1..=self.legs;
        self.fixtures.iter().map(move |fixture| {
            let is_numbered = fixture.role == Role::Leg && self.legs > 1;
            (fixture, if is_numbered { legs.next() } else { None })
        })
    }
}
