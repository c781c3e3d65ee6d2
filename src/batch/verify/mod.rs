//! Whole-map checks that whoever is seen can see back.
//!
//! Both directions of every pair are computed on their own, by the kernels that give views.

mod keyed;
mod offsets;
mod subject;

use std::collections::BTreeSet;

use self::subject::Subject;
use super::Engine;
use crate::kernel::lanes::LANES;
use crate::rules::Sight;
use crate::{Grid, Point, Result, Rules};

/// The result of checking a whole map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symmetry {
    /// The ordered pairs of different standable cells where the first sees the second.
    pub pairs: u64,
    /// Those where the second does not see the first.
    pub one_way: u64,
    /// The first of those, up to [`MAX_EXAMPLES`](Self::MAX_EXAMPLES).
    pub examples: BTreeSet<(Point, Point)>,
}

impl Symmetry {
    /// The most one-way pairs that are kept.
    pub const MAX_EXAMPLES: usize = 100;

    fn add_one_way(&mut self, from: Point, to: Point) {
        self.one_way += 1;
        self.add_example((from, to));
    }

    fn add_example(&mut self, pair: (Point, Point)) {
        if self.examples.len() < Self::MAX_EXAMPLES {
            self.examples.insert(pair);
        } else if self.examples.last().is_some_and(|last| pair < *last) && self.examples.insert(pair) {
            self.examples.pop_last();
        }
    }

    fn absorb(&mut self, part: Symmetry) {
        self.pairs += part.pairs;
        self.one_way += part.one_way;
        part.examples.into_iter().for_each(|pair| self.add_example(pair));
    }
}

impl Engine {
    /// Counts the pairs of standable cells that see each other one way only. No all-pairs matrix is held.
    ///
    /// Every pair reported is real. At short range none can be missed; otherwise the chance that a faulty map passes is
    /// below 2⁻³², and a single wrong cell in one view is always caught.
    pub fn verify(&mut self, grid: &Grid, rules: &Rules) -> Result<Symmetry> {
        let sight = Sight::for_views(grid.frame, rules)?;
        let eye = sight.typical_eye()?;
        let (costs, passes) = (self.costs(grid, &sight), grid.frame.area().div_ceil(LANES));
        if eye.cone.is_all_round() && costs.lanes_pay(eye.radius, passes, grid.standable_count()) {
            offsets::verify(self, grid, &sight, &eye)
        } else {
            keyed::verify(self, &Subject { grid, sight, eye, custom: None })
        }
    }

    /// The same for your own field of view: `fov(from, mark)` calls `mark` with each cell that `from` sees. It may mark
    /// a cell twice, or one off the map. It is called more than once for some cells, and must give the same answer.
    ///
    /// ```
    /// use gridsight::{Engine, Grid, Point};
    ///
    /// let only_east = |from: Point, mark: &mut dyn FnMut(Point)| mark(Point::new(from.x + 1, from.y));
    /// assert_eq!(Engine::new().verify_with(&Grid::new(3, 1)?, only_east)?.one_way, 2);
    /// # Ok::<(), gridsight::Error>(())
    /// ```
    pub fn verify_with(&mut self, grid: &Grid, fov: impl Fn(Point, &mut dyn FnMut(Point)) + Sync) -> Result<Symmetry> {
        let sight = Sight::for_views(grid.frame, &Rules::unlimited())?;
        keyed::verify(self, &Subject { grid, sight, eye: sight.typical_eye()?, custom: Some(&fov) })
    }
}
