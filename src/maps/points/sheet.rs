//! Points from a spreadsheet: finding its header, then reading its rows.

use super::{Column, PointKind, Points, Row};
use crate::maps::Source;
use crate::maps::error::{Fault, Parsed, bail, fault, quoted};
use crate::maps::rows::{DELIMITERS, for_each_row, number};

/// How far down the header may be.
const MAX_TITLE_LINES: usize = 100;

pub(super) fn read(source: &Source, kind: PointKind) -> Parsed<Points> {
    let text = source.text();
    let (layout, first_line, body) = Layout::find(&text, kind)?;
    let mut points = Points::new(&source.path, kind, "line");
    for_each_row(body, layout.delimiter, first_line, |line, fields| {
        let mut row = Row::default();
        match layout.read(fields, &mut row) {
            Err(_) if is_comment(fields) => Ok(()),
            Err(fault) => Err(fault),
            Ok(()) => {
                points.number_next(line);
                points.push(&row)
            }
        }
    })?;
    Ok(points)
}

/// Only rows that are not points are asked, so a name may start with `#`.
fn is_comment(fields: &[&[u8]]) -> bool {
    // A spreadsheet's failed formulas look like #REF!, #NAME? and #N/A.
    fields[0].starts_with(b"#") && !matches!(fields[0], [b'#', b'A'..=b'Z', .., b'!' | b'?'] | b"#N/A")
}

fn is_total(label: &[u8]) -> bool {
    let label = label.strip_suffix(b":").unwrap_or(label);
    ["total", "totals", "grand total", "sum"].iter().any(|word| label.eq_ignore_ascii_case(word.as_bytes()))
}

/// Where each column is in a row.
struct Layout {
    delimiter: u8,
    width: usize,
    columns: Vec<(usize, Column)>,
}

impl Layout {
    /// The layout, the number of the line on which the rows start, and the text from there.
    fn find(text: &str, kind: PointKind) -> Parsed<(Layout, usize, &str)> {
        let (mut rest, mut first) = (text, None);
        for (line, row) in (1..=MAX_TITLE_LINES).zip(text.split_inclusive('\n')) {
            let splits = DELIMITERS.map(|delimiter| (delimiter, split(row, delimiter)));
            for (delimiter, fields) in &splits {
                if let Some(layout) =
                    Layout::named(*delimiter, fields, kind).map_err(|f| f.at(format!("line {line}")))?
                {
                    return Ok((layout, line + 1, &rest[row.len()..]));
                }
            }
            let is_blank = splits.iter().any(|(_, fields)| fields.is_empty());
            if first.is_none() && !is_blank && !row.starts_with('#') {
                let bare = splits.iter().find_map(|(delimiter, fields)| Layout::bare(*delimiter, fields, kind));
                first = Some((line, row, bare.map(|layout| (layout, line, rest))));
            }
            rest = &rest[row.len()..];
        }
        let names = kind.required().iter().map(|column| column.name()).collect::<Vec<_>>().join(",");
        match first {
            Some((_, _, Some(found))) => Ok(found),
            Some((line, row, None)) => bail!(
                "line {line}: expected a header with the columns {names}, or just those numbers, but found {}",
                quoted(row.trim())
            ),
            None => bail!("the file is empty; expected the columns {names}"),
        }
    }

    /// The layout that a header gives, if `headings` has every required column.
    fn named(delimiter: u8, headings: &[String], kind: PointKind) -> Parsed<Option<Layout>> {
        let headings =
            if delimiter == b' ' { headings.strip_prefix(&["#".to_owned()]) } else { None }.unwrap_or(headings);
        let columns: Vec<_> = (0..).zip(headings).filter_map(|(at, name)| Some((at, kind.column(name)?))).collect();
        let count = |wanted: Column| columns.iter().filter(|(_, column)| *column == wanted).count();
        // A title may mention x and y, so words with spaces between them must all be columns.
        let is_prose = delimiter == b' ' && columns.len() < headings.len();
        if is_prose || kind.required().iter().any(|&column| count(column) == 0) {
            return Ok(None);
        }
        if let Some((_, twice)) = columns.iter().find(|(_, column)| count(*column) > 1) {
            bail!("there is more than one column called {}", twice.name());
        }
        Ok(Some(Layout { delimiter, width: headings.len(), columns }))
    }

    /// The layout of a file without a header, if `fields` looks like its first row.
    fn bare(delimiter: u8, fields: &[String], kind: PointKind) -> Option<Layout> {
        let has_colour = kind == PointKind::Lights && fields.len() > kind.required().len();
        let colour: &[Column] = if has_colour { &[Column::R, Column::G, Column::B] } else { &[] };
        let columns: Vec<_> = kind.required().iter().chain(colour).copied().enumerate().collect();
        let fits = fields.len() == columns.len() && number(fields[0].as_bytes()).is_some();
        fits.then_some(Layout { delimiter, width: fields.len(), columns })
    }

    #[inline]
    fn read(&self, fields: &[&[u8]], row: &mut Row) -> Parsed<()> {
        if fields.len() > self.width {
            bail!("the row has {} fields, but there are only {} columns", fields.len(), self.width);
        }
        if is_total(fields[0]) {
            bail!("this looks like a row of totals; remove it, or give the point another name");
        }
        for &(at, column) in &self.columns {
            let Some(&field) = fields.get(at).filter(|field| !field.is_empty()) else { continue };
            let value = column.accept(number(field)).map_err(|needed| refuse(column, field, "is not", needed))?;
            if column.is_whole() && self.may_be_thousands(field) {
                return Err(refuse(column, field, "may be thousands or decimals:", "write it without the separator"));
            }
            row[column as usize] = Some(value);
        }
        if *row == Row::default() && is_comment(fields) {
            bail!("the row has no values");
        }
        Ok(())
    }

    /// Whether a whole number such as `2,000` could be either 2 or 2000.
    fn may_be_thousands(&self, field: &[u8]) -> bool {
        let [digits @ .., mark, b'0', b'0', b'0'] = field else { return false };
        let is_separator = *mark == b',' || *mark == b'.' && self.delimiter == b';';
        is_separator && number(digits).is_some_and(|value| (1.0..1000.0).contains(&value.abs()))
    }
}

#[cold]
fn refuse(column: Column, field: &[u8], problem: &str, detail: &str) -> Fault {
    fault!("column {}: {} {problem} {detail}", column.name(), quoted(&String::from_utf8_lossy(field)))
}

/// The fields of one line.
fn split(line: &str, delimiter: u8) -> Vec<String> {
    let mut found = Vec::new();
    let read = for_each_row(line, delimiter, 1, |_, fields| {
        found.extend(fields.iter().map(|field| String::from_utf8_lossy(field).into_owned()));
        Ok(())
    });
    read.map_or(Vec::new(), |()| found)
}
