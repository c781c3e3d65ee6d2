//! The kinds of map file, and how to tell them apart.

use std::path::Path;

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A letter to a cell.
    Text,
    /// A Moving AI benchmark `.map`.
    MovingAi,
    /// Rows of numbers.
    Csv,
    /// A two-dimensional NumPy array. Needs the `npy` feature.
    Npy,
    /// A PNG, PGM, PBM or PPM picture. Needs the `images` feature.
    Image,
    /// The YAML file of a ROS occupancy map. Needs the `ros` feature.
    Ros,
    /// A Tiled map in XML or JSON. Needs the `tiled` feature.
    Tiled,
    /// An LDtk project. Needs the `ldtk` feature.
    Ldtk,
}

impl Format {
    /// The usual name, such as `Moving AI`.
    pub const fn name(self) -> &'static str {
        ["text", "Moving AI", "CSV", "NumPy", "image", "ROS", "Tiled", "LDtk"][self as usize]
    }

    /// Whether diagonals are sealed by default, because a thin diagonal line is drawn as a wall.
    pub const fn seals_diagonals(self) -> bool {
        matches!(self, Format::Image | Format::Ros)
    }

    /// The format that a file name's extension stands for.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Format> {
        Some(match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" => Format::Text,
            "map" => Format::MovingAi,
            "csv" | "tsv" => Format::Csv,
            "npy" => Format::Npy,
            "png" | "pgm" | "pbm" | "ppm" | "pnm" => Format::Image,
            "yaml" | "yml" => Format::Ros,
            "tmx" | "tmj" | "json" | "xml" => Format::Tiled,
            "ldtk" | "ldtkl" => Format::Ldtk,
            _ => return None,
        })
    }

    /// Lets a file's first bytes overrule its name, which a pipe does not have and several formats share.
    pub(super) fn detect(path: &Path, bytes: &[u8]) -> Format {
        let head = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(512)]).0.to_ascii_lowercase();
        let first_word = head.split_whitespace().next().unwrap_or_default();
        let is_json = first_word.starts_with('{') && head.contains("\":");
        let is_netpbm = matches!(first_word.as_bytes(), [b'p', b'1'..=b'7']);
        match Format::from_path(path) {
            _ if bytes.starts_with(b"\x93NUMPY") => Format::Npy,
            _ if bytes.starts_with(b"\x89PNG") => Format::Image,
            None | Some(Format::Tiled) if head.contains("\"ldtk project json\"") => Format::Ldtk,
            None if is_json || matches!(first_word, "<?xml" | "<map") => Format::Tiled,
            None if is_netpbm => Format::Image,
            None | Some(Format::Text | Format::MovingAi) => match first_word {
                "type" | "height" | "width" => Format::MovingAi,
                _ => Format::Text,
            },
            Some(format) => format,
        }
    }
}
