//! The four kinds of cell.

/// What fills one cell of a map. The discriminant is the code used in arrays and files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Cell {
    /// Open ground.
    #[default]
    Floor = 0,
    /// Blocks sight and cannot be stood on.
    Wall = 1,
    /// Blocks sight but can be stood in.
    Bush = 2,
    /// Lets sight through but cannot be stood on.
    Window = 3,
}

impl Cell {
    /// Every kind, in the order of its code.
    pub const ALL: [Cell; 4] = [Cell::Floor, Cell::Wall, Cell::Bush, Cell::Window];

    /// Whether the cell hides what is behind it.
    pub const fn blocks_sight(self) -> bool {
        matches!(self, Cell::Wall | Cell::Bush)
    }

    /// Whether a unit can stand here.
    pub const fn is_standable(self) -> bool {
        matches!(self, Cell::Floor | Cell::Bush)
    }

    /// The letter that stands for the cell in a text map.
    pub const fn letter(self) -> char {
        ['.', '#', '"', '='][self as usize]
    }
}

/// `true` is a wall and `false` is floor.
impl From<bool> for Cell {
    #[inline]
    fn from(wall: bool) -> Self {
        if wall { Cell::Wall } else { Cell::Floor }
    }
}
