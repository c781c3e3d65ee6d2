//! Ways to check the engine.

pub mod reference;
