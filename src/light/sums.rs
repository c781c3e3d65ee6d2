//! The sum of light on each cell, shared by all workers.
//!
//! Lights are added to 32-bit sums, which are twice as fast as 64-bit ones. Each band of rows knows the most that its
//! sums could have grown to, and moves them into wide ones before they can wrap.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ndarray::Array3;

use super::Colour;
use crate::grid::{Frame, Pos};
use crate::kernel::simd::Aligned;
use crate::{Engine, Result};

/// The fixed-point value of full light.
pub(super) const FULL: f32 = (1 << 15) as f32;
pub(super) const BAND_ROWS: i32 = 64;

/// Sixteen cells of a row, a channel at a time.
pub(super) type Strip = [[i32; 16]; 3];

/// Holds no memory until light first falls on it.
#[derive(Default)]
struct Band {
    narrow: Aligned,
    wide: Vec<i64>,
    /// The most that any narrow sum can be, either side of zero.
    bound: u64,
}

pub(super) struct Sums {
    frame: Frame,
    /// The strips of one column of a band lie together. This is how many, and one more to spread them over the cache.
    pub pitch: usize,
    band_len: usize,
    bands: Vec<Mutex<Band>>,
}

impl Sums {
    pub fn new(engine: &Engine, frame: Frame) -> Result<Self> {
        let pitch = BAND_ROWS.min(frame.height) as usize | 1;
        let (band_len, bands) =
            (pitch * (frame.width as usize).div_ceil(16), (frame.height as usize).div_ceil(BAND_ROWS as usize));
        engine.afford("the light map", 2 * (band_len * size_of::<Strip>()) as u128 * bands as u128)?;
        Ok(Sums { frame, pitch, band_len, bands: (0..bands).map(|_| Mutex::default()).collect() })
    }

    /// Calls `change(rows, strips)` for each piece of `rows` that lies in one band. `strips` start at `rows.start`, and
    /// no sum may be changed by more than `most`.
    #[inline(always)]
    pub fn with(&self, mut rows: Range<i32>, most: u32, mut change: impl FnMut(Range<i32>, &mut [Strip])) {
        while !rows.is_empty() {
            let (band, end) = (&mut *self.band(rows.start), rows.end.min((rows.start / BAND_ROWS + 1) * BAND_ROWS));
            let strips = band.narrow.take::<Strip>(self.band_len);
            band.bound += u64::from(most);
            if band.bound > i32::MAX as u64 {
                widen(bytemuck::cast_slice_mut(strips), &mut band.wide);
                band.bound = most.into();
            }
            change(rows.start..end, &mut strips[(rows.start % BAND_ROWS) as usize..]);
            rows.start = end;
        }
    }

    pub fn get(&self, pos: Pos, ambient: Colour) -> Colour {
        let strip = pos.x as usize / 16 * self.pitch + (pos.y % BAND_ROWS) as usize;
        let levels = self.band(pos.y).levels(strip, ambient);
        levels.map(|channel| channel[pos.x as usize % 16])
    }

    pub fn to_array(&self, engine: &Engine, ambient: Colour) -> Result<Array3<f32>> {
        let (width, height) = (self.frame.width as usize, self.frame.height as usize);
        let mut cells = engine.zeroed::<Colour>("the light map", self.frame.area() as u128)?;
        for (y, row) in (0..).zip(cells.chunks_mut(width)) {
            let band = self.band(y);
            for (strip, cells) in ((y % BAND_ROWS) as usize..).step_by(self.pitch).zip(row.chunks_mut(16)) {
                let [red, green, blue] = band.levels(strip, ambient);
                cells.iter_mut().zip(0..16).for_each(|(cell, x)| *cell = [red[x], green[x], blue[x]]);
            }
        }
        let array = Array3::from_shape_vec((height, width, 3), cells.into_flattened()).expect("each cell has a colour");
        Ok(if self.frame.transposed() {
            array.permuted_axes([1, 0, 2]).as_standard_layout().into_owned()
        } else {
            array
        })
    }

    #[inline(always)]
    fn band(&self, y: i32) -> MutexGuard<'_, Band> {
        self.bands[(y / BAND_ROWS) as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Band {
    #[inline]
    fn levels(&self, strip: usize, ambient: Colour) -> [[f32; 16]; 3] {
        let narrow = self.narrow.get::<i32>().get(strip * 48..strip * 48 + 48).unwrap_or(&[0; 48]);
        let mut levels = [[0.0; 16]; 3];
        // Both ways round the sum to the nearest `f32`, so how it is split makes no difference.
        match self.wide.get(strip * 48..strip * 48 + 48) {
            None => levels.as_flattened_mut().iter_mut().zip(narrow).for_each(|(level, &sum)| *level = sum as f32),
            Some(wide) => {
                let sums = narrow.iter().zip(wide).map(|(&narrow, wide)| i64::from(narrow) + wide);
                levels.as_flattened_mut().iter_mut().zip(sums).for_each(|(level, sum)| *level = sum as f32);
            }
        }
        std::array::from_fn(|channel| levels[channel].map(|level| level / FULL + ambient[channel]))
    }
}

#[cold]
fn widen(narrow: &mut [i32], wide: &mut Vec<i64>) {
    wide.resize(narrow.len(), 0);
    wide.iter_mut().zip(narrow).for_each(|(wide, narrow)| *wide += i64::from(std::mem::take(narrow)));
}
