//! Tiled maps, in XML and JSON.

mod assets;
mod element;
mod lattice;
mod model;
mod shape;
mod syntax;
mod tiles;

use std::mem::take;

use crate::maps::error::{Parsed, bail, quoted};
use crate::maps::layers::choose::{choose, find, list, prefix};
use crate::maps::layers::stack::stack;
use crate::maps::legend::Legend;
use crate::maps::points::marker::{self, Marker};
use crate::maps::{self, Format, Import, LayerKind, Map, PointKind, Points, Source};
use crate::{Bounds, Cell};
use assets::{Tilesets, apply_templates};
use lattice::Lattice;
use model::{Document, Kind, Layer, Object};
use shape::Shape;

pub(super) fn read(source: &Source, import: &Import) -> Parsed<Map> {
    let text = source.text();
    let mut document = parse(&text)?;
    let (lattice, bounds) = (Lattice::new(&document)?, tiles::bounds(&document)?);
    let chosen = choose("layer", &names(&document), &import.layers, |index| document.layers[index].holds_walls())?;
    for &index in &chosen {
        apply_templates(source, &document.tilesets, &mut document.layers[index].objects)?;
    }
    let layers: Vec<_> = chosen.iter().map(|&index| &document.layers[index]).collect();
    let property = import.property.as_deref();
    let tilesets =
        Tilesets::read(source, &document.tilesets, property.is_some() && layers.iter().any(|l| l.has_tiles()))?;
    property.map_or(Ok(()), |name| check_property(name, &tilesets, &layers))?;

    let walls = Walls { legend: Legend::of_tiles(import)?, property, tilesets, lattice, bounds };
    let codes = layers.iter().map(|layer| {
        let codes = if layer.kind == Kind::Tiles { walls.of_tiles(&document, layer) } else { walls.of_objects(layer) };
        codes.map_err(|fault| fault.at(format!("layer {}", quoted(&layer.name))))
    });
    let grid = stack([bounds.width, bounds.height], codes, import.invert)?;
    let grid = grid.with_origin(bounds.origin)?.with_tiling(walls.lattice.tiling_from(bounds.origin));
    let mut map = Map::new(grid, Format::Tiled);
    map.details.insert("layers".into(), layers.iter().map(|layer| layer.name.as_str()).collect());
    map.details.insert("tile_size".into(), vec![document.tilewidth, document.tileheight].into());
    Ok(map)
}

pub(in crate::maps) fn levels(source: &Source) -> Parsed<Vec<maps::Level>> {
    let describe = |layer: &Layer| {
        let kind = if layer.kind == Kind::Tiles { LayerKind::Tiles } else { LayerKind::Objects };
        maps::Layer::new(&layer.name, kind, layer.holds_walls(), layer.objects.iter().map(Object::class))
    };
    Ok(vec![maps::Level { name: None, layers: parse(&source.text())?.layers.iter().map(describe).collect() }])
}

pub(in crate::maps) fn points(source: &Source, name: &str, kind: PointKind) -> Parsed<Points> {
    let text = source.text();
    let mut document = parse(&text)?;
    let lattice = Lattice::new(&document)?;
    lattice.check_scale()?;
    document.layers.retain(|layer| layer.kind == Kind::Objects);
    let named = find("layer", &names(&document), name)?;
    let tilesets = Tilesets::read(source, &document.tilesets, false)?;
    let mut markers = Vec::new();
    for (index, layer) in document.layers.iter_mut().enumerate() {
        if !named.is_empty() && named.binary_search(&index).is_err() {
            continue;
        }
        apply_templates(source, &document.tilesets, &mut layer.objects)?;
        let is_wanted = |object: &&Object| object.class() == name || object.name.as_deref() == Some(name);
        markers.extend(layer.objects.iter().filter(|object| !named.is_empty() || is_wanted(object)).map(|object| {
            let fields = tilesets.properties_of(object).rev().flat_map(|properties| properties.0.clone()).collect();
            let cell = lattice.cell(Shape::new(object, layer, &lattice, &tilesets).centre());
            Marker { number: object.id, cell, fields }
        }));
    }
    if named.is_empty() && markers.is_empty() {
        let classes = document.layers.iter().flat_map(|layer| &layer.objects).map(Object::class);
        let choices = list(names(&document).into_iter().chain(classes.filter(|class| !class.is_empty())));
        bail!("there is no object layer, class or object {}; the choices are: {choices}", quoted(name));
    }
    marker::collect(&source.path, kind, "object", &markers)
}

/// A map with its groups dissolved into layers called `group/name`.
fn parse(text: &str) -> Parsed<Document<'_>> {
    let mut document = syntax::document(text)?;
    dissolve(take(&mut document.layers), "", [0.0; 2], &mut document.layers)?;
    if document.layers.is_empty() {
        bail!("this is not a Tiled map, or it has no tile or object layers");
    }
    Ok(document)
}

fn dissolve<'a>(layers: Vec<Layer<'a>>, group: &str, offset: [f64; 2], flat: &mut Vec<Layer<'a>>) -> Parsed<()> {
    for mut layer in layers {
        layer.name.insert_str(0, group);
        (layer.offsetx, layer.offsety) = (layer.offsetx + offset[0], layer.offsety + offset[1]);
        match layer.kind {
            Kind::Group => dissolve(layer.layers, &prefix(&layer.name)?, [layer.offsetx, layer.offsety], flat)?,
            Kind::Tiles | Kind::Objects => flat.push(layer),
            Kind::Other => {}
        }
    }
    Ok(())
}

fn names<'a>(document: &'a Document) -> Vec<&'a str> {
    document.layers.iter().map(|layer| layer.name.as_str()).collect()
}

/// Refuses a property that nothing has, which would quietly give a map without walls.
fn check_property(name: &str, tilesets: &Tilesets, layers: &[&Layer]) -> Parsed<()> {
    let of_objects = layers.iter().flat_map(|layer| &layer.objects).map(|object| &object.properties);
    let known = tilesets.properties.values().chain(of_objects).flat_map(|properties| properties.0.keys());
    if !known.clone().any(|known| known == name) {
        bail!("no tile or object has the property {}; there are: {}", quoted(name), list(known.map(String::as_str)));
    }
    Ok(())
}

impl Layer<'_> {
    fn holds_walls(&self) -> bool {
        self.kind == Kind::Tiles || self.objects.iter().any(Object::may_have_area)
    }

    fn has_tiles(&self) -> bool {
        self.kind == Kind::Tiles || self.objects.iter().any(|object| object.gid.is_some())
    }
}

/// What it takes to turn a layer into cell codes.
struct Walls<'a> {
    legend: Legend,
    property: Option<&'a str>,
    tilesets: Tilesets,
    lattice: Lattice,
    bounds: Bounds,
}

impl Walls<'_> {
    fn of_tiles(&self, document: &Document, layer: &Layer) -> Parsed<Vec<u8>> {
        let Some(name) = self.property else {
            return tiles::codes(document, layer, self.bounds, |gid| self.legend.whole(gid));
        };
        let marked = self.tilesets.properties.iter().filter(|(_, properties)| properties.is_on(name) == Some(true));
        let marked: Vec<_> = marked.map(|(&gid, _)| gid).collect();
        let code = |gid| if marked.binary_search(&gid).is_ok() { self.legend.whole(gid) } else { Cell::Floor as u8 };
        tiles::codes(document, layer, self.bounds, code)
    }

    fn of_objects(&self, layer: &Layer) -> Parsed<Vec<u8>> {
        self.lattice.check_scale()?;
        let is_marked = |object: &&Object| {
            let is_on = |name| self.tilesets.properties_of(object).find_map(|properties| properties.is_on(name));
            self.property.is_none_or(|name| is_on(name) == Some(true))
        };
        let shapes = layer.objects.iter().filter(is_marked).map(|object| {
            let code = object.gid.map_or(Cell::Wall as u8, |gid| self.legend.whole(gid & tiles::ID_BITS));
            (Shape::new(object, layer, &self.lattice, &self.tilesets), code)
        });
        shape::codes(&shapes.collect::<Vec<_>>(), &self.lattice, self.bounds)
    }
}
