//! A dependent's program: it solves a picture of each game in the folder that it is given.

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let samples = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: consumer FOLDER")?);

    let tents = gamevision_tents::read(&gamevision_tents::open(samples.join("tents.png"))?)?;
    assert!(tents.doubts().is_empty() && tents.puzzle().solve().is_unique());

    let set = gamevision_set::read(&gamevision_set::open(samples.join("set.jpg"))?)?;
    assert!(set.doubts().is_empty() && !set.puzzle().solve().sets().is_empty());

    let words = gamevision_words::read(&gamevision_core::open(samples.join("words.png"))?)?;
    let outcome = words.puzzle().solve();
    assert!(!outcome.words().is_empty() && outcome.missing().is_empty());

    println!("solved a picture of each game");
    Ok(())
}
