//! Symmetry at short range, 512 pairs to an operation.
//!
//! Number the cells row by row and give each run of 512 to lanes. For every offset, that says which of them see the
//! cell that far on. Keep the answer until that cell's turn comes, and compare it with the opposite offset's.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::Symmetry;
use crate::batch::{Engine, Worker};
use crate::grid::{Frame, Pos, Step, bits};
use crate::kernel::lanes::{Bits, LANES};
use crate::kernel::simd::dispatch;
use crate::rules::{Eye, Sight};
use crate::{Grid, Isa, Result};

pub(super) fn verify(engine: &mut Engine, grid: &Grid, sight: &Sight, eye: &Eye) -> Result<Symmetry> {
    let passes = grid.frame.area().div_ceil(LANES);
    let delays = Delays::new(sight, eye.radius);
    engine.afford("the check's memory of recent rows", (delays.len * 8 * engine.threads()) as u128)?;
    let standable = standable_words(grid, delays.margin);
    // Each task first repeats the passes that see into it, so there are no more tasks than threads.
    let task_len = passes.div_ceil(engine.threads()).max(delays.margin);
    let report = Mutex::new(Symmetry::default());
    engine.run(passes as u64, (0..passes).step_by(task_len), |worker, first| {
        let found = follow(worker, grid, sight, eye, &delays, &standable, first..passes.min(first + task_len))?;
        report.lock().unwrap_or_else(PoisonError::into_inner).absorb(found);
        Ok(())
    })?;
    Ok(report.into_inner().unwrap_or_else(PoisonError::into_inner))
}

fn follow(
    worker: &mut Worker,
    grid: &Grid,
    sight: &Sight,
    eye: &Eye,
    delays: &Delays,
    standable: &[u64],
    passes: Range<usize>,
) -> Result<Symmetry> {
    let (frame, mut eyes) = (&grid.frame, vec![*eye; LANES]);
    let mut comparison = Comparison::new(frame, delays, standable);
    for pass in passes.start.saturating_sub(delays.margin)..passes.end {
        let is_own = pass >= passes.start;
        if standable[(pass + delays.margin) * 8..][..8] == [0; 8] {
            comparison.skip(pass);
        } else {
            let mut pos = frame.pos(pass * LANES);
            for cell in 0..LANES {
                // This is the lane whose bit is number `cell` of a vector. Those past the map's end are masked out.
                eyes[cell % 64 * 8 + cell / 64].pos = pos;
                pos = if pos.x + 1 < frame.width {
                    Pos { x: pos.x + 1, ..pos }
                } else {
                    Pos { x: 0, y: (pos.y + 1) % frame.height }
                };
            }
            let seen = worker.scratch.packer.lanes.cast(worker.isa, &[grid], sight, eye.radius, &eyes);
            comparison.take(worker.isa, pass, seen, is_own);
        }
        worker.advance(usize::from(is_own))?;
    }
    Ok(comparison.report)
}

/// One bit for each cell in order, with `margin` passes of zeros on each side and a word more.
fn standable_words(grid: &Grid, margin: usize) -> Vec<u64> {
    let frame = &grid.frame;
    let mut words = vec![0; (frame.area().div_ceil(LANES) + 2 * margin) * 8 + 1];
    for start in (0..frame.height).flat_map(|y| (0..frame.width).step_by(32).map(move |x| Pos { x, y })) {
        let bit = margin * LANES + frame.index(start);
        let cells = u128::from(!grid.solid.word32(start, frame.width, frame.height)) << (bit % 64);
        words[bit / 64] |= cells as u64;
        words[bit / 64 + 1] |= (cells >> 64) as u64;
    }
    words
}

/// One offset that leads to a later cell.
struct Delay {
    /// Its place in a view. The opposite offset's is as far from the end.
    cell: usize,
    /// How many cells later.
    distance: usize,
    /// Where its ring of recent passes starts, and how many it holds.
    start: usize,
    passes: usize,
}

struct Delays {
    offsets: Vec<Delay>,
    /// The words in all rings.
    len: usize,
    /// The passes that the longest offset spans.
    margin: usize,
}

impl Delays {
    fn new(sight: &Sight, radius: i32) -> Self {
        let (frame, side) = (&sight.frame, 2 * radius + 1);
        let mut delays = Delays { offsets: Vec::new(), len: 0, margin: 1 };
        for cell in side * side / 2 + 1..side * side {
            let (x, y) = (cell % side - radius, cell / side - radius);
            let step = |row| frame.step(Pos { x: 0, y: row }, Pos { x, y: row + y });
            let in_range = |step: Step| sight.range(radius).contains(step);
            if x.abs() < frame.width && y < frame.height && (in_range(step(0)) || in_range(step(1))) {
                let distance = (y * frame.width + x) as usize;
                let passes = distance / LANES + 2;
                delays.offsets.push(Delay { cell: cell as usize, distance, start: delays.len, passes });
                // A ring ends with a copy of its first pass, so that a read never wraps.
                delays.len += (passes + 1) * 8;
                delays.margin = delays.margin.max(passes);
            }
        }
        delays
    }
}

struct Comparison<'a> {
    frame: &'a Frame,
    delays: &'a Delays,
    standable: &'a [u64],
    rings: Vec<u64>,
    /// For each length of ring, the slot of the current pass.
    slots: Vec<usize>,
    report: Symmetry,
}

impl<'a> Comparison<'a> {
    fn new(frame: &'a Frame, delays: &'a Delays, standable: &'a [u64]) -> Self {
        let (rings, slots) = (vec![0; delays.len + 1], vec![0; delays.margin + 1]);
        Comparison { frame, delays, standable, rings, slots, report: Symmetry::default() }
    }

    /// Moves on past cells of which none is standable. What the rings still hold there is masked out when read.
    fn skip(&mut self, pass: usize) {
        self.slots.iter_mut().enumerate().skip(1).for_each(|(passes, slot)| *slot = pass % passes);
    }

    /// Takes the views of the next pass, and if it `counts`, checks each pair whose later cell is in it.
    fn take(&mut self, isa: Isa, pass: usize, seen: &[Bits], counts: bool) {
        self.skip(pass);
        dispatch!(isa, simd => self.compare(simd, pass, seen, counts));
    }

    #[inline(always)]
    fn compare<S: Simd>(&mut self, simd: S, pass: usize, seen: &[Bits], counts: bool) {
        let here = (pass + self.delays.margin) * LANES;
        let (later, mut pairs) = (read(simd, self.standable, here), [0u64; 8]);
        for delay in &self.delays.offsets {
            let (ring, slot) = (&mut self.rings[delay.start..], self.slots[delay.passes]);
            ring[slot * 8..][..8].copy_from_slice(&seen[delay.cell]);
            if slot == 0 {
                ring[delay.passes * 8..][..8].copy_from_slice(&seen[delay.cell]);
            }
            let both = later & read(simd, self.standable, here - delay.distance);
            let back = slot * LANES;
            let back = back.checked_sub(delay.distance).unwrap_or(back + delay.passes * LANES - delay.distance);
            let onwards = read(simd, ring, back) & both;
            let backwards = u64x8::simd_from(simd, seen[seen.len() - 1 - delay.cell]) & both;
            let words: Bits = onwards.into();
            (0..8).for_each(|word| pairs[word] += 2 * u64::from(words[word].count_ones()));
            if onwards.simd_ne(backwards).any_true() && counts {
                self.blame(pass, delay.distance, onwards.into(), backwards.into());
            }
        }
        if counts {
            self.report.pairs = self.report.pairs.wrapping_add(pairs.iter().sum());
        }
    }

    /// Records the one-way pairs, and corrects a count that took every pair to go both ways.
    #[cold]
    fn blame(&mut self, pass: usize, distance: usize, onwards: Bits, backwards: Bits) {
        for word in 0..8 {
            for bit in bits::ones(onwards[word] ^ backwards[word]) {
                let later = pass * LANES + word * 64 + bit;
                let [earlier, later] = [later - distance, later].map(|index| self.frame.point(self.frame.pos(index)));
                let (from, to, correction) =
                    if onwards[word] >> bit & 1 != 0 { (earlier, later, -1) } else { (later, earlier, 1) };
                self.report.pairs = self.report.pairs.wrapping_add_signed(correction);
                self.report.add_one_way(from, to);
            }
        }
    }
}

/// The 512 bits from number `bit`.
#[inline(always)]
fn read<S: Simd>(simd: S, words: &[u64], bit: usize) -> u64x8<S> {
    let (words, shift) = (&words[bit / 64..][..9], (bit % 64) as u32);
    (u64x8::from_slice(simd, &words[..8]) >> shift) | (u64x8::from_slice(simd, &words[1..]) << 1 << (63 - shift))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Point, Rules};

    #[test]
    fn one_wrong_bit_in_either_direction_is_named() {
        let grid = Grid::new(40, 30).unwrap();
        let sight = Sight::for_views(grid.frame, &Rules::within(3)).unwrap();
        let delays = Delays::new(&sight, 3);
        let standable = standable_words(&grid, delays.margin);
        let from = Point::new(20, 12);
        for to in [Point::new(22, 14), Point::new(19, 10)] {
            let mut comparison = Comparison::new(&grid.frame, &delays, &standable);
            let cell = (12 * 40 + 20, ((to.y - from.y + 3) * 7 + to.x - from.x + 3) as usize);
            for pass in 0..3 {
                let mut seen = [[0; 8]; 49];
                seen[cell.1][cell.0 / 64] = u64::from(pass == 0) << (cell.0 % 64);
                comparison.take(Isa::best(), pass, &seen, true);
            }
            assert_eq!(comparison.report, Symmetry { pairs: 1, one_way: 1, examples: [(from, to)].into() });
        }
    }
}
