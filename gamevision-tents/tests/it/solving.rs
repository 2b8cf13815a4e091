use fastrand::Rng;
use gamevision_tents::{Budget, Cell, Line, Outcome, Puzzle, Solution, Tile, Violation};
use proptest::prelude::*;
use serde_json::{json, to_value};

use crate::boards::{brute_force, lines, marked, parse, planted, seeded, small_board};

fn tents(solution: &Solution) -> Vec<Cell> {
    solution.tents().collect()
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn the_solver_agrees_with_brute_force(puzzle in small_board()) {
        let all = brute_force(&puzzle);
        match puzzle.solve() {
            Outcome::None { .. } => assert!(all.is_empty()),
            Outcome::Unique { solution, .. } => assert_eq!(all, [tents(&solution)].into()),
            Outcome::Multiple { solution, other, .. } => {
                assert_ne!(solution, other);
                assert!(all.contains(&tents(&solution)) && all.contains(&tents(&other)));
            }
            other => panic!("{other:?}"),
        }
        let first = puzzle.first_solution(&Budget::unlimited());
        assert!(first.map_or(all.is_empty(), |solution| all.contains(&tents(&solution))));
    }

    #[test]
    fn verify_accepts_just_what_brute_force_finds(puzzle in small_board(), seed: u64) {
        let all = brute_force(&puzzle);
        let mut unclued = puzzle.clone();
        lines(&puzzle).into_iter().for_each(|line| unclued.set_clue(line, None).unwrap());
        let rng = &mut Rng::with_seed(seed);
        for mut layout in all.iter().take(3).cloned().chain(brute_force(&unclued).into_iter().take(9)) {
            assert_eq!(puzzle.verify(layout.clone()).is_ok(), all.contains(&layout));
            layout.pop();
            layout.push(Cell::new(rng.usize(..puzzle.rows()), rng.usize(..puzzle.columns())));
            layout.sort();
            assert_eq!(puzzle.verify(layout.clone()).is_ok(), all.contains(&layout));
        }
    }
}

#[test]
fn boards_of_every_size_class_are_solved() {
    let rng = &mut Rng::with_seed(1);
    let sides = [1, 15, 16, 17, 32, 33, 64, 65, Puzzle::MAX_SIDE];
    for (rows, columns) in sides.into_iter().flat_map(|side| [(side, side), (side, 5), (3, side)]) {
        let mut puzzle = planted(rows, columns, rows * columns / 2, rng);
        for _ in 0..2 {
            let outcome = puzzle.solve();
            assert!(!matches!(outcome, Outcome::Undecided { .. }), "\n{puzzle}");
            assert_eq!(puzzle.verify(outcome.solution().unwrap().tents()), Ok(()), "\n{puzzle}");
            for line in lines(&puzzle).into_iter().filter(|_| rng.u8(..4) == 0) {
                puzzle.set_clue(line, None).unwrap();
            }
        }
    }
}

#[test]
fn a_large_crowded_board_is_solved_in_few_steps() {
    let puzzle = planted(80, 80, 100_000, &mut Rng::with_seed(2));
    assert!(puzzle.cells_with(Tile::Tree).count() > 80 * 80 * 18 / 100);
    let solution = puzzle.first_solution(&Budget::steps(50_000_000)).unwrap();
    assert_eq!(puzzle.verify(solution.tents()), Ok(()));
}

#[test]
fn two_pairings_of_the_same_tents_are_one_solution() {
    // Forty rings of four trees and four tents, each of which pairs off in two ways.
    let ring = |cell: Cell| (cell.row % 4, cell.column % 4);
    let clues = |length, rings: usize| (0..length).map(|i| Some([2, 0][i % 2] * rings)).collect();
    let puzzle = Puzzle::new(clues(20, 8), clues(32, 5), |cell| match ring(cell) {
        (0 | 2, 1) | (1, 0 | 2) => Tile::Tree,
        _ => Tile::Empty,
    });
    assert!(puzzle.unwrap().solve_within(&Budget::steps(100_000)).is_unique());
}

#[test]
fn a_growing_budget_gives_nothing_then_one_solution_then_the_verdict() {
    let puzzle = planted(40, 40, 400, &mut Rng::with_seed(3));
    let stage = |power: i32| match puzzle.solve_within(&Budget::steps(1.1_f64.powi(power) as u64)) {
        Outcome::Undecided { solution, .. } => usize::from(solution.is_some()),
        _ => 2,
    };
    let mut stages: Vec<_> = (0..150).map(stage).collect();
    stages.dedup();
    assert_eq!(stages, [0, 1, 2]);
    let cancelled = puzzle.solve_within(&Budget::unlimited().with_cancel(|| true));
    assert_eq!(to_value(cancelled).unwrap(), json!({"status": "undecided"}));
}

#[test]
fn simple_causes_are_named() {
    for (text, expected) in [
        ("1 0\n2 . T", "the row clues add up to 2, but the trees to 1"),
        ("0 0\n1 . T", "the column clues add up to 0, but the trees to 1"),
        ("? ?\n18446744073709551615 . T\n9 ..", "the row clues add up to 18446744073709551615"),
        ("0 0 1\n1 T . .", "the tree at row 1, column 1 has no room for a tent"),
        ("? ? ?\n2 . . T\n0 T . .", "the clue of row 1 is 2, but there is room for 1"),
        ("? ? ?\n? T . T", "every way of placing the tents breaks a rule"),
    ] {
        let Outcome::None { cause, .. } = parse(text).solve() else { panic!("{text}") };
        assert!(cause.to_string().starts_with(expected), "{cause}");
    }
}

#[test]
fn outcomes_keep_their_json() {
    let solved = |text| to_value(parse(text).solve()).unwrap();
    assert_eq!(solved("1 0\n1 - T"), json!({"status": "unique", "grid": ["AT"]}));
    assert_eq!(
        solved("? ? ?\n1 . T ."),
        json!({"status": "multiple", "grid": ["AT."], "other": [".TA"]})
    );
    assert_eq!(
        solved("?\n? T"),
        json!({"status": "none", "cause": {"kind": "tree_without_room", "tree": [0, 0]}})
    );
}

#[test]
fn verify_names_the_broken_rule() {
    let puzzle = parse("? ? ? ?\n? T . . T\n1 . . . .\n? . . . .");
    let broken =
        |tents: &[[usize; 2]]| puzzle.verify(tents.iter().map(|&it| it.into())).unwrap_err();
    for misplaced in [&[[0, 0]][..], &[[3, 0]], &[[usize::MAX; 2]], &[[1, 0], [1, 0]]] {
        assert!(matches!(broken(misplaced), Violation::Misplaced { .. }));
    }
    assert!(matches!(broken(&[[1, 0], [0, 1]]), Violation::Touching { .. }));
    assert!(matches!(
        broken(&[[1, 0], [1, 3]]),
        Violation::TooManyTents { line: Line::Row(1), .. }
    ));
    assert!(matches!(broken(&[]), Violation::TooFewTents { .. }));
    assert!(matches!(broken(&[[1, 0]]), Violation::TreeWithoutTent { .. }));
    assert!(matches!(broken(&[[1, 0], [0, 2], [2, 3]]), Violation::TentWithoutTree { .. }));
}

#[test]
fn marks_change_no_answer_and_wrong_ones_are_listed() {
    let rng = &mut Rng::with_seed(4);
    let puzzle = planted(9, 9, 40, rng);
    let outcome = puzzle.solve();
    let solution = outcome.solution().unwrap();
    let played = marked(&puzzle, 1.0, rng, |cell| solution.has_tent(cell) != (cell.row == 4));
    assert_eq!(played.solve(), outcome);
    let wrong: Vec<_> = puzzle.cells_with(Tile::Empty).filter(|cell| cell.row == 4).collect();
    assert_eq!(solution.wrong_marks(&played), wrong);
}
