//! Shadowcasting for 512 observers at once, one to each bit of a vector, with no branch on the map.
//!
//! The edges of all the cells so far cut a wedge's slopes into intervals. Each interval holds a vector that says for
//! which observers it is still lit. For each cell, nearest row first:
//!
//! ```text
//! touch  = OR of the intervals that the cell covers
//! centre = OR of the one or two intervals at its centre
//! seen   = centre | (touch & wall)
//! each interval that it covers &= !blocks
//! ```

mod program;
mod trim;
mod windows;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use self::program::{BLOCK, Program};
use self::trim::Trim;
use super::simd::{Aligned, Isa, dispatch};
use crate::grid::{Pos, STRIP_MARGIN, Window};
use crate::rules::{Eye, Metric, Sight};
use crate::{Cell, Grid};

/// The most observers in one pass.
pub(crate) const LANES: usize = 512;
/// The largest radius of a pass.
pub(crate) const MAX_RADIUS: i32 = STRIP_MARGIN as i32;

/// One bit for each observer.
pub(crate) type Bits = [u64; 8];

/// The bytes of one packed view.
pub(crate) fn view_bytes(radius: i32) -> usize {
    (2 * radius as usize + 1).pow(2).div_ceil(64) * 8
}

/// The bytes that [`Lanes::pack`] needs for `count` views. It writes whole vectors for whole groups of eight.
pub(crate) fn packed_bytes(radius: i32, count: usize) -> usize {
    view_bytes(radius) * count.next_multiple_of(8) + 64
}

/// The layout of one packed view: a square centred on the observer, with no gap between rows.
#[inline(always)]
pub(crate) fn view_window(radius: i32, eye: Pos) -> Window {
    let side = 2 * radius + 1;
    Window { corner: Pos { x: eye.x - radius, y: eye.y - radius }, width: side, height: side, stride: side as u32 }
}

/// The kernel's reusable state.
#[derive(Default)]
pub(crate) struct Lanes {
    /// Those compiled so far. The last pass used the last of them.
    programs: Vec<Program>,
    trim: Box<Trim>,
    blocks: Aligned,
    solid: Aligned,
    lit: Aligned,
    seen: Aligned,
    spare: Aligned,
}

impl Lanes {
    /// Computes the views of 1 to [`LANES`] eyes, none with a radius above `radius`, without their cones. The eyes are
    /// all on the one grid given, or each on its own.
    ///
    /// Returns one vector for each cell of a view, row by row. Eye `i` is bit `i / 8` of word `i % 8`.
    pub fn cast(&mut self, isa: Isa, grids: &[&Grid], sight: &Sight, radius: i32, eyes: &[Eye]) -> &[Bits] {
        self.select_program(sight, radius);
        match *grids {
            [grid] => dispatch!(isa, simd => self.pass(simd, |_| grid, grids, sight, eyes)),
            _ => dispatch!(isa, simd => self.pass(simd, |lane| grids[lane], grids, sight, eyes)),
        }
        &self.seen.get()[..(2 * radius as usize + 1).pow(2)]
    }

    /// Writes the first `count` views of the last pass end to end, into [`packed_bytes`] of `out`.
    pub fn pack(&mut self, isa: Isa, count: usize, out: &mut [u8]) {
        let words = self.programs.last().expect("a pass comes first").view_bytes() / 8;
        let seen = self.seen.get::<Bits>()[..words * 64].as_chunks().0;
        let spare = self.spare.take::<Bits>(8 * BLOCK).as_chunks_mut().0.first_chunk_mut().expect("eight were taken");
        dispatch!(isa, simd => windows::store_views(simd, seen, spare, count, out));
    }

    fn select_program(&mut self, sight: &Sight, radius: i32) {
        let range = sight.range(radius);
        if self.programs.last().is_some_and(|program| program.range == range) {
            return;
        }
        let known = self.programs.iter().position(|program| program.range == range);
        let program = known.map_or_else(|| Program::new(range), |index| self.programs.swap_remove(index));
        // A pass writes only the cells in range.
        self.seen.take::<Bits>(program.view_bytes() * 8).fill([0; 8]);
        self.programs.push(program);
    }

    #[inline(always)]
    fn pass<'a, S: Simd>(
        &mut self,
        simd: S,
        grid_of: impl Fn(usize) -> &'a Grid,
        grids: &[&Grid],
        sight: &Sight,
        eyes: &[Eye],
    ) {
        let program = self.programs.last().expect("a program was selected");
        let (middle, hex) = (program.range.radius as usize, program.range.metric == Metric::Hex);
        self.trim.measure(program, eyes, |lane| &grid_of(lane).frame);

        let has_bushes = sight.shows_walls && grids.iter().any(|grid| grid.count(Cell::Bush) > 0);
        let size = program.blocks.pow(2) * BLOCK;
        let mut windows = [self.blocks.take(size), self.solid.take(if has_bushes { size } else { 0 })];
        for (plane, window) in windows.iter_mut().enumerate().filter(|(_, window)| !window.is_empty()) {
            let plane_of = |lane| if plane == 0 { &grid_of(lane).blocks } else { &grid_of(lane).solid };
            windows::load_windows(simd, program, eyes, &plane_of, window);
            if hex {
                self.trim.unshift_window(simd, program, window);
            }
            window[program.cell(middle, middle)] = [0; 8];
        }

        let seen = self.seen.take::<Bits>(program.side.pow(2));
        let lit = self.lit.take::<Bits>(2 * program.intervals).as_chunks_mut().0;
        let [blocks, solid] = windows;
        if has_bushes || sight.sealed || !sight.shows_walls {
            shadowcast::<S, true>(simd, program, sight, blocks, if has_bushes { solid } else { blocks }, lit, seen);
        } else {
            shadowcast::<S, false>(simd, program, sight, blocks, blocks, lit, seen);
        }

        self.trim.clip_to_radii(simd, program, seen);
        if hex {
            self.trim.shift_view(simd, program, seen);
        }
        self.trim.clip_to_map(simd, program, seen);
    }
}

/// Runs the program on two wedges at a time. `GENERAL` is false when every blocker is a wall that shows.
#[inline(always)]
fn shadowcast<S: Simd, const GENERAL: bool>(
    simd: S,
    program: &Program,
    sight: &Sight,
    blocks: &[Bits],
    solid: &[Bits],
    lit: &mut [[Bits; 2]],
    seen: &mut [Bits],
) {
    let none = u64x8::splat(simd, 0);
    let shows_walls = if sight.shows_walls { !none } else { none };
    // Cells let the rows overlap in one array with no bounds check in the inner loop.
    let lit = std::cell::Cell::from_mut(lit).as_slice_of_cells();
    seen[seen.len() / 2] = [!0; 8];
    for places in &program.places {
        lit[lit.len() - 1].set([[!0; 8]; 2]);
        for (cut, places) in program.cuts.iter().zip(places) {
            let (first, second) = (lit[cut.centre[0] as usize].get(), lit[cut.centre[1] as usize].get());
            let (mut clear, mut walls, mut centre, mut touch) = ([none; 2], [none; 2], [none; 2], [none; 2]);
            for (wedge, place) in places.iter().enumerate() {
                walls[wedge] = u64x8::simd_from(simd, blocks[place.cell as usize]);
                clear[wedge] = !walls[wedge];
                centre[wedge] = u64x8::simd_from(simd, first[wedge]) | u64x8::simd_from(simd, second[wedge]);
                if GENERAL {
                    walls[wedge] &= u64x8::simd_from(simd, solid[place.cell as usize]) & shows_walls;
                }
                if GENERAL && sight.sealed {
                    let [a, b] = [blocks[place.seam[0] as usize], blocks[place.seam[1] as usize]];
                    let open = !(u64x8::simd_from(simd, a) & u64x8::simd_from(simd, b));
                    clear[wedge] &= open;
                    centre[wedge] &= open;
                }
            }
            let (read, write, len) = (cut.read as usize, cut.write as usize, cut.len as usize);
            for (before, after) in lit[read..read + len].iter().zip(&lit[write..write + len]) {
                let mut pair = before.get();
                for wedge in 0..2 {
                    let light = u64x8::simd_from(simd, pair[wedge]);
                    touch[wedge] |= light;
                    pair[wedge] = (light & clear[wedge]).into();
                }
                after.set(pair);
            }
            for (wedge, place) in places.iter().enumerate() {
                seen[place.seen as usize] = (centre[wedge] | (touch[wedge] & walls[wedge])).into();
            }
        }
    }
}
