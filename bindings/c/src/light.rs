//! Light maps.

use gridsight::light::{Colour, Falloff, Light, LightId, LightMap, Lighting};

use crate::boundary::{given, put, put_all, put_handle};
use crate::engine::GsEngine;
use crate::grid::GsGrid;
use crate::status::{Failure, GsStatus, Result, guard};
use crate::types::{GsObserver, GsPoint, GsRules, choice, read_cell, read_rules};

/// A light's weight at distance d: 1, or 1 - d / (radius + 1), or the square of that.
pub const GS_FALLOFF_NONE: u32 = 0;
pub const GS_FALLOFF_LINEAR: u32 = 1;
pub const GS_FALLOFF_QUADRATIC: u32 = 2;

/// Lights on a copy of a map. Changes show after gs_lights_update.
pub struct GsLights(LightMap);

/// Linear light, where 1 is full.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GsColour {
    pub r: f32,
    pub g: f32,
    pub b: f32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct GsLight {
    /// It lights what this observer sees. The radius must be limited.
    pub source: GsObserver,
    pub colour: GsColour,
}

impl GsColour {
    fn of([r, g, b]: Colour) -> Self {
        GsColour { r, g, b }
    }

    fn read(&self) -> Colour {
        [self.r, self.g, self.b]
    }
}

impl GsLight {
    fn read(&self) -> Result<Light> {
        let source = self.source.read()?;
        let radius = source.radius.ok_or_else(|| Failure::invalid("a light needs a limited radius"))?;
        Ok(Light::new(source.at, radius).with_cone(source.cone).with_colour(self.colour.read()))
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_lights_new(
    engine: Option<&GsEngine>,
    grid: Option<&GsGrid>,
    rules: Option<&GsRules>,
    falloff: u32,
    out: *mut *mut GsLights,
) -> GsStatus {
    guard(|| {
        put_handle(out, || {
            let (rules, falloff) = (read_rules(rules)?, choice(&Falloff::ALL, falloff, "falloff")?);
            let lighting = Lighting { rules, falloff, ..Lighting::default() };
            Ok(GsLights(LightMap::new(&given(engine, "engine")?.0, given(grid, "grid")?.0.clone(), &lighting)?))
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_lights_free(lights: Option<Box<GsLights>>) {
    drop(lights);
}

/// Adds a light, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn gs_lights_add(lights: Option<&mut GsLights>, light: Option<&GsLight>, out: *mut u64) -> GsStatus {
    guard(|| put(out, || Ok(given(lights, "lights")?.0.add(given(light, "light")?.read()?)?.0)))
}

/// Moves or changes a light.
#[unsafe(no_mangle)]
pub extern "C" fn gs_lights_set(lights: Option<&mut GsLights>, id: u64, light: Option<&GsLight>) -> GsStatus {
    guard(|| Ok(given(lights, "lights")?.0.set(LightId(id), given(light, "light")?.read()?)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_lights_remove(lights: Option<&mut GsLights>, id: u64) -> GsStatus {
    guard(|| Ok(given(lights, "lights")?.0.remove(LightId(id)).map(drop)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn gs_lights_set_cell(lights: Option<&mut GsLights>, at: GsPoint, cell: u8) -> GsStatus {
    guard(|| Ok(given(lights, "lights")?.0.set_cell(at, read_cell(cell)?)?))
}

/// Changes the light that is added to every cell, at once.
#[unsafe(no_mangle)]
pub extern "C" fn gs_lights_set_ambient(lights: Option<&mut GsLights>, ambient: Option<&GsColour>) -> GsStatus {
    guard(|| Ok(given(lights, "lights")?.0.set_ambient(given(ambient, "ambient")?.read())?))
}

/// Applies the changes so far, redoing only the lights that they affect.
#[unsafe(no_mangle)]
pub extern "C" fn gs_lights_update(engine: Option<&mut GsEngine>, lights: Option<&mut GsLights>) -> GsStatus {
    guard(|| {
        given(lights, "lights")?.0.update(&mut given(engine, "engine")?.0);
        Ok(())
    })
}

/// The light on one cell.
#[unsafe(no_mangle)]
pub extern "C" fn gs_lights_level(lights: Option<&GsLights>, at: GsPoint, out: *mut GsColour) -> GsStatus {
    guard(|| put(out, || Ok(GsColour::of(given(lights, "lights")?.0.level(at)?))))
}

/// Writes the light on all width * height cells.
#[unsafe(no_mangle)]
pub extern "C" fn gs_lights_levels(
    engine: Option<&GsEngine>,
    lights: Option<&GsLights>,
    out: *mut GsColour,
    capacity: usize,
) -> GsStatus {
    guard(|| {
        let levels = given(lights, "lights")?.0.to_array(&given(engine, "engine")?.0)?;
        let levels = levels.as_standard_layout();
        let colours = levels.as_slice().expect("the layout is standard").as_chunks().0;
        put_all(out, capacity, colours.len(), colours.iter().copied().map(GsColour::of))
    })
}
