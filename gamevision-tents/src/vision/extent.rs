//! Which part of a grid is the board: clues may have cells of their own, and a board may be drawn on
//! squared paper or in a spreadsheet.

use std::ops::Range;

use super::cells::Kind;
use crate::Cell;

/// The fewest rows, and columns, of a board.
const MIN_SIDE: usize = 3;
/// A row of the board may hold a clue at each end, so a row of clues holds more numbers than this.
const OWN_CLUES: f32 = 2.4;

/// What a row or a column is expected to hold.
#[derive(Clone, Copy, Default)]
struct Counts {
    foreign: f32,
    pictured: f32,
    /// How much of what is foreign stands where its clue would.
    clued: f32,
}

/// The rows and the columns of the board in a grid of `size`, if there is room for one.
pub(super) fn find(kinds: &[Kind], size: [usize; 2]) -> Option<[Range<usize>; 2]> {
    // Each way is judged within the other's span and its clues, which leaves out a caption.
    let count = |axis: usize, other: &Range<usize>| {
        let mut lines = vec![Counts::default(); size[axis]];
        for kind in kinds {
            // Slight chances would add up along a row of a large board.
            let foreign = if kind.is_foreign() { kind.foreign() } else { 0.0 };
            // A finger over a few cells makes no line of numbers, but a panel along a line ends the board.
            let foreign = if kind.looks_covered { foreign / 2.0 } else { foreign };
            let places = kind.cells.iter().map(|&Cell { row, column }| [row, column]);
            for place in
                places.filter(|at| (other.start..=other.end + 1).contains(&(at[1 - axis] + 1)))
            {
                let line = &mut lines[place[axis]];
                line.foreign += foreign;
                line.pictured += kind.pictured();
                line.clued += if other.contains(&place[1 - axis]) { 0.0 } else { foreign };
            }
        }
        lines
    };
    let columns = between_numbers(&count(1, &between_numbers(&count(0, &(0..size[1])))));
    let lines = count(0, &columns);
    let rows = between_numbers(&lines);
    let spans = if rows.len() < size[0] && columns.len() < size[1] {
        [without_paper(&lines, rows.clone()), without_paper(&count(1, &rows), columns)]
    } else {
        [rows, columns]
    };
    spans.iter().all(|span| span.len() >= MIN_SIDE).then_some(spans)
}

/// The run between lines of numbers that has most trees and tents.
fn between_numbers(lines: &[Counts]) -> Range<usize> {
    let is_board = |line: &&Counts| line.foreign <= OWN_CLUES.max(line.pictured);
    let run = |start: usize| start..start + lines[start..].iter().take_while(is_board).count();
    let pictured = |run: &Range<usize>| lines[run.clone()].iter().map(|l| l.pictured).sum::<f32>();
    (0..lines.len())
        .rev()
        .map(run)
        .max_by(|a, b| pictured(a).total_cmp(&pictured(b)))
        .unwrap_or(0..0)
}

/// A run less the lines at its ends that have neither a clue nor a picture.
fn without_paper(lines: &[Counts], Range { start, end }: Range<usize>) -> Range<usize> {
    let is_bare = |line: &&Counts| line.clued + line.pictured < 0.5;
    let before = lines[start..end].iter().take_while(is_bare).count();
    let after = lines[start + before..end].iter().rev().take_while(is_bare).count();
    // One bare line may be the board's own, with its clue hidden.
    let paper = |count: usize| if count > 1 { count } else { 0 };
    start + paper(before)..end - paper(after)
}

#[cfg(test)]
mod tests {
    use super::super::cells::fakes::kinds;
    use super::*;

    fn extent(rows: &[&str]) -> Option<[Range<usize>; 2]> {
        find(&kinds(rows, &[]), [rows.len(), rows[0].len()])
    }

    #[test]
    fn a_bare_board_is_whole_even_where_it_is_empty() {
        assert_eq!(extent(&[".....", ".....", "..T..", "T...."]), Some([0..4, 0..5]));
    }

    #[test]
    fn cells_of_clues_and_the_paper_around_are_left_out() {
        assert_eq!(extent(&[".###", "#T..", "#...", "#..T"]), Some([1..4, 1..4]));
        let paper =
            ["........", "..###...", ".#T.....", ".#......", ".#..T...", "........", "........"];
        assert_eq!(extent(&paper), Some([2..5, 2..5]));
    }

    #[test]
    fn many_cells_that_are_each_a_little_odd_make_no_line_of_numbers() {
        let kinds = kinds(&["xxxxxxxxT"; 9], &[('x', [0.6, 0.0, 0.0, 0.0, 0.4])]);
        assert_eq!(find(&kinds, [9, 9]), Some([0..9, 0..9]));
    }

    #[test]
    fn a_grid_of_numbers_holds_no_board() {
        assert_eq!(extent(&["#.##", "###.", ".###", "##.#"]), None);
    }
}
