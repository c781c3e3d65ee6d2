//! The maps and observers that everything is timed on.

use gridsight::maps::{self, Import, Kind};
use gridsight::{Engine, Grid, Isa, Point};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

pub struct Site {
    pub name: String,
    pub grid: Grid,
    /// Standable cells in no order.
    pub observers: Vec<Point>,
}

pub const OBSERVERS: usize = 4096;

impl Site {
    pub fn new(name: impl Into<String>, grid: Grid) -> Self {
        let (cells, mut dice) = (grid.standable().collect::<Vec<_>>(), Pcg64::seed_from_u64(1));
        let observers = (0..OBSERVERS).map(|_| *cells.choose(&mut dice).expect("the map has floor")).collect();
        Site { name: name.into(), grid, observers }
    }
}

pub fn load() -> Vec<Site> {
    let Some(folder) = std::env::var_os("GRIDSIGHT_MAPS") else {
        let kinds = [(Kind::Caves, 256), (Kind::City, 256), (Kind::Rooms, 512), (Kind::Noise, 512)];
        return kinds.map(|(kind, side)| Site::new(kind.name(), maps::generate(kind, side, side, 1).unwrap())).into();
    };
    let paths = std::fs::read_dir(folder).expect("GRIDSIGHT_MAPS is a folder").map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|end| end == "map")).collect();
    paths.sort();
    let site = |path: &std::path::PathBuf| {
        Site::new(path.file_stem().unwrap().to_string_lossy(), maps::load(path, &Import::default()).unwrap().grid)
    };
    paths.iter().map(site).collect()
}

/// The fastest instruction set, or the one that `GRIDSIGHT_ISA` names.
pub fn isa() -> Isa {
    let Ok(name) = std::env::var("GRIDSIGHT_ISA") else { return Isa::best() };
    Isa::available().find(|isa| isa.name() == name).expect("this machine has GRIDSIGHT_ISA")
}

pub fn engine(threads: usize) -> Engine {
    Engine::new().with_threads(threads).unwrap().with_isa(isa())
}

/// A radius as it appears in the names of jobs and rows.
pub fn label(radius: Option<u32>) -> String {
    radius.map_or("unlimited".into(), |radius| format!("R={radius}"))
}
