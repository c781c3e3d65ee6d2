//! Which map, and how to read it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{hex, named, point};
use crate::cli::tables::Recipe;
use crate::maps::{Import, Map, Unknown};
use crate::{Point, Tiling};

#[derive(clap::Args)]
pub(in crate::cli) struct MapFlags {
    /// The map: text, Moving AI, NumPy, CSV, PNG, PGM, ROS, Tiled or LDtk
    #[arg(value_name = "MAP", required = true)]
    path: Option<PathBuf>,
    /// Read the cells as hexagons: the named rows (r) shift right, or columns (q) down
    #[arg(long, value_name = "LAYOUT", ignore_case = true, help_heading = HEADING)]
    #[arg(value_parser = hex())]
    pub hex: Option<Tiling>,
    /// The coordinates of the top left cell
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, help_heading = HEADING)]
    pub origin: Option<Point>,
    /// The letters, or values such as 1,5-9,50.., that are walls
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = HEADING)]
    walls: Option<String>,
    /// The same for floor
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = HEADING)]
    floors: Option<String>,
    /// The same for bushes, which block sight but can be stood in
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = HEADING)]
    bushes: Option<String>,
    /// The same for windows, which let sight through but cannot be stood on
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = HEADING)]
    windows: Option<String>,
    /// Swap walls and floor
    #[arg(long, help_heading = HEADING)]
    invert: bool,
    /// Pixels darker than this are walls [default: 128]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    threshold: Option<u8>,
    /// What a ROS map's unknown cells are [default: wall]
    #[arg(long, value_name = "CELL", ignore_case = true, help_heading = HEADING)]
    #[arg(value_parser = named([("wall", Unknown::Wall), ("floor", Unknown::Floor)]))]
    unknown: Option<Unknown>,
    /// A Tiled or LDtk layer that holds walls, as NAME or GROUP/NAME; repeatable
    #[arg(long = "layer", value_name = "NAME", help_heading = HEADING)]
    layers: Vec<String>,
    /// Only Tiled tiles and objects with this custom property are walls
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    property: Option<String>,
    /// The LDtk level, as NAME or WORLD/NAME
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    level: Option<String>,
}

const HEADING: &str = "Reading the map";

impl MapFlags {
    pub fn input(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The map of a command that requires one.
    pub fn path(&self) -> &Path {
        self.input().expect("clap requires a map")
    }

    pub fn import(&self) -> Import {
        Import {
            walls: self.walls.clone(),
            floors: self.floors.clone(),
            bushes: self.bushes.clone(),
            windows: self.windows.clone(),
            invert: self.invert,
            threshold: self.threshold,
            unknown: self.unknown,
            layers: self.layers.clone(),
            property: self.property.clone(),
            level: self.level.clone(),
        }
    }

    pub fn load(&self) -> Result<Map> {
        Recipe::of(self).load(self.path())
    }

    /// Changes the `path` argument for a command that can do without a map.
    pub fn optional(help: &'static str) -> impl FnOnce(clap::Arg) -> clap::Arg {
        move |path| path.required(false).help(help)
    }

    pub fn load_if_given(&self) -> Result<Option<Map>> {
        if self.path.is_none() && (self.import() != Import::default() || self.origin.is_some()) {
            bail!("the flags for reading a map need a MAP");
        }
        self.input().map(|_| self.load()).transpose()
    }
}
