//! A floor plan: the map is cut in two until each part is a room.

use super::Dice;
use super::canvas::{Canvas, FLOOR, Rect, WALL};

const SMALLEST: usize = 12;
const LARGEST: usize = 32;

pub(super) fn draw(width: usize, height: usize, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::new(width, height, WALL);
    let border = usize::from(width.min(height) > 2);
    let inside = Rect { x: border, y: border, width: width - 2 * border, height: height - 2 * border };
    let mut parts = vec![inside];
    while let Some(part) = parts.pop() {
        if part.longer_side() > LARGEST {
            parts.extend(part.split(SMALLEST.max(part.longer_side() / 4), 1, dice));
            continue;
        }
        canvas.fill(part, FLOOR);
        // Every room opens leftwards or upwards, so all of them lead to the first.
        let (left, top) = (part.x > border, part.y > border);
        let (left, top) = if left && top {
            [(true, false), (false, true), (true, true), (true, true)][dice.below(4)]
        } else {
            (left, top)
        };
        if left {
            let (offset, height) = door(part.height, dice);
            canvas.fill(Rect { x: part.x - 1, y: part.y + offset, width: 1, height }, FLOOR);
        }
        if top {
            let (offset, width) = door(part.width, dice);
            canvas.fill(Rect { x: part.x + offset, y: part.y - 1, width, height: 1 }, FLOOR);
        }
    }
    canvas
}

/// A door's place along a wall, and its width: at least two, because another wall may end behind one of its cells.
fn door(wall: usize, dice: &mut Dice) -> (usize, usize) {
    let width = dice.within(2..=3).min(wall);
    (dice.below(wall - width + 1), width)
}
