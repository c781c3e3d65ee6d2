//! What the files of level editors have in common: levels, layers and things placed on them.

pub(super) mod choose;
mod contents;
pub(super) mod numbers;
pub(super) mod stack;

use std::path::Path;

pub use contents::{Contents, Layer, LayerKind, Level};

use super::error::{Parsed, fault};
use super::{Format, Import, PointKind, Points, Result, Source, read};

/// Lists the levels and layers of a Tiled or LDtk file. Other formats have none.
pub fn contents(path: impl AsRef<Path>) -> Result<Option<Contents>> {
    if !matches!(Format::from_path(&path), None | Some(Format::Tiled | Format::Ldtk)) {
        return Ok(None);
    }
    let source = Source::open(path.as_ref())?;
    let levels = match Format::detect(&source.path, &source.bytes) {
        #[cfg(feature = "tiled")]
        Format::Tiled => read::tiled::levels(&source),
        #[cfg(feature = "ldtk")]
        Format::Ldtk => read::ldtk::levels(&source),
        _ => return Ok(None),
    };
    Ok(Some(Contents::new(levels.map_err(|fault| fault.in_file(&source.path))?)))
}

/// Reads points from a Tiled or LDtk file, in the coordinates of the map that [`load`](super::load) gives for `import`.
///
/// `name` is an object or entity layer, or else a Tiled object's class or name, or an LDtk entity's type. Custom
/// properties take the place of columns, and a light may have a `color`.
pub fn read_map_points(path: impl AsRef<Path>, import: &Import, name: &str, kind: PointKind) -> Result<Points> {
    let source = Source::open(path.as_ref())?;
    let format = Format::detect(&source.path, &source.bytes);
    let points = import.check(format).and_then(|()| match format {
        #[cfg(feature = "tiled")]
        Format::Tiled => read::tiled::points(&source, name, kind),
        #[cfg(feature = "ldtk")]
        Format::Ldtk => read::ldtk::points(&source, import, name, kind),
        _ if matches!(format, Format::Tiled | Format::Ldtk) => Err(read::left_out(format)),
        _ => Err(fault!("{} maps hold no points; only Tiled and LDtk files do", format.name())),
    });
    points.map_err(|fault| fault.in_file(&source.path))
}

/// Parses JSON, naming the parser's limit on nesting.
pub(super) fn json<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Parsed<T> {
    serde_json::from_str(text).map_err(|error| {
        fault!("{}", error.to_string().replace("recursion limit exceeded", "nested deeper than the limit of 128"))
    })
}
