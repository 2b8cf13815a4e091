//! Bytes in, JSON out, whichever game it is and whether a picture or text.
//!
//! `cargo run --release --example any_game -- samples/set.jpg samples/tents.txt`
//!
//! A fourth game joins with one more `with`, once it implements the traits in core's `game`.

use gamevision_core::game::Games;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut games = Games::new()
        .with(gamevision_tents::Reader::new())
        .with(gamevision_set::Reader::new())
        .with(gamevision_words::Reader::new());
    for file in std::env::args_os().skip(1) {
        println!("{}", games.solve(&std::fs::read(file)?)?.json());
    }
    Ok(())
}
