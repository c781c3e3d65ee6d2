//! What can go wrong in the engine.

use crate::{Bounds, MAX_SIDE, Point};

/// The result of an engine call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A call that fails changes no grid.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("a map of {width}x{height} cells is not allowed: each side must be 1 to {MAX_SIDE}")]
    Size { width: usize, height: usize },
    #[error("the origin {0} is too far out: each coordinate must be within 2^30 of zero")]
    Origin(Point),
    #[error("{code} at {at} is not a cell code: use 0 floor, 1 wall, 2 bush or 3 window")]
    CellCode { code: u8, at: Point },
    #[error("the point {point} is outside the map, which spans {bounds}")]
    OffMap { point: Point, bounds: Bounds },
    #[error("{0}")]
    Rules(String),
    #[error("{list} {index}: {cause}")]
    InList { list: &'static str, index: usize, cause: Box<Error> },
    #[error("the maps differ in size, origin or tiling")]
    DifferentMaps,
    #[error("{maps} maps were given for {observers} observers: give one each")]
    MapCount { maps: usize, observers: usize },
    #[error("the worker threads could not be started: {0}")]
    Threads(String),
    #[error("{what} would take {} MiB, over the limit of {} MiB", .bytes.div_ceil(1 << 20), .limit >> 20)]
    TooLarge { what: &'static str, bytes: u128, limit: u64 },
    #[error("{what} would take {} MiB, which is more than the system will give", .bytes.div_ceil(1 << 20))]
    OutOfMemory { what: &'static str, bytes: u128 },
    #[error("there is no such {0}: it has been removed, or was never added")]
    NoSuch(&'static str),
    #[error("there can be at most {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("{0} is not a level of light: give a number from 0 to {max}", max = crate::light::MAX_LEVEL)]
    Level(f32),
    #[error("the saved fog cannot be restored: {0}")]
    Saved(String),
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// Says which entry of which list was at fault.
    #[cold]
    pub(crate) fn in_list(self, list: &'static str, index: usize) -> Self {
        Error::InList { list, index, cause: Box::new(self) }
    }
}
