//! Where C's pointers become references. This is the only code that dereferences one.
//!
//! Rust cannot check a foreign pointer, so each function here checks what it can, and relies for the rest on the
//! header's contract: a pointer is null, or valid for its stated length throughout the call, and outputs overlap
//! nothing. They are to be given only the arguments of an exported function, and their results must not outlive it.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::path::Path;

use crate::status::{Failure, GsStatus, Result};

/// A handle or structure that may not be null.
pub(crate) fn given<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| Failure::invalid(format!("{name} is null")))
}

/// The caller's array, which may be null if it is empty.
pub(crate) fn input<'a, T>(start: *const T, len: usize, name: &str) -> Result<&'a [T]> {
    if len == 0 {
        return Ok(&[]);
    }
    check(start, len, name)?;
    // SAFETY: by the checks and the contract.
    Ok(unsafe { std::slice::from_raw_parts(start, len) })
}

/// The first `needed` places of the caller's buffer, which has room for `capacity`.
pub(crate) fn output<'a, T>(start: *mut T, capacity: usize, needed: u128) -> Result<&'a mut [MaybeUninit<T>]> {
    if needed > capacity as u128 {
        let message = format!("the buffer has room for {capacity} items, but {needed} are needed");
        return Err(Failure(GsStatus::BufferTooSmall, message));
    }
    if needed == 0 {
        return Ok(&mut []);
    }
    check(start, needed as usize, "the output")?;
    // SAFETY: by the checks and the contract.
    Ok(unsafe { std::slice::from_raw_parts_mut(start.cast(), needed as usize) })
}

/// The same, set to zero.
pub(crate) fn output_bytes<'a>(start: *mut u8, capacity: usize, needed: u128) -> Result<&'a mut [u8]> {
    let bytes = output(start, capacity, needed)?;
    bytes.fill(MaybeUninit::new(0));
    // SAFETY: every byte has just been written.
    Ok(unsafe { bytes.assume_init_mut() })
}

/// Stores what `make` gives, which is not called if there is nowhere to store it.
pub(crate) fn put<T>(out: *mut T, make: impl FnOnce() -> Result<T>) -> Result<()> {
    let place = &mut output(out, 1, 1)?[0];
    place.write(make()?);
    Ok(())
}

/// Stores a new handle, or null on failure.
pub(crate) fn put_handle<T>(out: *mut *mut T, make: impl FnOnce() -> Result<T>) -> Result<()> {
    put(out, || Ok(std::ptr::null_mut()))?;
    put(out, || Ok(Box::into_raw(Box::new(make()?))))
}

/// Stores `len` items.
pub(crate) fn put_all<T>(out: *mut T, capacity: usize, len: usize, items: impl IntoIterator<Item = T>) -> Result<()> {
    for (place, item) in output(out, capacity, len as u128)?.iter_mut().zip(items) {
        place.write(item);
    }
    Ok(())
}

/// Stores the length of a list, and the list too unless `out` is null.
pub(crate) fn put_list<T>(
    (out, capacity, count): (*mut T, usize, *mut usize),
    len: usize,
    items: impl IntoIterator<Item = T>,
) -> Result<()> {
    put(count, || Ok(len))?;
    if out.is_null() { Ok(()) } else { put_all(out, capacity, len, items) }
}

pub(crate) fn path<'a>(text: *const c_char) -> Result<&'a Path> {
    check(text, 1, "the path")?;
    // SAFETY: by the check and the contract, under which a path ends in a zero.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map(Path::new).map_err(|_| Failure::invalid("the path is not UTF-8"))
}

fn check<T>(start: *const T, len: usize, name: &str) -> Result<()> {
    let fault = match () {
        () if start.is_null() => "null",
        () if !start.is_aligned() => "not aligned",
        () if len > isize::MAX as usize / size_of::<T>() => "longer than memory",
        () => return Ok(()),
    };
    Err(Failure::invalid(format!("{name} is {fault}")))
}
