//! The angular sweep, which finds the nearest edge in every direction.
//!
//! An *envelope* cuts the turn round the eye into sectors, and names what stops sight in each. One edge is a trivial
//! envelope, and one sweep of a ray over two envelopes gives their union:
//!
//! ```text
//! for each stretch between the sector boundaries of either:
//!     keep the nearer of the two edges; if they cross within the stretch, keep one on each side
//! ```
//!
//! Envelopes of like weight are swept together as in a merge sort, so n edges take O(n log n). Edges that cross add
//! only the inverse Ackermann factor: they are never split up front, and no search tree has to keep them in order.

use std::cmp::Ordering;

use super::Coord;
use super::geometry::{Edge, turn};
use super::ray::Ray;

/// The base envelope takes in at least this many edges at a time.
const MIN_BATCH: usize = 8;

/// What stops sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stop {
    Nothing,
    /// An index into [`Envelope::edges`].
    Edge(u32),
    /// Sight does not even leave the eye.
    Blind,
}

/// It lasts until the next sector's ray, or to the end of the turn.
#[derive(Clone, Copy, Debug)]
struct Sector {
    from: Ray,
    stop: Stop,
}

/// An envelope that waits to be swept into the one below it.
#[derive(Clone, Copy, Debug)]
struct Layer {
    first_sector: usize,
    /// About how many edges have gone into it.
    weight: usize,
}

#[derive(Debug, Default)]
pub(super) struct Envelope {
    eye: Coord,
    /// The ray along +x, where every envelope starts.
    zero: Ray,
    edges: Vec<Edge>,
    /// A stack of envelopes, end to end, with the base first.
    sectors: Vec<Sector>,
    layers: Vec<Layer>,
    swept: Vec<Sector>,
}

impl Envelope {
    /// Starts again with nothing in view.
    pub fn reset(&mut self, eye: Coord) {
        (self.eye, self.zero) = (eye, Ray::at_angle(eye, 0.0));
        self.edges.clear();
        self.sectors.clear();
        self.layers.clear();
        self.sectors.push(Sector { from: self.zero, stop: Stop::Nothing });
        self.layers.push(Layer { first_sector: 0, weight: MIN_BATCH });
    }

    /// Adds an edge that faces the eye, with the rays to its ends.
    pub fn add(&mut self, edge: Edge, rays: [Ray; 2]) {
        self.push(rays, Stop::Edge(self.edges.len() as u32));
        self.edges.push(edge);
    }

    /// Shuts out the directions from one ray round to another; all of them if the rays are the same.
    pub fn blind(&mut self, rays: [Ray; 2]) {
        self.push(rays, Stop::Blind);
    }

    /// Does the sweeps that are due, and tells whether they reached the base.
    pub fn settle(&mut self) -> bool {
        while let [.., below, top] = self.layers[..]
            && 2 * top.weight > below.weight
        {
            self.sweep_top();
        }
        self.layers.len() == 1
    }

    /// Sweeps everything into the base.
    pub fn finish(&mut self) {
        while self.layers.len() > 1 {
            self.sweep_top();
        }
    }

    /// Each sector of the base: its first ray, and the two ends of what it sees, if anything stops it.
    pub fn outline(&self) -> impl ExactSizeIterator<Item = (Ray, Option<[Coord; 2]>)> {
        let base = &self.sectors[..self.layers.get(1).map_or(self.sectors.len(), |layer| layer.first_sector)];
        base.iter().enumerate().map(move |(index, &Sector { from, stop })| {
            let to = base.get(index + 1).map_or(self.zero, |next| next.from);
            let ends = match stop {
                Stop::Nothing => None,
                Stop::Edge(edge) => Some([from, to].map(|ray| ray.hit(&self.edges[edge as usize], self.eye))),
                Stop::Blind => Some([self.eye; 2]),
            };
            (from, ends)
        })
    }

    /// Whether the finished envelope's first and last sectors are really one, cut in two by the start of the turn.
    pub fn wraps(&self) -> bool {
        matches!(self.sectors[..], [first, .., last] if first.stop == last.stop)
    }

    fn push(&mut self, [from, to]: [Ray; 2], stop: Stop) {
        let eye = self.eye;
        let wraps = from.order(&to, eye).is_ge();
        // What starts beyond the end of the top layer can extend it with no sweep.
        match (&mut self.layers[..], self.sectors.last()) {
            ([_, .., top], Some(last))
                if !wraps && last.stop == Stop::Nothing && last.from.order(&from, eye).is_le() =>
            {
                top.weight += 1;
            }
            _ => {
                self.layers.push(Layer { first_sector: self.sectors.len(), weight: 1 });
                self.sectors.push(Sector { from: self.zero, stop: if wraps { stop } else { Stop::Nothing } });
            }
        }
        let (start, end) = (Sector { from, stop }, Sector { from: to, stop: Stop::Nothing });
        for sector in if wraps { [end, start] } else { [start, end] } {
            match self.sectors.last_mut() {
                Some(last) if last.from.order(&sector.from, eye).is_eq() => last.stop = sector.stop,
                _ => self.sectors.push(sector),
            }
        }
    }

    /// Replaces the top two layers by their union.
    fn sweep_top(&mut self) {
        let [.., below, top] = self.layers[..] else { return };
        let mut swept = std::mem::take(&mut self.swept);
        let (a, b) = self.sectors[below.first_sector..].split_at(top.first_sector - below.first_sector);
        self.sweep(a, b, &mut swept);

        // The base's weight is what a sweep of it costs, so that it is kept as fresh as can be afforded.
        let weight = if below.first_sector == 0 { swept.len().max(MIN_BATCH) } else { below.weight + top.weight };
        self.layers.truncate(self.layers.len() - 2);
        self.layers.push(Layer { weight, ..below });
        self.sectors.truncate(below.first_sector);
        self.sectors.append(&mut swept);
        self.swept = swept;
    }

    fn sweep(&self, mut a: &[Sector], mut b: &[Sector], union: &mut Vec<Sector>) {
        let mut keep = |from: Ray, stop: Stop| {
            if union.last().is_none_or(|last| last.stop != stop) {
                union.push(Sector { from, stop });
            }
        };
        let mut from = self.zero;
        loop {
            let (to, order) = match (a.get(1), b.get(1)) {
                (Some(in_a), Some(in_b)) => {
                    let order = in_a.from.order(&in_b.from, self.eye);
                    (if order.is_le() { in_a.from } else { in_b.from }, Some(order))
                }
                (Some(in_a), None) => (in_a.from, Some(Ordering::Less)),
                (None, Some(in_b)) => (in_b.from, Some(Ordering::Greater)),
                (None, None) => (self.zero, None),
            };
            match (a[0].stop, b[0].stop) {
                (Stop::Edge(first), Stop::Edge(second)) => self.keep_nearer([first, second], [from, to], &mut keep),
                (Stop::Blind, _) | (_, Stop::Blind) => keep(from, Stop::Blind),
                (Stop::Nothing, stop) | (stop, Stop::Nothing) => keep(from, stop),
            }
            let Some(order) = order else { return };
            (a, b, from) = (&a[usize::from(order.is_le())..], &b[usize::from(order.is_ge())..], to);
        }
    }

    /// Chooses between two edges that both lie across every ray of a stretch.
    #[inline]
    fn keep_nearer(&self, pair: [u32; 2], [from, to]: [Ray; 2], keep: &mut impl FnMut(Ray, Stop)) {
        let [a, b] = pair.map(|index| &self.edges[index as usize]);
        let [stop_a, stop_b] = pair.map(Stop::Edge);
        let sides_of_b = [a.side(b.start), a.side(b.end)];
        if let Some(b_is_in_front) = wholly_in_front(sides_of_b) {
            return keep(from, if b_is_in_front { stop_b } else { stop_a });
        }
        if let Some(a_is_in_front) = wholly_in_front([b.side(a.start), b.side(a.end)]) {
            return keep(from, if a_is_in_front { stop_a } else { stop_b });
        }
        // The crossing is rounded, but there is an edge on both sides of it, so no light can leak.
        let crossing = b.cut(sides_of_b);
        let (before, after) = if sides_of_b[0] > 0.0 { (stop_b, stop_a) } else { (stop_a, stop_b) };
        if turn(self.eye, from.through, crossing) <= 0.0 {
            return keep(from, after);
        }
        keep(from, before);
        if turn(self.eye, crossing, to.through) > 0.0 {
            keep(Ray::new(self.eye, crossing), after);
        }
    }
}

/// Whether an edge whose ends are on these sides of a line is in front of it, or `None` if it is on both sides.
#[inline]
fn wholly_in_front([start, end]: [f64; 2]) -> Option<bool> {
    if start <= 0.0 && end <= 0.0 { Some(false) } else { (start >= 0.0 && end >= 0.0).then_some(true) }
}
