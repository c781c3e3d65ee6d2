//! What must hold of any field of view, and an outside opinion of ours.

use gridsight::check::reference;
use gridsight::ndarray::{Array2, ArrayView2, s};
use gridsight::{Cell, Diagonals, Grid, Kernel, Rules, Tiling, sees};

use crate::scenes::{for_seeds, single};

#[test]
fn every_map_up_to_three_by_three_is_right_from_every_cell() {
    let mut engines =
        [Kernel::Scan, Kernel::Beams, Kernel::Lanes, Kernel::Sweep].map(|kernel| single().with_kernel(kernel));
    let sealed = Rules::unlimited().with_diagonals(Diagonals::Sealed);
    for (width, height) in (1..=3).flat_map(|width| (1..=3).map(move |height| (width, height))) {
        for walls in 0..1 << (width * height) {
            let grid =
                Grid::from_fn(width, height, |at| (walls >> (at.y as usize * width + at.x as usize) & 1 == 1).into());
            let (grid, cells) = grid.map(|grid| (grid.clone(), grid.bounds().points().collect::<Vec<_>>())).unwrap();
            for (grid, rules) in
                [(grid.clone(), Rules::unlimited()), (grid.clone(), sealed), (grid.with_tiling(Tiling::OddR), sealed)]
            {
                let expected: Vec<_> = cells.iter().map(|&from| reference::fov(&grid, &rules, from)).collect();
                let seen_by =
                    |to| grid.standable().filter(|&from| reference::sees(&grid, &rules, from, to)).count() as u32;
                let counts = cells.iter().map(|&to| if grid.get(to) == Some(Cell::Floor) { seen_by(to) } else { 0 });
                for engine in &mut engines {
                    let views = engine.views(&grid, &rules, &cells).unwrap();
                    assert!(
                        views.iter().map(|view| view.to_array()).eq(expected.iter().cloned()),
                        "{engine:?} {grid:?}"
                    );
                    assert!(
                        engine.exposure(&grid, &rules).unwrap().into_iter().eq(counts.clone()),
                        "{engine:?} {grid:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn flipping_or_transposing_a_map_does_the_same_to_its_views() {
    let mut engine = single();
    for_seeds(100, |dice| {
        let grid = Grid::from_codes(dice.grid(70).to_codes().view()).unwrap();
        let (rules, at, codes) = (dice.round_rules(&grid), dice.point(&grid), grid.to_codes());
        let mut view = |codes: ArrayView2<u8>, at: (i32, i32)| {
            engine.fov(&Grid::from_codes(codes).unwrap(), &rules, at).unwrap().to_array()
        };
        let (plain, right, bottom) =
            (view(codes.view(), (at.x, at.y)), grid.width() as i32 - 1, grid.height() as i32 - 1);
        assert_eq!(view(codes.t(), (at.y, at.x)), plain.t());
        assert_eq!(view(codes.slice(s![.., ..;-1]), (right - at.x, at.y)), plain.slice(s![.., ..;-1]));
        assert_eq!(view(codes.slice(s![..;-1, ..]), (at.x, bottom - at.y)), plain.slice(s![..;-1, ..]));
    });
}

#[test]
fn the_pair_rule_is_symmetric_for_any_two_cells() {
    for_seeds(100, |dice| {
        let grid = dice.grid(40);
        let rules = dice.round_rules(&grid);
        for _ in 0..300 {
            let (a, b) = (dice.point(&grid), dice.point(&grid));
            assert_eq!(sees(&grid, &rules, a, b), sees(&grid, &rules, b, a), "{a} {b} {grid:?}");
        }
    });
}

#[test]
fn views_equal_fords_algorithm_as_another_crate_has_it() {
    let mut engine = single();
    for_seeds(60, |dice| {
        let (width, height) = (dice.side(60), dice.side(60));
        let grid = dice.walls(width, height);
        let (at, mut theirs) = (dice.point(&grid), Array2::from_elem((height, width), false));
        symmetric_shadowcasting::compute_fov(
            (at.x as isize, at.y as isize),
            &mut |(x, y)| grid.get((x as i32, y as i32)) != Some(Cell::Floor),
            &mut |(x, y)| grid.bounds().index((x as i32, y as i32)).into_iter().for_each(|index| theirs[index] = true),
        );
        assert_eq!(engine.fov(&grid, &Rules::unlimited(), at).unwrap().to_array(), theirs);
    });
}
