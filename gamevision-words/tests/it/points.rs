//! Values, bonuses, and a caller's own scoring.

use gamevision_words::{Cell, Error, Puzzle, Search};

use crate::puzzle;

const BOARD: &str =
    "rules: path\nCAT\nATS\nvalues: 3 1 1 / 1 1 2\nbonuses: . . . / TL 2W .\nwords: cat, cats";

#[test]
fn each_word_gets_its_best_path_whatever_the_limit_on_results() {
    let best = [(0, 0), (1, 0), (1, 1)].map(|(row, column)| Cell::new(row, column));
    for limit in [1, 100] {
        let outcome = Search::new().with_max_results(limit).run(&puzzle(BOARD));
        let cat = outcome.distinct()[0].first();
        assert_eq!((cat.cells(), cat.score().unwrap().points()), (&best[..], Some(14)));
    }
    let outcome = puzzle(BOARD).solve();
    assert_eq!(outcome.score().unwrap().points(), Some(14 + 18));
    assert!(outcome.to_string().ends_with("2 found under path rules, worth 32 points\n"));
}

#[test]
fn a_callers_scoring_chooses_the_path() {
    let search = Search::new()
        .with_scoring(|_, cells, _| cells.iter().filter(|it| it.row == 0).count() as u64);
    let outcome = search.run(&puzzle(BOARD));
    assert_eq!(outcome.distinct()[0].first().cells(), [0, 1, 2].map(|column| Cell::new(0, column)));
}

#[test]
fn values_and_bonuses_that_do_not_fit_are_named() {
    let error = |line: &str| format!("CAT\nDOG\n{line}").parse::<Puzzle>().unwrap_err();
    assert!(matches!(error("values: 1 2 3"), Error::NotOneEach { expected: 6, actual: 3, .. }));
    assert!(matches!(error("values: 1 2 3 / 4 5 x"), Error::BadValue { .. }));
    assert!(matches!(error("bonuses: . . . / . . 2X"), Error::UnknownName { .. }));
    assert!(matches!(error("blanks: 3, 4-5"), Error::BadPattern { .. }));
    assert_eq!(
        puzzle("CAT\nDOG\nwords:\nValues: honesty\nPatterns: stripes, dots.").words().len(),
        3
    );
}
