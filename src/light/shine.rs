//! Adds lights to the sums, or takes them away.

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
        size << 24 | (x as u64 / 32) << 14 | y as u64 / 4
    };
    let mut order: Vec<u64> = (0..).zip(lights).map(|(index, light)| key(light) << 36 | index).collect();
    order.sort_unstable();
    order.into_iter().map(|entry| lights[(entry % (1 << 36)) as usize]).collect()
}

struct Glow {
    at: Pos,
    falloff: Falloff,
    /// What the linear weight loses with each cell of distance.
    per_cell: f32,
    /// In fixed point.
    colour: [f32; 3],
}

impl Glow {
    /// Uses only operations that round the same way on every instruction set.
    #[inline(always)]
    fn spread<S: Simd>(&self, simd: S, view: &View, sums: &Sums) {
        let (frame, columns) = (view.frame, view.columns());
        let lanes = f32x16::simd_from(simd, std::array::from_fn::<f32, 16, _>(|lane| lane as f32));
        let (none, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        let most = self.colour.iter().fold(0.0, |most, level| level.abs().max(most)) as u32 + 1;
        let (slant, row_pitch_squared) = if frame.tiling.is_hex() { (0.5, 0.75) } else { (0.0, 1.0) };
        sums.with(
            view.rows(),
            most,
            #[inline(always)]
            |rows, strips| {
                for (y, strips) in rows.zip(strips.chunks_mut(sums.pitch)) {
                    let step = frame.step(self.at, Pos { x: 0, y });
                    let (left, down) = (step.x as f32 + slant * step.y as f32, step.y as f32);
                    for (strip, x) in strips[columns.start as usize / 16..]
                        .iter_mut()
                        .zip((columns.start & !15..columns.end).step_by(16))
                    {
                        let seen = view.cells(x, y) & 0xffff;
                        if seen == 0 {
                            continue;
                        }
                        let mut weight = one;
                        if self.falloff != Falloff::None {
                            let across = lanes + (left + x as f32);
                            let distance = (across * across + down * down * row_pitch_squared).sqrt();
                            weight = (one - distance * self.per_cell).max(none);
                        }
                        if self.falloff == Falloff::Quadratic {
                            weight *= weight;
                        }
                        weight = mask32x16::from_bitmask(simd, seen).select(weight, none);
                        for (sums, level) in strip.iter_mut().zip(self.colour) {
                            *sums = (i32x16::simd_from(simd, *sums) + (weight * level).to_int::<i32x16<S>>()).into();
                        }
                    }
                }
            },
        );
    }
}
