//! Joining the shards of a bake.

use std::io::Write;

use super::format::{Header, Tiles, Writer};
use super::{Error, Result, Shard};

/// Writes the table that one bake would have given. The shards may come in any order, but each must come once.
pub fn merge(shards: &[Shard<'_>], out: impl Write) -> Result<()> {
    let refuse = |why: String| Err(Error::Shards(why));
    let Some(first) = shards.first() else { return refuse("there are no shards to merge".into()) };
    let count = first.position().1;
    for (index, shard) in shards.iter().enumerate() {
        let differences = [
            ("map", shard.grid != first.grid),
            ("rules", shard.rules() != first.rules()),
            ("import options", shard.notes() != first.notes()),
            ("number of shards", shard.position().1 != count),
        ];
        if let Some((what, _)) = differences.iter().find(|difference| difference.1) {
            return refuse(format!("file {} is from another bake than file 1: they differ in their {what}", index + 1));
        }
    }
    let mut shards: Vec<&Shard> = shards.iter().collect();
    shards.sort_by_key(|shard| shard.position());
    if let Some([twin, _]) = shards.array_windows().find(|[a, b]| a.position() == b.position()) {
        return refuse(format!("shard {}/{count} is given twice", twin.position().0));
    }
    let is_missing = |number: &u32| shards.binary_search_by_key(number, |shard| shard.position().0).is_err();
    let missing: Vec<String> = (1..=count).filter(is_missing).take(20).map(|number| number.to_string()).collect();
    if !missing.is_empty() {
        let more = if count as usize - shards.len() > missing.len() { " and more" } else { "" };
        return refuse(format!("of {count} shards, these are missing: {}{more}", missing.join(", ")));
    }
    let header = Header { shard: (1, 1), tiles: 0..Tiles::of(&first.grid.frame).len(), ..first.header.clone() };
    if !shards.iter().flat_map(|shard| shard.header.tiles.clone()).eq(header.tiles.clone()) {
        return refuse("the shards split the map in different ways: bake them all with one release".into());
    }

    let mut writer = Writer::new(out, &header, &first.grid)?;
    for shard in shards {
        let named = |cause| Error::Shards(format!("shard {}/{count}: {cause}", shard.position().0));
        for tile in shard.header.tiles.clone() {
            writer.push(shard.record(tile).map_err(named)?)?;
        }
    }
    Ok(writer.finish()?)
}
