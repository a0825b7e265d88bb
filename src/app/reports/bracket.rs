//! The knockout rounds, in an order that can be drawn as a tree.

use serde::Serialize;

use crate::app::App;
use crate::app::matches::MatchView;
use crate::app::rulebook::events_needed;
use crate::app::scope::Scope;
use crate::error::Result;
use crate::model::{Name, Slug, stage};
use crate::rules::{Assume, Gaps};
use crate::standings;

#[derive(Clone, Debug, Serialize)]
pub struct TieView {
    pub tournament: Slug,
    pub stage: Option<Name>,
    pub home: Name,
    pub away: Name,
    pub winner: Option<Name>,
    /// The match, then any replays.
    pub matches: Vec<MatchView>,
}

#[derive(Debug, Serialize)]
pub struct Round {
    pub stage: Option<Name>,
    pub ties: Vec<TieView>,
}

#[derive(Debug, Serialize)]
pub struct Bracket {
    pub tournament: Slug,
    pub champion: Option<Name>,
    pub rounds: Vec<Round>,
}

impl TieView {
    pub fn teams(&self) -> [&Name; 2] {
        [&self.home, &self.away]
    }
}

/// One place in a drawn round.
pub enum Slot<'a> {
    Tie(&'a TieView),
    /// A team that enters the next round without playing in this one.
    Bye(&'a Name),
}

impl Bracket {
    /// A round's places, and whether each two of them lead to one tie of the next round.
    pub fn slots<'a>(&'a self, round: &'a Round) -> (Vec<Slot<'a>>, bool) {
        let mut later = self.rounds.iter().skip_while(|other| other.stage != round.stage).skip(1);
        let next = later.find(|next| !next.is_third_place()).map_or(&[][..], |next| &next.ties);
        let origin = |team: &'a Name| {
            let tie = round.ties.iter().find(|tie| tie.teams().contains(&team));
            tie.map_or(Slot::Bye(team), Slot::Tie)
        };
        let origins: Vec<Slot> = next.iter().flat_map(TieView::teams).map(origin).collect();
        let leads_on = |tie: &TieView| {
            origins
                .iter()
                .filter(|slot| matches!(slot, Slot::Tie(from) if std::ptr::eq(*from, tie)))
                .count()
                == 1
        };
        if round.ties.iter().all(leads_on) {
            return (origins, true);
        }
        (round.ties.iter().map(Slot::Tie).collect(), next.len() * 2 == round.ties.len())
    }
}

impl Round {
    pub fn is_third_place(&self) -> bool {
        self.stage.as_deref() == Some(stage::THIRD_PLACE)
    }
}

/// One for each tournament that has knockout matches.
pub async fn brackets(app: &mut App, scope: &Scope) -> Result<Vec<Bracket>> {
    let mut book = app.rulebook().await?;
    let all_rules =
        scope.tournaments.iter().map(|info| book.official(info)).collect::<Result<Vec<_>>>()?;
    let kinds =
        events_needed(all_rules.iter().map(|rules| &**rules).filter(|rules| rules.changes_goals()));
    let (mut brackets, mut undecided) = (Vec::new(), Gaps::default());
    for (tournament, rules) in app.load(scope, &kinds).await?.iter().zip(all_rules) {
        let (slug, mut gaps) = (&tournament.info.slug, Gaps::default());
        let view = |tie: &standings::Tie| TieView {
            tournament: slug.clone(),
            stage: tie.stage.clone(),
            home: tie.matches[0].teams.home.clone(),
            away: tie.matches[0].teams.away.clone(),
            winner: tie.winner_name().cloned(),
            matches: tie.matches.iter().map(|&game| MatchView::new(slug, game.clone())).collect(),
        };
        let ties = standings::ties(tournament, &rules, Assume::No, &mut gaps);
        undecided.absorb(slug, &gaps);
        let round = |ties: &[standings::Tie]| Round {
            stage: ties[0].stage.clone(),
            ties: ties.iter().map(view).collect(),
        };
        let mut rounds: Vec<Round> = ties.chunk_by(|a, b| a.stage == b.stage).map(round).collect();
        line_up(&mut rounds);
        let title_match = rounds
            .iter()
            .find(|round| round.stage.as_deref() == Some(stage::FINAL) && round.ties.len() == 1);
        let champion = title_match.and_then(|round| round.ties[0].winner.clone());
        brackets.extend((!rounds.is_empty()).then(|| Bracket {
            tournament: slug.clone(),
            champion,
            rounds,
        }));
    }
    undecided.warnings().into_iter().for_each(|warning| app.notices.warn(warning));
    Ok(brackets)
}

/// From the final backwards, puts each tie beside the one whose winner it goes on to meet.
fn line_up(rounds: &mut [Round]) {
    let mut next_teams: Vec<Name> = Vec::new();
    for round in rounds.iter_mut().rev().filter(|round| !round.is_third_place()) {
        let slot = |tie: &TieView| {
            next_teams.iter().position(|team| [&tie.home, &tie.away].contains(&team))
        };
        round.ties.sort_by_key(|tie| slot(tie).unwrap_or(usize::MAX));
        next_teams =
            round.ties.iter().flat_map(|tie| [tie.home.clone(), tie.away.clone()]).collect();
    }
}
