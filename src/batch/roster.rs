//! A batch of observers, whatever type the caller keeps them in.

use std::ops::Range;

use super::{Engine, Kernel};
use crate::kernel::lanes::{LANES, MAX_RADIUS};
use crate::rules::{Eye, Sight};
use crate::{Grid, Observer, Result, View};

/// A list of observers. Jobs take it by `dyn`, so they are compiled once.
pub(crate) trait Roster: Sync {
    fn len(&self) -> usize;

    /// Replaces `eyes` with part of the list.
    fn read(&self, sight: &Sight, part: Range<usize>, eyes: &mut Vec<Eye>) -> Result<()>;

    /// The largest radius, if every observer makes sense.
    fn check(&self, sight: &Sight) -> Result<i32>;
}

impl<O: Copy + Into<Observer> + Sync> Roster for &[O] {
    fn len(&self) -> usize {
        <[O]>::len(self)
    }

    fn read(&self, sight: &Sight, part: Range<usize>, eyes: &mut Vec<Eye>) -> Result<()> {
        let (sight, mut all_sound) = (*sight, true);
        eyes.clear();
        eyes.extend(self[part].iter().map(|&observer| {
            sight.eye_if_sound(observer.into()).unwrap_or_else(|| {
                all_sound = false;
                Eye::default()
            })
        }));
        // The error is always about the list's first bad observer, whichever worker meets one.
        if all_sound { Ok(()) } else { self.check(&sight).map(drop) }
    }

    fn check(&self, sight: &Sight) -> Result<i32> {
        let (sight, mut radius) = (*sight, 0);
        for (index, &observer) in self.iter().enumerate() {
            match sight.eye_if_sound(observer.into()) {
                Some(eye) => radius = eye.radius.max(radius),
                None => return Err(sight.objection(observer.into().at).in_list("observer", index)),
            }
        }
        Ok(radius)
    }
}

/// Observers, and what they look at.
pub(crate) struct Batch<'a> {
    /// One for all, or one each.
    pub grids: &'a [&'a Grid],
    pub sight: Sight,
    pub observers: &'a dyn Roster,
}

impl<'a> Batch<'a> {
    pub fn new(grid: &'a &'a Grid, sight: Sight, observers: &'a dyn Roster) -> Self {
        Batch { grids: std::slice::from_ref(grid), sight, observers }
    }

    pub fn len(&self) -> usize {
        self.observers.len()
    }

    #[inline]
    pub fn grid(&self, index: usize) -> &'a Grid {
        self.grids[index.min(self.grids.len() - 1)]
    }

    /// How many observers a worker takes at a time: a full pass of lanes, unless they look set to be scanned.
    pub fn chunk_len(&self, engine: &Engine) -> usize {
        let far = self.sight.typical_eye().is_ok_and(|eye| eye.radius > MAX_RADIUS);
        let scanned = far || engine.kernel == Some(Kernel::Scan);
        // A large batch keeps every thread busy either way, and its observers may have short radii of their own.
        let few = self.len() > 32 && scanned && self.len() < 4 * LANES * engine.threads() && engine.threads() > 1;
        if few && (self.len() < LANES || self.observers.check(&self.sight).is_ok_and(|radius| radius > MAX_RADIUS)) {
            self.len().div_ceil(8 * engine.threads()).max(16)
        } else {
            LANES
        }
    }

    pub fn parts(&self, chunk_len: usize) -> impl ExactSizeIterator<Item = Range<usize>> + use<> {
        let len = self.len();
        (0..len).step_by(chunk_len).map(move |start| start..len.min(start + chunk_len))
    }
}

impl Engine {
    /// Calls `visit(index, eye, view)` for every observer, on the workers.
    pub(crate) fn stream(&mut self, batch: &Batch, visit: impl Fn(usize, &Eye, View) + Sync) -> Result<()> {
        self.run(batch.len() as u64, batch.parts(batch.chunk_len(self)), |worker, part| {
            worker.stream(batch, part, &visit)
        })
    }
}
