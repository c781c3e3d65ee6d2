//! How many observers see each cell.

use ndarray::Array2;

use super::{Bands, Batch, Engine, Kernel, Worker};
use crate::grid::{Pos, bits};
use crate::kernel::simd::dispatch;
use crate::kernel::sweep::{self, Slice, TILE_HEIGHT, TILE_WIDTH, Tiles};
use crate::rules::{Eye, Sight};
use crate::{Error, Grid, Observer, Point, Result, Rules};

/// The sides of a block of the sweep, unless the radius calls for more. Its planes and counters fit in cache.
const BLOCK_WIDTH: i32 = 384;
const BLOCK_HEIGHT: i32 = 256;
/// What a sweep holds for each cell of its block: a bit in each plane and counter.
const SWEEP_BYTES_PER_CELL: u128 = 10;

impl Engine {
    /// For each standable cell, how many standable cells see it, itself included; 0 elsewhere. Indexed `[y, x]`.
    pub fn exposure(&mut self, grid: &Grid, rules: &Rules) -> Result<Array2<u32>> {
        let sight = Sight::for_pairs(grid.frame, rules)?;
        let eye = sight.typical_eye()?;
        if self.kernel.is_some_and(|kernel| kernel != Kernel::Sweep) {
            self.afford("the observers", (grid.standable_count() * size_of::<Point>()) as u128)?;
            return self.exposure_from(grid, rules, &grid.standable().collect::<Vec<_>>());
        }
        let (blocks, wedges) = (blocks(grid, eye.radius), sweep::wedges(grid, eye.radius));
        // Few blocks are shared out by direction too.
        let shares = if self.threads() > 1 && blocks.len() < 8 * self.threads() { 4 * self.threads() } else { 1 };
        let slices_of_wedge = shares.div_ceil(wedges.len()) as i32;
        let slices: Vec<Slice> = (0..slices_of_wedge)
            .flat_map(|index| wedges.iter().map(move |&wedge| Slice { wedge, index, of: slices_of_wedge }))
            .collect();
        let shares: Vec<&[Slice]> = slices.chunks(if shares == 1 { slices.len() } else { 1 }).collect();
        let block_area = blocks[0].len() as u128 * (TILE_WIDTH * TILE_HEIGHT) as u128;
        self.afford("the sweep's planes", block_area * SWEEP_BYTES_PER_CELL * self.threads() as u128)?;

        let mut counts = self.zeroed("the counts", grid.frame.area() as u128)?;
        let bands = Bands::new(&mut counts, grid.frame.width as usize);
        self.run((blocks.len() * slices.len()) as u64, 0..blocks.len() * shares.len(), |worker, task| {
            let (block, share) = (&blocks[task / shares.len()], task % shares.len());
            sweep(worker, grid, &sight, &eye, block, shares[share], share == 0, &bands)
        })?;
        Ok(grid.frame.array(counts))
    }

    /// For each standable cell, how many of `observers` see it; 0 elsewhere. Indexed `[y, x]`.
    pub fn exposure_from(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        observers: &[impl Copy + Into<Observer> + Sync],
    ) -> Result<Array2<u32>> {
        // Walls are not counted, and the kernels are fastest when they may show them.
        let sight = Sight { shows_walls: true, ..Sight::for_pairs(grid.frame, rules)? };
        self.count_views(&Batch::new(&grid, sight, &observers))
    }

    fn count_views(&mut self, batch: &Batch) -> Result<Array2<u32>> {
        if u32::try_from(batch.len()).is_err() {
            return Err(Error::Rules(format!("counts are 32-bit, so give at most {} observers", u32::MAX)));
        }
        let (grid, isa, width) = (batch.grid(0), self.isa, batch.sight.frame.width as usize);
        let mut counts = self.zeroed::<u32>("the counts", grid.frame.area() as u128)?;
        let bands = Bands::new(&mut counts, width);
        self.stream(batch, |_, _, view| {
            dispatch!(isa, _ => bands.with(view.rows(), #[inline(always)] |rows, counts| {
                view.for_each_word_in(rows.clone(), #[inline(always)] |start, word| {
                    let standable = word & !bits::read(&grid.solid.rows, grid.solid.row_bit(start));
                    add_bits(&mut counts[(start.y - rows.start) as usize * width + start.x as usize..], standable);
                });
            }));
        })?;
        Ok(grid.frame.array(counts))
    }
}

/// Adds one to the count of each set bit, sixteen at a time where there is room.
#[inline(always)]
fn add_bits(counts: &mut [u32], mut word: u64) {
    let (sixteens, rest) = counts.as_chunks_mut::<16>();
    for sixteen in sixteens {
        if word == 0 {
            return;
        }
        sixteen.iter_mut().enumerate().for_each(|(bit, count)| *count += word as u32 >> bit & 1);
        word >>= 16;
    }
    bits::ones(word).for_each(|bit| rest[bit] += 1);
}

/// Cuts the map into blocks large enough that the margin of `radius` round each is a small part of the work.
fn blocks(grid: &Grid, radius: i32) -> Vec<Tiles> {
    let split = |tiles: std::ops::Range<i32>, cells: i32, tile: i32| {
        let pieces = (tiles.len() / (cells.max(6 * radius) / tile) as usize).max(1);
        let size = tiles.len().div_ceil(pieces);
        tiles.clone().step_by(size).map(move |start| start..tiles.end.min(start + size as i32))
    };
    let rows = split(Tiles::of_rows(grid, 0..i32::MAX).rows, BLOCK_HEIGHT, TILE_HEIGHT);
    rows.flat_map(|rows| {
        let columns = split(Tiles::of_rows(grid, rows.clone()).columns, BLOCK_WIDTH, TILE_WIDTH);
        columns.map(move |columns| Tiles { columns, rows: rows.clone() })
    })
    .collect()
}

/// Adds the counts of some slices of one block to `bands`.
#[allow(clippy::too_many_arguments, reason = "it is the body of one closure")]
fn sweep(
    worker: &mut Worker,
    grid: &Grid,
    sight: &Sight,
    eye: &Eye,
    block: &Tiles,
    slices: &[Slice],
    counts_self: bool,
    bands: &Bands<u32>,
) -> Result<()> {
    let (isa, meter, sweep) = (worker.isa, worker.meter, &mut worker.scratch.sweep);
    if !sweep.start(grid, eye.radius, block.clone(), counts_self) {
        return meter.advance(slices.len());
    }
    for &slice in slices {
        sweep.count(isa, sight, eye, slice, &|| meter.advance(0))?;
        meter.advance(1)?;
    }
    for row in block.rows.clone() {
        // A row of tiles lies within one band.
        bands.with(row * TILE_HEIGHT..grid.frame.height.min((row + 1) * TILE_HEIGHT), |rows, totals| {
            dispatch!(isa, _ => sweep.finish_row(isa, grid, row, #[inline(always)] |start, counts| {
                let totals = &mut totals[grid.frame.index(Pos { x: start.x, y: start.y - rows.start })..];
                match (totals.first_chunk_mut::<32>(), counts.first_chunk::<32>()) {
                    (Some(totals), Some(counts)) => *totals = std::array::from_fn(|x| totals[x] + counts[x]),
                    _ => totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count),
                }
            }));
        });
    }
    Ok(())
}
