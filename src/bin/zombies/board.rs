//! Drawing the map.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::world::World;

const LARGEST_SIDE: u64 = 40;

/// The board, then what is in each cell that is not empty.
pub fn draw(out: &mut impl Write, world: &World) -> io::Result<()> {
    let side = world.map_side;
    if side > LARGEST_SIDE {
        return writeln!(
            out,
            "note: a map of side {side} is too large to draw; the limit is {LARGEST_SIDE}"
        );
    }
    let survivors = world
        .survivors
        .iter()
        .map(|survivor| (survivor.at, if survivor.is_alive() { 'S' } else { '+' }, survivor.name));
    let zombies = world.zombies.iter().map(|zombie| (zombie.at, 'Z', zombie.name));
    let items = world.items.iter().map(|lying| (lying.at, 'i', lying.item.name));
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for (at, mark, name) in survivors.chain(zombies).chain(items) {
        cells.entry((at.y, at.x)).or_default().push((mark, name));
    }

    write!(out, "  ")?;
    (0..side).try_for_each(|x| write!(out, "{x:3}"))?;
    for y in 0..side {
        write!(out, "\n{y:2}")?;
        for x in 0..side {
            let mark = match cells.get(&(y, x)).map(Vec::as_slice) {
                None => '.',
                Some([(mark, _)]) => *mark,
                Some(_) => '*',
            };
            write!(out, "{mark:>3}")?;
        }
    }
    writeln!(out, "\nS survivor, + dead survivor, Z zombie, i item, * several")?;
    for ((y, x), here) in cells {
        let names: Vec<_> = here.iter().map(|(mark, name)| format!("{name} ({mark})")).collect();
        writeln!(out, "{x} {y}: {}", names.join(", "))?;
    }
    Ok(())
}
