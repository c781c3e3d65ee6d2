//! Rough costs in nanoseconds, which choose between kernels. They never change an answer.

use super::Kernel;
use crate::kernel::fan;
use crate::kernel::lanes::{LANES, MAX_RADIUS};
use crate::rules::{Eye, Sight};
use crate::{Algorithm, Grid, Isa};

/// With fewer observers, beams spend their time waiting for the last round.
const FEWEST_FOR_BEAMS: usize = 8;
/// Where the mean gap between blockers is wider than this, most rows are several words long, and the scan is faster.
const OPEN_GROUND: usize = 200;

/// What the kernels cost on one map and machine.
#[derive(Clone, Copy)]
pub(crate) struct Costs {
    pub isa: Isa,
    forced: Option<Kernel>,
    /// [`Grid::mean_gap`].
    gap: usize,
    /// How many tenths of the time on a map of long walls a scan takes on this one.
    clutter: u64,
    is_hex: bool,
}

impl Costs {
    #[inline]
    pub fn new(isa: Isa, forced: Option<Kernel>, grid: &Grid, sight: &Sight) -> Self {
        let forced = if sight.rules.algorithm == Algorithm::Shadowcast { forced } else { Some(Kernel::Scan) };
        let clutter = 10 + (30.0 * grid.scatter().powi(2)) as u64;
        Costs { isa, forced, gap: grid.mean_gap(), clutter, is_hex: grid.tiling().is_hex() }
    }

    /// Whether `count` observers that do not go through lanes should go through beams, and not the scan. Without
    /// AVX-512 that gains too little to pay for their runs being `drawn` as views.
    pub fn beams_pay(self, count: usize, drawn: bool) -> bool {
        let is_fast = self.isa.slowdown() <= if drawn { 1 } else { 2 };
        let pays = is_fast && count >= FEWEST_FOR_BEAMS && self.gap < OPEN_GROUND;
        self.forced.map_or(pays, |kernel| kernel == Kernel::Beams && count > 0)
    }

    /// Whether one of `count` views that do not go through lanes should come from the fan.
    #[inline]
    pub fn fan_pays(self, radius: i32, count: usize) -> bool {
        let pays = || self.fan(radius) < self.runs(radius, count);
        !self.is_hex && radius <= fan::MAX_RADIUS && self.forced.map_or_else(pays, |kernel| kernel == Kernel::Fan)
    }

    /// Whether `passes` of lanes are the way to do what otherwise takes the runs of so many `views`.
    pub fn lanes_pay(self, radius: i32, passes: usize, views: usize) -> bool {
        let pays = || passes as u64 * self.lanes(radius, LANES) < views as u64 * self.runs(radius, LANES) * 2 / 3;
        radius <= MAX_RADIUS && self.forced.map_or_else(pays, |kernel| kernel == Kernel::Lanes)
    }

    /// Whether so many `lines` are the way to do what otherwise takes one of `count` views.
    pub fn lines_pay(self, lines: usize, radius: i32, count: usize) -> bool {
        let line = 10 + radius.min(30) as u64 / 2;
        self.forced.map_or_else(|| lines as u64 * line < self.view(radius, count), |kernel| kernel == Kernel::Line)
    }

    /// One of `count` views, by the cheapest kernel.
    pub fn view(self, radius: i32, count: usize) -> u64 {
        let (count, far) = (count.clamp(1, LANES), self.far(radius, count));
        if radius > MAX_RADIUS { far } else { far.min(self.lanes(radius, count) / count as u64) }
    }

    /// The radius up to which `eyes` go through lanes, if any do.
    pub fn lanes_radius(self, eyes: &[Eye]) -> Option<i32> {
        if self.forced.is_some_and(|kernel| kernel != Kernel::Lanes) {
            return None;
        }
        // Forced lanes take all that they can.
        let worth = |radius| if self.forced.is_some() { u64::from(u32::MAX) } else { self.far(radius, eyes.len()) };
        let gain = |radius, count, saved: u64| saved.checked_sub(self.lanes(radius, count));
        let first = eyes.first()?.radius;
        if eyes.iter().fold(true, |same, eye| same & (eye.radius == first)) {
            return (first <= MAX_RADIUS && gain(first, eyes.len(), worth(first) * eyes.len() as u64).is_some())
                .then_some(first);
        }
        let mut counts = [0; MAX_RADIUS as usize + 2];
        eyes.iter().for_each(|eye| counts[eye.radius.min(MAX_RADIUS + 1) as usize] += 1);
        let (mut count, mut saved) = (0, 0);
        let gains = (0..=MAX_RADIUS).zip(counts).filter(|&(_, more)| more > 0).filter_map(|(radius, more)| {
            (count, saved) = (count + more, saved + worth(radius) * more as u64);
            Some((gain(radius, count, saved)?, radius))
        });
        gains.max().map(|(_, radius)| radius)
    }

    /// One of `count` views without lanes.
    fn far(self, radius: i32, count: usize) -> u64 {
        if self.fan_pays(radius, count) { self.fan(radius) } else { self.runs(radius, count) }
    }

    #[inline]
    fn fan(self, radius: i32) -> u64 {
        50 + 7 * radius as u64 + (radius as u64).pow(2) * (1 + self.isa.slowdown()) / 2
    }

    /// One of `count` views by the scan or by beams. Walls end most views long before a large radius does.
    #[inline]
    fn runs(self, radius: i32, count: usize) -> u64 {
        let depth = (radius as u64).min(self.gap.pow(2) as u64 / 2);
        let scan = 200 + 36 * depth.min(128) * self.clutter / 10;
        if self.beams_pay(count, true) { scan * 2 / 3 } else { scan }
    }

    /// One pass of lanes with `count` observers.
    fn lanes(self, radius: i32, count: usize) -> u64 {
        let side = 2 * radius as u64 + 1;
        let shared = 250 + side.pow(2) * 4 + side.pow(3) / 16;
        shared * self.isa.slowdown() + count as u64 * (6 + side.pow(2) / 120)
    }
}
