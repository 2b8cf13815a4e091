//! The search against a naive one, which lists every run of cells and tries every word on each.

use std::collections::{BTreeMap, BTreeSet};

use gamevision_words::{Bonus, Cell, Dictionary, Direction, Puzzle, Rules, Search, Word};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

const LONGEST: usize = 4;

/// Every run of cells that the rules allow, up to `longest`.
fn runs(puzzle: &Puzzle, directions: &[Direction], longest: usize) -> Vec<Vec<Cell>> {
    let cells = Cell::all(puzzle.rows(), puzzle.columns()).filter(|&c| puzzle.tile(c) != Some("."));
    let step = |pair: &[Cell]| {
        let [a, b] = [pair[0], pair[1]].map(|cell| (cell.row as isize, cell.column as isize));
        (b.0 - a.0, b.1 - a.1)
    };
    let is_allowed = |run: &Vec<Cell>| {
        let steps: BTreeSet<_> = run.windows(2).map(step).collect();
        let is_open = |&step: &_| directions.iter().any(|direction| direction.step() == step);
        (puzzle.rules() == Rules::Any || steps.iter().all(is_open))
            && (puzzle.rules() != Rules::Line || steps.len() == 1)
            && run[1..].iter().all(|&cell| !puzzle.tile(cell).unwrap().ends_with('-'))
            && run.iter().rev().skip(1).all(|&cell| !puzzle.tile(cell).unwrap().starts_with('-'))
            && run.iter().collect::<BTreeSet<_>>().len() == run.len()
    };
    let mut level: Vec<_> = cells.clone().map(|cell| vec![cell]).collect();
    let mut all = level.clone();
    for _ in 1..longest {
        let longer = level.iter().flat_map(|run| cells.clone().map(|c| [&run[..], &[c]].concat()));
        level = longer.filter(is_allowed).collect();
        all.extend(level.clone());
    }
    all
}

fn spelling(puzzle: &Puzzle, run: &[Cell]) -> Vec<char> {
    run.iter().flat_map(|&cell| puzzle.tile(cell).unwrap().trim_matches('-').chars()).collect()
}

fn edits(tiles: &[char], word: &[char]) -> usize {
    let ([tile, more_tiles @ ..], [letter, more_letters @ ..]) = (tiles, word) else {
        return tiles.len() + word.len();
    };
    let change = usize::from(*tile != '?' && tile != letter) + edits(more_tiles, more_letters);
    change.min(1 + edits(more_tiles, word)).min(1 + edits(tiles, more_letters))
}

fn occurrences(puzzle: &Puzzle, directions: &[Direction]) -> Vec<(String, Vec<Cell>)> {
    let mut found = BTreeSet::new();
    for run in runs(puzzle, directions, LONGEST) {
        let tiles = spelling(puzzle, &run);
        let backwards: Vec<_> = run.iter().rev().copied().collect();
        for word in puzzle.words().iter().filter(|word| word.chars().count() == tiles.len()) {
            let fits = tiles.iter().zip(word.chars()).all(|(&t, letter)| t == '?' || t == letter);
            if fits && !found.contains(&(word.clone(), backwards.clone())) {
                found.insert((word.clone(), run.clone()));
            }
        }
    }
    found.into_iter().collect()
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    let tile = || select(vec!["A", "A", "A", "B", "B", "Ж", "AB", "AA", "AB-", "-BA", "?", "."]);
    let grid = (1..=3usize, 1..=4usize).prop_flat_map(move |(rows, columns)| {
        prop::collection::vec(prop::collection::vec(tile(), columns), rows)
    });
    let list = prop::collection::vec("[ABЖ]{1,4}", 1..12);
    (grid, list, select(vec![Rules::Line, Rules::Path]))
        .prop_filter_map("only gaps", |(grid, list, rules)| {
            Puzzle::from_rows(grid).ok()?.with_rules(rules).with_words(list).ok()
        })
}

fn directions() -> impl Strategy<Value = Vec<Direction>> {
    prop_oneof![Just(Direction::ALL.to_vec()), subsequence(Direction::ALL.to_vec(), 0..=8)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_list_and_a_dictionary_find_what_the_naive_search_finds(
        listed in puzzles(),
        directions in directions(),
    ) {
        let expected = occurrences(&listed, &directions);
        let dictionary = Dictionary::from_words(listed.words()).unwrap();
        let search = Search::new().with_directions(directions).with_min_length(1);
        let search = search.with_dictionary(dictionary);
        for puzzle in [listed.clone(), listed.with_words([""]).unwrap()] {
            let outcome = search.run(&puzzle);
            let mut found: Vec<_> =
                outcome.words().iter().map(|f| (f.word().to_owned(), f.cells().to_vec())).collect();
            found.sort();
            prop_assert_eq!(&found, &expected);
            let absent = puzzle.words().iter().filter(|&word| found.iter().all(|f| f.0 != *word));
            prop_assert!(outcome.missing().iter().map(|missing| missing.word()).eq(absent));
        }
    }

    #[test]
    fn in_any_order_and_with_points_each_word_gets_the_best_of_all_its_runs(
        puzzle in puzzles(),
        any_order: bool,
        worths in prop::collection::vec((0..4_u32, select(vec![None, None, Some(Bonus::Letter(3)), Some(Bonus::Word(2))])), 12),
    ) {
        let rules = if any_order { Rules::Any } else { puzzle.rules() };
        let values = Vec::from_iter(puzzle.cells().zip(&worths).map(|(_, worth)| worth.0));
        let mut puzzle = puzzle.with_rules(rules).with_values(values).unwrap();
        for (cell, worth) in puzzle.cells().zip(&worths) {
            puzzle = puzzle.with_bonus(cell, worth.1).unwrap();
        }
        let mut expected = BTreeMap::new();
        for (word, run) in occurrences(&puzzle, &Direction::ALL) {
            let worths = run.iter().map(|cell| worths[cell.row * puzzle.columns() + cell.column]);
            let sum: u32 = worths.clone().map(|(value, bonus)| if bonus == Some(Bonus::Letter(3)) { 3 * value } else { value }).sum();
            let best = expected.entry(word).or_default();
            *best = u64::max(*best, u64::from(sum) << worths.filter(|it| it.1 == Some(Bonus::Word(2))).count());
        }
        let outcome = puzzle.solve();
        let points = |word: Word| (word.text().to_owned(), word.first().score().unwrap().points().unwrap());
        prop_assert_eq!(BTreeMap::from_iter(outcome.distinct().into_iter().map(points)), expected);
        for text in [puzzle.to_string(), serde_json::to_string(&puzzle).unwrap()] {
            prop_assert_eq!(&crate::puzzle(&text), &puzzle);
        }
    }

    #[test]
    fn no_run_is_nearer_than_the_nearest_miss(puzzle in puzzles(), directions in directions()) {
        let runs = runs(&puzzle, &Direction::ALL, LONGEST + 1);
        for missing in Search::new().with_directions(directions).run(&puzzle).missing() {
            let word: Vec<_> = missing.word().chars().collect();
            let distance = |run: &[Cell]| edits(&spelling(&puzzle, run), &word);
            let least = runs.iter().map(|run| distance(run)).min().filter(|&e| e <= word.len() / 2);
            prop_assert_eq!(missing.nearest().map(|miss| miss.edits()), least);
            prop_assert_eq!(missing.nearest().map(|miss| distance(miss.cells())), least);
        }
    }

    #[test]
    fn a_limit_keeps_the_head_of_the_whole_result(puzzle in puzzles(), limit in 0..6usize) {
        let (whole, cut) = (puzzle.solve(), Search::new().with_max_results(limit).run(&puzzle));
        prop_assert_eq!(cut.words(), &whole.words()[..limit.min(whole.words().len())]);
        prop_assert_eq!(cut.words().len() + cut.omitted(), whole.words().len());
        prop_assert_eq!(cut.missing(), whole.missing());
    }

    #[test]
    fn text_and_json_give_the_puzzle_back(
        puzzle in puzzles(),
        rules in select(Rules::ALL),
        blanks in prop::collection::vec("[AЖ.]{1,4}", 0..3),
    ) {
        let puzzle = puzzle.with_rules(rules).with_blanks(blanks.iter().map(|it| it.parse().unwrap())).unwrap();
        let json = serde_json::to_string(&puzzle).unwrap();
        prop_assert_eq!(&serde_json::from_str::<Puzzle>(&json).unwrap(), &puzzle);
        for text in [puzzle.to_string(), format!(r#"{{"file": "a", "board": {json}}}"#), json] {
            prop_assert_eq!(&crate::puzzle(&text), &puzzle);
        }
    }
}
