//! A fourth game, on the public API of `gamevision-core` alone: reads photos of Sudokus.
//!
//! `cargo run --release --example sudoku -- FILE...`
//!
//! Each line has a photo's 81 cells, with `.` for a blank, and then its name and any unclear cells.

mod reader;

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for file in std::env::args_os().skip(1).map(PathBuf::from) {
        let name = file.display();
        match gamevision_core::open(&file).and_then(|photo| reader::read(&photo)) {
            Ok(Some(sudoku)) => {
                let cells: String = sudoku.cells.iter().map(|digit| digit.unwrap_or('.')).collect();
                let doubts = sudoku.unclear.iter().map(|cell| format!("; {cell} is unclear"));
                println!("{cells} {name}{}", doubts.collect::<String>());
                continue;
            }
            Ok(None) => println!("{} {name}; no 9 by 9 grid was found", "?".repeat(81)),
            Err(error) => eprintln!("{name}: {error}"),
        }
        status = ExitCode::FAILURE;
    }
    status
}
