//! Memory for results, taken without clearing it.
//!
//! A threshold or a small filter takes about as long as clearing its result would, and far less
//! than the page faults of a fresh one. So memory is used as it comes, and on Linux a large block
//! asks for huge pages, which fault 512 times less often.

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
    /// Allocators map so much afresh. It is zero for nothing then, and each page is cleared just
    /// before the caller writes it, while that is still in the cache.
    const FRESH_BYTES: usize = 32 << 20;

    if length.saturating_mul(size_of::<T>()) >= FRESH_BYTES {
        let mut values = vec![T::from(0); length];
        ask_for_huge_pages(&mut values);
        return values;
    }
    let mut values = Vec::<T>::with_capacity(length);
    ask_for_huge_pages(values.spare_capacity_mut());
    write_each_page(values.spare_capacity_mut(), std::mem::MaybeUninit::new(T::from(0)));
    // SAFETY: the compiler must assume that the assembly, which is empty, wrote any bytes it liked
    // through the pointer, so the memory counts as initialised. Those bytes stay as they are, since
    // every page has been written: the assembly may read, so the writes can't be left out. Any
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

/// A page that the allocator has given back with `MADV_FREE` may turn to zeros at any moment, even
/// between two reads. One write makes it ours again.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn write_each_page<T: Copy>(memory: &mut [T], value: T) {
    const SMALLEST_PAGE: usize = 4096;
    // Writes exactly a page apart would all wait for the same few places in the cache.
    const STEP: usize = SMALLEST_PAGE - 64;
    let step = STEP / size_of::<T>();
    for at in (0..memory.len()).step_by(step) {
        memory[at] = value;
    }
    // Unless the memory starts where a page does, its end may lie in one page more.
    if let Some(last) = memory.last_mut() {
        *last = value;
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn arbitrary<T: Plain>(length: usize) -> Vec<T> {
    vec![T::from(0); length]
}

#[cfg(all(not(target_os = "linux"), any(target_arch = "x86_64", target_arch = "aarch64")))]
fn ask_for_huge_pages<T>(_: &mut [T]) {}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[expect(unsafe_code, reason = "page faults are most of the time of a result over 32 MB")]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    const MADV_HUGEPAGE: std::ffi::c_int = 14;

    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `memory`, and this advice changes none of its contents.
        // A refusal leaves ordinary pages.
        unsafe { madvise(start.add(skipped).cast(), length, MADV_HUGEPAGE) };
    }
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[expect(unsafe_code, reason = "the standard library has no way to advise the kernel")]
unsafe extern "C" {
    fn madvise(
        start: *mut std::ffi::c_void,
        length: usize,
        advice: std::ffi::c_int,
    ) -> std::ffi::c_int;
}

#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests {
    use super::*;

    #[test]
    fn every_page_is_written_wherever_the_memory_starts_and_ends() {
        let page = |value: &u16| std::ptr::from_ref(value).addr() / 4096;
        for (start, length) in [(0, 0), (0, 1), (1, 2048), (700, 2047), (1500, 6000), (2047, 2)] {
            let mut block = vec![0_u16; 12_000];
            let start = block.as_ptr().align_offset(4096) + start;
            let memory = &mut block[start..start + length];
            write_each_page(memory, 1);
            let mut pages = memory.chunk_by(|a, b| page(a) == page(b));
            assert!(pages.all(|page| page.contains(&1)), "{length} values");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code, reason = "only the kernel can take a page back")]
    fn a_page_that_was_given_back_keeps_its_bytes_once_it_is_written() {
        const MADV_FREE: std::ffi::c_int = 8;
        const MADV_PAGEOUT: std::ffi::c_int = 21;
        const LARGEST_PAGE: usize = 1 << 16;
        let mut block = vec![7_u8; 9 * LARGEST_PAGE];
        let start = block.as_ptr().align_offset(LARGEST_PAGE);
        let memory = &mut block[start..][..8 * LARGEST_PAGE];
        // SAFETY: the range is `memory`, which this advice can at worst fill with zeros.
        let advise = |memory: &mut [u8], advice| unsafe {
            madvise(memory.as_mut_ptr().cast(), memory.len(), advice)
        };
        advise(memory, MADV_FREE);
        write_each_page(memory, 1);
        let before = memory.to_vec();
        advise(memory, MADV_PAGEOUT);
        assert!(memory == before);
    }
}
