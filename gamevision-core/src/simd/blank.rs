//! Memory for results, taken without clearing it.
//!
//! A threshold or a small filter takes about as long as clearing its result would, and far less
//! than the page faults of a fresh one. So memory is used as it comes.

use ndarray::{Array, Dimension, IntoDimension};

/// A number for which every pattern of bits is a value.
///
/// # Safety
/// [`blank`] makes values of the type from arbitrary bytes.
#[expect(unsafe_code, reason = "`blank` relies on it")]
pub(crate) unsafe trait Plain: Copy + From<u8> {}

macro_rules! plain {
    ($($number:ty),*) => {$(
        // SAFETY: integers and floats have neither padding nor forbidden values.
        #[expect(unsafe_code, reason = "`blank` relies on it")]
        unsafe impl Plain for $number {}
    )*};
}

plain!(u8, i16, u16, u32, u64, f32);

/// An array of arbitrary values, every one of which the caller must write.
pub(crate) fn blank<T: Plain, D: Dimension>(shape: impl IntoDimension<Dim = D>) -> Array<T, D> {
    let shape = shape.into_dimension();
    let values = arbitrary(shape.size());
    Array::from_shape_vec(shape, values).expect("there is a value for each place")
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[expect(unsafe_code, reason = "clearing the result nearly doubles the time of simple primitives")]
fn arbitrary<T: Plain>(length: usize) -> Vec<T> {
    /// Allocators map so much afresh, and it is zero for nothing then. Only Linux is asked whether it is.
    const FRESH_BYTES: usize = 32 << 20;

    if !cfg!(target_os = "linux") && length.saturating_mul(size_of::<T>()) >= FRESH_BYTES {
        return vec![T::from(0); length];
    }
    let mut values = Vec::<T>::with_capacity(length);
    super::pages::claim(values.spare_capacity_mut(), std::mem::MaybeUninit::new(T::from(0)));
    // SAFETY: the compiler must assume that the assembly, which is empty, wrote any bytes it liked
    // through the pointer, so the memory counts as initialised. Those bytes stay as they are, since
    // their pages are claimed: the assembly may read, so those writes can't be left out. Any
    // bytes make a `Plain` value, and the capacity is at least `length`.
    unsafe {
        std::arch::asm!("/* {0} */", in(reg) values.as_mut_ptr(), options(nostack, preserves_flags));
        values.set_len(length);
    }
    if cfg!(debug_assertions) {
        // Fresh pages are zero, which would hide from the tests a pixel that is never written.
        values.fill(T::from(0xa5));
    }
    values
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn arbitrary<T: Plain>(length: usize) -> Vec<T> {
    vec![T::from(0); length]
}
