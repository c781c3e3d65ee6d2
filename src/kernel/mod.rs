//! The ways to compute sight. They agree exactly and differ in cost. Nothing here knows of threads or files.
//!
//! | Kernel | Answers | Cost follows |
//! |---|---|---|
//! | [`line`] | one pair | the distance |
//! | [`fan`] | one observer | the square of the radius |
//! | [`scan`] | one observer | the outline of what is seen |
//! | [`beams`] | 64 observers | the same, at less than half the price |
//! | [`lanes`] | 512 observers | the cube of the radius |
//! | [`sweep`] | every cell at once | the offsets that anyone sees |

pub(crate) mod beams;
pub(crate) mod canvas;
pub(crate) mod fan;
pub(crate) mod influence;
pub(crate) mod lanes;
pub(crate) mod line;
pub(crate) mod ray_fit;
pub(crate) mod runs;
pub(crate) mod scan;
mod shadow;
pub(crate) mod simd;
pub(crate) mod sweep;
pub(crate) mod transpose;
