//! One map-sized array that all workers add to.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

const ROWS: i32 = 32;

/// An array with a lock on each band of rows, so memory does not grow with the number of threads.
pub(crate) struct Bands<'a, T> {
    bands: Vec<Mutex<&'a mut [T]>>,
    row_len: usize,
}

impl<'a, T> Bands<'a, T> {
    pub fn new(values: &'a mut [T], row_len: usize) -> Self {
        Bands { bands: values.chunks_mut(ROWS as usize * row_len).map(Mutex::new).collect(), row_len }
    }

    /// Calls `change(rows, values)` for each piece of `rows` that lies in one band. `values` start at `rows.start`.
    #[inline(always)]
    pub fn with(&self, mut rows: Range<i32>, mut change: impl FnMut(Range<i32>, &mut [T])) {
        while !rows.is_empty() {
            let (band, end) = (rows.start / ROWS, rows.end.min((rows.start / ROWS + 1) * ROWS));
            let mut values = self.bands[band as usize].lock().unwrap_or_else(PoisonError::into_inner);
            change(rows.start..end, &mut values[(rows.start % ROWS) as usize * self.row_len..]);
            rows.start = end;
        }
    }
}
