//! Scores the Tents reader: every tree and clue, and apart from those, the player's marks.

use anyhow::Result;
use gamevision_benches::manifest::Entry;
use gamevision_core::Stages;
use gamevision_core::image::RgbImage;
use gamevision_tents::{Budget, Cell, Puzzle, Reader, Reading, Tile};
use serde::Deserialize;

use crate::scorer::{Scorer, Tally};

/// Far more than a published puzzle needs.
const SOLVER_STEPS: u64 = 5_000_000;

#[derive(Default)]
pub(crate) struct Tents(Reader);

#[derive(Deserialize)]
pub(crate) struct Truth {
    rows: Vec<Option<usize>>,
    cols: Vec<Option<usize>>,
    grid: Vec<String>,
    marks: Option<Vec<String>>,
}

impl Scorer for Tents {
    type Truth = Truth;
    type Reading = Reading;

    fn read(&mut self, picture: &RgbImage, stages: &mut Stages) -> Result<Reading> {
        Ok(self.0.read_with_stages(picture, stages)?)
    }

    fn doubts(reading: &Reading) -> Vec<String> {
        reading.doubts().iter().map(ToString::to_string).collect()
    }

    fn mistakes(reading: &Reading, truth: &Truth) -> Vec<String> {
        let puzzle = reading.puzzle().without_marks();
        let (rows, columns) = (puzzle.rows(), puzzle.columns());
        if (rows, columns) != (truth.rows.len(), truth.cols.len()) {
            return vec![format!(
                "{rows}x{columns}, not {}x{}",
                truth.rows.len(),
                truth.cols.len()
            )];
        }
        let mut mistakes = cell_mistakes(&puzzle, &truth.grid);
        for (name, read, labelled) in [
            ("row", puzzle.row_clues(), &truth.rows),
            ("column", puzzle.column_clues(), &truth.cols),
        ] {
            let wrong =
                (1..).zip(read.iter().zip(labelled)).filter(|(_, (read, label))| read != label);
            mistakes
                .extend(wrong.map(|(line, (read, label))| {
                    format!("{name} {line}: {read:?}, not {label:?}")
                }));
        }
        mistakes
    }

    fn tallies(reading: Option<&Reading>, entry: &Entry<Truth>) -> Vec<Tally> {
        let Some(truth) = &entry.truth else { return Vec::new() };
        let puzzle = reading
            .map(Reading::puzzle)
            .filter(|_| reading.is_some_and(|r| Self::mistakes(r, truth).is_empty()));
        let shows = |grid| puzzle.is_some_and(|puzzle| cell_mistakes(puzzle, grid).is_empty());
        let is_solved = puzzle.is_some_and(|puzzle| {
            puzzle.solve_within(&Budget::steps(SOLVER_STEPS)).solution().is_some()
        });
        let mut tallies = vec![Tally::whether("solved", is_solved)];
        match &truth.marks {
            Some(marks) => tallies.push(Tally::whether("marks right", shows(marks))),
            None if entry.tags.iter().any(|tag| tag == "played") => {}
            None => tallies.push(Tally::whether("no marks invented", shows(&truth.grid))),
        }
        tallies
    }

    fn draw(reading: &Reading, picture: &mut RgbImage) {
        reading.draw(picture, &reading.puzzle().solve_within(&Budget::steps(SOLVER_STEPS)));
    }
}

fn cell_mistakes(puzzle: &Puzzle, grid: &[String]) -> Vec<String> {
    let mistake = |((cell, tile), label): ((Cell, Tile), char)| {
        (tile.symbol() != label).then(|| format!("{cell}: {}, not {label}", tile.symbol()))
    };
    puzzle.tiles().zip(grid.iter().flat_map(|row| row.chars())).filter_map(mistake).collect()
}
