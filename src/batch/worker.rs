//! One thread's share of a job: its scratch space, and its line to the others.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::chunk::{Chunk, Packer};
use super::engine::Watcher;
use super::group::Group;
use super::{Batch, Costs, Kernel, Progress};
use crate::kernel::canvas::Canvas;
use crate::kernel::fan::Fan;
use crate::kernel::ray_fit;
use crate::kernel::runs::{Collector, Run};
use crate::kernel::scan::{Scanner, Sink};
use crate::kernel::sweep::Sweep;
use crate::rules::{Eye, Sight};
use crate::{Algorithm, Error, Grid, Isa, Result, View};

/// What a worker keeps from one job to the next. Aligned so that two workers never write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Scratch {
    pub solo: Solo,
    pub packer: Packer,
    pub sweep: Sweep,
    pub group: Group,
    /// Holds streamed views.
    chunk: Chunk,
    runs: Vec<Run>,
}

/// The kernels that take one observer at a time.
#[derive(Default)]
pub(crate) struct Solo {
    fan: Fan,
    scanner: Scanner,
    pub canvas: Canvas,
}

impl Solo {
    /// Reports what the eye sees as runs.
    pub fn cast(&mut self, isa: Isa, grid: &Grid, sight: &Sight, eye: &Eye, sink: &mut impl Sink) {
        cast(&mut self.scanner, isa, grid, sight, eye, sink);
    }

    pub fn view(&mut self, costs: Costs, grid: &Grid, sight: &Sight, eye: &Eye) -> View<'_> {
        if costs.fan_pays(eye.radius, 1) {
            return self.fan.view(costs.isa, grid, sight, eye);
        }
        self.canvas.draw(&grid.frame, eye, |brush| cast(&mut self.scanner, costs.isa, grid, sight, eye, brush))
    }
}

#[inline(always)]
fn cast(scanner: &mut Scanner, isa: Isa, grid: &Grid, sight: &Sight, eye: &Eye, sink: &mut impl Sink) {
    match sight.rules.algorithm {
        Algorithm::Shadowcast => scanner.cast(isa, grid, sight, eye, sink),
        Algorithm::RayFit => ray_fit::cast(grid, sight, eye, sink),
    }
}

pub(crate) struct Worker<'a> {
    pub isa: Isa,
    pub kernel: Option<Kernel>,
    pub scratch: &'a mut Scratch,
    pub meter: &'a Meter<'a>,
}

impl Worker<'_> {
    /// Reports `work` more units done, and fails if the job is to stop.
    pub fn advance(&self, work: usize) -> Result<()> {
        self.meter.advance(work)
    }

    pub fn costs(&self, grid: &Grid, sight: &Sight) -> Costs {
        Costs::new(self.isa, self.kernel, grid, sight)
    }

    /// Hands on, once each, the standable cells that up to [`Run::GROUP`] eyes see, and perhaps other cells.
    pub fn cast_runs(&mut self, grid: &Grid, sight: &Sight, eyes: &[Eye], take: &mut dyn FnMut(&[Run])) -> Result<()> {
        let (costs, Scratch { solo, group, runs, .. }) = (self.costs(grid, sight), &mut *self.scratch);
        if costs.beams_pay(eyes.len(), false) {
            return group.cast(self.isa, self.meter, grid, sight, eyes, false, take);
        }
        for (number, eye) in eyes.iter().enumerate() {
            self.meter.pause_for(sight, eye)?;
            runs.clear();
            solo.cast(self.isa, grid, sight, eye, &mut Collector { eye: number, runs });
            take(runs);
        }
        Ok(())
    }

    /// Calls `visit(index, eye, view)` in order for one chunk of a batch, and reports each as a unit done.
    #[inline(always)]
    pub fn stream(
        &mut self,
        batch: &Batch,
        part: Range<usize>,
        mut visit: impl FnMut(usize, &Eye, View),
    ) -> Result<()> {
        let costs = self.costs(batch.grid(part.start), &batch.sight);
        let Scratch { solo, group, packer, chunk, .. } = &mut *self.scratch;
        let eyes = packer.pack(costs, batch, part.clone(), chunk)?;
        let packed = chunk.used;
        for (slot, (index, eye)) in part.clone().zip(eyes).enumerate() {
            if chunk.is_missing(slot) {
                chunk.used = packed;
                group.draw(costs, self.meter, batch, eyes, slot, chunk)?;
            }
            let view = match chunk.get(batch.sight.frame, slot) {
                Some(view) => view,
                None => {
                    self.meter.pause_for(&batch.sight, eye)?;
                    solo.view(costs, batch.grid(index), &batch.sight, eye)
                }
            };
            visit(index, eye, view);
        }
        self.advance(part.len())
    }
}

/// A job's progress and its first failure, shared by its workers.
pub(crate) struct Meter<'a> {
    done: AtomicU64,
    total: u64,
    watcher: Option<&'a Watcher>,
    failure: OnceLock<Error>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(total: u64, watcher: Option<&'a Watcher>) -> Self {
        Meter { done: AtomicU64::new(0), total, watcher, failure: OnceLock::new() }
    }

    pub fn advance(&self, work: usize) -> Result<()> {
        let cancelled = self.watcher.is_some_and(|watch| {
            let done = self.done.fetch_add(work as u64, Ordering::Relaxed) + work as u64;
            watch(Progress { done, total: self.total }).is_break()
        });
        if cancelled || self.failure.get().is_some() { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Gives the job a chance to stop before a view that may take milliseconds.
    #[inline]
    pub fn pause_for(&self, sight: &Sight, eye: &Eye) -> Result<()> {
        let quick = if sight.rules.algorithm == Algorithm::RayFit { 32 } else { 2048 };
        if eye.radius > quick { self.advance(0) } else { Ok(()) }
    }

    pub(super) fn stop(&self, error: Error) {
        self.failure.get_or_init(|| error);
    }

    pub(super) fn outcome(self) -> Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }
}
