//! The step from a file's numbers to cells, which every format of numbers shares.

use std::ops::RangeInclusive;

use super::Import;
use super::error::{Fault, Parsed, bail, fault, quoted};
use crate::{Cell, Point};

/// The code of a value or letter that stands for no cell.
pub(super) const UNKNOWN: u8 = 0x80;

/// The cell that each number stands for.
pub(super) struct Legend {
    /// The first rule that holds a value decides.
    rules: Vec<(RangeInclusive<f64>, Cell)>,
    otherwise: Option<Cell>,
    invert: bool,
    /// The answers for 0 to 255, which nearly every value is among.
    bytes: [u8; 256],
}

impl Legend {
    /// For arrays, whose values are cell codes until the options say what walls or floors are.
    pub fn of_codes(import: &Import) -> Parsed<Self> {
        let mut rules = rules(import)?;
        let otherwise = match (&import.walls, &import.floors) {
            (Some(_), None) => Some(Cell::Floor),
            (None, Some(_)) => Some(Cell::Wall),
            (Some(_), Some(_)) => None,
            (None, None) => {
                rules.extend(Cell::ALL.map(|cell| (f64::from(cell as u8)..=f64::from(cell as u8), cell)));
                None
            }
        };
        Ok(Legend::new(rules, otherwise, import.invert))
    }

    /// For an editor's layers, where 0 is empty and every value has a cell. Inverting waits until they are stacked.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub fn of_tiles(import: &Import) -> Parsed<Self> {
        let mut rules = rules(import)?;
        rules.push((0.0..=0.0, Cell::Floor));
        Ok(Legend::new(rules, Some(import.walls.is_none().into()), false))
    }

    /// The same for single floats, among which 0.1 is another number.
    #[cfg(feature = "npy")]
    pub fn narrowed(&self) -> Self {
        let narrow = |end: &f64| f64::from(*end as f32);
        let rules = self.rules.iter().map(|(range, cell)| (narrow(range.start())..=narrow(range.end()), *cell));
        Legend::new(rules.collect(), self.otherwise, self.invert)
    }

    /// A cell code, or [`UNKNOWN`].
    #[inline]
    pub fn code(&self, value: f64) -> u8 {
        if f64::from(value as u8) == value { self.byte(value as u8) } else { self.search(value) }
    }

    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    #[inline]
    pub fn whole(&self, value: u32) -> u8 {
        self.bytes.get(value as usize).copied().unwrap_or_else(|| self.search(value.into()))
    }

    #[inline]
    pub fn byte(&self, value: u8) -> u8 {
        self.bytes[usize::from(value)]
    }

    fn new(rules: Vec<(RangeInclusive<f64>, Cell)>, otherwise: Option<Cell>, invert: bool) -> Self {
        let legend = Legend { rules, otherwise, invert, bytes: [UNKNOWN; 256] };
        Legend { bytes: std::array::from_fn(|value| legend.search(value as f64)), ..legend }
    }

    fn search(&self, value: f64) -> u8 {
        let listed = self.rules.iter().find(|(range, _)| range.contains(&value)).map(|&(_, cell)| cell);
        listed.or(self.otherwise).map_or(UNKNOWN, |cell| if self.invert { inverted(cell as u8) } else { cell as u8 })
    }
}

/// Swaps the codes of wall and floor.
pub(super) fn inverted(code: u8) -> u8 {
    code ^ u8::from(code <= Cell::Wall as u8)
}

/// The first few values that stand for no cell.
#[derive(Default)]
pub(super) struct Strays(Vec<f64>);

impl Strays {
    const SHOWN: usize = 8;

    #[cold]
    pub fn note(&mut self, value: f64) {
        if self.0.len() <= Self::SHOWN && !self.0.iter().any(|known| known.total_cmp(&value).is_eq()) {
            self.0.push(value);
        }
    }

    pub fn refuse(mut self, first: Point) -> Fault {
        let more = if self.0.len() > Self::SHOWN { ", ..." } else { "" };
        self.0.truncate(Self::SHOWN);
        self.0.sort_by(f64::total_cmp);
        let values: Vec<_> =
            self.0.iter().map(|value| format!("{value:?}").trim_end_matches(".0").to_owned()).collect();
        fault!(
            "cell {first}: the map has values that stand for no cell: {}{more}; use 0 floor, 1 wall, 2 bush and \
             3 window, or say what they are with --walls, --floors, --bushes or --windows (such as --walls 1,50..)",
            values.join(", ")
        )
    }
}

fn rules(import: &Import) -> Parsed<Vec<(RangeInclusive<f64>, Cell)>> {
    let mut rules: Vec<(RangeInclusive<f64>, Cell)> = Vec::new();
    for (flag, list, cell) in import.lists() {
        let earlier = rules.len();
        for item in list.split(',').map(str::trim) {
            let Some(range) = range(item).filter(|range| !range.is_empty()) else {
                bail!("{flag}: {} is not a number or a range such as 5-9, 50.. or ..0", quoted(item));
            };
            if rules[..earlier].iter().any(|(other, _)| other.start() <= range.end() && range.start() <= other.end()) {
                bail!("{flag}: {item} is also given as another kind of cell");
            }
            rules.push((range, cell));
        }
    }
    Ok(rules)
}

fn range(text: &str) -> Option<RangeInclusive<f64>> {
    let number = |text: &str| text.trim().parse().ok();
    if let Some((low, high)) = text.split_once("..") {
        let end = |text: &str, open| if text.is_empty() { Some(open) } else { number(text) };
        return Some(end(low, f64::NEG_INFINITY)?..=end(high, f64::INFINITY)?);
    }
    // Any dash may be a minus sign.
    let dashed = || text.match_indices('-').find_map(|(at, _)| Some(number(&text[..at])?..=number(&text[at + 1..])?));
    number(text).map(|value| value..=value).or_else(dashed)
}
