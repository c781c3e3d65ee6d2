//! The data that a picture shows, and how it makes each cell look.

use ndarray::{ArrayView2, ArrayView3, s};

use super::colour::{self, ALBEDO, PLAIN, Rgb, SEEN, UNLIT, UNSEEN};
use crate::{Cell, Grid};

/// Letters from least to most. None of them is a marker, or a cell that cannot be stood on.
pub(super) const RAMP: &str = ".,:;~+oO%&";
/// About how many cells decide the exposure of a light map.
const METERED_CELLS: usize = 1 << 16;

#[derive(Clone, Debug)]
pub(super) enum Layer<'a> {
    Map,
    View(ArrayView2<'a, bool>),
    Heat { counts: ArrayView2<'a, u32>, scale: HeatScale },
    Light { light: ArrayView3<'a, f32>, exposure: f32 },
}

/// What the colours of a heat map mean.
#[derive(Clone, Debug)]
pub(super) struct HeatScale {
    pub label: String,
    /// The count that gets the hottest colour. The coldest is 0.
    pub most: u32,
    shades: Vec<Rgb>,
}

impl HeatScale {
    fn level(&self, count: u32) -> f32 {
        count as f32 / self.most as f32
    }

    pub fn colour(&self, level: f32) -> Rgb {
        self.shades[(level * 255.0 + 0.5) as usize]
    }
}

impl<'a> Layer<'a> {
    pub fn heat(grid: &Grid, counts: ArrayView2<'a, u32>, label: &str) -> Self {
        let mut most = 1;
        for (point, &count) in grid.bounds().points().zip(&counts) {
            if count > most && grid.get(point).is_some_and(Cell::is_standable) {
                most = count;
            }
        }
        let shades = (0..=255u8).map(|shade| colour::heat(f32::from(shade) / 255.0)).collect();
        let label = label.replace(char::is_control, " ");
        Layer::Heat { counts, scale: HeatScale { label, most, shades } }
    }

    /// Exposes for the lit cells: if more than a tenth of them are above full, everything is dimmed until a tenth are.
    pub fn light(light: ArrayView3<'a, f32>) -> Self {
        let stride = (light.len() / 3 / METERED_CELLS).isqrt().max(1);
        let sample = light.slice(s![..;stride, ..;stride, ..]);
        let brightest = sample.rows().into_iter().map(|rgb| rgb.fold(0.0, |most: f32, &channel| most.max(channel)));
        let mut lit: Vec<f32> = brightest.filter(|&light| light > 0.0 && light.is_finite()).collect();
        lit.sort_unstable_by(f32::total_cmp);
        let white = lit.get(lit.len() * 9 / 10).map_or(1.0, |light| light.max(1.0));
        Layer::Light { light, exposure: white.recip() }
    }

    pub fn heat_scale(&self) -> Option<&HeatScale> {
        if let Layer::Heat { scale, .. } = self { Some(scale) } else { None }
    }

    /// The colour of `cell`, which is at `[y, x]`.
    #[inline]
    pub fn colour(&self, cell: Cell, at @ [y, x]: [usize; 2]) -> Rgb {
        let kind = cell as usize;
        match self {
            Layer::Map => PLAIN[kind],
            Layer::View(seen) if seen[at] => SEEN[kind],
            Layer::View(_) => UNSEEN[kind],
            Layer::Heat { counts, scale } => match cell {
                Cell::Floor | Cell::Bush => scale.colour(scale.level(counts[at])),
                Cell::Wall => UNLIT[kind],
                Cell::Window => PLAIN[kind],
            },
            Layer::Light { light, exposure } => std::array::from_fn(|channel| {
                let lit = colour::tone(light[[y, x, channel]] * exposure * ALBEDO[kind][channel]);
                let dark = f32::from(UNLIT[kind][channel]);
                (dark + (255.0 - dark) * lit + 0.5) as u8
            }),
        }
    }

    /// How strongly the cell shows without colour, up to 1, or `None` if it is blank.
    pub fn level(&self, cell: Cell, at @ [y, x]: [usize; 2]) -> Option<f32> {
        match self {
            Layer::Map => Some([0.0, 1.0, 0.5, 0.3][cell as usize]),
            Layer::View(seen) if seen[at] => Some(1.0),
            Layer::View(_) => cell.blocks_sight().then_some(0.0),
            Layer::Heat { counts, scale } => cell.is_standable().then(|| scale.level(counts[at])),
            Layer::Light { light, exposure } => {
                let brightest = (0..3).fold(0.0, |most: f32, channel| most.max(light[[y, x, channel]]));
                (brightest > 0.0).then(|| (brightest * exposure).min(1.0))
            }
        }
    }

    /// The cell's letter. Without colour to dim them, unseen cells have to be blank.
    pub fn letter(&self, cell: Cell, at: [usize; 2], coloured: bool) -> char {
        match self {
            Layer::View(seen) if !seen[at] && (!coloured || cell == Cell::Floor) => ' ',
            Layer::Heat { .. } | Layer::Light { .. } if cell.is_standable() => self.level(cell, at).map_or(' ', ramp),
            _ => cell.letter(),
        }
    }
}

/// The letter of [`RAMP`] for a level from 0 to 1.
pub(super) fn ramp(level: f32) -> char {
    char::from(RAMP.as_bytes()[((level * RAMP.len() as f32) as usize).min(RAMP.len() - 1)])
}
