//! Reads a photo of a SET table and lists its sets.
//!
//! `cargo run --release --example set -- table.jpg`

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: set PICTURE")?;
    let reading = gamevision_set::read(&gamevision_set::open(path)?)?;
    let (cards, outcome) = (reading.puzzle().cards(), reading.puzzle().solve());

    println!("{} cards, {} sets", cards.len(), outcome.sets().len());
    for set in outcome.sets() {
        println!("{}", set.map(|index| cards[index].to_string()).join(" + "));
    }
    for doubt in reading.doubts() {
        println!("But {doubt}.");
    }
    Ok(())
}
