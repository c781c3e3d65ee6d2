//! PNG files, written a few rows at a time, and the two that need no drawing.

use std::io::{self, Write};

use ndarray::ArrayView2;
use png::{ColorType, Compression, Encoder};

use super::{Error, layout};
use crate::{Cell, Grid};

/// Pictures up to this many pixels are worth compressing well.
const SMALL_PICTURE: u64 = 1 << 21;
const CHUNK_BYTES: usize = 1 << 16;

/// Writes a matrix as a greyscale PNG, white where it is true. Small matrices are enlarged by a whole factor.
pub fn write_mask_png(mask: ArrayView2<'_, bool>, out: impl Write) -> Result<(), Error> {
    let scale = layout::scale_for(mask.nrows().max(mask.ncols()));
    encode(out, [mask.ncols() * scale, mask.nrows() * scale], ColorType::Grayscale, |pixels| {
        let mut line = Vec::new();
        mask.rows().into_iter().try_for_each(|row| {
            line.clear();
            line.extend(row.iter().flat_map(|&set| std::iter::repeat_n(grey(set), scale)));
            (0..scale).try_for_each(|_| pixels.write_all(&line))
        })
    })
}

/// Writes a map as an 8-bit greyscale PNG that loads back as the same cells: a pixel each, walls black, floor white.
///
/// A map with bushes or windows is refused, since they would not come back.
pub fn write_map_png(grid: &Grid, out: impl Write) -> Result<(), Error> {
    let count = grid.count(Cell::Bush) + grid.count(Cell::Window);
    if count > 0 {
        return Err(Error::NotBlackAndWhite { count });
    }
    encode(out, [grid.width(), grid.height()], ColorType::Grayscale, |pixels| {
        let mut greys = grid.bounds().points().map(|point| grey(grid.get(point) == Some(Cell::Floor)));
        (0..grid.height()).try_for_each(|_| pixels.write_all(&greys.by_ref().take(grid.width()).collect::<Vec<_>>()))
    })
}

fn grey(white: bool) -> u8 {
    if white { u8::MAX } else { 0 }
}

/// Writes an 8-bit PNG whose samples `draw` supplies, row by row.
pub(super) fn encode(
    out: impl Write,
    [width, height]: [usize; 2],
    samples: ColorType,
    draw: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    if ![width, height].iter().all(|side| (1..=i32::MAX as usize).contains(side)) {
        return Err(Error::Size { width, height });
    }
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(samples);
    let is_small = width as u64 * height as u64 <= SMALL_PICTURE;
    encoder.set_compression(if is_small { Compression::Balanced } else { Compression::Fast });
    let mut file = encoder.write_header().map_err(io_error)?;
    let mut pixels = file.stream_writer_with_size(CHUNK_BYTES).map_err(io_error)?;
    draw(&mut pixels)?;
    pixels.finish().map_err(io_error)?;
    Ok(file.finish().map_err(io_error)?)
}

/// Keeps the kind of a failed write, which the `png` crate's own conversion drops.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
