//! Symbols for single cells.

use super::colour::Rgb;

/// What a marked cell stands for. Where marks share a cell, the one listed last here is on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Marker {
    /// A step of a shot path: a small pink dot, or `*`.
    Path,
    /// The cell that stops a shot: a red cross, or `X`.
    Blocker,
    /// A light: a small white dot, or `i`.
    Light,
    /// Something to be seen: a green diamond, or `T`.
    Target,
    /// Something to hide from: a red triangle, or `!`.
    Threat,
    /// Someone who looks: a blue disc, or `@`.
    Observer,
}

impl Marker {
    pub(super) fn letter(self) -> char {
        ['*', 'X', 'i', 'T', '!', '@'][self as usize]
    }

    pub(super) fn colour(self) -> Rgb {
        match self {
            Marker::Path => [255, 84, 112],
            Marker::Blocker | Marker::Threat => [244, 52, 52],
            Marker::Light => [255, 252, 236],
            Marker::Target => [40, 208, 132],
            Marker::Observer => [48, 148, 255],
        }
    }

    /// How far `x, y` is outside the symbol, which fits a circle of radius 1 about the origin; negative inside.
    pub(super) fn distance(self, x: f32, y: f32) -> f32 {
        use std::f32::consts::FRAC_1_SQRT_2;
        let (across, down) = (x.abs(), y.abs());
        match self {
            Marker::Path | Marker::Light => x.hypot(y) - 0.45,
            Marker::Blocker => ((across - down).abs() - 0.3).max(across + down - 1.35) * FRAC_1_SQRT_2,
            Marker::Target => (across + down - 1.0) * FRAC_1_SQRT_2,
            Marker::Threat => (0.866 * across - 0.5 * y - 0.45).max(y - 0.65),
            Marker::Observer => x.hypot(y) - 0.85,
        }
    }
}
