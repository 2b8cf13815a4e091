//! Any bytes as a text file of a word search.
#![no_main]

use gamevision_words::Puzzle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gamevision_fuzz::check_text::<Puzzle>(bytes, Puzzle::text_likeness);
});
