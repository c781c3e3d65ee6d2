//! The options that turn a file's values into cells.

use serde::{Deserialize, Serialize};

use super::Format;
use super::error::{Parsed, bail};
use crate::Cell;

/// How to read a map. Each field is the command line's flag of that name.
///
/// The four lists hold letters for text and Moving AI maps (`"#X"`), and otherwise numbers and inclusive ranges
/// (`"-1,5-9,50.."`). An option that does not apply to the file's format is an error.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Import {
    /// The letters or values that are walls.
    pub walls: Option<String>,
    /// The letters or values that are floor.
    pub floors: Option<String>,
    /// The letters or values that are bushes.
    pub bushes: Option<String>,
    /// The letters or values that are windows.
    pub windows: Option<String>,
    /// Swaps walls and floor.
    pub invert: bool,
    /// Pixels darker than this are walls. The default is 128.
    pub threshold: Option<u8>,
    /// What a ROS map's unknown cells are. The default is wall.
    pub unknown: Option<Unknown>,
    /// The Tiled or LDtk layers that hold the walls, as `name` or `group/name`.
    pub layers: Vec<String>,
    /// Only Tiled tiles and objects with this custom property are walls.
    pub property: Option<String>,
    /// The LDtk level, as `name` or `world/name`.
    pub level: Option<String>,
}

/// What to make of the cells that a robot has not mapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unknown {
    /// They block sight.
    #[default]
    Wall,
    /// They are open.
    Floor,
}

impl Import {
    /// The lists that were given, each with its flag and its cell.
    pub(super) fn lists(&self) -> impl Iterator<Item = (&'static str, &str, Cell)> {
        [
            ("--walls", &self.walls, Cell::Wall),
            ("--floors", &self.floors, Cell::Floor),
            ("--bushes", &self.bushes, Cell::Bush),
            ("--windows", &self.windows, Cell::Window),
        ]
        .into_iter()
        .filter_map(|(flag, list, cell)| Some((flag, list.as_deref()?, cell)))
    }

    /// Refuses any option that `format` would ignore.
    pub(super) fn check(&self, format: Format) -> Parsed<()> {
        let allowed = match format {
            Format::Text | Format::MovingAi => "--walls, --floors, --bushes, --windows",
            Format::Csv | Format::Npy => "--walls, --floors, --bushes, --windows, --invert",
            Format::Image => "--threshold, --invert",
            Format::Ros => "--unknown",
            Format::Tiled => "--layer, --property, --walls, --floors, --bushes, --windows, --invert",
            Format::Ldtk => "--level, --layer, --walls, --floors, --bushes, --windows, --invert",
        };
        let others = [
            ("--invert", self.invert),
            ("--threshold", self.threshold.is_some()),
            ("--unknown", self.unknown.is_some()),
            ("--layer", !self.layers.is_empty()),
            ("--property", self.property.is_some()),
            ("--level", self.level.is_some()),
        ];
        let others = others.into_iter().filter_map(|(flag, given)| given.then_some(flag));
        if let Some(flag) = self.lists().map(|(flag, ..)| flag).chain(others).find(|flag| !allowed.contains(flag)) {
            bail!("{flag} does not apply to {} maps, which take {allowed}", format.name());
        }
        Ok(())
    }
}
