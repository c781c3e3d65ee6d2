//! The engine's settings, and how it shares a job among its workers.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};

use super::Costs;
use super::worker::{Meter, Scratch, Worker};
use crate::rules::Sight;
use crate::{Error, Grid, Isa, Result};

/// A way to compute sight. All give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// One pair at a time, for matrices.
    Line,
    /// One observer at a time on squares, up to a radius of 55.
    Fan,
    /// One observer at a time, at any range.
    Scan,
    /// 64 observers at a time, at any range.
    Beams,
    /// 512 observers at a time, up to a radius of 64.
    Lanes,
    /// Every cell at once, for exposure.
    Sweep,
}

impl Kernel {
    /// Every kernel.
    pub const ALL: [Kernel; 6] = [Kernel::Line, Kernel::Fan, Kernel::Scan, Kernel::Beams, Kernel::Lanes, Kernel::Sweep];
}

/// How far a job has come, in units of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work finished. A job of several passes starts each from zero.
    pub done: u64,
    /// The work in all.
    pub total: u64,
}

pub(super) type Watcher = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// Runs jobs on any grid. It keeps each worker's scratch space between them, so keep one engine and reuse it.
///
/// ```
/// use gridsight::{Cell, Engine, Grid, Rules};
///
/// let mut grid = Grid::new(9, 5)?;
/// grid.set((4, 2), Cell::Wall)?;
/// let mut engine = Engine::new();
/// let views = engine.views(&grid, &Rules::within(8), &[(0, 2), (8, 0)])?;
/// let sees_east_end: Vec<bool> = views.iter().map(|view| view.contains((8, 2))).collect();
/// assert_eq!(sees_east_end, [false, true]);
/// # Ok::<(), gridsight::Error>(())
/// ```
pub struct Engine {
    /// `None` is rayon's current pool.
    pool: Option<Arc<ThreadPool>>,
    /// `None` is as many as the pool has.
    threads: Option<usize>,
    pub(crate) kernel: Option<Kernel>,
    pub(crate) isa: Isa,
    memory_limit: u64,
    watcher: Option<Box<Watcher>>,
    pub(crate) scratch: Vec<Scratch>,
}

impl Default for Engine {
    fn default() -> Self {
        Engine {
            pool: None,
            threads: None,
            kernel: None,
            isa: Isa::best(),
            memory_limit: Self::DEFAULT_MEMORY_LIMIT,
            watcher: None,
            scratch: vec![Scratch::default()],
        }
    }
}

impl Engine {
    /// The most bytes that one result may take, unless [`with_memory_limit`](Self::with_memory_limit) says otherwise.
    pub const DEFAULT_MEMORY_LIMIT: u64 = 8 << 30;
    /// The most threads that [`with_threads`](Self::with_threads) starts.
    pub const MAX_THREADS: usize = 1024;

    /// An engine on rayon's current pool, which by default has every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on this many threads, the caller's among them. So 1 starts none. 0 means every core.
    pub fn with_threads(self, threads: usize) -> Result<Self> {
        if threads > Self::MAX_THREADS {
            return Err(Error::Threads(format!("{threads} is over the limit of {}", Self::MAX_THREADS)));
        }
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build());
        let pool = pool.transpose().map_err(|cause| Error::Threads(cause.to_string()))?;
        Ok(Engine { pool: pool.map(Arc::new), threads: (threads > 0).then_some(threads), ..self })
    }

    /// Works on as many threads as `pool` has: the caller's, and the rest from `pool`.
    pub fn with_pool(self, pool: Arc<ThreadPool>) -> Self {
        Engine { threads: Some(pool.current_num_threads()), pool: Some(pool), ..self }
    }

    /// Uses this kernel wherever it can do the job, and the scan elsewhere. Left alone, the engine picks the fastest.
    pub fn with_kernel(self, kernel: impl Into<Option<Kernel>>) -> Self {
        Engine { kernel: kernel.into(), ..self }
    }

    /// Uses these instructions and not the fastest.
    pub fn with_isa(self, isa: Isa) -> Self {
        Engine { isa, ..self }
    }

    /// Refuses any job whose result or working space could take more than this many bytes.
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Engine { memory_limit: bytes, ..self }
    }

    /// Calls `watch` many times a second during a job, on every worker, the calling thread included. If it breaks,
    /// the job ends with [`Error::Cancelled`].
    pub fn with_progress(self, watch: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Engine { watcher: Some(Box::new(watch)), ..self }
    }

    /// How many threads share a job.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(rayon::current_num_threads)
    }

    #[inline]
    pub(crate) fn costs(&self, grid: &Grid, sight: &Sight) -> Costs {
        Costs::new(self.isa, self.kernel, grid, sight)
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        self.memory_limit
    }

    /// Refuses `bytes` of `what` if that is over the memory limit.
    pub fn afford(&self, what: &'static str, bytes: u128) -> Result<()> {
        let limit = self.memory_limit;
        if bytes <= u128::from(limit) { Ok(()) } else { Err(Error::TooLarge { what, bytes, limit }) }
    }

    /// `len` zeros, if the limit and the system allow.
    pub(crate) fn zeroed<T: bytemuck::Zeroable>(&self, what: &'static str, len: u128) -> Result<Vec<T>> {
        let bytes = len * size_of::<T>() as u128;
        self.afford(what, bytes)?;
        let zeros = usize::try_from(len).ok().and_then(|len| bytemuck::try_zeroed_vec(len).ok());
        zeros.ok_or(Error::OutOfMemory { what, bytes })
    }

    /// Hands `tasks` out in order to whichever worker is free, until one fails. Workers report `total` units in all.
    pub(crate) fn run<T>(
        &mut self,
        total: u64,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(&mut Worker, T) -> Result<()> + Sync,
    ) -> Result<()> {
        self.run_with(total, tasks, || (), |worker, (), task| work(worker, task))
    }

    /// The same, with a state for each worker that lasts as long as the job.
    pub(crate) fn run_with<S, T>(
        &mut self,
        total: u64,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut Worker, &mut S, T) -> Result<()> + Sync,
    ) -> Result<()> {
        let workers = if tasks.len() > 1 { self.threads().min(tasks.len()) } else { 1 };
        let tasks = Mutex::new(tasks);
        let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.on_workers(workers, total, &|worker| {
            let mut state = new_state();
            std::iter::from_fn(next)
                .try_for_each(|task| worker.advance(0).and_then(|()| work(worker, &mut state, task)))
        })
    }

    /// Runs a job that must not stop half way, with no progress callback or memory limit.
    pub(crate) fn uninterrupted<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let settings = (self.watcher.take(), std::mem::replace(&mut self.memory_limit, u64::MAX));
        let result = job(self);
        (self.watcher, self.memory_limit) = settings;
        result
    }

    fn on_workers(
        &mut self,
        workers: usize,
        total: u64,
        job: &(dyn Fn(&mut Worker) -> Result<()> + Sync),
    ) -> Result<()> {
        self.scratch.resize_with(workers.max(self.scratch.len()), Scratch::default);
        let (meter, isa, kernel) = (Meter::new(total, self.watcher.as_deref()), self.isa, self.kernel);
        let serve = &|scratch: &mut Scratch| {
            job(&mut Worker { isa, kernel, scratch, meter: &meter }).unwrap_or_else(|error| meter.stop(error));
        };
        match (&mut self.scratch[..workers], &self.pool) {
            ([only], _) => serve(only),
            (all, Some(pool)) => pool.in_place_scope(|scope| share(scope, all, serve)),
            (all, None) => rayon::in_place_scope(|scope| share(scope, all, serve)),
        }
        meter.outcome()
    }
}

/// The calling thread works too, so a short job does not wait for a sleeping one to wake.
fn share<'a>(scope: &Scope<'a>, scratch: &'a mut [Scratch], serve: &'a (impl Fn(&mut Scratch) + Sync)) {
    let (own, others) = scratch.split_first_mut().expect("a job has a worker");
    others.iter_mut().for_each(|scratch| scope.spawn(move |_| serve(scratch)));
    serve(own);
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (threads, isa) = (self.threads, self.isa.name());
        f.debug_struct("Engine").field("threads", &threads).field("isa", &isa).field("kernel", &self.kernel).finish()
    }
}
