//! Sorting matches into stages, and telling tables from knockout rounds.

use foldhash::{HashMap, HashSet};

use super::across::{self, Memberships};
use super::order::{self, Bucket};
use super::{Provenance, ties};
use crate::model::shape::{Choices, Fixture, Group, Groups, Role, Stage, StageFormat, StageKind};
use crate::model::stage::{Label, same_name};
use crate::model::{Match, MatchId, MatchKind, Name, Shape, Side, StageNameHints, Tournament};
use crate::sorting::Sorting;

/// Adds a stage, with nothing yet connected, for the matches that are in no declared one.
pub fn add_stages(
    Tournament { info, shape, matches, .. }: &mut Tournament,
    provenance: Provenance,
) {
    let (declared, previous) = (shape.stage_of_each_match(), provenance.previous);
    let is_left = |game: &&Match| !game.phase.is_unplaced() && !declared.contains_key(&game.id);
    let mut buckets = by_name(matches.iter().filter(is_left).collect());
    if buckets.is_empty() {
        return;
    }
    across::adopt_unnamed(&mut buckets, provenance);
    order::by_play(&mut buckets);
    let mut last_seen = HashMap::<&Name, usize>::default();
    for (index, bucket) in
        buckets.iter().enumerate().filter(|(_, bucket)| !bucket.hints.is_consolation())
    {
        last_seen.extend(
            bucket.games.iter().flat_map(|game| game.known_teams()).map(|team| (team, index)),
        );
    }

    let mut sorter = Sorter {
        previous,
        meetings: info.regulations().and_then(|era| era.meetings),
        buckets: &buckets,
        groups: declared_groups(shape, matches),
        stages: std::mem::take(&mut shape.stages),
        winners: HashSet::default(),
    };
    for (index, bucket) in buckets.iter().enumerate() {
        sorter.add(bucket, &|team| last_seen.get(team).is_some_and(|&last| last > index));
    }
    shape.stages = sorter.stages;
    order::as_placed(shape, previous);
}

/// The stage and the group of each team's latest declared table.
fn declared_groups<'a>(shape: &Shape, matches: &'a [Match]) -> HashMap<&'a Name, (usize, usize)> {
    let mut places = HashMap::default();
    for (index, stage) in shape.stages.iter().enumerate() {
        for (number, group) in stage.groups().iter().enumerate() {
            places.extend(group.fixtures.iter().map(|fixture| (fixture.game, (index, number))));
        }
    }
    let mut groups = HashMap::<&Name, (usize, usize)>::default();
    for (game, &place) in matches.iter().filter_map(|game| Some((game, places.get(&game.id)?))) {
        for team in game.known_teams() {
            groups.entry(team).and_modify(|latest| *latest = place.max(*latest)).or_insert(place);
        }
    }
    groups
}

fn by_name(mut games: Vec<&Match>) -> Vec<Bucket<'_>> {
    games.order_by_key(|game| game.id);
    let named = gather(games, |game| game.phase.stage.as_ref());
    named
        .into_iter()
        .map(|(name, games)| Bucket { hints: StageNameHints::of(name.as_ref()), name, games })
        .collect()
}

/// Matches that share a name in any spelling, under the first spelling, in order of first use.
fn gather<'a>(
    games: Vec<&'a Match>,
    name_of: impl Fn(&'a Match) -> Option<&'a Name>,
) -> Vec<(Option<Name>, Vec<&'a Match>)> {
    let mut gathered: Vec<(Option<Name>, Vec<&Match>)> = Vec::new();
    let mut by_spelling = HashMap::<Option<&Name>, usize>::default();
    let mut by_key = HashMap::<Option<String>, usize>::default();
    for game in games {
        let name = name_of(game);
        let index = *by_spelling.entry(name).or_insert_with(|| {
            *by_key.entry(name.map(Name::key)).or_insert_with(|| {
                gathered.push((name.cloned(), Vec::new()));
                gathered.len() - 1
            })
        });
        gathered[index].1.push(game);
    }
    gathered
}

struct Sorter<'a> {
    previous: &'a Shape,
    /// How often every two teams meet, in a league that is known.
    meetings: Option<usize>,
    buckets: &'a [Bucket<'a>],
    stages: Vec<Stage>,
    /// The stage and the group of each team's latest table.
    groups: HashMap<&'a Name, (usize, usize)>,
    /// Those who won in the latest knockout round.
    winners: HashSet<&'a Name>,
}

impl<'a> Sorter<'a> {
    fn add(&mut self, bucket: &Bucket<'a>, plays_on: &dyn Fn(&Name) -> bool) {
        let chosen_kind = self.blank(bucket, 0).choices().kind;
        let mut games = bucket.games.clone();
        if bucket.hints.is_tie_breaker() && chosen_kind.is_none() && !is_round_robin(&games) {
            games.retain(|game| !self.add_group_play_off(game));
        }
        let unstated = chosen_kind.unwrap_or_else(|| self.guess_kind(bucket, &games, plays_on));
        let kind_of = |game: &Match| match (chosen_kind, stated_kind(game)) {
            (Some(kind), _) | (None, Some(kind)) => kind,
            (None, None) if game.phase.group.is_some() => StageKind::Table,
            (None, None) => unstated,
        };
        let (in_tables, in_ties): (Vec<_>, Vec<_>) =
            games.into_iter().partition(|game| kind_of(game) == StageKind::Table);

        let mut parts = 0..;
        if !in_tables.is_empty() {
            let stage = self.blank(bucket, parts.next().unwrap_or_default());
            self.add_tables(stage, in_tables);
        }
        let rounds = ties::into_rounds(in_ties);
        let has_several = rounds.len() > 1;
        for ((number, round), part) in (1..).zip(rounds).zip(parts) {
            let mut stage = self.blank(bucket, part);
            if has_several && stage.choices().name.is_none() {
                let name = bucket.name.as_deref().unwrap_or("knockout");
                stage.label.shown = Some(Name::known(format!("{name}, round {number}")));
            }
            if !bucket.hints.is_consolation() {
                self.winners = round.iter().filter_map(|tie| ties::winner_as_played(tie)).collect();
            }
            stage.format = StageFormat::Knockout(ties::with_legs(&round, stage.choices().legs));
            self.stages.push(stage);
        }
    }

    /// A stage with no matches, and with all that has been said of it.
    fn blank(&self, bucket: &Bucket, part: u16) -> Stage {
        let mut stage = Stage::named(bucket.name.clone(), part);
        let same = self.previous.position_of(bucket.name.as_ref(), part);
        let same = same.map(|index| &self.previous.stages[index]).filter(|old| old.is_guessed());
        if let Some(old) = same.or_else(|| self.renamed_to(bucket, part)) {
            (stage.id, stage.chosen, stage.stated) =
                (old.id, old.chosen.clone(), old.stated.clone());
            if same.is_none() {
                (stage.chosen.name, stage.stated.name) = (None, None);
            }
        }
        stage.label.shown = stage.choices().name.or(stage.label.shown);
        stage
    }

    /// The stage that has become this one, because all of its matches were given another name.
    fn renamed_to(&self, bucket: &Bucket, part: u16) -> Option<&'a Stage> {
        let has_groups = bucket.games.iter().any(|game| game.phase.group.is_some());
        self.previous.stages.iter().find(|old| {
            let has_its_name =
                |other: &Bucket| same_name(other.name.as_ref(), old.label.written.as_ref());
            let is_here =
                |fixture: &Fixture| bucket.games.iter().any(|game| game.id == fixture.game);
            old.is_guessed()
                && old.part == part
                && !self.buckets.iter().any(has_its_name)
                && old.groups().iter().any(|group| group.label.written.is_some()) == has_groups
                && old.fixtures().next().is_some()
                && old.fixtures().all(is_here)
        })
    }

    /// False unless both teams are in an earlier group of the name that the match gives.
    fn add_group_play_off(&mut self, game: &Match) -> bool {
        let homes = game.teams.both().map(|team| self.groups.get(team).copied());
        let [Some((stage, group)), other] = homes else { return false };
        let group_of_both = &mut self.stages[stage].groups_mut()[group];
        let is_named = game.phase.group.is_some()
            && same_name(group_of_both.label.written.as_ref(), game.phase.group.as_ref());
        let fits = other == homes[0] && is_named && stated_kind(game) != Some(StageKind::Knockout);
        if fits {
            group_of_both.fixtures.push(Fixture::new(game.id, Role::PlayOff));
        }
        fits
    }

    fn add_tables(&mut self, mut stage: Stage, games: Vec<&'a Match>) {
        let memberships = Memberships::of(&games);
        let (across, games): (Vec<_>, Vec<_>) =
            games.into_iter().partition(|game| memberships.is_across(game));
        let across = across.iter().map(|game| Fixture::new(game.id, Role::Table)).collect();
        let mut named = gather(games, |game| game.phase.group.as_ref());
        // Shorter names first, so that Group 10 follows Group 9.
        named.order_by_cached_key(|(name, _)| {
            let numbered = name.as_ref().filter(|name| name.starts_with("Group "));
            (numbered.map_or(0, |name| name.len()), name.as_ref().map(Name::key))
        });
        let choices = stage.choices();
        let mut groups = Vec::new();
        for (index, (name, games)) in named.into_iter().enumerate() {
            let teams = games.iter().flat_map(|game| game.known_teams());
            self.groups.extend(teams.map(|team| (team, (self.stages.len(), index))));
            let play_offs = self.meetings.map(|due| after_the_season(&games, due));
            groups.push(group(name, &games, &play_offs.unwrap_or_default(), &choices));
        }
        stage.format = StageFormat::Groups(Groups { groups, across, ..Groups::default() });
        self.stages.push(stage);
    }

    /// The kind of the matches for which none was stated.
    fn guess_kind(
        &self,
        bucket: &Bucket,
        games: &[&Match],
        plays_on: &dyn Fn(&Name) -> bool,
    ) -> StageKind {
        let open: Vec<&Match> =
            games.iter().copied().filter(|game| game.phase.kind.is_none()).collect();
        let stated: HashSet<StageKind> =
            games.iter().filter_map(|game| stated_kind(game)).collect();
        let is_knockout = if bucket.name.is_some() && stated.len() == 1 && are_pairings(games) {
            stated.contains(&StageKind::Knockout)
        } else if bucket.hints.is_knockout() {
            !is_round_robin(&open)
        } else if bucket.hints.is_table() {
            bucket.name.is_none() && open.iter().all(|game| game.listing.leg.is_some())
        } else {
            self.is_played_as_knockout(&bucket.hints, &open, plays_on)
        };
        if is_knockout { StageKind::Knockout } else { StageKind::Table }
    }

    /// For a stage whose name does not tell.
    fn is_played_as_knockout(
        &self,
        hints: &StageNameHints,
        games: &[&Match],
        plays_on: &dyn Fn(&Name) -> bool,
    ) -> bool {
        if games.iter().any(|game| game.listing.leg.is_some()) {
            return true;
        }
        if !are_pairings(games) {
            return false;
        }
        let pairs = ties::pair_up(games.to_vec());
        let winners: HashSet<&Name> =
            pairs.iter().filter_map(|tie| ties::winner_as_played(tie)).collect();
        let decided = pairs.iter().filter(|tie| ties::winner_as_played(tie).is_some());
        let mut losers =
            decided.flat_map(|tie| tie[0].known_teams()).filter(|team| !winners.contains(team));
        if losers.any(plays_on) {
            return false;
        }
        let needed_a_winner = |game: &&Match| {
            game.shootout.is_some()
                || game.went_to_extra_time()
                || game.decision.is_some()
                || game.has_placeholder()
        };
        let are_all_winners = games
            .iter()
            .flat_map(|game| game.known_teams())
            .all(|team| self.winners.contains(team));
        games.iter().any(needed_a_winner)
            || are_all_winners
            || hints.is_plate()
            || hints.is_numbered_round() && winners.iter().any(|team| plays_on(team))
            || hints.is_numbered_round() && !self.winners.is_empty()
    }
}

fn stated_kind(game: &Match) -> Option<StageKind> {
    game.phase.kind.map(|kind| match kind {
        MatchKind::Knockout => StageKind::Knockout,
        _ => StageKind::Table,
    })
}

/// The further meetings of two teams once all the `due` ones of a league are over, which are play-offs.
fn after_the_season(games: &[&Match], due: usize) -> Vec<MatchId> {
    let (teams, _) = teams_and_pairs(games);
    let mut live: Vec<&Match> =
        games.iter().copied().filter(|game| !game.status.is_called_off()).collect();
    let regular = teams * teams.saturating_sub(1) / 2 * due;
    if live.len() <= regular {
        return Vec::new();
    }
    live.order_by_key(|game| (game.date, game.id));
    let mut meetings = HashMap::<_, usize>::default();
    live[..regular]
        .iter()
        .for_each(|game| *meetings.entry(game.teams.unordered()).or_default() += 1);
    let is_whole = meetings.values().all(|&times| times == due);
    live[regular..].iter().filter(|_| is_whole).map(|game| game.id).collect()
}

fn group(name: Option<Name>, games: &[&Match], play_offs: &[MatchId], choices: &Choices) -> Group {
    let renamed = name.as_ref().and_then(|name| choices.group_names.get(&name.key()));
    let fixture = |game: &&Match| {
        let is_play_off =
            game.phase.kind == Some(MatchKind::PlayOff) || play_offs.contains(&game.id);
        Fixture::new(game.id, if is_play_off { Role::PlayOff } else { Role::Table })
    };
    Group {
        label: Label { shown: renamed.or(name.as_ref()).cloned(), written: name },
        fixtures: games.iter().map(fixture).collect(),
        ..Group::default()
    }
}

/// How many teams there are, and how many pairs of them meet.
fn teams_and_pairs(games: &[&Match]) -> (usize, usize) {
    let live = || games.iter().filter(|game| game.has_both_teams() && !game.status.is_called_off());
    let teams: HashSet<&Name> = live().flat_map(|game| game.teams.both()).collect();
    let pairs: HashSet<_> = live().map(|game| game.teams.unordered()).collect();
    (teams.len(), pairs.len())
}

/// Whether every team has just one opponent.
fn are_pairings(games: &[&Match]) -> bool {
    let (teams, pairs) = teams_and_pairs(games);
    teams == pairs * 2
}

/// Whether all meet all, or more teams meet over several matchdays than a knockout allows.
fn is_round_robin(games: &[&Match]) -> bool {
    let (teams, pairs) = teams_and_pairs(games);
    let has_matchdays = games.iter().any(|game| game.listing.round > Some(2));
    let has_too_many = pairs > teams || pairs == teams && teams > 4 && all_play_twice(games);
    teams > 2 && (pairs * 2 == teams * (teams - 1) || has_matchdays && has_too_many)
}

/// In a knockout of more than four, somebody goes out after one tie.
fn all_play_twice(games: &[&Match]) -> bool {
    let mut opponents = HashMap::<&Name, HashSet<&Name>>::default();
    for game in games.iter().filter(|game| game.has_both_teams()) {
        for side in Side::BOTH {
            opponents.entry(&game.teams[side]).or_default().insert(&game.teams[side.other()]);
        }
    }
    opponents.values().all(|met| met.len() > 1)
}
