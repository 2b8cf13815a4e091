//! Chooses the likeliest board that the rules allow.
//!
//! A version of the board says which kinds of cell are the trees, and what each clue is. Its cost is
//! the logarithm of the odds against it, beside what looks alone suggest. Versions whose sums agree are
//! solved, cheapest first, and those that have a solution share the probability.

use gamevision_core::statistics::sort_by_number;

use super::cells::Kind;
use super::clues::Clue;
use crate::{Budget, Outcome, Puzzle, Result, Tile};

/// The cost of a board that truly has no solution, as after a misprint.
const MISPRINT: f32 = 11.0;
/// The cost of having several solutions, since puzzles are made to have one.
const AMBIGUOUS: f32 = 2.0;
/// Versions that cost this much more than the best are too unlikely to count.
const NEGLIGIBLE: f32 = 6.0;
/// How many ways to choose the trees, and each side's clues, are kept.
const MOST_WAYS: usize = 96;
/// How many versions are solved, the solver's steps for each, and how many may use them up.
const MOST_VERSIONS: usize = 48;
const STEPS: u64 = 60_000;
const MOST_UNDECIDED: usize = 3;

/// One way to read a board.
#[derive(Debug)]
pub(super) struct Version {
    /// The trees and the clues.
    pub(super) puzzle: Puzzle,
    /// `None` if the rules rule it out.
    pub(super) outcome: Option<Outcome>,
    pub(super) cost: f32,
}

/// The versions of a board that count, the likeliest first.
#[derive(Debug)]
pub(super) struct Verdict(Vec<Version>);

impl Verdict {
    pub(super) fn best(&self) -> &Version {
        &self.0[0]
    }

    /// The probability that `part` of the board is as in the best version, and its likeliest other value.
    pub(super) fn agreement<T: PartialEq>(&self, part: impl Fn(&Puzzle) -> T) -> (f32, Option<T>) {
        let (best, mut rival) = (part(&self.best().puzzle), None);
        let (mut agreeing, mut total) = (0.0, 0.0);
        for version in &self.0 {
            let (weight, own) = ((self.best().cost - version.cost).exp(), part(&version.puzzle));
            total += weight;
            if own == best {
                agreeing += weight;
            } else {
                rival.get_or_insert(own);
            }
        }
        (agreeing / total, rival)
    }
}

/// Some places, each with another value than its likeliest.
#[derive(Clone, Default)]
struct Way {
    changes: Vec<(usize, Option<usize>)>,
    cost: f32,
    /// Of all the places' values, and how many have none.
    sum: usize,
    hidden: usize,
}

/// The values that a place may have, each with its probability, the likeliest first. For a kind of
/// cell, the value is how many trees it adds.
type Options = Vec<(Option<usize>, f32)>;

impl Way {
    fn allows(&self, trees: usize) -> bool {
        if self.hidden == 0 { self.sum == trees } else { self.sum <= trees }
    }

    fn values(&self, places: &[Options]) -> Vec<Option<usize>> {
        let mut values: Vec<_> = places.iter().map(|options| options[0].0).collect();
        self.changes.iter().for_each(|&(place, value)| values[place] = value);
        values
    }
}

/// The cheapest ways to give each place a value, in order. The first changes nothing.
fn ways(places: &[Options]) -> Vec<Way> {
    let likeliest = || places.iter().map(|options| options[0].0);
    let hidden = likeliest().filter(Option::is_none).count();
    let mut ways = vec![Way { sum: likeliest().flatten().sum(), hidden, ..Way::default() }];
    for (place, options) in places.iter().enumerate() {
        let (known, (old, best)) = (ways.len(), options[0]);
        let dearest = if known == MOST_WAYS { ways[known - 1].cost } else { MISPRINT };
        for &(new, chance) in &options[1..] {
            let cost = (best / chance).ln();
            for index in 0..ways[..known].partition_point(|way| way.cost + cost < dearest) {
                let mut way = ways[index].clone();
                way.changes.push((place, new));
                way.cost += cost;
                way.sum = way.sum + new.unwrap_or(0) - old.unwrap_or(0);
                way.hidden = way.hidden + usize::from(new.is_none()) - usize::from(old.is_none());
                ways.push(way);
            }
        }
        sort_by_number(&mut ways, |way| way.cost);
        ways.truncate(MOST_WAYS);
    }
    ways
}

fn as_trees(kind: &Kind) -> Options {
    let tree = kind.chance(Tile::Tree);
    let mut options = vec![(Some(0), 1.0 - tree), (Some(kind.cells.len()), tree)];
    sort_by_number(&mut options, |option| -option.1);
    options
}

/// Weighs the versions of a board, from its cells and the clues of its rows and of its columns.
pub(super) fn decide(kinds: &[Kind], clues: [&[Clue]; 2]) -> Result<Verdict> {
    let [rows, columns] = clues.map(|side| side.iter().map(Clue::options).collect::<Vec<_>>());
    let places = [kinds.iter().map(as_trees).collect(), rows, columns];
    let [forests, rows, columns] = places.each_ref().map(|places| ways(places));
    let build = |ways: [&Way; 3]| -> Result<Puzzle> {
        let [trees, rows, columns] = [0, 1, 2].map(|part| ways[part].values(&places[part]));
        let mut puzzle = Puzzle::new(rows, columns, |_| Tile::Empty)?;
        for (kind, _) in kinds.iter().zip(trees).filter(|(_, trees)| *trees != Some(0)) {
            kind.cells.iter().try_for_each(|&cell| puzzle.set_tile(cell, Tile::Tree))?;
        }
        Ok(puzzle)
    };

    let mut candidates = Vec::new();
    for forest in forests.iter().filter(|forest| forest.sum > 0) {
        for row in rows.iter().filter(|row| row.allows(forest.sum)) {
            let spent = forest.cost + row.cost;
            let affordable = columns.iter().take_while(|column| spent + column.cost < MISPRINT);
            let fitting = affordable.filter(|column| column.allows(forest.sum)).take(MOST_VERSIONS);
            candidates.extend(fitting.map(|column| (spent + column.cost, [forest, row, column])));
        }
    }
    sort_by_number(&mut candidates, |candidate| candidate.0);

    let as_seen = build([&forests[0], &rows[0], &columns[0]])?;
    let mut versions = vec![Version { puzzle: as_seen, outcome: None, cost: MISPRINT }];
    let (mut least, mut undecided) = (MISPRINT, 0);
    for &(cost, ways) in candidates.iter().take(MOST_VERSIONS) {
        if cost > least + NEGLIGIBLE || undecided == MOST_UNDECIDED {
            break;
        }
        let puzzle = build(ways)?;
        let outcome = puzzle.solve_within(&Budget::steps(STEPS));
        undecided += usize::from(matches!(outcome, Outcome::Undecided { .. }));
        if !matches!(outcome, Outcome::None { .. }) {
            let cost = cost + if outcome.is_unique() { 0.0 } else { AMBIGUOUS };
            least = least.min(cost);
            versions.push(Version { puzzle, outcome: Some(outcome), cost });
        }
    }
    sort_by_number(&mut versions, |version| version.cost);
    Ok(Verdict(versions))
}

#[cfg(test)]
mod tests {
    use super::super::cells::fakes::kinds;
    use super::*;
    use crate::{Cell, Line};

    const BOARD: [&str; 3] = ["T..", "...", "..T"];

    fn plain(numbers: [usize; 3]) -> [Clue; 3] {
        numbers.map(|number| Clue::fake(&[(Some(number), 1.0)]))
    }

    #[test]
    fn the_rules_settle_a_close_call() {
        let mut rows = plain([1, 0, 1]);
        rows[1] = Clue::fake(&[(Some(2), 0.7), (Some(0), 0.3)]);
        let verdict = decide(&kinds(&BOARD, &[]), [&rows, &plain([0, 2, 0])]).unwrap();
        assert_eq!(verdict.best().puzzle.clue(Line::Row(1)), Some(0));
        assert!(verdict.agreement(|puzzle| puzzle.clue(Line::Row(1))).0 > 0.999);
    }

    #[test]
    fn a_clear_clue_is_not_changed_to_make_a_solution() {
        let verdict = decide(&kinds(&BOARD, &[]), [&plain([1, 1, 1]), &plain([0, 2, 0])]).unwrap();
        assert!(verdict.best().outcome.is_none());
        assert_eq!(verdict.best().puzzle.row_clues(), [Some(1); 3]);
    }

    #[test]
    fn unknown_pictures_become_trees_where_the_rules_need_them() {
        let looks = [('b', [0.0, 0.0, 0.3, 0.7, 0.0]), ('d', [0.0, 0.0, 0.6, 0.4, 0.0])];
        let kinds = kinds(&["bd.", "...", "..b"], &looks);
        let verdict = decide(&kinds, [&plain([1, 0, 1]), &plain([0, 2, 0])]).unwrap();
        assert!(
            verdict.best().puzzle.cells_with(Tile::Tree).eq([Cell::new(0, 0), Cell::new(2, 2)])
        );
    }

    #[test]
    fn versions_that_both_have_a_solution_share_the_probability() {
        let mut rows = [None, Some(0), Some(1)].map(|clue| Clue::fake(&[(clue, 1.0)]));
        rows[0] = Clue::fake(&[(Some(1), 0.75), (None, 0.25)]);
        let verdict = decide(&kinds(&BOARD, &[]), [&rows, &plain([0, 2, 0])]).unwrap();
        let (confidence, rival) = verdict.agreement(|puzzle| puzzle.clue(Line::Row(0)));
        assert!((confidence - 0.75).abs() < 0.01 && rival == Some(None));
    }
}
