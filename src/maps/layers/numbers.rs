//! Lists of whole numbers, which are nearly all of an editor's file.

use crate::maps::error::{Parsed, bail, quoted};

/// Translates exactly `count` numbers that have commas between them, and perhaps JSON's brackets around them.
pub(in crate::maps) fn codes(text: &str, count: usize, code: impl Fn(u32) -> u8) -> Parsed<Vec<u8>> {
    let text = text.strip_prefix('[').and_then(|inside| inside.strip_suffix(']')).unwrap_or(text);
    let mut codes = Vec::with_capacity(count.min(text.len()));
    let mut rest = text.as_bytes().trim_ascii();
    while !rest.is_empty() {
        if let [digit @ b'0'..=b'9', b',', after @ ..] = rest {
            codes.push(code((digit - b'0').into()));
            rest = after;
            continue;
        }
        let end = rest.iter().position(|&byte| byte == b',').unwrap_or(rest.len());
        let field = rest[..end].trim_ascii();
        let Some(value) = whole(field) else {
            let found = quoted(&String::from_utf8_lossy(field));
            bail!("value {}: {found} is not a whole number from 0 to 2^32 - 1", codes.len() + 1);
        };
        codes.push(code(value));
        rest = rest.get(end + 1..).unwrap_or_default();
    }
    counted(codes, count)
}

/// Refuses data that does not fill its layer exactly.
pub(in crate::maps) fn counted(codes: Vec<u8>, count: usize) -> Parsed<Vec<u8>> {
    if codes.len() != count {
        bail!("its size calls for {count} values, but it has {}", codes.len());
    }
    Ok(codes)
}

fn whole(digits: &[u8]) -> Option<u32> {
    digits.first()?;
    digits.iter().try_fold(0_u32, |value, &digit| value.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?))
}
