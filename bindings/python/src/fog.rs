//! Fog of war.

use std::sync::Arc;

use gridsight::Error;
use gridsight::fog::{self, UnitId};
use numpy::PyArray2;
use pyo3::prelude::*;

use crate::arrays::{self, Any};
use crate::engine;
use crate::error::{Result, invalid};
use crate::grid::Map;
use crate::options::{self, At, Keywords, Options};

type Sighting = (u64, usize, (i32, i32), bool);

/// What each team, numbered from 0, sees and remembers. Changes show after `update`, whose cost follows what changed.
///
/// The options are the rules for units that have no `radius`, `facing` and `arc` of their own.
#[pyclass(module = "gridsight")]
pub struct Fog {
    fog: fog::Fog,
    threads: Option<usize>,
}

#[pymethods]
impl Fog {
    #[new]
    #[pyo3(signature = (grid, teams=1, **options))]
    fn new(py: Python<'_>, grid: Map, teams: usize, options: Option<&Keywords>) -> Result<Self> {
        let options = grid.options(options)?;
        let (rules, threads, cells) = (options.shared()?, options.threads, Arc::unwrap_or_clone(grid.cells));
        Ok(Fog { fog: engine::run(py, threads, |engine| fog::Fog::new(engine, cells, rules, teams))?, threads })
    }

    /// Carries on from what `to_json` gave, with the same handles.
    #[staticmethod]
    #[pyo3(signature = (grid, saved, **options))]
    fn from_json(py: Python<'_>, grid: Map, saved: &str, options: Option<&Keywords>) -> Result<Self> {
        let options = grid.options(options)?;
        let (rules, threads, cells) = (options.shared()?, options.threads, Arc::unwrap_or_clone(grid.cells));
        let saved = serde_json::from_str(saved).map_err(|cause| Error::Saved(cause.to_string()))?;
        Ok(Fog { fog: engine::run(py, threads, |engine| fog::Fog::restore(engine, cells, rules, &saved))?, threads })
    }

    /// The units, alliances, explored cells and ghosts, without the map or the rules.
    fn to_json(&self, py: Python<'_>) -> Result<String> {
        py.detach(|| serde_json::to_string(&self.fog.save())).map_err(|cause| invalid(cause.to_string()))
    }

    /// Adds a unit at (x, y), and returns its handle.
    #[pyo3(signature = (team, at, **options))]
    fn add_unit(&mut self, team: usize, at: At, options: Option<&Keywords>) -> Result<u64> {
        Ok(self.fog.add_unit(team, Options::own(options)?.observer(at)?)?.0)
    }

    /// Replaces a unit's place, radius and cone.
    #[pyo3(signature = (unit, at, **options))]
    fn set_unit(&mut self, unit: u64, at: At, options: Option<&Keywords>) -> Result<()> {
        Ok(self.fog.set_unit(UnitId(unit), Options::own(options)?.observer(at)?)?)
    }

    /// Moves a unit, and keeps its radius and cone.
    fn move_unit(&mut self, unit: u64, to: At) -> Result<()> {
        Ok(self.fog.move_unit(UnitId(unit), to.0)?)
    }

    /// Moves each unit to its row of [n, 2] positions. If one cannot move, none does.
    fn move_units(&mut self, units: Vec<u64>, positions: &Any<'_>) -> Result<()> {
        let (positions, bounds) = (arrays::points(positions, "positions")?, self.fog.grid().bounds());
        if units.len() != positions.len() {
            return Err(invalid(format!("{} positions were given for {} units", positions.len(), units.len())));
        }
        if let Some(&point) = positions.iter().find(|&&point| !bounds.contains(point)) {
            return Err(Error::OffMap { point, bounds }.into());
        }
        units.iter().try_for_each(|&unit| self.fog.unit(UnitId(unit)).map(drop))?;
        Ok(units.into_iter().zip(positions).try_for_each(|(unit, to)| self.fog.move_unit(UnitId(unit), to))?)
    }

    /// Removes a unit.
    fn remove_unit(&mut self, unit: u64) -> Result<()> {
        Ok(self.fog.remove_unit(UnitId(unit)).map(drop)?)
    }

    /// Changes a cell, as when a door opens.
    fn set_cell(&mut self, at: At, cell: i64) -> Result<()> {
        Ok(self.fog.set_cell(at.0, options::cell(cell)?)?)
    }

    /// Starts or ends an alliance, in which each team sees what the other's units see.
    #[pyo3(signature = (a, b, allied=true))]
    fn set_allied(&mut self, a: usize, b: usize, allied: bool) -> Result<()> {
        Ok(self.fog.set_allied(a, b, allied)?)
    }

    /// Applies the changes so far, and returns how many units were redone.
    fn update(&mut self, py: Python<'_>) -> Result<usize> {
        engine::run(py, self.threads, |engine| PyResult::Ok(self.fog.update(engine)))
    }

    /// What a team knows of the cell at (x, y): UNSEEN, REMEMBERED or VISIBLE.
    fn visibility(&self, team: usize, at: At) -> Result<u8> {
        Ok(self.fog.team(team)?.visibility(at.0) as u8)
    }

    /// The same for every cell, as uint8 [h, w].
    fn texture<'py>(&self, py: Python<'py>, team: usize) -> Result<Any<'py>> {
        let (team, grid) = (self.fog.team(team)?, self.fog.grid());
        arrays::filled(py, &[grid.height(), grid.width()], |out| {
            py.detach(|| team.write_texture(out));
            Ok(())
        })
    }

    /// The cells that came into a team's view in the last update, as int32 [n, 2].
    fn revealed<'py>(&self, py: Python<'py>, team: usize) -> Result<Bound<'py, PyArray2<i32>>> {
        Ok(arrays::from_points(py, self.fog.team(team)?.revealed()))
    }

    /// The cells that went out of a team's view in the last update, as int32 [n, 2].
    fn hidden<'py>(&self, py: Python<'py>, team: usize) -> Result<Bound<'py, PyArray2<i32>>> {
        Ok(arrays::from_points(py, self.fog.team(team)?.hidden()))
    }

    /// Each enemy that a team sees or remembers, as (unit, its team, (x, y), whether it is in sight now).
    fn sightings(&self, team: usize) -> Result<Vec<Sighting>> {
        let sightings = self.fog.sightings(team)?.into_iter();
        Ok(sightings.map(|seen| (seen.unit.0, seen.team, (seen.at.x, seen.at.y), seen.in_sight)).collect())
    }

    /// The enemies that see a unit, as of the last update.
    fn enemies_seeing(&self, py: Python<'_>, unit: u64) -> Result<Vec<u64>> {
        let enemies = engine::run(py, Some(1), |engine| self.fog.enemies_seeing(engine, UnitId(unit)))?;
        Ok(enemies.into_iter().map(|enemy| enemy.0).collect())
    }
}
