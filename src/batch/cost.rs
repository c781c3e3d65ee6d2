//! Rough costs in nanoseconds, which choose between kernels. They never change an answer.

use super::Kernel;
use crate::kernel::lanes::{LANES, MAX_RADIUS};
use crate::rules::{Eye, Sight};
use crate::{Algorithm, Isa};

/// One view by the scan. Walls end most views long before a large radius does.
pub(crate) fn scan(radius: i32) -> u64 {
    let radius = radius as u64;
    40 + 30 * radius.min(24) + 8 * radius.min(128)
}

/// One pair by the line kernel.
pub(crate) fn line(radius: i32) -> u64 {
    15 + radius.min(30) as u64 / 2
}

/// One pass of lanes with `count` observers.
pub(crate) fn lanes(isa: Isa, radius: i32, count: usize) -> u64 {
    let side = 2 * radius as u64 + 1;
    let shared = 300 + side.pow(2) * 4 + side.pow(3) / 20;
    shared * isa.slowdown() + count as u64 * (3 + side.pow(2) / 150)
}

/// One of `count` views, by the cheaper kernel.
pub(crate) fn view(isa: Isa, radius: i32, count: usize) -> u64 {
    let count = count.clamp(1, LANES);
    if radius > MAX_RADIUS { scan(radius) } else { scan(radius).min(lanes(isa, radius, count) / count as u64) }
}

/// The radius up to which `eyes` go through lanes, if any do. The rest are scanned.
pub(crate) fn lanes_radius(isa: Isa, kernel: Option<Kernel>, sight: &Sight, eyes: &[Eye]) -> Option<i32> {
    if sight.rules.algorithm != Algorithm::Shadowcast || kernel.is_some_and(|kernel| kernel != Kernel::Lanes) {
        return None;
    }
    // Forced lanes take all that they can.
    let worth = |radius| if kernel.is_some() { u64::from(u32::MAX) } else { scan(radius) };
    let gain = |radius, count, saved: u64| saved.checked_sub(lanes(isa, radius, count));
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
