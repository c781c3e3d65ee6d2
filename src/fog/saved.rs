//! Fog in a form that goes into a saved game.

use super::{Fog, MAX_TEAM_UNITS, Sighting, Unit, UnitId};
use crate::grid::{Pos, bits};
use crate::{Cone, Engine, Error, Grid, Observer, Point, Result, Rules};

const VERSION: u32 = 1;

/// All of a [`Fog`] but its map and rules: units, alliances, explored cells and ghosts. With the `serde` feature it
/// can be serialised, and it carries a version so that later releases can read it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Saved {
    version: u32,
    origin: Point,
    size: [usize; 2],
    tiling: u8,
    teams: Vec<SavedTeam>,
    /// By slot, so that handles stay the same.
    units: Vec<Option<SavedUnit>>,
    next_serial: u64,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct SavedTeam {
    allies: Vec<usize>,
    /// The lengths of the runs of unexplored and explored cells in turn, row by row; on flat-top hexes, column by column.
    explored: Vec<u32>,
    sightings: Vec<Sighting>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct SavedUnit {
    id: UnitId,
    team: usize,
    at: Point,
    radius: Option<u32>,
    /// The facing and the arc.
    cone: Option<[f64; 2]>,
}

impl Fog {
    /// Everything that [`restore`](Self::restore) needs, including changes to units that wait for an update.
    pub fn save(&self) -> Saved {
        let (frame, map) = (self.grid().frame, self.grid().bounds());
        let teams = self.teams.iter().map(|team| {
            let mut explored = vec![0];
            for pos in (0..frame.height).flat_map(|y| (0..frame.width).map(move |x| Pos { x, y })) {
                match explored.len() {
                    runs if team.patches.get(&team.explored, pos) == (runs % 2 == 0) => explored[runs - 1] += 1,
                    _ => explored.push(1),
                }
            }
            let allies = bits::ones(team.wanted_allies & !(1 << team.number)).collect();
            SavedTeam { allies, explored, sightings: self.sightings.of(team.number).collect() }
        });
        let unit = |(id, Unit { team, observer: Observer { at, radius, cone } })| SavedUnit {
            id: UnitId(id),
            team,
            at,
            radius,
            cone: cone.map(|cone: Cone| [cone.facing(), cone.arc()]),
        };
        Saved {
            version: VERSION,
            origin: map.origin,
            size: [map.width, map.height],
            tiling: frame.tiling as u8,
            teams: teams.collect(),
            units: self.units.wanted().map(|slot| slot.map(unit)).collect(),
            next_serial: self.units.next_serial,
        }
    }

    /// Carries on from `saved`, with the same handles, and brings it up to date. The map must have the same shape.
    pub fn restore(engine: &mut Engine, grid: Grid, rules: &Rules, saved: &Saved) -> Result<Self> {
        let (frame, map, refusal) = (grid.frame, grid.bounds(), |why: &str| Error::Saved(why.into()));
        if saved.version != VERSION {
            return Err(refusal(&format!("it has version {}, but this gridsight reads {VERSION}", saved.version)));
        }
        if (saved.origin, saved.size, saved.tiling) != (map.origin, [map.width, map.height], frame.tiling as u8) {
            return Err(refusal("it is for a map of another size, origin or tiling"));
        }
        let mut fog = Fog::new(engine, grid, rules, saved.teams.len())?;
        let mut units = vec![None; saved.units.len()];
        for (slot, unit) in units.iter_mut().zip(&saved.units) {
            let Some(SavedUnit { id, team, at, radius, cone }) = *unit else { continue };
            if fog.team(team)?.units == MAX_TEAM_UNITS {
                return Err(refusal("a team has too many units"));
            }
            fog.teams[team].units += 1;
            let cone = cone.map(|[facing, arc]| Cone::new(facing, arc)).transpose()?;
            *slot = Some((id.0, Unit { team, observer: Observer { at, radius, cone } }));
        }
        if !fog.units.adopt(units, saved.next_serial)? {
            return Err(refusal("its units' handles make no sense"));
        }
        for (number, team) in saved.teams.iter().enumerate() {
            team.allies.iter().try_for_each(|&ally| fog.set_allied(number, ally, true))?;
            if team.explored.iter().map(|&len| u64::from(len)).sum::<u64>() != frame.area() as u64 {
                return Err(refusal("its explored cells do not cover the map"));
            }
            let (patches, mut start) = (fog.teams[number].patches, 0);
            for (run, &len) in team.explored.iter().enumerate() {
                for pos in (start..start + len as usize * (run % 2)).map(|index| frame.pos(index)) {
                    fog.teams[number].explored.as_flattened_mut()[patches.row(pos)] |=
                        1 << (pos.x % super::patch::WIDTH);
                }
                start += len as usize;
            }
            // Units in sight come back as ghosts, which the update replaces if they still are.
            for sighting in &team.sightings {
                fog.team(sighting.team)?;
                let alive = fog.unit(sighting.unit).is_ok_and(|unit| unit.team == sighting.team);
                fog.sightings.haunt(number, sighting.unit, sighting.team, frame.locate(sighting.at)?, alive);
            }
        }
        fog.update(engine);
        Ok(fog)
    }
}
