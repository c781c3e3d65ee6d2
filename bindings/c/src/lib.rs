//! The C interface. It converts arguments and results, and computes no sight of its own.
//!
//! Comments on public items become those of `include/gridsight.h`.

#![allow(clippy::too_many_arguments, reason = "C passes each buffer as a pointer and a length")]
#![allow(dead_code, reason = "constants are here for the header")]

mod boundary;
mod engine;
mod fog;
mod grid;
mod light;
mod sight;
mod status;
mod table;
mod types;
