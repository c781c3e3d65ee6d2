//! The shadow of one cell in a quadrant, in exact fixed-point slopes.
//!
//! Measure a direction by its slope x / y. The blocker at (x, y) casts the shadow of a diamond inscribed in it, which
//! is the same shadow that it has in its octant:
//!
//! ```text
//! from  min((2x - 1) / 2y, 2x / (2y + 1))  to  max((2x + 1) / 2y, 2x / (2y - 1))
//! ```

/// Slopes are rounded down. Two different slopes are over 2⁻³³ apart, so they compare exactly.
const FRACTION: u32 = 40;
pub(super) const ONE: i64 = 1 << FRACTION;
/// Where a slope meets a row, rounding has lost under 2⁻²⁴, and a position that is not whole misses being so by over
/// 2⁻¹⁸. This margin lies between the two, which makes `floor` and `ceil` exact.
const MARGIN: i64 = ONE >> 20;

#[inline(always)]
pub(super) fn floor(position: i64) -> i32 {
    ((position + MARGIN) >> FRACTION) as i32
}

#[inline(always)]
pub(super) fn ceil(position: i64) -> i32 {
    ((position + ONE - MARGIN) >> FRACTION) as i32
}

#[inline(always)]
pub(super) fn slope(x: i32, y: i32) -> i64 {
    (((x as u64) << FRACTION) / y as u64) as i64
}

#[inline(always)]
pub(super) fn shadow_start(x: i32, y: i32) -> i64 {
    let shallow = i32::from(x > y);
    slope(2 * x - 1 + shallow, 2 * y + shallow)
}

#[inline(always)]
pub(super) fn shadow_end(x: i32, y: i32) -> i64 {
    let shallow = i32::from(x >= y);
    slope(2 * x + 1 - shallow, 2 * y - shallow)
}
