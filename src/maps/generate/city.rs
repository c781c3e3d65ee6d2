//! A town: streets cut it into blocks, blocks into lots, and slanting avenues cut through them all.

use super::Dice;
use super::canvas::{Canvas, FLOOR, Rect, WALL};

const LARGEST_BLOCK: usize = 52;
const LARGEST_LOT: usize = 18;
const AVENUE_SPACING: usize = 300;
const AVENUE_WIDTH: usize = 9;

pub(super) fn draw(width: usize, height: usize, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::new(width, height, FLOOR);
    let mut parts = vec![Rect { x: 1, y: 1, width: width.saturating_sub(2), height: height.saturating_sub(2) }];
    while let Some(part) = parts.pop() {
        let side = part.longer_side();
        if side > LARGEST_BLOCK {
            let street = dice.within(4..=6) + (side / 64).min(4);
            parts.extend(part.split(side / 3, street, dice));
        } else if !dice.one_in(9) {
            block(&mut canvas, part, dice);
        }
    }
    avenues(&mut canvas, dice);
    canvas
}

fn block(canvas: &mut Canvas, part: Rect, dice: &mut Dice) {
    if part.longer_side() > LARGEST_LOT {
        let alley = if dice.one_in(4) { 2 } else { 0 };
        part.split(7, alley, dice).into_iter().for_each(|lot| block(canvas, lot, dice));
    } else if !dice.one_in(6) {
        building(canvas, part, dice);
    }
}

/// Fills a lot but for a strip of garden, and sometimes a yard in one corner.
fn building(canvas: &mut Canvas, lot: Rect, dice: &mut Dice) {
    let mut part_of = |lot: Rect, least: usize, most: usize| {
        let [width, height] = [lot.width, lot.height].map(|side| side * dice.within(least..=most) / 100);
        Rect {
            x: lot.x + dice.below(2) * (lot.width - width),
            y: lot.y + dice.below(2) * (lot.height - height),
            width,
            height,
        }
    };
    let house = part_of(lot, 85, 100);
    canvas.fill(house, WALL);
    canvas.fill(part_of(house, 0, 55), FLOOR);
}

fn avenues(canvas: &mut Canvas, dice: &mut Dice) {
    // Columns per eight rows: one family leans right and the other left.
    for lean in [dice.within(3..=7), 8 * AVENUE_SPACING - dice.within(9..=16)] {
        let start = dice.below(AVENUE_SPACING);
        for y in 0..canvas.height {
            let first = (start + y * lean / 8) % AVENUE_SPACING;
            for end in (first..canvas.width + AVENUE_WIDTH).step_by(AVENUE_SPACING) {
                let x = end.saturating_sub(AVENUE_WIDTH);
                canvas.fill(Rect { x, y, width: end - x, height: 1 }, FLOOR);
            }
        }
    }
}
