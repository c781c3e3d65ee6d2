//! Patches of 32×8 cells, by which fog is stored and redone.

use crate::View;
use crate::grid::{Frame, Pos};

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
        ((self.frame.width + WIDTH - 1) / WIDTH * self.rows) as usize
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

    /// The left edge of each column of patches that a view meets.
    #[inline(always)]
    pub fn columns(view: &View) -> impl Iterator<Item = i32> + use<> {
        (view.columns().start / WIDTH..(view.columns().end + WIDTH - 1) / WIDTH).map(|column| column * WIDTH)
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
        for x in Patches::columns(view) {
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
