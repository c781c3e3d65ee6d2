//! Fog of war for teams of units.
//!
//! ```
//! use gridsight::fog::{Fog, Visibility};
//! use gridsight::{Engine, Grid, Rules};
//!
//! let mut engine = Engine::new();
//! let mut fog = Fog::new(&engine, Grid::new(20, 1)?, &Rules::within(2), 2)?;
//! let scout = fog.add_unit(0, (2, 0))?;
//! fog.update(&mut engine);
//! fog.move_unit(scout, (3, 0))?;
//! fog.update(&mut engine);
//!
//! let ours = fog.team(0)?;
//! assert_eq!((ours.revealed(), ours.hidden()), (&[(5, 0).into()][..], &[(0, 0).into()][..]));
//! assert_eq!(ours.visibility((0, 0)), Visibility::Remembered);
//! # Ok::<(), gridsight::Error>(())
//! ```

mod patch;
mod saved;
mod sightings;
mod team;

use self::patch::{Patches, Touched};
pub use self::saved::Saved;
pub use self::sightings::Sighting;
use self::sightings::Sightings;
pub use self::team::{Team, Visibility};
use crate::batch::{Batch, Tracked, Tracker};
use crate::grid::bits;
use crate::kernel::simd::dispatch;
use crate::rules::{Eye, Sight};
use crate::{Cell, Engine, Error, Grid, Observer, Point, Result, Rules, Views};

/// The most teams.
pub const MAX_TEAMS: usize = 64;
/// The most units in one team.
pub const MAX_TEAM_UNITS: usize = u16::MAX as usize;

/// Names one unit of a [`Fog`]. Once the unit is removed, it names none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct UnitId(pub u64);

/// Someone who sees for a team.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    /// The team's number.
    pub team: usize,
    /// Its place, and its own radius and cone if it has them.
    pub observer: Observer,
}

impl Tracked for Unit {
    const NAMES: [&'static str; 2] = ["unit", "units"];

    #[inline]
    fn observer(&self) -> Observer {
        self.observer
    }
}

/// What each team sees and remembers. Changes show after the next [`update`](Self::update), whose cost follows what
/// changed and never the map's area. A call that fails changes nothing.
pub struct Fog {
    units: Tracker<Unit>,
    teams: Vec<Team>,
    sightings: Sightings,
    touched: Touched,
    /// A bit for each team whose alliances have changed since the last update.
    realigned: u64,
    views: Views,
}

impl Fog {
    /// Fog for teams numbered from 0, with no units and no alliances, if it fits in the engine's memory limit.
    pub fn new(engine: &Engine, grid: Grid, rules: &Rules, teams: usize) -> Result<Self> {
        if teams > MAX_TEAMS {
            return Err(Error::TooMany { what: "teams", limit: MAX_TEAMS });
        }
        let patches = Patches::of(grid.frame);
        engine.afford("the fog", (teams * Team::PATCH_BYTES) as u128 * patches.len() as u128)?;
        Ok(Fog {
            units: Tracker::new(grid, rules)?,
            teams: (0..teams).map(|number| Team::new(patches, number)).collect(),
            sightings: Sightings::new(patches),
            touched: Touched::new(patches),
            realigned: 0,
            views: Views::default(),
        })
    }

    /// The map, as of the last update.
    pub fn grid(&self) -> &Grid {
        &self.units.grid
    }

    /// Every team, by number.
    pub fn teams(&self) -> &[Team] {
        &self.teams
    }

    /// What one team sees and remembers.
    pub fn team(&self, team: usize) -> Result<&Team> {
        self.teams.get(team).ok_or(Error::NoSuch("team"))
    }

    /// Adds a unit, which may have a radius and cone of its own.
    pub fn add_unit(&mut self, team: usize, observer: impl Into<Observer>) -> Result<UnitId> {
        if self.team(team)?.units == MAX_TEAM_UNITS {
            return Err(Error::TooMany { what: "units in a team", limit: MAX_TEAM_UNITS });
        }
        let id = self.units.add(Unit { team, observer: observer.into() })?;
        self.teams[team].units += 1;
        Ok(UnitId(id))
    }

    /// A unit, with the changes made to it so far.
    #[inline]
    pub fn unit(&self, id: UnitId) -> Result<Unit> {
        self.units.get(id.0)
    }

    /// Moves a unit, and keeps its radius and cone.
    #[inline]
    pub fn move_unit(&mut self, id: UnitId, to: impl Into<Point>) -> Result<()> {
        self.set_unit(id, Observer { at: to.into(), ..self.unit(id)?.observer })
    }

    /// Replaces a unit's place, radius and cone.
    #[inline]
    pub fn set_unit(&mut self, id: UnitId, observer: impl Into<Observer>) -> Result<()> {
        self.units.replace(id.0, Some(Unit { observer: observer.into(), ..self.unit(id)? })).map(drop)
    }

    /// Removes a unit. Those who did not see it go still remember it.
    pub fn remove_unit(&mut self, id: UnitId) -> Result<Unit> {
        self.units.replace(id.0, None).inspect(|unit| self.teams[unit.team].units -= 1)
    }

    /// Changes a cell, as when a door opens.
    pub fn set_cell(&mut self, point: impl Into<Point>, cell: Cell) -> Result<()> {
        self.units.set_cell(point.into(), cell)
    }

    /// Starts or ends an alliance, in which each team sees what the other's units see. An ally's ally is not an ally.
    /// Ending one keeps what was explored.
    pub fn set_allied(&mut self, a: usize, b: usize, allied: bool) -> Result<()> {
        self.team(b)?;
        if a != b && self.team(a)?.wanted_allies >> b & 1 != u64::from(allied) {
            self.teams[a].wanted_allies ^= 1 << b;
            self.teams[b].wanted_allies ^= 1 << a;
            self.realigned |= 1 << a | 1 << b;
        }
        Ok(())
    }

    /// Applies the changes so far as one batch, and returns how many units were redone. It cannot be cancelled.
    ///
    /// Each team's [`revealed`](Team::revealed) and [`hidden`](Team::hidden) then list the cells to repaint.
    pub fn update(&mut self, engine: &mut Engine) -> usize {
        let realigned = std::mem::take(&mut self.realigned);
        if realigned != 0 {
            self.units.touch_if(|unit| realigned >> unit.team & 1 != 0);
        }
        let Fog { units, teams, sightings, touched, views, .. } = self;
        let redone = units.update(engine, |engine, tracker, units, adding| {
            // A slab at a time, so that unlimited views of a large map take bounded memory.
            let farthest = units.iter().map(|(_, unit)| tracker.eye(unit).radius).max().unwrap_or(0);
            let view_bits = (2 * farthest as usize + 1).saturating_pow(2).min(tracker.grid.frame.area());
            for units in units.chunks(((1 << 30) / view_bits).clamp(1, 2048)) {
                let observers: Vec<Observer> = units.iter().map(|(_, unit)| unit.observer).collect();
                let (grid, observers) = (&tracker.grid, &observers[..]);
                engine.store(&Batch::new(&grid, tracker.sight, &observers), views).expect("the units were checked");
                dispatch!(engine.isa, simd => for (index, (_, unit)) in units.iter().enumerate() {
                    let view = views.get(index).expect("each unit has a view");
                    teams[unit.team].count(simd, &view, adding);
                    touched.mark(&view, unit.team);
                });
            }
            units.iter().for_each(|(id, unit)| sightings.place(UnitId(*id), unit.team, tracker.eye(unit).pos, adding));
        });

        teams.iter_mut().for_each(Team::start_update);
        dispatch!(engine.isa, simd => for (patch, changed) in touched.drain() {
            bits::ones(changed).for_each(#[inline(always)] |team| teams[team].recount(simd, patch));
            for team in 0..teams.len() {
                if (teams[team].allies & changed != 0 || realigned >> team & 1 != 0) && team::share(simd, teams, team, patch) {
                    sightings.clear_ghosts(&teams[team], patch);
                }
            }
            sightings.recheck(patch);
        });
        sightings.settle(teams);
        redone
    }

    /// Each unit that is not on `team`'s side and that it sees or remembers, as of the last update. One that is out of
    /// sight is remembered where it was last seen, until that cell is seen without it.
    pub fn sightings(&self, team: usize) -> Result<Vec<Sighting>> {
        let allies = self.team(team)?.allies;
        Ok(self.sightings.of(team).filter(|sighting| allies >> sighting.team & 1 == 0).collect())
    }

    /// The enemies that [see](crate::sees) a unit, each with its own radius and cone, as of the last update.
    pub fn enemies_seeing(&self, engine: &mut Engine, id: UnitId) -> Result<Vec<UnitId>> {
        self.unit(id)?;
        let Some((_, unit)) = self.units.applied_in(Tracker::<Unit>::slot_of(id.0)) else { return Ok(Vec::new()) };
        let (sight, pos, allies) = (&self.units.sight, self.units.eye(&unit).pos, self.teams[unit.team].allies);
        let enemies = self.units.applied().filter(|(_, other)| allies >> other.team & 1 == 0);
        let mut near: Vec<(u64, Eye)> = enemies.map(|(id, enemy)| (id, self.units.eye(&enemy))).collect();
        near.retain(|(_, eye)| sight.reaches(eye, None, sight.frame.step(eye.pos, pos)));
        near.retain(|(_, eye)| sight.reaches(eye, sight.sector(eye).as_ref(), sight.frame.step(eye.pos, pos)));
        let Some(radius) = near.iter().map(|(_, eye)| eye.radius).max() else { return Ok(Vec::new()) };
        // Sight is symmetric, so one look back, as far as the farthest of them sees, answers for all.
        let (back, pairs) = (Eye { pos, radius, ..Eye::default() }, Sight { shows_walls: false, ..*sight });
        let costs = engine.costs(self.grid(), &pairs);
        let view = engine.scratch[0].solo.view(costs, self.grid(), &pairs, &back);
        Ok(near.into_iter().filter(|(_, eye)| view.has(eye.pos)).map(|(id, _)| UnitId(id)).collect())
    }
}

impl std::fmt::Debug for Fog {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fog").field("bounds", &self.grid().bounds()).field("teams", &self.teams.len()).finish()
    }
}
