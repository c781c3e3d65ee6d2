//! One light's weights, and adding them to the cells of its view.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, i32x16, mask32x16, u16x32, u64x8};

use super::Falloff;
use super::sums::{BAND_ROWS, Strip, Sums};
use crate::View;
use crate::grid::Pos;

/// The largest radius whose weights are looked up and not worked out. Places in its table fit in 16 bits.
const NEAR: u32 = 160;
/// The strips that one word of a view's row covers.
const STRIPS: i32 = 3;

/// How a light's weight falls.
#[derive(Clone, Copy)]
pub(super) struct Fade {
    pub falloff: Falloff,
    pub radius: u32,
    pub is_hex: bool,
}

impl Fade {
    /// For a cell `down` rows away, and `across` columns less any half that its row is shifted by.
    #[inline(always)]
    fn weight(self, across: i32, down: i32) -> f32 {
        let (shift, pitch_squared) = if self.is_hex { ((down & 1) as f32 / 2.0, 0.75) } else { (0.0, 1.0) };
        let (x, y) = (across as f32 + shift, down as f32);
        let linear = (1.0 - (x * x + y * y * pitch_squared).sqrt() * (1.0 / (self.radius as f32 + 1.0))).max(0.0);
        match self.falloff {
            Falloff::None => 1.0,
            Falloff::Linear => linear,
            Falloff::Quadratic => linear * linear,
        }
    }

    /// The columns of the table on each side of the light: its radius, and the rest of a strip.
    #[inline(always)]
    fn half_row(self) -> i32 {
        self.radius.min(NEAR) as i32 + 16
    }

    /// The weights in the light's own row and each one below it, if the radius is near.
    #[inline(always)]
    fn table(self) -> Option<&'static [f32]> {
        static TABLES: [[[OnceLock<Vec<f32>>; NEAR as usize + 1]; 3]; 2] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
        let row = move |down| (-self.half_row()..self.half_row()).map(move |across| self.weight(across, down));
        let table = TABLES[usize::from(self.is_hex)][self.falloff as usize].get(self.radius as usize)?;
        Some(table.get_or_init(|| (0..=self.radius as i32).flat_map(row).collect()))
    }
}

const MOST_LIT: usize = 256;

/// The strips of part of a view that have a cell in it. Listing them first spares a branch that cannot be foreseen.
pub(super) struct Lit {
    /// The part's rows, a strip to each 16 bits.
    rows: [u64; BAND_ROWS as usize],
    cells: [u16; MOST_LIT],
    /// Each strip's place in the sums, and in the table of weights.
    places: [[i16; MOST_LIT]; 2],
}

impl Default for Lit {
    fn default() -> Self {
        Lit { rows: [0; _], cells: [0; _], places: [[0; _]; 2] }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Glow {
    pub at: Pos,
    pub fade: Fade,
    /// In fixed point.
    pub colour: [f32; 3],
}

impl Glow {
    /// Uses only operations that round the same way on every instruction set.
    #[inline(always)]
    pub fn spread<S: Simd>(self, simd: S, view: &View, lit: &mut Lit, sums: &Sums) {
        let (columns, table) = (view.columns(), self.fade.table());
        let most = self.colour.iter().fold(0.0, |most, level| level.abs().max(most));
        sums.with(
            view.rows(),
            most as u32 + 1,
            #[inline(always)]
            |rows, strips| {
                let mut column = columns.start / 16;
                while column * 16 < columns.end {
                    let (count, strips) = (
                        self.list(simd, view, column, rows.clone(), sums.pitch, lit),
                        &mut strips[column as usize * sums.pitch..],
                    );
                    for index in 0..count.min(MOST_LIT) {
                        let (place, start) =
                            (lit.places[0][index] as u16 as usize, lit.places[1][index] as u16 as usize);
                        let weights = match table {
                            Some(table) => f32x16::from_slice(simd, &table[start..start + 16]),
                            None => {
                                let start = Pos {
                                    x: (column + (place / sums.pitch) as i32) * 16,
                                    y: rows.start + (place % sums.pitch) as i32,
                                };
                                f32x16::simd_from(simd, self.far_weights(view, start))
                            }
                        };
                        let cells = mask32x16::from_bitmask(simd, lit.cells[index].into());
                        self.add(simd, cells.select(weights, f32x16::splat(simd, 0.0)), &mut strips[place]);
                    }
                    column += STRIPS;
                }
            },
        );
    }

    /// Lists the lit strips in some rows of [`STRIPS`] columns, and returns how many there are.
    #[inline(always)]
    fn list<S: Simd>(self, simd: S, view: &View, column: i32, rows: Range<i32>, pitch: usize, lit: &mut Lit) -> usize {
        let padded = rows.len().next_multiple_of(8);
        lit.rows[padded - 8..padded].fill(0);
        lit.rows.iter_mut().zip(view.column(column * 16, rows.clone())).for_each(|(row, cells)| *row = cells);
        let words = i16x32::from_fn(simd, |lane| lane as i16);
        let (strip, mut row) = (words & 3, words >> 2);
        let (half_row, shifted) = (self.fade.half_row() as i16, self.shifted(view) as i16);
        let across = (strip << 4) + (column * 16 - self.at.x + self.fade.half_row()) as i16;
        let mut count = 0;
        for &eight in lit.rows[..padded].as_chunks::<8>().0 {
            let cells = (u64x8::simd_from(simd, eight) & ((1 << (16 * STRIPS)) - 1)).bitcast::<u16x32<S>>();
            let (is_lit, down) = (cells.simd_ne(0), row + (rows.start - self.at.y) as i16);
            let places = [strip * pitch as i16 + row, down.abs() * (2 * half_row) + across - (down & shifted)];
            cells.compress(is_lit).store_slice(&mut lit.cells[count..count + 32]);
            for (list, places) in lit.places.iter_mut().zip(&places) {
                places.compress(is_lit).store_slice(&mut list[count..count + 32]);
            }
            (count, row) = (count + is_lit.to_bitmask().count_ones() as usize, row + 8);
        }
        count
    }

    /// 1 if the light stands in a shifted row of hexes.
    #[inline(always)]
    fn shifted(self, view: &View) -> i32 {
        view.frame.tiling.lean(self.at.y + 1) - view.frame.tiling.lean(self.at.y)
    }

    #[inline(always)]
    fn far_weights(self, view: &View, start: Pos) -> [f32; 16] {
        let (down, mut weights) = (start.y - self.at.y, [0.0; 16]);
        for (weight, across) in weights.iter_mut().zip(start.x - self.at.x - (down & self.shifted(view))..) {
            *weight = self.fade.weight(across, down);
        }
        weights
    }

    #[inline(always)]
    fn add<S: Simd>(self, simd: S, weights: f32x16<S>, strip: &mut Strip) {
        for (sums, &level) in strip.iter_mut().zip(&self.colour) {
            *sums = (i32x16::simd_from(simd, *sums) + (weights * level).to_int::<i32x16<S>>()).into();
        }
    }
}
