//! A tree of rectangles round a scene's edges, so that far and hidden parts can be skipped whole.

use super::geometry::{Edge, Rect};

const LEAF_EDGES: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Tree {
    edges: Vec<Edge>,
    /// Indexed by [`Node::number`].
    bounds: Vec<Rect>,
}

/// A run of the tree's edges. Its children are the two halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node {
    /// The root is 1, and the children of n are 2n and 2n + 1.
    number: u32,
    start: u32,
    end: u32,
}

impl Node {
    pub fn children(self) -> Option<[Node; 2]> {
        let Node { number, start, end } = self;
        let middle = start.midpoint(end);
        ((end - start) as usize > LEAF_EDGES).then_some([
            Node { number: 2 * number, start, end: middle },
            Node { number: 2 * number + 1, start: middle, end },
        ])
    }

    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Tree {
    pub fn new(edges: Vec<Edge>) -> Self {
        let leaves = edges.len().div_ceil(LEAF_EDGES).next_power_of_two();
        let mut tree = Tree { edges, bounds: vec![Rect::EMPTY; 2 * leaves] };
        tree.arrange(tree.root());
        tree
    }

    pub fn root(&self) -> Node {
        Node { number: 1, start: 0, end: self.edges.len() as u32 }
    }

    pub fn bounds(&self, node: Node) -> &Rect {
        &self.bounds[node.number as usize]
    }

    pub fn edges(&self, node: Node) -> &[Edge] {
        &self.edges[node.range()]
    }

    /// Halves the node's edges along the axis on which their middles are most spread out, and returns its bounds.
    fn arrange(&mut self, node: Node) -> Rect {
        let edges = &mut self.edges[node.range()];
        let bounds = if let Some([first, second]) = node.children() {
            let middle = |edge: &Edge, axis: usize| edge.start[axis] + edge.end[axis];
            let middles = edges.iter().map(|edge| Rect::at([middle(edge, 0), middle(edge, 1)]));
            let Rect { min, max } = middles.fold(Rect::EMPTY, Rect::union);
            let axis = usize::from(max[1] - min[1] > max[0] - min[0]);
            edges.select_nth_unstable_by(first.range().len(), |a, b| middle(a, axis).total_cmp(&middle(b, axis)));
            self.arrange(first).union(self.arrange(second))
        } else {
            edges.iter().map(Edge::bounds).fold(Rect::EMPTY, Rect::union)
        };
        self.bounds[node.number as usize] = bounds;
        bounds
    }
}
