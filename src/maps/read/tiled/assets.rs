//! What a map keeps in other files: tilesets and object templates.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::model::{Object, Properties, Tileset};
use super::syntax;
use super::tiles::ID_BITS;
use crate::maps::Source;
use crate::maps::error::{Parsed, bail};

/// Every object gets its own copy of its template, so two small files could fill the memory.
const MAX_COPIED_MIB: usize = 64;

/// A map's tilesets, as far as they could be read.
#[derive(Default)]
pub struct Tilesets {
    /// By GID.
    pub properties: BTreeMap<u32, Properties>,
    /// By first GID.
    alignments: BTreeMap<u32, String>,
}

impl Tilesets {
    /// Maps often travel without their tilesets, which is a fault only if they are `needed`.
    pub fn read(map: &Source, listed: &[Tileset], needed: bool) -> Parsed<Self> {
        let mut all = Tilesets::default();
        for entry in listed {
            let file = entry.source.as_ref().map(|file| map.follow(file, |file| syntax::tileset(&file.text())));
            let tileset = match file {
                Some(Ok(tileset)) => tileset,
                Some(Err(fault)) if needed => return Err(fault.at("tileset")),
                _ => entry.clone(),
            };
            let tiles = tileset.tiles.into_iter().map(|tile| (tile.id, tile.properties)).chain(tileset.tileproperties);
            // A tileset that has grown since the map was saved must not spill into the next.
            all.properties.split_off(&entry.firstgid);
            all.properties.extend(tiles.map(|(id, properties)| (id.saturating_add(entry.firstgid), properties)));
            all.alignments.insert(entry.firstgid, tileset.objectalignment);
        }
        Ok(all)
    }

    pub fn alignment(&self, gid: u32) -> &str {
        self.alignments.range(..=gid & ID_BITS).next_back().map_or("", |(_, alignment)| alignment)
    }

    /// An object's own properties, then those of its tile.
    pub fn properties_of<'a>(&'a self, object: &'a Object) -> impl DoubleEndedIterator<Item = &'a Properties> {
        std::iter::once(&object.properties).chain(object.gid.and_then(|gid| self.properties.get(&(gid & ID_BITS))))
    }
}

/// Fills in what `objects` leave to their templates.
pub fn apply_templates(map: &Source, tilesets: &[Tileset], objects: &mut [Object]) -> Parsed<()> {
    let (mut templates, mut copied) = (HashMap::new(), 0);
    for object in objects {
        let Some(file) = object.template.take() else { continue };
        if !templates.contains_key(&file) {
            let base = map.follow(&file, |file| Ok((template(file, map, tilesets)?, file.bytes.len())));
            templates.insert(file.clone(), base.map_err(|fault| fault.at(format!("object {}: template", object.id)))?);
        }
        let (base, bytes) = &templates[&file];
        copied += bytes;
        if copied > MAX_COPIED_MIB << 20 {
            bail!(
                "object {}: the copies of templates add up to more than the limit of {MAX_COPIED_MIB} MiB",
                object.id
            );
        }
        let (own, mut base) = (std::mem::take(object), base.clone());
        base.properties.0.extend(own.properties.0);
        *object = Object {
            name: own.name.or(base.name),
            r#type: own.r#type.or(own.class).or(base.r#type),
            class: base.class,
            width: own.width.or(base.width),
            height: own.height.or(base.height),
            rotation: own.rotation.or(base.rotation),
            gid: own.gid.or(base.gid),
            ellipse: own.ellipse || base.ellipse,
            capsule: own.capsule || base.capsule,
            polygon: own.polygon.or(base.polygon),
            polyline: own.polyline.or(base.polyline),
            properties: base.properties,
            ..own
        };
    }
    Ok(())
}

/// A template's object, with its tile numbered as in the map.
fn template(file: &Source, map: &Source, tilesets: &[Tileset]) -> Parsed<Object> {
    let mut template = syntax::template(&file.text())?;
    if let (Some(gid), Some(own)) = (&mut template.object.gid, &template.tileset) {
        let home = location(&file.path, own);
        let same = tilesets.iter().find(|tileset| home.is_some() && location(&map.path, tileset) == home);
        *gid = same.map_or(*gid, |same| (*gid & ID_BITS).wrapping_sub(own.firstgid).wrapping_add(same.firstgid));
    }
    Ok(template.object)
}

fn location(referrer: &Path, tileset: &Tileset) -> Option<PathBuf> {
    referrer.with_file_name("").join(tileset.source.as_ref()?).canonicalize().ok()
}
