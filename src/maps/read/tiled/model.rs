//! The parts of Tiled's files that matter here, in the shape of its JSON. The XML is read into the same.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a Tiled map")]
pub struct Document<'a> {
    pub orientation: String,
    pub width: usize,
    pub height: usize,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub hexsidelength: f64,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub infinite: bool,
    #[serde(borrow)]
    pub layers: Vec<Layer<'a>>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub struct Layer<'a> {
    #[serde(rename = "type")]
    pub kind: Kind,
    pub name: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: usize,
    pub height: usize,
    pub encoding: Option<String>,
    pub compression: Option<String>,
    #[serde(borrow)]
    pub data: Data<'a>,
    pub chunks: Vec<Chunk<'a>>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer<'a>>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Kind {
    #[serde(rename = "tilelayer")]
    Tiles,
    #[serde(rename = "objectgroup")]
    Objects,
    #[serde(rename = "group")]
    Group,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct Chunk<'a> {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    #[serde(borrow)]
    pub data: Data<'a>,
}

/// Tiles as the file has them, since most layers are never decoded: numbers between commas, or base64.
#[derive(Default)]
pub struct Data<'a>(pub Cow<'a, str>);

impl<'a, 'de: 'a> Deserialize<'de> for Data<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?.get();
        Ok(Data(match raw.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')) {
            Some(inside) if !inside.contains('\\') => inside.into(),
            Some(_) => serde_json::from_str::<String>(raw).map_err(serde::de::Error::custom)?.into(),
            None => raw.into(),
        }))
    }
}

/// What an object leaves out comes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub struct Object {
    pub id: u32,
    pub name: Option<String>,
    /// Tiled 1.9 alone calls it `class`.
    pub r#type: Option<String>,
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Vertex>>,
    pub polyline: Option<IgnoredAny>,
    pub template: Option<String>,
    pub properties: Properties,
}

impl Object {
    pub fn class(&self) -> &str {
        [&self.r#type, &self.class].into_iter().flatten().find(|class| !class.is_empty()).map_or("", String::as_str)
    }

    pub fn size(&self) -> [f64; 2] {
        [self.width, self.height].map(Option::unwrap_or_default)
    }

    /// Whether it has an inside, or may get one from its template.
    pub fn may_have_area(&self) -> bool {
        let is_box = self.polyline.is_none() && self.size().iter().all(|&side| side > 0.0);
        is_box || self.polygon.is_some() || self.gid.is_some() || self.template.is_some()
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct Vertex {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a template")]
pub struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "a tileset")]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub objectalignment: String,
    #[serde(deserialize_with = "listed_tiles")]
    pub tiles: Vec<Tile>,
    /// Where the tiles' properties were before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Clone, Deserialize)]
pub struct Tile {
    pub id: u32,
    #[serde(default)]
    pub properties: Properties,
}

/// Before Tiled 1.2 `tiles` was an object, with nothing of use here.
fn listed_tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    let tiles = Value::deserialize(deserializer)?;
    if tiles.is_array() { Vec::deserialize(tiles).map_err(serde::de::Error::custom) } else { Ok(Vec::new()) }
}

#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub struct Properties(pub BTreeMap<String, Value>);

impl From<Value> for Properties {
    fn from(value: Value) -> Self {
        let pair = |item: &Value| Some((item["name"].as_str()?.to_owned(), item["value"].clone()));
        Properties(match value {
            Value::Array(items) => items.iter().filter_map(pair).collect(),
            // Before Tiled 1.2.
            Value::Object(pairs) => pairs.into_iter().collect(),
            _ => BTreeMap::new(),
        })
    }
}

impl Properties {
    /// Whether a property is on, if it is there: any value but false or 0 is.
    pub fn is_on(&self, name: &str) -> Option<bool> {
        self.0.get(name).map(|value| !(value == false || value == 0.0 || value == "false" || value == "0"))
    }
}
