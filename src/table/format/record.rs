//! One tile's record: what its cells see of itself and of every later tile.
//!
//! A directory gives each row of tiles a span of entries. An entry is [`NONE`], [`ALL`], or the place of a packed block
//! and which way round it is. A packed block is two masks and some words:
//!
//! ```text
//! mixed  flag   the row is
//!   0     0     all hidden
//!   0     1     all seen
//!   1     1     the next word
//!   1     0     the same word as the last mixed row
//! ```
//!
//! Bits for cells that cannot be stood on, and for pairs out of range, mean nothing.

use std::hint::select_unpredictable;

use super::{Tile, u32_at, u64_at};
use crate::grid::bits;

/// No pair of the two tiles sees.
const NONE: u32 = 0;
/// Every pair does.
const ALL: u32 = 1;
const SPANS_START: usize = 8;

/// A record's bytes. Reads give `None` where those make no sense.
#[derive(Clone, Copy)]
pub(in crate::table) struct Record<'a>(pub &'a [u8]);

impl Record<'_> {
    /// Whether the checksum is right for the tile with this number.
    pub fn is_intact(self, number: usize) -> bool {
        self.0.len() >= SPANS_START && u32_at(self.0, 0) == Some(checksum(number, self.0))
    }

    /// Whether cell number `own` of the record's tile sees cell `other` of the tile `down` rows below, in `column`.
    #[inline(always)]
    pub fn sees(self, down: i32, column: i32, own: usize, other: usize) -> Option<bool> {
        // Which kind of entry and row it is cannot be foreseen, so those that need no word read the record's first.
        let entry = self.entry(down, column)?;
        let block = ((entry >> 1) as usize).checked_mul(8)?;
        let (row, bit) = select_unpredictable(entry & 1 == 0, (other, own), (own, other));
        let [mixed, flags] = self.0.get(block..)?.as_chunks().0.first_chunk()?.map(u64::from_le_bytes);
        let (mixed, flags) = select_unpredictable(entry <= ALL, (0, u64::from(entry) << row), (mixed, flags));
        let (is_mixed, words_so_far) = (mixed >> row & 1 != 0, ((mixed & flags) << (63 - row)).count_ones() as usize);
        let word = u64_at(self.0, select_unpredictable(is_mixed, block + 8 + 8 * words_so_far, 0))?;
        Some(select_unpredictable(is_mixed, word >> bit, flags >> row) & 1 != 0)
    }

    /// The tiles of which the record's own, `home`, sees anything.
    pub fn tiles_seen(self, home: Tile) -> impl Iterator<Item = Tile> {
        let spans = (0..u32_at(self.0, 4).unwrap_or(0) as i32).map_while(move |down| Some((down, self.span(down)?)));
        spans.flat_map(move |(down, (first, len, _))| {
            let entries = (first..first + len).map_while(move |column| Some((column, self.entry(down, column)?)));
            entries.filter(|&(_, entry)| entry != NONE).map(move |(column, _)| Tile { row: home.row + down, column })
        })
    }

    #[inline(always)]
    fn entry(self, down: i32, column: i32) -> Option<u32> {
        let (first, len, start) = self.span(down)?;
        let is_listed = ((column - first) as u32) < len as u32;
        let place = select_unpredictable(is_listed, start.wrapping_add((column - first) as u32), 0);
        Some(select_unpredictable(is_listed, u32_at(self.0, (place as usize).checked_mul(4)?)?, NONE))
    }

    /// A row's first column, its number of entries, and their place in units of four bytes.
    #[inline(always)]
    fn span(self, down: i32) -> Option<(i32, i32, u32)> {
        let is_listed = (down as u32) < u32_at(self.0, 4)?;
        let span = u64_at(self.0, select_unpredictable(is_listed, SPANS_START + 8 * down as usize, 0))?;
        let span = select_unpredictable(is_listed, span, 0);
        Some((i32::from(span as u16), i32::from((span >> 16) as u16), (span >> 32) as u32))
    }
}

fn checksum(number: usize, record: &[u8]) -> u32 {
    // Starting from the tile's number catches an index that points to the wrong record.
    let mut hasher = crc32fast::Hasher::new_with_initial(number as u32);
    hasher.update(&record[4..]);
    hasher.finalize()
}

/// Collects one record's blocks, which must come in the order of their tiles.
#[derive(Default)]
pub(in crate::table) struct RecordBuilder {
    /// For each row, the first column, the number of entries and the first of them.
    spans: Vec<(i32, usize, usize)>,
    entries: Vec<u32>,
    words: Vec<u64>,
}

impl RecordBuilder {
    pub fn push_all_seen(&mut self, down: i32, column: i32) {
        self.push_entry(down, column, ALL);
    }

    /// Adds a block whose rows are the other tile's cells or, if `turned`, the record's own.
    #[inline(always)]
    pub fn push_block(&mut self, down: i32, column: i32, turned: bool, [mixed, flags]: [u64; 2], rows: &[u64; 64]) {
        self.push_entry(down, column, (self.words.len() as u32 + 1) << 1 | u32::from(turned));
        self.words.extend([mixed, flags]);
        self.words.extend(bits::ones(mixed & flags).map(|row| rows[row]));
    }

    /// Appends the record of the tile with this number to `out`, and starts afresh.
    pub fn finish(&mut self, number: usize, out: &mut Vec<u8>) {
        let (start, entries_start) = (out.len(), SPANS_START / 4 + 2 * self.spans.len());
        self.entries.resize(self.entries.len().next_multiple_of(2), NONE);
        let words_start = (entries_start + self.entries.len()) / 2;
        let spans = self
            .spans
            .iter()
            .map(|&(first, len, at)| first as u64 | (len as u64) << 16 | ((entries_start + at) as u64) << 32);
        let placed = |&entry: &u32| if entry <= ALL { entry } else { entry + ((words_start as u32 - 1) << 1) };
        out.extend([0, self.spans.len() as u32].into_iter().flat_map(u32::to_le_bytes));
        out.extend(spans.flat_map(u64::to_le_bytes));
        out.extend(self.entries.iter().map(placed).flat_map(u32::to_le_bytes));
        out.extend(self.words.iter().copied().flat_map(u64::to_le_bytes));
        let sum = checksum(number, &out[start..]);
        out[start..start + 4].copy_from_slice(&sum.to_le_bytes());
        self.spans.clear();
        self.entries.clear();
        self.words.clear();
    }

    #[inline(always)]
    fn push_entry(&mut self, down: i32, column: i32, entry: u32) {
        if self.spans.len() <= down as usize {
            self.spans.resize(down as usize, (0, 0, self.entries.len()));
            self.spans.push((column, 0, self.entries.len()));
        }
        let (first, len, start) = &mut self.spans[down as usize];
        self.entries.resize(*start + (column - *first) as usize, NONE);
        self.entries.push(entry);
        *len = self.entries.len() - *start;
    }
}
