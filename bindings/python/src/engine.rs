//! Engines on loan to calls, which run without the GIL and stop on Ctrl-C.

use std::cell::Cell;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gridsight::Engine;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::error::{Failure, Result, invalid};

/// Looking for signals takes the GIL, so it is done no more often than this.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
const MOST_IDLE: usize = 16;

static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
static THREADS: AtomicUsize = AtomicUsize::new(0);
static MEMORY_LIMIT: AtomicU64 = AtomicU64::new(Engine::DEFAULT_MEMORY_LIMIT);
/// Engines keep their threads and scratch space between calls. Locked only with the GIL, so never during a fork.
static IDLE: Mutex<Vec<Engine>> = Mutex::new(Vec::new());

/// What a thread knows of Python's signals.
#[derive(Default)]
enum Signals {
    /// It is one of an engine's own threads.
    #[default]
    NotMine,
    Unchecked,
    CheckedAt(Instant),
    Raised(PyErr),
}

thread_local!(static SIGNALS: Cell<Signals> = Cell::default());

/// Sets, for the whole process, the threads of a job (0 is every core) and the most bytes that one result may take.
#[pyfunction]
#[pyo3(signature = (*, threads=None, memory_limit=None))]
pub fn configure(threads: Option<usize>, memory_limit: Option<u64>) -> Result<()> {
    if let Some(threads) = threads {
        THREADS.store(checked(threads)?, Relaxed);
    }
    memory_limit.inspect(|&bytes| MEMORY_LIMIT.store(bytes, Relaxed));
    Ok(())
}

/// Refuses `bytes` of `what` if that is over the memory limit.
pub fn afford(what: &'static str, bytes: u128) -> Result<()> {
    let limit = MEMORY_LIMIT.load(Relaxed);
    if bytes <= limit.into() { Ok(()) } else { Err(gridsight::Error::TooLarge { what, bytes, limit }.into()) }
}

/// The threads of a job that asks for `threads`.
pub fn thread_count(threads: Option<usize>) -> Result<usize> {
    checked(threads.unwrap_or_else(|| THREADS.load(Relaxed))).map(|count| if count == 0 { *CORES } else { count })
}

/// Runs `job` without the GIL. If a signal handler raises meanwhile, the job stops and that is the error.
pub fn run<T: Send, E: Send + Into<Failure>>(
    py: Python<'_>,
    threads: Option<usize>,
    job: impl FnOnce(&mut Engine) -> std::result::Result<T, E> + Send,
) -> Result<T> {
    let mut engine = borrow(thread_count(threads)?)?.with_memory_limit(MEMORY_LIMIT.load(Relaxed));
    SIGNALS.set(Signals::Unchecked);
    let outcome = py.detach(|| job(&mut engine));
    let mut idle = idle();
    if idle.len() == MOST_IDLE {
        idle.remove(0);
    }
    idle.push(engine);
    drop(idle);
    match SIGNALS.take() {
        Signals::Raised(error) => Err(error.into()),
        _ => outcome.map_err(Into::into),
    }
}

/// A forked child has none of its parent's threads, so it must not wait for them.
pub fn watch_forks(module: &Bound<'_, PyModule>) -> PyResult<()> {
    #[pyfunction]
    fn forget_engines() {
        idle().drain(..).for_each(std::mem::forget);
    }
    let py = module.py();
    if let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? {
        register.call((), Some(&[("after_in_child", wrap_pyfunction!(forget_engines, py)?)].into_py_dict(py)?))?;
    }
    Ok(())
}

fn checked(threads: usize) -> Result<usize> {
    if threads > Engine::MAX_THREADS {
        return Err(invalid(format!("{threads} threads are over the limit of {}", Engine::MAX_THREADS)));
    }
    Ok(threads)
}

fn idle() -> MutexGuard<'static, Vec<Engine>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn borrow(threads: usize) -> Result<Engine> {
    let mut idle = idle();
    match idle.iter().rposition(|engine| engine.threads() == threads) {
        Some(index) => Ok(idle.remove(index)),
        None => Ok(Engine::new().with_threads(threads)?.with_progress(|_| check_signals())),
    }
}

fn check_signals() -> ControlFlow<()> {
    let state = match SIGNALS.take() {
        Signals::Unchecked => Signals::CheckedAt(Instant::now()),
        Signals::CheckedAt(last) if last.elapsed() > SIGNAL_INTERVAL => {
            let raised = Python::try_attach(|py| py.check_signals().err()).flatten();
            raised.map_or_else(|| Signals::CheckedAt(Instant::now()), Signals::Raised)
        }
        same => same,
    };
    let flow = if matches!(state, Signals::Raised(_)) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    SIGNALS.set(state);
    flow
}
