//! LDtk projects and level files.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::Grid;
use crate::maps::error::{Parsed, bail, quoted};
use crate::maps::layers::choose::{choose, list, prefix};
use crate::maps::layers::{json, numbers, stack::stack};
use crate::maps::legend::Legend;
use crate::maps::points::marker::{self, Marker};
use crate::maps::{self, Format, Import, LayerKind, Map, PointKind, Points, Source};

/// A project, a world or a level: a file may be the first or the last.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project, world or level")]
struct Node<'a> {
    #[serde(default)]
    identifier: String,
    #[serde(default, borrow)]
    worlds: Vec<Node<'a>>,
    #[serde(default)]
    levels: Vec<Node<'a>>,
    layer_instances: Option<Vec<Layer<'a>>>,
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
struct Layer<'a> {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    cell_size: f64,
    #[serde(rename = "__pxTotalOffsetX", default)]
    left: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    top: f64,
    #[serde(rename = "intGridCsv", borrow)]
    values: Option<&'a RawValue>,
    #[serde(rename = "entityInstances", default)]
    entities: Vec<Entity>,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    px: [f64; 2],
    #[serde(rename = "__pivot", default)]
    pivot: [f64; 2],
    #[serde(rename = "fieldInstances", default)]
    fields: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value", default)]
    value: Value,
}

pub(super) fn read(source: &Source, import: &Import) -> Parsed<Map> {
    let legend = Legend::of_tiles(import)?;
    with_level(source, import, |level, layers| {
        let chosen = wall_layers(layers, import)?;
        let Layer { width, height, cell_size, .. } = *chosen[0];
        Grid::check_size(width, height)?;
        let codes = chosen.iter().map(|layer| {
            if (layer.width, layer.height) != (width, height) {
                bail!("the layers {} and {} have different grids", quoted(&chosen[0].name), quoted(&layer.name));
            }
            layer.codes(&legend).map_err(|fault| fault.at(format!("layer {}", quoted(&layer.name))))
        });
        let mut map = Map::new(stack([width, height], codes, import.invert)?, Format::Ldtk);
        map.details.insert("level".into(), level.into());
        map.details.insert("layers".into(), chosen.iter().map(|layer| layer.name.as_str()).collect());
        map.details.insert("tile_size".into(), vec![cell_size; 2].into());
        Ok(map)
    })
}

pub(in crate::maps) fn levels(source: &Source) -> Parsed<Vec<maps::Level>> {
    let describe = |layer: &Layer| {
        let kind = layer.kind()?;
        let types = layer.entities.iter().map(|entity| entity.name.as_str());
        Some(maps::Layer::new(&layer.name, kind, kind == LayerKind::IntGrid, types))
    };
    let text = source.text();
    let levels = parse(&text)?.into_iter().map(|level| {
        let layers = level.with_layers(source, |layers| Ok(layers.iter().filter_map(describe).collect()))?;
        Ok(maps::Level { name: Some(level.identifier), layers })
    });
    levels.collect()
}

pub(in crate::maps) fn points(source: &Source, import: &Import, name: &str, kind: PointKind) -> Parsed<Points> {
    with_level(source, import, |_, layers| {
        // Entities may lie on a finer or coarser grid than the walls.
        let walls = wall_layers(layers, import)?[0];
        let layers: Vec<_> = layers.iter().filter(|layer| layer.kind() == Some(LayerKind::Entities)).collect();
        let all = || layers.iter().flat_map(|&layer| layer.entities.iter().map(move |entity| (layer, entity)));
        let is_layer = layers.iter().any(|layer| layer.name == name);
        let markers: Vec<_> = (1..)
            .zip(all())
            .filter(|(_, (layer, entity))| name == if is_layer { &layer.name } else { &entity.name })
            .map(|(number, (layer, entity))| entity.marker(number, layer, walls))
            .collect();
        if markers.is_empty() && !is_layer {
            let names = layers.iter().map(|layer| &layer.name).chain(all().map(|(_, entity)| &entity.name));
            let choices = list(names.map(String::as_str));
            bail!("there is no entity layer or type {}; the choices are: {choices}", quoted(name));
        }
        marker::collect(&source.path, kind, "entity", &markers)
    })
}

/// The levels of a file, with `world/` before their names in a project that has worlds.
fn parse(text: &str) -> Parsed<Vec<Node<'_>>> {
    let root: Node = json(text)?;
    if root.layer_instances.is_some() {
        return Ok(vec![root]);
    }
    let mut levels = root.levels;
    for Node { identifier: world, levels: inside, .. } in root.worlds {
        let prefix = prefix(&world)?;
        levels.extend(inside.into_iter().map(|level| Node { identifier: prefix.clone() + &level.identifier, ..level }));
    }
    if levels.is_empty() {
        bail!("this is not an LDtk project, or it has no levels");
    }
    Ok(levels)
}

/// Calls `read` with the name and layers of the level that `import` chooses.
fn with_level<T>(source: &Source, import: &Import, read: impl FnOnce(&str, &[Layer]) -> Parsed<T>) -> Parsed<T> {
    let text = source.text();
    let levels = parse(&text)?;
    let names: Vec<_> = levels.iter().map(|level| level.identifier.as_str()).collect();
    match choose("level", &names, import.level.as_slice(), |_| true)?[..] {
        [only] => levels[only].with_layers(source, |layers| read(names[only], layers)),
        ref several => bail!("--level fits several levels: {}", list(several.iter().map(|&index| names[index]))),
    }
}

fn wall_layers<'a>(layers: &'a [Layer], import: &Import) -> Parsed<Vec<&'a Layer<'a>>> {
    let grids: Vec<_> = layers.iter().filter(|layer| layer.kind() == Some(LayerKind::IntGrid)).collect();
    let names: Vec<_> = grids.iter().map(|layer| layer.name.as_str()).collect();
    Ok(choose("layer", &names, &import.layers, |_| true)?.into_iter().map(|index| grids[index]).collect())
}

impl Node<'_> {
    fn with_layers<T>(&self, project: &Source, read: impl FnOnce(&[Layer]) -> Parsed<T>) -> Parsed<T> {
        let result = match (&self.layer_instances, &self.external_rel_path) {
            (None, Some(file)) => {
                project.follow(file, |file| read(&json::<Node>(&file.text())?.layer_instances.unwrap_or_default()))
            }
            (layers, _) => read(layers.as_deref().unwrap_or_default()),
        };
        result.map_err(|fault| fault.at(format!("level {}", quoted(&self.identifier))))
    }
}

impl Layer<'_> {
    fn kind(&self) -> Option<LayerKind> {
        match self.kind.as_str() {
            "IntGrid" => Some(LayerKind::IntGrid),
            "Entities" => Some(LayerKind::Entities),
            _ => None,
        }
    }

    fn codes(&self, legend: &Legend) -> Parsed<Vec<u8>> {
        let Some(values) = self.values else { bail!("it has no intGridCsv; save the project with a current LDtk") };
        numbers::codes(values.get(), self.width * self.height, |value| legend.whole(value))
    }
}

impl Entity {
    fn marker(&self, number: u32, layer: &Layer, walls: &Layer) -> Marker {
        let shift = [layer.left - walls.left, layer.top - walls.top];
        // A pivot on the right or bottom edge touches the next cell, but the entity is not in it.
        let cell = [0, 1]
            .map(|axis| ((self.px[axis] + shift[axis] - f64::from(self.pivot[axis] == 1.0)) / walls.cell_size).floor());
        let fields = self.fields.iter().map(|field| (field.name.clone(), field.value.clone())).collect();
        Marker { number, cell, fields }
    }
}
