//! Point files.

use gridsight::Point;
use gridsight::maps::{PointKind, Points, Result, read_points};

use crate::{Folder, assert_refused};

fn read(text: &str, kind: PointKind) -> Result<Points> {
    read_points(Folder::new().add("a.csv", text), kind)
}

#[test]
fn points_are_the_same_however_they_are_saved() {
    for text in [
        "1,2\n-9,4",
        "1 2\r-9  4\r",
        "\u{feff}X;Y\r\n1,0;2\r\n;\r\n-9;4\r\n",
        "name, y, x\n#1, 2, 1\n\"Bo, \"\"the\nbold\"\"\", 4.0, -9.0\n",
        "Guards at x and y\n\nx\ty\t\n1\t2\n# resting\n−9\t4\n",
        "# x y\n1.000000000000000000e+00 2e0\n-9 4",
        "sep=;\n\"x (cells)\";\"y (cells)\"\n\"1\";\"2\"\n-9;4",
    ] {
        let points = read(text, PointKind::Observers).unwrap();
        assert_eq!(points.at(), [Point::new(1, 2), Point::new(-9, 4)], "{text:?}");
        assert!(!points.has_overrides());
    }
}

#[test]
fn empty_fields_override_nothing() {
    let points = read("x;y;Arc;radius;facing\n1;2\n3;4;22,5;7;-90\n5;6;;0;\n", PointKind::Observers).unwrap();
    let rows = [0, 1, 2].map(|row| (points.radius(row), points.facing(row), points.arc(row)));
    assert_eq!(rows, [(None, None, None), (Some(7), Some(-90.0), Some(22.5)), (Some(0), None, None)]);
}

#[test]
fn pairs_and_lights_have_their_own_columns() {
    let pairs = read("1,2,3,4", PointKind::Pairs).unwrap();
    assert_eq!([pairs.at(), pairs.to()], [[Point::new(1, 2)], [Point::new(3, 4)]]);
    let lights = read("x,y,radius,Blue,Green,Red\n1,2,3,0,0.5,1\n1,2,3,,,", PointKind::Lights).unwrap();
    assert_eq!([lights.colour(0), lights.colour(1)], [Some([1.0, 0.5, 0.0]), None]);
    assert_refused(read("x,y,radius,r\n1,2,3,1", PointKind::Lights), "line 2: give all of r, g and b");
}

#[test]
fn lights_need_no_header_in_their_usual_order() {
    let lights = read("1,2,3,1,0.5,0", PointKind::Lights).unwrap();
    assert_eq!((lights.radius(0), lights.colour(0)), (Some(3), Some([1.0, 0.5, 0.0])));
}

#[test]
fn labels_count_the_lines_that_are_skipped() {
    for text in ["x,y\n1,2\n\n\n3,4\n5,6", "x,y,name\r\n1,2,\"a\r\nb\"\r\n\r\n3,4\r\n5,6"] {
        let points = read(text, PointKind::Observers).unwrap();
        for (row, line) in [2, 5, 6].into_iter().enumerate() {
            assert!(points.label(row).ends_with(&format!("a.csv: line {line}")), "{}", points.label(row));
        }
    }
}

#[test]
fn doubtful_files_are_refused() {
    for (text, cause) in [
        ("", "the file is empty"),
        ("1,2,3", "line 1: expected a header with the columns x,y"),
        ("x,y,X\n1,2,3", "more than one column called x"),
        ("x,y\n1,2\n1.5,2", "line 3: column x: \"1.5\" is not a whole number"),
        ("x,y\n1,2,5", "line 2: the row has 3 fields"),
        ("x,y\n1,", "line 2: y is missing"),
        ("x,y\n#REF!,2", "line 2: column x"),
        ("x;y\n1.000;2", "may be thousands"),
        ("x,y,radius\n1,2,-1", "column radius"),
        ("x,y,arc\n1,2,NaN", "column arc"),
        ("name,x,y\nAna,1,2\nTotal,1,2", "line 3: this looks like a row of totals"),
        ("x,y,name\n1,2,\"Ana\n3,4,Bo\n", "line 2: a quote is opened and never closed"),
    ] {
        assert_refused(read(text, PointKind::Observers), cause);
    }
}
