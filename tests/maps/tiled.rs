//! Tiled's tile layers.

use std::io::Read;

use base64::prelude::*;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use gridsight::maps::{self, Map, Result};
use gridsight::{Point, Tiling};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;

use crate::{Folder, assert_refused, assert_truncations_refused, load, load_json, options, rows};

/// Tile 2 with each of the four flags, and an empty cell with one.
const GIDS: [u32; 6] = [0, 1, 0xf000_0002, 300, 0x8000_0000, 2];

fn tmx(attributes: &str, inside: &str) -> String {
    format!(r#"<map width="3" height="2" tilewidth="8" tileheight="8" {attributes}>{inside}</map>"#)
}

fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{csv}</data></layer>"#)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => _ = ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap(),
        "gzip" => _ = GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap(),
        "zstd" => packed = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => packed = bytes.to_vec(),
    }
    BASE64_STANDARD.encode(packed)
}

fn packed_tmx(compression: &str, text: &str) -> String {
    tmx("", &format!("<layer><data encoding='base64' compression='{compression}'>\n  {text}\n</data></layer>"))
}

/// An infinite map with a wall in each chunk of one cell.
fn chunks(attributes: &str, places: &[(i64, i64)]) -> Result<Map> {
    let chunk = |(x, y): &(i64, i64)| format!("<chunk x='{x}' y='{y}' width='1' height='1'><tile gid='1'/></chunk>");
    let layer = format!("<layer><data>{}</data></layer>", places.iter().map(chunk).collect::<String>());
    load("a.tmx", tmx(&format!("infinite='1' {attributes}"), &layer), "")
}

#[test]
fn every_encoding_gives_the_same_map() {
    let tmj = |layer| json!({"width": 3, "height": 2, "layers": [layer]}).to_string().replace('/', "\\/");
    let elements = GIDS.map(|gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid='{gid}'/>\n") }).concat();
    let mut files = vec![
        tmx("", &layer("a", &GIDS.map(|gid| gid.to_string()).join(",\r\n"))),
        tmx("", &format!("<layer><data>{elements}</data></layer>")),
        tmj(json!({"type": "tilelayer", "data": GIDS})),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let text = packed(compression, GIDS.map(u32::to_le_bytes).as_flattened());
        files.push(packed_tmx(compression, &text));
        files.push(packed_tmx(compression, &format!("{}\n  {}", &text[..9], &text[9..])));
        files.push(tmj(json!({"type": "tilelayer", "encoding": "base64", "compression": compression, "data": text})));
    }
    for file in files {
        assert_eq!(rows(load("a", &file, "")), ".## #.#", "{file}");
        assert_eq!(rows(load("a.json", &file, r#""walls": "2", "bushes": "300""#)), "..# \".#", "{file}");
    }
}

#[test]
fn layers_are_chosen_by_name_and_stacked() {
    let inner = layer("b", "0,2,2,0,0,0") + &layer("c &amp; d", "0,0,3,3,0,0");
    let groups = format!("<group name='g'><group name='h'>{inner}</group></group><group name='i'>{inner}</group>");
    let file = tmx("", &(layer("a", "1,0,0,0,0,0") + &groups));
    for (fields, expected) in [
        (r#""layers": ["a", "g/h/b"]"#, "### ..."),
        (r#""layers": ["h/c & d"], "invert": true"#, "##. .##"),
        (r#""layers": ["g"], "bushes": "2", "windows": "3""#, ".\"# =.."),
    ] {
        assert_eq!(rows(load("a.tmx", &file, fields)), expected);
    }
    assert_refused(load("a.tmx", &file, ""), "choose with --layer: a, g/h/b, 'g/h/c & d', i/b");
    assert_refused(load("a.tmx", &file, r#""layers": ["b"]"#), "several layers are called \"b\": g/h/b, i/b");
    assert_refused(load("a.tmx", &file, r#""layers": ["z"]"#), "no layer \"z\"");
}

#[test]
fn an_infinite_map_spans_the_chunks_of_all_layers() {
    let chunk = |x, y, width, data: &[u8]| json!({"x": x, "y": y, "width": width, "height": 1, "data": data});
    let file = json!({"width": 99, "height": 99, "infinite": true, "layers": [
        {"type": "tilelayer", "name": "a", "chunks": [chunk(-2, -1, 2, &[0, 1]), chunk(1, 0, 1, &[1])]},
        {"type": "tilelayer", "name": "b", "chunks": [chunk(0, 1, 1, &[1])]},
        {"type": "tilelayer", "name": "empty", "chunks": []},
    ]});
    let map = load_json("a.tmj", &file, r#""layers": ["a", "empty"]"#).unwrap();
    assert_eq!(map.grid.bounds().origin, Point::new(-2, -1));
    assert_eq!(rows(Ok(map)), ".#.. ...# ....");
}

#[test]
fn an_odd_origin_flips_the_stagger() {
    for (axis, index, origin, tiling) in [
        ("y", "odd", (1, 0), Tiling::OddR),
        ("y", "odd", (0, -1), Tiling::EvenR),
        ("y", "even", (0, -2), Tiling::EvenR),
        ("x", "odd", (0, 1), Tiling::OddQ),
        ("x", "even", (-3, 0), Tiling::OddQ),
    ] {
        let attributes = format!("orientation='hexagonal' staggeraxis='{axis}' staggerindex='{index}'");
        assert_eq!(chunks(&attributes, &[origin]).unwrap().grid.tiling(), tiling);
    }
    assert_eq!(chunks("orientation='isometric'", &[(0, 0)]).unwrap().grid.tiling(), Tiling::Square);
    assert_refused(chunks("orientation='staggered'", &[(0, 0)]), "staggered isometric");
}

#[test]
fn a_property_is_found_in_tilesets_of_either_syntax_and_any_age() {
    let folder = Folder::new();
    let tile =
        |id, on| format!("<tile id='{id}'><properties><property name='solid' value='{on}'/></properties></tile>");
    let sets = format!(
        "<tileset firstgid='1'>{}</tileset><tileset firstgid='3' source='sets/new.tsj'/>\
         <tileset firstgid='5' source='old.json'/>",
        tile(0, true) + &tile(1, false) + &tile(2, true)
    );
    let map = folder.add("a.tmx", tmx("", &(sets + &layer("a", "1,2,3,4,5,6"))));
    let solid = || maps::load(&map, &options(r#""property": "solid""#));
    assert_eq!(rows(maps::load(&map, &options(""))), "### ###");
    assert_refused(solid(), "new.tsj");
    folder.add("sets/new.tsj", r#"{"tiles": [{"id": 1, "properties": [{"name": "solid", "value": true}]}]}"#);
    folder.add("old.json", r#"{"tiles": {"0": {}}, "tileproperties": {"0": {"solid": 0}, "1": {"solid": 1}}}"#);
    assert_eq!(rows(solid()), "#.. #.#");
    assert_refused(maps::load(&map, &options(r#""property": "sold""#)), "property \"sold\"; there are: solid");
}

#[test]
fn contents_suggest_flags_that_a_shell_accepts() {
    let folder = Folder::new();
    let guards = "<objectgroup name='Guards'><object type='archer'/></objectgroup><imagelayer name='Sky'/>";
    let file = tmx("", &(layer("Ground", "") + &layer("Bob's $walls", "") + guards));
    let contents = maps::contents(folder.add("a.tmx", file)).unwrap().unwrap();
    assert_eq!(shlex::split(contents.example.as_ref().unwrap()).unwrap(), ["--layer", "Bob's $walls"]);
    let listed = "layers:\n  Ground (tiles)\n  Bob's $walls (tiles)\n  Guards (objects: archer)\nfor example: --layer ";
    assert!(contents.to_string().starts_with(listed), "{contents}");
    let dashed = maps::contents(folder.add("b.tmx", tmx("", &layer("-1", "")))).unwrap().unwrap();
    assert_eq!(dashed.example.unwrap(), "--layer=-1");
    assert_eq!(maps::contents(folder.add("a", "..#")).unwrap(), None);
}

#[test]
fn faults_name_the_place() {
    for (file, cause) in [
        (tmx("", &layer("a", "1,2,3")), "layer \"a\": its size calls for 6 values, but it has 3"),
        (tmx("", &layer("a", "1,-2")), "value 2: \"-2\" is not a whole number"),
        (tmx("", &layer("a", "4294967296")), "value 1"),
        (tmx("", "\n\n<layer width='x'/>"), "line 3: <layer>: width=\"x\""),
        (tmx("", "\n<layer></group>"), "line 2: "),
        (packed_tmx("lzma", ""), "compression \"lzma\""),
        (packed_tmx("zlib", "AAAA"), "damaged"),
        (packed_tmx("", "!"), "base64"),
        ("<tileset/>".into(), "expected Tiled's <map>"),
        (r#"{"name": "a package"}"#.into(), "not a Tiled map"),
        ("{\n\"width\": -1}".into(), "line 2"),
    ] {
        assert_refused(load("a.tmx", file, ""), cause);
    }
    assert_truncations_refused("a.tmx", tmx("", &layer("a", "1,2,3,4,5,6")).as_bytes());
}

#[test]
fn limits_are_named() {
    for compression in ["zlib", "gzip", "zstd"] {
        let bomb = packed_tmx(compression, &packed(compression, &[0; 1 << 18]));
        assert_refused(load("a.tmx", bomb, ""), "more than the limit of 6 tiles");
    }
    assert_refused(chunks("", &[(-2_000_000_000, 0), (2_000_000_000, 0)]), "1 to 32768");
    assert_refused(chunks("", &[(0, 0), (30_000, 30_000)]), "limit of 1024 MiB");
    assert_refused(chunks("", &[(i32::MAX.into(), 0)]), "within 2^30");
    assert_refused(load("a.tmx", tmx("", &"<group>".repeat(100_000)), ""), "limit of 128");
    assert_refused(load("a.tmj", r#"{"layers":["#.repeat(100_000), ""), "limit of 128");
}
