//! What would have changed in the tables of a stage.

use super::{Beat, SummaryWriter, Weight, teams, the_stage};
use crate::model::Name;
use crate::sorting::Sorting;
use crate::standings::replay::Judgement;
use crate::standings::{BandChange, Comparison, Row, TableChange};
use crate::text::prose::ordinal;

/// So many of a league's top places are worth a mention, even if they are in no band.
const PODIUM: usize = 3;

impl SummaryWriter<'_> {
    pub(super) fn stage(&self, stage: usize, tables: &[&TableChange]) -> Vec<Beat> {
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

    pub(super) fn held_as_played(
        &self,
        comparison: &Comparison,
        title: &Judgement,
    ) -> Option<String> {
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
