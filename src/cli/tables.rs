//! Tables on the command line, and the commands that take either a table or a map.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context as _, Result, bail};
use serde::{Deserialize, Serialize};

use super::flags::{MapFlags, SightFlags};
use crate::maps::{self, Import, Map};
use crate::table::{self, Table};
use crate::{Grid, Point, Rules, Tiling};

pub(super) const TABLE_FORMATS: &[&str] = &["gsv"];

/// The flags that a map was read with. A table keeps them in its notes, for `update`.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Recipe {
    import: Import,
    hex: Option<String>,
    origin: Option<Point>,
}

impl Recipe {
    pub fn of(flags: &MapFlags) -> Self {
        Recipe { import: flags.import(), hex: flags.hex.map(|tiling| tiling.name().into()), origin: flags.origin }
    }

    /// A table that the library baked has notes of its own, and its map keeps its place and tiling.
    pub fn kept_in(table: &Table) -> Self {
        let (hex, origin) = (table.grid().tiling().name(), table.grid().bounds().origin);
        let unknown = Recipe { import: Import::default(), hex: Some(hex.into()), origin: Some(origin) };
        serde_json::from_str(table.notes())
            .ok()
            .filter(|_| table.notes().starts_with("{\"import\":"))
            .unwrap_or(unknown)
    }

    pub fn load(&self, path: &Path) -> Result<Map> {
        let mut map = maps::load(path, &self.import)?;
        let tiling = Tiling::ALL.into_iter().find(|tiling| self.hex.as_deref() == Some(tiling.name()));
        let (tiling, origin) = (tiling.unwrap_or(map.grid.tiling()), self.origin.unwrap_or(map.grid.bounds().origin));
        map.grid = map.grid.with_tiling(tiling).with_origin(origin)?;
        Ok(map)
    }
}

pub(super) fn open(path: &Path) -> Result<Table<'static>> {
    Table::open(path).with_context(|| path.display().to_string())
}

/// Goes by the extension or the first bytes. A pipe cannot be looked at twice, and is taken for a map.
pub(super) fn is_table(path: &Path) -> bool {
    let mut start = [0; 8];
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gsv"))
        || path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && table::is_table(&start)
}

/// The table's rules with the asker's radius. Any other flag has to agree with the table.
pub(super) fn rules(table: &Table, flags: &SightFlags, hex: Option<Tiling>) -> Result<Rules> {
    let baked = table.rules();
    for (flag, given, kept) in [
        ("shape", flags.shape.map(|shape| shape.name()), baked.shape.name()),
        ("diagonals", flags.diagonals.map(|seam| seam.name()), baked.diagonals.name()),
        ("algorithm", flags.algorithm.map(|how| how.name()), baked.algorithm.name()),
        ("hex", hex.map(Tiling::name), table.grid().tiling().name()),
    ] {
        if let Some(given) = given.filter(|&given| given != kept) {
            bail!("--{flag} {given} conflicts with the table, which was baked as {kept}: leave it out, or bake again");
        }
    }
    Ok(baked.with_radius(flags.radius.or(baked.radius)))
}

/// What a command was given to look at.
#[allow(clippy::large_enum_variant, reason = "a command has one")]
pub(super) enum Subject {
    Map(Map),
    Table(Table<'static>),
}

impl Subject {
    pub fn load(flags: &MapFlags) -> Result<Self> {
        if !is_table(flags.path()) {
            return flags.load().map(Subject::Map);
        }
        let table = open(flags.path())?;
        let moved = flags.origin.is_some_and(|origin| origin != table.grid().bounds().origin);
        if moved || ![Import::default(), Recipe::kept_in(&table).import].contains(&flags.import()) {
            bail!(
                "{} is a table, which has its map inside: leave out the flags for reading one",
                flags.path().display()
            );
        }
        Ok(Subject::Table(table))
    }

    pub fn grid(&self) -> &Grid {
        match self {
            Subject::Map(map) => &map.grid,
            Subject::Table(table) => table.grid(),
        }
    }

    /// The rules without the cone.
    pub fn round_rules(&self, map: &MapFlags, sight: &SightFlags) -> Result<Rules> {
        match self {
            Subject::Map(map) => Ok(sight.round_rules(map)),
            Subject::Table(table) => rules(table, sight, map.hex),
        }
    }
}
