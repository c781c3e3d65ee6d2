//! Bad input names its cause, exits with 2, and loses nothing.

use std::process::Stdio;

use crate::Folder;

#[test]
fn bad_input_is_named_and_the_output_file_is_kept() {
    let folder = Folder::with_samples();
    folder.write("outside.csv", "x,y\n1,1\n\n72,0\n");
    folder.write("half.csv", "x,y,facing\n1,1,90\n");
    folder.write("dark.csv", "x,y,radius,r,g,b\n1,1,2,1,1,1\n1,1,2,1,-1,1\n");
    folder.write("many.csv", "1,1\n".repeat(100_000));
    for (args, cause) in [
        ("fov absent.txt --at 0,0", "absent.txt"),
        ("fov keep.txt --at 3", "two whole numbers"),
        ("fov keep.txt --at -1,0", "-1,0 is outside the map"),
        ("fov keep.txt --observers outside.csv", "outside.csv: line 4"),
        ("fov keep.txt --observers half.csv", "line 2: a facing needs an arc"),
        ("fov keep.txt --at 1,1 --arc 90", "add --facing"),
        ("fov keep.txt --at 1,1 --facing NaN --arc 90", "finite"),
        ("fov keep.txt --at 1,1 --radius -1", "--radius"),
        ("fov keep.txt --at 1,1 --radius 4 --shape triangle", "arc below 180"),
        ("fov keep.txt --at 1,1 --hex odd-r --shape diamond", "leave the shape out"),
        ("fov keep.txt --at 1,1 --radius 4294967295 --each", "over the limit"),
        ("fov keep.txt --at 1,1 --threads 100000", "over the limit"),
        ("matrix keep.txt --observers many.csv", "--memory-limit"),
        ("exposure keep.txt --algorithm ray-fit", "use shadowcast"),
        ("light keep.txt --lights dark.csv", "dark.csv: line 3"),
        ("gen maze --size 40000x3", "32768"),
    ] {
        folder.write("kept.npy", "kept");
        let message = folder.exits(2, &format!("{args} -o kept.npy"));
        assert!(message.contains(cause), "{args}: {message}");
        assert_eq!(folder.read("kept.npy"), b"kept");
    }
}

#[test]
fn an_output_that_cannot_or_should_not_be_written_is_refused() {
    let folder = Folder::with_samples();
    let map = folder.read("keep.txt");
    assert!(folder.exits(2, "fov keep.txt --at 1,1 -o seen.bmp").contains(".npy, .png"));
    assert!(folder.exits(2, "fov keep.txt --at 1,1 -o nowhere/seen.png").contains("nowhere/seen.png"));
    assert!(folder.exits(2, "fov keep.txt --at 1,1 -o ./keep.txt").contains("also an input"));
    assert_eq!(folder.read("keep.txt"), map);
}

#[test]
fn a_reader_that_leaves_early_is_no_failure() {
    let folder = Folder::with_samples();
    let mut child = folder.command("gen noise --size 2000x2000").stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_bake_leaves_the_old_table_and_nothing_else() {
    let folder = Folder::with_samples();
    folder.run("gen noise --size 2000x2000 -o big.txt");
    folder.write("big.gsv", "old");
    let files = || std::fs::read_dir(folder.path(".")).unwrap().count();
    let (before, mut child) = (files(), folder.command("bake big.txt -o big.gsv").spawn().unwrap());
    // The draft has outgrown the map.
    let has_written = || {
        let open = std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
        open.filter_map(|fd| fd.path().metadata().ok()).any(|file| file.is_file() && file.len() > 4_100_000)
    };
    while !has_written() {
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((folder.read("big.gsv"), files()), (b"old".to_vec(), before));
}
