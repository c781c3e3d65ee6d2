//! Cuts cones out of the all-round views that lanes give.

use crate::grid::bits::{self, WORD};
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

#[inline(always)]
fn draw(sight: &Sight, radius: i32, eye: &Eye, mask: &mut Vec<u64>) {
    let (words, side) = (lanes::view_bytes(radius) / 8, 2 * radius + 1);
    mask.resize(words + 1, 0);
    let Some(sector) = sight.sector(eye) else { return mask.fill(!0) };
    // How far row `y` has slid is `(y + shifted) / 2` on hexes.
    let lean = |y| sight.frame.tiling.lean(y);
    let (shifted, slides) = (lean(eye.pos.y + 1) - lean(eye.pos.y), lean(2));
    let (mut word, mut bit) = (0, 0);
    for top in (-radius..radius + 1).step_by(8) {
        let (mut lefts, mut ends) = ([0; 8], [0; 8]);
        for row in 0..8 {
            let y = top + row as i32;
            let ((left, right), middle) = (sector.enclosed(y), radius + slides * ((y + shifted) >> 1));
            (lefts[row], ends[row]) = (middle + left, middle + right + 1);
        }
        for (left, end) in lefts.into_iter().zip(ends).take((radius + 1 - top) as usize) {
            let mut x = 0;
            while x < side {
                let len = (side - x).min(WORD as i32);
                let before = |column: i32| bits::low((column - x).max(0).min(len) as usize);
                let cells = before(end) & !before(left);
                word |= cells << (bit % 64);
                mask[bit / 64] = word;
                if bit % 64 + len as usize >= 64 {
                    word = cells >> (64 - bit % 64);
                }
                (x, bit) = (x + len, bit + len as usize);
            }
        }
    }
    mask[bit / 64] = word;
    let (flip, own) = (if sector.inverted { !0 } else { 0 }, bit / 2);
    mask.iter_mut().for_each(|word| *word ^= flip);
    mask[own / 64] |= 1 << (own % 64);
}
