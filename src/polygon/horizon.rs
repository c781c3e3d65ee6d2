//! A quick, cautious test of whether something is hidden by the edges found so far.

use super::Coord;
use super::envelope::Envelope;
use super::geometry::distance_squared;
use super::ray::{BEARING_ERROR, FULL_TURN};

/// Anything that spans more sectors than this is taken to be in view, which keeps every test logarithmic.
const MAX_SECTORS: usize = 32;
/// Covers the rounding of distances.
const MARGIN: f64 = 1.0 + 1e-9;

#[derive(Debug, Default)]
pub(super) struct Horizon {
    /// For each sector of an envelope, its first bearing and the square of the farthest that it sees.
    sectors: Vec<(f64, f64)>,
}

impl Horizon {
    pub fn update(&mut self, envelope: &Envelope, eye: Coord) {
        let farthest = |[a, b]: [Coord; 2]| distance_squared(eye, a).max(distance_squared(eye, b)) * MARGIN;
        self.sectors.clear();
        self.sectors.extend(envelope.outline().map(|(ray, ends)| (ray.bearing, ends.map_or(f64::INFINITY, farthest))));
    }

    /// Whether sight is sure to stop short of this distance all round.
    pub fn hides_all(&self, distance_squared: f64) -> bool {
        self.sectors.iter().all(|&(_, reach)| reach < distance_squared)
    }

    /// Whether sight, from one bearing round to another, is sure to stop short of this distance.
    #[inline]
    pub fn hides(&self, [first, last]: [f64; 2], distance_squared: f64) -> bool {
        let wrapped = |bearing: f64| if bearing < 0.0 { bearing + FULL_TURN } else { bearing };
        let start = wrapped(first - BEARING_ERROR);
        let end = start + wrapped(last - first) + 2.0 * BEARING_ERROR;
        let index = self.sectors.partition_point(|&(bearing, _)| bearing <= start).saturating_sub(1);
        let next_turn = self.sectors.iter().map(|&(bearing, reach)| (bearing + FULL_TURN, reach));
        for (bearing, reach) in self.sectors[index..].iter().copied().chain(next_turn).take(MAX_SECTORS) {
            if bearing > end {
                return true;
            }
            if reach >= distance_squared {
                break;
            }
        }
        false
    }
}
