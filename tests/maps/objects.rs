//! Tiled's objects, as walls and as points.

use gridsight::Point;
use gridsight::maps::{self, PointKind, Points, Result};
use serde_json::json;

use crate::{Folder, assert_refused, load, load_json, options, rows};

/// A map of 4×3 cells, ten pixels square unless `attributes` say otherwise.
fn tmx(attributes: &str, objects: &str) -> String {
    let size = if attributes.contains("tilewidth") { "" } else { "tilewidth='10' tileheight='10'" };
    format!("<map width='4' height='3' {size} {attributes}><objectgroup name='o'>{objects}</objectgroup></map>")
}

fn points(file: &str, name: &str, kind: PointKind) -> Result<Points> {
    maps::read_map_points(Folder::new().add("a.tmx", file), &options(""), name, kind)
}

#[test]
fn a_cell_is_a_wall_if_its_centre_is_inside() {
    for (object, expected) in [
        ("<object x='5' y='6' width='20' height='10'/>", ".... ##.. ...."),
        ("<object x='-99' y='20' width='999' height='99'/>", ".... .... ####"),
        ("<object x='20' width='30' height='10' rotation='90'/>", ".#.. .#.. .#.."),
        ("<object width='40' height='30'><ellipse/></object>", ".##. #### .##."),
        ("<object y='4' width='40' height='22'><capsule/></object>", ".##. #### .##."),
        ("<object x='10'><polygon points='0,0 31,0 0,31'/></object>", ".### .##. .#.."),
        ("<object gid='1' x='10' y='20' width='20' height='10'/>", ".... .##. ...."),
        ("<object x='5' y='5'><point/></object><object><polyline points='0,0 40,0 0,30'/></object>", ".... .... ...."),
    ] {
        assert_eq!(rows(load("a.tmx", tmx("", object), r#""layers": ["o"]"#)), expected, "{object}");
    }
}

#[test]
fn offsets_add_up_and_a_property_filters() {
    let object = |x, on| json!({"x": x, "width": 10, "height": 10, "properties": [{"name": "solid", "value": on}]});
    let layer = json!({"type": "objectgroup", "offsetx": 4, "objects": [object(0, true), object(20, false)]});
    let group = json!({"type": "group", "offsetx": 4, "offsety": 10, "layers": [layer]});
    let file = json!({"width": 4, "height": 2, "tilewidth": 10, "tileheight": 10, "layers": [group]});
    assert_eq!(rows(load_json("a.tmj", &file, "")), ".... .#.#");
    assert_eq!(rows(load_json("a.tmj", &file, r#""property": "solid""#)), ".... .#..");
}

#[test]
fn a_template_lends_its_tile_size_and_properties() {
    let folder = Folder::new();
    let tile = "<tile id='1'><properties><property name='radius' value='7'/></properties></tile>";
    folder.add("set.tsx", format!("<tileset objectalignment='topleft'>{tile}</tileset>"));
    let object = "<object type='crate' gid='2' width='20' height='10'/>";
    folder.add("t/a.tx", format!("<template><tileset firstgid='1' source='../set.tsx'/>{object}</template>"));
    let file = tmx("", "<object template='t/a.tx'/><object template='t/a.tx' x='30' y='20' width='10'/>");
    let map =
        folder.add("a.tmx", file.replace("<objectgroup", "<tileset firstgid='50' source='set.tsx'/><objectgroup"));
    assert_eq!(rows(maps::load(&map, &options(r#""walls": "51""#))), "##.. .... ...#");
    let crates = maps::read_map_points(&map, &options(""), "crate", PointKind::Observers).unwrap();
    assert_eq!((crates.at()[1], crates.radius(1)), (Point::new(3, 2), Some(7)));
    assert_refused(load("a.tmx", tmx("", "<object id='4' template='gone.tx'/>"), ""), "object 4: template: ");
    assert_refused(load("a.tmx", tmx("", "<object template='.'/>"), ""), "not a regular file");
}

#[test]
fn points_are_chosen_by_layer_class_or_name() {
    let lamp = "<properties><property name='Radius' value='4'/><property name='color' value='#80ff0000'/></properties>";
    let guard = "<object id='3' name='Ana' class='guard' x='-1' y='19'/>";
    let file = tmx("", &format!("{guard}<object id='8' type='lamp' width='50' height='10'>{lamp}</object>"));
    let at = |name| points(&file, name, PointKind::Observers).unwrap().at().to_vec();
    assert_eq!(at("o"), [Point::new(-1, 1), Point::new(2, 0)]);
    assert_eq!([at("guard"), at("Ana")], [[Point::new(-1, 1)]; 2]);
    let lamps = points(&file, "lamp", PointKind::Lights).unwrap();
    assert_eq!((lamps.radius(0), lamps.colour(0)), (Some(4), Some([1.0, 0.0, 0.0])));
    assert!(lamps.label(0).ends_with("a.tmx: object 8"));
    assert_refused(points(&file, "o", PointKind::Lights), "object 3: radius is missing");
    assert_refused(points(&file, "spy", PointKind::Observers), "the choices are: o, guard, lamp");
    assert_refused(points(&tmx("", "<object x='NaN'/>"), "o", PointKind::Observers), "too far from the map");
}

#[test]
fn pixels_become_cells_in_every_orientation() {
    let hex = |axis| format!("orientation='hexagonal' tilewidth='16' tileheight='16' hexsidelength='8' {axis}");
    let isometric = || "orientation='isometric' tilewidth='20' tileheight='10'".to_owned();
    for (attributes, object, cell) in [
        (isometric(), "x='22' y='12' width='6' height='6'", (2, 1)),
        (isometric(), "x='30' y='20' width='20' height='40' gid='1'", (2, 1)),
        (hex("staggeraxis='y' staggerindex='odd'"), "x='30' y='18' width='3' height='3'", (1, 1)),
        (hex("staggeraxis='y' staggerindex='even'"), "x='14' y='6' width='3' height='3'", (0, 0)),
        (hex("staggeraxis='x' staggerindex='odd'"), "x='42' y='30' width='3' height='3'", (3, 1)),
    ] {
        let file = tmx(&attributes, &format!("<object {object}/>"));
        assert_eq!(points(&file, "o", PointKind::Observers).unwrap().at(), [cell.into()], "{file}");
        let grid = load("a.tmx", &file, "").unwrap().grid;
        assert_eq!((grid.get(cell), grid.standable().count()), (Some(gridsight::Cell::Wall), 11), "{file}");
    }
}

#[test]
fn endless_copying_is_refused() {
    let folder = Folder::new();
    folder.add("a.tx", format!("<template><object name='{}'/></template>", "a".repeat(1 << 20)));
    let map = folder.add("a.tmx", tmx("", &"<object template='a.tx'/>".repeat(10_000)));
    assert_refused(maps::load(map, &options("")), "limit of 64 MiB");
}

#[test]
fn endless_drawing_is_refused() {
    let objects = vec![json!({"width": 9000, "height": 9000}); 100];
    let layer = json!({"type": "objectgroup", "objects": objects});
    let file = json!({"width": 9000, "height": 9000, "tilewidth": 1, "tileheight": 1, "layers": [layer]});
    assert_refused(load_json("a.tmj", &file, ""), "limit of 2^30");
}
