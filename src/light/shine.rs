//! Adds lights to the sums, or takes them away.

use super::glow::{Fade, Glow, Lit};
use super::sums::{FULL, Sums};
use super::{Falloff, Light};
use crate::batch::Batch;
use crate::grid::{Frame, Pos};
use crate::kernel::simd::dispatch;
use crate::rules::Sight;
use crate::{Engine, Grid, Result};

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
    engine.run_with(lights.len() as u64, order.into_iter(), Lit::default, |worker, lit, part| {
        worker.stream(&batch, parts[part].clone(), |index, eye, view| {
            let colour = lights[index].colour.map(|level| if adding { level * FULL } else { -level * FULL });
            let fade = Fade { falloff, radius: eye.nominal_radius, is_hex: grid.tiling().is_hex() };
            dispatch!(isa, simd => Glow { at: eye.pos, fade, colour }.spread(simd, &view, lit, sums));
        })
    })
}

/// Puts lights of like radius together, for the kernels, and then neighbours, for the cache.
fn in_good_order(frame: &Frame, lights: &[Light]) -> Vec<Light> {
    let key = |light: &Light| {
        let Pos { x, y } = frame.find(light.at).expect("the light was checked");
        let size = [12, 24, 40, 64].iter().filter(|&&radius| light.radius > radius).count() as u64;
        size << 24 | (x as u64 / 16) << 13 | (y as u64 / 4)
    };
    let mut order: Vec<u64> = (0..).zip(lights).map(|(index, light)| key(light) << 36 | index).collect();
    order.sort_unstable();
    order.into_iter().map(|entry| lights[(entry % (1 << 36)) as usize]).collect()
}
