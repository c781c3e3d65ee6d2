//! Files that are replaced whole or not at all, and files that are mapped.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use memmap2::Mmap;

/// The next contents of a file. Until [`commit`](Self::commit), the old ones stay, even if the process is killed.
pub(crate) struct Draft(BufWriter<AtomicWriteFile>);

impl Draft {
    pub fn open(path: &Path) -> io::Result<Self> {
        // A link keeps pointing where it did.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(Draft(BufWriter::with_capacity(1 << 18, AtomicWriteFile::open(path)?)))
    }

    pub fn writer(&mut self) -> &mut (impl Write + Send + use<>) {
        &mut self.0
    }

    /// Syncs the new contents to disk and gives them the file's name.
    pub fn commit(self) -> io::Result<()> {
        self.0.into_inner().map_err(io::IntoInnerError::into_error)?.commit()
    }
}

/// A file's bytes, which are read only when they are touched.
#[allow(unsafe_code, reason = "no safe call maps a file")]
pub(crate) fn map(path: &Path) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while they are mapped. A `Draft` replaces a file by renaming, which leaves the
    // mapped one as it was, and `Table::open` tells callers to do the same.
    unsafe { Mmap::map(&File::open(path)?) }
}
