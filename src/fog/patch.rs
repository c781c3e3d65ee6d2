//! Patches of 32×8 cells, by which fog is stored and redone.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::grid::{Frame, Pos};
use crate::{Point, View};

pub(super) const WIDTH: i32 = 32;
pub(super) const HEIGHT: i32 = 8;

/// A bit for each cell of a patch, a word to a row.
pub(super) type Cells = [u32; HEIGHT as usize];

/// A map's patches, numbered down each column in turn.
#[derive(Clone, Copy)]
pub(super) struct Patches {
    pub frame: Frame,
    rows: i32,
}

impl Patches {
    pub fn of(frame: Frame) -> Self {
        Patches { frame, rows: (frame.height + HEIGHT - 1) / HEIGHT }
    }

    pub fn len(&self) -> usize {
        (self.size().x / WIDTH * self.rows) as usize
    }

    /// The map's size, rounded up to whole patches.
    #[inline(always)]
    pub fn size(&self) -> Pos {
        Pos { x: (self.frame.width + WIDTH - 1) / WIDTH * WIDTH, y: self.rows * HEIGHT }
    }

    #[inline(always)]
    pub fn holding(&self, pos: Pos) -> usize {
        self.row(pos) / HEIGHT as usize
    }

    /// The number of the row of a patch that holds `pos`, counting through all patches.
    #[inline(always)]
    pub fn row(&self, pos: Pos) -> usize {
        (pos.x as u32 / WIDTH as u32 * (self.rows * HEIGHT) as u32 + pos.y as u32) as usize
    }

    #[inline(always)]
    pub fn corner(&self, patch: usize) -> Pos {
        Pos { x: patch as i32 / self.rows * WIDTH, y: patch as i32 % self.rows * HEIGHT }
    }

    #[inline(always)]
    pub fn get(&self, plane: &[Cells], pos: Pos) -> bool {
        plane.as_flattened()[self.row(pos)] >> (pos.x % WIDTH) & 1 != 0
    }

    /// Appends some cells of a patch to `points`.
    #[inline(always)]
    pub fn list<S: Simd>(&self, simd: S, patch: usize, cells: Cells, points: &mut Vec<Point>) {
        const AT_ONCE: usize = 16;
        let (mut numbers, mut count) = ([0; 256 + 64], 0);
        for (first, pair) in (0..=u8::MAX).step_by(64).zip(bytemuck::cast::<_, [u64; 4]>(cells)) {
            let all = u8x64::from_fn(simd, |bit| bit as u8) + first;
            all.compress(mask8x64::from_bitmask(simd, pair)).store_slice(&mut numbers[count..count + 64]);
            count += pair.count_ones() as usize;
        }
        // Adding too many and dropping the rest spares a loop of unforeseeable length.
        let (corner, len) = (self.corner(patch), points.len() + count);
        for numbers in &numbers.as_chunks::<AT_ONCE>().0[..count.div_ceil(AT_ONCE)] {
            points.extend(numbers.iter().map(|&number| {
                self.frame
                    .point(Pos { x: corner.x + i32::from(number) % WIDTH, y: corner.y + i32::from(number) / WIDTH })
            }));
        }
        points.truncate(len);
    }
}

/// The patches that an update has to look at.
pub(super) struct Touched {
    patches: Patches,
    list: Vec<usize>,
    /// For each patch, a bit for each team whose counts there have changed.
    teams: Vec<u64>,
}

impl Touched {
    pub fn new(patches: Patches) -> Self {
        Touched { patches, list: Vec::new(), teams: vec![0; patches.len()] }
    }

    #[inline(always)]
    pub fn mark(&mut self, view: &View, team: usize) {
        for column in view.columns().start / WIDTH..(view.columns().end + WIDTH - 1) / WIDTH {
            let x = column * WIDTH;
            let [top, bottom] = [view.rows().start, view.rows().end - 1].map(|y| self.patches.holding(Pos { x, y }));
            for patch in top..bottom + 1 {
                if self.teams[patch] == 0 {
                    self.list.push(patch);
                }
                self.teams[patch] |= 1 << team;
            }
        }
    }

    /// Each patch, with its teams.
    #[inline(always)]
    pub fn drain(&mut self) -> impl Iterator<Item = (usize, u64)> {
        self.list.drain(..).map(|patch| (patch, std::mem::take(&mut self.teams[patch])))
    }
}
