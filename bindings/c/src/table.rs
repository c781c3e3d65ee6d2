//! Visibility tables.

use std::ffi::c_char;
use std::io::{self, Write};
use std::path::Path;

use gridsight::table::{self, Bake, Table};

use crate::boundary::{self, given, input, output_bytes, put, put_all, put_handle};
use crate::engine::GsEngine;
use crate::grid::GsGrid;
use crate::status::{Failure, GsStatus, guard};
use crate::types::{self, GsObserver, GsPoint, GsRules, read_rules};

/// Who sees whom on a whole map, baked once and then looked up. It has its own copy of the map.
pub struct GsTable(Table<'static>);

/// Bakes a table in memory. `radius` may be GS_UNLIMITED.
#[unsafe(no_mangle)]
pub extern "C" fn gs_table_bake(
    engine: Option<&mut GsEngine>,
    grid: Option<&GsGrid>,
    rules: Option<&GsRules>,
    radius: i32,
    out: *mut *mut GsTable,
) -> GsStatus {
    guard(|| {
        put_handle(out, || {
            let rules = read_rules(rules)?.with_radius(types::radius(radius)?);
            Ok(GsTable(Bake::new(&given(grid, "grid")?.0, &rules)?.to_table(&mut given(engine, "engine")?.0)?))
        })
    })
}

/// Maps a file into memory. While it is open, replace the file only by renaming another over it, as saving does.
#[unsafe(no_mangle)]
pub extern "C" fn gs_table_open(path: *const c_char, out: *mut *mut GsTable) -> GsStatus {
    guard(|| {
        put_handle(out, || boundary::path(path).and_then(|path| Table::open(path).map(GsTable).map_err(in_file(path))))
    })
}

/// Reads a table from a copy of its file's contents.
#[unsafe(no_mangle)]
pub extern "C" fn gs_table_from_bytes(bytes: *const u8, size: usize, out: *mut *mut GsTable) -> GsStatus {
    guard(|| put_handle(out, || Ok(GsTable(Table::from_bytes(input(bytes, size, "bytes")?.to_vec())?))))
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_table_free(table: Option<Box<GsTable>>) {
    drop(table);
}

/// Writes a file, which is replaced only once all is on disk.
#[unsafe(no_mangle)]
pub extern "C" fn gs_table_save(table: Option<&GsTable>, path: *const c_char) -> GsStatus {
    guard(|| {
        let path = boundary::path(path)?;
        given(table, "table")?.0.save(path).map_err(in_file(path))
    })
}

/// Lists the bytes of its file.
#[unsafe(no_mangle)]
pub extern "C" fn gs_table_to_bytes(
    table: Option<&GsTable>,
    out: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> GsStatus {
    guard(|| {
        let (table, mut size) = (&given(table, "table")?.0, Counter(0));
        table.write(&mut size)?;
        put(count, || Ok(size.0))?;
        if !out.is_null() {
            table.write(output_bytes(out, capacity, size.0 as u128)?)?;
        }
        Ok(())
    })
}

/// Makes a copy of its map.
#[unsafe(no_mangle)]
pub extern "C" fn gs_table_grid(table: Option<&GsTable>, out: *mut *mut GsGrid) -> GsStatus {
    guard(|| put_handle(out, || Ok(GsGrid(given(table, "table")?.0.grid().clone()))))
}

/// As gs_sees, under the baked rules. Here an observer whose radius is GS_UNLIMITED has the baked one.
#[unsafe(no_mangle)]
pub extern "C" fn gs_table_sees(
    table: Option<&GsTable>,
    from: Option<&GsObserver>,
    to: GsPoint,
    out: *mut bool,
) -> GsStatus {
    guard(|| put(out, || Ok(given(table, "table")?.0.sees(given(from, "from")?.read()?, to)?)))
}

/// The same for each observer and the target with its index: `count` bytes, 0 or 1.
#[unsafe(no_mangle)]
pub extern "C" fn gs_table_sees_pairs(
    engine: Option<&mut GsEngine>,
    table: Option<&GsTable>,
    observers: *const GsObserver,
    targets: *const GsPoint,
    count: usize,
    out: *mut u8,
    capacity: usize,
) -> GsStatus {
    guard(|| {
        let (engine, table) = (&mut given(engine, "engine")?.0, &given(table, "table")?.0);
        let observers = GsObserver::read_all(input(observers, count, "observers")?)?;
        let pairs: Vec<_> = observers.into_iter().zip(input(targets, count, "targets")?.iter().copied()).collect();
        put_all(out, capacity, count, table.sees_pairs(engine, &pairs)?.into_iter().map(u8::from))
    })
}

/// Makes it the table of a changed map, redoing only what the changes affect.
#[unsafe(no_mangle)]
pub extern "C" fn gs_table_update(
    engine: Option<&mut GsEngine>,
    table: Option<&mut GsTable>,
    grid: Option<&GsGrid>,
) -> GsStatus {
    guard(|| Ok(given(table, "table")?.0.update(&mut given(engine, "engine")?.0, &given(grid, "grid")?.0).map(drop)?))
}

fn in_file(path: &Path) -> impl Fn(table::Error) -> Failure {
    move |error| {
        let Failure(status, message) = error.into();
        Failure(status, format!("{}: {message}", path.display()))
    }
}

/// Counts bytes and keeps none.
struct Counter(usize);

impl Write for Counter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
