//! The Python module. It converts arguments and results, and computes no sight of its own.

mod arrays;
mod engine;
mod error;
mod fog;
mod grid;
mod jobs;
mod light;
mod options;
mod polygon;
mod table;
mod views;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the `gridsight` command, and returns its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, argv: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = gridsight::cli::run(argv);
        // Python's exit does not flush Rust's buffer.
        std::io::stdout().flush().ok();
        status
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        engine::configure,
        fog::Fog,
        grid::{Map, generate, load},
        jobs::{Shot, Symmetry, cover, exposure, matrix, sees, sees_pairs, shot, verify},
        light::{LightMap, light},
        polygon::{Polygon, Scene},
        run_command,
        table::{Table, bake, merge},
        views::{compute_fov, fov, fov_batch, fov_per_map, fov_union, fov_window},
    };
    use pyo3::prelude::*;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        super::engine::watch_forks(module)
    }
}
