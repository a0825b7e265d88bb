//! Keeping every fan's stored happiness in step with the goals.

use std::collections::BTreeMap;

use crate::app::App;
use crate::error::{Error, ErrorKind, Result};
use crate::fans::{Crowd, Happiness, LiveGoal, Reaction, StyleName, replay};
use crate::model::{Name, keywords};
use crate::notice::FanNotice;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::store::fans::{self, Fan, LoyaltyId, Which};
use crate::text::prose::{count, first_few, signed};

keywords! {
    /// What to do when a fan would go below zero.
    #[derive(Default)]
    OnNegative, "choice" { #[default] Stop = "stop", Floor = "floor" }
}

pub(in crate::app) fn refusal(what: &str, names: &[Name]) -> Error {
    let who = match names {
        [only] => only.to_string(),
        _ => format!("{}: {}", count(names.len(), "fan"), first_few(names, 5)),
    };
    Error::new(format!(
        "happiness cannot go below 0, and this {what} would take it there for {who}"
    ))
    .of_kind(ErrorKind::Conflict)
    .hint(Remedy::FloorHappiness)
}

/// Moves the fans for a goal that has just been scored.
pub(in crate::app) fn cheer(
    app: &mut App,
    goal: &LiveGoal,
    on_negative: OnNegative,
) -> Result<Vec<Crowd>> {
    let mut groups = BTreeMap::<(Name, StyleName, Reaction), Vec<LoyaltyId>>::new();
    for (id, loyalty) in fans::loyalties(&mut app.db)? {
        let reaction = loyalty.reaction(goal);
        if reaction != Reaction::NONE {
            let key = (app.teams.name(loyalty.team), loyalty.style.parts().0, reaction);
            groups.entry(key).or_default().push(id);
        }
    }
    let mut sinking = Vec::new();
    for ((_, _, reaction), loyalties) in groups.iter().filter(|(key, _)| key.2.add < 0) {
        sinking.extend(fans::going_below_zero(&mut app.db, loyalties, *reaction)?);
    }
    sinking.order();
    match on_negative {
        _ if sinking.is_empty() => {}
        OnNegative::Stop => return Err(refusal("goal", &sinking)),
        OnNegative::Floor => app.notices.push(FanNotice::LeftAtZero { fans: sinking }),
    }

    let mut moved: Vec<(&Name, StyleName, Reaction, u64)> = Vec::new();
    for ((team, style, reaction), loyalties) in &groups {
        let fans = fans::react(&mut app.db, loyalties, *reaction)?;
        moved.extend((fans > 0).then_some((team, *style, *reaction, fans)));
    }
    let alike = moved.chunk_by(|a, b| (a.0, a.1, a.2.times) == (b.0, b.1, b.2.times));
    let crowd = |groups: &[(&Name, StyleName, Reaction, u64)]| {
        let (team, style, least, _) = groups[0];
        let mut change = signed(groups[groups.len() - 1].2.add);
        if groups.len() > 1 {
            change += &format!(" to {}", signed(least.add));
        }
        match least.times {
            1 => {}
            2 => change += ", then doubled",
            times => change += &format!(", then times {times}"),
        }
        Crowd { team: team.clone(), style, fans: groups.iter().map(|group| group.3).sum(), change }
    };
    Ok(alike.map(crowd).collect())
}

/// The goals as they stood before a correction.
pub(in crate::app) struct Earlier(Vec<LiveGoal>);

pub(in crate::app) fn before_correction(app: &mut App) -> Result<Earlier> {
    fans::live_goals(&mut app.db).map(Earlier)
}

/// Puts every fan where the corrected record does. Returns how many moved.
pub(in crate::app) fn after_correction(app: &mut App, earlier: Earlier) -> Result<usize> {
    let goals = fans::live_goals(&mut app.db)?;
    if goals == earlier.0 {
        return Ok(0);
    }
    replay_goals(app, &goals, &earlier.0)
}

/// The same, where it is the fans' own loyalties that were corrected.
pub(in crate::app) fn after_merge(app: &mut App, earlier: Earlier) -> Result<usize> {
    let goals = fans::live_goals(&mut app.db)?;
    replay_goals(app, &goals, &earlier.0)
}

fn replay_goals(app: &mut App, goals: &[LiveGoal], earlier: &[LiveGoal]) -> Result<usize> {
    let lives = fans::lives(&mut app.db, None)?;
    let (mut changes, mut floored) = (Vec::new(), Vec::new());
    for fan in fans::list(&mut app.db, Which::All)? {
        let life = lives.get(&fan.id).map_or(&[][..], Vec::as_slice);
        // Stops are counted to tell a new stop from one the user already chose.
        let play = |goals| {
            let mut stops = 0;
            (replay(life, goals, |step| stops += usize::from(step.floored)), stops)
        };
        let (happiness, stops) = play(goals);
        if stops > 0 && (happiness != fan.happiness || stops > play(earlier).1) {
            floored.push(fan.name);
        }
        changes.extend((happiness != fan.happiness).then_some((fan.id, happiness)));
    }
    if !floored.is_empty() {
        app.notices.push(FanNotice::ReplayFloored { fans: floored });
    }
    fans::set_happiness(&mut app.db, &changes)?;
    Ok(changes.len())
}

/// The fans whose stored happiness is not what the replay gives, with the latter; and how many
/// fans there are.
pub(in crate::app) fn mismatches(app: &mut App) -> Result<(Vec<(Fan, Happiness)>, usize)> {
    let goals = fans::live_goals(&mut app.db)?;
    let lives = fans::lives(&mut app.db, None)?;
    let all = fans::list(&mut app.db, Which::All)?;
    let total = all.len();
    let replayed = all.into_iter().map(|fan| {
        let happiness = replay(lives.get(&fan.id).map_or(&[], Vec::as_slice), &goals, drop);
        (fan, happiness)
    });
    Ok((replayed.filter(|(fan, happiness)| fan.happiness != *happiness).collect(), total))
}
