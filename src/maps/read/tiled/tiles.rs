//! Tile layers, in every encoding.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::model::{Document, Layer};
use crate::maps::error::{Parsed, bail, fault, quoted};
use crate::maps::layers::numbers;
use crate::maps::read::check_unpacked;
use crate::{Bounds, Grid, Point};

/// The bits of a GID that are not flags for flipping and turning.
pub const ID_BITS: u32 = u32::MAX >> 4;
const GID_BYTES: usize = 4;

/// The cells that a map covers: those of all its chunks if it has any.
pub fn bounds(map: &Document) -> Parsed<Bounds> {
    let chunks = || map.layers.iter().flat_map(|layer| &layer.chunks);
    let mut bounds = Bounds { origin: Point::default(), width: map.width, height: map.height };
    if let (Some(x), Some(y)) = (chunks().map(|chunk| chunk.x).min(), chunks().map(|chunk| chunk.y).min()) {
        bounds = Bounds { origin: Point { x, y }, width: 0, height: 0 };
        for chunk in chunks() {
            bounds.width = bounds.width.max(chunk.width.saturating_add(chunk.x.abs_diff(x) as usize));
            bounds.height = bounds.height.max(chunk.height.saturating_add(chunk.y.abs_diff(y) as usize));
        }
    }
    area(bounds.width, bounds.height)?;
    if bounds.origin.x.unsigned_abs().max(bounds.origin.y.unsigned_abs()) > 1 << 30 {
        return Err(crate::Error::Origin(bounds.origin).into());
    }
    Ok(bounds)
}

/// A layer's cell codes over `bounds`, from the `code` of each tile.
pub fn codes(map: &Document, layer: &Layer, bounds: Bounds, code: impl Fn(u32) -> u8) -> Parsed<Vec<u8>> {
    let code = |gid| code(gid & ID_BITS);
    if layer.chunks.is_empty() && !(map.infinite && layer.data.0.is_empty()) {
        let (width, height) = if layer.width == 0 { (map.width, map.height) } else { (layer.width, layer.height) };
        let own = Bounds { origin: Point::default(), width, height };
        let tiles = decode(layer, &layer.data.0, area(width, height)?, code)?;
        if own == bounds {
            return Ok(tiles);
        }
        let mut codes = blank(bounds, code(0))?;
        for (point, tile) in own.points().zip(tiles) {
            bounds.index(point).into_iter().for_each(|[y, x]| codes[y * bounds.width + x] = tile);
        }
        return Ok(codes);
    }
    // Chunks that overlap could inflate without end.
    let total = layer.chunks.iter().map(|chunk| (chunk.width * chunk.height) as u64).sum();
    check_unpacked(total, GID_BYTES as u64)?;
    let chunks = layer.chunks.iter().map(|chunk| {
        let tiles = area(chunk.width, chunk.height).and_then(|count| decode(layer, &chunk.data.0, count, code));
        tiles.map_err(|fault| fault.at(format!("chunk {},{}", chunk.x, chunk.y)))
    });
    let chunks = chunks.collect::<Parsed<Vec<_>>>()?;
    let mut codes = blank(bounds, code(0))?;
    for (chunk, tiles) in layer.chunks.iter().zip(chunks) {
        let [left, top] = [chunk.x - bounds.origin.x, chunk.y - bounds.origin.y].map(|at| at as usize);
        for (row, tiles) in codes.chunks_exact_mut(bounds.width).skip(top).zip(tiles.chunks_exact(chunk.width)) {
            row[left..][..chunk.width].copy_from_slice(tiles);
        }
    }
    Ok(codes)
}

/// A layer that has `code` everywhere.
pub fn blank(bounds: Bounds, code: u8) -> Parsed<Vec<u8>> {
    let mut codes = Vec::new();
    codes.try_reserve_exact(bounds.width * bounds.height)?;
    codes.resize(bounds.width * bounds.height, code);
    Ok(codes)
}

fn area(width: usize, height: usize) -> Parsed<usize> {
    Grid::check_size(width, height)?;
    check_unpacked((width * height) as u64, GID_BYTES as u64)?;
    Ok(width * height)
}

fn decode(layer: &Layer, text: &str, count: usize, code: impl Fn(u32) -> u8) -> Parsed<Vec<u8>> {
    match layer.encoding.as_deref().unwrap_or_default() {
        "" | "csv" => return numbers::codes(text, count, code),
        "base64" => {}
        other => bail!("the encoding {} is not csv or base64", quoted(other)),
    }
    // Tiled writes one line, but other programs wrap it.
    let bytes = BASE64.decode(text.trim()).or_else(|_| BASE64.decode(text.split_whitespace().collect::<String>()));
    let bytes = &bytes.map_err(|error| fault!("the base64 is damaged: {error}"))?[..];
    let stream: Box<dyn Read> = match layer.compression.as_deref().unwrap_or_default() {
        "" => Box::new(bytes),
        "zlib" => Box::new(ZlibDecoder::new(bytes)),
        "gzip" => Box::new(GzDecoder::new(bytes)),
        "zstd" => Box::new(StreamingDecoder::new(bytes).map_err(|error| fault!("the zstd is damaged: {error}"))?),
        other => bail!("the compression {} is not zlib, gzip or zstd", quoted(other)),
    };
    unpack(stream, count, code)
}

/// Reads a block at a time, so that memory follows what is there and not what is claimed.
fn unpack(mut stream: impl Read, count: usize, code: impl Fn(u32) -> u8) -> Parsed<Vec<u8>> {
    let block_bytes = GID_BYTES * (count + 1).min(1 << 15);
    let (mut codes, mut block) = (Vec::new(), Vec::with_capacity(block_bytes));
    loop {
        block.clear();
        let read = stream.by_ref().take(block_bytes as u64).read_to_end(&mut block);
        read.map_err(|error| fault!("the compressed tiles are damaged: {error}"))?;
        if codes.len() + block.len().div_ceil(GID_BYTES) > count {
            bail!("the data unpacks to more than the limit of {count} tiles that its size sets");
        }
        codes.try_reserve(block.len() / GID_BYTES)?;
        codes.extend(block.as_chunks().0.iter().map(|&gid| code(u32::from_le_bytes(gid))));
        if block.len() < block_bytes {
            return numbers::counted(codes, count);
        }
    }
}
