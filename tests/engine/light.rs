//! Light against the formula, and the live map against a fresh one.

use gridsight::check::reference;
use gridsight::light::{self, Falloff, Light, LightMap, Lighting, MAX_LEVEL};
use gridsight::ndarray::Array3;
use gridsight::{Cell, Error, Grid, Kernel, Point};

use crate::scenes::{Dice, engines, for_seeds, single};

fn any_light(dice: &mut Dice, grid: &Grid) -> Light {
    let (colour, cone) = ([(); 3].map(|()| dice.below(200) as f32 / 100.0), dice.cone(360.0));
    Light::new(dice.point(grid), dice.radius().unwrap_or(5))
        .with_colour(colour)
        .with_cone((dice.below(4) == 0).then_some(cone))
}

fn any_lighting(dice: &mut Dice, grid: &Grid) -> Lighting {
    Lighting { rules: dice.round_rules(grid), falloff: dice.pick(&Falloff::ALL), ambient: [0.0, 0.25, 0.5] }
}

#[test]
fn light_follows_the_formula_and_is_the_same_in_any_order_on_any_engine() {
    let mut engines = engines(&[Kernel::Fan, Kernel::Scan, Kernel::Beams, Kernel::Lanes]);
    for_seeds(40, |dice| {
        let grid = dice.grid(70);
        let (lighting, bounds) = (any_lighting(dice, &grid), grid.bounds());
        let mut lights: Vec<Light> = (0..8).map(|_| any_light(dice, &grid)).collect();
        let mut exact =
            Array3::from_shape_fn((bounds.height, bounds.width, 3), |(_, _, c)| f64::from(lighting.ambient[c]));
        for light in &lights {
            let [row, column] = bounds.index(light.at).unwrap();
            let centre = |y: usize, x: usize| grid.tiling().centre(Point::new(x as i32, y as i32));
            for ((y, x), _) in reference::fov(&grid, &lighting.rules, *light).indexed_iter().filter(|cell| *cell.1) {
                let distance =
                    (centre(y, x)[0] - centre(row, column)[0]).hypot(centre(y, x)[1] - centre(row, column)[1]);
                let weight = (1.0 - distance / (f64::from(light.radius) + 1.0)).max(0.0).powi(lighting.falloff as i32);
                (0..3).for_each(|c| exact[[y, x, c]] += weight * f64::from(light.colour[c]));
            }
        }
        let levels = light::render(&mut single(), &grid, &lighting, &lights).unwrap();
        assert!(levels.iter().zip(&exact).all(|(&level, exact)| (f64::from(level) - exact).abs() < 0.001));
        for engine in &mut engines {
            lights.rotate_left(3);
            assert_eq!(light::render(engine, &grid, &lighting, &lights).unwrap(), levels);
        }
    });
}

#[test]
fn sums_never_wrap() {
    let (grid, lighting) = (Grid::new(3, 40).unwrap(), Lighting { falloff: Falloff::None, ..Lighting::default() });
    let (sun, mut engine) = (Light::new((1, 31), 2).with_colour([MAX_LEVEL, 1.0, 0.0]), gridsight::Engine::new());
    let mut live = LightMap::new(&engine, grid, &lighting).unwrap();
    let suns: Vec<_> = (0..100_000).map(|_| live.add(sun).unwrap()).collect();
    live.update(&mut engine);
    assert_eq!([live.level((1, 30)), live.level((1, 33))], [Ok([1e8, 1e5, 0.0]), Ok([1e8, 1e5, 0.0])]);
    suns[1..].iter().for_each(|&id| assert_eq!(live.remove(id), Ok(sun)));
    live.update(&mut engine);
    assert_eq!(live.level((1, 33)), Ok(sun.colour));
}

#[test]
fn any_sequence_of_changes_equals_a_fresh_build() {
    let mut engine = single();
    for_seeds(60, |dice| {
        let mut grid = dice.grid(50);
        let (lighting, mut lights) = (any_lighting(dice, &grid), Vec::new());
        let mut live = LightMap::new(&engine, grid.clone(), &lighting).unwrap();
        for step in 0..80 {
            let (light, which, cell) = (any_light(dice, &grid), dice.below(lights.len().max(1)), dice.pick(&Cell::ALL));
            match if step < 20 || lights.is_empty() { 0 } else { dice.below(7) } {
                0 => lights.push((live.add(light).unwrap(), light)),
                1 => assert_eq!(live.remove(lights[which].0), Ok(lights.swap_remove(which).1)),
                2 => live.set(lights[which].0, light).map(|()| lights[which].1 = light).unwrap(),
                3 => live.move_to(lights[which].0, light.at).map(|()| lights[which].1.at = light.at).unwrap(),
                _ => live.set_cell(light.at, cell).and(grid.set(light.at, cell)).map(drop).unwrap(),
            }
            if dice.below(2) == 0 {
                live.update(&mut engine);
                let all: Vec<Light> = lights.iter().map(|entry| entry.1).collect();
                assert!(live.to_array(&engine) == light::render(&mut engine, &grid, &lighting, &all), "step {step}");
                assert_eq!(live.update(&mut engine), 0);
            }
        }
    });
}

#[test]
fn a_door_redoes_only_the_lights_that_can_reach_it() {
    let (grid, mut engine) = (Grid::from_fn(40, 9, |at| Cell::from(at.x % 10 == 9)).unwrap(), single());
    let mut live = LightMap::new(&engine, grid, &Lighting::default()).unwrap();
    [4, 14, 24, 34].into_iter().for_each(|x| _ = live.add(Light::new((x, 4), 50)).unwrap());
    assert_eq!(live.update(&mut engine), 4);
    live.set_cell((19, 4), Cell::Floor).unwrap();
    assert_eq!(live.update(&mut engine), 2);
}

#[test]
fn a_wall_is_lit_only_on_the_side_that_the_light_reaches() {
    let (grid, mut engine) = (Grid::from_fn(5, 3, |at| Cell::from(at.x == 2)).unwrap(), single());
    let mut live = LightMap::new(&engine, grid, &Lighting::default()).unwrap();
    live.add(Light::new((0, 1), 3)).unwrap();
    live.update(&mut engine);
    let mut wall =
        |viewer| live.seen_by(&mut engine, viewer).unwrap().into_iter().find(|seen| seen.0 == Point::new(2, 1));
    assert_eq!([wall((1, 1)).unwrap().1, wall((4, 1)).unwrap().1], [[0.75; 3], [0.0; 3]]);
}

#[test]
fn bad_lights_are_refused_and_change_nothing() {
    let (mut engine, good) = (single(), Light::new((1, 1), 2));
    let mut live = LightMap::new(&engine, Grid::new(4, 4).unwrap(), &Lighting::default()).unwrap();
    let (gone, kept) = (live.add(good).unwrap(), live.add(good).unwrap());
    live.remove(gone).unwrap();
    live.update(&mut engine);
    for bad in [good.with_colour([1.0, -0.1, 1.0]), good.with_colour([f32::NAN; 3]), Light::new((4, 0), 2)] {
        assert!(live.add(bad).is_err() && live.set(kept, bad).is_err());
        assert!(light::render(&mut engine, live.grid(), &Lighting::default(), &[good, bad]).is_err());
    }
    assert!(live.set_cell((9, 9), Cell::Wall).is_err() && live.set_ambient([f32::INFINITY; 3]).is_err());
    assert_eq!(live.update(&mut engine), 0);
    live.add(good).unwrap();
    assert_eq!(live.move_to(gone, (0, 0)), Err(Error::NoSuch("light")), "a handle is never used again");
}
