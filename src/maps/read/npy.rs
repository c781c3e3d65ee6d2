//! Two-dimensional NumPy arrays of any plain number type.

use ndarray_npy::npy::header::Header;

use crate::maps::Import;
use crate::maps::error::{Parsed, bail, quoted};
use crate::maps::legend::{Legend, Strays, UNKNOWN};
use crate::{Error, Grid};

/// NumPy's own limit.
const MAX_HEADER_BYTES: usize = 10_000;
/// A plain array's header has two. The parser's time doubles with each one nested.
const MAX_BRACKETS: usize = 8;

pub(super) fn read(bytes: &[u8], import: &Import) -> Parsed<Grid> {
    let (header, data) = header(bytes).map_err(|fault| fault.at("header"))?;
    let [height, width] = header.shape[..] else {
        bail!("the array has the shape {:?}, but a map has two dimensions", header.shape);
    };
    Grid::check_size(width, height)?;
    let dtype = header.type_descriptor.as_string().map_or("structured", String::as_str);
    let array = Array { width, height, data, is_fortran: header.layout.is_fortran(), is_big: dtype.starts_with('>') };
    let legend = Legend::of_codes(import)?;
    match dtype.trim_start_matches(['<', '>', '|', '=']) {
        "b1" | "?" => array.grid(&legend, |[byte]| f64::from(byte != 0)),
        "u1" => array.grid(&legend, |bytes| u8::from_le_bytes(bytes).into()),
        "i1" => array.grid(&legend, |bytes| i8::from_le_bytes(bytes).into()),
        "u2" => array.grid(&legend, |bytes| u16::from_le_bytes(bytes).into()),
        "i2" => array.grid(&legend, |bytes| i16::from_le_bytes(bytes).into()),
        "u4" => array.grid(&legend, |bytes| u32::from_le_bytes(bytes).into()),
        "i4" => array.grid(&legend, |bytes| i32::from_le_bytes(bytes).into()),
        "u8" => array.grid(&legend, |bytes| u64::from_le_bytes(bytes) as f64),
        "i8" => array.grid(&legend, |bytes| i64::from_le_bytes(bytes) as f64),
        "f4" => array.grid(&legend.narrowed(), |bytes| f32::from_le_bytes(bytes).into()),
        "f8" => array.grid(&legend, f64::from_le_bytes),
        "O" => bail!("the array holds Python objects; save it as numbers, with astype('uint8')"),
        _ => bail!("the dtype {} is not bool, an integer, float32 or float64; try astype('uint8')", quoted(dtype)),
    }
}

/// The header, and the bytes after it.
fn header(mut bytes: &[u8]) -> Parsed<(Header, &[u8])> {
    let (len, rest) = match bytes.strip_prefix(b"\x93NUMPY") {
        Some(&[1, _, a, b, ref rest @ ..]) => (u16::from_le_bytes([a, b]).into(), rest),
        Some(&[_, _, a, b, c, d, ref rest @ ..]) => (u32::from_le_bytes([a, b, c, d]) as usize, rest),
        _ => bail!("this is not the start of a .npy file, as numpy.save writes"),
    };
    if len > MAX_HEADER_BYTES {
        bail!("its {len} bytes are over the limit of {MAX_HEADER_BYTES}");
    }
    let Some(text) = rest.get(..len) else { bail!("the file is cut short") };
    if text.iter().filter(|byte| b"([{".contains(byte)).count() > MAX_BRACKETS {
        bail!("more brackets than the limit of {MAX_BRACKETS}; a map is an array of plain numbers");
    }
    Ok((Header::from_reader(&mut bytes)?, bytes))
}

struct Array<'a> {
    width: usize,
    height: usize,
    data: &'a [u8],
    is_fortran: bool,
    is_big: bool,
}

impl Array<'_> {
    fn grid<const SIZE: usize>(&self, legend: &Legend, little: impl Fn([u8; SIZE]) -> f64) -> Parsed<Grid> {
        let Array { width, height, data, is_fortran, is_big } = *self;
        let Some(items) = data.as_chunks::<SIZE>().0.get(..width * height) else {
            let needed = (width * height) as u64 * SIZE as u64;
            bail!("the file is cut short: {width}x{height} values take {needed} bytes, but it has {}", data.len());
        };
        let value =
            |&item: &[u8; SIZE]| little(if is_big { std::array::from_fn(|at| item[SIZE - 1 - at]) } else { item });
        let mut codes: Vec<u8> = if SIZE == 1 {
            let table: [u8; 256] = std::array::from_fn(|byte| legend.code(little([byte as u8; SIZE])));
            items.iter().map(|item| table[usize::from(item[0])]).collect()
        } else {
            items.iter().map(|item| legend.code(value(item))).collect()
        };
        if is_fortran {
            codes = transposed(&codes, width, height);
        }
        Grid::from_codes(ndarray::ArrayView2::from_shape((height, width), &codes)?).map_err(|error| {
            let Error::CellCode { at, .. } = error else { return error.into() };
            let mut strays = Strays::default();
            items.iter().map(value).filter(|&value| legend.code(value) == UNKNOWN).for_each(|value| strays.note(value));
            strays.refuse(at)
        })
    }
}

/// Turns columns into rows through a small tile, since lines that are far apart compete for the cache.
fn transposed(columns: &[u8], width: usize, height: usize) -> Vec<u8> {
    const SIDE: usize = 64;
    let (mut rows, mut tile) = (vec![0; columns.len()], [[0; SIDE]; SIDE]);
    for (top, band) in (0..).step_by(SIDE).zip(rows.chunks_mut(SIDE * width)) {
        let len = band.len() / width;
        for (left, strip) in (0..).step_by(SIDE).zip(columns.chunks(SIDE * height)) {
            for (line, column) in tile.iter_mut().zip(strip.chunks_exact(height)) {
                line[..len].copy_from_slice(&column[top..top + len]);
            }
            for (y, row) in (0..SIDE).zip(band.chunks_exact_mut(width)) {
                row[left..].iter_mut().zip(&tile).for_each(|(code, line)| *code = line[y]);
            }
        }
    }
    rows
}
