//! Groups of observers through the beams kernel: their cones, and their runs drawn as views.

use super::chunk::Chunk;
use super::{Batch, Costs, Meter};
use crate::grid::Window;
use crate::kernel::beams::Beams;
use crate::kernel::runs::{Extent, Run};
use crate::kernel::simd::dispatch;
use crate::rules::{Eye, Sight};
use crate::{Grid, Isa, Result};

/// The most cells that the views of one group may span between them.
const MOST_CELLS: usize = 1 << 28;

#[derive(Default)]
pub(crate) struct Group {
    beams: Beams,
    /// The runs that cones leave.
    kept: Vec<Run>,
    /// All runs, which wait until the size of each view is known.
    log: Vec<Run>,
}

impl Group {
    /// [`Beams::cast`], with each eye's cone.
    #[allow(clippy::too_many_arguments, reason = "it only passes them on")]
    pub fn cast(
        &mut self,
        isa: Isa,
        meter: &Meter,
        grid: &Grid,
        sight: &Sight,
        eyes: &[Eye],
        walls: bool,
        take: &mut dyn FnMut(&[Run]),
    ) -> Result<()> {
        let has_cones = eyes.iter().any(|eye| !eye.cone.is_all_round());
        let sectors: Option<[_; Run::GROUP]> =
            has_cones.then(|| std::array::from_fn(|eye| sight.sector(eyes.get(eye)?)));
        let farthest = eyes.iter().max_by_key(|eye| eye.radius).copied().unwrap_or_default();
        self.beams.cast(isa, grid, sight, eyes, walls, &mut |runs| {
            if let Some(sectors) = &sectors {
                self.kept.clear();
                dispatch!(isa, _ => for &run in runs {
                    match &sectors[run.eye()] {
                        Some(sector) => run.cut(&sight.frame, eyes[run.eye()].pos, sector, &mut self.kept),
                        None => self.kept.push(run),
                    }
                });
            }
            take(if has_cones { &self.kept } else { runs });
            meter.pause_for(sight, &farthest)
        })
    }

    /// Makes some of the views that `chunk` lacks from slot `first` on, if that pays. `eyes` are all the chunk's.
    pub fn draw(
        &mut self,
        costs: Costs,
        meter: &Meter,
        batch: &Batch,
        eyes: &[Eye],
        first: usize,
        chunk: &mut Chunk,
    ) -> Result<()> {
        let (isa, sight, frame) = (costs.isa, &batch.sight, &batch.sight.frame);
        let is_fanned = |slot: usize| costs.fan_pays(eyes[slot].radius, eyes.len());
        if batch.grids.len() > 1 || !costs.beams_pay(eyes.len() - first, true) || is_fanned(first) {
            return Ok(());
        }
        let (mut slots, mut members, mut count, mut cells) = ([0; Run::GROUP], [Eye::default(); Run::GROUP], 0, 0);
        for slot in (first..eyes.len()).filter(|&slot| chunk.is_missing(slot) && !is_fanned(slot)).take(Run::GROUP) {
            let side = 2 * eyes[slot].radius + 1;
            cells += side.min(frame.width) as usize * side.min(frame.height) as usize;
            if cells > MOST_CELLS {
                break;
            }
            (slots[count], members[count]) = (slot, eyes[slot]);
            count += 1;
        }
        if !costs.beams_pay(count, true) {
            return Ok(());
        }
        let (members, mut log) = (&members[..count], std::mem::take(&mut self.log));
        let mut extents = [Extent::default(); Run::GROUP];
        log.clear();
        self.cast(isa, meter, batch.grid(0), sight, members, true, &mut |runs| {
            log.extend_from_slice(runs);
            dispatch!(isa, simd => for &run in runs {
                extents[run.eye()].add(simd, run);
            });
        })?;
        let mut layouts = [(0, 0); Run::GROUP];
        for ((&slot, extent), layout) in slots[..count].iter().zip(extents).zip(&mut layouts) {
            let window @ Window { corner, stride, .. } = extent.window();
            let before = corner.y as usize * stride as usize + corner.x as usize;
            *layout = (chunk.add_blank(slot, window).wrapping_sub(before), stride as usize);
        }
        dispatch!(isa, _ => paint(&log, &layouts, chunk.bytes().as_chunks_mut().0));
        self.log = log;
        Ok(())
    }
}

/// Each view's layout is the number that the bit of cell 0,0 would have, and the bits in each of its rows.
#[inline(always)]
fn paint(runs: &[Run], layouts: &[(usize, usize); Run::GROUP], words: &mut [[u8; 8]]) {
    // Stores that partly overlap would stall, so only whole words are touched.
    let set = |word: &mut [u8; 8], bits: u64| *word = (u64::from_le_bytes(*word) | bits).to_le_bytes();
    for run in runs {
        let (zero, stride) = layouts[run.eye()];
        let row = zero.wrapping_add(run.row() * stride);
        let [first, last] = [row.wrapping_add(run.left()), row.wrapping_add(run.end() - 1)];
        let (from_first, to_last) = (!0 << (first % 64), !0 >> (!last % 64));
        let beyond = if first / 64 < last / 64 { !0 } else { 0 };
        set(&mut words[first / 64], from_first & (to_last | beyond));
        set(&mut words[last / 64], to_last & beyond);
        if first / 64 + 1 < last / 64 {
            words[first / 64 + 1..last / 64].fill([!0; 8]);
        }
    }
}
