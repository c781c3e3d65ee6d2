//! Maps with a letter to a cell: plain text, and Moving AI, which adds a header and has its own letters.

use std::collections::BTreeMap;

use crate::maps::Import;
use crate::maps::error::{Fault, Parsed, bail, fault, quoted};
use crate::maps::legend::UNKNOWN;
use crate::{Cell, Grid, MAX_SIDE};

/// A line's number and its text.
type Line<'a> = (usize, &'a str);

pub(in crate::maps) fn plain(text: &str, import: &Import) -> Parsed<Grid> {
    let alphabet = Alphabet::new(Cell::ALL.map(|cell| (cell.letter(), cell)), import)?;
    let rows = alphabet.rows((1..).zip(text.lines()))?;
    let mut widths = rows.iter().map(|(_, row)| row.chars().count());
    let Some(width) = (if alphabet.has_space() { widths.max() } else { widths.next() }) else {
        bail!("the map is empty");
    };
    alphabet.grid(&rows, width)
}

pub(super) fn moving_ai(text: &str, import: &Import) -> Parsed<Grid> {
    let mut lines = (1..).zip(text.lines());
    let (width, height) = header(&mut lines)?;
    Grid::check_size(width, height)?;
    let letters = [("@OT", Cell::Wall), (".GSW", Cell::Floor)];
    let letters = letters.into_iter().flat_map(|(letters, cell)| letters.chars().map(move |letter| (letter, cell)));
    let alphabet = Alphabet::new(letters, import)?;
    let rows = alphabet.rows(lines)?;
    if rows.len() != height {
        bail!("the header gives a height of {height}, but the number of rows is {}", rows.len());
    }
    alphabet.grid(&rows, width)
}

/// The width and height, from the lines up to `map`.
fn header<'a>(lines: impl Iterator<Item = Line<'a>>) -> Parsed<(usize, usize)> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let side = |text: &str| match text.parse() {
            Ok(side) => Ok(Some(side)),
            Err(_) => Err(fault!("line {number}: {} is not a size from 1 to {MAX_SIDE}", quoted(text))),
        };
        match line.to_ascii_lowercase().split_whitespace().take(3).collect::<Vec<_>>()[..] {
            [] | ["type", ..] => {}
            ["width", text] => width = side(text)?,
            ["height", text] => height = side(text)?,
            ["map"] => return width.zip(height).ok_or_else(|| fault!("line {number}: no height or no width so far")),
            _ => bail!("line {number}: expected type, height, width or map, but found {}", quoted(line)),
        }
    }
    bail!("the header has no \"map\" line")
}

/// The cell that each letter stands for.
struct Alphabet {
    cells: BTreeMap<char, Cell>,
    /// The codes of the ASCII letters, by byte.
    codes: [u8; 256],
}

impl Alphabet {
    fn new(defaults: impl IntoIterator<Item = (char, Cell)>, import: &Import) -> Parsed<Self> {
        let (mut cells, mut flags) = (BTreeMap::from_iter(defaults), BTreeMap::new());
        for (flag, letters, cell) in import.lists() {
            for letter in letters.chars() {
                if let Some(other) = flags.insert(letter, flag).filter(|&other| other != flag) {
                    bail!("the letter {letter:?} is in both {other} and {flag}");
                }
                cells.insert(letter, cell);
            }
        }
        let mut codes = [UNKNOWN; 256];
        cells.range(..'\u{80}').for_each(|(&letter, &cell)| codes[letter as usize] = cell as u8);
        Ok(Alphabet { cells, codes })
    }

    /// If spaces are cells, then short rows are those that an editor has trimmed.
    fn has_space(&self) -> bool {
        self.cells.contains_key(&' ')
    }

    /// The lines from the first that has cells to the last, without blanks at their ends.
    fn rows<'a>(&self, lines: impl Iterator<Item = Line<'a>>) -> Parsed<Vec<Line<'a>>> {
        let is_blank = |letter: char| letter.is_whitespace() && !self.cells.contains_key(&letter);
        let lines = lines.map(|(number, line)| (number, line.trim_end_matches(is_blank)));
        let mut lines = lines.skip_while(|(_, line)| line.is_empty());
        let mut rows: Vec<_> = lines.by_ref().take(MAX_SIDE).collect();
        if let Some((number, _)) = lines.find(|(_, line)| !line.is_empty()) {
            bail!("line {number}: more rows than the limit of {MAX_SIDE}");
        }
        while rows.pop_if(|(_, line)| line.is_empty()).is_some() {}
        Ok(rows)
    }

    fn grid(&self, rows: &[Line], width: usize) -> Parsed<Grid> {
        let mut read = Ok(());
        let grid = Grid::from_rows(width, rows.len(), |y, codes| {
            if read.is_ok() {
                read = self.row(rows[y as usize], codes);
            }
        })?;
        read.map(|()| grid)
    }

    fn row(&self, (number, row): Line, codes: &mut [u8]) -> Parsed<()> {
        codes.iter_mut().zip(row.as_bytes()).for_each(|(code, &byte)| *code = self.codes[usize::from(byte)]);
        if row.len() == codes.len() && codes.iter().fold(0, |all, code| all | code) < UNKNOWN {
            return Ok(());
        }
        // Letters beyond ASCII, short rows and mistakes take the slow way.
        codes.fill(self.codes[usize::from(b' ')]);
        for (column, (code, letter)) in (1..).zip(codes.iter_mut().zip(row.chars())) {
            *code = *self.cells.get(&letter).ok_or_else(|| unknown(letter, number, column))? as u8;
        }
        let (found, width) = (row.chars().count(), codes.len());
        if found > width || found < width && !self.has_space() {
            bail!("line {number}: the row is {found} cells wide, but the map is {width}");
        }
        Ok(())
    }
}

fn unknown(letter: char, line: usize, column: usize) -> Fault {
    let place = format!("line {line}, column {column}");
    match letter {
        '\0' | char::REPLACEMENT_CHARACTER => fault!("{place}: this is neither UTF-8 text nor a known map format"),
        _ => fault!("{place}: unknown letter {letter:?}; say what it is with --walls, --floors, --bushes or --windows"),
    }
}
