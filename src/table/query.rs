//! Questions for a table. Every answer equals the live engine's.
//!
//! A pair is stored once, so one cell's whole view is spread over many records. Casting it afresh from the table's map
//! is faster than gathering it, and that is what the questions about whole views do.

use std::sync::OnceLock;

use ndarray::Array2;

use super::format::{Record, Tile, Tiles};
use super::{Error, Result, Table};
use crate::grid::Pos;
use crate::kernel::line::Line;
use crate::rules::Eye;
use crate::{Cover, Engine, Matrix, Observer, Point, View};

/// Nanoseconds for one look-up, to set against the engine's costs.
const LOOK_UP_COST: u64 = 25;

/// The steps of a walk that takes as long as a look-up at random, which waits for memory more in a larger table.
pub(super) fn steps_in_a_look_up(table_bytes: usize) -> i32 {
    if table_bytes <= 2 << 20 { 0 } else { (table_bytes >> 17).min(256) as i32 }
}

impl Table<'_> {
    /// Whether `from` [`sees`](crate::sees) `to`, with its own radius and cone if it has them.
    ///
    /// Pairs that are not stored, beyond the baked radius or with an end that cannot be stood on, are worked out. So
    /// are near pairs in a large table, where that is faster.
    #[inline(always)]
    pub fn sees(&self, from: impl Into<Observer>, to: impl Into<Point>) -> Result<bool> {
        let (from, to) = (from.into(), to.into());
        let ends = self.sight.frame.find(from.at).zip(self.sight.frame.find(to));
        let is_plain = from.radius.is_none() && from.cone.is_none();
        match ends.filter(|_| is_plain) {
            Some((pos, to)) => {
                self.answer(&Eye { pos, radius: self.radius, ..Eye::default() }, to, self.nearest_looked_up)
            }
            None => self.check_and_answer(from, to),
        }
    }

    /// Whether the first of each pair sees the second.
    pub fn sees_pairs(
        &self,
        engine: &mut Engine,
        pairs: &[(impl Copy + Into<Observer> + Sync, impl Copy + Into<Point> + Sync)],
    ) -> Result<Vec<bool>> {
        let damage = OnceLock::new();
        let answers = engine.answer_pairs(
            &self.sight,
            pairs,
            #[inline(always)]
            |eye, to| self.answer(eye, to, self.nearest_looked_up).unwrap_or_else(|error| damage.set(error).is_ok()),
        );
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
        let costs = engine.costs(self.grid(), &self.sight);
        if is_long || look_ups > costs.view(self.radius, observers.len()) {
            return Ok(engine.matrix(self.grid(), self.rules(), observers, targets)?);
        }
        let eye = |(index, &from)| self.sight.eye(Into::into(from)).map_err(|cause| cause.in_list("observer", index));
        let pos =
            |(index, &to)| self.sight.frame.locate(Into::into(to)).map_err(|cause| cause.in_list("target", index));
        let eyes = observers.iter().enumerate().map(eye).collect::<crate::Result<Vec<_>>>()?;
        let targets = targets.iter().enumerate().map(pos).collect::<crate::Result<Vec<_>>>()?;
        // A group's pairs share a few records, which stay in cache, so even the nearest are looked up.
        Matrix::from_fn([eyes.len(), targets.len()], |from, to| self.answer(&eyes[from], targets[to], 0))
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

    #[inline(never)]
    fn check_and_answer(&self, from: Observer, to: Point) -> Result<bool> {
        self.answer(&self.sight.eye(from)?, self.sight.frame.locate(to)?, self.nearest_looked_up)
    }

    /// Pairs fewer than `nearest` rows and columns apart are walked.
    #[inline(always)]
    fn answer(&self, eye: &Eye, to: Pos, nearest: i32) -> Result<bool> {
        if eye.radius != self.radius || !eye.cone.is_all_round() {
            let step = self.sight.frame.step(eye.pos, to);
            if !self.sight.reaches(eye, self.sight.sector(eye).as_ref(), step) {
                return Ok(false);
            } else if !self.sight.range(self.radius).contains(step) {
                return Ok(self.walk(eye.pos, to));
            }
        }
        let (from, frame, grid) = (eye.pos, &self.sight.frame, self.grid());
        if self.rules().radius.is_some() && !self.sight.range(self.radius).contains(frame.step(from, to)) {
            return Ok(false);
        }
        let is_near = nearest > 0 && (from.x - to.x).abs().max((from.y - to.y).abs()) < nearest;
        if is_near || grid.solid.get(from) || grid.solid.get(to) {
            return Ok(self.walk(from, to));
        }
        let [home, away] = Tile::in_order(from, to);
        let ((home, own), (away, other)) = (Tile::holding(home), Tile::holding(away));
        let number = Tiles::of(frame).number(home);
        let record = self.intact_record(number).map(Record);
        record
            .and_then(|record| record.sees(away.row - home.row, away.column, own, other))
            .ok_or_else(|| self.fault(number))
    }

    #[inline(never)]
    fn walk(&self, from: Pos, to: Pos) -> bool {
        Line::new(self.grid(), self.sight.sealed, from, to).is_clear()
    }

    /// Why a tile's record gave no answer.
    #[cold]
    fn fault(&self, tile: usize) -> Error {
        self.record(tile).err().unwrap_or_else(|| self.file.damage(tile, "makes no sense"))
    }
}
