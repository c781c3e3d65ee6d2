//! What a group of observers sees, as runs of cells in no order.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u64x2};

use super::scan::Sink;
use crate::Result;
use crate::grid::{Frame, Pos, Window};
use crate::rules::Sector;

/// Receives some of a group's runs. If it fails, the cast ends.
pub(crate) type Take<'a> = dyn FnMut(&[Run]) -> Result<()> + 'a;

/// Cells of one row that one observer sees: from the lowest bits, the first column, the one after the last, and the row.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Run(u64);

impl Run {
    /// The most observers in a group.
    pub const GROUP: usize = 64;
    pub(super) const EYE_SHIFT: u32 = 58;
    /// About how many are handed on at a time.
    pub(super) const BATCH: usize = 512;

    #[inline(always)]
    pub fn new(eye: usize, start: Pos, len: usize) -> Self {
        let (x, y) = (start.x as u64, start.y as u64);
        Run(x | (x + len as u64) << 16 | y << 32 | (eye as u64) << Self::EYE_SHIFT)
    }

    #[inline(always)]
    pub fn left(self) -> usize {
        usize::from(self.0 as u16)
    }

    #[inline(always)]
    pub fn end(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        usize::from((self.0 >> 32) as u16)
    }

    /// The observer's number in its group.
    #[inline(always)]
    pub fn eye(self) -> usize {
        (self.0 >> Self::EYE_SHIFT) as usize
    }

    /// Adds to `kept` what lies in the sector of an observer at `eye`.
    #[inline(always)]
    pub fn cut(self, frame: &Frame, eye: Pos, sector: &Sector, kept: &mut Vec<Run>) {
        let y = self.row() as i32;
        sector.cut(frame, eye, y, self.left() as i32..self.end() as i32, |part| {
            kept.push(Run::new(self.eye(), Pos { x: part.start, y }, part.len()));
        });
    }
}

/// The smallest rectangle round some runs: the greatest of each field, and of each field's complement.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent([u64; 2]);

impl Extent {
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, run: Run) {
        let fields = u64x2::splat(simd, run.0) ^ u64x2::simd_from(simd, [0, !0]);
        let most = u64x2::simd_from(simd, self.0).bitcast::<u16x8<S>>().max(fields.bitcast::<u16x8<S>>());
        self.0 = most.bitcast::<u64x2<S>>().into();
    }

    /// With no gap between its rows. There must have been a run.
    pub fn window(self) -> Window {
        let (most, least) = (Run(self.0[0]), Run(!self.0[1]));
        let (width, height) = ((most.end() - least.left()) as i32, (most.row() + 1 - least.row()) as i32);
        Window { corner: Pos { x: least.left() as i32, y: least.row() as i32 }, width, height, stride: width as u32 }
    }
}

/// Collects one observer's runs from the scan.
pub(crate) struct Collector<'a> {
    pub eye: usize,
    pub runs: &'a mut Vec<Run>,
}

impl Sink for Collector<'_> {
    const TAKES_WALLS: bool = false;

    #[inline(always)]
    fn run(&mut self, start: Pos, len: usize) {
        self.runs.push(Run::new(self.eye, start, len));
    }
}
