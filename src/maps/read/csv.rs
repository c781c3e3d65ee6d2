//! Maps as rows of numbers.

use crate::maps::Import;
use crate::maps::error::{Parsed, bail, fault, quoted};
use crate::maps::legend::{Legend, Strays, UNKNOWN};
use crate::maps::rows::{DELIMITERS, for_each_row, number};
use crate::{Grid, Point};

pub(super) fn read(text: &str, import: &Import) -> Parsed<Grid> {
    let legend = Legend::of_codes(import)?;
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !is_note(line.as_bytes()));
    let Some(first) = first else { bail!("the map is empty") };
    let delimiter = DELIMITERS.into_iter().find(|delimiter| first.as_bytes().contains(delimiter)).unwrap_or(b',');
    let (mut codes, mut width, mut height) = (Vec::new(), 0, 0);
    let (mut strays, mut first_stray) = (Strays::default(), None);
    for_each_row(text, delimiter, 1, |_, fields| {
        if is_note(fields[0]) {
            return Ok(());
        }
        for (x, field) in fields.iter().enumerate() {
            codes.push(match field {
                [digit @ b'0'..=b'9'] if legend.byte(digit - b'0') != UNKNOWN => legend.byte(digit - b'0'),
                _ => {
                    let value = value(field).map_err(|fault| fault.at(format!("column {}", x + 1)))?;
                    let code = legend.code(value);
                    if code == UNKNOWN {
                        first_stray.get_or_insert(Point::new(x as i32, height as i32));
                        strays.note(value);
                    }
                    code
                }
            });
        }
        if height > 0 && fields.len() != width {
            bail!("the row has {} values, but the first has {width}", fields.len());
        }
        (width, height) = (fields.len(), height + 1);
        Ok(Grid::check_size(width, height)?)
    })?;
    match first_stray {
        Some(first) => Err(strays.refuse(first)),
        None => super::grid(width, height, &codes),
    }
}

/// NumPy's comments, and Excel's hint at the delimiter.
fn is_note(start: &[u8]) -> bool {
    start == b"#" || start.starts_with(b"# ") || start.starts_with(b"sep=")
}

fn value(field: &[u8]) -> Parsed<f64> {
    let truth = || [&b"false"[..], b"true"].iter().position(|word| field.eq_ignore_ascii_case(word));
    number(field).or_else(|| Some(truth()? as f64)).ok_or_else(|| {
        let found = quoted(&String::from_utf8_lossy(field));
        fault!("{found} is not a number; a CSV map has a number in every cell, and no title, header or index")
    })
}
