//! Rows of delimited fields, and the numbers in them, as spreadsheets save them.

use super::error::{Parsed, bail};

/// In order of preference: commas may be decimal marks, and spaces may be padding.
pub(super) const DELIMITERS: [u8; 5] = *b"\t;,| ";

/// Calls `visit(line, fields)` for each row that is not blank. `text` starts on line number `first_line`.
pub(super) fn for_each_row(
    text: &str,
    delimiter: u8,
    first_line: usize,
    mut visit: impl FnMut(usize, &[&[u8]]) -> Parsed<()>,
) -> Parsed<()> {
    let mut visit = |line, fields: &mut Vec<&[u8]>| {
        if delimiter == b' ' {
            fields.retain(|field| !field.is_empty());
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        if fields.is_empty() { Ok(()) } else { visit(line, fields).map_err(|fault| fault.at(format!("line {line}"))) }
    };
    if text.contains('"') {
        return for_each_quoted_row(text, delimiter, first_line, visit);
    }
    // Without quotes a row is a line, and splitting it in place is twice as fast as copying it out.
    let mut fields = Vec::new();
    for (line, row) in (first_line..).zip(text.split('\n')) {
        fields.clear();
        fields.extend(row.as_bytes().split(|&byte| byte == delimiter).map(<[u8]>::trim_ascii));
        visit(line, &mut fields)?;
    }
    Ok(())
}

fn for_each_quoted_row(
    text: &str,
    delimiter: u8,
    first_line: usize,
    mut visit: impl FnMut(usize, &mut Vec<&[u8]>) -> Parsed<()>,
) -> Parsed<()> {
    let text = text.as_bytes();
    let mut reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text);
    let mut record = csv::ByteRecord::new();
    while reader.read_byte_record(&mut record)? {
        // A record's position is where the last one ended, before any blank lines.
        let line = record.position().map_or(first_line, |end| {
            let gap = text[end.byte() as usize..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
            first_line + end.line() as usize - 1 + gap.filter(|&&byte| byte == b'\n').count()
        });
        // The reader lets an open quote swallow the rest of the file.
        let has_lines = || record.iter().next_back().is_some_and(|field| field.trim_ascii().contains(&b'\n'));
        if reader.position().byte() == text.len() as u64 && has_lines() && !text.trim_ascii().ends_with(b"\"") {
            bail!("line {line}: a quote is opened and never closed");
        }
        visit(line, &mut record.iter().map(unpadded).collect())?;
    }
    Ok(())
}

/// Quotes that follow a space are not CSV's, but people type them.
fn unpadded(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inside @ .., b'"'] => inside.trim_ascii(),
        field => field,
    }
}

/// A number with a decimal point or a decimal comma.
#[inline]
pub(super) fn number(field: &[u8]) -> Option<f64> {
    short_decimal(field).or_else(|| str::from_utf8(field).ok()?.trim().replace(',', ".").replace('−', "-").parse().ok())
}

/// Up to 15 digits and a power of ten are both exact as floats, so their quotient is correctly rounded.
#[inline]
fn short_decimal(field: &[u8]) -> Option<f64> {
    const POWERS: [f64; 15] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14];
    let (sign, field) = field.strip_prefix(b"-").map_or((1.0, field), |rest| (-1.0, rest));
    if field.len() > POWERS.len() || !field.last()?.is_ascii_digit() {
        return None;
    }
    let (mut digits, mut decimals) = (0, 0);
    for (index, &byte) in field.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
            b'.' | b',' if decimals == 0 => decimals = field.len() - 1 - index,
            _ => return None,
        }
    }
    Some(sign * if decimals == 0 { digits as f64 } else { digits as f64 / POWERS[decimals] })
}
