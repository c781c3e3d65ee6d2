//! Questions for a table. Every answer equals the live engine's.
//!
//! A pair is stored once, so one cell's whole view is spread over many records. Casting it afresh from the table's map
//! is faster than gathering it, and that is what the questions about whole views do.

use std::sync::OnceLock;

use ndarray::Array2;

use super::format::{Record, Tile, Tiles};
use super::{Result, Table};
use crate::batch::{Costs, is_seen};
use crate::grid::Pos;
use crate::rules::Eye;
use crate::{Cover, Engine, Error, Matrix, Observer, Point, View};

/// Nanoseconds for one look-up, to set against [`Costs`].
const LOOK_UP_COST: u64 = 6;

impl Table<'_> {
    /// Whether `from` [`sees`](crate::sees) `to`, with its own radius and cone if it has them.
    ///
    /// Pairs that are not stored, beyond the baked radius or with an end that cannot be stood on, are worked out.
    #[inline]
    pub fn sees(&self, from: impl Into<Observer>, to: impl Into<Point>) -> Result<bool> {
        self.answer(&self.sight.eye(from.into())?, self.sight.frame.locate(to.into())?)
    }

    /// Whether the first of each pair sees the second.
    pub fn sees_pairs(
        &self,
        engine: &mut Engine,
        pairs: &[(impl Copy + Into<Observer> + Sync, impl Copy + Into<Point> + Sync)],
    ) -> Result<Vec<bool>> {
        let damage = OnceLock::new();
        let answers = engine.answer_pairs(&self.sight, pairs, |eye, to| {
            self.answer(eye, to).map_err(|error| {
                damage.get_or_init(|| error);
                Error::Cancelled
            })
        });
        damage.into_inner().map_or_else(|| Ok(answers?), Err)
    }

    /// Whether each observer sees each target.
    pub fn matrix(
        &self,
        engine: &mut Engine,
        observers: &[impl Copy + Into<Observer> + Sync],
        targets: &[impl Copy + Into<Point>],
    ) -> Result<Matrix> {
        let look_ups = targets.len() as u64 * LOOK_UP_COST;
        let is_long = observers.len().saturating_mul(targets.len()) > 1 << 16;
        let costs = Costs::new(engine.isa, engine.kernel, self.grid(), &self.sight);
        if is_long || look_ups > costs.view(self.radius, observers.len()) {
            return Ok(engine.matrix(self.grid(), self.rules(), observers, targets)?);
        }
        let eye = |(index, &from)| self.sight.eye(Into::into(from)).map_err(|cause| cause.in_list("observer", index));
        let pos =
            |(index, &to)| self.sight.frame.locate(Into::into(to)).map_err(|cause| cause.in_list("target", index));
        let eyes = observers.iter().enumerate().map(eye).collect::<crate::Result<Vec<_>>>()?;
        let targets = targets.iter().enumerate().map(pos).collect::<crate::Result<Vec<_>>>()?;
        Matrix::from_fn([eyes.len(), targets.len()], |from, to| self.answer(&eyes[from], targets[to]))
    }

    /// The standable cells that `from` sees.
    pub fn view(&self, engine: &mut Engine, from: impl Into<Observer>) -> Result<View<'static>> {
        Ok(engine.fov(self.grid(), self.rules(), from)?.standable(self.grid()))
    }

    /// [`Engine::exposure`] for the table's map and rules.
    pub fn exposure(&self, engine: &mut Engine) -> Result<Array2<u32>> {
        Ok(engine.exposure(self.grid(), self.rules())?)
    }

    /// [`Engine::cover`] for the table's map and rules.
    pub fn cover(&self, engine: &mut Engine, cover: Cover<'_>) -> Result<View<'static>> {
        Ok(engine.cover(self.grid(), self.rules(), cover)?)
    }

    /// [`Engine::cover_near`] for the table's map and rules.
    pub fn cover_near(
        &self,
        engine: &mut Engine,
        cover: Cover<'_>,
        near: impl Into<Point>,
        reach: u32,
    ) -> Result<Vec<Point>> {
        cover.near(self.grid(), self.rules(), near.into(), reach, |_, from, to| self.matrix(engine, from, to))
    }

    #[inline(always)]
    fn answer(&self, eye: &Eye, to: Pos) -> Result<bool> {
        let (grid, sight) = (self.grid(), &self.sight);
        let step = sight.frame.step(eye.pos, to);
        if !sight.reaches(eye, sight.sector(eye).as_ref(), step) {
            return Ok(false);
        }
        let is_baked = eye.radius <= self.radius || sight.range(self.radius).contains(step);
        if !is_baked || grid.solid.get(eye.pos) || grid.solid.get(to) {
            return Ok(self.work_out(eye, to));
        }
        let (tiles, a, b) = (Tiles::of(&sight.frame), Tile::holding(eye.pos), Tile::holding(to));
        let in_order = tiles.number(a.0) <= tiles.number(b.0);
        let ((home, own), (away, other)) = std::hint::select_unpredictable(in_order, (a, b), (b, a));
        let seen = Record(self.record(tiles.number(home))?).sees(away.row - home.row, away.column, own, other);
        seen.ok_or_else(|| self.file.damage(tiles.number(home), "makes no sense"))
    }

    #[inline(never)]
    fn work_out(&self, eye: &Eye, to: Pos) -> bool {
        is_seen(self.grid(), &self.sight, eye, to)
    }
}
