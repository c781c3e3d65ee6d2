//! Where the cells lie among the pixels that objects are measured in.

use super::model::Document;
use crate::maps::error::{Parsed, bail, quoted};
use crate::{Point, Tiling};

pub struct Lattice {
    /// Counting rows and columns from 0,0.
    tiling: Tiling,
    tile: [f64; 2],
    /// From one column or row to the next.
    pitch: [f64; 2],
    pub is_isometric: bool,
}

impl Lattice {
    pub fn new(map: &Document) -> Parsed<Self> {
        let tile @ [width, height] = [map.tilewidth, map.tileheight];
        let square = Lattice { tiling: Tiling::Square, tile, pitch: tile, is_isometric: false };
        let pick = |odd, even| if map.staggerindex == "even" { even } else { odd };
        Ok(match map.orientation.as_str() {
            "" | "orthogonal" | "oblique" => square,
            // Objects are measured along the diamond's edges, with a tile's height as the unit of both.
            "isometric" => Lattice { pitch: [height; 2], is_isometric: true, ..square },
            "hexagonal" => {
                // Tiled lays hexagons out in whole pixels, with even sides.
                let tile @ [width, height] = [width, height].map(|side| (side / 2.0).floor() * 2.0);
                let step = |side: f64| ((side - map.hexsidelength) / 2.0).trunc() + map.hexsidelength;
                let (tiling, pitch) = match map.staggeraxis.as_str() {
                    "x" => (pick(Tiling::OddQ, Tiling::EvenQ), [step(width), height]),
                    _ => (pick(Tiling::OddR, Tiling::EvenR), [width, step(height)]),
                };
                Lattice { tiling, tile, pitch, ..square }
            }
            "staggered" => bail!("staggered isometric maps are neither a square nor a hexagonal grid"),
            other => bail!("the orientation {} is not orthogonal, isometric, oblique or hexagonal", quoted(other)),
        })
    }

    /// Only objects need the size of a tile.
    pub fn check_scale(&self) -> Parsed<()> {
        if !self.tile.iter().chain(&self.pitch).all(|&side| side > 0.0 && side.is_finite()) {
            bail!("objects cannot be placed, because the map's tilewidth or tileheight is missing or too small");
        }
        Ok(())
    }

    /// The tiling for a grid, which counts rows and columns from its `origin`.
    pub fn tiling_from(&self, origin: Point) -> Tiling {
        match self.tiling {
            Tiling::OddR if origin.y % 2 != 0 => Tiling::EvenR,
            Tiling::EvenR if origin.y % 2 != 0 => Tiling::OddR,
            Tiling::OddQ if origin.x % 2 != 0 => Tiling::EvenQ,
            Tiling::EvenQ if origin.x % 2 != 0 => Tiling::OddQ,
            same => same,
        }
    }

    pub fn tile(&self) -> [f64; 2] {
        self.tile
    }

    /// A distance on the screen, such as a layer's offset, as objects measure it.
    pub fn unproject(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let across = x * self.tile[1] / self.tile[0];
        if self.is_isometric { [y + across, y - across] } else { [x, y] }
    }

    pub fn centre(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let shift = |line: f64, parity| if line.rem_euclid(2.0) == parity { 0.5 } else { 0.0 };
        let [x, y] = match self.tiling {
            Tiling::Square => return [(x + 0.5) * self.pitch[0], (y + 0.5) * self.pitch[1]],
            Tiling::OddR => [x + shift(y, 1.0), y],
            Tiling::EvenR => [x + shift(y, 0.0), y],
            Tiling::OddQ => [x, y + shift(x, 1.0)],
            Tiling::EvenQ => [x, y + shift(x, 0.0)],
        };
        [x * self.pitch[0] + self.tile[0] / 2.0, y * self.pitch[1] + self.tile[1] / 2.0]
    }

    /// The cell that holds a pixel.
    pub fn cell(&self, pixel: [f64; 2]) -> [f64; 2] {
        let near @ [x, y] = [0, 1].map(|axis| (pixel[axis] / self.pitch[axis]).floor());
        if !self.tiling.is_hex() {
            return near;
        }
        let distance = |cell: &[f64; 2]| {
            let [x, y] = self.centre(*cell);
            (x - pixel[0]).hypot(y - pixel[1])
        };
        let around = [near, [x - 1.0, y], [x, y - 1.0], [x - 1.0, y - 1.0]];
        around.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(near)
    }
}
