//! Images, and the ROS maps that are made of them.

use std::io::Write;

use gridsight::maps::{self, Map, Result};
use png::{BitDepth, ColorType};
use serde_json::json;

use crate::{Folder, assert_refused, assert_truncations_refused, load, options, rows};

/// A PNG of one row. A palette is black, transparent black and white.
fn png(width: u32, colour: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 0, 0, 0, 255, 255, 255]);
        encoder.set_trns(&[255, 0]);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    bytes
}

/// The start of a PNG that claims to be `side` pixels square.
fn boast(side: u32, colour: ColorType) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(colour);
    let mut pixels = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    pixels.write_all(&[0; 100]).unwrap();
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &pixels.finish().unwrap()).unwrap();
    bytes
}

fn ros(image: impl AsRef<[u8]>, lines: &str, fields: &str) -> Result<Map> {
    let folder = Folder::new();
    folder.add("maps/images/a.pgm", image);
    let yaml =
        "image: images/a.pgm\nresolution: 0.05\norigin: [-1, 2.5, 0]\noccupied_thresh: 0.6\nfree_thresh: 0.196\n";
    maps::load(folder.add("maps/a.yaml", format!("{yaml}{lines}")), &options(fields))
}

#[test]
fn dark_pixels_over_white_are_walls() {
    use {BitDepth::*, ColorType::*};
    for (colour, depth, row) in [
        (Grayscale, One, &[0b0110_0000][..]),
        (Grayscale, Eight, &[127, 128, 255]),
        (Grayscale, Sixteen, &[128, 127, 128, 128, 255, 255]),
        (Indexed, Two, &[0b0001_1000]),
        (GrayscaleAlpha, Eight, &[0, 128, 0, 127, 0, 0]),
        (Rgb, Eight, &[255, 0, 255, 0, 255, 0, 128, 128, 128]),
        (Rgba, Eight, &[255, 0, 0, 255, 0, 0, 0, 0, 255, 0, 0, 100]),
    ] {
        assert_eq!(rows(load("a.png", png(3, colour, depth, row), "")), "#..", "{colour:?} {depth:?}");
    }
}

#[test]
fn netpbm_is_scaled_by_its_largest_value() {
    for bytes in [&b"P1 2 1 1 0"[..], b"P2\n# note\n2 1\n15\n7 8\n", b"P5 2 1 1\n\0\x01", b"P5 2 1 1000\n\x01\0\x03\0"]
    {
        assert_eq!(rows(load("a.pgm", bytes, "")), "#.");
    }
}

#[test]
fn the_threshold_moves_and_inverts() {
    assert_eq!(rows(load("a", "P2 3 1 255 9 199 200", r#""threshold": 200"#)), "##.");
    assert_eq!(rows(load("a", "P2 3 1 255 9 199 200", r#""invert": true"#)), ".##");
}

#[test]
fn claims_of_size_are_checked_before_decoding() {
    assert_refused(load("a.png", boast(100_000, ColorType::Grayscale), ""), "1 to 32768");
    assert_refused(load("a.png", boast(32_768, ColorType::Rgba), ""), "limit of 1024 MiB");
    assert_refused(load("a.png", boast(32_768, ColorType::Grayscale), ""), "cannot hold 32768x32768 pixels");
    assert_refused(load("a.pgm", "P5 30000 30000 255\n", ""), "cannot hold");
    assert_truncations_refused("a.pgm", b"P5 2 2 255\nabcd");
}

#[test]
fn ros_follows_nav2() {
    // 102 is exactly the occupied threshold, and 205 is just above the free one.
    let greys = "P2 6 1 255 0 100 102 103 205 206";
    for (lines, walls_or_unknown, walls) in [
        ("", "#####.", "###..."),
        ("mode: scale\nnegate: false", "###...", "###..."),
        ("negate: 1", ".#####", "....##"),
        ("negate: true", ".#####", "....##"),
        ("mode: raw", ".#####", ".#...."),
    ] {
        assert_eq!(rows(ros(greys, lines, "")), walls_or_unknown, "{lines}");
        assert_eq!(rows(ros(greys, lines, r#""unknown": "floor""#)), walls, "{lines}");
    }
    let see_through = png(2, ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 254, 255, 255]);
    assert_eq!(rows(ros(see_through, "mode: scale", "")), "#.");
    assert_eq!(json!(ros(greys, "", "").unwrap().details), json!({"resolution": 0.05, "pose": [-1.0, 2.5, 0.0]}));
}

#[test]
fn a_pose_may_have_no_yaw() {
    let folder = Folder::new();
    folder.add("a.pgm", "P1 1 1 1");
    let yaml = "image: a.pgm\nresolution: 1\norigin: [1, 2, -nan]\noccupied_thresh: 0.6\nfree_thresh: 0.2";
    let map = maps::load(folder.add("a.yaml", yaml), &options("")).unwrap();
    assert_eq!(map.details["pose"], json!([1.0, 2.0, null]));
}

#[test]
fn ros_faults_name_the_file_at_fault() {
    assert_refused(ros("junk", "", ""), "a.pgm: this is not a PNG");
    assert_refused(ros("", "mode: binary", ""), "a.yaml: mode: \"binary\"");
    assert_refused(load("a.yaml", "image: a.pgm", ""), "resolution");
    assert_refused(ros("", &format!("deep: {}{}", "[".repeat(99), "]".repeat(99)), ""), "limit of 64");
}
