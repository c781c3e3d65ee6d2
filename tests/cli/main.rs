//! The `gridsight` command, run as a user would.

mod answers;
mod checks;
mod docs;
mod errors;
mod tables;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use gridsight::Grid;
use gridsight::maps::{self, Import};
use gridsight::ndarray::ArrayD;
use ndarray_npy::ReadableElement;
use serde_json::Value;

/// A scratch folder that has the sample maps, both loose and in `datasets/`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with_samples() -> Self {
        let folder = Folder(tempfile::tempdir().unwrap());
        std::fs::create_dir(folder.path("datasets")).unwrap();
        for file in
            std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets")).unwrap().map(Result::unwrap)
        {
            for place in [".", "datasets"] {
                std::fs::copy(file.path(), folder.path(place).join(file.file_name())).unwrap();
            }
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn grid(&self, name: &str) -> Grid {
        maps::load(self.path(name), &Import::default()).unwrap().grid
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridsight"));
        command.args(shlex::split(args).unwrap()).current_dir(&self.0);
        command
    }

    /// What it printed, to either stream, once it has exited with `status`.
    fn exits(&self, status: i32, args: &str) -> String {
        let Output { status: found, stdout, stderr } = self.command(args).output().unwrap();
        let printed = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert_eq!(found.code(), Some(status), "gridsight {args}\n{printed}");
        printed
    }

    fn run(&self, args: &str) -> String {
        self.exits(0, args)
    }

    fn json(&self, args: &str) -> Value {
        self.run(&format!("{args} --json")).parse().unwrap()
    }

    fn array<T: ReadableElement>(&self, args: &str) -> ArrayD<T> {
        self.run(&format!("{args} -o out.npy"));
        ndarray_npy::read_npy(self.path("out.npy")).unwrap()
    }
}
