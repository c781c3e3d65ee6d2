//! The start of a file: what was baked, and the map.

use std::ops::Range;

use super::{Tiles, u32_at};
use crate::grid::{Frame, Plane};
use crate::table::{Error, Result, VERSION};
use crate::{Bounds, Diagonals, Grid, Point, Rules, Shape, Tiling};

/// The line ends and the stop byte show a transfer that took the file for text.
pub(in crate::table) const MAGIC: &[u8; 8] = b"\x89GSV\r\n\x1a\n";
const FIELDS: usize = 15;
const NOTES_START: usize = MAGIC.len() + 4 * FIELDS;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::table) struct Header {
    pub rules: Rules,
    pub notes: String,
    /// The shard's number, from 1, and how many there are.
    pub shard: (u32, u32),
    /// The tiles that have their records here.
    pub tiles: Range<usize>,
}

impl Header {
    pub fn encode(&self, grid: &Grid) -> Vec<u8> {
        let Bounds { origin, width, height } = grid.bounds();
        let fields: [u32; FIELDS] = [
            VERSION,
            width as u32,
            height as u32,
            origin.x as u32,
            origin.y as u32,
            grid.tiling() as u32,
            self.rules.shape as u32,
            self.rules.diagonals as u32,
            self.rules.radius.is_some().into(),
            self.rules.radius.unwrap_or(0),
            self.shard.0,
            self.shard.1,
            self.tiles.start as u32,
            self.tiles.end as u32,
            self.notes.len() as u32,
        ];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(fields.into_iter().flat_map(u32::to_le_bytes).chain(self.notes.bytes()));
        for plane in [&grid.blocks, &grid.solid] {
            (0..grid.frame.height).for_each(|y| bytes.extend(plane.row(y)));
        }
        bytes.resize(padded(bytes.len()), 0);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The header and the map, and how many bytes they take.
    pub fn decode(bytes: &[u8]) -> Result<(Header, Grid, usize)> {
        if !bytes.starts_with(MAGIC) {
            return Err(Error::NotATable);
        }
        let cut_short = || Error::Damaged("it is cut short".into());
        match u32_at(bytes, MAGIC.len()).ok_or_else(cut_short)? {
            version if version > VERSION => return Err(Error::Newer(version)),
            _ => {}
        }
        let fields = bytes.get(MAGIC.len()..NOTES_START).ok_or_else(cut_short)?;
        let fields: [u32; FIELDS] = std::array::from_fn(|field| u32_at(fields, 4 * field).unwrap_or(0));
        let [
            version,
            width,
            height,
            x,
            y,
            tiling,
            shape,
            diagonals,
            limited,
            radius,
            number,
            count,
            first,
            end,
            notes_len,
        ] = fields;
        let nonsense = || Error::Damaged("its header makes no sense".into());
        Grid::check_size(width as usize, height as usize).map_err(|_| nonsense())?;
        let bounds = Bounds { origin: Point::default(), width: width as usize, height: height as usize };
        let frame = Frame::new(bounds, *Tiling::ALL.get(tiling as usize).ok_or_else(nonsense)?);
        let plane_len = (frame.width as usize).div_ceil(8) * frame.height as usize;
        let (notes, planes) = bytes[NOTES_START..].split_at_checked(notes_len as usize).ok_or_else(cut_short)?;
        let len = padded(NOTES_START + notes.len() + 2 * plane_len);
        if u32_at(bytes, len).ok_or_else(cut_short)? != crc32fast::hash(&bytes[..len]) {
            return Err(Error::Damaged("its header fails its checksum".into()));
        }

        let rules = Rules::unlimited()
            .with_radius((limited != 0).then_some(radius))
            .with_shape(*Shape::ALL[..3].get(shape as usize).ok_or_else(nonsense)?)
            .with_diagonals(*Diagonals::ALL.get(diagonals as usize).ok_or_else(nonsense)?);
        let (tiles, all_tiles) = (first as usize..end as usize, Tiles::of(&frame).len());
        let tiles_fit = first <= end && tiles.end <= all_tiles && (count > 1 || tiles.len() == all_tiles);
        if version != VERSION || !(1..=count).contains(&number) || !tiles_fit {
            return Err(nonsense());
        }
        let [blocks, solid] = [0, plane_len].map(|start| plane(&frame, &planes[start..start + plane_len]));
        let grid = Grid::from_planes(frame, blocks, solid).with_origin((x as i32, y as i32)).map_err(|_| nonsense())?;
        let notes = String::from_utf8(notes.into()).map_err(|_| nonsense())?;
        Ok((Header { rules, notes, shard: (number, count), tiles }, grid, len + 4))
    }
}

/// With the checksum after it, this length is a multiple of eight.
fn padded(len: usize) -> usize {
    (len + 4).next_multiple_of(8) - 4
}

fn plane(frame: &Frame, bytes: &[u8]) -> Plane {
    let (width, mut plane) = (frame.width as usize, Plane::full(frame.width as usize, frame.height as usize));
    // Kernels rely on walls beyond the map's edge, whatever a file says.
    let beyond = (0xff00u16 >> (width.next_multiple_of(8) - width)) as u8;
    for (y, row) in (0..).zip(bytes.chunks(width.div_ceil(8))) {
        let (last, whole) = row.split_last().expect("a row has a cell");
        plane.set_row(y, whole.iter().copied().chain([last | beyond]));
    }
    plane
}
