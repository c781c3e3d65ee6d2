//! Observers that come, go and move on a map that changes, and which of their views have to be redone.

use std::collections::BTreeMap;

use super::Engine;
use crate::grid::Pos;
use crate::kernel::influence;
use crate::rules::{Eye, Sight};
use crate::{Cell, Error, Grid, Observer, Point, Result, Rules};

/// A handle is a serial number that is never used again, above this many bits of slot.
const SLOT_BITS: u32 = 24;

/// Something that has a view.
pub(crate) trait Tracked: Copy + PartialEq {
    /// What one is called in errors, and what many are.
    const NAMES: [&'static str; 2];

    fn observer(&self) -> Observer;
}

struct Slot<T> {
    handle: u64,
    /// As of the last update.
    applied: Option<T>,
    /// As the caller has it now.
    wanted: Option<T>,
    is_dirty: bool,
}

pub(crate) struct Tracker<T> {
    /// As of the last update.
    pub grid: Grid,
    pub sight: Sight,
    slots: Vec<Slot<T>>,
    free: Vec<usize>,
    dirty: Vec<usize>,
    edits: BTreeMap<Point, Cell>,
    pub next_serial: u64,
}

impl<T: Tracked> Tracker<T> {
    pub fn new(grid: Grid, rules: &Rules) -> Result<Self> {
        let sight = Sight { shows_walls: true, ..Sight::for_pairs(grid.frame, rules)? };
        let (slots, free, dirty) = (Vec::new(), Vec::new(), Vec::new());
        Ok(Tracker { grid, sight, slots, free, dirty, edits: BTreeMap::new(), next_serial: 1 })
    }

    #[inline]
    pub fn slot_of(handle: u64) -> usize {
        (handle % (1 << SLOT_BITS)) as usize
    }

    pub fn add(&mut self, item: T) -> Result<u64> {
        self.sight.eye(item.observer())?;
        let slot = self.free.pop().unwrap_or(self.slots.len());
        if slot >> SLOT_BITS != 0 {
            return Err(Error::TooMany { what: T::NAMES[1], limit: 1 << SLOT_BITS });
        }
        let handle = self.next_serial << SLOT_BITS | slot as u64;
        self.next_serial += 1;
        self.place(handle, item);
        Ok(handle)
    }

    /// Starts with items that have handles already. Returns whether those are ones that a tracker could have given.
    pub fn adopt(&mut self, items: impl IntoIterator<Item = Option<(u64, T)>>, next_serial: u64) -> Result<bool> {
        self.next_serial = next_serial;
        for (slot, item) in items.into_iter().enumerate() {
            self.slots.push(Slot { handle: 0, applied: None, wanted: None, is_dirty: false });
            match item {
                None => self.free.push(slot),
                Some((handle, _)) if Self::slot_of(handle) != slot || handle >> SLOT_BITS >= next_serial => {
                    return Ok(false);
                }
                Some((handle, item)) => self.sight.eye(item.observer()).map(|_| self.place(handle, item))?,
            }
        }
        Ok(next_serial < 1 << (63 - SLOT_BITS))
    }

    #[inline]
    pub fn get(&self, handle: u64) -> Result<T> {
        let slot = self.slots.get(Self::slot_of(handle)).filter(|slot| slot.handle == handle);
        slot.and_then(|slot| slot.wanted).ok_or(Error::NoSuch(T::NAMES[0]))
    }

    /// Replaces an item, or with `None` removes it, and returns what it was.
    #[inline]
    pub fn replace(&mut self, handle: u64, item: Option<T>) -> Result<T> {
        let old = self.get(handle)?;
        item.map(|item| self.sight.eye(item.observer())).transpose()?;
        if item != Some(old) {
            self.slots[Self::slot_of(handle)].wanted = item;
            self.touch(Self::slot_of(handle));
        }
        Ok(old)
    }

    pub fn set_cell(&mut self, point: Point, cell: Cell) -> Result<()> {
        if self.grid.cell(self.grid.frame.locate(point)?) == cell {
            self.edits.remove(&point);
        } else {
            self.edits.insert(point, cell);
        }
        Ok(())
    }

    /// By slot, the items as the caller has them now.
    pub fn wanted(&self) -> impl Iterator<Item = Option<(u64, T)>> {
        self.slots.iter().map(|slot| Some((slot.handle, slot.wanted?)))
    }

    /// The items as of the last update.
    pub fn applied(&self) -> impl Iterator<Item = (u64, T)> {
        self.slots.iter().filter_map(|slot| Some((slot.handle, slot.applied?)))
    }

    #[inline]
    pub fn applied_in(&self, slot: usize) -> Option<(u64, T)> {
        self.slots.get(slot).and_then(|slot| Some((slot.handle, slot.applied?)))
    }

    /// Has the next update redo the items that `pick` chooses.
    pub fn touch_if(&mut self, pick: impl Fn(&T) -> bool) {
        for slot in 0..self.slots.len() {
            if self.slots[slot].applied.as_ref().is_some_and(&pick) {
                self.touch(slot);
            }
        }
    }

    /// Catches up. Calls `redo(engine, tracker, items, adding)` twice: to take the old views of the items that may have
    /// changed away on the old map, and to add the new ones on the new. Returns how many items that was.
    pub fn update(
        &mut self,
        engine: &mut Engine,
        mut redo: impl FnMut(&mut Engine, &Self, &[(u64, T)], bool),
    ) -> usize {
        self.touch_affected(engine);
        let mut items = Vec::with_capacity(self.dirty.len());
        items.extend(self.dirty.iter().filter_map(|&slot| self.applied_in(slot)));
        engine.uninterrupted(|engine| redo(engine, self, &items, false));

        for (point, cell) in std::mem::take(&mut self.edits) {
            self.grid.set(point, cell).expect("the edit was checked");
        }
        items.clear();
        let count = self.dirty.len();
        for index in self.dirty.drain(..) {
            let slot = &mut self.slots[index];
            (slot.applied, slot.is_dirty) = (slot.wanted, false);
            match slot.wanted {
                Some(item) => items.push((slot.handle, item)),
                None => self.free.push(index),
            }
        }
        engine.uninterrupted(|engine| redo(engine, self, &items, true));
        count
    }

    #[inline(always)]
    pub fn eye(&self, item: &T) -> Eye {
        self.sight.eye_if_sound(item.observer()).expect("the item was checked")
    }

    fn place(&mut self, handle: u64, item: T) {
        let (index, slot) =
            (Self::slot_of(handle), Slot { handle, applied: None, wanted: Some(item), is_dirty: false });
        if index == self.slots.len() {
            self.slots.push(slot);
        } else {
            self.slots[index] = slot;
        }
        self.touch(index);
    }

    #[inline]
    fn touch(&mut self, slot: usize) {
        if !std::mem::replace(&mut self.slots[slot].is_dirty, true) {
            self.dirty.push(slot);
        }
    }

    /// Marks the items whose views the edits may change.
    fn touch_affected(&mut self, engine: &mut Engine) {
        if self.edits.is_empty() {
            return;
        }
        let clean = self.slots.iter().enumerate().filter(|(_, slot)| !slot.is_dirty);
        let mut clean: Vec<(usize, Eye)> =
            clean.filter_map(|(index, slot)| Some((index, self.eye(&slot.applied?)))).collect();
        let changed: Vec<Pos> = self.edits.keys().filter_map(|&point| self.grid.frame.find(point)).collect();
        // Searching from more cells than this costs more than redoing everyone.
        if changed.len() > 64 + clean.len() / 64 {
            return self.touch_if(|_| true);
        }
        for pos in changed {
            let distance = |eye: &Eye| (eye.pos.x - pos.x).abs().max((eye.pos.y - pos.y).abs());
            let is_near = |eye: &Eye| distance(eye) <= eye.radius + 1;
            let Some(radius) = clean.iter().filter(|(_, eye)| is_near(eye)).map(|(_, eye)| eye.radius).max() else {
                continue;
            };
            // Seams are searched from the cell's neighbours, one further out.
            let (frame, from) = (&self.grid.frame, Eye { pos, radius: radius + 1, ..Eye::default() });
            let affected = engine.scratch[0].solo.canvas.draw(frame, &from, |brush| {
                influence::cast(&self.grid, &self.sight, pos, radius, brush);
            });
            clean
                .extract_if(.., |(_, eye)| is_near(eye) && affected.has(eye.pos))
                .for_each(|(slot, _)| self.touch(slot));
        }
    }
}
