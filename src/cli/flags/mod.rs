//! Flags that several commands share.

mod map;
mod sight;

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub(super) use self::map::MapFlags;
pub(super) use self::sight::SightFlags;
use crate::{Point, Tiling};

/// Parses a value by the name that it has in `choices`, in any letter case.
pub(super) fn named<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).map(move |name| {
        choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(&name)).expect("the name was checked").1
    })
}

pub(super) fn hex() -> impl TypedValueParser<Value = Tiling> {
    named(Tiling::ALL[1..].iter().map(|&tiling| (tiling.name(), tiling)))
}

/// Two numbers with one of `separators` between them.
pub(super) fn two<T: FromStr>(text: &str, separators: &[char]) -> Option<[T; 2]> {
    let (first, second) = text.trim_matches(['(', ')', '[', ']', ' ']).split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

pub(super) fn point(text: &str) -> Result<Point, &'static str> {
    two(text, &[',']).map(Point::from).ok_or("give two whole numbers, as in 3,4")
}

pub(super) fn size(text: &str) -> Result<[usize; 2], &'static str> {
    two(text, &['x', 'X', '×', ',']).ok_or("give a width and a height, as in 256x128")
}
