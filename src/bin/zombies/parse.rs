//! Reading a whole scenario. Lines go by their shape, as files often get their own counts wrong.

use foldhash::{HashMap, HashSet};

use crate::line::{self, Header, Line};
use crate::problem::{Problem, Result, count, quoted};
use crate::world::*;

/// The scenario, and every count in it that disagrees with its lines.
pub fn parse(text: &str) -> Result<(Scenario<'_>, Vec<Problem>)> {
    let mut reader: Option<Reader> = None;
    let mut words = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        words.clear();
        let code = line.split('#').next().unwrap_or_default();
        // No line has this many words, so the rest of a huge one need not be looked at.
        words.extend(code.split_whitespace().take(16));
        if words.is_empty() {
            continue;
        }
        let read = match &mut reader {
            None => line::header(&words).map(|header| reader = Some(Reader::new(header, number))),
            Some(reader) => line::read(&words).and_then(|line| reader.take(line, number)),
        };
        read.map_err(|problem| problem.on_line(number))?;
    }
    let empty = || {
        Problem::new("the scenario is empty").on_line(1).hint("`zombies --help` shows an example")
    };
    reader.ok_or_else(empty)?.finish()
}

/// The line on which each name was first given.
#[derive(Default)]
struct Names<'a>(HashMap<&'a str, usize>);

impl<'a> Names<'a> {
    fn claim(&mut self, name: &'a str, line: usize, rule: &str) -> Result<()> {
        let Some(other) = self.0.insert(name, line) else { return Ok(()) };
        let message = format!("{} is already on line {}", quoted(name), line.min(other));
        Err(Problem::new(message).on_line(line.max(other)).hint(rule))
    }
}

const ONE_NAME: &str = "give every survivor, zombie and item a name of their own";
const ONE_ITEM: &str = "a scenario has at most one of each item; remove one";

struct Reader<'a> {
    header: Header,
    header_line: usize,
    world: World<'a>,
    /// For each survivor, their line and how many items it says they carry.
    said_to_carry: Vec<(usize, u64)>,
    /// Whether an item in a slot would now be the last survivor's.
    equipping: bool,
    placed: Vec<(usize, &'a str, Cell)>,
    instructions: Vec<Instruction<'a>>,
    characters: Names<'a>,
    items: Names<'a>,
}

impl<'a> Reader<'a> {
    fn new(header: Header, header_line: usize) -> Self {
        Self {
            world: World { map_side: header.map_side, ..World::default() },
            header,
            header_line,
            said_to_carry: Vec::new(),
            equipping: false,
            placed: Vec::new(),
            instructions: Vec::new(),
            characters: Names::default(),
            items: Names::default(),
        }
    }

    fn take(&mut self, content: Line<'a>, line: usize) -> Result<()> {
        match (content, self.instructions.first()) {
            (Line::Instruction(actor, action), _) => {
                self.instructions.push(Instruction { line, actor, action });
            }
            (_, Some(first)) => {
                return Err(Problem::new("only instructions can follow an instruction")
                    .hint(format!("move this line above line {}", first.line)));
            }
            (Line::Survivor(survivor, carries), None) => {
                self.check_on_map(survivor.at)?;
                self.characters.claim(survivor.name, line, ONE_NAME)?;
                self.world.survivors.push(survivor);
                self.said_to_carry.push((line, carries));
                self.equipping = true;
            }
            (Line::Equipment(name, slot), None) => {
                self.claim_item(name, line)?;
                self.equip(name, slot)?;
            }
            (Line::Placed(name, at), None) => {
                self.check_on_map(at)?;
                self.placed.push((line, name, at));
                self.equipping = false;
            }
        }
        Ok(())
    }

    /// An item that is no weapon could be taken for a character, so it cannot share one's name.
    fn claim_item(&mut self, name: &'a str, line: usize) -> Result<()> {
        self.items.claim(name, line, ONE_ITEM)?;
        match Weapon::named(name) {
            Some(_) => Ok(()),
            None => self.characters.claim(name, line, ONE_NAME),
        }
    }

    fn check_on_map(&self, at: Cell) -> Result<()> {
        let side = self.world.map_side;
        if at.is_on_map(side) {
            return Ok(());
        }
        Err(Problem::new(format!("{at} is off the map"))
            .hint(format!("on a map of side {side}, coordinates go from 0 to {}", side - 1)))
    }

    fn equip(&mut self, name: &'a str, slot: Slot) -> Result<()> {
        let Some(owner) = self.world.survivors.last_mut().filter(|_| self.equipping) else {
            return Err(Problem::new(format!("nobody is carrying {}", quoted(name)))
                .hint("put this line under its survivor"));
        };
        if !owner.has_room_in(slot) {
            return Err(Problem::new(format!("{}'s {slot} is already full", owner.name))
                .hint("a hand holds one item and the backpack three; use another slot"));
        }
        owner.equipment.push(Carried { item: Item::new(name), slot });
        Ok(())
    }

    /// Whether the first line's zombies and items account for the names with coordinates, without
    /// making an item of anyone in an attack.
    fn counts_fit(&self) -> bool {
        let Header { zombies, items, .. } = self.header;
        if zombies.checked_add(items) != Some(self.placed.len() as u64) {
            return false;
        }
        let names = self.placed.iter().map(|&(_, name, _)| name);
        let as_items: HashSet<_> =
            names.filter(|name| Weapon::named(name).is_none()).skip(zombies as usize).collect();
        !self.instructions.iter().any(|instruction| match instruction.action {
            Action::Attack { target, .. } => {
                as_items.contains(target) || as_items.contains(instruction.actor)
            }
            _ => false,
        })
    }

    /// Weapons are items. Where the counts fit, so are the names left after the zombies.
    fn tell_zombies_from_items(&mut self) -> Result<()> {
        let zombies = self.counts_fit().then_some(self.header.zombies);
        for (line, name, at) in std::mem::take(&mut self.placed) {
            if Weapon::named(name).is_some() || zombies == Some(self.world.zombies.len() as u64) {
                self.claim_item(name, line)?;
                self.world.items.push(Lying { item: Item::new(name), at });
            } else {
                self.characters.claim(name, line, ONE_NAME)?;
                self.world.zombies.push(Zombie { name, at });
            }
        }
        Ok(())
    }

    fn wrong_counts(&self) -> Vec<Problem> {
        let Self { header, world, .. } = self;
        let totals = [
            ("survivor", header.survivors, world.survivors.len()),
            ("zombie", header.zombies, world.zombies.len()),
            ("item", header.items, world.items.len()),
            ("instruction", header.instructions, self.instructions.len()),
        ];
        let mut problems = Vec::new();
        for (thing, said, found) in totals.into_iter().filter(|total| total.1 != total.2 as u64) {
            let place = if thing == "item" { " on the map" } else { "" };
            let said = count(said, thing);
            let message = format!("this line says {said}{place}, but the file has {found}");
            problems.push(Problem::new(message).on_line(self.header_line));
        }
        for (survivor, &(line, said)) in world.survivors.iter().zip(&self.said_to_carry) {
            let found = survivor.equipment.len();
            if said != found as u64 {
                let (name, said) = (survivor.name, count(said, "item"));
                let message =
                    format!("this line says {name} carries {said}, but the file has {found}");
                problems.push(Problem::new(message).on_line(line));
            }
        }
        problems
    }

    fn finish(mut self) -> Result<(Scenario<'a>, Vec<Problem>)> {
        self.tell_zombies_from_items()?;
        let wrong_counts = self.wrong_counts();
        Ok((Scenario { world: self.world, instructions: self.instructions }, wrong_counts))
    }
}
