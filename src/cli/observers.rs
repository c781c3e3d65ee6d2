//! Observers and targets, from flags and files.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context as _, Result, bail};

use super::flags::{MapFlags, SightFlags};
use crate::maps::{self, PointKind, Points};
use crate::{Cone, Grid, Observer, Point, Rules};

/// Reads a file of points or, given `map:NAME`, the objects of that name in the map's own file.
pub(super) fn read_points(path: &Path, kind: PointKind, map: &MapFlags, grid: &Grid) -> Result<Points> {
    let Some(name) = path.to_str().and_then(|path| path.strip_prefix("map:")) else {
        return on_map(maps::read_points(path, kind)?, grid);
    };
    if map.origin.is_some() {
        bail!("map:{name} has the file's own coordinates: leave out --origin");
    }
    on_map(maps::read_map_points(map.path(), &map.import(), name, kind)?, grid)
}

/// Refuses points that are off the map.
pub(super) fn on_map(points: Points, grid: &Grid) -> Result<Points> {
    for (row, &point) in points.at().iter().enumerate().chain(points.to().iter().enumerate()) {
        grid.frame.locate(point).with_context(|| points.label(row))?;
    }
    Ok(points)
}

/// A list that stays as bare points unless some have a radius or cone of their own, since it may be millions long.
pub(super) struct Observers {
    pub points: Vec<Point>,
    pub detailed: Option<Vec<Observer>>,
    /// The cone that bare points share.
    cone: Option<Cone>,
}

impl Observers {
    /// The points `at`, and then those of `file`.
    pub fn read(at: &[Point], file: Option<&Path>, map: &MapFlags, grid: &Grid, flags: &SightFlags) -> Result<Self> {
        at.iter().try_for_each(|&point| grid.frame.locate(point).map(drop))?;
        let rows = file.map(|path| read_points(path, PointKind::Observers, map, grid)).transpose()?;
        let points = [at, rows.as_ref().map_or(&[], Points::at)].concat();
        let Some(rows) = rows.filter(Points::has_overrides) else {
            return Ok(Observers { points, detailed: None, cone: flags.cone(None, None)? });
        };
        let typed = at.iter().map(|&point| Ok(Observer::at(point).with_cone(flags.cone(None, None)?)));
        let detailed = typed.chain((0..rows.len()).map(|row| observer(&rows, row, flags))).collect::<Result<_>>()?;
        Ok(Observers { points, detailed: Some(detailed), cone: None })
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// Completes `round_rules` for these observers.
    pub fn rules(&self, round_rules: Rules) -> Rules {
        round_rules.with_cone(self.cone)
    }

    pub fn part(&self, rows: Range<usize>) -> Vec<Observer> {
        match &self.detailed {
            Some(detailed) => detailed[rows].to_vec(),
            None => self.points[rows].iter().map(|&point| Observer::at(point).with_cone(self.cone)).collect(),
        }
    }

    pub fn all(&self) -> Vec<Observer> {
        self.part(0..self.len())
    }

    /// The largest radius, or `None` if any is unlimited.
    pub fn radius(&self, rules: &Rules) -> Option<u32> {
        match &self.detailed {
            Some(detailed) => detailed.iter().try_fold(0, |most, one| Some(one.radius.or(rules.radius)?.max(most))),
            None => rules.radius,
        }
    }

    /// The points to mark in a picture: none, if they would bury it.
    pub fn marks(&self, grid: &Grid) -> impl Iterator<Item = Point> {
        let few = self.len() <= 10.max(grid.width() * grid.height() / 50);
        self.points.iter().copied().take(if few { usize::MAX } else { 0 })
    }
}

/// One row of a file, with the flags filling in its cone.
pub(super) fn observer(rows: &Points, row: usize, flags: &SightFlags) -> Result<Observer> {
    let cone = flags.cone(rows.facing(row), rows.arc(row)).with_context(|| rows.label(row))?;
    Ok(Observer::at(rows.at()[row]).with_radius(rows.radius(row)).with_cone(cone))
}
