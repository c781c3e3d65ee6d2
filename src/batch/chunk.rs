//! The views of up to 512 observers, packed into one buffer.

use std::ops::Range;

use super::stencil::Stencils;
use super::{Batch, Costs};
use crate::grid::{Frame, Window};
use crate::kernel::lanes::{self, Lanes};
use crate::rules::Eye;
use crate::{Grid, Result, View};

/// Where a view's bits are. An empty window is a view that has yet to be made.
#[derive(Clone, Copy, Default)]
struct Slot {
    start: usize,
    window: Window,
}

#[derive(Clone, Default)]
pub(crate) struct Chunk {
    /// Only ever grows, so reuse costs no clearing.
    bytes: Vec<u8>,
    pub used: usize,
    slots: Vec<Slot>,
}

impl Chunk {
    #[inline(always)]
    pub fn get(&self, frame: Frame, slot: usize) -> Option<View<'_>> {
        let Slot { start, window } = self.slots[slot];
        (window.height > 0).then(|| View::new(frame, window, &self.bytes[start..]))
    }

    #[inline(always)]
    pub fn is_missing(&self, slot: usize) -> bool {
        self.slots[slot].window.height == 0
    }

    /// Keeps a copy of a view whose rows start on whole bytes and have a word to spare.
    pub fn keep(&mut self, slot: usize, view: &View) {
        let (from_bytes, row_bytes) = (view.window.stride as usize / 8, (view.window.width as usize).div_ceil(64) * 8);
        let window = Window { stride: row_bytes as u32 * 8, ..view.window };
        self.slots[slot] = Slot { start: self.used, window };
        let rows = self.extend(row_bytes * window.height as usize).chunks_exact_mut(row_bytes);
        for (to, from) in rows.zip(view.bytes.chunks(from_bytes)) {
            match row_bytes {
                8 => to.copy_from_slice(&from[..8]),
                16 => to.copy_from_slice(&from[..16]),
                _ => to.copy_from_slice(&from[..row_bytes]),
            }
        }
    }

    /// Makes an empty view, and returns the number of its first bit among [`bytes`](Self::bytes).
    pub fn add_blank(&mut self, slot: usize, window: Window) -> usize {
        self.slots[slot] = Slot { start: self.used, window };
        self.extend(window.bit_len().div_ceil(8)).fill(0);
        self.slots[slot].start * 8
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// Room for `len` more bytes, with the word of slack after them that a view needs.
    fn extend(&mut self, len: usize) -> &mut [u8] {
        self.used += len;
        if self.bytes.len() < self.used + 8 {
            self.bytes.resize(self.used + 8, 0);
        }
        &mut self.bytes[self.used - len..self.used]
    }
}

/// Sends as much of a chunk through lanes as pays.
#[derive(Default)]
pub(crate) struct Packer {
    pub lanes: Lanes,
    pub eyes: Vec<Eye>,
    /// The eyes that go through lanes, when not all do.
    near: Vec<Eye>,
    stencils: Stencils,
}

impl Packer {
    /// Starts `chunk` afresh for part of a batch, and returns its eyes. Views that are left missing are for the other kernels.
    pub fn pack(&mut self, costs: Costs, batch: &Batch, part: Range<usize>, chunk: &mut Chunk) -> Result<&[Eye]> {
        batch.observers.read(&batch.sight, part.clone(), &mut self.eyes)?;
        let (isa, eyes, sight) = (costs.isa, &self.eyes[..], &batch.sight);
        chunk.used = 0;
        chunk.slots.clear();
        let Some(radius) = costs.lanes_radius(eyes) else {
            chunk.slots.resize(eyes.len(), Slot::default());
            return Ok(eyes);
        };
        let (view_bytes, mut count, mut any_cone) = (lanes::view_bytes(radius), 0, false);
        chunk.slots.extend(eyes.iter().map(|eye| {
            if eye.radius > radius {
                return Slot::default();
            }
            (count, any_cone) = (count + 1, any_cone | !eye.cone.is_all_round());
            Slot { start: (count - 1) * view_bytes, window: lanes::view_window(radius, eye.pos) }
        }));
        let near = if count == eyes.len() {
            eyes
        } else {
            self.near.clear();
            self.near.extend(eyes.iter().filter(|eye| eye.radius <= radius));
            &self.near
        };
        if batch.grids.len() == 1 {
            self.lanes.cast(isa, batch.grids, sight, radius, near);
        } else {
            let grids = batch.grids[part].iter().zip(eyes).filter(|(_, eye)| eye.radius <= radius);
            self.lanes.cast(isa, &grids.map(|(&grid, _)| grid).collect::<Vec<&Grid>>(), sight, radius, near);
        }
        let bytes = chunk.extend(lanes::packed_bytes(radius, count));
        self.lanes.pack(isa, count, bytes);
        if any_cone {
            self.stencils.apply(isa, sight, radius, near, bytes);
        }
        Ok(eyes)
    }
}
