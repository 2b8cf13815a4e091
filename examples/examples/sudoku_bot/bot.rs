//! Finds the grid, reads its digits, solves by backtracking, and types each answer into its cell.

use std::error::Error;

use gamevision_adb::{Gesture, Key, Plan};
use gamevision_core::grid::{Lattice, find_ruled};
use gamevision_core::image::RgbImage;
use gamevision_core::ocr::{Classifier, Glyph, GlyphReader};
use gamevision_core::{Budget, Cell, Meter, color, pixels};

type Digits = [[u8; 9]; 9];
type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The share of a cell that is read, which leaves out its ruled lines.
const INSIDE: f32 = 0.8;
const MIN_CONFIDENCE: f32 = 0.9;
const MAX_GUESSES: u64 = 100_000;

/// Android's code for the key `0`. Those of the other digits follow it.
const KEY_0: u16 = 7;

pub(crate) fn plan(screen: &RgbImage) -> Plan {
    match gestures(screen) {
        Ok(gestures) if gestures.is_empty() => Plan::Solved,
        Ok(gestures) => Plan::Act(gestures),
        Err(reason) => Plan::Wait(reason.to_string()),
    }
}

fn gestures(screen: &RgbImage) -> Result<Vec<Gesture>> {
    let (lattice, shown) = read(screen)?;
    let mut solved = shown;
    if !solve(&mut solved, &mut Budget::steps(MAX_GUESSES).meter())? {
        return Err("the board has no solution".into());
    }
    let enter = |cell: Cell| {
        let key = Key::new(KEY_0 + u16::from(solved[cell.row][cell.column]));
        [Gesture::tap(lattice.center(cell)), Gesture::Key(key)]
    };
    Ok(blanks(&shown).flat_map(enter).collect())
}

/// Where the cells lie, and their digits: zero for a blank.
fn read(screen: &RgbImage) -> Result<(Lattice, Digits)> {
    let gray = color::gray(pixels::rgb_view(screen))?;
    let lattice = (find_ruled(gray.view()).map(|grid| grid.lattice().clone()))
        .find(|lattice| (lattice.rows(), lattice.columns()) == (9, 9))
        .ok_or("no 9 by 9 grid is on the screen")?;
    let crop = |cell| pixels::crop(gray.view(), lattice.quad(cell).scaled(INSIDE).bounds());
    let glyphs = lattice.cells().map(|cell| (cell, Glyph::from_gray(crop(cell))));
    let (cells, glyphs): (Vec<_>, Vec<_>) = glyphs.filter(|(_, glyph)| !glyph.is_blank()).unzip();

    let mut digits = Digits::default();
    for (cell, guess) in cells.into_iter().zip(Classifier::new().read(&glyphs, "123456789")?) {
        let digit = guess.best().filter(|_| guess.confidence() >= MIN_CONFIDENCE);
        let digit = digit.ok_or_else(|| format!("the digit at {cell} is unclear"))? as u8 - b'0';
        if !fits(&digits, cell, digit) {
            return Err(format!("the {digit} at {cell} breaks the rules").into());
        }
        digits[cell.row][cell.column] = digit;
    }
    Ok((lattice, digits))
}

/// Fills the blanks, starting from the one with the fewest choices.
fn solve(digits: &mut Digits, meter: &mut Meter<'_>) -> Result<bool> {
    meter.spend(1)?;
    let choices = |cell| (cell, (1..=9).filter(|&d| fits(digits, cell, d)).collect::<Vec<_>>());
    let Some((cell, choices)) = blanks(digits).map(choices).min_by_key(|(_, own)| own.len()) else {
        return Ok(true);
    };
    for digit in choices {
        digits[cell.row][cell.column] = digit;
        if solve(digits, meter)? {
            return Ok(true);
        }
    }
    digits[cell.row][cell.column] = 0;
    Ok(false)
}

fn blanks(digits: &Digits) -> impl Iterator<Item = Cell> {
    Cell::all(9, 9).filter(|cell| digits[cell.row][cell.column] == 0)
}

fn fits(digits: &Digits, Cell { row, column }: Cell, digit: u8) -> bool {
    let in_box = |i: usize| digits[row / 3 * 3 + i / 3][column / 3 * 3 + i % 3];
    (0..9).all(|i| ![digits[row][i], digits[i][column], in_box(i)].contains(&digit))
}
