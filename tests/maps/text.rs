//! Text and Moving AI maps, and the writer.

use gridsight::maps::{self, Format, Import};

use crate::{assert_refused, load, rows};

const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GSW\n@OT.\n";

#[test]
fn text_is_the_same_however_it_is_saved() {
    let utf16: Vec<u8> = "\u{feff}.#\r\n\"=\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&b".#\n\"=\n"[..], b".#\r\"=", b"\xef\xbb\xbf\n.# \r\n\"=\r\n\r\n", &utf16] {
        assert_eq!(rows(load("a.txt", bytes, "")), ".# \"=");
    }
}

#[test]
fn options_add_letters() {
    assert_eq!(rows(load("a.txt", "X█~\n#.=", r#""walls": "X█", "bushes": "~""#)), "##\" #.=");
    assert_eq!(rows(load("a.txt", "#\n# #", r#""floors": " ""#)), "#.. #.#");
    assert_refused(load("a.txt", "X", r#""walls": "X", "floors": "X""#), "in both --walls and --floors");
}

#[test]
fn faults_name_the_file_and_the_place() {
    assert_refused(load("a.txt", "..\n.x", ""), "a.txt: line 2, column 2: unknown letter 'x'");
    assert_refused(load("a.txt", "..\n.", ""), "line 2: the row is 1 cells wide, but the map is 2");
    assert_refused(load("a.txt", "\n", ""), "empty");
    assert_refused(load("a.txt", ".\n".repeat(32_769), ""), "limit of 32768");
    assert_refused(load("a.txt", ".", r#""threshold": 9"#), "--threshold does not apply to text maps");
    assert_refused(maps::load("no/such/map.txt", &Import::default()), "no/such/map.txt: ");
}

#[test]
fn moving_ai_is_known_by_its_header() {
    for name in ["a.map", "a.txt", "a"] {
        assert_eq!(rows(load(name, MOVING_AI, "")), ".... ###.");
    }
    assert_eq!(rows(load("a.map", MOVING_AI, r#""windows": "W", "bushes": "T""#)), "...= ##\".");
    assert_refused(load("a.map", MOVING_AI.replace('2', "3"), ""), "a height of 3");
    assert_refused(load("a.map", MOVING_AI.replace('2', "2000000000"), ""), "1 to 32768");
}

#[test]
fn what_is_written_reads_back() {
    let cases = [("a.txt", ".#\"\n=.."), ("a.csv", ".#\"\n=.."), ("a.csv", "#\n."), ("a.map", ".##\n#..")];
    for (name, text) in cases {
        let (grid, mut bytes) = (maps::parse(text).unwrap(), Vec::new());
        maps::write(&grid, Format::from_path(name).unwrap(), &mut bytes).unwrap();
        assert_eq!(load(name, bytes, "").unwrap().grid, grid);
    }
}

#[test]
fn the_writer_refuses_to_lose_cells() {
    let error = maps::write(&maps::parse("=").unwrap(), Format::MovingAi, Vec::new()).unwrap_err();
    assert!(error.to_string().contains("cannot hold bushes or windows"));
}
