//! Random boards, and the slow, obvious solver that judges the others.

use std::collections::BTreeSet;

use fastrand::Rng;
use gamevision_tents::{Cell, Line, Puzzle, Tile};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn parse(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1
}

fn beside(Cell { row, column }: Cell) -> [Cell; 4] {
    let (above, before) = (row.wrapping_sub(1), column.wrapping_sub(1));
    [[above, column], [row + 1, column], [row, before], [row, column + 1]].map(Cell::from)
}

pub(crate) fn lines(puzzle: &Puzzle) -> Vec<Line> {
    (0..puzzle.rows()).map(Line::Row).chain((0..puzzle.columns()).map(Line::Column)).collect()
}

fn count(tents: &[Cell], line: Line) -> usize {
    tents.iter().filter(|it| [Line::Row(it.row), Line::Column(it.column)].contains(&line)).count()
}

/// A solvable board, from this many `tries` to plant a tent and its tree.
pub(crate) fn planted(rows: usize, columns: usize, tries: usize, rng: &mut Rng) -> Puzzle {
    let mut board = Puzzle::new(vec![None; rows], vec![None; columns], |_| Tile::Empty).unwrap();
    let mut tents = Vec::new();
    for _ in 0..tries {
        let tent = Cell::new(rng.usize(..rows), rng.usize(..columns));
        let tree = beside(tent)[rng.usize(..4)];
        if [tent, tree].iter().all(|&cell| board.tile(cell) == Some(Tile::Empty))
            && !tents.iter().any(|&other| touch(tent, other))
        {
            board.set_tile(tent, Tile::Tent).unwrap();
            board.set_tile(tree, Tile::Tree).unwrap();
            tents.push(tent);
        }
    }
    for line in lines(&board) {
        board.set_clue(line, Some(count(&tents, line))).unwrap();
    }
    board.without_marks()
}

/// Small boards: planted, and then with some clues hidden or changed and some trees moved.
pub(crate) fn small_board() -> impl Strategy<Value = Puzzle> {
    (1..=7_usize, 1..=7_usize, 0..60_usize, 0..12, -3..3, any::<u64>()).prop_map(
        |(rows, columns, tries, hidden, changes, seed)| {
            let rng = &mut Rng::with_seed(seed);
            let mut board = planted(rows, columns, tries, rng);
            let lines = lines(&board);
            for _ in 0..hidden {
                board.set_clue(lines[rng.usize(..lines.len())], None).unwrap();
            }
            for _ in 0..changes {
                let cell = Cell::new(rng.usize(..rows), rng.usize(..columns));
                let other =
                    if board.tile(cell) == Some(Tile::Tree) { Tile::Empty } else { Tile::Tree };
                match rng.bool() {
                    true => board.set_tile(cell, other).unwrap(),
                    false => board
                        .set_clue(lines[rng.usize(..lines.len())], Some(rng.usize(..3)))
                        .unwrap(),
                }
            }
            board
        },
    )
}

/// Marks about `share` of the cells without a tree, each by `mark`.
pub(crate) fn marked(
    puzzle: &Puzzle,
    share: f32,
    rng: &mut Rng,
    mut mark: impl FnMut(Cell) -> bool,
) -> Puzzle {
    let mut played = puzzle.clone();
    for cell in puzzle.cells_with(Tile::Empty).filter(|_| rng.f32() < share) {
        played.set_tile(cell, if mark(cell) { Tile::Tent } else { Tile::Grass }).unwrap();
    }
    played
}

/// Every solution, as its tents in reading order, by trying every side of every tree.
pub(crate) fn brute_force(puzzle: &Puzzle) -> BTreeSet<Vec<Cell>> {
    let mut layouts = vec![Vec::new()];
    for tree in puzzle.cells_with(Tile::Tree) {
        let is_free = |cell: &Cell| puzzle.tile(*cell).is_some_and(|tile| tile != Tile::Tree);
        let longer = layouts.iter().flat_map(|tents: &Vec<Cell>| {
            let sites = beside(tree).into_iter().filter(is_free);
            let apart = sites.filter(|&site| !tents.iter().any(|&tent| touch(site, tent)));
            apart.map(|site| [tents, &[site][..]].concat())
        });
        layouts = longer.collect();
    }
    let lines = lines(puzzle);
    layouts.retain(|tents| {
        lines.iter().all(|&line| puzzle.clue(line).is_none_or(|clue| clue == count(tents, line)))
    });
    layouts.iter_mut().for_each(|tents| tents.sort());
    layouts.into_iter().collect()
}
