//! A squad takes cover: each member goes to the nearest free cell that no guard sees and that has a shot at one.
//!
//! `cargo run --example squad`

use gridsight::maps::{self, Import};
use gridsight::render::{Marker, Picture};
use gridsight::table::Bake;
use gridsight::{Cone, Cover, Engine, Observer, Point, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grid = maps::load(concat!(env!("CARGO_MANIFEST_DIR"), "/datasets/keep.txt"), &Import::default())?.grid;
    let mut engine = Engine::new();
    // A game would bake this in its build, and `Table::open` it.
    let table = Bake::new(&grid, &Rules::within(24))?.to_table(&mut engine)?;

    let guards = [
        Observer::at((18, 9)).with_cone(Cone::new(0.0, 100.0)?),
        Observer::at((48, 9)).with_cone(Cone::new(180.0, 120.0)?),
    ];
    let targets = guards.map(|guard| guard.at);
    let cover = Cover { threats: &guards, targets: Some(&targets) };

    let mut taken: Vec<Point> = Vec::new();
    for member in [(24, 9), (26, 12), (40, 7)].map(Point::from) {
        let spot = table.cover_near(&mut engine, cover, member, 12)?.into_iter().find(|spot| !taken.contains(spot));
        let spot = spot.ok_or("there is no cover within reach")?;
        println!("{member} runs to {spot}");
        taken.push(spot);
    }
    print!(
        "{}",
        Picture::map(&grid).mark(targets, Marker::Threat).mark(taken, Marker::Observer).to_terminal(80, false)
    );
    Ok(())
}
