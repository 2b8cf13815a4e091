use gamevision_tents::{Difficulty, Error, Generator, Tile};

#[test]
fn a_puzzle_has_its_size_its_grade_and_a_fair_number_of_trees() {
    for &difficulty in Difficulty::ALL {
        for (seed, (rows, columns)) in (0..).zip([(7, 7), (8, 12), (17, 9), (20, 20)]) {
            let generator = Generator::new(rows, columns).with_difficulty(difficulty);
            let puzzle = generator.with_seed(seed).generate().unwrap();
            assert_eq!((puzzle.rows(), puzzle.columns()), (rows, columns));
            assert_eq!((puzzle.grade(), &puzzle), (Some(difficulty), &puzzle.without_marks()));
            assert!(puzzle.cells_with(Tile::Tree).count() >= rows * columns / 8, "\n{puzzle}");
        }
    }
}

#[test]
fn a_rare_grade_is_found_from_every_seed() {
    let generator = Generator::new(6, 6).with_difficulty(Difficulty::Expert);
    assert!((0..8).all(|seed| generator.clone().with_seed(seed).generate().is_ok()));
}

#[test]
fn the_seed_decides_the_puzzle() {
    let puzzle = |seed| Generator::new(8, 8).with_seed(seed).generate().unwrap();
    assert_eq!(puzzle(1), puzzle(1));
    assert_ne!(puzzle(1), puzzle(2));
}

#[test]
fn what_cannot_be_made_is_refused() {
    for (rows, columns) in [(0, 5), (5, Generator::MAX_SIDE + 1), (usize::MAX, usize::MAX)] {
        assert!(matches!(Generator::new(rows, columns).generate(), Err(Error::Size { .. })));
    }
    let tiny = Generator::new(2, 2).with_difficulty(Difficulty::Expert);
    assert!(matches!(tiny.generate(), Err(Error::TooSmall { .. })));
}

#[test]
fn a_difficulty_parses_from_its_name() {
    for &difficulty in Difficulty::ALL {
        assert_eq!(difficulty.to_string().to_uppercase().parse().ok(), Some(difficulty));
    }
    assert!(matches!("tricky".parse::<Difficulty>(), Err(Error::UnknownDifficulty { .. })));
}

#[test]
fn a_puzzle_with_hidden_clues_still_has_one_solution_and_its_grade() {
    for (seed, hidden) in (0..12).zip([1, 4, 8].into_iter().cycle()) {
        let puzzle =
            Generator::new(7, 8).with_hidden_clues(hidden).with_seed(seed).generate().unwrap();
        let clues = puzzle.row_clues().iter().chain(puzzle.column_clues());
        assert_eq!(clues.filter(|clue| clue.is_none()).count(), hidden);
        assert_eq!(puzzle.grade(), Some(Difficulty::Medium));
    }
    assert!(Generator::new(3, 3).with_hidden_clues(7).generate().is_err());
}
