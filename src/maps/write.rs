//! Saving a map as text, Moving AI or CSV.

use std::io::{self, ErrorKind, Write};

use super::Format;
use crate::{Cell, Grid};

/// Writes the cells as [`Format::Text`], [`Format::MovingAi`] or [`Format::Csv`], none of which keeps an origin or a
/// tiling.
///
/// Any other format is an [`ErrorKind::InvalidInput`], and so are bushes and windows in Moving AI, which has neither.
pub fn write(grid: &Grid, format: Format, mut out: impl Write) -> io::Result<()> {
    let refuse = |cause: String| Err(io::Error::new(ErrorKind::InvalidInput, cause));
    let letters = match format {
        Format::Text => Cell::ALL.map(|cell| cell.letter() as u8),
        Format::Csv => *b"0123",
        Format::MovingAi if grid.count(Cell::Bush) + grid.count(Cell::Window) > 0 => {
            return refuse("Moving AI maps cannot hold bushes or windows: use .txt, .csv or .npy".into());
        }
        Format::MovingAi => {
            write!(out, "type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width())?;
            *b".@.@"
        }
        _ => return refuse(format!("{} maps cannot be written: use text, Moving AI or CSV", format.name())),
    };
    let (pitch, len) = if format == Format::Csv { (2, 2 * grid.width()) } else { (1, grid.width() + 1) };
    let mut line = vec![b','; len];
    line[len - 1] = b'\n';
    for row in grid.to_codes().rows() {
        line.iter_mut().step_by(pitch).zip(row).for_each(|(letter, &code)| *letter = letters[usize::from(code)]);
        out.write_all(&line)?;
    }
    out.flush()
}
