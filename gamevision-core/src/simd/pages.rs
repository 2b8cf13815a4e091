//! Readies the pages of memory that wasn't cleared.
//!
//! A page that the allocator has given back with `MADV_FREE` may turn to zeros at any moment, even
//! between two reads. One write makes it ours again.

#[cfg(target_os = "linux")]
use std::ffi::{c_int, c_void};

use super::memory::prefetch_at;

const SMALLEST_PAGE: usize = 4096;
#[cfg(target_os = "linux")]
const HUGE_PAGE: usize = 2 << 20;

/// Makes sure that `memory` keeps whatever it holds, by writing `value` here and there.
#[cfg(not(target_os = "linux"))]
pub(super) fn claim<T: Copy>(memory: &mut [T], value: T) {
    write_each_page(memory, value);
}

/// Makes sure that `memory` keeps whatever it holds, by writing `value` here and there.
///
/// A page that isn't in memory has nothing to lose. It is left alone, so that the kernel clears it just
/// before the caller writes it, which then finds it in the cache.
#[cfg(target_os = "linux")]
pub(super) fn claim<T: Copy>(memory: &mut [T], value: T) {
    let huge = HUGE_PAGE / size_of::<T>();
    let (head, rest) =
        memory.split_at_mut(memory.as_ptr().align_offset(HUGE_PAGE).min(memory.len()));
    let (body, tail) = rest.split_at_mut(rest.len() / huge * huge);
    ask_for_huge_pages(body);
    // A question costs a fiftieth of a small threshold, and one page stays in the cache anyway.
    let writes_all = body.len() <= huge || all_pages(body, Page::Present);
    let used = body.chunks_mut(huge).filter(|part| writes_all || !all_pages(part, Page::Absent));
    [head, tail].into_iter().chain(used).for_each(|part| write_each_page(part, value));
}

fn write_each_page<T: Copy>(memory: &mut [T], value: T) {
    // Writes exactly a page apart would all wait for the same few places in the cache.
    const STEP: usize = SMALLEST_PAGE - 64;
    let places = (0..memory.len()).step_by(STEP / size_of::<T>());
    // Writes wait for memory one after another, and prefetches side by side.
    places.clone().for_each(|at| prefetch_at(memory, at));
    places.for_each(|at| memory[at] = value);
    // Unless the memory starts where a page does, its end may lie in one page more.
    if let Some(last) = memory.last_mut() {
        *last = value;
    }
}

/// Huge pages fault 512 times less often. `memory` starts where one does.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "page faults are most of the time of a result over 32 MB")]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const MADV_HUGEPAGE: c_int = 14;
    if !memory.is_empty() {
        // SAFETY: the range is `memory`, and this advice changes none of its contents. A refusal
        // leaves ordinary pages.
        unsafe { madvise(memory.as_mut_ptr().cast(), size_of_val(memory), MADV_HUGEPAGE) };
    }
}

/// Whether a page is in memory, as the lowest bit of the kernel's answer.
#[cfg(target_os = "linux")]
#[derive(Clone, Copy)]
enum Page {
    Absent = 0,
    Present = 1,
}

/// Whether the kernel says that every page of `memory` is in this `state`. It starts where one does.
#[cfg(target_os = "linux")]
#[expect(
    unsafe_code,
    reason = "clearing a fresh result, or writing it early, slows simple primitives"
)]
fn all_pages<T>(memory: &[T], state: Page) -> bool {
    // Where pages are larger, the kernel leaves the last of these as they are.
    let mut states = vec![state as u8; size_of_val(memory).div_ceil(SMALLEST_PAGE)];
    let start = memory.as_ptr().cast_mut().cast();
    // SAFETY: this writes a byte for each page of `memory`, for which `states` has room.
    let status = unsafe { mincore(start, size_of_val(memory), states.as_mut_ptr()) };
    status == 0 && states.iter().fold(0, |other, own| other | (own ^ state as u8)) & 1 == 0
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no way to ask or advise the kernel")]
unsafe extern "C" {
    fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
    fn mincore(start: *mut c_void, length: usize, states: *mut u8) -> c_int;
}

#[cfg(test)]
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
    fn written_pages_are_present_and_none_is_absent() {
        let block = vec![1_u8; 2 * HUGE_PAGE];
        let memory = &block[block.as_ptr().align_offset(HUGE_PAGE)..][..HUGE_PAGE];
        assert!(all_pages(memory, Page::Present) && !all_pages(memory, Page::Absent));
    }

    #[test]
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code, reason = "only the kernel can take a page back")]
    fn a_page_that_was_given_back_keeps_its_bytes_once_it_is_claimed() {
        const MADV_FREE: c_int = 8;
        const MADV_PAGEOUT: c_int = 21;
        const LARGEST_PAGE: usize = 1 << 16;
        // SAFETY: the range is `memory`, which this advice can at worst fill with zeros.
        let advise = |memory: &mut [u8], advice| unsafe {
            madvise(memory.as_mut_ptr().cast(), memory.len(), advice)
        };
        for length in [8 * LARGEST_PAGE, 6 * HUGE_PAGE] {
            let mut block = vec![0_u8; length + LARGEST_PAGE];
            let start = block.as_ptr().align_offset(LARGEST_PAGE);
            let memory = &mut block[start..][..length];
            // A large block also has stretches that were never used.
            memory.chunks_mut(LARGEST_PAGE).step_by(77).for_each(|pages| pages.fill(7));
            advise(memory, MADV_FREE);
            claim(memory, 1);
            let before = memory.to_vec();
            advise(memory, MADV_PAGEOUT);
            assert!(memory == before, "{length} bytes");
        }
    }
}
