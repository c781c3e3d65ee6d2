//! Maps with a pixel to a cell.

use std::io::Cursor;

use image::{ImageDecoder, ImageFormat, ImageReader, Limits};

use crate::Grid;
use crate::maps::Import;
use crate::maps::error::{Parsed, bail, fault};

const DEFAULT_THRESHOLD: u8 = 128;
/// Deflate packs at most 1,032 bytes into one, and a byte holds at most eight pixels.
const MAX_PIXELS_PER_BYTE: usize = 1032 * 8;
/// What the decoder may use besides the pixels. A colour profile is compressed too, and is dropped at this size.
const MAX_DECODER_BYTES: u64 = 64 << 20;

pub(super) fn read(bytes: &[u8], import: &Import) -> Parsed<Grid> {
    // Luma is in thousandths and alpha in 255ths, so nothing is rounded.
    let threshold = u32::from(import.threshold.unwrap_or(DEFAULT_THRESHOLD)) * 1000 * 255;
    let invert = import.invert;
    walls(bytes, |pixel| {
        let [red, green, blue, alpha] = pixel.map(u32::from);
        let over_white = (299 * red + 587 * green + 114 * blue) * alpha + 255_000 * (255 - alpha);
        (over_white < threshold) != invert
    })
}

/// A map with a wall wherever `is_wall` says so of a pixel's red, green, blue and alpha.
pub(super) fn walls(bytes: &[u8], is_wall: impl Fn([u8; 4]) -> bool) -> Parsed<Grid> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let Some(format) = reader.format().filter(ImageFormat::reading_enabled) else {
        bail!("this is not a PNG or Netpbm (PBM, PGM, PPM) image; save it as one of those");
    };
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    reader.limits(limits);
    let decoder = reader.into_decoder()?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    let (area, colour) = (width.saturating_mul(height), decoder.color_type());
    Grid::check_size(width, height)?;
    super::check_unpacked(area as u64, colour.bytes_per_pixel().into())?;
    if area / if format == ImageFormat::Pnm { 8 } else { MAX_PIXELS_PER_BYTE } > bytes.len() {
        bail!("the file is cut short: {} bytes cannot hold {width}x{height} pixels", bytes.len());
    }
    let mut samples = bytemuck::allocation::try_zeroed_vec(decoder.total_bytes() as usize)
        .map_err(|()| fault!("there is not enough memory for {width}x{height} pixels"))?;
    decoder.read_image(&mut samples).map_err(|error| fault!("the pixels are damaged or cut short: {error}"))?;
    if colour.bytes_per_pixel() > colour.channel_count() {
        samples = samples.as_chunks().0.iter().map(|&wide| (u16::from_ne_bytes(wide) / 257) as u8).collect();
    }
    let size = [width, height];
    match colour.channel_count() {
        1 => {
            let table: [bool; 256] = std::array::from_fn(|grey| is_wall([grey as u8, grey as u8, grey as u8, 255]));
            grid(size, &samples, |[grey]| table[usize::from(grey)])
        }
        2 => grid(size, &samples, |[grey, alpha]| is_wall([grey, grey, grey, alpha])),
        3 => grid(size, &samples, |[red, green, blue]| is_wall([red, green, blue, 255])),
        _ => grid(size, &samples, is_wall),
    }
}

fn grid<const N: usize>(
    [width, height]: [usize; 2],
    samples: &[u8],
    is_wall: impl Fn([u8; N]) -> bool,
) -> Parsed<Grid> {
    Ok(Grid::from_rows(width, height, |y, codes| {
        let pixels = &samples.as_chunks().0[y as usize * width..];
        codes.iter_mut().zip(pixels).for_each(|(code, &pixel)| *code = is_wall(pixel).into());
    })?)
}
