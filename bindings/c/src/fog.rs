//! Fog of war.

use gridsight::fog::{Fog, UnitId};

use crate::boundary::{given, output_bytes, put, put_handle, put_list};
use crate::engine::GsEngine;
use crate::grid::GsGrid;
use crate::status::{GsStatus, guard};
use crate::types::{GsObserver, GsPoint, GsRules, read_cell, read_rules};

/// What a team knows of a cell.
pub const GS_UNSEEN: u8 = 0;
pub const GS_REMEMBERED: u8 = 1;
pub const GS_VISIBLE: u8 = 2;

/// What each team sees and remembers, on a copy of a map. Changes show after gs_fog_update.
pub struct GsFog(Fog);

/// Where a team sees, or last saw, an enemy.
#[repr(C)]
pub struct GsSighting {
    pub unit: u64,
    pub at: GsPoint,
    pub team: u32,
    /// GS_VISIBLE, or GS_REMEMBERED for a ghost.
    pub visibility: u8,
}

/// Fog for up to 64 teams, numbered from 0.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_new(
    engine: Option<&GsEngine>,
    grid: Option<&GsGrid>,
    rules: Option<&GsRules>,
    teams: u32,
    out: *mut *mut GsFog,
) -> GsStatus {
    guard(|| {
        put_handle(out, || {
            let (engine, grid) = (&given(engine, "engine")?.0, given(grid, "grid")?.0.clone());
            Ok(GsFog(Fog::new(engine, grid, &read_rules(rules)?, teams as usize)?))
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_free(fog: Option<Box<GsFog>>) {
    drop(fog);
}

/// Adds a unit, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_add_unit(
    fog: Option<&mut GsFog>,
    team: u32,
    observer: Option<&GsObserver>,
    out: *mut u64,
) -> GsStatus {
    guard(|| put(out, || Ok(given(fog, "fog")?.0.add_unit(team as usize, given(observer, "observer")?.read()?)?.0)))
}

/// Replaces a unit's place, radius and cone.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_set_unit(fog: Option<&mut GsFog>, unit: u64, observer: Option<&GsObserver>) -> GsStatus {
    guard(|| Ok(given(fog, "fog")?.0.set_unit(UnitId(unit), given(observer, "observer")?.read()?)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_move_unit(fog: Option<&mut GsFog>, unit: u64, to: GsPoint) -> GsStatus {
    guard(|| Ok(given(fog, "fog")?.0.move_unit(UnitId(unit), to)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_remove_unit(fog: Option<&mut GsFog>, unit: u64) -> GsStatus {
    guard(|| Ok(given(fog, "fog")?.0.remove_unit(UnitId(unit)).map(drop)?))
}

/// Changes a cell, as when a door opens.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_set_cell(fog: Option<&mut GsFog>, at: GsPoint, cell: u8) -> GsStatus {
    guard(|| Ok(given(fog, "fog")?.0.set_cell(at, read_cell(cell)?)?))
}

/// Starts or ends an alliance, in which each team sees what the other's units see.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_set_allied(fog: Option<&mut GsFog>, a: u32, b: u32, allied: bool) -> GsStatus {
    guard(|| Ok(given(fog, "fog")?.0.set_allied(a as usize, b as usize, allied)?))
}

/// Applies the changes so far. The cost follows what changed, and never the map's area.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_update(engine: Option<&mut GsEngine>, fog: Option<&mut GsFog>) -> GsStatus {
    guard(|| {
        given(fog, "fog")?.0.update(&mut given(engine, "engine")?.0);
        Ok(())
    })
}

/// What a team knows of a cell. Cells off the map are unseen.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_visibility(fog: Option<&GsFog>, team: u32, at: GsPoint, out: *mut u8) -> GsStatus {
    guard(|| put(out, || Ok(given(fog, "fog")?.0.team(team as usize)?.visibility(at) as u8)))
}

/// Writes the same for all width * height cells.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_texture(fog: Option<&GsFog>, team: u32, out: *mut u8, capacity: usize) -> GsStatus {
    guard(|| {
        let fog = &given(fog, "fog")?.0;
        let area = fog.grid().width() * fog.grid().height();
        fog.team(team as usize)?.write_texture(output_bytes(out, capacity, area as u128)?);
        Ok(())
    })
}

/// Lists the cells that came into a team's view in the last update.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_revealed(
    fog: Option<&GsFog>,
    team: u32,
    out: *mut GsPoint,
    capacity: usize,
    count: *mut usize,
) -> GsStatus {
    guard(|| {
        let cells = given(fog, "fog")?.0.team(team as usize)?.revealed();
        put_list((out, capacity, count), cells.len(), cells.iter().map(|&at| at.into()))
    })
}

/// Lists the cells that went out of a team's view in the last update.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_hidden(
    fog: Option<&GsFog>,
    team: u32,
    out: *mut GsPoint,
    capacity: usize,
    count: *mut usize,
) -> GsStatus {
    guard(|| {
        let cells = given(fog, "fog")?.0.team(team as usize)?.hidden();
        put_list((out, capacity, count), cells.len(), cells.iter().map(|&at| at.into()))
    })
}

/// Lists the enemies that a team sees or remembers.
#[unsafe(no_mangle)]
pub extern "C" fn gs_fog_sightings(
    fog: Option<&GsFog>,
    team: u32,
    out: *mut GsSighting,
    capacity: usize,
    count: *mut usize,
) -> GsStatus {
    guard(|| {
        let all = given(fog, "fog")?.0.sightings(team as usize)?;
        let sightings = all.iter().map(|seen| GsSighting {
            unit: seen.unit.0,
            at: seen.at.into(),
            team: seen.team as u32,
            visibility: if seen.in_sight { GS_VISIBLE } else { GS_REMEMBERED },
        });
        put_list((out, capacity, count), all.len(), sightings)
    })
}
