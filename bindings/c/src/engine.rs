//! The engine's handle.

use gridsight::Engine;

use crate::boundary::put_handle;
use crate::status::{GsStatus, guard};

/// Threads and scratch space. Keep one and reuse it.
pub struct GsEngine(pub(crate) Engine);

/// `threads` counts the caller's: 1 starts none, and 0 uses every core. `memory_limit` is the most bytes that one job
/// may allocate; 0 means 8 GiB.
#[unsafe(no_mangle)]
pub extern "C" fn gs_engine_new(threads: u32, memory_limit: u64, out: *mut *mut GsEngine) -> GsStatus {
    guard(|| {
        put_handle(out, || {
            // Rayon's global pool would outlive the handle, and a game may unload the library.
            let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(Engine::MAX_THREADS);
            let engine = Engine::new().with_threads(if threads == 0 { cores() } else { threads as usize })?;
            Ok(GsEngine(if memory_limit == 0 { engine } else { engine.with_memory_limit(memory_limit) }))
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_engine_free(engine: Option<Box<GsEngine>>) {
    drop(engine);
}
