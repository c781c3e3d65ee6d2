//! Reading, writing and generating maps and points.

mod arrays;
mod generate;
mod ldtk;
mod objects;
mod pictures;
mod points;
mod text;
mod tiled;

use std::fmt::Debug;
use std::fs;
use std::path::PathBuf;

use gridsight::maps::{self, Import, Map, Result};
use serde_json::Value;
use tempfile::TempDir;

/// Files that refer to each other.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Folder(TempDir::new().unwrap())
    }

    fn add(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }
}

/// Import options from JSON without its braces.
fn options(fields: &str) -> Import {
    serde_json::from_str(&format!("{{{fields}}}")).unwrap()
}

fn load(name: &str, bytes: impl AsRef<[u8]>, fields: &str) -> Result<Map> {
    maps::load(Folder::new().add(name, bytes), &options(fields))
}

fn load_json(name: &str, json: &Value, fields: &str) -> Result<Map> {
    load(name, json.to_string(), fields)
}

/// The map's rows, with spaces between them.
#[track_caller]
fn rows(map: Result<Map>) -> String {
    map.unwrap().grid.to_string().trim_end().replace('\n', " ")
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "expected {cause:?} in {message:?}");
}

/// A file that is cut short anywhere before its last byte is refused by name.
#[track_caller]
fn assert_truncations_refused(name: &str, bytes: &[u8]) {
    load(name, bytes, "").unwrap();
    (0..bytes.len()).for_each(|len| assert_refused(load(name, &bytes[..len], ""), name));
}
