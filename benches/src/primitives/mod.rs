//! One call of each primitive, making its result and writing into a buffer: what `benches/compare`
//! and the criterion benchmark both time.

/// Both forms of a primitive, from their names and the arguments that they share.
macro_rules! forms {
    ($make:path, $write:path, $($argument:expr),*) => {
        $crate::primitives::writing(
            move || $crate::primitives::Outcome::into_result($make($($argument),*)),
            move |out| $write($($argument,)* out.view_mut()),
        )
    };
}

mod pixels;
mod shapes;

use std::hint::black_box;

use gamevision_core::Result;
use gamevision_core::ndarray::{Array, Array2, Array3, Dimension};

/// A picture, and the forms of it that primitives take.
#[derive(Clone, Debug)]
pub struct Pictures {
    /// The picture.
    pub rgb: Array3<u8>,
    /// Its grey.
    pub gray: Array2<u8>,
    /// What is brighter than Otsu's level.
    pub mask: Array2<u8>,
    /// Its Canny edges.
    pub edges: Array2<u8>,
}

/// A call to time.
pub type Call = Box<dyn FnMut() -> Result<()>>;

/// A workload's calls, each with the name of its form: `allocating`, and perhaps `into`.
pub type Calls = Vec<(&'static str, Call)>;

/// Makes the calls for one size of a parameter.
type Prepare = fn(&'static Pictures, usize) -> Result<Calls>;

/// A primitive's name, the sizes of its parameter if it has one, and its calls.
type Family = (&'static str, &'static [usize], Prepare);

/// A primitive at one size of its parameter.
#[derive(Clone, Debug)]
pub struct Workload {
    /// The primitive's, and then the size: `gaussian_5`.
    pub name: String,
    size: usize,
    prepare: Prepare,
}

impl Workload {
    /// Every workload.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for &(name, sizes, prepare) in [pixels::FAMILIES, shapes::FAMILIES].concat().iter() {
            all.extend(sizes.is_empty().then(|| Self { name: name.into(), size: 0, prepare }));
            all.extend(sizes.iter().map(|&size| Self {
                name: format!("{name}_{size}"),
                size,
                prepare,
            }));
        }
        all
    }

    /// Makes its buffers and its calls.
    ///
    /// # Errors
    /// When the picture is too small for it.
    pub fn calls(&self, pictures: &'static Pictures) -> Result<Calls> {
        (self.prepare)(pictures, self.size)
    }
}

/// What a primitive gives, whether or not it can fail.
trait Outcome {
    type Value;

    fn into_result(self) -> Result<Self::Value>;
}

impl<T> Outcome for Result<T> {
    type Value = T;

    fn into_result(self) -> Self {
        self
    }
}

impl<T, D: Dimension> Outcome for Array<T, D> {
    type Value = Self;

    fn into_result(self) -> Result<Self> {
        Ok(self)
    }
}

/// A primitive that has one form.
fn calling<R>(mut make: impl FnMut() -> Result<R> + 'static) -> Result<Calls> {
    Ok(vec![("allocating", Box::new(move || black_box(make()).map(drop)))])
}

/// A primitive that has both. Its buffer is a result that `make` gave beforehand.
fn writing<R: 'static, Other>(
    mut make: impl FnMut() -> Result<R> + 'static,
    mut write: impl FnMut(&mut R) -> Result<Other> + 'static,
) -> Result<Calls> {
    let mut out = make()?;
    let mut calls = calling(make)?;
    calls.push(("into", Box::new(move || black_box(write(black_box(&mut out))).map(drop))));
    Ok(calls)
}
