//! A map's cells as geometry.

use super::Coord;
use super::geometry::{Edge, Rect};
use crate::grid::{Pos, bits};
use crate::{Cell, Grid, Point};

/// The borders between blocking and open cells, each as long as it can be and facing the open side.
///
/// It stops early once there are more than `limit`.
pub(super) fn edges(grid: &Grid, limit: usize) -> Vec<Edge> {
    let (origin, width, height) = (grid.bounds().origin, grid.width() as i32, grid.height() as i32);
    let at = |x: i32, y: i32| [f64::from(origin.x + x), f64::from(origin.y + y)];
    let blocks = |x: i32, y: i32| grid.blocks.word32(Pos { x, y }, width, height);
    let mut edges = Vec::new();
    // Every edge runs from one corner to the next in its row or column.
    let mut corner_above = vec![0; grid.width() + 1];
    for y in 0..=height {
        let mut corner_before = 0;
        for left in (0..=width).step_by(32) {
            // The four cells round each of 32 lattice points.
            let [nw, ne, sw, se] = [blocks(left - 1, y - 1), blocks(left, y - 1), blocks(left - 1, y), blocks(left, y)];
            let corners = ((nw ^ ne) | (sw ^ se)) & ((nw ^ sw) | (ne ^ se));
            for bit in bits::ones(corners.into()) {
                let x = left + bit as i32;
                let [nw, ne, sw] = [nw, ne, sw].map(|cells| cells >> bit & 1 != 0);
                let across = Edge { start: at(corner_before, y), end: at(x, y) };
                let down = Edge { start: at(x, corner_above[x as usize]), end: at(x, y) };
                edges.extend((nw != sw).then(|| if nw { across } else { across.reversed() }));
                edges.extend((nw != ne).then(|| if ne { down } else { down.reversed() }));
                (corner_before, corner_above[x as usize]) = (x, y);
            }
        }
        if edges.len() > limit {
            break;
        }
    }
    edges
}

/// What is right beside an eye, which the scene's edges cannot tell.
#[derive(Debug, Default)]
pub(super) struct Surroundings {
    /// The quarter turns from +x in which a blocker touches the eye.
    pub shut: [bool; 4],
    /// The faces of the blockers next to the one that the eye is in.
    pub faces: [Option<Edge>; 4],
}

/// The signs of x and y in each quarter turn.
const QUARTERS: [[i32; 2]; 4] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];

impl Surroundings {
    /// For an eye inside or on the border of a rectangle.
    pub fn in_bounds(bounds: &Rect, eye: Coord) -> Self {
        let leaves = |axis: usize, sign: i32| eye[axis] == if sign > 0 { bounds.max[axis] } else { bounds.min[axis] };
        Surroundings { shut: QUARTERS.map(|[x, y]| leaves(0, x) || leaves(1, y)), ..Self::default() }
    }

    /// For an eye on a map.
    pub fn on_map(grid: &Grid, eye: Coord) -> Self {
        let along = |at: f64, sign: i32| if sign > 0 { at.floor() as i32 } else { at.ceil() as i32 - 1 };
        let touching = QUARTERS.map(|[x, y]| Point::new(along(eye[0], x), along(eye[1], y)));
        let blocks = |cell: Point| grid.get(cell).is_none_or(Cell::blocks_sight);
        match touching.map(blocks) {
            // On the seam between two blockers, the eye takes the lower side rather than see through it.
            [false, true, false, true] => Surroundings { shut: [false, true, true, true], ..Self::default() },
            [true, false, true, false] => Surroundings { shut: [true, false, true, true], ..Self::default() },
            // Its own cell never blocks. That cell's edges face away already, but its neighbours' are missing.
            [true, true, true, true] => {
                let own = touching.into_iter().find(|&cell| grid.bounds().contains(cell)).unwrap_or(touching[0]);
                let min = [f64::from(own.x), f64::from(own.y)];
                let sides = Rect { min, max: min.map(|at| at + 1.0) }.sides();
                let beyond = [[0, -1], [1, 0], [0, 1], [-1, 0]].map(|[x, y]| Point::new(own.x + x, own.y + y));
                let faces = std::array::from_fn(|side| blocks(beyond[side]).then_some(sides[side]));
                Surroundings { shut: touching.map(|cell| cell != own), faces }
            }
            shut => Surroundings { shut, ..Self::default() },
        }
    }
}
