//! Which tables and ties decide a title.

use foldhash::{HashMap, HashSet};

use super::carry::Seasons;
use super::entries::{Arrival, Entries, Finish};
use super::paths::is_league;
use crate::model::shape::{Role, Stage, Stake, TieRef, Title};
use crate::model::{Carry, Match, MatchId, StageNameHints, Tournament};

pub fn infer_titles(tournament: &mut Tournament, entries: &Entries, seasons: &Seasons) {
    if tournament.info.facts().is_title_revoked {
        return;
    }
    let by_id = tournament.matches.iter().map(|game| (game.id, game)).collect();
    let judge = Judge { tournament, by_id, entries, seasons };
    let deciders: Vec<(usize, usize)> = (0..tournament.shape.stages.len())
        .filter(|&index| tournament.shape.stages[index].is_guessed())
        .filter_map(|index| Some((index, judge.decider(index)?)))
        .collect();
    for (index, section) in deciders {
        tournament.shape.stages[index].set_decider(Some(section), Title::default());
    }
}

struct Judge<'a> {
    tournament: &'a Tournament,
    by_id: HashMap<MatchId, &'a Match>,
    entries: &'a Entries,
    seasons: &'a Seasons,
}

impl Judge<'_> {
    fn stage(&self, index: usize) -> &Stage {
        &self.tournament.shape.stages[index]
    }

    /// The group or the tie of a stage that decides a title, if one does.
    fn decider(&self, index: usize) -> Option<usize> {
        let stage = self.stage(index);
        let section = match stage.as_groups() {
            Some(_) => self.top_group(index)?,
            None => self.sole_tie(index)?,
        };
        let hints = StageNameHints::of(stage.label.written.as_ref());
        let decides = match stage.choices().title {
            Some(stake) => stake != Stake::None,
            None if self.tournament.shape.is_added(index)
                && !hints.is_final()
                && !hints.is_plate() =>
            {
                false
            }
            None if stage.as_groups().is_some() => self.table_decides(index),
            None => self.tie_decides(TieRef { stage: index, tie: section }),
        };
        decides.then_some(section)
    }

    /// The only group, or in a split league the one that the earlier leader went to.
    fn top_group(&self, index: usize) -> Option<usize> {
        let stage = self.stage(index).as_groups()?;
        if stage.groups.len() == 1 {
            return Some(0);
        }
        let leader = self.entries.by_stage[index].iter().find(|entry| {
            matches!(entry.origin, Arrival::Table(Finish { stage, rank: Some(1), .. }) if is_league(self.stage(stage)))
        });
        leader.map(|entry| entry.section)
    }

    /// A third-place match may share its round with the final.
    fn sole_tie(&self, index: usize) -> Option<usize> {
        let entries = &self.entries.by_stage[index];
        let all: HashSet<usize> = entries.iter().map(|entry| entry.section).collect();
        let contenders = entries.iter().filter(|entry| all.len() == 1 || !entry.origin.is_loser());
        let contested: HashSet<usize> = contenders.map(|entry| entry.section).collect();
        contested.iter().next().copied().filter(|_| contested.len() == 1)
    }

    fn main_stage_follows(&self, index: usize) -> bool {
        self.seasons.after(index).any(|later| !self.stage(later).consolation)
    }

    fn table_decides(&self, index: usize) -> bool {
        let stage = self.stage(index);
        if stage.consolation || self.leads_on(index) {
            return false;
        }
        let is_carried_on = stage.as_groups().is_some_and(|groups| groups.carry != Carry::None);
        if StageNameHints::of(stage.label.written.as_ref()).is_final_table() {
            return true;
        } else if !is_league(stage) && !is_carried_on {
            return false;
        }
        let play_offs_are_over = self.seasons.after(index).any(|later| {
            self.stage(later).as_knockout().is_some() && self.decider(later).is_some()
        });
        let stated_places = stage.choices().qualification.or(self
            .tournament
            .info
            .qualification
            .filter(|_| index == 0));
        let awaits_a_stage = stated_places.is_some_and(|places| places.lets_any_through());
        let is_whole =
            self.tournament.info.facts().is_cut_short || self.has_all_its_fixtures(index);
        play_offs_are_over || !awaits_a_stage && is_whole
    }

    /// Whether a main stage follows, other than a table of other teams played beside it.
    fn leads_on(&self, index: usize) -> bool {
        self.seasons.after(index).filter(|&later| !self.stage(later).consolation).any(|later| {
            let takes_from_it = self.entries.by_stage[later]
                .iter()
                .any(|entry| entry.origin.stage() == Some(index));
            takes_from_it || self.stage(later).as_knockout().is_some()
        })
    }

    /// Whether all meet all equally often, or three and four times as where a league splits.
    fn has_all_its_fixtures(&self, index: usize) -> bool {
        let Some(group) = self.top_group(index).map(|group| &self.stage(index).groups()[group])
        else {
            return false;
        };
        let fixtures = group.fixtures.iter().filter(|fixture| fixture.role == Role::Table);
        let games = fixtures.map(|fixture| self.by_id[&fixture.game]);
        // An abandoned match and its repeat are one meeting.
        let mut meetings = HashMap::<_, [usize; 2]>::default();
        for game in games {
            meetings.entry(game.teams.unordered()).or_default()
                [usize::from(game.status.is_called_off())] += 1;
        }
        let teams =
            meetings.keys().flat_map(|&(one, other)| [one, other]).collect::<HashSet<_>>().len();
        let most = meetings.values().map(|[live, _]| *live).max().unwrap_or(0);
        let least =
            meetings.values().map(|[live, called_off]| live + called_off).min().unwrap_or(0);
        // The first match typed into a cup is not a league.
        let is_a_league = teams > 2 || self.tournament.info.imported || index > 0;
        let due = self.tournament.info.regulations().and_then(|era| era.meetings);
        is_a_league
            && due.is_none_or(|due| least >= due || index > 0)
            && meetings.len() * 2 == teams * (teams - 1)
            && (least >= most || (least, most) == (3, 4))
    }

    fn tie_decides(&self, at: TieRef) -> bool {
        let stage = self.stage(at.stage);
        let hints = StageNameHints::of(stage.label.written.as_ref());
        if hints.is_placing()
            || hints.is_relegation()
            || hints.is_early()
            || self.winner_plays_on(at)
        {
            return false;
        }
        if let Some(size) = hints.round_size() {
            return size == 2;
        }
        let entries =
            self.entries.by_stage[at.stage].iter().filter(|entry| entry.section == at.tie);
        let origins: Vec<&Arrival> = entries.map(|entry| &entry.origin).collect();
        let is_between_losers = origins.iter().all(|origin| origin.is_loser());
        let is_opening_round =
            hints.is_numbered_round() && origins.iter().any(|origin| origin.stage().is_none());
        (hints.is_plate() || !is_between_losers)
            && !is_opening_round
            && (stage.consolation || !self.main_stage_follows(at.stage))
            && origins.iter().all(|origin| self.leaves_no_other_winner(origin))
    }

    fn winner_plays_on(&self, tie: TieRef) -> bool {
        let mut later =
            self.seasons.after(tie.stage).flat_map(|later| &self.entries.by_stage[later]);
        later.any(
            |entry| matches!(entry.origin, Arrival::Tie { at, won: Some(true) | None } if at == tie),
        )
    }

    /// Whether every other winner of the round that a side came from has a tie to go to.
    fn leaves_no_other_winner(&self, origin: &Arrival) -> bool {
        let Arrival::Tie { at, won: Some(true) | None } = origin else { return true };
        let mut ties = self.entries.by_stage[at.stage].iter().map(|entry| entry.section);
        ties.all(|tie| self.winner_plays_on(TieRef { stage: at.stage, tie }))
    }
}
