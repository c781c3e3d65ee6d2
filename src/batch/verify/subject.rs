//! The field of view under test: ours, or the caller's.

use crate::batch::Worker;
use crate::grid::{Pos, bits};
use crate::kernel::runs::Run;
use crate::kernel::scan::Sink;
use crate::rules::{Eye, Sight};
use crate::{Grid, Point, Result, View};

type Fov<'a> = dyn Fn(Point, &mut dyn FnMut(Point)) + Sync + 'a;

pub(super) struct Subject<'a> {
    pub grid: &'a Grid,
    pub sight: Sight,
    /// Every observer is this one, moved.
    pub eye: Eye,
    pub custom: Option<&'a Fov<'a>>,
}

impl Subject<'_> {
    pub fn view<'w>(&self, worker: &'w mut Worker, pos: Pos) -> Result<View<'w>> {
        let (frame, eye) = (&self.grid.frame, Eye { pos, ..self.eye });
        let Some(fov) = self.custom else {
            worker.meter.pause_for(&self.sight, &eye)?;
            let costs = worker.costs(self.grid, &self.sight);
            return Ok(worker.scratch.solo.view(costs, self.grid, &self.sight, &eye));
        };
        worker.advance(0)?;
        Ok(worker.scratch.solo.canvas.draw(frame, &eye, |brush| {
            fov(frame.point(pos), &mut |point| frame.find(point).into_iter().for_each(|pos| brush.cell(pos)));
            brush.cell(pos);
        }))
    }

    /// Hands on each standable cell that each of a group sees once, its own among them.
    pub fn cast(&self, worker: &mut Worker, group: &[Eye], take: &mut dyn FnMut(&[Run])) -> Result<()> {
        if self.custom.is_none() {
            return worker.cast_runs(self.grid, &self.sight, group, take);
        }
        for (number, eye) in group.iter().enumerate() {
            self.view(worker, eye.pos)?.for_each_word(|start, word| {
                bits::ones(word).for_each(|bit| take(&[Run::new(number, Pos { x: start.x + bit as i32, ..start }, 1)]));
            });
        }
        Ok(())
    }
}
