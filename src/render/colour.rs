//! Colours, and the palette that every kind of picture shares.

/// Red, green and blue, in sRGB.
pub(super) type Rgb = [u8; 3];

pub(super) const BACKGROUND: Rgb = [16, 18, 26];
pub(super) const TEXT: Rgb = [222, 226, 236];
pub(super) const LINE: Rgb = [255, 84, 112];

// Each of these is indexed by cell code: floor, wall, bush, window.
pub(super) const PLAIN: [Rgb; 4] = [[234, 230, 220], [48, 53, 70], [104, 172, 100], [124, 196, 236]];
pub(super) const SEEN: [Rgb; 4] = [[255, 228, 158], [204, 116, 58], [116, 186, 92], [140, 214, 246]];
pub(super) const UNSEEN: [Rgb; 4] = [[28, 32, 45], [72, 79, 102], [36, 76, 58], [44, 90, 134]];
/// What cells look like with no light on them, and how much of each colour they give back.
pub(super) const UNLIT: [Rgb; 4] = [[9, 10, 16], [30, 33, 46], [12, 30, 22], [16, 36, 58]];
pub(super) const ALBEDO: [[f32; 3]; 4] = [[1.1, 1.1, 1.1], [2.4, 2.4, 2.4], [0.25, 0.6, 0.22], [0.4, 0.85, 1.3]];

/// `from` at 0, `to` at 1.
pub(super) fn mix(from: Rgb, to: Rgb, amount: f32) -> Rgb {
    std::array::from_fn(|i| (f32::from(from[i]) + (f32::from(to[i]) - f32::from(from[i])) * amount + 0.5) as u8)
}

/// The heat scale from 0 to 1. It skips the blackest part of Inferno, which would pass for wall.
pub(super) fn heat(level: f32) -> Rgb {
    colorous::INFERNO.eval_continuous(0.14 + 0.86 * f64::from(level)).into_array()
}

/// Squeezes any amount of light into 0 to 1. Applied per channel, it lets very bright colours fade to white like film.
pub(super) fn tone(light: f32) -> f32 {
    // `max` also turns NaN into darkness.
    1.0 - (-2.0 * light.max(0.0)).exp()
}
