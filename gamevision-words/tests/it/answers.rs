//! What a player is told: each word once, its score, and why one is missing.

use gamevision_words::{Cell, Direction, HintKind, Puzzle, Rules, Score, Search};

use crate::{puzzle, words};

#[test]
fn a_word_is_told_once_with_its_count_and_json_keeps_every_occurrence() {
    let outcome = puzzle("CATXCAT/DOGXXXX\nwords: cat, dog").solve();
    let counts = outcome.distinct().into_iter().map(|word| (word.text(), word.count()));
    assert_eq!(counts.collect::<Vec<_>>(), [("CAT", 2), ("DOG", 1)]);
    let table = outcome.to_string();
    assert!(table.matches("CAT").count() == 1 && table.contains("(2 times)"), "{table}");
    assert!(table.ends_with("2 found under line rules\n"));
    assert_eq!(format!("{outcome:#}").matches("CAT").count(), 2);
    assert_eq!(serde_json::to_value(&outcome).unwrap()["words"][1]["word"], "CAT");

    let hints: Vec<_> = outcome.hints().map(|hint| (hint.kind(), hint.cells().len())).collect();
    assert_eq!(hints, [(HintKind::FirstLetter, 1), (HintKind::WholeWord, 3)].repeat(2));
}

#[test]
fn under_path_rules_the_best_words_come_first_and_each_scores_once() {
    let board = puzzle("rules: path\nQu I E T\nS R N S\nE A T E");
    let outcome = Search::new().with_names(false).run(&board);
    let score = |word: &str| Score::of_length(word.len());
    let distinct = outcome.distinct();
    assert!(distinct.iter().all(|word| word.first().score() == Some(score(word.text()))));
    assert!(distinct.is_sorted_by(|a, b| a.text().len() >= b.text().len()));
    assert!(distinct.len() < outcome.words().len() && words(&outcome).contains(&"QUIET"));
    assert_eq!(outcome.score(), Some(distinct.iter().map(|word| score(word.text())).sum()));
    assert_eq!(puzzle("QUIET").solve().score(), None);

    let points = (2..=9).map(Score::of_length).map(|score| (score.boggle(), score.word_hunt()));
    let (boggle, word_hunt): (Vec<_>, Vec<_>) = points.unzip();
    assert_eq!(boggle, [0, 1, 1, 2, 3, 5, 11, 11]);
    assert_eq!(word_hunt, [0, 100, 400, 800, 1400, 1800, 2200, 2600]);
}

#[test]
fn names_score_nothing_and_nor_do_three_letters_in_boggle_on_a_large_board() {
    let points = |grid: &str, word: &str| {
        let outcome = puzzle(grid).with_rules(Rules::Path).solve();
        let score = outcome.words().iter().find(|it| it.word() == word).unwrap().score().unwrap();
        (score.boggle(), score.word_hunt())
    };
    let large = "CATSX/XXXXX/XXXXX/XXXXX/XXXXX";
    assert_eq!([points("JULY", "JULY"), points("CATS/XXXX", "CAT")], [(0, 0), (1, 100)]);
    assert_eq!([points(large, "CAT"), points(large, "CATS")], [(0, 100), (1, 400)]);
}

#[test]
fn an_offensive_word_is_an_answer_only_if_it_is_listed() {
    for word in ["FUCKING", "BULLSHIT", "WANKERS", "FAGGOT"] {
        assert!(!words(&puzzle(word).solve()).contains(&word), "{word}");
        assert_eq!(words(&puzzle(word).with_words([word]).unwrap().solve()), [word]);
    }
    for word in ["CLASS", "COCKPIT", "SHELL", "TITLE"] {
        assert!(words(&puzzle(word).solve()).contains(&word), "{word}");
    }
}

#[test]
fn names_can_be_left_out_but_not_words_that_are_also_names() {
    for (word, is_name) in [("JOHN", true), ("EUROPE", true), ("MARK", false), ("ROSE", false)] {
        assert!(words(&puzzle(word).solve()).contains(&word));
        let without = Search::new().with_names(false).run(&puzzle(word));
        assert_eq!(words(&without).contains(&word), !is_name, "{word}");
    }
}

#[test]
fn a_word_in_a_direction_that_was_ruled_out_says_so() {
    for text in ["HCRAL\nwords: larch", "ΣΟΔΟ\nwords: οδός", "H C/K R A L\nX X X X X\nwords: larch"]
    {
        let outcome = Search::new().with_directions([Direction::Right]).run(&puzzle(text));
        assert!(outcome.missing()[0].is_ruled_out(), "{text}");
        assert!(outcome.to_string().contains("direction that was ruled out"));
    }
    assert!(!puzzle("LURCH\nwords: larch").solve().missing()[0].is_ruled_out());
}

#[test]
fn a_grid_in_another_script_asks_for_a_list_or_a_dictionary() {
    for grid in ["КОТ/ДОМ", "ΟΔΟΣ", "ねこ"] {
        let outcome = puzzle(grid).solve();
        assert!(outcome.needs_dictionary() && outcome.to_string().contains("is needed"), "{grid}");
    }
    let other_words = Search::new().with_dictionary("яблуня".parse().unwrap());
    assert!(!other_words.run(&puzzle("КОТ/ДОМ")).needs_dictionary());
    assert!(other_words.run(&puzzle("CAT")).needs_dictionary());
    for grid in ["КОТ\nwords: дом", "ÑÄÖÜX", "???"] {
        assert!(!puzzle(grid).solve().needs_dictionary(), "{grid}");
    }
}

#[test]
fn an_either_or_tile_stands_for_each_reading_however_it_is_typed() {
    let built = Puzzle::from_rows([["C", "u/a", "T"], ["Qu/k", "Ñ/Ж", "X"]]).unwrap();
    assert_eq!(built.tile(Cell::new(1, 0)), Some("QU/K"));
    assert!(["CAT", "CUT"].iter().all(|word| words(&built.solve()).contains(word)));
    let listed = built.clone().with_words(["quñ", "kж", "cua"]).unwrap().solve();
    assert_eq!((words(&listed), listed.missing().len()), (vec!["QUÑ", "KЖ"], 1));
    for text in [
        "C U/A T\nQU/K Ñ/Ж X".to_owned(),
        "C[U/A]T/[QU/K][Ñ/Ж]X".to_owned(),
        built.to_string(),
        serde_json::to_string(&built).unwrap(),
    ] {
        assert_eq!(puzzle(&text), built, "{text}");
    }
    let one_row = Puzzle::from_rows([["A/B"; 9]]).unwrap().with_rules(Rules::Path);
    assert_eq!(puzzle(&one_row.to_string()), one_row);
    for tile in ["U/", "/", "U//L", "U/?", "A/B/C/D/E"] {
        assert!(Puzzle::from_rows([[tile]]).is_err(), "{tile}");
    }
}
