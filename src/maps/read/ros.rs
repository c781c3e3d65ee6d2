//! ROS occupancy maps: a YAML file that names an image and says how Nav2 reads it.

use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::budget::BudgetBreach;

use super::picture;
use crate::maps::error::{Parsed, bail, fault, quoted};
use crate::maps::{Format, Import, Map, Source, Unknown};

#[derive(Deserialize)]
struct Description {
    image: String,
    resolution: f64,
    /// ROS 1's map saver may write the yaw as `-nan`, which YAML takes for text.
    origin: [Value; 3],
    occupied_thresh: f64,
    free_thresh: f64,
    negate: Option<Value>,
    mode: Option<String>,
}

pub(super) fn read(source: &Source, import: &Import) -> Parsed<Map> {
    let yaml: Description = serde_saphyr::from_str(&source.text()).map_err(|error| match error.budget_breach() {
        Some(BudgetBreach::Depth { depth }) => fault!("nested deeper than the limit of {}", depth - 1),
        _ => fault!("not a ROS map description: {}", error.without_snippet()),
    })?;
    let verdicts = yaml.verdicts()?;
    let unknown = import.unknown.unwrap_or_default() == Unknown::Wall;
    let is_wall = |[red, green, blue, alpha]: [u8; 4]| {
        let sum = usize::from(red) + usize::from(green) + usize::from(blue);
        verdicts[sum].filter(|_| alpha == u8::MAX).unwrap_or(unknown)
    };
    let mut map = Map::new(source.follow(&yaml.image, |image| picture::walls(&image.bytes, is_wall))?, Format::Ros);
    map.details.insert("resolution".into(), yaml.resolution.into());
    map.details.insert("pose".into(), yaml.origin.iter().map(Value::as_f64).collect());
    Ok(map)
}

impl Description {
    /// Whether a pixel is occupied, if that is known, by the sum of its red, green and blue.
    fn verdicts(&self) -> Parsed<Vec<Option<bool>>> {
        const WHITE: u16 = 3 * 255;
        let negate = match &self.negate {
            None => false,
            Some(Value::Bool(negate)) => *negate,
            Some(Value::Number(number)) => number.as_f64() != Some(0.0),
            Some(other) => bail!("negate: {} is not 0, 1, true or false", quoted(&other.to_string())),
        };
        let by_thresholds = |sum: u16, between| match f64::from(if negate { sum } else { WHITE - sum }) / 765.0 {
            chance if chance >= self.occupied_thresh => Some(true),
            chance if chance <= self.free_thresh => Some(false),
            _ => between,
        };
        let sums = 0..=WHITE;
        Ok(match self.mode.as_deref().unwrap_or("trinary").to_ascii_lowercase().as_str() {
            "trinary" => sums.map(|sum| by_thresholds(sum, None)).collect(),
            "scale" => sums.map(|sum| by_thresholds(sum, Some(false))).collect(),
            "raw" => sums.map(|sum| (sum + 1) / 3).map(|percent| (percent <= 100).then_some(percent == 100)).collect(),
            other => bail!("mode: {} is not trinary, scale or raw", quoted(other)),
        })
    }
}
