//! Symmetry at any range, in memory that follows the map's area.
//!
//! Each standable cell has a random key. Where sight is symmetric, the keys that a cell sees add up to the same as the
//! keys that see it. Both ends of a one-way pair break that balance, and such cells are then checked pair by pair.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::{Subject, Symmetry};
use crate::batch::{Bands, Engine, Worker};
use crate::grid::{Pos, bits};
use crate::kernel::runs::Run;
use crate::rules::Eye;
use crate::{Result, View};

/// The most bytes of views that the exact check holds at a time.
const HELD_BYTES: usize = 256 << 20;
/// Cells between two reports of progress.
const STRETCH: usize = 256;

pub(super) fn verify(engine: &mut Engine, subject: &Subject) -> Result<Symmetry> {
    let (frame, grid, radius) = (subject.grid.frame, subject.grid, subject.eye.radius);
    let (area, width) = (frame.area(), frame.width as usize);
    let tasks = (4 * engine.threads()).max((frame.height / (4 * radius + 1)) as usize).min(area.div_ceil(STRETCH));
    let task_len = area.div_ceil(if engine.threads() == 1 && 4 * radius >= frame.height { 1 } else { tasks });
    let ledger_len = area.min(task_len + (2 * radius as usize + 2) * width) as u128;
    engine.afford("the check's sums", 8 * area as u128 + 16 * ledger_len * engine.threads() as u128)?;

    let mut changes = engine.zeroed::<u64>("the check's sums", area as u128)?;
    let (bands, report) = (Bands::new(&mut changes, width), Mutex::new(Symmetry::default()));
    engine.run(area as u64, (0..area).step_by(task_len), |worker, start| {
        let pairs = weigh(worker, subject, start..area.min(start + task_len), &bands)?;
        report.lock().unwrap_or_else(PoisonError::into_inner).pairs += pairs;
        Ok(())
    })?;

    let mut suspects = Vec::new();
    for (y, row) in (0..).zip(changes.chunks(width)) {
        let mut balance = 0u64;
        for (x, change) in (0..).zip(row) {
            balance = balance.wrapping_add(*change);
            if balance != 0 && !grid.solid.get(Pos { x, y }) {
                suspects.push(Pos { x, y });
            }
        }
    }
    drop(changes);
    let mut report = report.into_inner().unwrap_or_else(PoisonError::into_inner);
    let side = 2 * radius as usize + 1;
    let view_bytes = (side.min(width) / 8 + 16) * side.min(frame.height as usize) + size_of::<View>();
    for held in suspects.chunks((HELD_BYTES / view_bytes).max(1)) {
        report.absorb(recheck(engine, subject, held, &suspects)?);
    }
    Ok(report)
}

/// One cell of the rows that a task can see.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// The sum of the keys before the cell, so that a run's keys are one difference.
    keys_before: u64,
    /// How the balance changes from the cell before, so that adding to a run is two writes.
    change: u64,
}

/// Adds `amount` to the balance of a run, and returns the sum of its keys. Its row starts at entry `row`.
#[inline(always)]
fn post(entries: &mut [Entry], row: usize, run: Run, amount: u64) -> u64 {
    let (first, end) = (row + run.left(), row + run.end());
    entries[first].change = entries[first].change.wrapping_add(amount);
    entries[end].change = entries[end].change.wrapping_sub(amount);
    entries[end].keys_before.wrapping_sub(entries[first].keys_before)
}

/// Adds what the observers in `cells` do to every balance, and returns how many pairs they see.
fn weigh(worker: &mut Worker, subject: &Subject, cells: Range<usize>, bands: &Bands<u64>) -> Result<u64> {
    let (frame, solid, radius) = (&subject.grid.frame, &subject.grid.solid, subject.eye.radius);
    let rows = (frame.pos(cells.start).y - radius).max(0)..(frame.pos(cells.end - 1).y + radius + 1).min(frame.height);
    // The low bits of every key are 1, so those of a sum are an exact count.
    let count_mask = bits::low(subject.grid.standable_count().max(1).bit_width() as usize);
    let key = |pos| if solid.get(pos) { 0 } else { scramble(frame.index(pos) as u64) & !count_mask | 1 };
    // Rows have one entry more than the map, for where a run ends.
    let row_len = frame.width as usize + 1;
    let mut entries = Vec::with_capacity(rows.len() * row_len);
    for y in rows.clone() {
        entries.extend((0..=frame.width).scan(0u64, |sum, x| {
            Some(Entry { keys_before: std::mem::replace(sum, sum.wrapping_add(key(Pos { x, y }))), change: 0 })
        }));
    }
    let (mut pairs, mut eyes) = (0, Vec::new());
    let row = |run: Run| (run.row() - rows.start as usize) * row_len;
    for start in cells.clone().step_by(STRETCH) {
        let stretch = start..cells.end.min(start + STRETCH);
        let standable = stretch.clone().map(|index| frame.pos(index)).filter(|&pos| !solid.get(pos));
        eyes.extend(standable.map(|pos| Eye { pos, ..subject.eye }));
        let ready = if stretch.end == cells.end { eyes.len() } else { eyes.len() / Run::GROUP * Run::GROUP };
        for group in eyes[..ready].chunks(Run::GROUP) {
            // Each observer's key, and the sum of those that it sees.
            let mut sums: [_; Run::GROUP] =
                std::array::from_fn(|eye| (group.get(eye).map_or(0, |eye| key(eye.pos)), 0u64));
            subject.cast(worker, group, &mut |runs| {
                let entries = &mut entries[..];
                for &run in runs {
                    let (key, seen) = &mut sums[run.eye()];
                    *seen = seen.wrapping_add(post(entries, row(run), run, *key));
                }
            })?;
            for (own, (_, seen)) in group.iter().map(|eye| Run::new(0, eye.pos, 1)).zip(sums) {
                post(&mut entries, row(own), own, seen.wrapping_neg());
                pairs += (seen & count_mask).saturating_sub(1);
            }
        }
        eyes.drain(..ready);
        worker.advance(stretch.len())?;
    }
    bands.with(rows.clone(), |band, changes| {
        let own = entries[(band.start - rows.start) as usize * row_len..].chunks(row_len).take(band.len());
        for (changes, own) in changes.chunks_mut(row_len - 1).zip(own) {
            changes.iter_mut().zip(own).for_each(|(change, entry)| *change = change.wrapping_add(entry.change));
        }
    });
    Ok(pairs)
}

/// The SplitMix64 finaliser.
fn scramble(index: u64) -> u64 {
    let mut key = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

/// Finds the suspects that see one of `held` and are not seen back. Both lists are in row order.
fn recheck(engine: &mut Engine, subject: &Subject, held: &[Pos], suspects: &[Pos]) -> Result<Symmetry> {
    const CHUNK: usize = 16;
    let mut views: Vec<Option<View>> = vec![None; held.len()];
    engine.run(held.len() as u64, held.chunks(CHUNK).zip(views.chunks_mut(CHUNK)), |worker, (held, views)| {
        for (&pos, view) in held.iter().zip(views) {
            *view = Some(subject.view(worker, pos)?.into_owned());
        }
        worker.advance(held.len())
    })?;
    let (frame, radius) = (&subject.grid.frame, subject.eye.radius);
    let near = &suspects[above(suspects, held[0].y - radius)..above(suspects, held[held.len() - 1].y + radius + 1)];
    let report = Mutex::new(Symmetry::default());
    engine.run(near.len() as u64, near.chunks(CHUNK), |worker, near| {
        let mut found = Symmetry::default();
        for &from in near {
            subject.view(worker, from)?.for_each_word_in(held[0].y..held[held.len() - 1].y + 1, |start, word| {
                let first =
                    if word == 0 { held.len() } else { held.partition_point(|to| (to.y, to.x) < (start.y, start.x)) };
                let in_word = held[first..].iter().take_while(|to| to.y == start.y && to.x < start.x + 64);
                for (&to, back) in in_word.zip(&views[first..]) {
                    if word >> (to.x - start.x) & 1 != 0 && back.as_ref().is_some_and(|back| !back.has(from)) {
                        found.add_one_way(frame.point(from), frame.point(to));
                    }
                }
            });
        }
        report.lock().unwrap_or_else(PoisonError::into_inner).absorb(found);
        worker.advance(near.len())
    })?;
    Ok(report.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// How many of `cells`, which are in row order, lie above row `y`.
fn above(cells: &[Pos], y: i32) -> usize {
    cells.partition_point(|pos| pos.y < y)
}
