//! Reads a Tents and Trees board from a picture, and prints where the tents go.
//!
//! `cargo run --release --example tents -- level.png [answer.png]`

use anyhow::{Context, Result};

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let path = arguments.next().context("usage: tents PICTURE [ANSWER.png]")?;
    let mut picture = gamevision_tents::open(path)?;

    let reading = gamevision_tents::read(&picture)?;
    print!("{}", reading.puzzle());
    for doubt in reading.doubts() {
        println!("doubt: {doubt}");
    }

    let outcome = reading.puzzle().solve();
    let solution = outcome.solution().context("the board has no solution")?;
    for cell in solution.tents() {
        let center = reading.layout().center(cell);
        println!("tent at {cell}, pixel {:.0}, {:.0}", center.x, center.y);
    }
    if outcome.is_unique() {
        for cell in solution.wrong_marks(reading.puzzle()) {
            println!("the mark at {cell} is wrong");
        }
    }

    if let Some(path) = arguments.next() {
        reading.draw(&mut picture, &outcome);
        picture.save(path)?;
    }
    Ok(())
}
