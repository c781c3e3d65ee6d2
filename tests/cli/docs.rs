//! The commands in the docs work as written.

use std::path::Path;

use crate::Folder;

/// Runs, in order, each line of a `sh` block that starts with `gridsight`.
#[test]
fn every_command_in_the_docs_runs() {
    let (root, mut count) = (Path::new(env!("CARGO_MANIFEST_DIR")), 0);
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages.filter(|path| path.is_file()).chain([root.join("README.md")]) {
        let (folder, text) = (Folder::with_samples(), std::fs::read_to_string(page).unwrap());
        let lines = text.split("```sh\n").skip(1).flat_map(|rest| rest.lines().take_while(|line| *line != "```"));
        for line in lines {
            let Some(args) = line.strip_prefix("gridsight ").or(line.strip_prefix("cargo run --release -- ")) else {
                continue;
            };
            folder.exits(i32::from(args.contains("# exits with 1")), args);
            count += 1;
        }
    }
    assert!(count > 20, "only {count} commands were found");
}
