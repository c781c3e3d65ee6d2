//! The field of view under test: ours, or the caller's.

use crate::batch::Worker;
use crate::grid::{Pos, bits};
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
            return Ok(worker.scratch.solo.view(worker.isa, self.grid, &self.sight, &eye));
        };
        worker.advance(0)?;
        Ok(worker.scratch.solo.canvas.draw(frame, &eye, |brush| {
            fov(frame.point(pos), &mut |point| frame.find(point).into_iter().for_each(|pos| brush.cell(pos)));
            brush.cell(pos);
        }))
    }

    /// Reports each cell once, the observer's own among them.
    pub fn cast(&self, worker: &mut Worker, pos: Pos, sink: &mut impl Sink) -> Result<()> {
        let eye = Eye { pos, ..self.eye };
        if self.custom.is_none() {
            worker.scratch.solo.cast(worker.isa, self.grid, &self.sight, &eye, sink);
            return worker.meter.pause_for(&self.sight, &eye);
        }
        self.view(worker, pos)?.for_each_word(|start, word| {
            bits::ones(word).for_each(|bit| sink.run(Pos { x: start.x + bit as i32, ..start }, 1));
        });
        Ok(())
    }
}
