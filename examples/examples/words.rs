//! Reads a word search from a picture, and says where each word lies.
//!
//! `cargo run --release --example words -- puzzle.png`

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: words PICTURE")?;
    let picture = gamevision_words::open(path)?;
    let reading = gamevision_words::read(&picture)?;
    println!("{}", reading.puzzle());
    for doubt in reading.doubts() {
        println!("In doubt: {doubt}");
    }

    let outcome = reading.puzzle().solve();
    for swipe in reading.swipes(&outcome) {
        let points = swipe.points().iter().map(|point| format!("({:.0}, {:.0})", point.x, point.y));
        println!("{:<16}{}", swipe.word(), points.collect::<Vec<_>>().join(" to "));
    }
    Ok(())
}
