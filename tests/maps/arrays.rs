//! CSV and NumPy maps, and the step from values to cells.

use crate::{assert_refused, assert_truncations_refused, load, rows};

fn npy(dtype: &str, fortran: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {fortran}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn csv_is_the_same_however_it_is_saved() {
    let saved =
        ["0,1\n2,3", "0,1,\n2,3", "sep=;\r\n0,0;1,0\r\n\r\n2;3", "# x\n0e0 1.0e+00\n2  3", "False\tTRUE\n\"2\"\t3"];
    for text in saved {
        assert_eq!(rows(load("a.csv", text, "")), ".# \"=", "{text:?}");
    }
}

#[test]
fn csv_faults_name_the_place() {
    assert_refused(load("a.csv", "0,1\n0", ""), "line 2: the row has 1 values, but the first has 2");
    assert_refused(load("a.csv", "0,1\n,1", ""), "line 2: column 1: \"\" is not a number");
    assert_refused(load("a.csv", "0,".repeat(32_769), ""), "1 to 32768");
}

#[test]
fn stray_values_are_listed() {
    let listed = "cell 1,0: the map has values that stand for no cell: -1, 100;";
    assert_refused(load("a.csv", "0,100\n-1,100", ""), listed);
    assert_refused(load("a.npy", npy("|i1", "False", "(2, 2)", &[0, 100, 255, 100]), ""), listed);
}

#[test]
fn lists_say_what_values_are() {
    for (options, expected) in [
        (r#""walls": "-1,50..""#, "#...##"),
        (r#""floors": "0-2""#, "#...##"),
        (r#""floors": "-3--1", "invert": true"#, "#....."),
        (r#""walls": "300", "bushes": "0.5", "windows": "..0""#, "==\"..#"),
        (r#""walls": "-1,0.5,50-300""#, "#.#.##"),
    ] {
        assert_eq!(rows(load("a.csv", "-1,0,0.5,2,50,300", options)), expected, "{options}");
    }
    assert_refused(load("a.csv", "0,2,9", r#""walls": "9", "floors": "0""#), "no cell: 2;");
    assert_refused(load("a.csv", "0", r#""walls": "9-5""#), "--walls: \"9-5\" is not a number or a range");
    assert_refused(load("a.csv", "0", r#""walls": "1-5", "floors": "5""#), "also given");
}

#[test]
fn every_dtype_and_byte_order_reads() {
    macro_rules! check {
        ($($code:literal $type:ty),+) => {$(
            let values = [0, 1, 2, 3].map(|value| value as $type);
            for (order, bytes) in [('<', values.map(<$type>::to_le_bytes)), ('>', values.map(<$type>::to_be_bytes))] {
                let file = npy(&format!("{order}{}", $code), "False", "(2, 2)", bytes.as_flattened());
                assert_eq!(rows(load("a.npy", file, "")), ".# \"=", "{order}{}", $code);
            }
        )+};
    }
    check!("u1" u8, "i1" i8, "u2" u16, "i2" i16, "u4" u32, "i4" i32, "u8" u64, "i8" i64, "f4" f32, "f8" f64);
    assert_eq!(rows(load("a", npy("|b1", "False", "(1, 3)", &[0, 1, 2]), "")), ".##");
    assert_eq!(rows(load("a", npy("<f4", "False", "(1, 1)", &0.1_f32.to_le_bytes()), r#""walls": "0.1""#)), "#");
}

#[test]
fn fortran_order_is_the_same_map() {
    let (width, height, code) = (75, 67, |x: usize, y: usize| ((x * x + 3 * y) % 7 % 4) as u8);
    let by_rows: Vec<_> = (0..width * height).map(|at| code(at % width, at / width)).collect();
    let by_columns: Vec<_> = (0..width * height).map(|at| code(at / height, at % height)).collect();
    let read = |fortran, data| rows(load("a.npy", npy("|u1", fortran, "(67, 75)", data), ""));
    assert_eq!(read("True", &by_columns), read("False", &by_rows));
}

#[test]
fn arrays_that_are_not_maps_are_refused() {
    let deep = "(".repeat(2000) + &")".repeat(2000);
    for (dtype, shape, cause) in [
        ("|O", "(1, 1)", "Python objects"),
        ("<c16", "(1, 1)", "dtype \"<c16\""),
        ("|u1", "(2, 2, 3)", "shape [2, 2, 3]"),
        ("|u1", "(4000000000, 4000000000)", "1 to 32768"),
        ("<f8", "(32768, 32768)", "cut short"),
        ("|u1", &deep, "limit of 8"),
    ] {
        assert_refused(load("a.npy", npy(dtype, "False", shape, &[0; 16]), ""), cause);
    }
    assert_refused(load("a.npy", b"\x93NUMPY\x02\x00\xff\xff\xff\xff", ""), "limit of 10000");
    assert_truncations_refused("a.npy", &npy("<u2", "False", "(1, 2)", &[0; 4]));
}
