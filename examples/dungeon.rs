//! A dungeon to walk through, with doors, torches, fog, and the ghosts of enemies last seen.
//!
//! `cargo run --example dungeon`, then type any number of w, a, s and d and press Enter. Walk into a door (+) to open
//! it. `E` is an enemy and `?` is where one was last seen. q quits.

use std::collections::HashMap;
use std::error::Error;

use gridsight::fog::{Fog, UnitId, Visibility};
use gridsight::light::{Colour, Light, LightId, LightMap, Lighting};
use gridsight::maps::{self, Import, PointKind};
use gridsight::{Cell, Engine, Observer, Point, Rules};

const HEROES: usize = 0;
const MONSTERS: usize = 1;
const DATASETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/datasets");

struct Game {
    engine: Engine,
    fog: Fog,
    lights: LightMap,
    hero: (UnitId, LightId),
    /// Each paces to and fro, this way next.
    monsters: Vec<(UnitId, i32)>,
    shut_doors: Vec<Point>,
}

impl Game {
    fn new() -> Result<Self, Box<dyn Error>> {
        let mut grid = maps::load(format!("{DATASETS}/keep.txt"), &Import::default())?.grid;
        let shut_doors = [(15, 5), (15, 15), (4, 10), (4, 20), (22, 18), (33, 23), (46, 21), (57, 15)].map(Point::from);
        shut_doors.iter().try_for_each(|&door| grid.set(door, Cell::Wall).map(drop))?;

        let (engine, rules, start) = (Engine::new(), Rules::within(20), (12, 5));
        let mut fog = Fog::new(&engine, grid.clone(), &rules, 2)?;
        let mut lights = LightMap::new(&engine, grid, &Lighting { rules, ambient: [0.03; 3], ..Lighting::default() })?;
        let torches = maps::read_points(format!("{DATASETS}/torches.csv"), PointKind::Lights)?;
        for (row, &at) in torches.at().iter().enumerate() {
            lights.add(
                Light::new(at, torches.radius(row).unwrap_or(8)).with_colour(torches.colour(row).unwrap_or([1.0; 3])),
            )?;
        }
        let hero = (fog.add_unit(HEROES, start)?, lights.add(Light::new(start, 4).with_colour([0.5; 3]))?);
        let monster = |at| Ok((fog.add_unit(MONSTERS, Observer::at(at).with_radius(9))?, 1));
        let monsters = [(24, 6), (35, 14), (20, 20), (55, 11), (3, 25)]
            .into_iter()
            .map(monster)
            .collect::<gridsight::Result<_>>()?;
        Ok(Game { engine, fog, lights, hero, monsters, shut_doors: shut_doors.into() })
    }

    fn turn(&mut self, (dx, dy): (i32, i32)) -> gridsight::Result<()> {
        let at = self.fog.unit(self.hero.0)?.observer.at;
        let to = Point::new(at.x + dx, at.y + dy);
        if self.shut_doors.contains(&to) {
            self.shut_doors.retain(|&door| door != to);
            self.fog.set_cell(to, Cell::Floor)?;
            self.lights.set_cell(to, Cell::Floor)?;
        } else if self.fog.grid().get(to).is_some_and(Cell::is_standable) {
            self.fog.move_unit(self.hero.0, to)?;
            self.lights.move_to(self.hero.1, to)?;
        }
        for (monster, heading) in &mut self.monsters {
            let at = self.fog.unit(*monster)?.observer.at;
            match self.fog.grid().get((at.x + *heading, at.y)) {
                Some(Cell::Floor) => self.fog.move_unit(*monster, (at.x + *heading, at.y))?,
                _ => *heading = -*heading,
            }
        }
        self.fog.update(&mut self.engine);
        self.lights.update(&mut self.engine);
        Ok(())
    }

    fn draw(&mut self) -> gridsight::Result<()> {
        let at = self.fog.unit(self.hero.0)?.observer.at;
        let lit: HashMap<Point, Colour> = self.lights.seen_by(&mut self.engine, at)?.into_iter().collect();
        let mut marks: HashMap<Point, char> = self.shut_doors.iter().map(|&door| (door, '+')).collect();
        marks
            .extend(self.fog.sightings(HEROES)?.iter().map(|enemy| (enemy.at, if enemy.in_sight { 'E' } else { '?' })));
        marks.insert(at, '@');

        let (grid, mut screen) = (self.fog.grid(), String::from("\x1b[2J\x1b[H"));
        for point in grid.bounds().points() {
            let letter = marks.get(&point).copied().or(grid.get(point).map(Cell::letter)).unwrap_or(' ');
            let [r, g, b] =
                lit.get(&point).map_or([70, 70, 90], |light| light.map(|level| (90.0 + 165.0 * level.sqrt()) as u8));
            match self.fog.team(HEROES)?.visibility(point) {
                Visibility::Unseen => screen.push(' '),
                _ => screen += &format!("\x1b[38;2;{r};{g};{b}m{letter}"),
            }
            screen.extend((point.x as usize == grid.width() - 1).then_some('\n'));
        }
        let watchers = self.fog.enemies_seeing(&mut self.engine, self.hero.0)?.len();
        println!("{screen}\x1b[0mEnemies that see you: {watchers}. Type w, a, s or d and press Enter; q quits.");
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new()?;
    game.turn((0, 0))?;
    game.draw()?;
    for line in std::io::stdin().lines() {
        for key in line?.to_lowercase().chars() {
            match key {
                'q' => return Ok(()),
                'w' => game.turn((0, -1))?,
                'a' => game.turn((-1, 0))?,
                's' => game.turn((0, 1))?,
                'd' => game.turn((1, 0))?,
                _ => game.turn((0, 0))?,
            }
        }
        game.draw()?;
    }
    Ok(())
}
