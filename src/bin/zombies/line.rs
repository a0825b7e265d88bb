//! Telling from its shape what one line of a scenario says.

use crate::problem::{Problem, Result, quoted};
use crate::world::{Action, BITE, Cell, Destination, Direction, FLOOR, Slot, Survivor, Weapon};

const LONGEST_NAME: usize = 200;

/// The first line. All but the map's side are only claims, which are checked against the rest.
pub struct Header {
    pub survivors: u64,
    pub zombies: u64,
    pub items: u64,
    pub map_side: u64,
    pub instructions: u64,
}

pub enum Line<'a> {
    /// With how many items the line says they carry.
    Survivor(Survivor<'a>, u64),
    Equipment(&'a str, Slot),
    /// A zombie or an item, which look alike.
    Placed(&'a str, Cell),
    Instruction(&'a str, Action<'a>),
}

pub fn header(words: &[&str]) -> Result<Header> {
    let [survivors, zombies, items, side, instructions] = *words else {
        let message = format!("expected five numbers, found {}", quoted(&words.join(" ")));
        return Err(Problem::new(message).hint(
            "start with the numbers of survivors, zombies and items, the map's side and the \
             number of instructions, parted by spaces: 2 1 0 5 3",
        ));
    };
    let header = Header {
        survivors: number(survivors, "the number of survivors")?,
        zombies: number(zombies, "the number of zombies")?,
        items: number(items, "the number of items")?,
        map_side: number(side, "the map's side")?,
        instructions: number(instructions, "the number of instructions")?,
    };
    if header.map_side == 0 {
        return Err(Problem::new("the map's side is 0").hint("make the fourth number 1 or more"));
    }
    Ok(header)
}

pub fn read<'a>(words: &[&'a str]) -> Result<Line<'a>> {
    let letter = match words.first().map(|word| word.as_bytes()) {
        Some([letter]) => letter.to_ascii_uppercase(),
        _ => 0,
    };
    let instruction = |actor, action| Ok(Line::Instruction(name(actor)?, action));
    match (letter, words) {
        (_, &[life, experience, carries, x, y, called]) if is_numeric(life) => {
            let survivor = Survivor {
                life: number(life, "life")?,
                experience: number(experience, "experience")?,
                at: cell(x, y)?,
                name: name(called)?,
                equipment: Vec::new(),
            };
            Ok(Line::Survivor(survivor, number(carries, "the number of items carried")?))
        }
        (_, [first, ..]) if is_numeric(first) => Err(misshapen(words, letter)),
        (_, &[called, x, y]) if is_numeric(x) => Ok(Line::Placed(item(called)?, cell(x, y)?)),
        (b'M', &[_, actor, to]) => instruction(actor, Action::Move { direction: direction(to)? }),
        (b'P', &[_, actor, what, to]) => {
            instruction(actor, Action::PickUp { item: item(what)?, slot: slot(to)? })
        }
        (b'R', &[_, actor, what, to]) => {
            instruction(actor, Action::Rearrange { item: item(what)?, to: destination(to)? })
        }
        (b'A', &[_, actor, target, with, hits]) => {
            let weapon = if with.eq_ignore_ascii_case(BITE) { BITE } else { item(with)? };
            instruction(actor, Action::Attack { target: name(target)?, weapon, hits: hit(hits)? })
        }
        (_, &[what, to]) if Slot::named(to).is_some() || letter == 0 && !is_numeric(to) => {
            Ok(Line::Equipment(item(what)?, slot(to)?))
        }
        _ => Err(misshapen(words, letter)),
    }
}

fn misshapen(words: &[&str], letter: u8) -> Problem {
    let hint = match (letter, words) {
        (b'W' | b'L' | b'R', [_]) => {
            "this is the result of a log; to play on from a log, remove its result and instructions"
        }
        (b'M', _) => "a move is M NAME DIRECTION",
        (b'P', _) => "picking up is P SURVIVOR ITEM SLOT",
        (b'R', _) => "rearranging is R SURVIVOR ITEM DESTINATION",
        (b'A', _) => "an attack is A ATTACKER TARGET WEAPON HIT, where HIT is 1 or 0",
        (_, [first, ..]) if is_numeric(first) => {
            "a survivor is LIFE EXPERIENCE ITEMS X Y NAME, with a name of one word"
        }
        _ => "a zombie or an item is NAME X Y, and an instruction starts with M, P, R or A",
    };
    Problem::new(format!("cannot make sense of {}", quoted(&words.join(" ")))).hint(hint)
}

/// Wider than what `number` takes, so that `-1` and `2.5` are reported as wrong numbers.
fn is_numeric(word: &str) -> bool {
    let signs_and_digits = word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+'..=b'.'));
    signs_and_digits && word.bytes().any(|byte| byte.is_ascii_digit())
}

fn number(word: &str, what: &str) -> Result<u64> {
    word.parse().map_err(|_| {
        Problem::new(format!("{what} cannot be {}", quoted(word)))
            .hint(format!("write a whole number from 0 to {}", u64::MAX))
    })
}

fn cell(x: &str, y: &str) -> Result<Cell> {
    if [x, y].iter().any(|word| word.parse::<i64>().is_ok_and(|number| number < 0)) {
        let message = format!("{} is off the map", quoted(&format!("{x} {y}")));
        return Err(Problem::new(message).hint("coordinates start at 0"));
    }
    Ok(Cell { x: number(x, "x")?, y: number(y, "y")? })
}

fn name(word: &str) -> Result<&str> {
    // Control characters, and the marks that are invisible or turn text round.
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{200b}' | '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let hint = if word.chars().count() > LONGEST_NAME {
        format!("a name has at most {LONGEST_NAME} characters")
    } else if word.contains(is_hidden) {
        "remove the hidden character".into()
    } else if is_numeric(word) {
        "a name needs more than digits".into()
    } else {
        return Ok(word);
    };
    Err(Problem::new(format!("{} cannot be a name", quoted(word))).hint(hint))
}

/// Weapons get their usual spelling.
fn item(word: &str) -> Result<&str> {
    Weapon::named(word).map_or_else(|| name(word), |weapon| Ok(weapon.as_str()))
}

fn unknown(what: &str, word: &str, choices: &str) -> Problem {
    Problem::new(format!("{} is not {what}", quoted(word))).hint(format!("use {choices}"))
}

fn direction(word: &str) -> Result<Direction> {
    Direction::named(word).ok_or_else(|| unknown("a direction", word, "Up, Down, Left or Right"))
}

fn slot(word: &str) -> Result<Slot> {
    Slot::named(word).ok_or_else(|| unknown("a slot", word, "LeftHand, RightHand or Backpack"))
}

fn destination(word: &str) -> Result<Destination> {
    let floor = word.eq_ignore_ascii_case(FLOOR).then_some(Destination::Floor);
    floor
        .or(Slot::named(word).map(Destination::Slot))
        .ok_or_else(|| unknown("a destination", word, "LeftHand, RightHand, Backpack or Floor"))
}

fn hit(word: &str) -> Result<bool> {
    match word {
        "1" => Ok(true),
        "0" => Ok(false),
        _ => Err(unknown("the outcome of an attack", word, "1 for a hit or 0 for a miss")),
    }
}
