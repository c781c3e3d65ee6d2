//! Seeded random maps, rules and observers.

use gridsight::{Cell, Cone, Diagonals, Engine, Grid, Isa, Kernel, Observer, Point, Rules, Shape, Tiling};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub struct Dice(pub Pcg64);

/// Runs `test` on a fixed list of seeds, and names the one that fails.
pub fn for_seeds(count: u64, mut test: impl FnMut(&mut Dice)) {
    struct Blame(u64);
    impl Drop for Blame {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed on seed {}", self.0);
            }
        }
    }
    for seed in 0..count {
        let _blame = Blame(seed);
        test(&mut Dice(Pcg64::seed_from_u64(seed)));
    }
}

impl Dice {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).unwrap()
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.random_range(0..end)
    }

    /// A side of up to `most`, often at the edge of a word, strip or tile.
    pub fn side(&mut self, most: usize) -> usize {
        let edge = self.pick(&[1, 2, 8, 16, 32, 56, 64, 112, 128]) + self.below(3) - 1;
        if (1..=most).contains(&edge) { edge } else { 1 + self.below(most) }
    }

    pub fn walls(&mut self, width: usize, height: usize) -> Grid {
        self.filled(width, height, &[Cell::Wall])
    }

    fn filled(&mut self, width: usize, height: usize, kinds: &[Cell]) -> Grid {
        let share = self.pick(&[0.0, 0.01, 0.03, 0.1, 0.1, 0.3, 0.5]);
        Grid::from_fn(width, height, |_| if self.0.random_bool(share) { self.pick(kinds) } else { Cell::Floor })
            .unwrap()
    }

    /// A map with any cells, tiling and origin.
    pub fn grid(&mut self, most: usize) -> Grid {
        let (width, height) = (self.side(most), self.side(most));
        self.grid_of(width, height)
    }

    pub fn grid_of(&mut self, width: usize, height: usize) -> Grid {
        let kinds = self.pick::<&[Cell]>(&[&[Cell::Wall], &[Cell::Wall, Cell::Wall, Cell::Bush, Cell::Window]]);
        let tiling = if self.below(3) > 0 { Tiling::Square } else { self.pick(&Tiling::ALL[1..]) };
        let origin = self.pick(&[(0, 0), (-7, 3), (1 << 30, -(1 << 30))]);
        self.filled(width, height, kinds).with_tiling(tiling).with_origin(origin).unwrap()
    }

    pub fn radius(&mut self) -> Option<u32> {
        let any = self.below(70) as u32;
        self.pick(&[
            None,
            Some(any),
            Some(any),
            Some(any % 13),
            Some(any % 13),
            Some(any % 4),
            Some(64),
            Some(u32::MAX),
        ])
    }

    pub fn cone(&mut self, widest: f64) -> Cone {
        let (facing, arc): (f64, f64) = (self.0.random_range(-720.0..720.0), self.0.random_range(0.0..widest));
        let step: f64 = self.pick(&[15.0, 45.0, 0.001]);
        Cone::new((facing / step).floor() * step, (arc / step).floor() * step).unwrap()
    }

    /// Rules with no cone.
    pub fn round_rules(&mut self, grid: &Grid) -> Rules {
        let shapes = [Shape::Circle, Shape::Circle, Shape::Square, Shape::Diamond];
        Rules::unlimited()
            .with_radius(self.radius())
            .with_shape(if grid.tiling().is_hex() { Shape::Circle } else { self.pick(&shapes) })
            .with_diagonals(self.pick(&[Diagonals::Open, Diagonals::Open, Diagonals::Sealed]))
    }

    pub fn rules(&mut self, grid: &Grid) -> Rules {
        let rules = self.round_rules(grid);
        match self.below(8) {
            0 | 1 => rules.with_cone(self.cone(375.0)),
            2 if rules.radius.is_some() => rules.with_shape(Shape::Triangle).with_cone(self.cone(180.0)),
            _ => rules,
        }
    }

    pub fn point(&mut self, grid: &Grid) -> Point {
        let origin = grid.bounds().origin;
        Point::new(origin.x + self.below(grid.width()) as i32, origin.y + self.below(grid.height()) as i32)
    }

    /// Observers anywhere, walls included. In some batches they have radii and cones of their own.
    pub fn observers(&mut self, grid: &Grid, rules: &Rules, count: usize) -> Vec<Observer> {
        let (radii, cones) = (self.below(3) == 0, self.below(4) == 0);
        let widest = if rules.shape == Shape::Triangle { 180.0 } else { 375.0 };
        let mut observer = |_| {
            let (at, radius, cone) = (self.point(grid), self.radius(), self.cone(widest));
            Observer::at(at).with_radius(radius.filter(|_| radii)).with_cone(cones.then_some(cone))
        };
        (0..count).map(&mut observer).collect()
    }
}

/// The engine's own choice on two threads, and each of `kernels` on every instruction set.
pub fn engines(kernels: &[Kernel]) -> Vec<Engine> {
    let forced = |isa| kernels.iter().map(move |&kernel| single().with_isa(isa).with_kernel(kernel));
    Isa::available().flat_map(forced).chain([Engine::new().with_threads(2).unwrap()]).collect()
}

pub fn single() -> Engine {
    Engine::new().with_threads(1).unwrap()
}
