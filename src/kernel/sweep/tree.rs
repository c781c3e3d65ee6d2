//! The descent through the tree of slopes, whichever way its planes are stored.

use super::Slice;
use super::sheet::Sheet;
use crate::Result;
use crate::grid::Step;
use crate::kernel::simd::Isa;
use crate::rules::{Range, Sector};

/// A way to store planes of walks, and to count them.
pub(super) trait Planes {
    type Plane;

    /// How many tiles have to be visited for it. With none it is empty.
    fn weight(plane: &Self::Plane) -> usize;

    /// [`Sheet::single_steps`] for every tile.
    fn single_steps(&mut self, isa: Isa, sheet: &Sheet, step: Step, seam: Option<[Step; 2]>) -> Self::Plane;

    /// The walks that follow `first`, which goes by `step`, through a clear cell and on by `second`.
    fn join(&mut self, isa: Isa, sheet: &Sheet, first: &Self::Plane, step: Step, second: &Self::Plane) -> Self::Plane;

    /// Counts the walks between standable cells. `ends` says whether their starts are seen, and whether their ends are.
    fn count(&mut self, isa: Isa, sheet: &Sheet, step: Step, walks: &Walks<Self::Plane>, ends: [bool; 2]);

    fn recycle(&mut self, isa: Isa, sheet: &Sheet, plane: Self::Plane);
}

/// The clear walks of one step, from every cell.
pub(super) struct Walks<P> {
    depth: i32,
    column: i32,
    pub down: P,
    /// With ties rounded up, if the step has any.
    pub up: Option<P>,
}

impl<P> Walks<P> {
    pub fn up(&self) -> &P {
        self.up.as_ref().unwrap_or(&self.down)
    }
}

/// A descent through one slice of the tree.
pub(super) struct Tree<'a, P> {
    pub isa: Isa,
    pub sheet: &'a Sheet,
    pub planes: &'a mut P,
    pub slice: Slice,
    pub range: Range,
    pub sector: Option<Sector>,
    pub poll: &'a dyn Fn() -> Result<()>,
    /// Tiles counted since the last poll.
    pub work: usize,
}

impl<P: Planes> Tree<'_, P> {
    /// Counts every step of the slice.
    pub fn descend(mut self, sealed: bool) -> Result<()> {
        let wedge = self.slice.wedge;
        let [axis, diagonal] = [0, 1].map(|column| {
            let seam = (sealed && column == 1).then_some([wedge.depth, wedge.column]);
            let down = self.planes.single_steps(self.isa, self.sheet, wedge.step(1, column), seam);
            Walks { depth: 1, column, down, up: None }
        });
        if self.slice.index == 0 {
            self.multiples(if wedge.owns_axis() { &axis } else { &diagonal })?;
        }
        self.between(&axis, &diagonal)?;
        [axis, diagonal].into_iter().for_each(|walks| self.recycle(walks));
        Ok(())
    }

    /// Counts every step whose slope is strictly between those of `low` and `high`.
    fn between(&mut self, low: &Walks<P::Plane>, high: &Walks<P::Plane>) -> Result<()> {
        // Each turn recurses on the side of the longer step, whose subtree is shallow, and loops on the other.
        let (mut new_low, mut new_high) = (None, None);
        loop {
            let (low, high) = (new_low.as_ref().unwrap_or(low), new_high.as_ref().unwrap_or(high));
            let Some(middle) = self.mediant(low, high) else { break };
            if self.slice_of(&middle) == self.slice.index {
                self.multiples(&middle)?;
            }
            let replaced = if low.depth >= high.depth {
                self.between(low, &middle)?;
                new_low.replace(middle)
            } else {
                self.between(&middle, high)?;
                new_high.replace(middle)
            };
            replaced.into_iter().for_each(|walks| self.recycle(walks));
        }
        new_low.into_iter().chain(new_high).for_each(|walks| self.recycle(walks));
        Ok(())
    }

    /// The walks of `a + b`, unless there is nothing to count between the two.
    fn mediant(&mut self, a: &Walks<P::Plane>, b: &Walks<P::Plane>) -> Option<Walks<P::Plane>> {
        let (depth, column) = (a.depth + b.depth, a.column + b.column);
        let in_slice = self.slice_of(a) <= self.slice.index && self.slice.index <= self.slice_of(b);
        if !in_slice || !self.range.contains(self.slice.wedge.step(depth, column)) {
            return None;
        }
        let (a_first, b_first) = ((a, a.up(), b.up()), (b, &b.down, &a.down));
        let mut join = |(first, start, rest): (&Walks<P::Plane>, _, _)| self.join(first, start, rest);
        let (down, up) = if depth % 2 == 0 {
            (join(a_first), Some(join(b_first)))
        } else {
            (join(if P::weight(a.up()) <= P::weight(&b.down) { a_first } else { b_first }), None)
        };
        self.unless_empty(Walks { depth, column, down, up })
    }

    /// Counts `unit` and its whole multiples.
    fn multiples(&mut self, unit: &Walks<P::Plane>) -> Result<()> {
        let mut longer = None;
        if !self.range.contains(self.step(unit)) {
            return Ok(());
        }
        loop {
            let last = longer.as_ref().unwrap_or(unit);
            self.count(last)?;
            let (depth, column) = (last.depth + unit.depth, last.column + unit.column);
            let next = self.range.contains(self.slice.wedge.step(depth, column)).then(|| {
                let down = self.join(last, &last.down, &unit.down);
                Walks { depth, column, down, up: unit.up.as_ref().map(|up| self.join(last, last.up(), up)) }
            });
            longer.into_iter().for_each(|walks| self.recycle(walks));
            longer = next.and_then(|walks| self.unless_empty(walks));
            if longer.is_none() {
                return Ok(());
            }
        }
    }

    fn count(&mut self, walks: &Walks<P::Plane>) -> Result<()> {
        let step = self.step(walks);
        // A walk's start is seen by an observer that looks back along it, and its end by one that looks onwards.
        let ends = self.sector.as_ref().map_or([true; 2], |sector| [step * -1, step].map(|step| sector.contains(step)));
        if ends != [false; 2] {
            self.planes.count(self.isa, self.sheet, step, walks, ends);
        }
        self.work += P::weight(&walks.down) + 16;
        if self.work > 1 << 20 {
            self.work = 0;
            (self.poll)()?;
        }
        Ok(())
    }

    fn join(&mut self, first: &Walks<P::Plane>, start: &P::Plane, rest: &P::Plane) -> P::Plane {
        self.planes.join(self.isa, self.sheet, start, self.step(first), rest)
    }

    fn unless_empty(&mut self, walks: Walks<P::Plane>) -> Option<Walks<P::Plane>> {
        if P::weight(&walks.down) + P::weight(walks.up()) == 0 {
            self.recycle(walks);
            return None;
        }
        Some(walks)
    }

    fn recycle(&mut self, walks: Walks<P::Plane>) {
        std::iter::once(walks.down).chain(walks.up).for_each(|plane| self.planes.recycle(self.isa, self.sheet, plane));
    }

    fn step(&self, walks: &Walks<P::Plane>) -> Step {
        self.slice.wedge.step(walks.depth, walks.column)
    }

    fn slice_of(&self, walks: &Walks<P::Plane>) -> i32 {
        walks.column * self.slice.of / walks.depth
    }
}
