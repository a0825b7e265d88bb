//! Adding up matches into one ordered table.

use foldhash::HashMap;

use super::Row;
use super::fair_play::{Offence, offences};
use super::tiebreak::{Meeting, TieBreak};
use crate::model::{Date, Deduction, Event, Match, MatchKind, Name, Side, Sides, Status};
use crate::rules::{Assume, Change, Gaps, Rules, Span, Tiebreaker};

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub rules: &'a Rules,
    pub assume: Assume,
    /// Count only what was played by the end of this day.
    pub as_of: Option<Date>,
    pub lots: &'a [Vec<Name>],
}

impl Settings<'_> {
    pub(super) fn includes(&self, game: &Match) -> bool {
        self.as_of.is_none_or(|last| game.date.is_some_and(|date| date <= last))
    }
}

/// Where some bonus points came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Award {
    pub team: Name,
    pub opponent: Name,
    pub rule: Name,
    pub points: i64,
    pub event: Option<Event>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub stage: Option<Name>,
    pub group: Option<Name>,
    pub rows: Vec<Row>,
    /// Every match of a tournament whose stages are not known, and so not a real table.
    pub overall_record: bool,
    pub crowns_champion: bool,
    /// Set where this ranks the teams in that place of each group.
    pub ranks_place: Option<u16>,
    /// Matches that are still to be played or finished.
    pub remaining: usize,
    pub gaps: Gaps,
    /// A tie came down to fair play, so the order is right only if the matches had their cards.
    pub used_cards: bool,
    pub(super) awards: Vec<Award>,
    pub(super) deductions: Vec<Deduction>,
}

impl Table {
    pub fn label(&self) -> String {
        match self.ranks_place {
            _ if self.overall_record => "overall record".into(),
            Some(3) => "third-placed teams".into(),
            Some(place) => format!("teams in place {place}"),
            None => crate::model::stage::label(self.stage.as_ref(), self.group.as_ref()),
        }
    }

    pub fn row(&self, team: &Name) -> Option<&Row> {
        self.rows.iter().find(|row| row.team == *team)
    }

    /// The team in first place, if it is alone there.
    pub fn leader(&self) -> Option<&Name> {
        self.rows.first().filter(|row| !row.level).map(|row| &row.team)
    }
}

/// One table of all the matches, whatever their stages.
pub fn single_table(matches: &[Match], settings: Settings) -> Table {
    build(&matches.iter().collect::<Vec<_>>(), &[], settings)
}

pub(super) fn build(matches: &[&Match], deductions: &[&Deduction], settings: Settings) -> Table {
    let mut table = Table::default();
    let mut places: HashMap<&Name, usize> = HashMap::default();
    let (mut meetings, mut playoffs) = (Vec::new(), Vec::new());
    for &game in matches {
        let teams = Sides::each(|side| {
            *places.entry(&game.teams[side]).or_insert_with(|| {
                table.rows.push(Row::new(game.teams[side].clone()));
                table.rows.len() - 1
            })
        });
        let to_come = matches!(game.status, Status::Scheduled | Status::InPlay | Status::Postponed);
        let is_playoff = game.phase.kind == MatchKind::PlayOff;
        table.remaining += usize::from(!is_playoff && (to_come || !settings.includes(game)));
        if !settings.includes(game) {
            continue;
        }
        let span = if is_playoff { Span::Decider } else { Span::Table };
        let Some(scored) = settings.rules.score(game, span, settings.assume, &mut table.gaps)
        else {
            continue;
        };
        if is_playoff {
            let winner = scored.goals.leader().or(game.shootout.map(|shootout| shootout.winner));
            playoffs.extend(winner.map(|side| (teams[side], teams[side.other()])));
            continue;
        }
        for side in Side::BOTH {
            let row = &mut table.rows[teams[side]];
            row.add(side, scored.goals, scored.points[side], scored.bonus_points[side]);
            row.in_play |= game.status == Status::InPlay;
            row.ties.fair_play += offences(game, side).iter().map(Offence::fair_play).sum::<i64>();
            if !game.records.cards && game.status != Status::Awarded {
                row.ties.matches_without_cards.push(game.teams.clone());
            }
        }
        table.awards.extend(scored.firings.iter().filter_map(|firing| match firing.change {
            Change::Bonus(bonus) if bonus.points != 0 => Some(Award {
                team: game.teams[firing.side].clone(),
                opponent: game.teams[firing.side.other()].clone(),
                rule: firing.rule.clone(),
                points: bonus.points,
                event: firing.event.map(|index| game.events[index].clone()),
            }),
            _ => None,
        }));
        meetings.push(Meeting { teams, goals: scored.goals, points: scored.points });
    }

    for &deduction in deductions {
        let in_force = settings.as_of.zip(deduction.date).is_none_or(|(last, date)| date <= last);
        if let Some(&place) = places.get(&deduction.team).filter(|_| in_force) {
            table.rows[place].deducted += i64::from(deduction.points);
            table.rows[place].points -= i64::from(deduction.points);
            table.deductions.push(deduction.clone());
        }
    }

    // Lots are drawn when a group ends, so they settle nothing on an earlier day.
    let cut_short = settings.as_of.is_some() && table.remaining > 0;
    let lots = if cut_short { &[] } else { settings.lots };
    let criteria: &[Tiebreaker] = &settings.rules.tiebreakers;
    TieBreak { criteria, meetings: &meetings, playoffs: &playoffs, lots }.order(&mut table);
    table
}
