//! Old, damaged and mismatched table files.

use std::assert_matches;
use std::io::{self, Write};

use gridsight::table::{Bake, Error, Shard, Table, merge};
use gridsight::{Cell, Diagonals, Grid, Point, Rules, sees};

use crate::scenes::{for_seeds, single};
use crate::tables::{baked, bytes_of};

/// What `samples/version1.gsv` was baked from.
fn sample() -> (Grid, Rules) {
    let cell = |at: Point| {
        Cell::ALL[[1, 1, 2, 3].get(((at.x * 7 + at.y * 11 + at.x * at.y) % 29) as usize).copied().unwrap_or(0)]
    };
    let grid = Grid::from_fn(27, 13, cell).unwrap().with_origin((-5, 2)).unwrap();
    (grid, Rules::within(14).with_diagonals(Diagonals::Sealed))
}

const FROZEN: &[u8] = include_bytes!("../samples/version1.gsv");

fn all_pairs(grid: &Grid) -> Vec<(Point, Point)> {
    grid.bounds().points().flat_map(|from| grid.bounds().points().map(move |to| (from, to))).collect()
}

#[test]
fn the_frozen_sample_opens_and_is_what_a_bake_gives() {
    let ((grid, rules), table) = (sample(), Table::from_bytes(FROZEN).unwrap());
    assert!(table.matches(&grid));
    assert!(all_pairs(&grid).into_iter().all(|(a, b)| table.sees(a, b).unwrap() == sees(&grid, &rules, a, b).unwrap()));
    assert!(baked(&grid, &rules) == FROZEN, "a change to the bytes needs a new format version");
}

#[test]
fn every_truncation_and_extension_is_refused() {
    assert!((0..FROZEN.len()).all(|len| Table::from_bytes(&FROZEN[..len]).is_err()));
    assert!(Table::from_bytes([FROZEN, &[0]].concat()).is_err());
    assert!(Table::from_bytes([FROZEN, FROZEN].concat()).is_err());
}

#[test]
fn a_flipped_bit_anywhere_fails_verification_and_gives_no_wrong_answer() {
    let ((grid, rules), mut engine) = (sample(), single());
    let pairs: Vec<_> = all_pairs(&grid).into_iter().step_by(61).collect();
    let right = engine.sees_pairs(&grid, &rules, &pairs).unwrap();
    for at in 0..FROZEN.len() {
        let mut bytes = FROZEN.to_vec();
        bytes[at] ^= 1 << (at % 8);
        let Ok(table) = Table::from_bytes(bytes) else { continue };
        assert!(table.sees_pairs(&mut engine, &pairs).map_or(true, |answers| answers == right), "byte {at}");
        assert_matches!(table.verify(&mut engine), Err(Error::Damaged(_)), "byte {at}");
    }
}

#[test]
fn wrong_records_with_right_checksums_never_panic_and_fail_verification() {
    let (mut engine, pairs) = (single(), all_pairs(&sample().0).into_iter().step_by(61).collect::<Vec<_>>());
    let index = FROZEN.len() - 12 - 8 * 9;
    let [start, end] = [index, index + 8].map(|at| u64::from_le_bytes(FROZEN[at..at + 8].try_into().unwrap()) as usize);
    for_seeds(300, |dice| {
        let mut bytes = FROZEN.to_vec();
        let span = dice.pick(&[60, end - start - 4]);
        bytes[start + 4 + dice.below(span)] ^= 1 + dice.below(255) as u8;
        let sum = crc32fast::hash(&bytes[start + 4..end]);
        bytes[start..start + 4].copy_from_slice(&sum.to_le_bytes());
        let table = Table::from_bytes(bytes).unwrap();
        assert_matches!(table.sees_pairs(&mut engine, &pairs), Ok(_) | Err(Error::Damaged(_)));
        assert!(table.verify(&mut engine).unwrap_err().to_string().contains("holds wrong answers"));
    });
}

#[test]
fn a_newer_version_and_another_kind_of_file_are_named() {
    let mut bytes = FROZEN.to_vec();
    bytes[8] = 2;
    assert_matches!(Table::from_bytes(bytes), Err(Error::Newer(2)));
    assert_matches!(Table::from_bytes(b"....\n..#.\n"), Err(Error::NotATable));
}

#[test]
fn missing_repeated_and_foreign_shards_are_refused() {
    let (grid, rules) = sample();
    let shard = |grid: &Grid, rules: &Rules, number, count| {
        Shard::from_bytes(bytes_of(&Bake::new(grid, rules).unwrap().with_shard(number, count).unwrap(), &mut single()))
            .unwrap()
    };
    let (own, other) = (|number| shard(&grid, &rules, number, 3), Grid::new(27, 13).unwrap());
    for (shards, cause) in [
        (vec![own(3), own(1)], "missing: 2"),
        (vec![own(1), own(2), own(2), own(3)], "2/3 is given twice"),
        (vec![own(1), own(2), shard(&other, &rules, 3, 3)], "differ in their map"),
        (vec![own(1), own(2), shard(&grid, &Rules::within(3), 3, 3)], "differ in their rules"),
        (vec![own(1), own(2), shard(&grid, &rules, 3, 4)], "number of shards"),
    ] {
        let message = merge(&shards, io::sink()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(Table::try_from(own(1)).unwrap_err().to_string().contains("merge"));
    assert!(Bake::new(&grid, &rules).unwrap().with_shard(0, 3).is_err());
}

/// A disk with room for this many bytes.
struct Full<W>(W, usize);

impl<W: Write> Write for Full<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1 = self.1.checked_sub(bytes.len()).ok_or(io::ErrorKind::StorageFull)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[test]
fn a_full_disk_fails_the_bake() {
    let (grid, rules) = sample();
    let failure = Bake::new(&grid, &rules).unwrap().write(&mut single(), Full(io::sink(), FROZEN.len() / 2));
    assert_matches!(failure, Err(Error::Io(cause)) if cause.kind() == io::ErrorKind::StorageFull);
}

#[test]
#[cfg(feature = "files")]
fn a_failed_save_keeps_the_old_file_and_an_open_table_survives_a_new_one() {
    let (folder, (mut grid, _)) = (tempfile::tempdir().unwrap(), sample());
    let path = folder.path().join("map.gsv");
    std::fs::write(&path, FROZEN).unwrap();
    let (old, mut new) = (Table::open(&path).unwrap(), Table::open(&path).unwrap());
    grid.set((3, 7), Cell::Wall).unwrap();
    new.update(&mut single(), &grid).unwrap();

    assert!(gridsight::table::save(&path, |out| new.write(Full(out, 2000))).is_err());
    assert!(std::fs::read(&path).unwrap() == FROZEN);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    new.save(&path).unwrap();
    assert!(Table::open(&path).unwrap().matches(&grid));
    old.verify(&mut single()).unwrap();
}
