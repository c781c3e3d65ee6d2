//! Each command gives the library's answer, in each form.

use gridsight::check::reference;
use gridsight::light::{self, Light, Lighting};
use gridsight::ndarray::{Array2, Axis, s};
use gridsight::{Cone, Diagonals, Engine, Observer, Rules, Shape, Tiling};
use serde_json::json;

use crate::Folder;

#[test]
fn fov_follows_every_rule_flag() {
    let folder = Folder::with_samples();
    let (grid, cone) = (folder.grid("keep.txt"), Cone::new(-45.0, 100.0).unwrap());
    for (flags, tiling, rules) in [
        ("", Tiling::Square, Rules::unlimited()),
        ("--radius 7 --shape Diamond", Tiling::Square, Rules::within(7).with_shape(Shape::Diamond)),
        ("--facing -45 --arc 100", Tiling::Square, Rules::unlimited().with_cone(cone)),
        ("--diagonals sealed", Tiling::Square, Rules::unlimited().with_diagonals(Diagonals::Sealed)),
        ("--hex even-q --radius 9", Tiling::EvenQ, Rules::within(9)),
    ] {
        let expected = reference::fov(&grid.clone().with_tiling(tiling), &rules, (20, 26)).into_dyn();
        assert_eq!(folder.array::<bool>(&format!("fov keep.txt --at 20,26 {flags}")), expected);
        assert_eq!(folder.array::<bool>(&format!("fov keep.txt --origin -30,-30 --at -10,-4 {flags}")), expected);
    }
}

#[test]
fn each_view_is_centred_and_rows_override_flags() {
    let folder = Folder::with_samples();
    folder.write("own.csv", "x,y,radius,facing\n20,9,3,90\n21,9,,180\n");
    let views = folder.array::<bool>("fov keep.txt --observers own.csv --radius 5 --arc 90 --each");
    assert_eq!(views.shape(), [2, 11, 11]);
    for (view, (x, radius, facing)) in views.axis_iter(Axis(0)).zip([(20, 3, 90.0), (21, 5, 180.0)]) {
        let observer = Observer::at((x, 9)).with_radius(radius).with_cone(Cone::new(facing, 90.0).unwrap());
        let whole = reference::fov(&folder.grid("keep.txt"), &Rules::unlimited(), observer);
        assert_eq!(view, whole.slice(s![4..15, x - 5..x + 6]).into_dyn());
    }
    assert_eq!(folder.array::<bool>("fov keep.txt --at 1,1 --at 2,2 --each").shape(), [2, 32, 72]);
}

#[test]
fn results_print_and_save_as_text() {
    let folder = Folder::with_samples();
    folder.write("row.txt", "..#.\n");
    folder.write("ends.csv", "0,0\n3,0\n");
    assert_eq!(folder.run("fov row.txt --at 0,0"), "@.#\n3 cells seen by 1 observer.\n");
    assert_eq!(folder.json("exposure row.txt")["counts"], json!([[2, 2, 0, 1]]));
    assert_eq!(folder.json("exposure row.txt --observers ends.csv")["counts"], json!([[1, 1, 0, 1]]));
    folder.run("matrix row.txt --observers ends.csv -o matrix.CSV");
    assert_eq!(folder.read("matrix.CSV"), b"1,0\n0,1\n");
    assert_eq!(folder.json("los row.txt --from 0,0 --to 3,0"), json!({ "visible": false, "blocker": [2, 0] }));
    assert_eq!(folder.json("los row.txt --from 0,0 --to 2,0")["path"], json!([[0, 0], [1, 0], [2, 0]]));
    folder.write("pairs.csv", "0,0,1,0\n1,0,3,0\n");
    assert_eq!(folder.run("los row.txt --pairs pairs.csv"), "x1,y1,x2,y2,visible\n0,0,1,0,1\n1,0,3,0,0\n");
    assert_eq!(folder.json("polygon row.txt --at 0.5,0.5")["area"], 2.0);
    assert_eq!(folder.json("verify row.txt"), json!({ "pairs": 2, "one_way": 0, "examples": [] }));
}

#[test]
fn maps_survive_every_format_that_can_be_written() {
    let folder = Folder::with_samples();
    for name in ["copy.txt", "copy.map", "copy.npy", "copy.csv", "copy.png"] {
        folder.run(&format!("convert town.map -o {name}"));
        assert_eq!(folder.grid(name), folder.grid("town.map"), "{name}");
    }
    assert_eq!(folder.run("gen caves --size 96x48 --seed 2").into_bytes(), folder.read("caves.txt"));
    let info = folder.json("info keep.txt");
    assert_eq!([&info["width"], &info["height"], &info["bushes"]], [72, 32, 24]);
}

#[test]
fn a_thin_diagonal_line_in_an_image_is_a_wall() {
    let folder = Folder::with_samples();
    folder.write("seam.pgm", "P2 2 2 255 255 0 0 255\n");
    assert_eq!(folder.json("los seam.pgm --from 0,0 --to 1,1")["visible"], false);
    assert_eq!(folder.json("los seam.pgm --from 0,0 --to 1,1 --diagonals open")["visible"], true);
}

#[test]
fn an_editors_file_lists_its_layers_and_gives_its_objects() {
    let folder = Folder::with_samples();
    folder.write(
        "level.tmx",
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="10" tileheight="10">
        <layer name="Ground" width="4" height="1"><data encoding="csv">1,1,1,1</data></layer>
        <layer name="Walls" width="4" height="1"><data encoding="csv">0,0,2,0</data></layer>
        <objectgroup name="Guards"><object x="35" y="5"><point/></object></objectgroup></map>"#,
    );
    let listed = folder.run("info level.tmx");
    assert!(["Ground", "Walls", "Guards", "--layer"].iter().all(|word| listed.contains(word)), "{listed}");
    assert!(folder.exits(2, "fov level.tmx --at 0,0").contains("Walls"));
    assert_eq!(
        folder.json("fov level.tmx --layer Walls --observers map:Guards")["cells"],
        json!([[false, false, true, true]])
    );
}

#[test]
fn light_is_the_librarys_and_a_viewer_sees_only_the_lit_side() {
    let folder = Folder::with_samples();
    folder.write("wall.txt", "..#..\n".repeat(3));
    folder.write("torch.csv", "x,y,radius\n0,1,3\n");
    let lighting = Lighting { ambient: [0.0, 0.0, 0.5], ..Lighting::default() };
    let expected = light::render(&mut Engine::new(), &folder.grid("wall.txt"), &lighting, &[Light::new((0, 1), 3)]);
    assert_eq!(
        folder.array::<f32>("light wall.txt --lights torch.csv --ambient 0,0,0.5"),
        expected.unwrap().into_dyn()
    );
    let wall = |viewer| folder.array::<f32>(&format!("light wall.txt --lights torch.csv --viewer {viewer}"))[[1, 2, 0]];
    assert_eq!([wall("1,1"), wall("4,1")], [0.75, 0.0]);
}

#[test]
fn a_file_with_no_rows_gives_an_empty_answer() {
    let folder = Folder::with_samples();
    folder.write("none.csv", "x,y\n");
    assert_eq!(folder.array::<bool>("matrix keep.txt --observers none.csv --targets chests.csv").shape(), [0, 3]);
    assert_eq!(folder.array::<bool>("matrix keep.txt --observers chests.csv --targets none.csv").shape(), [3, 0]);
    assert_eq!(
        folder.array::<u32>("exposure keep.txt --observers none.csv"),
        Array2::<u32>::zeros((32, 72)).into_dyn()
    );
}
