//! Several layers as one map.

use crate::maps::error::Parsed;
use crate::maps::legend::inverted;
use crate::maps::read;
use crate::{Cell, Grid};

/// A map from one or more layers of cell codes, each `width` by `height`.
pub(in crate::maps) fn stack(
    [width, height]: [usize; 2],
    mut layers: impl Iterator<Item = Parsed<Vec<u8>>>,
    invert: bool,
) -> Parsed<Grid> {
    let mut codes = layers.next().transpose()?.unwrap_or_default();
    for layer in layers {
        codes.iter_mut().zip(layer?).for_each(|(below, above)| *below = both(*below, above));
    }
    if invert {
        codes.iter_mut().for_each(|code| *code = inverted(*code));
    }
    read::grid(width, height, &codes)
}

/// A cell blocks sight or feet if either layer does, so a bush and a window make a wall.
pub(in crate::maps) fn both(below: u8, above: u8) -> u8 {
    if below == above || below.min(above) == Cell::Floor as u8 { below.max(above) } else { Cell::Wall as u8 }
}
