//! The commands in the docs work as written.

use std::path::Path;

use crate::Folder;

/// Runs, in order, each line of a `sh` block that starts with `gridsight`.
#[test]
fn every_command_in_the_docs_runs() {
    let (root, mut count) = (Path::new(env!("CARGO_MANIFEST_DIR")), 0);
    for page in ["README.md", "docs/commands.md", "docs/sight.md", "docs/tables.md", "docs/light-and-fog.md"] {
        let (folder, text) = (Folder::with_samples(), std::fs::read_to_string(root.join(page)).unwrap());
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
