//! Which units each team sees, and the ghosts of those that it has lost sight of.

use std::collections::BTreeMap;

use super::patch::Patches;
use super::{Team, Unit, UnitId};
use crate::Point;
use crate::batch::Tracker;
use crate::grid::{Pos, bits};

/// Where a team sees, or last saw, another team's unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sighting {
    /// The unit, which may have been removed since.
    pub unit: UnitId,
    /// The team that it is on.
    pub team: usize,
    /// Its cell.
    pub at: Point,
    /// Whether it is in sight now. If not, this is its ghost.
    pub in_sight: bool,
}

#[derive(Clone)]
struct Presence {
    id: UnitId,
    team: usize,
    /// `None` once it is removed.
    pos: Option<Pos>,
    /// Where it was at the last check, and a bit for each team that saw it there.
    last_pos: Option<Pos>,
    seen_by: u64,
    /// The teams that may have its ghost, each with the patch.
    ghosts: Vec<(usize, usize)>,
}

pub(super) struct Sightings {
    patches: Patches,
    /// By slot.
    units: Vec<Presence>,
    /// For each patch, the first slot in it, and for each slot the next and the one before. Slots count from 1 here.
    first: Vec<u32>,
    links: Vec<[u32; 2]>,
    /// By the team that remembers, the patch and the unit: the cell and the unit's team.
    ghosts: BTreeMap<(usize, usize, UnitId), (Pos, usize)>,
    /// The slots to check once the teams' sight is up to date. One may come twice.
    moved: Vec<usize>,
    touched: Vec<usize>,
}

impl Sightings {
    pub fn new(patches: Patches) -> Self {
        let (units, moved, touched) = (Vec::new(), Vec::new(), Vec::new());
        Sightings {
            patches,
            units,
            first: vec![0; patches.len()],
            links: vec![[0; 2]],
            ghosts: BTreeMap::new(),
            moved,
            touched,
        }
    }

    /// Puts a unit on the map, or takes it off.
    #[inline]
    pub fn place(&mut self, id: UnitId, team: usize, pos: Pos, present: bool) {
        let slot = Tracker::<Unit>::slot_of(id.0);
        let (link, patch) = (slot + 1, self.patches.holding(pos));
        if !present {
            let [next, before] = self.links[link];
            self.links[next as usize][1] = before;
            *(if before == 0 { &mut self.first[patch] } else { &mut self.links[before as usize][0] }) = next;
            self.units[slot].pos = None;
            return self.moved.push(slot);
        }
        self.presence(id, team).pos = Some(pos);
        let next = std::mem::replace(&mut self.first[patch], link as u32);
        self.links[link] = [next, 0];
        self.links[next as usize][1] = link as u32;
    }

    /// Gives `team` a ghost. A unit that is still there, `alive`, loses it when it is next seen.
    pub fn haunt(&mut self, team: usize, id: UnitId, its_team: usize, pos: Pos, alive: bool) {
        let patch = self.patches.holding(pos);
        self.ghosts.insert((team, patch, id), (pos, its_team));
        if alive {
            self.presence(id, its_team).ghosts.push((team, patch));
        }
    }

    /// Forgets the ghosts in a patch whose cells the team now sees.
    #[inline]
    pub fn clear_ghosts(&mut self, team: &Team, patch: usize) {
        if !self.ghosts.is_empty() {
            let in_patch = (team.number, patch, UnitId(0))..=(team.number, patch, UnitId(u64::MAX));
            self.ghosts.extract_if(in_patch, |_, (pos, _)| team.sees(*pos)).for_each(drop);
        }
    }

    /// Has [`settle`](Self::settle) check the units in a patch.
    #[inline]
    pub fn recheck(&mut self, patch: usize) {
        if self.first[patch] != 0 {
            self.touched.push(patch);
        }
    }

    pub fn settle(&mut self, teams: &[Team]) {
        while let Some(patch) = self.touched.pop() {
            let mut link = self.first[patch] as usize;
            while link != 0 {
                self.check(link - 1, teams);
                link = self.links[link][0] as usize;
            }
        }
        while let Some(slot) = self.moved.pop() {
            if self.units[slot].pos.is_none() {
                self.check(slot, teams);
            }
        }
    }

    /// What a team sees and remembers of every other team's units.
    pub fn of(&self, team: usize) -> impl Iterator<Item = Sighting> {
        let sighting = |unit, team, pos, in_sight| Sighting { unit, team, at: self.patches.frame.point(pos), in_sight };
        let seen = self.units.iter().filter(move |unit| unit.seen_by >> team & 1 != 0);
        let ghosts = self.ghosts.range((team, 0, UnitId(0))..(team + 1, 0, UnitId(0)));
        seen.filter_map(move |unit| Some(sighting(unit.id, unit.team, unit.last_pos?, true)))
            .chain(ghosts.map(move |(&(_, _, unit), &(pos, team))| sighting(unit, team, pos, false)))
    }

    #[inline]
    fn presence(&mut self, id: UnitId, team: usize) -> &mut Presence {
        let slot = Tracker::<Unit>::slot_of(id.0);
        let new = || Presence { id, team, pos: None, last_pos: None, seen_by: 0, ghosts: Vec::new() };
        if slot >= self.units.len() {
            self.units.resize(slot + 1, Presence { id: UnitId(0), ..new() });
            self.links.resize(slot + 2, [0; 2]);
        }
        if self.units[slot].id != id {
            self.units[slot] = new();
        }
        &mut self.units[slot]
    }

    #[inline]
    fn check(&mut self, slot: usize, teams: &[Team]) {
        let unit = &mut self.units[slot];
        let sees = |team: &Team| u64::from(unit.pos.is_some_and(|pos| team.sees(pos))) << team.number;
        let now = teams.iter().fold(0, |all, team| all | sees(team)) & !(1 << unit.team);
        let (before, last_pos) =
            (std::mem::replace(&mut unit.seen_by, now), std::mem::replace(&mut unit.last_pos, unit.pos));
        if now == before {
            return;
        }
        let (id, its_team, alive) = (unit.id, unit.team, unit.pos.is_some());
        for (team, patch) in unit.ghosts.extract_if(.., |(team, _)| now >> *team & 1 != 0) {
            self.ghosts.remove(&(team, patch, id));
        }
        for team in bits::ones(before & !now) {
            if let Some(pos) = last_pos.filter(|&pos| !teams[team].sees(pos)) {
                self.haunt(team, id, its_team, pos, alive);
            }
        }
    }
}
