//! A file's table of contents.

use std::fmt;

use serde::Serialize;

use super::choose::flag;

/// The levels and layers of a Tiled or LDtk file. It displays as a list for people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Contents {
    /// The levels. A Tiled map is one level without a name.
    pub levels: Vec<Level>,
    /// Flags that load the likeliest layer of walls, quoted for a POSIX shell, if any layer can hold walls.
    pub example: Option<String>,
}

/// One level of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// What `--level` takes.
    pub name: Option<String>,
    /// The layers that can hold walls or points.
    pub layers: Vec<Layer>,
}

/// One layer of a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Layer {
    /// What `--layer` takes.
    pub name: String,
    /// What it is made of.
    pub kind: LayerKind,
    /// Whether it can give walls, which points and lines cannot.
    pub holds_walls: bool,
    /// The classes of its objects or the types of its entities, sorted.
    pub classes: Vec<String>,
}

/// What a layer is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiled's tiles.
    Tiles,
    /// Tiled's objects.
    Objects,
    /// LDtk's grid of whole numbers.
    IntGrid,
    /// LDtk's entities.
    Entities,
}

impl LayerKind {
    /// The name as the editors write it.
    pub const fn name(self) -> &'static str {
        ["tiles", "objects", "IntGrid", "entities"][self as usize]
    }
}

impl Layer {
    pub(in crate::maps) fn new<'a>(
        name: &str,
        kind: LayerKind,
        holds_walls: bool,
        classes: impl Iterator<Item = &'a str>,
    ) -> Self {
        let classes = std::collections::BTreeSet::from_iter(classes.filter(|class| !class.is_empty()));
        Layer { name: name.to_owned(), kind, holds_walls, classes: classes.into_iter().map(str::to_owned).collect() }
    }
}

impl Contents {
    pub(super) fn new(levels: Vec<Level>) -> Self {
        const HINTS: [&str; 5] = ["colli", "solid", "obstacle", "block", "wall"];
        let rank = |layer: &Layer| {
            let hint = HINTS.iter().position(|hint| layer.name.to_lowercase().contains(hint));
            (hint.unwrap_or(HINTS.len()), layer.kind == LayerKind::Objects)
        };
        let example = levels.iter().find_map(|level| {
            let layer = level.layers.iter().filter(|layer| layer.holds_walls).min_by_key(|layer| rank(layer))?;
            let level = level.name.as_ref().map(|name| flag("--level", name) + " ");
            Some(level.unwrap_or_default() + &flag("--layer", &layer.name))
        });
        Contents { levels, example }
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for level in &self.levels {
            match &level.name {
                Some(name) => writeln!(f, "level {name}:")?,
                None => writeln!(f, "layers:")?,
            }
            for Layer { name, kind, classes, .. } in &level.layers {
                let colon = if classes.is_empty() { "" } else { ": " };
                writeln!(f, "  {name} ({}{colon}{})", kind.name(), classes.join(", "))?;
            }
        }
        self.example.iter().try_for_each(|example| writeln!(f, "for example: {example}"))
    }
}
