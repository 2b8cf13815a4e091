//! Each search on its own. Small boards never reach them through `solve`, which here is the judge.

use fastrand::Rng;

use super::belief::Beliefs;
use super::walk::Incidence;
use super::*;
use crate::Line;
use crate::puzzle::touch;

/// A solvable board, of whose clues about one in `hidden_in` is hidden.
fn planted(side: usize, hidden_in: u32, rng: &mut Rng) -> Puzzle {
    let mut board = Puzzle::new(vec![None; side], vec![None; side], |_| Tile::Empty).unwrap();
    let mut tents: Vec<Cell> = Vec::new();
    for _ in 0..side * side {
        let tent = Cell::new(rng.usize(..side), rng.usize(..side));
        let tree = board.beside(tent).nth(rng.usize(..4)).unwrap_or(tent);
        let is_free = |cell| !board.is_tree(cell) && !tents.contains(&cell);
        if tree != tent
            && is_free(tree)
            && is_free(tent)
            && !tents.iter().any(|&it| touch(it, tent))
        {
            board.put(tree, Tile::Tree);
            tents.push(tent);
        }
    }
    for line in board.lines().filter(|_| rng.u32(..hidden_in) > 0) {
        let count = tents.iter().filter(|&&tent| Line::through(tent).contains(&line)).count();
        board.set_clue(line, Some(count)).unwrap();
    }
    board
}

fn model(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Option<Model> {
    let sweeper = Sweeper::<32, 8>::new(puzzle)?;
    let domains = sweeper.settle(sweeper.start(Plane::board(puzzle)), meter).unwrap()?;
    Some(Model::new(puzzle, &domains))
}

/// Moves one tent's worth from a clue to the next, which often leaves no solution.
fn disturb(puzzle: &mut Puzzle, rng: &mut Rng) {
    let row = rng.usize(1..puzzle.rows());
    if let [Some(above), Some(below @ 1..)] = puzzle.row_clues()[row - 1..=row] {
        puzzle.set_clue(Line::Row(row - 1), Some(above + 1)).unwrap();
        puzzle.set_clue(Line::Row(row), Some(below - 1)).unwrap();
    }
}

#[test]
fn clause_learning_counts_solutions_as_guessing_does() {
    let (rng, budget) = (&mut Rng::with_seed(1), Budget::unlimited());
    let meter = &mut budget.meter();
    let mut verdicts = [0; 3];
    for case in 0..4000 {
        let mut puzzle = planted(rng.usize(6..15), [2, 5, 100][case % 3], rng);
        if rng.bool() {
            disturb(&mut puzzle, rng);
        }
        let Some(model) = model(&puzzle, meter) else { continue };
        let (mut learner, mut count) = (Learner::new(&model), 0);
        while count < 2
            && let Progress::Solved(taken) = learner.run(u64::MAX, meter).unwrap()
        {
            let tents: Vec<_> = model.tents(&taken).collect();
            assert_eq!(puzzle.verify(tents.iter().copied()), Ok(()), "\n{puzzle}");
            learner.bar(model.pairs.iter().map(|pair| tents.contains(&pair.tent)));
            count += 1;
        }
        let outcome = puzzle.solve();
        let expected = outcome.solution().map_or(0, |_| if outcome.is_unique() { 1 } else { 2 });
        assert_eq!(count, expected, "\n{puzzle}");
        verdicts[count] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}

#[test]
fn probing_rules_out_only_pairs_that_are_in_no_solution() {
    let (rng, budget) = (&mut Rng::with_seed(4), Budget::unlimited());
    let meter = &mut budget.meter();
    let mut ruled_out = 0;
    for _ in 0..100 {
        // Every clue is hidden, so that only the tents themselves can refute a pair.
        let model = model(&planted(14, 1, rng), meter).unwrap();
        for pair in probe::hopeless_pairs(&model, meter).unwrap() {
            let mut learner = Learner::new(&model);
            learner.require_any(&[pair]);
            assert!(matches!(learner.run(u64::MAX, meter), Ok(Progress::Refuted)));
            ruled_out += 1;
        }
    }
    assert!(ruled_out > 100, "{ruled_out}");
}

#[test]
fn local_search_reaches_solutions_with_and_without_hidden_clues() {
    let (rng, budget) = (&mut Rng::with_seed(2), Budget::unlimited());
    let meter = &mut budget.meter();
    for case in 0..30 {
        let puzzle = planted(30, [2, 5, 100][case % 3], rng);
        let model = model(&puzzle, meter).unwrap();
        let incidence = Incidence::new(&model);
        let taken =
            (0..20).find_map(|_| incidence.walk(None, 1_000_000, rng, meter).unwrap()).unwrap();
        assert_eq!(puzzle.verify(model.tents(&taken)), Ok(()), "\n{puzzle}");
    }
}

#[test]
fn beliefs_settle_on_pairs_that_hardly_clash() {
    let (rng, budget) = (&mut Rng::with_seed(3), Budget::unlimited());
    let model = model(&planted(32, 100, rng), &mut budget.meter()).unwrap();
    let mut beliefs = Beliefs::new(&model, rng);
    let clashes = |beliefs: &Beliefs<'_>| {
        let taken: Vec<_> = beliefs.favorites().map(|pair| pair as u32).collect();
        model.clashes.iter().filter(|clash| clash.iter().all(|it| taken.contains(it))).count()
    };
    assert!(clashes(&beliefs) > 20);
    (0..200).for_each(|round| beliefs.round(round as f32 / 200.0));
    assert!(clashes(&beliefs) <= 2);
}
