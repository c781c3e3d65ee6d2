//! A perfect maze, dug depth first between the cells whose coordinates are both odd.

use super::Dice;
use super::canvas::{Canvas, FLOOR, WALL};

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub(super) fn draw(width: usize, height: usize, dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::new(width, height, WALL);
    // A side too short for a border goes without.
    let [columns, rows] = [width as isize, height as isize].map(|side| if side > 2 { 1..side - 1 } else { 0..side });
    let index = |x: isize, y: isize| y as usize * width + x as usize;
    let (mut x, mut y) = (columns.start, rows.start);
    let mut trail: Vec<u8> = Vec::new();
    loop {
        canvas.cells[index(x, y)] = FLOOR;
        let (mut choices, mut count) = ([0; 4], 0);
        for (direction, (dx, dy)) in (0..).zip(DIRECTIONS) {
            let (x, y) = (x + 2 * dx, y + 2 * dy);
            choices[count] = direction;
            count += usize::from(columns.contains(&x) && rows.contains(&y) && canvas.cells[index(x, y)] == WALL);
        }
        let (direction, sign) = if count > 0 {
            let direction = choices[dice.below(count)];
            trail.push(direction);
            (direction, 1)
        } else {
            let Some(direction) = trail.pop() else { return canvas };
            (direction, -1)
        };
        let (dx, dy) = DIRECTIONS[usize::from(direction)];
        canvas.cells[index(x + sign * dx, y + sign * dy)] = FLOOR;
        (x, y) = (x + 2 * sign * dx, y + 2 * sign * dy);
    }
}
