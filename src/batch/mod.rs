//! Jobs for many observers: the workers, the choice of kernel, and what is made of the views.

mod bands;
mod chunk;
mod cost;
mod cover;
mod engine;
mod exposure;
mod group;
mod matrix;
mod pairs;
mod roster;
mod stencil;
mod tracker;
mod verify;
mod views;
mod worker;

pub(crate) use bands::Bands;
pub(crate) use cost::Costs;
pub use cover::Cover;
pub use engine::{Engine, Kernel, Progress};
pub use matrix::Matrix;
pub use pairs::{Shot, sees, shot};
pub(crate) use roster::Batch;
pub(crate) use tracker::{Tracked, Tracker};
pub use verify::Symmetry;
pub use views::Views;
pub(crate) use worker::{Meter, Worker};
