//! Which of several titles is the tournament's own, and what the others are called.

use crate::model::shape::{Stage, Stake, Title};
use crate::model::{Name, Shape, StageNameHints};

/// For a shape in which every stage that decides a title has its decider.
pub fn rank_and_name(shape: &mut Shape) {
    demote_rivals(&mut shape.stages);
    let main_titles = shape.stages.iter().filter(|stage| stage.decides_main_title()).count();
    let has_league_title =
        shape.stages.iter().any(|stage| stage.as_groups().is_some() && stage.decider().is_some());
    for stage in &mut shape.stages {
        let Some(section) = stage.decider() else { continue };
        let name = (stage.consolation || main_titles > 1)
            .then(|| title_name(stage, has_league_title && stage.consolation));
        stage.set_decider(Some(section), Title { name });
    }
}

fn title_name(stage: &Stage, follows_a_league: bool) -> Name {
    if stage.as_groups().is_some() {
        return stage.name().cloned().unwrap_or_else(|| Name::known("League"));
    }
    match StageNameHints::of(stage.name()).series() {
        // A league's "Europa League final" is not the final of the Europa League.
        Some(series) if follows_a_league => Name::known(format!("{series} play-offs")),
        Some(series) => series,
        None if follows_a_league => Name::known("play-offs"),
        None => stage.name().cloned().unwrap_or_else(|| Name::known("knockout")),
    }
}

/// A title that was chosen as the main one outranks a declared one, which outranks a guess. Among
/// guesses, a plain "final" outranks a "Silver final".
fn demote_rivals(stages: &mut [Stage]) {
    let is_chosen = |stage: &Stage| {
        let said = if stage.is_guessed() { stage.choices().title } else { stage.chosen.title };
        said == Some(Stake::Main)
    };
    let is_declared = |stage: &Stage| !stage.is_guessed();
    let is_plain =
        |stage: &Stage| StageNameHints::of(stage.label.written.as_ref()).is_plain_final();
    let mut main: Vec<&mut Stage> =
        stages.iter_mut().filter(|stage| stage.decides_main_title()).collect();
    for outranks in [is_chosen, is_declared, is_plain] {
        if main.iter().any(|stage| outranks(stage)) {
            main.iter_mut().for_each(|stage| stage.consolation = !outranks(stage));
            return;
        }
    }
}
