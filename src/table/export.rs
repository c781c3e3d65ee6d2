//! A table as a graph, for SciPy and for network tools.
//!
//! The nodes are the standable cells, numbered row by row from 0. Edges are undirected, and no node has one to itself.

use std::io::{self, BufWriter, Write};

use ndarray_npy::WritableElement;
use ndarray_npy::npy::header::{Header, Layout};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Result, Table};
use crate::{Engine, Point, Views};

impl Table<'_> {
    /// Writes a CSV edge list with the columns `source,target,type,x1,y1,x2,y2`. Each edge comes once, and its `type`
    /// is `Undirected`.
    pub fn write_edges(&self, engine: &mut Engine, out: impl Write) -> Result<()> {
        let (graph, mut out) = (Graph::new(self, engine, 20)?, BufWriter::new(out));
        writeln!(out, "source,target,type,x1,y1,x2,y2")?;
        graph.for_each_node(engine, |source, targets| {
            let from = graph.nodes[source as usize].to_string();
            let mut later = targets.iter().filter(|&&target| target > source);
            later.try_for_each(|&target| {
                writeln!(out, "{source},{target},Undirected,{from},{}", graph.nodes[target as usize])
            })
        })?;
        Ok(out.flush()?)
    }

    /// Writes the symmetric adjacency matrix as a `.npz` file for `scipy.sparse.load_npz`. It also holds `nodes`, which
    /// is the `x, y` of each row, and `directed`, which is false.
    pub fn write_npz(&self, engine: &mut Engine, out: impl Write) -> Result<()> {
        let graph = Graph::new(self, engine, 5)?;
        let (nodes, edges) = (graph.nodes.len(), graph.starts[graph.nodes.len()] as usize);
        let mut zip = Npz(ZipWriter::new_stream(out));
        zip.start("format", py_literal::Value::String("|S3".into()), &[])?.write_all(b"csr")?;
        zip.array("shape", &[2], &[nodes as i64; 2])?;
        zip.array("directed", &[], &[false])?;
        zip.array("nodes", &[nodes, 2], &graph.nodes.iter().flat_map(|node| [node.x, node.y]).collect::<Vec<_>>())?;
        zip.array("indptr", &[nodes + 1], &graph.starts)?;
        io::copy(
            &mut io::Read::take(io::repeat(1), edges as u64),
            &mut zip.start("data", bool::type_descriptor(), &[edges])?,
        )?;
        let mut indices = BufWriter::new(zip.start("indices", i32::type_descriptor(), &[edges])?);
        graph.for_each_node(engine, |_, targets| i32::write_slice(targets, &mut indices).map_err(io::Error::other))?;
        indices.into_inner().map_err(io::IntoInnerError::into_error)?;
        Ok(zip.0.finish().map_err(io::Error::from)?.flush()?)
    }
}

struct Graph<'a> {
    table: &'a Table<'a>,
    nodes: Vec<Point>,
    /// The number of edges before each node's, counting each from both ends.
    starts: Vec<i64>,
}

impl<'a> Graph<'a> {
    /// Refuses a graph that is over the engine's limit at `edge_bytes` for each end of an edge.
    fn new(table: &'a Table<'a>, engine: &mut Engine, edge_bytes: u128) -> Result<Self> {
        engine.afford("the graph's nodes", 24 * table.grid().frame.area() as u128)?;
        let (exposure, mut starts) = (table.exposure(engine)?, vec![0]);
        starts.extend(exposure.iter().filter(|&&seen| seen > 0).scan(0, |sum, &seen| {
            *sum += i64::from(seen) - 1;
            Some(*sum)
        }));
        engine.afford("the graph", starts[starts.len() - 1] as u128 * edge_bytes)?;
        Ok(Graph { table, nodes: table.grid().standable().collect(), starts })
    }

    /// Calls `visit(node, neighbours)` in order.
    fn for_each_node(&self, engine: &mut Engine, mut visit: impl FnMut(i32, &[i32]) -> io::Result<()>) -> Result<()> {
        let (grid, bounds) = (self.table.grid(), self.table.grid().bounds());
        let mut numbers = ndarray::Array2::from_elem((bounds.height, bounds.width), -1);
        (0..)
            .zip(&self.nodes)
            .for_each(|(number, &node)| numbers[bounds.index(node).expect("it is on the map")] = number);
        let (mut views, mut neighbours, mut node) = (Views::default(), Vec::new(), 0);
        for slab in self.nodes.chunks(((1 << 31) / grid.frame.area()).clamp(1, 2048)) {
            engine.views_into(grid, self.table.rules(), slab, &mut views)?;
            for view in views.iter() {
                neighbours.clear();
                let seen = view.iter().filter_map(|point| Some(numbers[bounds.index(point)?]));
                neighbours.extend(seen.filter(|&other| other >= 0 && other != node));
                neighbours.sort_unstable();
                visit(node, &neighbours)?;
                node += 1;
            }
        }
        Ok(())
    }
}

struct Npz<W: Write + io::Seek>(ZipWriter<W>);

impl<W: Write + io::Seek> Npz<W> {
    /// Starts an array, whose elements are then to be written.
    fn start(
        &mut self,
        name: &str,
        type_descriptor: py_literal::Value,
        shape: &[usize],
    ) -> io::Result<&mut ZipWriter<W>> {
        self.0.start_file(format!("{name}.npy"), SimpleFileOptions::default().large_file(true))?;
        Header { type_descriptor, layout: Layout::Standard, shape: shape.to_vec() }
            .write(&mut self.0)
            .map_err(io::Error::other)?;
        Ok(&mut self.0)
    }

    fn array<T: WritableElement>(&mut self, name: &str, shape: &[usize], values: &[T]) -> io::Result<()> {
        T::write_slice(values, self.start(name, T::type_descriptor(), shape)?).map_err(io::Error::other)
    }
}
