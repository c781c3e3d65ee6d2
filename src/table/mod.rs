//! Visibility tables: who sees whom on a whole map, baked once and then looked up.
//!
//! ```
//! use gridsight::table::{Bake, Table};
//! use gridsight::{Cell, Engine, Grid, Rules};
//!
//! let (mut engine, mut grid) = (Engine::new(), Grid::new(40, 20)?);
//! grid.set((10, 5), Cell::Wall)?;
//! let mut file = Vec::new();
//! Bake::new(&grid, &Rules::within(16))?.write(&mut engine, &mut file)?;
//!
//! let mut table = Table::from_bytes(&file)?;
//! assert!(!table.sees((4, 5), (16, 5))?);
//! grid.set((10, 5), Cell::Floor)?;
//! table.update(&mut engine, &grid)?;
//! assert!(table.sees((4, 5), (16, 5))?);
//! # Ok::<(), gridsight::table::Error>(())
//! ```

mod bake;
#[cfg(feature = "export")]
mod export;
mod format;
mod merge;
mod query;
mod shard;
mod update;

use std::borrow::Cow;
use std::io::{self, Write};

pub use self::bake::{Bake, Estimate};
use self::format::Writer;
pub use self::merge::merge;
pub use self::shard::Shard;
use crate::rules::Sight;
use crate::{Grid, Rules};

/// The version of the file format that this release writes.
pub const VERSION: u32 = 1;

/// The result of a call on a table.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a table could not be baked, read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error(transparent)]
    Engine(#[from] crate::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a visibility table: bake one first")]
    NotATable,
    #[error("the table has format version {0}, but this gridsight reads up to {VERSION}: upgrade, or bake it again")]
    Newer(u32),
    #[error("the table is damaged: {0}")]
    Damaged(String),
    #[error("{0}")]
    Shards(String),
}

/// Whether a file that starts with these bytes is meant to be a table or a shard.
pub fn is_table(start: &[u8]) -> bool {
    start.starts_with(format::MAGIC)
}

/// A baked table, with its own copy of the map.
///
/// Each part of the file is checked when it is first used, so damage gives an error and never a wrong answer.
pub struct Table<'a> {
    file: Shard<'a>,
    /// By tile, the records that updates have replaced. Empty until the first.
    patches: Vec<Option<Box<[u8]>>>,
    sight: Sight,
    /// The range of the pairs that are stored.
    radius: i32,
    /// Pairs fewer than this many rows and columns apart are quicker to walk than to look up.
    nearest_looked_up: i32,
}

impl<'a> Table<'a> {
    /// Reads a table from a slice or a `Vec`, with no copy.
    pub fn from_bytes(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Self> {
        Shard::from_bytes(bytes)?.try_into()
    }

    /// Maps a file into memory, and reads only its map. While it is open, replace the file only by renaming another
    /// over it, as gridsight does: writing into a mapped file can crash the process.
    #[cfg(feature = "files")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        Shard::open(path)?.try_into()
    }

    /// The map.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.file.grid
    }

    /// The rules that it was baked with.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.sight.rules
    }

    /// The text given to [`Bake::with_notes`].
    pub fn notes(&self) -> &str {
        &self.file.header.notes
    }

    /// Whether the table is for exactly this map. It costs a comparison of two bits for each cell.
    pub fn matches(&self, grid: &Grid) -> bool {
        grid.frame == self.grid().frame && grid.differences(self.grid()).next().is_none()
    }

    /// Writes the table as it now is: the same bytes as a fresh bake of its map.
    pub fn write(&self, out: impl Write) -> Result<()> {
        let mut writer = Writer::new(out, &self.file.header, self.grid())?;
        self.file.header.tiles.clone().try_for_each(|tile| Ok::<_, Error>(writer.push(self.record(tile)?)?))?;
        Ok(writer.finish()?)
    }

    /// Writes to a file, which is replaced only once all is on disk. It may be the one that is open.
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<()> {
        save(path.as_ref(), |out| self.write(out))
    }

    fn record(&self, tile: usize) -> Result<&[u8]> {
        self.intact_record(tile).map_or_else(|| self.file.record(tile), Ok)
    }

    #[inline(always)]
    fn intact_record(&self, tile: usize) -> Option<&[u8]> {
        match self.patches.get(tile) {
            Some(Some(patch)) => Some(patch),
            _ => self.file.intact_record(tile),
        }
    }
}

/// Succeeds for the one shard of a bake that was not split.
impl<'a> TryFrom<Shard<'a>> for Table<'a> {
    type Error = Error;

    fn try_from(file: Shard<'a>) -> Result<Self> {
        let (number, count) = file.position();
        if count > 1 {
            return Err(Error::Shards(format!("this is only shard {number} of {count}: merge them all first")));
        }
        let sight = Sight::for_pairs(file.grid.frame, &file.header.rules)?;
        let nearest_looked_up = query::steps_in_a_look_up(file.len());
        Ok(Table { radius: sight.typical_eye()?.radius, nearest_looked_up, sight, file, patches: Vec::new() })
    }
}

impl std::fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table").field("bounds", &self.grid().bounds()).field("rules", self.rules()).finish()
    }
}

/// Replaces the file at `path` with what `contents` writes, once all of that is on disk. Until then, and if anything
/// fails, the old file stays whole.
#[cfg(feature = "files")]
pub fn save(
    path: impl AsRef<std::path::Path>,
    contents: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
) -> Result<()> {
    let mut draft = crate::file::Draft::open(path.as_ref())?;
    contents(draft.writer())?;
    Ok(draft.commit()?)
}
