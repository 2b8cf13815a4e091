//! Rebuilds `samples/`: one puzzle of each game, as a picture and as text, and a picture of Queens.

use std::fs;
use std::path::Path;

use anyhow::Result;
use gamevision_scenes::{degrade, queens, set, tents, words};
use gamevision_tents::{Cell, Generator};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../samples");
const SEED: u64 = 7;

const TREES: [&str; 10] =
    ["ALDER", "BIRCH", "CEDAR", "HAZEL", "JUNIPER", "LARCH", "MAPLE", "ROWAN", "SPRUCE", "WILLOW"];

fn main() -> Result<()> {
    let folder = Path::new(FOLDER);
    fs::create_dir_all(folder)?;
    tents_sample(folder)?;
    set_sample(folder)?;
    words_sample(folder)?;
    Ok(queens::board(queens::Look::Pastel, 8, 64.0, SEED)
        .picture
        .save(folder.join("queens.png"))?)
}

fn tents_sample(folder: &Path) -> Result<()> {
    let puzzle = Generator::new(9, 9).with_seed(SEED).generate()?;
    let symbol = |row, column| puzzle.tile(Cell::new(row, column)).unwrap_or_default().symbol();
    let row = |row| (0..puzzle.columns()).map(|column| symbol(row, column)).collect();
    let grid: Vec<String> = (0..puzzle.rows()).map(row).collect();
    let board = tents::Board::new(puzzle.row_clues(), puzzle.column_clues(), &grid);
    tents::render(&board, &tents::Look::phone()).picture.save(folder.join("tents.png"))?;
    Ok(fs::write(folder.join("tents.txt"), format!("{puzzle}\n"))?)
}

fn set_sample(folder: &Path) -> Result<()> {
    let cards = set::deal(12, SEED);
    let picture = set::render(&cards, &set::Look::showcase()).picture;
    fs::write(folder.join("set.jpg"), degrade::jpeg_file(&picture, 85))?;
    let lines: Vec<_> = cards.iter().map(|card| format!("{card}\n")).collect();
    Ok(fs::write(folder.join("set.txt"), lines.concat())?)
}

fn words_sample(folder: &Path) -> Result<()> {
    let board = words::Board::hiding(&TREES, 11, 11, SEED).titled("In the Woods");
    words::render(&board, &words::Look::printable()).picture.save(folder.join("words.png"))?;
    let text = format!("{}\nwords: {}\n", board.rows().join("\n"), TREES.join(", "));
    Ok(fs::write(folder.join("words.txt"), text)?)
}
