//! Compares the embedded classifier with the `tesseract` program on the same cells, in one run.
//!
//! The word search reader finds each labelled grid and cuts out its cells. Both glyph readers then
//! get those glyphs, with no printed list to help. Times are wall-clock, since Tesseract is another
//! process: run it on a quiet machine.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Parser;
use gamevision_benches::manifest;
use gamevision_core::ocr::{Classifier, GlyphReader, Tesseract};
use gamevision_words::{Cell, Reading};
use serde::Deserialize;

/// Compares the glyph readers on a folder of labelled word searches.
#[derive(Parser)]
struct Arguments {
    /// The folder's `images.jsonl`.
    manifest: PathBuf,
    /// Name each wrong letter.
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Deserialize)]
struct Truth {
    grid: Vec<String>,
}

/// A reader, and how it has done so far.
struct Contestant {
    name: &'static str,
    reader: Box<dyn GlyphReader>,
    wrong_letters: usize,
    exact_boards: usize,
    time: Duration,
}

impl Contestant {
    fn new(name: &'static str, reader: impl GlyphReader + 'static) -> Self {
        Self {
            name,
            reader: Box::new(reader),
            wrong_letters: 0,
            exact_boards: 0,
            time: Duration::ZERO,
        }
    }

    /// Reads a board's glyphs, and describes its mistakes among `letters`.
    fn read(&mut self, reading: &Reading, letters: &[(Cell, char)]) -> Result<Vec<String>> {
        let columns = reading.puzzle().columns();
        let start = Instant::now();
        let guesses = self.reader.read_rows(reading.glyphs(), columns, reading.alphabet())?;
        self.time += start.elapsed();
        let mistake = |&(cell, letter): &(Cell, char)| {
            let read = guesses[cell.row * columns + cell.column].best().unwrap_or('?');
            (!read.eq_ignore_ascii_case(&letter)).then(|| format!("{letter} as {read}"))
        };
        let mistakes: Vec<String> = letters.iter().filter_map(mistake).collect();
        self.wrong_letters += mistakes.len();
        self.exact_boards += usize::from(mistakes.is_empty());
        Ok(mistakes)
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut contestants = [
        Contestant::new("classifier", Classifier::new()),
        Contestant::new("tesseract", Tesseract::new()),
    ];
    let (mut boards, mut cells) = (0, 0);
    for entry in manifest::load::<Truth>(&arguments.manifest)? {
        let Some(truth) = &entry.truth else { continue };
        let reading = gamevision_words::read(&gamevision_core::open(&entry.path)?).ok();
        let Some((reading, letters)) =
            reading.as_ref().and_then(|r| Some((r, single_letters(r, truth)?)))
        else {
            println!("left out, since its grid wasn't found: {}", entry.file);
            continue;
        };
        (boards, cells) = (boards + 1, cells + letters.len());
        for contestant in &mut contestants {
            let mistakes = contestant.read(reading, &letters)?;
            if arguments.verbose && !mistakes.is_empty() {
                println!("{} {}: {}", contestant.name, entry.file, mistakes.join(", "));
            }
        }
    }
    ensure!(boards > 0, "no grid to compare the readers on");
    println!(
        "{boards} boards, {cells} letters\n\n| reader | wrong letters | exact boards | ms a board |\n|---|---|---|---|"
    );
    for Contestant { name, wrong_letters, exact_boards, time, .. } in &contestants {
        let (percent, ms) =
            (100 * exact_boards / boards, 1000.0 * time.as_secs_f64() / boards as f64);
        println!("| {name} | {wrong_letters} | {exact_boards} ({percent}%) | {ms:.2} |");
    }
    let [classifier, tesseract] = contestants.map(|contestant| contestant.time);
    println!("\nThe classifier is {:.0} times as fast.", tesseract.div_duration_f64(classifier));
    Ok(())
}

/// The true letter of each cell that holds just one, if the grid was found at its true size.
fn single_letters(reading: &Reading, truth: &Truth) -> Option<Vec<(Cell, char)>> {
    let puzzle = reading.puzzle();
    let fits = truth.grid.len() == puzzle.rows()
        && truth.grid.iter().all(|row| row.chars().count() == puzzle.columns());
    let letters = reading.layout().cells().zip(truth.grid.iter().flat_map(|row| row.chars()));
    let is_single =
        |&(cell, _): &(Cell, char)| puzzle.tile(cell).is_none_or(|tile| tile.chars().count() == 1);
    fits.then(|| letters.filter(is_single).collect())
}
