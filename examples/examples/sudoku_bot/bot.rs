//! Reads the grid as the `sudoku` example does, solves by backtracking, and types each answer into its cell.

#[path = "../sudoku/reader.rs"]
mod reader;

use std::error::Error;

use gamevision_adb::{Gesture, Key, Plan};
use gamevision_core::grid::Lattice;
use gamevision_core::image::RgbImage;
use gamevision_core::{Budget, Cell, Meter};

type Digits = [[u8; 9]; 9];
type Result<T> = std::result::Result<T, Box<dyn Error>>;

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
    let sudoku = reader::read(screen)?.ok_or("no 9 by 9 grid is on the screen")?;
    if let Some(cell) = sudoku.unclear.first() {
        return Err(format!("{cell} is unclear").into());
    }
    let mut digits = Digits::default();
    for (cell, digit) in Cell::all(9, 9).zip(sudoku.cells) {
        let Some(digit) = digit.map(|digit| digit as u8 - b'0') else { continue };
        if !fits(&digits, cell, digit) {
            return Err(format!("the {digit} at {cell} breaks the rules").into());
        }
        digits[cell.row][cell.column] = digit;
    }
    Ok((sudoku.lattice, digits))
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
