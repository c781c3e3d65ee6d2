//! Pictures, read back as pixels and as text.
#![cfg(feature = "render")]

use std::collections::HashSet;
use std::io::Cursor;

use gridsight::ndarray::{Array2, Array3, array, s};
use gridsight::polygon::Scene;
use gridsight::render::{Error, Marker, Picture, write_map_png, write_mask_png, write_svg};
use gridsight::{Bounds, Cell, Grid, Point, Tiling};

/// The samples of the PNG that `write` makes, indexed `[y, x, channel]`.
fn decode(write: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>) -> Array3<u8> {
    let mut file = Vec::new();
    write(&mut file).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut samples).unwrap();
    Array3::from_shape_vec((info.height as usize, info.width as usize, info.color_type.samples()), samples).unwrap()
}

fn pixels(picture: &Picture<'_>) -> Array2<[u8; 3]> {
    let samples = decode(|file| picture.write_png(file));
    samples.map_axis(gridsight::ndarray::Axis(2), |rgb| [rgb[0], rgb[1], rgb[2]])
}

/// The row and column of each pixel that differs.
fn changed(before: &Picture<'_>, after: &Picture<'_>) -> Vec<(usize, usize)> {
    let (before, after) = (pixels(before), pixels(after));
    before.indexed_iter().filter(|&(at, &colour)| after[at] != colour).map(|(at, _)| at).collect()
}

fn all_kinds() -> Grid {
    Grid::from_codes(array![[0, 1, 2, 3], [0, 1, 2, 3]].view()).unwrap()
}

#[test]
fn every_kind_of_cell_looks_different_seen_and_unseen() {
    let (grid, seen) = (all_kinds(), array![[true; 4], [false; 4]]);
    let (counts, light) = (Array2::from_elem((2, 4), 5), Array3::from_elem((2, 4, 3), 0.5));
    for (picture, colours) in [
        (Picture::map(&grid), 4),
        (Picture::view(&grid, seen.view()).unwrap(), 8),
        (Picture::heat(&grid, counts.view(), "count").unwrap(), 4),
        (Picture::light(&grid, light.view()).unwrap(), 4),
    ] {
        let image = pixels(&picture);
        let middles: HashSet<_> = image.slice(s![80..400;200, 100..;200]).into_iter().collect();
        assert_eq!(middles.len(), colours);
    }
}

#[test]
fn small_maps_are_enlarged_and_large_ones_get_a_pixel_a_cell() {
    for (width, expected) in [(4, (400, 800)), (100, (20, 1000)), (512, (4, 1024)), (3000, (2, 3000))] {
        assert_eq!(pixels(&Picture::map(&Grid::new(width, 2).unwrap())).dim(), expected);
    }
}

#[test]
fn hexagons_have_the_right_area_and_place_in_every_layout() {
    for tiling in Tiling::ALL.into_iter().filter(|tiling| tiling.is_hex()) {
        let open = Grid::new(16, 3).unwrap().with_tiling(tiling).with_origin((-5, 7)).unwrap();
        let middle = |cell: (i32, i32)| {
            let mut walled = open.clone();
            walled.set((cell.0 - 5, cell.1 + 7), Cell::Wall).unwrap();
            let wall = changed(&Picture::map(&open), &Picture::map(&walled));
            assert!((wall.len() as f64 / (64.0 * 64.0 * 0.75f64.sqrt()) - 1.0).abs() < 0.02, "{tiling:?}");
            let (y, x) = wall.iter().fold((0, 0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
            [x, y].map(|sum| sum as f64 / wall.len() as f64 / 64.0)
        };
        let (first, other, expected) = (middle((0, 0)), middle((15, 1)), tiling.centre(Point::new(15, 1)));
        assert!((0..2).all(|axis| (other[axis] - first[axis] - expected[axis]).abs() < 0.02), "{tiling:?}");
    }
}

#[test]
fn marks_and_lines_land_on_their_cells() {
    let grid = Grid::new(8, 8).unwrap().with_origin((-3, 10)).unwrap();
    let plain = Picture::map(&grid);
    let cells = |picture: Picture<'_>| -> HashSet<_> {
        changed(&plain, &picture).into_iter().map(|(y, x)| (x / 128, y / 128)).collect()
    };
    assert_eq!(cells(plain.clone().mark([(-1, 15), (99, 0)], Marker::Threat)), [(2, 5)].into());
    assert_eq!(cells(plain.clone().arrow((0, 11), (0, 13))), [(3, 1), (3, 2), (3, 3)].into());
    assert_eq!(cells(plain.clone().line((0, 11), (-1, 11)).line((0, 11), (i32::MAX, 0))), [(2, 1), (3, 1)].into());
}

#[test]
fn light_gets_brighter_without_clipping_or_choking() {
    let grid = Grid::new(1100, 1).unwrap();
    let mut light = Array3::from_shape_fn((1, 1100, 3), |(_, x, _)| x as f32);
    light.slice_mut(s![0, 1..4, 0]).assign(&array![f32::NAN, -1.0, f32::INFINITY]);
    let image = pixels(&Picture::light(&grid, light.view()).unwrap());
    let reds: Vec<u8> = image.iter().step_by(200).map(|rgb| rgb[0]).collect();
    assert!(reds.is_sorted_by(|a, b| a < b), "{reds:?}");
    assert_eq!([1, 2, 3].map(|x| image[[0, x]][0]), [reds[0], reds[0], 255]);
}

#[test]
fn heat_maps_get_a_legend_whatever_their_counts() {
    let grid = Grid::new(1, 600).unwrap();
    for most in [0, 1, 7, 1000, u32::MAX] {
        let counts = Array2::from_elem((600, 1), most);
        let picture = Picture::heat(&grid, counts.view(), &"é long label ".repeat(20)).unwrap();
        let colours: HashSet<_> = pixels(&picture).slice(s![600.., ..]).iter().copied().collect();
        assert!(colours.len() > 200);
        assert!(picture.to_terminal(400, false).ends_with(&format!(" {}\n", most.max(1))));
    }
}

#[test]
fn text_is_readable_without_colour() {
    let grid = all_kinds();
    assert_eq!(Picture::map(&grid).to_terminal(4, false), grid.to_string());
    let counts = array![[0, 99, 5, 99], [10, 99, 9, 99]];
    let heat = Picture::heat(&grid, counts.view(), "seen by").unwrap();
    assert_eq!(heat.to_terminal(80, false), ".#+=\n&#&=\nseen by: 0 .,:;~+oO%& 10\n");

    let open = Grid::new(6, 1).unwrap().with_origin((-2, 0)).unwrap();
    let shot = Picture::map(&open).mark([(-2, 0)], Marker::Observer).mark([(-2, 0), (2, 0)], Marker::Target);
    assert_eq!(shot.arrow((-2, 0), (2, 0)).to_terminal(80, false), "@-->T.\n");
}

#[test]
fn hex_lines_are_shifted_in_text() {
    let text = |tiling| Picture::map(&all_kinds().with_tiling(tiling)).to_terminal(80, false);
    assert_eq!(text(Tiling::OddR), ". # \" =\n . # \" =\n");
    assert_eq!(text(Tiling::EvenR), " . # \" =\n. # \" =\n");
    assert_eq!(text(Tiling::OddQ), ".   \"\n  #   =\n.   \"\n  #   =\n");
    assert_eq!(text(Tiling::EvenQ), "  #   =\n.   \"\n  #   =\n.   \"\n");
}

#[test]
fn thumbnails_fit_and_keep_their_marks() {
    for tiling in Tiling::ALL {
        let grid = Grid::from_fn(203, 77, |at| (at.x % 9 == 0).into()).unwrap().with_tiling(tiling);
        let picture = Picture::map(&grid).mark([(202, 76)], Marker::Observer).line((0, 0), (202, 70));
        for columns in [1, 7, 80, 203, 405, 406] {
            let (plain, coloured) = (picture.to_terminal(columns, false), picture.to_terminal(columns, true));
            assert!(plain.lines().all(|line| line.len() <= columns) && plain.contains('@') && !plain.contains('\x1b'));
            assert!(coloured.contains('@') && coloured.lines().all(|line| line.contains("\x1b[0m")));
        }
    }
}

#[test]
fn a_crop_is_clipped_to_the_map() {
    let grid = all_kinds().with_origin((-9, -9)).unwrap();
    let picture = Picture::map(&grid).mark([(-9, -9), (-6, -8)], Marker::Observer);
    let corner = picture.clone().crop(Bounds::around((-6, -7), 1)).unwrap();
    assert_eq!((corner.to_terminal(80, false).as_str(), pixels(&corner).dim()), ("\"@\n", (200, 400)));
    let everything = picture.clone().crop(Bounds::around((0, 0), u32::MAX)).unwrap();
    assert_eq!(everything.to_terminal(80, false), picture.to_terminal(80, false));
    assert!(matches!(picture.crop(Bounds::around((0, 0), 2)), Err(Error::EmptyCrop { .. })));
}

#[test]
fn maps_and_masks_come_back_from_their_pngs() {
    let walls = Array2::from_shape_fn((5, 300), |(y, x)| (x * x + y) % 3 == 0);
    let grid = Grid::from_array(walls.view()).unwrap().with_tiling(Tiling::OddQ);
    assert_eq!(
        decode(|file| write_map_png(&grid, file)).slice(s![.., .., 0]),
        walls.map(|&wall| u8::from(!wall) * 255)
    );
    let mask = decode(|file| write_mask_png(walls.view(), file));
    assert_eq!(mask.slice(s![..;3, ..;3, 0]), walls.map(|&set| u8::from(set) * 255));
}

#[test]
fn what_cannot_be_drawn_is_an_error() {
    let grid = all_kinds();
    let message = Picture::view(&grid, Array2::default((4, 2)).view()).unwrap_err().to_string();
    assert_eq!(message, "the array to draw has shape [4, 2], but this map needs [2, 4]");
    assert!(matches!(Picture::heat(&grid, Array2::zeros((2, 3)).view(), ""), Err(Error::Shape { .. })));
    assert!(matches!(Picture::light(&grid, Array3::zeros((2, 4, 4)).view()), Err(Error::Shape { .. })));
    assert!(matches!(write_mask_png(Array2::default((0, 3)).view(), Vec::new()), Err(Error::Size { .. })));
    assert!(matches!(write_map_png(&grid, Vec::new()), Err(Error::NotBlackAndWhite { count: 4 })));
}

#[test]
fn a_full_disk_is_noticed_at_any_point() {
    let grid = Grid::from_fn(1100, 2, |at| (at.x % 7 == 0).into()).unwrap();
    let mut whole = Vec::new();
    Picture::map(&grid).write_png(&mut whole).unwrap();
    for room in 0..whole.len() {
        assert!(matches!(Picture::map(&grid).write_png(&mut whole[..room]), Err(Error::Io(_))), "{room}");
    }
}

#[test]
fn svg_has_the_map_the_polygon_and_the_eye_and_keeps_text_as_text() {
    let scene = Scene::from_grid(&Grid::from_codes(array![[0, 1, 1]].view()).unwrap().with_origin((7, 7)).unwrap());
    let (scene, mut file) = (scene.unwrap(), Vec::new());
    write_svg(&scene, &[scene.polygon([7.5, 7.25]).unwrap()], "</title><b>&\0", &mut file).unwrap();
    let svg = String::from_utf8(file).unwrap();
    let title = "<title>&lt;/title&gt;&lt;b&gt;&amp; </title>";
    for part in [title, r#"d="M1,0h2v1h-2z""#, r#"points="1,1 0,1 0,0 1,0""#, r#"cx="0.5" cy="0.25""#] {
        assert!(svg.contains(part), "{part} is not in {svg}");
    }
}
