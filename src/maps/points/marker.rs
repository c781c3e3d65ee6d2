//! Points from the things that were placed in a level editor.

use std::path::Path;

use serde_json::Value;

use super::{Column, PointKind, Points, Row};
use crate::maps::error::{Parsed, bail, fault, quoted};
use crate::maps::rows::number;

/// A Tiled object or an LDtk entity.
pub(in crate::maps) struct Marker {
    pub number: u32,
    pub cell: [f64; 2],
    pub fields: Vec<(String, Value)>,
}

pub(in crate::maps) fn collect(file: &Path, kind: PointKind, noun: &'static str, markers: &[Marker]) -> Parsed<Points> {
    if kind == PointKind::Pairs {
        bail!("pairs cannot come from a map; use a CSV file with the columns x1,y1,x2,y2");
    }
    let mut points = Points::new(file, kind, noun);
    for marker in markers {
        points.number_next(marker.number as usize);
        let pushed = marker.row(kind).and_then(|row| points.push(&row));
        pushed.map_err(|fault| fault.at(format!("{noun} {}", marker.number)))?;
    }
    Ok(points)
}

impl Marker {
    fn row(&self, kind: PointKind) -> Parsed<Row> {
        let mut row = Row::default();
        for (name, value) in self.fields.iter().filter(|(_, value)| !value.is_null() && value != "") {
            let refuse = |needed| fault!("{name}: {} is not {needed}", quoted(&value.to_string()));
            if let Some(column) = kind.column(name).filter(|column| !matches!(column, Column::X | Column::Y)) {
                let found = value.as_f64().or_else(|| number(value.as_str()?.as_bytes()));
                row[column as usize] = Some(column.accept(found).map_err(refuse)?);
            } else if kind == PointKind::Lights && ["color", "colour"].contains(&name.to_lowercase().as_str()) {
                let channels = colour(value).ok_or_else(|| refuse("a colour such as #ffcc00"))?;
                row[Column::R as usize..=Column::B as usize].copy_from_slice(&channels.map(Some));
            }
        }
        for (column, at) in [Column::X, Column::Y].into_iter().zip(self.cell) {
            row[column as usize] = Some(column.accept(Some(at)).map_err(|_| fault!("it is too far from the map"))?);
        }
        Ok(row)
    }
}

/// `#RRGGBB`, or Tiled's `#AARRGGBB`.
fn colour(value: &Value) -> Option<[f64; 3]> {
    let digits = value.as_str()?.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 8))?;
    let [_, channels @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(channels.map(|channel| f64::from(channel) / 255.0))
}
