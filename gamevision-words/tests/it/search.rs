//! The dictionary, the options and the report.

use gamevision_words::{Budget, Cell, Commonness, Dictionary, Direction, Puzzle, Rules, Search};

use crate::{puzzle, words};

const BARK: &str = "BGZN/PAWW/DWRX/FRLK";

#[test]
fn likely_words_come_first() {
    let outcome = puzzle(BARK).solve();
    assert_eq!(words(&outcome)[0], "BARK");
    assert!(words(&outcome).contains(&"BAR") && words(&outcome).contains(&"PAW"));
    let outcome = puzzle(BARK).with_rules(Rules::Path).solve();
    assert!(outcome.words().is_sorted_by_key(|found| found.commonness()));
    assert_eq!(outcome.words().last().unwrap().commonness(), Commonness::Rare);
}

#[test]
fn the_english_dictionary_has_tiers_both_spellings_and_capitalised_words() {
    let english = Dictionary::english();
    for word in ["July", "colour", "color", "cafe", "bark"] {
        assert_eq!(english.commonness(word), Some(Commonness::Common), "{word}");
    }
    assert!(english.commonness("syzygy") > english.commonness("aardvark"));
    assert_eq!(english.commonness("xqzt"), None);
}

#[test]
fn options_narrow_the_search() {
    let grid = puzzle("STOPS");
    let forwards = || Search::new().with_directions([Direction::Right]);
    assert_eq!(words(&forwards().with_min_length(5).run(&grid)), ["STOPS"]);
    assert_eq!(words(&forwards().with_lengths([2, 5]).run(&grid))[..2], ["STOPS", "TO"]);
    let common = forwards().with_rarest(Commonness::Common).run(&grid);
    assert_eq!(words(&common), ["STOPS", "STOP", "TOPS", "TOP"]);
}

#[test]
fn a_palindrome_is_found_once_in_whichever_direction_is_allowed() {
    let grid = puzzle("LEVEL\nwords: level");
    assert_eq!(grid.solve().words().len(), 1);
    let backwards = Search::new().with_directions([Direction::Left]).run(&grid);
    assert_eq!(backwards.words()[0].cells()[0], Cell::new(0, 4));
}

#[test]
fn a_list_replaces_the_dictionary_unless_all_is_asked_for() {
    let listed = puzzle(BARK).with_words(["paw"]).unwrap();
    assert_eq!(words(&listed.solve()), ["PAW"]);
    let all = Search::new().with_all(true).run(&listed);
    assert_eq!(words(&all)[..2], ["PAW", "BARK"]);
    assert_eq!(all.words().len(), puzzle(BARK).solve().words().len());
}

#[test]
fn only_a_small_board_without_a_list_points_to_paths() {
    assert_eq!(puzzle(BARK).solve().other_rules(), Some(Rules::Path));
    assert_eq!(puzzle(BARK).with_words(["paw"]).unwrap().solve().other_rules(), None);
    assert_eq!(Puzzle::from_rows([["A"; 9]; 9]).unwrap().solve().other_rules(), None);
}

#[test]
fn a_board_that_does_not_show_its_rules_is_answered_under_both() {
    let by_paths = |grid: &Puzzle| grid.clone().with_rules(Rules::Path).solve();
    let bent = puzzle(BARK).with_words(["paw", "bad", "warp", "draw"]).unwrap();
    for grid in [puzzle(BARK), bent.clone()] {
        assert_eq!(grid.solve().other(), Some(&by_paths(&grid)));
        assert_eq!(grid.solve().to_string().matches(" found under ").count(), 2);
        assert_eq!(Search::new().with_other_rules(false).run(&grid).other(), None);
    }
    assert_eq!(
        [bent, puzzle(BARK)].map(|it| it.with_rules_of_list().rules()),
        [Rules::Path, Rules::Line]
    );
}

#[test]
fn the_report_names_the_rules_and_each_nearest_miss() {
    let outcome = puzzle(BARK).with_words(["paw", "barn", "zebras"]).unwrap().solve();
    let lines = [
        "PAW  row 2, column 1 to row 2, column 3",
        "BARN is not in the grid; the nearest is BARK, row 1, column 1 to row 4, column 4",
        "ZEBRAS is not in the grid",
        "1 found under line rules",
    ];
    assert_eq!(outcome.to_string().lines().collect::<Vec<_>>(), lines);
    let json = serde_json::to_value(&outcome).unwrap();
    assert_eq!(json["words"][0]["cells"].to_string(), "[[1,0],[1,1],[1,2]]");
    assert_eq!(json["missing"][0]["nearest"]["text"], "BARK");
}

#[test]
fn any_alphabet_works_in_either_case_and_either_composition() {
    for (grid, entry) in [
        ("ΟΔΟΣ", "οδός"),
        ("STRASSE", "Straße"),
        ("STRAẞE", "straße"),
        ("CAFE\u{301}", "café"),
        ("CAFE", "café"),
        ("CAFÉ", "cafe"),
        ("ねこ", "ねこ"),
        ("किताब", "किताब"),
        ("ICECREAM", "Ice-cream"),
    ] {
        let outcome = puzzle(grid).with_words([entry]).unwrap().solve();
        assert_eq!((outcome.words().len(), outcome.missing()), (1, &[][..]), "{entry}");
    }
}

#[test]
fn a_dictionary_keeps_accented_letters_apart_until_told_otherwise() {
    let spanish: Dictionary = "2\naño/S\nano".parse().unwrap();
    let search = |dictionary| Search::new().with_dictionary(dictionary);
    assert_eq!(words(&search(spanish.clone()).run(&puzzle("AÑO"))), ["AÑO"]);
    assert_eq!(words(&search(spanish.without_accents()).run(&puzzle("AÑO"))), ["ANO"]);
}

#[test]
fn a_search_out_of_budget_says_so_and_calls_no_word_missing() {
    let endless = Puzzle::from_rows([["A"; 8]; 8]).unwrap().with_rules(Rules::Path);
    let endless = endless.with_words(["A".repeat(60) + "B"]).unwrap();
    for budget in [Budget::steps(10_000), Budget::unlimited().with_cancel(|| true)] {
        let outcome = endless.solve_within(&budget);
        assert!(!outcome.is_complete() && outcome.missing().is_empty());
    }
}

#[test]
fn a_corrected_tile_keeps_the_rules_and_the_list() {
    let typed = puzzle("rules: path\nCA\nXT\nwords: cat");
    let corrected = typed.clone().with_tile(Cell::new(1, 0), "qu").unwrap();
    assert_eq!(corrected, puzzle("rules: path\nC A\nQU T\nwords: cat"));
    assert!(typed.with_tile(Cell::new(0, 2), "A").is_err());
}
