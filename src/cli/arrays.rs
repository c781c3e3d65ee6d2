//! Results as NumPy files, CSV, JSON and pictures.

use std::fmt::Display;
use std::io::Write;

use anyhow::Result;
use ndarray::{Array2, ArrayView2};
use ndarray_npy::WritableElement;
use ndarray_npy::npy::header::{Header, Layout};
use serde_json::Value;

use super::context::Context;
use super::output::Output;
use crate::render::Picture;

/// What a result with one truth value for each cell can be saved as.
pub(super) const MASK_FORMATS: &[&str] = &["npy", "png", "csv", "txt"];

/// A value of a result.
pub(super) trait Element: WritableElement + Copy + Into<Value> {
    /// The value in a CSV file.
    fn number(self) -> impl Display;
}

macro_rules! elements {
    ($($element:ty as $number:ty),+) => {$(
        impl Element for $element {
            fn number(self) -> impl Display {
                <$number>::from(self)
            }
        }
    )+};
}
elements!(bool as u8, u8 as u8, u32 as u32, f32 as f32);

/// Takes an array a few whole rows at a time, so that it need never be in memory at once.
pub(super) struct Rows<'a> {
    out: &'a mut dyn Write,
    /// The length of a row of CSV.
    csv: Option<usize>,
}

impl Rows<'_> {
    pub fn push<T: Element>(&mut self, values: &[T]) -> Result<()> {
        let Some(len) = self.csv else { return Ok(T::write_slice(values, &mut self.out)?) };
        let mut line = Vec::new();
        for row in values.chunks(len.max(1)) {
            line.clear();
            row.iter().try_for_each(|value| write!(line, "{},", value.number()))?;
            line.pop();
            line.push(b'\n');
            self.out.write_all(&line)?;
        }
        Ok(())
    }
}

impl Output {
    /// Writes an array of `T` as `.npy`, or else as CSV with a line for each index of its first axis.
    pub fn stream<T: Element>(self, shape: &[usize], fill: impl FnOnce(&mut Rows) -> Result<()>) -> Result<()> {
        let csv = (self.format != "npy").then(|| shape[1..].iter().product());
        self.write(|out| {
            if csv.is_none() {
                let header =
                    Header { type_descriptor: T::type_descriptor(), layout: Layout::Standard, shape: shape.to_vec() };
                header.write(&mut *out)?;
            }
            fill(&mut Rows { out, csv })
        })
    }

    pub fn save<T: Element>(self, shape: &[usize], values: &[T]) -> Result<()> {
        self.stream::<T>(shape, |rows| rows.push(values))
    }
}

impl Context {
    /// Saves one value for each cell, as numbers or as `picture`. With no file, shows the picture or, with `--json`,
    /// adds the values to `facts` under `key`.
    pub fn deliver<'a, T: Element>(
        &self,
        output: Option<Output>,
        values: &Array2<T>,
        picture: impl FnOnce() -> Result<Picture<'a>>,
        (facts, key): (&mut Value, &str),
    ) -> Result<()> {
        match output {
            Some(output) if matches!(output.format, "npy" | "csv") => {
                output.save(values.shape(), values.as_slice().expect("results are in row order"))
            }
            Some(output) => output.draw(&picture()?),
            None if self.json => {
                facts[key] = to_json(self, values.view())?;
                Ok(())
            }
            None => self.show(&picture()?),
        }
    }
}

/// The rows of an array, if they fit in memory in this bulky form.
pub(super) fn to_json<T: Element>(context: &Context, values: ArrayView2<T>) -> Result<Value> {
    context.engine.afford("the JSON", values.len() as u128 * (size_of::<Value>() as u128 + 16))?;
    Ok(values.rows().into_iter().map(|row| row.iter().map(|&value| value.into()).collect::<Value>()).collect())
}
