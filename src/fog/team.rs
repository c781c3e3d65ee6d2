//! What one team sees and has explored.

use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};
use ndarray::Array2;

use super::patch::{Cells, HEIGHT, Patches, WIDTH};
use crate::grid::{Pos, bits};
use crate::kernel::simd::Aligned;
use crate::{Point, View};

/// What a team knows of a cell. The discriminant is the byte in a [texture](Team::texture).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Visibility {
    /// It has never been seen.
    #[default]
    Unseen = 0,
    /// It has been seen, but is not now.
    Remembered = 1,
    /// It is in sight.
    Visible = 2,
}

/// One team's knowledge of the map, as of the last update.
pub struct Team {
    pub(super) patches: Patches,
    pub(super) number: usize,
    pub(super) units: usize,
    /// A bit for each team whose sight it shares, its own included.
    pub(super) allies: u64,
    pub(super) wanted_allies: u64,
    /// For each cell, row by row, how many of its own units see it.
    counts: Aligned,
    /// Where the counts are not zero.
    own: Vec<Cells>,
    visible: Vec<Cells>,
    pub(super) explored: Vec<Cells>,
    revealed: Vec<Point>,
    hidden: Vec<Point>,
}

impl Team {
    pub(super) const PATCH_BYTES: usize = (WIDTH * HEIGHT) as usize * size_of::<u16>() + 3 * size_of::<Cells>();

    pub(super) fn new(patches: Patches, number: usize) -> Self {
        let [own, visible, explored] = [(); 3].map(|()| vec![Cells::default(); patches.len()]);
        let (allies, counts, revealed, hidden) = (1 << number, Aligned::default(), Vec::new(), Vec::new());
        Team {
            patches,
            number,
            units: 0,
            allies,
            wanted_allies: allies,
            counts,
            own,
            visible,
            explored,
            revealed,
            hidden,
        }
    }

    /// What the team knows of a cell. Cells off the map are unseen.
    #[inline]
    pub fn visibility(&self, point: impl Into<Point>) -> Visibility {
        self.patches.frame.find(point.into()).map_or(Visibility::Unseen, |pos| self.knowledge(pos))
    }

    /// The cells that came into view in the last update, in no fixed order.
    pub fn revealed(&self) -> &[Point] {
        &self.revealed
    }

    /// The cells that went out of view in the last update.
    pub fn hidden(&self) -> &[Point] {
        &self.hidden
    }

    /// Whether it shares sight with that team.
    pub fn is_allied_with(&self, team: usize) -> bool {
        bits::ones(self.allies).any(|ally| ally == team)
    }

    /// Every cell's [`Visibility`] as a byte, indexed `[y, x]`.
    pub fn texture(&self) -> Array2<u8> {
        let map = self.patches.frame.bounds();
        let mut texture = Array2::zeros((map.height, map.width));
        self.write_texture(texture.as_slice_mut().expect("a new array is contiguous"));
        texture
    }

    /// The same, row by row into the caller's memory.
    ///
    /// # Panics
    /// If `out` does not have one byte for each cell.
    pub fn write_texture(&self, out: &mut [u8]) {
        let frame = self.patches.frame;
        assert_eq!(out.len(), frame.area(), "one byte is needed for each cell");
        for (y, row) in (0..).zip(out.chunks_mut(frame.bounds().width)) {
            if frame.transposed() {
                row.iter_mut().zip(0..).for_each(|(byte, x)| *byte = self.knowledge(Pos { x: y, y: x }) as u8);
                continue;
            }
            for (bytes, x) in row.chunks_mut(WIDTH as usize).zip((0..).step_by(WIDTH as usize)) {
                let [visible, explored] =
                    [&self.visible, &self.explored].map(|plane| plane.as_flattened()[self.patches.row(Pos { x, y })]);
                let spelled: [u8; WIDTH as usize] =
                    std::array::from_fn(|bit| u8::from(visible & 1 << bit != 0) + u8::from(explored & 1 << bit != 0));
                bytes.copy_from_slice(&spelled[..bytes.len()]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn sees(&self, pos: Pos) -> bool {
        self.patches.get(&self.visible, pos)
    }

    /// Counts one unit's view in, or out.
    #[inline(always)]
    pub(super) fn count<S: Simd>(&mut self, simd: S, view: &View, adding: bool) {
        let (pitch, rows) = (self.pitch(), view.rows());
        let counts = self.counts.take::<u16>(pitch * self.patches.size().y as usize);
        let change = u16x32::splat(simd, if adding { 1 } else { u16::MAX });
        for x in view.columns().step_by(WIDTH as usize) {
            let mut at = rows.start as usize * pitch + x as usize;
            for seen in view.column(x, rows.clone()) {
                let counts = &mut counts[at..at + WIDTH as usize];
                let old = u16x32::from_slice(simd, counts);
                mask16x32::from_bitmask(simd, seen).select(old + change, old).store_slice(counts);
                at += pitch;
            }
        }
    }

    pub(super) fn start_update(&mut self) {
        self.allies = self.wanted_allies;
        self.revealed.clear();
        self.hidden.clear();
    }

    #[inline(always)]
    pub(super) fn recount<S: Simd>(&mut self, simd: S, patch: usize) {
        let (pitch, corner, counts) = (self.pitch(), self.patches.corner(patch), self.counts.get::<u16>());
        for (own, y) in self.own[patch].iter_mut().zip(corner.y as usize..) {
            let counts = u16x32::from_slice(simd, &counts[y * pitch + corner.x as usize..][..WIDTH as usize]);
            *own = counts.simd_ne(u16x32::splat(simd, 0)).to_bitmask() as u32;
        }
    }

    /// The counts in a row. Those to spare let a vector start at any cell, and keep rows out of each other's cache sets.
    #[inline(always)]
    fn pitch(&self) -> usize {
        (self.patches.size().x + WIDTH) as usize
    }

    fn knowledge(&self, pos: Pos) -> Visibility {
        match (self.sees(pos), self.patches.get(&self.explored, pos)) {
            (true, _) => Visibility::Visible,
            (false, true) => Visibility::Remembered,
            (false, false) => Visibility::Unseen,
        }
    }
}

/// Gives a team what it and its allies see of a patch, and lists the differences. Returns whether any cell was revealed.
#[inline(always)]
pub(super) fn share<S: Simd>(simd: S, teams: &mut [Team], team: usize, patch: usize) -> bool {
    let mut now = Cells::default();
    for ally in bits::ones(teams[team].allies) {
        now.iter_mut().zip(teams[ally].own[patch]).for_each(|(now, own)| *now |= own);
    }
    let team = &mut teams[team];
    let (before, revealed) = (std::mem::replace(&mut team.visible[patch], now), team.revealed.len());
    if before == now {
        return false;
    }
    team.explored[patch].iter_mut().zip(now).for_each(|(explored, now)| *explored |= now);
    team.patches.list(simd, patch, std::array::from_fn(|y| now[y] & !before[y]), &mut team.revealed);
    team.patches.list(simd, patch, std::array::from_fn(|y| before[y] & !now[y]), &mut team.hidden);
    team.revealed.len() > revealed
}

impl std::fmt::Debug for Team {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Team").field("number", &self.number).field("units", &self.units).finish()
    }
}
