//! Line of sight between given pairs.

use super::Engine;
use crate::grid::Pos;
use crate::kernel::line::{Line, Tie};
use crate::kernel::simd::dispatch;
use crate::rules::{Eye, Sight};
use crate::{Grid, Observer, Point, Result, Rules};

/// What becomes of a shot from one cell to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shot {
    /// It arrives, by these cells, both ends included. None between the ends blocks sight.
    Clear(Vec<Point>),
    /// Both ways of rounding the line are stopped.
    Blocked {
        /// The cells that the one that gets farther passes, from the start.
        path: Vec<Point>,
        /// What stops it. On the ragged edge of a hex map, this can be just outside.
        blocker: Point,
    },
    /// The target is outside the range or the cone.
    OutOfReach,
}

/// Whether `from` sees `to`. For any target but a wall, this is whether it is in the field of view.
///
/// Cones and differing radii aside, it is the same in both directions for any two cells, walls included.
#[inline(always)]
pub fn sees(grid: &Grid, rules: &Rules, from: impl Into<Observer>, to: impl Into<Point>) -> Result<bool> {
    let sight = Sight::for_pairs(grid.frame, rules)?;
    Ok(is_seen(grid, &sight, &sight.eye(from.into())?, grid.frame.locate(to.into())?))
}

/// The path by which `from` [`sees`] `to`, or else what is in the way.
///
/// ```
/// use gridsight::{Cell, Grid, Point, Rules, Shot, shot};
///
/// let mut grid = Grid::new(3, 2)?;
/// grid.set((1, 0), Cell::Wall)?;
/// let path = [(0, 0), (1, 1), (2, 1)].map(Point::from).to_vec();
/// assert_eq!(shot(&grid, &Rules::unlimited(), (0, 0), (2, 1))?, Shot::Clear(path));
/// # Ok::<(), gridsight::Error>(())
/// ```
pub fn shot(grid: &Grid, rules: &Rules, from: impl Into<Observer>, to: impl Into<Point>) -> Result<Shot> {
    let (frame, sight) = (&grid.frame, Sight::for_pairs(grid.frame, rules)?);
    let (eye, to) = (sight.eye(from.into())?, frame.locate(to.into())?);
    if !sight.reaches(&eye, sight.sector(&eye).as_ref(), frame.step(eye.pos, to)) {
        return Ok(Shot::OutOfReach);
    }
    let line = Line::new(grid, sight.sealed, eye.pos, to);
    let [up, down] = [Tie::Up, Tie::Down].map(|tie| (tie, line.stop(tie).unwrap_or(line.length + 1)));
    let (tie, steps) = if up.1 > down.1 { up } else { down };
    let path = (0..steps).map(|depth| frame.point(line.cell(tie, depth))).collect();
    if steps > line.length {
        return Ok(Shot::Clear(path));
    }
    Ok(Shot::Blocked { path, blocker: frame.point(line.seam(tie, steps).unwrap_or(line.cell(tie, steps))) })
}

#[inline(always)]
fn is_seen(grid: &Grid, sight: &Sight, eye: &Eye, to: Pos) -> bool {
    let step = grid.frame.step(eye.pos, to);
    sight.reaches(eye, sight.sector(eye).as_ref(), step) && Line::new(grid, sight.sealed, eye.pos, to).is_clear()
}

impl Engine {
    /// Whether the first of each pair [`sees`] the second.
    pub fn sees_pairs(
        &mut self,
        grid: &Grid,
        rules: &Rules,
        pairs: &[(impl Copy + Into<Observer> + Sync, impl Copy + Into<Point> + Sync)],
    ) -> Result<Vec<bool>> {
        let sight = Sight::for_pairs(grid.frame, rules)?;
        self.answer_pairs(
            &sight,
            pairs,
            #[inline(always)]
            |eye, to| is_seen(grid, &sight, eye, to),
        )
    }

    /// Asks `answer` about each pair on the workers.
    pub(crate) fn answer_pairs(
        &mut self,
        sight: &Sight,
        pairs: &[(impl Copy + Into<Observer> + Sync, impl Copy + Into<Point> + Sync)],
        answer: impl Fn(&Eye, Pos) -> bool + Sync,
    ) -> Result<Vec<bool>> {
        const CHUNK: usize = 2048;
        // The error is always about the first bad pair, whichever worker meets one.
        let check = |(index, &(from, to))| {
            let ends = sight.eye(Into::into(from)).and(sight.frame.locate(Into::into(to)));
            ends.map(drop).map_err(|cause| cause.in_list("pair", index))
        };
        let mut answers = vec![false; pairs.len()];
        let tasks = pairs.chunks(CHUNK).zip(answers.chunks_mut(CHUNK));
        self.run(pairs.len() as u64, tasks, |worker, (part, answers)| {
            let (sight, mut all_sound) = (*sight, true);
            dispatch!(worker.isa, _ => for (&(from, to), seen) in part.iter().zip(answers) {
                match sight.eye_if_sound(from.into()).zip(sight.frame.find(to.into())) {
                    Some((eye, to)) => *seen = answer(&eye, to),
                    None => all_sound = false,
                }
            });
            if all_sound { worker.advance(part.len()) } else { pairs.iter().enumerate().try_for_each(check) }
        })?;
        Ok(answers)
    }
}
