//! Cuts cones out of the all-round views that lanes give.

use crate::grid::{Pos, Step};
use crate::kernel::lanes;
use crate::kernel::simd::dispatch;
use crate::rules::{Eye, Sight};
use crate::{Cone, Isa, Shape};

/// The last cone's mask, which the next observer often shares. Hexes need one for each kind of row.
#[derive(Default)]
pub(super) struct Stencils {
    masks: [Vec<u64>; 2],
}

impl Stencils {
    /// Clears the cells outside each eye's cone, in views of `radius` that lie end to end.
    pub fn apply(&mut self, isa: Isa, sight: &Sight, radius: i32, eyes: &[Eye], views: &mut [u8]) {
        let views = views.as_chunks_mut::<8>().0.chunks_exact_mut(lanes::view_bytes(radius) / 8);
        let (is_hex, is_triangle) = (sight.frame.tiling.is_hex(), sight.rules.shape == Shape::Triangle);
        let mut drawn: [Option<(Cone, u32)>; 2] = [None; 2];
        dispatch!(isa, _ => for (eye, view) in eyes.iter().zip(views) {
            let kind = usize::from(is_hex && eye.pos.y % 2 == 1);
            let wanted = Some((eye.cone, if is_triangle { eye.nominal_radius } else { 0 }));
            if drawn[kind] != wanted {
                draw(sight, radius, eye, &mut self.masks[kind]);
                drawn[kind] = wanted;
            }
            for (word, mask) in view.iter_mut().zip(&self.masks[kind]) {
                *word = (u64::from_le_bytes(*word) & mask).to_le_bytes();
            }
        });
    }
}

/// Flips a bit at each end of each span, then carries the flips along the string.
#[inline(always)]
fn draw(sight: &Sight, radius: i32, eye: &Eye, mask: &mut Vec<u64>) {
    mask.clear();
    let words = lanes::view_bytes(radius) / 8;
    let Some(sector) = sight.sector(eye) else { return mask.resize(words, !0) };
    mask.resize(words + 1, 0);
    let side = 2 * radius + 1;
    for y in -radius..=radius {
        let ahead = radius + sight.frame.moved(Pos { x: 0, ..eye.pos }, Step { x: 0, y }).x;
        for span in sector.row(y).iter().take(sector.spans()) {
            let left = (ahead + span.start()).clamp(0, side);
            for x in [left, (ahead + span.end() + 1).max(left).min(side)] {
                let bit = ((y + radius) * side + x) as usize;
                mask[bit / 64] ^= !0 << (bit % 64);
            }
        }
    }
    let mut carry = 0;
    for word in mask {
        *word ^= carry;
        carry = (*word as i64 >> 63) as u64;
    }
}
