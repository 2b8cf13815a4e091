//! Words that use every tile, against a brute force that plays every word in every order.

use std::collections::BTreeSet;

use fastrand::Rng;
use gamevision_words::{Cell, Dictionary, Pattern, Puzzle, Rules, Search, Solution};

use crate::puzzle;

type Grid = Vec<Vec<char>>;

fn paths(grid: &Grid, word: &str, path: Vec<Cell>) -> Vec<Vec<Cell>> {
    let Some(letter) = word.chars().nth(path.len()) else { return vec![path] };
    let is_near = |a: &Cell, b: &Cell| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1;
    Cell::all(grid.len(), grid[0].len())
        .filter(|it| grid[it.row][it.column] == letter && !path.contains(it))
        .filter(|it| path.last().is_none_or(|last| is_near(last, it)))
        .flat_map(|cell| paths(grid, word, [&path[..], &[cell]].concat()))
        .collect()
}

fn without(mut grid: Grid, cells: &[Cell], rules: Rules) -> Grid {
    cells.iter().for_each(|cell| grid[cell.row][cell.column] = '.');
    for _ in 0..grid.len() * usize::from(rules == Rules::Falling) {
        for Cell { row, column } in Cell::all(grid.len() - 1, grid[0].len()) {
            if grid[row + 1][column] == '.' {
                grid[row + 1][column] = std::mem::replace(&mut grid[row][column], '.');
            }
        }
    }
    grid
}

fn is_empty(grid: &Grid) -> bool {
    grid.concat().iter().all(|&tile| tile == '.')
}

/// The words of each solution, sorted.
fn brute_force(grid: &Grid, words: &[String], rules: Rules) -> BTreeSet<Vec<String>> {
    let mut all = BTreeSet::from_iter(is_empty(grid).then(Vec::new));
    for word in words {
        for path in paths(grid, word, Vec::new()) {
            for mut rest in brute_force(&without(grid.clone(), &path, rules), words, rules) {
                rest.insert(rest.partition_point(|other| other < word), word.clone());
                all.insert(rest);
            }
        }
    }
    all
}

/// Plays a solution, and gives its words, sorted.
fn played(mut grid: Grid, solution: &Solution, rules: Rules) -> Vec<String> {
    let used = BTreeSet::from_iter(solution.words().iter().flat_map(|found| found.cells()));
    assert_eq!(used.len(), grid.concat().len());
    for found in solution.words() {
        assert!(paths(&grid, found.word(), Vec::new()).contains(&found.fallen().to_vec()));
        grid = without(grid, found.fallen(), rules);
    }
    assert!(is_empty(&grid));
    let mut words = Vec::from_iter(solution.words().iter().map(|found| found.word().to_owned()));
    words.sort();
    words
}

fn board(grid: &Grid, rules: Rules) -> Puzzle {
    Puzzle::from_rows(grid.iter().map(|row| row.iter().map(char::to_string)))
        .unwrap()
        .with_rules(rules)
}

#[test]
fn the_solutions_are_the_likeliest_of_the_brute_force() {
    let mut solved = 0;
    for (seed, rules) in (0..400).zip([Rules::Cover, Rules::Falling].into_iter().cycle()) {
        let rng = &mut Rng::with_seed(seed);
        let letters =
            |length, rng: &mut Rng| Vec::from_iter((0..length).map(|_| rng.char('A'..='C')));
        let columns = rng.usize(2..=3);
        let grid = Vec::from_iter((0..3).map(|_| letters(columns, rng)));
        let words =
            Vec::from_iter((0..12).map(|_| String::from_iter(letters(rng.usize(2..=5), rng))));
        let mut expected = brute_force(&grid, &words, rules);
        let mut puzzle = board(&grid, rules);
        if let Some(first) = expected.first().filter(|_| rng.bool()) {
            let lengths = |words: &[String]| {
                let mut lengths = Vec::from_iter(words.iter().map(String::len));
                lengths.sort_unstable();
                lengths
            };
            let wanted = lengths(first);
            puzzle = puzzle
                .with_blanks(wanted.iter().map(|it| it.to_string().parse().unwrap()))
                .unwrap();
            expected.retain(|words| lengths(words) == wanted);
        }
        let search = Search::new().with_dictionary(Dictionary::from_words(&words).unwrap());
        let outcome = search.with_min_length(2).run(&puzzle);
        let given =
            Vec::from_iter(outcome.solutions().iter().map(|it| played(grid.clone(), it, rules)));
        let cost = |words: &Vec<String>| {
            words.iter().map(|it| if it.len() <= 3 { 13 } else { 10 }).sum::<u32>()
        };
        let mut costs = Vec::from_iter(expected.iter().map(cost));
        costs.sort_unstable();
        costs.truncate(10);
        assert!(
            outcome.is_complete() && given.iter().all(|words| expected.contains(words)),
            "{puzzle}"
        );
        assert_eq!(Vec::from_iter(given.iter().map(cost)), costs, "{puzzle}");
        assert_eq!(BTreeSet::from_iter(&given).len(), given.len());
        solved += usize::from(!given.is_empty());
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn a_board_that_is_tiled_with_english_words_gets_a_solution() {
    for seed in 0..6 {
        let rows = gamevision_scenes::words::Board::tiled(8, 6, seed).rows();
        let grid = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.chars())));
        let outcome = board(&grid, Rules::Cover).solve();
        played(grid, &outcome.solutions()[0], Rules::Cover);
        assert_eq!(outcome.words(), outcome.solutions()[0].words());
    }
}

#[test]
fn tiles_fall_so_the_order_matters() {
    let typed = puzzle("rules: falling\nD O Z\nC A T\nX . G\nblanks: 3, 3\nwords: dog, cat");
    assert!(typed.solve().solutions().is_empty());
    let grid = puzzle("rules: falling\nD . .\nC A T\nO G .\nwords: dog, cat");
    assert_eq!(grid.solve().solutions()[0].to_string(), "CAT, DOG");
    assert!(grid.with_rules(Rules::Cover).solve().solutions().is_empty());
}

#[test]
fn patterns_narrow_anagrams() {
    let narrowed = |blanks| {
        let puzzle = puzzle("rules: any\nRETAIN").with_blanks(Pattern::parse_list(blanks).unwrap());
        BTreeSet::from_iter(puzzle.unwrap().solve().words().iter().map(|it| it.word().to_owned()))
    };
    assert!(narrowed("").contains("TRAIN") && narrowed("").contains("RETINA"));
    assert_eq!(narrowed("t.a.., RE..N_"), ["RETINA", "TRAIN"].map(String::from).into());
    assert!(narrowed("2").iter().all(|word| word.len() == 2) && narrowed("2").contains("IN"));
    assert!(["0", "129", "a-b", "5x"].iter().all(|text| text.parse::<Pattern>().is_err()));
}
