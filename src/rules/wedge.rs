//! Octants and hex sextants, which are one thing with different steps.

use crate::Tiling;
use crate::grid::Step;

/// A slice of the plane whose row at depth `d` has the columns `0..=d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wedge {
    pub depth: Step,
    pub column: Step,
}

const fn wedge(depth: [i32; 2], column: [i32; 2]) -> Wedge {
    Wedge { depth: Step { x: depth[0], y: depth[1] }, column: Step { x: column[0], y: column[1] } }
}

const OCTANTS: [Wedge; 8] = [
    wedge([1, 0], [0, 1]),
    wedge([0, 1], [1, 0]),
    wedge([-1, 0], [0, 1]),
    wedge([0, 1], [-1, 0]),
    wedge([1, 0], [0, -1]),
    wedge([0, -1], [1, 0]),
    wedge([-1, 0], [0, -1]),
    wedge([0, -1], [-1, 0]),
];

const SEXTANTS: [Wedge; 6] = [
    wedge([1, 0], [-1, 1]),
    wedge([0, 1], [-1, 0]),
    wedge([-1, 1], [0, -1]),
    wedge([-1, 0], [1, -1]),
    wedge([0, -1], [1, 0]),
    wedge([1, -1], [0, 1]),
];

impl Wedge {
    /// The wedges that cover the plane. Neighbours share the cells on the ray between them. The second half are the
    /// opposites of the first.
    pub fn all(tiling: Tiling) -> &'static [Wedge] {
        if tiling.is_hex() { &SEXTANTS } else { &OCTANTS }
    }

    /// A wedge that holds `step`, and the step's depth and column in it.
    #[inline(always)]
    pub fn holding(tiling: Tiling, step: Step) -> (Wedge, i32, i32) {
        let Step { x, y } = step;
        let wedge = if !tiling.is_hex() {
            OCTANTS[usize::from(y.abs() > x.abs()) + 2 * usize::from(x < 0) + 4 * usize::from(y < 0)]
        } else if y >= 0 {
            SEXTANTS[usize::from(x < 0) + usize::from(x + y < 0)]
        } else {
            SEXTANTS[3 + usize::from(x > 0) + usize::from(x + y > 0)]
        };
        let turn = cross(wedge.depth, wedge.column);
        (wedge, turn * cross(step, wedge.column), turn * cross(wedge.depth, step))
    }

    #[inline(always)]
    pub fn step(self, depth: i32, column: i32) -> Step {
        self.depth * depth + self.column * column
    }

    /// Whether the wedge answers for its column-0 ray rather than its diagonal. So each ray has one owner.
    pub fn owns_axis(self) -> bool {
        cross(self.depth, self.column) > 0
    }
}

#[inline(always)]
fn cross(a: Step, b: Step) -> i32 {
    a.x * b.y - a.y * b.x
}
