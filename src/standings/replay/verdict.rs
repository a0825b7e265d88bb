//! What a replay comes to: the ties that it has, and what becomes of each champion.

use super::redraws::{self, Redraw};
use super::run::{Replay, Replayer, Staging};
use crate::model::shape::TieRef;
use crate::model::{Name, Side, Sides, keywords};
use crate::standings::plan::Team;
use crate::standings::resolve::TitleOutcome;
use crate::standings::tiebreak::Line;
use crate::standings::{Standing, TieResult};

keywords! {
    Verdict, "verdict" {
        /// The champion still wins, on played matches alone.
        Stands = "stands",
        Changes = "changes",
        /// The champion goes out, and no winner follows.
        Out = "out",
        /// The champion is not out, but needs a match that was never played.
        Open = "open",
    }
}

/// How far a champion gets, in the last stage that it is known to be in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Wins,
    Out,
    /// It has a tie whose other side is not known, or a table with matches that were never played.
    Reaches,
    Meets(Name),
    /// With these others, in a table or a tie.
    Level(Vec<Name>),
    /// It goes on, but to which tie is not known.
    GoesThrough,
    /// The bracket changes, and the matches that would tell how are not stored.
    Untold,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    /// The stage that decides the title.
    pub title_stage: usize,
    pub champion: Name,
    pub verdict: Verdict,
    pub winner: Option<Name>,
    pub ending: Ending,
    pub last_stage: usize,
    /// It has no winner, and the matches that would give it one can be estimated.
    pub can_be_played_out: bool,
}

#[derive(Clone, Debug)]
pub struct ReplayedTie {
    pub result: TieResult,
    /// The position of the tie in which its two teams really met, if they did.
    pub real: Option<usize>,
    /// Its teams or its winner are not those of the real tie in its place.
    pub differs: bool,
    /// The teams of the real tie in its place.
    pub real_teams: Sides<Option<Name>>,
}

/// A table that would not have had its real teams.
#[derive(Clone, Debug)]
pub struct OtherTable {
    pub stage: usize,
    pub group: usize,
    /// `None` for a seat that the matches played do not fill.
    pub seats: Vec<Option<Name>>,
}

#[derive(Clone, Debug, Default)]
pub struct Replayed {
    pub ties: Vec<ReplayedTie>,
    pub other_tables: Vec<OtherTable>,
    /// One for each main title that was won.
    pub judgements: Vec<Judgement>,
    pub needs_cards: bool,
    pub(in crate::standings) redraws: Vec<Redraw>,
}

impl Replayed {
    /// In a tournament that is stored in part, the matches that are not stored cannot be told from
    /// those that were never played.
    fn allow_for_missing_matches(&mut self) {
        for title in &mut self.judgements {
            title.can_be_played_out = false;
            if title.winner.is_some() && !self.redraws.is_empty() {
                (title.verdict, title.ending, title.winner) = (Verdict::Open, Ending::Untold, None);
            }
        }
    }

    pub fn other_table(&self, stage: usize, group: usize) -> Option<&OtherTable> {
        self.other_tables.iter().find(|table| (table.stage, table.group) == (stage, group))
    }
}

impl Replayer<'_> {
    pub fn judge(&mut self, standing: &Standing) -> Replayed {
        let (replay, course) = (self.advance(None), self.course);
        let official = course.official.unwrap_or(&replay.resolution);
        let mut replayed =
            Replayed { needs_cards: replay.resolution.needs_cards(), ..Replayed::default() };
        let name = |team: Option<Team>| Some(course.plan.name(team?).clone());
        for (stage, stagings) in replay.stagings.iter().enumerate() {
            for (section, staging) in stagings.iter().enumerate() {
                let (at, real) = (
                    TieRef { stage, tie: section },
                    if let Staging::Real(real) = staging { Some(*real) } else { None },
                );
                let Some((was, is)) = official.tie(at).zip(replay.resolution.tie(at)) else {
                    if let Staging::Other(cast) = staging {
                        let seats = cast.iter().copied().map(name).collect();
                        replayed.other_tables.push(OtherTable { stage, group: section, seats });
                    }
                    continue;
                };
                let has_same_teams = real == Some(section) || was.teams == is.teams;
                let differs = !has_same_teams || was.winning_team() != is.winning_team();
                let is_live =
                    course.plan.tournament.shape.tie(at).is_some_and(|tie| !tie.is_called_off());
                let result = standing.named_tie(at, is).filter(|_| is_live);
                replayed.ties.extend(result.map(|result| ReplayedTie {
                    result,
                    real,
                    differs,
                    real_teams: was.teams.map(name),
                }));
            }
        }
        let is_main =
            |title: &&TitleOutcome| !course.plan.tournament.shape.stages[title.stage].consolation;
        let titles =
            official.titles.iter().zip(&replay.resolution.titles).filter(|(was, _)| is_main(was));
        replayed.judgements =
            titles.filter_map(|(was, is)| Some(self.judgement(&replay, was.winner?, is))).collect();
        let tournament = course.plan.tournament;
        replayed.redraws = redraws::between(&tournament.shape, official, &standing.resolution);
        if tournament.info.partial {
            replayed.allow_for_missing_matches();
        }
        replayed
    }

    fn judgement(&self, replay: &Replay, champion: Team, title: &TitleOutcome) -> Judgement {
        let plan = self.course.plan;
        let mut on_the_road = (0..=title.stage)
            .rev()
            .filter(|&stage| !plan.tournament.shape.stages[stage].consolation);
        let last =
            on_the_road.find_map(|stage| Some((stage, self.ending_in(replay, stage, champion)?)));
        let (last_stage, ending) = last.unwrap_or((title.stage, Ending::GoesThrough));
        let (verdict, ending) = match title.winner {
            Some(winner) if winner == champion => (Verdict::Stands, Ending::Wins),
            Some(_) => (Verdict::Changes, Ending::Out),
            None if ending == Ending::Out => (Verdict::Out, ending),
            None => (Verdict::Open, ending),
        };
        let winner = title.winner.map(|team| plan.name(team).clone());
        Judgement {
            title_stage: title.stage,
            champion: plan.name(champion).clone(),
            verdict,
            can_be_played_out: winner.is_none(),
            winner,
            ending,
            last_stage,
        }
    }

    /// `None` if the team is not known to be in the stage.
    fn ending_in(&self, replay: &Replay, stage: usize, team: Team) -> Option<Ending> {
        let (plan, outcome) = (self.course.plan, &replay.resolution.stages[stage]);
        let name = |team: Team| plan.name(team).clone();
        for tie in &outcome.ties {
            let Some(side) = Side::BOTH.into_iter().find(|&side| tie.teams[side] == Some(team))
            else {
                continue;
            };
            return Some(match (tie.winner, tie.teams[side.other()]) {
                (Some((winner, _)), _) if winner == side => Ending::GoesThrough,
                (Some(_), _) => Ending::Out,
                (None, _) if tie.absent.is_some() => Ending::Out,
                (None, None) => Ending::Reaches,
                (None, Some(other)) if tie.goals.is_some() => Ending::Level(vec![name(other)]),
                (None, Some(other)) => Ending::Meets(name(other)),
            });
        }
        let is_seated = |staging: &Staging| matches!(staging, Staging::Other(cast) if cast.contains(&Some(team)));
        let Some((group, table, line)) = outcome
            .tables
            .iter()
            .enumerate()
            .find_map(|(group, table)| Some((group, table, table.line(team)?)))
        else {
            return replay.stagings[stage].iter().any(is_seated).then_some(Ending::Reaches);
        };
        let is_for_title = plan.tournament.shape.stages[stage].groups()[group].title.is_some();
        let is_a_guess = is_for_title && self.results.settings.rules.are_assumed;
        let is_with_it = |other: &&Line| {
            other.team != team
                && (other.position == line.position
                    || is_a_guess && other.points() == line.points())
        };
        let level: Vec<Name> =
            table.lines.iter().filter(is_with_it).map(|other| name(other.team)).collect();
        let is_out = match is_for_title {
            true => line.position > 1 && !(is_a_guess && line.points() == table.lines[0].points()),
            false => {
                line.advances == Some(false)
                    || table
                        .places_of(line)
                        .all(|rank| plan.tournament.shape.leads_off_the_road(stage, group, rank))
            }
        };
        Some(match () {
            () if table.remaining > 0 => Ending::Reaches,
            () if is_out => Ending::Out,
            () if level.is_empty() => Ending::GoesThrough,
            () => Ending::Level(level),
        })
    }
}
