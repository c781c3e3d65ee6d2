//! Cuts cones out of the all-round views that lanes give.

use crate::grid::bits::{self, WORD};
use crate::kernel::lanes;
use crate::kernel::simd::dispatch;
use crate::rules::{Eye, Sector, Sectors, Sight};
use crate::{Cone, Isa};

/// How many masks are drawn side by side.
const GROUP: usize = 64;

/// The masks of one pass. Observers in a row with the same cone share one, or on hexes one for each kind of row.
#[derive(Default)]
pub(super) struct Stencils {
    /// The first eye that has each mask, and the mask that each eye has.
    owners: Vec<Eye>,
    numbers: Vec<usize>,
    masks: Vec<u64>,
}

impl Stencils {
    /// Clears the cells outside each eye's cone, in views of `radius` that lie end to end.
    pub fn apply(&mut self, isa: Isa, sight: &Sight, radius: i32, eyes: &[Eye], views: &mut [u8]) {
        let (words, mut latest) = (lanes::view_bytes(radius) / 8, [(None, 0); 2]);
        self.owners.clear();
        self.numbers.clear();
        self.numbers.extend(eyes.iter().map(|eye| {
            let latest = &mut latest[usize::from(sight.frame.tiling.is_hex() && eye.pos.y % 2 == 1)];
            let outline = Some((eye.cone, sight.cut_radius(eye)));
            if latest.0 != outline {
                *latest = (outline, self.owners.len());
                self.owners.push(*eye);
            }
            latest.1
        }));
        self.masks.resize(self.owners.len() * words, 0);
        dispatch!(isa, _ => {
            for (owners, masks) in self.owners.chunks(GROUP).zip(self.masks.chunks_mut(GROUP * words)) {
                draw(sight, radius, owners, masks);
            }
            for (view, number) in views.as_chunks_mut::<8>().0.chunks_exact_mut(words).zip(&self.numbers) {
                for (word, mask) in view.iter_mut().zip(&self.masks[number * words..]) {
                    *word = (u64::from_le_bytes(*word) & mask).to_le_bytes();
                }
            }
        });
    }
}

/// Draws a mask for each of up to [`GROUP`] eyes. Every inner loop is over the eyes, and has no branch.
#[inline(always)]
fn draw(sight: &Sight, radius: i32, eyes: &[Eye], masks: &mut [u64]) {
    let (count, side, tiling) = (eyes.len().min(GROUP), 2 * radius + 1, sight.frame.tiling);
    let (mut sectors, mut shifted, mut flips, mut all_round) =
        (Sectors::<GROUP>::EMPTY, [0; GROUP], [0; GROUP], [0; GROUP]);
    let (mut cones, mut cut_radii) = ([Cone::ALL_ROUND; GROUP], [0; GROUP]);
    for (lane, eye) in eyes[..count].iter().enumerate() {
        (cones[lane], cut_radii[lane]) = (eye.cone, sight.cut_radius(eye).unwrap_or(0));
        shifted[lane] = tiling.lean(eye.pos.y + 1) - tiling.lean(eye.pos.y);
        all_round[lane] = if eye.cone.is_all_round() { !0 } else { 0 };
    }
    let is_cut = sight.cut_radius(&eyes[0]).is_some();
    for lane in 0..count {
        sectors.set(lane, Sector::new(cones[lane], tiling, is_cut.then_some(cut_radii[lane])));
        flips[lane] = if sectors.get(lane).inverted { !0 } else { 0 };
    }
    let (words, own) = (masks.len() / count, (side * side / 2) as usize);
    let mut finish = |word: usize, cells: &[u64; GROUP]| {
        let own = u64::from(word == own / 64) << (own % 64);
        for (lane, mask) in masks.chunks_exact_mut(words).take(count).enumerate() {
            mask[word] = (cells[lane] ^ flips[lane]) | all_round[lane] | own;
        }
    };
    let (mut filling, mut spilt, mut bit, slides) = ([0; GROUP], [0; GROUP], 0, tiling.lean(2));
    for y in -radius..radius + 1 {
        for x in (0..side).step_by(WORD) {
            let len = (side - x).min(WORD as i32);
            for lane in 0..count {
                // On hexes, row `y` has slid by `(y + shifted) / 2`.
                let ((left, right), middle) =
                    (sectors.get(lane).enclosed(y), radius + slides * ((y + shifted[lane]) >> 1));
                let before = |column: i32| bits::low((middle + column - x).max(0).min(len) as usize);
                let cells = before(right + 1) & !before(left);
                filling[lane] |= cells << (bit % 64);
                spilt[lane] = cells >> 1 >> (63 - bit % 64);
            }
            if bit % 64 + len as usize >= 64 {
                finish(bit / 64, &filling);
                filling = spilt;
            }
            bit += len as usize;
        }
    }
    finish(bit / 64, &filling);
}
