//! Why a file was refused.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// The result of reading a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file was refused. Messages spell import options as the command line does, such as `--walls`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read.
    #[error("{}: {cause}", .file.display())]
    Io {
        /// The file that was asked for.
        file: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file's contents are wrong, or do not fit the import options.
    #[error("{}: {cause}", .file.display())]
    Invalid {
        /// The file that was asked for.
        file: PathBuf,
        /// The place in the file, what is wrong there and, where there is one, the way out.
        cause: String,
    },
}

/// A cause on its way up to the caller who knows the file.
#[derive(Debug)]
pub(super) struct Fault(pub String);

pub(super) type Parsed<T> = Result<T, Fault>;

impl Fault {
    pub fn in_file(self, file: &Path) -> Error {
        Error::Invalid { file: file.to_owned(), cause: self.0 }
    }

    pub fn at(self, place: impl Display) -> Fault {
        Fault(format!("{place}: {}", self.0))
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Fault(error.to_string())
    }
}

/// A [`Fault`] from a format string.
macro_rules! fault {
    ($($message:tt)+) => { $crate::maps::error::Fault(format!($($message)+)) };
}

/// Returns a [`Fault`] from a format string.
macro_rules! bail {
    ($($message:tt)+) => { return Err($crate::maps::error::Fault(format!($($message)+))) };
}

pub(super) use {bail, fault};

/// Text from a file, made safe and short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    let short: String = text.chars().take(60).collect();
    format!("{short:?}{}", if short.len() < text.len() { "..." } else { "" })
}
