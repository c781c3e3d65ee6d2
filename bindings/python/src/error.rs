//! The engine's errors as ordinary exceptions.

use std::io;
use std::path::Path;

use gridsight::{Error, maps, polygon, table};
use pyo3::exceptions::{PyLookupError, PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pub type Result<T> = std::result::Result<T, Failure>;

/// An exception, which `?` can make from any of the engine's errors.
pub struct Failure(PyErr);

pub fn invalid(message: impl Into<String>) -> Failure {
    Failure(PyValueError::new_err(message.into()))
}

/// Names the file that a table's error is about.
pub fn in_file(path: &Path) -> impl Fn(table::Error) -> Failure {
    move |error| match error {
        table::Error::Engine(cause) => cause.into(),
        table::Error::Io(cause) => io::Error::new(cause.kind(), format!("{}: {cause}", path.display())).into(),
        other => invalid(format!("{}: {other}", path.display())),
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Failure(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Failure(error.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        Failure(match error {
            Error::TooLarge { .. } => {
                PyMemoryError::new_err(message + ": ask for less, or raise configure(memory_limit=...)")
            }
            Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
            Error::NoSuch(_) => PyLookupError::new_err(message),
            Error::Threads(_) => PyRuntimeError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}

impl From<table::Error> for Failure {
    fn from(error: table::Error) -> Self {
        match error {
            table::Error::Engine(cause) => cause.into(),
            table::Error::Io(cause) => cause.into(),
            other => invalid(other.to_string()),
        }
    }
}

impl From<maps::Error> for Failure {
    fn from(error: maps::Error) -> Self {
        match &error {
            maps::Error::Io { cause, .. } => io::Error::new(cause.kind(), error.to_string()).into(),
            _ => invalid(error.to_string()),
        }
    }
}

impl From<polygon::Error> for Failure {
    fn from(error: polygon::Error) -> Self {
        invalid(error.to_string())
    }
}
