//! A file's bytes, and the same as text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Error, Result};

/// Room for the largest map at eight bytes a cell.
const MAX_FILE_GIB: u64 = 9;
/// Room for the largest map at a byte a cell. A pipe or a device has to be read to learn that it never ends.
const MAX_STREAM_MIB: u64 = 1100;

pub(super) struct Source {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = read(path).map_err(|cause| Error::Io { file: path.to_owned(), cause })?;
        Ok(Source { path: path.to_owned(), bytes })
    }

    /// Reads a file that this one refers to, and blames that file for any fault.
    #[cfg(any(feature = "ros", feature = "tiled", feature = "ldtk"))]
    pub fn follow<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Source) -> super::error::Parsed<T>,
    ) -> super::error::Parsed<T> {
        let path = self.path.with_file_name("").join(name);
        // Opening a pipe would wait for ever.
        if path.exists() && !path.is_file() {
            super::error::bail!("{}: not a regular file", path.display());
        }
        read(&Source::open(&path)?).map_err(|fault| fault.at(path.display()))
    }

    /// UTF-8, or what a byte order mark says, with lines that end in LF or CRLF.
    pub fn text(&self) -> Cow<'_, str> {
        let text = encoding_rs::UTF_8.decode(&self.bytes).0;
        if text.trim_end().contains('\n') || !text.contains('\r') { text } else { text.replace('\r', "\n").into() }
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = |limit| io::Error::new(io::ErrorKind::FileTooLarge, format!("larger than the limit of {limit}"));
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_FILE_GIB << 30 {
        return Err(too_large(format!("{MAX_FILE_GIB} GiB")));
    }
    let (mut bytes, limit) = (Vec::new(), size.max(MAX_STREAM_MIB << 20));
    bytes.try_reserve_exact(size as usize + 1)?;
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(too_large(format!("{MAX_STREAM_MIB} MiB for a stream")));
    }
    Ok(bytes)
}
