//! The rules. No instruction costs more on a larger map or with more on it.

use foldhash::HashMap;

use crate::world::*;

/// The two extra rules.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Picking up with a full hand sends what it held to the backpack.
    pub hand_to_backpack: bool,
    pub weapon_wear: bool,
}

impl Rules {
    pub const BASIC: Self = Self { hand_to_backpack: false, weapon_wear: false };
    pub const FULL: Self = Self { hand_to_backpack: true, weapon_wear: true };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost,
    Running,
}

/// Why an instruction changed nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoEffect<'a> {
    GameOver(Verdict),
    Absent(&'a str),
    Dead(&'a str),
    EdgeOfMap,
    ZombiesCarryNothing,
    NotInThisCell(&'a str),
    NotCarried(&'a str),
    Full(Slot),
    HandAndBackpackFull(Slot),
    AlreadyThere(Slot),
    SameSide,
    ZombiesOnlyBite,
    NotAWeapon(&'a str),
    NotInHand(Weapon),
    OutOfReach { steps: u64, reach: (u64, u64) },
    Missed,
    Squeaked,
}

type Outcome<'a> = Result<(), NoEffect<'a>>;

pub struct Ending<'a> {
    pub world: World<'a>,
    pub verdict: Verdict,
    pub kept: Vec<Instruction<'a>>,
    pub dropped: Vec<(Instruction<'a>, NoEffect<'a>)>,
}

pub fn play(scenario: Scenario, rules: Rules) -> Ending {
    let mut game = Game::new(scenario.world, rules);
    let (mut kept, mut dropped) = (scenario.instructions, Vec::new());
    kept.retain(|instruction| {
        game.apply(instruction).map_err(|reason| dropped.push((*instruction, reason))).is_ok()
    });
    Ending { verdict: game.verdict(), world: game.into_world(), kept, dropped }
}

/// A place in the list of survivors or of zombies.
#[derive(Clone, Copy)]
enum Character {
    Survivor(usize),
    Zombie(usize),
}

struct Game<'a> {
    rules: Rules,
    map_side: u64,
    survivors: Vec<Survivor<'a>>,
    zombies: Vec<Zombie<'a>>,
    /// `None` for the dead.
    cast: HashMap<&'a str, Option<Character>>,
    survivors_alive: usize,
    zombies_alive: usize,
    /// Each with its turn in reaching the floor, which is its order in the log.
    floor: HashMap<&'a str, (usize, Lying<'a>)>,
    times_laid_down: usize,
}

impl<'a> Game<'a> {
    fn new(world: World<'a>, rules: Rules) -> Self {
        let World { map_side, survivors, zombies, items } = world;
        let mut cast = HashMap::default();
        for (index, survivor) in survivors.iter().enumerate() {
            cast.insert(survivor.name, survivor.is_alive().then_some(Character::Survivor(index)));
        }
        for (index, zombie) in zombies.iter().enumerate() {
            cast.insert(zombie.name, Some(Character::Zombie(index)));
        }
        let mut game = Self {
            survivors_alive: survivors.iter().filter(|survivor| survivor.is_alive()).count(),
            zombies_alive: zombies.len(),
            floor: HashMap::default(),
            times_laid_down: 0,
            rules,
            map_side,
            survivors,
            zombies,
            cast,
        };
        items.into_iter().for_each(|lying| game.lay_down(lying));
        game
    }

    fn into_world(mut self) -> World<'a> {
        self.zombies.retain(|zombie| self.cast[zombie.name].is_some());
        let mut floor: Vec<_> = self.floor.into_values().collect();
        floor.sort_by_key(|&(turn, _)| turn);
        let items = floor.into_iter().map(|(_, lying)| lying).collect();
        World { map_side: self.map_side, survivors: self.survivors, zombies: self.zombies, items }
    }

    fn verdict(&self) -> Verdict {
        match (self.zombies_alive, self.survivors_alive) {
            (0, _) => Verdict::Won,
            (_, 0) => Verdict::Lost,
            _ => Verdict::Running,
        }
    }

    fn living(&self, name: &'a str) -> Result<Character, NoEffect<'a>> {
        self.cast.get(name).ok_or(NoEffect::Absent(name))?.ok_or(NoEffect::Dead(name))
    }

    fn lay_down(&mut self, lying: Lying<'a>) {
        self.floor.insert(lying.item.name, (self.times_laid_down, lying));
        self.times_laid_down += 1;
    }

    fn apply(&mut self, instruction: &Instruction<'a>) -> Outcome<'a> {
        use Character::{Survivor, Zombie};
        if self.verdict() != Verdict::Running {
            return Err(NoEffect::GameOver(self.verdict()));
        }
        match (self.living(instruction.actor)?, instruction.action) {
            (actor, Action::Move { direction }) => self.walk(actor, direction),
            (Survivor(actor), Action::PickUp { item, slot }) => self.pick_up(actor, item, slot),
            (Survivor(actor), Action::Rearrange { item, to }) => self.rearrange(actor, item, to),
            (Zombie(_), Action::PickUp { .. } | Action::Rearrange { .. }) => {
                Err(NoEffect::ZombiesCarryNothing)
            }
            (actor, Action::Attack { target, weapon, hits }) => {
                match (actor, self.living(target)?) {
                    (Survivor(actor), Zombie(target)) => self.strike(actor, target, weapon, hits),
                    (Zombie(actor), Survivor(target)) => self.bite(actor, target, weapon, hits),
                    _ => Err(NoEffect::SameSide),
                }
            }
        }
    }

    fn walk(&mut self, walker: Character, direction: Direction) -> Outcome<'a> {
        let at = match walker {
            Character::Survivor(index) => &mut self.survivors[index].at,
            Character::Zombie(index) => &mut self.zombies[index].at,
        };
        *at = at.neighbour(direction, self.map_side).ok_or(NoEffect::EdgeOfMap)?;
        Ok(())
    }

    fn pick_up(&mut self, survivor: usize, name: &'a str, slot: Slot) -> Outcome<'a> {
        let survivor = &mut self.survivors[survivor];
        let here = self.floor.get(name).filter(|(_, lying)| lying.at == survivor.at);
        let item = here.ok_or(NoEffect::NotInThisCell(name))?.1.item;
        if !survivor.has_room_in(slot) {
            if slot == Slot::Backpack || !self.rules.hand_to_backpack {
                return Err(NoEffect::Full(slot));
            }
            if !survivor.has_room_in(Slot::Backpack) {
                return Err(NoEffect::HandAndBackpackFull(slot));
            }
            let held = survivor.equipment.iter_mut().filter(|carried| carried.slot == slot);
            held.for_each(|carried| carried.slot = Slot::Backpack);
        }
        self.floor.remove(name);
        survivor.equipment.push(Carried { item, slot });
        Ok(())
    }

    fn rearrange(&mut self, survivor: usize, name: &'a str, to: Destination) -> Outcome<'a> {
        let survivor = &mut self.survivors[survivor];
        let index = carried_by(survivor, name)?;
        match to {
            Destination::Floor => {
                let lying = Lying { item: survivor.equipment.remove(index).item, at: survivor.at };
                self.lay_down(lying);
            }
            Destination::Slot(slot) if slot == survivor.equipment[index].slot => {
                return Err(NoEffect::AlreadyThere(slot));
            }
            Destination::Slot(slot) if !survivor.has_room_in(slot) => {
                return Err(NoEffect::Full(slot));
            }
            Destination::Slot(slot) => survivor.equipment[index].slot = slot,
        }
        Ok(())
    }

    fn strike(&mut self, survivor: usize, zombie: usize, with: &'a str, hits: bool) -> Outcome<'a> {
        let (survivor, zombie) = (&mut self.survivors[survivor], self.zombies[zombie]);
        let weapon = Weapon::named(with).ok_or(NoEffect::NotAWeapon(with))?;
        let index = carried_by(survivor, with)?;
        if survivor.equipment[index].slot == Slot::Backpack {
            return Err(NoEffect::NotInHand(weapon));
        }
        within(weapon.reach(), survivor.at, zombie.at)?;
        if weapon == Weapon::RubberDuck {
            return Err(NoEffect::Squeaked);
        }
        match weapon.durability().filter(|_| self.rules.weapon_wear) {
            Some(durability) => {
                survivor.equipment[index].item.wear += 1;
                if survivor.equipment[index].item.wear == durability {
                    survivor.equipment.remove(index);
                }
            }
            None if !hits => return Err(NoEffect::Missed),
            None => {}
        }
        if hits {
            survivor.experience = survivor.experience.saturating_add(1);
            self.cast.insert(zombie.name, None);
            self.zombies_alive -= 1;
        }
        Ok(())
    }

    fn bite(&mut self, zombie: usize, survivor: usize, with: &str, hits: bool) -> Outcome<'a> {
        let (zombie, survivor) = (self.zombies[zombie], &mut self.survivors[survivor]);
        if with != BITE {
            return Err(NoEffect::ZombiesOnlyBite);
        }
        within((0, 0), zombie.at, survivor.at)?;
        if !hits {
            return Err(NoEffect::Missed);
        }
        survivor.life -= 1;
        if !survivor.is_alive() {
            self.cast.insert(survivor.name, None);
            self.survivors_alive -= 1;
        }
        Ok(())
    }
}

/// Its place in their equipment.
fn carried_by<'a>(survivor: &Survivor, name: &'a str) -> Result<usize, NoEffect<'a>> {
    let index = survivor.equipment.iter().position(|carried| carried.item.name == name);
    index.ok_or(NoEffect::NotCarried(name))
}

fn within<'a>(reach: (u64, u64), from: Cell, to: Cell) -> Outcome<'a> {
    let steps = from.steps_to(to);
    if (reach.0..=reach.1).contains(&steps) {
        Ok(())
    } else {
        Err(NoEffect::OutOfReach { steps, reach })
    }
}
