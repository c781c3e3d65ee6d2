//! The rules of sight.

use anyhow::{Result, bail};

use super::named;
use crate::maps::Map;
use crate::{Algorithm, Cone, Diagonals, Rules, Shape};

#[derive(clap::Args)]
pub(in crate::cli) struct SightFlags {
    /// How far observers see, in whole cells [default: unlimited]
    #[arg(long, value_name = "R", allow_negative_numbers = true, help_heading = HEADING)]
    pub radius: Option<u32>,
    /// The outline of the range [default: circle]
    #[arg(long, ignore_case = true, value_parser = named(Shape::ALL.map(|shape| (shape.name(), shape))))]
    #[arg(help_heading = HEADING)]
    pub shape: Option<Shape>,
    /// The middle of the cone, in degrees: 0 is +x, 90 is +y
    #[arg(long, value_name = "DEG", allow_negative_numbers = true, help_heading = HEADING)]
    pub facing: Option<f64>,
    /// The width of the cone, in degrees
    #[arg(long, value_name = "DEG", allow_negative_numbers = true, help_heading = HEADING)]
    pub arc: Option<f64>,
    /// Whether sight slips between walls that touch at a corner [default: open; sealed for images and ROS maps]
    #[arg(long, ignore_case = true, value_parser = named(Diagonals::ALL.map(|seam| (seam.name(), seam))))]
    #[arg(help_heading = HEADING)]
    pub diagonals: Option<Diagonals>,
    /// How shadows fall. ray-fit is not symmetric, and is for comparison in fov and verify [default: shadowcast]
    #[arg(long, ignore_case = true, value_parser = named(Algorithm::ALL.map(|how| (how.name(), how))))]
    #[arg(help_heading = HEADING)]
    pub algorithm: Option<Algorithm>,
}

const HEADING: &str = "Sight";

impl SightFlags {
    /// The rules for observers that have nothing of their own.
    pub fn rules(&self, map: &Map) -> Result<Rules> {
        Ok(self.round_rules(map).with_cone(self.cone(None, None)?))
    }

    /// The rules without the cone, for observers that each carry their own.
    pub fn round_rules(&self, map: &Map) -> Rules {
        let algorithm = self.algorithm.unwrap_or_default();
        let sealed = map.format.seals_diagonals() && algorithm == Algorithm::Shadowcast;
        Rules::unlimited()
            .with_radius(self.radius)
            .with_shape(self.shape.unwrap_or_default())
            .with_diagonals(self.diagonals.unwrap_or(if sealed { Diagonals::Sealed } else { Diagonals::Open }))
            .with_algorithm(algorithm)
    }

    /// The cone of an observer, whose own values come before the flags.
    pub fn cone(&self, facing: Option<f64>, arc: Option<f64>) -> Result<Option<Cone>> {
        match (facing.or(self.facing), arc.or(self.arc)) {
            (Some(facing), Some(arc)) => Ok(Some(Cone::new(facing, arc)?)),
            (None, None) => Ok(None),
            (Some(_), None) => bail!("a facing needs an arc: add --arc DEG"),
            (None, Some(_)) => bail!("an arc needs a facing: add --facing DEG"),
        }
    }
}
