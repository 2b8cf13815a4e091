use std::collections::BTreeSet;

use fastrand::Rng;
use gamevision_tents::{
    Budget, Cell, Difficulty, Generator, Hint, Puzzle, Refutation, Rule, Step, Tile,
};
use proptest::prelude::*;
use serde_json::{json, to_value};

use crate::boards::{brute_force, marked, parse, planted, seeded, small_board};

fn play(puzzle: &mut Puzzle, step: &Step) {
    for (cells, tile) in [(step.tents(), Tile::Tent), (step.grass(), Tile::Grass)] {
        for &cell in cells {
            assert_eq!(puzzle.tile(cell), Some(Tile::Empty), "{step}");
            puzzle.set_tile(cell, tile).unwrap();
        }
    }
}

fn agrees(puzzle: &Puzzle, tents: &[Cell]) -> bool {
    puzzle.cells_with(Tile::Tent).all(|cell| tents.contains(&cell))
        && puzzle.cells_with(Tile::Grass).all(|cell| !tents.contains(&cell))
}

/// Checks that the steps mark every cell, and end at the solution.
fn check_explanation(puzzle: &Puzzle, budget: &Budget) -> Vec<Step> {
    let explanation = puzzle.explain_within(budget);
    let mut board = puzzle.without_marks();
    explanation.steps().iter().for_each(|step| play(&mut board, step));
    assert_eq!(board.cells_with(Tile::Empty).count(), 0, "\n{board}");
    assert!(explanation.outcome().solution().unwrap().tents().eq(board.cells_with(Tile::Tent)));
    explanation.steps().to_vec()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_step_but_a_choice_loses_a_solution(puzzle in small_board()) {
        let mut left = brute_force(&puzzle);
        if left.is_empty() {
            assert!(puzzle.explain().steps().is_empty());
            return Ok(());
        }
        let mut board = puzzle.clone();
        for step in check_explanation(&puzzle, &Budget::unlimited()) {
            let before = left.len();
            play(&mut board, &step);
            left.retain(|tents| agrees(&board, tents));
            assert!(left.len() == before || *step.rule() == Rule::Choice, "{step}\n{board}");
        }
    }

    #[test]
    fn a_hint_finds_fault_only_if_no_solution_agrees(puzzle in small_board(), seed: u64) {
        let (all, rng) = (brute_force(&puzzle), &mut Rng::with_seed(seed));
        let (aim, mut slips) = (rng.choice(&all).cloned().unwrap_or_default(), rng.fork());
        let share = rng.f32();
        let mut played = marked(&puzzle, share, rng, |it| aim.contains(&it) != (slips.u8(..20) == 0));
        let is_right = |played: &Puzzle| all.iter().any(|tents| agrees(played, tents));
        assert!(played.check_marks().is_empty() || !is_right(&played));
        match played.hint() {
            Hint::NoSolution { .. } => assert!(all.is_empty()),
            Hint::WrongMark { cell, tile, .. } => {
                assert!(!all.is_empty() && !is_right(&played));
                assert_eq!(played.tile(cell), Some(tile));
            }
            Hint::Move { step, .. } => {
                assert!(step.tents().len() + step.grass().len() > 0);
                play(&mut played, &step);
                assert!(is_right(&played));
            }
            Hint::Solved => assert_eq!(played.verify(played.cells_with(Tile::Tent)), Ok(())),
            other => panic!("{other}"),
        }
    }
}

#[test]
fn following_hints_mends_mistakes_and_solves_the_puzzle() {
    let rng = &mut Rng::with_seed(1);
    for &difficulty in Difficulty::ALL {
        let puzzle = Generator::new(10, 10).with_difficulty(difficulty).generate().unwrap();
        let mut played = marked(&puzzle, 0.1, rng, |cell| cell.row % 2 == 0);
        for _ in 0..200 {
            match played.hint() {
                Hint::WrongMark { cell, .. } => played.set_tile(cell, Tile::Empty).unwrap(),
                Hint::Move { step, .. } => play(&mut played, &step),
                _ => break,
            }
        }
        assert_eq!(puzzle.verify(played.cells_with(Tile::Tent)), Ok(()));
    }
}

#[test]
fn a_wrong_mark_gets_a_short_reason() {
    let reason = |puzzle: &Puzzle| match puzzle.hint() {
        Hint::WrongMark { reason, .. } => reason,
        other => panic!("{other}"),
    };
    let board = |marks: &str| parse(&format!("1 0 1\n{marks}\n0 . . .\n1 . T ."));
    assert!(reason(&parse("1 0\n1 . T\n0 A .")).to_string().contains("has too many tents"));
    assert!(reason(&parse("1 0\n1 A T\n0 A .")).to_string().contains("touch"));
    assert!(board("1 A T .").check_marks().is_empty());

    let puzzle = Generator::new(9, 9).with_difficulty(Difficulty::Medium).generate().unwrap();
    let solution = puzzle.solve().solution().unwrap().clone();
    let mut lengths = Vec::new();
    for cell in puzzle.cells_with(Tile::Empty) {
        let mut played = puzzle.clone();
        let wrong = if solution.has_tent(cell) { Tile::Grass } else { Tile::Tent };
        played.set_tile(cell, wrong).unwrap();
        match reason(&played) {
            Refutation::Broken { .. } => lengths.push(0),
            Refutation::Contradiction { steps, .. } => {
                steps.iter().for_each(|step| play(&mut played, step));
                lengths.push(steps.len());
            }
            _ => lengths.push(usize::MAX),
        }
    }
    lengths.sort_unstable();
    let contradictions = &lengths[lengths.partition_point(|&length| length == 0)..];
    assert!(contradictions[contradictions.len() / 2] <= 12, "{lengths:?}");
}

#[test]
fn hints_mend_first_and_end_solved_and_each_starts_with_its_reason() {
    let puzzle = Generator::new(14, 14).generate().unwrap();
    let played = marked(&puzzle, 0.03, &mut Rng::with_seed(1), |cell| cell.row % 2 == 0);
    let mut hints: Vec<_> = played.hints().collect();
    assert_eq!(hints.pop(), Some(Hint::Solved));
    assert!(matches!(hints[0], Hint::WrongMark { .. }));
    assert!(hints.is_sorted_by_key(|hint| matches!(hint, Hint::Move { .. })));
    for hint in hints {
        let (reason, sentence) = (hint.reason().unwrap(), hint.to_string());
        assert!(sentence.starts_with(reason.trim_end_matches('.')), "{sentence}");
        assert!(sentence.len() < 250, "{sentence}");
    }
}

#[test]
fn every_rule_is_used_and_has_a_sentence() {
    let rng = &mut Rng::with_seed(2);
    let mut rules = BTreeSet::new();
    for case in 0..600 {
        // The small budget is enough to solve most boards, but not to look for proofs.
        let budget = if case % 2 == 0 { Budget::steps(3_000) } else { Budget::unlimited() };
        let puzzle = planted(12, 12, 300, rng);
        if puzzle.solve_within(&budget).solution().is_none() {
            continue;
        }
        for step in check_explanation(&puzzle, &budget) {
            let json = to_value(&step).unwrap();
            let sentence = json["message"].as_str().unwrap();
            assert!(sentence.starts_with(char::is_uppercase) && sentence.ends_with('.'));
            rules.insert(json["rule"].as_str().unwrap().to_owned());
        }
    }
    assert_eq!(
        Vec::from_iter(rules).join(" "),
        "around_tent beside_runs choice contradiction last_option line_exhausted line_full \
         matching no_tree_beside pairing runs search touches_all_options"
    );
}

#[test]
fn hints_keep_their_json() {
    let hint = |text| to_value(parse(text).hint()).unwrap();
    let message = "Row 1 is short of tents, so the grass at row 1, column 1 is wrong.";
    let reason =
        json!({"kind": "broken", "violation": {"kind": "too_few_tents", "line": {"row": 0}}});
    assert_eq!(
        hint("1 0\n1 - T"),
        json!({"kind": "wrong_mark", "cell": [0, 0], "tile": "grass", "reason": reason, "message": message})
    );
    let message = "Row 2 needs no more tents, so put grass at row 2, columns 1 and 3.";
    let step = json!({
        "rule": "line_full", "line": {"row": 1}, "tents": [], "grass": [[1, 0], [1, 2]],
        "message": message,
    });
    assert_eq!(
        hint("? ? ?\n? - . -\n0 . T ."),
        json!({"kind": "move", "step": step, "message": message})
    );
    assert_eq!(hint("1 0\n1 A T")["kind"], "solved");
    assert_eq!(hint("?\n? T")["cause"]["kind"], "tree_without_room");
    assert_eq!(parse("1 0\n1 . T").hint_within(&Budget::steps(0)), Hint::Undecided);
}
