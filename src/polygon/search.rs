//! Feeds the sweep with the edges that may be in view, nearest first.
//!
//! Near edges hide whole branches of the tree, so the work follows what is seen rather than the size of the scene.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::LazyLock;

use super::cells::Surroundings;
use super::envelope::Envelope;
use super::geometry::{Edge, MAX_COORDINATE, MIN_COORDINATE, distance_squared, magnitude};
use super::horizon::Horizon;
use super::ray::{Ray, bearing};
use super::tree::{Node, Tree};
use super::{Coord, Eye, Polygon, Scene};

const CHORDS: usize = 128;
/// The corners of the polygon that stands for a circle of radius 1, exact on the axes.
static CIRCLE: LazyLock<[Coord; CHORDS]> = LazyLock::new(|| {
    std::array::from_fn(|corner| {
        let (quarter, step) = (corner / (CHORDS / 4), corner % (CHORDS / 4));
        let (sin, cos) = (std::f64::consts::TAU * step as f64 / CHORDS as f64).sin_cos();
        [[cos, sin], [-sin, cos], [-cos, -sin], [sin, -cos]][quarter]
    })
});
/// A cone, or the gap in one, that is narrower than this many degrees counts as none.
const MIN_ARC: f64 = 1e-9;
/// A range below this share of the eye's coordinates counts as zero, since its chords would be lost in rounding.
const MIN_RANGE: f64 = 1e-13;

/// Scratch space, reused from one eye to the next.
#[derive(Debug, Default)]
pub(super) struct Search {
    eye: Coord,
    envelope: Envelope,
    horizon: Horizon,
    /// Nodes by the bits of their squared distance, which sort as the distance does.
    queue: BinaryHeap<Reverse<(u64, Node)>>,
}

impl Search {
    /// The polygon of an eye that has been checked.
    pub fn polygon(&mut self, scene: &Scene, eye: Eye) -> Polygon {
        if eye.arc < MIN_ARC || eye.range < (MIN_RANGE * magnitude(eye.at)).max(MIN_COORDINATE) {
            return Polygon::empty(eye.at);
        }
        self.start(eye, scene.surroundings(eye.at));
        self.add_tree(&scene.tree, scene.grid.is_none(), eye.range);
        if eye.range < 4.0 * MAX_COORDINATE {
            self.add_circle(eye.range);
        }
        self.envelope.finish();
        Polygon::new(eye.at, &self.envelope, &scene.bounds)
    }

    fn start(&mut self, Eye { at, facing, arc, .. }: Eye, surroundings: Surroundings) {
        self.eye = at;
        self.envelope.reset(at);
        let cone = (arc <= 360.0 - MIN_ARC).then_some([facing + arc / 2.0, facing - arc / 2.0]);
        let shut = (0..4u8).filter(|&quarter| surroundings.shut[usize::from(quarter)]);
        for degrees in shut.map(|quarter| [quarter, quarter + 1].map(|side| 90.0 * f64::from(side))).chain(cone) {
            self.envelope.blind(degrees.map(|degrees| Ray::at_angle(at, degrees)));
        }
        self.refresh();
        surroundings.faces.into_iter().flatten().for_each(|face| self.add_edge(face, false));
    }

    fn add_tree(&mut self, tree: &Tree, two_sided: bool, range: f64) {
        self.queue.push(Reverse((0, tree.root())));
        while let Some(Reverse((distance, node))) = self.queue.pop() {
            let bearings = || tree.bounds(node).silhouette(self.eye).map(|corner| bearing(self.eye, corner));
            if distance > 0 && self.horizon.hides(bearings(), f64::from_bits(distance)) {
                continue;
            }
            let Some(children) = node.children() else {
                tree.edges(node).iter().for_each(|&edge| self.add_edge(edge, two_sided));
                continue;
            };
            for child in children {
                let distance = distance_squared(self.eye, tree.bounds(child).nearest(self.eye));
                if distance < range * range {
                    self.queue.push(Reverse((distance.to_bits(), child)));
                }
            }
        }
    }

    fn add_circle(&mut self, radius: f64) {
        self.refresh();
        // In a small room the chords would cost far more than the walls.
        if self.horizon.hides_all(radius * radius) {
            return;
        }
        let eye = self.eye;
        let corner = |index: usize| [0, 1].map(|axis| eye[axis] + radius * CIRCLE[index % CHORDS][axis]);
        for chord in 0..CHORDS {
            self.add_edge(Edge { start: corner(chord), end: corner(chord + 1) }, false);
        }
    }

    /// An edge whose line passes through the eye hides nothing, and nor does the back of a one-sided edge.
    #[inline]
    fn add_edge(&mut self, edge: Edge, two_sided: bool) {
        let edge = match edge.side(self.eye) {
            side if side > 0.0 => edge,
            side if side < 0.0 && two_sided => edge.reversed(),
            _ => return,
        };
        let rays = [edge.start, edge.end].map(|end| Ray::new(self.eye, end));
        let distance = distance_squared(self.eye, edge.bounds().nearest(self.eye));
        if !self.horizon.hides(rays.map(|ray| ray.bearing), distance) {
            self.envelope.add(edge, rays);
            if self.envelope.settle() {
                self.horizon.update(&self.envelope, self.eye);
            }
        }
    }

    fn refresh(&mut self) {
        self.envelope.finish();
        self.horizon.update(&self.envelope, self.eye);
    }
}
