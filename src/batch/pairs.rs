//! Line of sight between given pairs.

use super::Engine;
use crate::grid::Pos;
use crate::kernel::line::{Line, Tie};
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
pub(crate) fn is_seen(grid: &Grid, sight: &Sight, eye: &Eye, to: Pos) -> bool {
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
        self.answer_pairs(&sight, pairs, |eye, to| Ok(is_seen(grid, &sight, eye, to)))
    }

    /// Checks every pair, and then asks `answer` about each on the workers.
    pub(crate) fn answer_pairs(
        &mut self,
        sight: &Sight,
        pairs: &[(impl Copy + Into<Observer> + Sync, impl Copy + Into<Point> + Sync)],
        answer: impl Fn(&Eye, Pos) -> Result<bool> + Sync,
    ) -> Result<Vec<bool>> {
        const CHUNK: usize = 2048;
        let locate = |&(from, to)| Ok((sight.eye(Into::into(from))?, sight.frame.locate(Into::into(to))?));
        let check = |(index, pair)| locate(pair).map(drop).map_err(|cause: crate::Error| cause.in_list("pair", index));
        pairs.iter().enumerate().try_for_each(check)?;
        let mut answers = vec![false; pairs.len()];
        self.run(
            pairs.len() as u64,
            pairs.chunks(CHUNK).zip(answers.chunks_mut(CHUNK)),
            |worker, (pairs, answers)| {
                for (pair, seen) in pairs.iter().zip(answers) {
                    let (eye, to) = locate(pair)?;
                    *seen = answer(&eye, to)?;
                }
                worker.advance(pairs.len())
            },
        )?;
        Ok(answers)
    }
}
