//! What would have happened in one tournament, as clauses that can follow a premise.

use std::cmp::Reverse;

use crate::model::nations::in_sentence;
use crate::model::stage::PhaseFilter;
use crate::model::{Date, Name, Side, Slug, Tournament};
use crate::sorting::Sorting;
use crate::standings::replay::{Amended, Judgement, ReplayedTie, Verdict};
use crate::standings::{
    BandChange, Comparison, Decider, Row, TableChange, TieResult, TitleResult, UnusedRule,
};
use crate::text::prose::{and_list, first_few, ordinal};

/// So many of a league's top places are worth a mention, even if they are in no band.
const PODIUM: usize = 3;
/// With a fact missing in more than one match in so many, "nothing changes" would mean little.
const MATCHES_PER_DOUBT: usize = 4;

/// The weightiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Another team goes on.
    Fate,
    /// Who goes on is left open.
    Doubt,
    /// The same teams go on, in another order.
    Order,
    Aside,
}

#[derive(Clone, Debug)]
pub struct Beat {
    pub clause: String,
    pub weight: Weight,
    pub stage: usize,
    pub teams: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Title {
    pub judgement: Judgement,
    /// `the title`, or one of several by its name.
    pub name: String,
    /// `the semi-finals`: the last stage that the champion is known to be in.
    pub stage: String,
    pub is_in_a_table: bool,
    /// How the champion would be held in its last stage, if the other teams there were the real ones.
    pub held_there: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Story {
    pub slug: Slug,
    /// `2010 World Cup`.
    pub title: Name,
    /// `the 2010 World Cup`.
    pub name: String,
    /// What the question is about: that name, or `the final of the 2010 World Cup`.
    pub subject: String,
    /// The most telling first.
    pub beats: Vec<Beat>,
    /// Clauses on what the question bears on and leaves as it was, each with its stage.
    pub constants: Vec<(usize, String)>,
    pub titles: Vec<Title>,
    /// The day of its last match.
    pub ended: Option<Date>,
    /// The question wanted a fact that is not on record.
    pub lacks_facts: bool,
    /// The groups in which it wanted none.
    pub complete_groups: Vec<String>,
    pub has_results: bool,
    pub is_partial: bool,
    /// Its groups and rounds are not known.
    pub is_shapeless: bool,
    /// So much is missing that the rules could hardly be applied.
    pub is_blind: bool,
    /// Its tables are under points and tie-breakers that nobody chose.
    pub is_assumed: bool,
    /// Why the rules had nothing to apply to, if they had not.
    pub idle: Vec<UnusedRule>,
    /// How many tables have some other order.
    pub reordered: usize,
}

pub fn teams(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    first_few(names.into_iter().map(|name| in_sentence(name.as_ref())), 6)
}

/// `the final`, `the round of 16`, `round 2`.
pub(super) fn the_stage(tournament: &Tournament, index: usize) -> String {
    let stage = &tournament.shape.stages[index];
    match stage.name() {
        Some(name) if name.ends_with(|c: char| c.is_ascii_digit()) && !name.contains(" of ") => {
            name.to_string()
        }
        Some(name) => format!("the {name}"),
        None if stage.as_groups().is_some() => "the league".into(),
        None => "the knockout".into(),
    }
}

impl Story {
    /// `tournament` has any results that are supposed, and the comparison is of the `part` alone.
    pub fn of(
        tournament: &Tournament,
        comparison: &Comparison,
        amended: &[Amended],
        part: &PhaseFilter,
    ) -> Self {
        let (info, replayed) = (&tournament.info, &comparison.replayed);
        let teller =
            SummaryWriter { tournament, ties: &replayed.ties, titles: &replayed.judgements };
        let moved = comparison
            .tables
            .iter()
            .filter(|change| change.takes_place && change.outcome_changed());
        let moved: Vec<&TableChange> = moved.collect();
        let mut beats = Vec::new();
        for tables in moved.chunk_by(|a, b| a.after.stage_index == b.after.stage_index) {
            beats.extend(
                tables[0]
                    .after
                    .stage_index
                    .map(|stage| teller.stage(stage, tables))
                    .unwrap_or_default(),
            );
        }
        for (before, _) in &comparison.knockouts {
            let is_it = |tie: &&ReplayedTie| {
                (tie.result.at.stage, tie.real) == (before.at.stage, Some(before.at.tie))
            };
            beats.extend(replayed.ties.iter().find(is_it).and_then(|tie| teller.tie(&tie.result)));
        }
        // Over a whole tournament, the earlier stage that brings other teams in has its own beat.
        if !part.is_open() {
            beats.extend(teller.other_entrants(comparison, part));
        }
        let touches_a_title = |beat: &Beat| {
            let is_its_turn = |title: &Judgement| {
                beat.stage == title.last_stage && beat.teams.contains(&title.champion)
            };
            replayed
                .judgements
                .iter()
                .any(|title| title.verdict != Verdict::Stands && is_its_turn(title))
        };
        beats.order_by_key(|beat| (!touches_a_title(beat), beat.weight, Reverse(beat.stage)));
        let title = |(judgement, (title, _)): (&Judgement, &(TitleResult, bool))| Title {
            judgement: judgement.clone(),
            name: if title.name == info.name {
                "the title".into()
            } else {
                format!("the {}", title.name)
            },
            stage: the_stage(tournament, judgement.last_stage),
            is_in_a_table: tournament.shape.stages[judgement.last_stage].as_groups().is_some(),
            held_there: teller.held_as_played(comparison, judgement),
        };
        let in_tables = comparison
            .tables
            .iter()
            .flat_map(|table| &table.before.rows)
            .map(|row| row.played as usize);
        let played = match part.is_open() {
            true => tournament.matches.iter().filter(|game| game.result().is_some()).count(),
            false => in_tables.sum::<usize>() / 2 + comparison.knockouts_played,
        };
        let article = if info.name.starts_with(|c: char| c.is_ascii_digit()) { "the " } else { "" };
        let stages = || tournament.shape.stages.iter();
        let of_part = match (
            comparison.tables.first(),
            stages().position(|stage| part.admits_round(&stage.label)),
        ) {
            _ if part.is_open() => String::new(),
            (_, Some(stage)) => format!("{} of ", the_stage(tournament, stage)),
            (Some(table), None) => match table.after.stage_index {
                Some(stage) => format!("{} of ", teller.table_name(stage, table)),
                None => format!("{} of ", table.after.label()),
            },
            (None, None) => String::new(),
        };
        Self {
            title: info.name.clone(),
            name: format!("{article}{}", info.name),
            subject: format!("{of_part}{article}{}", info.name),
            slug: info.slug.clone(),
            constants: teller.constants(comparison, amended, part),
            ended: tournament.matches.iter().filter_map(|game| game.date).max(),
            lacks_facts: !comparison.gaps.is_empty(),
            complete_groups: comparison
                .tables
                .iter()
                .filter(|change| change.after.gaps.is_empty() && change.after.group.shown.is_some())
                .filter_map(|change| Some(teller.table_name(change.after.stage_index?, change)))
                .collect(),
            beats,
            titles: replayed.judgements.iter().zip(&comparison.titles).map(title).collect(),
            has_results: played > 0,
            is_partial: info.partial,
            is_assumed: comparison.tables.iter().any(|change| change.before.is_assumed),
            idle: comparison.idle.clone(),
            is_shapeless: comparison.tables.iter().any(|change| change.before.is_overall_record()),
            is_blind: comparison.gaps.widest() * MATCHES_PER_DOUBT > played,
            reordered: moved.iter().filter(|change| change.order_changed()).count(),
        }
    }
}

struct SummaryWriter<'a> {
    tournament: &'a Tournament,
    ties: &'a [ReplayedTie],
    titles: &'a [Judgement],
}

impl SummaryWriter<'_> {
    fn table_name(&self, stage: usize, change: &TableChange) -> String {
        match &change.after.group.shown {
            Some(group) if stage > 0 => format!("{group} of {}", the_stage(self.tournament, stage)),
            Some(_) => change.after.label(),
            None => the_stage(self.tournament, stage),
        }
    }

    /// How the tables and the rounds of the part would have had other teams, or other pairings.
    fn other_entrants(&self, comparison: &Comparison, part: &PhaseFilter) -> Vec<Beat> {
        let mut beats = Vec::new();
        for change in &comparison.tables {
            let Some(stage) = change.after.stage_index else { continue };
            if let Some(other) = comparison.replayed.other_table(stage, change.after.group_index) {
                let real: Vec<&Name> = change.before.rows.iter().map(|row| &row.team).collect();
                let seats: Vec<Option<&Name>> = other.seats.iter().map(Option::as_ref).collect();
                beats.extend(self.entrants(stage, &self.table_name(stage, change), &real, &seats));
            }
        }
        for round in self.ties.chunk_by(|a, b| a.result.at.stage == b.result.at.stage) {
            let stage = round[0].result.at.stage;
            if !part.admits_round(&self.tournament.shape.stages[stage].label) {
                continue;
            }
            let place = the_stage(self.tournament, stage);
            let real: Vec<&Name> =
                round.iter().flat_map(|tie| tie.real_teams.both()).flatten().collect();
            let seats: Vec<Option<&Name>> =
                round.iter().flat_map(|tie| tie.result.teams.both()).map(Option::as_ref).collect();
            beats.extend(self.entrants(stage, &place, &real, &seats));
            let new =
                round.iter().filter(|tie| tie.differs && tie.real.is_none()).map(|tie| &tie.result);
            let (supposed, unplayed): (Vec<&TieResult>, Vec<_>) =
                new.partition(|tie| tie.goals.is_some());
            beats.extend(supposed.into_iter().filter_map(|tie| self.tie(tie)));
            let pairings: Vec<String> = unplayed
                .iter()
                .filter_map(|tie| tie.teams.clone().zip())
                .map(|teams| format!("{} v {}", teams.home, teams.away))
                .collect();
            if !pairings.is_empty() && !self.decides_a_title(stage) {
                let which =
                    if pairings.len() == 1 { "a match that was" } else { "matches that were" };
                let clause = format!(
                    "{place} would have had {}, {which} never played",
                    first_few(pairings, 4)
                );
                beats.push(Beat { clause, weight: Weight::Doubt, stage, teams: Vec::new() });
            }
        }
        beats
    }

    /// The sentence about a title says itself what is left open in such a stage.
    fn decides_a_title(&self, stage: usize) -> bool {
        self.titles.iter().any(|title| title.title_stage == stage)
    }

    /// Who takes the `seats` of a table or a round, where those are not its `real` teams.
    fn entrants(
        &self,
        stage: usize,
        place: &str,
        real: &[&Name],
        seats: &[Option<&Name>],
    ) -> Vec<Beat> {
        let beat = |weight, clause| Beat { clause, weight, stage, teams: Vec::new() };
        let new: Vec<&Name> =
            seats.iter().flatten().copied().filter(|team| !real.contains(team)).collect();
        let gone: Vec<&Name> =
            real.iter().copied().filter(|team| !seats.contains(&Some(team))).collect();
        let (unfilled, mut beats) =
            (seats.iter().filter(|seat| seat.is_none()).count(), Vec::new());
        if !new.is_empty() {
            // While a seat is unfilled, a team that has none may yet be the one to take it.
            let instead = match unfilled == 0 && !gone.is_empty() {
                true => format!(" instead of {}", teams(&gone)),
                false => String::new(),
            };
            beats.push(beat(
                Weight::Fate,
                format!("{} would have been in {place}{instead}", teams(&new)),
            ));
        }
        if unfilled > 0 && !gone.is_empty() && !self.decides_a_title(stage) {
            let who = match unfilled == seats.len() {
                true => format!("which teams would have been in {place}"),
                false => format!(
                    "who would have taken {unfilled} of the {} places in {place}",
                    seats.len()
                ),
            };
            beats.push(beat(
                Weight::Doubt,
                format!(
                    "the matches that were played do not tell {who}, so the outcome there is open"
                ),
            ));
        }
        beats
    }

    /// What stays as it was in the one group that is asked about, or after each match with changed
    /// goals; and the new score of such a match, if it is the only one.
    fn constants(
        &self,
        comparison: &Comparison,
        amended: &[Amended],
        part: &PhaseFilter,
    ) -> Vec<(usize, String)> {
        let (mut all, is_certain) = (Vec::new(), comparison.gaps.is_empty());
        if let [only] = comparison.tables.as_slice()
            && !part.is_open()
            && is_certain
            && only.takes_place
            && !only.qualifiers_changed()
            && only.after.remaining == 0
        {
            let through: Vec<&Name> = only
                .after
                .rows
                .iter()
                .filter(|row| row.advances == Some(true))
                .map(|row| &row.team)
                .collect();
            all.extend(
                (!through.is_empty())
                    .then(|| (0, format!("{} would still have gone through", teams(through)))),
            );
        }
        if amended.is_empty() {
            return all;
        }
        let shape = &self.tournament.shape;
        let (placings, stages) = (shape.placings(), shape.stage_of_each_match());
        for Amended { real, game, .. } in amended {
            let stage = stages.get(&game.id).copied().unwrap_or(0);
            let placing = placings.get(&game.id).map(|(placing, _)| placing);
            if placing.is_some_and(|placing| !part.admits(&placing.stage, &placing.group)) {
                continue;
            }
            let tie = placing.and_then(|placing| placing.tie);
            if amended.len() == 1
                && (tie.is_none() || placing.is_some_and(|placing| placing.leg.is_some()))
            {
                all.push((0, format!("the score would have been {}", game.scoreline())));
            }
            let clause = match tie {
                _ if !is_certain => None,
                Some(at) if comparison.knockouts.iter().any(|(tie, _)| tie.at == at) => None,
                Some(at) => {
                    let replayed = self
                        .ties
                        .iter()
                        .find(|tie| (tie.result.at.stage, tie.real) == (at.stage, Some(at.tie)));
                    replayed.and_then(|tie| self.same_winner(&tie.result))
                }
                None => {
                    let scores = real.score.zip(game.score);
                    let side = Side::BOTH
                        .into_iter()
                        .find(|&side| scores.is_some_and(|(was, is)| was[side] != is[side]));
                    side.and_then(|side| self.same_place(comparison, stage, &game.teams[side]))
                }
            };
            all.extend(clause.map(|clause| (stage, clause)).filter(|one| !all.contains(one)));
        }
        all
    }

    /// `None` if the team moves in its table, or if the sentence about the title will tell of it.
    fn same_place(&self, comparison: &Comparison, stage: usize, team: &Name) -> Option<String> {
        let mut tables = comparison
            .tables
            .iter()
            .filter(|change| change.takes_place && change.after.stage_index == Some(stage));
        let (change, is) = tables.find_map(|change| Some((change, change.after.row(team)?)))?;
        let (was, place) = (change.before.row(team)?, self.table_name(stage, change));
        let deed = match is.position {
            _ if (was.position, was.level, was.advances)
                != (is.position, is.level, is.advances) =>
            {
                return None;
            }
            position if change.after.remaining > 0 => {
                format!("been {} in", ordinal(position as u32))
            }
            1 if change.after.crowns_champion => return None,
            1 if !is.level => "won".into(),
            position => format!("finished {} in", ordinal(position as u32)),
        };
        Some(format!("{} would still have {deed} {place}", teams([team])))
    }

    fn stage(&self, stage: usize, tables: &[&TableChange]) -> Vec<Beat> {
        let beat = |weight, teams, clause| Beat { clause, weight, stage, teams };
        let (mut beats, mut lone_through, mut lone_out) = (Vec::new(), Vec::new(), Vec::new());
        for change in tables {
            let (through, out) = (change.now_advance(), change.now_out());
            let place = self.table_name(stage, change);
            beats.extend(level_teams(change).map(|(rows, weight)| {
                let names: Vec<Name> = rows.iter().map(|row| row.team.clone()).collect();
                let clause = format!(
                    "{} would have finished level in {place}{}",
                    teams(&names),
                    why_level(&rows[0])
                );
                beat(weight, names, clause)
            }));
            let (was, is) = (&change.before.rows[0], &change.after.rows[0]);
            if change.after.crowns_champion {
                beats.extend(
                    podium(change).map(|(names, clause)| beat(Weight::Order, names, clause)),
                );
            } else if !through.is_empty() && !out.is_empty() {
                beats.push(self.swap(stage, through, out, change));
            } else if !through.is_empty() || !out.is_empty() {
                // With the best thirds, a team may take the place of one in another group.
                lone_through.extend(through);
                lone_out.extend(out);
            }
            let told: Vec<Name> = [change.now_advance(), change.now_out()].concat();
            let of_bands = band_beats(
                change,
                stage,
                if change.after.crowns_champion { Vec::new() } else { told },
            );
            let is_top_told = of_bands
                .iter()
                .any(|beat| [&was.team, &is.team].iter().all(|team| beat.teams.contains(team)));
            beats.extend(of_bands);
            if was.team != is.team
                && !is_top_told
                && !is.level
                && self.titles.iter().all(|title| title.title_stage != stage)
                && is.advances == change.before.row(&is.team).and_then(|row| row.advances)
            {
                let names = vec![is.team.clone(), was.team.clone()];
                let is_won = change.after.remaining == 0 && !change.after.crowns_champion;
                let verb = if is_won { "won" } else { "topped" };
                let clause = format!(
                    "{} would have {verb} {place} instead of {}",
                    teams([&is.team]),
                    teams([&was.team])
                );
                beats.push(beat(Weight::Order, names, clause));
            }
        }
        if !lone_through.is_empty() || !lone_out.is_empty() {
            beats.push(self.swap(stage, lone_through, lone_out, tables[0]));
        }
        beats
    }

    fn swap(&self, stage: usize, through: Vec<Name>, out: Vec<Name>, change: &TableChange) -> Beat {
        let side_stage =
            through.first().and_then(|team| change.after.row(team)?.consolation.as_ref());
        let goes = match side_stage.filter(|_| through.len() == 1) {
            Some(name) => format!("reached the {name}"),
            None if stage > 0 => format!("gone through from {}", the_stage(self.tournament, stage)),
            None => "gone through".into(),
        };
        let clause = match (through.as_slice(), out.is_empty()) {
            ([], _) => format!(
                "{} would have gone out in {}",
                teams(&out),
                the_stage(self.tournament, stage)
            ),
            (_, true) => format!("{} would have {goes}", teams(&through)),
            (_, false) => {
                format!("{} would have {goes} instead of {}", teams(&through), teams(&out))
            }
        };
        let opponent = match through.as_slice() {
            [only] if side_stage.is_none() => {
                self.next_opponent(stage, only).map(|other| format!(", to meet {}", teams([other])))
            }
            _ => None,
        };
        let weight = if side_stage.is_some() { Weight::Aside } else { Weight::Fate };
        Beat {
            clause: clause + &opponent.unwrap_or_default(),
            weight,
            stage,
            teams: [through, out].concat(),
        }
    }

    fn held_as_played(&self, comparison: &Comparison, title: &Judgement) -> Option<String> {
        let stage = title.last_stage;
        let tables =
            comparison.tables.iter().filter(|table| table.after.stage_index == Some(stage));
        let ties = comparison.knockouts.iter().filter(|(_, tie)| tie.at.stage == stage);
        let mut beats = tables
            .flat_map(|table| self.stage(stage, &[table]))
            .chain(ties.filter_map(|(_, tie)| self.tie(tie)));
        let is_held =
            |beat: &Beat| beat.weight == Weight::Doubt && beat.teams.contains(&title.champion);
        beats.find(is_held).map(|beat| beat.clause)
    }

    fn next_opponent(&self, stage: usize, team: &Name) -> Option<&Name> {
        let mut next = self.ties.iter().map(|tie| &tie.result).filter(|tie| tie.at.stage > stage);
        next.find_map(|tie| Some(&tie.teams[tie.teams.side_of(&Some(team.clone()))?.other()]))?
            .as_ref()
    }

    /// What a level tie lacks, where the record tells.
    fn never_played(&self, tie: &TieResult) -> &'static str {
        match self.tournament.matches.iter().find(|game| game.id == tie.decisive) {
            Some(game) if game.status.is_pending() => "",
            Some(game) if game.went_to_extra_time() => ", with no shoot-out played",
            Some(game) if game.extra_time == Some(false) => ", with no extra time played",
            _ => "",
        }
    }

    /// The score is new, so it stands apart from what is "still" so. `None` if nobody wins.
    fn same_winner(&self, tie: &TieResult) -> Option<String> {
        let (names, (side, decider)) = (tie.teams.clone().zip()?, tie.winner?);
        let (winner, loser) = (teams([&names[side]]), teams([&names[side.other()]]));
        let (place, how) = (the_stage(self.tournament, tie.at.stage), how_it_is_won(tie)?);
        let link = match decider {
            Decider::Shootout | Decider::AwayGoals => "would have done so",
            _ => "the score would have been",
        };
        Some(format!("{winner} would still have beaten {loser} in {place}, and {link} {how}"))
    }

    fn tie(&self, tie: &TieResult) -> Option<Beat> {
        let (names, goals, stage) = (tie.teams.clone().zip()?, tie.goals?, tie.at.stage);
        let place = the_stage(self.tournament, stage);
        let over = over_both_legs(tie);
        let (weight, clause) = match tie.winner {
            None => (
                Weight::Doubt,
                format!(
                    "{} would have been level at {goals}{over} in {place}{}",
                    and_list(names.both().map(|name| in_sentence(name))),
                    self.never_played(tie)
                ),
            ),
            Some((side, _)) => {
                let how = how_it_is_won(tie)?;
                (
                    Weight::Fate,
                    format!(
                        "{} would have beaten {} {how} in {place}",
                        teams([&names[side]]),
                        teams([&names[side.other()]])
                    ),
                )
            }
        };
        let weight =
            if self.tournament.shape.stages[stage].consolation { Weight::Aside } else { weight };
        Some(Beat { clause, weight, stage, teams: vec![names.home, names.away] })
    }
}

fn over_both_legs(tie: &TieResult) -> &'static str {
    if tie.aggregate.is_some() && !tie.in_replay { " on aggregate" } else { "" }
}

/// `on penalties`, or `3-2 after extra time` with the winner's goals first.
fn how_it_is_won(tie: &TieResult) -> Option<String> {
    let (side, decider) = tie.winner?;
    let (goals, over) = (tie.goals?.swapped_if(side == Side::Away), over_both_legs(tie));
    Some(match decider {
        Decider::Shootout => "on penalties".into(),
        Decider::AwayGoals => "on away goals".into(),
        Decider::ExtraTime => format!("{goals}{over} after extra time"),
        _ => format!("{goals}{over}"),
    })
}

/// Teams that are newly level where the order matters: across the line, above it, or for the title.
fn level_teams(change: &TableChange) -> impl Iterator<Item = (&[Row], Weight)> {
    let blocks = change.after.rows.chunk_by(|a, b| a.position == b.position);
    let is_new = |rows: &&[Row]| {
        rows.len() > 1
            && !rows.iter().all(|row| change.before.row(&row.team).is_some_and(|was| was.level))
    };
    let has_places = change.before.rows.iter().any(|row| row.advances.is_some());
    blocks.filter(is_new).filter_map(move |rows| match rows[0].advances {
        _ if change.after.crowns_champion => {
            (rows[0].position == 1).then_some((rows, Weight::Doubt))
        }
        None if has_places => Some((rows, Weight::Doubt)),
        Some(true) => Some((rows, Weight::Order)),
        None | Some(false) => None,
    })
}

fn why_level(row: &Row) -> &'static str {
    match (row.wants_play_off, row.wants_cards) {
        (true, _) => ", and a play-off would have been needed",
        (false, true) => ", with no record of the cards that would split them",
        (false, false) => ", with nothing on record to split them",
    }
}

/// The highest place below the title that changes hands, unless that only follows from the title.
fn podium(change: &TableChange) -> Option<(Vec<Name>, String)> {
    let mut pairs = change.before.rows.iter().zip(&change.after.rows).take(PODIUM);
    let (was, is) = pairs.find(|(was, is)| was.team != is.team)?;
    let place = ordinal(is.position as u32);
    let clause = format!(
        "{} would have finished {place} instead of {}",
        teams([&is.team]),
        teams([&was.team])
    );
    (is.position > 1 && !is.level && !was.level)
        .then(|| (vec![is.team.clone(), was.team.clone()], clause))
}

/// Who enters and leaves each band. `told` are the teams whose change has a clause already.
fn band_beats(change: &TableChange, stage: usize, mut told: Vec<Name>) -> Vec<Beat> {
    let mut all = change.bands();
    // A band in the middle often changes only because one at an end does.
    all.order_by_key(|one| one.band.first > 1 && one.band.last < change.after.rows.len());
    let mut beats = Vec::new();
    for BandChange { band, enter, leave, level, .. } in all {
        let (places, named) = (band.in_sentence(), [&enter[..], &leave, &level].concat());
        if named.iter().all(|team| told.contains(team)) {
            continue;
        }
        let moves = match (enter.is_empty(), leave.is_empty()) {
            (true, true) => None,
            (true, false) => Some(format!("{} would not have been in {places}", teams(&leave))),
            (false, true) => Some(format!("{} would have been in {places}", teams(&enter))),
            (false, false) => Some(format!(
                "{} would have been in {places} instead of {}",
                teams(&enter),
                teams(&leave)
            )),
        };
        let doubt = level.first().and_then(|team| change.after.row(team)).map(|row| {
            format!(
                "{} would have finished level on the edge of {places}{}",
                teams(&level),
                why_level(row)
            )
        });
        let beat = |weight, clause| Beat { clause, weight, stage, teams: named.clone() };
        beats.extend(moves.map(|clause| beat(Weight::Fate, clause)));
        beats.extend(doubt.map(|clause| beat(Weight::Doubt, clause)));
        told.extend(named);
    }
    beats
}
