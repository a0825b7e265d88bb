//! Giving each unplayed slot its team.

use foldhash::{HashMap, HashSet};

use crate::model::shape::{Fixture, Slot, Stage};
use crate::model::{Match, MatchId, Name, Side, Sides, Tournament};
use crate::notice::Oddity;
use crate::rules::Rules;
use crate::standings::{Plan, Settings, Standing};

/// Sets the team of every side that has a placeholder, in the matches and ties yet to begin.
pub fn fill(tournament: &mut Tournament, rules: &Rules) -> Vec<Oddity> {
    let plan = Plan::new(tournament);
    let standing = Standing::of(&plan, Settings::under(rules));
    let mut filler = Filler {
        displaced: Displaced::default(),
        standing: &standing,
        teams: HashMap::default(),
        oddities: Vec::new(),
    };
    for stage in &tournament.shape.stages {
        filler.displaced = displaced(&standing, stage.consolation);
        let mut taken = HashSet::default();
        for tie in stage.ties().iter().filter(|tie| !tie.is_called_off()) {
            filler.reserve(&tie.fixtures, &mut taken);
        }
        for tie in stage.ties() {
            filler.fill(&tie.fixtures, &mut taken);
        }
        for fixture in stage.groups().iter().flat_map(|group| &group.fixtures) {
            let alone = std::slice::from_ref(fixture);
            let mut taken = HashSet::default();
            filler.reserve(alone, &mut taken);
            filler.fill(alone, &mut taken);
        }
        if !stage.consolation {
            filler.note_unqualified(stage);
        }
    }
    let Filler { mut teams, oddities, .. } = filler;
    for game in &mut tournament.matches {
        if let Some(filled) = teams.remove(&game.id) {
            game.set_aside.take_if(|_| game.teams != filled);
            game.teams = filled;
        }
    }
    oddities
}

/// For each team that has played in a slot, by the stage that feeds it: the other team that the slot
/// is now due to.
type Displaced<'a> = HashMap<(Option<usize>, &'a Name), &'a Name>;

/// Either on the road to the title, or off it.
fn displaced<'a>(
    Standing { plan, resolution, .. }: &Standing<'a>,
    is_consolation: bool,
) -> Displaced<'a> {
    let mut all = Displaced::default();
    let stages =
        plan.tournament.shape.stages.iter().filter(|stage| stage.consolation == is_consolation);
    for fixture in stages.flat_map(Stage::fixtures) {
        let Some(game) = plan.game(fixture.game).filter(|game| game.has_begun()) else { continue };
        for side in Side::BOTH.into_iter().filter(|&side| game.placeholders[side].is_some()) {
            let (slot, played_by) = (&fixture.slots[side], &game.teams[side]);
            let due = resolution.due(plan, slot).map(|team| plan.name(team));
            all.extend(
                due.filter(|due| *due != played_by).map(|due| ((slot.source(), played_by), due)),
            );
        }
    }
    all
}

struct Filler<'a> {
    standing: &'a Standing<'a>,
    displaced: Displaced<'a>,
    teams: HashMap<MatchId, Sides<Name>>,
    oddities: Vec<Oddity>,
}

impl<'a> Filler<'a> {
    fn games(&self, fixtures: &[Fixture]) -> Vec<(&'a Match, Sides<Slot>)> {
        let plan = self.standing.plan;
        fixtures
            .iter()
            .filter_map(|fixture| Some((plan.game(fixture.game)?, fixture.slots.clone())))
            .collect()
    }

    fn due(&self, slot: &Slot) -> Option<&'a Name> {
        let plan = self.standing.plan;
        self.standing.resolution.due(plan, slot).map(|team| plan.name(team))
    }

    /// A team that has played in another's slot leaves its own to that other.
    fn in_place_of(&self, mut team: &'a Name, slot: &Slot) -> &'a Name {
        for _ in 0..self.displaced.len() {
            team = self.displaced.get(&(slot.source(), team)).copied().unwrap_or(team);
        }
        team
    }

    /// Notes the teams that no slot may be given, since they already play in this round.
    fn reserve(&self, fixtures: &[Fixture], taken: &mut HashSet<&'a Name>) {
        for (game, _) in self.games(fixtures) {
            let fixed = Side::BOTH
                .into_iter()
                .filter(|&side| game.has_begun() || game.placeholders[side].is_none());
            taken.extend(fixed.filter_map(|side| game.team(side)));
        }
    }

    /// Fills matches that have the same two sides. Once one has begun, the rest follow it.
    fn fill(&mut self, fixtures: &[Fixture], taken: &mut HashSet<&'a Name>) {
        let mut games = self.games(fixtures);
        // A leg that names its teams does not keep them from the slots of the other leg.
        let named = games.iter().filter(|(game, _)| !game.has_placeholder());
        let own: HashSet<&Name> = named.flat_map(|(game, _)| game.known_teams()).collect();
        games.retain(|(game, _)| game.has_placeholder());
        games.sort_by_key(|(game, _)| !game.has_begun());
        let mut holders = HashMap::<String, Option<&Name>>::default();
        for (game, slots) in games {
            let mut teams = game.teams.clone();
            for side in Side::BOTH {
                let Some(text) = &game.placeholders[side] else { continue };
                let due = self.due(&slots[side]);
                if game.has_begun() {
                    holders.insert(text.key(), game.team(side));
                    self.oddities.extend(due.filter(|due| **due != game.teams[side]).map(|due| {
                        Oddity::SlotContradicted {
                            game: game.id,
                            played_by: game.teams[side].clone(),
                            due: due.clone(),
                        }
                    }));
                } else {
                    let holder = holders.entry(text.key()).or_insert_with(|| {
                        let heir = due.map(|team| self.in_place_of(team, &slots[side]));
                        heir.filter(|team| own.contains(team) || taken.insert(team))
                    });
                    teams[side] = holder.cloned().unwrap_or_default();
                    self.note_level_teams(&slots[side], due);
                }
            }
            self.teams.insert(game.id, teams);
        }
    }

    fn note_level_teams(&mut self, slot: &Slot, due: Option<&Name>) {
        let Standing { plan, resolution, .. } = self.standing;
        if due.is_some() || plan.tournament.info.imported {
            return;
        }
        let teams: Vec<Name> =
            resolution.level_for(slot).into_iter().map(|team| plan.name(team).clone()).collect();
        let oddity = (!teams.is_empty()).then_some(Oddity::AwaitsLots { teams });
        self.oddities.extend(oddity.filter(|oddity| !self.oddities.contains(oddity)));
    }

    fn note_unqualified(&mut self, stage: &Stage) {
        let (plan, resolution) = (self.standing.plan, &self.standing.resolution);
        for fixture in stage.fixtures() {
            for side in Side::BOTH {
                let Slot::Place { stage, group, rank } = fixture.slots[side] else { continue };
                let line = resolution.stages[stage].tables[group].lines.get(usize::from(rank) - 1);
                let is_named =
                    plan.game(fixture.game).is_some_and(|game| game.placeholders[side].is_none());
                if let Some(line) = line.filter(|line| {
                    is_named
                        && line.advances == Some(false)
                        && plan.tournament.withdrawal_of(plan.name(line.team)).is_none()
                }) {
                    let oddity = Oddity::PlaysOnUnqualified { team: plan.name(line.team).clone() };
                    if !self.oddities.contains(&oddity) {
                        self.oddities.push(oddity);
                    }
                }
            }
        }
    }
}
