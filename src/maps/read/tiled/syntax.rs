//! Maps, tilesets and templates from either of Tiled's syntaxes.

use std::mem::take;

use serde::de::IgnoredAny;

use super::element::Element;
use super::model::*;
use crate::maps::error::{Parsed, fault, quoted};
use crate::maps::layers::json;

pub fn document(text: &str) -> Parsed<Document<'_>> {
    either(text, "map", |map| {
        Ok(Document {
            orientation: map.get("orientation")?,
            width: map.get("width")?,
            height: map.get("height")?,
            tilewidth: map.get("tilewidth")?,
            tileheight: map.get("tileheight")?,
            hexsidelength: map.get("hexsidelength")?,
            staggeraxis: map.get("staggeraxis")?,
            staggerindex: map.get("staggerindex")?,
            infinite: matches!(map.get::<String>("infinite")?.as_str(), "1" | "true"),
            tilesets: map.all("tileset").map(xml_tileset).collect::<Parsed<_>>()?,
            layers: layers(map.children)?,
        })
    })
}

pub fn tileset(text: &str) -> Parsed<Tileset> {
    either(text, "tileset", |root| xml_tileset(&root))
}

pub fn template(text: &str) -> Parsed<Template> {
    either(text, "template", |root| {
        Ok(Template {
            object: root.child("object").map(object).transpose()?.unwrap_or_default(),
            tileset: root.child("tileset").map(xml_tileset).transpose()?,
        })
    })
}

fn either<'a, T: serde::Deserialize<'a>>(text: &'a str, root: &str, xml: fn(Element<'a>) -> Parsed<T>) -> Parsed<T> {
    if text.trim_start().starts_with('<') { xml(Element::parse(text, root)?) } else { json(text) }
}

fn layers(elements: Vec<Element<'_>>) -> Parsed<Vec<Layer<'_>>> {
    let kinds = [("layer", Kind::Tiles), ("objectgroup", Kind::Objects), ("group", Kind::Group)];
    let kind = |element: &Element| Some(kinds.iter().find(|(name, _)| *name == element.name())?.1);
    elements.into_iter().filter_map(|element| kind(&element).map(|kind| layer(kind, element))).collect()
}

fn layer(kind: Kind, mut element: Element<'_>) -> Parsed<Layer<'_>> {
    let mut layer = Layer {
        kind,
        name: element.get("name")?,
        offsetx: element.get("offsetx")?,
        offsety: element.get("offsety")?,
        width: element.get("width")?,
        height: element.get("height")?,
        objects: element.all("object").map(object).collect::<Parsed<_>>()?,
        ..Layer::default()
    };
    if let Some(data) = element.children.iter_mut().find(|child| child.name() == "data") {
        layer.encoding = data.optional("encoding")?;
        layer.compression = data.optional("compression")?;
        layer.data = Data(take(&mut data.text));
        let chunks = take(&mut data.children).into_iter().filter(|child| child.name() == "chunk");
        layer.chunks = chunks.map(chunk).collect::<Parsed<_>>()?;
    }
    Ok(Layer { layers: layers(element.children)?, ..layer })
}

fn chunk(element: Element<'_>) -> Parsed<Chunk<'_>> {
    let (width, height) = (element.get("width")?, element.get("height")?);
    Ok(Chunk { x: element.get("x")?, y: element.get("y")?, width, height, data: Data(element.text) })
}

fn object(element: &Element) -> Parsed<Object> {
    Ok(Object {
        id: element.get("id")?,
        name: element.optional("name")?,
        r#type: element.optional("type")?,
        class: element.optional("class")?,
        x: element.get("x")?,
        y: element.get("y")?,
        width: element.optional("width")?,
        height: element.optional("height")?,
        rotation: element.optional("rotation")?,
        gid: element.optional("gid")?,
        ellipse: element.child("ellipse").is_some(),
        capsule: element.child("capsule").is_some(),
        polygon: element.child("polygon").map(vertices).transpose()?,
        polyline: element.child("polyline").map(|_| IgnoredAny),
        template: element.optional("template")?,
        properties: properties(element)?,
    })
}

fn vertices(polygon: &Element) -> Parsed<Vec<Vertex>> {
    let vertex = |text: &str| {
        let vertex = text.split_once(',').and_then(|(x, y)| Some(Vertex { x: x.parse().ok()?, y: y.parse().ok()? }));
        vertex.ok_or_else(|| polygon.blame(fault!("{} is not a point x,y", quoted(text))))
    };
    polygon.get::<String>("points")?.split_whitespace().map(vertex).collect()
}

fn xml_tileset(element: &Element) -> Parsed<Tileset> {
    let tile = |tile: &Element| Ok(Tile { id: tile.get("id")?, properties: properties(tile)? });
    Ok(Tileset {
        firstgid: element.get("firstgid")?,
        source: element.optional("source")?,
        objectalignment: element.get("objectalignment")?,
        tiles: element.all("tile").map(tile).collect::<Parsed<_>>()?,
        ..Tileset::default()
    })
}

fn properties(owner: &Element) -> Parsed<Properties> {
    let pairs = owner.all("properties").flat_map(|list| list.all("property")).map(|property| {
        let value = property.optional("value")?.unwrap_or_else(|| property.text.to_string());
        Ok((property.get("name")?, value.into()))
    });
    pairs.collect::<Parsed<_>>().map(Properties)
}
