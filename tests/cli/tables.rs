//! The table commands.

use std::io::Read;

use gridsight::ndarray::{Array1, Array2};
use ndarray_npy::ReadNpyExt;
use serde_json::json;

use crate::Folder;

#[test]
fn shards_merge_and_updates_reuse_the_bakes_flags() {
    let folder = Folder::with_samples();
    let flags = "--walls X --radius 9 --hex odd-q --origin -4,7";
    let map = String::from_utf8(folder.read("keep.txt")).unwrap().replace('#', "X");
    folder.write("x.txt", &map);
    folder.run(&format!("bake x.txt {flags} -o whole.gsv"));
    (1..=3).for_each(|part| _ = folder.run(&format!("bake x.txt {flags} --shard {part}/3 -o {part}.gsv")));
    folder.run("merge 3.gsv 1.gsv 2.gsv -o merged.gsv");
    assert!(folder.read("merged.gsv") == folder.read("whole.gsv"));
    assert!(folder.exits(2, "merge 1.gsv 3.gsv -o merged.gsv").contains("missing: 2"));
    assert!(folder.exits(2, "query 1.gsv --from 0,9").contains("merge"));
    assert_eq!(folder.json("info 2.gsv")["shard"], json!([2, 3]));
    assert_eq!(folder.json(&format!("bake x.txt {flags} --estimate"))["bytes"], folder.read("whole.gsv").len());

    folder.write("x.txt", map.replacen("X.", "XX", 1));
    let update = folder.json("update merged.gsv x.txt -o merged.gsv");
    assert!(update["redone"].as_u64() < update["observers"].as_u64().map(|all| all / 2));
    folder.run(&format!("bake x.txt {flags} -o whole.gsv"));
    assert!(folder.read("merged.gsv") == folder.read("whole.gsv"));
}

#[test]
fn a_table_answers_as_its_map_does() {
    let folder = Folder::with_samples();
    folder.run("bake keep.txt --radius 12 -o keep.gsv");
    for question in [
        "exposure {}",
        "matrix {} --observers guards.csv --targets torches.csv",
        "cover {} --threats guards.csv --targets chests.csv --near 30,20",
    ] {
        assert_eq!(
            folder.json(&question.replace("{}", "keep.gsv")),
            folder.json(&question.replace("{}", "keep.txt --radius 12"))
        );
    }
    assert_eq!(folder.json("verify keep.gsv")["pairs"], folder.json("verify keep.txt --radius 12")["pairs"]);
    let sees = |flags| folder.json(&format!("query keep.gsv --from 17,2 --to 40,2 {flags}"))["answers"][0].clone();
    assert_eq!([sees(""), sees("--radius 30"), sees("--radius 30 --facing 180 --arc 90")], [false, true, false]);
    assert!(folder.exits(2, "query keep.gsv --from 1,1 --diagonals sealed").contains("conflicts with the table"));
    assert!(folder.exits(2, "bake keep.txt --facing 0 --arc 90 -o keep.gsv").contains("cone"));
}

#[test]
fn a_damaged_table_fails_verification() {
    let folder = Folder::with_samples();
    folder.run("bake keep.txt -o keep.gsv");
    let mut bytes = folder.read("keep.gsv");
    let middle = bytes.len() / 2;
    bytes[middle] ^= 4;
    folder.write("keep.gsv", &bytes);
    assert!(folder.exits(1, "verify keep.gsv").contains("fails its checksum"));
    folder.write("keep.gsv", &bytes[..middle]);
    assert!(folder.exits(2, "query keep.gsv --from 1,1").contains("keep.gsv: the table is damaged: it is cut short"));
}

#[test]
fn a_table_exports_as_an_undirected_graph() {
    let folder = Folder::with_samples();
    folder.write("bend.txt", "..\n#.\n#.\n");
    folder.run("bake bend.txt --origin 10,20 --radius 1 -o bend.gsv");
    folder.run("export bend.gsv -o edges.csv");
    let edges = "source,target,type,x1,y1,x2,y2\n0,1,Undirected,10,20,11,20\n0,2,Undirected,10,20,11,21\n\
        1,2,Undirected,11,20,11,21\n2,3,Undirected,11,21,11,22\n";
    assert_eq!(folder.read("edges.csv"), edges.as_bytes());

    folder.run("export bend.gsv -o graph.npz");
    let mut archive = zip::ZipArchive::new(std::fs::File::open(folder.path("graph.npz")).unwrap()).unwrap();
    let mut member = |name: &str| {
        let mut bytes = Vec::new();
        archive.by_name(&format!("{name}.npy")).unwrap().read_to_end(&mut bytes).unwrap();
        std::io::Cursor::new(bytes)
    };
    assert_eq!(Array1::<i64>::read_npy(member("indptr")).unwrap().to_vec(), [0, 2, 4, 7, 8]);
    assert_eq!(Array1::<i32>::read_npy(member("indices")).unwrap().to_vec(), [1, 2, 0, 2, 0, 1, 3, 2]);
    assert_eq!(Array1::<bool>::read_npy(member("data")).unwrap().to_vec(), [true; 8]);
    assert_eq!(Array2::<i32>::read_npy(member("nodes")).unwrap().row(3).to_vec(), [11, 22]);
}
