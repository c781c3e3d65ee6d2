//! NumPy arrays of any type and memory order in, and new ones out.

use gridsight::{Bounds, Matrix, Point, View};
use numpy::ndarray::{Array2, ArrayD, IxDyn};
use numpy::prelude::*;
use numpy::{Element, PyArray2, PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray, dtype};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::engine::afford;
use crate::error::{Result, invalid};

pub type Any<'py> = Bound<'py, PyAny>;

/// What a number costs while a job runs: its copy here, and its share of an observer.
const BYTES_PER_NUMBER: u128 = 40;

/// `numpy.asarray`.
pub fn as_array<'py>(value: &Any<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    match value.cast_exact::<PyUntypedArray>() {
        Ok(array) => Ok(array.clone()),
        Err(_) => Ok(AS_ARRAY.import(value.py(), "numpy", "asarray")?.call1((value,))?.cast_into()?),
    }
}

/// The bytes of an array of `bool` or `uint8`. A NumPy `bool` can hold any byte, which Rust's cannot.
pub fn as_bytes<'py>(array: &Any<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
    Ok(array.call_method1(intern!(array.py(), "view"), (dtype::<u8>(array.py()),))?.cast_into()?)
}

/// Cell codes along `axes` axes, where true is a wall. Bytes are passed on as they are, for the engine to check.
pub fn codes<'py>(value: &Any<'py>, axes: usize) -> Result<PyReadonlyArrayDyn<'py, u8>> {
    let array = numeric(value, "a map")?;
    if array.ndim() != axes {
        return Err(invalid(format!("expected cells with {axes} axes, but their shape is {:?}", array.shape())));
    }
    let mut bytes = array.clone().into_any();
    if array.dtype().itemsize() > 1 || array.dtype().kind() == b'i' {
        afford("the map", 4 * array.len() as u128)?;
        let in_range = array.is_empty() || array.call_method0("min")?.ge(0)? && array.call_method0("max")?.le(3)?;
        if in_range {
            bytes = array.call_method1("astype", ("uint8",))?;
        }
        if !in_range
            || array.dtype().kind() == b'f'
                && array.call_method1("__ne__", (&bytes,))?.call_method0("any")?.is_truthy()?
        {
            return Err(invalid("a map holds bools, or the codes 0 floor, 1 wall, 2 bush and 3 window"));
        }
    }
    Ok(as_bytes(&bytes)?.try_readonly().map_err(PyErr::from)?)
}

/// A copy of any numbers, in C order.
pub fn numbers(value: &Any<'_>, name: &str) -> Result<ArrayD<f64>> {
    let array = numeric(value, name)?;
    if array.ndim() > 3 {
        return Err(invalid(format!("{name} has too many axes: its shape is {:?}", array.shape())));
    }
    afford("the arguments", BYTES_PER_NUMBER * array.len() as u128)?;
    let copy = array.call_method1(intern!(value.py(), "astype"), (dtype::<f64>(value.py()), "C"))?;
    Ok(copy.cast_into::<PyArrayDyn<f64>>().map_err(PyErr::from)?.to_owned_array())
}

/// The rows of an `[n, N]` array.
pub fn rows<const N: usize>(value: &Any<'_>, name: &str) -> Result<Vec<[f64; N]>> {
    let numbers = numbers(value, name)?;
    match (numbers.shape(), numbers.as_slice()) {
        (&[_, columns], Some(all)) if columns == N => Ok(all.as_chunks().0.to_vec()),
        ([0], _) => Ok(Vec::new()),
        (shape, _) => Err(invalid(format!("{name} must have the shape [n, {N}], not {shape:?}"))),
    }
}

/// The cells in an `[n, 2]` array of `x, y`.
pub fn points(value: &Any<'_>, name: &str) -> Result<Vec<Point>> {
    whole_rows(value, name).map(|rows| rows.into_iter().map(Point::from).collect())
}

/// The rows of an `[n, N]` array of coordinates.
pub fn whole_rows<const N: usize>(value: &Any<'_>, name: &str) -> Result<Vec<[i32; N]>> {
    let rows = rows::<N>(value, name)?;
    let whole: Vec<_> = rows.iter().map(|row| row.map(|number| number as i32)).collect();
    match rows.iter().zip(&whole).position(|(row, whole)| *row != whole.map(f64::from)) {
        Some(index) => {
            Err(invalid(format!("row {index} of {name} is {:?}: cells have whole coordinates", rows[index])))
        }
        None => Ok(whole),
    }
}

/// Zeros, if the limit and the system allow.
pub fn zeros<'py, T: Element>(py: Python<'py>, shape: &[usize]) -> Result<Bound<'py, PyArrayDyn<T>>> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    afford("the result", shape.iter().fold(size_of::<T>() as u128, |all, &len| all.saturating_mul(len as u128)))?;
    let shape = pyo3::types::PyTuple::new(py, shape)?;
    Ok(ZEROS.import(py, "numpy", "zeros")?.call1((shape, dtype::<T>(py)))?.cast_into().map_err(PyErr::from)?)
}

/// A new array, whose zeros `fill` overwrites.
pub fn filled<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [T]) -> Result<()>,
) -> Result<Any<'py>> {
    let array = zeros(py, shape)?;
    fill(array.readwrite().as_slice_mut().expect("a new array is contiguous"))?;
    Ok(array.into_any())
}

/// An array of zeros and ones as `bool`.
pub fn as_bools<'py>(bytes: &Any<'py>) -> Result<Any<'py>> {
    Ok(bytes.call_method1(intern!(bytes.py(), "view"), (dtype::<bool>(bytes.py()),))?)
}

pub fn from_view<'py>(py: Python<'py>, view: &View<'_>, bounds: Bounds) -> Result<Any<'py>> {
    filled::<bool>(py, &[bounds.height, bounds.width], |out| {
        py.detach(|| view.unpack(bounds, out));
        Ok(())
    })
}

pub fn from_matrix<'py>(py: Python<'py>, matrix: &Matrix) -> Result<Any<'py>> {
    filled::<bool>(py, &matrix.shape(), |out| {
        let rows = out.chunks_mut(matrix.shape()[1].max(1)).enumerate();
        py.detach(|| rows.for_each(|(observer, row)| matrix.unpack_row(observer, row)));
        Ok(())
    })
}

pub fn from_points<'py>(py: Python<'py>, points: &[Point]) -> Bound<'py, PyArray2<i32>> {
    Array2::from(points.iter().map(|point| [point.x, point.y]).collect::<Vec<_>>()).into_pyarray(py)
}

/// `numbers` broadcast to `shape`, in C order.
pub fn each(numbers: &ArrayD<f64>, name: &str, shape: &[usize]) -> Result<Vec<f64>> {
    let spread = numbers.broadcast(IxDyn(shape));
    let wrong = || invalid(format!("{name} has the shape {:?}, which does not fit {shape:?}", numbers.shape()));
    Ok(spread.ok_or_else(wrong)?.iter().copied().collect())
}

fn numeric<'py>(value: &Any<'py>, name: &str) -> Result<Bound<'py, PyUntypedArray>> {
    let array = as_array(value)?;
    if !b"biuf".contains(&array.dtype().kind()) {
        return Err(PyTypeError::new_err(format!("{name} must hold numbers, not {}", array.dtype())).into());
    }
    Ok(array)
}
