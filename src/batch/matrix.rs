//! Which observers see which targets.

use bitvec::prelude::{BitSlice, Lsb0};
use ndarray::Array2;

use super::{Batch, Costs, Engine};
use crate::grid::{Frame, Pos, Window, bits};
use crate::kernel::lanes;
use crate::kernel::line::Line;
use crate::rules::{Eye, Sight};
use crate::{Grid, Observer, Point, Result, Rules};

/// One bit for each observer and target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix {
    /// Rows of whole bytes.
    bytes: Vec<u8>,
    observers: usize,
    targets: usize,
}

impl Matrix {
    /// The number of observers and of targets.
    pub fn shape(&self) -> [usize; 2] {
        [self.observers, self.targets]
    }

    /// Whether an observer sees a target.
    ///
    /// # Panics
    /// If either index is out of range.
    pub fn get(&self, observer: usize, target: usize) -> bool {
        self.row(observer)[target]
    }

    /// The targets that one observer sees.
    ///
    /// # Panics
    /// If there is no such observer.
    pub fn row(&self, observer: usize) -> &BitSlice<u8, Lsb0> {
        &BitSlice::from_slice(self.row_bytes(observer))[..self.targets]
    }

    /// Writes one observer's row as a value for each target, such as `bool`s.
    ///
    /// # Panics
    /// If there is no such observer, or `out` is not as long as the row.
    pub fn unpack_row<T: Copy + From<bool>>(&self, observer: usize, out: &mut [T]) {
        assert_eq!(out.len(), self.targets, "one value is needed for each target");
        out.fill(T::from(false));
        for (values, &byte) in out.chunks_mut(8).zip(self.row_bytes(observer)).filter(|&(_, &byte)| byte != 0) {
            values.iter_mut().enumerate().for_each(|(bit, value)| *value = T::from(byte >> bit & 1 != 0));
        }
    }

    /// How many pairs see.
    pub fn count(&self) -> usize {
        self.bytes.iter().map(|byte| byte.count_ones() as usize).sum()
    }

    /// The matrix as a byte for each pair, indexed `[observer, target]`.
    pub fn to_array(&self) -> Array2<bool> {
        let mut array = Array2::from_elem(self.shape(), false);
        for (observer, mut row) in array.rows_mut().into_iter().enumerate() {
            self.unpack_row(observer, row.as_slice_mut().expect("a new array is contiguous"));
        }
        array
    }

    /// A matrix whose bits come from `sees(observer, target)`.
    pub(crate) fn from_fn<E>(
        [observers, targets]: [usize; 2],
        mut sees: impl FnMut(usize, usize) -> Result<bool, E>,
    ) -> Result<Self, E> {
        let mut bytes = vec![0; observers * targets.div_ceil(8)];
        for (observer, row) in bytes.chunks_mut(targets.div_ceil(8).max(1)).enumerate() {
            for target in 0..targets {
                row[target / 8] |= u8::from(sees(observer, target)?) << (target % 8);
            }
        }
        Ok(Matrix { bytes, observers, targets })
    }

    /// Whether anyone sees each target.
    pub(crate) fn columns_seen(&self) -> Vec<bool> {
        let mut any = vec![0; self.targets.div_ceil(8)];
        for observer in 0..self.observers {
            any.iter_mut().zip(self.row_bytes(observer)).for_each(|(any, byte)| *any |= byte);
        }
        (0..self.targets).map(|target| bits::get(&any, target)).collect()
    }

    fn row_bytes(&self, observer: usize) -> &[u8] {
        assert!(observer < self.observers, "there is no observer {observer} in {} rows", self.observers);
        &self.bytes[observer * self.targets.div_ceil(8)..][..self.targets.div_ceil(8)]
    }
}

impl Engine {
    /// Whether each observer [`sees`](crate::sees) each target.
    pub fn matrix(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        observers: &[impl Copy + Into<Observer> + Sync],
        targets: &[impl Copy + Into<Point>],
    ) -> Result<Matrix> {
        let batch = Batch::new(&grid, Sight::for_pairs(grid.frame, rules)?, &observers);
        batch.observers.check(&batch.sight)?;
        self.fill_matrix(batch, &Targets::new(&grid.frame, targets)?)
    }

    fn fill_matrix(&mut self, mut batch: Batch, targets: &Targets) -> Result<Matrix> {
        let (grid, row_bytes, chunk_len) = (batch.grid(0), targets.sorted.len().div_ceil(8), batch.chunk_len(self));
        // Only a target in a wall can tell the pair rule from a field of view, which is the faster.
        batch.sight.shows_walls = targets.sorted.iter().all(|target| !grid.solid.get(target.pos));
        let mut bytes = self.zeroed("the matrix", batch.len() as u128 * row_bytes as u128)?;
        let tasks = batch.parts(chunk_len).zip(bytes.chunks_mut((chunk_len * row_bytes).max(1)));
        self.run(batch.len() as u64, tasks, |worker, (part, rows)| {
            let (costs, sight, eyes) =
                (worker.costs(grid, &batch.sight), &batch.sight, &mut worker.scratch.packer.eyes);
            let mut set = |index: usize, target: &Target, seen: bool| {
                rows[(index - part.start) * row_bytes + target.column / 8] |= u8::from(seen) << (target.column % 8);
            };
            batch.observers.read(sight, part.clone(), eyes)?;
            if !targets.are_sparse(costs, eyes) {
                return worker.stream(&batch, part.clone(), |index, _, view| {
                    targets.near(view.window).flatten().for_each(|target| set(index, target, view.has(target.pos)));
                });
            }
            for (index, eye) in part.clone().zip(&*eyes) {
                let sector = sight.sector(eye);
                for target in targets.near(lanes::view_window(eye.radius, eye.pos)).flatten() {
                    if sight.reaches(eye, sector.as_ref(), grid.frame.step(eye.pos, target.pos)) {
                        set(index, target, Line::new(grid, sight.sealed, eye.pos, target.pos).is_clear());
                    }
                }
            }
            worker.advance(part.len())
        })?;
        Ok(Matrix { bytes, observers: batch.len(), targets: targets.sorted.len() })
    }
}

struct Target {
    pos: Pos,
    column: usize,
}

/// Targets in bands of rows, each from left to right, so that those near an observer are a few slices.
struct Targets {
    sorted: Vec<Target>,
    band_starts: Vec<usize>,
}

const BAND_ROWS: i32 = 32;

impl Targets {
    fn new(frame: &Frame, points: &[impl Copy + Into<Point>]) -> Result<Self> {
        let locate = |(column, &point)| match frame.locate(Into::into(point)) {
            Ok(pos) => Ok(Target { pos, column }),
            Err(cause) => Err(cause.in_list("target", column)),
        };
        let mut targets = points.iter().enumerate().map(locate).collect::<Result<Vec<_>>>()?;
        targets.sort_unstable_by_key(|target| (target.pos.y / BAND_ROWS) << 16 | target.pos.x);
        let start = |band| targets.partition_point(|target| target.pos.y / BAND_ROWS < band);
        let starts = (0..=(frame.height - 1) / BAND_ROWS + 1).map(start).collect();
        Ok(Targets { sorted: targets, band_starts: starts })
    }

    /// Every target in `window`, and a few above and below it.
    #[inline]
    fn near(&self, window: Window) -> impl Iterator<Item = &[Target]> {
        let Window { corner, width, height, .. } = window;
        let (first, last) = (corner.y.max(0) / BAND_ROWS, (corner.y + height - 1) / BAND_ROWS);
        self.band_starts[first as usize..].array_windows().take((last + 1 - first) as usize).map(
            move |&[start, end]| {
                let band = &self.sorted[start..end];
                let before = |x| band.partition_point(|target| target.pos.x < x);
                &band[before(corner.x)..before(corner.x + width)]
            },
        )
    }

    /// Whether a line to each target in range costs less than views, to judge by a few of the eyes.
    fn are_sparse(&self, costs: Costs, eyes: &[Eye]) -> bool {
        let sample = eyes.iter().step_by(eyes.len().div_ceil(4));
        let near = |eye: &Eye| self.near(lanes::view_window(eye.radius, eye.pos)).map(<[_]>::len).sum::<usize>();
        let (lines, radius) =
            sample.clone().fold((0, 0), |(lines, radius), eye| (lines + near(eye), eye.radius.max(radius)));
        costs.lines_pay(lines / sample.len(), radius, eyes.len())
    }
}
