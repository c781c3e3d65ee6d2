//! Maps: cells, coordinates and the bit planes beneath them.

pub(crate) mod bits;
mod cell;
mod frame;
mod plane;
mod point;
mod tiling;
mod view;

use std::fmt;

use ndarray::{Array2, ArrayView2, Zip};

pub use cell::Cell;
pub(crate) use frame::{Frame, Pos, Step};
pub(crate) use plane::{Plane, STRIP_MARGIN};
pub use point::{Bounds, Point};
pub use tiling::{Axial, Tiling};
pub use view::View;
pub(crate) use view::Window;

use crate::{Error, Result};

/// The most cells that a map may have along either side.
pub const MAX_SIDE: usize = 32_768;

/// A bit-packed map. Everything outside it is wall.
///
/// ```
/// use gridsight::{Cell, Grid, ndarray::array};
///
/// let mut grid = Grid::from_array(array![[false, true], [false, false]].view())?.with_origin((-1, -1))?;
/// assert_eq!(grid.get((0, -1)), Some(Cell::Wall));
/// grid.set((-1, 0), Cell::Bush)?;
/// assert_eq!(grid.to_codes(), array![[0, 1], [2, 0]]);
/// # Ok::<(), gridsight::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    pub(crate) frame: Frame,
    /// Walls and bushes.
    pub(crate) blocks: Plane,
    /// Walls and windows.
    pub(crate) solid: Plane,
    /// Indexed by cell code. Kernels skip a plane when there are no bushes or windows.
    counts: [usize; 4],
    /// The runs of cells that do not block, in all rows.
    gaps: usize,
    /// [`Plane::count_corners`] of the blockers.
    corners: usize,
}

impl Grid {
    /// A map of open floor.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        Self::from_fn(width, height, |_| Cell::Floor)
    }

    /// A map whose cells are given by `cell`, which is called row by row.
    pub fn from_fn(width: usize, height: usize, mut cell: impl FnMut(Point) -> Cell) -> Result<Self> {
        Self::from_rows(width, height, |y, codes| {
            codes.iter_mut().zip(0..).for_each(|(code, x)| *code = cell(Point::new(x, y)) as u8);
        })
    }

    /// A map from `fill(y, codes)`, which writes one row of cell codes.
    pub(crate) fn from_rows(width: usize, height: usize, fill: impl FnMut(i32, &mut [u8])) -> Result<Self> {
        Self::check_size(width, height)?;
        Ok(Self::pack(Frame::new(Bounds { origin: Point::default(), width, height }, Tiling::Square), fill))
    }

    /// A map from an array of [`Cell`]s, or of `bool`s where `true` is a wall, indexed `[y, x]`.
    pub fn from_array<T: Copy + Into<Cell>>(cells: ArrayView2<'_, T>) -> Result<Self> {
        Self::from_values(cells, |cell| cell.into() as u8)
    }

    /// A map from an array of cell codes, indexed `[y, x]`.
    pub fn from_codes(codes: ArrayView2<'_, u8>) -> Result<Self> {
        Self::check_size(codes.ncols(), codes.nrows())?;
        if Zip::from(codes).fold(0, |all, code| all | code) > 3
            && let Some(((y, x), &code)) = codes.indexed_iter().find(|&(_, &code)| code > 3)
        {
            return Err(Error::CellCode { code, at: Point::new(x as i32, y as i32) });
        }
        Self::from_values(codes, |code| code)
    }

    /// Refuses a size that no map can have. Readers call this before they allocate.
    pub fn check_size(width: usize, height: usize) -> Result<()> {
        let allowed = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        if allowed { Ok(()) } else { Err(Error::Size { width, height }) }
    }

    /// Gives the top left cell these coordinates. This shifts the points that go in and come out, and nothing else.
    pub fn with_origin(mut self, origin: impl Into<Point>) -> Result<Self> {
        let origin = origin.into();
        if origin.x.unsigned_abs().max(origin.y.unsigned_abs()) > 1 << 30 {
            return Err(Error::Origin(origin));
        }
        self.frame = Frame::new(Bounds { origin, ..self.bounds() }, self.tiling());
        Ok(self)
    }

    /// Reads the same rows and columns as squares or as hexagons.
    pub fn with_tiling(self, tiling: Tiling) -> Self {
        let frame = Frame::new(self.bounds(), tiling);
        if frame.transposed() == self.frame.transposed() {
            return Grid { frame, ..self };
        }
        Self::pack(frame, |y, codes| {
            codes.iter_mut().zip(0..).for_each(|(code, x)| *code = self.cell(Pos { x: y, y: x }) as u8);
        })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.bounds().width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.bounds().height
    }

    /// The rectangle that the map covers.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.frame.bounds()
    }

    /// The shape of the cells.
    #[inline]
    pub fn tiling(&self) -> Tiling {
        self.frame.tiling
    }

    /// How many cells are of this kind.
    #[inline]
    pub fn count(&self, kind: Cell) -> usize {
        self.counts[kind as usize]
    }

    /// The cell at `point`, or `None` off the map.
    #[inline]
    pub fn get(&self, point: impl Into<Point>) -> Option<Cell> {
        self.frame.find(point.into()).map(|pos| self.cell(pos))
    }

    /// Changes one cell, and returns what it was.
    pub fn set(&mut self, point: impl Into<Point>, cell: Cell) -> Result<Cell> {
        let pos = self.frame.locate(point.into())?;
        let old = self.cell(pos);
        let near = [0, 1].map(|x| Pos { x: pos.x + x, ..pos });
        self.gaps -= near.iter().filter(|&&pos| self.blocks.starts_gap(pos)).count();
        self.corners -= self.blocks.corners_near(pos);
        self.blocks.set(pos, cell.blocks_sight());
        self.corners += self.blocks.corners_near(pos);
        self.gaps += near.iter().filter(|&&pos| self.blocks.starts_gap(pos)).count();
        self.solid.set(pos, !cell.is_standable());
        self.counts[old as usize] -= 1;
        self.counts[cell as usize] += 1;
        Ok(old)
    }

    /// Every cell that can be stood on, row by row.
    pub fn standable(&self) -> impl Iterator<Item = Point> + '_ {
        self.bounds().points().filter(|&point| self.get(point).is_some_and(Cell::is_standable))
    }

    /// The cells, indexed `[y, x]`.
    pub fn to_array(&self) -> Array2<Cell> {
        self.unpack(|cell| cell)
    }

    /// The cell codes, indexed `[y, x]`.
    pub fn to_codes(&self) -> Array2<u8> {
        self.unpack(|cell| cell as u8)
    }

    #[inline(always)]
    pub(crate) fn cell(&self, pos: Pos) -> Cell {
        let (blocks, solid) = (self.blocks.get(pos), self.solid.get(pos));
        Cell::ALL[usize::from(solid) | usize::from(blocks != solid) << 1]
    }

    /// Whether every cell is floor or wall, so that the two planes are the same.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.count(Cell::Bush) + self.count(Cell::Window) == 0
    }

    /// The cells that are not the same in `other`, which has the same frame.
    pub(crate) fn differences<'a>(&'a self, other: &'a Grid) -> impl Iterator<Item = Pos> + 'a {
        let differs =
            move |&y: &i32| self.blocks.row(y) != other.blocks.row(y) || self.solid.row(y) != other.solid.row(y);
        let cells =
            (0..self.frame.height).filter(differs).flat_map(|y| (0..self.frame.width).map(move |x| Pos { x, y }));
        cells.filter(|&pos| self.cell(pos) != other.cell(pos))
    }

    /// How many cells of a row lie between one blocker and the next, on average. It hints at how far sight reaches.
    #[inline]
    pub(crate) fn mean_gap(&self) -> usize {
        (self.count(Cell::Floor) + self.count(Cell::Window)) / self.gaps.max(1)
    }

    /// From 0 where blockers form long walls, to about 1 where each stands alone and so splits the light.
    #[inline]
    pub(crate) fn scatter(&self) -> f32 {
        self.corners as f32 * (8.0 / 7.0) / self.gaps.max(1) as f32
    }

    pub(crate) fn standable_count(&self) -> usize {
        self.count(Cell::Floor) + self.count(Cell::Bush)
    }

    fn from_values<T: Copy>(values: ArrayView2<'_, T>, code: impl Fn(T) -> u8) -> Result<Self> {
        let (height, width) = values.dim();
        Self::check_size(width, height)?;
        let frame = Frame::new(Bounds { origin: Point::default(), width, height }, Tiling::Square);
        Ok(Self::pack(frame, |y, codes| {
            ndarray::aview_mut1(codes).zip_mut_with(&values.row(y as usize), |out, &value| *out = code(value));
        }))
    }

    /// Builds the planes from `fill(y, codes)`, which writes one row of the frame.
    fn pack(frame: Frame, mut fill: impl FnMut(i32, &mut [u8])) -> Self {
        let (width, height) = (frame.width as usize, frame.height as usize);
        let (mut blocks, mut solid) = (Plane::full(width, height), Plane::full(width, height));
        let mut codes = vec![Cell::Wall as u8; width.next_multiple_of(8)];
        // The product gathers the lowest bit of each of eight bytes into the top byte.
        let gather = |eight: u64| ((eight & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        for y in 0..frame.height {
            fill(y, &mut codes[..width]);
            let eights = codes.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
            blocks.set_row(y, eights.clone().map(|eight| gather(eight ^ eight >> 1)));
            solid.set_row(y, eights.map(gather));
        }
        Self::from_planes(frame, blocks, solid)
    }

    pub(crate) fn from_planes(frame: Frame, blocks: Plane, solid: Plane) -> Self {
        let floors = blocks.count_with(&solid, |blocks, solid| !blocks & !solid);
        let bushes = blocks.count_with(&solid, |blocks, solid| blocks & !solid);
        let windows = blocks.count_with(&solid, |blocks, solid| !blocks & solid);
        let counts = [floors, frame.area() - floors - bushes - windows, bushes, windows];
        Grid { frame, gaps: blocks.count_gaps(), corners: blocks.count_corners(), blocks, solid, counts }
    }

    fn unpack<T: Clone>(&self, value: impl Fn(Cell) -> T) -> Array2<T> {
        let mut values = Vec::with_capacity(self.frame.area());
        for y in 0..self.frame.height {
            values.extend((0..self.frame.width).map(|x| value(self.cell(Pos { x, y }))));
        }
        self.frame.array(values)
    }
}

/// The map as text, a letter to a cell.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.to_array();
        cells.outer_iter().try_for_each(|row| writeln!(f, "{}", row.iter().map(|c| c.letter()).collect::<String>()))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}, {})\n{self}", self.bounds(), self.tiling().name())
    }
}
