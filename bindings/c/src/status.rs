//! Errors and panics as codes with messages.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use gridsight::{Error, table};

/// How a call came out. After any failure, gs_last_error tells why.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GsStatus {
    Ok,
    /// A null pointer, a point off the map, or a value or rule that is not allowed.
    InvalidArgument,
    BufferTooSmall,
    /// The job is over the engine's memory limit, or the system's.
    TooLarge,
    /// There is no such team, unit or light.
    NotFound,
    /// A file could not be read or written, or threads could not be started.
    System,
    /// The bytes are not a whole, undamaged table of a version that this library reads.
    BadTable,
    /// A bug in gridsight. Free the handles that the call was given.
    Internal,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(crate) struct Failure(pub GsStatus, pub String);

thread_local!(static MESSAGE: RefCell<CString> = RefCell::default());

/// The message of this thread's last failed call, in UTF-8. It is valid until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn gs_last_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn gs_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Runs the body of an exported function, and lets no panic out.
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> GsStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Failure(GsStatus::Internal, format!("a bug in gridsight: {}", cause.unwrap_or("unknown"))))
    });
    let Err(Failure(status, text)) = outcome else { return GsStatus::Ok };
    // The thread may be exiting, with its message already gone.
    MESSAGE.try_with(|message| message.replace(CString::new(text).unwrap_or_default())).ok();
    status
}

impl Failure {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Failure(GsStatus::InvalidArgument, message.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::TooLarge { .. } | Error::OutOfMemory { .. } => GsStatus::TooLarge,
            Error::NoSuch(_) => GsStatus::NotFound,
            Error::Threads(_) => GsStatus::System,
            _ => GsStatus::InvalidArgument,
        };
        Failure(status, error.to_string())
    }
}

impl From<table::Error> for Failure {
    fn from(error: table::Error) -> Self {
        match error {
            table::Error::Engine(cause) => cause.into(),
            table::Error::Io(cause) => Failure(GsStatus::System, cause.to_string()),
            other => Failure(GsStatus::BadTable, other.to_string()),
        }
    }
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("oh no")), GsStatus::Internal);
    MESSAGE.with_borrow(|message| assert_eq!(message.as_c_str(), c"a bug in gridsight: oh no"));
}
