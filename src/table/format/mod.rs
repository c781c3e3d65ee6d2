//! The file's layout, as `docs/table-format.md` specifies it: a header, a record for each tile, and an index.

mod header;
mod record;
mod tiles;

use std::io::{self, Write};

pub(super) use self::header::{Header, MAGIC};
pub(super) use self::record::{Record, RecordBuilder};
pub(super) use self::tiles::{Block, Tile, Tiles};
use crate::Grid;

/// The file's last bytes: its length, and the index's checksum.
pub(super) const FOOTER_LEN: usize = 12;

/// Streams a file. Only the index is held in memory.
pub(super) struct Writer<W> {
    out: W,
    /// Where each record starts, and where the last one ends.
    index: Vec<u8>,
    len: u64,
}

impl<W: Write> Writer<W> {
    pub fn new(out: W, header: &Header, grid: &Grid) -> io::Result<Self> {
        let mut writer = Writer { out, index: Vec::with_capacity(8 * (header.tiles.len() + 1)), len: 0 };
        writer.push(&header.encode(grid))?;
        Ok(writer)
    }

    /// Adds the next tile's record.
    pub fn push(&mut self, record: &[u8]) -> io::Result<()> {
        self.len += record.len() as u64;
        self.index.extend(self.len.to_le_bytes());
        self.out.write_all(record)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.out.write_all(&self.index)?;
        self.out.write_all(&(self.len + (self.index.len() + FOOTER_LEN) as u64).to_le_bytes())?;
        self.out.write_all(&crc32fast::hash(&self.index).to_le_bytes())?;
        self.out.flush()
    }
}

/// The `N` bytes from `at`, if there are that many.
#[inline(always)]
fn bytes_at<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..at.checked_add(N)?)?.try_into().ok()
}

#[inline(always)]
pub(super) fn u32_at(bytes: &[u8], at: usize) -> Option<u32> {
    bytes_at(bytes, at).map(u32::from_le_bytes)
}

#[inline(always)]
pub(super) fn u64_at(bytes: &[u8], at: usize) -> Option<u64> {
    bytes_at(bytes, at).map(u64::from_le_bytes)
}
