//! The [scan](super::scan) for 64 observers together, eight beams to a vector, with no branch on the map.
//!
//! All beams wait in one list. In each round, every beam looks along its row as far as the first run of blockers:
//!
//! ```text
//! report the cells before them whose centres are in the beam, and those of them that are walls
//! what passes on the near side, or all if there were none, is listed for the next row
//! what passes on the far side is listed for the same row
//! ```

mod list;
mod probe;
mod slopes;

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, mask64x8, u64x8};

use self::list::{Beam, FAR, LEFT, List, UP, Writer};
use self::probe::{Cells, Probe, Terrain};
use self::slopes::{ceil, floor, overhang, shadow_end, shadow_start, trailing_zeros, whole};
use super::runs::{Run, Take};
use super::simd::{Isa, dispatch};
use crate::grid::bits::WORD;
use crate::rules::{Eye, Sight};
use crate::{Grid, Result};

/// The kernel's reusable state.
#[derive(Default)]
pub(crate) struct Beams {
    now: List,
    next: List,
    probes: Vec<Probe>,
    row_ends: Vec<f64>,
    runs: Vec<u64>,
}

impl Beams {
    /// Hands on what up to [`Run::GROUP`] eyes see, without their cones. Unless it is asked for `walls`, it may leave
    /// out those that are seen only because light reaches their edge.
    pub fn cast(
        &mut self,
        isa: Isa,
        grid: &Grid,
        sight: &Sight,
        eyes: &[Eye],
        walls: bool,
        take: &mut Take,
    ) -> Result<()> {
        self.start(sight, eyes);
        let Beams { now, next, probes, row_ends, runs } = self;
        let (terrain, mut held) = (Terrain { grid, sight, row_ends }, 0);
        while next.len > 0 {
            std::mem::swap(now, next);
            let vectors = now.len.div_ceil(8);
            next.clear(16 * vectors);
            probes.resize(vectors.max(probes.len()), Probe::default());
            runs.resize((held + 16 * vectors + 8).max(runs.len()), 0);
            dispatch!(isa, simd => {
                let (beams, probes) = (now.vectors(), &mut probes[..vectors]);
                terrain.survey(simd, &beams, probes);
                let mut round = Round { terrain, walls, next: next.writer(), runs: Writer { fields: [runs], len: held } };
                for (index, probe) in probes.iter().enumerate() {
                    round.split(simd, Beam::load(simd, &beams, index), probe);
                }
                (held, next.len) = (round.runs.len, round.next.len);
            });
            if held >= Run::BATCH || next.len == 0 {
                take(bytemuck::cast_slice(&runs[..std::mem::take(&mut held)]))?;
            }
        }
        Ok(())
    }

    fn start(&mut self, sight: &Sight, eyes: &[Eye]) {
        let is_limited = eyes.iter().any(|eye| (eye.radius as u32) < sight.across);
        self.next.clear(4 * eyes.len());
        self.row_ends.clear();
        let (mut radius, mut row_ends) = (-1, 0);
        for (number, eye) in eyes.iter().enumerate() {
            if is_limited && eye.radius != radius {
                (radius, row_ends) = (eye.radius, self.row_ends.len());
                self.row_ends.extend(sight.range(radius).row_ends(&sight.frame).chain([-1]).map(f64::from));
            }
            for quadrant in [0, LEFT, UP, LEFT | UP] {
                let low = u8::from(quadrant & LEFT != 0 && sight.frame.tiling.is_hex());
                self.next.start(low.into(), list::source(eye.pos, row_ends, number) | quadrant);
            }
        }
    }
}

struct Round<'a> {
    terrain: Terrain<'a>,
    walls: bool,
    next: Writer<'a, 4>,
    runs: Writer<'a, 1>,
}

impl Round<'_> {
    #[inline(always)]
    fn split<S: Simd>(&mut self, simd: S, beam: Beam<S>, probe: &Probe) {
        let (Beam { low, high, y, is_up, .. }, sight) = (beam, self.terrain.sight);
        let Cells { blockers, walls, sealed } = self.terrain.cells(simd, &beam, probe);
        let (x, none) = (f64x8::simd_from(simd, probe.x), f64x8::splat(simd, 0.0));
        let (low_x, high_x, is_own_row) = (low * y, high * y, y.simd_eq(none));
        let last = (ceil(high_x + overhang(high)) - 1.0).min(f64x8::simd_from(simd, probe.end));
        let first = x + trailing_zeros(blockers | 1 << WORD);
        // A beam that is neither clear nor blocked is wider than a word, and goes on from there.
        let (is_alive, is_clear) = (x.simd_le(last) | is_own_row, first.simd_gt(last));
        let is_blocked = !is_clear & blockers.simd_ne(0);
        // A blocker here or beyond takes all that is left of the beam.
        let closing = ceil(high_x - overhang(high));
        let before = !blockers & (blockers - 1);
        let last_blocker = (x + trailing_zeros(!(walls | before)) - 1.0).min(closing.min(last)).max(first);

        let is_wall = is_blocked & (walls & (before + 1)).simd_ne(0);
        let shows_centre = is_blocked & ((walls | sealed) & (before + 1)).simd_eq(0);
        let last_centre = is_own_row.select(last, floor(high_x).min(last)).min(shows_centre.select(first, first - 1.0));
        let reports = is_alive & (is_clear | is_blocked) & !(is_own_row & is_up);
        if self.walls {
            let joins = is_wall & (last_centre + 1.0).simd_eq(first);
            let run = [joins.select(ceil(low_x).min(first), ceil(low_x)), joins.select(last_blocker, last_centre)];
            self.report(simd, &beam, probe, reports, run);
            self.report(simd, &beam, probe, reports & is_wall & !joins, [first, last_blocker]);
        } else {
            self.report(simd, &beam, probe, reports, [ceil(low_x), last_centre]);
        }

        let row = f64x8::simd_from(simd, probe.start[1]);
        let has_next_row =
            is_up & row.simd_gt(f64::from(sight.top)) | !is_up & row.simd_lt(f64::from(sight.frame.height - 1));
        let passes_near = is_clear | is_blocked & first.simd_gt(floor(low_x + overhang(low)));
        let near = Beam { high: is_blocked.select(shadow_start(first, y), high), least_x: none, y: y + 1.0, ..beam };
        near.push(&mut self.next, is_alive & passes_near & has_next_row);
        let far = Beam {
            low: is_blocked.select(shadow_end(last_blocker, y), low),
            least_x: is_blocked.select(none, first),
            ..beam
        };
        far.push(&mut self.next, is_alive & !is_clear & (!is_blocked | last_blocker.simd_lt(closing)));
    }

    /// Adds the cells `first..=last` of some lanes as runs, where there are any that are their quadrant's to report.
    #[inline(always)]
    fn report<S: Simd>(
        &mut self,
        simd: S,
        beam: &Beam<S>,
        probe: &Probe,
        lanes: mask64x8<S>,
        [first, last]: [f64x8<S>; 2],
    ) {
        let (frame, is_left) = (&self.terrain.sight.frame, beam.is_left);
        let [column, row] = [f64x8::simd_from(simd, probe.start[0]), f64x8::simd_from(simd, probe.start[1])];
        let shared = if frame.tiling.is_hex() { beam.y } else { f64x8::splat(simd, 0.0) };
        let mut left = is_left.select(column - last, column + first);
        let mut end = is_left.select(column - first.max(shared + 1.0), column + last) + 1.0;
        if frame.tiling.is_hex() {
            (left, end) = (left.max(0.0), end.min(f64::from(frame.width)));
        }
        let eye: u64x8<S> = beam.source & !0 << Run::EYE_SHIFT;
        self.runs.push(lanes & left.simd_lt(end), [whole(left + end * FAR + row * (FAR * FAR)) | eye]);
    }
}
