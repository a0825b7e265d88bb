//! What each team of a table needs, in sentences and as a grid.

mod last_day;
mod margin;

use std::ops::Range;

use serde::Serialize;

use self::margin::Margin;
use super::cell::ToCell;
use super::page::Grid;
use crate::model::{Band, Name, Side, Sides};
use crate::rules::Rules;
use crate::standings::{Chance, Fate, LastDay, Outlook, Plan, Prospect, StageOutlook, Table, Team};
use crate::text::prose::{capitalised, count, ordinal};

/// One table's outlook, with what it takes to word it.
pub struct Needs<'a> {
    pub plan: &'a Plan<'a>,
    pub stage: &'a StageOutlook,
    pub group: usize,
    pub aim: Aim,
    pub rules: &'a Rules,
}

/// What to call ending above the line that is asked about, and ending below it.
pub struct Aim {
    through: String,
    out: String,
    /// The line is that of the qualifying places, which is what "open" means if nothing else is said.
    is_to_go_through: bool,
}

impl Aim {
    pub fn of(table: &Table) -> Self {
        let (through, out) =
            if table.crowns_champion { ("first", "not first") } else { ("through", "out") };
        Self { through: through.into(), out: out.into(), is_to_go_through: !table.crowns_champion }
    }

    /// `reach` has every place that the team may end in.
    pub fn of_band(band: &Band, table: &Table, reach: &Range<usize>) -> Self {
        let (teams, places) = (table.rows.len(), band.in_sentence());
        let is_first_danger = table.bands.iter().find(|band| band.is_relegation()) == Some(band);
        let (may_be_higher, may_be_lower) =
            (reach.start < band.first, band.last < teams.min(reach.end - 1));
        let (through, out) = match band.is_to_avoid(teams) {
            true => (
                if is_first_danger { "safe".into() } else { format!("clear of {places}") },
                format!("in {places}{}", if may_be_lower { " or lower" } else { "" }),
            ),
            false => (
                format!("in {places}{}", if may_be_higher { " or higher" } else { "" }),
                format!("{} {places}", if band.first == 1 { "not in" } else { "short of" }),
            ),
        };
        Self { through, out, is_to_go_through: false }
    }
}

/// How a team fares if the last matches end so.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    /// For each match, `home`, `draw` or `away`.
    pub results: Vec<&'static str>,
    pub fate: Fate,
    /// Where that is open and the team wins: the least margin that is enough.
    pub win_by: Option<usize>,
    /// Where it is open and the team loses: the heaviest defeat that it can afford.
    pub lose_by: Option<usize>,
}

impl Needs<'_> {
    pub fn outlook(&self) -> &Outlook {
        &self.stage.tables[self.group]
    }

    fn name(&self, team: Team) -> &Name {
        self.plan.name(team)
    }

    fn through(&self) -> &str {
        &self.aim.through
    }

    fn out(&self) -> &str {
        &self.aim.out
    }

    /// `The top 2 go through.`
    pub fn stakes(&self, best_next: u16) -> String {
        let direct = self.outlook().stakes.direct;
        let top =
            if direct == 1 { "The winner goes".into() } else { format!("The top {direct} go") };
        match best_next {
            _ if self.outlook().stakes.is_title => "First place is at stake.".into(),
            0 => format!("{top} through."),
            1 => {
                format!("{top} through, and the best of the teams in {} place.", self.next_place())
            }
            _ => format!(
                "{top} through, and the best {best_next} of the teams in {} place.",
                self.next_place()
            ),
        }
    }

    fn next_place(&self) -> String {
        ordinal(self.outlook().stakes.direct as u64 + 1)
    }

    pub fn sentence(&self, row: usize) -> String {
        let (outlook, prospect) = (self.outlook(), &self.outlook().prospects[row]);
        let is_over = outlook.prospects.iter().all(|one| one.matches_left == 0);
        let regardless = if is_over { "" } else { ", whatever happens" };
        match (self.fate(prospect.team, prospect.chance), &outlook.last_day) {
            (Fate::Through, _) => format!("{}{regardless}", self.through()),
            (Fate::Out, _) => format!("{}{regardless}", self.out()),
            (Fate::Open, _) if outlook.is_incomplete => {
                "too early to say: not all of its matches are on record".into()
            }
            (Fate::Open, _) if prospect.chance.is_settled() && is_over => {
                self.awaits_other_groups()
            }
            (Fate::Open, _) if is_over && outlook.in_play_off.contains(&prospect.team) => {
                "level on points, and a play-off decides".into()
            }
            (Fate::Open, _) if is_over => {
                "level on points, and nothing on record settles it".into()
            }
            (Fate::Open, Some(last_day)) => self.by_results(last_day, row),
            (Fate::Open, None) => self.by_points(prospect),
        }
    }

    fn fate(&self, team: Team, chance: Chance) -> Fate {
        self.stage.judge(self.group, team, chance)
    }

    fn awaits_other_groups(&self) -> String {
        format!("{} and waiting on the other groups", self.next_place())
    }

    fn by_points(&self, prospect: &Prospect) -> String {
        let left = count(prospect.matches_left, "match");
        match prospect.points_needed {
            _ if prospect.matches_left == 0 => {
                "it has played all its matches, and waits on the others".into()
            }
            Some(points) => {
                let in_points = || format!("{} from {left}", count(points, "more point"));
                let enough =
                    self.results_worth(points, prospect).map_or_else(in_points, String::from);
                format!("{} for certain with {enough}", self.through())
            }
            None if self.aim.is_to_go_through => format!("open, with {left} left"),
            None => format!("may or may not end {}, with {left} left", self.through()),
        }
    }

    /// The results of a team's one last match that bring so many points, if a result alone tells.
    fn results_worth(&self, points: i64, prospect: &Prospect) -> Option<&'static str> {
        use crate::rules::Outcome::{Draw, Loss, ShootoutLoss, ShootoutWin, Win};
        let is_enough = |result| self.rules.points(result) >= points;
        if prospect.matches_left != 1
            || !self.rules.extras.is_empty()
            || is_enough(Loss)
            || !is_enough(Win)
        {
            return None;
        }
        Some(if [Draw, ShootoutWin, ShootoutLoss].into_iter().all(is_enough) {
            "a win or a draw"
        } else {
            "a win"
        })
    }

    /// What a team's own margin makes of these winners, if it makes a difference.
    fn margin(&self, last_day: &LastDay, winners: &[Option<Side>], row: usize) -> Option<Margin> {
        let team = self.outlook().prospects[row].team;
        let (own, side) = last_day.match_of(team)?;
        let chances = last_day.case(winners, row).by_margin.iter();
        let fates =
            chances.map(|&chance| (chance != Chance::default()).then(|| self.fate(team, chance)));
        Margin::of(winners[own]? == side, &fates.collect::<Vec<_>>())
    }

    /// The least margin of a win that is enough for a team in doubt, whatever else happens.
    pub fn win_by(&self, row: usize) -> Option<usize> {
        let (last_day, prospect) =
            (self.outlook().last_day.as_ref()?, &self.outlook().prospects[row]);
        let (own, side) = last_day.match_of(prospect.team).filter(|_| self.is_in_doubt(row))?;
        let least = |winners: Vec<Option<Side>>| match self
            .fate(prospect.team, last_day.case(&winners, row).chance)
        {
            Fate::Through => Some(1),
            _ => self.margin(last_day, &winners, row)?.safe,
        };
        let wins = last_day.all_winners().filter(|winners| winners[own] == Some(side));
        wins.map(least).try_fold(1, |most, least| Some(least?.max(most)))
    }

    fn is_in_doubt(&self, row: usize) -> bool {
        let prospect = &self.outlook().prospects[row];
        self.fate(prospect.team, prospect.chance) == Fate::Open
    }

    /// The last day, if it is small enough to set out in full.
    fn short_last_day(&self) -> Option<&LastDay> {
        self.outlook().last_day.as_ref().filter(|last_day| matches!(last_day.matches.len(), 1 | 2))
    }

    pub fn last_matches(&self) -> Vec<Sides<Name>> {
        let matches = self.short_last_day().into_iter().flat_map(|last_day| &last_day.matches);
        matches.map(|teams| teams.map(|team| self.name(team).clone())).collect()
    }

    pub fn outcomes(&self, row: usize) -> Vec<Outcome> {
        let (Some(last_day), team) = (self.short_last_day(), self.outlook().prospects[row].team)
        else {
            return Vec::new();
        };
        let outcome = |winners: Vec<Option<Side>>| {
            let margin = self.margin(last_day, &winners, row);
            let safe = |is_win| {
                margin.filter(|margin| margin.is_win == is_win).and_then(|margin| margin.safe)
            };
            Outcome {
                fate: self.fate(team, last_day.case(&winners, row).chance),
                results: winners.iter().map(|winner| winner.map_or("draw", Side::as_str)).collect(),
                win_by: safe(true),
                lose_by: safe(false),
            }
        };
        last_day.all_winners().map(outcome).collect()
    }

    /// Which of the teams in doubt go through for each outcome of the last matches. `order` is the rows, best first.
    pub fn grid(&self, order: &[usize]) -> Option<Grid> {
        let (last_day, matches) = (self.short_last_day()?, self.last_matches());
        let order: Vec<usize> =
            order.iter().copied().filter(|&row| self.is_in_doubt(row)).collect();
        order.first()?;
        let label = |teams: &Sides<Name>, winner: Option<Side>| match winner {
            Some(side) => format!("{} win", teams[side]),
            None => "Draw".into(),
        };
        let cell = |winners: &[Option<Side>]| {
            let with = |fate: Fate| -> Vec<&str> {
                let has_it = |&&row: &&usize| {
                    self.fate(
                        self.outlook().prospects[row].team,
                        last_day.case(winners, row).chance,
                    ) == fate
                };
                order
                    .iter()
                    .filter(has_it)
                    .map(|&row| self.name(self.outlook().prospects[row].team).as_str())
                    .collect()
            };
            let open = with(Fate::Open).into_iter().map(|team| format!("{team}?"));
            let all: Vec<String> =
                with(Fate::Through).into_iter().map(String::from).chain(open).collect();
            if all.is_empty() { "none".into() } else { all.join(", ") }
        };
        let line = |first: Option<Side>| {
            let cells: Vec<String> = match matches.get(1) {
                Some(_) => LastDay::WINNERS.map(|second| cell(&[first, second])).into(),
                None => vec![cell(&[first])],
            };
            [vec![label(&matches[0], first)], cells].concat().iter().map(ToCell::to_cell).collect()
        };
        let mut headings = vec![String::new()];
        match matches.get(1) {
            Some(teams) => {
                headings.extend(LastDay::WINNERS.map(|winner| format!("<{}", label(teams, winner))))
            }
            None => headings.push(capitalised(self.through())),
        }
        Some(Grid::new(&headings, LastDay::WINNERS.map(line)))
    }
}
