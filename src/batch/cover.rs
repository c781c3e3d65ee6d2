//! Places to hide from some and shoot at others.

use super::{Engine, Matrix};
use crate::grid::{Pos, Window};
use crate::rules::Sight;
use crate::{Error, Grid, Observer, Point, Result, Rules, Shape, View};

/// A question about cover: which standable cells does no threat see, that see at least one target?
///
/// Cones, and radii that differ from the rules', are the threats' alone: whoever takes cover looks all round.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cover<'a> {
    /// Those to hide from.
    pub threats: &'a [Observer],
    /// Those to shoot at. `None` asks only for hiding places.
    pub targets: Option<&'a [Point]>,
}

impl Engine {
    /// Every cell that gives `cover`.
    pub fn cover(&mut self, grid: &Grid, rules: &Rules, cover: Cover<'_>) -> Result<View<'static>> {
        Sight::for_pairs(grid.frame, rules)?;
        let watched = self.union(grid, rules, cover.threats).map_err(renamed("threat"))?;
        let hidden = standable(grid).difference(&watched)?;
        let Some(targets) = cover.targets else { return Ok(hidden) };
        hidden.intersection(&self.union(grid, &all_round(rules), targets).map_err(renamed("target"))?)
    }

    /// The cells that give `cover` within `reach` of `near`, as the crow flies, nearest first.
    pub fn cover_near(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        cover: Cover<'_>,
        near: impl Into<Point>,
        reach: u32,
    ) -> Result<Vec<Point>> {
        cover.near(grid, rules, near.into(), reach, |rules, from, to| self.matrix(grid, rules, from, to))
    }
}

impl Cover<'_> {
    /// [`Engine::cover_near`], with `matrix(rules, observers, targets)` to say who sees whom.
    pub(crate) fn near<E: From<Error>>(
        self,
        grid: &Grid,
        rules: &Rules,
        near: Point,
        reach: u32,
        mut matrix: impl FnMut(&Rules, &[Observer], &[Point]) -> Result<Matrix, E>,
    ) -> Result<Vec<Point>, E> {
        let (frame, sight) = (&grid.frame, Sight::for_pairs(grid.frame, &Rules::within(reach))?);
        let eye = sight.eye(near.into())?;
        let span = |middle: i32, len: i32| (middle - eye.radius).max(0)..(middle + eye.radius + 1).min(len);
        let around =
            span(eye.pos.y, frame.height).flat_map(|y| span(eye.pos.x, frame.width).map(move |x| Pos { x, y }));
        let in_reach = |&pos: &Pos| !grid.solid.get(pos) && sight.reaches(&eye, None, frame.step(eye.pos, pos));
        let mut cells: Vec<Point> = around.filter(in_reach).map(|pos| frame.point(pos)).collect();

        // A few at a time, so that the matrices stay small however many there are.
        for threats in self.threats.chunks(512) {
            let mut watched = matrix(rules, threats, &cells)?.columns_seen().into_iter();
            cells.retain(|_| watched.next() == Some(false));
        }
        if let Some(targets) = self.targets {
            let mut has_shot = vec![false; cells.len()];
            for targets in targets.chunks(512) {
                let targets: Vec<Observer> = targets.iter().map(|&at| at.into()).collect();
                let seen = matrix(&all_round(rules), &targets, &cells)?.columns_seen();
                has_shot.iter_mut().zip(seen).for_each(|(has_shot, seen)| *has_shot |= seen);
            }
            let mut has_shot = has_shot.into_iter();
            cells.retain(|_| has_shot.next() == Some(true));
        }
        let distance = |point: Point| frame.find(point).map(|pos| frame.distance_squared(frame.step(eye.pos, pos)));
        cells.sort_by_cached_key(|&point| (distance(point), point));
        Ok(cells)
    }
}

fn all_round(rules: &Rules) -> Rules {
    rules.with_cone(None).with_shape(if rules.shape == Shape::Triangle { Shape::Circle } else { rules.shape })
}

fn renamed(list: &'static str) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::InList { index, cause, .. } => Error::InList { list, index, cause },
        other => other,
    }
}

fn standable(grid: &Grid) -> View<'static> {
    let (frame, window) = (grid.frame, Window::covering(&grid.frame));
    let mut bytes = vec![0; window.byte_len()];
    for (y, row) in (0..frame.height).zip(bytes.chunks_mut(window.stride as usize / 8)) {
        row.iter_mut().zip(grid.solid.row(y)).for_each(|(standable, solid)| *standable = !solid);
    }
    View::new(frame, window, bytes)
}
