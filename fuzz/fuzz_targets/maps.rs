//! Feeds the map and point readers. An input's first byte picks the reader, and its second the options.

#![no_main]

use std::sync::LazyLock;

use gridsight::maps::{self, Import, PointKind};
use tempfile::TempDir;

const EXTENSIONS: [&str; 8] = ["txt", "csv", "npy", "png", "yaml", "tmx", "ldtk", "points"];
const KINDS: [PointKind; 3] = [PointKind::Observers, PointKind::Pairs, PointKind::Lights];

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("a.pgm"), "P2 3 1 255 0 205 254\n").unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [reader, options, bytes @ ..] = input else { return };
    let extension = EXTENSIONS[usize::from(*reader) % EXTENSIONS.len()];
    let kind = KINDS[usize::from(options >> 4) % KINDS.len()];
    let path = FOLDER.path().join("input").with_extension(extension);
    std::fs::write(&path, bytes).unwrap();

    let given = |bit: u8, value: &str| (options >> bit & 1 == 1).then(|| value.to_owned());
    let mut import = Import { walls: given(0, "1,5-9"), property: given(1, "solid"), ..Import::default() };
    if let Ok(Some(contents)) = maps::contents(&path).as_ref()
        && let Some(level) = contents.levels.last()
    {
        import.level = level.name.clone();
        import.layers.extend(level.layers.iter().filter(|layer| layer.holds_walls).map(|layer| layer.name.clone()));
        for layer in level.layers.iter().take(4) {
            _ = maps::read_map_points(&path, &import, layer.classes.first().unwrap_or(&layer.name), kind);
        }
    }
    match extension {
        "points" => _ = maps::read_points(&path, kind).map(|points| points.label(points.len().saturating_sub(1))),
        _ => _ = maps::load(&path, &import),
    }
});
