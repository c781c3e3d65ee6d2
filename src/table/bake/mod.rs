//! Baking: eight tiles of observers to a task, and the records handed on in order.

mod by_lanes;
mod by_runs;
mod packer;

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use self::by_lanes::ByLanes;
use self::by_runs::ByRuns;
use self::packer::Packer;
use super::format::{FOOTER_LEN, Header, Tile, Tiles, Writer};
use super::{Error, Result, Table};
use crate::batch::Worker;
use crate::kernel::lanes::{LANES, MAX_RADIUS};
use crate::rules::{Eye, Sight};
use crate::{Engine, Grid, Rules, Shape};

/// The tiles that fill one pass of lanes.
const GROUP: usize = LANES / 64;

/// A table that is yet to be baked. The bytes are the same for any engine settings, on any machine.
#[derive(Clone, Debug)]
pub struct Bake<'g> {
    grid: &'g Grid,
    sight: Sight,
    /// Every observer is this one, moved.
    eye: Eye,
    header: Header,
}

/// What a bake is expected to cost.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The size of the file.
    pub bytes: u64,
    /// The time to compute it with the same engine, not counting the disk.
    pub time: Duration,
}

impl<'g> Bake<'g> {
    /// Refuses rules that are not symmetric: cones belong to queries.
    pub fn new(grid: &'g Grid, rules: &Rules) -> Result<Self> {
        if rules.cone.is_some() || rules.shape == Shape::Triangle {
            let why = "a table holds all-round sight: leave the cone out, and give it with each query";
            return Err(crate::Error::Rules(why.into()).into());
        }
        // Walls are not stored, and the kernels are fastest when they may show them.
        let sight = Sight { shows_walls: true, ..Sight::for_pairs(grid.frame, rules)? };
        let header =
            Header { rules: *rules, notes: String::new(), shard: (1, 1), tiles: 0..Tiles::of(&grid.frame).len() };
        Ok(Bake { grid, sight, eye: sight.typical_eye()?, header })
    }

    /// Keeps some text in the file. The command line keeps its import options there.
    pub fn with_notes(mut self, notes: impl Into<String>) -> Self {
        self.header.notes = notes.into();
        self
    }

    /// Bakes only part `number`, from 1, of `count`. The parts have about as many observers each.
    pub fn with_shard(mut self, number: u32, count: u32) -> Result<Self> {
        if !(1..=count).contains(&number) {
            return Err(Error::Shards(format!("there is no shard {number}/{count}: they are numbered from 1 to N")));
        }
        let tiles = Tiles::of(&self.grid.frame);
        let start = |shard: u32| {
            let mut before = self.grid.standable_count() as u64 * u64::from(shard) / u64::from(count);
            let is_used_up = |tile: &usize| {
                let left = before;
                before = left.saturating_sub(tiles.tile(*tile).standable(self.grid).count_ones().into());
                left == 0
            };
            (0..tiles.len()).find(is_used_up).filter(|_| shard < count).unwrap_or(tiles.len())
        };
        (self.header.shard, self.header.tiles) = ((number, count), start(number - 1)..start(number));
        Ok(self)
    }

    /// Bakes into `out`, holding only a few records at a time.
    pub fn write(&self, engine: &mut Engine, out: impl Write + Send) -> Result<()> {
        self.write_reusing(engine, &self.tiles(), |_| Ok(&[]), out)
    }

    /// Bakes into a file, which is replaced only once all is on disk.
    #[cfg(feature = "files")]
    pub fn save(&self, engine: &mut Engine, path: impl AsRef<std::path::Path>) -> Result<()> {
        super::save(path, |out| self.write(engine, out))
    }

    /// Bakes into memory, up to the engine's limit.
    pub fn to_table(&self, engine: &mut Engine) -> Result<Table<'static>> {
        let (mut bytes, limit) = (Vec::new(), engine.memory_limit());
        let (mut writer, mut len) = (Writer::new(&mut bytes, &self.header, self.grid)?, 0);
        self.records(engine, &self.tiles(), |_, record| {
            len += record.len() as u64;
            if len > limit {
                return Err(crate::Error::TooLarge { what: "the table", bytes: len.into(), limit }.into());
            }
            Ok(writer.push(record)?)
        })?;
        writer.finish()?;
        Table::from_bytes(bytes)
    }

    /// Predicts the size and time from a sample of up to 512 tiles.
    pub fn estimate(&self, engine: &mut Engine) -> Result<Estimate> {
        let tiles = Tiles::of(&self.grid.frame);
        let mut occupied = self.tiles();
        occupied.retain(|&tile| tiles.tile(tile).standable(self.grid) != 0);
        // Steps of the golden ratio spread the sample evenly, and fall into step with no map's pattern.
        let spread = |step: u64| occupied[(((step * 0x9e37_79b9) % (1 << 32) * occupied.len() as u64) >> 32) as usize];
        let mut sample: Vec<usize> =
            if occupied.len() <= 512 { occupied.clone() } else { (0..512).map(spread).collect() };
        sample.sort_unstable();
        let (start, mut bytes) = (Instant::now(), 0);
        self.records(engine, &sample, |_, record| {
            bytes += record.len();
            Ok(())
        })?;
        let scale = occupied.len() as f64 / sample.len().max(1) as f64;
        let time = start.elapsed().mul_f64(scale);
        let fixed = self.header.encode(self.grid).len() + 8 * (self.header.tiles.len() + 1) + FOOTER_LEN;
        Ok(Estimate { bytes: fixed as u64 + (bytes as f64 * scale) as u64, time })
    }

    pub(super) fn tiles(&self) -> Vec<usize> {
        self.header.tiles.clone().collect()
    }

    /// Writes a file in which the `fresh` tiles are baked, and the others come from `old`.
    pub(super) fn write_reusing<'o>(
        &self,
        engine: &mut Engine,
        fresh: &[usize],
        old: impl Fn(usize) -> Result<&'o [u8]> + Sync,
        out: impl Write + Send,
    ) -> Result<()> {
        let (mut writer, mut next) = (Writer::new(out, &self.header, self.grid)?, self.header.tiles.start);
        self.records(engine, fresh, |tile, record| {
            (next..tile).try_for_each(|tile| Ok::<_, Error>(writer.push(old(tile)?)?))?;
            next = tile + 1;
            Ok(writer.push(record)?)
        })?;
        (next..self.header.tiles.end).try_for_each(|tile| Ok::<_, Error>(writer.push(old(tile)?)?))?;
        Ok(writer.finish()?)
    }

    /// Calls `take(tile, record)` for each of `tiles`, in order.
    pub(super) fn records(
        &self,
        engine: &mut Engine,
        tiles: &[usize],
        take: impl FnMut(usize, &[u8]) -> Result<()> + Send,
    ) -> Result<()> {
        if self.eye.radius > MAX_RADIUS {
            engine.afford("the baker's scratch space", ByRuns::bytes(self) * engine.threads() as u128)?;
        }
        let groups = self.groups(tiles);
        let queue = Mutex::new(Queue { take, next: 0, waiting: BTreeMap::new(), failure: None });
        let tasks = groups.iter().enumerate();
        let outcome = engine.run_with(tiles.len() as u64, tasks, Baker::default, |worker, baker, (turn, group)| {
            let baked = baker.bake(worker, self, group)?;
            queue.lock().unwrap_or_else(PoisonError::into_inner).hand_in(turn, baked)?;
            worker.advance(group.len())
        });
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).failure.map_or_else(|| Ok(outcome?), Err)
    }

    /// Cuts `tiles` into runs that each have up to [`GROUP`] with a standable cell.
    fn groups<'t>(&self, tiles: &'t [usize]) -> Vec<&'t [usize]> {
        let (all, mut occupied) = (Tiles::of(&self.grid.frame), 0);
        let fills_group = |&tile: &usize| {
            let is_occupied = all.tile(tile).standable(self.grid) != 0;
            occupied += usize::from(is_occupied);
            is_occupied && occupied % GROUP == 0
        };
        tiles.split_inclusive(fills_group).collect()
    }
}

/// One task's records, end to end, with each one's tile and length.
#[derive(Default)]
struct Baked {
    bytes: Vec<u8>,
    records: Vec<(usize, usize)>,
}

/// Puts finished tasks back in order.
struct Queue<F> {
    take: F,
    next: usize,
    waiting: BTreeMap<usize, Baked>,
    failure: Option<Error>,
}

impl<F: FnMut(usize, &[u8]) -> Result<()>> Queue<F> {
    fn hand_in(&mut self, turn: usize, baked: Baked) -> crate::Result<()> {
        self.waiting.insert(turn, baked);
        while let Some(Baked { bytes, records }) = self.waiting.remove(&self.next) {
            let mut rest = &bytes[..];
            for (tile, len) in records {
                if let Err(failure) = (self.take)(tile, rest.split_off(..len).expect("the lengths add up")) {
                    self.failure = Some(failure);
                    return Err(crate::Error::Cancelled);
                }
            }
            self.next += 1;
        }
        Ok(())
    }
}

/// What one worker keeps during a bake.
#[derive(Default)]
struct Baker {
    by_lanes: ByLanes,
    by_runs: ByRuns,
    packer: Packer,
    /// The size of the last task's records, which the next one's will be near.
    last_len: usize,
}

impl Baker {
    fn bake(&mut self, worker: &mut Worker, bake: &Bake, group: &[usize]) -> crate::Result<Baked> {
        let (grid, tiles, radius) = (bake.grid, Tiles::of(&bake.grid.frame), bake.eye.radius);
        let homes: Vec<Tile> =
            group.iter().map(|&tile| tiles.tile(tile)).filter(|tile| tile.standable(grid) != 0).collect();
        let observers: u32 = homes.iter().map(|tile| tile.standable(grid).count_ones()).sum();
        // Runs cover only the half of a view that is stored.
        let use_lanes =
            observers > 0 && worker.costs(grid, &bake.sight).lanes_pay(radius, 1, observers as usize * 2 / 3);
        if use_lanes {
            self.by_lanes.cast(worker, bake, &homes);
        }
        let isa = worker.isa;
        let mut baked = Baked { bytes: Vec::with_capacity(self.last_len * 3 / 2), records: Vec::new() };
        for &number in group {
            let (home, start) = (tiles.tile(number), baked.bytes.len());
            if let Some(slot) = homes.iter().position(|&occupied| occupied == home) {
                let mut pack = |away: Tile, block: &_| self.packer.push(isa, bake, home, away, block);
                if use_lanes {
                    self.by_lanes.drain(bake, slot, home, &mut pack);
                } else {
                    self.by_runs.cast(worker, bake, home, &mut pack)?;
                }
                self.packer.record.finish(number, &mut baked.bytes);
            }
            baked.records.push((number, baked.bytes.len() - start));
        }
        self.last_len = baked.bytes.len();
        Ok(baked)
    }
}
