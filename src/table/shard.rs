//! An open file, whole or one part of a bake, whose records are checked as they are used.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering};

use super::format::{FOOTER_LEN, Header, Record, Tiles, u32_at, u64_at};
use super::{Error, Result};
use crate::{Grid, Rules};

enum Bytes<'a> {
    Held(Cow<'a, [u8]>),
    #[cfg(feature = "files")]
    Mapped(memmap2::Mmap),
}

impl Bytes<'_> {
    #[inline(always)]
    fn get(&self) -> &[u8] {
        match self {
            Bytes::Held(bytes) => bytes,
            #[cfg(feature = "files")]
            Bytes::Mapped(bytes) => bytes,
        }
    }
}

/// One part of a bake, for [`merge`](super::merge). A whole table is shard 1 of 1.
pub struct Shard<'a> {
    bytes: Bytes<'a>,
    pub(super) header: Header,
    pub(super) grid: Grid,
    index_start: usize,
    /// Whether each record has passed its checksum.
    checked: Vec<AtomicBool>,
}

impl<'a> Shard<'a> {
    /// Reads a shard from a slice or a `Vec`, with no copy.
    pub fn from_bytes(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Self> {
        Self::read(Bytes::Held(bytes.into()))
    }

    /// Maps a file into memory, on the same terms as [`Table::open`](super::Table::open).
    #[cfg(feature = "files")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self> {
        Self::read(Bytes::Mapped(crate::file::map(path.as_ref())?))
    }

    /// Its number, from 1, and how many shards the bake has.
    pub fn position(&self) -> (u32, u32) {
        self.header.shard
    }

    /// The whole map.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rules that it was baked with.
    pub fn rules(&self) -> &Rules {
        &self.header.rules
    }

    /// The text given to [`Bake::with_notes`](super::Bake::with_notes).
    pub fn notes(&self) -> &str {
        &self.header.notes
    }

    /// Checks every byte against the checksums.
    pub fn check(&self) -> Result<()> {
        self.check_index()?;
        self.header.tiles.clone().try_for_each(|tile| self.record(tile).map(drop))
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.get().len()
    }

    pub(super) fn check_index(&self) -> Result<()> {
        let bytes = self.bytes.get();
        if u32_at(bytes, bytes.len() - 4) != Some(crc32fast::hash(&bytes[self.index_start..bytes.len() - FOOTER_LEN])) {
            return Err(Error::Damaged("its index fails its checksum".into()));
        }
        Ok(())
    }

    fn read(bytes: Bytes<'a>) -> Result<Self> {
        let all = bytes.get();
        let (header, grid, header_len) = Header::decode(all)?;
        let footer = all.len() - FOOTER_LEN;
        let index_start = footer.checked_sub(8 * (header.tiles.len() + 1)).filter(|&start| {
            let ends = [start, footer - 8, footer].map(|at| u64_at(all, at));
            ends == [header_len, start, all.len()].map(|end| Some(end as u64))
        });
        let index_start = index_start.ok_or_else(|| Error::Damaged("it is cut short, or has bytes added".into()))?;
        let checked = header.tiles.clone().map(|_| AtomicBool::new(false)).collect();
        Ok(Shard { bytes, header, grid, index_start, checked })
    }

    /// The bytes of a tile's record, which are none if nothing can stand there.
    pub(super) fn record(&self, tile: usize) -> Result<&[u8]> {
        self.intact_record(tile).ok_or_else(|| self.damage(tile, "fails its checksum"))
    }

    /// The same without the error, which is slow to carry through a tight loop.
    #[inline(always)]
    pub(super) fn intact_record(&self, tile: usize) -> Option<&[u8]> {
        let (bytes, slot) = (self.bytes.get(), tile - self.header.tiles.start);
        let ends = bytes.get(self.index_start + 8 * slot..)?.first_chunk::<16>()?;
        let end = |at| usize::try_from(u64_at(ends, at)?).ok();
        let record = bytes.get(end(0)?..end(8)?)?;
        (self.checked[slot].load(Ordering::Relaxed) || self.admit(tile, record)).then_some(record)
    }

    #[cold]
    fn admit(&self, tile: usize, record: &[u8]) -> bool {
        let is_solid = Tiles::of(&self.grid.frame).tile(tile).standable(&self.grid) == 0;
        let is_intact = if is_solid { record.is_empty() } else { Record(record).is_intact(tile) };
        self.checked[tile - self.header.tiles.start].store(is_intact, Ordering::Relaxed);
        is_intact
    }

    #[cold]
    pub(super) fn damage(&self, tile: usize, fault: &str) -> Error {
        let corner = self.grid.frame.point(Tiles::of(&self.grid.frame).tile(tile).pos(0));
        Error::Damaged(format!("the record of the 8x8 cells at {corner} {fault}"))
    }
}

impl std::fmt::Debug for Shard<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shard").field("bounds", &self.grid.bounds()).field("header", &self.header).finish()
    }
}
