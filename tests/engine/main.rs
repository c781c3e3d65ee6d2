//! The engine, held to the plain reference.

mod edges;
mod jobs;
mod laws;
mod scenes;
mod symmetry;
mod workers;
