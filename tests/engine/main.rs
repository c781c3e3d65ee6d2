//! The engine, held to the plain reference.

mod edges;
mod fog;
mod jobs;
mod laws;
mod light;
mod scenes;
mod symmetry;
mod table_files;
mod tables;
mod workers;
