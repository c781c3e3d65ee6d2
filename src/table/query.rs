//! Questions for a table. Every answer equals the live engine's.
//!
//! A pair is stored once, so one cell's whole view is spread over many records. Casting it afresh from the table's map
//! is faster than gathering it, and that is what the questions about whole views do.

use std::sync::OnceLock;

use ndarray::Array2;

use super::format::{Record, Tile, Tiles};
use super::{Result, Table};
use crate::batch::is_seen;
use crate::grid::Pos;
use crate::rules::Eye;
use crate::{Cover, Engine, Matrix, Observer, Point, View};

/// Nanoseconds for one look-up, to set against the engine's costs.
const LOOK_UP_COST: u64 = 25;
/// In a larger table, a look-up at random waits for memory several times, and a walk of so many steps takes no longer.
pub(super) const CACHED_BYTES: usize = 16 << 20;
pub(super) const STEPS_IN_A_COLD_LOOK_UP: i32 = 256;

impl Table<'_> {
    /// Whether `from` [`sees`](crate::sees) `to`, with its own radius and cone if it has them.
    ///
    /// Pairs that are not stored, beyond the baked radius or with an end that cannot be stood on, are worked out.
    #[inline(always)]
    pub fn sees(&self, from: impl Into<Observer>, to: impl Into<Point>) -> Result<bool> {
        let (from, to) = (from.into(), to.into());
        let ends = self.sight.frame.find(from.at).zip(self.sight.frame.find(to));
        let is_plain = from.radius.is_none() && from.cone.is_none();
        match ends.filter(|_| is_plain) {
            Some((pos, to)) => self
                .look_up(pos, to)
                .map_or_else(|| self.work_out(&Eye { pos, radius: self.radius, ..Eye::default() }, to), Ok),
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
            |eye, to| self.answer(eye, to).unwrap_or_else(|error| damage.set(error).is_ok()),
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

    #[inline(never)]
    fn check_and_answer(&self, from: Observer, to: Point) -> Result<bool> {
        self.answer(&self.sight.eye(from)?, self.sight.frame.locate(to)?)
    }

    #[inline(always)]
    fn answer(&self, eye: &Eye, to: Pos) -> Result<bool> {
        if eye.radius != self.radius || !eye.cone.is_all_round() {
            let step = self.sight.frame.step(eye.pos, to);
            if !self.sight.reaches(eye, self.sight.sector(eye).as_ref(), step) {
                return Ok(false);
            } else if !self.sight.range(self.radius).contains(step) {
                return Ok(is_seen(self.grid(), &self.sight, eye, to));
            }
        }
        self.look_up(eye.pos, to).map_or_else(|| self.work_out(eye, to), Ok)
    }

    /// The answer under the baked rules, unless the pair is not looked up or its record is damaged.
    #[inline(always)]
    fn look_up(&self, from: Pos, to: Pos) -> Option<bool> {
        let frame = &self.sight.frame;
        if self.rules().radius.is_some() && !self.sight.range(self.radius).contains(frame.step(from, to)) {
            return Some(false);
        } else if !self.is_looked_up(from, to) {
            return None;
        }
        let [home, away] = Tile::in_order(from, to);
        let ((home, own), (away, other)) = (Tile::holding(home), Tile::holding(away));
        Record(self.intact_record(Tiles::of(frame).number(home))?).sees(away.row - home.row, away.column, own, other)
    }

    #[inline(always)]
    fn is_looked_up(&self, from: Pos, to: Pos) -> bool {
        let is_far = || (from.x - to.x).abs().max((from.y - to.y).abs()) >= self.nearest_looked_up;
        (self.nearest_looked_up == 0 || is_far()) && !self.grid().solid.get(from) && !self.grid().solid.get(to)
    }

    /// What is left to do when there is no look-up.
    #[inline(never)]
    fn work_out(&self, eye: &Eye, to: Pos) -> Result<bool> {
        if !self.is_looked_up(eye.pos, to) {
            return Ok(is_seen(self.grid(), &self.sight, eye, to));
        }
        let home = Tiles::of(&self.sight.frame).number(Tile::holding(Tile::in_order(eye.pos, to)[0]).0);
        self.record(home).and_then(|_| Err(self.file.damage(home, "makes no sense")))
    }
}
