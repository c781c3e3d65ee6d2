//! Adds lights to the sums, or takes them away.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};

use super::sums::{FULL, Sums};
use super::{Falloff, Light};
use crate::batch::Batch;
use crate::grid::{Frame, Pos};
use crate::kernel::simd::dispatch;
use crate::rules::Sight;
use crate::{Engine, Grid, Result, View};

/// Adds `lights`, which have been checked, or if not `adding` takes away exactly what adding them gave.
pub(super) fn add(
    engine: &mut Engine,
    grid: &Grid,
    sight: &Sight,
    falloff: Falloff,
    lights: &[Light],
    adding: bool,
    sums: &Sums,
) -> Result<()> {
    let lights = &in_good_order(&grid.frame, lights)[..];
    let (batch, isa) = (Batch::new(&grid, *sight, &lights), engine.isa);
    let parts: Vec<_> = batch.parts(batch.chunk_len(engine)).collect();
    // Workers take parts that lie far apart, so that they seldom want the same band.
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(|&part| (part as u32).wrapping_mul(0x9e37_79b9));
    engine.run(lights.len() as u64, order.into_iter(), |worker, part| {
        worker.stream(&batch, parts[part].clone(), |index, eye, view| {
            let colour = lights[index].colour.map(|level| if adding { level * FULL } else { -level * FULL });
            let glow = Glow { at: eye.pos, falloff, per_cell: 1.0 / (eye.nominal_radius as f32 + 1.0), colour };
            dispatch!(isa, simd => glow.spread(simd, &view, sums));
        })
    })
}

/// Puts lights of like radius together, for the kernels, and then neighbours, for the cache.
fn in_good_order(frame: &Frame, lights: &[Light]) -> Vec<Light> {
    let key = |light: &Light| {
        let Pos { x, y } = frame.find(light.at).expect("the light was checked");
        let size = [12, 24, 40, 64].iter().filter(|&&radius| light.radius > radius).count() as u64;
        size << 24 | (x as u64 / 32) << 14 | (y as u64 / 4)
    };
    let mut order: Vec<u64> = (0..).zip(lights).map(|(index, light)| key(light) << 36 | index).collect();
    order.sort_unstable();
    order.into_iter().map(|entry| lights[(entry % (1 << 36)) as usize]).collect()
}

#[derive(Clone, Copy)]
struct Glow {
    at: Pos,
    falloff: Falloff,
    /// What the linear weight loses with each cell of distance.
    per_cell: f32,
    /// In fixed point.
    colour: [f32; 3],
}

/// How far distances are looked up and not worked out, and the length of a row of their table.
const NEAR: i32 = 80;
const NEAR_ROW: usize = 2 * NEAR as usize + 16;

/// The distance to a cell `down` rows away, and `across` columns less any half that its row is shifted by.
#[inline(always)]
fn distance(is_hex: bool, across: i32, down: i32) -> f32 {
    let (shift, pitch_squared) = if is_hex { ((down & 1) as f32 / 2.0, 0.75) } else { (0.0, 1.0) };
    let (x, y) = (across as f32 + shift, down as f32);
    (x * x + y * y * pitch_squared).sqrt()
}

/// For squares, and for hexes.
static NEAR_DISTANCES: [OnceLock<Vec<f32>>; 2] = [const { OnceLock::new() }; 2];

fn near_distances(is_hex: bool) -> &'static [f32] {
    let row = move |down| (0..NEAR_ROW as i32).map(move |column| distance(is_hex, column - NEAR, down));
    NEAR_DISTANCES[usize::from(is_hex)].get_or_init(|| (0..=NEAR).flat_map(row).collect())
}

impl Glow {
    /// Uses only operations that round the same way on every instruction set.
    #[inline(always)]
    fn spread<S: Simd>(self, simd: S, view: &View, sums: &Sums) {
        let (columns, lean) = (view.columns(), |y| view.frame.tiling.lean(y));
        let (is_hex, shifted) = (view.frame.tiling.is_hex(), lean(self.at.y + 1) - lean(self.at.y));
        let (table, most) = (near_distances(is_hex), self.colour.iter().fold(0.0, |most, level| level.abs().max(most)));
        let per_cell = if self.falloff == Falloff::None { 0.0 } else { self.per_cell };
        let (none, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        sums.with(
            view.rows(),
            most as u32 + 1,
            #[inline(always)]
            |rows, strips| {
                for column in columns.start / 16..(columns.end + 15) / 16 {
                    let (strips, left) = (&mut strips[column as usize * sums.pitch..], column * 16 - self.at.x);
                    let cells = view.column(column * 16, rows.clone()).zip(strips).zip(rows.start - self.at.y..);
                    for ((seen, strip), down) in cells {
                        if seen as u16 == 0 {
                            continue;
                        }
                        let across = left - (down & shifted);
                        let distances = if across.abs().max(down.abs()) <= NEAR {
                            let start = down.unsigned_abs() as usize * NEAR_ROW + (across + NEAR) as usize;
                            f32x16::from_slice(simd, &table[start..start + 16])
                        } else {
                            let mut far = [0.0; 16];
                            (across..).zip(&mut far).for_each(
                                #[inline(always)]
                                |(across, far)| *far = distance(is_hex, across, down),
                            );
                            f32x16::simd_from(simd, far)
                        };
                        let linear =
                            mask32x16::from_bitmask(simd, seen).select((one - distances * per_cell).max(none), none);
                        let weight = if self.falloff == Falloff::Quadratic { linear * linear } else { linear };
                        for (sums, level) in strip.iter_mut().zip(self.colour) {
                            *sums = (i32x16::simd_from(simd, *sums) + (weight * level).to_int::<i32x16<S>>()).into();
                        }
                    }
                }
            },
        );
    }
}
