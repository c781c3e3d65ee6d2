//! Maps made from a seed. All arithmetic is on integers, so a seed gives the same map everywhere.

mod canvas;
mod caves;
mod city;
mod dice;
mod maze;
mod rooms;

use crate::{Grid, Result};
pub(crate) use dice::Dice;

/// A style of generated map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No walls.
    Empty,
    /// One cell in ten is a wall.
    Noise,
    /// Wide, connected caverns.
    Caves,
    /// Connected rooms, 12 to 32 cells across.
    Rooms,
    /// Passages one cell wide, with one way between any two places.
    Maze,
    /// Streets, avenues, squares and irregular buildings.
    City,
    /// Every other cell is a wall, so that sight slips along the diagonals.
    Checkerboard,
    /// Single walls four cells apart, which split the light into many thin beams.
    Pillars,
    /// Broken diagonal walls whose cells touch only at their corners.
    Diagonals,
    /// Long corridors one cell wide, with a few gaps between them.
    Corridors,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Kind; 10] = {
        use Kind::*;
        [Empty, Noise, Caves, Rooms, Maze, City, Checkerboard, Pillars, Diagonals, Corridors]
    };

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["empty", "noise", "caves", "rooms", "maze", "city", "checkerboard", "pillars", "diagonals", "corridors"]
            [self as usize]
    }
}

/// Makes a map of walls and floor, in time proportional to its area. The same arguments always give the same map.
///
/// ```
/// use gridsight::maps::{Kind, generate};
///
/// let maze = generate(Kind::Maze, 41, 21, 7)?;
/// assert_eq!(maze, generate(Kind::Maze, 41, 21, 7)?);
/// # Ok::<(), gridsight::Error>(())
/// ```
pub fn generate(kind: Kind, width: usize, height: usize, seed: u64) -> Result<Grid> {
    Grid::check_size(width, height)?;
    let dice = &mut Dice::new(seed);
    match kind {
        Kind::Empty => Grid::new(width, height),
        Kind::Noise => pattern(width, height, |_, _| dice.one_in(10)),
        Kind::Caves => caves::draw(width, height, dice).into_grid(),
        Kind::Rooms => rooms::draw(width, height, dice).into_grid(),
        Kind::Maze => maze::draw(width, height, dice).into_grid(),
        Kind::City => city::draw(width, height, dice).into_grid(),
        Kind::Checkerboard => pattern(width, height, |x, y| (x + y) % 2 == 1),
        Kind::Pillars => pattern(width, height, |x, y| x % 4 == 2 && y % 4 == 2),
        Kind::Diagonals => pattern(width, height, |x, y| ((x + y) % 12 == 5 || (x - y) % 24 == 0) && !dice.one_in(6)),
        Kind::Corridors => pattern(width, height, |_, y| y % 2 == 1 && !dice.one_in(32)),
    }
}

fn pattern(width: usize, height: usize, mut is_wall: impl FnMut(i32, i32) -> bool) -> Result<Grid> {
    Grid::from_fn(width, height, |point| is_wall(point.x, point.y).into())
}
