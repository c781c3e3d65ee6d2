//! Caverns: the low ground of a fractal landscape, less whatever cannot be reached from its largest part.

use super::Dice;
use super::canvas::{Canvas, FLOOR, WALL};

/// About the width of a cavern, on a map that has room for it.
const WIDEST: usize = 28;
/// Heights run from 0 to this.
const PEAK: usize = 1 << 10;
/// Ground above this is rock. Well over half is below, so that most caverns join up.
const ROCK: usize = PEAK * 53 / 100;

pub(super) fn draw(width: usize, height: usize, dice: &mut Dice) -> Canvas {
    let period = (width.max(height) / 6).clamp(4, WIDEST);
    let mut octaves = [(period, 9), (period / 2, 5), ((period / 5).max(2), 2)].map(|(period, weight)| Octave {
        period,
        weight,
        above: Vec::new(),
        below: Octave::ridge(width, period, dice),
    });
    // Ground rises towards the edges, so that caverns close before they get there.
    let rim = (width.min(height) / 8).min(period / 2);
    let rise = |at: usize, side: usize| PEAK * rim.saturating_sub(at.min(side - 1 - at)).pow(2) / rim.max(1).pow(2);
    let sides: Vec<_> = (0..width).map(|x| rise(x, width) as u32).collect();
    let mut canvas = Canvas::new(width, height, WALL);
    let mut heights = sides.clone();
    for (y, row) in canvas.cells.chunks_exact_mut(width).enumerate() {
        heights.copy_from_slice(&sides);
        octaves.iter_mut().for_each(|octave| octave.add_row(y, &mut heights, dice));
        let limit = ROCK.saturating_sub(rise(y, height)) as u32;
        row.iter_mut().zip(&heights).for_each(|(cell, &height)| *cell = if height < limit { FLOOR } else { WALL });
    }
    keep_largest_cave(&mut canvas);
    canvas
}

/// Random heights on a lattice, blended smoothly in between.
struct Octave {
    period: usize,
    /// In sixteenths.
    weight: u32,
    above: Vec<u32>,
    below: Vec<u32>,
}

impl Octave {
    /// The heights along one row of the lattice.
    fn ridge(width: usize, period: usize, dice: &mut Dice) -> Vec<u32> {
        let knots: Vec<_> = (0..width / period + 2).map(|_| dice.below(PEAK) as u32).collect();
        (0..width).map(|x| blend(knots[x / period], knots[x / period + 1], ease(x % period, period))).collect()
    }

    fn add_row(&mut self, y: usize, heights: &mut [u32], dice: &mut Dice) {
        if y.is_multiple_of(self.period) {
            self.above = std::mem::replace(&mut self.below, Octave::ridge(heights.len(), self.period, dice));
        }
        let share = ease(y % self.period, self.period);
        for ((height, &above), &below) in heights.iter_mut().zip(&self.above).zip(&self.below) {
            *height += blend(above, below, share) * self.weight / 16;
        }
    }
}

/// The smoothstep of `step / steps`, out of 256.
fn ease(step: usize, steps: usize) -> u32 {
    (256 * step * step * (3 * steps - 2 * step) / steps.pow(3)) as u32
}

fn blend(from: u32, to: u32, share: u32) -> u32 {
    (from * (256 - share) + to * share) / 256
}

fn keep_largest_cave(canvas: &mut Canvas) {
    const MEASURED: u8 = 2;
    let (mut largest, mut inside) = (0, canvas.height / 2 * canvas.width + canvas.width / 2);
    for start in 0..canvas.cells.len() {
        if canvas.cells[start] == FLOOR {
            (largest, inside) = (largest, inside).max((flood(canvas, start, FLOOR, MEASURED), start));
        }
    }
    // A map of solid rock gets one cell to stand on.
    canvas.cells[inside] = MEASURED;
    flood(canvas, inside, MEASURED, FLOOR);
    canvas.cells.iter_mut().for_each(|cell| *cell = (*cell).min(WALL));
}

/// Repaints the region of `old` cells around `start`, a run at a time, and returns its area.
fn flood(canvas: &mut Canvas, start: usize, old: u8, new: u8) -> usize {
    let Canvas { width, cells, .. } = canvas;
    let (width, mut seeds, mut area) = (*width, vec![start], 0);
    while let Some(seed) = seeds.pop() {
        if cells[seed] != old {
            continue;
        }
        let row = seed - seed % width;
        let first = seed - cells[row..seed].iter().rev().take_while(|&&cell| cell == old).count();
        let len = cells[first..row + width].iter().take_while(|&&cell| cell == old).count();
        cells[first..first + len].fill(new);
        area += len;
        for next in first.checked_sub(width).into_iter().chain(Some(first + width).filter(|&next| next < cells.len())) {
            seeds.extend((next..next + len).filter(|&at| cells[at] == old && (at == next || cells[at - 1] != old)));
        }
    }
    area
}
