//! Any bytes as a text file of SET: what parses must print as it parses.
#![no_main]

use gamevision_set::Puzzle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = gamevision_core::text::decode(bytes) else { return };
    assert!((0.0..=1.0).contains(&Puzzle::text_likeness(&text)));
    if let Ok(puzzle) = text.parse::<Puzzle>() {
        assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), puzzle);
    }
});
