//! Fields of view, line of sight and exposure.

use gridsight::{Error, Shot};
use gridsight_masks::Layout;

use crate::boundary::{given, input, output, output_bytes, put, put_all, put_list};
use crate::engine::GsEngine;
use crate::grid::GsGrid;
use crate::status::{GsStatus, Result, guard};
use crate::types::{self, GsObserver, GsPoint, GsRules, choice, read_rules};

/// A mask's window that covers the map.
pub const GS_WHOLE_MAP: i32 = -1;

/// A mask has a byte for each cell, 0 or 1; or else a bit, lowest first, with no gaps between rows.
pub const GS_MASK_BYTES: u32 = 0;
pub const GS_MASK_BITS: u32 = 1;

/// How a field of view is written, row by row.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GsMask {
    /// The radius of a square centred on the observer, or GS_WHOLE_MAP. Cells outside it are left out.
    pub window: i32,
    pub format: u32,
}

impl GsMask {
    fn read(self) -> Result<Layout> {
        Ok(Layout { window: types::radius(self.window)?, packed: choice(&[false, true], self.format, "mask format")? })
    }
}

/// The bytes that `count` masks take. Each starts on a whole byte.
#[unsafe(no_mangle)]
pub extern "C" fn gs_mask_size(grid: Option<&GsGrid>, mask: GsMask, count: usize, out: *mut usize) -> GsStatus {
    guard(|| {
        let bytes = mask.read()?.bytes(&given(grid, "grid")?.0).saturating_mul(count as u128);
        put(out, || Ok(isize::try_from(bytes).map_err(|_| Error::OutOfMemory { what: "the masks", bytes })? as usize))
    })
}

/// Writes what each observer sees, walls included, as one mask after another. Hundreds at once are much cheaper each.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fov(
    engine: Option<&mut GsEngine>,
    grid: Option<&GsGrid>,
    rules: Option<&GsRules>,
    observers: *const GsObserver,
    count: usize,
    mask: GsMask,
    out: *mut u8,
    capacity: usize,
) -> GsStatus {
    guard(|| {
        let (engine, grid, rules) = (&mut given(engine, "engine")?.0, &given(grid, "grid")?.0, read_rules(rules)?);
        let (observers, layout) = (input(observers, count, "observers")?, mask.read()?);
        let out = output_bytes(out, capacity, layout.bytes(grid).saturating_mul(count as u128))?;
        match observers {
            // One view needs no workers and allocates nothing.
            [only] => layout.write(grid, only.at.into(), &engine.fov(grid, &rules, only.read()?)?, out),
            many => layout.fill(engine, grid, &rules, &GsObserver::read_all(many)?, out)?,
        }
        Ok(())
    })
}

/// Writes all that any observer sees, as width * height bytes.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fov_union(
    engine: Option<&mut GsEngine>,
    grid: Option<&GsGrid>,
    rules: Option<&GsRules>,
    observers: *const GsObserver,
    count: usize,
    out: *mut u8,
    capacity: usize,
) -> GsStatus {
    guard(|| {
        let (engine, grid, rules) = (&mut given(engine, "engine")?.0, &given(grid, "grid")?.0, read_rules(rules)?);
        let out = output_bytes(out, capacity, (grid.width() * grid.height()) as u128)?;
        let observers = GsObserver::read_all(input(observers, count, "observers")?)?;
        engine.union(grid, &rules, &observers)?.unpack(grid.bounds(), out);
        Ok(())
    })
}

/// Whether an observer sees a cell. Cones and radii aside, it is the same both ways for any two cells.
#[unsafe(no_mangle)]
pub extern "C" fn gs_sees(
    grid: Option<&GsGrid>,
    rules: Option<&GsRules>,
    from: Option<&GsObserver>,
    to: GsPoint,
    out: *mut bool,
) -> GsStatus {
    guard(|| {
        let (grid, rules, from) = (&given(grid, "grid")?.0, read_rules(rules)?, given(from, "from")?.read()?);
        put(out, || Ok(gridsight::sees(grid, &rules, from, to)?))
    })
}

/// Lists the cells of a shot, both ends included. A blocked one ends short of `to`, and one out of reach is empty.
#[unsafe(no_mangle)]
pub extern "C" fn gs_shot(
    grid: Option<&GsGrid>,
    rules: Option<&GsRules>,
    from: Option<&GsObserver>,
    to: GsPoint,
    out: *mut GsPoint,
    capacity: usize,
    count: *mut usize,
) -> GsStatus {
    guard(|| {
        let (grid, rules, from) = (&given(grid, "grid")?.0, read_rules(rules)?, given(from, "from")?.read()?);
        let path = match gridsight::shot(grid, &rules, from, to)? {
            Shot::Clear(path) | Shot::Blocked { path, .. } => path,
            Shot::OutOfReach => Vec::new(),
        };
        put_list((out, capacity, count), path.len(), path.into_iter().map(GsPoint::from))
    })
}

/// Writes whether each observer sees each target: a row of `target_count` bytes for each observer.
#[unsafe(no_mangle)]
pub extern "C" fn gs_matrix(
    engine: Option<&mut GsEngine>,
    grid: Option<&GsGrid>,
    rules: Option<&GsRules>,
    observers: *const GsObserver,
    observer_count: usize,
    targets: *const GsPoint,
    target_count: usize,
    out: *mut u8,
    capacity: usize,
) -> GsStatus {
    guard(|| {
        let (engine, grid, rules) = (&mut given(engine, "engine")?.0, &given(grid, "grid")?.0, read_rules(rules)?);
        let out = output_bytes(out, capacity, observer_count as u128 * target_count as u128)?;
        let observers = GsObserver::read_all(input(observers, observer_count, "observers")?)?;
        let matrix = engine.matrix(grid, &rules, &observers, input(targets, target_count, "targets")?)?;
        out.chunks_mut(target_count.max(1)).enumerate().for_each(|(observer, row)| matrix.unpack_row(observer, row));
        Ok(())
    })
}

/// Writes width * height counts: for each standable cell, how many standable cells see it; 0 elsewhere.
#[unsafe(no_mangle)]
pub extern "C" fn gs_exposure(
    engine: Option<&mut GsEngine>,
    grid: Option<&GsGrid>,
    rules: Option<&GsRules>,
    radius: i32,
    out: *mut u32,
    capacity: usize,
) -> GsStatus {
    guard(|| {
        let (engine, grid, rules) = (&mut given(engine, "engine")?.0, &given(grid, "grid")?.0, read_rules(rules)?);
        let area = output(out, capacity, (grid.width() * grid.height()) as u128)?.len();
        put_all(out, capacity, area, engine.exposure(grid, &rules.with_radius(types::radius(radius)?))?.iter().copied())
    })
}
