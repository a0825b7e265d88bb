//! The log, its JSON form, and the words for what happened.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::Serialize;

use crate::game::{Ending, NoEffect, Verdict};
use crate::problem::{Problem, count};
use crate::world::{Action, Destination, FLOOR, Instruction, Survivor, World};

/// The final state in the format of a scenario, with the instructions that led to it.
pub fn log(out: &mut impl Write, ending: &Ending) -> io::Result<()> {
    let World { map_side, survivors, zombies, items } = &ending.world;
    let [s, z, i, c] = [survivors.len(), zombies.len(), items.len(), ending.kept.len()];
    writeln!(out, "{s} {z} {i} {map_side} {c}")?;
    for Survivor { name, life, experience, at, equipment } in survivors {
        writeln!(out, "{life} {experience} {} {at} {name}", equipment.len())?;
        for carried in equipment {
            writeln!(out, "{} {}", carried.item.name, carried.slot)?;
        }
    }
    for zombie in zombies {
        writeln!(out, "{} {}", zombie.name, zombie.at)?;
    }
    for lying in items {
        writeln!(out, "{} {}", lying.item.name, lying.at)?;
    }
    for instruction in &ending.kept {
        writeln!(out, "{instruction}")?;
    }
    writeln!(out, "{}", ending.verdict)
}

pub fn json(out: &mut impl Write, ending: &Ending, warnings: &[Problem]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Step {
        line: usize,
        instruction: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    }
    #[derive(Serialize)]
    struct Report<'a> {
        result: String,
        #[serde(flatten)]
        world: &'a World<'a>,
        instructions: Vec<Step>,
        dropped: Vec<Step>,
        warnings: &'a [Problem],
    }
    let step = |instruction: &Instruction, reason: Option<&NoEffect>| Step {
        line: instruction.line,
        instruction: instruction.to_string(),
        reason: reason.map(NoEffect::to_string),
    };
    let report = Report {
        result: ending.verdict.to_string(),
        world: &ending.world,
        instructions: ending.kept.iter().map(|kept| step(kept, None)).collect(),
        dropped: ending.dropped.iter().map(|(dropped, why)| step(dropped, Some(why))).collect(),
        warnings,
    };
    serde_json::to_writer_pretty(&mut *out, &report)?;
    writeln!(out)
}

/// The duck's squeaks and, to `explain`, why each dropped instruction had no effect.
pub fn commentary(out: &mut impl Write, ending: &Ending, explain: bool) -> io::Result<()> {
    for (instruction, reason) in &ending.dropped {
        if *reason == NoEffect::Squeaked {
            writeln!(out, "Squeak!")?;
        }
        if explain {
            writeln!(out, "line {}: `{instruction}` had no effect: {reason}", instruction.line)?;
        }
    }
    Ok(())
}

/// `level` is `error` or `warning`.
pub fn problem(out: &mut impl Write, level: &str, file: &str, problem: &Problem) -> io::Result<()> {
    let file = file.replace(char::is_control, "?");
    let line = problem.line.map(|line| format!(", line {line}")).unwrap_or_default();
    writeln!(out, "{level}: {file}{line}: {}", problem.message)?;
    problem.hint.iter().try_for_each(|hint| writeln!(out, "hint: {hint}"))
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Won => "W",
            Self::Lost => "L",
            Self::Running => "R",
        })
    }
}

impl Display for Instruction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let actor = self.actor;
        match self.action {
            Action::Move { direction } => write!(f, "M {actor} {direction}"),
            Action::PickUp { item, slot } => write!(f, "P {actor} {item} {slot}"),
            Action::Rearrange { item, to: Destination::Slot(to) } => {
                write!(f, "R {actor} {item} {to}")
            }
            Action::Rearrange { item, to: Destination::Floor } => {
                write!(f, "R {actor} {item} {FLOOR}")
            }
            Action::Attack { target, weapon, hits } => {
                write!(f, "A {actor} {target} {weapon} {}", u8::from(hits))
            }
        }
    }
}

impl Display for NoEffect<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::GameOver(Verdict::Won) => write!(f, "the game is over, as no zombie is left"),
            Self::GameOver(_) => write!(f, "the game is over, as no survivor is left"),
            Self::Absent(name) => write!(f, "nobody is called {name}"),
            Self::Dead(name) => write!(f, "{name} is dead"),
            Self::EdgeOfMap => write!(f, "that is off the map"),
            Self::ZombiesCarryNothing => write!(f, "zombies carry nothing"),
            Self::NotInThisCell(item) => write!(f, "no {item} lies in their cell"),
            Self::NotCarried(item) => write!(f, "they have no {item}"),
            Self::Full(slot) => write!(f, "their {slot} is full"),
            Self::HandAndBackpackFull(hand) => write!(f, "their {hand} and Backpack are both full"),
            Self::AlreadyThere(slot) => write!(f, "it is already in their {slot}"),
            Self::SameSide => write!(f, "nobody attacks their own side"),
            Self::ZombiesOnlyBite => write!(f, "zombies can only Bite"),
            Self::NotAWeapon(item) => write!(f, "{item} is no weapon for a survivor"),
            Self::NotInHand(weapon) => write!(f, "the {weapon} is in their Backpack, not a hand"),
            Self::OutOfReach { steps: 0, .. } => write!(f, "it cannot be used in the same cell"),
            Self::OutOfReach { steps, reach: (_, most) } => {
                write!(f, "the target is {} away, and ", count(steps, "step"))?;
                match most {
                    0 => write!(f, "must be in the same cell"),
                    _ => write!(f, "it reaches {most}"),
                }
            }
            Self::Missed => write!(f, "it missed"),
            Self::Squeaked => write!(f, "the RubberDuck only squeaks"),
        }
    }
}
