//! Fog against a model that works everything out afresh each turn.

use std::assert_matches;
use std::collections::{BTreeMap, BTreeSet};

use gridsight::check::reference;
use gridsight::fog::{Fog, Sighting, UnitId, Visibility};
use gridsight::{Cell, Engine, Error, Grid, Isa, Observer, Point, Rules};

use crate::scenes::{Dice, for_seeds, single};

const TEAMS: usize = 3;

#[derive(Default)]
struct Model {
    units: BTreeMap<UnitId, (usize, Observer)>,
    allied: [[bool; TEAMS]; TEAMS],
    visible: [BTreeSet<Point>; TEAMS],
    explored: [BTreeSet<Point>; TEAMS],
    last_seen: [BTreeMap<UnitId, (usize, Point)>; TEAMS],
}

impl Model {
    fn change(&mut self, dice: &mut Dice, fog: &mut Fog, grid: &mut Grid, rules: &Rules) {
        let (observer, [a, b]) = (dice.observers(grid, rules, 1)[0], [dice.below(TEAMS), dice.below(TEAMS)]);
        let id = self.units.keys().nth(dice.below(self.units.len().max(1))).copied();
        match (dice.below(10), id) {
            (0 | 1, _) | (_, None) => _ = self.units.insert(fog.add_unit(a, observer).unwrap(), (a, observer)),
            (2, Some(id)) => assert_eq!(fog.remove_unit(id).unwrap().team, self.units.remove(&id).unwrap().0),
            (3, Some(id)) => {
                fog.set_unit(id, observer).map(|()| self.units.get_mut(&id).unwrap().1 = observer).unwrap()
            }
            (4..=6, Some(id)) => {
                fog.move_unit(id, observer.at).map(|()| self.units.get_mut(&id).unwrap().1.at = observer.at).unwrap()
            }
            (7, _) => {
                let allied = dice.below(2) == 0;
                fog.set_allied(a, b, allied).unwrap();
                (self.allied[a][b], self.allied[b][a]) = (allied, allied);
            }
            _ => {
                let cell = dice.pick(&Cell::ALL);
                fog.set_cell(observer.at, cell).and(grid.set(observer.at, cell)).unwrap();
            }
        }
    }

    fn check_turn(&mut self, engine: &mut Engine, fog: &Fog, grid: &Grid, rules: &Rules) {
        for (number, team) in fog.teams().iter().enumerate() {
            let is_friend = |other: usize| other == number || self.allied[number][other];
            let eyes: Vec<Observer> = self.units.values().filter(|unit| is_friend(unit.0)).map(|unit| unit.1).collect();
            let now: BTreeSet<Point> = engine.union(grid, rules, &eyes).unwrap().iter().collect();
            let sorted = |cells: &[Point]| cells.iter().copied().collect::<BTreeSet<_>>();
            assert_eq!(
                (sorted(team.revealed()), sorted(team.hidden())),
                (&now - &self.visible[number], &self.visible[number] - &now)
            );
            self.explored[number].extend(&now);
            for (point, byte) in grid.bounds().points().zip(team.texture()) {
                let expected = u8::from(now.contains(&point)) + u8::from(self.explored[number].contains(&point));
                assert_eq!([byte, team.visibility(point) as u8], [expected; 2]);
            }

            let memory = &mut self.last_seen[number];
            memory.retain(|_, (_, at)| !now.contains(at));
            let in_sight = self.units.iter().filter(|(_, unit)| now.contains(&unit.1.at));
            memory.extend(in_sight.map(|(&id, unit)| (id, (unit.0, unit.1.at))));
            let sighting =
                |(&unit, &(team, at)): (_, &(usize, Point))| Sighting { unit, team, at, in_sight: now.contains(&at) };
            let mut sightings = fog.sightings(number).unwrap();
            sightings.sort();
            assert_eq!(sightings, memory.iter().map(sighting).filter(|seen| !is_friend(seen.team)).collect::<Vec<_>>());

            for (&id, (_, unit)) in self.units.iter().filter(|(_, unit)| unit.0 == number) {
                let watching = self
                    .units
                    .iter()
                    .filter(|(_, other)| !is_friend(other.0) && reference::sees(grid, rules, other.1, unit.at));
                let found: BTreeSet<UnitId> = fog.enemies_seeing(engine, id).unwrap().into_iter().collect();
                assert_eq!(found, watching.map(|(&id, _)| id).collect());
            }
            self.visible[number] = now;
        }
    }
}

#[test]
fn any_sequence_of_moves_doors_alliances_and_saves_equals_the_model() {
    for_seeds(60, |dice| {
        let mut engine = single().with_isa(dice.pick(&Isa::available().collect::<Vec<_>>()));
        let (mut grid, mut model) = (dice.grid(45), Model::default());
        let rules = dice.rules(&grid);
        let mut fog = Fog::new(&engine, grid.clone(), &rules, TEAMS).unwrap();
        for _ in 0..25 {
            (0..dice.below(6)).for_each(|_| model.change(dice, &mut fog, &mut grid, &rules));
            if dice.below(8) == 0 {
                fog = Fog::restore(&mut engine, grid.clone(), &rules, &fog.save()).unwrap();
                model.visible = Default::default();
            } else {
                fog.update(&mut engine);
            }
            model.check_turn(&mut engine, &fog, &grid, &rules);
        }
        assert_eq!(fog.update(&mut engine), 0);
    });
}

#[test]
fn only_the_units_affected_are_redone() {
    let mut engine = single();
    let mut fog = Fog::new(&engine, Grid::new(200, 9).unwrap(), &Rules::within(5), 1).unwrap();
    let units = [10, 60, 110].map(|x| fog.add_unit(0, (x, 4)).unwrap());
    assert_eq!(fog.update(&mut engine), 3);
    fog.move_unit(units[0], (10, 4)).unwrap();
    fog.move_unit(units[1], (61, 4)).unwrap();
    assert_eq!(fog.update(&mut engine), 1);
    fog.set_cell((112, 4), Cell::Wall).unwrap();
    assert_eq!(fog.update(&mut engine), 1);
    assert_eq!(fog.team(0).unwrap().visibility((114, 4)), Visibility::Remembered);
}

#[test]
fn bad_calls_are_refused_and_change_nothing() {
    let mut engine = single();
    let mut fog = Fog::new(&engine, Grid::new(9, 9).unwrap(), &Rules::within(2), 2).unwrap();
    let [gone, kept] = [0, 1].map(|team| fog.add_unit(team, (1, 1)).unwrap());
    fog.remove_unit(gone).unwrap();
    fog.update(&mut engine);
    let before = fog.save();
    assert_eq!(fog.move_unit(gone, (2, 2)), Err(Error::NoSuch("unit")));
    assert!(fog.remove_unit(gone).is_err() && fog.enemies_seeing(&mut engine, gone).is_err());
    assert!(
        fog.move_unit(kept, (9, 0)).is_err() && fog.add_unit(0, (0, -1)).is_err() && fog.add_unit(2, (0, 0)).is_err()
    );
    assert!(fog.set_allied(0, 2, true).is_err() && fog.set_cell((9, 9), Cell::Wall).is_err());
    assert_eq!((fog.update(&mut engine), fog.save()), (0, before));
    assert!(Fog::new(&engine, Grid::new(9, 9).unwrap(), &Rules::within(2), 65).is_err());
}

#[test]
#[cfg(feature = "serde")]
fn a_version_one_save_restores_and_others_are_refused() {
    let json = r#"{"version":1,"origin":{"x":0,"y":0},"size":[9,1],"tiling":0,"teams":[
        {"allies":[],"explored":[0,6,3],"sightings":[{"unit":33554433,"team":1,"at":{"x":5,"y":0},"in_sight":false}]},
        {"allies":[],"explored":[9],"sightings":[]}],
        "units":[{"id":16777216,"team":0,"at":{"x":0,"y":0},"radius":null,"cone":null},null],"next_serial":3}"#;
    let restore = |json: &str| {
        Fog::restore(&mut single(), Grid::new(9, 1).unwrap(), &Rules::within(1), &serde_json::from_str(json).unwrap())
    };
    let fog = restore(json).unwrap();
    assert_eq!(fog.team(0).unwrap().texture().as_slice(), Some(&[2, 2, 1, 1, 1, 1, 0, 0, 0][..]));
    assert_eq!(fog.sightings(0).unwrap()[0].at, Point::new(5, 0));
    assert_eq!(serde_json::to_value(fog.save()).unwrap(), json.parse::<serde_json::Value>().unwrap());
    for (good, bad) in
        [(r#""version":1"#, r#""version":2"#), ("[9,1]", "[1,9]"), ("[0,6,3]", "[0,6,4]"), ("16777216", "5")]
    {
        assert_matches!(restore(&json.replace(good, bad)), Err(Error::Saved(_)), "{bad}");
    }
}
