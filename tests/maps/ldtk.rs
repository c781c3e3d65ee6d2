//! LDtk projects.

use gridsight::Point;
use gridsight::maps::{self, PointKind};
use serde_json::{Value, json};

use crate::{Folder, assert_refused, load, load_json, options, rows};

fn int_grid(name: &str, values: &[u32]) -> Value {
    json!({"__identifier": name, "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 16, "intGridCsv": values})
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "layerInstances": layers, "externalRelPath": null})
}

/// A layer on a finer grid than the walls.
fn entities() -> Value {
    let field = |name, value| json!({"__identifier": name, "__value": value});
    let fields = [field("radius", json!(5)), field("Color", json!("#00FF00")), field("arc", Value::Null)];
    json!({"__identifier": "Things", "__type": "Entities", "__cWid": 4, "__cHei": 4, "__gridSize": 8, "entityInstances": [
        {"__identifier": "Guard", "px": [24, 16], "__pivot": [0.5, 1]},
        {"__identifier": "Lamp", "px": [8, 16], "__pivot": [0, 0], "fieldInstances": fields},
    ]})
}

#[test]
fn the_only_level_and_grid_need_no_names() {
    let project = json!({"levels": [level("A", &[entities(), int_grid("Walls", &[0, 1, 2, 0])])], "worlds": []});
    assert_eq!(rows(load_json("a.ldtk", &project, "")), ".# #.");
    assert_eq!(rows(load_json("a.ldtk", &project, r#""walls": "2""#)), ".. #.");
    assert_eq!(rows(load_json("a.ldtk", &project, r#""floors": "2""#)), ".# ..");
}

#[test]
fn levels_are_found_in_worlds_and_in_their_own_files() {
    let folder = Folder::new();
    let apart = |name, file| json!({"identifier": name, "layerInstances": null, "externalRelPath": file});
    let own_file = folder.add("a/B.ldtkl", level("B", &[int_grid("Walls", &[0, 0, 0, 1])]).to_string());
    let two_grids = level("A", &[int_grid("Water", &[0, 1, 0, 0]), int_grid("Walls", &[1, 0, 0, 0])]);
    let project = json!({"levels": [], "worlds": [
        {"identifier": "Up", "levels": [two_grids, apart("B", "a/B.ldtkl")]},
        {"identifier": "Down", "levels": [apart("A", "a/gone.ldtkl")]},
    ]});
    let project = folder.add("a.ldtk", project.to_string());
    let read = |fields| maps::load(&project, &options(fields));
    assert_eq!(rows(read(r#""level": "Up/A", "layers": ["Walls", "Water"]"#)), "## ..");
    assert_eq!(rows(read(r#""level": "B""#)), ".. .#");
    assert_eq!(rows(maps::load(own_file, &options(""))), ".. .#");
    assert_refused(read(""), "choose with --level: Up/A, Up/B, Down/A");
    assert_refused(read(r#""level": "A""#), "several levels are called \"A\"");
    assert_refused(read(r#""level": "Up/A""#), "choose with --layer: Water, Walls");
    assert_refused(read(r#""level": "Down/A""#), "gone.ldtkl");

    folder.add("a/gone.ldtkl", level("A", &[entities()]).to_string());
    let contents = maps::contents(&project).unwrap().unwrap();
    assert_eq!(contents.example.unwrap(), "--level Up/A --layer Walls");
    assert_eq!(contents.levels[2].layers[0].classes, ["Guard", "Lamp"]);
}

#[test]
fn entities_stand_on_the_grid_of_the_walls() {
    let folder = Folder::new();
    let file = folder.add("a.ldtkl", level("A", &[entities(), int_grid("Walls", &[0; 4])]).to_string());
    let read = |name, kind| maps::read_map_points(&file, &options(""), name, kind);
    assert_eq!(read("Things", PointKind::Observers).unwrap().at(), [Point::new(1, 0), Point::new(0, 1)]);
    let lamps = read("Lamp", PointKind::Lights).unwrap();
    assert_eq!((lamps.len(), lamps.radius(0), lamps.colour(0)), (1, Some(5), Some([0.0, 1.0, 0.0])));
    assert_refused(read("Spy", PointKind::Observers), "the choices are: Things, Guard, Lamp");
    assert_refused(read("Guard", PointKind::Pairs), "pairs cannot come from a map");
}

#[test]
fn faults_name_the_level_and_layer() {
    let short = level("A", &[int_grid("Walls", &[0; 3])]);
    assert_refused(load_json("a.ldtk", &short, ""), "level \"A\": layer \"Walls\": its size calls for 4 values");
    assert_refused(load("a.ldtk", short.to_string().replace(":2", ":99999"), ""), "1 to 32768");
    assert_refused(load_json("a.ldtk", &level("A", &[entities()]), ""), "no layer that can hold walls");
    assert_refused(load("a.ldtk", "{}", ""), "not an LDtk project");
    assert_refused(load("a.ldtk", r#"{"worlds":["#.repeat(100_000), ""), "limit of 128");
}
