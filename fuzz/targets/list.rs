//! Any text as a list of words and as a dictionary: what parses must be searchable.
#![no_main]

use gamevision_words::{Dictionary, Puzzle, Search, parse_word_list};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (Ok(list), Ok(dictionary)) = (parse_word_list(text), text.parse::<Dictionary>()) else {
        return;
    };
    let grid: Puzzle = "CAT/É?Q".parse().unwrap();
    if let Ok(puzzle) = grid.with_typed_words(list.iter().map(String::as_str)) {
        let search = Search::new().with_dictionary(dictionary.without_accents()).with_all(true);
        assert!(search.run(&puzzle).is_complete());
    }
});
