//! Fields of view: one, a batch, a stream, or their union.

use super::chunk::Chunk;
use super::worker::Scratch;
use super::{Bands, Batch, Engine};
use crate::grid::{Frame, Window, bits};
use crate::kernel::lanes::{self, MAX_RADIUS};
use crate::rules::Sight;
use crate::{Error, Grid, Observer, Result, Rules, View};

/// The views of a batch, in the order of its observers. [`Engine::views_into`] reuses its memory.
#[derive(Clone, Default)]
pub struct Views {
    chunks: Vec<Chunk>,
    chunk_len: usize,
    len: usize,
    frame: Option<Frame>,
}

impl Views {
    /// The number of observers.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there were no observers.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// What observer number `index` sees.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<View<'_>> {
        (index < self.len).then(|| self.chunks[index / self.chunk_len].get(self.frame?, index % self.chunk_len))?
    }

    /// Every view.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = View<'_>> + DoubleEndedIterator {
        (0..self.len).map(|index| self.get(index).expect("every observer has a view"))
    }
}

impl std::fmt::Debug for Views {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl Engine {
    /// What one observer sees, walls included. It runs on the calling thread, and allocates only to grow its scratch.
    #[inline]
    pub fn fov(&mut self, grid: &Grid, rules: &Rules, observer: impl Into<Observer>) -> Result<View<'_>> {
        let sight = Sight::for_views(grid.frame, rules)?;
        let eye = sight.eye(observer.into())?;
        let costs = self.costs(grid, &sight);
        Ok(self.scratch[0].solo.view(costs, grid, &sight, &eye))
    }

    /// What each observer sees. To keep memory flat, use [`for_each_view`](Self::for_each_view).
    pub fn views(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        observers: &[impl Copy + Into<Observer> + Sync],
    ) -> Result<Views> {
        let mut views = Views::default();
        self.views_into(grid, rules, observers, &mut views)?;
        Ok(views)
    }

    /// The same as [`views`](Self::views), in memory that an earlier call left. A failure leaves `views` empty.
    pub fn views_into(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        observers: &[impl Copy + Into<Observer> + Sync],
        views: &mut Views,
    ) -> Result<()> {
        views.len = 0;
        self.store(&Batch::new(&grid, Sight::for_views(grid.frame, rules)?, &observers), views)
    }

    /// What each observer sees on a map of its own. The maps must have the same size, origin and tiling.
    pub fn views_on_each(
        &mut self,
        grids: &[&Grid],
        rules: &Rules,
        observers: &[impl Copy + Into<Observer> + Sync],
    ) -> Result<Views> {
        let mut views = Views::default();
        if grids.len() != observers.len() {
            return Err(Error::MapCount { maps: grids.len(), observers: observers.len() });
        }
        let Some(first) = grids.first() else { return Ok(views) };
        if grids.iter().any(|grid| grid.frame != first.frame) {
            return Err(Error::DifferentMaps);
        }
        self.store(&Batch { grids, sight: Sight::for_views(first.frame, rules)?, observers: &observers }, &mut views)?;
        Ok(views)
    }

    /// Calls `visit(index, view)` for every observer, on the workers and in no fixed order. Nothing is kept, so memory
    /// does not grow with the batch. If any observer is refused, `visit` is never called.
    pub fn for_each_view(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        observers: &[impl Copy + Into<Observer> + Sync],
        visit: impl Fn(usize, View<'_>) + Sync,
    ) -> Result<()> {
        let batch = Batch::new(&grid, Sight::for_views(grid.frame, rules)?, &observers);
        batch.observers.check(&batch.sight)?;
        self.stream(&batch, |index, _, view| visit(index, view))
    }

    /// The same as [`for_each_view`](Self::for_each_view), where each observer also has an equal share of `out` to
    /// write to, in the observers' order.
    ///
    /// # Panics
    /// If `out` does not give each observer the same number of items, and at least one.
    pub fn write_views<T: Send>(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        observers: &[impl Copy + Into<Observer> + Sync],
        out: &mut [T],
        write: impl Fn(usize, View<'_>, &mut [T]) + Sync,
    ) -> Result<()> {
        let share = out.len().checked_div(observers.len()).unwrap_or(1).max(1);
        assert_eq!(out.len(), share * observers.len(), "each observer needs an equal share of the output");
        let batch = Batch::new(&grid, Sight::for_views(grid.frame, rules)?, &observers);
        batch.observers.check(&batch.sight)?;
        let chunk_len = batch.chunk_len(self);
        let tasks = batch.parts(chunk_len).zip(out.chunks_mut(share.saturating_mul(chunk_len)));
        self.run(batch.len() as u64, tasks, |worker, (part, out)| {
            let first = part.start;
            worker
                .stream(&batch, part, |index, _, view| write(index, view, &mut out[(index - first) * share..][..share]))
        })
    }

    /// All that any observer sees.
    pub fn union(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        observers: &[impl Copy + Into<Observer> + Sync],
    ) -> Result<View<'static>> {
        self.unite(&Batch::new(&grid, Sight::for_views(grid.frame, rules)?, &observers))
    }

    pub(crate) fn unite(&mut self, batch: &Batch) -> Result<View<'static>> {
        let frame = batch.sight.frame;
        // Each row has a word to spare, so that merging at its end stays inside its band.
        let window = Window { stride: Window::covering(&frame).stride + 64, ..Window::covering(&frame) };
        let mut bytes = self.zeroed::<u8>("the union", window.byte_len() as u128)?;
        let (stride, bands) = (window.stride as usize, Bands::new(&mut bytes, window.stride as usize / 8));
        self.stream(batch, |_, _, view| {
            bands.with(view.rows(), |rows, bytes| {
                view.for_each_word_in(rows.clone(), |start, word| {
                    bits::merge(bytes, (start.y - rows.start) as usize * stride + start.x as usize, word);
                });
            });
        })?;
        Ok(View::new(frame, window, bytes))
    }

    pub(crate) fn store(&mut self, batch: &Batch, views: &mut Views) -> Result<()> {
        let sight = &batch.sight;
        let most_bytes = |radius: i32| {
            let (width, height) = (sight.frame.width.min(2 * radius + 1), sight.frame.height.min(2 * radius + 1));
            let scanned = (width as usize / 8 + 9) * height as usize;
            (32 + scanned.max(lanes::view_bytes(radius.min(MAX_RADIUS)))) as u128 * batch.len() as u128
        };
        // Small batches fit whatever their radii, and are spared a pass to find the largest.
        if self.afford("the views", most_bytes(1 << 16)).is_err() {
            self.afford("the views", most_bytes(batch.observers.check(sight)?))?;
        }
        let chunk_len = batch.chunk_len(self);
        views.chunks.resize_with(views.chunks.len().max(batch.len().div_ceil(chunk_len)), Chunk::default);
        self.run(batch.len() as u64, batch.parts(chunk_len).zip(&mut views.chunks), |worker, (part, chunk)| {
            let costs = worker.costs(batch.grid(part.start), sight);
            let Scratch { solo, group, packer, .. } = &mut *worker.scratch;
            let eyes = packer.pack(costs, batch, part.clone(), chunk)?;
            for (slot, eye) in eyes.iter().enumerate() {
                if chunk.is_missing(slot) {
                    group.draw(costs, worker.meter, batch, eyes, slot, chunk)?;
                }
                if chunk.is_missing(slot) {
                    worker.meter.pause_for(sight, eye)?;
                    chunk.keep(slot, &solo.view(costs, batch.grid(part.start + slot), sight, eye));
                }
            }
            worker.advance(part.len())
        })?;
        (views.chunk_len, views.len, views.frame) = (chunk_len, batch.len(), Some(sight.frame));
        Ok(())
    }
}
