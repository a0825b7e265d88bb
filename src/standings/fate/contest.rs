//! One table as it stands, with what is left to play in it.

use std::ops::Range;

use super::{Chance, Outlook, Prospect, Stakes};
use crate::model::shape::Groups;
use crate::model::{Ground, Sides};
use crate::rules::{ENDLESS, Tiebreaker};
use crate::sorting::Sorting;
use crate::standings::plan::{Plan, TablePlan, Team};
use crate::standings::ranking::Ranking;
use crate::standings::resolve::{StageOutcome, carry_into};
use crate::standings::results::{Settings, State};

pub struct Contest<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) settings: Settings<'a>,
    pub(super) stakes: Stakes,
    /// The last place that the stage itself is played for, whatever the stakes that are asked about.
    pub(super) last_place_won: usize,
    /// Only the finished matches, with its lines in step with the table's rows.
    pub(super) start: Ranking,
    /// The rows that meet in each match that is still to be played or finished.
    pub(super) fixtures: Vec<Sides<usize>>,
    /// The kinds of ground that those matches are on.
    pub(super) grounds: Vec<Option<Ground>>,
    /// The rows that a play-off is still to split.
    in_play_off: Vec<usize>,
    is_incomplete: bool,
    /// Whether to work out each team's fate for every margin of its last match.
    pub(super) wants_margins: bool,
}

impl<'a> Contest<'a> {
    /// `teams` are in step with the table's rows, and `earlier` are the stages before its own.
    pub fn new(
        plan: &'a Plan<'a>,
        (stage, group, table): (&Groups, usize, &TablePlan),
        teams: &[Team],
        earlier: &[StageOutcome],
        (states, settings): (&[State], Settings<'a>),
    ) -> Self {
        let mut start = Ranking::of_teams(table, teams);
        carry_into(&mut start, stage.carry, earlier);
        let mut is_incomplete = start.remaining > 0;
        let (mut fixtures, mut grounds, mut in_play_off) = (Vec::new(), Vec::new(), Vec::new());
        let mut finished = TablePlan { games: Vec::new(), ..table.clone() };
        for entry in &table.games {
            match (states[entry.game].is_pending(), entry.rows) {
                (false, _) => finished.games.push(*entry),
                (true, None) => is_incomplete = true,
                (true, Some(rows)) if start.is_struck(rows) => {}
                (true, Some(rows)) if entry.is_play_off => in_play_off.extend(rows.both()),
                (true, Some(rows)) => {
                    fixtures.push(rows);
                    let ground = plan.tournament.matches[entry.game].listing.ground;
                    if !grounds.contains(&ground) {
                        grounds.push(ground);
                    }
                }
            }
        }
        start.add_up(&finished, states, settings);
        let stakes = Stakes::of(stage, group);
        let has_ended =
            fixtures.is_empty() && (stakes.is_title || plan.has_begun_after(earlier.len()));
        in_play_off.retain(|_| settings.rules.tiebreakers.contains(&Tiebreaker::PlayOff));
        let is_incomplete = is_incomplete
            || table.may_grow && !has_ended
            || settings.rules.ranks_per_match()
                && !fixtures.is_empty()
                && !ends_on_equal_matches(&start, &fixtures);
        Self {
            plan,
            settings,
            stakes,
            last_place_won: stakes.direct,
            start,
            fixtures,
            grounds,
            in_play_off,
            is_incomplete,
            wants_margins: false,
        }
    }

    pub(super) fn with_margins(self, wants_margins: bool) -> Self {
        Self { wants_margins, ..self }
    }

    /// The same table, as if it were played for its top `places` alone.
    pub(super) fn for_the_top(self, places: usize) -> Self {
        let is_title = self.stakes.is_title && places == 1;
        Self { stakes: Stakes { direct: places, has_next: false, is_title }, ..self }
    }

    pub fn outlook(&self) -> Outlook {
        let spans = self.spans();
        let prospects = (0..spans.len()).map(|row| self.by_points(row, &spans)).collect();
        let mut outlook = Outlook {
            stakes: self.stakes,
            prospects,
            last_day: None,
            is_incomplete: self.is_incomplete,
            in_play_off: self.in_play_off.iter().map(|&row| self.start.lines[row].team).collect(),
        };
        match (self.is_incomplete, self.fixtures.is_empty()) {
            (true, _) => {}
            (false, true) => self.as_it_ended(&mut outlook),
            (false, false) => self.go_through_results(&mut outlook),
        }
        outlook
    }

    /// Whether a tie on points is beyond the tie-breakers to settle: nobody chose them, and a title
    /// hangs on it.
    pub(super) fn is_a_guess(&self) -> bool {
        self.settings.rules.are_assumed && self.stakes.is_title
    }

    pub(super) fn is_ranked(&self, row: usize) -> bool {
        !self.start.lines[row].is_out()
    }

    fn matches_left(&self, row: usize) -> usize {
        self.fixtures.iter().filter(|rows| rows.side_of(&row).is_some()).count()
    }

    /// The least and the most points that each row can end on, with each match taken by itself.
    fn spans(&self) -> Vec<(i64, i64)> {
        let (least, most) = self.settings.rules.points_span();
        let mut spans: Vec<_> =
            self.start.lines.iter().map(|line| (line.points(), line.points())).collect();
        for &row in self.fixtures.iter().flat_map(Sides::both) {
            spans[row] = (spans[row].0 + least, spans[row].1 + most);
        }
        spans
    }

    fn by_points(&self, row: usize, spans: &[(i64, i64)]) -> Prospect {
        let (line, (low, high)) = (&self.start.lines[row], spans[row]);
        let is_rival = |other: &usize| *other != row && self.is_ranked(*other);
        let rivals = || (0..spans.len()).filter(is_rival).map(|other| spans[other]);
        let places = match () {
            () if line.is_out() => spans.len()..spans.len() + 1,
            () if self.is_incomplete => 1..spans.len().max(self.stakes.direct + 2) + 1,
            () => {
                rivals().filter(|other| other.0 > high).count() + 1
                    ..rivals().filter(|other| other.1 >= low).count() + 2
            }
        };
        let mut ceilings: Vec<i64> = rivals().map(|other| other.1).collect();
        ceilings.order_by(|a, b| b.cmp(a));
        let to_beat = self.stakes.direct.checked_sub(1).and_then(|last| ceilings.get(last));
        Prospect {
            team: line.team,
            chance: self.chance(row, &places, (low, high)),
            places,
            matches_left: self.matches_left(row),
            points_needed: to_beat
                .filter(|&&points| points < high && high < ENDLESS / 2 && !self.is_incomplete)
                .map(|points| points + 1 - line.points()),
        }
    }

    /// A team that has withdrawn goes no further, wherever it stands.
    pub(super) fn chance(&self, row: usize, places: &Range<usize>, points: (i64, i64)) -> Chance {
        match self.start.lines[row].leaving {
            Some(_) => Chance { below: true, ..Chance::default() },
            None => self.stakes.chance(places, points),
        }
    }

    /// The places by points already stand where the tie-breakers cannot be trusted.
    fn as_it_ended(&self, outlook: &mut Outlook) {
        let mut ranking = self.start.clone();
        ranking.put_in_order(self.plan, self.settings, Some(self.last_place_won));
        for (row, prospect) in outlook.prospects.iter_mut().enumerate() {
            let is_open =
                self.is_a_guess() && prospect.places.start == 1 || self.in_play_off.contains(&row);
            if let Some(line) = ranking.line(prospect.team).filter(|_| !is_open) {
                prospect.places = ranking.places_of(line);
                prospect.chance =
                    self.chance(row, &prospect.places, (line.points(), line.points()));
            }
        }
    }
}

/// Whether all will have played as often, so that points rank them as points per match do.
fn ends_on_equal_matches(start: &Ranking, fixtures: &[Sides<usize>]) -> bool {
    let mut matches: Vec<i64> = start.lines.iter().map(|line| line.tally.played).collect();
    fixtures.iter().flat_map(Sides::both).for_each(|&row| matches[row] += 1);
    matches.windows(2).all(|pair| pair[0] == pair[1])
}
